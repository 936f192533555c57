package flow

import (
	"fmt"
	"go/ast"
	"slices"
	"strings"
)

// Host gives a meaning to what the module's source does not hold.
type Host interface {
	// Call answers a call. It must answer one whose Func is nil; another is followed if it does not.
	Call(c *Call) (result Value, answered bool)
	// Use is told when the value of an attribute decides or becomes part of something.
	Use(attribute string)
	// Same compares an attribute's values in the state and in the plan.
	Same(attribute string) Value
	// Together is told of values that are put side by side: a key and its entry, or a struct's fields.
	Together(values ...Value)
}

// Machine follows code. It is not safe for concurrent use.
type Machine struct {
	// Lost says why something that matters could not be followed. It is empty if all could.
	Lost string
	// Surveying is set inside a loop over all attributes of a schema.
	Surveying bool
	// Wary is set where a global that other code assigns must not count as its first value.
	Wary bool
	// Optional names an attribute. A field that holds it on some paths only, and is always encoded, is Blank.
	Optional string
	// Refusals has the statements that return an error of their own making under no uncertain condition of their function.
	Refusals []*ast.ReturnStmt

	host  Host
	steps int
	// visited counts the cells and options that were looked at. They cost a fraction of a step.
	visited int
	clock   int
	// floor is the time at which the innermost uncertain stretch began. A cell older than that may keep
	// its value, so a store adds to it.
	floor int
	// guard is the origin of the conditions around this place, and passed that of the earlier ways out.
	guard, passed Taint
	abandoned     bool
	widened       int
	loops         int
	active        []*ast.BlockStmt
}

// Start begins a new run of at most the given number of steps.
func (m *Machine) Start(host Host, steps int) {
	*m = Machine{host: host, steps: steps, clock: m.clock}
}

// Try runs body. Source that parses need not compile, and what the machine cannot take counts as lost.
func (m *Machine) Try(body func()) {
	defer func() {
		if fault := recover(); fault != nil {
			m.Lose(fmt.Sprint("its code could not be followed: ", fault))
		}
	}()
	body()
}

// Lose notes that the run missed something.
func (m *Machine) Lose(why string) {
	if m.Lost == "" {
		m.Lost = why
	}
}

// Guard returns the origin of the conditions around the current place, and that of the conditions
// under which the code would have left before it.
func (m *Machine) Guard() (around, before Taint) { return m.guard, m.passed }

// Abandon notes that the current branch ends in failure, or finds that the resource is gone.
func (m *Machine) Abandon() { m.abandoned = true }

// Abandoned reports whether the run ended in failure on every path.
func (m *Machine) Abandoned() bool { return m.abandoned }

func (m *Machine) tick() int {
	m.clock++
	return m.clock
}

const cellsPerStep = 8

func (m *Machine) spent() bool {
	if m.steps--; m.steps >= m.visited/cellsPerStep {
		return false
	}
	m.Lose("it is too long to follow")
	return true
}

// NewCell returns a new variable.
func (m *Machine) NewCell(v Value, t *Type) *Cell { return &Cell{Value: v, Type: t, born: m.tick()} }

// NewStruct returns a struct whose fields are zero, but for the given ones.
func (m *Machine) NewStruct(t *Type, fields map[string]Value) *Struct {
	s := &Struct{Type: t, born: m.tick()}
	for name, v := range fields {
		s.add(name, v, nil)
	}
	return s
}

// NewList returns a list of values.
func (m *Machine) NewList(values ...Value) *List {
	list := &List{Items: make([]*Cell, len(values))}
	for i, v := range values {
		list.Items[i] = m.NewCell(v, nil)
	}
	return list
}

// NewMap returns an empty map.
func (m *Machine) NewMap(t *Type) *Map {
	return &Map{Entries: map[Value]*Cell{}, Type: t, born: m.tick()}
}

// Zero returns the zero value of a type.
func (m *Machine) Zero(t *Type) Value {
	switch t.Basic() {
	case "":
	case "string":
		return Str("")
	case "bool":
		return Bool(false)
	case "any", "error":
		return Nil{}
	default:
		return Num(0)
	}
	switch {
	case t == nil:
		return Some(Opaque)
	case t.IsStruct() || t.External():
		return m.NewStruct(t, nil)
	default:
		return Nil{}
	}
}

// Store assigns to a cell or, if this place may not be reached, adds to what it may hold.
func (m *Machine) Store(c *Cell, v Value) {
	v = m.copied(v)
	if c.born < m.floor {
		if IsConstant(c.Value) && c.Value != v {
			m.widened++
		}
		v = m.Join(c.Value, v, m.guard|m.passed)
	}
	c.Value = v
}

// copied gives a struct value fields of its own.
func (m *Machine) copied(v Value) Value {
	s, ok := v.(*Struct)
	if !ok {
		return v
	}
	m.visited += len(s.cells)
	twin := &Struct{Type: s.Type, Rest: s.Rest, born: m.tick()}
	for i, c := range s.cells {
		twin.add(s.names[i], m.copied(c.Value), c.Type)
	}
	return twin
}

