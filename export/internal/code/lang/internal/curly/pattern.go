package curly

import (
	"strconv"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/model"
)

// temporary returns a variable that no code can name.
func (p *Parser) temporary() *form.Node { return form.Make(form.Name, "<"+strconv.Itoa(p.Start())+">") }

func always() *form.Node { return form.Constant(model.BoolValue(true)) }

// pattern reads one as the condition that subject matches it. A name alone is a constant or, if not, a type.
func (p *Parser) pattern(subject *form.Node, constants bool) *form.Node {
	p.Descend()
	defer p.Ascend()
	n := p.simplePattern(subject, constants)
	for links := 0; p.Sharp && p.Accept("and"); links++ {
		p.Link(links)
		n = form.Make(form.Operator, "&&", n, p.simplePattern(subject, constants))
	}
	if p.Sharp && p.Accept("or") {
		return form.Make(form.Operator, "||", n, p.pattern(subject, constants))
	}
	return n
}

func (p *Parser) simplePattern(subject *form.Node, constants bool) *form.Node {
	p.Descend()
	defer p.Ascend()
	designates := func() bool { return p.IsName(0) && !p.Is("when", "and", "or") }
	switch {
	case p.Sharp && p.Accept("not"):
		return form.Make(form.Operator, "!", p.simplePattern(subject, constants))
	case p.Accept("_", "default", ".."):
		return always()
	case p.Is("<", "<=", ">", ">="):
		return form.Make(form.Operator, p.Next().Text, subject, p.binary(shifts))
	}
	constant := shifts
	if p.Accept("final"); !p.Sharp {
		constant = 0
	}
	typed := p.IsName(0) && p.Try(func() bool {
		return p.skipType() && (!constants || designates() || p.Is("(", "{") || p.Peek(-1).Is(">", "]"))
	})
	if !typed && !p.Is("(", "{", "[") {
		return form.Make(form.Operator, "==", subject, p.binary(constant))
	}
	n := form.Make(form.Opaque, "", subject)
	for p.Is("(", "[") || p.Sharp && p.Is("{") {
		p.Members(&form.Node{}, func() form.Member {
			p.Try(func() bool { return p.skipType() && p.Accept(":") })
			n.Kids = append(n.Kids, p.pattern(form.Make(form.Opaque, "", subject), true))
			return form.Member{}
		})
	}
	if designates() {
		return form.Make(form.Sequence, "", form.Make(form.Declare, "", p.Identifier(), subject), n)
	}
	return n
}

// label reads what a case matches.
func (p *Parser) label(subject *form.Node) *form.Node {
	n := p.pattern(subject, true)
	for links := 0; !p.Sharp && p.Accept(","); links++ {
		p.Link(links)
		n = form.Make(form.Operator, "||", n, p.pattern(subject, true))
	}
	if p.Accept("when") {
		return form.Make(form.Operator, "&&", n, p.binary(0))
	}
	return n
}

// chain is a row of conditions, of which the first that holds counts.
type chain struct {
	first, last *form.Node
	length      int
}

func (p *Parser) newChain(value *form.Node) (*chain, *form.Node) {
	subject := p.temporary()
	first := form.Make(form.Sequence, "", form.Make(form.Declare, "", subject, value))
	return &chain{first: first, last: first}, subject
}

func (p *Parser) add(c *chain, condition, then *form.Node) {
	c.length++
	p.Link(c.length)
	c.last.Kids = append(c.last.Kids, form.Make(form.If, "", condition, then))
	c.last = c.last.Kids[len(c.last.Kids)-1]
}

// arms reads the braces of C#'s switch expression.
func (p *Parser) arms(start int, value *form.Node) *form.Node {
	c, subject := p.newChain(value)
	p.Members(&form.Node{}, func() form.Member {
		condition := p.label(subject)
		p.Expect("=>")
		p.add(c, condition, p.Expression())
		return form.Member{}
	})
	c.first.Span = p.Span(start)
	return c.first
}

// cases reads a switch statement, or Java's switch expression.
func (p *Parser) cases(gives bool) *form.Node {
	start := p.Next().Start
	c, subject := p.newChain(p.parenthesized())
	otherwise, plain := form.Make(form.Sequence, ""), true
	var kept []*form.Node
	for p.Expect("{"); !p.Accept("}"); {
		condition, isDefault := form.Constant(model.BoolValue(false)), false
		var then *form.Node
		for links := 0; then == nil; links++ {
			if p.Link(links); p.Accept("default") {
				isDefault = true
			} else {
				p.Expect("case")
				label := p.label(subject)
				condition, kept = form.Make(form.Operator, "||", condition, label), append(kept, keptLabels(label)...)
			}
			if !p.Sharp && p.Accept("->") {
				then = p.Statement()
				plain = plain && (!gives || then.Op != form.Block)
			} else if p.Expect(":"); !p.Is("case", "default") {
				then = form.Make(form.Sequence, "", p.statements("case", "default", "}")...)
				plain = plain && !gives && (p.Sharp || p.Is("}") || lex.Leaves(then))
			}
		}
		if isDefault {
			otherwise = then
		} else {
			p.add(c, condition, then)
		}
	}
	if c.last.Kids = append(c.last.Kids, otherwise); !plain {
		c.first = unordered(c.first)
	}
	if c.first.Span = p.Span(start); gives {
		return c.first
	}
	return p.Node(form.Switch, start, "", form.Make(form.Sequence, "", append(kept, c.first)...))
}

// keptLabels returns [form.KeepLabel] for each constant that a case compares with.
func keptLabels(test *form.Node) (kept []*form.Node) {
	test.Walk(func(n *form.Node) bool {
		if n.Op == form.Operator && n.Name == "==" {
			if keep := form.KeepLabel(n.Kids[1]); keep != nil {
				kept = append(kept, keep)
			}
		}
		return n.Op == form.Operator && n.Name == "||"
	})
	return kept
}

// unordered makes a chain opaque: any of its branches may run.
func unordered(first *form.Node) *form.Node {
	n, link := form.Make(form.Opaque, "", first.Kids[0]), first.Kids[1]
	for ; link.Op == form.If && !link.Written(); link = link.Kids[2] {
		n.Kids = append(n.Kids, link.Kids[1])
	}
	n.Kids = append(n.Kids, link)
	return n
}
