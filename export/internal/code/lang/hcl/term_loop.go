package hcl

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

func (t *term) forBack(e *hclsyntax.ForExpr, goal reconcile.Goal) (found leads, _ error) {
	if len(goal.Path) == 0 || e.Group {
		return nil, t.result().why
	}
	home, value := t.home(t.at), t.result()
	l, first, inside := home.loop(e, forBinding(t.at, e)), goal.Path[0], goal.At(goal.Path[1:])
	if !value.IsKnown() && !t.isOpen() {
		return nil, value.why
	}
	turn := l.byKey[first.Name]
	if first.Kind == model.IndexStep && first.Index >= 0 && first.Index < len(l.kept) {
		turn = l.kept[first.Index]
	}
	if turn != nil && l.isKnown() && (goal.Op != reconcile.Insert || len(goal.Path) > 1) {
		if goal.Op == reconcile.Remove && len(goal.Path) == 1 {
			return turn.removal(t.at, e.CondExpr), nil
		}
		return turn.inner(t.at.in(e.ValExpr)).leadTo(inside)
	}
	wanted := reconcile.Apply(model.Value{}, inside)
	if len(l.kept) < len(l.turns) && len(l.turns) <= 1000 { // the condition may have dropped it
		for _, turn := range l.turns {
			condition, member := turn.inner(t.at.in(e.CondExpr)), turn.inner(t.at.in(e.ValExpr))
			if holds, _ := truth(condition.result()); holds || e.KeyExpr != nil && turn.inner(t.at.in(e.KeyExpr)).At(nil).Text() != first.Name {
				continue
			}
			if reconcile.Same(member.At(nil), wanted) || e.KeyExpr != nil {
				found = append(found, condition.aside(reconcile.Goal{Value: model.BoolValue(true)}), member.aside(reconcile.Goal{Value: wanted}))
			}
		}
	}
	var before *scope
	if first.Kind == model.IndexStep {
		before = turn
	}
	return append(found, home.addition(forBinding(t.at, e), before, func(open *scope, element *invention) {
		if element.fill(open.term(t.at.in(e.ValExpr)), nil, wanted); e.KeyExpr != nil {
			element.fill(open.term(t.at.in(e.KeyExpr)), nil, model.StringValue(first.Name))
		}
		if e.CondExpr != nil {
			element.pass(open.term(t.at.in(e.CondExpr)))
		}
	})...), nil
}

// removal returns the leads by which this turn of a loop would not happen.
func (s *scope) removal(at site, condition hclsyntax.Expression) leads {
	collection, step := s.element()
	found := leads{collection.lead(reconcile.Goal{Op: reconcile.Remove, Path: model.Path{step}, Old: toModel(s.bound.value.Value)})}
	if condition != nil {
		found = append(leads{s.inner(at.in(condition)).aside(reconcile.Goal{Value: model.BoolValue(false)})}, found...)
	}
	return found
}

// hole is the key or the value of an element that is being made up.
type hole struct {
	of    *binding
	isKey bool
}

func (hole) At(model.Path) model.Value          { return model.Value{} }
func (hole) Node() *syntax.Node                 { return nil }
func (hole) Hop() model.Hop                     { return model.Hop{} }
func (hole) Back(reconcile.Goal) (leads, error) { return nil, nil }

// invention is an element that would make a loop give a wanted value. It is found by tracing the
// parts of that value back to the loop's iterator.
type invention struct {
	of    *binding
	key   model.Value
	goals []reconcile.Goal
	terms int
}

