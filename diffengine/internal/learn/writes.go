package learn

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/learn/flow"
	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/quirks"
)

// This file tells the calls that write from those that read.

// disrupts matches the names of the writes that cannot be a repetition of what is live. A bare Stop may be a timer's.
var disrupts = matcher(`^(?i:restart|reboot|(?:re)?deploy|recreate|rotate|purge|rebuild|regenerate|failover)(?:$|[A-Z])|^Stop[A-Z]`)

// imposes matches those that repeat nothing either, unless the program's values decide on them.
var imposes = matcher(`^(?i:delete|drop|revoke|destroy)(?:$|[A-Z])|^(Reset|Enable|Disable|Start)[A-Z]`)

// makes matches the names of the writes that make an object, and upserts those of them that take one which exists.
var (
	makes   = matcher(`^(?i:create|insert)(?:$|[A-Z])`)
	upserts = matcher(`Update|Replace|Patch|Tags?(WithContext)?$`)
)

// alters matches the calls that write even where a read makes them. Others may keep a cache, or ask by POST.
var alters = matcher(`^(PUT|PATCH|DELETE)$|^(Create|Update|Put|Modify|Delete|Renew|Revoke|Restart|Reboot|Rotate)($|[A-Z])`)

// tunes matches the writes that only set up a request or reckon a time.
var tunes = matcher(`^Add$|^Set\w*(Timeout|Authorizer)$`)

// builds matches the names that a request or its options have for their own methods.
var builds = matcher(`^(?i:set|add|write|remove$)`)

// connects matches the names of the calls that set up a connection or a request, whatever their verb.
var connects = matcher(`(?i)(rest|http|api)client$|client(opts|options|config)$|^create\w+request$`)

// converts matches the functions of client libraries that only turn one value into another.
var converts = matcher(`(?i)^(bool|u?int|float|ptr|pointer|p$)|split|join|build|format|expand|flatten|convert|valid|normali[sz]e|encode|decode|escape|marshal|id$`)

// callsBack matches the inert calls whose last argument is a function to run.
var callsBack = matcher(`^(Do|Go|AfterFunc|Once(Func|Values?)|Retry\w*)$`)

// prepares matches what a client makes for itself. Any other New may be a request to create something.
var prepares = matcher(`(?i)client|service|session|request|pager|paginator|iterator|params|opt(ion)?s|config|context|builder`)

func creates(name string) bool { return strings.HasPrefix(name, "New") && !prepares(name) }

// action is what a call's name says that it does.
type action uint8

const (
	unsaid action = iota
	leads         // it looks, if the word comes first: ToString, but not SendToQueue
	looks
	mayWrite
	writes
)

var (
	words   = regexp.MustCompile(`[A-Z]+[a-z0-9]*|[a-z0-9]+`)
	actions = func() map[string]action {
		all := map[string]action{}
		for does, verbs := range map[action]string{
			leads: `is has was new string value len equal equals elements id to as with info infof debug debugf warn warnf printf getenv timeout`,
			looks: `get list describe read find lookup fetch show retrieve search head exists parse contains difference intersection union`,
			mayWrite: `push publish submit sync flush trigger toggle mark commit promote invalidate clear approve activate deactivate
				migrate restore import notify renew acquire claim touch repair reconcile cancel pause resume suspend scale truncate`,
			writes: `create update put patch post delete modify write set add remove upsert replace edit apply attach
				detach enable disable start stop restart reboot resize rename move assign unassign associate disassociate grant revoke insert exec
				change reset rotate upgrade deploy redeploy recreate tag untag register deregister alter drop save upload ensure mutate tune
				purge rebuild regenerate failover destroy`,
		} {
			for _, verb := range strings.Fields(verbs) {
				all[verb] = does
			}
		}
		return all
	}()
)

// actionOf returns what the first verb in a name says, unless a second one is joined to it.
// A name that both reads and writes says nothing: ReadReplicaPromote looks just like GetRecordSet.
var actionOf = remembered(func(name string) action {
	first, joined, reads, mutates := unsaid, false, false, false
	for i, word := range words.FindAllString(name, -1) {
		word = strings.ToLower(word)
		does := actions[word]
		reads, mutates = reads || does == looks, mutates || does >= mayWrite
		switch {
		case does >= mayWrite && (joined || first == mayWrite):
			first = max(first, does)
		case does == leads && i == 0:
			first = looks
		case does != leads:
			first = cmp.Or(first, does)
		}
		joined = joins(word)
	}
	if first == looks && reads && mutates {
		return unsaid
	}
	return first
})

