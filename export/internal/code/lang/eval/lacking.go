package eval

import "example.com/settle/export/internal/code/lang/form"

// Where a language has no ??, programs test for a missing value: if size == 0 { size = 5 }. What
// such a test chooses counts as a fallback, so that an edit may supply the value.

// lacking returns the missing value that a condition tests, or nil.
func lacking(condition *Value) *Value {
	if condition.Unset() {
		return condition
	}
	if made := condition.Source(); made.Way == Computed {
		for _, operand := range made.From {
			if operand.Source().Way == Computed {
				return lacking(operand)
			}
			if operand.Unset() && operand.Way != Made {
				return operand
			}
		}
	}
	return nil
}

// takesUp reports whether an If's branches, or the rest of the function that one of them leaves,
// name the tested value again. Otherwise that is only a switch.
func (e *evaluator) takesUp(at site, lacked *Value) (found bool) {
	tested := lacked.Node.Bare()
	if !tested.Written() || lacked.Unit != at.scope.unit {
		return false
	}
	code, file := at.node, lacked.Unit.File
	if f := at.scope.frame; f != nil && f.callee != nil && e.leaves(at.node) {
		code = f.callee.Kid(0)
	}
	text := file.Text(tested.Start, tested.End)
	code.Walk(func(n *form.Node) bool {
		e.spend(1)
		found = found || n.Op == tested.Op && n != tested && n.End-n.Start == len(text) && file.Text(n.Start, n.End) == text
		return !found && n != at.node.Kids[0]
	})
	return found
}

// leaves reports whether a branch of an If returns.
func (e *evaluator) leaves(n *form.Node) (found bool) {
	n.Walk(func(inner *form.Node) bool {
		e.spend(1)
		found = found || inner.Op == form.Return
		return inner == n || inner.Op == form.Block || inner.Op == form.Sequence
	})
	return found
}

func fallbackFor(lacked, v *Value) *Value {
	if lacked == nil || v.Kind != Scalar || v.Unset() {
		return v
	}
	return nowhere.value(v.Content, Fallback, lacked, v)
}

// noteLacking marks what either branch of an If assigns or returns.
func (e *evaluator) noteLacking(at site, lacked *Value) {
	for _, branch := range at.node.Kids[1:] {
		branch.Walk(func(n *form.Node) bool {
			e.spend(1)
			switch target := n.Kid(0).Bare(); {
			case n.Op == form.Return && at.scope.frame != nil:
				at.scope.frame.lacked = lacked
			case n.Op != form.Assign && n.Op != form.Declare || target == nil:
			case target.Op == form.Name:
				if v := at.scope.lookup(target.Name); v != nil && v.value != nil {
					v.value = fallbackFor(lacked, v.value)
				}
			case target.Op == form.Field && target.Kids[0].Op == form.Name:
				if v := at.scope.lookup(target.Kids[0].Name); v != nil && v.value != nil && v.value.Find(target.Name) != nil {
					entry := *v.value.Find(target.Name)
					entry.Value = fallbackFor(lacked, entry.Value)
					v.value.add(&entry)
				}
			}
			return n.Op == form.Block || n.Op == form.Sequence
		})
	}
}
