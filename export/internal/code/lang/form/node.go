// Package form is the small common form to which Pulumi programs in every language are lowered,
// and what a language has to supply: a parser, its idioms, and the spelling of new values.
package form

import (
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/model"
)

// Span is a range of bytes in a file. A node that lowering makes up has an empty one, and is never edited.
type Span struct{ Start, End int }

// Op is what a node does. Each says below what its Kids are; a kid in brackets may be nil or left out.
// Any expression may stand for a statement.
type Op uint8

// The expressions.
const (
	// Opaque is code that parses but has no lowering. Its value is unknown and depends on its Kids,
	// which must hold every expression and statement inside it. They may or may not run.
	Opaque Op = iota
	// Literal is Value: null, a bool, a number or a string. An absent Value is undefined.
	Literal
	// Name is the variable Name. One that nothing declares is an external of that name, such as JSON.
	Name
	// Template joins the text of its Kids. The pieces between the holes are made-up Literals.
	Template
	// List has Members. As a target it takes a list apart.
	List
	// Tuple is a List of several results of one function. As a target it gives a value that is no
	// Tuple to its first member, and null to the rest.
	Tuple
	// Object has Members with keys. Kids: [the class or struct that they fill in, or a Call that makes
	// the object]. As a target it takes an object apart.
	Object
	// Field is Kids[0].Name. On null it gives undefined, as ?. does, unless it is Strict.
	Field
	// Index is Kids[0][Kids[1]].
	Index
	// Call calls or constructs Kids[0] with the Members, of which keyword arguments have keys.
	Call
	// Operator applies Name to one or two Kids: + - * / % ** == != < <= > >= ! and also // (rounds
	// down), "in" (key or element, then collection), | (merges maps), && and || (give an operand,
	// by Language.EmptyIsFalse), and ?? (falls back on null and undefined only).
	Operator
	// Wrap has the value of Kids[0]: parentheses, a cast, await, &x, pulumi.Int(x). Type names the
	// wrapper. Value, if set, is the zero value that takes the place of a missing one.
	Wrap
	// If has the Kids condition, then, [else]. It is both the expression and the statement.
	If
	// Func has Members for parameters and the body Kids[0], which gives its result by Return. Name is
	// what a method calls its receiver, such as "this" or "self", which is not among the parameters.
	Func
	// Class has the base [Kids[0]], further ones that are not followed, and Members: Plain for methods and static
	// values, Instance for what each instance gets, Getter. The method Constructor runs after the slots are filled.
	// Without one, the arguments go to the base or, for a Record, to the slots in order and by keyword.
	Class
	// Super is the base class: a Call of it runs its constructor, and a Field of it is its method.
	Super
	// Import is the module Name, as Language.Resolve finds it, or else the external of that name. Its
	// fields are its top-level variables.
	Import
	// Native is the Builtin in Name, for syntax that does the job of one.
	Native
	// Collect runs Kids[0], a nest of For and If, and gives what it Yields: a list or, if its Kind is
	// Entries, a map.
	Collect
)

// The statements. A target is a Name, Field or Index, or a List, Tuple or Object of targets. The
// Name "_" and a nil target take nothing.
const (
	// Block runs its Kids in a scope of their own.
	Block Op = iota + Collect + 1
	// Sequence runs its Kids in the scope around it, and has the value of the last.
	Sequence
	// Declare makes the variables of the target Kids[0], with the value [Kids[1]]. Type is their
	// declared type, if any. If it is Hoisted, its one Name is known from the start of the enclosing
	// block or package, and gets its value when first read.
	Declare
	// Assign gives the target Kids[0] the value Kids[1].
	Assign
	// Expose makes all fields of the module or external Kids[0] visible: from m import *, using N.
	Expose
	// For has the Kids target, collection, body. It visits a list's elements or a map's keys.
	For
	// While has the Kids [condition], body, [step].
	While
	// Switch runs Kids[0], which Break leaves and Continue does not.
	Switch
	// Break leaves the nearest For, While or Switch.
	Break
	// Continue starts the next round of the nearest For or While.
	Continue
	// Return leaves the function with [Kids[0]]. Type is the declared type of its result, if any.
	Return
	// Yield gives Kids[0], or the key Kids[0] and the value Kids[1], to the nearest Collect. Without
	// one, it hands Kids[0] to a caller that is not followed.
	Yield
	// Throw fails with [Kids[0]]. So does, in Go, a return with an error that is not nil. Since the
	// preview ran, a branch that ends so is not taken on an unknown condition.
	Throw
	// Try has the Kids body, [handler], [finally].
	Try
)

// Constructor is the key of a class's constructor, and Filled that of a method that runs once the
// slots of a Record are filled. Before that, the Checks of its class and of each base run.
const Constructor, Checks, Filled = "<constructor>", "<checks>", "<after>"

// Setter goes before the key of a method that runs when that member is assigned.
const Setter = "<set>"

// Enum is the Style of a Class whose members stand for their values. A call of it gives its argument.
const Enum = "enum"

// Embedded is the Alias of a slot whose own fields and methods are those of the instance too.
const Embedded = "<embedded>"

// Cast and Const are the Styles of a Wrap that asserts a type, and of one that makes its literals types.
const Cast, Const = "cast", "const"

// Output is the Style of a Wrap that makes an output of its value.
const Output = "output"

