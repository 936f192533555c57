package typescript

import (
	"slices"
	"strconv"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/model"
)

func nothing() *form.Node { return form.Make(form.Sequence, "") }

func (p *parser) block() *form.Node {
	start := p.Expect("{").Start
	var kids []*form.Node
	for !p.Accept("}") {
		kids = append(kids, p.statement())
	}
	return p.Node(form.Block, start, "", kids...)
}

func (p *parser) statement() *form.Node {
	p.Descend()
	defer p.Ascend()
	start := p.Start()
	if declaration := p.declaration(); declaration != nil {
		return declaration
	}
	switch {
	case p.Is("{"):
		return p.block()
	case p.Accept(";", "debugger"):
		return nothing()
	case p.Is("import") && !p.Peek(1).Is("(", "."):
		return p.importStatement()
	case p.Accept("export"):
		return p.exportStatement()
	case p.Accept("if"):
		kids := []*form.Node{p.condition(), p.statement()}
		if p.Accept("else") {
			kids = append(kids, p.statement())
		}
		return p.Node(form.If, start, "", kids...)
	case p.Accept("for"):
		return p.loop(start)
	case p.Accept("while"):
		return p.Node(form.While, start, "", p.condition(), p.statement())
	case p.Accept("do"):
		body := p.statement()
		p.Expect("while")
		again := form.Make(form.If, "", p.condition(), nothing(), form.Make(form.Break, ""))
		p.Accept(";")
		return p.Node(form.While, start, "", nil, body, again)
	case p.Accept("switch"):
		return p.switchStatement(start)
	case p.Accept("try"):
		return p.tryStatement(start)
	case p.Is("return", "throw", "break", "continue"):
		return p.jump()
	case p.IsName(0) && p.Peek(1).Is(":"): // jumps to a label are not followed
		p.Next()
		p.Next()
		return p.Node(form.Opaque, start, "", p.statement())
	}
	n := p.expression()
	p.semicolon()
	return n
}

func (p *parser) condition() *form.Node {
	p.Expect("(")
	return p.enclosed(")")
}

func (p *parser) jump() *form.Node {
	t := p.Next()
	op := map[string]form.Op{"return": form.Return, "throw": form.Throw, "break": form.Break, "continue": form.Continue}[t.Text]
	var kids []*form.Node
	if !p.Is(";") && !p.endsStatement() {
		kids = append(kids, p.expression())
	}
	p.semicolon()
	return p.Node(op, t.Start, "", kids...)
}

// declaration reads one, or returns nil if none is there.
func (p *parser) declaration() *form.Node {
	if p.kind() != lex.Word && !p.Is("@") {
		return nil
	}
	start, after := p.Start(), p.Peek(1)
	named := after.Kind == lex.Word && !after.NewLine && !after.Is("in", "instanceof", "as")
	switch {
	case p.Is("enum") || p.Is("const") && after.Is("enum"):
		return p.enum()
	case p.startsVariables():
		n := p.variables()
		p.semicolon()
		return n
	case p.Is("function") || p.Is("async") && after.Is("function"):
		function, name := p.function()
		if len(function.Kids) == 0 {
			return nothing()
		}
		n := p.Node(form.Declare, start, "", name, function)
		n.Hoisted = name != nil
		return n
	case p.Is("class", "@") || p.Is("abstract") && after.Is("class"):
		if p.decorators(); p.Accept("export") {
			return p.exportStatement()
		}
		class, name := p.class()
		return p.Node(form.Declare, start, "", name, class)
	case named && p.Accept("interface"):
		p.interfaceType()
	case named && p.Accept("type"):
		p.alias()
	case named && p.Accept("declare"):
		p.Accept("global")
		p.statement()
	case (named || after.Kind == lex.String && !after.NewLine) && p.Accept("namespace", "module"):
		return p.namespace(start)
	default:
		return nil
	}
	return nothing()
}

func (p *parser) startsVariables() bool {
	return p.Is("const", "var") || p.Is("let") && (p.IsName(1) || p.Peek(1).Is("[", "{"))
}

func (p *parser) variables() *form.Node {
	wide := p.Is("var")
	start := p.Next().Start
	var kids []*form.Node
	for more := true; more; more = p.Accept(",") {
		n := &form.Node{Op: form.Declare, Kids: []*form.Node{p.target()}}
		n.Kids[0].Walk(func(part *form.Node) bool {
			if wide && part.Op == form.Name {
				part.Style = form.Wide
			}
			return wide && part.Op != form.Func
		})
		p.Accept("!")
		if n.Type = p.annotation(); p.Accept("=") {
			n.Kids = append(n.Kids, p.assignment())
			p.noteRequire(start, n)
		}
		n.Span = p.Span(n.Kids[0].Start)
		kids = append(kids, n)
	}
	return p.Node(form.Sequence, start, "", kids...)
}

