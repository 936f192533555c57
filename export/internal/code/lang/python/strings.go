package python

import (
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/model"
)

var escapes = lex.Escapes{Letters: "av", Meanings: "\a\v", Octal: true, Hex: true, Joins: true, Stays: true}

// prefix returns the letters before a string's quotes, in lower case.
func prefix(text string) string {
	start := text[:min(len(text), 2)]
	return strings.ToLower(start[:len(start)-len(strings.TrimLeft(start, "rRbBuUfFtT"))])
}

func quoting(rest string) (lex.Quoting, bool) {
	letters := prefix(rest)
	if rest = rest[len(letters):]; rest == "" || len(letters) == 2 && !lex.Listed(letters, "rb br rf fr rt tr") {
		return lex.Quoting{}, false
	}
	q, ok := lex.Plain(rest)
	if !ok {
		return q, false
	}
	if triple := strings.Repeat(q.Close, 3); strings.HasPrefix(rest, triple) {
		q.Close, q.Multiline = triple, true
	}
	if q.Open = len(letters) + len(q.Close); strings.ContainsAny(letters, "ft") {
		q.Hole = "{"
	}
	return q, true
}

// text reads strings that stand side by side, which are one. With a comment between them, they are not replaced.
func (p *parser) text() *form.Node {
	start, certain, commented := p.Start(), true, false
	var parts []*form.Node
	var plain strings.Builder
	for p.Peek(0).Kind == lex.String {
		if p.Start() > start && strings.Contains(prefix(p.Peek(0).Text), "b") != strings.Contains(prefix(p.Peek(-1).Text), "b") {
			p.Fail("bytes and a string stand side by side")
		}
		commented = commented || p.Start() > start && strings.Contains(p.Text[p.End():p.Start()], "#")
		token := p.Next()
		for _, piece := range token.Pieces {
			text, ok := decode(prefix(token.Text), piece.Text)
			certain = certain && ok
			if plain.WriteString(text); piece.Hole != nil {
				hole := p.hole(piece)
				hole.Walk(func(n *form.Node) bool { // before Python 3.12, a hole takes neither the string's quotes nor a backslash
					n.Fixed = n.Fixed || n.Op != form.Name && n.Op != form.Field && n.Op != form.Index
					return true
				})
				parts = append(parts, lex.Text(plain.String()), hole)
				plain.Reset()
			}
		}
	}
	n := p.Literal(start, model.StringValue(plain.String()))
	if parts != nil {
		n = p.Node(form.Template, start, "", append(parts, lex.Text(plain.String()))...)
	}
	if n.Quote, n.Fixed = p.Text[p.End()-1], commented; !certain {
		return lex.Obscure(n)
	}
	return n
}

func decode(letters, text string) (string, bool) {
	if text = lex.Lines(text); strings.Contains(letters, "f") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "{{", "{"), "}}", "}")
	}
	switch {
	case strings.ContainsAny(letters, "bt"):
		return "", false
	case strings.Contains(letters, "r"):
		return text, true
	default:
		return escapes.Unescape(text)
	}
}

// hole reads an interpolation. Of the formats it follows only those that pad a number with zeros.
func (p *parser) hole(piece lex.Piece) (n *form.Node) {
	p.Within(piece.Hole, func() {
		n = p.expressions()
		if p.Accept("=") {
			n = form.Make(form.Opaque, "", n)
		}
		if p.Accept("!") && p.Next().Text != "s" {
			n = form.Make(form.Opaque, "", n)
		}
	})
	for _, nested := range piece.Nested {
		n = form.Make(form.Opaque, "", n, p.hole(nested))
	}
	switch width := strings.TrimSuffix(piece.Format, "d"); {
	case width == "":
		return n
	case len(width) == 2 && width[0] == '0' && '1' <= width[1] && width[1] <= '9':
		return form.Apply(form.Span{}, form.Printf, lex.Text("%"+width+"d"), n)
	default:
		return form.Make(form.Opaque, "", n)
	}
}
