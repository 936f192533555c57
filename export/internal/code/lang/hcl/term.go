package hcl

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// term is an expression in a scope.
type term struct {
	*scope
	at site
	// inner marks a part of a larger expression, which is changed only if it is written out.
	inner bool
}

type leads = []origin.Lead

func (s *scope) term(at site) *term {
	if at.code != nil {
		at.expr = bare(at.expr)
	}
	return &term{scope: s, at: at}
}

func (s *scope) inner(at site) *term {
	t := s.term(at)
	t.inner = true
	return t
}

// part returns the term of an expression inside this one.
func (t *term) part(expr hclsyntax.Expression) *term { return t.scope.inner(t.at.in(expr)) }

// member returns the term of an element or a member's value, which stands on its own.
func (t *term) member(expr hclsyntax.Expression) *term { return t.term(t.at.in(expr)) }

func (t *term) lead(goal reconcile.Goal) origin.Lead { return origin.Lead{Term: t, Goal: goal} }

func (t *term) aside(goal reconcile.Goal) origin.Lead {
	return origin.Lead{Term: t, Goal: goal, Aside: true}
}

func (t *term) leadTo(goal reconcile.Goal) (leads, error) {
	if t.at.code == nil {
		return nil, nil
	}
	return leads{t.lead(goal)}, nil
}

func (t *term) result() result { return t.eval(t.at) }

func (t *term) At(path model.Path) model.Value { return valueAt(t.result().Value, path) }

func (t *term) IsDerived() bool { return t.result().why != nil }

func (t *term) IsFormula() bool {
	switch e := t.at.expr.(type) {
	case *hclsyntax.TemplateExpr, *hclsyntax.ForExpr:
		return len(e.Variables()) > 0
	case *hclsyntax.FunctionCallExpr:
		if e.Name == "format" || e.Name == "join" {
			return len(e.Variables()) > 0
		}
	}
	return slices.ContainsFunc(t.at.expr.Variables(), func(read hcl.Traversal) bool { return t.binder(read.RootName()) != nil })
}

func (t *term) Node() *syntax.Node {
	node := t.at.node(t.at.expr)
	if node != nil && t.inner && node.Kind == syntax.Expression && node.Document == nil || t.namesTest() {
		return nil
	}
	return node
}

func (t *term) Hop() model.Hop {
	hop := model.Hop{Position: model.Position{File: t.at.file.Path, Line: t.at.line()}}
	switch e := t.at.expr.(type) {
	case *hclsyntax.ScopeTraversalExpr, *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr:
		hop.Text = spellReference(e)
	case *hclsyntax.FunctionCallExpr:
		hop.Text = e.Name + "(…)"
	}
	if strings.Contains("/"+hop.File, "/.terraform/") && len(t.calls) > 0 {
		hop.Note = "module " + t.calls[len(t.calls)-1].Name + ", read only"
	}
	return hop
}

// spellReference writes a reference without any value that is written in it.
func spellReference(expr hclsyntax.Expression) string {
	var text string
	var steps hcl.Traversal
	switch e := bare(expr).(type) {
	case *hclsyntax.ScopeTraversalExpr:
		text, steps = e.Traversal.RootName(), e.Traversal[1:]
	case *hclsyntax.RelativeTraversalExpr:
		text, steps = spellReference(e.Source), e.Traversal
	case *hclsyntax.IndexExpr:
		return spellReference(e.Collection) + "[" + spellReference(e.Key) + "]"
	case *hclsyntax.FunctionCallExpr:
		return e.Name + "(…)"
	default:
		return "…"
	}
	for _, step := range steps {
		if attribute, ok := step.(hcl.TraverseAttr); ok {
			text += "." + attribute.Name
		} else {
			text += "[" + inline(toModel(keyOf(step))) + "]"
		}
	}
	return text
}

// conditions tell an instance by its key, and an environment by its workspace or a variable.
func (s *scope) conditions(in *code) (conditions []syntax.Condition) {
	if in.json || in.id.kind == "variable" || in.block.Type == "" {
		return nil
	}
	for _, subject := range []string{"each.key", "count.index"} {
		iterator, _, _ := strings.Cut(subject, ".")
		if binder := s.binder(iterator); binder != nil && binder.bound.key.doubt == 0 {
			conditions = append(conditions, syntax.Condition{Subject: subject, Key: toModel(binder.bound.key.Value)})
		}
	}
	// A key alone would also hold for another environment's instance, now or once it has one.
	if s.call != nil || s.unit != nil || len(s.marks) == 0 {
		if len(conditions) > 0 && s.isShared != nil && s.isShared(in.file.Path) {
			return nil
		}
		return conditions
	}
	both := slices.Clone(s.marks)
	for _, key := range conditions {
		for _, mark := range s.marks {
			both = append(both, syntax.Condition{Subject: `"${` + mark.Subject + `}/${` + key.Subject + `}"`, Key: model.StringValue(mark.Key.Text() + "/" + key.Key.Text())})
		}
	}
	return both
}

