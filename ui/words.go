package ui

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"example.com/settle/export"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
	"example.com/settle/ui/internal/values"
)

// aboutWhole reports whether a finding is about a resource or its state entry, and so has no values to compare.
func aboutWhole(f *model.Finding) bool {
	return f.Issue != nil || f.Cause == model.CausePendingOperation || f.Cause == model.CauseBrokenState
}

// isDisagreement reports whether a finding is no more than a planned value that is not the live one.
func isDisagreement(f *model.Finding) bool {
	return f.Class == model.RealChange && f.Cause == model.CauseDiffers && !aboutWhole(f) && len(f.Properties) == 1
}

// isReplaced reports whether a resource is replaced with the decisions made so far.
func isReplaced(resource *model.Resource) bool {
	settled := false
	for _, f := range resource.Findings {
		if effect, stays := f.Left(); stays && effect == model.EffectReplace {
			return true
		}
		settled = settled || f.Effect == model.EffectReplace
	}
	return resource.Action == model.ActionReplace && !settled
}

// applying says in one sentence what applying does to a finding, and whether that names both its values.
func applying(resource *model.Resource, f *model.Finding) (sentence string, hasValues bool) {
	p := f.Properties[0]
	live, planned := values.Short(p.Live), values.Short(p.Planned)
	hasValues = isDisagreement(f) && live != "" && planned != ""
	switch {
	case f.Effect == model.EffectNone && isReplaced(resource):
		return "This alone would change only the state, but the resource is being replaced.", false
	case f.Effect == model.EffectNone:
		return applyingStateOnly(f.Call), false
	case f.Cause == model.CausePendingOperation:
		return "The state may not match the cloud, so what applying does is not known.", false
	case f.Effect == model.EffectBlocks:
		return "The run fails as long as this stays.", false
	case f.Effect == model.EffectReplace && hasValues:
		return "Applying destroys the resource and creates it again, to turn " + live + " into " + planned + ".", true
	case f.Effect == model.EffectReplace:
		return "Applying destroys the resource and creates it again.", false
	case hasValues:
		return "Applying changes the live value from " + live + " to " + planned + ".", true
	case isDisagreement(f) && live != "" && p.Planned.Unset() && p.Path[len(p.Path)-1].Kind == model.KeyStep:
		return "Applying removes this key, which is " + live + ", from the live resource.", true
	case isDisagreement(f) && live != "" && p.Planned.Unset():
		return "Applying removes or resets the live value, which is " + live + ".", true
	case isDisagreement(f) && planned != "" && p.Live.Unset():
		return "Applying sets it to " + planned + " on the live resource. The diff shows no live value for it.", true
	default:
		return "Applying changes the live resource.", false
	}
}

func applyingStateOnly(call model.Call) string {
	switch call {
	case model.CallSilent:
		return "Applying changes only the state."
	case model.CallRestates:
		return "Applying resends the live values, and changes only the state."
	default:
		return "Applying changes only the state, as far as known."
	}
}

// callOf returns the least harmless call of findings that change only the state.
func callOf(items []*board.Item) model.Call {
	call := model.CallSilent
	for _, item := range items {
		switch item.Finding.Call {
		case model.CallSilent:
		case model.CallRestates:
			call = model.CallRestates
		default:
			return model.CallUnknown
		}
	}
	return call
}

func isGuess(item *board.Item) bool { return item.Finding.Evidence == model.EvidenceGuess }

func evidencePhrase(evidence model.Evidence) string {
	switch evidence {
	case model.EvidenceGuess:
		return "by a guess"
	case model.EvidenceRules:
		return "by a team rule"
	case model.EvidenceProvider:
		return "by what is known of the provider"
	default:
		return "by what the input shows"
	}
}

// labelOf names a choice by the value that it leads to, where that is short.
func labelOf(f *model.Finding, choice export.Choice) string {
	live, planned := values.Short(f.Properties[0].Live), values.Short(f.Properties[0].Planned)
	switch d := choice.Decision; {
	case d.Method == model.SetValue && d.Value.Kind() != model.Absent:
		return "write " + text.Elide(d.Value.String(), 30, 10)
	case d.Method == model.KeepLive && live != "":
		return "keep " + live
	case d.Method == model.Accept && f.Effect == model.EffectUpdate && isDisagreement(f) && planned != "":
		return "let it become " + planned
	case d.Method == model.Accept && f.Effect == model.EffectUpdate && isDisagreement(f) && f.Properties[0].Planned.Unset():
		return "let it go"
	default:
		return choice.Label
	}
}

func methodName(method model.Method) string {
	if method == model.SetValue {
		return "new value"
	}
	return strings.ReplaceAll(string(method), "-", " ")
}

func effectRole(effect model.Effect) text.Role {
	switch effect {
	case model.EffectNone:
		return text.Plain
	case model.EffectReplace, model.EffectBlocks:
		return text.Danger
	default:
		return text.Caution
	}
}

func signature(author string, at time.Time) string {
	parts := []string{author}
	if !at.IsZero() {
		parts = append(parts, at.Local().Format("2006-01-02 15:04"))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

// cutSentence splits a text after its first sentence.
func cutSentence(s string) (first, rest string) {
	if first, rest, ok := strings.Cut(s, ". "); ok {
		return first + ".", rest
	}
	return s, ""
}

func firstLine(s string) string {
	const longest = 400
	line, _, _ := strings.Cut(text.Elide(s, longest, 0), "\n")
	return line
}

// sentence spells an error as the status line's other messages are.
func sentence(err error) string {
	s := cmp.Or(strings.TrimSuffix(err.Error(), "."), "it failed")
	first, size := utf8.DecodeRuneInString(s)
	return string(unicode.ToUpper(first)) + s[size:] + "."
}
