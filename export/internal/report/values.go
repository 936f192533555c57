package report

import (
	"cmp"
	"fmt"

	"example.com/settle/internal/base/printable"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// maxValue is how many characters of a value a report for people shows.
const maxValue = 400

// value is one line of an item's values. The path is empty unless the item is a pair.
type value struct{ label, path, text string }

func (v value) withPath() string {
	if v.path == "" {
		return v.text
	}
	return v.path + " = " + v.text
}

func appendValues(values []value, p model.Property, inPair bool) []value {
	live, planned := p.Live.String(), p.Planned.String()
	if a, b := cmp.Or(document(p.Live), live), cmp.Or(document(p.Planned), planned); a != b {
		live, planned = a, b // unless only the spacing differs, which is then what to show
	}
	same, path := live == planned, ""
	live, planned = contrast(live, planned)
	if inPair {
		if path = printable.Line(p.Path.String()); same {
			return append(values, value{"value", path, live})
		}
	}
	return append(values, value{"live", path, live}, value{"planned", path, planned})
}

func typedValue(d model.Decision) string { return clip([]rune(secret.Scrub(d.Value.String())), 0) }

// document renders a string that holds JSON as that JSON, without a layer of escapes. It is empty for any other value.
func document(v model.Value) string {
	if parsed := v.Document(); !parsed.Unset() {
		return "json " + parsed.String()
	}
	return ""
}

// contrast shortens two long values so that the first place where they differ stays in view.
func contrast(live, planned string) (string, string) {
	if len(live) <= maxValue && len(planned) <= maxValue {
		return printable.Line(live), printable.Line(planned)
	}
	a, b := []rune(live), []rune(planned)
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	from := 0
	if same > maxValue/2 && max(len(a), len(b)) > maxValue {
		from = same - maxValue/4
	}
	return printable.Line(clip(a, from)), printable.Line(clip(b, from))
}

func clip(text []rune, from int) string {
	to := min(len(text), from+maxValue)
	shown := string(text[from:to])
	if from > 0 {
		shown = "... " + shown
	}
	if to < len(text) {
		shown += fmt.Sprintf(" ... (%d more characters)", len(text)-to)
	}
	return shown
}
