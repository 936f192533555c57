package form

import (
	"slices"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

// Language is all that differs between the languages.
type Language struct {
	Chroma   string   // chroma's name for it
	Suffixes []string // of its files
	Hosts    []string // the suffixes of files in which its code is embedded, or that call it from another language
	Skipped  []string // patterns of the names among them that are no part of a program, such as tests
	Comment  string   // starts a comment that ends with the line
	Indent   string   // one level, where the code does not show its own
	// Comments is that of syntax.Commented.
	Comments func(code string) []string

	// Parse lowers a file, or says where and why it cannot. It must refuse nesting beyond MaxNesting.
	// The project is nil for a snippet.
	Parse func(Project, *source.File) (*Unit, error)
	// Entry returns the files that the engine starts, which share one scope.
	Entry func(Project) ([]string, error)
	// Resolve returns the files, again of one scope, that an Import in the file from names. It reports
	// false for an external, such as an installed package. A package may have no files. JSON and YAML
	// files are read as data.
	Resolve func(project Project, from, name string) (files []string, found bool)
	// Original, if set, maps a position in build output to its source.
	Original func(Project, model.Position) model.Position
	// Sample returns a file that declares one resource of the type, for snippets.
	Sample func(Type) string

	// Function says what a call of an external does. Its name is that of the Import or undeclared Name,
	// and each field after a dot: "@pulumi/aws.sqs.Queue", "json.dumps". Without a Builtin, the result
	// is unknown, and the call is taken to make resources from its arguments.
	Function func(name string) Builtin
	// Methods does the same for methods of lists, maps, strings and outputs. The receiver becomes the
	// first argument. One that ends in "()" in this table is read as a field: "length()".
	Methods map[string]Builtin

	Semantics
}

// MaxNesting is how deep the syntax of a file may nest.
const MaxNesting = 200

// Semantics are the points on which the languages' evaluation differs.
type Semantics struct {
	Promises     bool // the methods then, catch and finally are those of a promise
	EmptyIsFalse bool // an empty list or map is false, as are null, false, 0 and ""
	FlatScopes   bool // only functions and comprehensions have scopes
	Submodules   bool // a module's missing field m.x is sought as the Import "m.x"
	ImplicitThis bool // a Name may be a field of the receiver or of its class
	// ZeroValues makes a missing value equal to 0, "" and false, and a struct a value that is copied
	// unless a Wrap of the Type "&" was applied to it.
	ZeroValues   bool
	VisitsPairs  bool // For visits a map's [key, value] pairs
	NumbersFirst bool // an object's keys that are whole numbers come first, in their order
	LateSlots    bool // a class fills its slots once the base's constructor has run, over what that has set
	WholeNumbers bool // / on whole numbers drops the remainder
	KeepsPoint   bool // a float that is whole is "2.0" in a string
	FoldsFields  bool // a Field of data from JSON, YAML or config matches whatever its case and underscores
	TypedKeys    bool // 1 and "1" are two keys of any map, and YAML's key `on` is a boolean
	FromTheEnd   bool // a negative index counts from the end
	// FailsEarly makes an error of a missing key or field, a division by 0, and a value that does not convert or unpack.
	FailsEarly bool
	// EarlyDefaults works out a parameter's default once, with the function, and lets even a null that is passed replace it.
	EarlyDefaults bool
	// MissingIsNull is set if a map keeps a key that is given a missing value, as null.
	MissingIsNull bool
	// ExportsByCall is set if only calls make a stack's outputs, and not a module's exports.
	ExportsByCall bool
	// True, False and Null are the text of those values in a string, where it is not JSON's.
	True, False, Null string
	// Spread goes before a map whose members another takes over, if the language has that: "...".
	Spread string

	// A resource's constructor takes (name, arguments, options), but for these.
	TakesContext    bool // one argument comes before the name
	TakesKeywords   bool // it also takes (resource_name, opts, **properties)
	VariadicOptions bool // each further argument is an option
	// RespellsIgnored is set if the SDK also takes a top-level property in the language's own
	// spelling in ignoreChanges.
	RespellsIgnored bool
	// RenamesNamesake is set if each SDK picks another name for a property that is named like its
	// resource's class.
	RenamesNamesake bool
}

// Unit is a lowered file.
type Unit struct {
	File *source.File
	// Imports runs in a scope of this file alone, which lies inside the one that its package shares.
	// It may be nil. Body is a Sequence that declares into the shared scope.
	Imports, Body *Node
	// Start, if set, runs after the Body of all files that the engine starts: the call of main.
	Start *Node
	// Exports has the variables that are declared as exported, where only those are outputs of the stack.
	Exports []string
	Speller
	// Dropped has the variables in the code that the lowering leaves out.
	Dropped []Span

	// IsData is set for a JSON or YAML document, whose Body is its value.
	IsData bool
	// Generated is set for build output, which is never edited.
	Generated bool
	// Infers is set if a compiler takes the types of variables from their values, literals and keys included.
	Infers bool
	// What a compiler would hold against an edit, where types are not evaluated: the unions of
	// literals, the names of optional members, and the names of type parameters.
	Unions            [][]model.Value
	Optional, Generic map[string]bool
	// Modules holds what the file imports from, be it only types.
	Modules []string
	// Keys holds the types that limit an object's keys, by their name or else their text.
	Keys map[string]KeySet
	// Aliases holds the unions that have a name, and TypeOf the variables from which a type is made.
	Aliases map[string][]model.Value
	TypeOf  map[string]bool
	// Compared holds the variables that are tested for equality with a literal.
	Compared map[string]bool
	// Signed holds the functions that have overloads, or a declared type.
	Signed map[string]bool
	// Merged holds the objects that a function returns, where its type is made from several.
	Merged map[*Node]bool
	// Constants holds, by variable, the unions of literals that such a type would have.
	Constants map[string][][]model.Value
}

// KeySet tells which keys a type allows: its own, and those of its bases that it does not omit.
type KeySet struct {
	Own, Omitted []string
	Picked       []string // if there are any, it has no other key of its bases
	Bases        []string // types, as the program spells them
	Any          bool     // as with an index signature
	// Types holds the types of its own members, as the program spells them.
	Types map[string]string
	// Optional has those of its own members that may be left out. Presence is what it makes of those of its bases.
	Optional []string
	Presence Presence
	// Either is set if a value need fit only one of the bases.
	Either bool
}

// Inherits reports whether the type keeps a key that its bases have.
func (k KeySet) Inherits(key string) bool {
	return !slices.Contains(k.Omitted, key) && (k.Picked == nil || slices.Contains(k.Picked, key))
}

// Presence says whether a type's members must be given.
type Presence uint8

// What a derived type may make of them.
const (
	AsDeclared Presence = iota
	AllOptional
	AllRequired
)

// Variables of a module that are not its fields: Exported goes before a field's name where the
// variable of that name is another, and Exports, if it is declared, stands for the module as a whole.
const Exported, Exports = "export ", "<exports>"

// Speller writes new code for one file, whose imports and habits it knows. In the text that it
// spells, "\n" is a line end and "\t" one level of indentation.
type Speller interface {
	// Name spells a property's name, or refuses one that the language cannot spell. Among the
	// options the names are ignoreChanges, import and aliases, whose elements are URNs.
	Name(role Role, property string) (string, error)
	// Scalar spells null, a bool, a number or a string.
	Scalar(at Slot, value model.Value) (string, error)
	// Container spells the outside of a list or object of the given kind.
	Container(at Slot, kind Kind, value model.Value) (Container, error)
	// Entry spells the member in the slot. A property's key has been through Name.
	Entry(at Slot, key, value string) (string, error)
	// Merge returns what goes before and after the options that a call has, to add further ones.
	Merge(at Slot, options string) (before, after string)

	// Import returns the splices of the file that add what Slot.Need asked for.
	Import(needs []string) []source.Splice
	// Finish tidies the edited file if the language does that, and refuses what would not compile,
	// such as a variable that is no longer used in Go, with edit.Refuse. The result is parsed again in any case.
	Finish(edited []byte) ([]byte, error)
}

// Chooser is a Speller whose language has a conditional expression.
type Chooser interface {
	// Choose spells "then if subject equals one of the string keys, else otherwise", without parentheses
	// around it. An empty subject stands for the name of the stack.
	Choose(at Slot, subject string, keys []string, then, otherwise string) string
	// Decide is Choose for a boolean, spelled with "or" or "and". Otherwise must bind tighter than those.
	Decide(at Slot, subject string, keys []string, then bool, otherwise string) string
}
