// Package catalog knows what providers do: defaults, conflicts, replacement, and what they read back.
package catalog

import (
	"slices"
	"strings"

	"example.com/settle/model"
)

// Facts is what is known of one resource type. A missing fact means unknown, not false.
// Paths are in Terraform's spelling, with dots and without indexes: launch_template.version.
// Facts are shared; do not modify them. The tags say what an archive stores: see record.
type Facts struct {
	Type string `json:"-"` // the Terraform type, or the token of a native Pulumi provider's type
	// Source names the origin for a reason: "aws 6.46.0", "aws 6.50.0, probed".
	Source  string `json:"-"`
	Version string `json:"-"`
	// Earlier is a release of an earlier major version that the facts cover as well.
	Earlier string `json:"-"`
	// Native is set for a Pulumi provider that wraps no Terraform provider. Its paths are in
	// Pulumi's spelling.
	Native bool `json:"-"`

	Attributes map[string]Attribute `json:"-"`

	Conflicts    [][2]string         `json:"conflicts,omitempty"`
	ExactlyOneOf [][]string          `json:"exactly_one_of,omitempty"`
	AtLeastOneOf [][]string          `json:"at_least_one_of,omitempty"`
	RequiredWith map[string][]string `json:"required_with,omitempty"`

	// Gaps says what could not be learned, and why: "topic: reason".
	Gaps []string `json:"gaps,omitempty"`

	// ReadBackSource names the release whose code told what is read back and what Update sends. A probe
	// or a schema tells neither, so it may be older than Source: "aws 6.46.0".
	ReadBackSource string `json:"code,omitempty"`
	// Update says what the provider does when the engine asks it for any update in place.
	Update Update `json:"update,omitempty"`
	// Resends lists the attributes, never read in whole or in part, that a write of CallRestates carries too.
	// Where one of them has a value, that write does more than repeat what is live.
	Resends []string `json:"resends,omitempty"`
	// Filtered lists those of them of which Read keeps only some elements. Even an empty one repeats nothing.
	Filtered []string `json:"filtered,omitempty"`
	// Clears lists the strings and numbers that an update may send as empty where they are unset.
	Clears []string `json:"clears,omitempty"`
	// Import is how the type is imported.
	Import Import `json:"import,omitzero"`
	// Fixes are the releases that mended an import or a lasting diff, oldest first.
	Fixes []Fix `json:"fixes,omitempty"`

	// dynamicBridge is set if the token may be one of the dynamic bridge, which renames nothing.
	dynamicBridge bool
	// wrapper is the Pulumi package, if the facts were looked up by a token of Pulumi's own.
	wrapper string
	// learnedRelease is the release of the source that the user taught, or "unknown", if the type is not built in.
	learnedRelease string
	// builtIn is set if what the provider's code tells comes from the built-in catalog.
	builtIn bool
	// namespace is the publisher of the source that the user taught, if that is known.
	namespace string
	// laterMajor is the highest major version among the facts that these were laid over.
	laterMajor int
}

// Attribute is what is known of one attribute or block.
type Attribute struct {
	Shape   Shape       `json:"-"`
	Default model.Value `json:"-"` // absent if none is known

	Required         bool   `json:"required,omitempty"`
	OptionalComputed bool   `json:"optional_computed,omitempty"` // the provider keeps the live value when the program leaves it out
	ReadOnly         bool   `json:"read_only,omitempty"`         // computed, and refused in a program
	ForceNew         bool   `json:"force_new,omitempty"`
	Sensitive        bool   `json:"sensitive,omitempty"`
	WriteOnly        bool   `json:"write_only,omitempty"`
	Deprecated       string `json:"deprecated,omitempty"` // the provider's message

	// Block is set if HCL takes it as nested blocks, and Single if there is at most one element,
	// which Pulumi shows as an object rather than a list.
	Block  bool `json:"block,omitempty"`
	Single bool `json:"single,omitempty"`

	// ReadBack is set if the provider's Read sets it.
	ReadBack bool `json:"read_back,omitempty"`
	// NeverRead is the evidence that it does not: NeverSet, Echoed, Filled or WriteOnly.
	NeverRead string `json:"never_read,omitempty"`
	// Prefilled is set if it is never read, yet an import gives it a value of the provider's own.
	Prefilled bool `json:"prefilled,omitempty"`
	// Uses has the operations that look at a never-read attribute, if they are known.
	Uses Operations `json:"uses,omitempty"`
	// Call is what the provider sends when this top-level attribute alone changes. CallDetail names
	// the request, or says in a clause what more it does, if that is known. With an unknown Call
	// it says why the provider's code, though it was read, proves nothing.
	Call       Call   `json:"call,omitempty"`
	CallDetail string `json:"call_detail,omitempty"`
	// Integer and Fraction tell which kind of number it, or each of its elements, is. Neither may be known.
	Integer  bool `json:"integer,omitempty"`
	Fraction bool `json:"fraction,omitempty"`
	// InputOnly is set if a Pulumi schema has it among the inputs but not the outputs. An import
	// may then leave it empty, but it is no evidence that the cloud ignores it.
	InputOnly bool `json:"-"`
}

// Shape is an attribute's type, as far as the rules care.
type Shape uint8

// The shapes.
const (
	ShapeUnknown Shape = iota
	ShapeBool
	ShapeNumber
	ShapeString
	ShapeList
	ShapeSet
	ShapeMap
	ShapeObject
)

var shapeNames = [...]string{"", "bool", "number", "string", "list", "set", "map", "object"}

// String returns the shape's name, which is empty for ShapeUnknown.
func (s Shape) String() string { return shapeNames[s] }

// The evidence that an attribute is never read back.
const (
	NeverSet  = "never-set"
	Echoed    = "echo"   // Read only copies it from the state
	Filled    = "filled" // Read or the importer gives it a value of the provider's own
	WriteOnly = "write-only"
)

// The topics of the gaps in what is learned from source.
const (
	GapSchema   = "the schema"
	GapReading  = "what is read back"
	GapUpdating = "what an update sends"
)

// HasGap reports whether a topic could not be learned.
func (f *Facts) HasGap(topic string) bool {
	return slices.ContainsFunc(f.Gaps, func(gap string) bool { return strings.HasPrefix(gap, topic+":") })
}

// NoMessage is Attribute.Deprecated where the provider gives no message.
const NoMessage = "The provider marks it as deprecated."
