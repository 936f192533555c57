package eval

import (
	"slices"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

var null = model.NullValue()

func (e *evaluator) expression(at site) *Value {
	switch n, s := at.node, at.scope; n.Op {
	case form.Literal:
		return at.scalar(n.Value)
	case form.Name:
		return e.unlessSpent(at, e.name(at))
	case form.Template:
		return e.join(at, e.each(n.Kids, s))
	case form.List, form.Tuple:
		list := e.container(at, List)
		list.isTuple, list.Loose = n.Op == form.Tuple, n.Loose
		return e.fill(list, at)
	case form.Object:
		return e.object(at)
	case form.Field:
		return e.unlessSpent(at, e.attribute(at, e.eval(n.Kids[0], s)))
	case form.Index:
		return e.unlessSpent(at, e.subscript(at, e.eval(n.Kids[0], s), e.eval(n.Kids[1], s)))
	case form.Call:
		return asIterator(n, e.callNode(at))
	case form.Operator:
		return e.operator(at)
	case form.Wrap:
		return e.wrap(at)
	case form.Func:
		return e.keep(e.function(at))
	case form.Class:
		return e.keep(e.defineClass(at))
	case form.Super:
		return e.unknown(at, "a base class")
	case form.Import:
		return e.importModule(at, n.Name)
	case form.Native:
		return at.value(&Content{Kind: function, closure: &closure{builtin: form.Builtin(n.Name)}}, Made)
	case form.Collect:
		return asIterator(n, e.collect(at))
	default:
		return e.opaque(at)
	}
}

// asIterator marks the list that a node gives, if that is really an iterator.
func asIterator(n *form.Node, v *Value) *Value {
	if n.Style == form.Iterator && v.Kind == List {
		v.isIterator = true
	}
	return v
}

// unlessSpent gives an unknown for an iterator that was read before, which may have used it up.
func (e *evaluator) unlessSpent(at site, v *Value) *Value {
	if v.wasRead {
		return e.unknown(at, "an iterator that is read twice", v)
	}
	if v.isIterator {
		v.wasRead = true
	}
	return v
}

func (e *evaluator) each(nodes []*form.Node, s *scope) []*Value {
	values := make([]*Value, len(nodes))
	for i, n := range nodes {
		values[i] = e.eval(n, s)
	}
	return values
}

// opaque evaluates the parts of code that has no lowering. Any of them may run, or not.
func (e *evaluator) opaque(at site) *Value {
	const why = "code that settle cannot follow"
	result := e.unknown(at, why, nowhere.text(at.node.Name))
	var parts []*Value
	returns := at.scope.frame.returns()
	before := e.doubtful(result, slices.ContainsFunc(at.node.Kids, func(n *form.Node) bool { return n != nil && n.Op >= form.Block }))
	for _, kid := range at.node.Kids {
		parts = append(parts, e.eval(kid, at.scope))
		e.signal = running
	}
	if e.doubt = before; at.scope.frame.returns() > returns {
		at.scope.frame.conditions = append(at.scope.frame.conditions, result)
	}
	return e.escape(at, why, append(parts, result))
}

func (e *evaluator) wrap(at site) *Value {
	if at.node.Style == form.Deferred {
		return e.postponed(at, func() *Value { return e.eval(at.node.Kids[0], at.scope) })
	}
	v := e.eval(at.node.Kids[0], at.scope)
	switch {
	case v.Kind == Scalar && v.Scalar.Kind() == model.Absent && at.node.Value.Kind() != model.Absent:
		return at.value(&Content{Scalar: at.node.Value}, Passed, v)
	case at.node.Type == "&" && v.Kind == Object:
		v.isPointer = true
	}
	wrapped := at.pass(v)
	wrapped.Lifted = at.node.Style == form.Output
	return wrapped
}

// fill adds the members that a list or object is written with.
func (e *evaluator) fill(into *Value, at site) *Value {
	into.isData = at.scope.unit.IsData
	var getters []string // that may read the other members
	for i, m := range at.node.Members {
		key, computed := m.Key, e.bareKey(at, m)
		if m.Computed != nil {
			computed = e.eval(m.Computed, at.scope)
		}
		if computed != nil {
			if key = computed.Scalar.Text(); computed.Kind != Scalar {
				e.open(into, e.derived(nowhere, "a key", computed, e.eval(m.Value, at.scope)))
				continue
			}
		}
		switch v := e.eval(m.Value, at.scope); {
		case m.Kind == form.Spread || m.Kind == form.SpreadKeys:
			e.spread(into, v, i)
		case m.Kind == form.Getter:
			into.add(&Entry{Key: key, Value: e.unknown(nowhere, "a getter", v)})
			e.watch(site{m.Value, at.scope})
			if m.Value.Holds(func(n *form.Node) bool { return n.Op == form.Name && n.Name == "this" }) {
				getters = append(getters, key)
			}
		case v.Kind == function && strings.HasPrefix(key, form.Setter):
			if into.setters == nil {
				into.setters = map[string]*Value{}
			}
			into.setters[key[len(form.Setter):]] = v
		case into.defines(form.Setter + key):
			e.apply(e.setter(into, key), v)
		case into.Kind == List && into.Print != 0:
			e.open(into, v)
		default:
			if e.language.ZeroValues && into.Shape == form.Entries && !into.isData && into.Find(key) != nil { // Go refuses it if both are constants
				e.affect(at, "a key that is given twice")
			}
			if computed != nil {
				e.noteKey(into, computed)
			} else if key != "" && key[0] <= '9' {
				e.noteKey(into, nowhere.text(key))
			}
			into.lay(Entry{Key: key, Value: loosened(v, into, key), In: into, Member: i})
		}
	}
	for _, key := range getters {
		into.add(&Entry{Key: key, Value: e.unknown(nowhere, "a getter", into)})
	}
	if at.node.Style == form.Appended && len(into.Spreads) > 0 {
		e.overwrite(into.Spreads[0], into)
	}
	return into
}

func (e *evaluator) object(at site) *Value {
	object := e.container(at, Object)
	object.Shape = at.node.Kind
	switch maker := e.eval(at.node.Kid(0), at.scope); {
	case maker.Kind == class && object.Shape != form.Entries:
		object.class = maker.class
		e.fillSlots(object, maker.class)
	case maker.Kind == Object && maker.declared != nil:
		return at.pass(maker)
	case maker.Kind == Object:
		object.class, object.isOptions = maker.class, maker.isOptions
		e.spread(object, maker, -1)
	case maker.Kind == external:
		builtin, _ := e.builtinOf(maker)
		object.isOptions = builtin == form.Options
	}
	return e.fill(object, at)
}

func (e *evaluator) collect(at site) *Value {
	result := e.container(at, List)
	if at.node.Kind == form.Entries {
		result.Kind, result.Shape = Object, form.Entries
	}
	s, f := at.scope.inner(), frame{}
	if s.frame != nil {
		f = *s.frame
	}
	f.collected, s.frame = result, &f
	e.eval(at.node.Kids[0], s)
	return result
}

// mustBeSet notes the error of reading from what is missing.
func (e *evaluator) mustBeSet(at site, of *Value) {
	if at.node != nil && at.node.Strict && of.Unset() && e.signal == running {
		e.affect(at, "an error")
	}
}

// attribute is a field that the program spells, which may fail.
func (e *evaluator) attribute(at site, of *Value) *Value {
	if e.language.FailsEarly && at.node.Written() && isDict(of) {
		e.refused(at)
	}
	return e.field(at, of, at.node.Name)
}

func (e *evaluator) field(at site, of *Value, name string) *Value {
	e.mustBeSet(at, of)
	switch {
	case at.node != nil && at.node.Op == form.Field && at.node.Kids[0].Op == form.Super:
		return e.inherited(at, name)
	case of.Kind == external:
		names := make([]string, len(of.names))
		for i, prefix := range of.names {
			names[i] = prefix + "." + name
		}
		return at.value(&Content{Kind: external, names: names}, Made)
	case of.Kind == module:
		return e.moduleField(at, of, name)
	case of.Kind == class || of.class != nil && of.Find(name) == nil:
		if v := e.classMember(at, of, of.class, name); v != nil {
			return v
		}
		if v := e.promoted(at, of, name); v != nil {
			return v
		}
		name = of.keyOf(name)
	}
	of = e.readPossible(of, name)
	entry := of.Find(name)
	if entry == nil && of.isData && e.language.FoldsFields {
		entry = of.FindFolded(name)
	}
	if builtin := e.language.Methods[name+"()"]; entry == nil && builtin != "" && of.Kind != Object {
		return e.builtin(at, builtin, name, e.arguments(nowhere, of))
	}
	// Python would have failed, so something that was not followed has set it.
	if entry == nil && e.language.FailsEarly && (of.Unset() || of.class != nil && of.whole()) {
		return e.derived(at, "code that sets "+name, of)
	}
	return e.member(at, of, name, entry)
}

// member returns what reading a key gives, where the entry is the one found, if any.
func (e *evaluator) member(at site, of *Value, key string, entry *Entry) *Value {
	if entry == nil && !of.whole() && !of.Unset() {
		v := e.derived(at, "a field", of, nowhere.text(key))
		if of.declared != nil {
			v.Why, v.outputs = "another resource's output", []Output{{of.declared.Identity, naming.Fold(key)}}
		}
		return v
	}
	v := at.read(of, key, entry)
	if entry != nil {
		v.Key = entry.Key
	} else if of.Kind == Object && !e.muted {
		if made := of.Source(); made.Node.Written() && made.Node.Op == form.Object && made.Unit.Infers {
			e.result.Misses = append(e.result.Misses, v)
		}
	}
	if slot := of.class.slot(key); slot != nil {
		v.Declared, v.Optional = slot.Type, slot.Default != nil
	}
	v.Optional = v.Optional || e.language.ZeroValues
	return v
}

// subscript is an index that the program spells, which may fail.
func (e *evaluator) subscript(at site, of, key *Value) *Value {
	if m, _ := of.class.member("__getitem__"); m != nil && of.Kind == Object {
		return e.apply(e.classMember(at, of, of.class, "__getitem__"), key)
	}
	e.mustBeSet(at, of)
	v := e.index(at, of, key)
	if !v.Known() || v.Unset() {
		e.risks++
	}
	if v.Kind == external {
		e.mayFail(v)
	}
	if _, byName := key.Text(); of.whole() && (v.Entry == nil && v.Unset() || byName && of.IsInstance()) {
		e.refused(at)
	}
	return v
}

func (e *evaluator) index(at site, of, key *Value) *Value {
	e.noteStack(key, of, false)
	switch {
	case key.Kind != Scalar || of.Kind == Scalar && !of.Unset() || e.mayBeNamesake(of, key):
		return e.derived(at, "an index", withClasses(key, of)...)
	case of.Kind == Object:
		return e.member(at, of, key.Scalar.Text(), of.Find(key.Scalar.Text()))
	case of.Kind != List:
		return e.field(site{scope: at.scope}, of, key.Scalar.Text())
	}
	i, err := strconv.Atoi(key.Scalar.Text())
	if i < 0 && e.language.FromTheEnd && of.whole() {
		i += len(of.Entries)
	}
	switch {
	case err == nil && i >= 0 && i < len(of.Entries):
		return at.read(of, "", of.Entries[i])
	case err == nil && of.whole():
		return at.scalar(model.Value{})
	default:
		return e.derived(at, "an index", of, key)
	}
}
