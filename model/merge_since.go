package model

import "slices"

// MergeSince takes what other has changed since base, the review that it and s both started from.
// Unlike Merge, it brings back no decision or note that either side has removed, and removes none
// that the other side had not seen.
func (s *Session) MergeSince(base, other *Session) Merged {
	base, other = s.renumbered(base), s.renumbered(other)
	then, _ := s.restate(base)
	now, restated := s.restate(other)
	m := Merged{Retired: restated.Retired}
	counterparts := map[*Resource]*Resource{}
	for theirs, ours := range s.matchResources(other) {
		counterparts[ours] = theirs
	}
	for i, resource := range s.Resources {
		theirs, was, is := counterparts[resource], then.Resources[i], now.Resources[i]
		if theirs != nil {
			m.notesSince(&resource.Notes, was.Notes, is.Notes)
		} else {
			m.addNotes(&resource.Notes, notesMissingFrom(is.Notes, was.Notes))
		}
		titled := theirs.byTitle()
		for j, ours := range resource.Findings {
			if titled[ours.Title()] != nil {
				m.findingSince(ours, was.Findings[j], is.Findings[j])
			} else {
				m.retiredSince(ours, was.Findings[j], is.Findings[j])
			}
		}
	}
	s.Retired, s.Mentions = foldRetired(slices.Concat(s.Retired, now.Retired)), uniteMentions(s.Mentions, now.Mentions)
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
		f.Undecide()
		f.Notes = nil
	}
	return restated, restated.Merge(other)
}

func (m *Merged) findingSince(ours, base, theirs *Finding) {
	m.notesSince(&ours.Notes, base.Notes, theirs.Notes)
	takenBack := func(d Decision) bool {
		return base.holds(d) && !theirs.holds(d) || theirs.tookBack(d, ours) && theirs.tookBack(d, base)
	}
	// A stale decision that they made again is news too.
	added := slices.DeleteFunc(slices.Clone(theirs.choices()), func(d Decision) bool {
		return slices.ContainsFunc(base.choices(), d.identical) || ours.tookBack(d, theirs)
	})
	if m.drop(ours, takenBack) && len(added) == 0 {
		m.Undone++
	}
	m.addNotes(&ours.Notes, m.unite(ours, slices.Clone(ours.choices()), added))
	if stale := theirs.Stale; stale != nil && !base.holds(*stale) && !ours.tookBack(*stale, theirs) {
		m.addNotes(&ours.Notes, m.addStale(ours, *stale))
	}
	ours.SetDropped(withDropped(ours.Dropped(), theirs.droppedSince(base)...))
}

// retiredSince takes what they noted and dropped before their diff lost the finding. That loss itself takes nothing back.
func (m *Merged) retiredSince(ours, base, theirs *Finding) {
	m.addNotes(&ours.Notes, notesMissingFrom(theirs.Notes, base.record()))
	m.takeDropped(ours, theirs.droppedSince(base))
}

func (f *Finding) droppedSince(base *Finding) []Dropped {
	return slices.DeleteFunc(slices.Clone(f.Dropped()), func(d Dropped) bool { return slices.ContainsFunc(base.Dropped(), d.same) })
}

func (d Decision) identical(other Decision) bool {
	return d.Same(other) && d.Note == other.Note && d.Everywhere == other.Everywhere
}

// holds reports whether f has the decision, standing or stale.
func (f *Finding) holds(d Decision) bool {
	return slices.ContainsFunc(f.choices(), d.identical) || f.Stale != nil && f.Stale.identical(d)
}

func (m *Merged) notesSince(ours *[]Note, base, theirs []Note) {
	removed := slices.DeleteFunc(notesMissingFrom(base, theirs), Note.RecordsDecision)
	if len(removed) > 0 {
		before := len(*ours)
		*ours = notesMissingFrom(*ours, removed)
		m.Undone += before - len(*ours)
	}
	m.addNotes(ours, notesMissingFrom(theirs, base))
}
