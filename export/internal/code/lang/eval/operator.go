package eval

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/model"
)

// truthOf returns whether a value counts as true, if that can be told.
func (e *evaluator) truthOf(v *Value) (holds, known bool) {
	switch {
	case v.opaque():
		sure := strings.Join(v.Pieces, "") != ""
		return sure, sure
	case v.Kind == Object && v.defines("__bool__", "__len__"):
		return false, false
	case v.isContainer() && e.language.EmptyIsFalse && v.class == nil && v.declared == nil && !v.isOptions && v.Shape != form.Fields:
		return len(v.Entries) > 0, len(v.Entries) > 0 || v.whole()
	case v.Kind != Scalar:
		return true, true
	default:
		return !isZero(v.Scalar), true
	}
}

func isZero(v model.Value) bool {
	f, isNumber := Float(v)
	return v.Text() == "" || v.Unset() || isNumber && f == 0 || v.False()
}

// textOf returns a scalar as it appears in a string.
func (e *evaluator) textOf(v *Value) (string, bool) {
	switch l := e.language; {
	case v.Kind != Scalar:
		return "", false
	case v.Scalar.Kind() == model.Absent && l.ZeroValues:
		return "", true
	case v.Unset():
		return l.Null, l.Null != ""
	case v.Scalar.True():
		return cmp.Or(l.True, "true"), true
	case v.Scalar.Kind() == model.Bool:
		return cmp.Or(l.False, "false"), true
	case v.floats():
		return floatText(v.Scalar, l.KeepsPoint)
	default:
		return v.Scalar.Text(), true
	}
}

// floats reports whether the value is a number of a type that has fractions.
func (c *Content) floats() bool {
	return c.Scalar.Kind() == model.Number && (c.isFloat || !form.IsWhole(c.Scalar))
}

// floatText spells a float as a program does, whatever its source says: 1.10 is "1.1". Where the
// languages turn to exponents, they differ.
func floatText(number model.Value, keepsPoint bool) (string, bool) {
	f, ok := Float(number)
	plain := NumberOf(f)
	if !ok || f != 0 && (math.Abs(f) < 1e-3 || math.Abs(f) >= 1e7) {
		return "", false
	}
	if keepsPoint && form.IsWhole(plain) {
		return plain.Text() + ".0", true
	}
	return plain.Text(), true
}

// join returns the text of the parts, one after the other.
func (e *evaluator) join(at site, parts []*Value) *Value {
	pieces, size := []string{""}, 0
	secret := false
	withStack := slices.ContainsFunc(parts, func(part *Value) bool { return part.ofStack || part.withStack })
	for _, part := range parts {
		text, known := e.textOf(part)
		more := []string{text}
		if !known {
			if more = part.Pieces; more == nil {
				more = []string{"", ""}
			}
		}
		if size, secret = size+len(more[0])+len(more), secret || part.Secret; size > maxText {
			return e.unknown(at, "a string of more than 1 MiB", parts...)
		}
		e.spend(len(more) + size/bytesPerStep)
		pieces[len(pieces)-1] += more[0]
		pieces = append(pieces, more[1:]...)
	}
	if len(pieces) == 1 {
		return at.value(&Content{Scalar: model.StringValue(pieces[0]), Secret: secret, withStack: withStack}, Joined, parts...)
	}
	v := e.derived(at, "a template", parts...)
	v.Pieces, v.Way, v.From = pieces, Joined, parts
	return v
}

func (e *evaluator) operator(at site) *Value {
	n := at.node
	left := e.eval(n.Kids[0], at.scope)
	switch {
	case n.Name == "&&" || n.Name == "||" || n.Name == "??":
		return e.shortCircuit(at, left)
	case n.Name == "!":
		if holds, known := e.truthOf(left); known {
			return computed(at, model.BoolValue(!holds), "!", left)
		}
		return e.derived(at, "!", left)
	case n.Style == form.InPlace && left.isContainer() && left.declared == nil && !isFrozen(left):
		return e.inPlace(at, left, e.eval(n.Kids[1], at.scope))
	case len(n.Kids) == 1:
		return e.binary(at, n.Name, nowhere.number(0), left)
	default:
		return e.binary(at, n.Name, left, e.eval(n.Kids[1], at.scope))
	}
}

// isFrozen reports whether a list is a tuple.
func isFrozen(v *Value) bool {
	made := v.Source().Node
	return v.ofTuples || v.Kind == List && made != nil && (made.Op == form.List && made.Style == form.Frozen || made.Op == form.Call && made.Type == "tuple")
}

// inPlace applies an operator to a list or map itself, so that all who hold it see the change.
func (e *evaluator) inPlace(at site, left, right *Value) *Value {
	switch operator := at.node.Name; {
	case left.Kind == List && operator == "+":
		return extend(e, at, []*Value{left, right})
	case left.Kind == List:
		e.forget(left, nowhere.text(operator), right)
	case operator == "|":
		return e.update(at, e.arguments(nowhere, left, right))
	default:
		e.open(left, right)
	}
	return at.pass(left)
}

func computed(at site, result model.Value, operator string, operands ...*Value) *Value {
	v := at.value(&Content{Scalar: result}, Computed, operands...)
	v.Key = operator
	return v
}

