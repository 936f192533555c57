package learn

import (
	"go/ast"
	"maps"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/learn/flow"
)

// This file judges a call of Update by what goes in and what comes back, whatever its verb. One that takes nothing
// back is no read, and one that is given none of the resource's values is an order.

var (
	mentionsWait = matcher(`(?i:wait)|^(Poll|Sleep)`)
	waitsAfter   = matcher(`(And|Then)Wait`)
)

// waits reports whether a call is made only to pass time. ReimageAndWait is not.
func waits(name string) bool { return mentionsWait(name) && !waitsAfter(name) }

// logs matches the methods of a logger.
var logs = matcher(`^(Trace|Debug|Info|Warn|Error|Print|Log)(f|ln)?$`)

// probes matches the reads that are made to see whether something exists, if they have an answer to throw away.
var probes = matcher(`^(?i:get|head|describe)(?:$|[A-Z])|Exists|[a-z]Get$`)

// readsNothing reports whether a call that is named as a read must be made for its effect, as nothing comes of it.
// One that Read makes too has been made by the plan's own refresh.
func (x *run) readsNothing(c *flow.Call, name string) bool {
	switch {
	case c.Fate < flow.Blanked, name == "GET", x.r.readCalls[name], waits(name), logs(name), c.Fate == flow.Blanked && probes(name):
		return false
	case c.Func != nil, strings.HasPrefix(name, "New"): // its code is followed, or it sets up the client
		return false
	case !x.isClient(c.Recv) && !sendsRequest(c) && (x.m.Scan(c.Operands()...)&flow.Config == 0 || strings.HasPrefix(name, "With")):
		return false
	}
	return !slices.ContainsFunc(c.Args, isOutlet)
}

// isOutlet reports whether an argument is there to take an answer: a callback, or a pointer to something empty.
func isOutlet(v flow.Value) bool {
	switch v := v.(type) {
	case *flow.Func:
		return true
	case flow.Pointer:
		if s, ok := flow.Deref(v).(*flow.Struct); ok {
			return len(s.Values()) == 0
		}
		return isZero(flow.Deref(v))
	}
	return false
}

func isZero(v flow.Value) bool {
	if m, ok := v.(*flow.Map); ok {
		return len(m.Keys) == 0
	}
	return v == flow.Nil{} || v == flow.Str("") || isEmptyList(v)
}

// order is a request that was given none of the resource's values.
type order struct {
	site *ast.CallExpr
	name string
}

// noteOrder notes whether a call that may write carries the resource's values.
func (x *run) noteOrder(c *flow.Call, does action, name string) {
	given := c.Operands()
	switch earlier := madeBy(c.Recv); {
	case waits(name) && earlier.Fate == flow.Kept && earlier.Name != "": // it ends the chain, as in Upgrade(id).Wait()
		does, name = actionOfCall(earlier)
	case does == unsaid && isAnswer(earlier): // a live object is told to do something
		given = c.Args
	}
	switch {
	case does == looks || !x.isRequest(c, does, name):
	case slices.ContainsFunc(given, func(v flow.Value) bool { return x.isOwnValue(v, 0) }):
		x.valued[c.Site] = true
	case x.spellsCondition(c, name):
	default:
		x.orders = append(x.orders, order{c.Site, name})
	}
}

// spellsCondition reports whether a call stands for the value that a condition has tested, by a verb such as Enable
// or by a constant in its body.
func (x *run) spellsCondition(c *flow.Call, name string) bool {
	around, _ := x.m.Guard()
	isConstant := func(v flow.Value) bool { return isFixed(v) || isMadeUp(v, 0) }
	return imposes(name) && x.isConditional() ||
		around&flow.Prior != 0 && slices.ContainsFunc(c.Args, func(arg flow.Value) bool { return fixedMember(arg, isConstant, 0) != "" })
}

// isRequest reports whether a call asks the service to do something, and does not prepare for that or wait for it.
// What a client acquires is its own turn to send.
func (x *run) isRequest(c *flow.Call, does action, name string) bool {
	addressed := x.m.Scan(c.Operands()...)&(flow.ID|flow.Prior|flow.Live) != 0
	switch {
	case waits(name), logs(name), tunes(name), connects(name), name == "Acquire", slices.ContainsFunc(urlsOf(c), onlyAsks):
		return false
	case does == mayWrite && x.isClient(c.Recv):
		return true
	case c.Fate == flow.Kept, c.Recv == nil && ordersNothing(name) && x.m.Scan(c.Args...)&(flow.ID|flow.Prior) == 0:
		return false
	case does == unsaid:
		return x.isUnnamedRequest(c, name, addressed)
	default:
		return !builds(name) || addressed && (x.isClient(c.Recv) || sendsRequest(c))
	}
}

