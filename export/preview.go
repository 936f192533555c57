package export

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code"
	"example.com/settle/export/internal/edit"
	"example.com/settle/export/internal/patch"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// Preview is what one decision would change.
type Preview struct {
	// Place is where the edit goes. File is empty for a snippet with no known place.
	Place model.Position
	// Trail leads from the resource to Place.
	Trail []model.Hop
	// Language is the chroma name of the language that Lines are in.
	Language string
	// Lines are the changed lines with a little context, each starting with '+', '-' or ' '.
	// Secrets in them are withheld. They are empty if the decision makes no edit.
	Lines []string
	// Snippet is set if Lines are code to merge by hand, and not an edit of a file.
	Snippet bool
	// Refusal says why settle cannot make the edit in the given program or state; Lines then hold a
	// snippet to paste. Caveat says what else the edit affects.
	Refusal, Caveat string
}

// Preview shows the edit that a decision would make. Without a program it gives a snippet.
func (w *Workspace) Preview(resource *model.Resource, finding *model.Finding, decision model.Decision) Preview {
	t := w.newTask(resource, finding, decision)
	if len(t.edits) == 0 {
		return Preview{Refusal: t.refusal}
	}
	if t.editsState() {
		if w.shared {
			t.caveat = "The review's owner needs --state to export this."
		} else {
			_, outcomes, _ := w.state.Apply(t.edits) // it only tries them
			t.note(outcomes)
		}
		if t.refusal != "" {
			return Preview{Refusal: t.refusal}
		}
		return Preview{Language: "json", Lines: stateLines(t.edits[0]), Caveat: t.caveat}
	}

	var files []edit.File
	if w.code != nil {
		var err error
		if files, _, err = carryOut(w.code, []*task{t}); err != nil {
			t.refusal = err.Error()
		}
	}
	var secrets patch.Secrets
	secrets.Use(w.review.Load())
	secrets.Learn(resource)
	learnSecrets(files, &secrets)
	snippet, language := w.snippet([]*task{t}, &secrets)
	preview := Preview{Place: t.place, Trail: secrets.Trail(finding, t.trail), Language: language}
	preview.Refusal, preview.Caveat = secrets.Scrub(t.refusal), secrets.Scrub(t.caveat)
	switch {
	case w.code == nil || t.refusal != "":
		preview.Lines, preview.Snippet = snippetLines(snippet, language), true
	case len(files) == 0:
		preview.Caveat = strings.TrimSpace("The program is like that already. " + preview.Caveat)
	}
	for _, file := range files {
		preview.Lines = append(preview.Lines, patch.Compare(asText(file), &secrets).Lines()...)
	}
	return preview
}

// snippet spells the tasks of one resource. What would change others too is commented out.
func (w *Workspace) snippet(tasks []*task, secrets *patch.Secrets) (text, language string) {
	runtime := w.runtime
	if w.code == nil {
		runtime = cmp.Or(code.RuntimeOf(tasks[0].resource.Source.File), runtime)
	}
	if own := editsOf(slices.DeleteFunc(slices.Clone(tasks), (*task).movesOthers)); len(own) > 0 {
		text, language = code.Snippet(w.tool, runtime, own)
		text = secrets.Withhold(text, language)
	}
	if shared := editsOf(slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return !t.movesOthers() })); len(shared) > 0 {
		var values string
		values, language = code.Snippet(w.tool, runtime, shared)
		mark := "// "
		if slices.Contains([]string{"terraform", "yaml", "python"}, language) {
			mark = "# "
		}
		share := "share"
		if slices.ContainsFunc(tasks, func(t *task) bool { return t.inPlaceOnly }) {
			share = "may share"
		}
		values = "Not to be pasted, as others " + share + " the place. This one alone needs:\n" + secrets.Withhold(values, language)
		for line := range strings.SplitSeq(values, "\n") {
			text += "\n" + mark + strings.TrimPrefix(line, mark)
		}
		text = strings.TrimPrefix(text, "\n")
	}
	return text, language
}

// snippetLines marks a snippet's lines as added, except those that only say where the others go.
func snippetLines(snippet, language string) []string {
	lines := strings.Split(snippet, "\n")
	isComment := func(i int) bool { return strings.HasPrefix(lines[i], "#") || strings.HasPrefix(lines[i], "//") }
	marked := make([]string, len(lines))
	for i, line := range lines {
		isFrame := isComment(i) && i+1 < len(lines) && !isComment(i+1)
		if language == "terraform" || language == "yaml" {
			isFrame = line != "" && line[0] != ' ' || line == "  properties:" || line == "  options:"
		}
		if marked[i] = "+" + line; isFrame {
			marked[i] = " " + line
		}
	}
	return marked
}

// stateLines shows an edit of the state by its own values, as the lines around it may be secret.
func stateLines(e edit.Edit) []string {
	name := e.Path.String()
	switch e.Op {
	case edit.ClearPending:
		return []string{`-"pending_operations": [{"resource": {"urn": ` + model.StringValue(e.Resource.Address).String() + `}}]`}
	case edit.MoveProvider:
		name = "version"
	}
	line := func(mark string, value model.Value) string {
		return mark + secret.Scrub(model.StringValue(name).String()+": "+value.String())
	}
	if e.Old.Kind() == model.Absent {
		return []string{line("+", e.Value)}
	}
	return []string{line("-", e.Old), line("+", e.Value)}
}
