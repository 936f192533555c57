package eval

import (
	"cmp"
	"slices"

	"example.com/settle/export/internal/code/lang/form"
)

// The evaluator runs code where it stands. This file is for code that really runs later, or stops halfway.

// sighting is a variable, and what it held at one time.
type sighting struct {
	site
	value   *Value // nil if it was not declared yet
	entries []*Entry
}

// sight notes the variables around a piece of code that it names.
func (e *evaluator) sight(code site) (seen []sighting) {
	for _, name := range freeNames(code.node) {
		e.spend(1)
		switch at, v := (site{name, code.scope}), code.scope.lookup(name.Name); {
		case slices.ContainsFunc(seen, func(s sighting) bool { return s.node.Name == name.Name }):
		case v == nil:
			seen = append(seen, sighting{site: at})
		case v.value != nil && v.value.declared == nil:
			e.spend(len(v.value.Entries) / bytesPerStep)
			seen = append(seen, sighting{at, v.value, slices.Clone(v.value.Entries)})
		}
	}
	return seen
}

// holdChanged keeps edits from both the old and the new values of what has changed since it was seen.
func (e *evaluator) holdChanged(seen []sighting) {
	const what = "code that runs later"
	for _, s := range seen {
		v := s.scope.lookup(s.node.Name)
		if v == nil {
			continue
		}
		now := e.force(v)
		if s.value == nil || now.Content != s.value.Content {
			e.affect(s.site, what, cmp.Or(s.value, e.none), now)
			continue
		}
		for i := range max(len(s.entries), len(now.Entries)) {
			var changed []*Value
			if i < len(s.entries) && i < len(now.Entries) && s.entries[i] == now.Entries[i] {
				continue
			}
			for _, entries := range [][]*Entry{s.entries, now.Entries} {
				if i < len(entries) {
					changed = append(changed, entries[i].Value)
				}
			}
			e.affect(s.site, what, changed...)
		}
	}
}

// postponed runs code whose time cannot be told, such as the callback of an output. It may see
// what is assigned after it, and the code after it may not see what it assigns.
func (e *evaluator) postponed(code site, run func() *Value) *Value {
	if e.muted || code.node == nil {
		return run()
	}
	before := e.sight(code)
	v := run()
	e.holdChanged(before)
	e.watch(code)
	return v
}

// watch notes code that is not evaluated at the time at which it runs.
func (e *evaluator) watch(code site) {
	if !e.muted {
		e.pending = append(e.pending, e.sight(code)...)
	}
}

// readInputsLater makes unknown what has changed inside a resource's inputs since it was declared. A
// constructor takes only the inputs themselves at once. The SDK reads their members while the program goes on.
func (e *evaluator) readInputsLater() {
	for _, d := range e.result.Declarations {
		if inputs := e.unlessChanged(d.Inputs, d.given); inputs != d.Inputs {
			d.Inputs = inputs
			e.fingerprint(d)
		}
	}
}

// unlessChanged returns then, a deep copy of what now once was, with an unknown for each part that is no longer so.
func (e *evaluator) unlessChanged(then, now *Value) *Value {
	changed := func() *Value {
		return e.unknown(nowhere, "a change that is made after the resource is declared", then, now)
	}
	switch {
	case then.Content == now.Content:
		return then
	case !then.isContainer() || then.declared != nil || then.Kind != now.Kind || then.Print != now.Print:
		return changed()
	case then.Kind == List:
		if !slices.EqualFunc(then.Entries, now.Entries, func(a, b *Entry) bool { return e.unlessChanged(a.Value, b.Value) == a.Value }) {
			return changed()
		}
		return then
	}
	result := then
	compare := func(key string, was, is *Value) {
		if v := e.unlessChanged(was, is); v != was {
			if result == then {
				result = e.copyOf(then, false, 0)
			}
			entry := *cmp.Or(then.Find(key), &Entry{Key: key})
			entry.Value = v
			result.add(&entry)
		}
	}
	for _, entry := range then.Entries {
		if is := now.Find(entry.Key); is != nil {
			compare(entry.Key, entry.Value, is.Value)
		} else {
			compare(entry.Key, entry.Value, e.none)
		}
	}
	for _, entry := range now.Entries {
		if then.Find(entry.Key) == nil {
			compare(entry.Key, e.none, entry.Value)
		}
	}
	return result
}

// attempt is the body of a Try that has a handler.
type attempt struct {
	risks int // before it
	// untold has the unknown results of its steps. Whether it fails depends on them, even if nothing takes them.
	untold []*Value
	// unsettle has a function for each assignment that an error may have skipped, which makes its place unknown.
	unsettle []func()
}

// mayFail notes the unknown result of a step, on which it may depend whether a handler runs.
func (e *evaluator) mayFail(v *Value) {
	if len(e.attempts) > 0 {
		e.untold = append(e.untold, v)
	}
	e.mayReject(v)
}

// risksSoFar counts the steps that might have failed. Joining text and encoding JSON do not.
func (e *evaluator) risksSoFar() int {
	for _, v := range e.untold {
		if v.mayBeMissing() {
			e.risks++
		}
		for i := 0; i < len(e.attempts) && v.Pieces == nil && v.Document == nil; i++ {
			e.attempts[i].untold = append(e.attempts[i].untold, v)
		}
	}
	e.untold = nil
	return e.risks + len(e.result.Effects)
}

// skippable notes an assignment that does not happen if an earlier step of an attempt has failed.
func (e *evaluator) skippable(unsettle func()) {
	for _, a := range e.attempts {
		if e.risksSoFar() > a.risks {
			a.unsettle = append(a.unsettle, unsettle)
		}
	}
}

// memo names a call of a function that keeps its results.
type memo struct {
	site
	this      *Content
	arguments uint64
}

// cached calls a function that gives the same object for the same arguments.
func (e *evaluator) cached(at site, c *closure, a arguments) *Value {
	key := memo{site: c.site, arguments: mix(e.print(a.positional), e.print(a.keywords))}
	if c.this != nil {
		key.this = c.this.Content
	}
	if v := e.memos[key]; v != nil {
		return at.pass(v)
	}
	v := e.enter(at, c, a)
	if !e.muted && e.doubt.print == 0 && e.signal == running {
		e.memos[key] = v
	}
	return v
}

// function makes a closure.
func (e *evaluator) function(at site) *Value {
	c := &closure{site: at}
	for _, p := range at.node.Members {
		if p.Default != nil && e.language.EarlyDefaults {
			if c.defaults == nil {
				c.defaults = map[*form.Node]*Value{}
			}
			c.defaults[p.Default] = e.eval(p.Default, at.scope)
		}
	}
	return at.value(&Content{Kind: function, closure: c}, Made)
}
