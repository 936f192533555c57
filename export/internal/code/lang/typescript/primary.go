package typescript

import (
	"math/big"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/model"
)

// quotedKeys is the style of an object that has all its keys in quotes, without need.
const quotedKeys = "quoted"

var constants = map[string]model.Value{
	"true": model.BoolValue(true), "false": model.BoolValue(false), "null": model.NullValue(), "undefined": {},
}

func (p *parser) primary() *form.Node {
	start := p.Start
	if value, ok := constants[p.token.text]; ok && p.kind == word {
		return &form.Node{Op: form.Literal, Span: p.next().Span, Value: value}
	}
	switch {
	case p.kind == numeral:
		return p.number()
	case p.kind == quoted:
		t := p.next()
		return &form.Node{Op: form.Literal, Span: t.Span, Value: model.StringValue(t.text), Quote: p.text[start]}
	case p.is("`"):
		return p.templateLiteral()
	case p.is("/", "/="):
		p.resume(scanPattern(p.text, start))
		written := p.text[start+1 : p.last]
		end := strings.LastIndexByte(written, '/')
		return form.Apply(p.since(start), form.Pattern, form.Constant(model.StringValue(written[:end])), form.Constant(model.StringValue(written[end+1:])))
	case p.accept("("):
		return p.node(form.Wrap, start, "", p.enclosed(")"))
	case p.is("["):
		return p.array()
	case p.is("{"):
		return p.object()
	case p.is("function") || p.is("async") && p.peek().is("function"):
		function, _ := p.function()
		return function
	case p.is("class", "@"):
		class, _ := p.class()
		return class
	case p.accept("new"):
		return p.construction(start)
	case p.accept("super"):
		return p.node(form.Super, start, "")
	case p.is("this", "import"):
		return p.node(form.Name, start, p.next().text)
	case p.accept("exports"):
		return p.exports(start)
	case p.is("__dirname") && !p.peek().is("=") && p.accept("__dirname"):
		return form.Apply(p.since(start), form.Dir, form.Apply(form.Span{}, form.ThisFile))
	case !p.isName():
		p.unexpected("a value")
	}
	p.used[p.token.text] = true
	return p.name()
}

func (p *parser) construction(start int) *form.Node {
	if p.accept(".") {
		return p.node(form.Opaque, start, p.anyWord())
	}
	p.descend()
	defer p.ascend()
	from := p.Start
	class := p.suffixes(from, p.primary(), false)
	if !p.is("(") {
		return p.node(form.Call, start, "", class)
	}
	return p.call(start, class)
}

func (p *parser) number() *form.Node {
	t := p.next()
	digits := strings.TrimSuffix(strings.ReplaceAll(t.text, "_", ""), "n")
	if whole, ok := new(big.Int).SetString(digits, 0); ok {
		digits = whole.String()
	} else if fraction, err := strconv.ParseFloat(digits, 64); err == nil {
		digits = strconv.FormatFloat(fraction, 'f', -1, 64)
	} else {
		fail(t.Start, "a number is misspelled")
	}
	return &form.Node{Op: form.Literal, Span: t.Span, Value: model.NumberValue(digits)}
}

// template reads a template, with hole for what is in each hole, and returns the text around those.
func (p *parser) template(hole func()) (pieces []string) {
	for {
		piece, end := scanText(p.text, p.End, '`')
		if pieces = append(pieces, piece); p.text[end] == '`' {
			p.resume(end + 1)
			return pieces
		}
		p.resume(end + 2)
		if hole(); !p.is("}") {
			p.unexpected("}")
		}
	}
}

func (p *parser) templateLiteral() *form.Node {
	start := p.Start
	var holes []*form.Node
	pieces := p.template(func() { holes = append(holes, p.expression()) })
	if len(holes) == 0 {
		return &form.Node{Op: form.Literal, Span: p.since(start), Value: model.StringValue(pieces[0]), Quote: '`'}
	}
	n := p.node(form.Template, start, "")
	for i, piece := range pieces {
		if n.Kids = append(n.Kids, form.Constant(model.StringValue(piece))); i < len(holes) {
			n.Kids = append(n.Kids, holes[i])
		}
	}
	return n
}

func (p *parser) array() *form.Node {
	gaps := false
	n := p.bracketed(form.List, p.Start, "[]", func() form.Member {
		if p.is(",") {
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
	n := p.bracketed(form.Object, p.Start, "{}", func() form.Member {
		needless = needless || p.kind == quoted && form.IsIdentifier(p.token.text)
		bare = bare || p.kind == word
		return p.property()
	})
	if n.Shape = (form.Shape{Kind: form.Either, Padded: true, LastWins: true}); needless && !bare {
		n.Style = quotedKeys
	}
	return n
}

func (p *parser) property() form.Member {
	if p.is("...") {
		return p.element()
	}
	start := p.Start
	modifiers := p.modifiers("async", "get", "set")
	first := p.token
	m := p.key()
	switch {
	case p.is("(", "<") || len(modifiers) > 0:
		if m.Value = p.method(start, "this", true); modifiers["get"] {
			m.Kind = form.Getter
		} else if modifiers["set"] {
			m.Key = form.Setter + m.Key
		}
	case p.accept(":"):
		m.Value = p.assignment()
	case !first.isName():
		p.unexpected(":")
	default:
		p.used[m.Key] = true
		if m.Value = p.node(form.Name, start, m.Key); p.accept("=") {
			m.Default = p.assignment()
		}
	}
	return m
}

// modifiers reads those of the words that come before a member's name, and any star.
func (p *parser) modifiers(words ...string) (found map[string]bool) {
	for p.is("*") || p.is(words...) && (p.peek().kind != mark || p.peek().is("[", "*")) {
		if found == nil {
			found = map[string]bool{}
		}
		found[p.next().text] = true
	}
	return found
}

// key reads a member's name.
func (p *parser) key() form.Member {
	switch {
	case p.accept("["):
		return form.Member{Computed: p.enclosed("]")}
	case p.kind == numeral:
		return form.Member{Key: p.number().Value.Text()}
	case p.kind == quoted && p.token.text == "":
		return form.Member{Computed: p.primary()}
	case p.kind == quoted:
		return form.Member{Key: p.next().text}
	default:
		return form.Member{Key: p.anyWord()}
	}
}
