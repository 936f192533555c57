package flow

import (
	"path"
	"regexp"
	"strconv"
	"strings"
)

func symbol(importPath, name string) Value {
	if verb, ok := strings.CutPrefix(name, "Method"); ok && importPath == "net/http" {
		return Str(strings.ToUpper(verb))
	}
	return Symbol{importPath, name}
}

var textFuncs = map[string]func(a, b string) Value{
	"ToLower":    func(a, _ string) Value { return Str(strings.ToLower(a)) },
	"ToUpper":    func(a, _ string) Value { return Str(strings.ToUpper(a)) },
	"TrimSpace":  func(a, _ string) Value { return Str(strings.TrimSpace(a)) },
	"TrimPrefix": func(a, b string) Value { return Str(strings.TrimPrefix(a, b)) },
	"TrimSuffix": func(a, b string) Value { return Str(strings.TrimSuffix(a, b)) },
	"HasPrefix":  func(a, b string) Value { return Bool(strings.HasPrefix(a, b)) },
	"HasSuffix":  func(a, b string) Value { return Bool(strings.HasSuffix(a, b)) },
	"Contains":   func(a, b string) Value { return Bool(strings.Contains(a, b)) },
	"EqualFold":  func(a, b string) Value { return Bool(strings.EqualFold(a, b)) },
}

// library computes the calls of common libraries with which names and schemas are built. It returns nil
// for any other call.
func (m *Machine) library(c *Call) Value {
	if t, ok := c.Recv.(*Type); ok && c.Name == "TypeFor" {
		return t
	}
	if _, ok := c.Recv.(Pointer); ok && c.Name == "Interface" {
		return c.Recv
	}
	if c.Path == "" {
		return nil
	}
	switch name := path.Base(c.Path) + "." + c.Name; name {
	case "fmt.Sprintf":
		return m.sprintf(c)
	case "reflect.New":
		if t, ok := c.Arg(0).(*Type); ok {
			return Pointer{m.NewCell(m.Zero(t), t)}
		}
	case "reflect.DeepEqual", "cmp.Equal":
		return m.Equal(c.Arg(0), c.Arg(1))
	case "maps.Copy":
		if into, ok := c.Arg(0).(*Map); ok {
			m.copyEntries(into, c.Arg(1))
			return Nil{}
		}
	case "maps.Clone", "lo.Assign":
		into := m.NewMap(nil)
		for _, from := range c.Args {
			m.copyEntries(into, from)
		}
		return into
	case "slices.Clone":
		return c.Arg(0)
	case "slices.Concat":
		var all Value = Nil{}
		for _, list := range c.Args {
			all = m.appended([]Value{all, list}, true)
		}
		return all
	case "slices.Contains", "lo.Contains":
		return m.contains(c.Arg(0), c.Arg(1))
	}
	if c.Path == "strings" {
		return m.text(c)
	}
	return nil
}

func (m *Machine) copyEntries(into *Map, from Value) {
	entries, ok := from.(*Map)
	if !ok {
		if from != (Nil{}) {
			t := m.Use(from)
			m.Put(into, Some(t), Some(t))
		}
		return
	}
	for _, key := range entries.Keys {
		m.Put(into, key, entries.Entries[key].Value)
	}
	if entries.Rest != nil {
		m.Put(into, Some(entries.Taint), entries.Rest.Value)
	}
}

func (m *Machine) contains(list, wanted Value) Value {
	if items, ok := list.(*List); !ok || items.Open || !IsConstant(wanted) {
		return nil
	}
	for _, item := range Items(list) {
		if !IsConstant(item) {
			return nil
		} else if item == wanted {
			return Bool(true)
		}
	}
	return Bool(false)
}

func (m *Machine) text(c *Call) Value {
	a, okA := c.Arg(0).(Str)
	b, okB := c.Arg(1).(Str)
	if compute := textFuncs[c.Name]; compute != nil && okA && (okB || len(c.Args) == 1) {
		return compute(string(a), string(b))
	}
	if with, ok := c.Arg(2).(Str); c.Name == "ReplaceAll" && okA && okB && ok && len(a)*len(with) < maxText {
		return Str(strings.ReplaceAll(string(a), string(b), string(with)))
	}
	if list, ok := c.Arg(0).(*List); c.Name == "Join" && ok && !list.Open {
		var parts []Value
		for _, item := range Items(list) {
			parts = append(parts, b, item)
		}
		if okB {
			return m.Concat(parts[min(1, len(parts)):]...)
		}
	}
	return nil
}

var verb = regexp.MustCompile(`%.`)

func (m *Machine) sprintf(c *Call) Value {
	format, ok := c.Arg(0).(Str)
	if !ok || c.spread {
		return nil
	}
	var parts []Value
	verbs, at := verb.FindAllStringIndex(string(format), -1), 0
	if len(verbs) != len(c.Args)-1 {
		return nil
	}
	for i, span := range verbs {
		arg := c.Args[i+1]
		if n, isNum := arg.(Num); isNum {
			arg = Str(strconv.FormatFloat(float64(n), 'f', -1, 64))
		}
		if !strings.Contains("svd", string(format[span[0]+1:span[1]])) {
			arg = Some(m.Use(arg))
		}
		parts, at = append(parts, format[at:span[0]], arg), span[1]
	}
	return m.Concat(append(parts, format[at:])...)
}
