package rules

import (
	"regexp"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// realChange words a difference that no rule explains.
func realChange(s *subject, d *difference) verdict {
	v := verdict{model.RealChange, model.EffectUpdate, model.CauseDiffers, model.EvidenceInput, ""}
	switch {
	case d.opaque || d.live.Equal(d.planned):
		v.reason = "The provider reports a change here that the values do not show. Nothing explains it, so it counts as real."
	case d.live.Contains(model.Secret) && d.planned.Contains(model.Secret):
		v.reason = "It holds a secret, and the two sides are not shown to be the same. Applying overwrites the live value."
	case unshown(d.live) && unshown(d.planned):
		v.reason = "The input names this as changed and shows no values. Nothing explains it, so it counts as real."
	case unshown(d.live) && s.input.Form == diff.SavedPlan:
		v.reason = "A saved plan shows that this input changes, but not the live value, which may stay as it is. Without it, this counts as real."
	case d.isHashed():
		v.cause, v.reason = model.CauseNeverRead, "The state holds only a hash of the live value, and the program's is not the same. Applying changes it."
	case d.data && d.planned.Unset():
		v.reason = "The live resource has this key and the program does not, so applying removes it."
	case d.planned.Empty() && d.origin != model.OriginProgram:
		v.reason = "The live resource has this and the program leaves it out, so applying removes or resets it."
		if s.replaced() && !d.forces && d.attr.Block { // a schema does not say which blocks the provider keeps
			v.reason += " It may show only because of the replacement."
		}
	case d.isDefault() && d.origin != model.OriginProgram:
		v.reason = "Applying resets the live value." + plannedFrom(d)
		if d.origin == model.OriginProvider {
			v.reason = "The program leaves this out, so applying resets the live value." + plannedFrom(d)
		}
		if d.unseen || d.origin == model.OriginUnknown {
			v.evidence = model.EvidenceProvider
		}
	case d.live.Empty() && !d.data && !d.top().attr.ReadBack:
		v.reason = "The import found no value here, so applying sends the program's."
	case d.live.Empty():
		v.reason = "The live resource does not have this, so applying adds it."
	case s.reordered(d):
		v.reason = "The elements are the same but their order is not, and in a list the order counts."
	default:
		v.reason = "The program and the live resource disagree, so applying changes the live value."
	}
	return v
}

var digest = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64}|[A-Za-z0-9+/]{27}=)$`)

// isHashed reports whether the live side is a digest that the provider keeps in place of the value.
func (d *difference) isHashed() bool {
	return d.live.Kind() == model.String && len(d.live.Text()) <= 64 && digest.MatchString(d.live.Text()) && quirks.Hashed.In(d.name)
}

// unshown reports whether the input gives nothing of a value.
func unshown(v model.Value) bool { return v.Kind() == model.Cut && v.Text() == "" }

func (s *subject) reordered(d *difference) bool {
	olds, news := d.live.Fields(), d.planned.Fields()
	return d.live.Kind() == model.List && d.planned.Kind() == model.List && len(olds) == len(news) &&
		s.compareSets(d.place, olds, news) == same
}
