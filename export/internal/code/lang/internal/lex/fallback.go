package lex

import (
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/model"
)

// Fallback rewrites an If that only supplies a default as an assignment with ?? or ||, so that the
// trail leads to what was missing too. It knows `if x is unset { x = y }` and `if y is set { x = y }`.
func Fallback(n *form.Node) *form.Node {
	subject, operator, set := tested(n.Kids[0].Bare())
	assignment := Only(n.Kids[1])
	switch name := Dotted(subject); {
	case name == "" || assignment == nil || n.Kid(2) != nil:
		return n
	case !set && Dotted(assignment.Kids[0]) == name:
		return Otherwise(assignment, operator, subject, assignment.Kids[1])
	case set && Dotted(assignment.Kids[1]) == name && assignment.Op == form.Assign:
		return Otherwise(assignment, operator, assignment.Kids[1], assignment.Kids[0])
	default:
		return n
	}
}

// tested returns what a condition tests, the operator that falls back in the same cases, and whether
// the condition holds if the subject is set.
func tested(condition *form.Node) (subject *form.Node, operator string, set bool) {
	if condition.Op == form.Operator && condition.Name == "!" {
		return condition.Kids[0], "||", false
	}
	if condition.Op != form.Operator || condition.Name != "==" && condition.Name != "!=" || condition.Kids[1].Op != form.Literal {
		return nil, "", false
	}
	switch value := condition.Kids[1].Value; {
	case value.Kind() == model.Null:
		operator = "??"
	case condition.Kids[1].Style == Zero:
		operator = "||"
	default:
		return nil, "", false
	}
	return condition.Kids[0], operator, condition.Name == "!="
}

// Zero is the Style of a literal that is the one false value of its type, in a language that has types.
const Zero = "zero"

// Only returns the one assignment to a variable or field that a block holds, or nil.
func Only(block *form.Node) *form.Node {
	scoped := false
	for (block.Op == form.Block || block.Op == form.Sequence) && len(block.Kids) == 1 {
		block, scoped = block.Kids[0], scoped || block.Op == form.Block
	}
	if (block.Op == form.Assign || block.Op == form.Declare && !scoped) && Dotted(block.Kids[0]) != "" {
		return block
	}
	return nil
}

// Otherwise returns an assignment to the same target, of value or else the fallback. The variable
// is read without a text, as no edit may replace it there.
func Otherwise(assignment *form.Node, operator string, value, fallback *form.Node) *form.Node {
	unwritten := func(n *form.Node) *form.Node {
		if name := Dotted(n); name == Dotted(assignment.Kids[0]) {
			return Reference(name)
		}
		return n
	}
	return form.Make(assignment.Op, "", assignment.Kids[0], form.Make(form.Operator, operator, unwritten(value), unwritten(fallback)))
}
