package eval

import (
	"slices"

	"example.com/settle/export/internal/code/lang/form"
)

// A promise is evaluated as its value, and its handler comes after the code that may fail. So the
// steps that may fail are logged, and each call's result knows where in the log its own begin.

type promises struct {
	steps []*Value       // unknown results, and what is thrown
	began map[*Value]int // of a call's result: its first step
	since int            // the first step that the running call rests on
}

func (e *evaluator) mayReject(v *Value) {
	if e.language.Promises && !e.muted {
		e.promises.steps = append(e.promises.steps, v)
	}
}

// promising makes a call whose result may be a promise.
func (e *evaluator) promising(call func() *Value) *Value {
	p := &e.promises
	outer := p.since
	p.since = len(p.steps)
	v := call()
	if first, known := p.began[v]; p.since < len(p.steps) && (!known || p.since < first) {
		p.began[v] = p.since
	}
	p.since = min(outer, p.since)
	return v
}

// continuesPromise reports whether code calls a method that promises have.
func (e *evaluator) continuesPromise(n *form.Node) bool {
	if !e.language.Promises || n.Op != form.Call {
		return false
	}
	method := n.Kids[0].Bare()
	return method.Op == form.Field && slices.Contains([]string{"then", "catch", "finally"}, method.Name)
}

func (e *evaluator) startOfChain(n *form.Node) *form.Node {
	for e.continuesPromise(n) {
		n = n.Kids[0].Bare().Kids[0].Bare()
	}
	return n
}

// chain notes a call of a promise's method. If that adds a handler, it keeps edits from what decides whether it runs.
func (e *evaluator) chain(at site, promise *Value, a arguments, isStatement bool) {
	p := &e.promises
	first := e.firstStep(promise)
	p.since = min(p.since, first)
	position, handles := map[string]int{"catch": 0, "then": 1}[at.node.Kids[0].Bare().Name]
	if !handles || position >= len(a.positional.Entries) || onlyFails(e.argument(a, position), isStatement) {
		return
	}
	steps := slices.DeleteFunc(slices.Clone(p.steps[first:]), func(v *Value) bool { return v.Pieces != nil || v.Document != nil })
	if len(steps) > 0 {
		e.affect(at, "an error that is caught", steps...)
	}
}

// firstStep returns where the steps begin of the calls that a value came from.
func (e *evaluator) firstStep(v *Value) int {
	first, seen := len(e.promises.steps), map[*Value]bool{}
	for values := []*Value{v}; len(values) > 0; values = values[1:] {
		if v = values[0]; seen[v] {
			continue
		}
		e.spend(1)
		seen[v] = true
		if began, ok := e.promises.began[v]; ok {
			first = min(first, began)
		}
		switch {
		case v.Way == Read && v.Entry != nil:
			values = append(values, v.Entry.Value)
		case v.Way != Read:
			values = append(values, v.From...)
		}
		if values = append(values, v.either...); v.Kind == List { // as Promise.all takes
			values = append(values, elements(v)...)
		}
	}
	return first
}

// onlyFails reports whether a handler throws, or does no more than to report the error where nothing takes its result.
func onlyFails(handler *Value, isStatement bool) bool {
	if handler.closure == nil || handler.closure.node == nil {
		return isStatement && handler.Kind == external && onlyLogs().MatchString(handler.names[0])
	}
	code := handler.closure.node
	return fails(code.Kid(0)) || isStatement && !slices.ContainsFunc(freeNames(code), func(n *form.Node) bool {
		return !slices.Contains([]string{"console", "process", "pulumi", "Error", "JSON", "String"}, n.Name)
	})
}
