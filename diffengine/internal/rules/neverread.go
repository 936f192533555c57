package rules

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// neverRead explains a setting that the provider takes but does not read back.
func neverRead(s *subject, d *difference) (verdict, bool) {
	opening, evidence, ok := s.whyUnread(d)
	if !ok {
		return verdict{}, false
	}
	v := verdict{model.EphemeralSetting, model.EffectUpdate, s.unreadCause(d), evidence, s.join(opening, plannedFrom(d))}
	if d.forces || d.attr.ForceNew && s.in.ImportFails {
		return v, true
	}
	switch why := s.whyUnsent(d); {
	case why != "":
		v.effect, v.reason = model.EffectNone, s.join(v.reason, " ", why)
	case d.planned.Contains(model.Secret):
		v.reason = s.join(v.reason, " Applying sends it, and overwrites the live secret.")
	case d.top().attr.Call == catalog.CallActs:
		v.reason += " Applying makes the provider act" + detail(d.top(), "")
	default:
		v.reason = s.join(v.reason, " Applying may send it, whatever the cloud has now.")
	}
	if s.pulumi() && d.live.Unset() && d.required {
		v.reason += " The provider demands it, so ignoring it while the state lacks it fails validation."
	}
	return v, true
}

// whyUnsent says why a change of a never-read property leaves the cloud alone, or returns "".
func (s *subject) whyUnsent(d *difference) string {
	top := d.top()
	confirmed, call := top.attr.NeverRead != "", top.attr.Call
	switch {
	case d.live.Unset() && d.planned.Zero() && d.blank(d.planned) && (d.planned.False() || d.isDefault()):
		return "To the provider that is the same as unset."
	case d.secret || d.planned.Contains(model.Secret) || top.role == quirks.Trigger:
		return ""
	case s.copiesNothing(d):
		return "What it asks for is so already."
	case d.topLevel() && d.live.Unset() && d.planned.Text() == s.in.ID && s.in.ID != "" && strings.HasSuffix(d.name, "_id"):
		return "It only repeats the resource's own id."
	case d.onlySteers(confirmed) && (top.role != quirks.Steer || !top.mayBeSent()):
		return "It only steers the provider."
	case confirmed && top.unsent() && top.attr.Uses.Only(catalog.AtCreate|catalog.AtDelete) && d.planned.Kind().Scalar() && d.topLevel() &&
		top.role != quirks.Stored && top.role != quirks.Map:
		// A scan that loses track of a value misses it in Read and Update alike, so it must have been seen elsewhere.
		return "An update does not send it."
	case d.role == quirks.Seed && call != catalog.CallSends:
		return "It only shapes a new repository's first commit."
	default:
		return ""
	}
}

// unsent reports whether an update is known not to carry the property.
func (p *place) unsent() bool {
	return p.attr.Call == catalog.CallSilent || p.attr.Call == catalog.CallRestates
}

// mayBeSent reports whether the provider's Update was seen to send the property, to hand it to a call
// that says nothing of itself, or to go where it could not be followed.
func (p *place) mayBeSent() bool {
	if p.attr.Call != catalog.CallUnknown || p.facts == nil {
		return p.attr.Call == catalog.CallSends
	}
	return p.attr.Uses&catalog.AtUpdate != 0 || slices.Contains(p.facts.Resends, p.key) ||
		slices.ContainsFunc(p.facts.Gaps, func(gap string) bool { return strings.HasPrefix(gap, catalog.GapUpdating) })
}

