package form

// What Python, Go, C# and Java need beyond the other languages.
const (
	// Decode is (target, data): a copy of the target with the data filled in by its slots' names and aliases.
	Decode Builtin = "decode"
	// Visit is Pairs that also takes a number, for the range up to it.
	Visit Builtin = "visit"
	// Add is Push for a list, and Put for a map.
	Add Builtin = "add"
	// Equal is (a, b), as the operator ==.
	Equal Builtin = "equal"
)

// Enum is the Style of a Class whose members stand for their values. A call of it gives its argument.
const Enum = "enum"

// Embedded is the Alias of a slot whose own fields and methods are those of the instance too.
const Embedded = "<embedded>"
