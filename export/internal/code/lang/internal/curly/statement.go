package curly

import (
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
)

func (p *Parser) statements(until ...string) (list []*form.Node) {
	for !p.Is(until...) {
		list = append(list, p.Statement())
	}
	return list
}

func (p *Parser) block() *form.Node {
	start := p.Expect("{").Start
	list := p.statements("}")
	p.Next()
	return p.Node(form.Block, start, "", list...)
}

// body reads the block of a function. What an iterator gives is not followed.
func (p *Parser) body() *form.Node {
	outer := p.yields
	p.yields = false
	n := p.block()
	if p.yields {
		n = form.Make(form.Return, "", form.Make(form.Opaque, "", n))
	}
	p.yields = outer
	return n
}

func (p *Parser) condition() *form.Node {
	p.Expect("(")
	n := p.Expression()
	p.Expect(")")
	return n
}

// Statement reads one.
func (p *Parser) Statement() *form.Node {
	p.Descend()
	defer p.Ascend()
	token := p.Peek(0)
	n := p.compound()
	if n == nil {
		n = p.simple()
	}
	if token.Guarded {
		return p.Node(form.Opaque, token.Start, "", n)
	}
	return n
}

// compound reads a statement that holds others, or gives nil.
func (p *Parser) compound() *form.Node {
	start := p.Start()
	if p.Sharp && p.Peek(1).Is("foreach", "using", "{") {
		p.Accept("await", "checked", "unchecked", "unsafe")
	}
	switch {
	case p.Is("{"):
		return p.block()
	case p.Accept("if"):
		first := form.Make(form.If, "", p.condition(), p.Statement())
		for last, links := first, 0; p.Accept("else"); last, links = last.Kids[2], links+1 {
			if p.Link(links); !p.Accept("if") {
				last.Kids = append(last.Kids, p.Statement())
				break
			}
			last.Kids = append(last.Kids, form.Make(form.If, "", p.condition(), p.Statement()))
		}
		first.Span = p.Span(start)
		return p.Fallback(first)
	case p.Accept("while"):
		return p.Node(form.While, start, "", p.condition(), p.Statement())
	case p.Accept("do"):
		body := p.Statement()
		p.Expect("while")
		test := form.Make(form.If, "", form.Make(form.Operator, "!", p.condition()), form.Make(form.Break, ""))
		p.Expect(";")
		return p.Node(form.While, start, "", nil, body, test)
	case p.Accept("for"), p.Sharp && p.Accept("foreach"):
		return p.loop(start)
	case p.Is("switch"):
		return p.cases(false)
	case p.Accept("try"):
		return p.attempt(start)
	case p.Peek(1).Is("(") && (p.Sharp && p.Accept("using", "lock") || !p.Sharp && p.Accept("synchronized")):
		return p.Node(form.Block, start, "", p.resources(), p.Statement())
	case p.IsName(0) && p.Peek(1).Is(":"):
		p.Next()
		p.Next()
		return p.Statement()
	default:
		return nil
	}
}

// resources reads declarations or expressions in parentheses.
func (p *Parser) resources() *form.Node {
	n := form.Make(form.Sequence, "")
	for p.Expect("("); !p.Accept(")"); {
		if n.Kids = append(n.Kids, p.clause()); !p.Is(")") {
			p.Expect(";")
		}
	}
	return n
}

// clause reads a declaration of variables, or expressions with commas between them.
func (p *Parser) clause() *form.Node {
	if p.Ahead(p.startsVariable) {
		return p.variables()
	}
	n := form.Make(form.Sequence, "", p.Expression())
	for p.Accept(",") {
		n.Kids = append(n.Kids, p.Expression())
	}
	return n
}

func (p *Parser) loop(start int) *form.Node {
	p.Expect("(")
	if p.Peek(-2).Is("foreach") || p.Ahead(func() bool { return p.startsVariable() && p.Peek(1).Is(":") }) {
		p.modifiers()
		if !p.Is("(") || !p.After(0).Is("in") {
			p.Type()
		}
		target := p.designation()
		if !p.Accept("in", ":") {
			p.Unexpected()
		}
		collection := p.Expression()
		p.Expect(")")
		return p.Node(form.For, start, "", target, collection, p.Statement())
	}
	var clauses [3]*form.Node
	for i, end := range []string{";", ";", ")"} {
		if !p.Is(end) {
			clauses[i] = p.clause()
		}
		p.Expect(end)
	}
	return p.Node(form.Block, start, "", clauses[0], form.Make(form.While, "", clauses[1], p.Statement(), clauses[2]))
}

// designation reads the name of a new variable, or a tuple of them.
func (p *Parser) designation() *form.Node {
	if p.Sharp && p.Is("(") {
		n := p.parenthesized()
		n.Op = form.List
		return n
	}
	return p.Identifier()
}

