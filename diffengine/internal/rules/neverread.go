package rules

import (
	"slices"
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
	case d.callsAnyway() && !d.isBlank():
		v.reason += " It only steers the provider, but this provider sends a modify call for it all the same, which may fail."
	case d.onlySteers(d.top().attr.NeverRead != ""):
		v.effect = model.EffectNone
		v.reason += " It only steers the provider, so applying changes the state and leaves the cloud untouched."
	case d.role == seedRole:
		v.effect = model.EffectNone
		v.reason += " It only shapes a new repository's first commit, so applying leaves this one as it is."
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
	if s.pulumi() && d.live.Unset() && d.required {
		v.reason += " The provider demands it, so ignoring it while the state lacks it fails validation."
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
	case d.live.Kind() == model.String && len(d.live.Text()) > 3 && strings.Trim(d.live.Text(), "*") == "" && !d.planned.Unset():
		return "The cloud gives this back masked, so the provider cannot tell whether it differs.", model.EvidenceInput, true
	case (fact != "" || d.attr.WriteOnly) && d.live.Empty():
		return unread, model.EvidenceProvider, true
	case fact != "":
		// Any other value in the state came from the resource's id or from an earlier apply.
		filled := strings.Contains(fact, "importer-sets") || fact == "virtual-default" || unset || d.live.Equal(d.attr.Default)
		return prefilled, model.EvidenceProvider, filled || d.onlySteers(true) || d.live.Kind() == model.Secret
	case d.data:
		return "", "", false
	case unset && d.planned.Kind() == model.Secret, d.role == sourceRole && (d.forces || s.hidesWhatForces()) && unset:
		return seemsSo, model.EvidenceGuess, true
	case d.role == sourceRole && d.forces && isFalse(d.live) && !d.planned.Unset():
		return "This only matters at creation, and the cloud does not seem to report it, so the import fills in false.", model.EvidenceGuess, true
	case d.topLevel() && d.live.Empty() && s.namesItself(d):
		return "The import left this empty, although the resource's id shows that it has this value.", model.EvidenceInput, true
	case d.topLevel() && d.live.Unset() && unset && d.attr.Required:
		return "The import left this empty, although no such resource can be without it.", model.EvidenceProvider, true
	case d.topLevel() && d.forces && unset && d.planned.Kind() != model.String && s.skippedByImport(d):
		return seemsSo, model.EvidenceGuess, true
	case top.attr.ReadBack || !d.topLevel() || d.native:
		return "", "", false
	case d.onlySteers(false), d.role == seedRole && unset:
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
	case !showsNothing(d.live):
		return false
	case s.skippedByImport(d):
		return true
	case d.role == storedRole || d.role == mapRole:
		return false
	case d.forces || d.attr.ForceNew || d.facts == nil && s.hidesWhatForces():
		return true // the program describes a resource that exists, and this cannot have changed since
	default:
		return d.live.Kind() == model.Null && len(d.planned.Fields()) == 0 && !isZero(d.planned) && s.fillsZeros() ||
			d.facts == nil && !isZero(d.planned) && s.importIsPatchy()
	}
}

// namesItself reports whether the planned value is the resource's id, its prefix, or one of the parts that it is joined from.
func (s *subject) namesItself(d *difference) bool {
	text := d.planned.Text()
	if d.planned.Kind() != model.String || text == "" || d.role == storedRole && !strings.Contains(d.name, "name") {
		return false
	}
	if strings.HasSuffix(d.name, "_prefix") && d.forces && strings.HasPrefix(s.in.ID, text) {
		return true
	}
	parts := strings.FieldsFunc(s.in.ID, func(r rune) bool { return strings.ContainsRune("/:,|", r) })
	// A label may well repeat the id, so where the provider reads the property, only a replacement counts.
	return (text == s.in.ID || slices.Contains(parts, text)) && (d.forces || !d.attr.ReadBack && !isLabel().MatchString(d.name))
}

var (
	isLabel  = lazily(`(^|_)(display|friendly|title|label|alias)(_|$)`)
	isChoice = lazily(`(^|_)(type|mode|kind|tier)$`)
)

// skippedByImport reports whether Terraform has null for what a provider that read it would hardly
// leave null: a switch, a number, or one of a few words. Pulumi's inputs omit false and 0 too.
func (s *subject) skippedByImport(d *difference) bool {
	return !s.pulumi() && d.live.Unset() && isFilled(d.name, d.planned)
}

func isFilled(name string, v model.Value) bool {
	switch v.Kind() {
	case model.Bool, model.Number:
		return !isZero(v)
	default:
		return v.Kind() == model.String && isChoice().MatchString(name)
	}
}

// importIsPatchy reports whether the import is seen to have left several properties unread.
func (s *subject) importIsPatchy() bool {
	if s.unreadCount < 0 {
		s.unreadCount = 0
		for _, c := range s.in.Changes {
			if !s.pulumi() && c.Live.Unset() && c.Origin != model.OriginProvider && (len(c.Replace) > 0 || isFilled(c.Name, c.Planned)) {
				s.unreadCount++
			}
		}
	}
	return s.unreadCount > 1
}

// onlySteers reports whether the property steers the provider's own calls and is not itself sent.
// confirmed says whether it is known never to be read back.
func (d *difference) onlySteers(confirmed bool) bool {
	top := d.top()
	switch {
	case d.secret || top.role == triggerRole:
		return false
	case top.role == flagRole, top.role == waitRole && d.live.Unset(), top.overwritesRecord():
		return true
	default:
		return confirmed && (top.role == waitRole || top.role == steerRole && !top.attr.Block || strings.HasSuffix(top.attr.NeverRead, "used:delete"))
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
