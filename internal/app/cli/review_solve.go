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
	untaken := takeDecisions(shown.Session, append(result.Steps, result.Last))
	if len(untaken) > 0 {
		shown.Verdict, shown.Failed = "Not settled here: the findings that are not checked took more than one edit, "+
			"and a review holds one for each. Run settle solve to make them all.", true
	}
	left := findingsOf(result.Last)
	for resource, finding := range shown.Session.Findings() {
		if untaken[finding] {
			continue
		}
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

// takeDecisions gives review the decisions of the rounds on what it leaves undecided, and the findings
// that they revealed. A round's edit takes the place of an earlier round's accept. It returns the
// findings that the rounds edited in a way that one decision cannot stand for.
func takeDecisions(review *model.Session, steps []*model.Session) (untaken map[*model.Finding]bool) {
	untaken = map[*model.Finding]bool{}
	suggested, add := map[*model.Finding]bool{}, adderTo(review)
	for _, step := range steps {
		known := findingsOf(review)
		for resource, finding := range step.Findings() {
			switch own := known[[2]string{resource.Address, finding.Title()}]; {
			case own == nil:
				revealed := *finding
				add(resource, &revealed)
				suggested[&revealed] = true
			case finding.Decision == nil:
			case own.Open(), suggested[own] && !callsForEdit(own) && callsForEdit(finding):
				takeDecision(own, finding)
				suggested[own] = true
			case callsForEdit(finding) && (own.Decision == nil || own.Decision.Method != finding.Decision.Method):
				untaken[own] = true
			}
		}
	}
	return untaken
}

// takeDecision gives own the decision on later. An edit that rests on values which only the later
// diff shows brings them along.
func takeDecision(own, later *model.Finding) {
	if decision, holds := own.Carry(*later.Decision, later); holds {
		own.Decision = &decision
	} else if callsForEdit(later) {
		notes, dropped := own.Notes, own.Dropped()
		*own = *later
		own.Notes = notes
		own.SetDropped(dropped)
	}
}

func callsForEdit(f *model.Finding) bool {
	return f.Decision != nil && f.Decision.Method != model.Accept
}