// addition returns the lead by which a loop gets one more turn, before the given one or last.
func (s *scope) addition(template binding, before *scope, describe func(*scope, *invention)) leads {
	template.hole, template.key, template.value = true, unknown(errArgument), result{Value: cty.EmptyObjectVal}
	element := &invention{of: &template}
	describe(s.with(&template), element)
	collection := s.term(template.collection)
	now, value := collection.result(), element.value()
	keyed := isMapping(now.Value) || !isSequence(now.Value) && element.key.Kind() == model.String
	switch {
	case value.Kind() != model.Absent:
	case !keyed && element.key.Kind() == model.String:
		value = element.key
	case keyed || len(element.goals) == 0:
		value = model.ObjectValue()
	}
	if !keyed {
		step := reconcile.End
		if before != nil {
			step.Index = before.bound.index
		}
		return leads{collection.lead(reconcile.Goal{Op: reconcile.Insert, Path: model.Path{step}, Value: value})}
	}
	name := cmp.Or(element.key.Text(), value.Field("name").Text(), "imported")
	for n := 2; element.key.Unset(); n++ {
		if _, taken := memberAt(now.Value, model.Step{Name: name}); !taken {
			break
		}
		name = "imported_" + strconv.Itoa(n)
	}
	return leads{collection.lead(reconcile.Goal{Path: model.Path{}.Key(name), Value: value})}
}

// value returns the element. Goals for its members add to a goal for all of it.
func (e *invention) value() model.Value {
	isWhole := func(g reconcile.Goal) bool { return len(g.Path) == 0 }
	whole := reconcile.Apply(model.Value{}, e.goals...)
	if whole.Kind() != model.Object || !slices.ContainsFunc(e.goals, isWhole) {
		return whole
	}
	return reconcile.Apply(whole, slices.DeleteFunc(slices.Clone(e.goals), isWhole)...)
}

// fill notes what the element needs for t to give wanted at path: as a whole, or else member by member.
func (e *invention) fill(t origin.Term, path model.Path, wanted model.Value) {
	if now := t.At(path); reconcile.Same(now, wanted) || wanted.Empty() && now.Empty() || e.reach(t, reconcile.Goal{Path: path, Value: syntax.WithoutPlaceholders(wanted)}) {
		return
	}
	for i, field := range syntax.WithoutPlaceholders(wanted).Fields() {
		switch {
		case wanted.Kind() == model.Object && wanted.Has(model.Map):
			e.fill(t, path.Key(field.Name), field.Value)
		case wanted.Kind() == model.Object:
			e.fill(t, path.Name(field.Name), field.Value)
		case t.At(path.Index(i)).Kind() == model.Object || !e.reach(t, reconcile.Goal{Op: reconcile.Insert, Path: append(slices.Clip(path), reconcile.End), Value: field.Value}):
			e.fill(t, path.Index(i), field.Value)
		}
	}
}

// pass notes what the element needs to get through a loop's condition, where that compares it with a known value.
func (e *invention) pass(condition *term) {
	test, ok := condition.at.expr.(*hclsyntax.BinaryOpExpr)
	if !ok {
		return
	}
	left, right := condition.member(test.LHS), condition.member(test.RHS)
	switch {
	case test.Op == hclsyntax.OpLogicalAnd:
		e.pass(left)
		e.pass(right)
	case test.Op != hclsyntax.OpEqual:
	case right.mayBeCopied():
		e.fill(left, nil, right.At(nil))
	case left.mayBeCopied():
		e.fill(right, nil, left.At(nil))
	}
}

// mayBeCopied reports whether a literal may stand for the term elsewhere. None does for a secret, or for what another resource gives.
func (t *term) mayBeCopied() bool {
	value := t.At(nil)
	if !value.Known() || t.IsDerived() {
		return false
	}
	seemsSecret := func(d declaration) bool { return d.isSecret() || secret.Name(d[0].id.first) }
	secrets := slices.Concat(t.root.secretTexts(seemsSecret), t.secretTexts(seemsSecret))
	return !slices.ContainsFunc(value.Texts(model.String, model.Number), func(text string) bool { return slices.Contains(secrets, text) })
}

func (e *invention) reach(t origin.Term, goal reconcile.Goal) bool {
	const most = 20_000
	if h, ok := t.(hole); ok && h.of == e.of && h.isKey {
		e.key = goal.Value
		return true
	} else if ok && h.of == e.of {
		e.goals = append(e.goals, goal)
		return true
	}
	if in, ok := t.(interface{ isOpen() bool }); !ok || !in.isOpen() || e.terms > most {
		return false
	}
	e.terms++
	next, _ := t.Back(goal) // an element that cannot be made up fails the check
	return slices.ContainsFunc(next, func(lead origin.Lead) bool { return e.reach(lead.Term, lead.Goal) })
}
