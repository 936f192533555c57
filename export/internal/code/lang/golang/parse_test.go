package golang

import (
	"strings"
	"testing"

	"example.com/settle/export/internal/code/lang/internal/langtest"
)

const grammar = "testdata/grammar.go.txt"

func TestParsesEachForm(t *testing.T) { langtest.Accepts(t, Language(), grammar) }

func TestRefusesWhatIsNotCode(t *testing.T) {
	langtest.Refuses(t, Language(), map[string]string{
		"package p\nvar a = T{\nA: 1\nB: 2,\n}":               "on line 3, missing ','",
		"package p\nvar a = 1" + strings.Repeat("+1", 10_000): "nests more than",
	})
}

func FuzzParse(f *testing.F) { langtest.Fuzz(f, Language(), grammar) }