func (e *evaluator) shortCircuit(at site, left *Value) *Value {
	operator := at.node.Name
	stays, known := e.truthOf(left)
	if operator == "??" {
		stays, known = !left.Unset(), !left.opaque() || left.Pieces != nil
	}
	if operator == "&&" {
		stays = !stays
	} else if left.Way == Read {
		left.Optional = left.Optional || left.Node == nil || left.Node.Op == form.Field
	}
	if known && stays {
		return at.pass(left)
	}
	if known {
		right := e.eval(at.node.Kids[1], at.scope)
		if operator == "&&" {
			return at.value(right.Content, Chosen, right, left)
		}
		return at.value(right.Content, Fallback, left, right)
	}
	before := e.doubtful(left, false)
	right := e.eval(at.node.Kids[1], at.scope)
	e.signal, e.doubt = running, before
	return e.derived(at, operator, left, right)
}

func (e *evaluator) binary(at site, operator string, left, right *Value) *Value {
	a, isNumber := Float(left.Scalar)
	b, bothNumbers := Float(right.Scalar)
	bothNumbers = bothNumbers && isNumber
	x, isText := left.Text()
	y, rightIsText := right.Text()
	switch {
	case operator == "==" || operator == "!=":
		same, known := e.equal(left, right)
		if at.node != nil && at.node.Style == form.Exact && left.Unset() && right.Unset() {
			same = left.Scalar.Kind() == right.Scalar.Kind()
		}
		if known {
			return computed(at, model.BoolValue(same == (operator == "==")), operator, left, right)
		}
	case operator == "in":
		return contains(e, at, []*Value{right, left})
	case bothNumbers:
		if result, ok := e.arithmetic(operator, a, b, form.IsWhole(left.Scalar) && form.IsWhole(right.Scalar)); ok {
			v := computed(at, result, operator, left, right)
			v.isFloat = e.language.KeepsPoint && (operator == "/" && !e.language.WholeNumbers || left.floats() || right.floats())
			return v
		}
		if b == 0 {
			e.refused(at)
		}
	case operator == "+" && (isText || rightIsText || left.Pieces != nil || right.Pieces != nil):
		return e.join(at, []*Value{left, right})
	case operator == "%" && isText && right.Kind == List:
		return printf(e, at, append([]*Value{left}, elements(right)...))
	case operator == "%" && isText:
		return printf(e, at, []*Value{left, right})
	case operator == "+" && left.Kind == List || operator == "|" && left.Kind == Object:
		joined := e.container(at, left.Kind)
		joined.Shape, joined.ofTuples = left.Shape, isFrozen(left)
		if right.Kind == List && isFrozen(right) != joined.ofTuples { // a list and a tuple do not add up
			e.refused(at)
		}
		e.spread(joined, left, -1)
		e.spread(joined, right, -1)
		return joined
	case isText && rightIsText && strings.ContainsAny(operator, "<>"):
		result, _ := e.arithmetic(operator, float64(strings.Compare(x, y)), 0, true)
		return at.scalar(result)
	case e.language.ZeroValues && (isNumber && right.Unset() || left.Unset() && right.Scalar.Kind() == model.Number):
		if result, ok := e.arithmetic(operator, a, b, true); ok {
			return at.scalar(result)
		}
	}
	return e.derived(at, operator, left, right)
}

func (e *evaluator) arithmetic(operator string, a, b float64, whole bool) (model.Value, bool) {
	var f float64
	switch operator {
	case "<", "<=", ">", ">=":
		return model.BoolValue(a < b && operator[0] == '<' || a > b && operator[0] == '>' || a == b && len(operator) == 2), true
	case "+":
		f = a + b
	case "-":
		f = a - b
	case "*":
		f = a * b
	case "**":
		f = math.Pow(a, b)
	case "//":
		f = math.Floor(a / b)
	case "/":
		if f = a / b; whole && e.language.WholeNumbers {
			f = math.Trunc(f)
		}
	case "%":
		if f = math.Mod(a, b); a < 0 || b < 0 { // the languages differ
			return null, false
		}
	default:
		return null, false
	}
	return NumberOf(f), math.Abs(f) < 1<<53
}

// mayConvert reports whether the language may take two scalars of different kinds for equal, as in true == 1.
// A key that is a number is kept as text, so this holds for Python too.
func mayConvert(a, b *Value) bool {
	number := func(v *Value) (float64, bool) {
		if v.Scalar.Kind() == model.Bool {
			return map[bool]float64{true: 1}[v.Scalar.True()], true
		}
		f, err := strconv.ParseFloat(v.Scalar.Text(), 64)
		return f, err == nil
	}
	x, okA := number(a)
	y, okB := number(b)
	return okA && okB && x == y && a.Scalar.Kind() != b.Scalar.Kind()
}

// equal compares two values, if that can be done.
func (e *evaluator) equal(a, b *Value) (same, known bool) {
	e.noteStack(a, b, false)
	e.noteStack(b, a, false)
	switch {
	case a.Kind == external && b.Kind == external:
		same = a.names[0] == b.names[0]
		return same, same
	case a.opaque() || b.opaque():
		return false, a.Pieces != nil && b.Unset() || b.Pieces != nil && a.Unset()
	case a.Kind != Scalar || b.Kind != Scalar:
		return a.Content == b.Content, a.Content == b.Content || a.Kind != b.Kind
	case e.language.ZeroValues && (a.Scalar.Kind() == model.Absent || b.Scalar.Kind() == model.Absent):
		return isZero(a.Scalar) && isZero(b.Scalar), true
	default:
		return a.Unset() && b.Unset() || e.print(a) == e.print(b), !mayConvert(a, b)
	}
}
