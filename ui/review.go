package ui

import (
	"example.com/settle/export"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
)

// review is the work that all modes show: a session, its decisions, and what is known of their edits.
type review struct {
	session   *model.Session
	workspace *export.Workspace
	board     *board.Board
	mirror    *mirror
	now       model.Verdict
	verified  map[*model.Finding]verified
	// revision counts the changes of anything that details are made from.
	revision int
	tally    *tally // nil when it must be counted again
	surveyor
}

func newReview(session *model.Session, workspace *export.Workspace, saved bool) *review {
	r := &review{
		session: session, workspace: workspace, board: board.New(session), mirror: &mirror{latest: session.Clone()},
		now: session.Verdict(), surveyor: surveyor{due: true},
	}
	r.board.SetSaved(saved)
	return r
}

// changed takes in a step that was just done or undone.
func (r *review) changed(step *board.Step) {
	r.mirror.note(step)
	r.revision, r.tally = r.revision+1, nil
	for _, change := range step.Changes {
		r.due = r.due || !foreseen(change.Item)
	}
}

// use goes on with the program and the state as they have just been read again.
func (r *review) use(workspace *export.Workspace) {
	r.workspace, r.revision, r.due = workspace, r.revision+1, true
}

// tally is what applying would do with the decisions carried out.
type tally struct {
	model.Verdict
	checking int // decisions whose edits are yet to be tried
}

func (r *review) outlook() *tally {
	if r.tally != nil {
		return r.tally
	}
	r.tally = &tally{}
	unmade := map[*model.Finding]bool{}
	for _, item := range r.board.Findings() {
		switch item.Progress() {
		case board.Checking:
			r.tally.checking++
			unmade[item.Finding] = true
		case board.ByHand:
			unmade[item.Finding] = true
		}
	}
	r.tally.Verdict = r.session.Outlook(func(f *model.Finding) bool { return unmade[f] })
	r.tally.ByHand -= r.tally.checking
	return r.tally
}

// liveName says where the old values were read.
func (r *review) liveName() string {
	if r.session.StateOnly {
		return "state"
	}
	return "live"
}

func (r *review) needsRealNames() string {
	return unless(r.session.Shared == nil, "This review holds stand-ins. Save it with w and send it back to its owner.")
}

func (r *review) needsWarning() string {
	return unless(len(r.board.Warnings()) > 0, "There are no warnings.")
}
