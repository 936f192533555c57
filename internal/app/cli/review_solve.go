package cli

import (
	"context"
	"slices"

	"example.com/settle/export"
	"example.com/settle/internal/app/solve"
	"example.com/settle/model"
	"example.com/settle/ui"
)

// solveForScreen runs the loop from the screen's review, and hands back its outcome as decisions:
// the user can look at each, undo it, and export as ever.
func (l *loaded) solveForScreen(ctx context.Context, session *model.Session, _ *export.Workspace, progress func(string)) (*ui.Verification, error) {
	result, unplanned, err := l.sources.solve(ctx, solve.Job{Review: session, Progress: progress}, session.Tool)
	if err != nil {
		return nil, err
	}
	if result.Stopped != nil && len(result.Steps) == 0 {
		return nil, result.Stopped
	}
	shown := &ui.Verification{Session: session.Clone(), Outcomes: map[*model.Finding]ui.Outcome{}, Verdict: solveVerdict(result), Failed: !result.Settled()}
	for _, step := range append(result.Steps, result.Last) {
		takeDecisions(shown.Session, step)
	}
	left := findingsOf(result.Last)
	for resource, finding := range shown.Session.Findings() {
		if shown.Outcomes[finding] = ui.Gone; left[[2]string{resource.Address, finding.Title()}] != nil {
			shown.Outcomes[finding] = ui.StillThere
		}
	}
	_, shown.Notes = leftLines(result.Last)
	if result.Stopped != nil {
		shown.Notes = append(shown.Notes, "It stopped early: "+result.Stopped.Error())
	}
	if result.Run != nil {
		shown.Notes = append(shown.Notes, result.Run.Summary, result.Run.Failure, result.Run.Caveat, unplanned)
	}
	shown.Notes = slices.DeleteFunc(shown.Notes, func(note string) bool { return note == "" })
	return shown, nil
}

func findingsOf(session *model.Session) map[[2]string]*model.Finding {
	findings := map[[2]string]*model.Finding{}
	for resource, finding := range session.Findings() {
		findings[[2]string{resource.Address, finding.Title()}] = finding
	}
	return findings
}

// takeDecisions gives review the decisions of a round on what it leaves undecided, and the findings
// that the round revealed.
func takeDecisions(review, step *model.Session) {
	known, add := findingsOf(review), adderTo(review)
	for resource, finding := range step.Findings() {
		switch own := known[[2]string{resource.Address, finding.Title()}]; {
		case own == nil:
			add(resource, finding)
		case own.Open() && finding.Decision != nil:
			if decision, holds := own.Carry(*finding.Decision, finding); holds {
				own.Decision = &decision
			}
		}
	}
}
