package curly

import (
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/model"
)

// levels lists the binary operators, the loosest first.
var levels = [][]string{
	{"??"}, {"||"}, {"&&"}, {"|"}, {"^"}, {"&"}, {"==", "!="}, {"<", ">", "<=", ">=", "is", "as", "instanceof"},
	{"<<", ">>", ">>>", ".."}, {"+", "-"}, {"*", "/", "%"},
}

// shifts is the level of a pattern's constants.
const shifts = 8

// Expression reads one.
func (p *Parser) Expression() *form.Node {
	p.Descend()
	defer p.Ascend()
	start := p.Start()
	switch {
	case p.Ahead(p.startsLambda):
		return p.lambda()
	case p.Sharp && p.Is("from") && p.Peek(1).Kind == lex.Word && (p.Peek(2).Is("in") || p.Peek(3).Is("in")):
		return p.query()
	}
	n := p.binary(0)
	if p.Accept("?") {
		then := p.Expression()
		p.Expect(":")
		return p.Node(form.If, start, "", n, then, p.Expression())
	}
	name, count := p.operator()
	if !strings.HasSuffix(name, "=") {
		return n
	}
	for range count {
		p.Next()
	}
	return p.assign(start, n, strings.TrimSuffix(name, "="), p.Expression())
}

func (p *Parser) assign(start int, target *form.Node, operator string, value *form.Node) *form.Node {
	if target = target.Bare(); !slices.Contains([]form.Op{form.Name, form.Field, form.Index, form.Tuple}, target.Op) {
		return p.Node(form.Opaque, start, "", target, value)
	}
	if operator != "" {
		// The target is read too, unless that would repeat work.
		read := target
		if lex.Dotted(target) == "" {
			read = form.Make(form.Opaque, "")
		}
		value = p.combine(start, operator, read, value)
		value.Span = form.Span{}
	}
	return p.Node(form.Assign, start, "", target, value)
}

// operator returns the next operator, and how many tokens spell it.
func (p *Parser) operator() (name string, count int) {
	if token := p.Peek(0); token.Kind != lex.Mark && !token.Is("instanceof") && (!p.Sharp || !token.Is("is", "as")) {
		return "", 0
	}
	for name, count = p.Peek(0).Text, 1; count < 3 && p.Peek(count-1).Is(">") && p.Peek(count).Is(">", ">=") && p.Peek(count-1).End == p.Peek(count).Start; count++ {
		name += p.Peek(count).Text
	}
	return name, count
}

func (p *Parser) binary(level int) *form.Node {
	if level == len(levels) {
		return p.operand()
	}
	start := p.Start()
	n := p.binary(level + 1)
	for links := 0; ; links++ {
		name, count := p.operator()
		if p.Link(links); !slices.Contains(levels[level], name) {
			return n
		}
		for range count {
			p.Next()
		}
		switch name {
		case "is", "instanceof":
			subject := p.temporary()
			n = p.Node(form.Sequence, start, "", form.Make(form.Declare, "", subject, n), p.pattern(subject, name == "is"))
		case "as":
			p.Type()
			n = form.Apply(p.Span(start), form.Same, n)
		case "..":
			if p.startsOperand(0) {
				n = form.Make(form.Opaque, "", n, p.binary(level+1))
			}
			n = p.Node(form.Opaque, start, "", n)
		default:
			n = p.combine(start, name, n, p.binary(level+1))
		}
	}
}

func (p *Parser) combine(start int, name string, left, right *form.Node) *form.Node {
	if lex.Listed(name, "| ^ & << >> >>>") {
		return p.Node(form.Opaque, start, "", left, right)
	}
	return p.Node(form.Operator, start, name, left, right)
}

// operand reads a unary expression, and C#'s `switch` and `with` after it.
func (p *Parser) operand() *form.Node {
	start := p.Start()
	n := p.unary()
	for links := 0; p.Sharp && p.Is("switch", "with") && p.Peek(1).Is("{"); links++ {
		if p.Link(links); p.Next().Is("switch") {
			n = p.arms(start, n)
			continue
		}
		n = p.Node(form.Object, start, "", form.Apply(form.Span{}, form.CopyValue, n))
		n.Kind, n.Padded = form.Fields, true
		p.Members(n, p.Property)
	}
	return n
}

