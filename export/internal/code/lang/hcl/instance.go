package hcl

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Limits on a block's instances, and on modules within modules.
const maxInstances, maxModuleDepth = 100_000, 50

// world is one environment, evaluated on one state of the files.
type world struct {
	*sources
	*environment
	steps  int
	root   *instance
	inputs []layer
	// configs has Terragrunt's files by name.
	configs map[string]*instance
	// own has a unit's file and those that it includes. Opaque says that its module cannot be read.
	own    []*instance
	opaque bool
	// sourceUnknown says that not even which module it is can be told.
	sourceUnknown bool
	// unitVarFiles are those that a unit's extra_arguments give the engine.
	unitVarFiles []string
	// clashes has those that evaluation has met so far.
	clashes map[clash]bool
	// handed is nil until it is asked for.
	handed handedPaths
}

// instance is one instance of a module, or one of Terragrunt's files.
type instance struct {
	*world
	module *module
	calls  []model.Instance
	// call is the module block, and caller the scope of its arguments. Both are nil at the root.
	call   declaration
	caller *scope
	unit   *unit

	scope      *scope
	values     map[reference]result
	expansions map[blockID]*expansion
}

func (w *world) instantiate(m *module) *instance {
	in := &instance{world: w, module: m, values: map[reference]result{}}
	in.scope = &scope{instance: in}
	return in
}

// remember computes a named value once. One that needs itself is unknown.
func (in *instance) remember(name reference, compute func() result) result {
	r, ok := in.values[name]
	switch {
	case !ok:
		in.values[name] = result{}
		r = compute()
		in.values[name] = r
	case r.Type() == cty.NilType:
		return unknown(edit.Refuse("%s depends on itself.", strings.Trim(strings.Join(name[:], "."), ".")))
	}
	return r
}

// expansion is the instances of a resource, a data source or a module call.
type expansion struct {
	in *instance
	id blockID
	declaration
	// repetition is what count or for_each gives. If it is unknown, the members are those that the
	// diff names, and one that stands for any other.
	repetition result
	members    []*member
	byKey      map[string]*member
	// any stands for all the members at once, and is none of them.
	any *member
}

// member is one instance of a block.
type member struct {
	*expansion
	key   model.Value
	scope *scope
	child *instance // of a module call, once it is loaded
}

// otherKey is the key of the instance that stands for those that are not known.
func otherKey(iterator string) model.Value {
	if iterator == "count" {
		return model.NumberValue(strconv.Itoa(maxInstances))
	}
	return model.StringValue("…")
}

func (in *instance) expand(id blockID) (*expansion, error) {
	if x, ok := in.expansions[id]; ok && x == nil {
		return nil, edit.Refuse("%s depends on itself.", id)
	} else if ok {
		return x, nil
	}
	d, err := in.module.declaration(id)
	if err != nil {
		return nil, err
	}
	put(&in.expansions, id, nil)
	x := &expansion{in: in, id: id, declaration: d, repetition: result{Value: cty.True}, byKey: map[string]*member{}}
	switch at, iterator := d.repetition(); {
	case at.code == nil:
		x.add(model.Value{}, in.scope)
	case iterator == "each":
		l := in.scope.loop(d[0].block, binding{pair: iterator, collection: at})
		if x.repetition = l.collection; !l.isKnown() {
			x.repetition = computed(cty.DynamicVal, "for_each", l.collection)
			break
		}
		for _, turn := range l.turns {
			x.add(toModel(turn.bound.key.Value), turn)
		}
	default:
		x.repetition = in.scope.eval(at)
		count, ok := wholeNumber(x.repetition.Value)
		if x.repetition.IsKnown() && (!ok || count > maxInstances) {
			x.repetition = unknown(edit.Refuse("The count of %s is not a number up to %d.", id, maxInstances))
			break
		}
		for i := range count {
			x.addKey(model.NumberValue(strconv.Itoa(i)))
		}
	}
	in.expansions[id] = x
	return x, nil
}

func (x *expansion) add(key model.Value, s *scope) *member {
	m := &member{expansion: x, key: key, scope: s}
	x.members, x.byKey[key.Text()] = append(x.members, m), m
	return m
}

