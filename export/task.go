package export

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/export/internal/patch"
	"example.com/settle/model"
)

// task is a decision on its way to becoming edits.
type task struct {
	resource *model.Resource
	finding  *model.Finding
	decision model.Decision
	edits    []edit.Edit

	place   model.Position
	trail   []model.Hop
	change  int
	refusal string // why it is left to be made by hand
	caveat  string
	// inPlaceOnly is set if a patch with its edits would show a secret.
	inPlaceOnly bool
}

func (w *Workspace) newTask(resource *model.Resource, finding *model.Finding, decision model.Decision) *task {
	plan := w.subject(resource, finding).Plan(decision)
	t := &task{
		resource: resource, finding: finding, decision: decision,
		edits: plan.Edits, refusal: plan.Unavailable,
	}
	if w.code == nil && !t.editsState() {
		t.place = resource.Source
	}
	return t
}

func (t *task) editsState() bool { return t.decision.Method == model.Record }

func (t *task) isRefused() bool { return t.refusal != "" }

// note takes in what became of the task's edits. It reports whether any of them was made.
func (t *task) note(outcomes []edit.Outcome) (anyMade bool) {
	var caveats []string
	for _, outcome := range outcomes {
		if t.place.File == "" || outcome.Refusal != "" && !t.isRefused() {
			t.place, t.trail, t.change = cmp.Or(outcome.Place, t.place), outcome.Trail, outcome.Change
		}
		t.refusal = cmp.Or(t.refusal, outcome.Refusal)
		anyMade = anyMade || outcome.Refusal == ""
		if outcome.Caveat != "" && !slices.Contains(caveats, outcome.Caveat) {
			caveats = append(caveats, outcome.Caveat)
		}
	}
	t.caveat = strings.Join(caveats, " ")
	return anyMade
}

func editsOf(tasks []*task) (edits []edit.Edit) {
	for _, t := range tasks {
		edits = append(edits, t.edits...)
	}
	return edits
}

// carryOut makes each task's edits, all or none: half a decision, such as one side of a pair taken
// out and the other not written, could be worse than none. It returns the tasks that were made.
func carryOut(target editor, tasks []*task) (files []edit.File, made []*task, err error) {
	for made = slices.Clone(tasks); len(made) > 0; {
		files, outcomes, err := target.Apply(editsOf(made))
		if err != nil {
			return nil, nil, err
		}
		halfMade := false
		for _, t := range made {
			anyMade := t.note(outcomes[:len(t.edits)])
			halfMade = halfMade || anyMade && t.isRefused()
			outcomes = outcomes[len(t.edits):]
		}
		if made = slices.DeleteFunc(made, (*task).isRefused); !halfMade {
			return files, made, nil
		}
	}
	return nil, nil, nil
}

// patchFor returns the patch for files. It reports false if that would show a secret, or if a file is
// saved as UTF-16, which no patch can carry.
func patchFor(files []edit.File, secrets *patch.Secrets) (string, bool) {
	var out strings.Builder
	learnSecrets(files, secrets)
	for _, file := range slices.SortedFunc(slices.Values(files), func(a, b edit.File) int { return cmp.Compare(a.Path, b.Path) }) {
		text, ok := patch.Compare(file, secrets).Unified()
		if !ok || !bytes.Equal(asText(file).Before, file.Before) {
			return "", false
		}
		out.WriteString(text)
	}
	return out.String(), true
}

func learnSecrets(files []edit.File, secrets *patch.Secrets) {
	for _, file := range files {
		for _, text := range file.Secrets {
			secrets.Add(text)
		}
	}
}

func asText(file edit.File) edit.File {
	file.Before, file.After = source.Decode(file.Path, file.Before).Bytes, source.Decode(file.Path, file.After).Bytes
	return file
}

// patchWithout returns the patch for the tasks that need show no secret, and marks the others.
func patchWithout(target editor, tasks []*task, secrets *patch.Secrets) string {
	try := func(tasks []*task) (string, bool) {
		files, outcomes, err := target.Apply(editsOf(tasks))
		if err != nil || slices.ContainsFunc(outcomes, func(o edit.Outcome) bool { return o.Refusal != "" }) {
			return "", false
		}
		return patchFor(files, secrets)
	}
	// Halving finds the few tasks at fault among thousands without trying each.
	var clean func(tasks []*task) []*task
	clean = func(tasks []*task) []*task {
		if _, ok := try(tasks); ok {
			return tasks
		}
		if len(tasks) <= 1 {
			return nil
		}
		return slices.Concat(clean(tasks[:len(tasks)/2]), clean(tasks[len(tasks)/2:]))
	}
	kept := clean(tasks)
	text, ok := try(kept)
	for _, t := range tasks {
		t.inPlaceOnly = true
	}
	for _, t := range kept {
		t.inPlaceOnly = !ok
	}
	return text
}
