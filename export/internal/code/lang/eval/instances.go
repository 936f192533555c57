package eval

import "slices"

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

// possibleMembers visits each method, getter's value or static value that a member of an unknown may be.
func (e *evaluator) possibleMembers(of *Value, name string, visit func(member *Value)) {
	if !of.ofInstance {
		return
	}
	for _, instance := range slices.Clip(e.instances) {
		e.spend(1)
		if m, _ := instance.class.member(name); m != nil && e.signal == running {
			before := e.doubtful(of, false)
			visit(e.classMember(nowhere, nowhere.value(instance, Made), instance.class, name))
			e.doubt, e.signal = before, running // it may be another instance than one that fails
		}
	}
}

// callPossible runs each method that a call on an unknown may mean, and returns the receiver as depending on their results.
func (e *evaluator) callPossible(at site, receiver *Value, name string, a arguments) *Value {
	e.possibleMembers(receiver, name, func(method *Value) {
		given := arguments{e.copyOf(a.positional, false, 0), e.copyOf(a.keywords, false, 0)}
		receiver = e.derived(nowhere, name, receiver, e.call(at, method, given))
	})
	return receiver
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