// Property reads Name = value.
func (p *Parser) Property() form.Member {
	key := p.Identifier().Name
	p.Expect("=")
	return form.Member{Key: key, Value: p.initializer("")}
}

func (p *Parser) startsOperand(n int) bool {
	token := p.Peek(n)
	return token.Kind == lex.Number || token.Kind == lex.String || p.IsName(n) && (!p.Sharp || !token.Is("with", "and", "or", "when")) ||
		!p.Sharp && token.Is("switch") || token.Is("(", "~", "^", "new", "this", "base", "super", "null", "true", "false", "default", "typeof")
}

func (p *Parser) unary() *form.Node {
	p.Descend()
	defer p.Ascend()
	switch token := p.Peek(0); {
	case p.Accept("-"):
		return p.Negate(token.Start, p.unary())
	case p.Accept("!"):
		return p.Node(form.Operator, token.Start, "!", p.unary())
	case p.Accept("+", "~"), p.Sharp && p.Accept("^", "..", "ref"):
		return p.Node(form.Opaque, token.Start, "", p.unary())
	case p.Accept("++", "--"):
		return p.assign(token.Start, p.unary(), token.Text[:1], form.Constant(model.NumberValue("1")))
	case p.Sharp && p.Accept("await"):
		n := p.unary()
		return form.Apply(p.Span(token.Start), form.Same, n)
	case p.Sharp && p.Accept("throw"):
		return p.Node(form.Throw, token.Start, "", p.Expression())
	case p.Is("(") && p.Ahead(p.startsCast):
		p.Next()
		name := p.Type()
		p.Expect(")")
		read := p.unary
		if p.Ahead(p.startsLambda) {
			read = p.lambda
		}
		n := p.Node(form.Wrap, token.Start, "", read())
		if n.Type = name; lex.Listed(name, "int long") && n.Kids[0].Op != form.Literal {
			return form.Apply(n.Span, form.Whole, n.Kids[0])
		}
		return n
	case token.Guarded:
		return p.Node(form.Opaque, token.Start, "", p.postfix())
	default:
		return p.postfix()
	}
}

func (p *Parser) startsCast() bool {
	p.Next()
	return p.skipType() && p.Accept(")") && (p.startsOperand(0) && !p.Is("^") || p.Is("-", "!") && p.Peek(-2).Is("int", "long", "double", "float", "bool", "boolean"))
}

func (p *Parser) postfix() *form.Node {
	start := p.Start()
	n := p.primary()
	for links := 0; ; links++ {
		switch p.Link(links); {
		case p.Sharp && p.Is("<") && (n.Op == form.Name || n.Op == form.Field) && p.Ahead(p.startsTypeArguments):
			from := p.Peek(1).Start
			p.typeArguments()
			n.Type = p.Text[from : p.End()-1]
		case !p.Sharp && p.Is("[", "<") && p.Try(p.endsClassName):
		case !p.Sharp && p.Is(".") && p.Peek(1).Is("new") && p.Accept("."):
			n = p.Node(form.Opaque, start, "", n, p.primary())
		case !p.Sharp && p.Is(".", "::") && p.Peek(1).Is("class", "this", "new", "super"):
			p.Next()
			p.Next()
			n = p.Node(form.Opaque, start, "")
		case p.Accept(".", "?.", "::"):
			dot := p.Peek(-1).Start
			if !p.Sharp && p.Is("<") && !p.typeArguments() {
				p.Unexpected()
			}
			if name := p.Identifier().Name; n.Op == form.Name && n.Name == "global" {
				n = p.Node(form.Name, start, name)
			} else {
				n = p.Node(form.Field, start, name, n)
				n.Inside = p.Span(dot)
				n = p.Idiom(n)
			}
		case p.Is("("):
			n = p.Idiom(p.Call(start, n))
		case p.Is("["), p.Sharp && p.Start() == p.End() && p.Peek(1).Is("[") && p.Accept("?"):
			keys := p.Members(&form.Node{Shape: form.Shape{NoTrailing: true}}, p.Element)
			if len(keys.Members) == 1 {
				n = p.Node(form.Index, start, "", n, keys.Members[0].Value)
			} else {
				n = p.Node(form.Opaque, start, "", n, lex.Obscure(keys))
			}
		case p.Is("++", "--"):
			name, one := p.Next().Text[:1], form.Constant(model.NumberValue("1"))
			n = p.Node(form.Operator, start, map[string]string{"+": "-", "-": "+"}[name], p.assign(start, n, name, one), one)
		case p.Sharp && p.Accept("!"):
			n = form.Apply(p.Span(start), form.Same, n)
		default:
			return n
		}
	}
}

