package hcl

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

// comparison finds what an edit moves in one environment. It evaluates only what reads, at any
// remove, text that has changed.
type comparison struct {
	moves []origin.Move
	// touched has, by module, whether it or one that it calls has an edited file.
	touched map[*module]bool
	// dataEdited says that a file other than a module's has changed.
	dataEdited bool
}

// twins is one module instance before and after the edit.
type twins struct {
	*comparison
	before, after *instance
	parent        *twins
	// repetitionDiffers says that the for_each of the call may give this instance another value.
	repetitionDiffers bool
	// tagsDiffer says that default tags may have changed, here or further out.
	tagsDiffer bool
	differing  map[reference]bool
}

func compare(before, after *world) []origin.Move {
	c := &comparison{touched: map[*module]bool{}}
	for name := range after.edited {
		c.dataEdited = c.dataEdited || !affix.Ends(name, tofuSuffixes...)
	}
	if was, is := before.settings(), after.settings(); was.doubt != is.doubt || !reconcile.Same(was.value, is.value) {
		return []origin.Move{{Environment: before.name, Address: "what Terragrunt gives the engine"}}
	}
	(&twins{comparison: c, before: before.root, after: after.root, differing: map[reference]bool{}}).compare()
	var broken []string
	for at := range after.clashes {
		if !before.clashes[at] {
			broken = append(broken, at.path)
		}
	}
	if len(broken) > 0 {
		c.moves = append(c.moves, origin.Move{Environment: before.name, Address: "whether the alternatives in " + slices.Min(broken) + " have one type"})
	}
	return c.moves
}

func (t *twins) report(move origin.Move) {
	move.Environment = t.before.name
	t.moves = append(t.moves, move)
}

// differs reports whether what a reference names may have changed.
func (t *twins) differs(r reference) bool {
	if known, ok := t.differing[r]; ok {
		return known
	}
	t.differing[r] = false // a cycle is unknown before and after
	var differs bool
	switch {
	case r == readsFile:
		differs = t.dataEdited
	case r == sumsFile:
		differs = true
	case r[0] == "var":
		differs = t.variableDiffers(r[1])
	case r[0] == "local":
		before, after := t.before.module.locals[r[1]], t.after.module.locals[r[1]]
		differs = (before.code == nil) != (after.code == nil) || before.code != nil && t.memberDiffers(before.code, after.code, r[1], false)
	case r[0] == "module":
		id := blockID{kind: "module", first: r[1]}
		differs = t.blockDiffers(id) || t.isTouched(t.before.module, t.before.calls, t.before.module.blocks[id])
	case r[0] == "data" && r[1] == policyType:
		differs = t.blockDiffers(blockID{r[0], r[1], r[2]})
	case r[0] != "data": // a data source is as the plan has it, and a change to its arguments is a move of its own
		differs = t.blockDiffers(blockID{"resource", r[0], r[1]})
	}
	t.differing[r] = differs
	return differs
}

func (t *twins) variableDiffers(name string) bool {
	if t.parent != nil && !t.blockDiffers(blockID{kind: "variable", first: name}) &&
		!t.parent.memberDiffers(t.before.call.setting(name), t.after.call.setting(name), name, t.repetitionDiffers) {
		return false
	}
	before, after := t.before.variable(name), t.after.variable(name)
	return !before.isSame(after)
}

func (t *twins) reads(c *code, part hclsyntax.Node, repetition bool) bool {
	return slices.ContainsFunc(c.references(part), func(r reference) bool { return t.differs(r) || repetition && r[0] == "each" })
}

func (t *twins) blockDiffers(id blockID) bool {
	before := t.before.module.blocks[id]
	return !slices.Equal(before, t.after.module.blocks[id]) || slices.ContainsFunc(before, func(c *code) bool { return t.reads(c, c.block, false) })
}

func (t *twins) memberDiffers(before, after *code, name string, repetition bool) bool {
	text, parts := before.written(name)
	if before != after {
		if edited, _ := after.written(name); edited != text {
			return true
		}
	}
	return slices.ContainsFunc(parts, func(part hclsyntax.Node) bool { return t.reads(before, part, repetition) })
}

