package model

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/internal/base/lazy"
)

// sharedAuthor starts the author of each note and decision that was in a review when it was shared.
const sharedAuthor = "anon-person-"

var standIn = lazy.Regexp(`anon-[a-z]+-\d+`)

// renumbered returns other with its notes and typed values in the stand-ins of s, if both are shared. Those that
// the diff does not have are numbered anew each time it is shared, so one that is taken over as it is may name something else.
func (s *Session) renumbered(other *Session) *Session {
	if s.Shared == nil || other.Shared == nil {
		return other
	}
	numbering := renumbering(other, s)
	if len(numbering) == 0 {
		return other
	}
	// A typed value goes into the program, so there nothing moves that maps back.
	inValues, fixed := maps.Clone(numbering), other.standInsOfDiff()
	maps.DeleteFunc(inValues, func(was, _ string) bool { return fixed[was] })
	renumber, renumberValue := renumberer(numbering), renumberer(inValues)
	other = other.Clone()
	other.rewriteWritings(
		func(n Note) Note { return Note{Author: renumber(n.Author), Time: n.Time, Text: renumber(n.Text)} },
		func(d Decision) Decision {
			d.Author, d.Note, d.Value = renumber(d.Author), renumber(d.Note), d.Value.respelled(renumberValue)
			return d
		})
	return other
}

func renumberer(numbering map[string]string) func(string) string {
	return func(text string) string {
		return standIn().ReplaceAllStringFunc(text, func(from string) string { return cmp.Or(numbering[from], from) })
	}
}

// respelled passes each string and key in v through change.
func (v Value) respelled(change func(string) string) Value {
	if v.Kind() == String {
		return StringValue(change(v.Text()))
	}
	return v.Transform(func(f Field) Field { return Field{change(f.Name), f.Value.respelled(change)} })
}

// renumbering maps the stand-ins of one round to those that differ in another, by the notes that both have.
func renumbering(from, to *Session) map[string]string {
	numbering, doubtful, ours, theirs := map[string]string{}, map[string]bool{}, from.sharedNotes(), to.sharedNotes()
	for wording, notes := range ours {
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

	// What one round alone has written of, such as a value that was typed anew, is not what the other calls so.
	theirsAlone, clashing := standInsAlone(theirs, ours), standInsAlone(ours, theirs)
	maps.DeleteFunc(clashing, func(was string, _ bool) bool { return !theirsAlone[was] })
	if len(clashing) > 0 {
		maps.Copy(numbering, renumberedApart(slices.Sorted(maps.Keys(clashing)), from, to))
	}

	// A stand-in whose number another has taken gets one that became free.
	taken := slices.Compact(slices.Sorted(maps.Values(numbering)))
	free := slices.DeleteFunc(slices.Sorted(maps.Keys(numbering)), func(was string) bool {
		return slices.Contains(taken, was) || theirsAlone[was]
	})
	for _, displaced := range taken {
		i := slices.IndexFunc(free, func(was string) bool { return unnumbered(was) == unnumbered(displaced) })
		if _, moved := numbering[displaced]; !moved && i >= 0 {
			numbering[displaced] = free[i]
			free = slices.Delete(free, i, i+1)
		}
	}
	return numbering
}

// standInsAlone returns the stand-ins of notes that are in no note which others has too.
func standInsAlone(notes, others map[sharedWording][]string) map[string]bool {
	alone, common := map[string]bool{}, map[string]bool{}
	for wording, texts := range notes {
		for _, found := range standIn().FindAllString(strings.Join(texts, " "), -1) {
			alone[found], common[found] = true, common[found] || len(others[wording]) > 0
		}
	}
	maps.DeleteFunc(alone, func(found string, _ bool) bool { return common[found] })
	return alone
}

// renumberedApart gives numbers that neither round uses to those stand-ins that the diff does not have.
func renumberedApart(standIns []string, from, to *Session) map[string]string {
	fixed, used := from.standInsOfDiff(), standInsOf(from, to)
	numbering, next := map[string]string{}, 1
	for _, was := range standIns {
		if fixed[was] {
			continue
		}
		for used[unnumbered(was)+strconv.Itoa(next)] {
			next++
		}
		numbering[was] = unnumbered(was) + strconv.Itoa(next)
		used[numbering[was]] = true
	}
	return numbering
}

// standInsOfDiff returns the stand-ins that s has outside its notes and decisions.
func (s *Session) standInsOfDiff() map[string]bool {
	diff := s.Clone()
	diff.rewriteWritings(func(Note) Note { return Note{} }, func(Decision) Decision { return Decision{} })
	return standInsOf(diff)
}

func standInsOf(sessions ...*Session) map[string]bool {
	var text strings.Builder
	for _, s := range sessions {
		_ = writeFile(&text, s) // a Builder takes any write
	}
	set := map[string]bool{}
	for _, found := range standIn().FindAllString(text.String(), -1) {
		set[found] = true
	}
	return set
}

// sharedWording is what stays of a shared note from round to round.
type sharedWording struct {
	second int64
	text   string
}

// sharedNotes lists the author and text of each note and decision that was in s when it was shared.
func (s *Session) sharedNotes() map[sharedWording][]string {
	notes := map[sharedWording][]string{}
	add := func(n Note) Note {
		if strings.HasPrefix(n.Author, sharedAuthor) {
			text := n.Author + " " + n.Text
			wording := sharedWording{n.Time.Unix(), standIn().ReplaceAllStringFunc(text, func(found string) string { return unnumbered(found) + "0" })}
			if !slices.Contains(notes[wording], text) {
				notes[wording] = append(notes[wording], text)
			}
		}
		return n
	}
	s.Clone().rewriteWritings(add, func(d Decision) Decision {
		add(d.AsNote())
		return d
	})
	return notes
}

func unnumbered(standIn string) string { return strings.TrimRight(standIn, "0123456789") }

// rewriteWritings passes each note through change, and each decision through decide. It writes
// into no list or decision that a clone may have too.
func (s *Session) rewriteWritings(change func(Note) Note, decide func(Decision) Decision) {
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
		changed := decide(*d)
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
