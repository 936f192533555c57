package python

import (
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/model"
)

// The styles.
const (
	byKeyword = "keywords" // an object that is written as a call
	asTuple   = form.Frozen
)

// levels lists the binary operators, the loosest first. Between the first two and the rest stand
// `not` and the comparisons.
var levels = [][]string{{"or"}, {"and"}, nil, {"|"}, {"^"}, {"&"}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "//", "%", "@"}}

const comparisons = 2

func (p *parser) startsExpression() bool {
	kind := p.Peek(0).Kind
	return kind == lex.Number || kind == lex.String || p.IsName(0) ||
		p.Is("(", "[", "{", "-", "+", "~", "*", "...", "not", "lambda", "await", "None", "True", "False")
}

// expressions reads an expression, or a tuple without parentheses.
func (p *parser) expressions() *form.Node {
	start := p.Start()
	if !p.Accept("yield") {
		return p.bareTuple(p.expression)
	}
	p.scope.yields = true
	if p.Accept("from") || p.startsExpression() {
		return p.Node(form.Opaque, start, "", form.Make(form.Yield, "", p.bareTuple(p.expression)))
	}
	return p.Node(form.Opaque, start, "")
}

func (p *parser) bareTuple(read func() *form.Node) *form.Node {
	start := p.Start()
	tuple := &form.Node{Op: form.List, Fixed: true, Shape: form.Shape{Style: asTuple}}
	for {
		tuple.Members = append(tuple.Members, p.element(read))
		if len(tuple.Members) == 1 && !p.Is(",") && tuple.Members[0].Kind == form.Plain {
			return tuple.Members[0].Value
		}
		if !p.Accept(",") || !p.startsExpression() {
			tuple.Span = p.Span(start)
			return tuple
		}
	}
}

func (p *parser) element(read func() *form.Node) (m form.Member) {
	start := p.Start()
	if p.Accept("*") {
		m.Kind = form.Spread
	}
	m.Value = read()
	m.Span = p.Span(start)
	return m
}

func (p *parser) expression() *form.Node {
	p.Descend()
	defer p.Ascend()
	start := p.Start()
	switch {
	case p.Accept("lambda"):
		return p.lambda(start)
	case p.IsName(0) && p.Peek(1).Is(":="):
		target := p.Identifier()
		target.Style = form.Wide
		p.Next()
		return p.Node(form.Sequence, start, "", p.assign(start, target, p.expression()), form.Make(form.Name, target.Name))
	}
	n := p.binary(0)
	if p.inPattern && p.Accept("as") {
		return p.Node(form.Opaque, start, "", n, p.Identifier())
	}
	if p.inPattern || !p.Accept("if") {
		return n
	}
	condition := p.binary(0)
	p.Expect("else")
	return p.Node(form.If, start, "", condition, n, p.expression())
}

func (p *parser) lambda(start int) *form.Node {
	n := &form.Node{Op: form.Func}
	for !p.Accept(":") {
		if n.Members = append(n.Members, p.parameter(false)); !p.Is(":") {
			p.Expect(",")
		}
	}
	n.Members = withoutMarkers(n.Members)
	n.Kids = []*form.Node{form.Make(form.Return, "", p.expression())}
	n.Span = p.Span(start)
	return n
}

func (p *parser) binary(level int) *form.Node {
	switch level {
	case comparisons:
		return p.comparison()
	case len(levels):
		return p.unary()
	}
	start := p.Start()
	n := p.binary(level + 1)
	for links := 0; p.Is(levels[level]...); links++ {
		p.Link(links)
		n = p.operator(start, p.Next().Text, n, p.binary(level+1))
	}
	return n
}

func (p *parser) operator(start int, name string, left, right *form.Node) *form.Node {
	switch {
	case name == "or":
		name = "||"
	case name == "and":
		name = "&&"
	case name == "/" && (isText(left) || isText(right)):
		return form.Apply(p.Span(start), form.JoinPath, left, right)
	case name == "%" && isText(left):
		call := form.Apply(p.Span(start), form.Printf, left, right)
		if right.Op == form.List && right.Style == asTuple {
			call.Members = append(call.Members[:1], right.Members...)
		}
		return call
	case lex.Listed(name, "^ & << >> @"):
		return p.Node(form.Opaque, start, "", left, right)
	}
	return p.Node(form.Operator, start, name, left, right)
}

func isText(n *form.Node) bool { return n.Op == form.Template || n.Value.Kind() == model.String }

func (p *parser) comparison() *form.Node {
	start := p.Start()
	if p.Accept("not") {
		p.Descend()
		defer p.Ascend()
		return p.Node(form.Operator, start, "!", p.comparison())
	}
	left := p.binary(comparisons + 1)
	if !p.Is(relations...) {
		return left
	}
	return p.relation(start, left, 0)
}

var relations = []string{"==", "!=", "<", "<=", ">", ">=", "in", "is", "not"}

