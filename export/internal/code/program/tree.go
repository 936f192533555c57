package program

import (
	"slices"
	"strings"

	"example.com/settle/model"
)

// Span is a range of bytes.
type Span struct{ Start, End int }

// Scope says how often a piece of code may run.
type Scope uint8

// The scopes. One inside another counts as the greater of the two.
const (
	Once     Scope = iota // at the top, or in a function that takes nothing to vary by
	Function              // in a function, a method or a callback
	Loop
)

// Site is a call that may declare a resource.
type Site struct {
	Span
	Open  int    // the offset of its opening parenthesis
	Class string // the class, as its package exports it
	// Packages holds what the class may be imported from, with aliases resolved:
	// "@pulumi/aws.sqs", "Pulumi.Aws.Sqs".
	Packages []string
	Name     Pattern
	Scope    Scope
}

// Pattern is what the code shows of a resource's name: pieces of text with something computed
// between each two. A literal name is one piece.
type Pattern []string

// AnyName returns the pattern of a name that is computed as a whole.
func AnyName() Pattern { return Pattern{"", ""} }

// Join returns the pattern of p followed by next.
func (p Pattern) Join(next Pattern) Pattern {
	last := len(p) - 1
	return slices.Concat(p[:last], Pattern{p[last] + next[0]}, next[1:])
}

func (p Pattern) literal() bool { return len(p) == 1 }

func (p Pattern) blank() bool { return strings.Trim(strings.Join(p, ""), "-_./: ") == "" }

func (p Pattern) matches(name string) bool {
	rest, ok := strings.CutPrefix(name, p[0])
	if p.literal() || !ok {
		return ok && rest == ""
	}
	for _, piece := range p[1 : len(p)-1] {
		if _, rest, ok = strings.Cut(rest, piece); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, p[len(p)-1])
}

// Call is a site, read in full.
type Call struct {
	Class string // as written: "aws.sqs.Queue"
	Quote byte   // the quotation mark that the code prefers
	List  *Node  // what the call's own parentheses hold

	// Arguments and Options are nil if the call lacks them. Options that merge several are Items.
	Arguments, Options *Node
	// ArgumentsLabel and OptionsLabel go before them if they are added: "opts=".
	ArgumentsLabel, OptionsLabel string
	// HiddenOptions is set if the call may get options that it does not show.
	HiddenOptions bool
}

// Form is what a node is.
type Form uint8

// The forms.
const (
	Opaque  Form = iota // an expression that is never changed
	Literal             // null, a bool, a number or a string
	Items               // a list
	Fields              // an object whose keys are properties, in the language's spelling
	Entries             // a map, whose keys are data
	Either              // an object of which the code does not tell whether it is Fields or Entries
)

// Shape is how a value is written.
type Shape struct {
	Form  Form
	Type  string // as written, if it is: "pulumi.Int", "GroupTagArgs"
	Style string // which of its notations the language uses; only the front end reads it

	Chained    bool // members follow each other without commas, as calls on a builder do
	Padded     bool // on one line, a space lies inside each bracket
	NoTrailing bool // a comma after the last member is an error
	MustTrail  bool // over several lines, the lack of one is
	LastWins   bool // a member overrides what a spread before it gave
	Additive   bool // members of one name add up
	Loose      bool // variable arguments: a list of one may as well be that element
	Most       int  // how many members the notation takes, if it has a limit
}

// Node is an expression in a call.
type Node struct {
	Span
	Shape
	Value model.Value // of a literal
	Quote byte        // of a string, if others could be written with it too
	// Encodes is the argument of an opaque call that does nothing but write it as JSON.
	Encodes *Node

	Inside  Span // between the brackets of a list or object
	Members []Member
}

// MemberKind says what a member gives to the list or object that holds it.
type MemberKind uint8

// The kinds of member.
const (
	Plain  MemberKind = iota
	Spread            // any members at all: a spread, a computed key, or whatever was not understood
	Aside             // nothing: it only shares the brackets, as a resource's name does in Python
)

// Member is an element of a list or a key with its value.
type Member struct {
	Span
	Comma int // the offset of the comma after it, or 0
	Kind  MemberKind
	Key   string
	Value *Node // nil unless it is Plain
}

// through returns the end of the member and its comma.
func (m Member) through() int { return max(m.End, m.Comma+1) }

func (n *Node) isObject() bool { return n.Form >= Fields }

func (n *Node) isNull() bool { return n.Form == Literal && n.Value.Kind() == model.Null }

// lastSpread returns the index of the last spread, or -1.
func (n *Node) lastSpread() int {
	for i, member := range slices.Backward(n.Members) {
		if member.Kind == Spread {
			return i
		}
	}
	return -1
}

// computed reports whether any part of n is an expression.
func (n *Node) computed() bool {
	return n.Form == Opaque || slices.ContainsFunc(n.Members, func(m Member) bool {
		return m.Kind == Spread || m.Kind == Plain && m.Value.computed()
	})
}

// sole returns the element of a loose list of one, and any other node as it is.
func (n *Node) sole() *Node {
	if n.Loose && len(n.Members) == 1 && n.Members[0].Kind == Plain {
		return n.Members[0].Value
	}
	return n
}

// as returns n, read as a value of the given kind.
func (n *Node) as(kind model.Kind) *Node {
	if kind == model.List {
		return n
	}
	return n.sole()
}

// example returns a member's value that shows how the others are written, or nil.
func (n *Node) example() *Node {
	for _, member := range n.Members {
		if member.Kind == Plain && member.Value.Form != Opaque && !member.Value.isNull() {
			return member.Value
		}
	}
	return nil
}
