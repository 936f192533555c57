package eval

import (
	"slices"

	"example.com/settle/export/internal/code/lang/form"
)

// Output is a property that is read from a resource.
type Output struct {
	Of  uint64 // the resource's Identity
	Key string // folded
}

// maxOutputs is how many of them one value is known to be made of.
const maxOutputs = 64

// outputsMet returns the outputs in the values whose fingerprints a job takes.
func (e *evaluator) outputsMet(job func()) (met []Output) {
	outer := e.met
	e.met = nil
	job()
	met, e.met = e.met, outer
	return met
}

func (e *evaluator) meet(outputs []Output) {
	for _, output := range outputs {
		if len(e.met) < maxOutputs && !slices.Contains(e.met, output) {
			e.met = append(e.met, output)
		}
	}
}

// Outputs returns the outputs of resources that a value is made of. It is not safe for concurrent use.
func (r *Result) Outputs(v *Value) []Output { return r.evaluator.outputsMet(func() { r.Print(v) }) }

func export(e *evaluator, at site, args []*Value) *Value {
	if len(args) == 2 {
		e.exports[args[0].Scalar.Text()] = e.copyOf(args[1], true, 0)
	}
	return at.scalar(null)
}

// StackOutput returns a fingerprint of the stack's output of that name. It is not safe for concurrent use.
func (r *Result) StackOutput(name string) (sum uint64) {
	e := r.evaluator
	e.steps, e.muted = 0, true
	_ = limited(func() { // what is too large is so before an edit too
		v := e.exports[name]
		if v == nil && len(e.exports) == 0 && e.entry.Kind == module { // a module's own exports are the outputs
			if whole := e.entry.top.variables[form.Exports]; whole != nil && whole.value.Find(name) != nil {
				v = whole.value.Find(name).Value
			} else {
				v = e.exported(e.entry, name, 0)
			}
		}
		if whole := e.returned; v == nil && whole != nil {
			if entry := whole.FindFolded(name); entry != nil {
				v = entry.Value
			} else if whole.class != nil || whole.opaque() { // an attribute may give any property that name
				v = whole
			}
		}
		if v != nil {
			sum = e.print(v)
		}
	})
	return sum
}
