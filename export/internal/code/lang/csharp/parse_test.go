package csharp

import (
	"strings"
	"testing"

	"example.com/settle/export/internal/code/lang/internal/langtest"
)

const grammar = "testdata/Grammar.cs"

func TestParsesEachForm(t *testing.T) { langtest.Accepts(t, Language(), grammar) }

func TestRefusesWhatIsNotCode(t *testing.T) {
	langtest.Refuses(t, Language(), map[string]string{
		"var a = new A { B = 1\n C = 2 };":                     `on line 2, "C" stands where "," belongs`,
		`var a = new A { B = { { "a", "b" } { "c", "d" } } };`: `"{" stands where "," belongs`,
		`F(1, );`:        `")" is not expected`,
		`A() B();`:       `"B" stands where ";" belongs`,
		`var a = $"{b";`: "never closed",
		"var a = " + strings.Repeat("new A { B = ", 1000) + strings.Repeat("}", 1000) + ";": "nests more than",
	})
}

func FuzzParse(f *testing.F) { langtest.Fuzz(f, Language(), grammar) }
