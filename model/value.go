package model

import (
	"hash/maphash"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// Kind says what is known of a value. No kind passes for another.
type Kind uint8

// The kinds of value. The first five carry no usable content.
const (
	Absent  Kind = iota // the input has no such property
	Null                // the property is there and null
	Unknown             // not known until apply, or an expression in the program
	Secret              // withheld
	Cut                 // there is a value, but the input shows only its start or nothing
	Bool
	Number
	String
	List
	Object
)

// Scalar reports whether the kind is Bool, Number or String.
func (k Kind) Scalar() bool { return k == Bool || k == Number || k == String }

// Nested reports whether a value of the kind may have members.
func (k Kind) Nested() bool { return k == List || k == Object }

// Trait is a fact about a list or object that its content does not show.
type Trait uint8

// The traits. A value without Map, Block or Attribute may be any of them.
const (
	Partial   Trait = 1 << iota // the printer hid some members, so indexes may be off too
	Map                         // an object whose keys are data (tags), not property names
	Block                       // a list that HCL writes as nested blocks, or a Pulumi object that is no map
	Attribute                   // written in HCL with an equals sign, although it holds objects
)

// Value is an immutable property value. The zero Value is absent.
type Value struct {
	_      [0]func() // == would compare the pointer; use Equal
	kind   Kind
	traits Trait
	text   string
	fields *[]Field // a pointer, as most values have none; a list's fields have no names
}

func composite(kind Kind, fields []Field) Value {
	if len(fields) == 0 {
		return Value{kind: kind}
	}
	return Value{kind: kind, fields: new(fields)}
}

// Field is a member of an object or, without a name, of a list.
type Field struct {
	Name  string
	Value Value
}

// NullValue returns null.
func NullValue() Value { return Value{kind: Null} }

// UnknownValue returns a value that is not known yet.
func UnknownValue() Value { return Value{kind: Unknown} }

var secretSeed = maphash.MakeSeed()

// SecretValue returns a secret. It keeps only a fingerprint of plain, which lets Equal compare
// secrets within this process and is never saved. Pass "" if the content was not seen.
func SecretValue(plain string) Value {
	if plain == "" {
		return Value{kind: Secret}
	}
	return Value{kind: Secret, text: strconv.FormatUint(maphash.String(secretSeed, plain), 36)}
}

// CutValue returns a value of which the input shows only the start, which may be empty.
func CutValue(shown string) Value { return Value{kind: Cut, text: shown} }

// BoolValue returns true or false.
func BoolValue(b bool) Value { return Value{kind: Bool, text: strconv.FormatBool(b)} }

// NumberValue returns the number with the given JSON spelling, which is kept digit for digit.
// Any other text gives a string, so that a Number is always safe to write into code.
func NumberValue(literal string) Value {
	if !isNumber(literal) {
		return StringValue(literal)
	}
	return Value{kind: Number, text: literal}
}

// StringValue returns a string.
func StringValue(s string) Value { return Value{kind: String, text: s} }

// ListValue returns a list.
func ListValue(items ...Value) Value {
	fields := make([]Field, len(items))
	for i, item := range items {
		fields[i].Value = item
	}
	return composite(List, fields)
}

// ObjectValue returns an object. It takes ownership of fields, sorts them by name and leaves out
// the absent ones. Of fields with one name, the last counts.
func ObjectValue(fields ...Field) Value {
	byName := func(a, b Field) int { return strings.Compare(a.Name, b.Name) }
	if !slices.IsSortedFunc(fields, byName) {
		slices.SortStableFunc(fields, byName)
	}
	kept := fields[:0]
	for i, field := range fields {
		if field.Value.kind != Absent && (i+1 == len(fields) || fields[i+1].Name != field.Name) {
			kept = append(kept, field)
		}
	}
	return composite(Object, kept)
}

// Kind returns the value's kind.
func (v Value) Kind() Kind { return v.kind }

// Has reports whether v has any of the traits.
func (v Value) Has(t Trait) bool { return v.traits&t != 0 }

// With returns v with more traits. Only lists and objects take them.
func (v Value) With(t Trait) Value {
	if v.kind == List || v.kind == Object {
		v.traits |= t
	}
	return v
}

// Text returns a string's content, a number's or bool's spelling, or the shown start of a cut value.
func (v Value) Text() string {
	if v.kind == Secret {
		return ""
	}
	return v.text
}

// Fields returns the members of a list in order, or of an object by name. Do not modify them.
func (v Value) Fields() []Field {
	if v.fields == nil {
		return nil
	}
	return *v.fields
}

// Field returns an object's member, or an absent value.
func (v Value) Field(name string) Value {
	if v.kind != Object {
		return Value{}
	}
	i, found := slices.BinarySearchFunc(v.Fields(), name, func(f Field, name string) int {
		return strings.Compare(f.Name, name)
	})
	if !found {
		return Value{}
	}
	return v.Fields()[i].Value
}

// At returns the value at path below v, or an absent value. What lies inside an unknown, secret
// or cut value is of that kind too.
func (v Value) At(path Path) Value {
	for _, step := range path {
		switch {
		case v.kind == Unknown || v.kind == Secret || v.kind == Cut:
			return Value{kind: v.kind}
		case step.Kind != IndexStep:
			v = v.Field(step.Name)
		case v.kind == List && step.Index >= 0 && step.Index < len(v.Fields()):
			v = v.Fields()[step.Index].Value
		default:
			return Value{}
		}
	}
	return v
}

// Transform returns a list or object with the same traits whose members have been passed through
// change. A member that comes back absent is left out. Other values are returned as they are.
func (v Value) Transform(change func(Field) Field) Value {
	if len(v.Fields()) == 0 {
		return v
	}
	fields := make([]Field, 0, len(v.Fields()))
	for _, field := range v.Fields() {
		if field = change(field); field.Value.kind != Absent {
			fields = append(fields, field)
		}
	}
	if v.kind == Object {
		return ObjectValue(fields...).With(v.traits)
	}
	return composite(List, fields).With(v.traits)
}

// TransformValues is Transform for a change that needs no names and keeps them.
func (v Value) TransformValues(change func(Value) Value) Value {
	return v.Transform(func(f Field) Field { return Field{f.Name, change(f.Value)} })
}

// Contains reports whether v, or any value inside it, is of the given kind.
func (v Value) Contains(kind Kind) bool {
	return v.kind == kind || slices.ContainsFunc(v.Fields(), func(f Field) bool { return f.Value.Contains(kind) })
}

// Texts returns the text of v, and of each value inside it, that is of one of the kinds.
func (v Value) Texts(kinds ...Kind) (texts []string) {
	if slices.Contains(kinds, v.kind) {
		texts = append(texts, v.text)
	}
	for _, field := range v.Fields() {
		texts = append(texts, field.Value.Texts(kinds...)...)
	}
	return texts
}

// Known reports whether all of v is there to see, so that it may be written into code or state.
// Null is known; absent, unknown, secret, cut and partial values are not.
func (v Value) Known() bool {
	if v.kind == Absent || v.kind == Unknown || v.kind == Secret || v.kind == Cut || v.Has(Partial) {
		return false
	}
	return !slices.ContainsFunc(v.Fields(), func(f Field) bool { return !f.Value.Known() })
}

// Unset reports whether v is absent or null.
func (v Value) Unset() bool { return v.kind == Absent || v.kind == Null }

// Empty reports whether v is unset, the empty string, or a whole list or object without members.
func (v Value) Empty() bool {
	switch v.kind {
	case Absent, Null:
		return true
	case String:
		return v.text == ""
	case List, Object:
		return len(v.Fields()) == 0 && !v.Has(Partial)
	default:
		return false
	}
}

// True reports whether v is the boolean true.
func (v Value) True() bool { return v.kind == Bool && v.text == "true" }

// False reports whether v is the boolean false.
func (v Value) False() bool { return v.kind == Bool && v.text == "false" }

// Zero reports whether v is false or 0.
func (v Value) Zero() bool { return v.False() || v.kind == Number && v.text == "0" }

// Items returns the elements of a list, and nothing for any other value.
func (v Value) Items() []Value {
	if v.kind != List {
		return nil
	}
	items := make([]Value, len(v.Fields()))
	for i, field := range v.Fields() {
		items[i] = field.Value
	}
	return items
}

// Document returns the list or object that a string spells in JSON. For any other value it is absent.
func (v Value) Document() Value {
	if text := strings.TrimSpace(v.text); v.kind == String && text != "" && (text[0] == '{' || text[0] == '[') {
		document, _ := ParseValue(text) // absent if it is not JSON
		return document
	}
	return Value{}
}

// Equal reports whether v and w are shown to be the same; traits are not compared. Unknown and cut
// values equal nothing, and secrets are equal only if both were made from the same content.
func (v Value) Equal(w Value) bool {
	if v.kind != w.kind {
		return false
	}
	switch v.kind {
	case Unknown, Cut:
		return false
	case Secret:
		return v.text != "" && v.text == w.text
	case Number:
		return v.text == w.text || sameNumber(v.text, w.text)
	default:
		return v.text == w.text && slices.EqualFunc(v.Fields(), w.Fields(), func(a, b Field) bool {
			return a.Name == b.Name && a.Value.Equal(b.Value)
		})
	}
}

// sameNumber compares two spellings with enough precision for every digit of either.
func sameNumber(a, b string) bool {
	if !strings.ContainsAny(a, "-.eE") && !strings.ContainsAny(b, "-.eE") {
		return a == b // JSON spells a whole number in one way
	}
	precision := uint(4*max(len(a), len(b)) + 64)
	x, _, errA := big.ParseFloat(a, 10, precision, big.ToNearestEven)
	y, _, errB := big.ParseFloat(b, 10, precision, big.ToNearestEven)
	return errA == nil && errB == nil && !x.IsInf() && x.Cmp(y) == 0
}