// isTouched reports whether the module that a call names may evaluate otherwise for the same arguments.
func (t *twins) isTouched(from *module, calls []model.Instance, call declaration) bool {
	if call == nil {
		return false
	}
	m, err := t.before.called(t.before.environment, from, calls, call)
	if err != nil {
		return false
	}
	touched, known := t.touched[m]
	if !known {
		t.touched[m] = false
		inside := append(slices.Clip(calls), model.Instance{Name: call[0].id.first})
		touched = slices.ContainsFunc(m.files, func(f *parsedFile) bool {
			return t.after.isEdited(f) || slices.ContainsFunc(f.blocks, func(c *code) bool {
				return slices.ContainsFunc(c.references(c.block), func(r reference) bool { return r == sumsFile || r == readsFile && t.dataEdited })
			})
		}) || slices.ContainsFunc(m.each("module"), func(d declaration) bool { return t.isTouched(m, inside, d) })
		t.touched[m] = touched
	}
	return touched
}

func (t *twins) compare() {
	where := model.Address{Modules: t.before.calls}.Module()
	if where != "" {
		where += "."
	}
	if t.before.module.fault != nil && t.hasUnreadUsers() {
		t.report(origin.Move{Address: "what a file declares that does not parse (" + t.before.module.fault.Error() + ")", Unsure: true})
	}
	for _, provider := range t.before.module.each("provider") {
		if edited := t.after.module.blocks[provider[0].id]; edited != nil && t.blockDiffers(provider[0].id) {
			t.tagsDiffer = t.tagsDiffer || defaultTagsDiffer(t.before.scope.declared(provider), t.after.scope.declared(edited))
		}
	}
	if t.tagsDiffer && t.before.module.readsDefaultTags() {
		t.report(origin.Move{Address: "what reads the default tags in " + cmp.Or(strings.TrimSuffix(where, "."), "the root module"), Unsure: true})
	}
	for _, id := range t.before.module.ids {
		before, after := t.before.module.blocks[id], t.after.module.blocks[id]
		if after == nil {
			continue
		}
		switch id.kind {
		case "resource", "data", "ephemeral", "provider", "import":
			if t.blockDiffers(id) || t.tagsDiffer && id.kind == "resource" {
				t.compareInstances(id)
			}
		case "module":
			if t.differs(reference{"module", id.first}) || t.tagsDiffer {
				t.compareInstances(id)
			}
		case "variable":
			switch {
			case !t.differs(reference{"var", id.first}) && !t.reads(before[0], before[0].block, false): // a validation may read others
			case t.after.variable(id.first).failed && !t.before.variable(id.first).failed:
				t.report(origin.Move{Address: "whether " + where + id.String() + " has a value of its type"})
			case t.after.scope.invalid(after) && !t.before.scope.invalid(before):
				t.report(origin.Move{Address: where + id.String(), Invalid: true})
			}
		case "check":
			if t.blockDiffers(id) && t.after.scope.invalid(after) && !t.before.scope.invalid(before) {
				t.report(origin.Move{Address: where + id.String(), Warns: true})
			}
		case "terraform": // OpenTofu allows variables there
			if t.reads(before[0], before[0].block, false) {
				t.report(origin.Move{Address: "the backend"})
			}
		case "locals", "output":
			if id.kind == "output" && t.blockDiffers(id) && t.after.scope.invalid(after) && !t.before.scope.invalid(before) {
				t.report(origin.Move{Address: "a condition of " + where + id.String(), Invalid: true})
			}
			for _, name := range before.names() {
				at := after.attribute(name)
				if at.code == nil || id.kind == "output" && name != "value" || !t.memberDiffers(before[0], after[0], name, false) {
					continue
				}
				was, is := t.before.scope.eval(before.attribute(name)), t.after.scope.eval(at)
				switch reader := t.before.exported[id.first]; {
				case is.failed && !was.failed:
					t.report(origin.Move{Address: "whether " + at.file.Path + " can be evaluated"})
				case id.kind == "output" && t.parent == nil && reader != "" && !errors.As(was.why, new(ofResource)) && !was.RawEquals(is.Value): // one that shows a resource follows it
					t.report(origin.Move{Address: "the output " + id.first + ", which " + reader + " reads"})
				}
			}
		}
	}
}

