package typescript

import (
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/model"
)

func (p *parser) expression() *form.Node {
	start := p.Start()
	first := p.assignment()
	if !p.Is(",") {
		return first
	}
	kids := []*form.Node{first}
	for p.Accept(",") {
		kids = append(kids, p.assignment())
	}
	return p.Node(form.Sequence, start, "", kids...)
}

var assignments = lex.Set("= += -= *= /= %= **= <<= >>= >>>= &= |= ^= &&= ||= ??=")

func (p *parser) assignment() *form.Node {
	p.Descend()
	defer p.Ascend()
	start := p.Start()
	if arrow := p.arrow(); arrow != nil {
		return arrow
	}
	if p.Accept("yield") {
		if p.Accept("*"); p.newLine() || p.Is(")", "]", "}", ",", ";", ":") {
			return p.Node(form.Opaque, start, "")
		}
		return p.Node(form.Opaque, start, "", form.Make(form.Yield, "", p.assignment()))
	}
	left := p.binary(0)
	if p.Accept("?") {
		then := p.consequent()
		p.Expect(":")
		return p.Node(form.If, start, "", left, then, p.assignment())
	}
	operator := p.operator()
	if !assignments[operator] {
		return left
	}
	p.mustBeTarget(left)
	p.take(operator)
	right := p.assignment()
	if operator != "=" {
		right = operation(form.Span{}, strings.TrimSuffix(operator, "="), left, right)
	}
	return p.Node(form.Assign, start, "", left, right)
}

// consequent reads the first branch of a conditional, in which `(a) : b => c` is no arrow function
// unless a further colon follows.
func (p *parser) consequent() (then *form.Node) {
	if p.Is("(") && p.attempt(func() bool { then = p.arrow(); return then != nil && p.Is(":") }) {
		return then
	}
	return p.assignment()
}

func (p *parser) mustBeTarget(n *form.Node) {
	switch n.Bare().Op {
	case form.Name, form.Field, form.Index:
	case form.List, form.Object:
		n.Bare().Strict = true
	default:
		p.Fail("what stands before cannot be assigned to")
	}
}

// operator returns the operator at the cursor, joining those that start with ">".
func (p *parser) operator() string {
	if p.Is(">") {
		for _, joined := range []string{">>>=", ">>>", ">>=", ">>", ">="} {
			if strings.HasPrefix(p.Text[p.Start():], joined) {
				return joined
			}
		}
	}
	return p.Peek(0).Text
}

// take takes the tokens that spell an operator.
func (p *parser) take(operator string) {
	for end := p.Start() + len(operator); p.Start() < end; {
		p.Next()
	}
}

var precedence = map[string]int{
	"??": 1, "||": 2, "&&": 3, "|": 4, "^": 5, "&": 6, "==": 7, "!=": 7, "===": 7, "!==": 7,
	"<": 8, ">": 8, "<=": 8, ">=": 8, "instanceof": 8, "in": 8, "as": 8, "satisfies": 8,
	"<<": 9, ">>": 9, ">>>": 9, "+": 10, "-": 10, "*": 11, "/": 11, "%": 11, "**": 12,
}

func (p *parser) binary(above int) *form.Node {
	start := p.Start()
	for left, links := p.unary(), 0; ; links++ {
		p.Link(links)
		operator := p.operator()
		level, cast := precedence[operator], operator == "as" || operator == "satisfies"
		if level <= above || cast && p.newLine() {
			return left
		}
		p.take(operator)
		if cast {
			from := p.Start()
			p.typ()
			switch left = p.Node(form.Wrap, start, "", left); {
			case operator == "satisfies":
				left.Type = p.Text[from:p.End()]
			case p.Text[from:p.End()] == "const":
				left.Style = form.Const
			default:
				left.Style, left.Type = form.Cast, p.Text[from:p.End()]
			}
			continue
		}
		if operator == "**" {
			level--
		}
		p.Descend()
		right := p.binary(level)
		p.Ascend()
		left = operation(p.Span(start), operator, left, right)
	}
}

func operation(span form.Span, operator string, left, right *form.Node) *form.Node {
	n := &form.Node{Op: form.Operator, Span: span, Name: operator, Kids: []*form.Node{left, right}}
	switch operator {
	case "===", "!==":
		n.Name, n.Style = operator[:2], form.Exact
	case "|", "^", "&", "<<", ">>", ">>>", "instanceof":
		n.Op = form.Opaque
	}
	return n
}

