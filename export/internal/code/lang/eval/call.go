package eval

import (
	"slices"
	"strconv"

	"example.com/settle/export/internal/code/lang/form"
)

// closure is a function: a Func in its scope, or a builtin.
type closure struct {
	site
	builtin  form.Builtin
	this     *Value                // the receiver, if it is bound to one
	class    *classOf              // that defines it
	defaults map[*form.Node]*Value // of its parameters, where they are worked out once
}

// frame is one call.
type frame struct {
	call   site
	callee *form.Node
	region int
	this   *Value
	class  *classOf
	// results holds the value of each Return that was reached, and conditions the unknowns that choose among them.
	results, conditions []*Value
	lacked              *Value // the missing value whose test chose the result
	collected           *Value
	given               *Value // JavaScript's arguments
	defaults            map[*form.Node]*Value
	recurs              bool // it calls, or is called by, its own function
}

func (f *frame) returns() int {
	if f == nil {
		return 0
	}
	return len(f.results)
}

// arguments are those of a call, as a list and an object whose text is the call's.
type arguments struct{ positional, keywords *Value }

func (e *evaluator) arguments(at site, positional ...*Value) arguments {
	a := arguments{e.list(at, positional...), e.container(at, Object)}
	a.keywords.Shape, a.keywords.IsArguments, a.positional.IsArguments = form.Fields, true, true
	return a
}

// argument returns an argument by position. One that is not passed has a place if it would come next.
func (e *evaluator) argument(a arguments, i int) *Value {
	if i < len(a.positional.Entries) {
		return nowhere.read(a.positional, "", a.positional.Entries[i])
	}
	return e.member(nowhere, a.positional, strconv.Itoa(i), nil)
}

// all returns the values of all arguments, with an unknown for those that cannot be seen.
func (e *evaluator) all(a arguments) []*Value {
	values := elements(a.positional)
	if !a.positional.whole() {
		values = append(values, e.derived(nowhere, "arguments", a.positional))
	}
	return values
}

// keep notes a function or class for the sweep.
func (e *evaluator) keep(v *Value) *Value {
	if v.scope.frame == nil {
		e.closures = append(e.closures, v)
	}
	return v
}

func (e *evaluator) argumentsOf(at site) arguments {
	a := e.arguments(at)
	for i, m := range at.node.Members {
		switch v := e.eval(m.Value, at.scope); {
		case m.Kind == form.Spread:
			e.spread(a.positional, v, i)
		case m.Kind == form.SpreadKeys:
			given := a.keywords.Entries
			a.keywords.Entries, a.keywords.byKey = nil, nil
			e.spread(a.keywords, v, i)
			for _, entry := range given { // a call takes no keyword twice
				a.keywords.add(entry)
			}
		case m.Key != "":
			a.keywords.add(&Entry{Key: m.Key, Value: v, In: a.keywords, Member: i})
		case !a.positional.whole():
			e.open(a.positional, v)
		default:
			a.positional.add(&Entry{Value: v, In: a.positional, Member: i})
		}
	}
	return a
}

// callNode evaluates a call. One that cannot be followed and whose result nothing takes is there for an effect.
func (e *evaluator) callNode(at site) *Value {
	isStatement := e.statement == at.node
	v := e.promising(func() *Value { return e.dispatch(at, isStatement) })
	if isStatement && v.Kind == Unknown && v.Way == Made && v.Node == at.node && v.operation != "" && !onlyLogs().MatchString(v.operation) {
		e.affect(at, v.operation, v)
	}
	return v
}

