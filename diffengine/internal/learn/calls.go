package learn

import (
	"cmp"
	"go/token"
	"slices"
	"strings"
	"sync"

	"example.com/settle/diffengine/internal/learn/flow"
	"example.com/settle/internal/base/lazy"
)

// This file judges the calls that leave the provider's own code, by where they go and by their names.

// inert matches the packages that only compute: they reach no service and keep nothing.
var inert = matcher(`^(bytes|cmp|context|crypto/.*|encoding/.*|errors|fmt|hash/.*|html|log|maps|math|net/(url|netip)|path|path/filepath|` +
	`regexp|slices|sort|strconv|strings|sync|time|unicode.*)$|^github.com/hashicorp/(terraform-plugin-|go-(cty|multierror|version|azure-helpers)|errwrap)|` +
	`/(lo|pointer|ptr|errors|spew|cmp|yaml[.v\d]*)$`)

// fillsIn matches the names of the inert calls that store through a pointer.
var fillsIn = matcher(`Unmarshal|Decode|As$|^Sscan|Copy|^Fprint`)

// streams matches the inert functions that write to their first argument, which may be a connection.
var streams = matcher(`^(Fprint\w*|Write|Encode)$`)

// system matches the packages that reach beyond the process without being given a client.
var system = matcher(`^(os(/.*)?|syscall|net/(http|rpc|smtp)|golang.org/x/sys/.*)$`)

// bookkeeping matches the methods that concern locks and errors, if they take nothing.
var bookkeeping = matcher(`^(Errors?|R?(Lock|Unlock)|Close|Done|Err|Deadline)$`)

var reportsError = matcher(`^(Add|UnableTo)\w*Error$`)

// remembered returns f with a memory. The same few names are asked about millions of times.
func remembered[T any](f func(string) T) func(string) T {
	var mu sync.Mutex
	known := map[string]T{}
	return func(name string) T {
		mu.Lock()
		defer mu.Unlock()
		answer, ok := known[name]
		if !ok {
			answer = f(name)
			known[name] = answer
		}
		return answer
	}
}

func matcher(pattern string) func(string) bool {
	compiled := lazy.Regexp(pattern)
	return remembered(func(name string) bool { return compiled().MatchString(name) })
}

var opensFile = matcher(`^(os|io/ioutil)\.(ReadFile|Open|OpenFile)$`)

// external answers a call whose code is not at hand.
func (x *run) external(c *flow.Call) flow.Value {
	if result := x.onValue(c); result != nil {
		return result
	}
	switch {
	case c.Name == "HasError":
		return flow.Bool(false)
	case reportsError(c.Name):
		x.m.Abandon()
		return flow.Some(0)
	case c.Path == "log" || strings.HasSuffix(c.Path, "/tflog"):
		return flow.Some(0)
	case c.Recv != nil && (bookkeeping(c.Name) && len(c.Args) == 0 || strings.HasSuffix(c.Name, "Warning")):
		return flow.Some(x.m.Scan(c.Recv))
	case c.Name == "SetKey" && x.phase == planning: // of the private state, which Update may act on
		x.m.Use(c.Args...)
		x.feed(nothing)
		return flow.Some(0)
	case c.Name == "Append" && c.Recv != nil && !x.isClient(c.Recv) && !x.isClient(madeBy(c.Recv).Recv): // to diagnostics
		x.m.Absorb(c.Recv, x.m.Use(c.Args...)&flow.Live)
		return flow.Some(x.m.Scan(c.Operands()...))
	case c.Name == "Value" && len(c.Args) == 1 && c.Recv != nil && x.m.Scan(c.Recv) == 0: // of a context
		return flow.Some(flow.Config)
	}
	if around, _ := x.m.Guard(); c.Path == "crypto/rand" && x.reads == 0 && around == 0 {
		x.fresh = "a random value"
	}
	x.hashes = x.hashes || digests(c.Path)
	t := x.m.Use(c.Operands()...)
	if opensFile(c.Path+"."+c.Name) && x.reads == 0 && t&(flow.Prior|flow.Config) == flow.Prior {
		x.fresh = "a local file"
	}
	result := &flow.Unknown{Taint: t & flow.Origins, From: c, Attribute: soleAttribute(c)}
	if x.isInert(c, t) {
		if strings.HasSuffix(c.Name, "Value") && len(c.Args) == 1 {
			result.Form = flow.Text(c.Args[0])
		}
		if t&flow.HasHandle != 0 && c.Path != "fmt" && !strings.Contains(c.Path, "terraform-plugin-") {
			x.m.Lose("it hands its data to " + c.Name + ", in another module")
		}
		if fillsIn(c.Name) {
			x.fill(c, result.Taint)
		}
		if last := c.Arg(len(c.Args) - 1); x.phase == updating && callsBack(c.Name) && x.isClient(last) {
			x.reach(c, mayWrite, c.Name) // it is given a method of the client
		}
		if x.phase == updating && c.Recv == nil && streams(c.Name) && len(c.Args) > 1 && x.isConnection(c.Args[0]) {
			x.reach(c, mayWrite, c.Name)
		}
		if order := orderInValues(c); order != "" && x.phase == updating && x.reads == 0 {
			x.reach(c, mayWrite, order)
		}
	} else {
		result.Taint |= flow.Opaque
		x.outside(c, t, result)
	}
	x.m.Absorb(c.Recv, x.m.Scan(c.Args...))
	for _, fn := range flow.Funcs(c.Operands()...) {
		acts := x.acts
		x.m.Perhaps(0, func() { result.Taint |= x.m.Use(x.m.Apply(fn, callbackArguments(fn, result.Taint)...)) & flow.Origins })
		if runs(x.r.delete, fn) { // it only came along with the resource's definition
			x.acts = acts
		}
	}
	return result
}