// copiesNothing reports whether d is a switch that only copies one property to another, and the two
// agree and will go on agreeing.
func (s *subject) copiesNothing(d *difference) bool {
	copier, ok := d.quirks.Copiers[d.name]
	if !ok {
		return false
	}
	live, _ := s.context()
	from := s.spell(copier.From)
	_, moves := s.change(from.Root())
	return !moves && !live.At(from).Unset() && live.At(from).Equal(live.At(s.spell(copier.To)))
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
	switch known := top.attr.NeverRead != ""; {
	case top.name == "timeouts" && !top.attr.ReadBack && !d.quirks.Native && holdsTimeouts(d.live) && holdsTimeouts(d.planned):
		return "Timeouts belong to the provider, and the cloud knows nothing of them.", model.EvidenceInput, true
	case d.live.Kind() == model.String && len(d.live.Text()) > 3 && strings.Trim(d.live.Text(), "*") == "" && !d.planned.Unset():
		return "The cloud gives this back masked, so the provider cannot tell whether it differs.", model.EvidenceInput, true
	case (known || d.attr.WriteOnly) && d.live.Empty():
		return unread, model.EvidenceProvider, true
	case known:
		// Any other value in the state came from the resource's id or an earlier apply, or another release read it.
		filled := top.attr.Prefilled || unset || d.live.Equal(d.attr.Default) || d.live.Kind() == model.Secret
		return prefilled, model.EvidenceProvider, filled || d.onlySteers(true) && (!s.in.Importing || s.fit < catalog.FitOlder)
	case d.data:
		return "", 0, false
	case d.topLevel() && d.live.Unset() && !d.planned.Unset() && s.importFixedLater(d):
		return "Older releases of the provider do not read this on import.", model.EvidenceProvider, true
	case unset && d.planned.Kind() == model.Secret, (d.role == quirks.Source || d.role == quirks.Trigger) && (d.forces || s.hidesWhatForces()) && unset:
		return seemsSo, model.EvidenceGuess, true
	case d.role == quirks.Source && d.forces && d.live.False() && !d.planned.Unset():
		return "This only matters at creation, and the cloud does not seem to report it, so the import fills in false.", model.EvidenceGuess, true
	case d.topLevel() && d.live.Empty() && s.namesItself(d):
		return "The import left this empty, although the resource's id or name shows that it has this value.", model.EvidenceInput, true
	case d.topLevel() && d.live.Unset() && unset && d.attr.Required:
		return "The import left this empty, although no such resource can be without it.", model.EvidenceProvider, true
	case d.topLevel() && d.forces && !d.empty(d.planned) && (d.planned.Kind() != model.String || d.attr.OptionalComputed) && s.skippedByImport(d):
		return seemsSo, model.EvidenceGuess, true
	case d.topLevel() && d.live.Unset() && unset && s.readNothing():
		return "The import read nothing but the id, so this is empty even if the live resource has it.", model.EvidenceGuess, true
	case d.topLevel() && d.attr.ReadBack && !s.pulumi() && d.live.Unset() && d.attr.Default.Kind() == model.Bool && !d.blank(d.planned) &&
		d.planned.Kind() == model.Bool && d.origin != model.OriginProvider && (d.role == quirks.Stored || !d.isDefault()):
		return "A release that reads this setting would give true or false, so yours does not seem to.", model.EvidenceGuess, true
	case top.attr.ReadBack || !d.topLevel() || d.quirks.Native:
		return "", 0, false
	case d.secret && unshown(d.live) && s.in.ImportFails:
		return seemsSo, model.EvidenceGuess, true
	case d.role == quirks.Flag && d.key != "" && (d.blank(d.live) || d.live.Equal(d.attr.Default)) && (d.knowsWhatIsRead() || d.unsent()):
		return "This is not among what the provider is known to read back, and the state holds what an import fills in.", model.EvidenceProvider, true
	case d.onlySteers(false), d.role == quirks.Seed && unset:
		return byName, model.EvidenceGuess, true
	case !unset || d.isDefault():
		return "", 0, false
	default:
		return seemsSo, model.EvidenceGuess, s.looksUnread(d)
	}
}

// readNothing reports whether a resource that is replaced is shown whole, and has no live value but its id.
func (s *subject) readNothing() bool {
	if !s.replaced() || s.pulumi() {
		return false
	}
	live, _ := s.context()
	return live.Kind() == model.Object && !live.Has(model.Partial) && !live.Field("id").Empty() &&
		!slices.ContainsFunc(live.Fields(), func(f model.Field) bool { return f.Name != "id" && !f.Value.Empty() })
}

// holdsTimeouts reports whether v is nothing but the engine's own timeouts block.
func holdsTimeouts(v model.Value) bool {
	if v.Kind() == model.List && len(v.Fields()) == 1 {
		v = v.Fields()[0].Value
	}
	return v.Empty() || v.Kind() == model.Object && !slices.ContainsFunc(v.Fields(), func(f model.Field) bool { return !quirks.Timeout.In(f.Name) })
}

