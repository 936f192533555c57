package typescript

import (
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/model"
)

func (p *parser) expression() *form.Node {
	start := p.Start
	first := p.assignment()
	if !p.is(",") {
		return first
	}
	kids := []*form.Node{first}
	for p.accept(",") {
		kids = append(kids, p.assignment())
	}
	return p.node(form.Sequence, start, "", kids...)
}

var assignments = setOf("= += -= *= /= %= **= <<= >>= >>>= &= |= ^= &&= ||= ??=")

func (p *parser) assignment() *form.Node {
	p.descend()
	defer p.ascend()
	start := p.Start
	if arrow := p.arrow(); arrow != nil {
		return arrow
	}
	if p.accept("yield") {
		if p.accept("*"); p.newLine || p.is(")", "]", "}", ",", ";", ":") {
			return p.node(form.Opaque, start, "")
		}
		return p.node(form.Opaque, start, "", p.assignment())
	}
	left := p.binary(0)
	if p.accept("?") {
		noIn := p.noIn
		p.noIn = false
		then := p.consequent()
		p.noIn = noIn
		p.expect(":")
		return p.node(form.If, start, "", left, then, p.assignment())
	}
	operator := p.operator()
	if !assignments[operator] {
		return left
	}
	p.mustBeTarget(left)
	p.resume(p.Start + len(operator))
	right := p.assignment()
	if operator != "=" {
		right = operation(form.Span{}, strings.TrimSuffix(operator, "="), left, right)
	}
	return p.node(form.Assign, start, "", left, right)
}

// consequent reads the first branch of a conditional, in which `(a) : b => c` is no arrow function
// unless a further colon follows.
func (p *parser) consequent() (then *form.Node) {
	if p.is("(") && p.attempt(func() bool { then = p.arrow(); return then != nil && p.is(":") }) {
		return then
	}
	return p.assignment()
}

func (p *parser) mustBeTarget(n *form.Node) {
	switch n.Bare().Op {
	case form.Name, form.Field, form.Index, form.List, form.Object:
	default:
		fail(n.Start, "this cannot be assigned to")
	}
}

// operator returns the operator at the cursor, joining those that start with ">".
func (p *parser) operator() string {
	if p.is(">") {
		for _, joined := range []string{">>>=", ">>>", ">>=", ">>", ">="} {
			if strings.HasPrefix(p.text[p.Start:], joined) {
				return joined
			}
		}
	}
	if p.kind == quoted {
		return ""
	}
	return p.token.text
}

var precedence = map[string]int{
	"??": 1, "||": 2, "&&": 3, "|": 4, "^": 5, "&": 6, "==": 7, "!=": 7, "===": 7, "!==": 7,
	"<": 8, ">": 8, "<=": 8, ">=": 8, "instanceof": 8, "in": 8, "as": 8, "satisfies": 8,
	"<<": 9, ">>": 9, ">>>": 9, "+": 10, "-": 10, "*": 11, "/": 11, "%": 11, "**": 12,
}

func (p *parser) binary(above int) *form.Node {
	start, depth := p.Start, p.depth
	for left := p.unary(); ; p.descend() {
		operator := p.operator()
		level, cast := precedence[operator], operator == "as" || operator == "satisfies"
		if level <= above || operator == "in" && p.noIn || cast && p.newLine {
			p.depth = depth
			return left
		}
		p.resume(p.Start + len(operator))
		if cast {
			from := p.Start
			p.typ()
			switch left = p.node(form.Wrap, start, "", left); {
			case operator == "satisfies":
				left.Type = p.text[from:p.last]
			case p.text[from:p.last] == "const":
				left.Style = form.Const
			default:
				left.Style = form.Cast
			}
			continue
		}
		if operator == "**" {
			level--
		}
		right := p.binary(level)
		left = operation(p.since(start), operator, left, right)
	}
}

func operation(span form.Span, operator string, left, right *form.Node) *form.Node {
	n := &form.Node{Op: form.Operator, Span: span, Name: operator, Kids: []*form.Node{left, right}}
	switch operator {
	case "===", "!==":
		n.Name = operator[:2]
	case "|", "^", "&", "<<", ">>", ">>>", "instanceof":
		n.Op = form.Opaque
	}
	return n
}