func (p *Parser) startsTypeArguments() bool {
	return p.typeArguments() && p.Is("(", ")", ".", ",", ";", "]", "}", ":")
}

// endsClassName takes the rest of a type before .class or ::.
func (p *Parser) endsClassName() bool {
	if p.Is("<") && !p.typeArguments() {
		return false
	}
	for p.Is("[") && p.Peek(1).Is("]") {
		p.Skip()
	}
	return p.Is("::") || p.Is(".") && p.Peek(1).Is("class")
}

// ByName is the style of a call that takes name: value.
const ByName = "named"

// Call reads the arguments of a call that starts at start.
func (p *Parser) Call(start int, callee *form.Node) *form.Node {
	if !p.Is("(") {
		p.Expect("(")
	}
	n := p.Node(form.Call, start, "", callee)
	if n.NoTrailing = true; p.Sharp {
		n.Kind, n.Style = form.Fields, ByName
	}
	return p.Members(n, p.argument)
}

func (p *Parser) argument() (m form.Member) {
	if p.Sharp && p.Peek(1).Is(":") {
		m.Key = p.Identifier().Name
		p.Next()
	}
	start, op, fresh := p.Start(), form.Assign, p.Is("out")
	written := p.Sharp && p.Accept("out", "ref", "in")
	if written && p.Ahead(func() bool { return p.skipType() && p.IsName(0) }) {
		p.Type()
		op = form.Declare
	}
	if m.Value = p.Expression(); written && m.Value.Op == form.Name {
		result := form.Make(form.Opaque, "")
		if !fresh {
			result.Kids = []*form.Node{form.Make(form.Name, m.Value.Name)}
		}
		m.Value = p.Node(op, start, "", m.Value, result)
	}
	return m
}

// Element reads a member without a key.
func (p *Parser) Element() form.Member { return form.Member{Value: p.initializer("")} }

func (p *Parser) primary() *form.Node {
	switch token := p.Peek(0); {
	case token.Kind == lex.String:
		return p.text()
	case token.Kind == lex.Number:
		return p.number()
	case p.Accept("true", "false"):
		return p.Literal(token.Start, model.BoolValue(token.Is("true")))
	case p.Accept("null"):
		return p.Literal(token.Start, model.NullValue())
	case p.Accept("this"):
		return p.Node(form.Name, token.Start, "this")
	case p.Sharp && p.Accept("base"), !p.Sharp && p.Accept("super"):
		return p.Node(form.Super, token.Start, "")
	case p.Accept("new"):
		return p.Creation(p, token.Start)
	case !p.Sharp && p.Is("switch"):
		return p.cases(true)
	case p.Sharp && p.Accept("typeof", "default", "sizeof"):
		if p.Accept("(") {
			p.Type()
			p.Expect(")")
		} else {
			return p.Literal(token.Start, model.NullValue())
		}
		return p.Node(form.Opaque, token.Start, "")
	case p.Sharp && p.Is("["):
		n := &form.Node{Op: form.List, Span: form.Span{Start: token.Start}, Shape: form.Shape{Kind: form.Items}}
		return p.Members(n, func() form.Member {
			if p.Accept("..") {
				return form.Member{Kind: form.Spread, Value: p.Expression()}
			}
			return form.Member{Value: p.Expression()}
		})
	case p.Is("("):
		return p.parenthesized()
	default:
		return p.Variable()
	}
}

