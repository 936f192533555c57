package remedy

import (
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// ranking lists the methods to suggest, the best first.
type ranking [2]model.Method

func (s Subject) preferences() ranking {
	f := s.Finding
	switch {
	case f.Issue != nil:
		return ranking{model.Mend}
	case edit.ComparesWrongObject(s.Resource, s.Finding):
		return ranking{}
	case f.Cause == model.CausePendingOperation || f.Cause == model.CauseBrokenState:
		return ranking{} // only a look at the cloud can tell
	case f.Cause == model.CauseFollows:
		return ranking{} // the other resource's decisions end it
	case f.Class == model.ConflictingPair && f.Effect == model.EffectNone:
		return ranking{model.Accept}
	case f.Class == model.ConflictingPair:
		return ranking{model.KeepSide, model.Suppress} // only the first side is known to keep the resource as it is
	case f.Effect == model.EffectNone:
		return ranking{model.Record, model.Accept}
	case f.Cause == model.CauseDerived:
		return ranking{model.Suppress} // its value does not go into this resource
	case f.Cause == model.CauseInvalid && f.Class != model.ProviderDefault:
		return ranking{} // the right value is not in the input
	case f.Cause == model.CauseInvalid:
		return ranking{model.Remove}
	case f.Class == model.EphemeralSetting || f.Cause == model.CauseUnreadDefault:
		return ranking{model.Record, model.Suppress}
	case s.property().Planned.Contains(model.Secret) || s.property().Planned.Contains(model.Unknown):
		return ranking{model.Suppress} // the program holds a reference there, which a literal would cut
	case f.Cause == model.CauseDiffers && isHidden(s.property().Live):
		return ranking{model.KeepLive} // code could carry it, and a richer input would show it
	default:
		return ranking{model.KeepLive, model.Suppress}
	}
}

// isHidden reports whether a value that is no secret is not shown whole, or not as it is.
func isHidden(v model.Value) bool {
	return !v.Unset() && !v.Contains(model.Secret) && !v.Contains(model.Unknown) && unwritable("", v) != ""
}
