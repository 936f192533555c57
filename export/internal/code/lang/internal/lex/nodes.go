package lex

import (
	"math/big"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/model"
)

// Span returns the range from start to the end of the last token taken.
func (c *Cursor) Span(start int) form.Span { return form.Span{Start: start, End: c.End()} }

// Node returns a node that starts at start and ends with the last token taken.
func (c *Cursor) Node(op form.Op, start int, name string, kids ...*form.Node) *form.Node {
	if op == form.Opaque || op == form.Sequence || op == form.Block {
		kids = slices.DeleteFunc(kids, func(kid *form.Node) bool { return kid == nil })
	}
	return &form.Node{Op: op, Span: c.Span(start), Name: name, Kids: kids}
}

// Identifier reads a name. The @ with which C# takes a keyword for one is no part of it.
func (c *Cursor) Identifier() *form.Node {
	if !c.IsName(0) {
		c.Unexpected()
	}
	token := c.Next()
	return c.Node(form.Name, token.Start, strings.TrimPrefix(token.Text, "@"))
}

// Literal returns the node of a literal that ends with the last token taken. An absent value makes it opaque.
func (c *Cursor) Literal(start int, value model.Value) *form.Node {
	if value.Kind() == model.Absent {
		return c.Node(form.Opaque, start, "")
	}
	return &form.Node{Op: form.Literal, Span: c.Span(start), Value: value}
}

// Members reads an opening bracket, members with commas between them, and the closing bracket.
func (c *Cursor) Members(n *form.Node, member func() form.Member) *form.Node {
	closing := c.Peek(c.Peek(0).Reach)
	n.Inside = form.Span{Start: c.Next().End, End: closing.Start}
	for c.Start() < closing.Start {
		start := c.Start()
		m := member()
		m.Span = form.Span{Start: start, End: max(start, c.End())} // a gap in a list takes no token
		if n.Members = append(n.Members, m); c.Start() < closing.Start {
			if c.Expect(","); n.NoTrailing && c.Start() == closing.Start {
				c.Unexpected()
			}
		}
	}
	n.End = c.Expect(closing.Text).End
	return n
}

// Quoted reads a string. decode returns what a piece of it stands for, and hole reads an interpolation.
// Unless both are certain throughout, the node is opaque.
func (c *Cursor) Quoted(decode func(Token, string) (string, bool), hole func() (*form.Node, bool)) *form.Node {
	token, certain := c.Next(), true
	var parts []*form.Node
	for _, piece := range token.Pieces {
		text, ok := decode(token, piece.Text)
		if parts, certain = append(parts, Text(text)), certain && ok && piece.Format == ""; piece.Hole != nil {
			c.Within(piece.Hole, func() {
				n, ok := hole()
				parts, certain = append(parts, n), certain && ok
			})
		}
	}
	switch {
	case !certain:
		return c.Node(form.Opaque, token.Start, "", parts...)
	case len(parts) > 1:
		return c.Node(form.Template, token.Start, "", parts...)
	default:
		return c.Literal(token.Start, parts[0].Value)
	}
}

// Negate returns the node of a minus sign at start and its operand, which is one literal for a number.
func (c *Cursor) Negate(start int, operand *form.Node) *form.Node {
	if operand.Op != form.Literal || operand.Value.Kind() != model.Number || strings.HasPrefix(operand.Value.Text(), "-") {
		return c.Node(form.Operator, start, "-", operand)
	}
	n := c.Literal(start, model.NumberValue("-"+operand.Value.Text()))
	n.Type = operand.Type
	return n
}

// Numeral returns the value of a number as code spells it, without a suffix, or an absent value.
func Numeral(text string) model.Value {
	if whole, ok := new(big.Int).SetString(text, 0); ok && len(text) < 100 {
		return model.NumberValue(whole.String())
	}
	digits, exponent, scaled := strings.Cut(strings.ToLower(strings.ReplaceAll(text, "_", "")), "e")
	whole, fraction, _ := strings.Cut(digits, ".")
	if text = strings.TrimLeft(whole, "0"); text == "" {
		text = "0"
	}
	if fraction != "" {
		text += "." + fraction
	}
	if scaled {
		text += "e" + exponent
	}
	if value := model.NumberValue(text); value.Kind() == model.Number {
		return value
	}
	return model.Value{}
}

// Text returns a made-up string.
func Text(text string) *form.Node { return form.Constant(model.StringValue(text)) }

// Keyed returns the member of a map with that key.
func Keyed(key, value *form.Node) form.Member {
	if key.Op == form.Literal && key.Value.Kind() == model.String && key.Value.Text() != "" {
		return form.Member{Key: key.Value.Text(), Value: value}
	}
	return form.Member{Computed: key, Value: value}
}

// Dotted returns the text of a name and its fields, or "" for anything else.
func Dotted(n *form.Node) string {
	var parts []string
	for ; n != nil && n.Op == form.Field; n = n.Kids[0] {
		parts = append(parts, n.Name)
	}
	if n == nil || n.Op != form.Name {
		return ""
	}
	parts = append(parts, n.Name)
	slices.Reverse(parts)
	return strings.Join(parts, ".")
}

// Path returns the made-up fields of a node, whose names have dots between them.
func Path(n *form.Node, dotted string) *form.Node {
	for name := range strings.FieldsFuncSeq(dotted, func(r rune) bool { return r == '.' }) {
		n = form.Make(form.Field, name, n)
	}
	return n
}

// Reference returns the made-up expression for a dotted name.
func Reference(dotted string) *form.Node {
	first, rest, _ := strings.Cut(dotted, ".")
	return Path(form.Make(form.Name, first), rest)
}

// CutLast cuts a dotted name before its last part.
func CutLast(dotted string) (qualifier, name string) {
	i := strings.LastIndexByte(dotted, '.')
	return dotted[:max(i, 0)], dotted[i+1:]
}

// Listed reports whether word is among the words, which have spaces between them.
func Listed(word, words string) bool {
	for listed := range strings.FieldsSeq(words) {
		if listed == word {
			return true
		}
	}
	return false
}

// Set returns the words, which have spaces between them.
func Set(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// Builtins turns lists of names, with spaces between them, into a table.
func Builtins(names map[form.Builtin]string) map[string]form.Builtin {
	table := map[string]form.Builtin{}
	for builtin, list := range names {
		for name := range strings.FieldsSeq(list) {
			table[name] = builtin
		}
	}
	return table
}

// Obscure turns a node into an opaque one that holds all its parts.
func Obscure(n *form.Node) *form.Node {
	kids := slices.Clone(n.Kids)
	for _, member := range n.Members {
		kids = append(kids, member.Computed, member.Value)
	}
	return &form.Node{Span: n.Span, Kids: slices.DeleteFunc(kids, func(kid *form.Node) bool { return kid == nil })}
}

// Leaves reports whether a case ends so that the next one does not run.
func Leaves(n *form.Node) bool {
	for (n.Op == form.Sequence || n.Op == form.Block) && len(n.Kids) > 0 {
		n = n.Kids[len(n.Kids)-1]
	}
	return n.Op == form.Break || n.Op == form.Return || n.Op == form.Throw || n.Op == form.Continue
}

// Inferred is the Type of a variable that gets its type from its value. Without one, the trail would
// carry there the type of whatever the variable is given to.
const Inferred = "var"
