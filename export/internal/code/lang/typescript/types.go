package typescript

import (
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/model"
)

// Types are parsed and dropped. Only what limits an edit is kept: unions of literals, the names of
// optional members, closed types, and the variables from which types are made.

// annotation reads ": type" if it is there, and returns the type's text.
func (p *parser) annotation() string {
	if !p.accept(":") {
		return ""
	}
	start := p.Start
	p.typ()
	return p.text[start:p.last]
}

// alias reads what follows the word "type".
func (p *parser) alias() {
	name := p.name().Name
	p.typeParameters()
	p.expect("=")
	start, unions := p.Start, len(p.unit.Unions)
	p.typ()
	if p.unit.Closed[name] = p.unit.Closed[p.text[start:p.last]]; len(p.unit.Unions) == unions+1 {
		p.unit.Aliases[name] = p.unit.Unions[unions]
	}
	p.semicolon()
}

// noteConstants keeps the literals that are their variable's type: one alone, or those under "as const".
func (p *parser) noteConstants() {
	p.unit.Body.Walk(func(n *form.Node) bool {
		if n.Op != form.Declare || n.Kid(0) == nil || n.Kid(1) == nil || n.Type != "" {
			return true
		}
		name, value := n.Kids[0].Name, n.Kids[1]
		for value.Op == form.Wrap && value.Style != form.Const {
			value = value.Kids[0]
		}
		if value.Op == form.Literal || value.Op == form.Wrap {
			p.unit.Constants[name] = append(p.unit.Constants[name], literalTypes(value.Bare())...)
		}
		return true
	})
}

// literalTypes returns a union for each list of literals in a constant, and one for each other literal.
func literalTypes(n *form.Node) (unions [][]model.Value) {
	if n.Op == form.Literal {
		return [][]model.Value{{n.Value}}
	}
	var elements []model.Value
	for _, m := range n.Members {
		switch value := m.Value.Bare(); {
		case value == nil:
		case n.Op == form.List && value.Op == form.Literal:
			elements = append(elements, value.Value)
		default:
			unions = append(unions, literalTypes(value)...)
		}
	}
	return append(unions, elements)
}

func (p *parser) typ() {
	p.descend()
	defer p.ascend()
	if p.is("asserts") && p.peek().kind == word && !p.peek().newLine {
		p.next()
	}
	if p.kind == word && p.peek().is("is") && !p.peek().newLine {
		p.next()
		p.next()
	}
	p.union()
	if !p.newLine && p.accept("extends") {
		if p.union(); p.accept("?") {
			p.typ()
			p.expect(":")
			p.typ()
		}
	}
}

func (p *parser) union() {
	var literals []model.Value
	open := false
	p.accept("|", "&")
	for more := true; more; more = p.accept("|", "&") {
		switch {
		case p.kind == quoted:
			literals = append(literals, model.StringValue(p.token.text))
		case p.kind == numeral:
			literals = append(literals, model.NumberValue(p.token.text))
		case p.is("string", "number"):
			open = true
		}
		p.typeOperand()
	}
	if len(literals) > 1 && !open {
		p.unit.Unions = append(p.unit.Unions, literals)
	}
}

func (p *parser) typeOperand() {
	keysOnly, ofValue := p.is("keyof"), false
	for p.is("keyof", "readonly", "unique", "infer", "typeof", "abstract", "new") && !p.peek().is(",", ")", ">", ";", "]", "=", ".") {
		ofValue = p.next().is("typeof") && !keysOnly
	}
	start := p.Start
	switch {
	case p.is("(", "<") && p.attempt(func() bool { p.typeParameters(); p.parameters(); return p.accept("=>") }):
		p.typ()
		return
	case p.accept("("):
		p.typ()
		p.expect(")")
	case p.is("{"):
		if p.typeMembers() {
			p.unit.Closed[p.text[start:p.last]] = true
		}
	case p.accept("["):
		p.tupleType()
	case p.is("`"):
		p.template(p.typ)
	case p.kind == quoted || p.kind == numeral || p.accept("-") && p.kind == numeral:
		p.next()
	default:
		if p.typeName(); ofValue {
			for name := range strings.SplitSeq(p.text[start:p.last], ".") {
				p.unit.TypeOf[name] = true
			}
		}
	}
	for !p.newLine && p.accept("[") {
		if !p.is("]") {
			p.typ()
		}
		p.expect("]")
	}
}

func (p *parser) typeName() {
	if p.anyWord() == "import" {
		p.arguments(p.Start)
	}
	for p.accept(".") {
		p.anyWord()
	}
	if !p.newLine {
		p.typeArguments()
	}
}

func (p *parser) tupleType() {
	for !p.accept("]") {
		if p.accept("..."); p.kind == word && p.peek().is(":", "?") {
			p.attempt(func() bool { p.next(); p.accept("?"); return p.accept(":") })
		}
		p.typ()
		if p.accept("?"); !p.is("]") {
			p.expect(",")
		}
	}
}

// typeArguments reads <A, B> if it is there.
func (p *parser) typeArguments() {
	if p.accept("<") {
		for p.typ(); p.accept(","); {
			p.typ()
		}
		p.expect(">")
	}
}

// typeParameters reads <T extends A = B> if it is there.
func (p *parser) typeParameters() {
	if !p.accept("<") {
		return
	}
	for !p.accept(">") {
		for p.is("const", "in", "out") && p.peek().kind == word && !p.peek().is("extends") {
			p.next()
		}
		if p.name(); p.accept("extends") {
			p.typ()
		}
		if p.accept("=") {
			p.typ()
		}
		if !p.is(">") {
			p.expect(",")
		}
	}
}

// typeMembers reads the body of an interface, an object type or a mapped type. It reports whether
// all members have names.
func (p *parser) typeMembers() (closed bool) {
	closed = true
	for p.expect("{"); !p.accept("}"); {
		p.accept("+", "-")
		for p.is("readonly", "get", "set", "new") && !p.peek().is(":", "?", ";", ",", "}") {
			p.next()
		}
		name := ""
		if !p.is("(", "<") && !p.indexSignature() {
			name = p.key().Key
		}
		closed = closed && name != ""
		if p.accept("+", "-"); p.accept("?") {
			p.unit.Optional[name] = true
		}
		if p.is("(", "<") {
			p.typeParameters()
			p.parameters()
		}
		if p.annotation(); !p.accept(",") {
			p.semicolon()
		}
	}
	return closed
}

// indexSignature reads [key: T] or [K in T], and reports whether one was there.
func (p *parser) indexSignature() bool {
	if !p.is("[") || p.peek().kind != word || !scan(p.text, p.peek().End).is(":", "in") {
		return false
	}
	for range 3 {
		p.next()
	}
	if p.typ(); p.accept("as") {
		p.typ()
	}
	p.expect("]")
	return true
}
