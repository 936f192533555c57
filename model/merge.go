package model

import (
	"fmt"
	"slices"
	"strings"
)

// Merged counts what one review took from another.
type Merged struct {
	Kept     int // decisions that now hold
	Undone   int // decisions and notes that the other review took back
	Dropped  int // decisions of the other review that this one has taken back
	Disputed int // findings on which the two disagree
	Stale    int // decisions on findings that have changed since
	// Elsewhere counts the decisions that are stale as they were made for another live object.
	Elsewhere int
	Retired   int // findings with a decision or a note that the diff no longer has
	Notes     int
}

// String lists the counts that are not zero, as in "3 decisions taken, 1 stale".
func (m Merged) String() string {
	var parts []string
	add := func(n int, one, many string) {
		if n == 1 {
			parts = append(parts, "1 "+one)
		} else if n > 1 {
			parts = append(parts, fmt.Sprintf("%d %s", n, many))
		}
	}
	add(m.Kept, "decision taken", "decisions taken")
	add(m.Notes, "note taken", "notes taken")
	add(m.Undone, "decision or note undone", "decisions or notes undone")
	add(m.Dropped, "decision left out, as it was dropped before", "decisions left out, as they were dropped before")
	add(m.Disputed, "disagreement to settle", "disagreements to settle")
	add(m.Stale, "decision stale, as its finding changed", "decisions stale, as their findings changed")
	add(m.Elsewhere, "decision stale, as it was made for another live object", "decisions stale, as they were made for other live objects")
	add(m.Retired, "finding no longer in the diff", "findings no longer in the diff")
	if len(parts) == 0 {
		return "no new decisions or notes"
	}
	return strings.Join(parts, "; ")
}

// Merge takes the decisions and notes of other, a review of the same diff or of an earlier one.
// A decision holds if its finding and live object are the same and s does not disagree; otherwise it
// becomes stale or disputed. What has no finding in s is retired. What the notes mention comes with them.
// Nothing else of other is taken, and merging it again changes nothing.
func (s *Session) Merge(other *Session) Merged {
	other = s.renumbered(other)
	var m Merged
	matches := s.matchResources(other)
	retired := slices.Concat(s.Retired, other.Retired)
	for _, resource := range other.Resources {
		if ours := matches[resource]; ours != nil {
			m.addNotes(&ours.Notes, resource.Notes)
		} else if len(resource.Notes) > 0 {
			retired = append(retired, Retired{Address: resource.Address, Title: wholeResource, Notes: resource.Notes})
			m.Retired++
		}
		titled := matches[resource].byTitle()
		elsewhere := len(titled) > 0 && resource.decided() && s.seesOther(matches[resource], other, resource)
		for _, theirs := range resource.Findings {
			if ours := titled[theirs.Title()]; ours != nil {
				m.finding(ours, theirs, elsewhere)
			} else if entry := theirs.retire(resource.Address); len(entry.Notes)+len(entry.Dropped) > 0 {
				retired = append(retired, entry)
				m.Retired += min(1, len(entry.Notes))
			}
		}
	}
	s.Retired, s.Mentions = m.recall(s, foldRetired(retired)), uniteMentions(s.Mentions, other.Mentioned())
	return m
}

// byTitle indexes the findings of a resource, which may be nil.
func (r *Resource) byTitle() map[string]*Finding {
	if r == nil {
		return nil
	}
	titled := make(map[string]*Finding, len(r.Findings))
	for _, finding := range r.Findings {
		titled[finding.Title()] = finding
	}
	return titled
}

// choices returns the decision, or the disputed ones.
func (f *Finding) choices() []Decision {
	if f.Decision != nil {
		return []Decision{*f.Decision}
	}
	return f.Disputed()
}

// setChoices returns, as a note, a stale decision that a different one now takes the place of.
func (f *Finding) setChoices(choices []Decision) (notes []Note) {
	f.Decision = nil
	f.SetDisputed(nil)
	if len(choices) == 1 {
		if f.Stale != nil && !f.Stale.identical(choices[0]) {
			notes = append(notes, f.Stale.AsNote())
		}
		f.Decision, f.Stale = &choices[0], nil
	} else if len(choices) > 1 {
		f.SetDisputed(choices)
	}
	return notes
}

// record returns all that people have said of a finding, as notes.
func (f *Finding) record() []Note {
	var notes []Note
	if f.Stale != nil {
		notes = append(notes, f.Stale.AsNote())
	}
	for _, decision := range f.choices() {
		notes = append(notes, decision.AsNote())
	}
	return append(notes, f.Notes...)
}

