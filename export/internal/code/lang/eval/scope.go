package eval

import (
	"maps"
	"slices"
	"strconv"

	"example.com/settle/export/internal/code/lang/form"
)

// scope holds variables.
type scope struct {
	variables map[string]*variable
	parent    *scope
	exposed   []*Value
	// into is where declarations go, if not here: from a file to its package.
	into   *scope
	unit   *form.Unit
	frame  *frame // of the function around it, or nil
	isCall bool   // it holds a function's parameters
}

type variable struct {
	value    *Value
	lazy     site // of a hoisted one that has not been read
	born     int
	declared string
}

func (s *scope) inner() *scope { return &scope{parent: s, unit: s.unit, frame: s.frame} }

func (s *scope) home() *scope {
	if s.into != nil {
		return s.into
	}
	return s
}

// widest returns the scope of the whole function or file around s.
func (s *scope) widest() *scope {
	for !s.isCall && s.into == nil && s.parent != nil {
		s = s.parent
	}
	return s
}

// renewed returns a scope with copies of the variables of s.
func (s *scope) renewed() *scope {
	next := s.parent.inner()
	for name, v := range s.variables {
		copied := *v
		next.set(name, &copied)
	}
	return next
}

func (s *scope) lookup(name string) *variable {
	for ; s != nil; s = s.parent {
		if v, ok := s.variables[name]; ok {
			return v
		}
	}
	return nil
}

func (s *scope) set(name string, v *variable) {
	if s = s.home(); s.variables == nil {
		s.variables = map[string]*variable{}
	}
	s.variables[name] = v
}

// block returns the scope for a block inside s.
func (e *evaluator) block(s *scope) *scope {
	if e.language.FlatScopes {
		return s
	}
	return s.inner()
}

// hoist declares what is known from the start of a block.
func (e *evaluator) hoist(block *form.Node, s *scope) {
	for _, n := range block.Kids {
		switch {
		case n == nil:
		case n.Op == form.Sequence:
			e.hoist(n, s)
		case n.Op == form.Declare && n.Hoisted:
			s.set(n.Kids[0].Name, &variable{lazy: site{n, s}, born: e.region, declared: n.Type})
		}
	}
}

func (e *evaluator) force(v *variable) *Value {
	if v.value == nil {
		v.value = e.unknown(nowhere, "a variable that depends on itself")
		doubt, muted := e.doubt, e.muted
		e.doubt.print, e.many, e.muted = 0, false, false
		v.value = e.eval(v.lazy.node.Kid(1), v.lazy.scope)
		e.doubt, e.muted = doubt, muted
	}
	return v.value
}

func (e *evaluator) name(at site) *Value {
	name := at.node.Name
	found := at.scope.lookup(name)
	if this := e.implicitOwner(at, found); this != nil {
		return e.field(at, this, name)
	}
	if found != nil {
		v := at.pass(e.force(found))
		v.Declared = found.declared
		return v
	}
	if f := at.scope.frame; name == "arguments" && f != nil && f.given != nil {
		return at.pass(f.given)
	}
	names := []string{name}
	for s := at.scope; s != nil; s = s.parent {
		if v := e.exposedBy(s, name, 0); v != nil {
			return at.pass(v)
		}
		for _, exposed := range s.exposed {
			if exposed.Kind == external {
				names = append(names, exposed.names[0]+"."+name)
			}
		}
	}
	e.undeclared[name] = true
	return at.value(&Content{Kind: external, names: names}, Made)
}

// implicitOwner returns the receiver or class whose field a bare name is, or nil.
func (e *evaluator) implicitOwner(at site, found *variable) *Value {
	f, name := at.scope.frame, at.node.Name
	if !e.language.ImplicitThis || f == nil || f.class == nil || found != nil && found != f.class.scope.lookup(name) {
		return nil
	}
	switch member, _ := f.class.member(name); {
	case f.this != nil && (f.this.Find(name) != nil || member != nil || f.class.slot(name) != nil):
		return f.this
	case member != nil:
		return f.class.value
	default:
		return nil
	}
}

// exposedBy returns the field of that name among the modules and classes that a scope exposes.
func (e *evaluator) exposedBy(s *scope, name string, depth int) *Value {
	for _, exposed := range slices.Backward(s.exposed) {
		e.spend(1)
		if exposed.Kind == module && depth < form.MaxNesting {
			if v := e.exported(exposed, name, depth+1); v != nil {
				return v
			}
		} else if exposed.Kind == class {
			if member, _ := exposed.class.member(name); member != nil {
				return e.field(nowhere, exposed, name)
			}
		}
	}
	return nil
}

