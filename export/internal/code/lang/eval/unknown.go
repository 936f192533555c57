package eval

import (
	"cmp"
	"hash/maphash"
	"maps"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
)

var seed = maphash.MakeSeed()

func hash(text string) uint64 { return maphash.String(seed, text) }

// mix returns a fingerprint of two. It is never 0.
func mix(a, b uint64) uint64 { return maphash.Comparable(seed, [2]uint64{a, b}) | 1 }

// unknown returns a value that cannot be told, and depends on the operands.
func (e *evaluator) unknown(at site, why string, operands ...*Value) *Value {
	c := &Content{Kind: Unknown, Why: why, Print: mix(hash(why), 0)}
	outer := e.metInstance
	e.metInstance = false
	c.outputs = e.outputsMet(func() {
		for _, operand := range operands {
			c.Print, c.Secret = mix(c.Print, e.print(operand)), c.Secret || operand.Secret
		}
	})
	c.ofInstance, e.metInstance = e.metInstance, outer
	v := at.value(c, Made)
	if at.node != nil {
		e.mayFail(v)
	}
	return v
}

// derived returns the unknown result of an operation on operands, for the reason of the first unknown one.
func (e *evaluator) derived(at site, operation string, operands ...*Value) *Value {
	v := e.unknown(at, operation, operands...)
	v.Why = "the result of " + operation
	if i := slices.IndexFunc(operands, func(o *Value) bool { return o.opaque() || o.Print != 0 }); i >= 0 {
		v.Why = whyOf(operands[i])
	}
	return v
}

func whyOf(v *Value) string {
	if v.Kind == external {
		return strings.TrimPrefix(v.names[0], "@")
	}
	return cmp.Or(v.Why, "code that settle cannot follow")
}

// Reason says, as a phrase, where a value that is not known comes from.
func (v *Value) Reason() string { return whyOf(v) }

// print returns the fingerprint of any value. It is the same in two runs if the value is.
func (e *evaluator) print(v *Value) uint64 { return e.printOf(v.Content, nil) }

func (e *evaluator) printOf(c *Content, seen map[*Content]uint64) uint64 {
	e.spend(1)
	e.metInstance = e.noteInstance(c) || c.ofInstance || e.metInstance
	switch {
	case c.Kind == Scalar:
		if f, ok := Float(c.Scalar); ok {
			return maphash.Comparable(seed, f)
		}
		e.spend(len(c.Scalar.Text()) / bytesPerStep)
		return mix(uint64(c.Scalar.Kind()), hash(c.Scalar.Text()))
	case c.Kind == Unknown || c.declared != nil: // a resource stays the same one, whatever its inputs
		e.meet(c.outputs)
		return c.Print
	case c.Kind == external || c.Kind == config:
		return hash(c.names[0])
	}
	if seen == nil {
		seen = map[*Content]uint64{}
	}
	if sum, ok := seen[c]; ok {
		return sum
	}
	seen[c] = 1
	sum := mix(uint64(c.Kind), c.Print)
	for _, entry := range c.Entries {
		if part := mix(hash(entry.Key), e.printOf(entry.Value.Content, seen)); c.Kind == List {
			sum = mix(sum, part)
		} else if !entry.Value.Unset() {
			sum += part
		}
	}
	for _, captured := range e.captures(c) {
		sum = mix(sum, e.printOf(captured.Content, seen))
	}
	seen[c] = sum
	return sum
}

// captures returns what a function, a class or a module may read, and the literals in it.
func (e *evaluator) captures(c *Content) (values []*Value) {
	var code site
	switch {
	case c.Kind == module:
		for _, name := range slices.Sorted(maps.Keys(c.top.variables)) {
			values = append(values, e.force(c.top.variables[name]))
		}
	case c.closure != nil:
		code = c.closure.site
	case c.class != nil:
		code, values = c.class.site, c.class.conversions()
	}
	code.node.Walk(func(n *form.Node) bool {
		e.spend(1)
		if n.Op == form.Literal && c.Kind != Object {
			values = append(values, nowhere.scalar(n.Value))
		}
		for _, m := range n.Members {
			if c.Kind != Object {
				values = append(values, nowhere.text(m.Key))
			}
		}
		name := n
		if n.Op == form.Field {
			name = n.Kids[0]
		}
		if name.Op != form.Name {
			return true
		}
		if v := code.scope.lookup(name.Name); v != nil && name != n && e.force(v).Kind == module {
			values = append(values, e.field(nowhere, v.value, n.Name))
		} else if v != nil {
			values = append(values, e.force(v))
		}
		return false
	})
	return values
}

// doubt is how far it is certain that the code now evaluated runs.
type doubt struct {
	print  uint64 // of the unknown conditions around it, or 0
	region int    // what was born in an earlier one keeps its value if this code does not run
	many   bool   // it may run any number of times
}

// doubtful makes the code that follows depend on a condition, and returns the doubt before.
func (e *evaluator) doubtful(condition *Value, many bool) doubt {
	before := e.doubt
	e.regions++
	e.doubt = doubt{mix(before.print, e.print(condition)), e.regions, before.many || many}
	return before
}

// perhaps returns what a place holds after an assignment that may not run.
func (e *evaluator) perhaps(born int, old, assigned *Value) *Value {
	if born >= e.region || old.Kind == Scalar && assigned.Kind == Scalar && old.Scalar.Equal(assigned.Scalar) {
		return assigned
	}
	v := e.unknown(nowhere, "a condition or loop that settle cannot evaluate", old, assigned)
	v.Print = mix(v.Print, e.doubt.print)
	return v
}

// escape stands for a call that cannot be evaluated. The functions among the arguments may run, any
// number of times.
func (e *evaluator) escape(at site, operation string, arguments []*Value) *Value {
	e.risks++
	e.noteTaken(operation, arguments)
	data := slices.DeleteFunc(slices.Clone(arguments), func(v *Value) bool { return v.Kind == function })
	result := e.derived(at, operation, data...)
	for _, argument := range arguments {
		if argument.Kind == function {
			e.repeatedly(result, func() {
				result = e.derived(at, operation, result, e.callBlind(argument, result))
			})
		}
	}
	return result
}

// repeatedly evaluates code that runs an unknown number of times. A first round, which declares
// nothing, makes unknown whatever one round hands to the next.
func (e *evaluator) repeatedly(cause *Value, round func()) {
	before, muted := e.doubtful(cause, true), e.muted
	if !muted {
		e.muted = true
		round()
		e.muted = false
	}
	round()
	e.doubt = before
}

// callBlind calls a function or class with unknown arguments.
func (e *evaluator) callBlind(callee, cause *Value) *Value {
	a := e.arguments(nowhere)
	e.open(a.positional, cause)
	return e.call(nowhere, callee, a)
}