func (e *evaluator) dispatch(at site, isStatement bool) *Value {
	callee, s := at.node.Kids[0].Bare(), at.scope
	switch {
	case callee.Op == form.Super && s.frame != nil && s.frame.class != nil:
		e.construct(at, s.frame.this, s.frame.class.base, e.argumentsOf(at))
		if e.language.LateSlots && s.frame.this != nil {
			e.ownSlots(s.frame.this, s.frame.class)
		}
		return missing()
	case seesScope(at):
		return e.overScope(at)
	case callee.Op != form.Field || callee.Kids[0].Op == form.Super:
		return e.call(at, e.eval(callee, s), e.argumentsOf(at))
	}
	if isStatement && e.continuesPromise(at.node) { // nothing waits for the call that starts the chain
		e.statement = e.startOfChain(at.node)
	}
	receiver := e.eval(callee.Kids[0], s)
	if receiver.Kind == config {
		return e.configMethod(at, receiver.names[0], callee.Name, e.argumentsOf(at))
	}
	if v := e.accessor(at, receiver, callee.Name); v != nil {
		return v
	}
	own := receiver.Kind == module || receiver.Kind == class || receiver.Kind == external
	method := e.field(site{callee, s}, receiver, callee.Name)
	builtin := e.language.Methods[callee.Name]
	if at.node.Style == form.IfSet && builtin == "" && method.Unset() && receiver.Kind == Object && receiver.whole() {
		return at.scalar(method.Scalar)
	}
	if method.Kind == external && builtin != "" { // the value of an external, such as process.env.X.split(",")
		known, _ := e.builtinOf(method)
		own = known != ""
	}
	if own || method.Kind == function || method.Kind == class || method.Kind == external && method.Way == Read {
		return e.callMethod(at, receiver, method, e.argumentsOf(at))
	}
	a := e.argumentsOf(at)
	if receiver.Kind == Unknown && isGetter().MatchString(callee.Name) {
		e.blind.noteKey(at, a)
	}
	if e.continuesPromise(at.node) {
		e.chain(at, receiver, a, isStatement)
	} else if receiver.Unset() && builtin != form.Then {
		return at.scalar(receiver.Scalar)
	}
	receiver = e.callPossible(at, receiver, callee.Name, a)
	if receiver.declared != nil && builtin == "" { // a method of the SDK's, which reads nothing of a component
		receiver = e.derived(nowhere, callee.Name, receiver)
	}
	a.positional.Entries = slices.Insert(a.positional.Entries, 0, &Entry{Value: receiver})
	switch {
	case builtin != "":
		return e.builtin(at, builtin, callee.Name, a)
	case receiver.Kind == Scalar:
		return e.builtin(at, form.Pure, callee.Name, a)
	case receiver.isContainer() && receiver.declared == nil && receiver.class == nil:
		if callee.Name == "index" && receiver.Kind == List {
			e.mustBeAmong(at, e.argument(a, 1), elements(receiver))
		}
		result := e.builtin(at, form.Pure, callee.Name, a)
		if receiver.Kind == List { // the method may change it
			receiver.Entries = nil
		}
		e.open(receiver, result)
		return result
	default:
		return e.builtin(at, "", callee.Name, a)
	}
}

// callMethod calls what was read from a receiver, which a function that has none yet gets as its own.
func (e *evaluator) callMethod(at site, receiver, method *Value, a arguments) *Value {
	if c := method.closure; c != nil && c.this == nil && receiver.Kind == Object {
		method = bound(method, receiver, c.class)
	}
	return e.call(at, method, a)
}

func bound(method, this *Value, class *classOf) *Value {
	c := *method.closure
	c.this, c.class = this, class
	return nowhere.value(&Content{Kind: function, closure: &c}, Made)
}

// builtinOf returns what an external does, and under which of its names.
func (e *evaluator) builtinOf(v *Value) (builtin form.Builtin, name string) {
	name = v.names[0]
	for i, candidate := range v.names {
		// A wildcard import of a standard library is no proof that the name is from there.
		if b := e.language.Function(candidate); b != "" && b != form.Resource && (b != form.Pure || i == 0) {
			return b, candidate
		} else if b != "" && builtin != form.Resource {
			builtin, name = b, candidate
		}
	}
	return builtin, name
}

func (e *evaluator) call(at site, callee *Value, a arguments) *Value {
	switch {
	case e.signal != running:
		return missing()
	case callee.Kind == class && callee.class.node.Style == form.Enum:
		e.mustBeAmong(at, e.argument(a, 0), e.enumValues(callee))
		return e.builtin(at, form.Same, "an enum", a)
	case callee.Kind == external:
		builtin, name := e.builtinOf(callee)
		if builtin != form.Resource && builtin != form.Component && builtin != form.Typed {
			return e.builtin(at, builtin, name, a)
		}
		fallthrough
	case callee.Kind == class:
		instance := e.container(at, Object)
		instance.class, instance.Shape = callee.class, form.Fields
		e.construct(at, instance, callee, a)
		for c := instance.class; c != nil; c = c.parent() {
			if c.mixesIn {
				e.inherit(at, "a second base class", instance)
			}
		}
		e.noteInstance(instance.Content)
		return instance
	case callee.Kind == Object && callee.defines("__call__"):
		return e.call(at, e.classMember(nowhere, callee, callee.class, "__call__"), a)
	case callee.Kind != function:
		e.blind.anyFunction = true
		e.blind.noteKey(at, a)
		a.positional.add(&Entry{Value: e.callPossible(at, callee, "__call__", a)})
		return e.builtin(at, "", whyOf(callee), a)
	case callee.closure.builtin == form.Partial:
		return e.complete(at, callee, a)
	case callee.closure.builtin != "":
		return e.builtin(at, callee.closure.builtin, string(callee.closure.builtin), a)
	case callee.closure.node.Style == form.Cached:
		return e.cached(at, callee.closure, a)
	case callee.closure.node.Style == form.Deferred, callee.closure.node.Style == form.Async && at.node != nil && e.statement == at.node:
		return e.postponed(callee.closure.site, func() *Value { return e.enter(at, callee.closure, a) })
	default:
		return e.enter(at, callee.closure, a)
	}
}

// partial returns a function whose entries are another, and the list and object of its first arguments.
func (e *evaluator) partial(at site, a arguments) *Value {
	if len(a.positional.Entries) == 0 {
		return nil
	}
	rest := e.copyOf(a.positional, false, 0)
	rest.Entries = rest.Entries[1:]
	entries := []*Entry{{Key: "func", Value: e.argument(a, 0)}, {Key: "args", Value: rest}, {Key: "keywords", Value: a.keywords}}
	return at.value(&Content{Kind: function, closure: &closure{site: at, builtin: form.Partial}, Entries: entries}, Made)
}

