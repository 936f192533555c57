package export

import (
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Covered says, of each of these resource blocks, whether a run names all the instances that the program gives it.
// It leaves out a block of which that cannot be told.
func (w *Workspace) Covered(run model.Run, blocks []string) map[string]bool {
	if w.code != nil {
		if program, ok := (*w.program.Load()).(edit.Expander); ok {
			return program.Covered(run, blocks)
		}
	}
	return nil
}
