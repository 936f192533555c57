// Package report writes a review as JSON, SARIF, text, Markdown or HTML. All text in a review may come
// from someone else, so each format escapes it in its own way.
package report

import (
	"slices"

	"example.com/settle/model"
)

// Review is a session with the advice that a report gives on it. Its functions are called concurrently.
type Review struct {
	*model.Session
	// Suggest returns the decision that leaves the cloud as it is, if there is one.
	Suggest func(*model.Resource, *model.Finding) (model.Decision, bool)
	// Label says in a few words what a decision does.
	Label func(*model.Resource, *model.Finding, model.Decision) string
	// Caveat says where a decision does not do what its label promises, or returns "".
	Caveat func(*model.Resource, *model.Finding, model.Decision) string
	// Places says where each finding's edit goes. It is nil without a program.
	Places map[*model.Finding]Placement
	// Folder is the program's, from the top of its repository or the current folder. It may be empty.
	Folder string
}

// Placement is where an edit goes, and why it is left to be made by hand if it is.
type Placement struct {
	Place  model.Position
	Trail  []model.Hop
	ByHand string
	Ended  bool // the finding is undecided, and a sibling's suppression ends it
}

// allWarnings returns the session's warnings, and one for each action that nothing explains.
func (r Review) allWarnings() []model.Warning {
	warnings := slices.Clip(r.Warnings)
	for resource, effect := range r.Unexplained() {
		warnings = append(warnings, model.Warning{Address: resource.Address, Effect: effect, Message: unexplained(resource)})
	}
	return warnings
}

// unexplained says what an action does for which there is no finding or warning.
func unexplained(resource *model.Resource) string {
	switch resource.Action {
	case model.ActionCreate:
		return "It would be created, not imported."
	case model.ActionDelete:
		return "It would be deleted."
	case model.ActionReplace:
		return "It would be replaced, and no finding says why."
	default:
		return "It would be updated, and no finding says why."
	}
}
