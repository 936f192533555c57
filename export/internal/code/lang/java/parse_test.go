package java

import (
	"strings"
	"testing"

	"example.com/settle/export/internal/code/lang/internal/langtest"
)

const grammar = "testdata/Grammar.java"

func TestParsesEachForm(t *testing.T) { langtest.Accepts(t, Language(), grammar) }

func TestRefusesWhatIsNotCode(t *testing.T) {
	langtest.Refuses(t, Language(), map[string]string{
		"class A { int a = f(1\n 2); }":                        `on line 2, a number stands where "," belongs`,
		`class A { int a = f(1, ); }`:                          `")" is not expected`,
		`class A { void f() { a() b(); } }`:                    `"b" stands where ";" belongs`,
		`class A { Object a = A.builder().a(1)b(2).build(); }`: `"b" stands`,
		`class A { /* `:                                        "a comment is never closed",
		"class A { int a = " + strings.Repeat("(", 1000) + strings.Repeat(")", 1000) + "; }": "nests more than",
		"class A { int a = " + strings.Repeat("a<", 1000) + "; }":                            "nests more than",
	})
}

func FuzzParse(f *testing.F) { langtest.Fuzz(f, Language(), grammar) }
