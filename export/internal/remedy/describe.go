package remedy

import (
	"slices"
	"strings"

	"example.com/settle/model"
)

// Describe returns a decision's short label, and what follows from it.
func (s Subject) Describe(d model.Decision) (label, consequence string) {
	if s.Finding.Issue != nil {
		return s.describeIssue(d.Method)
	}
	switch d.Method {
	case model.Accept:
		return s.describeAccept()
	case model.Suppress:
		return "stop managing it", "Adds it to " + s.ignoreOption() + ". The live value stays, and later changes to it are ignored."
	case model.KeepLive:
		if len(s.Finding.Sides()) > 0 {
			return s.describeSide(0)
		}
		if s.liveIsUnset(*s.property()) {
			return "keep it unset, as it is live", "Takes it out of the program, so that nothing is sent."
		}
		return "keep the live value", "Writes the live value into the program, so that nothing is sent."
	case model.SetValue:
		return "type a value", "Writes it into the program. If it is not the live value, applying changes the resource."
	case model.Remove:
		return "remove it from the program", "The provider then treats it as unset."
	case model.KeepSide:
		return s.describeSide(d.Side)
	default:
		return s.describeRecord()
	}
}

func (s Subject) ignoreOption() string {
	if s.Tool == model.Pulumi {
		return "ignoreChanges"
	}
	return "ignore_changes"
}

var afterwards = map[model.Call]string{
	0:                  ", and the live resource stays as it is.",
	model.CallSilent:   ", and the provider sends no write.",
	model.CallRestates: ". The provider resends the live values.",
	model.CallUnknown:  ". As far as is known, the live resource stays as it is.",
}

func (s Subject) describeAccept() (label, consequence string) {
	switch {
	case s.Finding.Cause == model.CauseOldProvider:
		return "let the next update move it", "No edit. The next update records the newer provider."
	case s.aboutState():
		return "leave the state as it is", "No edit."
	case s.Finding.Effect == model.EffectNone:
		return "let it reach the state", "No edit. Applying once records it" + afterwards[s.Finding.Call]
	case s.Finding.Effect == model.EffectReplace:
		return "replace the resource", "No edit. Applying replaces the resource."
	case s.Finding.Effect == model.EffectBlocks:
		return "leave it as it is", "No edit."
	default:
		return "change the live resource", "No edit. Applying sends the planned value to the cloud."
	}
}

func (s Subject) describeSide(index int) (label, consequence string) {
	if index < 0 || index >= len(s.Finding.Sides()) {
		return "keep one side", ""
	}
	side := s.Finding.Sides()[index]
	var kept, dropped, written []string
	for _, path := range side.Remove {
		dropped = append(dropped, path.String())
	}
	for _, member := range side.Set {
		written = append(written, member.Path.String())
	}
	for _, member := range s.Finding.Properties {
		if name := member.Path.String(); !slices.Contains(dropped, name) && member.Origin != model.OriginProvider {
			kept = append(kept, name)
		}
	}
	var sentences []string
	if len(dropped) > 0 {
		sentences = append(sentences, "Takes "+strings.Join(dropped, ", ")+" out of the program.")
	}
	if len(written) > 0 {
		sentences = append(sentences, "Writes the live value of "+strings.Join(written, ", ")+".")
	}
	switch {
	case len(written) > 0:
		label = "use " + strings.Join(written, ", ")
	case len(kept) > 0:
		label = "keep " + strings.Join(kept, ", ")
	default:
		label = "drop " + strings.Join(dropped, ", ")
	}
	return label, strings.Join(sentences, " ")
}

func (s Subject) describeRecord() (label, consequence string) {
	switch {
	case s.Finding.Cause == model.CauseOldProvider:
		return "move it to the newer provider", "Edits a copy of the state. The cloud is not called."
	case s.Finding.Cause == model.CausePendingOperation:
		return "clear the pending operation", "Edits a copy of the state, as if the operation had never begun."
	case s.Finding.Effect == model.EffectNone:
		return "record it in the state", "Writes the planned value into a copy of the state, so the diff goes with no apply."
	default:
		return "record it in the state", "Writes the planned value into a copy of the state, so nothing is sent. " +
			"The state then claims that the cloud has this value: check that it does."
	}
}