// parenthesized reads one expression in parentheses, or a tuple of C#.
func (p *Parser) parenthesized() *form.Node {
	n := &form.Node{Op: form.Tuple, Span: form.Span{Start: p.Start()}, Shape: form.Shape{NoTrailing: true}, Fixed: true}
	p.Members(n, func() form.Member {
		if p.Sharp && p.Ahead(func() bool {
			return !p.Is("await") && p.skipType() && p.IsName(0) && (p.Peek(1).Is(",") || p.Peek(1).Is(")") && len(n.Members) > 0)
		}) {
			p.Type()
		}
		return p.argument()
	})
	switch {
	case len(n.Members) == 1:
		return p.Node(form.Wrap, n.Start, "", n.Members[0].Value)
	case len(n.Members) == 0 || !p.Sharp:
		p.Fail("the parentheses before do not hold one expression")
	case n.Members[0].Key != "":
		n.Op = form.Object
	}
	return n
}

func (p *Parser) text() *form.Node {
	n := p.Quoted(p.Decode, func() (*form.Node, bool) {
		value, padded := p.Expression(), p.Accept(",")
		if padded {
			p.Expression()
		}
		return value, !padded
	})
	if n.Op == form.Literal && p.Text[n.Start] == '\'' {
		n.Type = "char"
	}
	return n
}

func (p *Parser) number() *form.Node {
	token, suffixes := p.Next(), "lLuUdDfFmM"
	if strings.ContainsAny(token.Text, "xX") {
		suffixes = "lLuU"
	}
	digits := strings.TrimRight(token.Text, suffixes)
	if p.Sharp && !strings.ContainsAny(digits, "xXbB") {
		digits = strings.TrimLeft(digits[:len(digits)-1], "0") + digits[len(digits)-1:] // it has no octal numbers
	}
	n := p.Literal(token.Start, lex.Numeral(digits))
	switch suffix := strings.ToLower(token.Text[len(strings.TrimRight(token.Text, suffixes)):]); {
	case suffix != "":
		n.Type = map[string]string{"l": "long", "d": "double", "f": "float", "m": "decimal", "u": "uint", "ul": "ulong"}[suffix]
	case strings.ContainsAny(digits, ".eE") && len(suffixes) > 4:
		n.Type = "double"
	}
	return n
}

func (p *Parser) startsLambda() bool {
	for p.Sharp && p.Is("async", "static") && !p.Peek(1).Is("=>") {
		p.Next()
	}
	return p.Sharp && p.Is("delegate") || (p.IsName(0) || p.Is("(")) && p.After(0).Is(p.arrow())
}

func (p *Parser) lambda() *form.Node {
	n := &form.Node{Op: form.Func, Span: form.Span{Start: p.Start()}}
	for p.Sharp && p.Is("async", "static", "delegate") && !p.Peek(1).Is("=>") {
		p.Next()
	}
	if p.Is("(") {
		p.parameters(n)
	} else if !p.Is("{") {
		n.Members = []form.Member{{Value: p.Identifier()}}
	}
	if p.Accept(p.arrow()) && !p.Is("{") {
		n.Kids = []*form.Node{form.Make(form.Return, "", p.Expression())}
	} else {
		n.Kids = []*form.Node{p.body()}
	}
	n.End = p.End()
	return n
}

// query reads a LINQ query, whose value is not followed.
func (p *Parser) query() *form.Node {
	n := p.Node(form.Opaque, p.Start(), "")
	for {
		switch {
		case p.Accept("from", "join", "let", "into"):
			if !p.Peek(1).Is("in", "=") && !p.Peek(-1).Is("into") {
				p.Type()
			}
			if n.Kids = append(n.Kids, unknown(p.Identifier())); p.Accept("in", "=") {
				n.Kids = append(n.Kids, p.Expression())
			}
		case p.Accept("where", "select", "orderby", "group", "by", "on", "equals"):
			n.Kids = append(n.Kids, p.Expression())
		case !p.Accept("ascending", "descending"):
			return p.Node(form.Opaque, n.Start, "", form.Make(form.Block, "", n.Kids...))
		}
	}
}

// unknown gives a variable a value that is not known.
func unknown(target *form.Node) *form.Node {
	return form.Make(form.Declare, "", target, form.Make(form.Opaque, ""))
}
