package export

import (
	"slices"

	"example.com/settle/export/internal/patch"
	"example.com/settle/model"
)

// Placement says where a finding's edit goes.
type Placement struct {
	// Decision is the finding's own or else the suggested one. It has no method if there is neither.
	Decision model.Decision
	Place    model.Position
	Trail    []model.Hop
	// ByHand says why settle cannot make the edit. It is empty if it can, or if none is needed.
	ByHand string
	// Change is the same for findings that one change of the text settles, and otherwise 0.
	Change int
	// Ended is set if the finding is undecided, and a sibling's chosen suppression ends its difference.
	Ended bool
}

// Places works out, in one pass over the program, where each finding's edit goes if every undecided
// finding takes its suggestion. It returns nil without a program.
func (w *Workspace) Places(session *model.Session) map[*model.Finding]Placement {
	if w.code == nil {
		return nil
	}
	w.Use(session)
	var tasks, editing []*task
	for resource, finding := range session.Findings() {
		var decision model.Decision
		if finding.Decision != nil {
			decision = *finding.Decision
		} else if suggestion, ok := w.Suggest(resource, finding); ok {
			decision = suggestion
		} else {
			continue
		}
		t := w.newTask(resource, finding, decision)
		if tasks = append(tasks, t); len(t.edits) > 0 && !t.editsState() {
			editing = append(editing, t)
		}
	}
	files, _, err := carryOut(w.code, editing)
	if err != nil {
		for _, t := range editing {
			t.refusal = err.Error()
		}
	}
	var secrets patch.Secrets
	secrets.Use(session)
	learnSecrets(files, &secrets)
	places := make(map[*model.Finding]Placement, len(tasks))
	for _, t := range tasks {
		places[t.finding] = Placement{
			Decision: t.decision, Place: t.place, Trail: secrets.Trail(t.finding, t.trail), ByHand: secrets.Scrub(t.refusal), Change: t.change,
		}
	}
	for _, finding := range w.endedBy(tasks, session) {
		placement := places[finding]
		placement.Ended = true
		places[finding] = placement
	}
	return places
}

// endedBy returns the undecided findings that are ended by those of the tasks which someone has chosen.
func (w *Workspace) endedBy(tasks []*task, session *model.Session) (ended []*model.Finding) {
	tasks = slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return t.finding.Decision == nil })
	if !slices.ContainsFunc(tasks, func(t *task) bool { return t.decision.Method == model.Suppress }) {
		return nil
	}
	for resource, finding := range session.Findings() {
		if finding.Decision == nil {
			tasks = append(tasks, &task{resource: resource, finding: finding})
		}
	}
	w.markEnded(tasks)
	for _, t := range tasks {
		if t.ended {
			ended = append(ended, t.finding)
		}
	}
	return ended
}
