// Package syntax is the one tree in which every language shows the text of its values: nodes with
// byte ranges, each with a printer that spells changes to it.
package syntax

import (
	"slices"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Kind is what the text alone tells of a value.
type Kind uint8

// The kinds of node.
const (
	Expression Kind = iota // anything that has to be evaluated
	Literal                // a constant scalar or null
	List
	Object
)

// Node is a value in the text, from byte Start up to End. A piece of text has one *Node, however
// often it is evaluated.
type Node struct {
	Kind       Kind
	File       *source.File
	Start, End int
	Value      model.Value // of a Literal
	Members    []Member
	Printer    Printer

	// Document is the JSON that a string spells out, if it does.
	Document *Node
	// Bases give what the node does not write itself: the anchor of an alias, or merged maps, the
	// strongest first.
	Bases []*Node
	// Sparse marks an Object of properties, in which leaving a member out is the way to say null.
	Sparse bool

	byName map[string]int
}

// Member is a list's element or an object's entry. Its bytes include the key.
type Member struct {
	Name       string
	Start, End int
	Node       *Node
	// Unnamed marks an object's entry whose name the text does not show: a spread or a computed key.
	Unnamed bool
}

// Printer spells changes to a node. Lines in its splices end in "\n". It may splice other parts of
// the node's file too, such as its imports; equal splices of different nodes are made once.
type Printer interface {
	// Replace writes a value in the node's place.
	Replace(node *Node, value Written) ([]source.Splice, error)
	// Rearrange drops and adds members of a list or object.
	Rearrange(node *Node, change Change) ([]source.Splice, error)
}

// Narrower is a Printer that can give an expression other values for some keys or instances, and
// keep it for the rest.
type Narrower interface {
	// Override lays the members of each case's object over the map that node gives.
	Override(node *Node, cases []Case) ([]source.Splice, error)
	// Except puts each case's value in place of what node gives.
	Except(node *Node, cases []Case) ([]source.Splice, error)
}

// Appender is a Printer whose objects have no bracket to point at, so that a new member is best told by its neighbour.
type Appender interface {
	// AppendsAfter returns an offset in the line that a new member follows.
	AppendsAfter(node *Node) int
}

// Written is a value to write, with what tells its type and shape.
type Written struct {
	Value model.Value
	// Old is the planned value, which may show a shape that an empty Value does not. It may be absent.
	Old model.Value
	// Like, if set, is an expression beside the place that gives the value, and may be written for it.
	Like *Node
	// For is an edit that asks for it, and Path the place in that resource's properties where the
	// value arrives. Path is empty where that is not known.
	For  *edit.Edit
	Path model.Path
}

// Condition holds where Subject, which is code in the node's language, gives Key. The zero
// Condition always holds.
type Condition struct {
	Subject string
	Key     model.Value
}

// Case is a value under a condition.
type Case struct {
	When Condition
	Written
	// Omits has the keys that an Override takes out of the map.
	Omits []string
}

// Position returns where the node starts.
func (n *Node) Position() model.Position { return n.File.Position(n.Start) }

// Find returns the index of the member that a step leads to. Of members with one name, the last counts.
func (n *Node) Find(step model.Step) (int, bool) {
	if n.Kind != Object || step.Kind == model.IndexStep {
		return step.Index, n.Kind == List && step.Kind == model.IndexStep && step.Index >= 0 && step.Index < len(n.Members)
	}
	if n.byName == nil {
		n.byName = make(map[string]int, len(n.Members))
		for i, member := range n.Members {
			if !member.Unnamed {
				n.byName[member.Name] = i
			}
		}
	}
	i, ok := n.byName[step.Name]
	return i, ok
}

// Child returns the value of an object's member, or nil. The node may be nil.
func (n *Node) Child(name string) *Node {
	if n == nil {
		return nil
	}
	if i, ok := n.Find(model.Step{Kind: model.KeyStep, Name: name}); ok {
		return n.Members[i].Node
	}
	return nil
}

// Given returns the value that the text shows, with unknown values for expressions.
func (n *Node) Given() model.Value {
	switch {
	case n.Kind == Literal:
		return n.Value
	case n.Kind == Expression && len(n.Bases) == 1:
		return n.Bases[0].Given()
	case n.Kind == Expression, slices.ContainsFunc(n.Members, func(m Member) bool { return m.Unnamed && n.Bases == nil }):
		return model.UnknownValue()
	case n.Kind == List:
		items := make([]model.Value, len(n.Members))
		for i, member := range n.Members {
			items[i] = member.Node.Given()
		}
		return model.ListValue(items...)
	}
	var fields []model.Field
	for _, base := range slices.Backward(n.Bases) {
		fields = append(fields, base.Given().Fields()...)
	}
	for _, member := range n.Members {
		if !member.Unnamed {
			fields = append(fields, model.Field{Name: member.Name, Value: member.Node.Given()})
		}
	}
	return model.ObjectValue(fields...)
}

// Overwrite returns the splices that put text in the node's place.
func (n *Node) Overwrite(text string) []source.Splice {
	return []source.Splice{{Start: n.Start, End: n.End, Text: text}}
}

// IsPlaceholder reports whether a property is a provider's way to say "not set": it is null, or empty
// and not the value of a key-value pair.
func IsPlaceholder(f model.Field) bool {
	return f.Value.Unset() || f.Value.Empty() && f.Name != "value"
}

// WithoutPlaceholders returns an object without its placeholders. Maps hold data, and stay whole, and so
// does a list of no blocks.
func WithoutPlaceholders(object model.Value) model.Value {
	if object.Kind() != model.Object || object.Has(model.Map) {
		return object
	}
	return object.Transform(func(f model.Field) model.Field {
		if IsPlaceholder(f) && !f.Value.Has(model.Block) {
			return model.Field{}
		}
		return f
	})
}