func (p *parser) unary() *form.Node {
	p.Descend()
	defer p.Ascend()
	start := p.Start()
	if p.Is("<") {
		p.typeArguments()
		cast := p.Node(form.Wrap, start, "", p.unary())
		cast.Style = form.Cast
		return cast
	}
	if !p.Is("!", "-", "+", "~", "typeof", "void", "delete", "++", "--") && (!p.Is("await") || p.Peek(1).Is("=", ")", ",", ".", ";")) {
		operand := p.suffixes(start, p.primary(), true)
		if p.Is("++", "--") && !p.newLine() {
			before := form.Make(form.Name, "<before>")
			return p.Node(form.Block, start, "", form.Make(form.Declare, "", before, operand), p.step(p.Next().Text, operand), before)
		}
		return operand
	}
	operator := p.Next().Text
	switch operand := p.unary(); {
	case operator == "-":
		return p.Negate(start, operand)
	case operator == "!":
		return p.Node(form.Operator, start, operator, operand)
	case operator == "+":
		return form.Apply(p.Span(start), form.Number, operand)
	case operator == "typeof":
		return form.Apply(p.Span(start), form.TypeOf, operand)
	case operator == "await":
		awaited := p.Node(form.Wrap, start, "", operand)
		awaited.Style = form.Async
		return awaited
	case operator == "void":
		return p.Node(form.Sequence, start, "", operand, form.Constant(model.Value{}))
	case operator == "delete" && operand.Op == form.Field:
		return form.Apply(p.Span(start), form.Delete, operand.Kids[0], lex.Text(operand.Name))
	case operator == "delete" && operand.Op == form.Index:
		return form.Apply(p.Span(start), form.Delete, operand.Kids...)
	case operator == "++" || operator == "--":
		return p.Node(form.Sequence, start, "", p.step(operator, operand))
	default:
		return p.Node(form.Opaque, start, operator, operand)
	}
}

// step lowers ++ and --.
func (p *parser) step(operator string, target *form.Node) *form.Node {
	p.mustBeTarget(target)
	return form.Make(form.Assign, "", target, operation(form.Span{}, operator[:1], target, form.Constant(model.NumberValue("1"))))
}

// suffixes reads the fields, indexes and, if calls is set, the calls that follow an operand.
func (p *parser) suffixes(start int, n *form.Node, calls bool) *form.Node {
	for links, strict := 0, true; ; links++ {
		p.Link(links)
		optional := p.Accept("?.")
		strict = strict && !optional
		switch {
		case p.Accept(".") || optional && p.kind() == lex.Word:
			n = p.field(start, n, p.anyWord())
			n.Strict = strict
		case p.Accept("["):
			index := p.enclosed("]")
			n = p.Node(form.Index, start, "", n, index)
			n.Strict = strict
		case p.Is("(") && calls:
			if n = p.call(start, n); optional && n.Op == form.Call {
				n.Style = form.IfSet
			}
		case p.isTemplate():
			n = p.tagged(start, n)
		case !p.newLine() && p.Accept("!"):
			n = p.Node(form.Wrap, start, "", n)
		case p.Is("<") && p.attempt(func() bool {
			p.typeArguments()
			return p.Is("(", ";", ")", ",") || p.isTemplate() || !calls && p.newLine()
		}):
		case optional:
			p.Unexpected()
		default:
			return n
		}
	}
}

// enclosed reads an expression and the bracket that closes it.
func (p *parser) enclosed(closing string) *form.Node {
	n := p.expression()
	p.Expect(closing)
	return n
}

func (p *parser) field(start int, of *form.Node, name string) *form.Node {
	if of.Op == form.Name && of.Name == "module" && name == "exports" {
		return p.exports(start)
	}
	return p.Node(form.Field, start, name, of)
}

func (p *parser) arguments(start int) *form.Node {
	return p.bracketed(form.Call, start, "(", p.element)
}

func (p *parser) call(start int, callee *form.Node) *form.Node {
	call := p.arguments(start)
	call.Kids = []*form.Node{callee}
	if callee.Op != form.Name || callee.Name != "require" && callee.Name != "import" || len(call.Members) != 1 {
		return call
	}
	if name := call.Members[0].Value; name.Value.Kind() == model.String {
		return p.Node(form.Import, start, name.Value.Text())
	}
	return form.Apply(call.Span, form.Load, call.Members[0].Value)
}

func (p *parser) element() form.Member {
	if p.Accept("...") {
		return form.Member{Kind: form.Spread, Value: p.assignment()}
	}
	return form.Member{Value: p.assignment()}
}

// tagged lowers a template with a tag. Of the tags, only pulumi.interpolate is known.
func (p *parser) tagged(start int, tag *form.Node) *form.Node {
	text := p.text()
	if tag.Name == "interpolate" {
		output := p.Node(form.Wrap, start, "", text)
		output.Style = form.Output
		return output
	}
	return p.Node(form.Opaque, start, "", tag, text)
}
