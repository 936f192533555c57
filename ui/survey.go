package ui

import (
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/export"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
)

// surveyor tries all edits together in the background, one pass at a time, to learn which findings
// one edit settles and which edits are left to be made by hand.
type surveyor struct {
	due, running bool
	arrived      *survey
	// spare returns a second reading of the program, or nil. A workspace tries one set of edits at a
	// time, and in a large review the details must not wait for a pass.
	spare func() *export.Workspace
}

// survey is the result of a pass, in the order of the session's findings.
type survey struct {
	edits   []board.Edit
	changes []int
}

// foreseen reports whether the last pass holds for an item as it is now. A pass takes the
// suggestion for an undecided finding, so taking the suggestion asks for no other.
func foreseen(item *board.Item) bool {
	switch {
	case item.Undecided():
		return !item.Edit.Chosen
	default:
		return item.Edit.IsOf(*item.Finding.Decision)
	}
}

// survey starts a pass if one is due.
func (r *review) survey(tasks *tasks, reopen func() (*export.Workspace, error)) tea.Cmd {
	if !r.due || r.running || r.arrived != nil {
		return nil
	}
	if r.due = false; r.workspace.ProgramDir() == "" && r.outlook().checking == 0 {
		return nil
	}
	r.running = true
	if r.spare == nil {
		worthwhile := reopen != nil && r.workspace.ProgramDir() != "" && len(r.session.Resources) >= largeReview
		r.spare = sync.OnceValue(func() (spare *export.Workspace) {
			if worthwhile {
				spare, _ = reopen() // the first reading serves too
			}
			return spare
		})
	}
	workspace, spare := r.workspace, r.spare
	return tasks.background(func() done {
		session := r.mirror.snapshotFor(workspace)
		if spare() != nil {
			workspace = spare()
			workspace.Use(session)
		}
		result := newSurvey(workspace, session)
		return plain(func() { r.running, r.arrived = false, result })
	})
}

func (r *review) takeSurvey() {
	if r.arrived != nil {
		r.board.Learn(r.arrived.edits, r.arrived.changes, r.touch)
		r.arrived = nil
	}
}

func newSurvey(workspace *export.Workspace, session *model.Session) *survey {
	s, places := &survey{}, workspace.Places(session)
	for resource, f := range session.Findings() {
		place := places[f]
		edit := board.Edit{Decision: place.Decision, Chosen: f.Decision != nil, File: place.Place.File, ByHand: place.ByHand, Ended: place.Ended}
		switch d := f.Decision; {
		case d == nil:
		case d.Method == model.Record:
			edit.Decision, edit.ByHand = *d, workspace.Preview(resource, f, *d).Refusal
		case places == nil && d.Method != model.Accept && session.Shared == nil:
			edit.Decision, edit.ByHand = *d, noProgram
		default:
			edit.Decision = *d
		}
		s.edits, s.changes = append(s.edits, edit), append(s.changes, place.Change)
	}
	return s
}

const noProgram = "No program was given: pass --program DIR."
