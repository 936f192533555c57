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
	diffs     []*model.Session // those of the earlier bundles, then session
	secrets   patch.Secrets
	tasks     []*task     // one for each finding; an undecided one has no method
	files     []edit.File // with the edits that the patch leaves out too
	earlier   []*task     // the edits made by the bundles that this one follows
	adds      bool        // it changes what those left
	state     []byte      // nil if the state does not change
}

// Counts sorts a review's findings by what an export does with them. Each counts once.
type Counts struct {
	Code        int // decisions that edit the program, and the undecided findings that those edits end
	Changing    int // those of Code after which applying still touches the cloud, as with a typed value
	InPlaceOnly int // decisions whose edit would show a secret in the patch, so only writing in place makes it
	State       int // decisions that edit the state, and likewise
	ByHand      int // decisions that are left to be made by hand
	Already     int // decisions whose value the program's files have, although the diff was made with another
	Harmless    int // accepted findings that leave the cloud as it is
	Presumed    int // those that do so as far as known
	Live        int // accepted findings that touch the cloud, or keep the run failing
	Undecided   int
	Contested   int // those of Undecided that have a stale or disputed decision, and so take no suggestion
}

// Bundle works out the edits for a session's decisions, and writes nothing.
func (w *Workspace) Bundle(session *model.Session) (*Bundle, error) {
	return w.BundleAfter(nil, session)
}

// BundleAfter is Bundle for the diff that follows an earlier bundle's edits, in a workspace that was
// opened with its Files. The result has the edits of both, against the user's files and state.
func (w *Workspace) BundleAfter(earlier *Bundle, session *model.Session) (*Bundle, error) {
	if session.Shared != nil {
		return nil, errors.New("this review was made for sharing, so its names and values are stand-ins; " +
			"open it beside the diff or review that it was made from: settle export ORIGINAL SHARED")
	}
	if err := w.CheckTarget(session); err != nil {
		return nil, err
	}
	w.Use(session)
	b := &Bundle{workspace: w, session: session}
	if earlier == nil {
		earlier = &Bundle{}
	}
	b.earlier = slices.DeleteFunc(slices.Concat(earlier.earlier, earlier.tasks), func(t *task) bool { return !t.isMade() })
	b.diffs = append(slices.Clip(earlier.diffs), session)
	b.learnSecrets()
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
	holdersIn(session).tie(b.tasks)
	if err := errors.Join(b.editCode(earlier, codeTasks), b.editState(earlier, stateTasks)); err != nil {
		return nil, err
	}
	w.markEnded(b.tasks)
	for _, t := range b.earlier {
		b.Counts.add(t)
	}
	b.Counts.Changing = 0 // what the earlier edits leave is among this diff's findings
	for tasks := range byResource(b.tasks) {
		for _, t := range tasks {
			switch {
			case !t.endsWith(tasks, false):
				b.Counts.add(t)
			case slices.ContainsFunc(tasks, func(t *task) bool { return t.isMade() && !t.editsState() }):
				b.Counts.Code++
			default:
				b.Counts.State++
			}
		}
	}
	return b, nil
}

// learnSecrets takes in the earlier diffs too, as the patch shows the lines that their edits removed.
func (b *Bundle) learnSecrets() {
	b.secrets.Use(b.session)
	for _, diff := range b.diffs {
		for _, resource := range diff.Resources {
			b.secrets.Learn(resource)
		}
		if diff != b.session && diff.Run.Secrets != nil {
			for text := range diff.Run.Secrets.Texts() {
				b.secrets.Add(text)
			}
		}
	}
}

func (b *Bundle) editCode(earlier *Bundle, tasks []*task) error {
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
	files = slices.DeleteFunc(files, isUnchanged)
	b.adds = len(files) > 0
	if b.files, err = oneAfterTheOther(earlier.files, files); err != nil {
		return err
	}
	if b.territory, err = w.territory(); err != nil {
		return err
	}
	for _, file := range b.files {
		if _, err := b.territory.file(file.Path); err != nil {
			return err
		}
	}
	var clean bool
	switch b.Patch, clean = patchFor(b.territory.fromRoot(b.files), &b.secrets); {
	case clean:
	case len(earlier.files) == 0:
		b.Patch = patchWithout(b.territory.editorFromRoot(w.code), b.territory.program, made, &b.secrets)
	default: // these edits build on the earlier ones, so the patch leaves them all out
		b.Patch = earlier.Patch
		for _, t := range made {
			t.inPlaceOnly = true
		}
	}
	return nil
}

func isUnchanged(file edit.File) bool { return bytes.Equal(file.Before, file.After) }

// oneAfterTheOther returns what two sets of changes do together.
func oneAfterTheOther(first, second []edit.File) ([]edit.File, error) {
	files, index := slices.Clone(first), map[string]int{}
	for i, file := range files {
		index[file.Path] = i
	}
	for _, file := range second {
		switch i, seen := index[file.Path]; {
		case !seen:
			files = append(files, file)
		case bytes.Equal(files[i].After, file.Before):
			files[i].After = file.After
		default:
			return nil, fmt.Errorf("cannot edit %s again: it was not read with the earlier edits", file.Path)
		}
	}
	return slices.DeleteFunc(files, isUnchanged), nil
}

const noProgram = "No program was given."

func (b *Bundle) editState(earlier *Bundle, tasks []*task) error {
	w := b.workspace
	if w.given == nil {
		return nil
	}
	b.StateRefusal, b.state = w.given.ReadOnly(), earlier.state
	_, made, err := carryOut(w.state, tasks)
	if err != nil || len(made) == 0 {
		return err
	}
	if err := w.wrongState(w.given.CheckValues(b.session)); err != nil {
		return err
	}
	recorded := slices.DeleteFunc(slices.Clone(b.earlier), func(t *task) bool { return !t.editsState() })
	data, changed, err := w.given.Edit(editsOf(append(recorded, made...)))
	if err != nil {
		return fmt.Errorf("cannot edit the state in %s: %w", w.stateFile, err)
	}
	if changed {
		b.state, b.adds = data, b.adds || !bytes.Equal(data, earlier.state)
	}
	return nil
}

func (c *Counts) add(t *task) {
	switch {
	case t.ended:
		c.Code++
	case t.decision.Method == "":
		c.Undecided++
		if !t.finding.Open() {
			c.Contested++
		}
	case t.already, t.changesNothing && !t.isRefused():
		c.Already++
	case t.isRefused():
		c.ByHand++
	case t.touchesCloud():
		c.Live++
	case t.decision.Method == model.Accept && t.finding.Call == model.CallUnknown:
		c.Presumed++
	case t.decision.Method == model.Accept:
		c.Harmless++
	case t.editsState():
		c.State++
	case t.inPlaceOnly:
		c.InPlaceOnly++
	default:
		c.Code++
		if t.notLive() != "" {
			c.Changing++
		}
	}
}

// Pending counts the undecided findings that would still touch the cloud or block the run.
func (b *Bundle) Pending() (count int) {
	for _, t := range b.tasks {
		if t.decision.Method == "" && !t.ended && t.finding.Effect != model.EffectNone && t.resource.Outlives(t.finding) {
			count++
		}
	}
	return count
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
	if b.state == nil {
		return b.workspace.GivenState(), false
	}
	return b.state, true
}

// GivenState returns the state in the form that its engine imports, or nil if there is no such state.
func (w *Workspace) GivenState() (data []byte) {
	if w.given != nil {
		data, _, _ = w.given.Edit(nil) // a bundle's StateRefusal has the reason for a failure
	}
	return data
}
