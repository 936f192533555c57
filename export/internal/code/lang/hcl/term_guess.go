package hcl

import (
	"cmp"
	"encoding/base64"
	"math/big"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	yaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// manyMembers is the size above which a collection is not computed anew for the trail of each of its members.
const manyMembers = 100

// guess follows a goal through an expression that computes its value. It tries likely values for
// each operand in turn, and leads on with the first that gives the wanted result.
func (t *term) guess(goal reconcile.Goal) (found leads, _ error) {
	now, operands, exprs := t.result(), t.operands(t.at), operandsOf(t.at.expr)
	if now.doubt != 0 && t.isOpen() { // the operand that is still missing is taken for the result
		for i, operand := range operands {
			if operand.doubt != 0 || operand.RawEquals(cty.EmptyObjectVal) {
				found = append(found, t.part(exprs[i]).lead(withoutNeighbours(t.at.expr, operands, i, goal)))
			}
		}
		return found, nil
	}
	if now.doubt != 0 || size(now.Value) > 1000 || testsTable(t.at.expr, operands) {
		return nil, now.why
	}
	old := toModel(now.Value)
	wanted := wantedOf(old, goal)
	before, after := old, wanted
	if goal.Op == reconcile.Set && len(old.Fields()) > 0 {
		before, after = old.At(goal.Path), goal.Value
	}
	for i, operand := range operands {
		if _, plain := constant(exprs[i]); plain && isString(operand.Value) && isComparison(t.at.expr) {
			continue // it names a case, which another name would turn into the opposite
		}
		if !isQuantity(t.at.expr, operands, i) {
			continue
		}
		for _, candidate := range t.candidates(operands, i, before, after) {
			operands[i] = result{Value: toCty(candidate)}
			if got := toModel(t.recompute(operands).Value); reconcile.Same(got, wanted) || len(old.Fields()) > 0 && goal.Op == reconcile.Set && reconcile.Same(got.At(goal.Path), after) {
				next := reconcile.Goal{Value: candidate, Old: toModel(operand.Value)}
				if candidate.Unset() {
					next.Op = reconcile.Remove
				}
				found = append(found, origin.Lead{Term: t.operand(exprs[i]), Goal: next})
				break
			}
		}
		operands[i] = operand
	}
	return found, now.why
}

// withoutNeighbours restates the goal of a template for one part, if the others are known and begin and end the wanted text.
func withoutNeighbours(expr hclsyntax.Expression, parts []result, index int, goal reconcile.Goal) reconcile.Goal {
	if _, isTemplate := expr.(*hclsyntax.TemplateExpr); !isTemplate || len(goal.Path) > 0 || goal.Value.Kind() != model.String {
		return goal
	}
	joined := func(parts []result) (text string) {
		for _, part := range parts {
			text += toModel(part.Value).Text()
		}
		return text
	}
	rest, begins := strings.CutPrefix(goal.Value.Text(), joined(parts[:index]))
	if rest, ends := strings.CutSuffix(rest, joined(parts[index+1:])); begins && ends {
		goal.Value = model.StringValue(rest)
	}
	return goal
}

// testsTable reports whether an expression compares or counts a large collection. Only to replace all of that would turn the result.
func testsTable(expr hclsyntax.Expression, operands []result) bool {
	call, isCall := expr.(*hclsyntax.FunctionCallExpr)
	return (isComparison(expr) || isCall && call.Name == "length") &&
		slices.ContainsFunc(operands, func(r result) bool { return size(r.Value) > manyMembers })
}

func isComparison(expr hclsyntax.Expression) bool {
	e, ok := expr.(*hclsyntax.BinaryOpExpr)
	return ok && (e.Op == hclsyntax.OpEqual || e.Op == hclsyntax.OpNotEqual)
}

// isQuantity reports whether an operand may change, if the expression is arithmetic.
func isQuantity(expr hclsyntax.Expression, operands []result, i int) bool {
	e, ok := expr.(*hclsyntax.BinaryOpExpr)
	if !ok || e.Op.Type != cty.Number {
		return true
	}
	var sides [2]origin.Operand
	for k, side := range []hclsyntax.Expression{e.LHS, e.RHS} {
		names := side.Variables()
		sides[k] = origin.Operand{
			Value: toModel(operands[k].Value), Literal: len(names) == 0,
			Setting: slices.ContainsFunc(names, func(name hcl.Traversal) bool { return name.RootName() != "local" }),
		}
	}
	return origin.Solvable(sides, i, e.Op == hclsyntax.OpMultiply || e.Op == hclsyntax.OpDivide)
}

// wantedOf returns a value with a goal met. In JSON text it changes only the text of the member.
func wantedOf(old model.Value, goal reconcile.Goal) model.Value {
	if len(goal.Path) > 0 && goal.Path[0] == reconcile.Inside && goal.Op == reconcile.Set && strings.Count(old.Text(), goal.Old.Text()) == 1 {
		return model.StringValue(strings.Replace(old.Text(), goal.Old.Text(), goal.Value.Text(), 1))
	}
	return reconcile.Apply(old, goal)
}

func (t *term) recompute(operands []result) result {
	if call, ok := t.at.expr.(*hclsyntax.FunctionCallExpr); ok && call.Name == "length" && len(operands) == 1 {
		return t.at.length(operands[0])
	}
	return t.operate(t.at, operands)
}

func (t *term) operand(expr hclsyntax.Expression) origin.Term {
	text, isText := expr.(*hclsyntax.LiteralValueExpr)
	if _, inTemplate := t.at.expr.(*hclsyntax.TemplateExpr); inTemplate && isText && isString(text.Val) && !t.at.json {
		return origin.Text(t.at.part(text, t.at.file.Bytes[t.at.expr.Range().Start.Byte] == '"' && t.at.block.Body.Attributes != nil), "")
	}
	return t.part(expr)
}

// candidates returns likely values for an operand, given the result as it is and as it is wanted.
func (t *term) candidates(operands []result, index int, old, wanted model.Value) []model.Value {
	value := toModel(operands[index].Value)
	call, _ := t.at.expr.(*hclsyntax.FunctionCallExpr)
	function := ""
	if call != nil {
		function = call.Name
	}
	var found []model.Value
	switch {
	case index == 0 && (function == "format" || function == "join" || function == "split"), function == "replace" && index > 0, function == "length" && wanted.Text() != "0":
		return nil
	case function == "length":
		return []model.Value{value.Transform(func(model.Field) model.Field { return model.Field{} })}
	case function == "jsonencode" || function == "yamlencode":
		decoded, _ := yaml.YAMLDecodeFunc.Call([]cty.Value{cty.StringVal(wanted.Text())}) // nil if it is neither
		if decoded.Type() != cty.NilType {
			return []model.Value{toModel(decoded)}
		}
	case function == "base64encode":
		decoded, _ := base64.StdEncoding.DecodeString(wanted.Text()) // what is not base64 fails the trial
		return []model.Value{model.StringValue(string(decoded))}
	case function == "join" && index == 1, function == "split" && index == 1:
		opposite := stdlib.SplitFunc
		if function == "split" {
			opposite = stdlib.JoinFunc
		}
		inverse, err := opposite.Call([]cty.Value{operands[0].Value, typed(toCty(wanted))})
		if err == nil {
			found = append(found, toModel(inverse))
		}
	case function == "contains" && index == 0 && len(operands) == 2:
		item := toModel(operands[1].Value)
		without := model.ListValue(slices.DeleteFunc(items(value), func(v model.Value) bool { return reconcile.Same(v, item) })...)
		return []model.Value{without, reconcile.Apply(value, reconcile.Goal{Op: reconcile.Insert, Path: model.Path{reconcile.End}, Value: item})}
	}
	switch value.Kind() {
	case model.Bool:
		found = append(found, model.BoolValue(value.Text() != "true"))
	case model.Number:
		found = append(found, numbers(value, old, wanted, strings.HasPrefix(function, "cidr") || function == "substr" || function == "slice")...)
	case model.String:
		if wanted.Kind() == model.Bool && value.Text() != old.Text() {
			break // a test's result says nothing of the text that it is to have
		}
		for _, text := range texts(value.Text(), old.Text(), wanted.Text()) {
			found = append(found, model.StringValue(text))
		}
	}
	if wanted.Kind() != model.Bool {
		return append(found, wanted)
	}
	for i, other := range operands { // what it is compared with
		if i != index && function != "contains" {
			found = append(found, toModel(other.Value))
		}
	}
	return found
}

// typed gives a tuple of strings the type that join asks for.
func typed(v cty.Value) cty.Value {
	if list, err := conform(v, cty.List(cty.String), nil); err == nil {
		return list
	}
	return v
}

var digits = lazy.Regexp(`\d+`)

// numbers undoes a sum, a product or a number in a text. With sweep it also tries all small numbers.
func numbers(value, old, wanted model.Value, sweep bool) (found []model.Value) {
	parse := func(v model.Value) (*big.Rat, bool) { return new(big.Rat).SetString(v.Text()) }
	v, _ := parse(value)
	o, fromNumber := parse(old)
	w, toNumber := parse(wanted)
	if fromNumber && toNumber && v != nil {
		step := new(big.Rat).Sub(w, o)
		results := []*big.Rat{new(big.Rat).Add(v, step), new(big.Rat).Sub(v, step)}
		if o.Sign() != 0 && w.Sign() != 0 {
			ratio := new(big.Rat).Quo(w, o)
			results = append(results, new(big.Rat).Mul(v, ratio), new(big.Rat).Quo(v, ratio))
		}
		for _, r := range results {
			if places, exact := r.FloatPrec(); exact && (places == 0 || !v.IsInt() || !w.IsInt()) {
				found = append(found, model.NumberValue(r.FloatString(places)))
			}
		}
	}
	for _, run := range digits().FindAllString(wanted.Text(), 16) {
		found = append(found, model.NumberValue(cmp.Or(strings.TrimLeft(run, "0"), "0")))
	}
	for n := 0; sweep && n < 256; n++ {
		found = append(found, model.NumberValue(strconv.Itoa(n)))
	}
	return found
}

// texts returns what value would be if it stood in wanted where it stands in old.
func texts(value, old, wanted string) (found []string) {
	if first := strings.Index(strings.ToLower(old), strings.ToLower(value)); value != "" && first >= 0 {
		last := strings.LastIndex(old, value)
		for _, try := range [][2]int{{first, 1}, {last, 1}, {first, strings.Count(old, value)}} {
			if start, end := try[0], try[0]+len(value)+(len(wanted)-len(old))/max(try[1], 1); start >= 0 && start <= end && end <= len(wanted) {
				found = append(found, wanted[start:end])
			}
		}
	}
	prefix, suffix := reconcile.SharedEnds(old, wanted)
	gone, come := old[prefix:len(old)-suffix], wanted[prefix:len(wanted)-suffix]
	if gone != "" && strings.Contains(value, gone) {
		found = append([]string{strings.Replace(value, gone, come, 1)}, found...)
	}
	if network, err := netip.ParsePrefix(value); err == nil {
		address, bits, _ := strings.Cut(wanted, "/")
		_, oldBits, _ := strings.Cut(old, "/")
		grown, _ := strconv.Atoi(bits) // 0 for a host
		was, _ := strconv.Atoi(oldBits)
		if host, err := netip.ParseAddr(address); err == nil {
			found = append(found, netip.PrefixFrom(host, network.Bits()+grown-was).Masked().String())
		}
	}
	return slices.DeleteFunc(append(found, value+come, come+value), func(text string) bool { return !utf8.ValidString(text) })
}
