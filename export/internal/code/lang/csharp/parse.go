package csharp

import (
	"cmp"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/curly"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

var (
	syntax = lex.Syntax{
		Directives: true, Sigils: "@", Quoting: quoting, Marks: curly.Marks("??= ?? ?. => .."),
		Reserved: curly.Reserved(`as base delegate event extern foreach in internal is lock namespace operator out override params
			readonly ref sealed sizeof struct typeof using virtual`),
	}
	dialect = curly.Dialect{Sharp: true, Decode: decode, Creation: creation, Idiom: idiom}
	escapes = lex.Escapes{Letters: "av0", Meanings: "\a\v\x00"}
)

// opening returns the $ and @ signs that text starts with, and the quotes after them.
func opening(text string) (signs, quotes string) {
	text = text[:min(len(text), 32)]
	rest := strings.TrimLeft(text, "$@")
	return text[:len(text)-len(rest)], rest[:len(rest)-len(strings.TrimLeft(rest, `"`))]
}

func isRaw(signs, quotes string) bool { return len(quotes) >= 3 && !strings.Contains(signs, "@") }

func quoting(rest string) (lex.Quoting, bool) {
	signs, quotes := opening(rest)
	hole := strings.Repeat("{", strings.Count(signs, "$"))
	switch verbatim := strings.Contains(signs, "@"); {
	case quotes == "":
		return lex.Plain(rest)
	case isRaw(signs, quotes):
		return lex.Quoting{Open: len(signs) + len(quotes), Close: quotes, Multiline: true, Hole: hole}, true
	default:
		return lex.Quoting{Open: len(signs) + 1, Close: `"`, Multiline: verbatim, Doubled: verbatim, Backslash: !verbatim, Hole: hole}, true
	}
}

func decode(token lex.Token, text string) (string, bool) {
	signs, quotes := opening(token.Text)
	if isRaw(signs, quotes) {
		return dedent(text), len(token.Pieces) == 1 || !strings.Contains(token.Text, "\n")
	}
	if strings.Contains(signs, "$") {
		text = strings.ReplaceAll(strings.ReplaceAll(text, "{{", "{"), "}}", "}")
	}
	if strings.Contains(signs, "@") {
		return strings.ReplaceAll(text, `""`, `"`), true
	}
	return escapes.Unescape(text)
}

// dedent returns a raw string's content: the lines between its quotes, less the closing quotes' indentation.
func dedent(text string) string {
	first, last := strings.IndexByte(text, '\n'), strings.LastIndexByte(text, '\n')
	if first < 0 {
		return text
	}
	body := strings.ReplaceAll(text[first:last], text[last:], "\n")
	return strings.TrimSuffix(strings.TrimPrefix(body, "\n"), "\r")
}

// file is one being read. Namespaces are not kept apart: all classes of a project share one scope.
type file struct {
	*curly.Parser
	*speller
	unit *form.Unit
	top  []*form.Node // the statements outside any class
}

func parse(_ form.Project, text *source.File) (*form.Unit, error) {
	f := file{speller: &speller{aliases: map[string]string{}}}
	f.unit = &form.Unit{File: text, Speller: f.speller, Imports: form.Make(form.Sequence, ""), Body: form.Make(form.Sequence, "")}
	return f.unit, syntax.Parse(string(text.Bytes), func(c *lex.Cursor) {
		f.Parser = &curly.Parser{Cursor: c, Dialect: dialect}
		for c.Peek(0).Kind != lex.End {
			f.declaration()
		}
		if f.unit.Start = f.Main; f.top != nil {
			f.unit.Start = form.Make(form.Call, "", form.Make(form.Func, "", form.Make(form.Block, "", f.top...)))
		}
		c.Account(f.unit)
	})
}

func (f *file) declaration() {
	f.Descend()
	defer f.Ascend()
	switch {
	case f.Is("global") && f.Peek(1).Is("using") && f.Accept("global"):
		f.using(f.unit.Body)
	case f.Is("using") && !f.Peek(1).Is("(") && (f.Peek(1).Is("static") || !f.IsName(2)):
		f.using(f.unit.Imports)
	case f.Is("[") && f.Peek(1).Is("assembly", "module"):
		f.Skip()
	case f.Accept("namespace"):
		if f.Type(); f.Accept("{") {
			for !f.Accept("}") {
				f.declaration()
			}
		} else {
			f.Expect(";")
		}
	default:
		if n := f.Statement(); n.Op == form.Declare && n.Kids[1].Op == form.Class {
			f.unit.Body.Kids = append(f.unit.Body.Kids, n)
		} else if f.Text[f.End()-1] != ';' || n.Op != form.Sequence || n.Kids != nil {
			f.top = append(f.top, n)
		}
	}
}

func (f *file) using(into *form.Node) {
	f.Next()
	static, name := f.Accept("static"), curly.Bare(f.Type())
	_, class := lex.CutLast(name)
	switch {
	case f.Accept("="):
		f.aliases[name] = curly.Bare(f.Type())
		into.Kids = append(into.Kids, form.Make(form.Declare, "", form.Make(form.Name, name), form.Make(form.Import, f.aliases[name])))
	case static && !isExternal(name):
		into.Kids = append(into.Kids, form.Make(form.Expose, "", form.Make(form.Name, class)))
	case isExternal(name) && !strings.HasPrefix(name, "System"):
		f.namespaces = append(f.namespaces, name)
		into.Kids = append(into.Kids, form.Make(form.Expose, "", form.Make(form.Import, name)))
	}
	f.Expect(";")
}

func isExternal(namespace string) bool {
	return strings.Contains(namespace, "Pulumi") || strings.HasPrefix(namespace, "System")
}

// The styles.
const (
	byIndexer = "indexer" // a map that is written ["key"] = value, and not { "key", value }
)

// creation reads `T<U>[] (arguments) { ... }`, in which any part may be missing.
func creation(p *curly.Parser, start int) *form.Node {
	written := ""
	if p.ExpectedAt == start && p.Expected != lex.Inferred {
		written = p.Expected
	}
	alone := p.Start() == start
	var typed form.Span
	if from := p.Start(); p.IsName(0) || p.Is("(") && p.After(0).Is("[") {
		written, typed = p.Type(), p.Span(from)
	}
	for p.Is("[") {
		p.Members(&form.Node{}, p.Element)
		written += "[]"
	}
	class := curly.Bare(written)
	_, last := lex.CutLast(class)
	n := &form.Node{Op: form.Object, Span: form.Span{Start: start}, Shape: form.Shape{Kind: form.Either, Type: written, Padded: true}}
	switch {
	case strings.HasSuffix(written, "]") || lex.Listed(last, "List InputList IList HashSet"):
		n.Kind = form.Items
	case lex.Listed(last, "Dictionary InputMap"):
		n.Kind = form.Entries
	case class != "":
		n.Kind, n.Kids = form.Fields, []*form.Node{lex.Reference(class)}
		n.Kids[0].Span = typed
	}
	if p.Is("(") {
		maker := map[form.Kind]*form.Node{form.Items: form.Make(form.Native, string(form.ToList)), form.Entries: form.Make(form.Native, string(form.ToMap))}[n.Kind]
		if maker == nil {
			maker = cmp.Or(n.Kid(0), form.Make(form.Opaque, ""))
		}
		call := p.Call(start, maker)
		switch empty := len(call.Members) == 0; {
		case !p.Is("{") && empty && (n.Kind == form.Either || n.Kind == form.Fields && hasMembers(last)):
			return &form.Node{Op: form.Object, Span: call.Span, Kids: n.Kids}
		case !p.Is("{"):
			return call
		case !empty:
			n.Kids = []*form.Node{call}
		}
	}
	if !p.Is("{") {
		return p.Node(form.Opaque, start, "")
	}
	return initializer(p, n, alone)
}

func hasMembers(class string) bool {
	return strings.HasSuffix(class, "Args") || strings.HasSuffix(class, "Options")
}

// initializer reads braces, which show by their first member what they fill.
func initializer(p *curly.Parser, n *form.Node, alone bool) *form.Node {
	member, guarded := p.Element, false
	switch first := p.Peek(1); {
	case first.Is("}") && alone:
		n.Kind = form.Items
	case first.Is("}"):
	case first.Is("[") && p.After(1).Is("="):
		n.Kind, n.Style = form.Entries, byIndexer
		member = func() form.Member {
			p.Expect("[")
			key := p.Expression()
			p.Expect("]")
			p.Expect("=")
			return lex.Keyed(key, p.Element().Value)
		}
	case first.Is("{") && n.Kind != form.Items:
		n.Kind = form.Entries
		member = func() form.Member {
			pair := p.Element().Value
			if pair.Op != form.List || len(pair.Members) != 2 {
				return form.Member{Kind: form.Spread, Value: lex.Obscure(pair)}
			}
			return lex.Keyed(pair.Members[0].Value, pair.Members[1].Value)
		}
	case p.Peek(2).Is("=") || p.Peek(-1).Is("new"):
		n.Kind = form.Fields
		member = func() form.Member {
			if p.Peek(1).Is("=") {
				return p.Property()
			}
			value := p.Expression()
			return form.Member{Kind: form.Spread, Value: form.Make(form.Opaque, "", value)}
		}
	case n.Kind != form.Fields:
		n.Kind = form.Items
	default:
		guarded = true // a collection of some other class
	}
	p.Members(n, func() form.Member {
		guarded = guarded || p.Peek(0).Guarded
		return member()
	})
	if guarded || n.Kind == form.Items && n.Kids != nil {
		return lex.Obscure(n)
	}
	if n.Kind == form.Items {
		n.Op = form.List
	}
	return n
}

// idiom lowers the calls and fields that no builtin does as they stand.
func idiom(call *form.Node) *form.Node {
	callee := call.Kids[0]
	switch name := strings.TrimPrefix(lex.Dotted(callee), "Pulumi."); {
	case call.Op == form.Field && name == "Deployment.Instance" && call.Name == "StackName":
		return form.Apply(call.Span, form.StackName)
	case call.Op == form.Field && name == "Deployment.Instance" && call.Name == "ProjectName":
		return form.Apply(call.Span, form.ProjectName)
	case call.Op == form.Field:
	case name == "Deployment.RunAsync" && callee.Type != "":
		call.Members = []form.Member{{Value: lex.Reference(curly.Bare(callee.Type))}}
	case name == "nameof" && len(call.Members) == 1:
		return &form.Node{Op: form.Literal, Span: call.Span, Value: model.StringValue(call.Members[0].Value.Name), Fixed: true}
	case callee.Op == form.Field && callee.Name == "GetValueOrDefault" && len(call.Members) == 1 && callee.Kids[0].Op == form.Call:
		return &form.Node{Op: form.Operator, Span: call.Span, Name: "??", Kids: []*form.Node{callee.Kids[0], call.Members[0].Value}}
	}
	return call
}
