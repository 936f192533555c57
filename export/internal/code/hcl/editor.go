// Package hcl edits programs in place.
package hcl

import (
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

type editor struct{}

// Open returns the editor of the program in folder.
func Open(folder *source.Folder) (edit.Editor, error) { return editor{}, nil }

// Snippet returns one resource's edits as text to paste by hand.
func Snippet(edits []edit.Edit) string { return "" }

func (editor) Configured(*model.Resource) (model.Value, bool) { return model.Value{}, false }

func (editor) Apply(edits []edit.Edit) ([]edit.File, []edit.Outcome, error) {
	outcomes := make([]edit.Outcome, len(edits))
	for i := range outcomes {
		outcomes[i].Refusal = "This language is not edited yet."
	}
	return nil, outcomes, nil
}
