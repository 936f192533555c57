package export

import (
	"example.com/settle/export/internal/remedy"
	"example.com/settle/model"
)

// Choice is one way to decide a finding.
type Choice struct {
	// Decision has no author or time yet. For model.SetValue its value is still to be typed.
	Decision    model.Decision
	Label       string // "keep the live value"
	Consequence string // what follows for the cloud, the code and the state
	// Warning says why the choice is known to fail or to harm. It may still be made.
	Warning string
	// Unavailable says why it cannot be made at all, such as a value that the input does not show.
	Unavailable string
	Suggested   bool
}

// Choices lists the ways to decide a finding. At most one is suggested.
func (w *Workspace) Choices(resource *model.Resource, finding *model.Finding) []Choice {
	subject := w.subject(resource, finding)
	suggestion, suggested := w.Suggest(resource, finding)
	var choices []Choice
	for _, decision := range subject.Decisions() {
		label, consequence := subject.Describe(decision)
		choices = append(choices, Choice{
			Decision:    decision,
			Label:       label,
			Consequence: consequence,
			Warning:     subject.Warning(decision),
			Unavailable: subject.Unavailable(decision),
			Suggested:   suggested && decision.Same(suggestion),
		})
	}
	return choices
}

// Suggest returns the decision that leaves the cloud as it is, preferring one whose edit can be
// made in this program and state. It reports false if no decision is known to do that.
func (w *Workspace) Suggest(resource *model.Resource, finding *model.Finding) (model.Decision, bool) {
	subject := w.subject(resource, finding)
	ranked := subject.Ranked()
	if len(ranked) == 0 {
		return model.Decision{}, false
	}
	for _, decision := range ranked {
		if w.canMake(subject.Edits(decision)) {
			return decision, true
		}
	}
	return subject.ByHand(ranked)
}

// ParseValue reads what a user typed as the value of a finding's property, and checks it against
// the property's type. A string needs no quotes; a list or object is JSON.
func ParseValue(finding *model.Finding, typed string) (model.Value, error) {
	return remedy.ParseValue(finding, typed)
}

func (w *Workspace) subject(resource *model.Resource, finding *model.Finding) remedy.Subject {
	return remedy.Subject{Tool: w.tool, HasState: w.state != nil, Resource: resource, Finding: finding}
}
