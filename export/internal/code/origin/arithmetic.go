package origin

import (
	"slices"

	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// Operand is one side of a sum, difference, product or quotient.
type Operand struct {
	Value   model.Value
	Literal bool // it is written in place, of literals alone
	Setting bool // it comes from a variable's value or the config
}

// Solvable reports whether the operand with the index is the quantity, which may change so that the
// result does. The other kind says how to compute: a unit such as 60 or HOUR, or a literal beside a name.
func Solvable(operands [2]Operand, i int, scales bool) bool {
	isUnit := func(o Operand) bool { return scales && !o.Setting && isFactor(o.Value) }
	own, other := operands[i], operands[1-i]
	switch {
	case !own.Literal:
		return !isUnit(own) || i == 0 && other.Literal && isUnit(other)
	case isUnit(other):
		return !isUnit(own) || i == 0 && !other.Literal
	default:
		return !isUnit(own) && i == 0 && other.Literal
	}
}

// isFactor reports whether a number converts between units of time or size.
func isFactor(v model.Value) bool {
	return v.Kind() == model.Number &&
		slices.Contains([]string{"24", "60", "1440", "3600", "86400", "604800", "1000", "60000", "3600000", "86400000", "1000000", "1024", "1048576", "1073741824"}, v.Text())
}

var unitName = lazy.Regexp(`(?i)(^|\.)(one_?)?(second|minute|hour|day|week|[kmgt]i?b)(_?(in_?)?(s|ms|secs?|seconds|bytes))?$`)

// namesUnit reports whether the goal would change what a name such as ONE_HOUR stands for.
func namesUnit(term Term, goal reconcile.Goal) bool {
	if len(goal.Path) > 0 || !isFactor(goal.Old) {
		return false
	}
	parts := unitName().FindStringSubmatch(term.Hop().Text)
	return parts != nil && parts[4] != "s" // hours = 24 is a quantity
}
