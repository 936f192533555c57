package java

import (
	"slices"
	"strings"
	"unicode"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/curly"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

const textBlock = `"""`

// The styles of a map.
const (
	byPairs   = "Map.of"
	byEntries = "Map.ofEntries"
)

// maxPairs is the most entries that Map.of takes.
const maxPairs = 10

var (
	syntax = lex.Syntax{
		Sigils: "$", Quoting: quoting, Marks: curly.Marks("... ->"),
		Reserved: curly.Reserved("assert extends final implements import instanceof native package super synchronized throws transient"),
	}
	dialect = curly.Dialect{Decode: decode, Creation: creation}
	escapes = lex.Escapes{Letters: "s", Meanings: " ", Octal: true, Joins: true}

	listShape    = form.Shape{Kind: form.Items, NoTrailing: true}
	builderShape = form.Shape{Kind: form.Fields, Chained: true, NoTrailing: true}
)

func mapShape(style string) form.Shape {
	return form.Shape{Kind: form.Entries, Style: style, NoTrailing: true}
}

func quoting(rest string) (lex.Quoting, bool) {
	if strings.HasPrefix(rest, textBlock) {
		return lex.Quoting{Open: len(textBlock), Close: textBlock, Multiline: true, Backslash: true}, true
	}
	return lex.Plain(rest)
}

func decode(token lex.Token, text string) (string, bool) {
	if strings.HasPrefix(token.Text, textBlock) {
		text = dedent(text)
	}
	return escapes.Unescape(text)
}

// dedent returns a text block's lines without their common indentation and their trailing blanks.
func dedent(text string) string {
	lines := strings.Split(lex.Lines(text), "\n")[1:]
	margin := len(text)
	for i, line := range lines {
		if code := strings.TrimLeft(line, " \t"); code != "" || i == len(lines)-1 {
			margin = min(margin, len(line)-len(code))
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(line[min(margin, len(line)):], " \t")
	}
	return strings.Join(lines, "\n")
}

func parse(_ form.Project, file *source.File) (*form.Unit, error) {
	s := &speller{file: file, imports: map[string]string{}}
	unit := &form.Unit{File: file, Speller: s, Imports: form.Make(form.Sequence, ""), Body: form.Make(form.Sequence, "")}
	return unit, syntax.Parse(string(file.Bytes), func(c *lex.Cursor) {
		p := &curly.Parser{Cursor: c, Dialect: dialect}
		p.Idiom = s.idiom
		for p.Peek(0).Kind != lex.End {
			switch {
			case p.Accept(";"):
			case p.Accept("package"):
				p.Type()
				s.headerEnd = p.Expect(";").End
			case p.Accept("import"):
				unit.Imports.Kids = append(unit.Imports.Kids, s.importing(p))
			default:
				unit.Body.Kids = append(unit.Body.Kids, p.TypeDeclaration())
			}
		}
		unit.Start = p.Main
		c.Account(unit)
	})
}

func (s *speller) importing(p *curly.Parser) *form.Node {
	static, name := p.Accept("static"), p.Type()
	all := p.Accept(".")
	if all {
		p.Expect("*")
	}
	s.headerEnd = p.Expect(";").End
	// A package's name ends where a class's starts.
	end := strings.IndexFunc(name+".X", unicode.IsUpper)
	value := lex.Path(form.Make(form.Import, name[:max(end-1, 0)]), name[min(end, len(name)):])
	if all {
		if !static {
			s.wildcards = append(s.wildcards, name)
		}
		return form.Make(form.Expose, "", value)
	}
	_, class := lex.CutLast(name)
	s.imports[class] = name
	n := form.Make(form.Declare, "", form.Make(form.Name, class), value)
	n.Hoisted = true
	return n
}

func creation(p *curly.Parser, start int) *form.Node {
	if p.Start() != start {
		from := p.Start()
		class := lex.Reference(curly.Bare(p.Type()))
		if class.Span = p.Span(from); p.Is("(") {
			call := p.Call(start, class)
			if body := p.AnonymousBody(); body != nil {
				call.End = p.End()
				return p.Node(form.Opaque, start, "", call, body)
			}
			return call
		}
		if p.Is("[") {
			for p.Is("[") {
				p.Members(&form.Node{}, p.Element)
			}
			return p.Node(form.Opaque, start, "")
		}
	}
	if !p.Is("{") {
		p.Unexpected()
	}
	return p.Members(&form.Node{Op: form.List, Span: form.Span{Start: start}, Shape: form.Shape{Kind: form.Items}}, p.Element)
}

// idiom lowers builders, literals of lists and maps, and what Optional does.
func (s *speller) idiom(call *form.Node) *form.Node {
	callee, count := call.Kids[0], len(call.Members)
	switch name := strings.TrimPrefix(lex.Dotted(callee), "java.util."); {
	case call.Op == form.Field && call.Name == "Empty" && s.mayBeOfSDK(name):
		return &form.Node{Op: form.Literal, Span: call.Span, Value: model.NullValue()}
	case call.Op == form.Field:
	case lex.Listed(name, "List.of Arrays.asList Set.of"):
		call.Op, call.Kids, call.Shape = form.List, nil, listShape
	case name == byPairs && count%2 == 0:
		var members []form.Member
		for pair := range slices.Chunk(call.Members, 2) {
			m := lex.Keyed(pair[0].Value, pair[1].Value)
			m.Span = form.Span{Start: pair[0].Start, End: pair[1].End}
			members = append(members, m)
		}
		call.Op, call.Kids, call.Shape, call.Members = form.Object, nil, mapShape(byPairs), members
	case name == byEntries:
		for i, argument := range call.Members {
			call.Members[i] = entryOf(argument.Value)
			call.Members[i].Span = argument.Span
		}
		call.Op, call.Kids, call.Shape = form.Object, nil, mapShape(byEntries)
	case callee.Op != form.Field:
	case callee.Name == "build" && count == 0:
		return builder(call)
	case callee.Name == "orElse" && count == 1:
		return &form.Node{Op: form.Operator, Span: call.Span, Name: "??", Kids: []*form.Node{callee.Kids[0], call.Members[0].Value}}
	case callee.Name == "orElseThrow" || count == 0 && lex.Listed(callee.Name, "get stream intValue"):
		return form.Apply(call.Span, form.Same, callee.Kids[0])
	}
	return call
}

func entryOf(n *form.Node) form.Member {
	if n.Op == form.Call && n.Kids[0].Name == "entry" && len(n.Members) == 2 {
		return lex.Keyed(n.Members[0].Value, n.Members[1].Value)
	}
	return form.Member{Kind: form.Spread, Value: form.Make(form.Opaque, "", n)}
}

// builder lowers T.builder().a(1).b(2).build(), and leaves any other chain as it is.
func builder(build *form.Node) *form.Node {
	n := &form.Node{Op: form.Object, Span: build.Span, Shape: builderShape}
	link := build.Kids[0].Kids[0]
	n.Inside.End = build.Kids[0].Inside.Start
	for ; link.Op == form.Call && link.Kids[0].Op == form.Field; link = link.Kids[0].Kids[0] {
		method := link.Kids[0]
		if class := lex.Dotted(method.Kids[0]); method.Name == "builder" && class != "" && len(link.Members) == 0 {
			slices.Reverse(n.Members)
			n.Type, n.Kids, n.Inside.Start = class, method.Kids, link.End
			for i, m := range n.Members {
				if strings.HasSuffix(class, "ResourceOptions") && !lex.Listed(m.Key, "aliases ignoreChanges") && m.Value.Loose && len(m.Value.Members) == 1 {
					n.Members[i].Value = m.Value.Members[0].Value
				}
			}
			return n
		}
		n.Members = append(n.Members, form.Member{Span: form.Span{Start: method.Inside.Start, End: link.End}, Key: method.Name, Value: argument(link)})
	}
	return build
}

// argument returns what a builder's method is given. It takes a list as separate arguments too.
func argument(call *form.Node) *form.Node {
	if len(call.Members) == 1 {
		if only := call.Members[0].Value; only.Op == form.List || only.Kind == form.Entries || only.Value.Kind() == model.Null {
			return only
		}
	}
	n := &form.Node{Op: form.List, Span: call.Inside, Inside: call.Inside, Shape: listShape, Members: call.Members}
	n.Loose = true
	return n
}
