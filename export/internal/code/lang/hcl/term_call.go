package hcl

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/model"
)

// callBack follows a goal through the functions that hand an argument, or its members, on as they are.
func (t *term) callBack(e *hclsyntax.FunctionCallExpr, goal reconcile.Goal) (leads, error) {
	args := make([]*term, len(e.Args))
	for i, arg := range e.Args {
		args[i] = t.part(arg)
	}
	_, converts := conversions[e.Name]
	inside := len(goal.Path) > 0 && goal.Path[0] == reconcile.Inside
	switch {
	case len(args) == 0:
		return nil, t.result().why
	case e.ExpandFinal:
	case e.Name == "try" || e.Name == "coalesce" || e.Name == "coalescelist":
		return t.fallbackBack(e.Name, args, goal), nil
	case e.Name == "lookup" && len(args) > 1, e.Name == "element" && len(args) == 2:
		return t.lookupBack(args, goal)
	case e.Name == "merge" && len(goal.Path) > 0:
		return t.mergeBack(args, goal)
	case e.Name == "one":
		return args[0].leadTo(goal.Under(model.Step{Kind: model.IndexStep}))
	case converts && (e.Name != "toset" && e.Name != "tolist" || len(goal.Path) == 0):
		return args[0].leadTo(goal)
	case (e.Name == "jsonencode" || e.Name == "yamlencode") && inside:
		return args[0].leadTo(goal.At(goal.Path[1:]))
	case strings.HasSuffix(e.Name, "decode") && e.Name != "base64decode":
		return args[0].leadTo(goal.Under(reconcile.Inside))
	case e.Name == "replace" && inside: // of placeholders in a document, which keeps its other members
		guessed, stop := t.guess(goal)
		return append(guessed, args[0].lead(goal)), stop
	case e.Name == "file" || e.Name == "templatefile" && len(args) == 2:
		return t.fileBack(args, goal)
	case e.Name == "read_terragrunt_config" && t.unit != nil:
		config, err := t.readConfig(args[0].result().Value)
		if err != nil {
			return nil, err
		}
		return config.configBack(goal)
	}
	if len(goal.Path) == 0 || inside {
		return t.guess(goal)
	}
	found := t.search(args, goal)
	if len(found) > 0 && size(t.result().Value) > manyMembers {
		return found, nil
	}
	guessed, stop := t.guess(goal)
	if len(found) > 0 {
		stop = nil
	}
	return append(found, guessed...), stop
}

// fallbackBack leads to the argument that is chosen, and to those before it, which would be if they
// were set. These go first if the chosen one is a constant, which is only a default.
func (t *term) fallbackBack(function string, args []*term, goal reconcile.Goal) (found leads) {
	for _, arg := range args {
		r := arg.result()
		if !r.failed && (function == "try" || !r.IsKnown() || !toModel(r.Value).Empty()) {
			if len(arg.at.references(arg.at.expr)) == 0 {
				return append(found, arg.lead(goal))
			}
			return append(leads{arg.lead(goal)}, found...)
		}
		found = append(found, arg.lead(t.asGiven(goal)))
	}
	return found
}

// asGiven restates a goal for a place that is missing, and that this term has a default for.
func (t *term) asGiven(goal reconcile.Goal) reconcile.Goal {
	if len(goal.Path) == 0 && goal.Op == reconcile.Remove {
		return reconcile.Goal{Value: model.NullValue(), Old: goal.Old}
	} else if len(goal.Path) == 0 {
		return goal
	}
	return instead(goal, t.At(nil))
}

func (t *term) lookupBack(args []*term, goal reconcile.Goal) (leads, error) {
	collection, key := args[0].result(), args[1].result()
	step, ok := stepInto(collection.Value, key.Value)
	if !ok {
		return nil, key.why
	}
	if isSequence(collection.Value) && collection.LengthInt() > 0 {
		step.Index %= collection.LengthInt()
	}
	found := args[1].otherKeys(collection.Value, goal)
	if _, has := memberAt(collection.Value, step); has || len(args) < 3 {
		found = append(found, args[0].lead(goal.Under(step)))
		if step.Kind == model.IndexStep && len(goal.Path) == 0 && goal.Op == reconcile.Set { // the list may be one short
			wrapped, _ := wholeNumber(key.Value)
			found = append(found, args[0].lead(reconcile.Goal{Op: reconcile.Insert, Path: model.Path{}.Index(wrapped), Value: goal.Value}))
		}
		return found, nil
	}
	missing := args[0].lead(t.asGiven(goal).Under(step))
	if len(t.at.references(args[2].at.expr)) == 0 {
		return append(found, missing, args[2].lead(goal)), nil
	}
	return append(found, args[2].lead(goal), missing), nil
}