// keepsHouse matches the calls that concern locks, errors, connections, transactions and the parts of an id,
// unless they are given the id itself.
var keepsHouse = matcher(`^(R?(Lock|Unlock)|Append|Error\w*|Open|Begin|Ping|Validate\w*|\w+(Segment|TokenSource))$|Supports`)

// isUnnamedRequest is isRequest for a call whose name has no known verb. It must go through the client, and if its
// answer is kept, be about an object.
func (x *run) isUnnamedRequest(c *flow.Call, name string, addressed bool) bool {
	t, onClient := x.m.Scan(c.Operands()...), x.isClient(c.Recv)
	switch {
	case t&flow.Config == 0, c.Name == "", structOf(c.Recv) != nil, x.r.readCalls[name]:
		return false
	case keepsHouse(name) && !slices.ContainsFunc(c.Args, func(v flow.Value) bool { return flow.Text(v) == idForm }):
		return false
	case c.Fate == flow.Checked || slices.ContainsFunc(c.Args, isOutlet):
		return (t&flow.ID != 0 || onClient && addressed) && !converts(name) && !prepares(name) && !mentionsRead(name)
	default:
		return addressed || onClient
	}
}

// mentionsRead reports whether any word of a name is one of reading, as in RuleSetGet or ReleaseInfo.
var mentionsRead = remembered(func(name string) bool {
	return slices.ContainsFunc(words.FindAllString(name, -1), func(word string) bool { return actions[strings.ToLower(word)] == looks || word == "Info" })
})

// isOwnValue reports whether v holds a value that the resource has, in the program or live, and that an update can
// change. What only says which object is meant is none: an id, a path, or an attribute that replaces it.
func (x *run) isOwnValue(v flow.Value, depth int) bool {
	const deepest = 8
	t := x.m.Scan(v)
	if t&(flow.Prior|flow.Live) == 0 || depth > deepest {
		return false
	}
	isOwn := func(v flow.Value) bool { return x.isOwnValue(v, depth+1) }
	switch v := flow.Deref(v).(type) {
	case *flow.Struct:
		return slices.ContainsFunc(v.Values(), isOwn) || v.Rest&flow.Prior != 0 || v.Rest&flow.Live != 0 && len(v.Values()) == 0
	case *flow.Unknown:
		switch {
		case strings.Contains(v.Form, "/") && !strings.ContainsAny(v.Form, "? "):
			return false
		case v.Side != "":
			return x.canChange(v.Attribute)
		case v.From != nil && v.From.Recv == nil && len(v.From.Args) == 1 && pointsAt(v.From.Name):
			return isOwn(v.From.Args[0])
		case t&flow.Prior != 0:
		case v.From != nil:
			return isAnswer(v.From) || slices.ContainsFunc(v.From.Operands(), isOwn)
		default:
			return !assigned(v.Field) && v.Field != "Name"
		}
	}
	return t&flow.Live != 0 && t&flow.Prior == 0 || slices.ContainsFunc(slices.Collect(maps.Keys(x.used)), x.canChange)
}

// isAnswer reports whether a call's result is what the service holds, and not a request in the making.
func isAnswer(c *flow.Call) bool {
	does, _ := actionOfCall(c)
	return does == looks && c.Fate == flow.Checked || does == unsaid && sendsRequest(c)
}

// canChange reports whether an update in place may be for the attribute.
func (x *run) canChange(attribute string) bool {
	a := x.r.facts.Attributes[attribute]
	return !a.ForceNew && !a.ReadOnly
}

// update follows Update as x describes, and counts its first order as an act. A request that carries values when
// others change is a patch with nothing in it.
func (s *study) update(x run) *run {
	done := x.follow(s.r.update)
	for _, o := range done.orders {
		if done.acts == "" && (o.site == nil || !s.anyUpdate().valued[o.site]) {
			done.acts = o.name
		}
	}
	return done
}

// anyUpdate returns the run of Update in which any attribute may have changed.
func (s *study) anyUpdate() *run {
	if s.updated == nil {
		s.updated = s.run(updating).follow(s.r.update)
	}
	return s.updated
}
