package export

import "example.com/settle/model"

// Weigh describes one decision as Choices would, but does not work out whether it is the suggested
// one. It looks at no file, so it is cheap enough to ask of every finding.
func (w *Workspace) Weigh(resource *model.Resource, finding *model.Finding, decision model.Decision) Choice {
	subject := w.subject(resource, finding)
	label, consequence := subject.Describe(decision)
	return Choice{
		Decision:    decision,
		Label:       label,
		Consequence: consequence,
		Warning:     subject.Warning(decision),
		Unavailable: subject.Unavailable(decision),
	}
}
