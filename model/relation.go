package model

import "slices"

// RelationKind is what a provider's validation demands of a group of properties.
type RelationKind string

// The kinds of relation.
const (
	AtMostOne  RelationKind = "at-most-one"
	ExactlyOne RelationKind = "exactly-one"
	AtLeastOne RelationKind = "at-least-one" // with one member, a required property
	Requires   RelationKind = "requires"     // the first member needs all the others
)

// Relation is a demand of the provider's validation that an edit of a finding must not break.
type Relation struct {
	Kind    RelationKind
	Members []Path
	Given   []Path // the members that the program sets
}

// Holds reports whether a program that sets the members for which set reports true passes.
func (r Relation) Holds(set func(Path) bool) bool {
	count := 0
	for _, member := range r.Members {
		if set(member) {
			count++
		}
	}
	switch r.Kind {
	case AtMostOne:
		return count <= 1
	case ExactlyOne:
		return count == 1
	case AtLeastOne:
		return count >= 1
	default:
		return count == len(r.Members) || !set(r.Members[0])
	}
}

// Gives reports whether the program, as it is, sets a member.
func (r Relation) Gives(member Path) bool { return slices.ContainsFunc(r.Given, member.Equal) }
