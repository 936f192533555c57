package model

import (
	"iter"
	"slices"
)

// Verdict counts what applying a diff would do. It is the one counting behind the screen's header,
// the reports and the gate.
type Verdict struct {
	// Replace, Blocks, Update and None count the items with that effect. A warning is no item.
	Replace, Blocks, Update, None int
	// Warnings counts the warnings that may hide a change or a failure.
	Warnings int
	// ByHand counts the decided findings whose edit is left to the user. They are in no count above.
	ByHand int
	// Risk is the gravest effect behind Warnings and ByHand. It is empty if there are none.
	Risk Effect
	// Findings counts all findings, and Decided those with a decision.
	Findings, Decided int
}

// Item is one thing that a verdict counts: a finding, be it a pair, or the creation, deletion or
// replacement of a resource that no finding accounts for.
type Item struct {
	Resource *Resource
	Finding  *Finding // nil for an action
	Effect   Effect
}

// OnlyCounted is the message of the note on a Pulumi preview that seems harmless, and may have been targeted.
const OnlyCounted = "This input does not tell whether the resources that it counts as unchanged were compared. " +
	"Pulumi also counts those that --target or --exclude left out."

// UnknownUpdate is the message of the warning on a resource whose differences look harmless, while
// nothing is known of the write that they cause. It lapses once they are all settled.
const UnknownUpdate = "The provider's Update runs for this resource, and settle has no facts on what it sends. " +
	"It may write values that the import never read. Teach settle the provider with `settle learn`, or vouch for the property in a team rule."

// Verdict sums up the diff as it is, whatever has been decided.
func (s *Session) Verdict() Verdict {
	return s.sum(func(f *Finding) (Effect, bool) { return f.Effect, true }, nil)
}

// Outlook sums up the diff as it would be with the decisions carried out. byHand, which may be nil,
// tells the decided findings whose edit settle cannot make, and ended, which may be too, the undecided
// ones that a sibling's suppression ends.
func (s *Session) Outlook(byHand, ended func(*Finding) bool) Verdict {
	return s.sum(func(f *Finding) (Effect, bool) {
		if f.Decision == nil && ended != nil && ended(f) {
			f = new(*f)
			f.Decision = &Decision{Method: Suppress}
		}
		return f.Left()
	}, byHand)
}

func (s *Session) sum(left func(*Finding) (Effect, bool), byHand func(*Finding) bool) Verdict {
	var v Verdict
	doubts := slices.Collect(s.Doubts())
	differs := map[string]bool{} // of the resources whose Update is unknown
	for _, warning := range doubts {
		if warning.Message == UnknownUpdate {
			differs[warning.Address] = false
		}
	}
	made := func(f *Finding) (Effect, bool) {
		if f.Decision != nil && byHand != nil && byHand(f) {
			return f.Effect, true
		}
		return left(f)
	}
	for item := range s.Items() {
		finding := item.Finding
		if finding == nil {
			v.count(item.Effect)
			continue
		}
		v.Findings++
		if finding.Decision != nil {
			v.Decided++
		}
		effect, stays := left(finding)
		switch {
		case !item.Resource.outlives(finding, made):
			continue
		case finding.Decision != nil && byHand != nil && byHand(finding):
			v.ByHand++
			v.risk(finding.Effect)
		case stays:
			v.count(effect)
		default:
			continue
		}
		if _, unknown := differs[item.Resource.Address]; unknown {
			differs[item.Resource.Address] = true
		}
	}
	for _, warning := range doubts {
		if warning.Message != UnknownUpdate || differs[warning.Address] {
			v.Warnings++
			v.risk(warning.Effect)
		}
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

func (v *Verdict) risk(effect Effect) {
	if v.Risk == 0 || effect.Gravity() > v.Risk.Gravity() {
		v.Risk = effect
	}
}

// Effect returns the gravest effect that is counted or may be hidden. It is EffectNone only if the
// cloud stays as it is.
func (v Verdict) Effect() Effect {
	switch {
	case v.Replace > 0 || v.Risk == EffectReplace:
		return EffectReplace
	case v.Blocks > 0 || v.Risk == EffectBlocks:
		return EffectBlocks
	case v.Update > 0 || v.Risk == EffectUpdate:
		return EffectUpdate
	default:
		return EffectNone
	}
}

// Reaches reports whether a gate at that level fails. A run that fails trips both levels, and
// EffectNone is a gate that never does.
func (v Verdict) Reaches(level Effect) bool {
	return level != EffectNone && v.Effect().Gravity() >= min(level.Gravity(), EffectBlocks.Gravity())
}

// Items yields what a verdict counts, resource by resource.
func (s *Session) Items() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		moved := s.MovedAway()
		for _, resource := range s.Resources {
			if effect := resource.countedAction(); effect != EffectNone && !moved[resource.Address] && !yield(Item{Resource: resource, Effect: effect}) {
				return
			}
			for _, finding := range resource.Findings {
				if !yield(Item{Resource: resource, Finding: finding, Effect: finding.Effect}) {
					return
				}
			}
		}
	}
}

