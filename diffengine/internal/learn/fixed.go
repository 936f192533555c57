package learn

import (
	"maps"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/learn/flow"
)

// This file finds the values that a request takes from the provider's code, the clock or chance. An imported
// object may have others, so such a write repeats nothing.

// framing matches the names of the fields that say how a request is made, and not what the object is to be.
var framing = matcher(`(?i)(method|path|ur[li]|^type|^kind|(content|identifier).?type|(api.?|micro)version|mask|^op|^force|wait|async|timeout|retry|retries|retrypolicy|dry.?run|headers?|accept|(client|idempotency|request).?(token|key|id)|caller.?reference|nonce|timestamp)$`)

// fixedIn names a constant that a call sends, or returns "". A bare string may be a path, and counts only as
// what a setter sets. Nor does a lone argument, which names no object and so sets up the client, or an option of a plain HTTP request.
func (x *run) fixedIn(c *flow.Call, does action) string {
	isOwn := isFixed
	if around, _ := x.m.Guard(); around == 0 && does == writes { // under a condition, these mostly spell what the program chose
		isOwn = func(v flow.Value) bool { return isFixed(v) || isMadeUp(v, 0) || isEmptyList(v) }
		if field := x.fieldSetBy(c); field != "" && isFixed(c.Args[0]) {
			return field
		}
	}
	if live, ok := flow.Deref(c.Recv).(*flow.Unknown); ok && does == writes && !builds(c.Name) { // it saves itself
		if name := fixedMember(live, isOwn, 0); name != "" {
			return name
		}
	}
	bare := does == writes && len(c.Args) > 1 && httpMethod(c) == ""
	for i, arg := range c.Args {
		isSet := i == len(c.Args)-1 && c.Name != "Set" && strings.HasPrefix(c.Name, "Set") && x.m.Scan(c.Args...)&flow.ID != 0
		if _, isText := arg.(flow.Str); bare && (!isText || isSet) && isFixed(arg) {
			return "value"
		}
		if name := fixedMember(arg, isOwn, 0); name != "" {
			return name
		}
	}
	return ""
}

// namesKind matches the fields by which a library's constructor is told which kind of object to make.
var namesKind = matcher(`^(Name|SignOnMode)$`)

// fieldSetBy returns the field that a call sets in a request which a library's function made, or "".
func (x *run) fieldSetBy(c *flow.Call) string {
	field, sets := strings.CutPrefix(c.Name, "Set")
	made := madeBy(flow.Deref(c.Recv))
	if !sets || len(c.Args) != 1 || framing(field) || namesKind(field) || made.Recv != nil || !strings.HasPrefix(made.Name, "New") || x.isClient(c.Recv) {
		return ""
	}
	return field
}

func fixedMember(v flow.Value, isOwn func(flow.Value) bool, depth int) string {
	const deepest = 4
	if from := madeBy(flow.Deref(v)); from.Recv == nil && len(from.Args) == 1 && depth < deepest { // as from json.Marshal, and a reader of that
		return fixedMember(from.Args[0], isOwn, depth+1)
	}
	members := membersOf(v, false)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		switch {
		case framing(name) || name == flow.Hole:
		case isOwn(members[name]):
			return name
		case depth < deepest:
			if inner := fixedMember(members[name], isOwn, depth+1); inner != "" {
				return inner
			}
		}
	}
	return ""
}

// membersOf returns the members that a value is sure to have been given or, with all, may have been.
func membersOf(v flow.Value, all bool) map[string]flow.Value {
	members := map[string]flow.Value{}
	switch v := flow.Deref(v).(type) {
	case *flow.Struct:
		members = maps.Collect(v.Fields())
	case *flow.Map:
		for key, entry := range v.Entries {
			if all || !entry.Maybe {
				members[flow.Text(key)] = entry.Value
			}
		}
	case *flow.Unknown:
		if members = v.Sure; all {
			members = v.Stored
		}
	}
	return members
}

// pointsAt matches the helpers of client libraries that return a pointer to their argument.
var pointsAt = matcher(`^(Ptr|To|New)?(String|Bool|(Int|Float)\d*)?(Ptr)?$`)

// isFixed reports whether v is a constant that says something, or a pointer to one.
func isFixed(v flow.Value) bool {
	v = flow.Deref(v)
	if u, ok := v.(*flow.Unknown); ok && u.From != nil && u.From.Name != "" && pointsAt(u.From.Name) && u.From.Recv == nil && len(u.From.Args) == 1 {
		v = u.From.Args[0]
	}
	return flow.IsConstant(v) && v != flow.Nil{} && v != flow.Str("")
}

// isEmptyList reports whether v is a list that never has an item, and so takes away what is live.
func isEmptyList(v flow.Value) bool {
	list, ok := flow.Deref(v).(*flow.List)
	return ok && !list.Open && list.Taint == 0 && len(list.Items) == 0
}

// makesUp matches, as PACKAGE.NAME, the functions whose result comes from neither the program nor the service.
var makesUp = matcher(`^(time\.Now|os\.(Getenv|Hostname))$|(^|/)(rand(/v2)?|(go-)?uuid(/v\d+)?|password)\.(New|Must|Generate|Int|Text)`)

// isMadeUp reports whether v is a library's constant, or is computed from the clock, chance or the machine alone.
func isMadeUp(v flow.Value, depth int) bool {
	const deepest = 6
	v = flow.Deref(v)
	if symbol, ok := v.(flow.Symbol); ok {
		return !inert(symbol.Path) && !strings.HasPrefix(symbol.Path, "net/")
	}
	u, ok := v.(*flow.Unknown)
	if !ok || u.From == nil || depth > deepest || u.Taint&(flow.Prior|flow.Config|flow.ID) != 0 {
		return false
	}
	return makesUp(u.From.Path+"."+u.From.Name) || slices.ContainsFunc(u.From.Operands(), func(from flow.Value) bool { return isMadeUp(from, depth+1) })
}
