package flow

import (
	"go/ast"
	"go/token"
)

// place is somewhere to which an assignment may go. One of its fields is set, or else none if the
// assignment goes nowhere that matters.
type place struct {
	cell    *Cell
	entries *Map
	key     Value
	inside  *Unknown
}

func (f *frame) places(e ast.Expr) []place {
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.places(e.X)
	case *ast.Ident:
		if c := f.local(e.Name); c != nil {
			return []place{{cell: c}}
		}
		if g := f.file.pkg.globals[e.Name]; g != nil {
			return []place{{cell: f.globalCell(g)}}
		}
	case *ast.StarExpr:
		return f.within(f.operand(e.X), false, func(v Value) []place {
			if p, ok := v.(Pointer); ok {
				return []place{{cell: p.To}}
			}
			return nil
		})
	case *ast.SelectorExpr:
		if _, ok := f.imported(e.X); !ok {
			return f.fieldPlaces(f.operand(e.X), e.Sel.Name)
		}
	case *ast.IndexExpr:
		return f.elementPlaces(f.operand(e.X), f.operand(e.Index))
	}
	return nil
}

// within finds places in all that v may be.
func (f *frame) within(v Value, deref bool, find func(Value) []place) (places []place) {
	for _, option := range Options(v) {
		if deref {
			option = Deref(option)
		}
		switch option := option.(type) {
		case *Unknown:
			places = append(places, place{inside: option})
		case *Choice:
			if !f.spent() {
				places = append(places, f.within(option, deref, find)...)
			}
		case Handle:
			f.Lose("it changes the state's raw value")
		default:
			places = append(places, find(option)...)
		}
	}
	return places
}

func (f *frame) fieldPlaces(owner Value, name string) []place {
	return f.within(owner, true, func(v Value) []place {
		s, ok := v.(*Struct)
		if !ok {
			return nil
		}
		if way, _ := s.Type.route(name, 0); len(way) > 0 {
			return f.fieldPlaces(f.Field(s, way[0]).Value, name)
		}
		return []place{{cell: f.Field(s, name)}}
	})
}

func (f *frame) elementPlaces(owner, key Value) []place {
	return f.within(owner, true, func(v Value) (places []place) {
		switch v := v.(type) {
		case *Map:
			return []place{{entries: v, key: key}}
		case *Struct: // a map type that is not at hand
			return []place{{cell: f.Field(v, Text(key))}, {}}
		case *List:
			if i, ok := key.(Num); ok && !v.Open && i >= 0 && int(i) < len(v.Items) {
				return []place{{cell: v.Items[int(i)]}}
			}
			v.Items, v.Open = append(v.Items[:len(v.Items):len(v.Items)], f.NewCell(Nil{}, nil)), true
			v.Taint |= f.guard
			return []place{{cell: v.Items[len(v.Items)-1]}}
		}
		return nil
	})
}

func (f *frame) assign(target ast.Expr, v Value) {
	places := f.places(target)
	store := func() {
		for _, p := range places {
			switch {
			case p.cell != nil:
				if _, isHandle := p.cell.Value.(Handle); isHandle && f.Scan(v)&HasHandle == 0 {
					f.Lose("it replaces the state")
				}
				f.Store(p.cell, f.converted(v, p.cell.Type))
			case p.entries != nil:
				if f.Put(p.entries, p.key, f.copied(v)); !IsConstant(p.key) && p.entries.Rest != nil {
					f.sieve.keep(p.entries.Rest)
				}
			case p.inside != nil:
				t := f.Use(v)
				if t&HasHandle != 0 {
					f.Lose("it keeps the resource's data where it cannot be followed")
				}
				p.inside.absorb(t | f.guard)
				if field, ok := target.(*ast.SelectorExpr); ok {
					p.inside.store(field.Sel.Name, v, f.guard == 0)
				}
			}
		}
	}
	if len(places) > 1 {
		f.Perhaps(0, store)
	} else {
		store()
	}
}

func (f *frame) define(name string, v Value, t *Type) {
	if name != "_" {
		f.bind(name, f.NewCell(f.copied(f.converted(v, t)), t))
	}
}

func (f *frame) inBlock(name string) bool {
	for b := f.vars; b != nil && b != f.block; b = b.next {
		if b.name == name {
			return true
		}
	}
	return false
}

// values evaluates the right side of an assignment to n targets.
func (f *frame) values(exprs []ast.Expr, n int) []Value {
	values := make([]Value, n)
	if len(exprs) == n {
		for i, e := range exprs {
			values[i] = f.operand(e)
		}
		return values
	}
	var v Value
	switch e := ast.Unparen(exprs[0]).(type) {
	case *ast.IndexExpr:
		entry, found := f.Index(f.operand(e.X), f.operand(e.Index))
		v = Tuple{entry, found}
	case *ast.TypeAssertExpr:
		x, t := f.operand(e.X), f.typeOf(e.Type)
		v = Tuple{f.converted(x, t), f.hasType(x, t)}
	default:
		v = f.results(e)
	}
	for i := range values {
		values[i] = f.nth(v, i)
	}
	return values
}

// nth returns one of a call's results.
func (m *Machine) nth(v Value, i int) Value {
	switch tuple, several := v.(Tuple); {
	case i < len(tuple):
		return m.nth(tuple[i], 0)
	case i == 0 && !several:
		return v
	default:
		return Some(m.Scan(v))
	}
}

var compound = map[token.Token]token.Token{token.ADD_ASSIGN: token.ADD, token.SUB_ASSIGN: token.SUB}

func (f *frame) assignment(s *ast.AssignStmt) {
	if len(s.Rhs) == 1 {
		f.doom(s.Rhs[0], fateIn(s.Lhs))
	}
	values := f.values(s.Rhs, len(s.Lhs))
	for i, target := range s.Lhs {
		id, isName := target.(*ast.Ident)
		switch {
		case s.Tok == token.DEFINE && isName && !f.inBlock(id.Name):
			f.define(id.Name, values[i], nil)
		case s.Tok == token.DEFINE || s.Tok == token.ASSIGN:
			f.assign(target, values[i])
		default:
			f.assign(target, f.Operate(compound[s.Tok], f.operand(target), values[i]))
		}
	}
}

func (f *frame) declaration(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			f.bindTypes([]string{spec.Name.Name}, []*Type{f.declared(spec)})
		case *ast.ValueSpec:
			t := f.typeOf(spec.Type)
			var values []Value
			if len(spec.Values) > 0 {
				targets := make([]ast.Expr, len(spec.Names))
				for i, name := range spec.Names {
					targets[i] = name
				}
				f.doom(spec.Values[0], fateIn(targets))
				values = f.values(spec.Values, len(spec.Names))
			}
			for i, name := range spec.Names {
				if values == nil {
					f.define(name.Name, f.Zero(t), t)
				} else {
					f.define(name.Name, values[i], t)
				}
			}
		}
	}
}
