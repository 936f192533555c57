// Package flow follows Go source without building or running it. It computes what is constant, takes
// both ways at a condition that is not, and keeps for every other value where it may have come from.
// It needs no type checking and none of a module's dependencies: its Host answers the calls into them.
package flow

import (
	"go/ast"
	"iter"
)

// Taint says where a value may have come from, and what it holds.
type Taint uint16

// The origins, and then the contents. A value with no origin is made of constants.
const (
	Live   Taint = 1 << iota // an answer of the service
	Prior                    // the state or the plan
	Config                   // the provider's settings and clients
	ID                       // the resource's id
	Opaque                   // code that is not at hand
	Blank                    // an attribute that is unset

	HasHandle
	HasFunc
	HasModel

	Origins = Live | Prior | Config | ID | Opaque | Blank
)

// Value is what an expression may evaluate to.
type Value interface{ value() }

type (
	// Str is a constant string.
	Str string
	// Bool is a constant truth value.
	Bool bool
	// Num is a constant number.
	Num float64
	// Nil is nil.
	Nil struct{}
	// Tuple is the results of a call.
	Tuple []Value
	// Symbol is a name in a package whose source is not at hand.
	Symbol struct{ Path, Name string }
	// Handle is an object whose methods are the Host's to answer. Its field is the Handle of that name.
	Handle struct{ Name string }
	// Pointer points at a variable, a field or an element.
	Pointer struct{ To *Cell }
)

// Hole stands in an Unknown's Form for text that is not known.
const Hole = "\x00"

// Unknown is a value of which only the origin is known.
type Unknown struct {
	Taint Taint
	Type  *Type // may be nil
	// Form is a string's text, with {name} for an attribute's value and Hole for anything else.
	Form string
	// Attribute is set if the value comes from one attribute. Side is set if it is that very value, and
	// names the Handle that gave it.
	Attribute, Side string
	// Null is set if it is known to be unset.
	Null bool
	// Zero is the constant that it is, if it stands for an attribute that is unset.
	Zero Value
	// From is the call that gave it, if that left the module.
	From *Call
	// Field is the name of the field that it was taken from, and Stored has those that were assigned in it.
	Field  string
	Stored map[string]Value
	// Sure has those of Stored that were assigned under no condition.
	Sure map[string]Value
	// Computed is set if arithmetic made it, or a part of its text.
	Computed bool
	// Picked is set if it was taken from a list by a constant index.
	Picked bool

	verdict bool     // it is the outcome of a test of what a live value holds
	cut     bool     // it is a live value between constant bounds
	whole   *Unknown // the value of which it is a part, and which changes with it
}

// Cell holds a variable, a field or an entry.
type Cell struct {
	Value Value
	Type  *Type // as declared; may be nil
	// Maybe is set for a map's entry that is there only on some paths.
	Maybe bool

	sifted     bool // it is an element of a list or a map that lacks others of the live one
	byState    bool // it is an element that was added in a loop over the state's values
	born, seen int
}

// Struct is a struct value. A field gets its cell when it is first touched.
type Struct struct {
	Type *Type
	// Rest is the origin of the fields that have no cell. With none, they are zero.
	Rest Taint

	names []string
	cells []*Cell
	born  int
}

// Map is a map with the constant keys that it was given, in order.
type Map struct {
	Keys    []Value
	Entries map[Value]*Cell
	// Rest has what was stored under other keys. It is nil if nothing was.
	Rest *Cell
	// Taint is the origin of those other keys.
	Taint Taint
	Type  *Type

	born, seen int
}

// List is a slice or an array.
type List struct {
	Items []*Cell
	// Open is set if any item may be missing or repeated. Taint is the origin of what decides that.
	Open  bool
	Taint Taint
	// Grown is set if it is sure to be a list of the service's with more items after it.
	Grown bool
}

// Choice is one of a few values. Taint is the origin of what decides which.
type Choice struct {
	Values []Value
	Taint  Taint
}

// Func is a function, a closure or a bound method of the module.
type Func struct {
	Name string // empty for a closure
	Sig  *ast.FuncType
	Body *ast.BlockStmt
	Recv Value

	scope    scope
	receiver *ast.Field
	memo     *memo // nil for a closure
	hasTwin  bool  // another build has another body
}

