package flow

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
)

// Call is a call of a function or a method.
type Call struct {
	// Path is the package of a function, if that is known.
	Path, Name string
	Recv       Value // nil for a function
	Args       []Value
	// Func is the code that is called. It is nil if that is not at hand.
	Func *Func
	// Site is where it is written. It is nil for a call that the Host makes.
	Site *ast.CallExpr
	Fate Fate

	spread bool
}

// Arg returns an argument, or Nil if there are too few.
func (c *Call) Arg(i int) Value {
	if i >= 0 && i < len(c.Args) {
		return c.Args[i]
	}
	return Nil{}
}

// Operands returns the arguments and any receiver.
func (c *Call) Operands() []Value {
	if c.Recv == nil {
		return c.Args
	}
	return append([]Value{c.Recv}, c.Args...)
}

func (f *frame) call(e *ast.CallExpr) Value {
	if id, ok := e.Fun.(*ast.Ident); ok && f.local(id.Name) == nil && f.file.pkg.funcs[id.Name] == nil {
		if _, isBuiltin := types.Universe.Lookup(id.Name).(*types.Builtin); isBuiltin {
			return f.builtin(id.Name, e)
		}
	}
	fate := f.fateOf(e)
	callee := f.eval(e.Fun)
	if star, ok := ast.Unparen(e.Fun).(*ast.StarExpr); ok && len(e.Args) == 1 && f.typeOf(star.X) != nil {
		callee = f.typeOf(star)
	}
	if s, ok := callee.(Symbol); ok && (s.Name == "FromErr" || strings.HasSuffix(s.Name, "RetryableError")) && len(e.Args) == 1 {
		f.doom(e.Args[0], Dropped)
	}
	return f.apply(callee, Call{Args: f.arguments(e), Site: e, Fate: fate, spread: e.Ellipsis.IsValid()})
}

func (f *frame) arguments(e *ast.CallExpr) []Value {
	if len(e.Args) == 1 {
		v := f.results(e.Args[0])
		if several, ok := v.(Tuple); ok && len(several) > 0 {
			return several
		}
		return []Value{f.nth(v, 0)}
	}
	args := make([]Value, len(e.Args))
	for i, arg := range e.Args {
		args[i] = f.operand(arg)
	}
	return args
}

// Apply calls a function or a method.
func (m *Machine) Apply(callee Value, args ...Value) Value { return m.apply(callee, Call{Args: args}) }

func (m *Machine) apply(callee Value, call Call) Value {
	c := &call
	switch callee := callee.(type) {
	case *Choice:
		return m.each(callee, func(one Value) (result Value) {
			m.Perhaps(callee.Taint, func() { result = m.apply(one, call) })
			return result
		})
	case *Type:
		return m.converted(c.Arg(0), callee)
	case *Func:
		c.Path, c.Name, c.Recv, c.Func = callee.scope.file.pkg.Path, callee.Name, callee.Recv, callee
	case Symbol:
		c.Path, c.Name = callee.Path, callee.Name
	case method:
		c.Recv, c.Name = m.plain(callee.recv), callee.name
	default:
		c.Recv = callee
	}
	if c.Func == nil {
		if result := m.library(c); result != nil {
			return result
		}
	}
	if result, answered := m.host.Call(c); answered {
		return result
	}
	return m.Enter(c)
}

// Within follows a call for at most the given number of steps. If they run out, its result is not known.
func (m *Machine) Within(c *Call, steps int) Value {
	left := m.steps - m.visited/cellsPerStep
	granted := min(steps, left)
	m.steps, m.visited = granted, 0
	result := m.Enter(c)
	used := granted - m.steps + m.visited/cellsPerStep
	m.steps, m.visited = left-min(used, granted), 0
	if used > granted {
		return Some(Opaque)
	}
	return result
}

const (
	maxDepth     = 48
	maxRecursion = 3
)

// Enter follows a call of the module's own code.
func (m *Machine) Enter(c *Call) Value {
	fn, again := c.Func, 0
	if fn.hasTwin {
		return m.enterEither(*c)
	}
	for _, body := range m.active {
		if body == fn.Body {
			again++
		}
	}
	// A function that only turns unknown data into other data gains nothing from calling itself.
	overData := func() bool { t := m.Scan(c.Operands()...); return t != 0 && t&^Origins == 0 }
	if len(m.active) >= maxDepth || again >= maxRecursion || again > 0 && fn.Name != "" && overData() {
		t := m.Use(c.Operands()...)
		if again == 0 || t&HasFunc != 0 {
			m.Lose("its calls go too deep")
		}
		for _, arg := range c.Args {
			m.Spoil(arg, t)
		}
		return fn.Results(t | Opaque)
	}
	floor, passed := m.floor, m.passed
	m.active = append(m.active, fn.Body)
	f := &frame{Machine: m, scope: fn.scope, fn: fn, start: m.tick(), fate: c.Fate}
	f.block = f.vars
	f.bindReceiver()
	f.bindParameters(c)
	abandoned := m.abandoned
	m.abandoned = false
	f.runHere(fn.Body.List)
	for _, deferred := range slices.Backward(f.defers) {
		deferred()
	}
	m.active = m.active[:len(m.active)-1]
	m.floor, m.passed, m.abandoned = floor, passed, abandoned || m.abandoned && !f.mayExit && !f.erred
	switch {
	case f.result != nil:
		return f.typed(f.result)
	case f.failure != nil:
		return f.failure
	default:
		return fn.Results(Opaque)
	}
}

