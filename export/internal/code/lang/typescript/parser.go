package typescript

import (
	"fmt"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

// parser reads a file from left to right and lowers it as it goes.
type parser struct {
	text string
	cursor
	// failed holds the offsets at which an attempt has failed, so that none is made twice.
	failed map[int]bool
	budget int // of tokens, against text that makes attempts pile up

	unit    *form.Unit
	speller *speller
	imports []imported
	used    map[string]bool // the names that expressions read
}

// cursor is what an attempt that fails goes back to.
type cursor struct {
	token
	last  int // the end of the token before
	depth int
	noIn  bool // in the head of a for, where "in" is no operator
}

func parse(_ form.Project, file *source.File) (unit *form.Unit, err error) {
	p := &parser{
		text: string(file.Bytes), failed: map[int]bool{}, used: map[string]bool{}, budget: 1000 + 20*len(file.Bytes),
		speller: &speller{file: file, quote: '"'},
	}
	p.unit = &form.Unit{File: file, Speller: p.speller, Optional: map[string]bool{}, Closed: map[string]bool{}, Generated: isCompiled(file)}
	p.unit.Aliases, p.unit.TypeOf, p.unit.Constants = map[string][]model.Value{}, map[string]bool{}, map[string][][]model.Value{}
	defer func() {
		if cause := recover(); cause != nil {
			problem, ok := cause.(syntaxError)
			if !ok {
				panic(cause)
			}
			unit, err = nil, fmt.Errorf("on line %d, %s", file.Line(problem.offset), problem.cause)
		}
	}()
	p.next()
	p.unit.Body = form.Make(form.Sequence, "")
	for p.kind != endOfFile {
		p.unit.Body.Kids = append(p.unit.Body.Kids, p.statement())
	}
	p.noteConstants()
	p.finishModule()
	return p.unit, nil
}

// next moves on, and returns the token that it leaves.
func (p *parser) next() token {
	left := p.token
	p.resume(p.End)
	return left
}

// resume goes on after what has been read up to the offset.
func (p *parser) resume(offset int) {
	if p.budget--; p.budget < 0 {
		fail(offset, "the code is too ambiguous to read")
	}
	p.last, p.token = offset, scan(p.text, offset)
}

func (p *parser) peek() token { return scan(p.text, p.End) }

func (t token) is(texts ...string) bool {
	for _, text := range texts {
		if t.text == text {
			return t.kind != quoted
		}
	}
	return false
}

func (p *parser) accept(texts ...string) bool {
	found := p.is(texts...)
	if found {
		p.next()
	}
	return found
}

func (p *parser) expect(text string) token {
	if !p.is(text) {
		p.unexpected(text)
	}
	return p.next()
}

func (p *parser) unexpected(wanted string) {
	found := [...]string{endOfFile: "the file ends", word: "there is a name", numeral: "there is a number", quoted: "there is a string"}
	if p.kind == mark {
		fail(p.Start, "there is a %s where %s belongs", p.token.text, wanted)
	}
	fail(p.Start, "%s where %s belongs", found[p.kind], wanted)
}

// anyWord reads a name, which may be a reserved one.
func (p *parser) anyWord() string {
	if p.kind != word {
		p.unexpected("a name")
	}
	return p.next().text
}

func (t token) isName() bool { return t.kind == word && !reserved[t.text] }

func (p *parser) name() *form.Node {
	if !p.isName() {
		p.unexpected("a name")
	}
	t := p.next()
	return &form.Node{Op: form.Name, Span: t.Span, Name: t.text}
}

var reserved = setOf(`break case catch class const continue debugger default delete do else enum export extends false
	finally for function if import in instanceof new null return super switch this throw true try typeof var void while with`)

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// attempt runs read, and goes back if that fails or reports false.
func (p *parser) attempt(read func() bool) (ok bool) {
	before := p.cursor
	if p.failed[before.Start] {
		return false
	}
	defer func() {
		cause := recover()
		if _, expected := cause.(syntaxError); cause != nil && (!expected || p.budget < 0) {
			panic(cause)
		}
		if !ok {
			p.cursor, p.failed[before.Start] = before, true
		}
	}()
	return read()
}

// descend counts a level of nesting, which ascend takes back.
func (p *parser) descend() {
	if p.depth++; p.depth > 4*form.MaxNesting { // a level of the syntax is up to four of the parser
		fail(p.Start, "the code is nested too deeply")
	}
}

func (p *parser) ascend() { p.depth-- }

// node returns a node that reaches from start to the last token read.
func (p *parser) node(op form.Op, start int, name string, kids ...*form.Node) *form.Node {
	return &form.Node{Op: op, Span: p.since(start), Name: name, Kids: kids}
}

func (p *parser) since(start int) form.Span { return form.Span{Start: start, End: p.last} }

// bracketed reads members, with commas between them, into a node that starts at start.
func (p *parser) bracketed(op form.Op, start int, brackets string, member func() form.Member) *form.Node {
	n := &form.Node{Op: op, Inside: form.Span{Start: p.expect(brackets[:1]).End}}
	noIn := p.noIn
	p.noIn = false
	for !p.is(brackets[1:]) {
		from := p.Start
		m := member()
		m.Span = form.Span{Start: from, End: max(from, p.last)}
		if n.Members = append(n.Members, m); !p.is(brackets[1:]) {
			p.expect(",")
		}
	}
	p.noIn = noIn
	n.Inside.End = p.next().Start
	n.Span = p.since(start)
	return n
}

// semicolon ends a statement, as a line's end or a brace does too.
func (p *parser) semicolon() {
	if !p.accept(";") && !p.is("}") && !p.newLine && p.kind != endOfFile {
		p.unexpected(";")
	}
}
