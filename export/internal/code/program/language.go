// Package program edits Pulumi programs that are written in a general-purpose language.
//
// A front end per language finds the constructor calls in a file, reads one into a tree of Nodes,
// and spells names and values. All else is done here, once for all languages: choosing the call,
// deciding what to change or to refuse, laying the change out, and reading the result back.
package program

import (
	"fmt"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

// Language is a front end.
type Language struct {
	Suffixes []string // of the files to look in
	Skipped  []string // patterns of the names among them that are no part of the program, such as tests
	Comment  string   // starts a comment that ends with the line
	Indent   string   // one level, where the code does not show its own
	// RespellsIgnored is set if the SDK also takes a top-level property in the language's own
	// spelling in ignoreChanges.
	RespellsIgnored bool
	// RenamesNamesake is set if each SDK picks another name for a property that is named like its
	// resource's class.
	RenamesNamesake bool
	// Tidies is set if Unit.Finish may change a file outside the edited calls.
	Tidies bool

	Parse func(*source.File) (Unit, error)
	// Sample returns a file that declares one resource of the type, without arguments.
	Sample func(Type) string
}

// Unit is a parsed file, which knows its imports and its habits. It is never modified.
//
// In the text that it spells, "\n" is a line end and "\t" one level of indentation.
type Unit interface {
	// Sites returns the calls that may declare a resource.
	Sites() []Site
	// Read parses a site's text, as it is or after edits. Offsets count from the start of text.
	Read(text string) (*Call, error)

	// Name spells a property's name, or refuses one that the language cannot spell.
	Name(property string) (string, error)
	// Scalar spells null, a bool, a number or a string.
	Scalar(at Slot, value model.Value) (string, error)
	// Container spells the outside of a list or object of the given form.
	Container(at Slot, form Form, value model.Value) (Container, error)
	// Entry spells the member in the slot. A property's key has been through Name.
	Entry(at Slot, key, value string) (string, error)
	// Merge returns what goes before and after the options that a call has, to add further ones.
	Merge(at Slot, options string) (before, after string)

	// Import returns the splices of the file that add what Slot.Need asked for.
	Import(needs []string) []source.Splice
	// Finish checks that the edited file parses, and tidies it if the language does that.
	Finish(edited []byte) ([]byte, error)
}

// Role says which part of a call a slot lies in.
type Role uint8

// The roles.
const (
	Arguments Role = iota
	Options
)

// Slot is the place of a value in a call.
type Slot struct {
	*Context
	Role Role
	Path model.Path // empty for the arguments or the options as a whole
	In   Shape      // what holds the value
	// Like is the value that is there now or, failing that, another element of the same list or
	// map. It may be nil.
	Like *Node
	// InMap is set at any depth below a map, where no convention names the types.
	InMap bool

	inline   bool // new text stays on one line
	trailing bool // new text over several lines ends in a comma
}

// Context is what all slots of one edit share.
type Context struct {
	Type Type
	Call *Call
	// Guess is set for a snippet, in which the likeliest spelling serves better than none.
	Guess bool

	needs []string
}

// Need asks for an import, in whatever form Unit.Import takes it.
func (c *Context) Need(name string) { c.needs = append(c.needs, name) }

// Quote returns the quotation mark for a string in the slot.
func (s Slot) Quote() byte {
	if s.Like != nil && s.Like.Quote != 0 {
		return s.Like.Quote
	}
	return s.Call.Quote
}

// Container is the outside of a new list or object: Head, Open, the members, and Close.
type Container struct {
	Shape
	Head, Open, Close string
	// OpenBelow puts Open on a line of its own when the members are on theirs.
	OpenBelow bool
}

// refusal is a sentence for the user on why an edit is not made.
type refusal string

func (r refusal) Error() string { return string(r) }

// Refuse returns an error whose text, a whole sentence, becomes an edit's refusal.
func Refuse(format string, args ...any) error { return refusal(fmt.Sprintf(format, args...)) }

// Untyped refuses a value whose type in the provider's SDK cannot be told.
func (s Slot) Untyped() error {
	return Refuse("The code does not show which type the SDK wants for %s.", s.Path)
}