// importFixedLater reports whether Terraform has null for a property whose import was mended by a
// release that the user may not have.
func (s *subject) importFixedLater(d *difference) bool {
	fix, later := d.facts.FixAfter(d.key, s.version)
	return later && fix.Import && !s.pulumi() && (s.version != "" || d.forces)
}

// showsNothing reports whether v is empty, or a list of which the printer shows no element.
func showsNothing(v model.Value) bool {
	return v.Empty() || v.Kind() == model.List && len(v.Fields()) == 0
}

// looksUnread guesses from the input alone whether an unset property was never read.
func (s *subject) looksUnread(d *difference) bool {
	switch {
	case d.role == quirks.Source || d.role == quirks.Trigger,
		d.role == quirks.Steer && d.live.Unset() && !d.planned.Zero() && !strings.Contains(d.name, "time"):
		return true
	case !showsNothing(d.live):
		return false
	case s.skippedByImport(d):
		return true
	case d.role == quirks.Stored || d.role == quirks.Map:
		return false
	case d.forces || d.attr.ForceNew || d.facts == nil && s.hidesWhatForces():
		return true // the program describes a resource that exists, and this cannot have changed since
	default:
		return d.live.Kind() == model.Null && len(d.planned.Fields()) == 0 && !d.planned.Zero() && s.fillsZeros() ||
			d.facts == nil && !d.planned.Zero() && s.importIsPatchy()
	}
}

// namesItself reports whether the planned value is the resource's id, its prefix, one of the parts
// that it is joined from, or a longer name that was read.
func (s *subject) namesItself(d *difference) bool {
	text := d.planned.Text()
	if !d.planned.Kind().Scalar() || text == "" || d.role == quirks.Stored && !strings.Contains(d.name, "name") {
		return false
	}
	if d.planned.Kind() != model.String {
		return text == s.in.ID && strings.HasSuffix(d.name, "_id")
	}
	if d.forces && (strings.HasSuffix(d.name, "_prefix") && strings.HasPrefix(s.in.ID, text) ||
		slices.ContainsFunc(s.in.Changes, func(c diff.Change) bool {
			return strings.HasSuffix(naming.Snake(c.Name), "_"+d.name) && c.Live.Equal(d.planned) && turnsUnknown(c.Planned)
		})) {
		return true
	}
	parts := strings.FieldsFunc(s.in.ID, func(r rune) bool { return strings.ContainsRune("/:,|", r) })
	// A label may well repeat the id, so where the provider reads the property, only a replacement counts.
	return (text == s.in.ID || slices.Contains(parts, text)) && (d.forces || !d.attr.ReadBack && !quirks.Label.In(d.name))
}

// skippedByImport reports whether Terraform has null for what a provider that read it would hardly
// leave null: a switch, a number, or one of a few words. Pulumi's inputs omit false and 0 too.
func (s *subject) skippedByImport(d *difference) bool {
	return !s.pulumi() && d.live.Unset() && (isFilled(d.name, d.planned) || d.forces && d.planned.Zero())
}

func isFilled(name string, v model.Value) bool {
	switch v.Kind() {
	case model.Bool, model.Number:
		return !v.Zero()
	default:
		return v.Kind() == model.String && quirks.Choice.In(name)
	}
}

// importIsPatchy reports whether the import is seen to have left several properties unread.
func (s *subject) importIsPatchy() bool {
	if s.unreadCount < 0 {
		s.unreadCount = 0
		for _, c := range s.in.Changes {
			if !s.pulumi() && c.Live.Unset() && c.Origin != model.OriginProvider && (c.Forces() || isFilled(c.Name, c.Planned)) {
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
	case d.secret || top.role == quirks.Trigger:
		return false
	case top.role == quirks.Flag, top.role == quirks.Wait && d.live.Unset():
		return true
	default:
		return confirmed && (top.role == quirks.Wait || top.role == quirks.Steer && !top.attr.Block || top.attr.Uses.Only(catalog.AtDelete))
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