// Styles that say when and where code runs.
const (
	Frozen   = "tuple"     // a List that no Operator changes
	Appended = "appended"  // a List that may go on in the array of its first member, as Go's append does
	Async    = "async"     // a Func that is Deferred where nothing takes its result, and the Wrap that is its await
	Exact    = "exact"     // an Operator == or != for which null is not undefined
	InPlace  = "in place"  // an Operator that changes the list or map on its left
	Cached   = "cached"    // a Func that runs once for the same arguments
	Deferred = "deferred"  // a Func or Wrap whose body may run after the code that follows its use
	Iterator = "iterator"  // a Collect or Call whose elements can be read only once
	IfSet    = "if set"    // a Call that does nothing if the function is missing
	Wide     = "wide"      // a Name that is declared for the whole function around it
	PerRound = "per round" // a While each of whose rounds has its own copy of the variables of its scope
)

// Node is an expression or a statement. It is never modified once its file is lowered.
type Node struct {
	Op Op
	Span
	Name    string
	Value   model.Value
	Kids    []*Node
	Members []Member
	// Unfollowed is the code in a Class that may run, but that the evaluator never comes to.
	Unfollowed []Span

	// Shape says how a List, an Object or the arguments of a Call are written, and Inside is the
	// range between their brackets.
	Shape
	Inside Span
	Quote  byte // of a string, if others could be written with it too

	Strict  bool // of a Field, Index or pattern that fails on null
	Hoisted bool // of a Declare
	Record  bool // of a Class: a struct, a dataclass or a record
	// Promises marks a Func whose call gives its result in a promise or a coroutine.
	Promises bool
	// Fixed marks code whose text must not be replaced by a plain value, nor be given new members:
	// the value of an enum's member, the default of a shorthand.
	Fixed bool
	// Syntax is set for a node of a JSON or YAML document, and edits it.
	Syntax *syntax.Node
}

// Kid returns the kid with the index, or nil.
func (n *Node) Kid(i int) *Node {
	if i < len(n.Kids) {
		return n.Kids[i]
	}
	return nil
}

// Written reports whether the node has text of its own.
func (n *Node) Written() bool { return n != nil && (n.End > n.Start || n.Syntax != nil) }

// Bare returns what lies inside any Wraps.
func (n *Node) Bare() *Node {
	for n != nil && n.Op == Wrap {
		n = n.Kids[0]
	}
	return n
}

// Walk visits n and, for as long as visit says so, all below it.
func (n *Node) Walk(visit func(*Node) bool) {
	if n == nil || !visit(n) {
		return
	}
	for _, kid := range n.Kids {
		kid.Walk(visit)
	}
	for _, member := range n.Members {
		member.Computed.Walk(visit)
		member.Value.Walk(visit)
		member.Default.Walk(visit)
	}
}

// MemberKind says what a member gives to the node that holds it.
type MemberKind uint8

// The kinds of member.
const (
	Plain      MemberKind = iota
	Spread                // ...x or *x, and **x in a dict; as a parameter or target, the rest
	SpreadKeys            // **x among arguments or parameters
	Instance              // a slot: a field of a class's instances, with its Default and its Type
	Getter                // a method that runs when it is read
)

// Member is an element, an entry, an argument, a parameter or a part of a class. Its Span includes
// its key, and not the comma after it.
type Member struct {
	Span
	Kind     MemberKind
	Key      string // for a parameter, the keyword that may pass it
	Computed *Node  // the key, where it is an expression or the empty string
	// Value is the value or, in a parameter or a target, the target. With the member's own Span in an
	// Object, it is a shorthand, as in { name }.
	Value      *Node
	Default    *Node  // of a parameter, a target or a slot
	Type       string // the declared type of a parameter or slot, as written
	NoPosition bool   // of a slot that no positional argument fills
	Alias      string // the key that fills a slot from JSON or YAML, if a tag names one
}

// Kind is what a pair of brackets holds.
type Kind uint8

// The kinds. The zero Kind is that of all other nodes.
const (
	Items   Kind = iota + 1 // a list
	Fields                  // an object whose keys are properties, in the language's spelling; a call's keywords
	Entries                 // a map, whose keys are data
	Either                  // an object of which the code does not tell whether it is Fields or Entries
)

// Shape is how a value is written.
type Shape struct {
	Kind  Kind
	Type  string // as written, if it is: "pulumi.Int", "GroupTagArgs"
	Style string // which of its notations the language uses; only the language reads it

	Chained    bool // members follow each other without commas, as calls on a builder do
	Padded     bool // on one line, a space lies inside each bracket
	NoTrailing bool // a comma after the last member is an error
	MustTrail  bool // over several lines, the lack of one is
	LastWins   bool // a member overrides what a spread before it gave; otherwise that is an error
	Loose      bool // variable arguments: a list of one may as well be that element
}

// Make returns a made-up node.
func Make(op Op, name string, kids ...*Node) *Node { return &Node{Op: op, Name: name, Kids: kids} }

// Constant returns a made-up literal.
func Constant(value model.Value) *Node { return &Node{Op: Literal, Value: value} }

// Apply returns a call of a builtin, whose text is span.
func Apply(span Span, builtin Builtin, arguments ...*Node) *Node {
	call := &Node{Op: Call, Span: span, Kids: []*Node{Make(Native, string(builtin))}}
	for _, argument := range arguments {
		call.Members = append(call.Members, Member{Span: argument.Span, Value: argument})
	}
	return call
}

// Holds reports whether n, or any node below it, passes a test.
func (n *Node) Holds(test func(*Node) bool) (found bool) {
	n.Walk(func(inner *Node) bool {
		found = found || test(inner)
		return !found
	})
	return found
}
