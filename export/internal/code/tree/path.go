package tree

import (
	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

// Result is an edit that has been worked out. It has no splices if the code is as wanted already.
type Result struct {
	Splices []source.Splice
	Caveat  string
}

// Cursor is a node and the path by which the user knows it.
type Cursor struct {
	Node *Node
	Path model.Path
}

// Step goes into a member. It returns a nil Node if the code certainly or possibly lacks it, and an
// error if the code is no list or object to go into.
func (c Cursor) Step(step model.Step) (Cursor, error) {
	node, path := c.Node, append(c.Path[:len(c.Path):len(c.Path)], step)
	switch {
	case node.IsNull():
		return Cursor{nil, path}, nil
	case node.Kind == Expression || node.Kind == JSONCall:
		return Cursor{}, refuseExpression(c.Path)
	case node.Kind == Object && step.Kind != model.IndexStep:
		return Cursor{node.Child(step.Name), path}, nil
	case node.Kind != List || step.Kind != model.IndexStep:
		return Cursor{}, Refuse("The code gives %s another shape than the diff shows.", c.Path)
	case len(node.Members) == 0:
		return Cursor{nil, path}, nil
	case node.repeats():
		return Cursor{}, Refuse("%s comes from a dynamic block, which settle does not rewrite.", c.Path)
	case len(node.Members) > 1 || step.Index != 0:
		return Cursor{}, Refuse("The code has several elements in %s, and the diff does not tell which one is meant.", c.Path)
	default:
		return Cursor{node.Members[0].Node, path}, nil
	}
}

// Follow goes along path as far as the code has it, and returns the steps that are left. It does
// not go into a node for which stop reports true.
func (c Cursor) Follow(path model.Path, stop func(*Node) bool) (Cursor, model.Path, error) {
	for len(path) > 0 && (stop == nil || !stop(c.Node)) {
		step, rest := path[0], path[1:]
		if c.Node.Blocks && step.Kind != model.IndexStep { // a single block has no index in a diff
			step, rest = model.Step{Kind: model.IndexStep}, path
		}
		next, err := c.Step(step)
		if err != nil || next.Node == nil {
			return c, path, err
		}
		c, path = next, rest
	}
	return c, path, nil
}

// Set makes the code give value at path. Old is the planned value there: where it equals value the
// code is left alone, expressions included.
func (c Cursor) Set(path model.Path, old, value model.Value) (Result, error) {
	at, rest, err := c.Follow(path, nil)
	if err != nil {
		return Result{}, err
	}
	var w writer
	if len(rest) == 0 {
		err = w.reconcile(at, old, value)
	} else {
		err = w.create(at, rest, old, value)
	}
	return w.Result, err
}

func (w *writer) create(at Cursor, path model.Path, old, value model.Value) error {
	whole, err := Nest(at.Path, path, value)
	if err != nil {
		return err
	}
	if at.Node.IsNull() {
		return w.add(at.Node.Syntax.Replace(at.Node, whole))
	}
	change := at.Node.Append(whole.Fields()...)
	if len(path) == 1 {
		change.Add[0].Old = old
	}
	return w.add(at.Node.Syntax.Rearrange(at.Node, change))
}

// Nest returns the objects that hold value at path, for code that has nothing below base. A list
// element cannot be made up from one of its members.
func Nest(base, path model.Path, value model.Value) (model.Value, error) {
	for i := len(path) - 1; i >= 0; i-- {
		if path[i].Kind == model.IndexStep {
			missing := append(base[:len(base):len(base)], path[:i]...)
			return model.Value{}, Refuse("The code has no %s to edit, and the diff does not show all that a new one needs.", missing)
		}
		value = model.ObjectValue(model.Field{Name: path[i].Name, Value: value})
		if path[i].Kind == model.KeyStep {
			value = value.With(model.Map)
		}
	}
	return value, nil
}

// Remove takes path, which is not empty, out of the code.
func (c Cursor) Remove(path model.Path) (Result, error) {
	last := len(path) - 1
	parent, rest, err := c.Follow(path[:last], nil)
	if err == nil && len(rest) == 0 && parent.Node.Blocks && path[last].Kind != model.IndexStep {
		parent, err = parent.Step(model.Step{Kind: model.IndexStep})
	}
	if err != nil {
		return Result{}, err
	}
	if parent.Node.Open {
		return Result{}, refuseExpression(parent.Path)
	}
	if len(rest) > 0 {
		return Result{}, nil
	}
	member, err := parent.Step(path[last])
	if err != nil || member.Node == nil {
		return Result{}, err
	}
	index, _ := parent.Node.Find(path[last].Name) // a list has been seen to hold one element
	splices, err := parent.Node.Syntax.Rearrange(parent.Node, Change{Drop: map[int]bool{index: true}})
	return Result{Splices: splices, Caveat: RemovalCaveat(member.Node)}, err
}

// RemovalCaveat says if removing the node takes more than literals with it.
func RemovalCaveat(node *Node) string {
	if node.Given().Known() {
		return ""
	}
	return "It removes an expression from the code."
}
