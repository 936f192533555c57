package rules

import (
	"path/filepath"
	"slices"

	"example.com/settle/diffengine/internal/team"
	"example.com/settle/model"
)

// taught lets a team's rule overrule the class and effect that the other rules arrived at.
func taught(d *difference, v verdict) verdict {
	rule, ok := d.taught.First(func(r team.Rule) bool { return r.Class != 0 || r.Effect != 0 })
	if !ok {
		return v
	}
	if rule.Class != 0 && rule.Class != v.class {
		// A new class brings no licence to call it harmless; only the rule's own effect does.
		v.class, v.effect = rule.Class, model.EffectUpdate
		v.cause = map[model.Class]model.Cause{
			model.RealChange:       model.CauseDiffers,
			model.EphemeralSetting: model.CauseNeverRead,
			model.ProviderDefault:  model.CauseEqual,
		}[rule.Class]
	}
	if rule.Effect != 0 {
		v.effect = rule.Effect
	}
	v.evidence, v.reason = model.EvidenceRules, "The team's rule at "+filepath.Base(rule.Where)+" says so."
	if rule.Reason != "" {
		v.reason += " " + rule.Reason
	}
	return v
}

// decideByRules makes the team's standing decisions.
func (s *subject) decideByRules() {
	if len(s.root.rules) == 0 {
		return
	}
	for _, f := range s.out.Findings {
		for _, p := range f.Properties {
			for _, rule := range s.root.at(p.Path).taught {
				if f.Decision == nil && rule.Decision != "" && f.Effect.Gravity() <= rule.UpTo.Gravity() {
					f.Decision = s.decisionBy(rule, f)
				}
			}
		}
	}
}

// decisionBy returns the decision that a rule stands for on a finding, or nil if it does not fit.
func (s *subject) decisionBy(rule team.Rule, f *model.Finding) *model.Decision {
	decision := &model.Decision{Method: rule.Decision, Value: rule.Value, Author: filepath.Base(rule.Where), Note: rule.Reason}
	if rule.Decision == model.SetValue {
		like, fits := f.Properties[0].Planned, false
		if like.Kind() < model.Bool {
			like = f.Properties[0].Live
		}
		if decision.Value, fits = team.ValueLike(rule.Value, like); !fits {
			s.remark("The value of the team's rule at ", decision.Author, " is not of the type of ", f.Title(), ", so it decides nothing here.")
			return nil
		}
	}
	switch {
	case f.Cause == model.CauseOldProvider || f.Cause == model.CausePendingOperation || f.Cause == model.CauseBrokenState:
		return nil
	case f.Class != model.ConflictingPair, rule.Decision == model.Accept, rule.Decision == model.Suppress:
		return decision
	case rule.Decision != model.Remove:
		return nil
	}
	decision.Method = model.KeepSide
	decision.Side = slices.IndexFunc(f.Sides(), func(side model.Side) bool {
		return slices.ContainsFunc(side.Remove, func(path model.Path) bool {
			return slices.ContainsFunc(s.root.at(path).taught, func(r team.Rule) bool { return r.Where == rule.Where && r.Decision == rule.Decision })
		})
	})
	if decision.Side < 0 {
		return nil
	}
	return decision
}
