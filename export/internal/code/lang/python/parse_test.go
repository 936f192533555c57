package python

import (
	"strings"
	"testing"

	"example.com/settle/export/internal/code/lang/internal/langtest"
)

const grammar = "testdata/grammar.py"

func TestParsesEachForm(t *testing.T) { langtest.Accepts(t, Language(), grammar) }

func TestRefusesWhatIsNotCode(t *testing.T) {
	langtest.Refuses(t, Language(), map[string]string{
		"f(a=1\n  b=2)":           `on line 2, "b" stands where "," belongs`,
		`x = {"a": "b" "c": "d"}`: `":" stands where "," belongs`,
		`f(a=1, a=2)`:             "the keyword a is repeated",
		`f(a=1, 2)`:               "without a keyword",
		`x = {"a": 1, "b"}`:       "is not expected",
		`f(1 "hunter2")`:          "a string stands",
		"if x:\npass":             "an indented block is missing",
		"if x:\n    a\n  b":       "the indentation matches no block",
		`f() = 1`:                 "cannot be assigned to",
		`x = "a`:                  "a string is never closed",
		`x = (]`:                  "closes nothing",
		strings.Repeat("(", 1000) + strings.Repeat(")", 1000): "nests more than",
		"x" + strings.Repeat("+x", 10_000):                    "chains more than",
	})
}

func FuzzParse(f *testing.F) { langtest.Fuzz(f, Language(), grammar) }
