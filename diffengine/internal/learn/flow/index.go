package flow

import (
	"go/ast"
	"slices"
)

// Index returns an element of a map or a list, and whether it is there.
func (m *Machine) Index(x, key Value) (v, found Value) {
	v = m.each(x, func(x Value) Value {
		one, there := m.indexOne(Deref(x), key)
		found = m.Join(found, there, 0)
		return one
	})
	if c, ok := x.(*Choice); ok || found == nil {
		found = Some(m.Scan(found, key) | choiceTaint(c))
	}
	return v, found
}

func choiceTaint(c *Choice) Taint {
	if c == nil {
		return 0
	}
	return c.Taint
}

func (m *Machine) indexOne(x, key Value) (v, found Value) {
	switch x := x.(type) {
	case *Map:
		return m.entry(x, key)
	case *List:
		if i, ok := key.(Num); ok && !x.Open && i >= 0 && int(i) < len(x.Items) {
			return x.Items[int(i)].Value, Bool(true)
		}
		return m.anyOf(x.Items, x.Taint|m.Use(key)), Bool(true)
	case *Unknown:
		part := x.part(x.Field, x.Type.Elem())
		part.Taint |= m.Use(x, key) & Origins
		_, part.Picked = key.(Num)
		return part, verdictOf(part.Taint, !IsConstant(key) && holdsUp(x, key))
	case Handle:
		v, _ := m.host.Call(&Call{Name: "GetAttr", Recv: x, Args: []Value{key}})
		return v, Some(Prior)
	case Nil:
		return Some(0), Bool(false)
	}
	t := m.Use(x, key)
	return Some(t), Some(t)
}

// anyOf returns a value that may be that of any cell.
func (m *Machine) anyOf(cells []*Cell, cause Taint) Value {
	var v Value
	for _, c := range cells {
		v = m.Join(v, c.Value, cause&Origins)
	}
	if len(cells) == 0 || IsConstant(v) && cause != 0 {
		return m.Join(v, Some(cause), cause&Origins)
	}
	return v
}

func (m *Machine) entry(x *Map, key Value) (v, found Value) {
	if keys, ok := key.(*Choice); ok && allConstant(keys) {
		for _, key := range keys.Values {
			one, _ := m.entry(x, key)
			v = m.Join(v, one, keys.Taint)
		}
		return v, Some(keys.Taint | m.Scan(x))
	}
	if !IsConstant(key) {
		cells := make([]*Cell, 0, len(x.Keys)+1)
		for _, key := range x.Keys {
			cells = append(cells, x.Entries[key])
		}
		if x.Rest != nil {
			cells = append(cells, x.Rest)
		}
		t := (m.Use(key) | x.Taint) & Origins
		v = m.Zero(x.Type.Elem())
		for _, c := range cells {
			v = m.Join(v, c.Value, t)
		}
		return v, verdictOf(t|m.Scan(x), holdsUp(x, key))
	}
	c := x.Entries[key]
	switch {
	case c != nil && !c.Maybe:
		return c.Value, Bool(true)
	case c != nil:
		return c.Value, Some(m.Scan(c.Value))
	case x.Rest != nil:
		return m.Join(x.Rest.Value, m.Zero(x.Type.Elem()), x.Taint), Some(x.Taint | m.Scan(x.Rest.Value))
	default:
		return m.Zero(x.Type.Elem()), Bool(false)
	}
}

func allConstant(c *Choice) bool {
	return !slices.ContainsFunc(c.Values, func(v Value) bool { return !IsConstant(v) })
}

// Put stores an entry in a map.
func (m *Machine) Put(x *Map, key, v Value) {
	m.host.Together(key, v)
	if keys, ok := key.(*Choice); ok && allConstant(keys) {
		for _, key := range keys.Values {
			m.Perhaps(keys.Taint, func() { m.Put(x, key, v) })
		}
		return
	}
	switch c := x.Entries[keyOrNil(key)]; {
	case !IsConstant(key):
		cause := (m.Use(key) | m.guard) & Origins
		if x.Rest == nil {
			x.Rest = &Cell{born: x.born}
		}
		x.Rest.Value, x.Taint = m.Join(x.Rest.Value, v, cause), x.Taint|cause
	case c != nil:
		m.Store(c, v)
	default:
		c = &Cell{Value: v, born: x.born, Maybe: x.born < m.floor}
		if c.Maybe {
			c.Value = m.Join(Nil{}, v, m.guard|m.passed)
		}
		x.Keys, x.Entries[key] = append(x.Keys, key), c
	}
}

func keyOrNil(key Value) Value {
	if IsConstant(key) {
		return key
	}
	return nil
}

func (f *frame) sliced(e *ast.SliceExpr) Value {
	x := f.operand(e.X)
	low, high := f.operand(e.Low), f.operand(e.High)
	t := f.Use(low, high)
	from, _ := low.(Num)
	to, _ := high.(Num)
	cuts := from > 0 || to > 0
	if list, ok := x.(*List); ok {
		items := list.Items
		if cuts && list.Open && list.Taint&Live != 0 {
			items = f.NewList(Items(list)...).Items
			sift(items)
		}
		return &List{Items: items, Open: list.Open || e.Low != nil || e.High != nil, Taint: list.Taint | t}
	}
	t |= f.Use(x)
	return &Unknown{Taint: t & Origins, cut: cuts && t&Live != 0}
}
