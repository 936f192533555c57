package typescript

import (
	"strconv"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/model"
)

func nothing() *form.Node { return form.Make(form.Sequence, "") }

func (p *parser) block() *form.Node {
	start, noIn := p.expect("{").Start, p.noIn
	p.noIn = false
	var kids []*form.Node
	for !p.accept("}") {
		kids = append(kids, p.statement())
	}
	p.noIn = noIn
	return p.node(form.Block, start, "", kids...)
}

func (p *parser) statement() *form.Node {
	p.descend()
	defer p.ascend()
	start := p.Start
	if declaration := p.declaration(); declaration != nil {
		return declaration
	}
	switch {
	case p.is("{"):
		return p.block()
	case p.accept(";", "debugger"):
		return nothing()
	case p.is("import") && !p.peek().is("(", "."):
		return p.importStatement()
	case p.accept("export"):
		return p.exportStatement()
	case p.accept("if"):
		kids := []*form.Node{p.condition(), p.statement()}
		if p.accept("else") {
			kids = append(kids, p.statement())
		}
		return p.node(form.If, start, "", kids...)
	case p.accept("for"):
		return p.loop(start)
	case p.accept("while"):
		return p.node(form.While, start, "", p.condition(), p.statement())
	case p.accept("do"):
		body := p.statement()
		p.expect("while")
		again := form.Make(form.If, "", p.condition(), nothing(), form.Make(form.Break, ""))
		p.accept(";")
		return p.node(form.While, start, "", nil, body, again)
	case p.accept("switch"):
		return p.switchStatement(start)
	case p.accept("try"):
		return p.tryStatement(start)
	case p.is("return", "throw", "break", "continue"):
		return p.jump()
	case p.isName() && p.peek().is(":"): // jumps to a label are not followed
		p.next()
		p.next()
		return p.node(form.Opaque, start, "", p.statement())
	}
	n := p.expression()
	p.semicolon()
	return n
}

func (p *parser) condition() *form.Node {
	p.expect("(")
	return p.enclosed(")")
}

func (p *parser) jump() *form.Node {
	t := p.next()
	op := map[string]form.Op{"return": form.Return, "throw": form.Throw, "break": form.Break, "continue": form.Continue}[t.text]
	var kids []*form.Node
	if !p.newLine && !p.is(";", "}") && p.kind != endOfFile {
		kids = append(kids, p.expression())
	}
	p.semicolon()
	return p.node(op, t.Start, "", kids...)
}

// declaration reads one, or returns nil if none is there.
func (p *parser) declaration() *form.Node {
	if p.kind != word && !p.is("@") {
		return nil
	}
	start, after := p.Start, p.peek()
	named := after.kind == word && !after.newLine && !after.is("in", "instanceof", "as")
	switch {
	case p.is("enum") || p.is("const") && after.is("enum"):
		return p.enum()
	case p.startsVariables():
		n := p.variables()
		p.semicolon()
		return n
	case p.is("function") || p.is("async") && after.is("function"):
		function, name := p.function()
		if len(function.Kids) == 0 {
			return nothing()
		}
		n := p.node(form.Declare, start, "", name, function)
		n.Hoisted = name != nil
		return n
	case p.is("class", "@") || p.is("abstract") && after.is("class"):
		if p.decorators(); p.accept("export") {
			return p.exportStatement()
		}
		class, name := p.class()
		return p.node(form.Declare, start, "", name, class)
	case named && p.accept("interface"):
		name := p.name().Name
		p.typeParameters()
		extends := p.accept("extends")
		for more := extends; more; more = p.accept(",") {
			p.typeName()
		}
		p.unit.Closed[name] = p.typeMembers() && !extends
	case named && p.accept("type"):
		p.alias()
	case named && p.accept("declare"):
		p.accept("global")
		p.statement()
	case (named || after.kind == quoted && !after.newLine) && p.accept("namespace", "module"):
		return p.namespace(start)
	default:
		return nil
	}
	return nothing()
}

func (p *parser) startsVariables() bool {
	return p.is("const", "var") || p.is("let") && (p.peek().isName() || p.peek().is("[", "{"))
}

