package tree

import (
	"slices"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// writer gathers the splices of one edit.
type writer struct {
	Result
	// exact holds inside a JSON document, where no provider fills in or drops members.
	exact bool
}

func (w *writer) add(splices []source.Splice, err error) error {
	w.Splices = append(w.Splices, splices...)
	return err
}

// reconcile makes the code at the cursor, which the plan saw as old, give value.
func (w *writer) reconcile(at Cursor, old, value model.Value) error {
	node := at.Node
	switch {
	case node.Blocks:
		return w.reconcileList(at, asBlocks(old), asBlocks(value))
	case node.Kind == Object && value.Kind() == model.Object:
		return w.reconcileObject(at, old, value)
	case node.Kind == List && value.Kind() == model.List:
		return w.reconcileList(at, old, value)
	case (node.Kind == JSONText || node.Kind == JSONCall) && value.Kind() == model.String:
		return w.reconcileDocument(at, old, value)
	default:
		return w.replace(at, value)
	}
}

// reconcileMember leaves alone a member that is planned as wanted, however the code spells it.
func (w *writer) reconcileMember(at Cursor, old, value model.Value) error {
	if old.Equal(value) && (!w.exact || !at.Node.Given().Known()) {
		return nil
	}
	return w.reconcile(at, old, value)
}

func (w *writer) replace(at Cursor, value model.Value) error {
	switch given := at.Node.Given(); {
	case given.Equal(value):
		return nil
	case !given.Known() && !constantCall(at.Node):
		return refuseExpression(at.Path)
	default:
		return w.add(at.Node.Syntax.Replace(at.Node, value))
	}
}

func constantCall(n *Node) bool { return n.Kind == JSONCall && n.Members[0].Node.Given().Known() }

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

func (w *writer) reconcileObject(at Cursor, old, value model.Value) error {
	node := at.Node
	change := Change{Drop: map[int]bool{}}
	for i, member := range node.Members {
		inside := Cursor{member.Node, at.Path.Name(member.Name)}
		was, wanted := old.Field(member.Name), value.Field(member.Name)
		switch {
		case wanted.Kind() != model.Absent && (wanted.Kind() != model.Null || !node.Sparse):
			if err := w.reconcileMember(inside, was, wanted); err != nil {
				return err
			}
		case !w.exact && (member.Node.IsNull() || old.Kind() == model.Object && was.Unset()):
		case node.Open || !member.Node.Given().Known():
			return refuseExpression(inside.Path)
		default:
			change.Drop[i] = true
		}
	}
	if node.Open && slices.ContainsFunc(old.Fields(), func(f model.Field) bool {
		return !f.Value.Unset() && value.Field(f.Name).Unset()
	}) {
		return refuseExpression(at.Path)
	}
	for _, field := range value.Fields() {
		was := old.Field(field.Name)
		if _, written := node.Find(field.Name); !written && w.needs(node, value, was, field.Value) {
			change.Add = append(change.Add, Addition{Before: len(node.Members), Field: field, Old: was})
		}
	}
	return w.rearrange(node, change)
}

// needs reports whether a member that the code leaves out has to be written.
func (w *writer) needs(node *Node, object, was, wanted model.Value) bool {
	switch {
	case w.exact && !node.Open:
		return true
	case was.Equal(wanted) || wanted.Unset():
		return false
	case object.Has(model.Map) || !node.Sparse:
		return true
	default: // the provider computes what is unknown, and takes empty for unset
		return was.Kind() != model.Unknown && (!wanted.Empty() || !was.Empty())
	}
}

func (w *writer) rearrange(node *Node, change Change) error {
	if len(change.Drop)+len(change.Add) == 0 {
		return nil
	}
	return w.add(node.Syntax.Rearrange(node, change))
}

// reconcileDocument changes the members of a JSON document that differ, unless it is the very text
// that has to match.
func (w *writer) reconcileDocument(at Cursor, old, value model.Value) error {
	wanted, err := model.ParseValue(value.Text())
	was, _ := model.ParseValue(old.Text()) // absent if it is no JSON
	if err != nil || was.Equal(wanted) && !old.Equal(value) {
		return w.replace(at, value)
	}
	byContent := edit.HoldsDocument(at.Path)
	if at.Node.Kind == JSONText && !byContent && at.Node.Value.Known() && !respelled(at.Node.Value, old) {
		return w.replace(at, value)
	}
	if compact, _ := wanted.JSON(); at.Node.Kind == JSONCall && !byContent && compact != value.Text() {
		w.Caveat = "The encoded JSON is spaced or ordered differently from the value, which matters if the provider compares the text."
	}
	outer := w.exact
	w.exact = true
	defer func() { w.exact = outer }()
	return w.reconcile(Cursor{at.Node.Members[0].Node, at.Path}, was, wanted)
}

// respelled reports whether the plan shows other text than the code, as when the provider
// normalises JSON.
func respelled(written, planned model.Value) bool {
	return planned.Kind() == model.String && !written.Equal(planned)
}