func callbackArguments(fn *flow.Func, t flow.Taint) []flow.Value {
	args := make([]flow.Value, fn.Sig.Params.NumFields())
	for i := range args {
		args[i] = flow.Some(t)
	}
	return args
}

func (x *run) isInert(c *flow.Call, t flow.Taint) bool {
	if c.Recv == nil {
		return inert(c.Path)
	}
	if s := structOf(c.Recv); s != nil {
		return inert(s.Type.Path)
	}
	if symbol, ok := c.Recv.(flow.Symbol); ok {
		return inert(symbol.Path)
	}
	if u, ok := flow.Deref(c.Recv).(*flow.Unknown); ok && u.Type.Base().External() && inert(u.Type.Base().Path) {
		return true
	}
	return c.Name != "" && t&flow.HasHandle == 0 && x.m.Scan(c.Recv)&(flow.Live|flow.Config|flow.Opaque) == 0
}

// isConnection reports whether what is written to w may leave the process, other than for its log.
func (x *run) isConnection(w flow.Value) bool {
	if symbol, ok := w.(flow.Symbol); ok && symbol.Path == "os" {
		return false
	}
	return !inert(madeBy(w).Path) && !x.isInert(&flow.Call{Recv: w, Name: "Write"}, 0)
}

// outside follows a call that may go anywhere.
func (x *run) outside(c *flow.Call, t flow.Taint, result *flow.Unknown) {
	if t&flow.HasHandle != 0 {
		x.m.Lose("it hands its data to " + cmp.Or(c.Name, "a function") + ", in another module")
	}
	does, name := actionOfCall(c)
	if does == looks && c.Recv != nil && creates(c.Name) && x.isClient(c.Recv) {
		does = mayWrite
	}
	if earlier := madeBy(c.Recv); sendsRequest(c) && earlier.Name != "" {
		for (does == unsaid || strings.HasPrefix(name, "With")) && earlier.Name != "" { // it sends the request that its receiver built
			does, name = actionOfCall(earlier)
			earlier = madeBy(earlier.Recv)
		}
	}
	if t&(flow.Live|flow.Config) != 0 || c.Recv != nil || system(c.Path) {
		result.Taint |= flow.Live
		x.reach(c, does, name)
	} else if does >= mayWrite || does == unsaid && x.phase == updating && t&(flow.ID|flow.Prior) != 0 && !converts(c.Name) { // it may keep a client of its own
		x.reach(c, unsaid, name)
	}
	x.fill(c, result.Taint|flow.Live) // it may keep the pointer, and fill it in when the request is sent
}

func (x *run) fill(c *flow.Call, t flow.Taint) {
	for _, arg := range c.Args {
		x.m.Spoil(arg, t)
	}
}

// soleAttribute returns the attribute from which all of a call's operands come, or "".
func soleAttribute(c *flow.Call) (attribute string) {
	for _, operand := range c.Operands() {
		u, ok := operand.(*flow.Unknown)
		switch {
		case flow.IsConstant(operand) || ok && u.Taint == 0:
		case !ok || u.Attribute == "" || attribute != "" && attribute != u.Attribute:
			return ""
		default:
			attribute = u.Attribute
		}
	}
	return attribute
}

// onValue answers the methods of an attribute's value that keep what is known of it, or returns nil.
func (x *run) onValue(c *flow.Call) flow.Value {
	if held := unwrapped(c.Recv); held != c.Recv && c.Name == "IsNull" {
		return flow.Bool(false)
	}
	u, ok := c.Recv.(*flow.Unknown)
	switch {
	case !ok || u.Attribute == "" && u.Form == "":
		return nil
	case c.Name == "Equal" && len(c.Args) == 1:
		return x.m.Operate(token.EQL, u, c.Args[0])
	case u.Null:
		x.m.Use(u)
		return x.ofNull(c.Name, u)
	case c.Name == "IsUnknown" && x.phase == reading:
		return flow.Bool(false)
	case len(c.Args) == 0 && strings.HasPrefix(c.Name, "Value"):
		return u
	}
	return nil
}