func (m *Merged) finding(ours, theirs *Finding, elsewhere bool) {
	if elsewhere {
		defer func(before int) { m.Elsewhere, m.Stale = m.Elsewhere+m.Stale-before, before }(m.Stale)
	}
	if m.drop(ours, func(d Decision) bool { return theirs.tookBack(d, ours) }) && len(theirs.choices()) == 0 {
		m.Undone++
	}
	var standing, stale []Decision
	notes := slices.Clone(theirs.Notes)
	place := func(decision Decision, current bool) {
		switch translated, ok := ours.translate(decision, theirs); {
		case ours.tookBack(decision, theirs):
			m.Dropped++
		case ok && current:
			standing = append(standing, translated)
		case ok:
			stale = append(stale, translated)
		default:
			notes = append(notes, decision.AsNote())
			m.Stale++
		}
	}
	for _, decision := range theirs.choices() {
		place(decision, !elsewhere && ours.stillMeans(decision, theirs))
	}
	if theirs.Stale != nil && theirs.Decision == nil {
		place(*theirs.Stale, false)
	}
	notes = append(notes, m.choose(ours, standing)...)
	for _, decision := range stale {
		notes = append(notes, m.addStale(ours, decision)...)
	}
	m.addNotes(&ours.Notes, notes)
	ours.SetDropped(withDropped(ours.Dropped(), theirs.Dropped()...))
}

// addStale returns the decision as a note if f has no room for it.
func (m *Merged) addStale(f *Finding, decision Decision) []Note {
	switch {
	case f.holds(decision):
	case f.Stale == nil && f.Decision == nil:
		f.Stale = &decision
		m.Stale++
	default:
		return []Note{decision.AsNote()}
	}
	return nil
}

// choose weighs incoming decisions against those of f. A decision that is later than a dispute ends
// it, and those that it overrules are returned as notes.
func (m *Merged) choose(f *Finding, incoming []Decision) (notes []Note) {
	overruled := func(disputed []Decision, by Decision) (notes []Note) {
		for _, decision := range disputed {
			if !decision.identical(by) {
				notes = append(notes, decision.AsNote())
			}
		}
		return notes
	}
	choices := slices.Clone(f.choices())
	if settles(choices, incoming) {
		return overruled(incoming, choices[0])
	}
	if settles(incoming, choices) {
		notes, choices = overruled(choices, incoming[0]), nil
	}
	return append(notes, m.unite(f, choices, incoming)...)
}

// unite gives f both lists of decisions. Where both chose the same, it returns the other's reason as a note.
func (m *Merged) unite(f *Finding, choices, incoming []Decision) (notes []Note) {
	before := len(choices)
	for _, decision := range incoming {
		i := slices.IndexFunc(choices, decision.Same)
		if i < 0 {
			choices = append(choices, decision)
			continue
		}
		if twin := decision.dropped(); !twin.same(choices[i].dropped()) { // it goes when the one that stands for it does
			f.SetDropped(withDropped(f.Dropped(), twin))
		}
		if decision.Everywhere && !choices[i].Everywhere {
			choices[i].Everywhere = true
			notes = append(notes, f.setChoices(choices)...)
		}
		if decision.Note != "" && decision.Note != choices[i].Note {
			notes = append(notes, Note{decision.Author, decision.Time, decision.Note})
		}
	}
	switch {
	case len(choices) == before:
		return notes
	case len(choices) == 1:
		m.Kept++
	default:
		m.Disputed++
	}
	return append(notes, f.setChoices(choices)...)
}

// settles reports whether decided is one decision that was made after all those of a dispute.
func settles(decided, disputed []Decision) bool {
	return len(decided) == 1 && len(disputed) > 1 &&
		!slices.ContainsFunc(disputed, func(d Decision) bool { return d.Time.Unix() >= decided[0].Time.Unix() })
}

func (m *Merged) addNotes(ours *[]Note, notes []Note) {
	before := len(*ours)
	*ours = uniteNotes(*ours, notes)
	m.Notes += len(*ours) - before
}

// uniteNotes returns the notes of both lists, oldest first.
func uniteNotes(ours, theirs []Note) []Note {
	added := notesMissingFrom(theirs, ours)
	if len(added) == 0 {
		return ours
	}
	united := slices.Concat(ours, added)
	slices.SortStableFunc(united, func(a, b Note) int { return a.Time.Compare(b.Time) })
	return united
}

// notesMissingFrom returns each of notes that others lacks, once.
func notesMissingFrom(notes, others []Note) (missing []Note) {
	seen := map[noteIdentity]bool{}
	for _, note := range others {
		seen[note.identity()] = true
	}
	for _, note := range notes {
		if !seen[note.identity()] {
			seen[note.identity()] = true
			missing = append(missing, note)
		}
	}
	return missing
}
