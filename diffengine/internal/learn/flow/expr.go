package flow

import (
	"go/ast"
	"go/token"
	"strconv"
)

// frame is one call in progress.
type frame struct {
	*Machine
	scope
	block   *binding // the variables from before the current block
	fn      *Func
	start   int
	loop    int // when the innermost loop or switch began
	sticky  int // the least floor, after a way out that may have been taken
	leapt   int // the same, after a jump to a label
	mayExit bool
	erred   bool // it may return an error of its own making
	named   []*Cell
	result  Value
	failure Value // the result on the paths that fail
	chosen  Taint // the origin of what chooses among the returns
	defers  []func()
	sieve   *sieve // of the innermost loop, if that is over live values or the state's
	// fate is that of the function's own results, and doomedTo that of the expression doomed.
	fate, doomedTo Fate
	doomed         ast.Expr
}

func (f *frame) eval(e ast.Expr) Value {
	if f.spent() {
		return Some(Opaque)
	}
	switch e := e.(type) {
	case *ast.BasicLit:
		return literal(e)
	case *ast.Ident:
		return f.ident(e.Name)
	case *ast.ParenExpr:
		return f.eval(e.X)
	case *ast.SelectorExpr:
		if path, ok := f.imported(e.X); ok {
			return f.exported(path, e.Sel.Name)
		}
		return f.Member(f.eval(e.X), e.Sel.Name)
	case *ast.CallExpr:
		return f.nth(f.call(e), 0)
	case *ast.CompositeLit:
		return f.composite(e, f.typeOf(e.Type))
	case *ast.FuncLit:
		return &Func{Sig: e.Type, Body: e.Body, scope: f.scope}
	case *ast.UnaryExpr:
		return f.unary(e)
	case *ast.BinaryExpr:
		return f.binary(e)
	case *ast.StarExpr:
		return f.each(f.eval(e.X), pointee)
	case *ast.IndexExpr:
		return f.indexed(e)
	case *ast.IndexListExpr:
		return f.instantiate(f.eval(e.X), e.Indices...)
	case *ast.SliceExpr:
		return f.sliced(e)
	case *ast.TypeAssertExpr:
		return f.converted(f.eval(e.X), f.typeOf(e.Type))
	case nil:
		return Nil{}
	default:
		return &Type{expr: e, scope: f.scope}
	}
}

func literal(e *ast.BasicLit) Value {
	if e.Kind == token.STRING {
		text, _ := strconv.Unquote(e.Value) // the parser has checked it
		return Str(text)
	}
	if n, err := strconv.ParseInt(e.Value, 0, 64); err == nil {
		return Num(n)
	}
	if n, err := strconv.ParseFloat(e.Value, 64); err == nil {
		return Num(n)
	}
	return Some(0)
}

func pointee(v Value) Value {
	switch v := v.(type) {
	case Pointer:
		return v.To.Value
	case *Type:
		return nil
	case Nil:
		return Some(0)
	}
	return v
}

// each applies an operation to all that v may be. An operation that gives nil has no value there.
func (m *Machine) each(v Value, operation func(Value) Value) (result Value) {
	if c, ok := v.(*Choice); ok {
		for _, option := range c.Values {
			if _, isNil := option.(Nil); !isNil {
				if one := operation(option); one != nil {
					result = m.Join(result, one, c.Taint)
				}
			}
		}
	} else {
		result = operation(v)
	}
	if result == nil {
		return Some(Opaque)
	}
	return result
}

func (f *frame) ident(name string) Value {
	if c := f.local(name); c != nil {
		return c.Value
	}
	if v := f.Global(f.file.pkg, name); v != nil {
		return v
	}
	switch name {
	case "true", "false":
		return Bool(name == "true")
	case "nil":
		return Nil{}
	}
	if t := f.namedType(name); t != nil {
		return t
	}
	for _, path := range f.file.dotted {
		if dir, own := f.file.program.folder(path); own {
			if v := f.Global(f.file.program.Package(dir), name); v != nil {
				return v
			}
		}
	}
	return Some(Opaque)
}

func (f *frame) exported(path, name string) Value {
	dir, own := f.file.program.folder(path)
	if !own {
		return symbol(path, name)
	}
	if v := f.Global(f.file.program.Package(dir), name); v != nil {
		return v
	}
	return Some(Opaque)
}

// Global returns what a package declares under a name, or nil.
func (m *Machine) Global(pkg *Package, name string) Value {
	if fn := pkg.funcs[name]; fn != nil {
		return fn
	}
	if g := pkg.globals[name]; g != nil {
		v := m.globalCell(g).Value
		if _, isSwitch := v.(Bool); m.Wary && g.variable && g.value != nil && (isSwitch && ast.IsExported(name) || pkg.assigns(name)) {
			return m.Join(v, Some(Config), Config)
		}
		return v
	}
	if t := pkg.Type(name); t != nil {
		return t
	}
	return nil
}

