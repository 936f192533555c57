package remedy

import "example.com/settle/model"

// Suggest returns the best decision that leaves the cloud as it is. It never returns one that is
// unavailable or carries a warning. canRecord tells whether the state takes the value.
func (s Subject) Suggest(canRecord func() bool) (model.Decision, bool) {
	for _, method := range s.preferences() {
		d := model.Decision{Method: method}
		if method != "" && s.Unavailable(d) == "" && s.Warning(d) == "" && (method != model.Record || canRecord()) {
			return d, true
		}
	}
	return model.Decision{}, false
}

type ranking [2]model.Method

func (s Subject) preferences() ranking {
	f := s.Finding
	switch {
	case f.Cause == model.CausePendingOperation || f.Cause == model.CauseBrokenState:
		return ranking{} // only a look at the cloud can tell
	case f.Class == model.ConflictingPair && f.Effect == model.EffectNone:
		return ranking{model.Accept}
	case f.Class == model.ConflictingPair:
		return ranking{model.KeepSide, model.Suppress} // only the first side is known to keep the resource as it is
	case f.Effect == model.EffectNone:
		return ranking{model.Record, model.Accept}
	case f.Cause == model.CauseDerived, f.Cause == model.CauseInvalid && f.Class == model.RealChange:
		return ranking{} // the right value is not in the input, or does not go into this resource
	case f.Cause == model.CauseInvalid:
		return ranking{model.Remove}
	case f.Class == model.EphemeralSetting || f.Cause == model.CauseUnreadDefault:
		return ranking{model.Record, model.Suppress}
	case s.property().Planned.Contains(model.Secret) || s.property().Planned.Contains(model.Unknown):
		return ranking{model.Suppress} // the program holds a reference there, which a literal would cut
	default:
		return ranking{model.KeepLive, model.Suppress}
	}
}
