package program

import (
	"slices"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

// step works out the splices that bring one call closer to what an edit asks for. It finds none
// once the call says what was asked, which is how every edit is read back.
type step struct {
	page
	language Language
	unit     Unit
	context  *Context
	splices  []source.Splice
}

func (s *step) slot(role Role) Slot {
	at := Slot{Context: s.context, Role: role, inline: true}
	if role == Arguments {
		at.Like = s.context.Call.Arguments
	}
	return at
}

// within returns at, set to lay out new members of n like those that are there.
func (s *step) within(at Slot, n *Node) Slot {
	at.inline, at.trailing = !s.tall(n) || at.Role == Options, s.trailing(n)
	return at
}

func (s *step) arrange(n *Node, change rearrangement) {
	s.splices = append(s.splices, s.rearrange(n, change)...)
}

// push adds members at the end of n.
func (s *step) push(n *Node, texts ...string) {
	var change rearrangement
	for _, text := range texts {
		change.add(len(n.Members)-1, text)
	}
	s.arrange(n, change)
}

// replace writes value in the place of n, which must hold no expression.
func (s *step) replace(at Slot, n *Node, value model.Value) error {
	if n.computed() {
		return isExpression(at)
	}
	at.Like = n
	text, err := render(s.unit, at, value)
	if err != nil {
		return err
	}
	start := n.Start
	if len(text) > 0 && text[0] == '\n' {
		if start = s.blanksBefore(start); s.StartsLine(n.Start) {
			start, text = n.Start, text[1:]
		}
	}
	s.splices = append(s.splices, source.Splice{Start: start, End: n.End, Text: s.place(text, s.IndentAt(n.Start))})
	return nil
}

func isExpression(at Slot) error {
	if len(at.Path) == 0 {
		return Refuse("The resource's arguments come from an expression or a variable.")
	}
	return Refuse("The program gives %s by an expression or a variable.", at.Path)
}

func mayBeSpread(at Slot) error {
	return Refuse("%s may come from, or be overridden by, members that are spread in or computed.", at.Path)
}

// object is an object in the code, with its keys matched to Pulumi's names.
type object struct {
	*Node
	unit   Unit
	at     Slot
	shape  Shape // with the form that new members are spelled in
	spread int   // the index of the last spread, or -1
	byKey  map[string][]int
	change rearrangement
	last   int // the member that new ones follow
}

// open prepares to read or change n, which is to hold members like those of value.
func (s *step) open(at Slot, n *Node, value model.Value) *object {
	o := &object{Node: n, unit: s.unit, at: s.within(at, n), shape: n.Shape, spread: n.lastSpread(), byKey: map[string][]int{}}
	if n.Form == Either {
		o.shape.Form = formIn(at, n, value)
	}
	o.last = len(n.Members) - 1
	for i, member := range n.Members {
		if member.Kind == Plain {
			o.byKey[member.Key] = append(o.byKey[member.Key], i)
		}
	}
	// Options that are passed by name stay last.
	for o.last > 0 && n.Members[o.last].Kind == Aside && n.Members[o.last].Key != "" {
		o.last--
	}
	return o
}

// formIn tells what an Either is, by the value that it is to hold and by what it holds now.
func formIn(at Slot, n *Node, value model.Value) Form {
	form := at.formOf(value)
	if form == Either && !at.InMap && slices.ContainsFunc(n.Members, func(m Member) bool {
		return m.Kind == Plain && (m.Value.Form > Literal || m.Value.Value.Kind() == model.Bool || m.Value.Value.Kind() == model.Number)
	}) {
		return Fields
	}
	return form
}

// find returns the indexes of the members that give a property. The last of them counts.
func (o *object) find(property string) []int {
	if o.shape.Form == Entries {
		return o.byKey[property]
	}
	if name, err := o.unit.Name(property); err == nil && o.byKey[name] != nil || o.Form == Fields {
		return o.byKey[name]
	}
	return o.byKey[property]
}

// member returns a property's slot and its value, which is nil if the code lacks it.
func (o *object) member(step model.Step) (Slot, *Node, error) {
	at := o.at.enter(o.shape, step)
	found := o.find(step.Name)
	if len(found) == 0 {
		if o.shape.Form == Entries {
			at.Like = o.example()
		}
		return at, nil, nil
	}
	last := found[len(found)-1]
	if last < o.spread && o.LastWins {
		return at, nil, mayBeSpread(at)
	}
	return at, o.Members[last].Value, nil
}

// add gives the object a property that it lacks.
func (o *object) add(at Slot, value model.Value) error {
	if o.spread >= 0 && !o.LastWins {
		return mayBeSpread(at)
	}
	text, err := renderEntry(o.unit, at, value)
	o.change.add(o.last, text)
	return err
}

// full reports whether the notation of n cannot take so many members.
func (n *Node) full(count int) bool { return n.Most > 0 && count > n.Most }

// drop takes a property out of the object.
func (o *object) drop(at Slot, indexes []int) error {
	if o.spread >= 0 && (o.LastWins || len(indexes) == 0) {
		return mayBeSpread(at)
	}
	for _, i := range indexes {
		if o.Members[i].Value.computed() {
			return isExpression(at)
		}
		o.change.remove(i)
	}
	return nil
}
