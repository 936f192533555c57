package export

import "example.com/settle/export/internal/edit"

// canMake reports whether the editors would make all the edits. Without a program, code edits
// become snippets, which counts as made.
func (w *Workspace) canMake(edits []edit.Edit) bool {
	if len(edits) == 0 {
		return true
	}
	target := w.code
	if edits[0].Op >= edit.Record {
		target = w.state
	}
	if target == nil {
		return true
	}
	_, outcomes, err := target.Apply(edits)
	for _, outcome := range outcomes {
		if outcome.Refusal != "" {
			return false
		}
	}
	return err == nil
}
