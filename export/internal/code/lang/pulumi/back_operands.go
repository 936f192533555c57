package pulumi

import (
	"math"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/model"
)

// This file follows a goal into what a value is computed from: a condition, arithmetic, or the parts of a text.

// flip offers to change a switch, if the branch that it does not take spells the wanted value.
func (t term) flip(goal reconcile.Goal) []origin.Lead {
	code, condition := t.value.Node, t.value.From[1]
	if len(goal.Path) > 0 || code.Op != form.If || !isSwitch(condition) {
		return nil
	}
	holds, other := condition.Scalar.Text() == "true", code.Kid(1).Bare()
	if holds {
		other = code.Kid(2).Bare()
	}
	if other == nil || other.Op != form.Literal || !reconcile.Same(other.Value, goal.Value) {
		return nil
	}
	lead := t.operand(condition).lead(reconcile.Goal{Value: model.BoolValue(!holds), Old: condition.Scalar})
	lead.Aside, lead.Selects = true, true
	return []origin.Lead{lead}
}

func (t term) operand(v *eval.Value) term {
	operand := t.next(v)
	operand.links, operand.kept, operand.remote, operand.declared, operand.narrow = nil, true, true, "", false
	return operand
}

// operands returns the changes to one operand by which the value becomes the wanted one.
func (t term) operands(goal reconcile.Goal) (leads []origin.Lead) {
	v, wanted := t.value, goal.Value
	offer := func(operand *eval.Value, value model.Value) {
		if value, ok := like(operand.Scalar, value); ok {
			leads = append(leads, t.operand(operand).lead(reconcile.Goal{Value: value, Old: operand.Scalar}))
		}
	}
	switch {
	case v.Way == eval.Converted:
		offer(v.From[0], wanted)
	case v.Way == eval.Computed && v.Key == "!":
		offer(v.From[0], model.BoolValue(wanted.Text() != "true"))
	case v.Way == eval.Computed && (v.Key == "==" || v.Key == "!="):
		for i := range v.From {
			if solved, ok := solveTest(v, i, wanted); ok {
				offer(v.From[i], solved)
			}
		}
	case v.Way == eval.Computed:
		for i, operand := range v.From {
			if solved, ok := solve(v, i, wanted); ok {
				offer(operand, solved)
			}
		}
	case v.Way == eval.Joined:
		for i, text := range joinedParts(v, wanted.Text()) {
			if text != "" {
				offer(v.From[i], model.StringValue(text))
			}
		}
	}
	return leads
}

// isSwitch reports whether a value is a boolean, or is missing and so may be one.
func isSwitch(v *eval.Value) bool { return v.Scalar.Kind() == model.Bool || v.Unset() }

// solveTest returns what a switch that is compared with true or false must be. A compiler that has types for
// literals is sure to allow only the one that it is compared with, unless the value comes from a data file.
func solveTest(test *eval.Value, i int, wanted model.Value) (model.Value, bool) {
	operand, literal := test.From[i], test.From[1-i]
	if !isSwitch(operand) || operand.Way == eval.Made || literal.Way != eval.Made || literal.Scalar.Kind() != model.Bool {
		return wanted, false
	}
	equal := wanted.True() == (test.Key == "==")
	return model.BoolValue(literal.Scalar.True() == equal), equal || test.Unit != nil && !test.Unit.Infers || isSetting(operand)
}

// isSetting reports whether a value is taken from config or a data file.
func isSetting(v *eval.Value) bool {
	source := v.Source()
	return source.Way == eval.Converted || source.Unit != nil && source.Unit.IsData
}

// like returns a scalar as one of the kind of another, if that is set.
func like(example, v model.Value) (model.Value, bool) {
	switch {
	case example.Unset() || example.Kind() == v.Kind():
		return v, true
	case len(v.Fields()) > 0:
		return v, false
	case example.Kind() == model.String:
		return model.StringValue(v.Text()), true
	case example.Kind() == model.Bool:
		return model.BoolValue(v.Text() == "true"), v.Text() == "true" || v.Text() == "false"
	default:
		number := model.NumberValue(v.Text())
		return number, number.Kind() == model.Number
	}
}

// solve returns the whole number that an operand must be.
func solve(v *eval.Value, i int, wanted model.Value) (model.Value, bool) {
	result, ok := eval.Float(wanted)
	other, _ := eval.Float(v.From[1-i].Scalar)
	var sides [2]origin.Operand
	for k, side := range v.From {
		sides[k] = origin.Operand{Value: side.Scalar, Literal: isConstant(side), Setting: isSetting(side)}
	}
	if !origin.Solvable(sides, i, v.Key != "+" && v.Key != "-") {
		return wanted, false
	}
	switch v.Key {
	case "+":
		result -= other
	case "*":
		result /= other
	case "-":
		result = []float64{result + other, other - result}[i]
	case "/", "//":
		result = []float64{result * other, other / result}[i]
	default:
		ok = false
	}
	return eval.NumberOf(result), ok && result == math.Trunc(result) && result >= 0 && !math.IsInf(result, 0)
}

func isConstant(v *eval.Value) bool {
	if v.Way == eval.Computed || v.Way == eval.Passed && v.Node != nil && v.Node.Op == form.Wrap {
		return !slices.ContainsFunc(v.From, func(operand *eval.Value) bool { return !isConstant(operand) })
	}
	return v.Way == eval.Made
}

// joinedParts returns for each part of a string the text that it would need, or "".
func joinedParts(v *eval.Value, wanted string) []string {
	whole, start := v.Scalar.Text(), 0
	prefix, suffix := 0, 0
	for prefix < min(len(whole), len(wanted)) && whole[prefix] == wanted[prefix] {
		prefix++
	}
	for suffix < min(len(whole), len(wanted)) && whole[len(whole)-1-suffix] == wanted[len(wanted)-1-suffix] {
		suffix++
	}
	texts := make([]string, len(v.From))
	for i, part := range v.From {
		end := start + len(part.Scalar.Text())
		if after := len(whole) - end; start <= prefix && after >= 0 && after <= suffix && start+after <= len(wanted) {
			texts[i] = wanted[start : len(wanted)-after]
		}
		start = end
	}
	return texts
}

// inText follows a goal in JSON that is put together from text: into the format, and into each part
// that is the very member.
func (t term) inText(goal reconcile.Goal) (leads []origin.Lead) {
	for _, part := range t.value.From {
		if wanted, ok := like(part.Scalar, goal.Value); ok && goal.Op == reconcile.Set && part.Scalar.Known() && reconcile.Same(part.Scalar, goal.Old) {
			leads = append(leads, t.operand(part).lead(reconcile.Goal{Value: wanted, Old: part.Scalar}))
		}
	}
	if t.value.Format != nil {
		format := t.operand(t.value.Format)
		format.links = t.links
		leads = append(leads, format.lead(goal))
	}
	return leads
}

// rejoin returns the goal for a string whose parts are the value.
func (t term) rejoin(goal reconcile.Goal) []origin.Lead {
	var parts []string
	for _, part := range reconcile.Apply(t.At(nil), goal).Fields() {
		parts = append(parts, part.Value.Text())
	}
	text := t.value.From[0]
	return []origin.Lead{t.operand(text).lead(reconcile.Goal{Value: model.StringValue(strings.Join(parts, t.value.Key)), Old: text.Scalar})}
}