// ordersIn returns a name, and the orders in it that do not come first: one after a joining word, as in GetOrCreateKey,
// and a sole verb at the end, as in ContainerRestart. The latter is turned round.
var ordersIn = remembered(func(name string) []string {
	orders, parts := []string{name}, words.FindAllString(strings.TrimSuffix(strings.TrimSuffix(name, "WithContext"), "WithResponse"), -1)
	for i := 1; i < len(parts) && !ordersNothing(name); i++ {
		if before := strings.Join(parts[:i], ""); joins(parts[i-1]) {
			orders = append(orders, strings.Join(parts[i:], ""))
		} else if i == len(parts)-1 && actionOf(before) == unsaid {
			orders = append(orders, parts[i]+before)
		}
	}
	return orders
})

var joins = matcher(`^(?i:or|and|then)$`)

// ordersNothing matches the names whose later verb is about a lock, a report of usage, or what a value is for.
var ordersNothing = matcher(`Mutex$|Usage[A-Z]|For[A-Z][a-z]+$`)

// httpMethod returns the method of HTTP that is among a call's arguments or their fields, or "".
func httpMethod(c *flow.Call) (method string) {
	for _, arg := range c.Args {
		values := flow.Options(arg)
		if s := structOf(arg); s != nil {
			values = flow.Options(cmp.Or(s.Get("Method"), s.Get("HttpMethod"), s.Get("HTTPMethod")))
		}
		for _, v := range values {
			if text, _ := v.(flow.Str); slices.Contains([]flow.Str{"POST", "PUT", "PATCH", "DELETE"}, text) {
				return string(text)
			} else if text == "GET" {
				method = "GET"
			}
		}
	}
	return method
}

func actionOfCall(c *flow.Call) (action, string) {
	switch method := httpMethod(c); method {
	case "":
		return actionOf(c.Name), c.Name
	case "GET":
		return looks, method
	default:
		return writes, method
	}
}

// sendsRequest reports whether a call sends the request that its receiver built.
func sendsRequest(c *flow.Call) bool { return c.Name == "Do" || c.Name == "Execute" }

// isClient reports whether v, which may be nil, comes from the provider's settings alone.
func (x *run) isClient(v flow.Value) bool { return v != nil && x.m.Scan(v)&^flow.Opaque == flow.Config }

// makesAnother reports whether a write makes an object, and does not store the one that exists.
func (x *run) makesAnother(name string) bool {
	return slices.ContainsFunc(ordersIn(name), makes) && !upserts(name) && !connects(name) &&
		!affix.Ends(name, quirks.Upserts.Rows[catalog.TypePrefix(x.r.name)]...)
}

// These match the actions of an API that takes its reads and its writes by one method.
var (
	readAction  = matcher(`^(Describe|Get|List|Query)[A-Z]\w+$|^\s*query\b`)
	writeAction = matcher(`^(Create|Update|Modify|Delete|Revoke|Restart|Reboot|Reset|Rotate|Enable|Disable)[A-Z]\w+$`)
)

func namesRead(v flow.Value) bool {
	return !slices.ContainsFunc(flow.Options(v), func(option flow.Value) bool { return !readAction(flow.Text(option)) })
}

// deepestRead is how many methods that are named as reads are followed into one another. Below them is a client's
// transport, which may post to log in.
const deepestRead = 2

// beliesRead reports whether a call inside a read may write. One whose name says nothing counts only where an
// attribute decides on it: otherwise the plan's own refresh has made it already.
func (x *run) beliesRead(c *flow.Call, does action) bool {
	around, _ := x.m.Guard()
	switch {
	case does == unsaid:
		return around == flow.Prior && x.isClient(c.Recv) && !converts(c.Name) && !prepares(c.Name)
	case connects(c.Name):
		return false
	case httpMethod(c) != "":
		return !slices.ContainsFunc(c.Args, namesRead)
	case builds(c.Name):
		return x.isClient(c.Recv) && len(c.Args) > 1
	default:
		return x.m.Scan(c.Operands()...)&(flow.Config|flow.Live) != 0
	}
}
