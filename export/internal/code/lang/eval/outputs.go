package eval

import (
	"maps"
	"slices"
	"strings"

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

// StackOutputs returns the fingerprints of the stack's outputs, by name. It is not safe for concurrent use.
func (r *Result) StackOutputs() map[string]uint64 {
	prints := map[string]uint64{}
	r.aside(func(e *evaluator) {
		outputs := maps.Clone(e.exports)
		if len(outputs) == 0 {
			e.addMembers(outputs, e.entry, map[*Content]bool{})
			e.addMembers(outputs, e.returned, map[*Content]bool{})
		}
		for name, v := range outputs {
			if v.Kind != function && v.Kind != class && !v.Unset() { // the SDK leaves these out
				prints[name] = mix(e.print(v), e.printOfFields(v, map[*Content]bool{}))
			}
		}
	})
	return prints
}

// printOfFields returns a fingerprint of the fields of the resources in a value, which go into an output with them.
func (e *evaluator) printOfFields(v *Value, seen map[*Content]bool) (sum uint64) {
	if e.spend(1); seen[v.Content] {
		return 0
	}
	seen[v.Content] = true
	for _, entry := range v.Entries {
		if sum += e.printOfFields(entry.Value, seen); v.declared != nil && !entry.Value.Unset() && entry.Value.Kind != function {
			sum += mix(hash(entry.Key), e.print(entry.Value))
		}
	}
	return sum
}

// addMembers adds what an object holds, or what a module exports.
func (e *evaluator) addMembers(outputs map[string]*Value, of *Value, seen map[*Content]bool) {
	if of == nil || seen[of.Content] {
		return
	}
	seen[of.Content] = true
	if of.Kind == Object {
		for _, entry := range of.Entries {
			outputs[entry.Key] = entry.Value
		}
	}
	if of.Kind != module || e.language.ExportsByCall {
		return
	}
	for _, exposed := range of.top.exposed {
		e.addMembers(outputs, exposed, seen)
	}
	declared := map[string]bool{}
	for _, s := range e.scopes {
		for i := 0; s.parent == of.top && i < len(s.unit.Exports); i++ {
			declared[s.unit.Exports[i]] = true
		}
	}
	for _, key := range slices.Sorted(maps.Keys(of.top.variables)) {
		if name, marked := strings.CutPrefix(key, form.Exported); key == form.Exports {
			e.addMembers(outputs, of.top.variables[key].value, seen)
		} else if marked || declared[name] {
			outputs[name] = e.force(of.top.variables[key])
		}
	}
}