// bind gives a target its value: by declaring its names, or else by assigning to them.
func (e *evaluator) bind(target *form.Node, v *Value, s *scope, declare bool, declared string) {
	if target != nil && target.Op == form.Wrap && target.Type == "*" { // what it points to is not followed
		e.affect(site{target, s}, "an assignment", v)
	}
	target = target.Bare()
	if target == nil || target.Name == "_" && target.Op == form.Name {
		return
	}
	if e.adopt(v, declared, s); e.language.ZeroValues && v.Kind == Object && v.Shape == form.Fields && !v.isPointer {
		v = e.copyOf(v, false, 0)
	}
	switch at := (site{target, s}); target.Op {
	case form.Name:
		e.bindName(at, v, declare, declared)
	case form.Field:
		e.put(e.eval(target.Kids[0], s), nowhere.text(target.Name), v)
	case form.Index:
		e.put(e.eval(target.Kids[0], s), e.eval(target.Kids[1], s), v)
	case form.List, form.Tuple, form.Object:
		e.takeApart(at, v, declare)
	default:
		e.affect(at, "an assignment", v)
	}
}

func (e *evaluator) bindName(at site, v *Value, declare bool, declared string) {
	name := at.node.Name
	if declare && at.node.Style == form.Wide {
		at.scope = at.scope.widest()
	}
	old := at.scope.home().variables[name]
	if !declare {
		old = at.scope.lookup(name)
		if this := e.implicitOwner(at, old); this != nil {
			e.put(this, nowhere.text(name), v)
			return
		}
	}
	switch {
	case old == nil:
		at.scope.set(name, &variable{value: v, born: e.region, declared: declared})
	case old.born >= e.region:
		if was := old.value; was != nil && len(e.attempts) > 0 {
			e.skippable(func() { old.value = e.perhaps(-1, was, old.value) })
		}
		old.value = v
	default:
		old.value = e.perhaps(old.born, e.force(old), v)
	}
}

func (e *evaluator) takeApart(at site, whole *Value, declare bool) {
	target := at.node
	e.mustBeSet(at, whole)
	if e.language.ImplicitThis && whole.Kind != List { // its class says what its parts are
		for _, m := range target.Members {
			e.bind(m.Value, e.derived(nowhere, "a deconstruction", whole), at.scope, declare, m.Type)
		}
		return
	}
	if target.Op == form.Tuple && !e.language.ImplicitThis && !whole.isTuple && len(target.Members) > 0 {
		first := whole
		whole = e.list(nowhere, first)
		for range target.Members[1:] {
			whole.add(&Entry{Value: nowhere.scalar(null)})
		}
	}
	if e.language.FailsEarly && whole.Kind == List && whole.whole() && len(whole.Entries) != len(target.Members) &&
		!slices.ContainsFunc(target.Members, func(m form.Member) bool { return m.Kind == form.Spread }) {
		e.affect(at, "an error")
	}
	taken, rest := map[string]bool{}, slices.IndexFunc(target.Members, func(m form.Member) bool { return m.Kind == form.Spread })
	for i, m := range target.Members {
		var part *Value
		switch {
		case m.Kind == form.Spread && whole.isContainer():
			part = e.copyOf(whole, false, 0)
			for key := range taken {
				part.remove(key)
			}
			if whole.Kind == List {
				end := max(len(part.Entries)-(len(target.Members)-1-i), 0)
				part.Entries = part.Entries[min(i, end):end]
			}
		case m.Kind == form.Spread:
			part = e.derived(nowhere, "the rest", whole)
		case target.Op != form.Object && rest >= 0 && i > rest:
			part = e.index(nowhere, whole, nowhere.number(float64(i-len(target.Members))))
		case target.Op != form.Object:
			part = e.index(nowhere, whole, nowhere.number(float64(i)))
		case m.Computed != nil:
			part = e.index(nowhere, whole, e.eval(m.Computed, at.scope))
		default:
			part, taken[m.Key] = e.field(nowhere, whole, m.Key), true
		}
		e.bind(m.Value, e.orDefault(part, m.Default, at.scope), at.scope, declare, m.Type)
	}
}

// orDefault returns v or, if that is missing, the value of the default.
func (e *evaluator) orDefault(v *Value, fallback *form.Node, s *scope) *Value {
	if fallback == nil || !v.mayBeMissing() && (!v.Unset() || v.Scalar.Known()) {
		return v
	}
	var given *Value
	if s.frame != nil {
		given = s.frame.defaults[fallback]
	}
	if given == nil {
		given = e.eval(fallback, s)
	}
	if v.mayBeMissing() {
		return e.orPerhaps(v, given)
	}
	v.Optional = true
	return nowhere.value(given.Content, Fallback, v, given)
}

