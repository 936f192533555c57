package remedy

import (
	"slices"
	"strings"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// withinRelations returns a decision's edits together with those that the provider's validation then
// demands: where the live value of one property needs another to go or come, that other keeps its
// live value too. If nothing mends a relation that they break, it says so instead.
func (s Subject) withinRelations(edits []edit.Edit) (all []edit.Edit, refusal string) {
	relations := slices.Clip(s.Finding.Relations())
	joined := []*model.Finding{s.Finding}
	for i := 0; i < len(relations); i++ {
		relation := relations[i]
		if !relation.Holds(relation.Gives) || !slices.ContainsFunc(edits, func(e edit.Edit) bool { return touches(e, relation) }) {
			continue
		}
		partners := s.partners(relation, joined)
		var besides []edit.Edit
		for _, partner := range partners {
			besides = append(besides, partner.expected...)
		}
		// Edits that are certain to be made together come first, so that none depends on another's success.
		for _, partner := range partners {
			if !holdsAfter(relation, edits) && partner.mayKeepLive() {
				keep := partner.edits(model.Decision{Method: model.KeepLive})
				if distance(relation, slices.Concat(edits, keep)) < distance(relation, edits) {
					edits, joined = append(edits, keep...), append(joined, partner.Finding)
					relations = append(relations, partner.Finding.Relations()...)
				}
			}
		}
		if !holdsAfter(relation, slices.Concat(besides, edits)) {
			return nil, refusalBy(relation)
		}
	}
	return edits, ""
}

// partner is another finding of the resource that takes part in a relation.
type partner struct {
	Subject
	expected []edit.Edit // what its decision edits
}

// partners returns the findings, but for the given ones, that concern a member of the relation. When
// suggestions are made, an undecided finding that comes earlier is expected to take its own.
func (s Subject) partners(relation model.Relation, but []*model.Finding) (found []partner) {
	earlier := true
	for _, finding := range s.Resource.Findings {
		earlier = earlier && finding != s.Finding
		if slices.Contains(but, finding) || !slices.ContainsFunc(finding.Properties, func(p model.Property) bool {
			return slices.ContainsFunc(relation.Members, p.Path.Equal)
		}) {
			continue
		}
		other := partner{Subject: s}
		other.Finding = finding
		decision := finding.Decision
		if decision == nil && s.suggesting && earlier {
			decision = &model.Decision{Method: other.preferences()[0]}
		}
		if decision != nil && other.unavailable(*decision) == "" {
			other.expected = other.edits(*decision)
		}
		found = append(found, other)
	}
	return found
}

// mayKeepLive reports whether keeping the finding's live value overrules nobody and harms nothing.
func (s Subject) mayKeepLive() bool {
	keep := model.Decision{Method: model.KeepLive}
	f := s.Finding
	open := f.Open()
	return (open || f.Decision != nil && f.Decision.Same(keep)) && s.unavailable(keep) == "" && s.warning(keep) == ""
}

func touches(e edit.Edit, relation model.Relation) bool {
	return (e.Op == edit.Set || e.Op == edit.Remove) && slices.ContainsFunc(relation.Members, e.Path.Equal)
}

// setAfter tells which members of a relation the program sets once the edits are made.
func setAfter(relation model.Relation, edits []edit.Edit) func(model.Path) bool {
	return func(member model.Path) bool {
		for _, e := range slices.Backward(edits) {
			if touches(e, relation) && e.Path.Equal(member) {
				return e.Op == edit.Set && !writesNothing(e.Value)
			}
		}
		return relation.Gives(member)
	}
}

func holdsAfter(relation model.Relation, edits []edit.Edit) bool {
	return relation.Holds(setAfter(relation, edits))
}

// distance counts the members that must yet come or go for the relation to hold.
func distance(relation model.Relation, edits []edit.Edit) int {
	if holdsAfter(relation, edits) {
		return 0
	}
	set := len(slices.DeleteFunc(slices.Clone(relation.Members), func(member model.Path) bool { return !setAfter(relation, edits)(member) }))
	if relation.Kind == model.Requires {
		return len(relation.Members) - set
	}
	return max(set-1, 1)
}

func refusalBy(relation model.Relation) string {
	names := make([]string, len(relation.Members))
	for i, member := range relation.Members {
		names[i] = member.String()
	}
	const opening = "Validation would then fail: the provider "
	switch list := strings.Join(names, ", "); {
	case relation.Kind == model.Requires:
		return opening + "takes " + names[0] + " only with " + strings.Join(names[1:], ", ") + "."
	case len(names) == 1:
		return opening + "requires " + list + "."
	default:
		return opening + "takes " + strings.ReplaceAll(string(relation.Kind), "-", " ") + " of " + list + "."
	}
}
