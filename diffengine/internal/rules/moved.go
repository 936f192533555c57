package rules

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// pairMoved handles a value that leaves one property, or one key of a map, and arrives in a property
// of a like name. No fact says that the provider takes them for one, so the move counts as sent.
func (s *subject) pairMoved(p *place, added diff.Change) bool {
	const mostChanges = 200 // the search is quadratic
	if len(s.in.Changes) > mostChanges || !added.Planned.Known() {
		return false
	}
	for _, other := range s.in.Changes {
		for _, left := range s.departures(other, p) {
			if !moves(left, p.name, added.Planned) || s.reported(left.path) {
				continue
			}
			written := s.whole(added)
			written.forces = written.forces || s.hidesWhatForces() && p.attr.ForceNew
			s.reportPair(written, left, verdict{
				model.ConflictingPair, model.EffectUpdate, model.CauseSameFact, model.EvidenceGuess,
				"These seem to spell one fact: the import read it into one, and the program sets it in the other.",
			})
			return true
		}
	}
	return false
}

// departures returns what a change removes: all of its property, or the keys of a map that the name of to starts with.
func (s *subject) departures(change diff.Change, to *place) (left []*difference) {
	switch {
	case change.Live.Empty():
	case change.Live.Kind() == model.Object && strings.HasPrefix(to.name, naming.Snake(change.Name)+"_"):
		whole := s.whole(change)
		for _, f := range whole.live.Fields() {
			if whole.live.Has(model.Map) && whole.planned.Field(f.Name).Unset() && !turnsUnknown(whole.planned) {
				left = append(left, &difference{place: whole.child(f.Name, true), path: whole.path.Key(f.Name), live: f.Value, forces: whole.forces})
			}
		}
	case change.Planned.Empty() && slices.Equal(s.root.child(change.Name, false).stems, to.stems):
		left = append(left, s.whole(change))
	}
	return left
}

// moves reports whether what left is what arrives in the property named to.
func moves(left *difference, to string, arrives model.Value) bool {
	var spelled []string
	for _, step := range left.path {
		spelled = append(spelled, naming.Snake(step.Name))
	}
	from, into := stems(strings.Join(spelled, "_")), stems(to)
	if len(from) == 0 || !slices.Equal(from, into) || !left.live.Known() {
		return false
	}
	if sameSetting(left.live, arrives) {
		return true
	}
	old, next := identifiers(left.live), identifiers(arrives)
	if len(old) == 1 && len(next) == 1 && len(left.live.Fields())+len(arrives.Fields()) <= 1 {
		return old[0] == next[0] || strings.HasSuffix(old[0], "/"+next[0]) || strings.HasSuffix(next[0], "/"+old[0])
	}
	return false
}

// stems returns the words of a name that say what it is about, sorted.
func stems(name string) (words []string) {
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return r == '_' || r == '-' }) {
		if stem := quirks.Stem(word); stem != "" {
			words = append(words, stem)
		}
	}
	slices.Sort(words)
	return words
}
