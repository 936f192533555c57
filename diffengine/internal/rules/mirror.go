package rules

import (
	"slices"

	"example.com/settle/model"
)

// mirrors returns the property that the difference's own is derived from, or "".
func (d *difference) mirrors() string { return d.quirks.Mirrors[d.top().name].Source }

// feedsMirror reports whether the provider reads and sends p under another name, which a scan of its code cannot see.
func (p *place) feedsMirror() bool {
	for name, mirror := range p.quirks.Mirrors {
		if _, listed := p.facts.Attributes[name]; listed && mirror.Source == p.key {
			return true
		}
	}
	return false
}

// followsMirrored reports whether the mirrored property's change accounts for this difference.
func (s *subject) followsMirrored(d *difference) bool {
	source, changes := s.change(d.mirrors())
	switch {
	case d.quirks.Mirrors[d.top().name].Bookkeeping:
		return len(s.in.Changes) > 1 // another mirror shows what reaches the cloud
	case turnsUnknown(d.planned) || d.unseen:
		return changes || s.replaced() || d.live.Empty() && len(s.in.Changes) > 1
	case !changes:
		return false
	case !d.topLevel():
		return accountsFor(source.Live, source.Planned, d.path[1].Name)
	}
	for _, key := range memberNames(d.live, d.planned) {
		if !accountsFor(source.Live, source.Planned, key) {
			return false
		}
	}
	return true
}

func accountsFor(live, planned model.Value, key string) bool {
	path := model.Path{}.Key(key)
	return !live.At(path).Equal(planned.At(path))
}

// mirrored explains a derived map that differs on its own.
func mirrored(_ *subject, d *difference) (verdict, bool) {
	source := d.mirrors()
	if source == "" || d.isBlank() {
		return verdict{}, false
	}
	reason := "This differs although " + source + " does not, so the provider's own default " + source +
		" change it. Make those match the live value, or put the live value into " + source + "."
	if d.data && d.live.Unset() {
		reason = "The provider's default " + source + " add this key, and the live resource lacks it. " +
			"Take it out of the provider's settings to end this for every resource."
	}
	return verdict{model.RealChange, model.EffectUpdate, model.CauseDerived, model.EvidenceInput, reason}, true
}

// merged returns both sides of a key, such as one of tags, in the map that adds the provider's defaults and reaches the cloud.
func (s *subject) merged(d *difference) (live, planned model.Value) {
	if len(d.path) != 2 {
		return live, planned
	}
	for name, mirror := range d.quirks.Mirrors {
		if mirror.Source != d.top().name || mirror.Bookkeeping {
			continue
		}
		if change, changes := s.change(s.spell(name).Root()); changes {
			live, planned = change.Live, change.Planned
		} else {
			live, planned = s.context()
			live, planned = live.At(s.spell(name)), planned.At(s.spell(name))
		}
		return live.Field(d.path[1].Name), planned.Field(d.path[1].Name)
	}
	return live, planned
}

// inherit gives a key that the program leaves out the other value that the provider's defaults have for it.
func (s *subject) inherit(d *difference) {
	if !d.planned.Unset() || d.live.Unset() {
		return
	}
	if _, planned := s.merged(d); planned.Kind() == model.String && !planned.Equal(d.live) {
		d.planned, d.inherited = planned, true
	}
}

// alsoADefault explains a key that comes or goes, where the provider's defaults have it on the other side.
func alsoADefault(s *subject, d *difference) (verdict, bool) {
	if !d.inherited && d.live.Unset() == d.planned.Unset() {
		return verdict{}, false
	}
	live, planned := s.merged(d)
	defaults := "provider's default " + d.path.Root()
	v := verdict{model.RealChange, model.EffectUpdate, model.CauseDiffers, model.EvidenceInput, ""}
	switch {
	case d.inherited:
		v.reason = "The program leaves this key out, so applying gives it the value from the " + defaults + "."
	case live.Kind() != model.String || planned.Kind() != model.String:
		return verdict{}, false
	case live.Equal(planned) && (live.Equal(d.live) || live.Equal(d.planned)):
		v.class, v.effect, v.cause = model.ProviderDefault, model.EffectNone, model.CauseEqual
		v.reason = "The live resource has this key and keeps its value. It only moves to or from the " + defaults + "."
	case d.live.Unset() && planned.Equal(d.planned):
		v.reason = "The live resource has this key with another value, which is not listed among its own " + d.path.Root() + ". Applying changes it."
	default:
		return verdict{}, false
	}
	return v, true
}

// shadowed explains a property that the provider does not import, where another shows what is live.
func shadowed(s *subject, d *difference) (verdict, bool) {
	shadow, ok := d.quirks.Shadowed[d.top().name]
	if !ok || d.isBlank() || !d.live.Empty() && !unshown(d.live) || s.changes(shadow.By) {
		return verdict{}, false
	}
	opening := "The provider does not import " + d.path.Root() + ", and " + s.spell(shadow.By).Root()
	v := verdict{model.ProviderDefault, model.EffectNone, model.CauseNeverRead, model.EvidenceInput,
		opening + " shows that the live resource has this already."}
	live, planned := s.context()
	if shown := live.At(s.spell(shadow.By)); shown.Kind() != model.Absent {
		return v, d.live.Empty() && d.planned.Known() && covers(shown.At(d.path[1:]), d.planned)
	}
	// Text leaves out what does not change.
	if s.replaced() || len(shadow.Signs) > 0 && !slices.ContainsFunc(shadow.Signs, s.changes) {
		return verdict{}, false
	}
	if s.pulumi() || len(s.input.Gaps) > 0 || !planned.Has(model.Partial) {
		v.effect, v.evidence = model.EffectUpdate, model.EvidenceGuess
		v.reason = opening + " is not shown to change. But this input may not show everything, so it counts as sent."
	}
	return v, true
}

// changes reports whether a top-level property, in Terraform's spelling, is among the changes.
func (s *subject) changes(name string) bool {
	_, found := s.change(s.spell(name).Root())
	return found
}

// covers reports whether whole has everything that part has.
func covers(whole, part model.Value) bool {
	if part.Kind() == model.List && whole.Kind() == model.List {
		return slices.EqualFunc(whole.Fields(), part.Fields(), func(a, b model.Field) bool { return covers(a.Value, b.Value) })
	}
	if part.Kind() != model.Object || len(part.Fields()) == 0 {
		return whole.Equal(part)
	}
	return !slices.ContainsFunc(part.Fields(), func(f model.Field) bool { return !covers(whole.Field(f.Name), f.Value) })
}
