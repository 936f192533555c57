package hcl

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/model"
)

// expression prints what follows an equals sign.
type expression struct {
	*code
	expr hclsyntax.Expression
}

func (e expression) Replace(node *syntax.Node, w syntax.Written) ([]source.Splice, error) {
	value := likeWritten(w, node.Value)
	if e.isHeredoc(node) && value.Kind() == model.String {
		if text, ok := e.asHeredoc(node, value); ok {
			return node.Overwrite(text), nil
		}
	}
	return node.Overwrite(e.speller().value(value, e.file.IndentAt(node.Start))), nil
}

// likeWritten keeps a number or a bool unquoted where the author wrote one and the engine converts it.
func likeWritten(w syntax.Written, written model.Value) model.Value {
	value := w.Value
	if w.For != nil && (w.For.Old.Kind() == model.Number || w.For.Old.Kind() == model.Bool) || slices.Contains(w.Path, reconcile.Inside) && w.Old.Kind() == written.Kind() {
		return value // it arrives as it is written, so the engine converts nothing
	}
	if plain, err := model.ParseValue(value.Text()); err == nil && value.Kind() == model.String && written.Kind() != model.String &&
		plain.Kind() == written.Kind() && inline(plain) == toModel(toCty(plain)).Text() && inline(plain) == value.Text() {
		return plain
	}
	return value
}

// asHeredoc writes a string between the markers of the heredoc at node, if they can carry it.
func (e expression) asHeredoc(node *syntax.Node, value model.Value) (string, bool) {
	newline := e.file.Newline()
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
	parsed, diagnostics := parseBytes([]byte("x = "+text.String()+newline), "")
	if diagnostics.HasErrors() {
		return "", false
	}
	read, _ := constant(parsed.Body.(*hclsyntax.Body).Attributes["x"].Expr)
	return text.String(), read.Equal(value)
}

func (e expression) Rearrange(node *syntax.Node, change syntax.Change) ([]source.Splice, error) {
	if _, list := e.lifecycle(); list == node {
		return e.entries(node, change)
	}
	s := e.speller()
	width := 0
	if node.Kind == syntax.Object {
		width = e.alignment(node.Members)
	}
	return notation(node).Rearrange(node, change, func(add syntax.Addition, indent string, oneLine bool) string {
		text := inline(add.Value)
		if !oneLine || len(text) > maxInline && len(node.Members) == 0 && node.Kind == syntax.List {
			text = s.value(add.Value, indent)
		}
		if node.Kind == syntax.List {
			return text
		}
		return pair{e.keyLike(node, add.Name), text}.padded(width)
	}), nil
}

func notation(node *syntax.Node) syntax.Notation {
	isObject := node.Kind == syntax.Object
	return syntax.Notation{Comments: []string{"#", "//"}, LinesSeparate: isObject, Padded: isObject, NoTrailing: true}
}

// keyLike quotes a key if the object quotes even those that need it not.
func (e expression) keyLike(object *syntax.Node, name string) string {
	if len(object.Members) > 0 {
		if first := object.Members[0]; isName(first.Name) && e.file.Bytes[first.Start] == '"' {
			return quote(name)
		}
	}
	return spellKey(name)
}

