package program

import (
	"slices"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

const ignoreChanges = "ignoreChanges"

// option is a member of a call's options.
type option struct {
	owner *Node
	index int
}

func (o option) value() *Node { return o.owner.Members[o.index].Value }

// options returns the members that give the named option, and whether no others can.
func (s *step) options(n *Node, name string) (found []option, complete bool) {
	switch {
	case n == nil || n.isNull():
		return nil, !s.context.Call.HiddenOptions
	case n.Form == Items:
		complete = n.lastSpread() < 0
		for _, part := range n.Members {
			if part.Kind == Plain {
				more, all := s.options(part.Value, name)
				found, complete = append(found, more...), complete && all
			}
		}
		return found, complete
	case !n.isObject():
		return nil, false
	}
	o := s.open(s.slot(Options), n, model.Value{})
	indexes := o.find(name)
	if !n.Additive {
		indexes = indexes[max(len(indexes)-1, 0):]
	}
	for _, i := range indexes {
		if i > o.spread || !n.LastWins {
			found = append(found, option{n, i})
		}
	}
	return found, o.spread < 0 || len(found) > 0 && !n.Additive
}

// ignoreLists returns the lists in the code that go into ignoreChanges, and whether they show all of it.
func (s *step) ignoreLists() (lists []option, complete bool) {
	found, complete := s.options(s.context.Call.Options, ignoreChanges)
	for _, list := range found {
		if complete = complete && !list.value().computed(); list.value().Form == Items {
			lists = append(lists, list)
		}
	}
	return lists, complete
}

// ignoredPath returns the path that an element of ignoreChanges names, given the one looked for.
func (s *step) ignoredPath(element Member, sought model.Path) (model.Path, bool) {
	if element.Kind != Plain || element.Value.Value.Kind() != model.String {
		return nil, false
	}
	text := element.Value.Value.Text()
	if name, _ := s.unit.Name(sought.Root()); s.language.RespellsIgnored && text == name {
		return sought[:1], true
	}
	if exact, err := ignorePath(sought); err == nil && text == exact {
		return sought, true
	}
	path, err := model.ParsePath(text)
	return path, err == nil && len(path) > 0
}

// ignores reports whether ignoreChanges is seen to cover path.
func (s *step) ignores(path model.Path) bool {
	lists, _ := s.ignoreLists()
	return slices.ContainsFunc(lists, func(list option) bool {
		return slices.ContainsFunc(list.value().Members, func(element Member) bool {
			ignored, ok := s.ignoredPath(element, path)
			return ok && path.HasPrefix(ignored)
		})
	})
}

// ignore adds path to ignoreChanges.
func (s *step) ignore(path model.Path) error {
	text, err := ignorePath(path)
	if err != nil || s.ignores(path) {
		return err
	}
	item, at := model.StringValue(text), s.slot(Options)
	if lists, _ := s.ignoreLists(); len(lists) > 0 {
		list := lists[len(lists)-1].value()
		at = at.enter(Shape{}, nameStep(ignoreChanges)).enter(list.Shape, indexStep(0))
		at.Like = list.example()
		text, err = render(s.unit, at, item)
		s.push(list, text)
		return err
	}
	return s.startIgnoring(at, model.ListValue(item))
}

// startIgnoring gives the call a list for ignoreChanges, without losing one that it gets otherwise.
func (s *step) startIgnoring(at Slot, list model.Value) error {
	call := s.context.Call
	options, whole := call.Options, nest(model.Path{nameStep(ignoreChanges)}, list)
	found, complete := s.options(options, ignoreChanges)
	switch {
	case options == nil && call.HiddenOptions:
		return Refuse("The resource's options may come from arguments that are unpacked into the call.")
	case options == nil && call.Arguments == nil:
		return s.addArguments()
	case options != nil && options.isNull():
		return s.replace(at, options, whole)
	case options != nil && options.isObject() && (options.Additive || complete && len(found) == 0):
		o := s.open(at, options, whole)
		text, err := renderEntry(s.unit, o.at.enter(o.shape, nameStep(ignoreChanges)), list)
		s.push(options, text)
		return err
	case len(found) == 1 && !found[0].value().computed():
		return s.replace(at.enter(found[0].owner.Shape, nameStep(ignoreChanges)), found[0].value(), list)
	}
	text, err := render(s.unit, at, whole)
	if options == nil {
		s.push(call.List, call.OptionsLabel+text)
		return err
	}
	before, after := s.unit.Merge(at, text)
	s.splices = append(s.splices,
		source.Splice{Start: options.Start, End: options.Start, Text: before},
		source.Splice{Start: options.End, End: options.End, Text: after})
	return err
}

// unignore takes path, and all below it, out of one list of ignoreChanges. Left in, it would
// bring the removed property back from the state.
func (s *step) unignore(path model.Path) {
	lists, _ := s.ignoreLists()
	for _, list := range lists {
		var change rearrangement
		for i, element := range list.value().Members {
			if ignored, ok := s.ignoredPath(element, path); ok && ignored.HasPrefix(path) {
				change.remove(i)
			}
		}
		switch {
		case len(change.removed) == 0:
			continue
		case len(change.removed) == len(list.value().Members) && list.owner.lastSpread() < 0:
			s.arrange(list.owner, rearrangement{removed: map[int]bool{list.index: true}})
		default:
			s.arrange(list.value(), change)
		}
		return
	}
}

// ignorePath spells path for ignoreChanges, or refuses.
func ignorePath(path model.Path) (string, error) {
	text, exact := edit.PulumiPath(path)
	if !exact {
		return "", Refuse("ignoreChanges has no way to name exactly %s.", path)
	}
	return text, nil
}
