package export

import (
	"slices"

	"example.com/settle/model"
)

// Objection is something that a gate on undecided changes fails on.
type Objection struct {
	Address string // empty if it is about the input as a whole
	Title   string // of the finding, if it is one
	Why     string
}

// Undecided lists what would touch the cloud although none of the saved reviews accepted that very
// change, and the edits that they chose and that are not made. A team's rule accepts nothing here,
// as it never saw the change. It is needed beside the review for a hidden value, which the review never saw.
func Undecided(session *model.Session, saved []*model.Session) (objections []Objection) {
	reviewed := slices.Contains(saved, session) // the diff is a review's own
	session = session.Clone()
	anyValue := map[*model.Finding]bool{}
	for _, finding := range session.Findings() {
		if d := finding.Decision; d != nil && d.Method == model.Accept && d.Standing() {
			anyValue[finding] = true
		}
		finding.Decision, finding.Stale = nil, nil
		finding.SetDisputed(nil)
	}
	for _, review := range saved {
		_, _ = Adopt(session, review) // one that does not fit accepts nothing
	}
	accepted := map[string]bool{}
	for _, resource := range session.Resources {
		accepted[resource.Address] = len(resource.Findings) > 0 &&
			!slices.ContainsFunc(resource.Findings, func(f *model.Finding) bool { return f.Decision == nil || f.Decision.Method != model.Accept })
	}
	for item := range session.Items() {
		if item.Finding == nil {
			objections = append(objections, Objection{item.Resource.Address, "", "the engine plans to " + string(item.Resource.Action) + " it"})
		} else if why := objectionTo(item.Finding); why != "" {
			objections = append(objections, Objection{item.Resource.Address, item.Finding.Title(), why})
		} else if !reviewed && item.Finding.Hidden() && !anyValue[item.Finding] {
			objections = append(objections, Objection{item.Resource.Address, item.Finding.Title(),
				"its value is hidden, and may have changed since it was accepted; to allow any value, add a team rule with `decision: accept` and `up-to: " +
					item.Finding.Effect.String() + "`"})
		}
	}
	for warning := range session.Doubts() {
		if warning.Message != model.UnknownUpdate || !accepted[warning.Address] {
			objections = append(objections, Objection{warning.Address, "", "a warning may hide a change or a failure"})
		}
	}
	return objections
}

func objectionTo(f *model.Finding) string {
	switch {
	case f.Decision != nil && f.Decision.Method != model.Accept:
		return "its edit was chosen, and this diff does not have it"
	case f.Effect == model.EffectNone:
		return ""
	case f.Effect == model.EffectBlocks:
		return "it fails the run"
	case f.Decision != nil:
		return ""
	case len(f.Disputed()) > 0:
		return "the reviews disagree on it"
	case f.Stale != nil:
		return "it has changed since it was decided, or is of another live object"
	default:
		return "no review has accepted it"
	}
}
