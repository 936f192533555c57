package model

import "iter"

// Verdict counts what applying a diff as it is would do, whatever has been decided.
type Verdict struct {
	// Replace, Blocks and Update count the findings, warnings and unexplained actions with that effect.
	Replace, Blocks, Update int
	// None counts the findings that change only the state.
	None int
	// Findings counts all findings, and Decided those with a decision.
	Findings, Decided int
}

// Verdict sums up the session. A deletion, a failed plan or an update that shows no property counts
// although it has no finding, so that none of them reads as clean.
func (s *Session) Verdict() Verdict {
	var v Verdict
	for _, finding := range s.Findings() {
		v.count(finding.Effect)
		v.Findings++
		if finding.Decision != nil {
			v.Decided++
		}
	}
	for _, warning := range s.Warnings {
		if warning.Effect != EffectNone {
			v.count(warning.Effect)
		}
	}
	for _, effect := range s.Unexplained() {
		v.count(effect)
	}
	return v
}

func (v *Verdict) count(effect Effect) {
	switch effect {
	case EffectNone:
		v.None++
	case EffectReplace:
		v.Replace++
	case EffectBlocks:
		v.Blocks++
	default:
		v.Update++
	}
}

// Effect returns the gravest effect counted. It is EffectNone only if the cloud stays as it is.
func (v Verdict) Effect() Effect {
	switch {
	case v.Replace > 0:
		return EffectReplace
	case v.Blocks > 0:
		return EffectBlocks
	case v.Update > 0:
		return EffectUpdate
	default:
		return EffectNone
	}
}

// Unexplained yields each resource whose action touches the cloud although no finding or warning
// accounts for it. A deletion has EffectReplace, and a creation EffectUpdate.
func (s *Session) Unexplained() iter.Seq2[*Resource, Effect] {
	return func(yield func(*Resource, Effect) bool) {
		warned := make(map[string]int, len(s.Warnings))
		for _, warning := range s.Warnings {
			warned[warning.Address] = max(warned[warning.Address], warning.Effect.Gravity())
		}
		for _, resource := range s.Resources {
			effect := resource.unexplainedEffect()
			if effect.Gravity() > warned[resource.Address] && !yield(resource, effect) {
				return
			}
		}
	}
}

// unexplainedEffect returns the effect of the resource's action, unless its findings account for it.
func (r *Resource) unexplainedEffect() Effect {
	effect := EffectUpdate
	switch {
	case r.Action == ActionNone, r.Action == ActionRead, r.Action == ActionUpdate && len(r.Findings) > 0:
		return EffectNone
	case r.Action == ActionReplace, r.Action == ActionDelete:
		effect = EffectReplace
	}
	for _, finding := range r.Findings {
		if finding.Effect.Gravity() >= effect.Gravity() {
			return EffectNone
		}
	}
	return effect
}
