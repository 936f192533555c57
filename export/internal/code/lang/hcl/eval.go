package hcl

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"example.com/settle/export/internal/edit"
)

// maxSteps bounds the expressions that one evaluation of an environment goes through.
const maxSteps = 20_000_000

// result is what an expression gives.
type result struct {
	cty.Value
	// doubt is 0 if all of the value is known. Otherwise it stands for what the unknown parts are
	// made from: while it stays the same, so do they.
	doubt uint64
	// why says why a part is unknown, or else what the value takes from outside the program's text.
	why error
	// failed says that the engine would stop with an error, which try catches.
	failed bool
}

var seed = maphash.MakeSeed()

func mix(doubt uint64, text string) uint64 {
	return maphash.Comparable(seed, [2]uint64{doubt, maphash.String(seed, text)}) | 1
}

func unknown(why error) result {
	return result{Value: cty.DynamicVal, doubt: mix(0, why.Error()), why: why}
}

// unknown is a value that settle does not work out, for a reason that says what it is. The line is no
// part of its doubt, since an edit further up shifts it.
func (at site) unknown(reason string) result {
	return result{Value: cty.DynamicVal, doubt: mix(0, at.file.Path+reason), why: edit.Refuse("%s, at %s:%d.", reason, at.file.Path, at.line())}
}

func failure(why error) result {
	r := unknown(why)
	r.failed = true
	return r
}

func (at site) fault(cause string) result {
	r := result{Value: cty.DynamicVal, doubt: 1, failed: true}
	r.why = &fault{at, cause}
	return r
}

// fault is spelled only when it is shown, since try meets a great many.
type fault struct {
	at    site
	cause string
}

func (f *fault) Error() string {
	return fmt.Sprintf("settle cannot evaluate %s:%d (%s).", f.at.file.Path, f.at.line(), strings.ToLower(f.cause))
}

func (at site) line() int {
	if at.json {
		if node := at.node(at.expr); node != nil {
			return node.Position().Line
		}
		return at.place().Line
	}
	return at.file.Line(at.expr.Range().Start.Byte)
}

// gathered is a value that holds the parts as they are.
func gathered(value cty.Value, parts ...result) result {
	r := result{Value: value}
	for _, part := range parts {
		if part.failed {
			return part
		}
		if part.doubt != 0 && r.doubt == 0 {
			r.why = part.why
		}
		r.doubt, r.why = r.doubt+part.doubt*2, cmp.Or(r.why, part.why)
	}
	if r.doubt != 0 && value.IsWhollyKnown() {
		r.doubt = 0
	}
	return r
}

// computed is a value that an operation makes from its operands.
func computed(value cty.Value, operation string, operands ...result) result {
	r := gathered(value, operands...)
	if r.doubt != 0 && !r.failed {
		r.doubt = mix(r.doubt, operation)
		for _, operand := range operands {
			r.doubt = mix(r.doubt, toModel(operand.Value).String())
		}
	}
	return r
}

// selected is the member of a collection at a key.
func (at site) selected(collection, key result) result {
	if collection.failed || key.failed {
		return gathered(cty.DynamicVal, collection, key)
	}
	member, diagnostics := hcl.Index(collection.Value, key.Value, nil)
	switch {
	case diagnostics.HasErrors():
		return at.fault(diagnostics[0].Summary)
	case key.doubt != 0:
		return computed(member, "[]", collection, key)
	}
	r := gathered(member, collection, key)
	if r.doubt != 0 {
		r.doubt = mix(r.doubt, key.GoString())
	}
	return r
}

// scope is where an expression is evaluated: a module instance, and the iterators that are bound.
type scope struct {
	*instance
	outer *scope
	bound *binding // nil in the instance's own scope
	// results keeps the values of expressions with many parts.
	results map[hclsyntax.Expression]result
	loops   map[hclsyntax.Node]*loop
	indexes map[hclsyntax.Expression]contents
}

// binding gives names to one element of a collection.
type binding struct {
	// pair is a name like each, whose key and value are attributes. Otherwise they have names of their own.
	pair, keyName, valueName string
	key, value               result
	// collection is evaluated in the scope around the binding. Index counts its elements.
	collection site
	index      int
	// of is that scope, if it is not the outer one.
	of *scope
	// hole is set for an element that the collection does not have yet.
	hole bool
}

func (s *scope) with(b *binding) *scope { return &scope{instance: s.instance, outer: s, bound: b} }

// binder returns the scope that binds a name, or nil.
func (s *scope) binder(name string) *scope {
	for ; s.bound != nil; s = s.outer {
		if b := s.bound; name == b.pair || name == b.keyName || name == b.valueName {
			return s
		}
	}
	return nil
}

