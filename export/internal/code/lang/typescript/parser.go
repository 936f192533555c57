package typescript

import (
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

var (
	syntax = lex.Syntax{
		Script: true, Sigils: "$#", Steps: 4, Quoting: quoting,
		// The parser joins what starts with ">", which also ends types.
		Marks: strings.Fields("... === !== **= <<= &&= ||= ??= => == != <= ++ -- << && || ?? ?. ** += -= *= /= %= &= |= ^="),
		Reserved: lex.Set(`break case catch class const continue debugger default delete do else enum export extends false
			finally for function if import in instanceof new null return super switch this throw true try typeof var void while with`),
	}
	escapes = lex.Escapes{Letters: "v0", Meanings: "\v\x00", Hex: true, Joins: true, Drops: true, Braces: true}
)

func quoting(rest string) (lex.Quoting, bool) {
	if rest[0] == '`' {
		return lex.Quoting{Open: 1, Close: "`", Multiline: true, Backslash: true, Hole: "${"}, true
	}
	return lex.Plain(rest)
}

// parser reads a file from left to right and lowers it as it goes.
type parser struct {
	*lex.Cursor
	// failed holds the offsets at which an attempt has failed, so that none is made twice.
	failed map[int]bool

	unit    *form.Unit
	speller *speller
	imports []imported
	used    map[string]bool // the names that expressions read
}

func parse(project form.Project, file *source.File) (*form.Unit, error) {
	p := &parser{failed: map[int]bool{}, used: map[string]bool{}, speller: &speller{project: project, file: file, quote: '"'}}
	p.unit = &form.Unit{
		File: file, Speller: p.speller, Body: nothing(), Generated: isCompiled(file), Infers: strings.HasSuffix(file.Path, "ts"),
		Optional: map[string]bool{}, Generic: map[string]bool{}, TypeOf: map[string]bool{}, Compared: map[string]bool{},
		Aliases: map[string][]model.Value{}, Constants: map[string][][]model.Value{}, Merged: map[*form.Node]bool{},
		Keys: map[string]form.KeySet{"undefined": {}, "null": {}}, Signed: map[string]bool{},
	}
	return p.unit, syntax.Parse(string(file.Bytes), func(c *lex.Cursor) {
		for p.Cursor = c; p.kind() != lex.End; {
			p.unit.Body.Kids = append(p.unit.Body.Kids, p.statement())
		}
		p.noteConstants()
		p.finishModule()
		p.Account(p.unit)
	})
}

func (p *parser) kind() lex.Kind { return p.Peek(0).Kind }

func (p *parser) newLine() bool { return p.Peek(0).NewLine }

func (p *parser) isTemplate() bool { return p.kind() == lex.String && p.Text[p.Start()] == '`' }

// anyWord reads a name, which may be a reserved one.
func (p *parser) anyWord() string {
	if p.kind() != lex.Word {
		p.Unexpected()
	}
	return p.Next().Text
}

// attempt runs read, and goes back if that fails or reports false.
func (p *parser) attempt(read func() bool) bool {
	start := p.Start()
	p.failed[start] = p.failed[start] || !p.Attempt(read)
	return !p.failed[start]
}

// bracketed reads members, with commas between them, into a node that starts at start.
func (p *parser) bracketed(op form.Op, start int, open string, member func() form.Member) *form.Node {
	if !p.Is(open) {
		p.Expect(open)
	}
	return p.Members(&form.Node{Op: op, Span: form.Span{Start: start}}, member)
}

// endsStatement reports whether a statement may end here without a semicolon.
func (p *parser) endsStatement() bool { return p.Is("}") || p.newLine() || p.kind() == lex.End }

func (p *parser) semicolon() {
	if p.Is(";") || !p.endsStatement() {
		p.Expect(";")
	}
}