func (p *parser) unary() *form.Node {
	p.descend()
	defer p.ascend()
	start := p.Start
	if p.is("<") {
		p.typeArguments()
		cast := p.node(form.Wrap, start, "", p.unary())
		cast.Style = form.Cast
		return cast
	}
	if !p.is("!", "-", "+", "~", "typeof", "void", "delete", "++", "--") && (!p.is("await") || p.peek().is("=", ")", ",", ".", ";")) {
		operand := p.suffixes(start, p.primary(), true)
		if p.is("++", "--") && !p.newLine {
			before := form.Make(form.Name, "<before>")
			return p.node(form.Block, start, "", form.Make(form.Declare, "", before, operand), p.step(p.next().text, operand), before)
		}
		return operand
	}
	operator := p.next().text
	switch operand := p.unary(); {
	case operator == "-" && operand.Value.Kind() == model.Number && operand.Value.Text()[0] != '-':
		return &form.Node{Op: form.Literal, Span: p.since(start), Value: model.NumberValue("-" + operand.Value.Text())}
	case operator == "!" || operator == "-":
		return p.node(form.Operator, start, operator, operand)
	case operator == "+":
		return form.Apply(p.since(start), form.Number, operand)
	case operator == "typeof":
		return form.Apply(p.since(start), form.TypeOf, operand)
	case operator == "await":
		return p.node(form.Wrap, start, "", operand)
	case operator == "void":
		return p.node(form.Sequence, start, "", operand, form.Constant(model.Value{}))
	case operator == "delete" && operand.Op == form.Field:
		return form.Apply(p.since(start), form.Delete, operand.Kids[0], form.Constant(model.StringValue(operand.Name)))
	case operator == "delete" && operand.Op == form.Index:
		return form.Apply(p.since(start), form.Delete, operand.Kids...)
	case operator == "++" || operator == "--":
		return p.node(form.Sequence, start, "", p.step(operator, operand))
	default:
		return p.node(form.Opaque, start, operator, operand)
	}
}

// step lowers ++ and --.
func (p *parser) step(operator string, target *form.Node) *form.Node {
	p.mustBeTarget(target)
	return form.Make(form.Assign, "", target, operation(form.Span{}, operator[:1], target, form.Constant(model.NumberValue("1"))))
}

// suffixes reads the fields, indexes and, if calls is set, the calls that follow an operand.
func (p *parser) suffixes(start int, n *form.Node, calls bool) *form.Node {
	for depth, strict := p.depth, true; ; p.descend() {
		optional := p.accept("?.")
		strict = strict && !optional
		switch {
		case p.accept(".") || optional && p.kind == word:
			n = p.field(start, n, p.anyWord())
			n.Strict = strict
		case p.accept("["):
			index := p.enclosed("]")
			n = p.node(form.Index, start, "", n, index)
			n.Strict = strict
		case p.is("(") && calls:
			n = p.call(start, n)
		case p.is("`"):
			n = p.tagged(start, n)
		case !p.newLine && p.accept("!"):
			n = p.node(form.Wrap, start, "", n)
		case p.is("<") && p.attempt(func() bool { p.typeArguments(); return p.is("(", "`", ";", ")", ",") || !calls && p.newLine }):
		case optional:
			p.unexpected("a name")
		default:
			p.depth = depth
			return n
		}
	}
}

// enclosed reads an expression and the bracket that closes it.
func (p *parser) enclosed(closing string) *form.Node {
	noIn := p.noIn
	p.noIn = false
	n := p.expression()
	p.noIn = noIn
	p.expect(closing)
	return n
}

func (p *parser) field(start int, of *form.Node, name string) *form.Node {
	if of.Op == form.Name && of.Name == "module" && name == "exports" {
		return p.exports(start)
	}
	return p.node(form.Field, start, name, of)
}

func (p *parser) arguments(start int) *form.Node {
	return p.bracketed(form.Call, start, "()", p.element)
}

func (p *parser) call(start int, callee *form.Node) *form.Node {
	call := p.arguments(start)
	call.Kids = []*form.Node{callee}
	if callee.Op != form.Name || callee.Name != "require" && callee.Name != "import" || len(call.Members) != 1 {
		return call
	}
	if name := call.Members[0].Value; name.Value.Kind() == model.String {
		return p.node(form.Import, start, name.Value.Text())
	}
	return form.Apply(call.Span, form.Load, call.Members[0].Value)
}

func (p *parser) element() form.Member {
	if p.accept("...") {
		return form.Member{Kind: form.Spread, Value: p.assignment()}
	}
	return form.Member{Value: p.assignment()}
}

// tagged lowers a template with a tag. Of the tags, only pulumi.interpolate is known.
func (p *parser) tagged(start int, tag *form.Node) *form.Node {
	text := p.templateLiteral()
	if tag.Name == "interpolate" {
		return p.node(form.Wrap, start, "", text)
	}
	return p.node(form.Opaque, start, "", tag, text)
}
