package export

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"example.com/settle/export/internal/edit"
	"example.com/settle/export/internal/patch"
	"example.com/settle/model"
)

// DefaultFolder is where an export goes unless the user names another folder.
const DefaultFolder = "settle-export"

// Bundle is what a review's decisions come to: edits of code and state, and what is left to do.
type Bundle struct {
	// Patch is the content of code.patch. It holds no secret, and is empty if no code changes.
	Patch string
	// Counts says what became of the findings.
	Counts Counts
	// StateRefusal says why the given state can take no edits, if it cannot.
	StateRefusal string

	workspace *Workspace
	territory territory
	session   *model.Session
	secrets   patch.Secrets
	tasks     []*task     // one for each finding; an undecided one has no method
	files     []edit.File // with the edits that the patch leaves out too
	state     []byte      // nil if the state does not change
}

// Counts sorts a review's findings by what an export does with them. Each counts once.
type Counts struct {
	Code        int // decisions that edit the program
	InPlaceOnly int // decisions whose edit would show a secret in the patch, so only writing in place makes it
	State       int // decisions that edit the state
	ByHand      int // decisions that are left to be made by hand
	Harmless    int // accepted findings that only reach the state
	Live        int // accepted findings that touch the cloud, or keep the run failing
	Undecided   int
}

// Bundle works out the edits for a session's decisions, and writes nothing.
func (w *Workspace) Bundle(session *model.Session) (*Bundle, error) {
	if session.Shared != nil {
		return nil, errors.New("this review was made for sharing, so its names and values are stand-ins; " +
			"open it beside the diff or review that it was made from: settle export ORIGINAL SHARED")
	}
	if err := w.CheckState(session); err != nil {
		return nil, err
	}
	w.Use(session)
	b := &Bundle{workspace: w, session: session}
	b.secrets.Use(session)
	for _, resource := range session.Resources {
		b.secrets.Learn(resource)
	}
	var codeTasks, stateTasks []*task
	for resource, finding := range session.Findings() {
		t := &task{resource: resource, finding: finding}
		if finding.Decision != nil {
			t = w.newTask(resource, finding, *finding.Decision)
		}
		b.tasks = append(b.tasks, t)
		if len(t.edits) > 0 && t.editsState() {
			stateTasks = append(stateTasks, t)
		} else if len(t.edits) > 0 {
			codeTasks = append(codeTasks, t)
		}
	}
	if err := errors.Join(b.editCode(codeTasks), b.editState(stateTasks)); err != nil {
		return nil, err
	}
	for _, t := range b.tasks {
		b.Counts.add(t)
	}
	return b, nil
}

func (b *Bundle) editCode(tasks []*task) error {
	w := b.workspace
	if w.code == nil {
		for _, t := range tasks {
			t.refusal = noProgram
		}
		return nil
	}
	files, made, err := carryOut(w.code, tasks)
	if err != nil {
		return fmt.Errorf("cannot edit the program in %s: %w", w.programDir, err)
	}
	b.files = slices.DeleteFunc(files, func(file edit.File) bool { return bytes.Equal(file.Before, file.After) })
	if b.territory, err = w.territory(); err != nil {
		return err
	}
	for _, file := range b.files {
		if _, err := b.territory.file(file.Path); err != nil {
			return err
		}
	}
	var clean bool
	if b.Patch, clean = patchFor(b.territory.fromRoot(b.files), &b.secrets); !clean {
		b.Patch = patchWithout(b.territory.editorFromRoot(w.code), made, &b.secrets)
	}
	return nil
}

const noProgram = "No program was given."

func (b *Bundle) editState(tasks []*task) error {
	w := b.workspace
	if w.given == nil {
		return nil
	}
	b.StateRefusal = w.given.ReadOnly()
	_, made, err := carryOut(w.state, tasks)
	if err != nil || len(made) == 0 {
		return err
	}
	if err := w.wrongState(w.given.CheckValues(b.session)); err != nil {
		return err
	}
	data, changed, err := w.given.Edit(editsOf(made))
	if err != nil {
		return fmt.Errorf("cannot edit the state in %s: %w", w.stateFile, err)
	}
	if changed {
		b.state = data
	}
	return nil
}

func (c *Counts) add(t *task) {
	switch {
	case t.decision.Method == "":
		c.Undecided++
	case t.isRefused():
		c.ByHand++
	case t.touchesCloud():
		c.Live++
	case t.decision.Method == model.Accept:
		c.Harmless++
	case t.editsState():
		c.State++
	case t.inPlaceOnly:
		c.InPlaceOnly++
	default:
		c.Code++
	}
}

func (t *task) touchesCloud() bool {
	return t.decision.Method == model.Accept && t.finding.Effect != model.EffectNone
}

// Files returns the edited content of each file of the program that changes, by its slash-separated
// path from the program's folder. Unlike Patch, it may hold secrets.
func (b *Bundle) Files() map[string][]byte {
	files := make(map[string][]byte, len(b.files))
	for _, file := range b.files {
		files[file.Path] = file.After
	}
	return files
}

// State returns the state with its edits, if any, in the form that its engine imports. It is nil
// if no such state was given. It may hold secrets.
func (b *Bundle) State() (data []byte, edited bool) {
	if b.state == nil && b.workspace.given != nil {
		data, _, _ = b.workspace.given.Edit(nil) // StateRefusal has the reason for a failure
		return data, false
	}
	return b.state, b.state != nil
}
