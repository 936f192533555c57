package hcl

import (
	"path/filepath"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// key is one step of a reference. Its site is set if it is computed.
type key struct {
	result
	at site
}

// referent is what the start of a reference names, and the keys that are left to go into it.
type referent struct {
	result
	// back hands a goal for the named value on to where that is given. It may be nil.
	back func(reconcile.Goal) ([]origin.Lead, error)
	keys []key
}

// refer follows a chain of attributes and indexes as far as it names things in the program, so that
// no more of those is evaluated than it reads.
func (s *scope) refer(at site) referent {
	var keys []key
	for {
		switch e := bare(at.expr).(type) {
		case *hclsyntax.IndexExpr:
			keys, at = append([]key{{s.eval(at.in(e.Key)), at.in(e.Key)}}, keys...), at.in(e.Collection)
		case *hclsyntax.RelativeTraversalExpr:
			keys, at = append(keysOf(e.Traversal), keys...), at.in(e.Source)
		case *hclsyntax.ScopeTraversalExpr:
			return s.named(at, e.Traversal.RootName(), append(keysOf(e.Traversal[1:]), keys...))
		default:
			return referent{s.eval(at), s.inner(at).leadTo, keys}
		}
	}
}

func keysOf(traversal hcl.Traversal) []key {
	keys := make([]key, len(traversal))
	for i, step := range traversal {
		keys[i].Value = keyOf(step)
	}
	return keys
}

func (r referent) value(at site) result {
	value := r.result
	for _, k := range r.keys {
		value = at.selected(value, k.result)
	}
	return value
}

// cutName takes the first key, if it is a name.
func cutName(keys []key) (name string, rest []key) {
	if len(keys) == 0 || !isString(keys[0].Value) {
		return "", keys
	}
	return keys[0].AsString(), keys[1:]
}

func (s *scope) named(at site, root string, keys []key) referent {
	if binder := s.binder(root); binder != nil {
		return binder.iterator(at, root, keys)
	}
	name, rest := cutName(keys)
	switch {
	case s.unit != nil && (root != "local" || name == ""):
		return s.inUnit(at, root, keys)
	case root == "var":
		return referent{s.variable(name), func(goal reconcile.Goal) ([]origin.Lead, error) { return s.variableBack(name, goal) }, rest}
	case root == "local":
		return referent{s.local(name), s.instance.scope.term(s.module.locals[name]).leadTo, rest}
	case root == "path" || root == "terraform" || root == "tofu":
		return referent{result: s.setting(root + "." + name), keys: rest}
	case root == "module":
		return s.block(at, blockID{kind: root, first: name}, rest)
	case root == "data" || root == "ephemeral":
		second, rest := cutName(rest)
		return s.block(at, blockID{root, name, second}, rest)
	default:
		return s.block(at, blockID{"resource", root, name}, rest)
	}
}

func (in *instance) local(name string) result {
	at, ok := in.module.locals[name]
	switch {
	case !ok && in.module.fault != nil, in.module.faultyOverride:
		return unknown(unreadable(in.module.fault))
	case !ok:
		return failure(edit.Refuse("The program does not declare local.%s.", name))
	}
	return in.remember(reference{"local", name}, func() result { return in.scope.eval(at) })
}

func (in *instance) setting(name string) result {
	text := "."
	switch name {
	case "path.module":
		relative, _ := filepath.Rel(in.folder.Abs(in.root.module.dir), in.folder.Abs(in.module.dir)) // both are absolute
		text = filepath.ToSlash(relative)
	case "path.cwd":
		text = filepath.ToSlash(in.folder.Abs(in.dataDir))
	case "terraform.workspace", "tofu.workspace":
		text = in.workspace
	case "path.root":
	default:
		return unknown(edit.Refuse("settle does not know %s.", name))
	}
	return result{Value: cty.StringVal(text)}
}

// iterator resolves a name that this scope binds.
func (s *scope) iterator(at site, name string, keys []key) referent {
	b := s.bound
	part, rest := cutName(keys)
	switch {
	case name == b.keyName:
		part, rest = "key", keys
	case name == b.valueName:
		part, rest = "value", keys
	case name == "count" && part == "index":
		return referent{result: b.key, keys: rest}
	case name == "count":
		return referent{result: at.fault("invalid attribute of count")}
	case part == "":
		both := gathered(cty.ObjectVal(map[string]cty.Value{"key": b.key.Value, "value": b.value.Value}), b.key, b.value)
		return referent{result: both, keys: keys}
	}
	if part == "key" {
		return referent{b.key, func(goal reconcile.Goal) ([]origin.Lead, error) { return s.elementBack(goal, true) }, rest}
	}
	return referent{b.value, func(goal reconcile.Goal) ([]origin.Lead, error) { return s.elementBack(goal, false) }, rest}
}

// around returns the scope in which the collection of this one's binding is evaluated.
func (s *scope) around() *scope {
	if s.bound.of != nil {
		return s.bound.of
	}
	return s.outer
}

// element returns the collection that this scope binds an element of, and the step to that element.
func (s *scope) element() (*term, model.Step) {
	collection := s.around().term(s.bound.collection)
	if isString(s.bound.key.Value) && !isSequence(collection.result().Value) {
		return collection, model.Step{Kind: model.KeyStep, Name: s.bound.key.AsString()}
	}
	return collection, model.Step{Kind: model.IndexStep, Index: s.bound.index}
}

func (s *scope) elementBack(goal reconcile.Goal, isKey bool) ([]origin.Lead, error) {
	if s.bound.hole {
		return []origin.Lead{{Term: hole{s.bound, isKey}, Goal: goal}}, nil
	}
	if s.bound.key.doubt != 0 {
		return nil, s.bound.key.why
	}
	collection, step := s.element()
	collection.inner = true
	switch value := collection.result(); {
	case !value.IsKnown() && !isKey:
		return nil, value.why
	case isKey && !value.Type().IsSetType(), len(goal.Path) == 0 && goal.Op == reconcile.Remove:
		return nil, nil
	}
	return collection.leadTo(goal.Under(step))
}

// block resolves a reference to a resource, a data source or a module call.
func (s *scope) block(at site, id blockID, keys []key) referent {
	x, err := s.expand(id)
	if err != nil {
		return referent{result: unknown(err)}
	}
	var instanceKey model.Value
	rest := keys
	if x.repeats() {
		if len(keys) == 0 || keys[0].doubt != 0 || !isSet(keys[0].Value) {
			return referent{x.whole(), x.back, keys}
		}
		instanceKey, rest = toModel(keys[0].Value), keys[1:]
	}
	m, ok := x.member(instanceKey)
	name, inside := cutName(rest)
	switch {
	case !ok:
		return referent{result: at.fault("invalid index")}
	case name == "":
		return referent{m.whole(), m.back, rest}
	}
	return referent{m.attribute(name), func(goal reconcile.Goal) ([]origin.Lead, error) {
		return m.back(goal.Under(model.Step{Name: name}))
	}, inside}
}

func (x *expansion) back(goal reconcile.Goal) ([]origin.Lead, error) {
	if len(goal.Path) > 1 {
		step := model.StringValue(goal.Path[0].Name)
		if goal.Path[0].Kind == model.IndexStep {
			step = model.NumberValue(strconv.Itoa(goal.Path[0].Index))
		}
		if m, ok := x.member(step); ok {
			return m.back(goal.At(goal.Path[1:]))
		}
	}
	return nil, edit.Refuse("The value refers to %s.", x.address(model.Value{}))
}

// back follows a reference into a module's output, or into what the program gives another resource.
// A reference to a resource is never overwritten, since it also orders the two.
func (m *member) back(goal reconcile.Goal) ([]origin.Lead, error) {
	name := goal.Path.Root()
	refers := edit.Refuse("The value refers to %s of %s.", name, m.name())
	switch {
	case name == "":
		return nil, edit.Refuse("The value refers to %s.", m.name())
	case m.isPolicy():
		return m.policyBack(goal.At(goal.Path[1:]))
	case m.id.kind == "resource" && m.declaration.attribute(name).code != nil:
		return []origin.Lead{{Term: m.scope.term(m.declaration.attribute(name)), Goal: goal.At(goal.Path[1:]), Aside: true}}, refers
	case m.id.kind != "module":
		return nil, refers
	}
	child, err := m.module()
	if err != nil {
		return nil, err
	}
	output, err := child.module.declaration(blockID{kind: "output", first: name})
	if err != nil {
		return nil, err
	}
	return child.scope.inner(output.attribute("value")).leadTo(goal.At(goal.Path[1:]))
}
