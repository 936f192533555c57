package remedy

import (
	"slices"

	"example.com/settle/model"
)

// Ranked lists the decisions that leave the cloud as it is, best first. None of them is
// unavailable or carries a warning.
func (s Subject) Ranked() []model.Decision {
	return slices.DeleteFunc(s.preferences(), func(d model.Decision) bool {
		return s.Unavailable(d) != "" || s.Warning(d) != ""
	})
}

// ByHand picks among ranked decisions when settle can make none of their edits: the best code
// edit, which then becomes a snippet.
func (s Subject) ByHand(ranked []model.Decision) (model.Decision, bool) {
	i := slices.IndexFunc(ranked, func(d model.Decision) bool { return d.Method != model.Record })
	if i < 0 {
		return model.Decision{}, false
	}
	return ranked[i], true
}

func (s Subject) preferences() []model.Decision {
	f := s.Finding
	switch {
	case f.Cause == model.CausePendingOperation || f.Cause == model.CauseBrokenState:
		return nil // only a look at the cloud can tell
	case f.Class == model.ConflictingPair && f.Effect == model.EffectNone:
		return decisions(model.Accept)
	case f.Class == model.ConflictingPair:
		// Only the first side is known to keep the live resource as it is.
		sides := s.sides()
		return append(sides[:min(len(sides), 1)], decisions(model.Suppress)...)
	case f.Effect == model.EffectNone:
		return decisions(model.Record, model.Accept)
	case f.Cause == model.CauseDerived, f.Cause == model.CauseInvalid && f.Class == model.RealChange:
		return nil // the right value is not in the input, or does not go into this resource
	case f.Cause == model.CauseInvalid:
		return decisions(model.Remove)
	case f.Class == model.EphemeralSetting || f.Cause == model.CauseUnreadDefault:
		return decisions(model.Record, model.Suppress)
	case s.property().Planned.Contains(model.Secret) || s.property().Planned.Contains(model.Unknown):
		return decisions(model.Suppress) // the program holds a reference there, which a literal would cut
	default:
		return decisions(model.KeepLive, model.Suppress)
	}
}