// mayBeMissing reports whether the value is an unknown for which a default may have to stand in.
func (c *Content) mayBeMissing() bool {
	return c.opaque() && c.Pieces == nil && c.outputs == nil && c.Document == nil
}

// orPerhaps returns such an unknown, which now depends on its default too.
func (e *evaluator) orPerhaps(v, fallback *Value) *Value {
	if fallback.Unset() {
		return v
	}
	return e.derived(site{v.Node, v.scope}, "a default", v, fallback)
}

// put sets a member in place.
func (e *evaluator) put(into, key, v *Value) {
	name := key.Scalar.Text()
	e.overwrite(into, key, v)
	if into.defines("__new__", "__setattr__", "__setitem__") { // other instances may be this one, or get the value
		e.affect(into.class.site, "an assignment", key, v)
	}
	switch setter := e.setter(into, name); {
	case key.Kind != Scalar && (into.class != nil || into.Kind == module):
		e.putAnywhere(into, e.derived(nowhere, "a name", withClasses(key, v, into)...))
	case setter != nil:
		if e.apply(setter, v); into.setters != nil { // such an object's getters are not run
			e.affect(nowhere, "a setter", v)
		}
	case into.Kind == class:
		into.class.members[name] = &member{value: v}
	case into.Kind == module:
		into.top.set(name, &variable{value: v})
	case !into.isContainer():
		e.affect(nowhere, "an assignment", append(e.reach(v), into, key, v)...)
	case key.Kind != Scalar:
		if into.Kind == List {
			e.forget(into, key, v)
		} else {
			e.open(into, e.derived(nowhere, "a key", key, v))
		}
	case into.Kind == Object:
		e.noteKey(into, key)
		old := missing()
		if entry := into.Find(name); entry != nil {
			old = entry.Value
		}
		e.maySkip(into, name)
		into.lay(Entry{Key: name, Value: e.perhaps(into.born, old, v)})
	default:
		if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(into.Entries) {
			old := into.Entries[i].Value
			into.Entries[i] = &Entry{Value: e.perhaps(into.born, old, v)}
			e.skippable(func() { e.forget(into, old) })
		} else if i == len(into.Entries) {
			e.push(into, v)
		} else {
			e.forget(into, key, v)
		}
	}
}

// putAnywhere stands for an assignment to an instance, a class or a module under a name that cannot be told.
func (e *evaluator) putAnywhere(into, cause *Value) {
	var names []string
	if into.Kind == module {
		names = slices.Sorted(maps.Keys(into.top.variables))
	}
	for c := into.class; c != nil; c = c.parent() {
		for _, name := range c.names() {
			if !c.isMethod(name) {
				names = append(names, name)
			}
		}
	}
	for _, name := range names {
		if old := e.field(nowhere, into, name); old.Known() || old.Kind == Unknown {
			e.put(into, nowhere.text(name), e.derived(nowhere, "a name", cause, old))
		}
	}
	if into.Kind == Object {
		e.open(into, cause)
	} else { // it may be a new name
		e.affect(nowhere, "an assignment", cause)
	}
}

// maySkip notes that a member is about to be set, which an error may prevent.
func (e *evaluator) maySkip(into *Value, name string) {
	if len(e.attempts) == 0 || into.declared != nil {
		return
	}
	old := nowhere.read(into, name, into.Find(name))
	e.skippable(func() {
		if entry := into.Find(name); entry != nil {
			into.add(&Entry{Key: name, Value: e.perhaps(-1, old, entry.Value)})
		}
	})
}

// forget notes a change of a list after which none of its elements can be told, and returns an unknown made of them.
func (e *evaluator) forget(list *Value, operands ...*Value) *Value {
	cause := e.derived(nowhere, "a change of a list", append(operands, list)...)
	list.Entries = nil
	e.open(list, cause)
	return cause
}

// push adds an element in place.
func (e *evaluator) push(list, v *Value) {
	if list.born < e.region || list.Print != 0 {
		e.open(list, e.perhaps(-1, missing(), v))
	} else if !list.isSet || !slices.ContainsFunc(list.Entries, func(entry *Entry) bool { return e.print(entry.Value) == e.print(v) }) {
		if list.add(&Entry{Value: v}); list.isSet && len(list.Entries) > 1 && isBlurred(list.Content, 0) {
			e.forget(list)
		}
		e.skippable(func() { e.forget(list) })
	}
}
