package python

import (
	"path"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

var syntax = lex.Syntax{
	Reserved: lex.Set(`False None True and as assert async await break class continue def del elif else except finally for from
		global if import in is lambda nonlocal not or pass raise return try while with yield`),
	Lines: true, Quoting: quoting,
	Marks: strings.Fields("**= //= >>= <<= ... ** // >> << <= >= == != -> := += -= *= /= %= &= |= ^= @="),
}

type parser struct {
	*lex.Cursor
	*speller
	scope     *scope
	inPattern bool
	indent    int // of the statement that is being read
	// imports gives the full name of all that the file imports, by the name that it binds.
	imports map[string]string
	// begun is set once the file has called something that may make a resource.
	begun bool
}

// scope is a function or the module.
type scope struct {
	outer  map[string]bool // the names that are declared global or nonlocal
	yields bool
}

func parse(project form.Project, file *source.File) (*form.Unit, error) {
	p := &parser{speller: &speller{file: file, header: map[string]string{}}, scope: &scope{}, imports: map[string]string{}}
	unit := &form.Unit{File: file, Speller: p.speller}
	name := strings.TrimSuffix(path.Base(file.Path), ".py")
	if project != nil && path.Clean(project.Main()) == file.Path {
		name = "__main__"
	}
	return unit, syntax.Parse(string(file.Bytes), func(c *lex.Cursor) {
		p.Cursor = c
		unit.Body = form.Make(form.Sequence, "", form.Make(form.Declare, "", form.Make(form.Name, "__name__"), lex.Text(name)))
		p.lines(0, func() { unit.Body.Kids = append(unit.Body.Kids, p.statement()) })
		p.Account(unit)
	})
}

// column returns the indentation of the next token, which starts a line, or -1 at the end.
func (p *parser) column() int {
	if p.Peek(0).Kind == lex.End {
		return -1
	}
	column := 0
	for _, c := range p.Text[p.file.LineStart(p.Start()):p.Start()] {
		switch c {
		case '\t':
			column += 8 - column%8
		case '\f':
			column = 0
		default:
			column++
		}
	}
	return column
}

// lines calls read for each statement that has the given indentation.
func (p *parser) lines(indent int, read func()) {
	outer := p.indent
	for p.indent = indent; p.column() == indent; {
		read()
	}
	if p.indent = outer; p.column() > outer {
		p.Fail("the indentation matches no block")
	}
}

// indented reads a colon and the lines below it.
func (p *parser) indented(read func()) {
	p.Descend()
	defer p.Ascend()
	p.Expect(":")
	if p.endLine(); p.column() <= p.indent {
		p.Fail("an indented block is missing")
	}
	p.lines(p.column(), read)
}

func (p *parser) endLine() {
	if p.Peek(0).Kind != lex.Newline {
		p.Unexpected()
	}
	p.Next()
}

func (p *parser) block() *form.Node {
	if p.Peek(1).Kind != lex.Newline {
		p.Expect(":")
		return form.Make(form.Sequence, "", p.simpleLine())
	}
	n := form.Make(form.Sequence, "")
	p.indented(func() { n.Kids = append(n.Kids, p.statement()) })
	return n
}

// continues takes the keyword of a further clause of the statement that is being read.
func (p *parser) continues(keyword string) bool {
	return p.Is(keyword) && p.column() == p.indent && p.Accept(keyword)
}

func (p *parser) statement() *form.Node {
	start := p.Start()
	if p.Peek(1).Is("for", "with") {
		p.Accept("async")
	}
	switch {
	case p.Is("@", "async", "def", "class"):
		return p.definition()
	case p.Accept("if"):
		return p.conditional(start)
	case p.Accept("while"):
		return p.loopElse(p.Node(form.While, start, "", p.expression(), p.block()))
	case p.Accept("for"):
		target := p.targets()
		p.Expect("in")
		return p.loopElse(p.Node(form.For, start, "", target, p.expressions(), p.block()))
	case p.Accept("try"):
		return p.attempt(start)
	case p.Accept("with"):
		return p.with(start)
	case p.Is("match") && p.opensBlock():
		return p.match()
	default:
		return p.simpleLine()
	}
}

// opensBlock reports whether the line ends in a colon.
func (p *parser) opensBlock() bool {
	n := 0
	for p.Peek(n).Kind != lex.Newline && p.Peek(n).Kind != lex.End {
		n += p.Peek(n).Reach + 1
	}
	return p.Peek(n - 1).Is(":")
}

func (p *parser) conditional(start int) *form.Node {
	first := p.Node(form.If, start, "", p.expression(), p.block())
	last := first
	for links := 0; p.continues("elif"); links++ {
		p.Link(links)
		last.Kids = append(last.Kids, p.Node(form.If, p.Peek(-1).Start, "", p.expression(), p.block()))
		last = last.Kids[2]
	}
	if p.continues("else") {
		last.Kids = append(last.Kids, p.block())
	}
	for n := first; n != nil && n.Op == form.If; n = n.Kid(2) {
		n.End = p.End()
	}
	return p.Fallback(first)
}

// loopElse reads the clause that runs unless a break leaves the loop.
func (p *parser) loopElse(loop *form.Node) *form.Node {
	if !p.continues("else") {
		return loop
	}
	finished := form.Make(form.Name, "<finished "+strconv.Itoa(loop.Start)+">")
	loop.Kids[len(loop.Kids)-1].Walk(func(n *form.Node) bool {
		if n.Op != form.Break {
			return n.Op != form.For && n.Op != form.While
		}
		jump := *n
		*n = *form.Make(form.Sequence, "", form.Make(form.Assign, "", finished, form.Constant(model.BoolValue(false))), &jump)
		return false
	})
	return form.Make(form.Sequence, "", form.Make(form.Declare, "", finished, form.Constant(model.BoolValue(true))),
		loop, form.Make(form.If, "", finished, p.block()))
}

func (p *parser) attempt(start int) *form.Node {
	body := p.block()
	var handlers []*form.Node
	for p.continues("except") {
		caught := form.Make(form.Name, "_")
		if p.Accept("*"); !p.Is(":") {
			if p.expressions(); p.Accept("as") {
				caught = p.Identifier()
			}
		}
		handlers = append(handlers, form.Make(form.Sequence, "", unknown(caught), p.block()))
	}
	var handler, finally *form.Node
	if len(handlers) == 1 {
		handler = handlers[0]
	} else if handlers != nil {
		handler = form.Make(form.Opaque, "", handlers...)
	}
	if handler != nil && p.continues("else") {
		body.Kids = append(body.Kids, p.block())
	}
	if p.continues("finally") {
		finally = p.block()
	} else if handler == nil {
		p.Unexpected()
	}
	return p.Node(form.Try, start, "", body, handler, finally)
}

// unknown gives a target a value that is not known.
func unknown(target *form.Node) *form.Node {
	return form.Make(form.Declare, "", target, form.Make(form.Opaque, ""))
}

func (p *parser) with(start int) *form.Node {
	var steps []*form.Node
	forgiving := false
	item := func() form.Member {
		n := p.expression()
		forgiving = forgiving || n.Op == form.Call && p.expand(n.Type) == "contextlib.suppress"
		if p.Accept("as") {
			n = p.assign(n.Start, p.target(p.postfix()), n)
		}
		steps = append(steps, n)
		return form.Member{}
	}
	if p.Is("(") && p.After(0).Is(":") {
		p.Members(&form.Node{}, item)
	} else {
		for item(); p.Accept(","); {
			item()
		}
	}
	body := p.block()
	if forgiving {
		body = form.Make(form.Try, "", body, form.Make(form.Sequence, ""))
	}
	return p.Node(form.Sequence, start, "", append(steps, body)...)
}

func (p *parser) match() *form.Node {
	start := p.Next().Start
	subject := form.Make(form.Name, "<match>")
	n := form.Make(form.Sequence, "", form.Make(form.Declare, "", subject, p.expressions()))
	last, links := n, 0
	p.indented(func() {
		links++
		p.Link(links)
		p.Expect("case")
		p.inPattern = true
		pattern := p.expressions()
		pattern.Walk(func(n *form.Node) bool {
			if n.Op == form.Operator && !lex.Listed(n.Name, "| + -") {
				p.Fail("a pattern holds the operator %s", n.Name)
			}
			return true
		})
		condition := matches(subject, pattern)
		if p.inPattern = false; p.Accept("if") {
			condition = form.Make(form.Operator, "&&", condition, p.expression())
		}
		last.Kids = append(last.Kids, form.Make(form.If, "", condition, p.block()))
		last = last.Kids[len(last.Kids)-1]
	})
	n.Span = p.Span(start)
	return n
}

// matches lowers a pattern to a condition. One that takes its subject apart gives unknown names.
func matches(subject, pattern *form.Node) *form.Node {
	switch pattern = pattern.Bare(); {
	case pattern.Op == form.Literal || pattern.Op == form.Field:
		return form.Make(form.Operator, "==", subject, pattern)
	case pattern.Op == form.Name:
		return form.Make(form.Sequence, "", form.Make(form.Declare, "", pattern, subject), form.Constant(model.BoolValue(true)))
	case pattern.Op == form.Operator && pattern.Name == "|":
		return form.Make(form.Operator, "||", matches(subject, pattern.Kids[0]), matches(subject, pattern.Kids[1]))
	}
	n := form.Make(form.Opaque, "", subject)
	var capture func(part *form.Node) bool
	capture = func(part *form.Node) bool {
		switch part.Op {
		case form.Name:
			n.Kids = append(n.Kids, form.Make(form.Declare, "", part, form.Make(form.Opaque, "", subject)))
		case form.Call:
			(&form.Node{Members: part.Members}).Walk(capture)
		}
		return part.Op != form.Call && part.Op != form.Field
	}
	pattern.Walk(capture)
	return n
}

func (p *parser) simpleLine() *form.Node {
	list := []*form.Node{p.simple()}
	for p.Accept(";") && p.Peek(0).Kind != lex.Newline {
		list = append(list, p.simple())
	}
	if p.endLine(); len(list) > 1 {
		return form.Make(form.Sequence, "", list...)
	}
	return list[0]
}

func (p *parser) simple() *form.Node {
	start := p.Start()
	switch {
	case p.Is("import", "from"):
		return p.importing()
	case p.Accept("pass"):
		return p.Node(form.Sequence, start, "")
	case p.Accept("break"):
		return p.Node(form.Break, start, "")
	case p.Accept("continue"):
		return p.Node(form.Continue, start, "")
	case p.Accept("return"):
		if !p.startsExpression() {
			return p.Node(form.Return, start, "")
		}
		return p.Node(form.Return, start, "", p.expressions())
	case p.Accept("raise"):
		var raised *form.Node
		if p.startsExpression() {
			if raised = p.expression(); p.Accept("from") {
				p.Forgive(p.expression())
			}
		}
		return p.Node(form.Throw, start, "", raised)
	case p.Accept("assert"):
		condition := p.expression()
		if p.Accept(",") {
			p.Forgive(p.expression())
		}
		return p.Node(form.If, start, "", condition, form.Make(form.Sequence, ""), form.Make(form.Throw, ""))
	case p.Accept("global", "nonlocal"):
		if p.scope.outer == nil {
			p.scope.outer = map[string]bool{}
		}
		for more := true; more; more = p.Accept(",") {
			p.scope.outer[p.Identifier().Name] = true
		}
		return p.Node(form.Sequence, start, "")
	case p.Accept("del"):
		return deletion(p.targets())
	case p.Is("type") && p.IsName(1):
		p.Next()
		name := p.Identifier()
		p.typeParameters()
		p.Expect("=")
		p.Forgive(p.expression())
		return unknown(name)
	default:
		return p.assignment()
	}
}

func deletion(target *form.Node) *form.Node {
	switch target.Op {
	case form.Index:
		return form.Apply(form.Span{}, form.Delete, target.Kids...)
	case form.List:
		n := form.Make(form.Sequence, "")
		for _, member := range target.Members {
			n.Kids = append(n.Kids, deletion(member.Value))
		}
		return n
	default:
		return form.Make(form.Assign, "", target, form.Make(form.Opaque, ""))
	}
}

func (p *parser) assignment() *form.Node {
	start := p.Start()
	n := p.expressions()
	switch mark := p.Peek(0); {
	case p.Accept(":"):
		target, declared := p.target(n), p.annotation()
		if !p.Accept("=") {
			// In a class this is a slot. Elsewhere it does nothing.
			p.Forgive(target)
			return &form.Node{Op: form.Sequence, Span: p.Span(start), Name: lex.Dotted(target), Shape: form.Shape{Type: declared}}
		}
		n = p.assign(start, target, p.expressions())
		n.Type = declared
	case mark.Kind == lex.Mark && len(mark.Text) > 1 && strings.HasSuffix(mark.Text, "=") && !mark.Is(":="):
		target := p.target(n)
		p.Next()
		value := p.operator(start, strings.TrimSuffix(mark.Text, "="), target, p.expressions())
		if value.Span = (form.Span{}); value.Op == form.Operator {
			value.Style = form.InPlace
		}
		return p.Node(form.Assign, start, "", target, value)
	case p.Is("="):
		var targets []*form.Node
		for p.Is("=") {
			targets = append(targets, p.target(n))
			p.Next()
			n = p.expressions()
		}
		if len(targets) == 1 {
			return p.assign(start, targets[0], n)
		}
		value := form.Make(form.Name, "<value>")
		n = p.Node(form.Sequence, start, "", form.Make(form.Declare, "", value, n))
		for _, target := range targets {
			n.Kids = append(n.Kids, p.assign(start, target, value))
		}
	}
	return n
}

func (p *parser) annotation() string {
	start := p.Start()
	p.Forgive(p.element(p.expression).Value)
	return p.Text[start:p.End()]
}

// isLazy reports whether a value is a generator or a dict's view, which are worked out when they are read.
func (p *parser) isLazy(value *form.Node) bool {
	if value.Op == form.Call {
		return value.Kids[0].Op == form.Field && lex.Listed(value.Kids[0].Name, "keys values items")
	}
	return value.Op == form.Collect && value.Written() && p.Text[value.Start] == '('
}

func (p *parser) assign(start int, target, value *form.Node) *form.Node {
	if target.Op == form.Field || target.Op == form.Index || p.scope.outer[target.Name] {
		return p.Node(form.Assign, start, "", target, value)
	}
	if p.isLazy(value) {
		value = &form.Node{Op: form.Wrap, Kids: []*form.Node{value}, Shape: form.Shape{Style: form.Deferred}}
	}
	return p.Node(form.Declare, start, "", target, value)
}
