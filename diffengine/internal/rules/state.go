package rules

import (
	"maps"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// readState attaches the resource's state entry, and flags what in it will bite.
func (s *subject) readState() {
	if s.in.State != nil {
		entry := *s.in.State
		entry.Inputs, entry.Outputs = s.prepare(s.root, entry.Inputs), s.prepare(s.root, entry.Outputs)
		s.out.State = &entry
	}
	if s.in.Pending != "" {
		s.addAboutState("pending-operation", model.StringValue(s.in.Pending), model.NullValue(), verdict{
			model.RealChange, model.EffectUpdate, model.CausePendingOperation, model.EvidenceInput,
			"An update was interrupted during this operation, so the state may not match the cloud. Look whether it got through. " +
				"Pulumi only warns of it and goes ahead, so it counts as a change.",
		})
	}
	if len(s.in.Broken) > 0 {
		s.addAboutState("state-entry", model.Value{}, model.Value{}, verdict{
			model.RealChange, model.EffectBlocks, model.CauseBrokenState, model.EvidenceInput,
			"The entry fails Pulumi's integrity check, so updates refuse the state until pulumi state repair has mended it. " +
				providerSays + strings.Join(s.in.Broken, "; "),
		})
	}
	s.flagOldProvider()
	if s.input.Form == diff.State && s.in.State != nil {
		s.flagConflictingInputs()
		s.flagUnreadSettings()
	}
}

func (s *subject) addAboutState(title string, live, planned model.Value, v verdict) {
	s.add(v, model.Property{Path: model.Path{}.Name(title), Live: live, Planned: planned})
}

// flagOldProvider reports a state that names an older default provider. With the state at hand that can be decided.
func (s *subject) flagOldProvider() {
	older, newer := s.in.StateProviderVersion, s.in.ProviderVersion
	if s.in.State != nil && s.in.State.ProviderVersion != "" {
		older = s.in.State.ProviderVersion
	}
	if newer == "" || s.input.Form == diff.State {
		newer = s.in.NewerProvider
	}
	if older == "" || newer == "" || older == newer {
		return
	}
	reason := "The state still names provider version " + older + ", while " + newer +
		" is in use. The next update moves the resource over, which does not touch the cloud."
	if s.in.State == nil {
		s.remark(reason)
		return
	}
	s.addAboutState("provider-version", model.StringValue(older), model.StringValue(newer),
		verdict{model.ProviderDefault, model.EffectNone, model.CauseOldProvider, model.EvidenceInput, reason})
}

func (s *subject) flagConflictingInputs() {
	// An import leaves empty inputs out of the code that it generates.
	inputs := s.in.State.Inputs.Transform(func(f model.Field) model.Field {
		if s.root.child(f.Name, false).blank(f.Value) {
			return model.Field{}
		}
		return f
	})
	v := &validation{subject: s, configured: inputs}
	s.live, s.decoded = s.in.State.Outputs, true
	v.relations = slices.DeleteFunc(v.brokenRelations(), func(r relation) bool { return r.kind == requires })
	v.reportConflicts()
}

// flagUnreadSettings reports what the import left empty and the next preview will want to fill.
func (s *subject) flagUnreadSettings() {
	outputs := s.in.State.Outputs
	var secrets []*place
	first := len(s.out.Findings)
	for _, p := range s.unreadPlaces() {
		d := &difference{place: p, path: p.names, live: outputs.At(p.names), planned: p.attr.Default, origin: model.OriginProvider}
		switch {
		case !d.live.Unset() || s.reported(d.path):
		case !d.planned.Unset() || p.facts == nil:
			d.forces, d.unseen = p.attr.ForceNew, s.pulumi() && s.in.Bridge != diff.BridgeSDKv2
			s.report(d, explain(s, d))
		case p.attr.Sensitive && !p.attr.WriteOnly:
			secrets = append(secrets, p)
		}
	}
	if len(s.out.Findings) == first {
		return // an update has run since the import, so an empty secret is one that the program does not set
	}
	for _, p := range secrets {
		s.remark("The state lacks ", p.names.Root(), ", which the provider never reads. If the program sets it, the next update sends it.")
	}
}

// unreadPlaces lists the top-level properties that are known, or by their names likely, never to be read.
func (s *subject) unreadPlaces() []*place {
	if s.root.unread != nil {
		return s.root.unread
	}
	places := []*place{}
	if facts := s.root.facts; facts != nil {
		for _, key := range slices.Sorted(maps.Keys(facts.Attributes)) {
			p := s.root.at(s.spell(key)[:1])
			if !strings.Contains(key, ".") && (p.attr.NeverRead != "" || p.role == quirks.Flag && !p.attr.ReadBack) {
				places = append(places, p)
			}
		}
		s.root.unread = places
		return places
	}
	// The SDKv2 bridge keeps a null input for each default that the import left unset.
	for _, f := range s.in.State.Inputs.Fields() {
		if p := s.root.child(f.Name, false); f.Value.Kind() == model.Null && (p.role == quirks.Flag || p.role == quirks.Wait || p.role == quirks.Steer) {
			places = append(places, p)
		}
	}
	return places
}
