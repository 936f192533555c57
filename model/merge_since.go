package model

import "slices"

// MergeSince takes what other has changed since base, the review that it and s both started from.
// Unlike Merge, it brings back no decision or note that either side has removed.
func (s *Session) MergeSince(base, other *Session) Merged {
	then, _ := s.restate(base)
	now, restated := s.restate(other)
	m := Merged{Retired: restated.Retired}
	for i, resource := range s.Resources {
		for j, ours := range resource.Findings {
			m.findingSince(ours, then.Resources[i].Findings[j], now.Resources[i].Findings[j])
		}
	}
	s.Retired = foldRetired(slices.Concat(s.Retired, now.Retired))
	return m
}

// restate returns the diff of s with the decisions and notes of other alone.
func (s *Session) restate(other *Session) (*Session, Merged) {
	restated := s.Clone()
	restated.Retired = nil
	for _, f := range restated.Findings() {
		f.Decision, f.Stale, f.Disputed, f.Notes = nil, nil, nil, nil
	}
	return restated, restated.Merge(other)
}

func (m *Merged) findingSince(ours, base, theirs *Finding) {
	notes := notesMissingFrom(theirs.Notes, base.Notes)
	switch {
	case sameChoices(theirs, base):
	case !sameChoices(ours, base):
		notes = append(notes, m.choose(ours, theirs.choices())...)
	case theirs.Decision == nil && theirs.Disputed == nil && theirs.Stale != nil:
		// Their diff differs here, so they have taken nothing back from this one.
	case len(theirs.choices()) == 0:
		ours.setChoices(nil)
		m.Undone++
	default:
		ours.setChoices(nil)
		m.choose(ours, theirs.choices())
	}
	if stale := theirs.Stale; stale != nil && (base.Stale == nil || !base.Stale.Same(*stale)) && ours.Decision == nil {
		ours.Stale = stale
		m.Stale++
	}
	if removed := notesMissingFrom(base.Notes, theirs.Notes); len(removed) > 0 {
		ours.Notes = notesMissingFrom(ours.Notes, removed)
	}
	m.addNotes(ours, notes)
}

func sameChoices(a, b *Finding) bool {
	return slices.EqualFunc(a.choices(), b.choices(), func(x, y Decision) bool { return x.Same(y) && x.Note == y.Note })
}
