package model

import "slices"

// MergeSince takes what other has changed since base, the review that it and s both started from.
// Unlike Merge, it brings back no decision or note that either side has removed.
func (s *Session) MergeSince(base, other *Session) Merged {
	then, _ := s.restate(base)
	now, restated := s.restate(other)
	m := Merged{Retired: restated.Retired}
	for i, resource := range s.Resources {
		m.notesSince(&resource.Notes, then.Resources[i].Notes, now.Resources[i].Notes)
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
	for _, resource := range restated.Resources {
		resource.Notes = nil
	}
	for _, f := range restated.Findings() {
		f.Decision, f.Stale, f.Disputed, f.Notes = nil, nil, nil, nil
	}
	return restated, restated.Merge(other)
}

func (m *Merged) findingSince(ours, base, theirs *Finding) {
	m.notesSince(&ours.Notes, base.Notes, theirs.Notes)
	switch {
	case sameChoices(theirs, base):
	case !sameChoices(ours, base):
		m.addNotes(&ours.Notes, m.choose(ours, theirs.choices()))
	case theirs.Decision == nil && theirs.Disputed == nil && theirs.Stale != nil:
		// Their diff differs here, so they have taken nothing back from this one.
	case len(theirs.choices()) == 0:
		ours.setChoices(nil)
		m.Undone++
	default:
		ours.setChoices(nil)
		m.choose(ours, theirs.choices())
	}
	switch stale := theirs.Stale; {
	case stale == nil, base.Stale != nil && base.Stale.Same(*stale), ours.Stale != nil && ours.Stale.Same(*stale):
	case ours.Decision == nil && (ours.Stale == nil || base.Stale != nil && ours.Stale.Same(*base.Stale)):
		ours.Stale = stale
		m.Stale++
	default:
		m.addNotes(&ours.Notes, []Note{stale.AsNote()})
	}
}

func (m *Merged) notesSince(ours *[]Note, base, theirs []Note) {
	if removed := notesMissingFrom(base, theirs); len(removed) > 0 {
		before := len(*ours)
		*ours = notesMissingFrom(*ours, removed)
		m.Undone += before - len(*ours)
	}
	m.addNotes(ours, notesMissingFrom(theirs, base))
}

func sameChoices(a, b *Finding) bool {
	return slices.EqualFunc(a.choices(), b.choices(), func(x, y Decision) bool { return x.Same(y) && x.Note == y.Note })
}
