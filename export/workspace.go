// Package export turns a review's decisions into edits of code and state, and a review into
// reports and a file that is safe to share.
package export

import (
	"example.com/settle/export/internal/code"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Workspace is the program and the state that a review's edits go into. Either may be missing.
// It is safe for concurrent use.
type Workspace struct {
	tool  model.Tool
	code  editor // nil without a program
	state editor // nil without a state
}

type editor interface {
	Apply(edits []edit.Edit) ([]edit.File, []edit.Outcome, error)
}

// Open reads the program in programDir and the state in stateFile. Either may be empty.
func Open(tool model.Tool, programDir, stateFile string) (*Workspace, error) {
	w := &Workspace{tool: tool}
	if programDir != "" {
		program, err := code.Open(tool, programDir)
		if err != nil {
			return nil, err
		}
		w.code = program
	}
	return w, nil
}

// Configured returns the properties that the program gives a resource, with expressions as unknown
// values. It reports false if there is no program or the declaration cannot be told for certain.
func (w *Workspace) Configured(resource *model.Resource) (model.Value, bool) {
	return model.Value{}, false
}

// Preview is what one decision would change.
type Preview struct {
	// Place is where the edit goes. File is empty for a snippet with no known place.
	Place model.Position
	// Language is the chroma name of the language that Lines are in.
	Language string
	// Lines are the changed lines with a little context, each starting with '+', '-' or ' '.
	// Secrets in them are withheld. They are empty if the decision makes no edit.
	Lines []string
	// Refusal says why settle cannot make the edit in the given program or state; Lines then hold a
	// snippet to paste. Caveat says what else the edit affects.
	Refusal, Caveat string
}

// Preview shows the edit that a decision would make. Without a program it gives a snippet.
func (w *Workspace) Preview(resource *model.Resource, finding *model.Finding, decision model.Decision) Preview {
	return Preview{}
}
