package rules

import "example.com/settle/model"

// mirrorOf maps the properties that providers derive from another, together with provider-wide settings.
var mirrorOf = map[string]string{
	"tags_all":              "tags",
	"effective_labels":      "labels",
	"terraform_labels":      "labels",
	"pulumi_labels":         "labels",
	"effective_annotations": "annotations",
}

// mirrors returns the property that the difference's own is derived from, or "".
func (d *difference) mirrors() string { return mirrorOf[d.top().name] }

// followsMirrored reports whether the mirrored property's change accounts for this difference.
func (s *subject) followsMirrored(d *difference) bool {
	source, changes := s.change(d.mirrors())
	switch {
	case d.top().name == "terraform_labels" || d.top().name == "pulumi_labels":
		return len(s.in.Changes) > 1 // bookkeeping; effective_labels shows what reaches the cloud
	case turnsUnknown(d.planned) || d.unseen:
		return changes || s.replaced() || d.live.Empty() && len(s.in.Changes) > 1
	case !changes:
		return false
	case !d.topLevel():
		return accountsFor(source.Live, source.Planned, d.path[1].Name)
	}
	for _, key := range memberNames(d.live, d.planned) {
		if !accountsFor(source.Live, source.Planned, key) {
			return false
		}
	}
	return true
}

func accountsFor(live, planned model.Value, key string) bool {
	path := model.Path{}.Key(key)
	return !live.At(path).Equal(planned.At(path))
}

// mirrored explains a derived map that differs on its own, and labels that the cloud has already.
func mirrored(s *subject, d *difference) (verdict, bool) {
	switch name := d.top().name; {
	case d.isBlank():
		return verdict{}, false
	case d.mirrors() != "":
		return verdict{model.RealChange, model.EffectUpdate, model.CauseDerived, model.EvidenceInput,
			"This differs although " + d.mirrors() + " does not, so the provider's own default " + d.mirrors() +
				" change it. Make those match the live value, or put the live value into " + d.mirrors() + "."}, true
	case (name == "labels" || name == "annotations") && d.live.Empty() && s.alreadyEffective(d):
		return verdict{model.ProviderDefault, model.EffectNone, model.CauseNeverRead, model.EvidenceInput,
			"The provider imports none of the " + name + ", and the effective ones show that the live resource has these already."}, true
	case name == "labels" && (d.live.Empty() || unshown(d.live)) && s.onlyBookkeepsLabels():
		v := verdict{model.ProviderDefault, model.EffectNone, model.CauseNeverRead, model.EvidenceInput,
			"The provider imports none of the labels. The effective ones do not change, so the live resource has these already."}
		if _, planned := s.context(); s.pulumi() || len(s.input.Gaps) > 0 || !planned.Has(model.Partial) {
			v.effect, v.evidence = model.EffectUpdate, model.EvidenceGuess
			v.reason = "The provider imports none of the labels, and the effective ones are not shown to change. " +
				"But this input may not show everything, so it counts as sent."
		}
		return v, true
	default:
		return verdict{}, false
	}
}

// alreadyEffective reports whether the live resource is shown to have the planned labels.
func (s *subject) alreadyEffective(d *difference) bool {
	name := s.spell("effective_" + d.top().name).Root()
	if _, changes := s.change(name); changes || !d.planned.Known() {
		return false
	}
	live, _ := s.context()
	effective := live.Field(name).At(d.path[1:])
	for _, label := range d.planned.Fields() {
		if !effective.Field(label.Name).Equal(label.Value) {
			return false
		}
	}
	return effective.Equal(d.planned) || len(d.planned.Fields()) > 0
}

// onlyBookkeepsLabels reports whether the provider's record of the program's labels changes, while
// the effective ones are among the unchanged properties that text leaves out.
func (s *subject) onlyBookkeepsLabels() bool {
	changes := func(name string) bool {
		_, found := s.change(s.spell(name).Root())
		return found
	}
	live, _ := s.context()
	return !s.replaced() && (changes("terraform_labels") || changes("pulumi_labels")) &&
		!changes("effective_labels") && live.At(s.spell("effective_labels")).Kind() == model.Absent
}
