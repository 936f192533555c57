package rules

import (
	"strings"

	"example.com/settle/model"
)

// neverRead explains a setting that the provider takes but does not read back.
func neverRead(s *subject, d *difference) (verdict, bool) {
	opening, evidence, ok := s.whyUnread(d)
	if !ok {
		return verdict{}, false
	}
	v := verdict{model.EphemeralSetting, model.EffectUpdate, s.unreadCause(d), evidence, opening + plannedFrom(d)}
	switch {
	case d.forces || d.attr.ForceNew && s.in.ImportFails:
	case d.onlySteers(evidence == model.EvidenceProvider):
		v.effect = model.EffectNone
		v.reason += " It only steers the provider, so applying changes the state and leaves the cloud untouched."
	case s.copiesNothing(d):
		v.effect = model.EffectNone
		v.reason += " What it asks for is so already, so applying leaves the live resource as it is."
	case d.live.Unset() && isZero(d.planned) && d.blank(d.planned) && (isFalse(d.planned) || d.isDefault()):
		v.effect = model.EffectNone
		v.reason += " To the provider that is the same as unset, so nothing is sent."
	case d.planned.Contains(model.Secret):
		v.reason += " Applying sends it, and overwrites the live secret."
	default:
		v.reason += " Applying may send it, whatever the cloud has now."
	}
	return v, true
}

// whyUnread weighs the evidence that a property is never read, and words it.
func (s *subject) whyUnread(d *difference) (opening string, evidence model.Evidence, ok bool) {
	const (
		unread    = "The provider never reads this back, so the import leaves it empty even if the live resource has it."
		prefilled = "The provider never reads this back, so the state holds only what the import or an earlier update filled in."
		seemsSo   = "The provider does not seem to read this back, so the import leaves it empty even if the live resource has it."
		byName    = "Settings with such a name are hardly ever read back, so the state's value is not the cloud's."
	)
	top := d.top()
	unset := (d.blank(d.live) || showsNothing(d.live)) && !d.empty(d.planned)
	switch fact := top.attr.NeverRead; {
	case top.name == "timeouts" && !d.native:
		return "Timeouts belong to the provider, and the cloud knows nothing of them.", model.EvidenceInput, true
	case (fact != "" || d.attr.WriteOnly) && d.live.Empty():
		return unread, model.EvidenceProvider, true
	case fact != "":
		// Any other value in the state came from the resource's id or from an earlier apply.
		filled := strings.Contains(fact, "importer-sets") || fact == "virtual-default" || unset
		return prefilled, model.EvidenceProvider, filled || d.onlySteers(true) || d.live.Kind() == model.Secret
	case d.data:
		return "", "", false
	case unset && d.planned.Kind() == model.Secret, d.role == sourceRole && d.forces && unset:
		return seemsSo, model.EvidenceGuess, true
	case top.attr.ReadBack || !d.topLevel() || d.native:
		return "", "", false
	case d.onlySteers(false):
		return byName, model.EvidenceGuess, true
	case !unset || d.isDefault():
		return "", "", false
	default:
		return seemsSo, model.EvidenceGuess, s.looksUnread(d)
	}
}

// showsNothing reports whether v is empty, or a list of which the printer shows no element.
func showsNothing(v model.Value) bool {
	return v.Empty() || v.Kind() == model.List && len(v.Fields()) == 0
}

// looksUnread guesses from the input alone whether an unset property was never read.
func (s *subject) looksUnread(d *difference) bool {
	switch {
	case d.role == sourceRole || d.role == triggerRole, d.role == steerRole && d.live.Unset() && !isZero(d.planned) && !strings.Contains(d.name, "time"):
		return true
	case d.role == storedRole || d.role == mapRole || !showsNothing(d.live):
		return false
	case d.forces || d.attr.ForceNew || d.facts == nil && s.hidesWhatForces():
		return true // the program describes a resource that exists, and this cannot have changed since
	default:
		return d.live.Kind() == model.Null && len(d.planned.Fields()) == 0 && !isZero(d.planned) && s.fillsZeros()
	}
}

// onlySteers reports whether the property steers the provider's own calls and is not itself sent.
// confirmed says whether it is known never to be read back.
func (d *difference) onlySteers(confirmed bool) bool {
	top := d.top()
	switch {
	case d.secret || top.role == triggerRole:
		return false
	case top.role == flagRole, top.role == waitRole && d.live.Unset():
		return true
	default:
		return confirmed && (top.role == waitRole || top.role == steerRole || strings.HasSuffix(top.attr.NeverRead, "used:delete"))
	}
}

// isDefault reports whether the planned value is one that the provider filled in.
func (d *difference) isDefault() bool {
	return d.origin == model.OriginProvider || !d.planned.Unset() && d.planned.Equal(d.attr.Default)
}

// unreadCause tells a default that Pulumi's bridge adds only while planning from other unread values.
func (s *subject) unreadCause(d *difference) model.Cause {
	if s.pulumi() && d.live.Unset() && d.origin == model.OriginProvider && s.defaultsLate(d) {
		return model.CauseUnreadDefault
	}
	return model.CauseNeverRead
}

// plannedFrom says where the planned value comes from, if that is known.
func plannedFrom(d *difference) string {
	switch {
	case d.planned.Unset():
		return ""
	case d.origin == model.OriginProgram:
		return " The program sets it."
	case d.isDefault() && d.planned.Equal(d.attr.Default):
		return " The planned " + d.attr.Default.String() + " is the provider's default."
	case d.isDefault():
		return " The planned value is the provider's default."
	default:
		return ""
	}
}