// Perhaps runs body as code that may not be reached, depending on something of the given origin.
func (m *Machine) Perhaps(cause Taint, body func()) {
	floor, guard, passed, abandoned := m.floor, m.guard, m.passed, m.abandoned
	m.floor, m.guard = m.tick(), guard|cause&Origins&^Blank
	body()
	m.floor, m.guard, m.passed, m.abandoned = floor, guard, passed, abandoned
}

// The bounds of a Choice, and of one among constants, which may be the names of attributes.
const (
	maxOptions   = 16
	maxConstants = 64
)

// Join returns a value that may be a or b, depending on something of the given origin.
func (m *Machine) Join(a, b Value, cause Taint) Value {
	if a == nil {
		return b
	}
	if merged, ok := m.merge(a, b, cause); ok {
		return merged
	}
	joined := &Choice{Taint: cause}
	for _, v := range [...]Value{a, b} {
		if c, ok := v.(*Choice); ok {
			joined.Taint |= c.Taint
		}
		for _, option := range Options(v) {
			m.addOption(joined, option, cause)
		}
	}
	if n := len(joined.Values); n <= maxOptions || n <= maxConstants && allConstant(joined) {
		return joined
	}
	t := m.Use(joined)
	if t&(HasHandle|HasFunc) != 0 {
		m.Lose("a value may be too many things")
	}
	return Some(t | opaqueIf(t&HasModel != 0))
}

func opaqueIf(condition bool) Taint {
	if condition {
		return Opaque
	}
	return 0
}

func (m *Machine) addOption(c *Choice, v Value, cause Taint) {
	for i, have := range c.Values {
		if merged, ok := m.merge(have, v, cause); ok {
			c.Values[i] = merged
			return
		}
	}
	c.Values = append(c.Values, v)
}

// merge joins two values that need no Choice.
func (m *Machine) merge(a, b Value, cause Taint) (Value, bool) {
	m.visited++
	if _, several := b.(Tuple); several {
		a, b = b, a
	}
	switch a := a.(type) {
	case Tuple:
		other, _ := b.(Tuple)
		joined := make(Tuple, max(len(a), len(other)))
		for i := range joined {
			joined[i] = m.Join(m.nth(a, i), m.nth(b, i), cause)
		}
		return joined, true
	case *Unknown:
		other, ok := b.(*Unknown)
		// Two values made of constants may differ, and then what chooses between them matters.
		return a, ok && (a == other || a.Taint == other.Taint && a.Taint&Live != 0 && a.Attribute == other.Attribute && a.Computed == other.Computed)
	case *List:
		if other, ok := b.(*List); ok && a != other {
			return m.joinLists(a, other, cause), true
		}
	case *Struct:
		if other, ok := b.(*Struct); ok && a != other && a.Type.same(other.Type) && a.Type.IsStruct() {
			return m.joinStructs(a, other, cause), true
		}
	case method:
		return a, false
	}
	return a, a == b
}

func (m *Machine) joinLists(a, b *List, cause Taint) *List {
	joined := &List{Items: slices.Clone(a.Items), Open: true, Taint: a.Taint | b.Taint | cause}
	pass := m.tick()
	for _, c := range a.Items {
		c.seen = pass
	}
	for _, c := range b.Items {
		if c.seen != pass {
			joined.Items = append(joined.Items, c)
		}
	}
	m.visited += len(joined.Items)
	return joined
}

func (m *Machine) joinStructs(a, b *Struct, cause Taint) *Struct {
	joined := &Struct{Type: a.Type, Rest: a.Rest | b.Rest, born: min(a.born, b.born)}
	for _, name := range slices.Concat(a.names, b.names) {
		if joined.cell(name) == nil {
			first := m.Field(a, name)
			m.visited += len(a.names)
			joined.add(name, m.Join(first.Value, m.Field(b, name).Value, cause), first.Type)
		}
	}
	return joined
}

// Field returns the cell of a struct's own field.
func (m *Machine) Field(s *Struct, name string) *Cell {
	if c := s.cell(name); c != nil {
		return c
	}
	field, ok := s.Type.field(name)
	if !ok {
		// No method of the SDK's declarations changes them, so what a literal leaves out is zero.
		return s.add(name, &Unknown{Taint: s.Rest, Null: s.Rest == 0 && s.Type != nil && strings.HasSuffix(s.Type.Path, "helper/schema")}, nil)
	}
	t := field.Type()
	switch {
	case t.IsStruct() || field.Embedded && s.Rest != 0 && t.Base().IsStruct():
		return s.add(name, &Struct{Type: t.Base(), Rest: s.Rest, born: s.born}, t)
	case s.Rest != 0:
		return s.add(name, &Unknown{Taint: s.Rest, Type: t}, t)
	default:
		return s.add(name, m.Zero(t), t)
	}
}
