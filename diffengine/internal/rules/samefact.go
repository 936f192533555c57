package rules

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// pairSameFacts finds two properties that spell one fact, where the program uses one and the import the other.
func (s *subject) pairSameFacts() {
	for _, added := range s.in.Changes {
		p := s.root.child(added.Name, false)
		if !added.Live.Empty() || added.Planned.Empty() || added.Origin == model.OriginProvider || s.reported(p.names) {
			continue
		}
		if !s.pairSuccessor(p, added) && !s.pairMoved(p, added) && (added.Forces() || p.attr.ForceNew || p.attr.Deprecated != "") {
			s.pairTwin(p, added)
		}
	}
}

func (s *subject) whole(change diff.Change) *difference {
	p := s.root.child(change.Name, false)
	live, planned := s.sides(p, change)
	return &difference{place: p, path: p.names, live: live, planned: planned, origin: change.Origin, forces: change.Forces()}
}

// pairSuccessor handles a value that moves between a deprecated property and its successor.
func (s *subject) pairSuccessor(p *place, added diff.Change) bool {
	for _, removed := range s.in.Changes {
		if removed.Live.Empty() || !removed.Planned.Unset() || !sameSetting(removed.Live, added.Planned) && !unshown(added.Planned) {
			continue
		}
		other := s.root.child(removed.Name, false)
		if !succeeds(p, other) && !succeeds(other, p) || s.reported(other.names) {
			continue
		}
		v := verdict{model.ConflictingPair, model.EffectNone, model.CauseSameFact, model.EvidenceProvider,
			"One of these is the deprecated name of the other, and both say the same. The value only moves in the state."}
		if unshown(added.Planned) {
			v.effect, v.reason = model.EffectUpdate, "One of these is the deprecated name of the other. The input does not show whether both say the same."
		}
		s.reportPair(s.whole(added), s.whole(removed), v)
		return true
	}
	return false
}

// succeeds reports whether old's deprecation message names p.
func succeeds(p, old *place) bool {
	if old.attr.Deprecated == "" {
		return false
	}
	words := strings.FieldsFunc(old.attr.Deprecated, func(r rune) bool { return r != '_' && (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	return p != old && p.key != "" && slices.Contains(words, p.key)
}

// sameSetting is Equal, and also takes true for "ENABLED".
func sameSetting(a, b model.Value) bool {
	asSwitch := func(v model.Value) model.Value {
		switch strings.ToLower(v.Text()) {
		case "enabled", "on":
			return model.BoolValue(true)
		case "disabled", "off":
			return model.BoolValue(false)
		}
		return v
	}
	return asSwitch(a).Equal(asSwitch(b))
}

// pairTwin handles a property that the import leaves empty while a related one holds its ids.
func (s *subject) pairTwin(p *place, added diff.Change) {
	wanted := identifiers(added.Planned)
	if len(wanted) == 0 || added.Planned.Contains(model.Unknown) || p.facts == nil {
		return
	}
	live, _ := s.context()
	for _, f := range live.Fields() {
		other := s.root.child(f.Name, false)
		twin, changes := s.change(f.Name)
		if other == p || !other.isTwinOf(p) || changes && !turnsUnknown(twin.Planned) || !slices.Equal(identifiers(f.Value), wanted) {
			continue
		}
		twin.Name, twin.Live = f.Name, f.Value
		twin.Force()
		d := s.whole(added)
		d.forces = d.forces || s.replaced() && p.attr.ForceNew
		s.reportPair(d, s.whole(twin), verdict{
			model.ConflictingPair, model.EffectUpdate, model.CauseSameFact, model.EvidenceProvider,
			"The live resource has what " + added.Name + " asks for, but the import reads it as " + f.Name +
				", so the provider takes it for new.",
		})
		return
	}
}

// readAsAlternative explains a property that is unset because the live value is in another that may
// stand in its place. Its emptiness is then no sign that the provider does not read it.
func readAsAlternative(s *subject, d *difference) (verdict, bool) {
	if !d.topLevel() || d.key == "" || !d.live.Unset() || d.planned.Empty() {
		return verdict{}, false
	}
	_, evidence, unread := s.whyUnread(d)
	if unread && evidence != model.EvidenceGuess || d.role == quirks.Source {
		return verdict{}, false
	}
	for _, group := range d.facts.ExactlyOneOf {
		if !slices.Contains(group, d.key) {
			continue
		}
		for _, key := range group {
			// Where nothing says that it is unread, the names must show one value, as insecure_value and value do.
			other, found := s.change(s.partner(key).Root())
			if found && !other.Live.Empty() && (unread || other.Live.Kind() == model.Secret && strings.HasSuffix(d.key, "_"+key)) {
				// The property is not unset, and only what the other shows may be shown of it.
				if d.live = s.whole(other).live; d.live.Kind() != model.Secret {
					d.live = model.CutValue(d.live.Text())
				}
				return verdict{model.RealChange, model.EffectUpdate, model.CauseDiffers, model.EvidenceProvider,
					"The import read the live value into the property " + other.Name + ", and the program sets this one in its place. " +
						"Applying sends it, whether or not the two are the same."}, true
			}
		}
	}
	return verdict{}, false
}

// isTwinOf reports whether p is a settable property that could hold what other does.
func (p *place) isTwinOf(other *place) bool {
	if p.key == "" || p.attr.ReadOnly || !p.attr.OptionalComputed && !p.attr.Block && !succeeds(p, other) {
		return false
	}
	return succeeds(p, other) || strings.Contains(p.key, strings.TrimSuffix(other.key, "s"))
}

// identifiers returns the strings inside v, sorted.
func identifiers(v model.Value) []string {
	list := slices.DeleteFunc(v.Texts(model.String), func(text string) bool { return text == "" })
	slices.Sort(list)
	return list
}

// reportPair adds a pair that ends by moving the program from written to read.
func (s *subject) reportPair(written, read *difference, v verdict) {
	switch {
	case s.in.ImportFails:
		v.effect, v.reason = model.EffectBlocks, v.reason+" Any mismatch fails this import."
	case written.forces || read.forces:
		v.effect, v.reason = model.EffectReplace, v.reason+" That forces the replacement."
	}
	written.origin, read.origin = model.OriginProgram, model.OriginProvider
	finding := s.add(v, s.property(written), s.property(read))
	finding.Tie([]model.Side{{Remove: []model.Path{written.path}, Set: []model.Property{s.property(read)}}}, finding.Relations())
}
