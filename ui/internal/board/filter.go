package board

import (
	"strings"

	"example.com/settle/model"
)

// term is one word of a filter.
type term struct {
	matches func(*Item) bool
	negated bool
}

type terms []term

// parseFilter reads words that must all match. A word is a part of an item's address, property,
// class or effect, or one of the states below; a '!' in front turns it round.
func parseFilter(filter string) terms {
	var parsed terms
	for word := range strings.FieldsSeq(strings.ToLower(filter)) {
		word, negated := strings.CutPrefix(word, "!")
		matches := func(item *Item) bool { return strings.Contains(item.words, word) }
		if inState := stateNamed(word); inState != nil {
			matches = func(item *Item) bool { return item.Finding != nil && inState(item.Finding) }
		}
		if word != "" {
			parsed = append(parsed, term{matches, negated})
		}
	}
	return parsed
}

func stateNamed(word string) func(*model.Finding) bool {
	decidedTo := func(verb string) func(*model.Finding) bool {
		return func(f *model.Finding) bool { return f.Decision != nil && f.Decision.Method.Verb() == verb }
	}
	switch word {
	case "undecided":
		return func(f *model.Finding) bool { return f.Decision == nil }
	case "decided":
		return func(f *model.Finding) bool { return f.Decision != nil }
	case "accepted":
		return decidedTo("accept")
	case "suppressed":
		return decidedTo("suppress")
	case "rewritten":
		return decidedTo("rewrite")
	case "stale":
		return func(f *model.Finding) bool { return f.Stale != nil }
	case "disputed":
		return func(f *model.Finding) bool { return len(f.Disputed) > 0 }
	case "noted":
		return Noted
	default:
		return nil
	}
}

// Noted reports whether a finding or its decision has a note.
func Noted(f *model.Finding) bool {
	return len(f.Notes) > 0 || f.Decision != nil && f.Decision.Note != ""
}

func (t terms) match(item *Item) bool {
	for _, term := range t {
		if term.matches(item) == term.negated {
			return false
		}
	}
	return true
}
