package model

import (
	"maps"
	"slices"
	"strings"

	"example.com/settle/internal/base/lazy"
)

// sharedAuthor starts the author of each note and decision that was in a review when it was shared.
const sharedAuthor = "anon-person-"

var standIn = lazy.Regexp(`anon-[a-z]+-\d+`)

// renumbered returns other with its notes in the stand-ins of s, if both are shared. Those of words and authors
// are numbered anew each time a diff is shared, so one that is taken over as it is may name someone else.
// Typed values stay as they are: what maps back in them is sealed, and so the same in every round.
func (s *Session) renumbered(other *Session) *Session {
	if s.Shared == nil || other.Shared == nil {
		return other
	}
	numbering := renumbering(other, s)
	if len(numbering) == 0 {
		return other
	}
	renumber := func(text string) string {
		return standIn().ReplaceAllStringFunc(text, func(from string) string {
			if to, moved := numbering[from]; moved {
				return to
			}
			return from
		})
	}
	other = other.Clone()
	other.rewriteNotes(func(n Note) Note { return Note{Author: renumber(n.Author), Time: n.Time, Text: renumber(n.Text)} })
	return other
}

// renumbering maps the stand-ins of one round to those that differ in another, by the notes that both have.
func renumbering(from, to *Session) map[string]string {
	numbering, doubtful, theirs := map[string]string{}, map[string]bool{}, to.sharedNotes()
	for wording, notes := range from.sharedNotes() {
		if len(notes) != 1 || len(theirs[wording]) != 1 {
			continue // it is in one round only, or cannot be told from another
		}
		is := standIn().FindAllString(theirs[wording][0], -1)
		for i, was := range standIn().FindAllString(notes[0], -1) {
			if earlier, seen := numbering[was]; seen && earlier != is[i] {
				doubtful[was] = true
			}
			numbering[was] = is[i]
		}
	}
	maps.DeleteFunc(numbering, func(was, is string) bool { return was == is || doubtful[was] })

	// A stand-in whose number another has taken gets one that became free.
	taken := slices.Compact(slices.Sorted(maps.Values(numbering)))
	free := slices.DeleteFunc(slices.Sorted(maps.Keys(numbering)), func(was string) bool { return slices.Contains(taken, was) })
	for _, displaced := range taken {
		i := slices.IndexFunc(free, func(was string) bool { return unnumbered(was) == unnumbered(displaced) })
		if _, moved := numbering[displaced]; !moved && i >= 0 {
			numbering[displaced] = free[i]
			free = slices.Delete(free, i, i+1)
		}
	}
	return numbering
}

// sharedWording is what stays of a shared note from round to round.
type sharedWording struct {
	second int64
	text   string
}

// sharedNotes lists the author and text of each note and decision that was in s when it was shared.
func (s *Session) sharedNotes() map[sharedWording][]string {
	notes := map[sharedWording][]string{}
	s.Clone().rewriteNotes(func(n Note) Note {
		if strings.HasPrefix(n.Author, sharedAuthor) {
			text := n.Author + " " + n.Text
			wording := sharedWording{n.Time.Unix(), standIn().ReplaceAllStringFunc(text, func(found string) string { return unnumbered(found) + "0" })}
			if !slices.Contains(notes[wording], text) {
				notes[wording] = append(notes[wording], text)
			}
		}
		return n
	})
	return notes
}

func unnumbered(standIn string) string { return strings.TrimRight(standIn, "0123456789") }

// rewriteNotes passes each note through change, and the author and note of each decision. It writes
// into no list or decision that a clone may have too.
func (s *Session) rewriteNotes(change func(Note) Note) {
	notes := func(list []Note) []Note {
		list = slices.Clone(list)
		for i, n := range list {
			list[i] = change(n)
		}
		return list
	}
	decision := func(d *Decision) *Decision {
		if d == nil {
			return nil
		}
		changed, n := *d, change(Note{Author: d.Author, Time: d.Time, Text: d.Note})
		changed.Author, changed.Note = n.Author, n.Text
		return &changed
	}
	for _, resource := range s.Resources {
		resource.Notes = notes(resource.Notes)
		for _, f := range resource.Findings {
			f.Notes, f.Decision, f.Stale = notes(f.Notes), decision(f.Decision), decision(f.Stale)
			disputed := slices.Clone(f.Disputed())
			for i := range disputed {
				disputed[i] = *decision(&disputed[i])
			}
			f.SetDisputed(disputed)
		}
	}
	s.Retired = slices.Clone(s.Retired)
	for i := range s.Retired {
		s.Retired[i].Notes = notes(s.Retired[i].Notes)
	}
}
