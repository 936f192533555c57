package board

import "strings"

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
			matches = func(item *Item) bool { return item.Finding != nil && inState(item) }
		}
		if word != "" {
			parsed = append(parsed, term{matches, negated})
		}
	}
	return parsed
}

func stateNamed(word string) func(*Item) bool {
	decidedTo := func(verb string) func(*Item) bool {
		return func(i *Item) bool { return !i.Undecided() && i.Finding.Decision.Method.Verb() == verb }
	}
	switch word {
	case "undecided":
		return (*Item).Undecided
	case "decided":
		return func(i *Item) bool { return !i.Undecided() }
	case "accepted":
		return decidedTo("accept")
	case "suppressed":
		return decidedTo("suppress")
	case "rewritten":
		return decidedTo("rewrite")
	case "by-hand":
		return func(i *Item) bool { return i.Edit.ByHand != "" && (i.Undecided() || i.Progress() == ByHand) }
	case "stale":
		return func(i *Item) bool { return i.Finding.Stale != nil }
	case "disputed":
		return func(i *Item) bool { return len(i.Finding.Disputed()) > 0 }
	case "noted":
		return func(i *Item) bool { return i.Noted() || len(i.Resource.Notes) > 0 }
	default:
		return nil
	}
}

func (t terms) match(item *Item) bool {
	for _, term := range t {
		if term.matches(item) == term.negated {
			return false
		}
	}
	return true
}