// home returns the outermost scope in which an expression gives the same as in this one.
func (s *scope) home(at site) *scope {
	if s.bound == nil {
		return s
	}
	reads := at.references(at.expr)
	for ; s.bound != nil; s = s.outer {
		if slices.ContainsFunc(reads, func(r reference) bool {
			return r[0] == s.bound.pair || r[0] == s.bound.keyName || r[0] == s.bound.valueName
		}) {
			break
		}
	}
	return s
}

func (at site) in(expr hclsyntax.Expression) site { return site{at.code, expr} }

func (s *scope) eval(at site) (r result) {
	defer func() { // cty panics where it is given a value that it does not expect, and its message may quote one
		if recover() != nil {
			r = unknown(edit.Refuse("settle's evaluator failed at %s:%d, which is a bug.", at.file.Path, at.line()))
		}
	}()
	if s.steps++; s.steps > maxSteps {
		return unknown(edit.Refuse("Evaluating the program takes more than %d steps.", maxSteps))
	}
	switch e := at.expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		if !e.Val.IsKnown() {
			return at.fault("invalid expression")
		}
		return result{Value: e.Val}
	case *hclsyntax.ParenthesesExpr:
		return s.eval(at.in(e.Expression))
	case *hclsyntax.TemplateWrapExpr:
		return s.eval(at.in(e.Wrapped))
	case *hclsyntax.ObjectConsKeyExpr:
		if name, ok := keyName(e); ok {
			return result{Value: cty.StringVal(name)}
		}
		return s.eval(at.in(e.Wrapped))
	case *hclsyntax.ScopeTraversalExpr, *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr:
		return s.refer(at).value(at)
	case *hclsyntax.ObjectConsExpr, *hclsyntax.TupleConsExpr, *hclsyntax.ForExpr, *hclsyntax.FunctionCallExpr, *hclsyntax.SplatExpr,
		*hclsyntax.ConditionalExpr, *hclsyntax.BinaryOpExpr:
		s = s.home(at)
		known, ok := s.results[e]
		if !ok {
			known = s.compound(at)
			put(&s.results, at.expr, known)
		}
		return known
	default:
		return s.operate(at, s.operands(at))
	}
}

func (s *scope) compound(at site) result {
	switch e := at.expr.(type) {
	case *hclsyntax.ConditionalExpr:
		return s.choose(at, e)
	case *hclsyntax.ObjectConsExpr:
		keys, values := make([]result, len(e.Items)), make([]result, len(e.Items))
		for i, item := range e.Items {
			keys[i], values[i] = s.eval(at.in(item.KeyExpr)), s.eval(at.in(item.ValueExpr))
		}
		return at.object(keys, values, false)
	case *hclsyntax.TupleConsExpr:
		return tuple(s.operands(at))
	case *hclsyntax.ForExpr:
		return s.comprehend(at, e)
	case *hclsyntax.FunctionCallExpr:
		return s.invoke(at, e)
	default:
		return s.operate(at, s.operands(at))
	}
}

func valuesOf(results []result) []cty.Value {
	values := make([]cty.Value, len(results))
	for i, r := range results {
		values[i] = r.Value
	}
	return values
}

func tuple(items []result) result { return gathered(cty.TupleVal(valuesOf(items)), items...) }

func (at site) object(keys, values []result, group bool) result {
	members, groups := make(map[string]cty.Value, len(keys)), map[string][]cty.Value{}
	for i, key := range keys {
		name, err := convert.Convert(key.Value, cty.String)
		switch {
		case !key.IsKnown():
			return computed(cty.DynamicVal, "{}", slices.Concat(keys, values)...)
		case err != nil || name.IsNull():
			return at.fault("invalid key")
		case group:
			groups[name.AsString()] = append(groups[name.AsString()], values[i].Value)
		default:
			members[name.AsString()] = values[i].Value
		}
	}
	for name, items := range groups {
		members[name] = cty.TupleVal(items)
	}
	return gathered(cty.ObjectVal(members), values...)
}

// truth returns what a condition gives, and whether that is known.
func truth(r result) (holds, known bool) {
	value, err := convert.Convert(r.Value, cty.Bool)
	return err == nil && isSet(value) && value.True(), err == nil && isSet(value)
}