func (t *term) Conditions() []syntax.Condition { return t.conditions(t.at.code) }

func conditionsOf(t origin.Term) []syntax.Condition {
	if repeated, ok := t.(origin.Repeated); ok {
		return repeated.Conditions()
	}
	return nil
}

func (t *term) Back(goal reconcile.Goal) (leads, error) {
	if len(goal.Path) == 0 && goal.Op == reconcile.Set && len(goal.Value.Fields()) > 0 && !t.isOpen() {
		if now := t.At(nil); now.Kind() == goal.Value.Kind() {
			if goals := reconcile.Diff(now, goal.Value, false); len(goals) == 1 && len(goals[0].Path) > 0 {
				return leads{t.lead(goals[0])}, nil
			}
		}
	}
	switch e := t.at.expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		return nil, nil
	case *hclsyntax.TemplateWrapExpr:
		return t.part(e.Wrapped).leadTo(goal)
	case *hclsyntax.ScopeTraversalExpr, *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr:
		return t.referenceBack(goal)
	case *hclsyntax.TupleConsExpr:
		if i := goal.Path; goal.Enters() && i[0].Kind == model.IndexStep && i[0].Index >= 0 && i[0].Index < len(e.Exprs) {
			return t.member(e.Exprs[i[0].Index]).leadTo(goal.At(goal.Path[1:]))
		}
		return nil, nil
	case *hclsyntax.ObjectConsExpr:
		return t.objectBack(e, goal)
	case *hclsyntax.ConditionalExpr:
		return t.conditionalBack(e, goal)
	case *hclsyntax.ForExpr:
		return t.forBack(e, goal)
	case *hclsyntax.SplatExpr:
		return t.splatBack(e, goal)
	case *hclsyntax.FunctionCallExpr:
		return t.callBack(e, goal)
	case *hclsyntax.TemplateExpr:
		if found := t.interpolationBack(e, goal); found != nil {
			return found, t.result().why
		}
	}
	if _, plain := constant(t.at.expr); plain {
		return nil, nil
	}
	return t.guess(goal)
}

// isOpen reports whether the scope is that of an element which is still to be made up.
func (s *scope) isOpen() bool {
	return s.bound != nil && (s.bound.hole || s.outer.isOpen())
}

func (t *term) referenceBack(goal reconcile.Goal) (found leads, stop error) {
	r := t.refer(t.at)
	var steps model.Path
	var others leads
	value := r.result
	for i, k := range r.keys {
		step, ok := stepInto(value.Value, k.Value)
		if !ok {
			return nil, k.why
		}
		if k.at.code != nil && i == len(r.keys)-1 {
			others = t.part(k.at.expr).otherKeys(value.Value, goal)
		}
		steps, value = append(steps, step), t.at.selected(value, k.result)
	}
	if r.back == nil {
		return others, r.why
	}
	found, stop = r.back(goal.Under(steps...))
	if !r.IsKnown() && !t.isOpen() {
		stop = cmp.Or(r.why, stop)
	}
	return append(others, found...), stop
}

// otherKeys returns the lead by which this key would pick a member that is as wanted already.
func (t *term) otherKeys(collection cty.Value, goal reconcile.Goal) leads {
	const largest = 64 // as in a table of sizes or tiers, not one with a row for each instance
	if goal.Op != reconcile.Set || !isMapping(collection) && !isSequence(collection) || collection.LengthInt() > largest {
		return nil
	}
	for key, member := range collection.Elements() {
		if reconcile.Same(valueAt(member, goal.Path), goal.Value) {
			return leads{t.aside(reconcile.Goal{Value: toModel(key), Old: t.At(nil)})}
		}
	}
	return nil
}

