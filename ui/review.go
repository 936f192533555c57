package ui

import (
	"example.com/settle/export"
	"example.com/settle/internal/base/secret"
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
	// revision counts the changes of anything that choices are made from, and repaint those of how far
	// a finding is from done. repaintFolds counts only the latter's that are of state-only findings.
	revision, repaint, repaintFolds int
	counter                         counter
	surveyor
}

func newReview(session *model.Session, workspace *export.Workspace, saved bool) *review {
	r := &review{
		session: session, workspace: workspace, board: board.New(session), mirror: &mirror{latest: session.Clone()},
		now: session.Verdict(), surveyor: surveyor{due: true},
	}
	r.counter = newCounter(r.now)
	for _, item := range r.board.Findings() {
		if !item.Undecided() {
			r.touch(item)
		}
	}
	r.board.SetSaved(saved)
	return r
}

// changed takes in a step that was just done or undone.
func (r *review) changed(step *board.Step) {
	r.mirror.note(step)
	r.revision++
	for _, change := range step.Changes {
		if item := change.Item; item.Finding != nil {
			r.touch(item)
			r.due = r.due || !foreseen(item)
		}
	}
}

// use goes on with the program and the state as they have just been read again.
func (r *review) use(workspace *export.Workspace) {
	r.workspace, r.revision, r.due, r.spare = workspace, r.revision+1, true, nil
}

// touch notes that a finding's decision, or what is known of its edit, has changed.
func (r *review) touch(item *board.Item) {
	r.counter.touched[item.Resource], r.repaint = item, r.repaint+1
	if item.Effect() == model.EffectNone || item.Finding.Issue != nil {
		r.repaintFolds++
	}
}

// scrub takes out of later text what looks like a secret, and what was withheld from the inputs.
func (r *review) scrub(text string) string {
	if known := r.session.Run.Secrets; known != nil {
		text = known.Scrub(text)
	}
	return secret.Scrub(text)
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
