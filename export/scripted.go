package export

import "example.com/settle/export/internal/edit"

// ScriptedConfig returns a script that deploys a Pulumi stack with another config file than its own, and one that sets
// a key first. A plain preview has neither's values. Either may be "".
func (w *Workspace) ScriptedConfig(stack string) (replacing, adding string) {
	if w.programDir != "" {
		if program, ok := (*w.program.Load()).(edit.Scripted); ok {
			return program.ScriptedConfig(stack)
		}
	}
	return "", ""
}
