package eval

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
)

// classOf is a class that the program defines.
type classOf struct {
	site
	value      *Value
	base       *Value // missing if it has none
	mixesIn    bool   // a further base is a library's
	members    map[string]*member
	converters []*Value // see conversions
}

// names returns those of the class's own members, in order.
func (c *classOf) names() []string { return slices.Sorted(maps.Keys(c.members)) }

func (c *classOf) isMethod(name string) bool {
	code := c.members[name].Value
	return code != nil && code.Op == form.Func
}

// method returns one that is bound to no instance.
func (c *classOf) method(name string) *Value {
	return nowhere.value(&Content{Kind: function, closure: &closure{site: site{c.members[name].Value, c.scope}}}, Made)
}

// member is a method or a static value, which is evaluated when it is first read.
type member struct {
	form.Member
	value *Value
}

func (e *evaluator) defineClass(at site) *Value {
	c := &classOf{site: at, base: e.eval(at.node.Kid(0), at.scope), members: map[string]*member{}}
	c.value = at.value(&Content{Kind: class, class: c}, Made)
	e.classes = append(e.classes, c)
	for i := 1; i < len(at.node.Kids); i++ {
		base := e.eval(at.node.Kids[i], at.scope)
		e.affect(at, "a second base class", base)
		c.mixesIn = c.mixesIn || base.Kind != class && (base.Kind != external || !readsNoClass().MatchString(base.names[0]))
	}
	for _, m := range at.node.Members {
		if m.Kind != form.Instance {
			c.members[m.Key] = &member{Member: m}
			if m.Value != nil && m.Value.Op != form.Func && m.Value.Op != form.Class && !e.language.ImplicitThis {
				e.watch(site{m.Value, at.scope})
			}
		}
	}
	return c.value
}

// parent returns the base class if the program defines it.
func (c *classOf) parent() *classOf {
	if c.base.Kind == class {
		return c.base.class
	}
	return nil
}

// readsEnvironment reports whether the class is one of pydantic's settings.
func (c *classOf) readsEnvironment() bool {
	for c.parent() != nil {
		c = c.parent()
	}
	return c.base.Kind == external && slices.ContainsFunc(c.base.names, func(name string) bool { return strings.HasSuffix(name, "BaseSettings") })
}

// member returns a method or static value, and the class that defines it.
func (c *classOf) member(name string) (*member, *classOf) {
	for ; c != nil; c = c.parent() {
		if m, ok := c.members[name]; ok {
			return m, c
		}
	}
	return nil, nil
}

// slots returns the fields of instances, those of the bases first.
func (c *classOf) slots() (slots []form.Member) {
	if c == nil {
		return nil
	}
	slots = c.parent().slots()
	for _, m := range c.node.Members {
		if m.Kind != form.Instance {
			continue
		}
		if i := slices.IndexFunc(slots, func(s form.Member) bool { return s.Key == m.Key }); i >= 0 {
			slots[i] = m
		} else {
			slots = append(slots, m)
		}
	}
	return slots
}

func (c *classOf) slot(name string) *form.Member {
	for ; c != nil; c = c.parent() {
		for i, m := range c.node.Members {
			if m.Kind == form.Instance && m.Key == name {
				return &c.node.Members[i]
			}
		}
	}
	return nil
}

// inside returns the scope of the code in a class's body.
func (c *classOf) inside(this *Value) *scope {
	s := c.scope.inner()
	s.frame = &frame{this: this, class: c}
	s.set("this", &variable{value: this})
	return s
}

// classMember returns a member of the class for a receiver, which is an instance or the class. It
// returns nil if there is none.
func (e *evaluator) classMember(at site, receiver *Value, c *classOf, name string) *Value {
	m, owner := c.member(name)
	if m == nil {
		if slot := c.slot(name); slot != nil && slot.Default != nil && receiver.Kind == class {
			return at.pass(e.eval(slot.Default, c.inside(receiver)))
		}
		return nil
	}
	if m.value == nil {
		m.value = e.unknown(nowhere, "a member that depends on itself")
		m.value = e.eval(m.Value, owner.inside(owner.value))
		e.called[m.Value] = e.called[m.Value] || m.value.Kind != function && m.value.Kind != class
	}
	switch {
	case m.value.Kind != function || m.value.closure.builtin != "":
		v := at.pass(m.value)
		v.Declared = m.Type
		return v
	case m.Kind == form.Getter:
		return at.pass(e.apply(bound(m.value, receiver, owner)))
	default:
		return bound(m.value, receiver, owner)
	}
}

