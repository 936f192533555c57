package eval

import (
	"maps"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
)

// Before returns the value one step back that has the same content, or nil.
func (v *Value) Before() *Value {
	switch {
	case v.Way == Passed || v.Way == Chosen:
		return v.From[0]
	case v.Way == Fallback:
		return v.From[1]
	case v.Way == Read && v.Entry != nil:
		return v.Entry.Value
	default:
		return nil
	}
}

// Source returns the step at which the value's content was made.
func (v *Value) Source() *Value {
	for v.Before() != nil {
		v = v.Before()
	}
	return v
}

// IsOutput reports whether the value may be wrapped in an output, a promise or the like.
func (v *Value) IsOutput() bool {
	if v.holding == inOutput {
		return true
	}
	for awaited := false; v != nil; v = v.Before() {
		if v.Lifted || v.promised && !awaited {
			return true
		}
		awaited = awaited || v.Node != nil && v.Node.Op == form.Wrap && v.Node.Style == form.Async
	}
	return false
}

// InWalker reports whether the value's last step lies in a recursive function that has no part in making the
// resource, such as a deep merge. Such code handles maps of any meaning.
func (v *Value) InWalker(d *Declaration) bool {
	if v.scope == nil || v.scope.frame == nil || !v.scope.frame.recurs {
		return false
	}
	return !v.scope.frame.callee.Holds(func(n *form.Node) bool {
		return slices.ContainsFunc(d.Calls, func(call Site) bool { return call.Node == n })
	})
}

// InSetter reports whether the value's last step lies in a setter of a class.
func (v *Value) InSetter() bool {
	if v.scope == nil || v.scope.frame == nil || v.scope.frame.class == nil || !v.Node.Written() {
		return false
	}
	return slices.ContainsFunc(v.scope.frame.class.node.Members, func(m form.Member) bool {
		return m.Value == v.scope.frame.callee && strings.HasPrefix(m.Key, form.Setter)
	})
}

// IsSettersOwn reports whether a setter spells, computes or chooses the value, and does not merely hand on what it was given.
func (v *Value) IsSettersOwn() bool {
	if !v.InSetter() {
		return false
	}
	setter := v.scope.frame.callee
	isAssigned := func(n *form.Node) bool {
		return n.Op == form.Assign && n.Kids[0] != nil && n.Kids[0].Op == form.Name && n.Kids[0].Name == v.Node.Name
	}
	return v.Node.Op != form.Name || setter.Holds(isAssigned) ||
		!slices.ContainsFunc(setter.Members, func(m form.Member) bool { return m.Value != nil && m.Value.Name == v.Node.Name })
}

// IsInstance reports whether the value is an instance of one of the program's classes.
func (c *Content) IsInstance() bool { return c.class != nil }

// Variable is a name that code can use, and its value.
type Variable struct {
	Name string
	*Value
	// Local is set if it belongs to a call or a block.
	Local bool
}

// Visible returns the variables around the code of the value's last step, the innermost first.
func (v *Value) Visible() (variables []Variable) {
	for s := v.scope; s != nil; s = s.parent {
		if f := s.frame; f != nil && f.class != nil && f.callee == nil && s.parent == f.class.scope {
			continue // the body of a class has no instance to name
		}
		if len(s.variables) > 256 { // so that the cost of a trail does not grow with the program
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(s.variables)) {
			if found := s.variables[name]; found.value != nil && v.scope.lookup(name) == found {
				variables = append(variables, Variable{name, found.value, s.parent != nil && s.into == nil})
			}
		}
	}
	return variables
}
