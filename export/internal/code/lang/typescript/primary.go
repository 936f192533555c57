package typescript

import (
	"math/big"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/model"
)

// quotedKeys is the style of an object that has all its keys in quotes, without need.
const quotedKeys = "quoted"

var constants = map[string]model.Value{
	"true": model.BoolValue(true), "false": model.BoolValue(false), "null": model.NullValue(), "undefined": {},
}

func (p *parser) primary() *form.Node {
	start := p.Start()
	if value, ok := constants[p.Peek(0).Text]; ok && p.kind() == lex.Word {
		p.Next()
		return &form.Node{Op: form.Literal, Span: p.Span(start), Value: value}
	}
	switch {
	case p.kind() == lex.Number:
		return p.number()
	case p.kind() == lex.String:
		return p.text()
	case p.kind() == lex.Pattern:
		written := p.Next().Text[1:]
		end := strings.LastIndexByte(written, '/')
		return form.Apply(p.Span(start), form.Pattern, lex.Text(written[:end]), lex.Text(written[end+1:]))
	case p.Accept("("):
		return p.Node(form.Wrap, start, "", p.enclosed(")"))
	case p.Is("["):
		return p.array()
	case p.Is("{"):
		return p.object()
	case p.Is("function") || p.Is("async") && p.Peek(1).Is("function"):
		function, _ := p.function()
		return function
	case p.Is("class", "@"):
		class, _ := p.class()
		return class
	case p.Accept("new"):
		return p.construction(start)
	case p.Accept("super"):
		return p.Node(form.Super, start, "")
	case p.Is("this", "import"):
		return p.Node(form.Name, start, p.Next().Text)
	case p.Accept("exports"):
		return p.exports(start)
	case p.Is("__dirname") && !p.Peek(1).Is("=") && p.Accept("__dirname"):
		return form.Apply(p.Span(start), form.Dir, form.Apply(form.Span{}, form.ThisFile))
	case !p.IsName(0):
		p.Unexpected()
	}
	p.used[p.Peek(0).Text] = true
	return p.Variable()
}

func (p *parser) construction(start int) *form.Node {
	if p.Accept(".") {
		return p.Node(form.Opaque, start, p.anyWord())
	}
	p.Descend()
	defer p.Ascend()
	from := p.Start()
	class := p.suffixes(from, p.primary(), false)
	if !p.Is("(") {
		return p.Node(form.Call, start, "", class)
	}
	return p.call(start, class)
}

func (p *parser) number() *form.Node {
	digits := strings.TrimSuffix(strings.ReplaceAll(p.Peek(0).Text, "_", ""), "n")
	if whole, ok := new(big.Int).SetString(digits, 0); ok {
		digits = whole.String()
	} else if fraction, err := strconv.ParseFloat(digits, 64); err == nil {
		digits = strconv.FormatFloat(fraction, 'f', -1, 64)
	} else {
		p.Fail("a number is misspelled")
	}
	return p.Literal(p.Next().Start, model.NumberValue(digits))
}

// text reads a string or a template.
func (p *parser) text() *form.Node {
	decode := func(_ lex.Token, text string) (string, bool) { return escapes.Unescape(lex.Lines(text)) }
	n := p.Quoted(decode, func() (*form.Node, bool) { return p.expression(), true })
	if n.Op == form.Literal {
		n.Quote = p.Text[n.Start]
	}
	return n
}

func (p *parser) array() *form.Node {
	gaps := false
	n := p.bracketed(form.List, p.Start(), "[", func() form.Member {
		if p.Is(",") {
			gaps = true
			return form.Member{Value: form.Constant(model.Value{})}
		}
		return p.element()
	})
	n.Kind, n.Fixed = form.Items, gaps
	return n
}

func (p *parser) object() *form.Node {
	needless, bare := false, false
	n := p.bracketed(form.Object, p.Start(), "{", func() form.Member {
		needless = needless || p.kind() == lex.String && form.IsIdentifier(p.Peek(0).Pieces[0].Text)
		bare = bare || p.kind() == lex.Word
		return p.property()
	})
	if n.Shape = (form.Shape{Kind: form.Either, Padded: true, LastWins: true}); needless && !bare {
		n.Style = quotedKeys
	}
	return n
}

func (p *parser) property() form.Member {
	if p.Is("...") {
		return p.element()
	}
	start := p.Start()
	modifiers := p.modifiers("async", "get", "set")
	isName := p.IsName(0)
	m := p.key()
	switch {
	case p.Is("(", "<") || len(modifiers) > 0:
		m.Value = p.method(start, "this", true)
		if m.Value.Promises = modifiers["async"]; modifiers["get"] {
			m.Kind = form.Getter
		} else if modifiers["set"] {
			m.Key = form.Setter + m.Key
		}
	case p.Accept(":"):
		m.Value = p.assignment()
	case !isName:
		p.Unexpected()
	default:
		p.used[m.Key] = true
		if m.Value = p.Note(p.Node(form.Name, start, m.Key)); p.Accept("=") {
			m.Default = p.assignment()
		}
	}
	return m
}

// modifiers reads those of the words that come before a member's name, and any star.
func (p *parser) modifiers(words ...string) (found map[string]bool) {
	for p.Is("*") || p.Is(words...) && (p.Peek(1).Kind != lex.Mark || p.Peek(1).Is("[", "*")) {
		if found == nil {
			found = map[string]bool{}
		}
		found[p.Next().Text] = true
	}
	return found
}

// key reads a member's name.
func (p *parser) key() form.Member {
	switch {
	case p.Accept("["):
		return form.Member{Computed: p.enclosed("]")}
	case p.kind() == lex.Number:
		return form.Member{Key: p.number().Value.Text()}
	case p.kind() == lex.String && !p.isTemplate():
		return lex.Keyed(p.text(), nil)
	default:
		return form.Member{Key: p.anyWord()}
	}
}