// complete calls what partial has made.
func (e *evaluator) complete(at site, partial *Value, a arguments) *Value {
	after := func(first, own *Value) *Value {
		all := e.copyOf(own, false, 0)
		all.Entries, all.byKey, all.Print = nil, nil, 0
		if !first.whole() {
			e.open(all, first)
		}
		for _, entry := range first.Entries {
			v := nowhere.read(first, entry.Key, entry)
			if all.Kind == Object && own.whole() { // the call may give its own
				v = nowhere.value(v.Content, Fallback, nowhere.read(own, entry.Key, nil), v)
			}
			all.add(&Entry{Key: entry.Key, Value: v})
		}
		if !own.whole() {
			e.open(all, own)
		}
		for _, entry := range own.Entries {
			if all.Kind == Object || first.whole() {
				all.add(entry)
			} else {
				e.open(all, entry.Value)
			}
		}
		return all
	}
	if at.node == nil {
		at = partial.closure.site
	}
	given := arguments{after(partial.Entries[1].Value, a.positional), after(partial.Entries[2].Value, a.keywords)}
	return e.call(at, partial.Entries[0].Value, given)
}

// apply calls a function with values.
func (e *evaluator) apply(callee *Value, values ...*Value) *Value {
	return e.call(nowhere, callee, e.arguments(nowhere, values...))
}

// enter runs a function's body.
func (e *evaluator) enter(at site, c *closure, a arguments) *Value {
	// Under an unknown condition, nothing would end a recursion.
	again := slices.ContainsFunc(e.calls, func(f *frame) bool { return f.callee == c.node && f.region != e.region })
	if again || len(e.calls) >= MaxCalls {
		const why = "a recursion that does not end within 100 calls"
		result := e.unknown(at, why, a.positional, a.keywords, nowhere.value(&Content{Kind: function, closure: c}, Made))
		e.affect(at, why, result)
		return result
	}
	f := &frame{call: at, callee: c.node, region: e.region, this: c.this, class: c.class, given: a.positional, defaults: c.defaults}
	for _, outer := range e.calls {
		if outer.callee == c.node {
			outer.recurs, f.recurs = true, true
		}
	}
	s := c.scope.inner()
	s.isCall = true
	if outer := s.frame; c.this == nil && outer != nil {
		f.this, f.class = outer.this, outer.class
		if c.node.Name == "" {
			f.given = outer.given
		}
	}
	if s.frame = f; c.node.Name != "" && c.this != nil {
		s.set(c.node.Name, &variable{value: c.this, born: e.region})
	}
	before := e.doubt
	e.called[c.node], e.calls = true, append(e.calls, f)
	e.bindParameters(c.node.Members, a, s)
	if body := c.node.Kid(0); body != nil && body.Op == form.Sequence {
		e.hoist(body, s)
	}
	e.eval(c.node.Kid(0), s)
	if e.signal != returning {
		f.results = append(f.results, missing())
	}
	if e.calls = e.calls[:len(e.calls)-1]; e.signal != throwing {
		e.signal = running
	}
	if e.doubt = before; len(f.results) > 1 {
		v := e.derived(at, "a function", append(f.conditions, f.results...)...)
		v.either = f.results
		return v
	}
	result := at.pass(fallbackFor(f.lacked, f.results[0]))
	result.promised = c.node.Promises
	return result
}

func (e *evaluator) bindParameters(parameters []form.Member, a arguments, s *scope) {
	next, named := 0, map[string]bool{}
	for _, p := range parameters {
		var v *Value
		switch p.Kind {
		case form.Spread:
			v = e.copyOf(a.positional, false, 0)
			v.Entries = v.Entries[min(next, len(v.Entries)):]
			next = len(a.positional.Entries)
		case form.SpreadKeys:
			v = e.copyOf(a.keywords, false, 0)
			v.Shape = form.Either
			for key := range named {
				v.remove(key)
			}
		default:
			v, named[p.Key] = e.parameter(p, a, next, s), true
			next++
		}
		e.bind(p.Value, v, s, true, p.Type)
	}
}

// parameter returns the argument for a parameter or a record's slot, or its default.
func (e *evaluator) parameter(p form.Member, a arguments, position int, s *scope) *Value {
	v := e.argument(a, position)
	byKeyword := a.keywords.Node != nil && a.keywords.Node.Kind == form.Fields
	if entry := a.keywords.Find(p.Key); entry != nil || v.Way == Read && v.Entry == nil && p.Key != "" && byKeyword {
		v = e.member(nowhere, a.keywords, p.Key, entry)
	}
	v.Declared, v.Optional = p.Type, p.Default != nil && v.Key != ""
	v.TypedByDefault = p.Default != nil && p.Type == ""
	if e.language.EarlyDefaults && v.Entry != nil {
		return v
	}
	return e.orDefault(v, p.Default, s)
}
