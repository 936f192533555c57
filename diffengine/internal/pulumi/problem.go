package pulumi

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/paste"
	"example.com/settle/model"
)

// The engine's messages that carry facts which the steps may lack.
const (
	importMismatch = "inputs to import do not match"
	importReplaced = "previously-imported resources that still specify an ID may not be replaced"
)

// message identifies a problem, since displays repeat them.
type message struct {
	about *entry
	text  string
}

// cutSeverity splits "error: text" or "warning: text".
func cutSeverity(line string) (problem diff.Problem, ok bool) {
	if text, found := strings.CutPrefix(line, "error: "); found {
		return diff.Problem{Error: true, Summary: text}, true
	}
	text, found := strings.CutPrefix(line, "warning: ")
	return diff.Problem{Summary: text}, found
}

// report records a problem of e, or of the whole run if e is nil.
func (r *run) report(e *entry, problem diff.Problem) {
	problem.Summary = strings.TrimSpace(problem.Summary)
	r.diff.Failed = r.diff.Failed || problem.Error
	if said := (message{e, problem.Summary}); !r.said[said] {
		r.said[said] = true
		if e == nil {
			r.diff.Problems = append(r.diff.Problems, problem)
		} else {
			e.Problems = append(e.Problems, problem)
		}
	}
}

// reportAt records a problem of the resource with a URN, which may be empty.
func (r *run) reportAt(address, severity, text string) {
	if severity == "info#err" {
		for line := range strings.Lines(text) {
			r.printed(line)
		}
	}
	if severity != "error" && severity != "warning" {
		return
	}
	var e *entry
	if address != "" {
		e = r.entry(address)
	}
	text = strings.TrimPrefix(paste.Uncolour(text), severity+": ")
	r.report(e, diff.Problem{Error: severity == "error", Summary: text})
}

// stray takes a line from between JSON documents, where the standard error stream ends up.
func (r *run) stray(line string) {
	if problem, ok := cutSeverity(strings.TrimSpace(paste.Uncolour(line))); ok {
		r.report(nil, problem)
	}
}

func (e *entry) mismatched() bool {
	return slices.ContainsFunc(e.Problems, func(p diff.Problem) bool { return strings.Contains(p.Summary, importMismatch) })
}

// heedProblems adds to e what only its messages tell.
func (e *entry) heedProblems() {
	for _, problem := range e.Problems {
		switch {
		case strings.Contains(problem.Summary, importMismatch):
			e.Importing, e.ImportFails = true, true
			for _, name := range mismatchedNames(problem.Summary) {
				e.namedChange(name)
			}
		case strings.Contains(problem.Summary, importReplaced):
			e.Importing = true
			e.take(opReplace)
			for _, name := range replacingNames(problem.Summary) {
				if change := e.namedChange(name); !change.Forces() {
					change.Force(model.Path{{Name: name}})
				}
			}
		}
	}
}

// namedChange returns e's change to a property, adding one that shows no values if there is none.
func (e *entry) namedChange(name string) *diff.Change {
	at, found := e.change(name)
	if !found {
		e.Changes = slices.Insert(e.Changes, at, diff.Change{Name: name, Live: model.CutValue(""), Planned: model.CutValue("")})
	}
	return &e.Changes[at]
}

// mismatchedNames reads the list in "...do not match the existing resource: [tags policy]".
func mismatchedNames(summary string) []string {
	_, list, _ := strings.Cut(summary, "existing resource: [")
	list, _, _ = strings.Cut(list, "]")
	return slices.DeleteFunc(strings.Fields(list), isBookkeeping)
}

// replacingNames reads the lines "name: {old} => {new}" that follow importReplaced.
func replacingNames(summary string) (names []string) {
	for line := range strings.Lines(summary) {
		if name, ok := replacingName(strings.TrimSpace(line)); ok && !isBookkeeping(name) {
			names = append(names, name)
		}
	}
	return names
}

func replacingName(line string) (string, bool) {
	name, values, _ := strings.Cut(line, ": ")
	return name, name != "" && !strings.Contains(name, " ") && strings.Contains(values, " => ")
}
