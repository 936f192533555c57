// Package tree works out the smallest change that makes a declaration in a data language, HCL or
// YAML, give a value. A language describes its code as Nodes and spells the changes; what may be
// changed for certain, and what must be refused, is decided here.
package tree

import (
	"fmt"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

// Kind is what is known of a piece of code.
type Kind uint8

// The kinds of node.
const (
	Expression Kind = iota // its value cannot be told from the code
	Literal                // a constant scalar or null
	List
	Object
	JSONText // a string that spells out JSON; its only member is the content
	JSONCall // a call that encodes its only member as JSON
)

// Node is a value in the code, from byte Start up to End.
type Node struct {
	Kind       Kind
	Start, End int
	Value      model.Value // of a Literal, or of a JSONText without interpolations
	Members    []Member
	Syntax     Syntax

	Open   bool // an Object to which expressions may add members
	Sparse bool // an Object in which leaving a member out is the way to say null
	Blocks bool // a List written as nested blocks

	byName map[string]int
}

// Member is a list's element or an object's entry. Its bytes include the key.
type Member struct {
	Name       string
	Start, End int
	Node       *Node
	// Repeats marks the template of any number of elements, as in a dynamic block.
	Repeats bool
}

// Syntax spells changes to a node. Lines in the splices end in "\n".
type Syntax interface {
	// Replace writes value in the node's place.
	Replace(node *Node, value model.Value) ([]source.Splice, error)
	// Rearrange drops and adds members of a list or object.
	Rearrange(node *Node, change Change) ([]source.Splice, error)
}

// Find returns the index of the last member with the name, which is the one that counts.
func (n *Node) Find(name string) (int, bool) {
	if n.Kind != Object {
		return 0, false
	}
	if n.byName == nil {
		n.byName = make(map[string]int, len(n.Members))
		for i, member := range n.Members {
			n.byName[member.Name] = i
		}
	}
	i, ok := n.byName[name]
	return i, ok
}

// Child returns the value of an object's member, or nil. The node may be nil.
func (n *Node) Child(name string) *Node {
	if n == nil {
		return nil
	}
	if i, ok := n.Find(name); ok {
		return n.Members[i].Node
	}
	return nil
}

// IsNull reports whether the code says null.
func (n *Node) IsNull() bool { return n.Kind == Literal && n.Value.Unset() }

// Given returns the value that the code gives, with unknown values for what it does not show.
func (n *Node) Given() model.Value {
	switch {
	case n.Kind == Literal, n.Kind == JSONText && n.Value.Known():
		return n.Value
	case n.Open, n.Kind != List && n.Kind != Object, n.repeats():
		return model.UnknownValue()
	case n.Kind == List:
		items := make([]model.Value, len(n.Members))
		for i, member := range n.Members {
			items[i] = member.Node.Given()
		}
		return model.ListValue(items...)
	default:
		fields := make([]model.Field, len(n.Members))
		for i, member := range n.Members {
			fields[i] = model.Field{Name: member.Name, Value: member.Node.Given()}
		}
		return model.ObjectValue(fields...)
	}
}

func (n *Node) repeats() bool {
	for _, member := range n.Members {
		if member.Repeats {
			return true
		}
	}
	return false
}

// Offset returns where the code comes closest to path.
func (n *Node) Offset(path model.Path) int {
	offset := n.Start
	for _, step := range path {
		i, ok := n.Find(step.Name)
		if step.Kind == model.IndexStep {
			i, ok = 0, n.Kind == List && len(n.Members) == 1
		}
		if !ok {
			break
		}
		offset, n = n.Members[i].Start, n.Members[i].Node
	}
	return offset
}

// refusal is an error that is shown to the user as it stands.
type refusal string

func (r refusal) Error() string { return string(r) }

// Refuse returns the reason for not making an edit, which is one or two whole sentences. It must
// not quote values or code, as those may be secret.
func Refuse(format string, args ...any) error { return refusal(fmt.Sprintf(format, args...)) }

// refuseExpression is the refusal for a value that the code computes.
func refuseExpression(path model.Path) error {
	return Refuse("The value of %s comes from an expression or variable, which settle does not rewrite.", path)
}
