package rules

import (
	"cmp"
	"slices"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/team"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// guardHarmless is the harmless guard. A rule only claims that a difference has no effect; each such
// claim is held here against its evidence and against what the provider's Update does, and is then
// given its call. Where nothing is known of that Update, the resource gets a warning that fails the gate.
func (s *subject) guardHarmless() {
	// Differences of mere spelling ride along with others, and cause an update only if there are no others.
	alone := s.in.Action == model.ActionUpdate && !slices.ContainsFunc(s.out.Findings, func(f *model.Finding) bool {
		return f.Effect != model.EffectNone || f.Cause != model.CauseEqual && f.Cause != model.CauseOldProvider
	})
	unknown, touches := false, false
	for _, f := range s.out.Findings {
		if f.Effect != model.EffectNone {
			touches = true
			continue
		}
		if f.Cause == model.CauseOldProvider {
			f.Call = model.CallSilent
			continue
		}
		c := claim{subject: s, finding: f, Property: f.Properties[0], place: s.root.at(f.Properties[0].Path), causes: alone || f.Cause != model.CauseEqual}
		if effect, why := c.objection(); why != "" {
			f.Effect, f.Reason, touches = effect, s.join(f.Reason, " ", why), true
			continue
		}
		f.Call = c.call()
		f.Reason = s.join(f.Reason, outcomes[f.Call])
		unknown = unknown || c.causes && !c.vouchedFor()
	}
	switch {
	case s.in.Action != model.ActionUpdate:
	case unknown:
		s.warnOf(model.EffectUpdate, model.UnknownUpdate, "")
	case s.unsure != "" && !touches && len(s.out.Findings) > 0:
		s.warnOf(model.EffectUpdate, "Its "+s.unsure+" is not known until apply. This input does not show whether the program sets it.", richest(s.input))
	}
}

var outcomes = map[model.Call]string{
	model.CallSilent:   " Applying changes the state, and the provider sends no write for it.",
	model.CallRestates: " The provider sends a write all the same, which repeats the live values.",
	model.CallUnknown:  " As far as is known, applying changes only the state.",
}

// claim is a finding that a rule has given no effect.
type claim struct {
	*subject
	model.Property
	finding *model.Finding
	place   *place
	causes  bool // it would cause an update by itself
}

// objection says why the claim does not stand, and what the effect then is. It returns "" if it stands.
func (c claim) objection() (model.Effect, string) {
	p, f := c.place, c.finding
	top := p.top()
	blank := p.blank(c.Live) && p.blank(c.Planned)
	switch {
	case f.Evidence == model.EvidenceRules:
		return 0, ""
	case f.Evidence == model.EvidenceGuess && !blank && !showsNothing(c.Live):
		return model.EffectUpdate, "But that is no proof that the cloud does not hold this value, so the change counts as sent."
	case f.Class == model.EphemeralSetting && f.Evidence != model.EvidenceInput && top.attr.ReadBack && !blank:
		return model.EffectUpdate, "But the cloud is known to hold this property, so it counts as sent."
	case f.Cause == model.CauseEqual && blank && p.verbatim() && (c.Live.Kind().Scalar() || c.Planned.Kind().Scalar()):
		return model.EffectUpdate, "But here the provider passes values on as they are, and the cloud may tell the two apart."
	case f.Evidence == model.EvidenceProvider && c.fit == catalog.FitOtherMajor && !blank &&
		f.Class == model.EphemeralSetting && !top.namedAsSwitch() && !top.attr.Uses.Only(catalog.AtDelete):
		return model.EffectUpdate, "But your release of the provider may differ, so it counts as sent."
	case !c.causes:
		return 0, ""
	case top.attr.Call == catalog.CallFails, p.update() == catalog.UpdateFails:
		return model.EffectBlocks, "But the provider cannot update this type, so the apply fails."
	case p.quirks.Redeploys, p.update() == catalog.UpdateActs && !c.allSilent():
		return model.EffectUpdate, "But any update of this resource makes the provider act" + detail(top, ": it may deploy it again, or overwrite it")
	case top.attr.Call == catalog.CallActs && !blank:
		return model.EffectUpdate, "But changing it makes the provider act" + detail(top, "")
	case top.attr.Call == catalog.CallSilent:
		return 0, ""
	case top.attr.Call == catalog.CallSends && !top.attr.ReadBack && c.overwrites(blank) &&
		(!top.namedAsSwitch() || top.role == quirks.Steer && top.attr.NeverRead == ""):
		return model.EffectUpdate, "But the provider's Update sends it, whatever the cloud has now."
	}
	if name := c.ridesAlong(); name != "" {
		return model.EffectUpdate, "But the provider's write may set " + name + " too, whose live value the import may not have read."
	}
	if does := c.remakes(); does != "" {
		return model.EffectUpdate, "But any update of this resource " + does + "."
	}
	return 0, ""
}

// remakes says what any write does to members that the live resource has, or that the input may hide.
func (s *subject) remakes() string {
	if s.root.facts == nil {
		return ""
	}
	remade, ok := quirks.Remade.Rows[s.root.facts.Type]
	if !ok {
		return ""
	}
	live, _ := s.context()
	members := live.At(s.root.at(s.spell(remade.Property)).names)
	if !members.Empty() || members.Kind() == model.Absent && live.Has(model.Partial) {
		return remade.Does
	}
	return ""
}

// allSilent reports whether Update is known to send no write for any property that differs, even in spelling alone.
func (s *subject) allSilent() bool {
	if s.silent == nil {
		s.silent = new(s.fit < catalog.FitOlder && s.unsure == "" && !slices.ContainsFunc(s.out.Findings, func(f *model.Finding) bool {
			return slices.ContainsFunc(f.Properties, func(p model.Property) bool { return s.root.at(p.Path).top().attr.Call != catalog.CallSilent })
		}))
	}
	return *s.silent
}

// overwrites reports whether an Update that carries the property puts a value over one that was not read.
// The older SDK sees no change from unset to a zero, so it sends that only where it sends everything.
func (c claim) overwrites(blank bool) bool {
	if blank {
		return c.place.top().attr.NeverRead != "" && (c.place.update() == catalog.UpdateWrites || c.place.verbatim() || c.finding.Cause == model.CauseEqual)
	}
	return c.finding.Evidence == model.EvidenceGuess
}

func detail(p *place, otherwise string) string {
	if p.attr.CallDetail != "" {
		return ": " + p.attr.CallDetail + "."
	}
	return otherwise + "."
}

// call says what the provider sends for a claim that stands.
func (c claim) call() model.Call {
	if c.fit >= catalog.FitOlder {
		return model.CallUnknown
	}
	switch call := c.place.top().attr.Call; {
	case call == catalog.CallSilent:
		return model.CallSilent
	case call != catalog.CallUnknown, c.place.update() == catalog.UpdateWrites:
		return model.CallRestates
	default:
		return model.CallUnknown
	}
}

// vouchedFor reports whether the team or the provider's code speaks for the claim.
func (c claim) vouchedFor() bool {
	if slices.ContainsFunc(c.place.taught, team.Rule.Vouches) {
		return true
	}
	attr := c.place.top().attr
	switch {
	case attr.Call == catalog.CallUnknown && attr.CallDetail != "", c.fit >= catalog.FitFork && c.place.facts.OnlyLearned():
		return false
	case c.place.update() != catalog.UpdateUnknown, attr.Call != catalog.CallUnknown:
		return true
	case c.place.facts != nil && c.place.facts.HasGap(catalog.GapUpdating):
		return false
	case attr.ReadBack, attr.NeverRead != "":
		return true
	case c.finding.Evidence == model.EvidenceGuess:
		return false
	default:
		return c.place.serverFills(c.Live) || c.place.knowsWhatIsRead()
	}
}

// knowsWhatIsRead reports whether the facts come from the provider's code, and not only from its schema.
func (k *kind) knowsWhatIsRead() bool {
	if k.scanned == nil {
		k.scanned = new(false)
		for _, attr := range k.attributes() {
			*k.scanned = *k.scanned || attr.ReadBack
		}
	}
	return *k.scanned
}

// ridesAlong names a property that makes any write of the resource more than a repetition: one that
// was never read and is sent again, or a switch that acts. A property that differs has its own finding.
func (s *subject) ridesAlong() string {
	if s.root.riders == nil {
		s.root.riders = []*place{}
		for key, attr := range s.root.attributes() {
			if attr.Call == catalog.CallActs && attr.Shape == catalog.ShapeBool && !attr.ReadBack || slices.Contains(s.root.facts.Resends, key) {
				s.root.riders = append(s.root.riders, s.root.at(s.spell(key)))
			}
		}
		slices.SortFunc(s.root.riders, func(a, b *place) int { return cmp.Compare(a.key, b.key) })
	}
	for _, p := range s.root.riders {
		_, planned := s.context()
		if _, differs := s.change(p.names.Root()); p.attr.Required && s.in.Importing || !differs && (p.rides(planned) || s.setsWriteOnly(p) || s.ridesUnseen(p)) {
			return p.names.String()
		}
	}
	return ""
}

// ridesUnseen reports whether the input hides p, as text does what is unchanged, and a write may carry it all the same:
// the program sets it, or there is no program to ask and it is a switch that acts. An import would show it as a difference.
func (s *subject) ridesUnseen(p *place) bool {
	if _, planned := s.context(); s.in.Importing || !planned.Has(model.Partial) || planned.At(p.names).Kind() != model.Absent {
		return false
	}
	if configured, known := s.program(); known {
		return p.stated(configured.At(p.names))
	}
	return p.attr.Call == catalog.CallActs
}

// stated reports whether a value of p says more than leaving p out does.
func (p *place) stated(value model.Value) bool {
	return !value.Empty() && !value.Zero() && !value.Equal(p.attr.Default)
}

// setsWriteOnly reports whether p is write-only and the program is seen to set it. Its planned value is null either way.
func (s *subject) setsWriteOnly(p *place) bool {
	if !p.attr.WriteOnly {
		return false
	}
	if s.in.Sets != nil {
		return s.in.Sets(p.key)
	}
	configured, known := s.program()
	return known && !configured.At(p.names).Unset()
}

// rides reports whether a write of the planned resource may change what the cloud has for p.
func (p *place) rides(planned model.Value) bool {
	value := planned.At(p.names)
	switch {
	case p.stated(value), slices.Contains(p.facts.Filtered, p.key):
		return true
	case p.attr.Call == catalog.CallActs, p.namedAsSwitch(), p.role == quirks.Trigger, p.attr.ReadBack:
		return false
	case slices.Contains(p.facts.Clears, p.key) && !p.quirks.KeepsUnset:
		return true
	case p.attr.Uses&catalog.AtDelete != 0:
		return false // what Delete needs too, such as a connection, says where to write and not what
	case p.secret:
		return value.Kind() == model.Absent && planned.Has(model.Partial) // the input may hide it
	default:
		// Other unset strings and numbers are left out. A default is sent, and mostly false and an empty list too.
		return !p.quirks.KeepsUnset && (!value.Empty() && !value.Zero() || p.attr.Shape != catalog.ShapeString && p.attr.Shape != catalog.ShapeNumber)
	}
}

// namedAsSwitch reports whether the name agrees that the property only steers the provider.
func (p *place) namedAsSwitch() bool {
	return p.role == quirks.Flag || p.role == quirks.Wait || p.role == quirks.Steer || p.role == quirks.Seed
}

// verbatim reports whether false, 0 and "" at p reach the cloud as they are, as in a manifest.
func (p *place) verbatim() bool { return p.quirks.Native || !p.topLevel() && p.top().document }

func (k *kind) update() catalog.Update {
	if k.facts == nil {
		return catalog.UpdateUnknown
	}
	return k.facts.Update
}

func (k *kind) attributes() map[string]catalog.Attribute {
	if k.facts == nil {
		return nil
	}
	return k.facts.Attributes
}
