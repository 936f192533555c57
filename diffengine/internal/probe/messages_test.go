package probe

import (
	"slices"
	"testing"

	"example.com/settle/diffengine/internal/probe/tfplugin"
)

func TestParsePaths(t *testing.T) {
	for text, want := range map[string][]string{
		"a.0.b,c":                           {"a.b", "c"},
		"a[0].b.<.c,a[*].d":                 {"a.c", "a.d"},
		"a[0].b[0].c.<.<.<.d":               {"a.d"},
		`a[Value({"x":["1","2"],"y":1})].b`: {"a.b"},
		`a["k.v"].b, c`:                     {"a.b", "c"},
		"a[":                                {"a["},
	} {
		if got := parsePaths(text); !slices.Equal(got, want) {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func FuzzParseRelation(f *testing.F) {
	f.Add(`"a.0.b": conflicts with c`)
	f.Add(`Attribute "a[0].<" cannot be specified when "]" is specified`)
	f.Fuzz(func(t *testing.T, detail string) {
		if r, ok := parseRelation(tfplugin.Diagnostic{Detail: detail}); ok && (len(r.members) == 0 || !slices.IsSorted(r.members)) {
			t.Errorf("members are %q", r.members)
		}
	})
}