// addKey adds an instance of which only the key is known.
func (x *expansion) addKey(key model.Value) *member {
	at, iterator := x.declaration.repetition()
	b := &binding{pair: iterator, key: result{Value: toCty(key)}, collection: at}
	if iterator == "each" {
		b.value = computed(cty.DynamicVal, key.Text(), x.repetition)
	}
	return x.add(key, x.in.scope.with(b))
}

func (x *expansion) repeats() bool {
	at, _ := x.declaration.repetition()
	return at.code != nil
}

// member returns the instance with a key. No key means all of them.
func (x *expansion) member(key model.Value) (*member, bool) {
	m, ok := x.byKey[key.Text()]
	switch _, iterator := x.declaration.repetition(); {
	case ok && m.key.Unset() == key.Unset():
		return m, true
	case !x.repeats():
		return nil, false
	case key.Unset() && len(x.members) == 1 && x.repetition.IsKnown():
		return x.members[0], true
	case key.Unset():
		if x.any == nil {
			at, _ := x.declaration.repetition()
			whichever := unknown(edit.Refuse("The diff does not say which instance of %s it means.", x.id))
			x.any = &member{expansion: x, scope: x.in.scope.with(&binding{pair: iterator, key: whichever, value: whichever, collection: at})}
		}
		return x.any, true
	case !x.repetition.IsKnown():
		return x.addKey(key), true
	default:
		return nil, false
	}
}

// membersOf returns a block's instances, and none if it cannot be expanded.
func (in *instance) membersOf(id blockID) []*member {
	if x, err := in.expand(id); err == nil {
		return x.all()
	}
	return nil
}

// children returns the instances of the modules that this one calls, as far as they can be loaded.
func (in *instance) children() (children []*instance) {
	for _, call := range in.module.each("module") {
		for _, m := range in.membersOf(call[0].id) {
			if child, err := m.module(); err == nil {
				children = append(children, child)
			}
		}
	}
	return children
}

// all returns the instances, as far as they can be told.
func (x *expansion) all() []*member {
	if !x.repetition.IsKnown() {
		for _, key := range x.in.keysOf(x.address(model.Value{})) {
			x.member(key)
		}
		if !x.in.listsAll || len(x.members) == 0 {
			_, iterator := x.declaration.repetition()
			x.member(otherKey(iterator))
		}
	}
	return x.members
}

func (x *expansion) address(key model.Value) model.Address {
	if x.id.kind == "module" {
		return model.Address{Modules: x.in.calls, Type: "module", Instance: model.Instance{Name: x.id.first, Key: key}}
	}
	a := model.Address{Modules: x.in.calls, Type: x.id.first, Instance: model.Instance{Name: x.id.second, Key: key}}
	if x.id.kind != "resource" {
		a.Mode = x.id.kind
	}
	return a
}

func (m *member) name() string { return m.address(m.key).String() }

// module returns the module instance that a call makes.
func (m *member) module() (*instance, error) {
	if m.child == nil {
		called, err := m.in.called(m.in.environment, m.in.module, m.in.calls, m.declaration)
		if err != nil {
			return nil, err
		}
		m.child = m.in.instantiate(called)
		m.child.calls = append(slices.Clip(m.in.calls), model.Instance{Name: m.id.first, Key: m.key})
		m.child.call, m.child.caller = m.declaration, m.scope
	}
	return m.child, nil
}

// called returns the module that a call in from names: a local one, or the copy that init installed.
func (s *sources) called(env *environment, from *module, calls []model.Instance, call declaration) (*module, error) {
	key, address := "", call.text("source")
	for _, outer := range calls {
		key += outer.Name + "."
	}
	key += call[0].id.first
	dir := path.Join(from.dir, address)
	if len(calls) >= maxModuleDepth {
		return nil, edit.Refuse("The modules call each other more than %d deep.", maxModuleDepth)
	}
	if !isLocal(address) {
		installed, ok := env.installed(s.folder)[key]
		if !ok || !installed.serves(address, call.text("version")) {
			return nil, edit.Refuse("The module %s is not installed as the program calls it. Run init, and settle can follow values through it.", key)
		}
		dir = path.Join(env.dataDir, installed.Dir)
	}
	m, err := s.module(dir)
	if err != nil && isLocal(address) && strings.HasPrefix(dir, "..") {
		return nil, edit.Refuse("settle cannot read the module %s (%v). With --root %s, it can.", key, err, s.folder.RootFor(dir))
	} else if err != nil {
		return nil, edit.Refuse("settle cannot read the module %s (%v).", key, err)
	}
	return m, nil
}

