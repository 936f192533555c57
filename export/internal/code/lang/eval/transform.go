package eval

import (
	"cmp"
	"slices"

	"example.com/settle/internal/base/naming"
)

// ByTransformation is why a value is unknown that a transformation sets.
const ByTransformation = "a transformation"

// Untransformed returns a resource's inputs, in which all is unknown that the program's
// transformations are seen to change. It is not safe for concurrent use.
func (r *Result) Untransformed(d *Declaration, token string) (inputs *Value) {
	e := r.evaluator
	if len(d.transforms) == 0 {
		return d.Inputs
	}
	if limited(func() {
		after, _ := e.transformed(d, token, d.Inputs)
		inputs = e.masked(d.Inputs, after)
	}) != nil {
		return nowhere.value(&Content{Kind: Unknown, Why: ByTransformation}, Made)
	}
	return inputs
}

// Transformation returns a fingerprint of what the transformations are seen to do to a resource,
// apart from what they hand on as it is. It is not safe for concurrent use.
func (r *Result) Transformation(d *Declaration, token string) (sum uint64, err error) {
	e := r.evaluator
	if len(d.transforms) == 0 {
		return 0, nil
	}
	err = limited(func() {
		// One kind of transformation gets the program's names of the properties, and the other the engine's.
		renamed := e.container(nowhere, Object)
		for _, entry := range d.Inputs.Entries {
			renamed.add(&Entry{Key: naming.FromCode(entry.Key), Value: entry.Value})
		}
		for _, before := range []*Value{d.Inputs, renamed} {
			after, rest := e.transformed(d, token, before)
			sum = mix(mix(sum, rest), e.touched(before, after))
		}
	})
	return sum, err
}

// transformed returns what the transformations make of the inputs, and a fingerprint of the
// options that they set, of each result that they may give, and of whether they fail.
func (e *evaluator) transformed(d *Declaration, token string, inputs *Value) (_ *Value, rest uint64) {
	e.muted, e.steps, e.calls, e.attempts = true, 0, nil, []*attempt{{}} // as under a handler, an error shows in the signal
	defer func() { e.signal, e.attempts = running, nil }()
	for _, transform := range d.transforms {
		given, options := e.container(nowhere, Object), e.container(nowhere, Object)
		e.open(options, e.unknown(nowhere, ByTransformation))
		inputs, given.isData, e.signal = e.copyOf(inputs, true, 0), true, running
		for key, v := range map[string]*Value{"type": nowhere.text(token), "type_": nowhere.text(token), "name": d.Name, "props": inputs, "opts": options} {
			given.add(&Entry{Key: key, Value: v})
			given.add(&Entry{Key: naming.Title(key), Value: v})
		}
		arguments := []*Value{given}
		if e.language.TakesContext && transform.closure != nil && transform.closure.node != nil && len(transform.closure.node.Members) == 2 {
			arguments = slices.Insert(arguments, 0, e.unknown(nowhere, "the context"))
		}
		props := inputs
		for results := []*Value{e.apply(transform, arguments...)}; len(results) > 0; results = append(results[1:], results[0].either...) {
			e.spend(1)
			if entry := results[0].FindFolded("props"); entry != nil && entry.Value.Kind == Object {
				inputs, rest = entry.Value, mix(rest, e.touched(props, entry.Value))
			}
			if entry := results[0].FindFolded("opts"); entry != nil {
				rest = mix(rest, e.print(entry.Value))
			}
		}
		rest = mix(mix(rest, e.print(options)), uint64(e.signal))
	}
	return inputs, rest
}

// isUntouched reports whether a value is the very one from before, or a copy of it.
func isUntouched(before, after *Value) bool {
	if !before.isContainer() || before.Kind != after.Kind {
		return before.Content == after.Content || before.Unset() && after.Unset()
	}
	return before.declared != nil || slices.EqualFunc(before.Entries, after.Entries, func(a, b *Entry) bool { return a.Key == b.Key && isUntouched(a.Value, b.Value) })
}

// isReplaced reports whether a value that was touched is another as a whole, and not in its members.
func isReplaced(before, after *Value) bool {
	return after.Kind != Object || before.Kind != Object && !before.Unset()
}

func (e *evaluator) masked(before, after *Value) *Value {
	switch {
	case isUntouched(before, after):
		return before
	case isReplaced(before, after):
		return e.unknown(nowhere, ByTransformation)
	}
	masked := e.copyOf(before, false, 0)
	if before.Unset() {
		masked = nowhere.value(e.container(nowhere, Object).Content, Passed, before)
	}
	for _, entry := range slices.Concat(before.Entries, after.Entries) {
		was := *cmp.Or(before.Find(entry.Key), &Entry{Key: entry.Key, Value: missing()})
		was.Value = e.masked(was.Value, nowhere.read(after, "", after.FindFolded(entry.Key)))
		masked.add(&was)
	}
	return masked
}

// touched returns a fingerprint of the parts of after that are not handed on from before, or 0.
func (e *evaluator) touched(before, after *Value) (sum uint64) {
	switch {
	case isUntouched(before, after):
		return 0
	case isReplaced(before, after):
		return mix(e.print(after), 0)
	}
	seen := map[string]bool{}
	for _, entry := range slices.Concat(before.Entries, after.Entries) {
		if !seen[entry.Key] {
			seen[entry.Key] = true
			if part := e.touched(nowhere.read(before, "", before.Find(entry.Key)), nowhere.read(after, "", after.Find(entry.Key))); part != 0 {
				sum += mix(hash(entry.Key), part)
			}
		}
	}
	return sum
}