func (t *term) mergeBack(args []*term, goal reconcile.Goal) (found leads, _ error) {
	holder := len(args)
	for holder--; holder >= 0; holder-- {
		r := args[holder].result()
		if !r.IsKnown() && goal.Old.Unset() {
			continue
		}
		if _, has := memberAt(r.Value, goal.Path[0]); has || !r.IsKnown() {
			found = leads{args[holder].lead(goal)}
			break
		}
	}
	if goal.Op == reconcile.Remove && len(goal.Path) == 1 {
		return found, nil
	}
	if holder >= 0 { // a later argument may override the member
		goal = instead(goal.At(goal.Path[1:]), t.At(goal.Path[:1])).Under(goal.Path[0])
	}
	for _, arg := range args[holder+1:] {
		if arg.result().IsKnown() || t.isOpen() {
			found = append(found, arg.aside(goal))
		}
	}
	return found, nil
}

func (t *term) fileBack(args []*term, goal reconcile.Goal) (leads, error) {
	data, err := t.dataFile(args[0].result().Value)
	if err != nil {
		return nil, t.result().why
	}
	node := data.node()
	found := leads{{Term: origin.Text(node, node.File.Path), Goal: goal}}
	isDocument, keep := node.Document != nil, origin.KeepText
	if len(args) > 1 {
		template, inner, err := t.inTemplate(data, args[1].at)
		if err != nil {
			return nil, t.result().why
		}
		text := inner.term(template)
		node, found = text.Node(), leads{{Term: text, Goal: goal}}
		isDocument, keep = node.Document != nil || isEncoding(soleInterpolation(text.at.expr)), origin.KeepTemplate
	}
	if !isDocument || len(goal.Path) == 0 || goal.Path[0] != reconcile.Inside {
		return found, keep(node.File)
	}
	return found, nil
}

// search finds a member of the result among those of the arguments, by its value. That serves every
// function that only joins, filters or reorders collections.
func (t *term) search(args []*term, goal reconcile.Goal) (found leads) {
	const enough = 4
	value, first := t.result().Value, goal.Path[0]
	find := func(member cty.Value, visit func(arg *term, path model.Path)) {
		count := 0
		for _, arg := range args {
			for _, inner := range arg.contents()[likeness(member)] {
				if count == enough {
					return
				}
				if inner.RawEquals(member) || inner.Type().IsPrimitiveType() && reconcile.Same(toModel(inner.Value), toModel(member)) {
					count++
					visit(arg, slices.Clone(inner.path))
				}
			}
		}
	}
	if member, has := memberAt(value, first); has && (goal.Op != reconcile.Insert || len(goal.Path) > 1) {
		find(member, func(arg *term, path model.Path) {
			found = append(found, arg.lead(goal.At(slices.Concat(path, goal.Path[1:]))))
		})
		return found
	}
	if first.Kind != model.IndexStep || !isSequence(value) {
		for _, arg := range args {
			if r := arg.result(); !isSet(r.Value) || r.CanIterateElements() {
				found = append(found, arg.lead(goal))
			}
		}
		return found
	}
	// A new element goes beside a neighbour, or at the end of an argument.
	for _, after := range []int{1, 0} {
		if neighbour, has := memberAt(value, model.Step{Kind: model.IndexStep, Index: min(first.Index, value.LengthInt()) - after}); has && !value.Type().IsSetType() {
			find(neighbour, func(arg *term, path model.Path) {
				if last := &path[len(path)-1]; last.Kind == model.IndexStep {
					last.Index += after
					found = append(found, arg.lead(goal.At(path)))
				}
			})
		}
	}
	for _, arg := range args {
		if r := arg.result(); isSequence(r.Value) {
			found = append(found, arg.lead(goal.At(model.Path{reconcile.End})))
			for i := 0; i < min(r.LengthInt(), enough); i++ {
				if inner := valueAt(r.Value, model.Path{}.Index(i)); inner.Empty() {
					found = append(found, arg.lead(reconcile.Goal{Path: model.Path{}.Index(i), Value: goal.Value}), arg.lead(goal.At(model.Path{}.Index(i).Index(0))))
				}
			}
		}
	}
	return found
}
