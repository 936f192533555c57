package learn

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/learn/flow"
)

// This file finds the values that a request takes from the provider's settings, or that the provider works out.

// places matches the names of the settings that say where a request goes, through what, and from whom.
var places = matcher(`(?i)project|region|location|zone|datacenter|domain|account|org|tenan|subscription|compartment|workspace|namespace|^team|^(name|id|parent)$|` +
	`(client|conn|connection|api|service|sdk|config|meta|requestmetadata|context|ctx|auth|token|api.?key|endpoint|scheme|host|sourceip|attempts|agent|modulename|productid|version)(v?\d*|s)$`)

// foreignIn names what a request holds that is neither the resource's own nor a constant: a setting of the
// provider, or what it works out. It returns "" if there is none. A nameless setting is a client or a path.
func foreignIn(name string, v flow.Value, seen map[*flow.Unknown]bool, depth int) string {
	const deepest = 8
	if depth > deepest || framing(name) {
		return ""
	}
	var inner []flow.Value
	switch v := flow.Deref(v).(type) {
	case *flow.Choice:
		inner = v.Values
	case *flow.List:
		if v.Grown {
			return "longer " + cmp.Or(name, "list")
		}
		inner = flow.Items(v)
	case *flow.Struct:
		if v.Rest == flow.Config {
			return ""
		}
	case *flow.Unknown:
		switch {
		case seen[v], madeBy(v).Path == "context":
			return ""
		case v.Computed:
			return "computed " + cmp.Or(name, "value")
		case isReworded(name, v):
			return "reworded " + name
		case v.From != nil && v.From.Recv == nil:
			inner = v.From.Args
		case v.Taint&(flow.Config|flow.Live) == flow.Config && name+v.Field != "" && !places(name) && !places(v.Field) && !framing(v.Field):
			return cmp.Or(name, v.Field) + " from its own settings"
		}
		seen[v] = true
	}
	for _, item := range inner {
		if found := foreignIn(name, item, seen, depth+1); found != "" {
			return found
		}
	}
	members := membersOf(v, true)
	for _, name := range slices.Sorted(maps.Keys(members)) {
		if found := foreignIn(name, members[name], seen, depth+1); found != "" {
			return found
		}
	}
	return ""
}

// rewords matches, as PACKAGE.NAME, the functions that give a text another spelling.
var rewords = matcher(`^strings\.(To(Upper|Lower|Title)|Title|Replace(All)?)$`)

// oneValue matches the form of a text that is a single value, perhaps with a unit of time.
var oneValue = matcher(`^((\{\w+\}|` + flow.Hole + `)(ms|[smh])?)?$`)

// isReworded reports whether a field is sent a text that is respelled, or joined from several. An imported object may
// have any other. A path only names the object.
func isReworded(field string, v *flow.Unknown) bool {
	if field == "" || v.Taint&flow.Prior == 0 || strings.Contains(v.Form, "/") {
		return false
	}
	from := madeBy(v)
	return rewords(from.Path+"."+from.Name) || !oneValue(v.Form)
}
