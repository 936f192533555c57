package form

import (
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Role says which part of a resource's declaration a slot gives.
type Role uint8

// The roles.
const (
	InArguments Role = iota
	InOptions
)

// Slot is a place in the code for a new value.
type Slot struct {
	*Context
	Role Role
	Path model.Path // of the value in the resource; empty for the arguments or the options as a whole
	In   Shape      // what holds the value, if a list, an object or a call does
	// Like is the code that is there now or, failing that, another element of the same list or map.
	// It may be nil.
	Like *Node
	// Around is the Wrap directly around the slot, which stays: pulumi.Int( ). It may be nil.
	Around *Node
	// Remote is set where the value does not go straight into the SDK's types: in a constant, a row,
	// the argument of a component. Declared is then the type that the program gives the place, if any.
	Remote   bool
	Declared string
	// InMap is set at any depth below a map, where no convention names the types.
	InMap bool

	Inline   bool // new text stays on one line
	Trailing bool // new text over several lines ends in a comma
}

// Context is what all slots of one edit share.
type Context struct {
	Type Type
	// Class is the resource's constructor as the slot's file writes it, such as "aws.sqs.Queue". It is
	// empty if another file declares the resource. External is its full name, as Language.Function got it.
	Class, External string
	// Guess is set for a snippet, in which the likeliest spelling serves better than none.
	Guess bool
	// Needs holds what Need asked for.
	Needs []string
	// Quotes is the quotation mark that the code around prefers.
	Quotes byte
}

// Need asks for an import, in whatever form Speller.Import takes it.
func (c *Context) Need(name string) { c.Needs = append(c.Needs, name) }

// Quote returns the quotation mark for a string in the slot.
func (s Slot) Quote() byte {
	if like := s.Like.Bare(); like != nil && like.Quote != 0 {
		return like.Quote
	}
	return s.Quotes
}

// Container is the outside of a new list or object: Head, Open, the members, and Close.
type Container struct {
	Shape
	Head, Open, Close string
	// OpenBelow puts Open on a line of its own when the members are on theirs.
	OpenBelow bool
}

// Untyped refuses a value whose type in the provider's SDK cannot be told.
func (s Slot) Untyped() error {
	if len(s.Path) == 0 {
		return edit.Refuse("The code does not show which type the new value needs.")
	}
	return edit.Refuse("The code does not show which type the SDK wants for %s.", s.Path)
}
