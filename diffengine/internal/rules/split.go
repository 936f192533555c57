package rules

import (
	"slices"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// difference is the smallest part of a change that can be decided alone.
type difference struct {
	*place
	path          model.Path
	live, planned model.Value
	origin        model.Origin
	forces        bool // it forces replacement
	// unseen is set where the program leaves the property out and the input does not show what the
	// provider plans for it. The planned value is then the catalog's default, or absent.
	unseen bool
	// opaque is set where the engine reports a change and the values shown do not bear it out.
	opaque bool
	// inherited is set where the program leaves a key out and the planned value is from the provider's default tags.
	inherited bool
}

// split appends the differences inside a change. There is always at least one.
func (s *subject) split(list []difference, change diff.Change) []difference {
	p := s.root.child(change.Name, false)
	whole := difference{place: p, path: p.names, origin: change.Origin}
	whole.live, whole.planned = s.sides(p, change)
	start := len(list)
	list = s.descend(list, whole, change)
	if len(list) == start {
		whole.opaque = true
		list = append(list, whole)
	}
	parts := list[start:]
	for i := range parts {
		s.complete(&parts[i], change)
	}
	if change.Forces() && !slices.ContainsFunc(parts, func(d difference) bool { return d.forces }) {
		for i := range parts {
			parts[i].forces = true
		}
	}
	if len(change.Marks().Paths) == 0 && !s.replaced() && slices.ContainsFunc(parts, setOnBothSides) {
		return list[:start+len(slices.DeleteFunc(parts, keepsDefault))]
	}
	return list
}

// setOnBothSides reports whether two values are shown that differ, which accounts for the engine naming their block.
func setOnBothSides(d difference) bool {
	return d.live.Known() && d.planned.Known() && !d.live.Empty() && !d.planned.Empty() && !d.opaque
}

// keepsDefault reports whether the program leaves out a member whose live value is the default that the provider plans.
func keepsDefault(d difference) bool {
	return d.unseen && !d.live.Unset() && d.live.Equal(d.attr.Default)
}

// descend goes into objects, and into lists of one element on each side. In a longer list an
// index may not be the program's, so the list stays whole.
func (s *subject) descend(list []difference, d difference, change diff.Change) []difference {
	if d.topLevel() && d.mirrors() != "" && d.live.Unset() && len(d.planned.Fields()) > 0 {
		d.live = model.ObjectValue().With(model.Map)
	}
	switch {
	case d.live.Kind() == model.Object && d.planned.Kind() == model.Object && d.role != quirks.Flag && !hollow(d.live, d.planned):
		isMap := d.live.Has(model.Map) || d.planned.Has(model.Map)
		d.document = d.document || d.topLevel() && !s.pulumi() && !d.live.Has(model.Block) && !d.attr.Block
		for _, name := range memberNames(d.live, d.planned) {
			member := d
			if member.place = d.child(name, isMap); isMap {
				member.path = d.path.Key(name)
			} else {
				member.path = d.path.Name(name)
			}
			member.live, member.planned = d.live.Field(name), d.planned.Field(name)
			if s.differs(&member, change) {
				list = s.descend(list, member, change)
			}
		}
		return list
	case d.singleBlock():
		d.path, d.live, d.planned = d.path.Index(0), d.live.Fields()[0].Value, d.planned.Fields()[0].Value
		return s.descend(list, d, change)
	default:
		return append(list, d)
	}
}

func hollow(a, b model.Value) bool { return len(a.Fields())+len(b.Fields()) == 0 }

func (d *difference) singleBlock() bool {
	single := func(v model.Value) bool {
		return v.Kind() == model.List && len(v.Fields()) == 1 && v.Fields()[0].Value.Kind() == model.Object &&
			(!v.Has(model.Partial) || d.attr.Single || d.key == "" && v.Has(model.Block))
	}
	return single(d.live) && single(d.planned)
}

// differs reports whether a member takes part in the change.
func (s *subject) differs(d *difference, change diff.Change) bool {
	switch {
	case d.live.Equal(d.planned), d.live.Unset() && d.planned.Unset() && !d.data:
		return false
	case len(change.Marks().Paths) > 0:
		return overlaps(change.Marks().Paths, d.path)
	default:
		return !s.staysAsRead(d.place, d.planned)
	}
}

// staysAsRead reports whether a member is missing from the planned side only because Pulumi shows
// inputs there, beside the outputs on the live side.
func (s *subject) staysAsRead(p *place, planned model.Value) bool {
	return s.pulumi() && planned.Kind() == model.Absent && p.computed()
}

// complete works out where a difference's planned value comes from, and whether it forces replacement.
func (s *subject) complete(d *difference, change diff.Change) {
	if !d.topLevel() && d.origin == model.OriginProgram {
		d.origin = model.OriginUnknown
	}
	if d.planned.Unset() && !d.opaque || slices.ContainsFunc(change.Marks().Defaulted, d.path.HasPrefix) {
		d.origin = model.OriginProvider
	}
	if d.planned.Kind() == model.Null && d.topLevel() && change.Origin == model.OriginProgram {
		d.origin = model.OriginProgram
	}
	if d.unseen = s.pulumi() && d.planned.Kind() == model.Absent && !d.data; d.unseen && !d.attr.Default.Equal(d.live) {
		d.planned = d.attr.Default
	}
	s.inherit(d)
	d.forces = overlaps(change.Marks().Replace, d.path)
	if s.hidesWhatForces() && d.planned.Kind() != model.Unknown && !d.isBlank() {
		d.forces = d.attr.ForceNew || d.top().attr.ForceNew
	}
}

// hidesWhatForces reports whether the resource is replaced with no property marked as the cause, as in Pulumi's text.
func (s *subject) hidesWhatForces() bool {
	return s.replaced() && s.pulumi() && s.in.ReplaceReason == "" && !slices.ContainsFunc(s.in.Changes, diff.Change.Forces)
}

func overlaps(paths []model.Path, path model.Path) bool {
	return slices.ContainsFunc(paths, path.Overlaps)
}

// memberNames returns the names in either object, sorted.
func memberNames(a, b model.Value) []string {
	names := make([]string, 0, len(a.Fields())+len(b.Fields()))
	for _, fields := range [...][]model.Field{a.Fields(), b.Fields()} {
		for _, f := range fields {
			names = append(names, f.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