// memo is what was worked out about a declared function. Its bound copies share it.
type memo struct {
	parameters []*Type
	ignored    map[int]bool
}

// method is a method of a value whose type is not at hand, or a func that is one of its fields.
type method struct {
	recv Value
	name string
}

func (Str) value()      {}
func (Bool) value()     {}
func (Num) value()      {}
func (Nil) value()      {}
func (Tuple) value()    {}
func (Symbol) value()   {}
func (Handle) value()   {}
func (Pointer) value()  {}
func (method) value()   {}
func (*Unknown) value() {}
func (*Struct) value()  {}
func (*Map) value()     {}
func (*List) value()    {}
func (*Choice) value()  {}
func (*Func) value()    {}
func (*Type) value()    {}

// Some returns a new unknown value with the origins in t.
func Some(t Taint) *Unknown { return &Unknown{Taint: t & Origins} }

// Unset returns the zero that an unset attribute gives, as a value that can be traced.
func Unset(zero Value) *Unknown { return &Unknown{Taint: Prior | Blank, Zero: zero} }

// known returns the constant that v stands for, or v.
func known(v Value) Value {
	if u, ok := v.(*Unknown); ok && u.Zero != nil {
		return u.Zero
	}
	return v
}

// part returns a member of u, which has the given type.
func (u *Unknown) part(field string, t *Type) *Unknown {
	return &Unknown{Taint: u.Taint, Type: t, Attribute: u.Attribute, Field: field, whole: u}
}

// as returns the same value under another type.
func (u *Unknown) as(t *Type) *Unknown {
	same := *u
	same.Type, same.whole = t, u
	return &same
}

// absorb notes that something was stored in u. The provider's settings stay what they are.
func (u *Unknown) absorb(t Taint) {
	for ; u != nil && u.Taint != Config; u = u.whole {
		u.Taint, u.Null = u.Taint|t&Origins, false
	}
}

// store notes that a field of u was given a value.
func (u *Unknown) store(field string, v Value, sure bool) {
	for ; u != nil && u.Taint != Config; u = u.whole {
		if u.Stored == nil {
			u.Stored, u.Sure = map[string]Value{}, map[string]Value{}
		}
		if u.Stored[field], u.Sure[field] = v, v; !sure {
			delete(u.Sure, field)
		}
	}
}

// Deref follows pointers.
func Deref(v Value) Value {
	for range 8 {
		p, ok := v.(Pointer)
		if !ok {
			break
		}
		v = p.To.Value
	}
	return v
}

// Options returns the values that v may be.
func Options(v Value) []Value {
	if c, ok := v.(*Choice); ok {
		return c.Values
	}
	return []Value{v}
}

// Items returns the items of a list, or nil.
func Items(v Value) []Value {
	list, ok := v.(*List)
	if !ok {
		return nil
	}
	items := make([]Value, len(list.Items))
	for i, item := range list.Items {
		items[i] = item.Value
	}
	return items
}

// Get returns a field that was given a value, or nil.
func (s *Struct) Get(name string) Value {
	if c := s.cell(name); c != nil {
		return c.Value
	}
	return nil
}

// Values returns the fields that were given a value.
func (s *Struct) Values() []Value { return Items(&List{Items: s.cells}) }

// Fields yields the fields that were given a value, by name.
func (s *Struct) Fields() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i, name := range s.names {
			if !yield(name, s.cells[i].Value) {
				return
			}
		}
	}
}

func (s *Struct) cell(name string) *Cell {
	for i, have := range s.names {
		if have == name {
			return s.cells[i]
		}
	}
	return nil
}

func (s *Struct) add(name string, v Value, t *Type) *Cell {
	c := &Cell{Value: v, Type: t, born: s.born}
	s.names, s.cells = append(s.names, name), append(s.cells, c)
	return c
}

// IsConstant reports whether v is a string, a number, a truth value or nil.
func IsConstant(v Value) bool {
	switch v.(type) {
	case Str, Bool, Num, Nil:
		return true
	}
	return false
}

// Text returns a string's text, or as much of its form as is known.
func Text(v Value) string {
	switch v := v.(type) {
	case Str:
		return string(v)
	case *Unknown:
		if v.Form != "" {
			return v.Form
		}
	}
	return Hole
}

// Code identifies a function's code, whatever it is bound to.
type Code *ast.BlockStmt