// enum lowers to an object whose values stay as they are.
func (p *parser) enum() *form.Node {
	start := p.Start()
	p.Accept("const")
	p.Expect("enum")
	name, count := p.Identifier(), 0
	numbers := []string{"undefined"} // no other literal stands for a member
	members := p.bracketed(form.Object, p.Start(), "{", func() form.Member {
		m := p.key()
		if m.Value = form.Constant(model.NumberValue(strconv.Itoa(count))); p.Accept("=") {
			m.Value = p.assignment()
		}
		if m.Value.Value.Kind() == model.Number {
			numbers = append(numbers, m.Value.Value.Text())
		}
		count, _ = strconv.Atoi(m.Value.Value.Text())
		count++
		m.Value.Fixed = true
		return m
	})
	p.unit.Keys[name.Name] = form.KeySet{Bases: numbers, Either: true}
	members.Kind, members.Fixed = form.Entries, true
	return p.Node(form.Declare, start, "", name, members)
}

// namespace lowers to an object of all that it declares.
func (p *parser) namespace(start int) *form.Node {
	name := form.Make(form.Name, p.key().Key)
	for p.Accept(".") {
		name = nil
		p.Identifier()
	}
	if !p.Is("{") {
		p.semicolon()
		return nothing()
	}
	body, members := p.block(), &form.Node{Op: form.Object}
	for _, kid := range body.Kids {
		kid.Walk(func(n *form.Node) bool {
			if target := n.Kid(0); n.Op == form.Declare && target != nil && target.Op == form.Name {
				members.Members = append(members.Members, form.Member{Key: target.Name, Value: form.Make(form.Name, target.Name)})
			}
			return n.Op == form.Sequence
		})
	}
	body.Kids = append(body.Kids, members)
	return p.Node(form.Declare, start, "", name, body)
}

func (p *parser) loop(start int) *form.Node {
	p.Accept("await")
	p.Expect("(")
	first := nothing()
	switch {
	case p.startsVariables():
		first = p.variables()
	case !p.Ahead(p.reachesSemicolon): // the "in" that follows is no operator
		first = p.unary()
	case !p.Is(";"):
		first = p.expression()
	}
	if p.Is("of", "in") {
		keys := p.Next().Text == "in"
		collection := p.enclosed(")")
		if keys {
			collection = form.Apply(form.Span{}, form.Keys, collection)
		}
		if declared := first.Kid(0); first.Op == form.Sequence && declared != nil {
			first = declared.Kid(0)
		}
		return p.Node(form.For, start, "", first, collection, p.statement())
	}
	var condition, step *form.Node
	if p.Expect(";"); !p.Is(";") {
		condition = p.expression()
	}
	if p.Expect(";"); !p.Accept(")") {
		step = p.enclosed(")")
	}
	rounds := form.Make(form.While, "", condition, p.statement(), step)
	rounds.Style = form.PerRound
	return p.Node(form.Block, start, "", first, rounds)
}

func (p *parser) reachesSemicolon() bool {
	for !p.Is(";", ")") {
		p.Skip()
	}
	return p.Is(";")
}

// switchStatement lowers to a chain of conditions. A case that falls through runs those after it too.
func (p *parser) switchStatement(start int) *form.Node {
	subject := form.Make(form.Name, "<subject>")
	declared := form.Make(form.Declare, "", subject, p.condition())
	var tests, bodies []*form.Node
	for p.Expect("{"); !p.Accept("}"); {
		var test *form.Node
		if !p.Accept("default") {
			p.Expect("case")
			test = operation(form.Span{}, "==", subject, p.expression())
		}
		body := nothing()
		for p.Expect(":"); !p.Is("case", "default", "}"); {
			body.Kids = append(body.Kids, p.statement())
		}
		tests, bodies = append(tests, test), append(bodies, body)
	}
	chain := nothing()
	for i, test := range tests {
		if test == nil {
			chain = form.Make(form.Sequence, "", bodies[i:fallsTo(bodies, i)]...)
		}
	}
	for i := len(tests) - 1; i >= 0; i-- {
		if tests[i] != nil {
			chain = form.Make(form.If, "", tests[i], form.Make(form.Sequence, "", bodies[i:fallsTo(bodies, i)]...), chain)
		}
	}
	return p.Node(form.Switch, start, "", form.Make(form.Block, "", declared, chain))
}

// fallsTo returns the index after the first body, from the given one on, that ends in a jump.
func fallsTo(bodies []*form.Node, from int) int {
	if i := slices.IndexFunc(bodies[from:], lex.Leaves); i >= 0 {
		return from + i + 1
	}
	return len(bodies)
}

func (p *parser) tryStatement(start int) *form.Node {
	kids := []*form.Node{p.block(), nil, nil}
	if p.Accept("catch") {
		caught := form.Make(form.Declare, "", nil, form.Make(form.Opaque, "the error"))
		if p.Accept("(") {
			caught.Kids[0] = p.target()
			p.annotation()
			p.Expect(")")
		}
		kids[1] = form.Make(form.Block, "", caught, p.block())
	}
	if kids[1] == nil || p.Is("finally") {
		p.Expect("finally")
		kids[2] = p.block()
	}
	return p.Node(form.Try, start, "", kids...)
}
