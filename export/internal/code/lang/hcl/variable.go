package hcl

import (
	"bytes"
	"cmp"
	"os"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// layer is a place that gives a module its variables: a var file, a module call, a unit's inputs.
type layer interface {
	// lookup returns a variable's value as it is given, and whether it is.
	lookup(name string) (result, bool)
	// term is the object of all that is given.
	term() origin.Term
}

// arguments is a layer that is written as a block's or a file's arguments.
type arguments struct {
	scope *scope
	declaration
}

func (a *arguments) lookup(name string) (result, bool) {
	if at := a.attribute(name); at.code != nil {
		return a.scope.eval(at), true
	}
	return result{}, false
}

func (a *arguments) term() origin.Term { return a.scope.declared(a.declaration) }

// layers returns what gives the module its variables, the strongest last.
func (in *instance) layers() []layer {
	if in.call != nil {
		return []layer{&arguments{in.caller, in.call}}
	}
	return in.inputs
}

// given returns a variable's value before conversion, and the layer that gives it, or nil for the default.
func (in *instance) given(d declaration, layers []layer) (result, layer) {
	name := d[0].id.first
	for _, l := range slices.Backward(layers) {
		r, ok := l.lookup(name)
		replacesNull := ok && d.text("nullable") == "false"
		if fallback := d.attribute("default"); replacesNull && !r.IsKnown() && fallback.code != nil {
			r = r.or(in.scope.eval(fallback))
		}
		if ok && (!replacesNull || !r.IsNull()) {
			return r, l
		}
	}
	switch fallback := d.attribute("default"); {
	case fallback.code != nil:
		return in.scope.eval(fallback), nil
	case in.call != nil:
		return failure(edit.Refuse("The call of the module %s does not pass %s.", in.call[0].id.first, name)), nil
	default:
		return unknown(edit.Refuse("var.%s has no value in the files. If it comes from a var file, name that with --var-file.", name)), nil
	}
}

func (in *instance) variable(name string) result {
	return in.remember(reference{"var", name}, func() result {
		d, err := in.module.declaration(blockID{kind: "variable", first: name})
		if err != nil {
			return unknown(err)
		}
		if outside, ok := in.outside[name]; ok && in.call == nil {
			return converted(d, outside)
		}
		r, _ := in.given(d, in.layers())
		if d.isSecret() && r.why == nil {
			r.why = edit.Refuse("The value comes from var.%s, which is sensitive.", name)
		}
		return converted(d, r)
	})
}

// or returns a result whose unknown parts may turn out to be what the fallbacks give, and so change with those.
func (r result) or(fallbacks ...result) result {
	for _, fallback := range fallbacks {
		r.doubt = mix(r.doubt+fallback.doubt*2, toModel(fallback.Value).String())
	}
	return r
}

// isSecret reports whether a variable is declared as one that the engine does not show.
func (d declaration) isSecret() bool {
	return d.text("sensitive") == "true" || d.text("ephemeral") == "true"
}

// converted gives a value the variable's type.
func converted(d declaration, r result) result {
	at := d.attribute("type")
	if at.code == nil || r.failed {
		return r
	}
	to, defaults, diagnostics := typeexpr.TypeConstraintWithDefaults(at.expr)
	if diagnostics.HasErrors() {
		return r // a bare list or map, or a quoted type, of old
	}
	value, err := conform(r.Value, to, defaults)
	if err != nil && r.doubt != 0 {
		return computed(cty.DynamicVal, "var", r)
	} else if err != nil {
		return at.fault("invalid value for variable")
	}
	if r.Value = value; r.doubt != 0 && value.IsWhollyKnown() {
		r.doubt = 0
	}
	return r
}

func (in *instance) variableBack(name string, goal reconcile.Goal) (leads []origin.Lead, _ error) {
	d, err := in.module.declaration(blockID{kind: "variable", first: name})
	if err != nil {
		return nil, err
	}
	if outside, ok := in.outside[name]; ok && in.call == nil {
		return nil, in.refuseOutside(d, outside, goal)
	}
	if d.isSecret() && goal.Op != reconcile.Remove {
		return nil, edit.Refuse("The value comes from var.%s, which is sensitive.", name)
	}
	if in.call == nil && slices.Contains(in.taken[name], goal.Value.Text()) {
		return nil, edit.Refuse("The value comes from var.%s, which would then name another environment. %s", name, checkTarget)
	}
	layers := in.layers()
	raw, giver := in.given(d, layers)
	if giver == nil && d.attribute("default").code == nil {
		return nil, raw.why
	}
	if outside, set := in.overridden[name]; set && in.call == nil && (outside.overFiles || giver == nil) {
		return nil, edit.Refuse("%s sets var.%s, so an edit here would not reach its runs. Change it there too.", outside.by, name)
	}
	if file := in.generatedVarFile(name); in.call == nil && file != "" {
		return nil, edit.Refuse("Terragrunt generates %s, which sets var.%s. Change it in that generate block.", file, name)
	}
	goal = unconverted(d, goal, in.variable(name).Value, raw.Value)
	step := model.Step{Name: name}
	if giver != nil {
		leads = []origin.Lead{{Term: giver.term(), Goal: goal.Under(step), Passed: in.call != nil}}
	}
	passed := goal
	if len(goal.Path) == 0 && goal.Op == reconcile.Remove {
		passed = reconcile.Goal{Value: model.NullValue(), Old: goal.Old} // left out, it takes the default
	}
	for _, l := range slices.Backward(layers) {
		if l == giver {
			break
		}
		leads = append(leads, origin.Lead{Term: unpassed{l.term(), name, raw}, Goal: passed.Under(step), Shadows: giver != nil && len(goal.Path) > 0})
	}
	if fallback := (origin.Lead{Term: in.scope.term(d.attribute("default")), Goal: goal}); giver == nil && in.ownsDefault(d) {
		leads = append([]origin.Lead{fallback}, leads...)
	} else if giver == nil {
		leads = append(leads, fallback)
	}
	return leads, nil
}

// refuseOutside says why a goal is not met in a variable that the plan took from elsewhere than the files as they are now.
func (in *instance) refuseOutside(d declaration, outside result, goal reconcile.Goal) error {
	name, why := d[0].id.first, outside.why
	given, giver := in.given(d, in.inputs)
	if given.doubt != 0 || giver == nil && os.Getenv("TF_VAR_"+name) != "" {
		return why
	}
	path := goal.Path
	if goal.Op != reconcile.Set && len(path) > 0 && path[len(path)-1].Kind == model.IndexStep {
		path = path[:len(path)-1] // the other elements shift
	}
	now, planned := valueAt(converted(d, given).Value, path), valueAt(converted(d, outside).Value, path)
	changed := !reconcile.Same(now, planned)
	if (changed || goal.Op == reconcile.Set) && reconcile.Same(now, reconcile.Apply(planned, goal.At(goal.Path[len(path):]))) {
		why = edit.RefuseAlready("The program gives var.%s this value already, and the plan has another. If it was edited since, nothing is left but to plan again; "+
			"if not, -var, TF_VAR_%[1]s or a var file to name with --var-file overrides it.", name)
	}
	if changed && giver != nil && why != nil {
		return origin.Outdated{Why: why}
	}
	return why
}

// ownsDefault reports whether a variable's default is the best place for this instance's value. One that other callers or
// environments take is the last choice: even if none of them moves now, it would be their setting from then on.
func (in *instance) ownsDefault(d declaration) bool {
	return in.call == nil && in.unitFile == "" && (len(in.varFiles) == 0 || in.isShared == nil || !in.isShared(d[0].place().File))
}

// unpassed is a layer that could give a variable, with the value that the variable has without it.
type unpassed struct {
	origin.Term
	name  string
	value result
}

func (u unpassed) At(path model.Path) model.Value {
	if len(path) == 0 {
		return u.Term.At(path)
	}
	return valueAt(u.value.Value, path[1:])
}

func (u unpassed) IsDerived() bool { return u.value.why != nil }

func (u unpassed) Hop() model.Hop {
	hop := u.Term.Hop()
	hop.Text, hop.Note = u.name, "not passed"
	return hop
}

func (u unpassed) Conditions() []syntax.Condition { return conditionsOf(u.Term) }

func (u unpassed) Back(goal reconcile.Goal) (leads, error) {
	found, err := u.Term.Back(goal)
	for i, lead := range found {
		found[i] = shadowing(lead, goal, u.value)
	}
	return found, err
}

// shadowing makes a lead that would add a variable, for a goal inside it, add the rest of its present value too.
// The new variable replaces the old as a whole, so a member that is left out would lose its setting.
func shadowing(lead origin.Lead, goal reconcile.Goal, present result) origin.Lead {
	above := len(lead.Goal.Path) - len(goal.Path)
	if len(goal.Path) > 1 && above >= 0 && lead.Goal.Path[above:].Equal(goal.Path) && lead.Term.At(lead.Goal.Path[:above+1]).Unset() {
		lead.Term, lead.Shadows = shadow{lead.Term, lead.Goal.Path[:above+1], present}, true
	}
	return lead
}

// shadow is a term that could give a variable at a path, with the value that the variable has without it.
type shadow struct {
	origin.Term
	path  model.Path
	value result
}

func (s shadow) At(path model.Path) model.Value {
	if !path.HasPrefix(s.path) {
		return s.Term.At(path)
	}
	return valueAt(s.value.Value, path[len(s.path):])
}

func (s shadow) IsDerived() bool { return s.value.why != nil }

func (s shadow) Back(goal reconcile.Goal) (leads, error) {
	found, err := s.Term.Back(goal)
	for i, lead := range found {
		found[i] = shadowing(lead, goal.At(goal.Path[len(s.path)-1:]), s.value)
	}
	return found, err
}

// unconverted restates a goal for a variable's value as it is written: a set has another order
// there, and an optional attribute may be left to its default.
func unconverted(d declaration, goal reconcile.Goal, value, raw cty.Value) reconcile.Goal {
	path := slices.Clone(goal.Path)
	for i, step := range goal.Path {
		if !isSet(raw) && (isSequence(value) || isSet(value) && value.Type().IsMapType()) && value.LengthInt() > 0 {
			return goal.At(goal.Path[i:]).Whole(withoutOptionalNulls(toModel(value), d.typeAt(goal.Path[:i]))).At(path[:i])
		}
		member, ok := memberAt(value, step)
		if isSet(value) && value.Type().IsSetType() && isSequence(raw) && !raw.Type().IsSetType() {
			if path[i] = reconcile.End; ok && (goal.Op != reconcile.Insert || i+1 < len(path)) {
				whole := toModel(member)
				path[i].Index = max(0, slices.IndexFunc(raw.AsValueSlice(), func(v cty.Value) bool { return within(toModel(v), whole) }))
			}
		}
		if !ok {
			break
		}
		if raw, ok = memberAt(raw, path[i]); !ok {
			raw = cty.NullVal(cty.DynamicPseudoType)
		}
		value = member
	}
	return goal.At(path)
}

// typeAt returns the declared type of a part of a variable, or the dynamic one.
func (d declaration) typeAt(path model.Path) cty.Type {
	t := cty.DynamicPseudoType
	if at := d.attribute("type"); at.code != nil {
		t, _, _ = typeexpr.TypeConstraintWithDefaults(at.expr) // it is dynamic where it is faulty
	}
	for _, step := range path {
		t = memberType(t, step.Name)
	}
	return t
}

func memberType(t cty.Type, name string) cty.Type {
	switch {
	case t.IsCollectionType():
		return t.ElementType()
	case t.IsObjectType() && t.HasAttribute(name):
		return t.AttributeType(name)
	default:
		return cty.DynamicPseudoType
	}
}

// withoutOptionalNulls leaves out the attributes that conversion to a type fills in with null.
func withoutOptionalNulls(v model.Value, t cty.Type) model.Value {
	return v.Transform(func(f model.Field) model.Field {
		if f.Value.Kind() == model.Null && t.IsObjectType() && t.HasAttribute(f.Name) && t.AttributeOptional(f.Name) {
			return model.Field{}
		}
		f.Value = withoutOptionalNulls(f.Value, memberType(t, f.Name))
		return f
	})
}

// within reports whether whole is part with defaults filled in.
func within(part, whole model.Value) bool {
	if part.Kind() != model.Object {
		return part.Unset() || reconcile.Same(part, whole) || part.Kind() == model.List && len(part.Fields()) == len(whole.Fields())
	}
	return !slices.ContainsFunc(part.Fields(), func(f model.Field) bool { return !within(f.Value, whole.Field(f.Name)) })
}

// invalid reports whether one of a variable's validations, or of a resource's or an output's conditions, is known to fail.
func (s *scope) invalid(d declaration) bool {
	holder := cmp.Or(firstBlock(d[0].block.Body, "lifecycle"), d[0].block)
	if !slices.Contains([]string{"variable", "output", "check"}, d[0].id.kind) && holder == d[0].block {
		return false
	}
	return slices.ContainsFunc(holder.Body.Blocks, func(b *hclsyntax.Block) bool {
		condition := b.Body.Attributes["condition"]
		if condition == nil {
			return false
		}
		holds, known := truth(s.eval(site{d[0], condition.Expr}))
		return known && !holds
	})
}

// markedSensitive returns the arguments of the module's calls of sensitive.
func (m *module) markedSensitive() (marked []site) {
	for _, file := range m.files {
		if !bytes.Contains(file.file.Bytes, []byte("sensitive(")) {
			continue
		}
		for _, c := range file.blocks {
			_ = hclsyntax.VisitAll(c.block, func(node hclsyntax.Node) hcl.Diagnostics { // it finds no faults
				if call, ok := node.(*hclsyntax.FunctionCallExpr); ok && call.Name == "sensitive" && len(call.Args) == 1 {
					marked = append(marked, site{c, call.Args[0]})
				}
				return nil
			})
		}
	}
	return marked
}