func (x *run) ofNull(method string, u *flow.Unknown) flow.Value {
	switch method {
	case "IsNull":
		return flow.Bool(true)
	case "IsUnknown", "ValueBool":
		return flow.Bool(false)
	case "ValueString":
		return x.blank(flow.Str(""))
	case "ValueInt64", "ValueInt32", "ValueFloat64", "Len":
		return x.blank(flow.Num(0))
	case "Elements", "List":
		return x.m.NewList()
	case "ValueStringPointer", "ValueBoolPointer", "ValueInt64Pointer":
		return x.blank(flow.Nil{})
	case "ElementsAs":
		return u
	}
	return nil
}

// isRead matches the names of the functions that are a resource's Read. Update ends by calling them.
var isRead = remembered(func(name string) bool {
	parts := words.FindAllString(name, -1)
	has := func(word string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.EqualFold(part, word) })
	}
	return has("read") && !has("and") && !has("or") && !has("update") && !has("only") && !has("replica")
})

// passedOver answers a call of the provider's own code that need not be followed, or returns nil.
func (x *run) passedOver(c *flow.Call) flow.Value {
	switch {
	case x.phase == reading && isRead(c.Name) && slices.ContainsFunc(c.Func.ParameterTypes(), isResourceData) && len(flow.Funcs(c.Args...)) == 0:
		x.r.readers[c.Func.Body] = true
	case x.phase >= creating && x.reads == 0 && x.r.readers[c.Func.Body] && (x.phase != updating || !slices.ContainsFunc(c.Args, isSwitch)):
		x.rereads = true
		return c.Func.Results(flow.Live)
	case x.reads > 0 && c.Name == "Do" && slices.ContainsFunc(c.Func.ParameterTypes(), isHTTPRequest): // judged where it was built
		return c.Func.Results(flow.Live)
	case x.phase == updating && c.Func.Name != "" && runs(x.r.delete, c.Func) && !runs(x.r.update, c.Func): // a closure may wrap both
		x.acts = cmp.Or(x.acts, "its own Delete")
	}
	if slices.ContainsFunc(c.Func.ParameterTypes(), isReflection) {
		return x.external(&flow.Call{Path: "reflect", Name: c.Name, Args: c.Args})
	}
	needed := c.Needed()
	t := x.m.Scan(needed...)
	if x.phase >= creating && t == flow.Prior && len(needed) < len(c.Args) && strings.HasPrefix(c.Name, "expand") {
		return c.Func.Results(x.m.Use(needed...))
	}
	_, onClient := flow.Deref(c.Recv).(*flow.Unknown)
	if t&flow.HasHandle != 0 || t&(flow.Live|flow.Config) == 0 {
		return nil
	}
	does, name := actionOfCall(c)
	switch {
	case httpMethod(c) != "" && t&flow.HasModel == 0:
	case t&(flow.HasFunc|flow.HasModel) != 0 || slices.ContainsFunc(c.Func.ResultTypes(), isStructured):
		return nil
	case x.phase == updating && x.reads == 0 && does == looks && c.Fate >= flow.Blanked && !probes(name) && !x.r.readCalls[name]: // nothing comes of it, so its name is not trusted
		return nil
	case x.filled != nil && c.Recv == nil: // it may build a block
		return nil
	case x.phase < creating && (t&flow.Live != 0 || onClient):
	case x.phase < creating || !onClient && c.Recv == nil || does == unsaid || does == mayWrite || does == writes && !onClient:
		return nil
	}
	x.m.Use(c.Operands()...)
	x.reach(c, does, name)
	if x.phase == updating && does == looks && httpMethod(c) == "" && x.reads < deepestRead {
		x.reads++
		x.m.Perhaps(0, func() { x.m.Enter(c) })
		x.reads--
	}
	x.fill(c, flow.Live)
	x.m.Absorb(c.Recv, x.m.Scan(c.Args...))
	if s := structOf(c.Recv); s != nil {
		x.m.Spoil(c.Recv, flow.Live)
	}
	return c.Func.Results(flow.Live)
}

func isSwitch(v flow.Value) bool {
	_, ok := v.(flow.Bool)
	return ok
}

// runs reports whether an operation may be the code of fn.
func runs(operation flow.Value, fn *flow.Func) bool {
	return slices.ContainsFunc(flow.Funcs(operation), func(f *flow.Func) bool { return f.Body == fn.Body })
}

func isHTTPRequest(t *flow.Type) bool {
	return t.Base().Named() == "Request" && t.Base().Path == "net/http"
}

func isReflection(t *flow.Type) bool { return t.External() && t.Path == "reflect" }

// isStructured reports whether a value of the type may be worth knowing in parts.
func isStructured(t *flow.Type) bool {
	return t == nil || t.Base().IsModel() || t.IsMap() || t.IsFunc()
}