// globalCell gives a package's variable its first value. One that has none is set up with the provider.
func (m *Machine) globalCell(g *global) *Cell {
	if g.cell != nil {
		return g.cell
	}
	f := &frame{Machine: m, scope: scope{file: g.file}}
	t := f.typeOf(g.typ)
	g.cell = &Cell{Value: &Unknown{Taint: Config, Type: t}, Type: t}
	if g.value != nil && !isFilledLater(g.value) {
		outer := *m
		m.floor, m.guard, m.passed, m.steps, m.visited = 0, 0, 0, max(m.steps, 1<<22), 0
		m.Wary = false
		f.bind("iota", &Cell{Value: Num(g.iota)})
		g.cell.Value = f.eval(g.value)
		outer.clock = m.clock
		*m = outer
	}
	return g.cell
}

// isFilledLater reports whether a global starts as an empty map or a channel, which other code then feeds.
func isFilledLater(value ast.Expr) bool {
	var made ast.Expr
	switch value := value.(type) {
	case *ast.CompositeLit:
		if len(value.Elts) == 0 {
			made = value.Type
		}
	case *ast.CallExpr:
		if name, ok := value.Fun.(*ast.Ident); ok && name.Name == "make" && len(value.Args) > 0 {
			made = value.Args[0]
		}
	}
	switch made.(type) {
	case *ast.MapType, *ast.ChanType:
		return true
	}
	return false
}

// Member returns a field or a method of v.
func (m *Machine) Member(v Value, name string) Value {
	return m.each(v, func(v Value) Value {
		switch held := Deref(v).(type) {
		case *Struct:
			return m.structMember(v, held, name)
		case *Unknown:
			return unknownMember(held, name)
		case *Choice:
			return m.Member(held, name)
		case Nil:
			return unknownMember(Some(Config), name) // only what the provider sets up later is used while nil
		case *Map:
			if fn := held.Type.method(name); fn != nil {
				return fn.bound(v)
			}
		}
		return method{v, name}
	})
}

func (m *Machine) structMember(v Value, s *Struct, name string) Value {
	if c := s.cell(name); c != nil {
		return c.Value
	}
	way, ok := s.Type.route(name, 0)
	switch {
	case !ok:
		return method{v, name}
	case len(way) > 0:
		return m.Member(Pointer{m.Field(s, way[0])}, name)
	case s.Type.method(name) != nil:
		return s.Type.method(name).bound(v)
	default:
		return m.Field(s, name).Value
	}
}

func unknownMember(u *Unknown, name string) Value {
	t := u.Type.Base()
	way, ok := t.route(name, 0)
	if !ok {
		return method{u, name}
	}
	for _, step := range way {
		field, _ := t.field(step)
		t = field.Type().Base()
	}
	if fn := t.method(name); fn != nil {
		return fn.bound(u.as(t))
	}
	if field, ok := t.field(name); ok {
		return u.part(name, field.Type())
	}
	return method{u, name}
}

func (fn *Func) bound(recv Value) *Func {
	bound := *fn
	bound.Recv = recv
	return &bound
}

// plain turns a member that was not called into the field that it then is.
func (m *Machine) plain(v Value) Value {
	member, ok := v.(method)
	if !ok {
		return v
	}
	switch recv := Deref(m.plain(member.recv)).(type) {
	case *Unknown:
		return recv.part(member.name, nil)
	case *Struct:
		if recv.Type.External() {
			return m.Field(recv, member.name).Value
		}
		return Some(recv.Rest | Opaque | Config) // of an embedded type that is not at hand
	case Handle:
		return Handle{member.name}
	default:
		return Some(m.Scan(recv))
	}
}

// operand evaluates an expression that is not about to be called.
func (f *frame) operand(e ast.Expr) Value {
	v := f.eval(e)
	if c, ok := v.(*Choice); ok {
		for _, option := range c.Values {
			if _, ok := option.(method); ok {
				return f.each(v, f.plain)
			}
		}
	}
	return f.plain(v)
}

// results evaluates an expression that may be a call with several results.
func (f *frame) results(e ast.Expr) Value {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && !f.spent() {
		return f.call(call)
	}
	return f.operand(e)
}

func (f *frame) indexed(e *ast.IndexExpr) Value {
	x := f.operand(e.X)
	switch x.(type) {
	case *Func, *Type, Symbol:
		return f.instantiate(x, e.Index)
	}
	v, _ := f.Index(x, f.operand(e.Index))
	return v
}

func (f *frame) instantiate(generic Value, args ...ast.Expr) Value {
	switch generic := generic.(type) {
	case *Type:
		return f.instance(generic, args...)
	case *Func:
		fn := *generic
		types := make([]*Type, len(args))
		for i, arg := range args {
			types[i] = f.typeOf(arg)
		}
		fn.scope.bindTypes(fieldNames(fn.Sig.TypeParams), types)
		return &fn
	case Symbol:
		if t := f.typeOf(args[0]); generic == (Symbol{"reflect", "TypeFor"}) && t != nil {
			return method{t, "TypeFor"}
		}
	}
	return generic
}

// converted returns v under a type. Only an unknown value needs to be told its type.
func (m *Machine) converted(v Value, t *Type) Value {
	v = m.plain(v)
	if u, ok := v.(*Unknown); ok && t != nil && (t.Base().IsStruct() || t.Elem() != nil || t.pkg != nil && u.Type == nil) {
		return u.as(t)
	}
	return v
}
