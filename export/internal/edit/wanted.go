package edit

import (
	"slices"

	"example.com/settle/model"
)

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

// Scope says which resources of a review are being adopted. Without imports in the diff, any may be.
type Scope struct{ onlyImports bool }

// ScopeOf returns a review's scope.
func ScopeOf(session *model.Session) Scope {
	return Scope{!session.Run.OwnImports && slices.ContainsFunc(session.Resources, func(r *model.Resource) bool { return r.Importing })}
}

// Excludes reports whether a finding is a change to a resource that was managed before the import.
// The program may be ahead of the cloud there, so only a person may undo or ignore the change.
func (s Scope) Excludes(resource *model.Resource, finding *model.Finding) bool {
	return s.onlyImports && !resource.Importing && finding.Issue == nil &&
		(finding.Class == model.RealChange || finding.Class == model.EphemeralSetting) &&
		(finding.Effect == model.EffectUpdate || finding.Effect == model.EffectReplace)
}

// ComparesWrongObject reports whether a finding is a difference from an object that is imported
// by mistake. Accepting that issue says that the id is right.
func ComparesWrongObject(resource *model.Resource, finding *model.Finding) bool {
	wrong := resource.Issue(model.IssueWrongID)
	return wrong != nil && finding.Issue == nil && (wrong.Decision == nil || wrong.Decision.Method != model.Accept)
}
