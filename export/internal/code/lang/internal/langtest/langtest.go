// Package langtest holds what the tests of the languages' parsers share.
package langtest

import (
	"os"
	"strings"
	"testing"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/source"
)

func parse(language *form.Language, code string) (*form.Unit, error) {
	return language.Parse(nil, source.NewFile("main"+language.Suffixes[0], []byte(code)))
}

func sample(t testing.TB, name string) string {
	code, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(code)
}

// Accepts checks that a file parses, also as Windows saves it, and that no range in it is out of place.
func Accepts(t *testing.T, language *form.Language, name string) {
	code := sample(t, name)
	for _, code := range []string{code, source.BOM + strings.ReplaceAll(code, "\n", "\r\n")} {
		unit, err := parse(language, code)
		if err != nil {
			t.Fatal(err)
		}
		checkRanges(t, unit)
	}
}

// Refuses checks that each piece of code fails to parse, for a cause that the error holds.
func Refuses(t *testing.T, language *form.Language, causes map[string]string) {
	for code, cause := range causes {
		if _, err := parse(language, code); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.60q gives the error %v, want one with %q", code, err, cause)
		}
	}
}

// Fuzz checks that no variant of a file makes the parser panic or give a range that is out of place.
func Fuzz(f *testing.F, language *form.Language, name string) {
	code := sample(f, name)
	f.Add(code)
	for paragraph := range strings.SplitSeq(code, "\n\n") {
		f.Add(paragraph)
	}
	f.Fuzz(func(t *testing.T, code string) {
		if unit, err := parse(language, code); err == nil {
			checkRanges(t, unit)
		}
	})
}

func checkRanges(t *testing.T, unit *form.Unit) {
	form.Make(form.Sequence, "", unit.Imports, unit.Body, unit.Start).Walk(func(n *form.Node) bool {
		if n.Written() && (n.Start < 0 || n.End > len(unit.File.Bytes)) {
			t.Fatalf("a node lies at %v, outside the file", n.Span)
		}
		if n.Inside.End == 0 || n.Op != form.List && n.Op != form.Object && n.Op != form.Call {
			return true
		}
		at := n.Inside.Start
		for _, m := range n.Members {
			if m.End > 0 && (m.Start < at || m.End > n.Inside.End) {
				t.Fatalf("a member of %q lies at %v, out of order", unit.File.Text(n.Start, n.End), m.Span)
			}
			at = max(at, m.End)
		}
		return true
	})
}