func (p *parser) variables() *form.Node {
	start := p.next().Start
	var kids []*form.Node
	for more := true; more; more = p.accept(",") {
		n := &form.Node{Op: form.Declare, Kids: []*form.Node{p.target()}}
		p.accept("!")
		if n.Type = p.annotation(); p.accept("=") {
			n.Kids = append(n.Kids, p.assignment())
			p.noteRequire(start, n)
		}
		n.Span = p.since(n.Kids[0].Start)
		kids = append(kids, n)
	}
	return p.node(form.Sequence, start, "", kids...)
}

// enum lowers to an object whose values stay as they are.
func (p *parser) enum() *form.Node {
	start := p.Start
	p.accept("const")
	p.expect("enum")
	name, count := p.name(), 0
	members := p.bracketed(form.Object, p.Start, "{}", func() form.Member {
		m := p.key()
		if m.Value = form.Constant(model.NumberValue(strconv.Itoa(count))); p.accept("=") {
			m.Value = p.assignment()
		}
		count, _ = strconv.Atoi(m.Value.Value.Text())
		count++
		m.Value.Fixed = true
		return m
	})
	members.Kind, members.Fixed = form.Entries, true
	return p.node(form.Declare, start, "", name, members)
}

// namespace lowers to an object of all that it declares.
func (p *parser) namespace(start int) *form.Node {
	name := form.Make(form.Name, p.next().text)
	for p.accept(".") {
		name = nil
		p.name()
	}
	if !p.is("{") {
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
	return p.node(form.Declare, start, "", name, body)
}

func (p *parser) loop(start int) *form.Node {
	p.accept("await")
	p.expect("(")
	first := nothing()
	if p.noIn = true; p.startsVariables() {
		first = p.variables()
	} else if !p.is(";") {
		first = p.expression()
	}
	if p.noIn = false; p.is("of", "in") {
		keys := p.next().text == "in"
		collection := p.enclosed(")")
		if keys {
			collection = form.Apply(form.Span{}, form.Keys, collection)
		}
		if declared := first.Kid(0); first.Op == form.Sequence && declared != nil {
			first = declared.Kid(0)
		}
		return p.node(form.For, start, "", first, collection, p.statement())
	}
	var condition, step *form.Node
	if p.expect(";"); !p.is(";") {
		condition = p.expression()
	}
	if p.expect(";"); !p.accept(")") {
		step = p.enclosed(")")
	}
	return p.node(form.Block, start, "", first, form.Make(form.While, "", condition, p.statement(), step))
}

// switchStatement lowers to a chain of conditions. A case that falls through runs those after it too.
func (p *parser) switchStatement(start int) *form.Node {
	subject := form.Make(form.Name, "<subject>")
	declared := form.Make(form.Declare, "", subject, p.condition())
	var tests, bodies []*form.Node
	for p.expect("{"); !p.accept("}"); {
		var test *form.Node
		if !p.accept("default") {
			p.expect("case")
			test = operation(form.Span{}, "==", subject, p.expression())
		}
		body := nothing()
		for p.expect(":"); !p.is("case", "default", "}"); {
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
	return p.node(form.Switch, start, "", form.Make(form.Block, "", declared, chain))
}

// fallsTo returns the index after the first body, from the given one on, that ends in a jump.
func fallsTo(bodies []*form.Node, from int) int {
	for i := from; i < len(bodies); i++ {
		last := bodies[i]
		for (last.Op == form.Sequence || last.Op == form.Block) && len(last.Kids) > 0 {
			last = last.Kids[len(last.Kids)-1]
		}
		if last.Op == form.Break || last.Op == form.Continue || last.Op == form.Return || last.Op == form.Throw {
			return i + 1
		}
	}
	return len(bodies)
}

func (p *parser) tryStatement(start int) *form.Node {
	kids := []*form.Node{p.block(), nil, nil}
	if p.accept("catch") {
		caught := form.Make(form.Declare, "", nil, form.Make(form.Opaque, "the error"))
		if p.accept("(") {
			caught.Kids[0] = p.target()
			p.annotation()
			p.expect(")")
		}
		kids[1] = form.Make(form.Block, "", caught, p.block())
	}
	if kids[1] == nil || p.is("finally") {
		p.expect("finally")
		kids[2] = p.block()
	}
	return p.node(form.Try, start, "", kids...)
}
