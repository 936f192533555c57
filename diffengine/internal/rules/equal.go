package rules

import (
	"encoding/json"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/equal"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// equalValues explains one value in two spellings. Unless only empty members or the order of a
// set differ, the provider does not know that they are equal, and sends the new one.
func equalValues(s *subject, d *difference) (verdict, bool) {
	v := verdict{model.ProviderDefault, model.EffectUpdate, model.CauseEqual, model.EvidenceInput, ""}
	const sent = ". The provider compares the spelling, so applying still sends it."
	if how, ok := equal.Scalars(shownPart(d.live), shownPart(d.planned), d.spelling()); ok && !shownPart(d.live).Equal(shownPart(d.planned)) {
		v.reason = "Both sides are " + how + sent
		return v, true
	}
	if d.live.Kind() != model.List || d.planned.Kind() != model.List || d.opaque || s.explainsNothing(d.place, d.live, d.planned) {
		return verdict{}, false
	}
	switch s.compare(d.place, d.live, d.planned) {
	case same:
		v.effect, v.reason = model.EffectNone, "Both sides have the same elements. Only empty members differ, or an order that does not count."
	case respelled:
		v.reason = "Both sides have the same elements, spelled in another way" + sent
	default:
		return verdict{}, false
	}
	return v, true
}

// aliased explains a value that the cloud reads back as another, and the property that says the rest.
func aliased(s *subject, d *difference) (verdict, bool) {
	for _, alias := range d.quirks.Aliases {
		written, _ := s.change(s.spell(alias.Property).Root())
		if written.Planned.Text() != alias.Written || written.Live.Text() != alias.Read || !d.topLevel() {
			continue
		}
		live, _ := s.context()
		implied, _ := model.ParseValue(alias.ImpliedJSON) // a test has checked it
		if live.At(s.spell(alias.Implies)).Equal(implied) && (d.name == alias.Property || d.name == alias.Implies && d.planned.Empty()) {
			return verdict{model.ProviderDefault, model.EffectUpdate, model.CauseEqual, model.EvidenceProvider,
				"The cloud reads " + alias.Written + " back as " + alias.Read + " with " + alias.Implies + " " + implied.String() +
					". The provider compares the spelling, so applying still sends it."}, true
		}
	}
	return verdict{}, false
}

// explainsNothing reports whether planned is live but for members that should stay as they were read.
// The engine reports a change all the same, so one of them does not.
func (s *subject) explainsNothing(p *place, live, planned model.Value) bool {
	switch {
	case live.Equal(planned), s.staysAsRead(p, planned) && !p.blank(live) && !s.replaced():
		return true
	case live.Kind() == model.Object && planned.Kind() == model.Object:
		isMap := live.Has(model.Map) || planned.Has(model.Map)
		return !slices.ContainsFunc(memberNames(live, planned), func(name string) bool {
			return !s.explainsNothing(p.child(name, isMap), live.Field(name), planned.Field(name))
		})
	default:
		return live.Kind() == model.List && planned.Kind() == model.List &&
			slices.EqualFunc(live.Fields(), planned.Fields(), func(a, b model.Field) bool { return s.explainsNothing(p, a.Value, b.Value) })
	}
}

// likelySet explains another order in a list of which nothing is known, but whose name is that of a set.
func likelySet(s *subject, d *difference) (verdict, bool) {
	return verdict{model.ProviderDefault, model.EffectUpdate, model.CauseEqual, model.EvidenceGuess,
		"Both sides have the same elements, and their order hardly ever counts in a list of this name. The provider still sends it.",
	}, d.key == "" && !d.opaque && d.live.Kind() == model.List && quirks.Set.In(d.name) && !d.live.Equal(d.planned) && s.reordered(d)
}

// shownPart returns, of a JSON document whose unchanged parts the printer hid, the parts that changed.
func shownPart(v model.Value) model.Value {
	if text := v.Text(); v.Kind() == model.Cut && strings.ContainsAny(text[:min(len(text), 1)], "{[") && json.Valid([]byte(text)) {
		return model.StringValue(text)
	}
	return v
}

func (p *place) spelling() equal.Context {
	return equal.Context{Name: p.name, Parent: p.parent.name, Cloud: p.quirks.Cloud}
}

// likeness says how far two values agree.
type likeness uint8

const (
	same      likeness = iota // but for empty members, computed members and the order of sets
	respelled                 // they mean the same
	different
)

func (s *subject) compare(p *place, live, planned model.Value) likeness {
	switch {
	case live.Equal(planned), p.blank(live) && p.blank(planned) && s.trustsBlanks(p, live, planned):
		return same
	case planned.Kind() == model.Unknown && (p.computed() || s.replaced()), s.staysAsRead(p, planned), planned.Unset() && p.serverFills(live):
		return same
	case live.Kind() == model.Object && planned.Kind() == model.Object:
		worst, isMap := same, live.Has(model.Map) || planned.Has(model.Map)
		for _, name := range memberNames(live, planned) {
			if worst = max(worst, s.compare(p.child(name, isMap), live.Field(name), planned.Field(name))); worst == different {
				break
			}
		}
		return worst
	case live.Kind() == model.List && planned.Kind() == model.List:
		return s.compareLists(p, live, planned)
	}
	if _, ok := equal.Scalars(live, planned, p.spelling()); ok || p.reportsFalse(live, planned) {
		return respelled
	}
	return different
}

// trustsBlanks reports whether two blank values at p are known to mean the same.
func (s *subject) trustsBlanks(p *place, a, b model.Value) bool {
	if p.verbatim() {
		return !a.Kind().Scalar() && !b.Kind().Scalar()
	}
	return p.key != "" || !a.Zero() && !b.Zero()
}

func (s *subject) compareLists(p *place, live, planned model.Value) likeness {
	olds, news := live.Fields(), planned.Fields()
	switch {
	case len(olds) != len(news):
		return different
	case p.unordered():
		return s.compareSets(p, olds, news)
	case (live.Has(model.Partial) || planned.Has(model.Partial)) && slices.ContainsFunc(slices.Concat(olds, news), isShownWhole):
		return different // an element may have moved past a hidden one
	}
	worst := same
	for i := 0; i < len(olds) && worst != different; i++ {
		worst = max(worst, s.compareElements(p, olds[i].Value, news[i].Value))
	}
	return worst
}

// isShownWhole tells an element that text adds or removes from one that it edits in place.
func isShownWhole(element model.Field) bool { return !element.Value.Has(model.Partial) }

// compareElements is compare, except that an element never stands for a missing one.
func (s *subject) compareElements(p *place, live, planned model.Value) likeness {
	if planned.Kind() == model.Unknown && !s.replaced() || live.Unset() != planned.Unset() {
		return different
	}
	return s.compare(p, live, planned)
}

// compareSets pairs off identical elements by their text, and then tries the few others in turn.
func (s *subject) compareSets(p *place, olds, news []model.Field) likeness {
	waiting := map[string][]model.Value{}
	for _, f := range news {
		text := f.Value.String()
		waiting[text] = append(waiting[text], f.Value)
	}
	var left, right []model.Value
	for _, f := range olds {
		text := f.Value.String()
		if twins := waiting[text]; len(twins) > 0 && twins[0].Equal(f.Value) {
			waiting[text] = twins[1:]
		} else {
			left = append(left, f.Value)
		}
	}
	const most = 200 // the rest is quadratic
	if len(left) > most {
		return different
	}
	for _, f := range news {
		text := f.Value.String()
		right, waiting[text] = append(right, waiting[text]...), nil
	}
	worst := same
	for _, old := range left {
		i := slices.IndexFunc(right, func(v model.Value) bool { return s.compareElements(p, old, v) != different })
		if i < 0 {
			return different
		}
		worst = max(worst, s.compareElements(p, old, right[i]))
		right = slices.Delete(right, i, i+1)
	}
	return worst
}