func isLocal(address string) bool {
	return strings.HasPrefix(address, "./") || strings.HasPrefix(address, "../")
}

// attribute returns what a reference to an instance's attribute or output gives.
func (m *member) attribute(name string) result {
	if m.id.kind == "module" {
		child, err := m.module()
		if err != nil {
			return unknown(err)
		}
		return child.remember(reference{"output", name}, func() result {
			d, err := child.module.declaration(blockID{kind: "output", first: name})
			if err != nil || d.attribute("value").code == nil {
				return failure(cmp.Or(err, errArgument))
			}
			return child.scope.eval(d.attribute("value"))
		})
	}
	if m.isPolicy() && (name == "json" || name == "minified_json") && m.policy().doubt == 0 {
		return m.policy()
	}
	return m.in.remember(reference{m.id.String(), m.key.String(), name}, func() result {
		refers := ofResource{edit.Refuse("The value refers to %s of %s.", name, m.name())}
		written := result{Value: cty.NullVal(cty.DynamicPseudoType)}
		if at := m.declaration.attribute(name); at.code != nil && m.id.kind == "resource" {
			if written = m.scope.eval(at); isSet(written.Value) && written.doubt == 0 {
				return result{Value: written.Value, why: refers}
			}
		}
		r := result{Value: cty.DynamicVal, why: refers}
		if planned := m.in.planned(m.name()).Field(name); planned.Kind() != model.Absent {
			r.Value = toCty(planned)
		}
		if !r.IsWhollyKnown() {
			r.doubt = mix(written.doubt, refers.Error())
		}
		return r
	})
}

// ofResource is the why of a value that is taken from a resource or a data source.
type ofResource struct{ error }

func (o ofResource) Unwrap() error { return o.error }

// whole returns all attributes or outputs of an instance.
func (m *member) whole() result {
	names := map[string]bool{}
	if m.id.kind == "module" {
		child, err := m.module()
		if err != nil {
			return unknown(err)
		}
		for _, output := range child.module.each("output") {
			names[output[0].id.first] = true
		}
	} else if planned := m.in.planned(m.name()); planned.Kind() == model.Object && !planned.Has(model.Partial) {
		for _, field := range planned.Fields() {
			names[field.Name] = true
		}
	} else {
		parts := []result{unknown(edit.Refuse("The value refers to %s, which the diff does not show whole.", m.name()))}
		for _, name := range m.names() {
			parts = append(parts, m.attribute(name))
		}
		return computed(cty.DynamicVal, "resource", parts...)
	}
	var keys, values []result
	for _, name := range slices.Sorted(maps.Keys(names)) {
		value := m.attribute(name)
		value.failed = false
		keys, values = append(keys, result{Value: cty.StringVal(name)}), append(values, value)
	}
	return site{}.object(keys, values, false)
}

// whole returns what a reference to the block gives.
func (x *expansion) whole() result {
	return x.in.remember(reference{x.id.kind, x.id.first, x.id.second}, func() result {
		if !x.repetition.IsKnown() {
			other, _ := x.member(model.Value{})
			return computed(cty.DynamicVal, x.id.String(), x.repetition, other.whole())
		}
		var keys, values []result
		for _, m := range x.members {
			keys, values = append(keys, result{Value: toCty(m.key)}), append(values, m.whole())
		}
		switch _, iterator := x.declaration.repetition(); {
		case !x.repeats():
			return values[0]
		case iterator == "count":
			return tuple(values)
		default:
			return site{}.object(keys, values, false)
		}
	})
}
