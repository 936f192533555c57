package scan_test

import (
	"strings"
	"testing"

	"example.com/settle/export/internal/code/scan"
)

var plain = scan.Syntax{Quoting: func(rest string, _ scan.Run) (scan.Quoting, bool) { return scan.Plain(rest) }}

func TestScanNamesTheFault(t *testing.T) {
	for code, want := range map[string]string{
		"a\n(b]":                     "on line 2, a ( is never closed",
		"a)":                         "on line 1, a ) closes nothing",
		"\n\n'a\n'":                  "on line 3, a string is never closed",
		`"a\`:                        "on line 1, a string is never closed",
		"/*/":                        "on line 1, a comment is never closed",
		strings.Repeat("[", 100_000): "on line 1, brackets nest more than 200 deep",
	} {
		if _, err := plain.Scan(code); err == nil || err.Error() != want {
			t.Errorf("%.20q: got %v, want %s", code, err, want)
		}
	}
}

func TestSplit(t *testing.T) {
	for code, want := range map[string]int{
		"a, b,":                 2,
		"f<a, b<c, d>>(e, f)":   1,
		"a < b, c > d":          2,
		"a: b<c, d: e>f":        2,
		"k=lambda a, b: a, c=1": 2,
		"lambda, b":             2,
		"'a, b' /* , */":        1,
	} {
		tokens, err := plain.Scan(code)
		if got := len(tokens.Split()); err != nil || got != want {
			t.Errorf("%s: got %d parts and %v, want %d", code, got, err, want)
		}
	}
}

func TestUnescape(t *testing.T) {
	if got, ok := scan.Unescape(`a\n\\n\"\u00e9\ud83d\ude00\U0001F600`); !ok || got != "a\n\\n\"é😀😀" {
		t.Errorf("got %q, %v", got, ok)
	}
	for _, text := range []string{`\x41`, `\101`, `\u12`, `\N{DASH}`, `\`} {
		if got, ok := scan.Unescape(text); ok {
			t.Errorf("%s reads as %q, although the languages differ on it", text, got)
		}
	}
}
