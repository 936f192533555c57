package pulumi

import (
	"bytes"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
)

// page is a file with its indentation and its mark for comments.
type page struct {
	*source.File
	level   string // one level of indentation
	comment string
}

// place returns spelled text as it reads on a line with the given indentation.
func (p page) place(text, indent string) string {
	text = strings.ReplaceAll(text, " \n", "\n")
	return strings.NewReplacer("\t", p.level, "\n", "\n"+indent).Replace(text)
}

func (p page) brackets(n *form.Node) syntax.Brackets {
	return syntax.Brackets{
		Notation: syntax.Notation{Comments: []string{p.comment}, Chained: n.Chained, Padded: n.Padded, NoTrailing: n.NoTrailing},
		File:     p.File, Start: n.Inside.Start, End: n.Inside.End, Level: p.level, IsList: n.Kind == form.Items,
		Count: len(n.Members), Member: func(i int) (int, int) { return n.Members[i].Start, n.Members[i].End },
	}
}

// tall reports whether n has its members on lines of their own.
func (p page) tall(n *form.Node) bool {
	if n.Kind == 0 && n.Op != form.Call {
		return p.Line(n.Inside.Start) != p.Line(n.Inside.End)
	}
	return p.brackets(n).Tall()
}

// levelIn returns how much deeper than n's first line its members are, if that is one level.
func (p page) levelIn(n *form.Node) (string, bool) {
	indent, ok := p.brackets(n).MemberIndent()
	level, deeper := strings.CutPrefix(indent, p.IndentAt(n.Inside.Start))
	return level, ok && deeper && slices.Contains([]string{"\t", "  ", "   ", "    "}, level)
}

// placeAll places each of the texts.
func (p page) placeAll(texts []string, indent string) []string {
	for i, text := range texts {
		texts[i] = p.place(text, indent)
	}
	return texts
}

// blanksBefore returns where the run of spaces and tabs that ends at offset starts.
func (p page) blanksBefore(offset int) int {
	return len(bytes.TrimRight(p.Bytes[:offset], " \t"))
}