// setter returns the function that an assignment to a member runs, or nil.
func (e *evaluator) setter(of *Value, name string) *Value {
	if own := of.setters[name]; own != nil {
		return bound(own, of, nil)
	}
	if of.class == nil {
		return nil
	}
	return e.classMember(nowhere, of, of.class, form.Setter+name)
}

// inherited returns a member of the base class, for the receiver of the method that runs.
func (e *evaluator) inherited(at site, name string) *Value {
	if f := at.scope.frame; f != nil && f.class != nil && f.this != nil {
		if v := e.classMember(at, f.this, f.class.parent(), name); v != nil {
			return v
		}
	}
	return e.unknown(at, "a base class's "+name)
}

// fillSlots gives an instance the defaults of its class and the bases. Each counts as a fallback
// for a member that the instance is not written with.
func (e *evaluator) fillSlots(instance *Value, c *classOf) {
	if c == nil {
		return
	}
	e.fillSlots(instance, c.parent())
	e.ownSlots(instance, c)
}

func (e *evaluator) ownSlots(instance *Value, c *classOf) {
	s := c.inside(instance)
	for _, m := range c.node.Members {
		if m.Kind == form.Instance && m.Default != nil && (e.language.LateSlots || instance.Find(m.Key) == nil) {
			v := e.eval(m.Default, s)
			if instance.Node != nil && instance.Node.Op == form.Object {
				v = nowhere.value(v.Content, Fallback, nowhere.read(instance, m.Key, nil), v)
			}
			if c.readsEnvironment() {
				v = nowhere.pass(v)
				v.Overridable = true
			}
			instance.add(&Entry{Key: m.Key, Value: v})
		}
	}
}

// construct runs the constructor of a class, or of an external base, on an instance.
func (e *evaluator) construct(at site, instance, of *Value, a arguments) {
	switch {
	case instance == nil || of.Unset():
	case of.Kind == external:
		e.constructExternal(at, instance, of, a)
	case of.Kind != class || len(e.calls) >= MaxCalls:
		e.inherit(at, whyOf(of), instance)
		e.open(instance, e.builtin(at, "", whyOf(of), a))
	case of.class.members[form.Constructor] != nil:
		e.called[of.class.node] = true
		e.calls = append(e.calls, &frame{})
		if !e.language.LateSlots || of.class.base.Unset() { // else the call of Super fills them
			e.fillSlots(instance, of.class)
		}
		e.calls = e.calls[:len(e.calls)-1]
		if other := e.call(at, e.classMember(at, instance, of.class, form.Constructor), a); other.Kind == Object {
			instance.Content = other.Content
		}
	case of.class.node.Record:
		e.called[of.class.node] = true
		e.fillRecord(instance, cmp.Or(instance.class, of.class), a)
	default:
		e.called[of.class.node] = true
		e.calls = append(e.calls, &frame{})
		e.construct(at, instance, of.class.base, a)
		e.ownSlots(instance, of.class)
		e.calls = e.calls[:len(e.calls)-1]
	}
}

func (e *evaluator) fillRecord(instance *Value, c *classOf, a arguments) {
	e.calls = append(e.calls, &frame{})
	s := c.inside(instance)
	next := 0
	for _, slot := range c.slots() {
		position := len(a.positional.Entries) + 1
		if !slot.NoPosition {
			position, next = next, next+1
		}
		instance.add(&Entry{Key: slot.Key, Value: e.parameter(slot, a, position, s)})
	}
	e.calls = e.calls[:len(e.calls)-1]
	e.check(instance, c)
	if after := e.classMember(nowhere, instance, c, form.Filled); after != nil {
		e.apply(after)
	}
}

// rebuild returns a copy of a record with other values for some of its slots.
func (e *evaluator) rebuild(at site, a arguments) *Value {
	if len(a.positional.Entries) != 1 {
		return nil
	}
	a.positional.Entries = []*Entry{{Value: e.copyOf(e.argument(a, 0), false, 0)}}
	v := e.update(at, a)
	if v != nil {
		if after := e.classMember(nowhere, v, v.class, form.Filled); after != nil {
			e.apply(after)
		}
	}
	return v
}

// defines reports whether an instance's class has one of the methods, which the language calls by itself.
func (c *Content) defines(methods ...string) bool {
	return slices.ContainsFunc(methods, func(name string) bool { m, _ := c.class.member(name); return m != nil })
}

func (e *evaluator) check(instance *Value, c *classOf) {
	if c == nil {
		return
	}
	if e.check(instance, c.parent()); c.members[form.Checks] != nil {
		e.apply(e.classMember(nowhere, instance, c, form.Checks))
	}
}
