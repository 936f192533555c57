package flow

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
)

func (f *frame) unary(e *ast.UnaryExpr) Value {
	if e.Op == token.AND {
		return f.address(e.X)
	}
	x := f.operand(e.X)
	switch x := x.(type) {
	case Bool:
		return !x
	case Num:
		if e.Op == token.SUB {
			return -x
		}
	}
	if e.Op == token.ARROW {
		return Some(Live)
	}
	t := f.Use(x) & Origins
	return &Unknown{Taint: t, verdict: e.Op == token.NOT && judges(x), Computed: t&(Live|Prior) == Live} // the opposite of an attribute mostly spells it otherwise
}

func (f *frame) address(e ast.Expr) Value {
	if _, isLiteral := e.(*ast.CompositeLit); isLiteral {
		return Pointer{f.NewCell(f.eval(e), nil)}
	}
	var v Value
	for _, p := range f.places(e) {
		if p.cell != nil {
			v = f.Join(v, Pointer{p.cell}, 0)
		}
	}
	if v == nil {
		return Pointer{f.NewCell(f.operand(e), nil)}
	}
	return v
}

func (f *frame) binary(e *ast.BinaryExpr) Value {
	if baseName(e.Y) == "nil" {
		f.doom(e.X, Blanked)
	}
	x := f.operand(e.X)
	if e.Op != token.LAND && e.Op != token.LOR {
		return f.Operate(e.Op, x, f.operand(e.Y))
	}
	decides := Bool(e.Op == token.LOR)
	if known, ok := x.(Bool); ok {
		if known == decides {
			return known
		}
		return f.operand(e.Y)
	}
	t := f.Use(x)
	var y Value
	f.Perhaps(t, func() { y = f.operand(e.Y) })
	if known, ok := y.(Bool); ok && known == decides {
		return known
	}
	return verdictOf(t|f.Use(y), judges(x) || judges(y))
}

// Operate applies a binary operator.
func (m *Machine) Operate(op token.Token, x, y Value) Value {
	if op == token.EQL || op == token.NEQ {
		same := m.Equal(x, y)
		if known, ok := same.(Bool); ok && op == token.NEQ {
			return !known
		}
		return same
	}
	a, okA := known(x).(Num)
	b, okB := known(y).(Num)
	if okA && okB {
		if v := arithmetic(op, a, b); v != nil {
			return v
		}
	}
	if op == token.ADD && !okA && !okB {
		return m.Concat(x, y)
	}
	return &Unknown{Taint: m.Use(x, y) & Origins, Computed: op.Precedence() != token.LSS.Precedence()}
}

// maxText bounds the strings that are built, so that doubling one in a loop costs little.
const maxText = 1 << 12

// Concat joins strings.
func (m *Machine) Concat(parts ...Value) Value {
	text, constant := "", true
	for _, part := range parts {
		_, isStr := part.(Str)
		if text, constant = text+Text(part), constant && isStr; len(text) > maxText {
			text, constant = Hole, false
		}
	}
	if constant {
		return Str(text)
	}
	return &Unknown{Taint: m.Use(parts...) & Origins, Form: text, Computed: slices.ContainsFunc(parts, isComputed)}
}

func isComputed(v Value) bool {
	u, ok := v.(*Unknown)
	return ok && u.Computed
}

func arithmetic(op token.Token, a, b Num) Value {
	switch order := cmp.Compare(a, b); op {
	case token.ADD:
		return a + b
	case token.SUB:
		return a - b
	case token.MUL:
		return a * b
	case token.LSS:
		return Bool(order < 0)
	case token.LEQ:
		return Bool(order <= 0)
	case token.GTR:
		return Bool(order > 0)
	case token.GEQ:
		return Bool(order >= 0)
	default:
		return nil
	}
}

// Equal compares two values.
func (m *Machine) Equal(x, y Value) Value {
	if IsConstant(known(x)) && IsConstant(known(y)) {
		return Bool(known(x) == known(y))
	}
	if x == (Nil{}) {
		x, y = y, x
	}
	switch a := x.(type) {
	case Pointer, *Func, *Map, Handle:
		if y == (Nil{}) {
			return Bool(false)
		}
	case Symbol:
		if b, ok := y.(Symbol); ok && a.Path == b.Path {
			return Bool(a == b)
		}
	case *Unknown:
		if a.Null && a.Taint == 0 && y == (Nil{}) {
			return Bool(true)
		}
		if b, ok := y.(*Unknown); ok && a.Side != "" && b.Side != "" && a.Side != b.Side && a.Attribute == b.Attribute {
			return m.host.Same(a.Attribute)
		}
	case *Choice:
		if y == (Nil{}) { // what it points at has no say
			t := a.Taint
			for _, option := range a.Values {
				if u, ok := option.(*Unknown); ok {
					t |= m.Use(u)
				}
			}
			return Some(t)
		}
	}
	return verdictOf(m.Use(x, y), holdsUp(x, y))
}

// hasType tells whether a value is of a type, or implements it.
func (m *Machine) hasType(v Value, t *Type) Value {
	switch held := Deref(v).(type) {
	case Nil:
		return Bool(v != held)
	case Handle:
		if t.Basic() == "string" || t.Elem() != nil || t.Base().IsStruct() || t.Base().Named() == "InstanceState" {
			return Bool(false)
		}
	case Str, Bool:
		if _, isStr := held.(Str); t.Basic() == t.Named() && (t.Basic() == "string" || t.Basic() == "bool") {
			return Bool(isStr == (t.Basic() == "string"))
		}
	case *Struct:
		if t.Base().IsStruct() && held.Type != nil {
			return Bool(held.Type.same(t.Base()))
		}
		if literal, ok := t.literal().(*ast.InterfaceType); ok && held.Type.IsStruct() && !held.Type.EmbedsExternal() {
			names := fieldNames(literal.Methods)
			if has := held.Type.Has(names...); !has || len(names) > 0 {
				return Bool(has)
			}
		}
		return Some(0)
	case *Unknown:
		return Some(held.Taint)
	}
	return Some(m.Scan(v))
}

// Named returns the name of a named type, or "".
func (t *Type) Named() string {
	if t == nil {
		return ""
	}
	return t.Name
}
