package syntax

import (
	"regexp"
	"testing"

	"example.com/settle/export/internal/code/source"
)

// Each member is a capital letter. A change drops the one at an index and adds N before another.
func TestRearrangeKeepsTheLayout(t *testing.T) {
	const none = -1
	for _, c := range []struct {
		text         string
		drop, before int
		want         string
	}{
		{"[]", none, 0, "[N]"},
		{"[A, B]", none, 0, "[N, A, B]"},
		{"[A, B]", 1, 2, "[A, N]"},
		{"[A, B, C, D, E]", 2, none, "[A, B, D, E]"},
		{"[A]", 0, 1, "[N]"},
		{"[\n  A,\n]", 0, none, "[]"},
		{"[\n  # why\n  A,\n]", 0, none, "[\n  # why\n]"},
		{"[\n  A,\n  B # why\n]", none, 2, "[\n  A,\n  B, # why\n  N\n]"},
		{"[\n  A,\n  B,\n  C\n]", none, 1, "[\n  A,\n  N,\n  B,\n  C\n]"},
		{"[A,\n # why\n B, C]", 0, none, "[\n # why\n B, C]"},
		{"{\n  A\n  B\n}", 1, 2, "{\n  A\n  N\n}"},
		{"{\n  A,\n}", none, 1, "{\n  A,\n  N,\n}"},
	} {
		node := &Node{Kind: List, File: source.NewFile("a", []byte(c.text)), End: len(c.text)}
		for _, at := range regexp.MustCompile("[A-Z]").FindAllStringIndex(c.text, -1) {
			node.Members = append(node.Members, Member{Start: at[0], End: at[1]})
		}
		var change Change
		if c.drop != none {
			change.Drop = map[int]bool{c.drop: true}
		}
		if c.before != none {
			change.Add = []Addition{{Before: c.before}}
		}
		notation := Notation{Comments: []string{"#"}, LinesSeparate: c.text[0] == '{', NoTrailing: true}
		got, err := source.Apply(node.File.Bytes, notation.Rearrange(node, change, func(Addition, string, bool) string { return "N" }))
		if err != nil || string(got) != c.want {
			t.Errorf("%q becomes %q, %v; want %q", c.text, got, err, c.want)
		}
	}
}
