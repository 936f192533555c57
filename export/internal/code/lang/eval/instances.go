package eval

import (
	"slices"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/internal/base/lazy"
)

// An instance's fingerprint leaves out the code of its class, so that an edit there moves only what
// reads it. Where an unknown may be an instance, whatever is read from it may come from that code.

// noteInstance notes an object of one of the program's classes, and reports whether it is one.
func (e *evaluator) noteInstance(c *Content) bool {
	is := c.Kind == Object && c.class != nil
	if is && !c.noted && !e.muted {
		c.noted, e.instances = true, append(e.instances, c)
	}
	return is
}

// possibleMembers visits each value of a class or a component that a member of an unknown may be.
func (e *evaluator) possibleMembers(of *Value, name string, visit func(instance, member *Value)) {
	if of.Kind != Unknown || !of.ofInstance {
		return
	}
	for _, instance := range slices.Clip(e.instances) {
		e.spend(1)
		// A component's fingerprint leaves out its fields too.
		if (instance.defines(name) || instance.declared != nil && instance.Find(name) != nil) && e.signal == running {
			before := e.doubtful(of, false)
			this := nowhere.value(instance, Made)
			visit(this, e.field(nowhere, this, name))
			e.doubt, e.signal = before, running // it may be another instance than one that fails
		}
	}
}

// readPossible returns a value of which a member is read, as depending on all that the member may be.
func (e *evaluator) readPossible(of *Value, name string) *Value {
	e.possibleMembers(of, name, func(instance, member *Value) {
		operands := []*Value{of, member}
		if member.Kind == function { // it may read any field, and call any other method
			operands = append(append(operands, instance.class.value), elements(instance)...)
		}
		of = e.derived(nowhere, name, operands...)
	})
	return of
}

// callPossible runs each method that a call on an unknown may mean, and returns the receiver as depending on their results.
func (e *evaluator) callPossible(at site, receiver *Value, name string, a arguments) *Value {
	e.possibleMembers(receiver, name, func(_, method *Value) {
		given := arguments{e.copyOf(a.positional, false, 0), e.copyOf(a.keywords, false, 0)}
		receiver = e.derived(nowhere, name, receiver, e.call(at, method, given))
	})
	return receiver
}

// reach returns what code that cannot be seen may get from the instances anywhere in the values, and their
// fingerprints leave out: the members of their classes, and the fields of components.
func (e *evaluator) reach(values ...*Value) (reached []*Value) {
	seen := map[*Content]bool{}
	for values = slices.Clone(values); len(values) > 0; values = values[1:] {
		v := values[0]
		if e.spend(1); seen[v.Content] || v.isOptions {
			continue
		}
		seen[v.Content], values = true, append(values, v.either...)
		for _, entry := range v.Entries {
			if !relatives().MatchString(entry.Key) {
				if values = append(values, entry.Value); v.declared != nil {
					reached = append(reached, entry.Value)
				}
			}
		}
		for c := v.class; c != nil && v.Kind == Object; c = c.parent() {
			for _, name := range c.names() {
				switch {
				case name == form.Constructor || name == form.Filled || name == form.Checks:
				case c.isMethod(name):
					reached = append(reached, c.method(name))
				default:
					static := e.classMember(nowhere, c.value, c, name)
					reached, values = append(reached, static), append(values, static)
				}
			}
		}
	}
	return reached
}

// relatives matches the options that name other resources, of which a library reads nothing.
var relatives = lazy.Regexp(`(?i)^(parent|depends_?on|providers?|deleted_?with)$`)

// lend notes that a library may read the instances in the values.
func (e *evaluator) lend(at site, library string, values ...*Value) {
	e.lendConfig(at, library, values)
	if reached := e.reach(values...); len(reached) > 0 {
		e.affect(at, library, reached...)
	}
}

// inherit notes that a library's base class may read all of an instance, now and whenever it is used again.
func (e *evaluator) inherit(at site, base string, instance *Value) {
	if instance.class == nil || e.muted {
		return
	}
	hold := func() { e.affect(at, base, append(e.reach(instance), elements(instance)...)...) }
	hold()
	e.atEnd = append(e.atEnd, hold)
}

// withClasses adds the classes of the instances among values that go to code which may use any member.
func withClasses(values ...*Value) []*Value {
	all := slices.Clip(values)
	for _, v := range values {
		if v.Kind == Object && v.class != nil {
			all = append(all, v.class.value)
		}
	}
	return all
}

// converts matches the methods by which a language or its library turns an instance into another value.
var converts = lazy.Regexp(`^(__(str|repr|format|int|float|index|bool|len|iter|contains|getattr|[ri]?(add|sub|mul|or))__|[tT]oString|toJSON|valueOf|String|MarshalJSON)$`)

// conversions returns those methods of a class.
func (c *classOf) conversions() (methods []*Value) {
	for ; c != nil; c = c.parent() {
		if c.converters == nil {
			c.converters = []*Value{}
			for _, name := range c.names() {
				if c.isMethod(name) && converts().MatchString(name) {
					c.converters = append(c.converters, c.method(name))
				}
			}
		}
		methods = append(methods, c.converters...)
	}
	return methods
}
