package rules

import (
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// empty reports whether v at p says nothing. An empty block can say much (allow {} against
// block {}), and so can a map's key with an empty value.
func (p *place) empty(v model.Value) bool {
	switch {
	case v.Kind() == model.Absent:
		return true
	case p.data || !v.Empty():
		return false
	case v.Kind() != model.Object || v.Has(model.Map):
		return true
	case p.attr.Shape == catalog.ShapeUnknown:
		return p.tool == model.Terraform && p.topLevel()
	default:
		return p.topLevel() && p.hasMembers()
	}
}

// hasMembers reports whether the top-level block at p is known to be more than a marker.
func (p *place) hasMembers() bool {
	if p.parents == nil {
		p.parents = map[string]bool{}
		for key := range p.facts.Attributes {
			if top, _, nested := strings.Cut(key, "."); nested {
				p.parents[top] = true
			}
		}
	}
	return p.parents[p.key]
}

// blank reports whether v at p is empty, or a zero that leaving the property out would give too.
func (p *place) blank(v model.Value) bool {
	if fallback := p.attr.Default; !fallback.Empty() && !fallback.Zero() && !v.Unset() {
		return false
	}
	return p.empty(v) || v.Zero() && !p.data
}

func (d *difference) isBlank() bool { return d.blank(d.live) && d.blank(d.planned) }

// bothEmpty explains null against an empty string, list or map.
func bothEmpty(s *subject, d *difference) (verdict, bool) {
	if !d.isBlank() || !d.empty(d.live) || !d.empty(d.planned) || d.live.Unset() && d.planned.Unset() || d.opaque {
		return verdict{}, false
	}
	if d.live.Kind() == model.String && s.mayHideDefault(d) {
		return unseenDefault(), true
	}
	return verdict{model.ProviderDefault, model.EffectNone, model.CauseEqual, model.EvidenceInput,
		"Both sides are empty. The provider only spells that in two ways."}, true
}

// zeroAgainstUnset explains false or 0 against null, which providers built on the older SDK cannot tell apart.
func zeroAgainstUnset(s *subject, d *difference) (verdict, bool) {
	if d.reportsFalse(d.live, d.planned) {
		return verdict{model.ProviderDefault, model.EffectUpdate, model.CauseEqual, model.EvidenceGuess,
			"The cloud reports false for a boolean that was never set. The provider still sends the update."}, true
	}
	if !d.isBlank() || d.live.Zero() == d.planned.Zero() || d.verbatim() {
		return verdict{}, false
	}
	v := verdict{model.ProviderDefault, model.EffectNone, model.CauseEqual, model.EvidenceProvider,
		"One side leaves it unset, and the other spells out the value that unset means."}
	if d.planned.Zero() {
		v.cause = model.CauseNeverRead
	}
	switch {
	case s.mayHideLive(d):
		v.effect, v.cause, v.reason = model.EffectUpdate, model.CauseEqual, liveHidden
		return v, true
	case s.tellsZeroApart(d):
		return verdict{model.RealChange, model.EffectUpdate, model.CauseDiffers, model.EvidenceProvider,
			"For this type, the provider may tell false or 0 from unset, so applying changes the live value."}, true
	case d.attr.ReadBack, s.replaced() && d.live.Zero(), d.key != "" && d.live.Zero():
		return v, true
	case s.mayHideDefault(d):
		return unseenDefault(), true
	}
	v.evidence = model.EvidenceGuess
	explicit := d.planned.Zero() && (d.origin == model.OriginProgram || d.role == quirks.Stored)
	if explicit && !s.fillsZeros() || !d.live.False() && !d.planned.False() {
		v.effect, v.cause = model.EffectUpdate, model.CauseEqual
		v.reason = "Unset and false or 0 mostly mean the same. But the cloud may have another default, so it counts as sent."
	}
	return v, true
}

// tellsZeroApart reports whether the provider may send a zero and unset as two things, as the Plugin Framework does.
// The older SDK does not, and shows itself by making id optional in every type.
func (s *subject) tellsZeroApart(d *difference) bool {
	switch {
	case d.key == "", d.attributes()["id"].OptionalComputed, s.fillsZeros():
		return false
	case s.replaced(), d.attr.Default.Zero(), d.top().attr.Call == catalog.CallSilent:
		return false
	case d.live.Zero():
		return !d.attr.OptionalComputed
	default:
		return d.attr.ReadBack && !d.planned.False()
	}
}

// reportsFalse reports whether the live false may only be the cloud's word for what the program leaves out.
func (p *place) reportsFalse(live, planned model.Value) bool {
	return p.quirks.ReportsFalse && !p.data && live.False() && planned.Unset()
}

// mayHideDefault reports whether the provider may plan a default that neither input nor catalog shows.
func (s *subject) mayHideDefault(d *difference) bool {
	return d.unseen && d.key == "" && s.in.Bridge != diff.BridgeSDKv2 && !s.replaced()
}

const liveHidden = "This looks like a zero value against unset. But the provider reads the property back, and " +
	"this input shows the old inputs rather than the live value, so it counts as sent."

// mayHideLive reports whether a value that seems unset may only be missing from Pulumi's old inputs.
func (s *subject) mayHideLive(d *difference) bool {
	return s.pulumi() && s.input.Form < diff.GRPCLog && s.input.Form != diff.State && !s.replaced() &&
		d.live.Kind() == model.Absent && (d.top().attr.ReadBack || d.attr.OptionalComputed)
}

func unseenDefault() verdict {
	return verdict{model.RealChange, model.EffectUpdate, model.CauseDiffers, model.EvidenceGuess,
		"The program leaves this out and the provider reports a change, so it may have a default that this input does not show."}
}

// fillsZeros reports whether the provider is seen to read unset values as zero values, as the older
// SDK does. With such a provider a null was never read, and null and false are sent alike.
func (s *subject) fillsZeros() bool {
	if s.in.Bridge == diff.BridgeSDKv2 {
		return true
	}
	live, _ := s.context()
	for _, f := range live.Fields() {
		if f.Value.Kind() == model.String && f.Value.Text() == "" {
			return !s.root.quirks.Native
		}
	}
	return false
}

// switchedOffBlock explains a block that only says that a feature is off, against no block.
func switchedOffBlock(_ *subject, d *difference) (verdict, bool) {
	return verdict{model.ProviderDefault, model.EffectUpdate, model.CauseEqual, model.EvidenceGuess,
		"One side leaves this block out, and the other only says in it that the feature is off. The provider may still send that.",
	}, !d.data && (showsNothing(d.planned) && d.saysOff(d.live) || showsNothing(d.live) && d.saysOff(d.planned))
}

// saysOff reports whether v is one block with a switch that is off, and nothing else in it.
func (p *place) saysOff(v model.Value) (off bool) {
	if v.Kind() == model.List && len(v.Fields()) == 1 {
		v = v.Fields()[0].Value
	}
	if v.Kind() != model.Object || v.Has(model.Map) {
		return false
	}
	for _, f := range v.Fields() {
		member := p.child(f.Name, false)
		if !member.blank(f.Value) {
			return false
		}
		off = off || f.Value.False() && strings.Contains(member.name, "enable")
	}
	return off
}
