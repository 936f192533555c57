package message_test

import (
	"fmt"
	"slices"
	"testing"

	"example.com/settle/diffengine/internal/message"
)

func TestPaths(t *testing.T) {
	for text, want := range map[string][]string{
		"a.0.b,c":                           {"a.0.b", "c"},
		"a[1].b.<.c,a[*].d":                 {"a.1.c", "a.0.d"},
		"a[0].b[0].c.<.<.<.d":               {"a.0.d"},
		`a[Value({"x":["1","2"],"y":1})].b`: {"a.0.b"},
		`a["k.v"].b, c`:                     {"a.0.b", "c"},
		"a[":                                {"a["},
	} {
		if got := message.Paths(text); !slices.Equal(got, want) {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestRelations(t *testing.T) {
	for text, want := range map[string]string{
		`"a": conflicts with b.0.c.`: "[{0 a [a b.0.c] [] false false}]",
		"\"a\": only one of `a,b,c` can be specified, but `a,c` were specified.":                        "[{1 a [a b c] [a c] false false}]",
		"\"b\": one of `a,b` must be specified":                                                         "[{2 b [b a] [] true false}]",
		`Attribute "x[0].b" must be specified when "x[0].a" is specified`:                               "[{3 x.0.a [x.0.a x.0.b] [] false false}]",
		`2 attributes specified when one (and only one) of [x[0].a.<.b] is required`:                    "[{1 x.0.a [x.0.a x.0.b] [] false false}]",
		`These attributes must be configured together: [cert,key]`:                                      "[{4  [cert key] [] false false}]",
		`Missing Attribute Configuration Exactly one of these attributes must be configured: [a,b] [x]`: "[{1  [a b] [] true false}]",
		"`a` cannot be set with `b`":                                                                    "[{0 a [a b] [] false true}]",
		"`a` cannot be set when `b` is false":                                                           "[]",
	} {
		if got := fmt.Sprint(message.Relations(text, "")); got != want {
			t.Errorf("%s gives %s, want %s", text, got, want)
		}
	}
}

func FuzzRelations(f *testing.F) {
	f.Add(`"a.0.b": conflicts with c`)
	f.Add(`Attribute "a[0].<" cannot be specified when "]" is specified`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, r := range message.Relations(text, "") {
			if len(r.Members) == 0 || slices.Contains(r.Members, "") {
				t.Errorf("members are %q", r.Members)
			}
		}
	})
}
