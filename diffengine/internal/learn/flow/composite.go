package flow

import "go/ast"

func (f *frame) composite(e *ast.CompositeLit, t *Type) Value {
	if _, isPointer := t.literal().(*ast.StarExpr); isPointer {
		return Pointer{f.NewCell(f.composite(e, t.Base()), nil)}
	}
	elem := t.Elem()
	element := func(e ast.Expr) Value {
		if inner, ok := e.(*ast.CompositeLit); ok && inner.Type == nil {
			return f.composite(inner, elem)
		}
		return f.copied(f.operand(e))
	}
	keyed := false
	if len(e.Elts) > 0 {
		pair, ok := e.Elts[0].(*ast.KeyValueExpr)
		if ok {
			id, isName := pair.Key.(*ast.Ident)
			keyed = !isName || !t.IsStruct() && (f.local(id.Name) != nil || f.file.pkg.globals[id.Name] != nil && !ast.IsExported(id.Name))
		} else if !t.IsStruct() {
			items := make([]Value, len(e.Elts))
			for i, item := range e.Elts {
				items[i] = element(item)
			}
			return f.NewList(items...)
		}
	}
	switch {
	case t.IsMap() || keyed:
		entries := f.NewMap(t)
		for _, item := range e.Elts {
			if pair, ok := item.(*ast.KeyValueExpr); ok {
				f.Put(entries, f.operand(pair.Key), element(pair.Value))
			}
		}
		return entries
	case elem != nil:
		return &List{}
	}
	return f.structure(e, t, element)
}

func (f *frame) structure(e *ast.CompositeLit, t *Type, element func(ast.Expr) Value) Value {
	s := &Struct{Type: t, born: f.tick(), Rest: opaqueIf(t == nil)}
	for i, item := range e.Elts {
		pair, named := item.(*ast.KeyValueExpr)
		var field Field
		switch {
		case named:
			item = pair.Value
			field, _ = t.field(baseName(pair.Key))
			field.Name = baseName(pair.Key)
		case i < len(t.Fields()):
			field = t.Fields()[i]
		}
		if field.Name == "Description" && t.External() && isProse(item) {
			continue
		}
		s.add(field.Name, f.converted(element(item), field.Type()), field.Type())
	}
	if t.IsStruct() {
		f.host.Together(s.Values()...)
	}
	return s
}

// isProse reports whether e is only literal text, which is most of a schema's source.
func isProse(e ast.Expr) bool {
	if sum, ok := e.(*ast.BinaryExpr); ok {
		return isProse(sum.X) && isProse(sum.Y)
	}
	_, ok := e.(*ast.BasicLit)
	return ok
}
