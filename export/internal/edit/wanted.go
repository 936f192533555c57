package edit

import "example.com/settle/model"

// IsWanted reports whether someone has chosen to let a finding's change through, so that ignoring
// its property would cancel that.
func IsWanted(finding *model.Finding) bool {
	d := finding.Decision
	if d == nil || d.Method != model.Accept && d.Method != model.SetValue && d.Method != model.Remove || len(finding.Properties) == 0 {
		return false
	}
	_, stays := finding.Left()
	return stays && (finding.Effect != model.EffectNone || finding.Properties[0].Steers)
}
