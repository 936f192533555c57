package hcl

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/tree"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// metaArguments are the engine's own, and no property. A provisioner among them would run commands.
var metaArguments = []string{"count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection", "dynamic"}

// job is an edit, aimed at the block that has to change: the resource's, or a module call's.
type job struct {
	op         edit.Op
	path       model.Path
	old, value model.Value
	ordered    bool
	outcome    *edit.Outcome

	module *module
	part   part
	// key is the only instance that may change. It is absent if the edit is for the whole block.
	key instanceKey
	// unset is the code for what an argument is when the block leaves it out.
	unset string
}

func (j *job) removes() bool { return j.op == edit.Remove }

func (j *job) wanted() model.Value {
	if j.removes() {
		return model.NullValue()
	}
	return j.value
}

func (j *job) note(caveat string) {
	if !strings.Contains(j.outcome.Caveat, caveat) {
		j.outcome.Caveat = strings.TrimSpace(j.outcome.Caveat + " " + caveat)
	}
}

func (j *job) refuse(reason error) { j.outcome.Refusal, j.outcome.Caveat = reason.Error(), "" }

// plan finds the block for an edit. It returns no job if there is nothing to do.
func (a *applying) plan(e edit.Edit, outcome *edit.Outcome) (*job, error) {
	if err := tree.Check(e); err != nil {
		return nil, err
	}
	at, place, err := a.locate(e.Resource.Address)
	if outcome.Place = place; err != nil {
		return nil, err
	}
	if root := e.Path.Root(); !isName(root) || slices.Contains(metaArguments, root) {
		return nil, tree.Refuse("%q is not a property of the resource.", root)
	}
	j := &job{op: e.Op, ordered: e.Ordered, path: slices.Clone(e.Path), old: normalized(e.Old), value: normalized(e.Value), outcome: outcome, unset: "null"}
	for i := range j.path {
		j.path[i].Name = cty.NormalizeString(j.path[i].Name)
	}
	for s := at; s != nil; s = s.caller {
		if s.repeats() && s.key.Unset() {
			j.note(everyInstance(s.declaration[0]))
		}
	}
	if e.Op == edit.Ignore {
		return j, a.aimIgnore(j, at)
	}
	return a.aim(j, at)
}

func (a *applying) aimIgnore(j *job, at *site) error {
	if at.declaration[0].id.kind != "resource" {
		return tree.Refuse("A data source has no ignore_changes.")
	}
	j.module, j.part = at.module, at.last(func(body *hclsyntax.Body) bool { return ignoreChanges(body) != nil })
	if j.outcome.Place = j.part.place(); ignoreChanges(j.part.block.Body) != nil {
		j.outcome.Place = j.part.file.Position(ignoreChanges(j.part.block.Body).NameRange.Start.Byte)
	}
	shared, err := a.inSharedModule(at)
	if shared {
		j.note("It is ignored in every use of the module " + at.module.dir + ".")
	} else if at.repeats() && !at.key.Unset() {
		j.note("It is ignored for every instance of " + j.part.id.String() + ".")
	}
	return err
}

// aim settles on the site's block, or moves on to the module's call if others share that block.
func (a *applying) aim(j *job, at *site) (*job, error) {
	j.module, j.part = at.module, at.setting(j.path.Root())
	written := a.original(j.part, at.module)
	j.outcome.Place = j.part.file.Position(written.root.Offset(j.path))
	if j.removes() && len(j.path) == 1 && setTwice(at.declaration, j.path.Root()) {
		return nil, tree.Refuse("%s is set both in the declaration and in an override file.", j.path)
	}
	shared, err := a.inSharedModule(at)
	switch {
	case err != nil:
		return nil, err
	case shared:
		return a.aimAtCaller(j, at, written)
	case at.repeats():
		j.key = at.key
	case at.caller != nil:
		return a.aimThroughVariable(j, at, written), nil
	}
	return j, nil
}

// aimThroughVariable moves on to the call of a module that is used once, if only that can take the edit.
func (a *applying) aimThroughVariable(j *job, at *site, written *code) *job {
	if _, err := j.apply(written); err == nil {
		return j
	}
	trial, outcome := *j, *j.outcome
	moved, err := a.aimAtCaller(&trial, at, written)
	if err != nil {
		*j.outcome = outcome
		return j
	}
	return moved
}

func everyInstance(p part) string { return "It applies to every instance of " + p.id.String() + "." }

func setTwice(d declaration, name string) bool {
	others := slices.DeleteFunc(slices.Clone(d), func(p part) bool { return !sets(p.block.Body, name) })
	return len(others) > 1
}

// aimAtCaller turns an edit of a value that is a plain var.x into one of the call's argument x.
func (a *applying) aimAtCaller(j *job, at *site, written *code) (*job, error) {
	if result, err := j.apply(written); err == nil && len(result.Splices) == 0 {
		return nil, nil
	}
	value, rest, _ := tree.Cursor{Node: written.root}.Follow(j.path, nil) // it stops at the variable
	name, whole := variableIn(written.expressions[value.Node])
	if !whole {
		return nil, tree.Refuse("The module %s is used more than once, and %s is not one of its variables, so the edit would change the other uses too.", at.module.dir, j.path)
	}
	if at.repeats() || at.module.variableUses()[name] != 1 {
		return nil, tree.Refuse("The module %s is used more than once, and its variable %s sets more than this one value.", at.module.dir, name)
	}
	variable, err := at.module.declaration(blockID{kind: "variable", first: name})
	if err != nil {
		return nil, err
	}
	if err := j.passThrough(variable, at.caller, rest); err != nil {
		return nil, err
	}
	return a.aim(j, at.caller)
}

// passThrough makes the job one for a module's variable, at path rest inside it.
func (j *job) passThrough(variable declaration, call *site, rest model.Path) error {
	name := variable[0].id.first
	j.path, j.unset = append(model.Path{}.Name(name), rest...), "null"
	if j.removes() && len(rest) == 0 {
		j.op, j.value = edit.Set, model.NullValue() // left out, the argument would take its default
	}
	if nullable := variable.attribute("nullable"); nullable != nil && len(rest) == 0 && j.value.Kind() == model.Null {
		if value, _ := constant(nullable.Expr); value.Text() != "true" {
			return tree.Refuse("The module's variable %s cannot be null.", name)
		}
	}
	if fallback := variable.attribute("default"); fallback != nil && call.attribute(name) == nil {
		given := readBlock(variable.setting("default").file, variable.setting("default").block, variable[0], nil).root.Child("default").Given()
		if !given.Known() || len(rest) > 0 && !given.Empty() {
			return tree.Refuse("The value comes from the default of the module's variable %s, which other uses share.", name)
		}
		j.unset = inline(given)
		j.old = model.Value{} // nothing of it is in the call yet
	}
	return nil
}

// apply works the job out for the whole block.
func (j *job) apply(c *code) (tree.Result, error) {
	switch root := (tree.Cursor{Node: c.root}); j.op {
	case edit.Ignore:
		return c.ignore(j.path, j.ordered)
	case edit.Remove:
		return root.Remove(j.path)
	default:
		return root.Set(j.path, j.old, j.value)
	}
}
