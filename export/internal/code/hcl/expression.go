package hcl

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/tree"
	"example.com/settle/model"
)

// expression is the syntax of what follows an equals sign.
type expression struct{ *code }

func (e expression) Replace(node *tree.Node, value model.Value) ([]source.Splice, error) {
	if e.isHeredoc(node) && value.Kind() == model.String {
		if text, ok := e.asHeredoc(node, value); ok {
			return node.Overwrite(text), nil
		}
	}
	return node.Overwrite(e.speller().value(value, e.file.IndentAt(node.Start))), nil
}

// asHeredoc writes a string between the markers of the heredoc at node, if they can carry it.
func (e expression) asHeredoc(node *tree.Node, value model.Value) (string, bool) {
	newline := e.origin.file.Newline()
	if strings.ContainsFunc(value.Text(), func(r rune) bool { return !unicode.IsPrint(r) && !strings.ContainsRune("\t"+newline, r) }) {
		return "", false
	}
	opening := e.file.Text(node.Start, e.file.LineEnd(node.Start))
	closing := e.file.Text(e.file.LineStart(node.End-1), node.End)
	indent := ""
	if strings.HasPrefix(opening, "<<-") {
		indent = e.file.IndentAt(e.file.NextLine(node.Start))
	}
	var text strings.Builder
	text.WriteString(opening + newline)
	for line := range strings.Lines(escapeTemplate(value.Text())) {
		content, whole := strings.CutSuffix(line, newline)
		if !whole {
			return "", false
		}
		if strings.TrimSpace(content) != "" {
			text.WriteString(indent)
		}
		text.WriteString(line)
	}
	text.WriteString(closing)
	parsed, diagnostics := hclsyntax.ParseExpression([]byte(text.String()+newline), "", hcl.InitialPos)
	if diagnostics.HasErrors() {
		return "", false
	}
	read, _ := constant(parsed)
	return text.String(), read.Equal(value)
}

func (e expression) Rearrange(node *tree.Node, change tree.Change) ([]source.Splice, error) {
	s := e.speller()
	width := 0
	if node.Kind == tree.Object {
		width = e.alignment(node.Members)
	}
	brackets := e.brackets(node, func(add tree.Addition, indent string, oneLine bool) (string, error) {
		text := inline(add.Value)
		if !oneLine || len(text) > maxInline && len(node.Members) == 0 && node.Kind == tree.List {
			text = s.value(add.Value, indent)
		}
		if node.Kind == tree.List {
			return text, nil
		}
		return pair{e.keyLike(node, add.Name), text}.padded(width), nil
	})
	return brackets.Rearrange(change)
}

func (c *code) brackets(node *tree.Node, spell func(tree.Addition, string, bool) (string, error)) tree.Brackets {
	brackets := tree.Brackets{File: c.file, Node: node, Spell: spell}
	if node.Kind == tree.Object {
		brackets.LinesSeparate, brackets.Pad = true, " "
	}
	return brackets
}

// keyLike quotes a key if the object quotes even those that need it not.
func (e expression) keyLike(object *tree.Node, name string) string {
	if len(object.Members) > 0 {
		if first := object.Members[0]; isName(first.Name) && e.file.Bytes[first.Start] == '"' {
			return quote(name)
		}
	}
	return spellKey(name)
}

// alignment returns the width to which the last of the members pads its key, or 0 if a line after
// it would not line up with it.
func (c *code) alignment(members []tree.Member) int {
	if len(members) == 0 {
		return 0
	}
	last := members[len(members)-1]
	width := c.keyWidth(last)
	if len(members) > 1 {
		previous := members[len(members)-2]
		if other := c.keyWidth(previous); other != 0 && other != width && c.adjacent(previous, last) {
			return 0
		}
	}
	return width
}

func (c *code) adjacent(first, second tree.Member) bool {
	return c.file.Line(first.End-1)+1 == c.file.Line(second.Start)
}

// keyWidth returns the width of a key with its padding, or 0 if the formatter does not align it.
func (c *code) keyWidth(member tree.Member) int {
	expr, ok := c.expressions[member.Node]
	if !ok || !c.file.StartsLine(member.Start) || c.file.Line(member.Start) != c.file.Line(member.End-1) && !c.isHeredoc(member.Node) {
		return 0
	}
	key, _ := strings.CutSuffix(c.file.Text(member.Start, c.span(expr).Start), " = ")
	if strings.HasSuffix(strings.TrimSpace(key), ":") || strings.HasSuffix(strings.TrimSpace(key), "=") {
		return 0
	}
	return utf8.RuneCountInString(key)
}

// merged is the syntax of a call of merge. New keys go last, where nothing overrides them.
type merged struct {
	expression
	last *tree.Node // the last argument, if it is written out
	end  int        // of the last argument
}

func (m merged) Rearrange(_ *tree.Node, change tree.Change) ([]source.Splice, error) {
	var fields []model.Field
	for _, add := range change.Add {
		fields = append(fields, add.Field)
	}
	if m.last != nil {
		return m.expression.Rearrange(m.last, m.last.Append(fields...))
	}
	return []source.Splice{tree.Insert(m.end, ", "+inline(model.ObjectValue(fields...)))}, nil
}
