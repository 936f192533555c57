package remedy

import (
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// unavailable says why a decision cannot be turned into edits at all, or returns "".
func (s Subject) unavailable(d model.Decision) string {
	p := s.property()
	switch {
	case !slices.Contains(s.methods(), d.Method), d.Method == model.KeepSide && (d.Side < 0 || d.Side >= len(s.Finding.Sides())):
		return "It does not apply to this finding."
	case d.Method == model.Mend:
		return s.unmendable()
	case (d.Method == model.KeepLive || d.Method == model.KeepSide || d.Method == model.Record || d.Method == model.Suppress && s.suggesting) && edit.ComparesWrongObject(s.Resource, s.Finding):
		return wrongObject
	case d.Method == model.KeepLive && p.Live.Unset() && s.Finding.NeverRead():
		return "The provider does not read the live value."
	case d.Method == model.KeepLive && len(s.Finding.Sides()) > 0:
		return unwritableSide(s.Finding.Sides()[0])
	case d.Method == model.KeepLive && !p.Live.Unset():
		return unwritable("live value", p.Live)
	case d.Method == model.SetValue && (p.Live.Contains(model.Secret) || p.Planned.Contains(model.Secret)):
		return "It holds a secret, which settle does not write into code."
	case d.Method == model.SetValue && !d.Value.Unset():
		return unwritable("value", d.Value)
	case d.Method == model.Remove && p.Origin == model.OriginProvider:
		return "The program does not set it."
	case d.Method == model.KeepSide:
		return unwritableSide(s.Finding.Sides()[d.Side])
	case d.Method == model.Record:
		return s.unrecordable()
	default:
		return ""
	}
}

func unwritable(what string, v model.Value) string {
	switch {
	case v.Known() && holds(v, isGarbled):
		return "The " + what + " has characters that were lost when the input was saved. Save it again as UTF-8."
	case v.Known() && holds(v, isDisplayForm):
		return "The input shows a placeholder in place of the " + what + "."
	case v.Known():
		return ""
	case v.Contains(model.Secret):
		return "The " + what + " holds a secret, which settle does not write."
	case v.Contains(model.Unknown):
		return "The " + what + " is not known until apply."
	default:
		return "The input does not show the whole " + what + ". A plan or preview in JSON does."
	}
}

// holds reports whether v is, or has inside it, a string for which is reports true.
func holds(v model.Value, is func(string) bool) bool {
	return v.Kind() == model.String && is(v.Text()) || slices.ContainsFunc(v.Fields(), func(f model.Field) bool { return holds(f.Value, is) })
}

func isGarbled(text string) bool { return strings.ContainsRune(text, utf8.RuneError) }

// displayForms are what engines, clouds and people print in place of a value.
var displayForms = []string{
	"[secret]", "[unknown]", "(sensitive)", "(sensitive value)", "<sensitive>", "<computed>", "(known after apply)", "<redacted>", "[redacted]",
}

func isDisplayForm(text string) bool {
	return len(text) > 3 && strings.Trim(text, "*") == "" ||
		slices.ContainsFunc(displayForms, func(form string) bool { return strings.EqualFold(form, text) })
}

func unwritableSide(side model.Side) string {
	for _, member := range side.Set {
		if why := unwritable("live value of "+member.Path.String(), member.Live); why != "" {
			return why
		}
	}
	return ""
}

func (s Subject) unrecordable() string {
	switch {
	case s.Resource.Importing:
		return "The resource has no state entry yet. Suppress it and import; then record it and drop the suppression."
	case !s.HasState:
		return "It needs the state: pass --state FILE."
	case s.Finding.Cause == model.CausePendingOperation:
		return ""
	default:
		return unwritable("planned value", s.property().Planned)
	}
}