// Doubts yields the warnings that a verdict counts: those that may hide a change or a failure, with
// one for each update that nothing explains. A warning that only describes an item is not among them.
func (s *Session) Doubts() iter.Seq[Warning] {
	return func(yield func(Warning) bool) {
		counted := map[string]Effect{}
		for _, resource := range s.Resources {
			if effect := resource.countedAction(); effect != EffectNone {
				counted[resource.Address] = effect
			}
		}
		for _, warning := range s.Warnings {
			if warning.Effect != EffectNone && warning.Effect != counted[warning.Address] && !yield(warning) {
				return
			}
		}
		for resource, effect := range s.Unexplained() {
			const message = "The engine plans to update this resource, and no finding accounts for that."
			if resource.Action == ActionUpdate && !yield(Warning{Address: resource.Address, Effect: effect, Message: message}) {
				return
			}
		}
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

// countedAction returns the effect of an action that is an item. An update that shows no property
// is none, since what it does is not known.
func (r *Resource) countedAction() Effect {
	if r.Action == ActionUpdate {
		return EffectNone
	}
	return r.unexplainedEffect()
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

// UpdateRuns reports whether applying the diff as it is calls the provider's Update for r.
func (r *Resource) UpdateRuns() bool { return r.Action == ActionUpdate }

// UpdateStillRuns is UpdateRuns with the decisions carried out. byHand is as for Outlook.
func (r *Resource) UpdateStillRuns(byHand func(*Finding) bool) bool {
	if r.Action != ActionUpdate && r.Action != ActionReplace {
		return false
	}
	runs := len(r.Findings) == 0 && r.UpdateRuns()
	for _, finding := range r.Findings {
		effect, stays := finding.Left()
		if finding.Decision != nil && byHand != nil && byHand(finding) {
			effect, stays = finding.Effect, true
		}
		if stays && effect == EffectReplace {
			return false
		}
		runs = runs || stays
	}
	return runs && r.countedAction() == EffectNone
}

// Call says what the provider's Update sends for a resource whose findings all have EffectNone: the
// least harmless of their calls. For any other resource it is empty.
func (r *Resource) Call() Call {
	var call Call
	for _, finding := range r.Findings {
		switch {
		case finding.Effect != EffectNone:
			return 0
		case finding.Call != CallSilent && finding.Call != CallRestates:
			call = CallUnknown
		case call == 0 || call == CallSilent:
			call = finding.Call
		}
	}
	return call
}

// DefaultDiffers reports whether leaving the property out is known to give another value than the live one.
func (p *Property) DefaultDiffers() bool { return p.HasDefault && p.Live.Empty() }

// Left returns the effect that f has once its decision is carried out. It reports false if the
// difference is then gone.
func (f *Finding) Left() (Effect, bool) {
	if f.Decision == nil {
		return f.Effect, true
	}
	refused := f.Cause == CauseRefusedTogether || f.Cause == CauseInvalid
	unread := f.NeverRead()
	changed := f.Effect
	if f.Effect == EffectBlocks || f.Effect == EffectNone && !unread {
		changed = EffectUpdate
	}
	switch f.Decision.Method {
	case Suppress, KeepLive:
		return f.Effect, refused
	case SetValue:
		return changed, !f.Decision.Value.Equal(f.Properties[0].Live)
	case Remove:
		return changed, !refused && (!unread && !f.Properties[0].Live.Empty() || f.Properties[0].DefaultDiffers())
	case KeepSide:
		return changed, f.Decision.Side > 0 // only the first is known to keep the resource as it is
	case Record:
		return f.Effect, f.Cause == CauseDiffers || f.Cause == CauseEqual // a refresh undoes it
	case Mend:
		return f.Effect, false
	default:
		return f.Effect, true
	}
}