// alignment returns the width to which the last of the members pads its key, or 0 if a line after
// it would not line up with it.
func (c *code) alignment(members []syntax.Member) int {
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

func (c *code) adjacent(first, second syntax.Member) bool {
	return c.file.Line(first.End-1)+1 == c.file.Line(second.Start)
}

// keyWidth returns the width of a key with its padding, or 0 if the formatter does not align it.
func (c *code) keyWidth(member syntax.Member) int {
	value, ok := c.values[member.Node]
	if !ok || !c.file.StartsLine(member.Start) || c.file.Line(member.Start) != c.file.Line(member.End-1) && !c.isHeredoc(member.Node) {
		return 0
	}
	key, _ := strings.CutSuffix(c.file.Text(member.Start, value), " = ")
	if strings.HasSuffix(strings.TrimSpace(key), ":") || strings.HasSuffix(strings.TrimSpace(key), "=") {
		return 0
	}
	return utf8.RuneCountInString(key)
}

// entries adds references to a list of them, with a line for each if its one line would grow too long.
func (e expression) entries(node *syntax.Node, change syntax.Change) ([]source.Splice, error) {
	var entries []string
	for _, member := range node.Members {
		entries = append(entries, e.file.Text(member.Start, member.End))
	}
	for _, add := range change.Add {
		entries = append(entries, add.Value.Text())
	}
	text, written := e.speller().references(entries, e.file.IndentAt(node.Start)), e.file.Text(node.Start, node.End)
	if strings.Contains(text, "\n") && !strings.Contains(written, "\n") && !strings.Contains(written, "/*") {
		return node.Overwrite(text), nil
	}
	return notation(node).Rearrange(node, change, func(add syntax.Addition, _ string, _ bool) string { return add.Value.Text() }), nil
}

// Override lays keys over a map with merge, and takes keys out with a loop.
func (e expression) Override(node *syntax.Node, cases []syntax.Case) ([]source.Splice, error) {
	before, after := omitting(cases)
	if cases = slices.DeleteFunc(slices.Clone(cases), func(c syntax.Case) bool { return len(c.Omits) > 0 && c.Value.Empty() }); len(cases) == 0 {
		return []source.Splice{source.Insert(node.Start, before), source.Insert(node.End, after)}, nil
	}
	added := ""
	if cases[0].When.Subject == "" {
		added, cases = ", "+inline(cases[0].Value), cases[1:]
	}
	if len(cases) > 0 {
		added += ", " + choice(cases, "{}")
	}
	if call, ok := e.expr.(*hclsyntax.FunctionCallExpr); ok && call.Name == "merge" && len(call.Args) > 0 && !call.ExpandFinal {
		return []source.Splice{source.Insert(e.span(call.Args[len(call.Args)-1]).End, added)}, nil
	}
	return []source.Splice{source.Insert(node.Start, "merge("+before), source.Insert(node.End, after+added+")")}, nil
}

// omitting returns what goes around a map to leave out the cases' keys, each where its condition holds.
func omitting(cases []syntax.Case) (before, after string) {
	var dropped []string
	for _, c := range cases {
		for _, key := range c.Omits {
			dropped = append(dropped, "!("+spellCondition(c.When, true)+" && k == "+quote(key)+")")
		}
	}
	if len(dropped) == 0 {
		return "", ""
	}
	return "{ for k, v in ", " : k => v if " + strings.Join(dropped, " && ") + " }"
}

// Except puts conditions in front of an expression.
func (e expression) Except(node *syntax.Node, cases []syntax.Case) ([]source.Splice, error) {
	if text, ok := asComparison(cases, node.Value); ok {
		return node.Overwrite(text), nil
	}
	if c := cases[0]; len(cases) == 1 && c.Value.Kind() == model.Bool && e.file.Text(node.Start, node.End) == spellCondition(c.When, !c.Value.True()) {
		return node.Overwrite(inline(c.Value)), nil // it has that value for all others
	}
	if _, isTest := testIn(e.expr); isTest && len(cases) == 1 && cases[0].Value.Kind() == model.Bool {
		holds, operator := cases[0].Value.True(), " && "
		if holds {
			operator = " || "
		}
		return []source.Splice{source.Insert(node.Start, spellCondition(cases[0].When, holds)+operator)}, nil
	}
	before, after, _ := strings.Cut(choice(cases, "\x00"), "\x00")
	if _, constant := constant(e.expr); after != "" && !constant && node.Kind == syntax.Expression && len(cases) == 1 {
		before, after = chain(cases), "" // lookup evaluates its default, which may fail for these instances
	}
	if call, ok := e.expr.(*hclsyntax.FunctionCallExpr); ok && call.Name == "jsonencode" && len(cases) == 1 && cases[0].Value.Document().Kind().Nested() {
		c := cases[0]
		before = spellCondition(c.When, true) + " ? jsonencode(" + e.speller().value(c.Value.Document(), e.file.IndentAt(node.Start)) + ") : "
	}
	if e.isHeredoc(node) && after != "" {
		after = "\n" + e.file.IndentAt(node.Start) + after
	}
	return []source.Splice{source.Insert(node.Start, before), source.Insert(node.End, after)}, nil
}

// asComparison writes a choice between true and false as its condition alone.
func asComparison(cases []syntax.Case, fallback model.Value) (string, bool) {
	c := cases[0]
	if len(cases) > 1 || c.Value.Kind() != model.Bool || fallback.Kind() != model.Bool || c.Value.True() == fallback.True() {
		return "", false
	}
	return spellCondition(c.When, c.Value.True()), true
}

// spellCondition writes that a condition holds, or that it does not.
func spellCondition(when syntax.Condition, holds bool) string {
	if holds {
		return when.Subject + " == " + inline(when.Key)
	}
	return when.Subject + " != " + inline(when.Key)
}

// choice writes an expression that gives each case's value, and otherwise the fallback. A table is
// shorter for several cases, and takes values whose types differ.
func choice(cases []syntax.Case, fallback string) string {
	subject := cases[0].When.Subject
	if slices.ContainsFunc(cases, func(c syntax.Case) bool { return c.When.Subject != subject }) || len(cases) == 1 && len(cases[0].Value.Fields()) == 0 {
		return chain(cases) + fallback
	}
	rows := make([]model.Field, len(cases))
	for i, c := range cases {
		rows[i] = model.Field{Name: c.When.Key.Text(), Value: c.Value}
	}
	return "lookup(" + inline(model.ObjectValue(rows...)) + ", " + subject + ", " + fallback + ")"
}

func chain(cases []syntax.Case) string {
	var text strings.Builder
	for _, c := range cases {
		text.WriteString(spellCondition(c.When, true) + " ? " + inline(c.Value) + " : ")
	}
	return text.String()
}

// templateText prints the plain text between a template's interpolations.
type templateText struct{ quoted bool }

func (t templateText) Replace(node *syntax.Node, w syntax.Written) ([]source.Splice, error) {
	if t.quoted {
		text := quote(w.Value.Text())
		return node.Overwrite(text[1 : len(text)-1]), nil
	}
	// The lines of a heredoc may be indented, so only the line that changes is looked for.
	old, wanted, written := node.Value.Text(), w.Value.Text(), node.File.Text(node.Start, node.End)
	prefix, suffix := reconcile.SharedEnds(old, wanted)
	prefix = strings.LastIndexByte(old[:prefix], '\n') + 1
	line := 0
	for range strings.Count(old[:prefix], "\n") {
		line += strings.IndexByte(written[line:], '\n') + 1
	}
	gone := escapeTemplate(old[prefix : len(old)-suffix])
	at := strings.Index(written[line:], gone)
	if at < 0 {
		return node.Overwrite(escapeTemplate(wanted)), nil
	}
	start := node.Start + line + at
	return []source.Splice{{Start: start, End: start + len(gone), Text: escapeTemplate(wanted[prefix : len(wanted)-suffix])}}, nil
}

func (templateText) Rearrange(*syntax.Node, syntax.Change) ([]source.Splice, error) {
	return nil, errArgument
}
