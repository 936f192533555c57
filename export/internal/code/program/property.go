package program

import (
	"slices"

	"example.com/settle/model"
)

// target is what an edit wants at the end of a path. An absent value asks for removal.
type target struct{ old, value model.Value }

func (t target) removes() bool { return t.value.Unset() }

// property sets or removes the property at path.
func (s *step) property(path model.Path, want target) error {
	call, at := s.context.Call, s.slot(Arguments)
	if s.renames(path.Root()) {
		return Refuse("The SDK has a name of its own for %s, as a property cannot be named like its class.", path.Root())
	}
	if call.Arguments != nil {
		return s.descend(at, call.Arguments, path, want)
	}
	if want.removes() {
		return nil
	}
	return s.addArguments()
}

func (s *step) renames(property string) bool {
	return s.language.RenamesNamesake && Title(property) == s.context.Type.Class
}

// addArguments gives the call empty arguments, for a later step to fill.
func (s *step) addArguments() error {
	text, err := render(s.unit, s.slot(Arguments), model.ObjectValue())
	s.push(s.context.Call.List, s.context.Call.ArgumentsLabel+text)
	return err
}

// descend follows path down from n.
func (s *step) descend(at Slot, n *Node, path model.Path, want target) error {
	if len(path) == 0 {
		return s.reconcile(at, n, want.old, want.value)
	}
	if path[0].Kind != model.IndexStep || n.sole().isNull() {
		n = n.sole()
	}
	switch {
	case n.Form == Opaque:
		return isExpression(at)
	case n.Form == Literal && n.Value.Empty():
		return s.fill(at, n, path, want)
	case n.Form == Items && path[0].Kind == model.IndexStep:
		return s.descendList(at, n, path, want)
	case n.isObject() && path[0].Kind != model.IndexStep:
		return s.descendObject(at, n, path, want)
	default:
		return Refuse("The program gives %s in another shape than the diff shows.", at.Path)
	}
}

// fill replaces a null or empty value by one that holds the rest of the path.
func (s *step) fill(at Slot, n *Node, path model.Path, want target) error {
	switch {
	case want.removes():
		return nil
	case len(at.Path) == 0:
		return s.replace(at, n, model.ObjectValue())
	case hasIndex(path):
		return noElement(at, path)
	default:
		return s.replace(at, n, nest(path, want.value))
	}
}

func hasIndex(path model.Path) bool {
	return slices.ContainsFunc(path, func(step model.Step) bool { return step.Kind == model.IndexStep })
}

func noElement(at Slot, path model.Path) error {
	return Refuse("The program does not have the list element that holds %s.", slices.Concat(at.Path, path))
}

func (s *step) descendObject(at Slot, n *Node, path model.Path, want target) error {
	o := s.open(at, n, nest(path, orNull(want.value)))
	slot, value, err := o.member(path[0])
	rest := path[1:]
	switch {
	case err != nil:
	case want.removes() && (len(rest) == 0 || value == nil):
		err = o.drop(slot, o.find(path[0].Name))
	case value != nil:
		err = s.descend(slot, value, rest, want)
	case len(rest) > 0 && o.spread >= 0:
		err = mayBeSpread(slot)
	case n.full(len(n.Members) + 1):
		err = Refuse("%s is written in a form that takes at most %d entries.", at.Path, n.Most)
	case hasIndex(rest):
		err = noElement(slot, rest)
	default:
		err = o.add(slot, nest(rest, want.value))
	}
	s.arrange(n, o.change)
	return err
}

func orNull(value model.Value) model.Value {
	if value.Unset() {
		return model.NullValue()
	}
	return value
}

func (s *step) descendList(at Slot, n *Node, path model.Path, want target) error {
	i, rest := path[0].Index, path[1:]
	slot := s.within(at, n).enter(n.Shape, path[0])
	switch {
	case n.lastSpread() >= 0:
		return mayBeSpread(slot)
	case i == len(n.Members) && len(rest) == 0 && !want.removes():
		slot.Like = n.example()
		text, err := render(s.unit, slot, want.value)
		s.push(n, text)
		return err
	case (i < 0 || i >= len(n.Members)) && want.removes():
		return nil
	case i < 0 || i >= len(n.Members):
		return noElement(at, path)
	case len(rest) == 0 && want.removes():
		return s.dropElement(slot, n, i, want.old)
	case len(n.Members) > 1 && !s.holdsAt(slot, n.Members[i].Value, rest, want):
		return Refuse("The program's %s is not the element that the diff shows there.", slot.Path)
	default:
		return s.descend(slot, n.Members[i].Value, rest, want)
	}
}

// dropElement removes an element only while it is the one that the diff saw, since another then
// takes its index.
func (s *step) dropElement(at Slot, list *Node, i int, old model.Value) error {
	switch element := list.Members[i].Value; {
	case element.computed():
		return isExpression(at)
	case !old.Known():
		return Refuse("The diff does not show which element %s is.", at.Path)
	case s.fits(at, element, old):
		var change rearrangement
		change.remove(i)
		s.arrange(list, change)
	}
	return nil
}

// holdsAt reports whether n may hold the old or the new value at path. A provider may order a set
// otherwise than the program does, so an index alone does not find an element.
func (s *step) holdsAt(at Slot, n *Node, path model.Path, want target) bool {
	for _, step := range path {
		if n = n.sole(); !n.isObject() || step.Kind == model.IndexStep {
			return true
		}
		if at, n, _ = s.open(at, n, nest(model.Path{step}, model.NullValue())).member(step); n == nil {
			return true
		}
	}
	return s.fits(at, n, want.old) || s.fits(at, n, want.value)
}
