package learn

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/learn/flow"
)

// This file keeps a run's account of the calls that may reach the service.

// reach notes a call that may reach the service.
func (x *run) reach(c *flow.Call, does action, name string) {
	x.calls++
	does, name = x.judged(c, does, cmp.Or(name, "a function"))
	if x.phase == reading {
		x.r.readCalls[name] = true
	}
	if does == looks || x.reads > 0 && !x.beliesRead(c, does) {
		return
	}
	x.noteWrite(c, does, name)
	if x.phase == updating && x.reads == 0 {
		x.noteOrder(c, does, name)
		if x.acts == "" {
			x.acts = x.notRepeated(c, does, name)
		}
	}
	x.noteCarried(c)
}

// judged corrects what a call's name says by what the call is given, and by what becomes of its answer.
func (x *run) judged(c *flow.Call, does action, name string) (action, string) {
	if x.reads > 0 {
		return does, name
	}
	if i := slices.IndexFunc(c.Args, func(v flow.Value) bool { return writeAction(flow.Text(v)) }); i >= 0 && x.isClient(c.Recv) &&
		(does == looks || does == writes && makes(flow.Text(c.Args[i]))) {
		return max(does, mayWrite), flow.Text(c.Args[i])
	}
	switch {
	case x.phase != updating:
	case strings.EqualFold(name, "GET") && orderInURL(c) != "":
		return mayWrite, "GET " + orderInURL(c)
	case does == looks && x.readsNothing(c, name):
		return mayWrite, name
	}
	return does, name
}

// noteWrite files a call that may write by how sure that is.
func (x *run) noteWrite(c *flow.Call, does action, name string) {
	switch {
	case x.reads > 0:
		x.hidden = cmp.Or(x.hidden, name)
	case does == writes:
		if x.write = cmp.Or(x.write, name); slices.ContainsFunc(ordersIn(name), disrupts) || x.makesAnother(name) || imposes(name) && !x.isConditional() {
			x.acts = cmp.Or(x.acts, name)
		}
		if x.phase == updating {
			x.acts = cmp.Or(x.acts, actingRoute(c, name))
		}
	default:
		x.doubt = cmp.Or(x.doubt, name)
	}
	if does >= mayWrite && !slices.Contains(x.writes, name) {
		x.writes = append(x.writes, name)
	}
}

// isConditional reports whether a condition that is not constant decides if this place is reached.
func (x *run) isConditional() bool {
	around, before := x.m.Guard()
	return around|before != 0
}

// notRepeated names a call and what it sends that the live object need not have, or returns "".
func (x *run) notRepeated(c *flow.Call, does action, name string) string {
	if fixed := x.fixedIn(c, does); fixed != "" {
		return name + " with a fixed " + fixed
	}
	if does != writes {
		return ""
	}
	if unfilled := x.unfilledIn(c); unfilled != "" {
		return name + " with an empty " + unfilled
	}
	if x.fresh != "" {
		return name + " with " + x.fresh
	}
	if foreign := foreignIn("", x.m.NewList(c.Args...), map[*flow.Unknown]bool{}, 0); foreign != "" && !tunes(name) {
		return name + " with a " + foreign
	}
	return ""
}

// noteCarried notes which attributes a call may carry, and whether one of them is unset.
func (x *run) noteCarried(c *flow.Call) {
	if x.unset != "" || x.optional != "" {
		request := c.Args
		if sendsRequest(c) || len(c.Args) == 0 {
			request = c.Operands()
		}
		x.clears = x.clears || x.m.Scan(request...)&flow.Blank != 0
	}
	for attribute := range x.used {
		x.carried[attribute] = x.phase != planning || x.carried[attribute]
	}
}
