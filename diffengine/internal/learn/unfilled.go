package learn

import (
	"strings"

	"example.com/settle/diffengine/internal/learn/flow"
	"example.com/settle/internal/base/naming"
)

// This file finds the fields that a request carries as their zero.

// assigned matches the names of the fields that a service fills in itself.
var assigned = matcher(`(?i)^(u?u?id|arn|urn|etag|href|self|_?links|status|state|version|revision|created?|updated?|modified)$|` +
	`(?-i:[a-z](ID|Id|At)$)|[_-](id|at)$|^(creat|updat|modifi|last)`)

// unfilledIn names a field that a request is sure to carry as its zero, because nothing fills it and its tag does not
// leave it out. The live object may have a value there. It returns "" if there is none.
func (x *run) unfilledIn(c *flow.Call) string {
	for i, arg := range c.Args {
		if name := x.unfilledField(arg, 0); name != "" && !takesAnswer(c, i) {
			return name
		}
	}
	return ""
}

// takesAnswer reports whether an argument is where the answer goes: a pointer to an untouched struct, which follows
// the body or is given to a setter that is named for it.
func takesAnswer(c *flow.Call, i int) bool {
	_, points := c.Args[i].(flow.Pointer)
	s, ok := flow.Deref(c.Args[i]).(*flow.Struct)
	if !points || !ok || len(s.Values()) > 0 {
		return false
	}
	return c.Name == "SetResult" || c.Name == "SetError" || i > 0 && len(membersOf(c.Args[i-1], true)) > 0
}

func (x *run) unfilledField(v flow.Value, depth int) string {
	const deepest = 4
	if depth > deepest {
		return ""
	}
	v = flow.Deref(v)
	if from := madeBy(v); from.Recv == nil && len(from.Args) == 1 { // as from json.Marshal, and a reader of that
		return x.unfilledField(from.Args[0], depth+1)
	}
	s, ok := v.(*flow.Struct)
	if !ok || s.Rest != 0 || s.Type.IsModel() {
		return ""
	}
	for _, field := range s.Type.Fields() {
		tag, encoded := field.Tag.Lookup("json")
		name, options, _ := strings.Cut(tag, ",")
		if value := s.Get(field.Name); value != nil {
			if inner := x.unfilledField(value, depth+1); inner != "" && encoded {
				return inner
			}
			continue
		}
		a := x.r.facts.Attributes[naming.Snake(name)]
		if name != "" && name != "-" && !strings.Contains(options, "omit") && !framing(name) && !assigned(name) && !a.ReadOnly && !a.ForceNew {
			return name
		}
	}
	return ""
}
