package program

import (
	"slices"

	"example.com/settle/model"
)

// reconcile makes n, which gave old, give value. It changes only the parts that differ, so that
// expressions and comments in the others stay.
func (s *step) reconcile(at Slot, n *Node, old, value model.Value) error {
	if old.Has(model.Partial) {
		old = model.Value{}
	}
	switch n = n.as(value.Kind()); {
	case old.Equal(value) && s.fits(at, n, value):
		return nil
	case n.Form == Literal && sameLiteral(n.Value, value):
		return nil
	case n.Encodes != nil:
		return s.reconcileDocument(at, n, old, value)
	case n.isObject() && value.Kind() == model.Object && !n.full(len(value.Fields())):
		return s.reconcileObject(at, n, old, value)
	case n.Form == Items && value.Kind() == model.List && (!value.Empty() || len(n.Members) == 0):
		return s.reconcileList(at, n, old, value)
	default:
		return s.replace(at, n, value)
	}
}

// sameLiteral also knows the empty list that a front end gives for brackets that could be any
// empty container.
func sameLiteral(have, want model.Value) bool {
	return have.Equal(want) || have.Kind() == model.List && want.Kind() >= model.List && withoutStandIns(want, Entries).Empty()
}

// fits reports whether n may give value. An expression may give anything, and the provider may
// add properties to those in the code.
func (s *step) fits(at Slot, n *Node, value model.Value) bool {
	switch n = n.as(value.Kind()); {
	case n.Form == Opaque || value.Kind() == model.Unknown || value.Kind() == model.Secret || value.Kind() == model.Cut:
		return true
	case n.Form == Literal:
		return sameLiteral(n.Value, value) || n.Value.Empty() && value.Empty()
	case value.Unset():
		return len(n.Members) == 0
	case n.Form == Items:
		return value.Kind() == model.List && (n.lastSpread() >= 0 || s.allFit(at, n, elements(value)))
	default:
		return value.Kind() == model.Object && s.objectFits(at, n, value)
	}
}

func (s *step) objectFits(at Slot, n *Node, value model.Value) bool {
	o := s.open(at, n, value)
	for _, field := range value.Fields() {
		slot, member, _ := o.member(nameStep(field.Name))
		if member != nil && !s.fits(slot, member, field.Value) {
			return false
		}
	}
	return !slices.ContainsFunc(o.surplus(value), func(i int) bool { return !s.fits(at, n.Members[i].Value, model.Value{}) })
}

// surplus returns the members for which value has no property.
func (o *object) surplus(value model.Value) (indexes []int) {
	wanted := make([]bool, len(o.Members))
	for _, field := range value.Fields() {
		for _, i := range o.find(field.Name) {
			wanted[i] = true
		}
	}
	for i, member := range o.Members {
		if member.Kind == Plain && !wanted[i] {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (s *step) reconcileObject(at Slot, n *Node, old, value model.Value) error {
	o := s.open(at, n, value)
	if err := o.checkSpread(old, value); err != nil {
		return err
	}
	for _, field := range value.Fields() {
		if err := s.reconcileField(o, old.Field(field.Name), field); err != nil {
			return err
		}
	}
	for _, i := range o.surplus(value) {
		if err := o.drop(o.at.enter(o.shape, nameStep(n.Members[i].Key)), []int{i}); err != nil {
			return err
		}
	}
	s.arrange(n, o.change)
	return nil
}

// checkSpread refuses unless whatever a spread gives is known, and is still wanted.
func (o *object) checkSpread(old, value model.Value) error {
	if o.spread < 0 {
		return nil
	}
	if old.Kind() != model.Object {
		return mayBeSpread(o.at)
	}
	for _, field := range old.Fields() {
		if !isStandIn(field, o.shape.Form) && value.Field(field.Name).Unset() {
			return mayBeSpread(o.at.enter(o.shape, nameStep(field.Name)))
		}
	}
	return nil
}

func (s *step) reconcileField(o *object, old model.Value, field model.Field) error {
	slot, member, err := o.member(nameStep(field.Name))
	switch {
	case member == nil && o.spread >= 0 && (old.Equal(field.Value) || old.Unset() && isStandIn(field, o.shape.Form)):
		return nil
	case err != nil:
		return err
	case member == nil && o.spread < 0 && isStandIn(field, o.shape.Form):
		return nil
	case member == nil:
		return o.add(slot, field.Value)
	case field.Value.Unset() && !old.Equal(field.Value):
		return o.drop(slot, o.find(field.Name))
	default:
		return s.reconcile(slot, member, old, field.Value)
	}
}