// typed gives unknown results their declared types.
func (f *frame) typed(result Value) Value {
	declared := f.fn.ResultTypes()
	tuple, several := result.(Tuple)
	switch {
	case len(declared) == 1:
		return f.converted(result, declared[0])
	case several && len(tuple) == len(declared):
		tuple = slices.Clone(tuple)
		for i := range tuple {
			tuple[i] = f.converted(tuple[i], declared[i])
		}
		return tuple
	case len(declared) > 1:
		tuple = make(Tuple, len(declared))
		for i := range tuple {
			tuple[i] = f.converted(f.nth(result, i), declared[i])
		}
		return tuple
	}
	return result
}

func (s scope) typesOf(list *ast.FieldList) (declared []*Type) {
	if list != nil {
		for _, field := range list.List {
			for range max(1, len(field.Names)) {
				declared = append(declared, s.typeOf(field.Type))
			}
		}
	}
	return declared
}

// ResultTypes returns the types of the function's results.
func (fn *Func) ResultTypes() []*Type { return fn.scope.typesOf(fn.Sig.Results) }

// ParameterTypes returns the types of the function's parameters.
func (fn *Func) ParameterTypes() []*Type {
	if fn.memo == nil {
		return fn.scope.typesOf(fn.Sig.Params)
	}
	if fn.memo.parameters == nil {
		fn.memo.parameters = fn.scope.typesOf(fn.Sig.Params)
	}
	return fn.memo.parameters
}

// Results returns unknown results of the given origin, for a call that is not followed.
func (fn *Func) Results(t Taint) Value {
	var results Tuple
	for _, declared := range fn.ResultTypes() {
		results = append(results, &Unknown{Taint: t & Origins, Type: declared})
	}
	if len(results) == 1 {
		return results[0]
	}
	return results
}

func (f *frame) bindReceiver() {
	field, recv := f.fn.receiver, f.fn.Recv
	if field == nil {
		return
	}
	declared := field.Type
	if star, isPointer := declared.(*ast.StarExpr); isPointer {
		declared = star.X
		if s, isValue := recv.(*Struct); isValue {
			recv = Pointer{&Cell{Value: s, born: s.born}}
		}
	} else {
		recv = Deref(recv)
	}
	if s, ok := Deref(recv).(*Struct); ok && s.Type != nil {
		var names []string
		switch generic := declared.(type) {
		case *ast.IndexExpr:
			names = []string{baseName(generic.Index)}
		case *ast.IndexListExpr:
			for _, index := range generic.Indices {
				names = append(names, baseName(index))
			}
		}
		f.bindTypes(names, s.Type.args)
	}
	if len(field.Names) > 0 && recv != nil {
		f.define(field.Names[0].Name, recv, nil)
	}
}

func (f *frame) bindParameters(c *Call) {
	i := 0
	generic := fieldNames(f.fn.Sig.TypeParams)
	for _, field := range f.fn.Sig.Params.List {
		if len(field.Names) == 0 {
			i++
		}
		for _, name := range field.Names {
			var v Value
			switch _, variadic := field.Type.(*ast.Ellipsis); {
			case variadic && !c.spread:
				v = f.NewList(c.Args[min(i, len(c.Args)):]...)
			case i < len(c.Args):
				v = c.Args[i]
			default:
				v = Some(Opaque)
			}
			if s, ok := Deref(v).(*Struct); ok && slices.Contains(generic, baseName(field.Type)) && f.local(baseName(field.Type)) == nil {
				f.bindTypes([]string{baseName(field.Type)}, []*Type{s.Type})
			}
			var t *Type
			if _, unknown := v.(*Unknown); unknown || v == (Nil{}) {
				t = f.typeOf(field.Type)
			}
			f.define(name.Name, v, t)
			i++
		}
	}
	if f.fn.Sig.Results == nil {
		return
	}
	for _, field := range f.fn.Sig.Results.List {
		for _, name := range field.Names {
			t := f.typeOf(field.Type)
			f.named = append(f.named, f.NewCell(f.Zero(t), t))
			f.bind(name.Name, f.named[len(f.named)-1])
		}
	}
}

// enterEither runs a function that has another body in another build. Nothing is known of its result, nor of what
// becomes of the data or client that it is given.
func (m *Machine) enterEither(c Call) Value {
	if m.Scan(c.Operands()...) != 0 {
		m.Lose("the build's tags decide what " + c.Func.Name + " does")
	}
	own := *c.Func
	own.hasTwin, c.Func = false, &own
	m.Enter(&c)
	return own.Results(Opaque)
}