// relation reads what left is compared with. In a chain, a < b < c is a < b and b < c, with b evaluated once.
func (p *parser) relation(start int, left *form.Node, links int) *form.Node {
	p.Link(links)
	name := p.Next().Text
	switch {
	case name == "not":
		p.Expect("in")
	case name == "is" && p.Accept("not"):
		name = "!="
	case name == "is":
		name = "=="
	}
	compare := func(right *form.Node) *form.Node {
		if name == "not" {
			return p.Node(form.Operator, start, "!", form.Make(form.Operator, "in", left, right))
		}
		return p.Node(form.Operator, start, name, left, right)
	}
	next := p.Start()
	right := p.binary(comparisons + 1)
	if !p.Is(relations...) {
		return compare(right)
	}
	middle := form.Make(form.Name, "<operand>")
	first := compare(form.Make(form.Sequence, "", form.Make(form.Declare, "", middle, right), middle))
	rest := p.relation(next, middle, links+1)
	first.Span, rest.Span = form.Span{}, form.Span{} // they share text, so neither can be edited alone
	return p.Node(form.Operator, start, "&&", first, rest)
}

func (p *parser) unary() *form.Node {
	start := p.Start()
	operand := func() *form.Node {
		p.Descend()
		defer p.Ascend()
		return p.unary()
	}
	switch {
	case p.Accept("-"):
		return p.Negate(start, operand())
	case p.Accept("+", "~"):
		return p.Node(form.Opaque, start, "", operand())
	}
	awaited := p.Accept("await")
	n := p.postfix()
	if awaited {
		n = form.Apply(p.Span(start), form.Same, n)
	}
	if p.Accept("**") {
		return p.Node(form.Operator, start, "**", n, operand())
	}
	return n
}

func (p *parser) postfix() *form.Node {
	start := p.Start()
	n := p.atom()
	for links := 0; ; links++ {
		switch p.Link(links); {
		case p.Accept("."):
			n = p.Node(form.Field, start, p.Identifier().Name, n)
		case p.Is("("):
			n = p.idiom(p.call(start, n))
		case p.Is("["):
			n = p.subscript(start, n)
		default:
			return n
		}
	}
}

func (p *parser) call(start int, callee *form.Node) *form.Node {
	n := p.Node(form.Call, start, "", callee)
	n.Shape = form.Shape{Kind: form.Fields, Style: byKeyword, Type: lex.Dotted(callee)}
	seen := map[string]bool{}
	return p.Members(n, func() (m form.Member) {
		switch start := p.Start(); {
		case p.Accept("**"):
			seen[""] = true
			return form.Member{Kind: form.SpreadKeys, Value: p.expression()}
		case p.IsName(0) && p.Peek(1).Is("="):
			if m.Key = p.Peek(0).Text; seen[m.Key] {
				p.Fail("the keyword %s is repeated", m.Key)
			}
			p.Next()
			p.Next()
			seen[m.Key], m.Value = true, p.expression()
		case len(seen) > 0 && !p.Is("*"):
			p.Fail("an argument without a keyword follows one with")
		default:
			if m = p.element(p.expression); len(n.Members) == 0 && p.Is("for", "async") {
				m.Value, n.Fixed = p.comprehension(start, m.Value), true
				m.Value.Style = form.Iterator
				if !p.Is(")") {
					p.Unexpected()
				}
			}
		}
		return m
	})
}

func (p *parser) subscript(start int, of *form.Node) *form.Node {
	var bounds []*form.Node
	if p.Peek(1).Is("]") {
		p.Fail("the brackets are empty")
	}
	keys := p.Members(&form.Node{}, func() form.Member {
		parts := []*form.Node{form.Constant(model.NullValue())}
		for {
			if p.startsExpression() || len(parts) == 1 && !p.Is(":") {
				parts[len(parts)-1] = p.element(p.expression).Value
			}
			if len(parts) == 3 || !p.Accept(":") {
				break
			}
			parts = append(parts, form.Constant(model.NullValue()))
		}
		if len(parts) == 1 {
			return form.Member{Value: parts[0]}
		}
		bounds = parts
		return form.Member{Value: form.Make(form.Opaque, "", parts...)}
	})
	switch key := keys.Members[0].Value; {
	case len(keys.Members) > 1 || len(bounds) == 3:
		return p.Node(form.Opaque, start, "", of, form.Make(form.Opaque, "", lex.Obscure(keys).Kids...))
	case bounds != nil:
		return form.Apply(p.Span(start), form.Slice, of, bounds[0], bounds[1])
	case of.Op == form.Field && of.Name == "parents" && key.Value.Kind() == model.Number && len(key.Value.Text()) == 1:
		return form.Apply(p.Span(start), form.JoinPath, of.Kids[0], lex.Text(strings.Repeat("../", int(key.Value.Text()[0]-'0')+1)))
	default:
		return p.Node(form.Index, start, "", of, key)
	}
}