// hasUnreadUsers reports whether a file of the module that does not parse may read what has changed.
func (t *twins) hasUnreadUsers() bool {
	in := t.before
	return slices.ContainsFunc(in.module.each("variable"), func(d declaration) bool { return t.differs(reference{"var", d[0].id.first}) }) ||
		slices.ContainsFunc(slices.Collect(maps.Keys(in.module.locals)), func(name string) bool { return t.differs(reference{"local", name}) })
}

func (t *twins) compareInstances(id blockID) {
	before, err := t.before.expand(id)
	after, afterErr := t.after.expand(id)
	if err != nil || afterErr != nil {
		if (err == nil) != (afterErr == nil) {
			t.report(origin.Move{Address: id.String()})
		} else if t.tagsDiffer && (id.kind == "resource" || id.kind == "module") {
			t.report(origin.Move{Address: "the tags of " + id.String(), Unsure: true})
		}
		return
	}
	repetition := false
	for _, name := range []string{"count", "for_each"} {
		repetition = repetition || t.memberDiffers(before.setting(name), after.setting(name), name, false)
	}
	var names []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(before.names(), after.names()...)))) {
		ignored := slices.Contains(metaArguments, name) || id.kind == "provider" && name == tagging.Block || id.kind == "import" && name == "to"
		if !ignored && t.memberDiffers(before.setting(name), after.setting(name), name, repetition) {
			names = append(names, name)
		}
	}
	stepsDiffer := slices.ContainsFunc(provisioningBlocks, func(name string) bool {
		return t.memberDiffers(before.setting(name), after.setting(name), name, repetition)
	})
	members := before.all()
	if !before.repetition.IsKnown() && before.repetition.doubt != after.repetition.doubt || len(after.all()) != len(members) {
		t.report(origin.Move{Address: "which instances there are of " + before.address(model.Value{}).String(), Unsure: !before.repetition.IsKnown()})
		return
	}
	for _, m := range members {
		twin, ok := after.byKey[m.key.Text()]
		switch {
		case !ok:
			t.report(origin.Move{Address: "which instances there are of " + before.address(model.Value{}).String()})
			return
		case m.isPolicy() && m.policy().doubt == 0 && twin.policy().doubt == 0: // what reads it moves
		case id.kind == "module":
			t.compareCalls(m, twin, names, repetition)
		default:
			if stepsDiffer && !slices.EqualFunc(m.provisioning(), twin.provisioning(), result.isSame) {
				t.report(origin.Move{Address: "a provisioner of " + m.name()})
			}
			if t.compareInputs(m, twin, names); twin.failsCondition() && !m.failsCondition() {
				t.report(origin.Move{Address: "a condition of " + m.name(), Invalid: true})
			}
		}
	}
}

// failsCondition reports whether a precondition or postcondition is known to fail. Self has what the block sets and what they read.
func (m *member) failsCondition() bool {
	lifecycle := firstBlock(m.declaration[0].block.Body, "lifecycle")
	if lifecycle == nil || firstBlock(lifecycle.Body, "postcondition") == nil {
		return m.scope.invalid(m.declaration)
	}
	names := slices.Clone(m.names())
	_ = hclsyntax.VisitAll(lifecycle.Body, func(node hclsyntax.Node) hcl.Diagnostics { // it reports nothing
		if e, ok := node.(*hclsyntax.ScopeTraversalExpr); ok && len(e.Traversal) > 1 && e.Traversal.RootName() == "self" {
			if step, ok := e.Traversal[1].(hcl.TraverseAttr); ok {
				names = append(names, step.Name)
			}
		}
		return nil
	})
	var keys, values []result
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if !slices.Contains(metaArguments, name) {
			value := m.attribute(name)
			value.failed = false
			keys, values = append(keys, result{Value: cty.StringVal(name)}), append(values, value)
		}
	}
	return m.scope.with(&binding{valueName: "self", value: site{}.object(keys, values, false)}).invalid(m.declaration)
}

// provisioningBlocks say what runs when a resource is created or destroyed, which no plan shows.
var provisioningBlocks = []string{"provisioner", "connection"}