func (t *term) objectBack(e *hclsyntax.ObjectConsExpr, goal reconcile.Goal) (leads, error) {
	if !goal.Enters() || goal.Path[0].Kind == model.IndexStep {
		return nil, nil
	}
	inside := goal.At(goal.Path[1:])
	if node := t.at.node(e); node != nil {
		if i, ok := node.Find(goal.Path[0]); ok {
			return t.member(e.Items[i].ValueExpr).leadTo(inside)
		}
		if !slices.ContainsFunc(node.Members[:min(len(node.Members), 1000)], func(m syntax.Member) bool { return m.Unnamed }) {
			return nil, nil
		}
	}
	for _, item := range slices.Backward(e.Items) {
		if toModel(t.eval(t.at.in(item.KeyExpr)).Value).Text() == goal.Path[0].Name {
			return t.member(item.ValueExpr).leadTo(inside)
		}
	}
	return nil, nil
}

// instead restates a goal for a place that gives nothing now, and is to give the whole value.
func instead(goal reconcile.Goal, now model.Value) reconcile.Goal {
	if len(goal.Path) == 0 || now.Empty() || !now.Known() {
		return goal
	}
	return goal.Whole(now)
}

func (t *term) conditionalBack(e *hclsyntax.ConditionalExpr, goal reconcile.Goal) (leads, error) {
	condition := t.part(e.Condition)
	holds, known := truth(condition.result())
	taken, other := t.member(e.TrueResult), t.part(e.FalseResult)
	switch {
	case !known && t.isOpen():
		return leads{taken.lead(goal), other.lead(goal)}, nil
	case !known:
		return nil, condition.result().why
	case !holds:
		taken, other = t.member(e.FalseResult), t.part(e.TrueResult)
	}
	taken.inner = t.inner
	flip := condition.aside(reconcile.Goal{Value: model.BoolValue(!holds), Old: model.BoolValue(holds)})
	// Setting what the other branch reads may well be what makes the condition choose it.
	elsewhere := other.aside(goal)
	if goal.Op == reconcile.Insert && len(goal.Path) == 1 && isSequence(other.result().Value) && other.result().LengthInt() == 1 && taken.At(nil).Empty() {
		elsewhere.Goal = reconcile.Goal{Path: model.Path{}.Index(0), Value: goal.Value}
	}
	there := other.At(goal.Path)
	switch {
	case goal.Op == reconcile.Set && reconcile.Same(there, goal.Value), goal.Op == reconcile.Remove && there.Unset():
		flip.Selects = len(goal.Path) == 0
		_, isPlain := constant(taken.at.expr)
		_, otherIsPlain := constant(other.at.expr)
		alike := flip.Selects && goal.Op == reconcile.Set && isPlain && otherIsPlain
		if why := condition.result().why; alike && why != nil && !errors.As(why, new(folderPath)) { // without the condition, a dependency would end
			return leads{flip}, edit.Refuse("Both branches of the condition at %s:%d would give this value. Take the condition out, if nothing needs what it refers to.", t.at.file.Path, t.at.line())
		}
		return leads{flip, {Term: taken, Goal: goal, Alike: alike}}, nil
	case goal.Op == reconcile.Insert || taken.At(goal.Path).Unset():
		return leads{elsewhere, flip, taken.lead(goal)}, nil
	default:
		return leads{taken.lead(goal), elsewhere, flip}, nil
	}
}

func (t *term) splatBack(e *hclsyntax.SplatExpr, goal reconcile.Goal) (leads, error) {
	var steps hcl.Traversal
	if each, ok := e.Each.(*hclsyntax.RelativeTraversalExpr); ok && each.Source == e.Item {
		steps = each.Traversal
	} else if e.Each != e.Item {
		return nil, t.result().why
	}
	if len(goal.Path) == 0 {
		return nil, t.result().why
	}
	var path model.Path
	for _, step := range steps {
		next, _ := stepInto(cty.DynamicVal, keyOf(step)) // it is a constant
		path = append(path, next)
	}
	source, element := t.part(e.Source), goal.Path[:1]
	if !isSequence(source.result().Value) { // a single value, or none
		element = nil
	}
	switch {
	case goal.Enters():
		return source.leadTo(goal.At(slices.Concat(element, path, goal.Path[1:])))
	case goal.Op == reconcile.Insert:
		if goal.Value = reconcile.Apply(model.Value{}, reconcile.Goal{Path: path, Value: goal.Value}); element == nil {
			goal.Op = reconcile.Set
		}
	}
	return source.leadTo(goal.At(element))
}
