package export

import (
	"slices"
	"strings"

	"example.com/settle/export/internal/edit"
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
	// Withheld is set on the choice that would be suggested if it did not overreach, as Warning says.
	Withheld bool
}

// Choices lists the ways to decide a finding. At most one is suggested. A suppression that holds in other
// environments is marked as chosen in sight of them, so show its Preview before it is made.
func (w *Workspace) Choices(resource *model.Resource, finding *model.Finding) []Choice {
	best, withheld := w.best(resource, finding)
	var choices []Choice
	for _, decision := range w.subject(resource, finding).Decisions() {
		decision.Everywhere = decision.Method == model.Suppress && w.askOfIgnores(resource, finding, edit.Editor.Elsewhere) != ""
		choice := w.Weigh(resource, finding, decision)
		if isBest := decision.Same(best); isBest && withheld != "" {
			choice.Warning, choice.Withheld = withheld, true
		} else {
			choice.Suggested = isBest
		}
		choices = append(choices, choice)
	}
	return choices
}

// Weigh describes one decision as Choices would, but does not work out whether it is the suggested
// one. It looks at no file, so it is cheap enough to ask of every finding.
func (w *Workspace) Weigh(resource *model.Resource, finding *model.Finding, decision model.Decision) Choice {
	subject := w.subject(resource, finding)
	plan := subject.Plan(decision)
	choice := Choice{Decision: decision, Warning: plan.Warning, Unavailable: plan.Unavailable}
	choice.Label, choice.Consequence = subject.Describe(decision)
	if decision.Method == model.Record && finding.Cause == model.CauseDiffers && choice.Unavailable != "" {
		// Alone, what is missing would invite the user to fetch it, for a choice that then fails.
		choice.Unavailable = strings.TrimSpace(choice.Warning + " " + choice.Unavailable)
	}
	return choice
}

// Suggest returns the decision that leaves the cloud as it is. It reports false if no decision is
// known to do that. An edit that is hard stays the suggestion, but none that overreaches.
func (w *Workspace) Suggest(resource *model.Resource, finding *model.Finding) (model.Decision, bool) {
	if decision, withheld := w.best(resource, finding); withheld == "" {
		return decision, decision.Method != ""
	}
	return model.Decision{}, false
}

// Withheld says why a finding has no suggestion, if that is because its best decision overreaches.
func (w *Workspace) Withheld(resource *model.Resource, finding *model.Finding) string {
	_, why := w.best(resource, finding)
	return why
}

// best returns the decision that would be suggested, and why it is not, if it overreaches.
func (w *Workspace) best(resource *model.Resource, finding *model.Finding) (_ model.Decision, withheld string) {
	subject := w.subject(resource, finding)
	decision := subject.Suggest(func() bool { return w.canRecord(subject) })
	switch scope := w.scope.Load(); {
	case decision.Method != "" && scope != nil && scope.Excludes(resource, finding):
		withheld = "The diff imports other resources and not this one, so its change may be meant. That is yours to choose."
	case decision.Method == model.Mend && finding == wrongID(resource) && w.halves.Load() != nil:
		withheld = (*w.halves.Load())[resource.Address]
	case decision.Method == model.Suppress:
		withheld = w.Overreach(resource, finding)
	}
	return decision, withheld
}

// firstNew returns the address of a resource that is to be created, or "".
func firstNew(session *model.Session) string {
	for _, resource := range session.Resources {
		if resource.Action == model.ActionCreate {
			return resource.Address
		}
	}
	return ""
}

// Overreach says why the plan or the program makes suppressing a finding a choice for a person, or returns "".
func (w *Workspace) Overreach(resource *model.Resource, finding *model.Finding) string {
	repoints := slices.ContainsFunc(finding.Properties, func(p model.Property) bool { return p.Planned.Contains(model.Unknown) && !p.Live.Empty() })
	if created := w.created.Load(); repoints && created != nil && *created != "" {
		return "It may come from a resource that is to be created, such as " + *created + ", and ignoring it would keep the old one in use for good. Import or apply that one first."
	}
	return w.askOfIgnores(resource, finding, edit.Editor.Overreach)
}

// askOfIgnores returns the program's first answer about the edits that would suppress a finding, or "".
func (w *Workspace) askOfIgnores(resource *model.Resource, finding *model.Finding, question func(edit.Editor, edit.Edit) string) string {
	if w.code == nil {
		return ""
	}
	for _, ignore := range w.subject(resource, finding).Plan(model.Decision{Method: model.Suppress}).Edits {
		if answer := question(*w.program.Load(), ignore); answer != "" {
			return answer
		}
	}
	return ""
}

// canRecord reports whether the state takes the finding's planned value.
func (w *Workspace) canRecord(subject remedy.Subject) bool {
	if w.shared {
		return subject.Resource.State != nil
	}
	_, outcomes, err := w.state.Apply(subject.Plan(model.Decision{Method: model.Record}).Edits)
	return err == nil && !slices.ContainsFunc(outcomes, func(o edit.Outcome) bool { return o.Refusal != "" })
}

// ParseValue reads what a user typed as the value of a finding's property, and checks it against
// the property's type. A string needs no quotes; a list or object is JSON.
func ParseValue(finding *model.Finding, typed string) (model.Value, error) {
	return remedy.ParseValue(finding, typed)
}

func (w *Workspace) subject(resource *model.Resource, finding *model.Finding) remedy.Subject {
	subject := remedy.Subject{Tool: w.tool, HasState: w.state != nil || w.shared, Resource: resource, Finding: finding}
	if wanted := w.wanted.Load(); wanted != nil {
		subject.Wanted = *wanted
	}
	return subject
}
