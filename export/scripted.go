package export

import (
	"fmt"
	"slices"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// ScriptedConfig returns a script that deploys a Pulumi stack with another config file than its own, or "".
func (w *Workspace) ScriptedConfig(stack string) string {
	if w.programDir != "" {
		if program, ok := (*w.program.Load()).(edit.Scripted); ok {
			return program.ScriptedConfig(stack)
		}
	}
	return ""
}

// WarnOfScripts adds to the diff of settle's own plan a warning for each value that a script passes when it deploys,
// that the plan did not have, and that may reach a resource.
func (w *Workspace) WarnOfScripts(session *model.Session) {
	if w.programDir == "" {
		return
	}
	program, ok := (*w.program.Load()).(edit.Overridden)
	if !ok {
		return
	}
	w.Use(session)
	for _, o := range program.Overrides() {
		value := "a value of its own, which settle cannot tell"
		if o.Known {
			value = "another value than the plan had"
		}
		warning := model.Warning{Effect: model.EffectUpdate, Message: fmt.Sprintf("%s deploys with %s set to %s. That may change %s. %s", o.Script, o.Name, value, o.Reached, o.Step)}
		if !slices.Contains(session.Warnings, warning) {
			session.Warnings = append(slices.Clip(session.Warnings), warning)
		}
	}
}
