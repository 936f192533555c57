package flow

import (
	"go/ast"
	"slices"
)

func (f *frame) builtin(name string, e *ast.CallExpr) Value {
	if len(e.Args) == 0 {
		return Nil{}
	}
	switch name {
	case "new":
		if t := f.typeOf(e.Args[0]); t != nil && isTypeSyntax(e.Args[0]) {
			return Pointer{f.NewCell(f.Zero(t), t)}
		}
		return Pointer{f.NewCell(f.operand(e.Args[0]), nil)}
	case "make":
		return f.made(e)
	case "panic":
		f.abandoned = true
	}
	args := f.arguments(e)
	switch name {
	case "len":
		return f.length(args[0])
	case "append":
		list := f.appended(args, e.Ellipsis.IsValid())
		if longer, ok := list.(*List); ok && len(args) > 1 && len(longer.Items) > 0 && !e.Ellipsis.IsValid() {
			f.sieve.keep(longer.Items[len(longer.Items)-1])
		}
		return list
	case "delete":
		if entries, ok := args[0].(*Map); ok && len(args) == 2 {
			f.remove(entries, args[1])
		}
	case "copy":
		if list, ok := args[0].(*List); ok && len(args) == 2 {
			*list = *f.asList(args[1])
		}
		f.Absorb(args[0], f.Scan(args...))
	}
	return Some(f.Use(args...))
}

func isTypeSyntax(e ast.Expr) bool {
	_, isCall := e.(*ast.CallExpr)
	_, isLiteral := e.(*ast.BasicLit)
	return !isCall && !isLiteral
}

func (f *frame) made(e *ast.CallExpr) Value {
	switch t := f.typeOf(e.Args[0]); {
	case t.IsMap() || len(e.Args) == 1 && (t == nil || t.External()):
		return f.NewMap(t)
	case t.Elem() != nil && len(e.Args) > 1:
		length := f.operand(e.Args[1])
		return &List{Open: length != Num(0), Taint: f.Use(length) & Origins}
	default:
		return Some(0)
	}
}

func (m *Machine) length(v Value) Value {
	switch v := known(v).(type) {
	case Nil:
		return Num(0)
	case Str:
		return Num(len(v))
	case *List:
		if !v.Open {
			return Num(len(v.Items))
		}
		return Some(v.Taint)
	case *Map:
		if v.Rest == nil && !slices.ContainsFunc(v.Keys, func(key Value) bool { return v.Entries[key].Maybe }) {
			return Num(len(v.Keys))
		}
	}
	return Some(m.Use(v))
}

// asList returns a list that stands for any slice.
func (m *Machine) asList(v Value) *List {
	switch v := v.(type) {
	case Nil:
		return &List{}
	case *List:
		return v
	case *Choice:
		joined := &List{}
		for _, option := range v.Values {
			joined = m.joinLists(joined, m.asList(option), v.Taint)
		}
		return joined
	}
	element, _ := m.Index(v, Some(0))
	item := m.NewCell(element, nil)
	item.sifted = IsSifted(v)
	return &List{Items: []*Cell{item}, Open: true, Taint: m.Scan(v) & Origins}
}

// maxItems bounds a list, so that doubling one in a loop costs little.
const maxItems = 1 << 13

func (m *Machine) appended(args []Value, spread bool) Value {
	head, tail := m.asList(args[0]), m.NewList(args[1:]...)
	if spread && len(args) == 2 {
		tail = m.asList(args[1])
	}
	if len(head.Items)+len(tail.Items) > maxItems {
		m.Lose("a list grows too long")
		return Some(Opaque)
	}
	whole, _ := args[0].(*Unknown)
	around, _ := m.Guard() // what the answer decides on is mostly whether the item is missing
	grown := head.Grown || whole != nil && whole.Taint&Live != 0 && around&Live == 0 && len(tail.Items) > 0 && !tail.Open
	return &List{Items: slices.Concat(head.Items, tail.Items), Open: head.Open || tail.Open, Taint: head.Taint | tail.Taint, Grown: grown}
}

func (m *Machine) remove(entries *Map, key Value) {
	for _, have := range entries.Keys {
		switch {
		case IsConstant(key) && have != key:
		case IsConstant(key) && entries.born >= m.floor:
			delete(entries.Entries, key)
			entries.Keys = slices.DeleteFunc(slices.Clone(entries.Keys), func(k Value) bool { return k == key })
			return
		default:
			entries.Entries[have].Maybe = true
		}
	}
}
