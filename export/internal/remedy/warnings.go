package remedy

import (
	"slices"
	"strings"

	"golang.org/x/mod/semver"

	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// warning says why a decision is known to fail or to harm, or returns "".
func (s Subject) warning(d model.Decision) string {
	return strings.TrimSpace(s.ownWarning(d) + " " + s.takesDefaultAlong(d))
}

func (s Subject) ownWarning(d model.Decision) string {
	switch d.Method {
	case model.Accept:
		return s.acceptWarning()
	case model.Suppress:
		return s.suppressWarning()
	case model.KeepLive, model.SetValue:
		return s.writeWarning(d)
	case model.Remove:
		return s.removeWarning()
	case model.Record:
		return s.recordWarning()
	default:
		return ""
	}
}

func (s Subject) acceptWarning() string {
	switch f := s.Finding; {
	case f.Issue != nil && f.Effect != model.EffectBlocks:
		return ""
	case f.Cause == model.CausePendingOperation:
		return "Pulumi goes ahead, on a state that may not match the cloud."
	case f.Effect == model.EffectBlocks:
		return "The run keeps failing."
	case f.Effect == model.EffectReplace:
		return "The live resource is destroyed and made again."
	case f.Effect == model.EffectUpdate && f.Class == model.EphemeralSetting:
		return "It overwrites a live value that cannot be read back."
	default:
		return ""
	}
}

func (s Subject) suppressWarning() string {
	switch f := s.Finding; {
	case f.Cause == model.CauseRefusedTogether || f.Cause == model.CauseInvalid:
		return "It still fails: the provider validates the value whether or not it is ignored."
	case f.Cause == model.CauseDerived && !s.addsDefaultTag():
		return "The diff may stay: the provider computes this after ignored properties are set aside."
	case s.Tool == model.Pulumi && f.Class == model.EphemeralSetting && s.property().Required && s.property().Live.Unset():
		return "The preview fails: Pulumi drops an ignored input that the state lacks, and the provider demands this one."
	case f.Cause == model.CauseUnreadDefault && s.Tool == model.Pulumi:
		return "The diff stays: the provider adds this default after ignoreChanges is applied."
	case s.property().Erased:
		return "An update of another property, now or later, would erase the live value: the provider sends what the state has, which is nothing."
	case s.isArmedTrigger():
		return "It disarms the trigger: the step that it has run before would never run again."
	case s.defaultRidesAlong():
		return "It is still sent: another setting of this resource needs an update, and the provider then fills the default in again. " +
			"Look up the live value and type it."
	case s.property().Steers, f.Class == model.EphemeralSetting && f.Effect == model.EffectNone:
		return "It disarms the setting: the value never reaches the state, so later updates and a destroy go ahead without it."
	default:
		return ""
	}
}

// isArmedTrigger reports whether the property is there only to run something again when it changes,
// and has a value from an earlier run, which an import does not give it.
func (s Subject) isArmedTrigger() bool {
	p := s.property()
	return !p.Live.Unset() && !p.Planned.Unset() && quirks.Rerun.In(naming.Snake(p.Path.Root()))
}

// addsDefaultTag reports whether the finding is one key that the provider's default tags add to a map
// that programs may set. Terraform was measured to hold to ignoring such a key.
func (s Subject) addsDefaultTag() bool {
	p := s.property()
	return s.Tool == model.Terraform && len(p.Path) == 2 && p.Live.Unset() && !p.ReadOnly
}

const switchesOff = "It may be a switch that exists only in the provider, which an import fills in. Then this turns off what the program asks for."

// refillsDefault reports whether an update of the resource would send the finding's default even if it were ignored.
// Ignoring keeps the state's null, which a provider, bridged to Pulumi or not, fills in during any update, unseen by the diff.
func (s Subject) refillsDefault() bool {
	f, p := s.Finding, s.property()
	filledIn := p.Origin == model.OriginProvider || f.NeverRead() && (p.HasDefault || f.Class == model.ProviderDefault)
	return filledIn && f.Effect == model.EffectUpdate && p.Live.Unset() && f.Cause != model.CauseDerived
}

// defaultRidesAlong reports whether such an update is to come: for a chosen change, or for a setting that has to reach the state.
func (s Subject) defaultRidesAlong() bool {
	return s.refillsDefault() && slices.ContainsFunc(s.Resource.Findings, func(f *model.Finding) bool {
		return f != s.Finding && isChosenUpdate(f) || f.Effect == model.EffectNone && f.NeverRead() && s.of(f).unrecordable() != ""
	})
}

// takesDefaultAlong warns of a decision whose update would send a default that was decided to be ignored.
func (s Subject) takesDefaultAlong(d model.Decision) string {
	decided := *s.Finding
	if decided.Decision = &d; !isChosenUpdate(&decided) {
		return ""
	}
	for _, f := range s.Resource.Findings {
		if f != s.Finding && f.Decision != nil && f.Decision.Method == model.Suppress && s.of(f).refillsDefault() {
			return "The update also sends the default of " + f.Title() + ", although that is ignored. Type its live value instead."
		}
	}
	return ""
}

func isChosenUpdate(f *model.Finding) bool {
	return f.Issue == nil && f.Effect == model.EffectUpdate && edit.IsWanted(f)
}

// of returns the subject for another finding of the resource.
func (s Subject) of(f *model.Finding) Subject {
	s.Finding = f
	return s
}

func (s Subject) writeWarning(d model.Decision) string {
	switch {
	case d.Method == model.KeepLive && s.Finding.Cause == model.CauseInvalid:
		return "It still fails: this is the value that the provider refuses."
	case d.Method == model.KeepLive && s.Finding.NeverRead():
		return "This value is a placeholder that the import wrote, not something read from the cloud."
	case d.Method == model.KeepLive && s.property().Required && s.property().Live.Kind() == model.String && s.property().Live.Empty():
		return `It may fail: the provider demands this property, and reads one that is not set as "", which its validation may refuse.`
	case d.Method == model.KeepLive && s.property().Steers:
		return switchesOff
	case d.Method == model.KeepLive && s.property().Origin == model.OriginProvider && writesNothing(s.property().Live):
		return "The diff stays: the program already leaves it out."
	case d.Method == model.SetValue && s.defaultRidesAlong():
		return ""
	case s.Finding.NeverRead() && s.property().Live.Unset():
		return "The diff stays: the state holds no value, so even the default, written out, differs from it."
	default:
		return ""
	}
}

// writesNothing reports whether v is spelled in a program by leaving the property out.
func writesNothing(v model.Value) bool { return v.Unset() || v.Empty() && v.Has(model.Block) }

func (s Subject) removeWarning() string {
	f := s.Finding
	if s.property().Steers {
		return switchesOff
	}
	if f.Cause != model.CauseInvalid && s.property().DefaultDiffers() {
		return "The diff stays: left out, it takes the provider's default."
	}
	if f.Cause == model.CauseInvalid || f.Effect == model.EffectNone || s.Finding.NeverRead() || s.property().Live.Empty() {
		return ""
	}
	return "Left out, it may be reset to the provider's default on the live resource."
}

func (s Subject) recordWarning() string {
	f, p := s.Finding, s.property()
	switch {
	case f.Cause == model.CausePendingOperation:
		return "Look in the cloud first: if the operation got through, the state will not know."
	case f.Cause == model.CauseOldProvider:
		return ""
	case !s.Finding.NeverRead():
		return "The next refresh reads the live value again and undoes it."
	case isZero(p.Planned) && s.dropsZeroValues():
		return "From pulumi-" + model.PackageOf(s.Resource.Type) + " " + quirks.For(s.Resource.Type).DropsZerosFrom +
			", a recorded false, 0 or \"\" is reported to leave a lasting diff."
	default:
		return ""
	}
}

func isZero(v model.Value) bool {
	return v.Zero() || v.Kind() == model.String && v.Text() == ""
}

func (s Subject) dropsZeroValues() bool {
	from := quirks.For(s.Resource.Type).DropsZerosFrom
	return from != "" && semver.Compare("v"+s.Resource.ProviderVersion, "v"+from) >= 0
}
