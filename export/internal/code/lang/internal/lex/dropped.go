package lex

import (
	"maps"
	"slices"

	"example.com/settle/export/internal/code/lang/form"
)

// A parser reads much that it does not lower. So that none of it is taken for harmless unseen, each
// variable that it reads is noted, and counts as dropped unless the tree has it or the parser forgives it.

// Variable reads a name that stands for a value.
func (c *Cursor) Variable() *form.Node { return c.Note(c.Identifier()) }

// Note records that a Name stands for a value, and returns it.
func (c *Cursor) Note(name *form.Node) *form.Node {
	c.variables[name.Start] = name.End
	return name
}

// Forgive says that no resource depends on the variables in the code, or that other nodes stand for them.
func (c *Cursor) Forgive(code *form.Node) {
	code.Walk(func(n *form.Node) bool {
		if n.Written() && c.variables[n.Start] == n.End {
			delete(c.variables, n.Start)
		}
		return true
	})
}

// Fallback is the function of that name, whose result stands for all of the If.
func (c *Cursor) Fallback(n *form.Node) *form.Node {
	lowered := Fallback(n)
	if lowered != n {
		c.Forgive(n)
	}
	return lowered
}

// Account sets the Dropped of a unit that is complete.
func (c *Cursor) Account(unit *form.Unit) {
	for _, code := range []*form.Node{unit.Imports, unit.Body, unit.Start} {
		c.Forgive(code)
	}
	for _, start := range slices.Sorted(maps.Keys(c.variables)) {
		unit.Dropped = append(unit.Dropped, form.Span{Start: start, End: c.variables[start]})
	}
}
