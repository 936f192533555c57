package cli

import (
	"context"
	"fmt"
	"slices"

	"example.com/settle/export"
	"example.com/settle/internal/app/engine"
	"example.com/settle/model"
	"example.com/settle/ui"
)

// verifyForScreen verifies with the program as the screen has just read it.
func (l loaded) verifyForScreen(ctx context.Context, session *model.Session, workspace *export.Workspace, progress func(string)) (*ui.Verification, error) {
	l.workspace = workspace
	v, err := l.verify(ctx, session, progress)
	if err != nil {
		return nil, err
	}
	return screenVerification(session, v), nil
}

// screenVerification adds the new diff's new findings to the review, rather than putting that diff
// in its place: the findings that are gone are so only because of edits that are yet to be exported.
func screenVerification(session *model.Session, v *engine.Verification) *ui.Verification {
	shown := &ui.Verification{Session: session, Outcomes: map[*model.Finding]ui.Outcome{}, Failed: !v.Passed(), Verdict: verificationVerdict(v)}
	fresh := map[[2]string]bool{}
	for _, result := range v.Results {
		switch result.Status {
		case engine.Gone:
			shown.Outcomes[result.Finding] = ui.Gone
		case engine.StillThere:
			shown.Outcomes[result.Finding] = ui.StillThere
		case engine.New:
			fresh[[2]string{result.Address, result.Title}] = true
		}
	}
	if len(fresh) > 0 && v.Session != nil {
		graft(shown, v.Session, fresh)
	}
	for _, result := range v.Results {
		switch {
		case result.Worse && result.Elsewhere:
			shown.Notes = append(shown.Notes, fmt.Sprintf("In another stack: %s %s", result.Address, result.Title))
		case result.Worse:
			shown.Notes = append(shown.Notes, fmt.Sprintf("More destructive (%s): %s %s", result.Effect, result.Address, result.Title))
		case fresh[[2]string{result.Address, result.Title}]:
			shown.Notes = append(shown.Notes, fmt.Sprintf("New (%s): %s %s", result.Effect, result.Address, result.Title))
		}
	}
	if v.Passed() {
		shown.Notes = append(shown.Notes, doubtLines(v.Session)...)
	}
	shown.Notes = append(shown.Notes, v.Remarks()...)
	return shown
}

// graft appends after's fresh findings to a copy of the review, and strikes them from fresh.
func graft(shown *ui.Verification, after *model.Session, fresh map[[2]string]bool) {
	grown, outcomes := shown.Session.Clone(), map[*model.Finding]ui.Outcome{}
	add := adderTo(grown)
	for i, resource := range grown.Resources {
		for j, finding := range resource.Findings {
			outcomes[finding] = shown.Outcomes[shown.Session.Resources[i].Findings[j]]
		}
	}
	for resource, finding := range after.Findings() {
		key := [2]string{resource.Address, finding.Title()}
		if !fresh[key] {
			continue
		}
		delete(fresh, key)
		add(resource, finding)
		outcomes[finding] = ui.New
		shown.Session, shown.Outcomes = grown, outcomes
	}
}

// adderTo returns what appends a finding of another diff to a review, with its resource if that is new too.
func adderTo(review *model.Session) func(*model.Resource, *model.Finding) {
	resources := map[string]*model.Resource{}
	for _, resource := range review.Resources {
		resources[resource.Address] = resource
	}
	return func(resource *model.Resource, finding *model.Finding) {
		if resources[resource.Address] == nil {
			added := *resource
			added.Findings = nil
			resources[added.Address], review.Resources = &added, append(review.Resources, &added)
		}
		owner := resources[resource.Address]
		owner.Findings = append(slices.Clip(owner.Findings), finding)
	}
}

func verificationVerdict(v *engine.Verification) string {
	switch {
	case v.Failure != "":
		return "The preview failed: " + v.Failure
	case !v.Passed():
		return "Do not apply these edits: " + faultOf(v) + "."
	default:
		return outlookOf(v.Session)
	}
}