func (s *scope) choose(at site, e *hclsyntax.ConditionalExpr) result {
	condition := s.eval(at.in(e.Condition))
	holds, known := truth(condition)
	if condition.IsKnown() && !known {
		return at.fault("invalid condition")
	}
	yes, no := s.eval(at.in(e.TrueResult)), s.eval(at.in(e.FalseResult))
	chosen := no
	if !known {
		yes.failed, no.failed = false, false
		chosen = computed(cty.DynamicVal, "?", condition, yes, no)
	} else if holds {
		chosen = yes
	}
	return s.unified(at, chosen, yes, no)
}

// operandsOf returns the parts of an expression that are all evaluated before it.
func operandsOf(expr hclsyntax.Expression) []hclsyntax.Expression {
	switch e := expr.(type) {
	case *hclsyntax.TupleConsExpr:
		return e.Exprs
	case *hclsyntax.FunctionCallExpr:
		return e.Args
	case *hclsyntax.TemplateExpr:
		return e.Parts
	case *hclsyntax.TemplateJoinExpr:
		return []hclsyntax.Expression{e.Tuple}
	case *hclsyntax.BinaryOpExpr:
		return []hclsyntax.Expression{e.LHS, e.RHS}
	case *hclsyntax.UnaryOpExpr:
		return []hclsyntax.Expression{e.Val}
	case *hclsyntax.SplatExpr:
		return []hclsyntax.Expression{e.Source}
	default:
		return nil
	}
}

func (s *scope) operands(at site) []result {
	exprs := operandsOf(at.expr)
	operands := make([]result, len(exprs))
	for i, expr := range exprs {
		operands[i] = s.eval(at.in(expr))
	}
	return operands
}

// operate has HCL itself work an expression out from the values of its operands.
func (s *scope) operate(at site, operands []result) result {
	literals := make([]hclsyntax.Expression, len(operands))
	for i, operand := range operands {
		literals[i] = &hclsyntax.LiteralValueExpr{Val: operand.Value}
	}
	var plain hclsyntax.Expression
	operation := ""
	switch e := at.expr.(type) {
	case *hclsyntax.FunctionCallExpr:
		if _, ok := functions().Functions[e.Name]; !ok {
			return computed(cty.DynamicVal, e.Name, append([]result{at.unknown("settle does not evaluate the function " + e.Name)}, operands...)...)
		}
		plain, operation = &hclsyntax.FunctionCallExpr{Name: e.Name, Args: literals, ExpandFinal: e.ExpandFinal}, e.Name
	case *hclsyntax.TemplateExpr:
		plain = &hclsyntax.TemplateExpr{Parts: literals}
	case *hclsyntax.TemplateJoinExpr:
		if of := operands[0].Type(); operands[0].IsNull() || !of.IsTupleType() && of != cty.DynamicPseudoType { // HCL would panic
			return at.fault("invalid expression")
		}
		plain = &hclsyntax.TemplateJoinExpr{Tuple: literals[0]}
	case *hclsyntax.UnaryOpExpr:
		plain = &hclsyntax.UnaryOpExpr{Op: e.Op, Val: literals[0]}
	case *hclsyntax.SplatExpr:
		if keys := hclsyntax.Variables(e.Each); len(keys) > 0 {
			operands = append(operands, unknown(edit.Refuse("settle does not evaluate a computed key after a splat, at %s:%d.", at.file.Path, at.line())))
			for _, key := range keys {
				operands = append(operands, s.eval(at.in(&hclsyntax.ScopeTraversalExpr{Traversal: key, SrcRange: key.SourceRange()})))
			}
			return computed(cty.DynamicVal, "[*]", operands...)
		}
		plain = &hclsyntax.SplatExpr{Source: literals[0], Each: e.Each, Item: e.Item}
	case *hclsyntax.BinaryOpExpr:
		for _, operand := range operands {
			if holds, known := truth(operand); known && (e.Op == hclsyntax.OpLogicalOr && holds || e.Op == hclsyntax.OpLogicalAnd && !holds) {
				return result{Value: cty.BoolVal(holds), why: operand.why}
			}
		}
		plain = &hclsyntax.BinaryOpExpr{Op: e.Op, LHS: literals[0], RHS: literals[1]}
	default:
		return at.fault("invalid expression")
	}
	if i := slices.IndexFunc(operands, func(r result) bool { return r.failed }); i >= 0 {
		return operands[i]
	}
	value, diagnostics := plain.Value(functions())
	switch {
	case diagnostics.HasErrors() && slices.ContainsFunc(operands, func(r result) bool { return r.doubt != 0 }):
		return computed(cty.DynamicVal, operation, operands...)
	case diagnostics.HasErrors():
		return at.fault(diagnostics[0].Summary)
	case operation == "merge" && value.IsKnown():
		return gathered(value, operands...)
	default:
		return computed(value, operation, operands...)
	}
}
