package reconcile

import (
	"slices"
	"strings"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Result is what an edit comes to. It has no goals if the program is as wanted already.
type Result struct {
	Goals []Goal
	// Reorders says that elements have to change places.
	Reorders bool
	Caveat   string
	// Refusal says why the edit cannot be made. The last goal then shows where that was found, and
	// Blind that the program's value there is not known.
	Refusal error
	Blind   bool
}

// walker compares three values: what the program gives, what was planned, and what is wanted.
type walker struct {
	Result
	// exact holds inside a JSON document, where no provider fills in or drops members.
	exact bool
	// policy holds inside an IAM policy, where order means nothing and one element is as good as a list of it.
	policy bool
	// spelledOut holds inside blocks that the program gives as a list of objects, with all their members.
	spelledOut bool
	// checking compares two values of the program, with no plan between them. In it, anyOrder
	// lets lists match in any order, and loose lets the program leave out what is zero.
	checking, anyOrder, loose bool
	// inputs is all that the program gives the resource.
	inputs model.Value
}

// Goals returns the goals by which the inputs that a program gives a resource meet a Set or Remove.
//
// In inputs, what cannot be evaluated is unknown, and an object that may have more members is
// Partial. Block marks blocks and other objects of properties, and Attribute an object that has to
// have all its members. A JSON string that is known only in part is given as its content.
func Goals(inputs model.Value, e edit.Edit) Result {
	w := walker{inputs: inputs}
	path, holder, given := w.follow(inputs, e)
	wanted := e.Value
	switch {
	case w.Refusal != nil:
	case e.Op == edit.Remove && holder.Has(model.Partial):
		w.blind(path)
	case e.Op == edit.Remove && isNone(given):
	case e.Op == edit.Remove && given.Known() && !wasPlanned(given, e.Old):
		w.stale(path)
	case e.Op == edit.Remove && holder.Has(model.Attribute) && path[len(path)-1].Kind == model.NameStep:
		w.add(Goal{Op: Set, Path: path, Value: model.NullValue(), Old: given})
	case e.Op == edit.Remove:
		w.add(Goal{Op: Remove, Path: path, Old: given})
	default:
		w.value(path, given, e.Old, wanted)
	}
	return w.Result
}

// Diff returns the goals between two values of a program. Where an object in to is Partial, from may
// leave out its members that are false, 0 or empty.
func Diff(from, to model.Value, anyOrder bool) []Goal {
	w := walker{checking: true, anyOrder: anyOrder}
	w.member(nil, from, from, to)
	return w.Goals
}

// DiffExactly is Diff for values in which a null is a member like any other.
func DiffExactly(from, to model.Value, anyOrder bool) []Goal {
	w := walker{checking: true, anyOrder: anyOrder, exact: true}
	w.member(nil, from, from, to)
	return w.Goals
}

func (w *walker) add(goal Goal) {
	if w.spelledOut && !w.exact && goal.Op != Remove {
		goal.Value = blanksAsNull(goal.Path[len(goal.Path)-1], goal.Value)
	}
	if w.Refusal == nil {
		w.Goals = append(w.Goals, goal)
	}
}

func (w *walker) refuse(path model.Path, reason error) {
	if w.Refusal == nil {
		w.Goals, w.Refusal = append(w.Goals, Goal{Path: path}), reason
	}
}

func (w *walker) blind(path model.Path) {
	w.Blind = w.Blind || w.Refusal == nil
	w.refuse(path, edit.Refuse("settle cannot work out what the program gives %s.", Property(path)))
}

func (w *walker) stale(path model.Path) {
	w.refuse(path, edit.Refuse("The program does not give %s the planned value: it has changed since the diff was made, or something that settle cannot see sets it. Make the diff again.", Property(path)))
}

// Property returns path as far as it names a property, and not a part of a document.
func Property(path model.Path) model.Path {
	if i := slices.Index(path, Inside); i >= 0 {
		return path[:i]
	}
	return path
}

// follow goes along an edit's path, whose indexes count the engine's elements and not the program's.
func (w *walker) follow(inputs model.Value, e edit.Edit) (path model.Path, holder, given model.Value) {
	given = inputs
	for i, step := range e.Path {
		if given.Kind() == model.List && step.Kind != model.IndexStep && len(given.Fields()) == 1 {
			path, given = path.Index(0), given.Fields()[0].Value // a single block has no index in a diff
		}
		switch holder = given; {
		case given.Kind() == model.Unknown:
			w.blind(slices.Concat(path, e.Path[i:]))
			return
		case step.Kind != model.IndexStep && (given.Kind() == model.Object || given.Empty()):
			path, given = append(slices.Clip(path), step), memberOf(given, step.Name, e.Old)
		case step.Kind == model.IndexStep && given.Kind() == model.Object && step.Index == 0:
		case step.Kind == model.IndexStep && given.Empty():
			if given = (model.Value{}); e.Op == edit.Set {
				w.refuse(path, edit.Refuse("The program has no %s to edit, and the diff does not show all that a new one needs.", path))
				return
			}
		case step.Kind == model.IndexStep && given.Kind() == model.List:
			index, ok := elementFor(given, e, i)
			if !ok {
				w.refuse(path, ambiguous(path))
				return
			}
			path, given = path.Index(index), given.Fields()[index].Value
		default:
			w.refuse(path, edit.Refuse("The program gives %s another shape than the diff shows.", path))
			return
		}
	}
	return path, holder, given
}

// memberOf returns an object's member. One that a Partial object does not show is there if it was planned.
func memberOf(object model.Value, name string, planned model.Value) model.Value {
	member := object.Field(name)
	if member.Kind() == model.Absent && object.Has(model.Partial) && !planned.Unset() {
		return model.UnknownValue()
	}
	return member
}

// elementFor finds the element of a list that the step of an edit at depth means.
func elementFor(list model.Value, e edit.Edit, depth int) (int, bool) {
	items, index := list.Items(), e.Path[depth].Index
	if len(items) == 1 && index == 0 || e.Ordered && !list.Contains(model.Unknown) {
		return index, index < len(items)
	}
	found := none
	for i, item := range items {
		if at := item.At(e.Path[depth+1:]); at.Unset() || !at.Known() || wasPlanned(at, e.Old) {
			if found != none {
				return 0, false
			}
			found = i
		}
	}
	return found, found != none && e.Old.Known()
}

// member leaves alone what is planned as wanted, however the program spells it.
func (w *walker) member(path model.Path, given, planned, wanted model.Value) {
	switch {
	case w.checking && w.exact && given.Kind() == model.Null && wanted.Kind() == model.Absent:
		w.add(Goal{Op: Remove, Path: path, Value: wanted, Old: given})
	case w.checking && w.exact && given.Kind() == model.Absent && wanted.Kind() == model.Null:
		w.add(Goal{Op: Set, Path: path, Value: wanted, Old: given})
	case w.checking && isNone(given) && (isNone(wanted) || w.loose && isZero(wanted)):
	case !w.checking && planned.Equal(wanted) && (!w.exact || !given.Known()):
	case wanted.Kind() == model.Absent:
		w.add(Goal{Op: Remove, Path: path, Value: wanted, Old: given})
	default:
		w.value(path, given, planned, wanted)
	}
}

// isNone reports whether a value is unset, or no blocks at all.
func isNone(v model.Value) bool {
	return v.Unset() || v.Kind() == model.List && v.Has(model.Block) && v.Empty()
}

func (w *walker) value(path model.Path, given, planned, wanted model.Value) {
	if given.Kind() == model.List && given.Has(model.Block) {
		planned, wanted = asBlocks(planned), asBlocks(wanted)
	}
	if !w.checking && !w.spelledOut && givesBlocksAsValue(given, wanted) {
		w.spelledOut = true
		defer func() { w.spelledOut = false }()
	} else if w.spelledOut && holdsData(path[len(path)-1], wanted) {
		w.spelledOut = false
		defer func() { w.spelledOut = true }()
	}
	if w.policy && given.Kind() == model.List && wanted.Kind() != model.List && !wanted.Unset() {
		wanted = model.ListValue(wanted)
	}
	if wanted.Kind() == model.List && len(wanted.Fields()) == 1 && (given.Kind() == model.Object && wanted.Fields()[0].Value.Kind() == model.Object && !wanted.Fields()[0].Value.Has(model.Map) && !w.exact || w.policy && given.Kind() != model.List && !given.Unset()) {
		planned, wanted = planned.At(model.Path{}.Index(0)), wanted.Fields()[0].Value
	}
	switch {
	case given.Kind() == model.Object && wanted.Kind() == model.Object:
		w.object(path, given, planned, wanted)
	case given.Kind() == model.List && wanted.Kind() == model.List:
		w.list(path, given, planned, wanted)
	case given.Kind() == model.List && wanted.Kind() == model.Object && given.Empty() && wanted.Empty() && !w.exact &&
		(w.checking || planned.Kind() == model.Object): // C# has one { } for both
	case wanted.Kind() == model.String && w.document(path, given, planned, wanted):
	case given.Unset() && wanted.Unset(), Same(given, wanted) && (!w.exact || given.Kind() == wanted.Kind()):
	case w.spelledOut && !w.exact && given.Kind() == model.Null && isBlank(path[len(path)-1], wanted):
	case w.checking:
		w.add(Goal{Op: Set, Path: path, Value: wanted, Old: given})
	case given.Unset():
		w.add(Goal{Op: Set, Path: path, Value: wanted, Old: planned})
	case !given.Known():
		w.blind(path)
	case !wasPlanned(given, planned):
		w.stale(path)
	default:
		w.add(Goal{Op: Set, Path: path, Value: wanted, Old: given})
	}
}

// asBlocks gives a single block, and no block, the shape of a list.
func asBlocks(v model.Value) model.Value {
	switch v.Kind() {
	case model.Object:
		return model.ListValue(v)
	case model.Null:
		return model.ListValue()
	default:
		return v
	}
}

func (w *walker) object(path model.Path, given, planned, wanted model.Value) {
	defer func(outer bool) { w.loose = outer }(w.loose)
	w.loose = w.checking && wanted.Has(model.Partial)
	sparse := given.Has(model.Block) && !w.exact
	into := path.Name
	if w.exact || wanted.Has(model.Map) || planned.Has(model.Map) {
		into = path.Key
	}
	for _, field := range given.Fields() {
		was, want := planned.Field(field.Name), wanted.Field(field.Name)
		switch {
		case w.checking, want.Kind() != model.Absent && (want.Kind() != model.Null || !sparse):
			w.member(into(field.Name), field.Value, was, want)
		case !w.exact && (field.Value.Unset() || planned.Kind() == model.Object && was.Unset() && (sparse || isZero(field.Value))):
		case !field.Value.Known():
			w.blind(into(field.Name))
		case !w.exact && planned.Kind() == model.Object && !planned.Has(model.Partial) && !wasPlanned(field.Value, orNull(was)):
			w.stale(into(field.Name))
		default:
			w.add(Goal{Op: Remove, Path: into(field.Name), Old: field.Value})
		}
	}
	for _, field := range planned.Fields() {
		if memberOf(given, field.Name, field.Value).Kind() == model.Unknown && wanted.Field(field.Name).Unset() && !w.checking {
			w.blind(into(field.Name))
		}
	}
	for _, field := range wanted.Fields() {
		was := planned.Field(field.Name)
		switch {
		case given.Field(field.Name).Kind() != model.Absent:
		case w.checking:
			w.member(into(field.Name), model.Value{}, was, field.Value)
		case w.exact && !given.Has(model.Partial):
			w.add(Goal{Op: Set, Path: into(field.Name), Value: field.Value, Old: was})
		case was.Equal(field.Value) || field.Value.Unset():
		case sparse && (was.Kind() == model.Unknown || field.Value.Empty() && was.Empty()):
			// The provider computes what is unknown, and takes empty for unset.
		default:
			w.value(into(field.Name), memberOf(given, field.Name, was), was, field.Value)
		}
	}
}

func orNull(v model.Value) model.Value {
	if v.Unset() {
		return model.NullValue()
	}
	return v
}

// document changes the members of a JSON document that differ, unless it is the very text that has
// to match. It reports whether it has dealt with the value.
func (w *walker) document(path model.Path, given, planned, wanted model.Value) bool {
	content, want, was := contentOf(given), contentOf(wanted), contentOf(planned)
	if content.Unset() || want.Unset() || Same(given, wanted) {
		return false
	}
	if !w.checking {
		byContent := edit.HoldsDocument(Property(path)) || !content.Field("Statement").Unset() || planned.Kind() == model.String && given.Kind() == model.String && !given.Equal(planned)
		encoded := given.Kind() != model.String || isCompact(content, given)
		switch {
		case was.Equal(want) && !planned.Equal(wanted), !byContent && !encoded:
			return false
		case given.Kind() == model.String && planned.Kind() == model.String && !mayGive(content, was):
			return len(Diff(given, wanted, false)) == 0 || content.Equal(want)
		case !byContent && !isCompact(want, wanted):
			w.Caveat = "The encoded JSON is spaced or ordered differently from the value, which matters if the provider compares the text."
		}
		was, want = w.inProgramsSpelling(Property(path), content, was, want)
	} else if was = content; content.Equal(want) {
		return w.anyOrder && isCompact(want, wanted) || !content.Field("Statement").Unset()
	}
	defer func(exact, policy bool) { w.exact, w.policy = exact, policy }(w.exact, w.policy)
	w.exact, w.policy = true, !content.Field("Statement").Unset()
	w.value(append(slices.Clip(path), Inside), content, was, want)
	return true
}

// contentOf returns the list or object that a value is, or that it spells as JSON. Otherwise it is absent.
func contentOf(v model.Value) model.Value {
	if v.Kind().Nested() {
		return v
	}
	return v.Document()
}

// isCompact reports whether text is what an encoder makes of content, which leaves no space between tokens.
func isCompact(content, text model.Value) bool {
	compact, _ := content.JSON()
	plain := strings.NewReplacer(`\u003c`, "<", `\u003e`, ">", `\u0026`, "&")
	return len(plain.Replace(compact)) == len(plain.Replace(text.Text()))
}
