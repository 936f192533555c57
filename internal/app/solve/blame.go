package solve

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/settle/export"
	"example.com/settle/internal/app/engine"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

const didNothing = "The engine planned the same with its edit, so the edit was dropped."

// key names a finding in every round.
type key struct{ address, title string }

func keyOf(r *model.Resource, f *model.Finding) key { return key{r.Address, f.Title()} }

// memory is what earlier rounds have shown of each finding's edit.
type memory struct {
	chosen  map[key]bool     // the user decided it
	made    map[key][]string // the values that it had whenever an edit of it was kept
	dropped map[key]string   // why its edit is not to be tried again
	held    map[key]bool     // its edit waits for a later round
}

func newMemory() memory {
	return memory{map[key]bool{}, map[key][]string{}, map[key]string{}, map[key]bool{}}
}

func valuesOf(f *model.Finding) (text string) {
	for _, p := range f.Properties {
		text += string(p.Planned.AppendTagged(p.Live.AppendTagged(nil)))
	}
	return text
}

func (m memory) remember(made []export.Entry) {
	for _, entry := range made {
		k := keyOf(entry.Resource, entry.Finding)
		m.made[k] = append(m.made[k], valuesOf(entry.Finding))
	}
	m.release()
}

// release ends the wait of the edits that were put off, and reports whether there were any.
func (m memory) release() bool {
	some := len(m.held) > 0
	clear(m.held)
	return some
}

// toTry returns the session without the decisions whose edits are not to be tried now. Each that is
// given up for good leaves a note.
func (m memory) toTry(session *model.Session) *model.Session {
	session = session.Clone()
	for resource, f := range session.Findings() {
		if f.Decision == nil || f.Decision.Method == model.Accept {
			continue
		}
		k := keyOf(resource, f)
		why := m.dropped[k]
		if why == "" && slices.Contains(m.made[k], valuesOf(f)) {
			why = "Its edit is made, and the engine still plans this."
		}
		if why != "" {
			f.Notes = append(f.Notes, model.Note{Author: export.SolveAuthor, Text: why})
		}
		if why != "" || m.held[k] {
			f.Decision = nil
		}
	}
	return session
}

// blame finds the edits of a round that made something worse or did nothing, and drops them. Where
// several could be at fault, it puts off half of them. If it does neither, the round is kept.
func (m memory) blame(made []export.Entry, step *model.Session, v *engine.Verification) (dropped, held int) {
	byAddress, byFinding := map[string][]export.Entry{}, map[*model.Finding]export.Entry{}
	for _, entry := range made {
		byAddress[entry.Resource.Address], byFinding[entry.Finding] = append(byAddress[entry.Resource.Address], entry), entry
	}
	droppedBefore, heldBefore := len(m.dropped), len(m.held)
	unplaced := ""
	if v.Failure != "" && (v.Session == nil || !engine.Failed(step)) {
		unplaced = "With its edit, " + gist(v.Failure)
	}
	suspected, reasons := map[string]string{}, blockingReasons(v.Session)
	for _, result := range v.Results {
		entry, edited := byFinding[result.Finding]
		why := whyDropped(result, reasons[result.Address])
		switch worse := result.Worse && !result.Revealed; {
		case worse && edited:
			m.dropped[keyOf(entry.Resource, entry.Finding)] = why
		case worse && byAddress[result.Address] != nil:
			suspected[result.Address] = why
		case worse:
			unplaced = cmp.Or(unplaced, why)
		case edited && result.Unmoved && v.Failure == "" && !m.chosen[keyOf(entry.Resource, entry.Finding)]:
			m.dropped[keyOf(entry.Resource, entry.Finding)] = didNothing
		}
	}
	for _, address := range slices.Sorted(maps.Keys(suspected)) {
		if !slices.ContainsFunc(byAddress[address], m.isDropped) {
			m.narrow(byAddress[address], suspected[address])
		}
	}
	if unplaced != "" && len(m.dropped) == droppedBefore && len(m.held) == heldBefore {
		m.narrow(namedIn(v.Failure, made), unplaced)
	}
	return len(m.dropped) - droppedBefore, len(m.held) - heldBefore
}

// stackFrames matches the frames of a traceback in Python, each with its code, and in Node.js, Java and C#.
var stackFrames = lazy.Regexp(`(?m)Traceback \(most recent call last\):|^[ \t]*File ".*", line \d+, in .*(?:\n[ \t]+[^\sF].*)?(?:\n[ \t~^]+$)?|^[ \t]+at .*(?:\)|\d)\r?$`)

// gist returns a failure as one short line, which each finding that it concerns can repeat.
func gist(failure string) string {
	const half = 30 // words: the error may come first or last
	words := strings.Fields(stackFrames().ReplaceAllString(failure, ""))
	if len(words) > 2*half {
		words = slices.Concat(words[:half], []string{"[...]"}, words[len(words)-half:])
	}
	return strings.Join(words, " ")
}

// blockingReasons returns, by address, why the first finding that blocks does so. That has the provider's error.
func blockingReasons(session *model.Session) map[string]string {
	reasons := map[string]string{}
	if session == nil {
		return reasons
	}
	for resource, finding := range session.Findings() {
		if finding.Effect == model.EffectBlocks {
			reasons[resource.Address] = cmp.Or(reasons[resource.Address], finding.Reason)
		}
	}
	return reasons
}

// whyDropped words what an edit made worse. The title of what blocks may be the engine's whole message.
func whyDropped(result engine.Result, reason string) string {
	if result.Effect == model.EffectBlocks {
		return strings.TrimSpace(fmt.Sprintf("With its edit, the run fails at %s (%s), so the edit was dropped. %s", result.Address, result.Title, reason))
	}
	return fmt.Sprintf("With its edit, %s of %s became %q, so the edit was dropped.", result.Title, result.Address, result.Effect)
}

func (m memory) isDropped(entry export.Entry) bool {
	return m.dropped[keyOf(entry.Resource, entry.Finding)] != ""
}

// namedIn returns the edits in the files that a failure names, or else all.
func namedIn(failure string, made []export.Entry) []export.Entry {
	named := slices.DeleteFunc(slices.Clone(made), func(entry export.Entry) bool {
		return entry.Place.File == "" || !strings.Contains(failure, path.Base(entry.Place.File))
	})
	if len(named) == 0 {
		return made
	}
	return named
}

// narrow drops the suspects if they are one change of the text, and else puts off half the changes.
func (m memory) narrow(suspects []export.Entry, why string) {
	var changes [][]key
	index := map[int]int{}
	for _, entry := range suspects {
		i, seen := index[entry.Change]
		if !seen || entry.Change == 0 {
			i, changes = len(changes), append(changes, nil)
			index[entry.Change] = i
		}
		changes[i] = append(changes[i], keyOf(entry.Resource, entry.Finding))
	}
	for _, k := range slices.Concat(changes[len(changes)/2:]...) {
		if len(changes) == 1 {
			m.dropped[k] = why
		} else {
			m.held[k] = true
		}
	}
}