// provisioning returns the values of the arguments in those blocks.
func (m *member) provisioning() (values []result) {
	for _, c := range m.declaration {
		blocks := slices.DeleteFunc(slices.Clone(c.block.Body.Blocks), func(b *hclsyntax.Block) bool { return !slices.Contains(provisioningBlocks, b.Type) })
		for ; len(blocks) > 0; blocks = append(blocks[1:], blocks[0].Body.Blocks...) {
			for _, name := range slices.Sorted(maps.Keys(blocks[0].Body.Attributes)) {
				values = append(values, m.scope.eval(site{c, blocks[0].Body.Attributes[name].Expr}))
			}
		}
	}
	return values
}

func (r result) isSame(other result) bool { return r.doubt == other.doubt && r.RawEquals(other.Value) }

func (t *twins) compareCalls(m, twin *member, names []string, repetition bool) {
	before, err := m.module()
	after, afterErr := twin.module()
	if err != nil || afterErr != nil {
		if t.tagsDiffer {
			t.report(origin.Move{Address: "the tags in " + m.name(), Unsure: true})
		}
		t.compareInputs(m, twin, names) // each argument counts as a property
		return
	}
	for _, name := range names {
		if _, declared := after.module.blocks[blockID{kind: "variable", first: name}]; !declared && !sets(m.setting(name).block.Body, name) {
			t.report(origin.Move{Address: "whether " + m.name() + " is valid"})
		}
	}
	(&twins{t.comparison, before, after, t, repetition, t.tagsDiffer, map[reference]bool{}}).compare()
}

func (t *twins) compareInputs(m, twin *member, names []string) {
	before, after := m.inputs(), twin.inputs()
	var tags *tagsMove
	if t.tagsDiffer && m.id.kind == "resource" && defaultTagsDiffer(m.provider(), twin.provider()) {
		tags = new(retagging(m, twin))
		if was, is := repeatedTags(m, twin); len(is.Fields()) > 0 {
			t.report(origin.Move{Address: m.name(), Property: tagging.All, Before: was, After: is, Resends: true, Term: propertyTerm{before, tagging.All}})
		}
		names = slices.Compact(slices.Sorted(slices.Values(append(slices.Clip(names), tagging.Own, tagging.All))))
	}
	for _, name := range names {
		was, is := before.property(name), after.property(name)
		if tags != nil && name == tagging.Own {
			is = tags.own
		} else if tags != nil && name == tagging.All {
			was, is = tags.was, tags.is
		}
		unsure := is.doubt != 0 && is.doubt != was.doubt || is.failed && !was.failed
		if !unsure && reconcile.Same(was.value, is.value) {
			continue
		}
		move := origin.Move{Address: m.name(), Property: name, Before: was.value, After: is.value, Unsure: unsure, Term: propertyTerm{before, name}}
		switch m.id.kind {
		case "import":
			move.Address, move.Property = "an import", origin.ImportID
		case "provider":
			move.Address = "the provider " + m.id.first
		default:
			if len(t.before.aliases) > 0 {
				move.Aliases = t.before.aliases[m.address(m.key).Block().String()].covering(m.address(m.key))
			}
		}
		t.report(move)
	}
}

// propertyTerm is one member of a body.
type propertyTerm struct {
	body *bodyTerm
	name string
}

func (p propertyTerm) At(path model.Path) model.Value { return p.body.property(p.name).value.At(path) }
func (propertyTerm) Node() *syntax.Node               { return nil }
func (propertyTerm) Hop() model.Hop                   { return model.Hop{} }

func (p propertyTerm) Back(goal reconcile.Goal) (leads, error) {
	return leads{{Term: p.body, Goal: goal.Under(model.Step{Name: p.name})}}, nil
}

// spellings has the addresses by which edits name instances of one block otherwise than the engine
// would today: without a key, as in a validation error, or with the index of an old release.
type spellings map[string]model.Address

func (s spellings) covering(instance model.Address) (found []string) {
	covers := func(a, b model.Instance) bool { return a.Key.Unset() || a.Key.Equal(b.Key) }
	for _, text := range slices.Sorted(maps.Keys(s)) {
		if a := s[text]; covers(a.Instance, instance.Instance) && slices.EqualFunc(a.Modules, instance.Modules, covers) {
			found = append(found, text)
		}
	}
	return found
}