func (p *Parser) attempt(start int) *form.Node {
	body := form.Make(form.Block, "")
	if !p.Sharp && p.Is("(") {
		body.Kids = append(body.Kids, p.resources())
	}
	body.Kids = append(body.Kids, p.block())
	var handler, finally *form.Node
	for p.Accept("catch") {
		caught := form.Make(form.Name, "_")
		if p.Accept("(") {
			p.modifiers()
			for p.Type(); p.Accept("|"); {
				p.Type()
			}
			if !p.Is(")") {
				caught = p.Identifier()
			}
			p.Expect(")")
		}
		if p.Accept("when") {
			p.condition()
		}
		if next := form.Make(form.Block, "", unknown(caught), p.block()); handler == nil {
			handler = next
		} else if handler.Op == form.Block {
			handler = form.Make(form.Opaque, "", handler, next)
		} else {
			handler.Kids = append(handler.Kids, next)
		}
	}
	if p.Accept("finally") {
		finally = p.block()
	}
	return p.Node(form.Try, start, "", body, handler, finally)
}

func (p *Parser) simple() (n *form.Node) {
	start := p.Start()
	optional := func() *form.Node {
		if p.Is(";") {
			return nil
		}
		return p.Expression()
	}
	switch {
	case p.Is(";"):
		n = form.Make(form.Sequence, "")
	case p.Accept("return"):
		n = p.Node(form.Return, start, "", optional())
	case p.Accept("throw"):
		p.Forgive(optional())
		n = p.Node(form.Throw, start, "")
	case p.Peek(1).Is(";") && p.Accept("break"):
		n = p.Node(form.Break, start, "")
	case p.Peek(1).Is(";") && p.Accept("continue"):
		n = p.Node(form.Continue, start, "")
	case p.Accept("break", "continue", "goto"): // what follows may or may not run
		p.Accept("case")
		optional()
		n = form.Make(form.Opaque, "", form.Make(form.Return, "", form.Make(form.Opaque, "")))
	case p.Is("yield") && !p.Peek(1).Is("=", "."), !p.Sharp && p.Is("assert"):
		p.Next()
		p.yields = p.Accept("return", "break") || p.yields
		if n = p.Node(form.Opaque, start, "", optional()); p.Accept(":") {
			p.Expression()
		}
	case p.Ahead(func() bool { p.modifiers(); return p.startsType() }):
		return p.TypeDeclaration()
	case p.Sharp && p.Ahead(p.startsFunction):
		p.modifiers()
		p.Type()
		n = p.Node(form.Declare, start, "", p.Identifier(), p.function())
		n.Hoisted = true
		return n
	case p.Sharp && p.Accept("using"), p.Ahead(p.startsVariable):
		n = p.variables()
	default:
		n = p.Expression()
	}
	p.Expect(";")
	return n
}

func (p *Parser) startsVariable() bool {
	if p.modifiers(); p.Sharp && p.Is("var") && p.Peek(1).Is("(") {
		return p.After(1).Is("=")
	}
	return !p.Is("await") && p.skipType() && p.IsName(0) && (p.Peek(1).Is("=", ";", ",") || !p.Sharp && p.Peek(1).Is(":", "["))
}

func (p *Parser) startsFunction() bool {
	p.modifiers()
	return !p.Is("await") && p.skipType() && p.IsName(0) && p.Next().Kind == lex.Word && (!p.Is("<") || p.typeArguments()) &&
		p.Is("(") && p.After(0).Is("{", "=>", "where")
}

func (p *Parser) variables() *form.Node {
	p.modifiers()
	n, declared := form.Make(form.Sequence, ""), p.Type()
	for more := true; more; more = p.Accept(",") {
		target := p.designation()
		one := p.Node(form.Declare, target.Start, "", target, p.value(declared))
		one.Type = declared
		n.Kids = append(n.Kids, one)
	}
	return n
}

// value reads what follows a variable's name, and gives nil if that is no value.
func (p *Parser) value(declared string) *form.Node {
	for !p.Sharp && p.Is("[") && p.Peek(1).Is("]") {
		p.Skip()
	}
	if !p.Accept("=") {
		return nil
	}
	return p.initializer(declared)
}

// initializer reads an expression, or braces that fill something.
func (p *Parser) initializer(declared string) *form.Node {
	p.Descend()
	defer p.Ascend()
	p.Expected, p.ExpectedAt = declared, p.Start()
	switch {
	case p.Is("{"):
		return p.Creation(p, p.Start())
	case p.Is("@"):
		p.annotations()
		return form.Make(form.Opaque, "")
	default:
		return p.Expression()
	}
}
