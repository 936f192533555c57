package flow

import (
	"slices"
	"strings"
)

// Scan returns the origins and contents of values, and of all that they lead to.
func (m *Machine) Scan(values ...Value) Taint { return m.walk(values, false) }

// Use is like Scan, for values that decide or become part of something.
func (m *Machine) Use(values ...Value) Taint { return m.walk(values, true) }

func (m *Machine) walk(values []Value, use bool) (t Taint) {
	w := walker{m, m.tick(), use}
	for _, v := range values {
		t |= w.value(v)
	}
	return t
}

type walker struct {
	m    *Machine
	pass int
	use  bool
}

func (w walker) cells(cells ...*Cell) (t Taint) {
	for _, c := range cells {
		if c != nil && c.seen != w.pass {
			c.seen = w.pass
			w.m.visited++
			t |= w.value(c.Value)
		}
	}
	return t
}

// field walks a struct's field. It is Blank only if a request made from the struct may show that.
func (w walker) field(s *Struct, name string, c *Cell) Taint {
	t := w.cells(c)
	if t&Blank == 0 && w.m.Optional == "" {
		return t
	}
	field, _ := s.Type.field(name)
	tag, encoded := field.Tag.Lookup("json")
	omitted := tag == "-" || strings.Contains(tag, ",omitempty") || strings.Contains(tag, ",omitzero")
	options := Options(c.Value)
	holds := func(v Value) bool { u, ok := Deref(v).(*Unknown); return ok && u.Attribute == w.m.Optional }
	sent := func(v Value) bool {
		if u, ok := v.(*Unknown); ok {
			return u.Taint&Blank != 0 && (u.Zero == nil || !omitted && (u.Zero != Nil{} || !s.Type.External()))
		}
		return !IsConstant(v)
	}
	switch {
	case w.m.Optional != "" && encoded && !omitted && slices.ContainsFunc(options, holds) && slices.ContainsFunc(options, IsConstant):
		return t | Blank
	case !slices.ContainsFunc(options, sent):
		return t &^ Blank
	}
	return t
}

func (w walker) value(v Value) (t Taint) {
	switch v := v.(type) {
	case *Unknown:
		if w.use && v.Attribute != "" {
			w.m.host.Use(v.Attribute)
		}
		return v.Taint
	case Handle:
		return HasHandle
	case *Func:
		return HasFunc
	case method:
		return w.value(v.recv)
	case Pointer:
		return w.cells(v.To)
	case *Struct:
		if v.Type.IsModel() {
			t = HasModel
		}
		for i, c := range v.cells {
			t |= w.field(v, v.names[i], c)
		}
		return t | v.Rest
	case *List:
		return v.Taint | w.cells(v.Items...)
	case *Map:
		if v.seen == w.pass {
			return 0
		}
		v.seen = w.pass
		for _, key := range v.Keys {
			t |= w.cells(v.Entries[key])
		}
		return t | v.Taint | w.cells(v.Rest)
	case *Choice:
		return v.Taint | w.value(Tuple(v.Values))
	case Tuple:
		for _, member := range v {
			t |= w.value(member)
		}
	}
	return t
}

// Spoil notes that code which is not followed may have stored something of the given origin in v.
// What it does to a model's fields is not known.
func (m *Machine) Spoil(v Value, t Taint) { m.spoil(v, t&Origins, m.tick(), false) }

func (m *Machine) spoil(v Value, t Taint, pass int, reachable bool) {
	cell := func(c *Cell, t Taint) {
		if c.seen == pass {
			return
		}
		c.seen = pass
		m.spoil(c.Value, t, pass, true)
		switch c.Value.(type) {
		case *Struct, *Func, Handle, Pointer, *Map:
		default:
			c.Value = m.Join(c.Value, &Unknown{Taint: t, Type: c.Type}, 0)
		}
	}
	switch v := v.(type) {
	case Pointer:
		cell(v.To, t)
	case *Choice:
		for _, option := range v.Values {
			m.spoil(option, t, pass, reachable)
		}
	case *Struct:
		if v.Type.IsModel() {
			t = Opaque
		}
		for _, c := range v.cells {
			if reachable {
				cell(c, t)
			} else {
				m.spoil(c.Value, t, pass, false)
			}
		}
		if reachable {
			v.Rest |= t | opaqueIf(t == 0)
		}
	case *Map:
		if v.Rest == nil {
			v.Rest = &Cell{Value: Some(t), born: v.born}
		}
		cell(v.Rest, t)
	case *List:
		for _, c := range v.Items {
			if _, ok := c.Value.(Pointer); ok && c.seen != pass {
				c.seen = pass
				m.spoil(c.Value, t, pass, false)
			}
		}
	}
}

// Absorb notes that a method of v, which is not followed, may have kept something of the given origin.
func (m *Machine) Absorb(v Value, t Taint) {
	for _, option := range Options(Deref(v)) {
		switch option := Deref(option).(type) {
		case *Unknown:
			option.absorb(t)
		case *Struct:
			option.Rest |= t & Origins
		}
	}
}

// Funcs returns the functions that values are, or hold in their fields and items.
func Funcs(values ...Value) []*Func { return funcsIn(values, 0) }

func funcsIn(values []Value, depth int) (funcs []*Func) {
	if depth > 3 {
		return nil
	}
	for _, v := range values {
		switch v := Deref(v).(type) {
		case *Func:
			funcs = append(funcs, v)
		case *Choice:
			funcs = append(funcs, funcsIn(v.Values, depth+1)...)
		case *List:
			funcs = append(funcs, funcsIn(Items(v), depth+1)...)
		case *Struct:
			if v.Type.External() {
				funcs = append(funcs, funcsIn(v.Values(), depth+1)...)
			}
		}
	}
	return funcs
}