func (p *parser) atom() *form.Node {
	switch token := p.Peek(0); {
	case token.Kind == lex.String:
		return p.text()
	case token.Kind == lex.Number:
		digits := strings.TrimRight(token.Text, "jJ")
		if lex.Numeral(digits).Kind() == model.Absent {
			p.Unexpected()
		}
		return p.Literal(token.Start, lex.Numeral(p.Next().Text))
	case p.Accept("True", "False"):
		return p.Literal(token.Start, model.BoolValue(token.Is("True")))
	case p.Accept("None"):
		return p.Literal(token.Start, model.NullValue())
	case p.Accept("..."):
		return p.Node(form.Opaque, token.Start, "")
	case p.Is("(", "[", "{"):
		return p.display()
	case p.Accept("__file__"):
		return form.Apply(p.Span(token.Start), form.ThisFile)
	default:
		return p.Variable()
	}
}

// display reads what stands in brackets: a tuple, a list, a set, a dict, their comprehensions, or one expression.
func (p *parser) display() *form.Node {
	open := p.Peek(0)
	n := &form.Node{Op: form.List, Span: form.Span{Start: open.Start}, Shape: form.Shape{Kind: form.Items}}
	var whole *form.Node
	keyed := open.Is("{") && open.Reach == 1
	p.Members(n, func() (m form.Member) {
		first, isEntry := len(n.Members) == 0, open.Is("{") && p.Accept("**")
		var key *form.Node
		switch {
		case isEntry:
			m = form.Member{Kind: form.Spread, Value: p.binary(comparisons + 1)}
		case first && open.Is("(") && p.Is("yield"):
			m.Value = p.expressions()
		default:
			m = p.element(p.expression)
			if isEntry = open.Is("{") && m.Kind == form.Plain && p.Accept(":"); isEntry {
				key = m.Value
				m = lex.Keyed(key, p.expression())
			}
		}
		if keyed = keyed || first && isEntry; keyed != isEntry {
			p.Unexpected()
		}
		if first && m.Kind == form.Plain && p.Is("for", "async") {
			if whole = p.comprehension(open.Start, key, m.Value); p.Is(",") {
				p.Unexpected()
			}
		}
		return m
	})
	switch {
	case whole != nil:
		if whole.Span = n.Span; open.Is("{") && !keyed {
			return form.Apply(n.Span, form.Distinct, whole)
		}
		if open.Is("(") {
			whole.Style = form.Iterator
		}
		return whole
	case keyed:
		n.Op, n.Shape = form.Object, form.Shape{Kind: form.Either, LastWins: true}
	case open.Is("{"):
		n.Fixed = true
		return form.Apply(n.Span, form.Distinct, n)
	case open.Is("(") && len(n.Members) == 1 && !p.Peek(-2).Is(","):
		return p.Node(form.Wrap, open.Start, "", n.Members[0].Value)
	case open.Is("("):
		n.Style = asTuple
	}
	return n
}

// comprehension reads the clauses after what they yield: an element, or a key that may be nil and a value.
func (p *parser) comprehension(start int, yielded ...*form.Node) *form.Node {
	if yielded[0] == nil {
		yielded = yielded[1:]
	}
	n := p.Node(form.Collect, start, "", p.clauses(form.Make(form.Yield, "", yielded...)))
	if len(yielded) == 2 {
		n.Kind = form.Entries
	}
	return n
}

func (p *parser) clauses(yield *form.Node) *form.Node {
	p.Descend()
	defer p.Ascend()
	switch p.Accept("async"); {
	case p.Accept("for"):
		target := p.targets()
		p.Expect("in")
		return form.Make(form.For, "", target, p.binary(0), p.clauses(yield))
	case p.Accept("if"):
		return form.Make(form.If, "", p.binary(0), p.clauses(yield))
	default:
		return yield
	}
}

func (p *parser) targets() *form.Node { return p.target(p.bareTuple(p.postfix)) }

// target checks that something can be assigned to. A slice counts as an unknown index.
func (p *parser) target(n *form.Node) *form.Node {
	switch n = n.Bare(); {
	case n.Op == form.List:
		for i, member := range n.Members {
			n.Members[i].Value = p.target(member.Value)
		}
	case n.Op == form.Name, n.Op == form.Field, n.Op == form.Index:
	case p.Text[n.End-1] == ']' && n.Op == form.Call:
		return form.Make(form.Index, "", n.Members[0].Value, form.Make(form.Opaque, ""))
	case p.Text[n.End-1] == ']' && n.Op == form.Opaque && len(n.Kids) == 2:
		return form.Make(form.Index, "", n.Kids[0], form.Make(form.Opaque, "", n.Kids[1]))
	case p.Text[n.Start:n.End] == "__file__":
		return form.Make(form.Name, "_")
	default:
		p.Fail("what comes before cannot be assigned to")
	}
	return n
}
