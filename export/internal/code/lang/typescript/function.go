package typescript

import (
	"slices"

	"example.com/settle/export/internal/code/lang/form"
)

// arrow reads an arrow function, or returns nil if none is there.
func (p *parser) arrow() *form.Node {
	start := p.Start
	var parameters []form.Member
	head := func() bool {
		if p.is("async") && !p.peek().is("=>") {
			p.next()
		}
		if p.kind == word {
			parameters = []form.Member{{Value: p.name()}}
			return p.accept("=>")
		}
		p.typeParameters()
		parameters = p.parameters()
		p.annotation()
		return p.accept("=>")
	}
	likely := p.is("(", "<", "async") || p.isName() && p.peek().is("=>")
	if !likely || !p.attempt(head) {
		return nil
	}
	var body *form.Node
	if p.is("{") {
		body = p.block()
	} else {
		body = form.Make(form.Return, "", p.assignment())
	}
	n := p.node(form.Func, start, "", body)
	n.Members = parameters
	return n
}

// function reads a function and its name, if it has one. A signature alone has no kids.
func (p *parser) function() (function, name *form.Node) {
	start := p.Start
	p.accept("async")
	p.expect("function")
	if p.accept("*"); p.kind == word {
		name = p.name()
	}
	return p.method(start, "this", name == nil), name
}

// method reads what follows the name of a function.
func (p *parser) method(start int, receiver string, needsBody bool) *form.Node {
	p.typeParameters()
	n := &form.Node{Op: form.Func, Name: receiver, Members: p.parameters()}
	if p.annotation(); p.is("{") || needsBody {
		n.Kids = []*form.Node{p.block()}
	} else {
		p.semicolon()
	}
	n.Span = p.since(start)
	return n
}

// isProperty is the Alias of a constructor's parameter that is a field too, while the class is read.
const isProperty = "property"

func (p *parser) parameters() []form.Member {
	list := p.bracketed(form.List, p.Start, "()", func() (m form.Member) {
		p.decorators()
		for p.is("public", "private", "protected", "readonly", "override") && (p.peek().kind == word || p.peek().is("{", "[")) {
			p.next()
			m.Alias = isProperty
		}
		if p.accept("...") {
			m.Kind = form.Spread
		}
		if !p.accept("this") {
			m.Value = p.target()
		}
		optional := p.accept("?")
		if m.Type = p.annotation(); p.accept("=") {
			m.Default = p.assignment()
		} else if optional {
			m.Default = &form.Node{Op: form.Literal}
		}
		return m
	})
	return slices.DeleteFunc(list.Members, func(m form.Member) bool { return m.Value == nil })
}

// target reads what a declaration binds: a name, or a pattern of them.
func (p *parser) target() *form.Node {
	p.descend()
	defer p.ascend()
	switch {
	case p.is("["):
		return p.bracketed(form.List, p.Start, "[]", func() (m form.Member) {
			if p.is(",") {
				return m
			}
			return p.targetMember(m)
		})
	case p.is("{"):
		return p.bracketed(form.Object, p.Start, "{}", func() (m form.Member) {
			if p.isName() && !p.peek().is(":") {
				m.Key = p.token.text
			} else if !p.is("...") {
				m = p.key()
				p.expect(":")
			}
			return p.targetMember(m)
		})
	default:
		return p.name()
	}
}

func (p *parser) targetMember(m form.Member) form.Member {
	if p.accept("...") {
		m.Kind = form.Spread
	}
	if m.Value = p.target(); p.accept("=") {
		m.Default = p.assignment()
	}
	return m
}

func (p *parser) decorators() {
	for p.accept("@") {
		for p.anyWord(); p.accept("."); {
			p.anyWord()
		}
		if p.is("(") {
			p.arguments(p.Start)
		}
	}
}

// class reads a class and its name, if it has one.
func (p *parser) class() (class, name *form.Node) {
	start := p.Start
	p.decorators()
	p.accept("abstract")
	if p.expect("class"); p.isName() && !p.is("implements") {
		name = p.name()
	}
	class = &form.Node{Op: form.Class}
	if p.typeParameters(); p.accept("extends") {
		from := p.Start
		class.Kids = []*form.Node{p.suffixes(from, p.primary(), true)}
		p.typeArguments()
	}
	for more := p.accept("implements"); more; more = p.accept(",") {
		p.typeName()
	}
	for p.expect("{"); !p.accept("}"); {
		if !p.accept(";") {
			class.Members = append(class.Members, p.classMember()...)
		}
	}
	class.Span = p.since(start)
	return class, name
}

func (p *parser) classMember() []form.Member {
	p.decorators()
	start := p.Start
	if p.is("static") && p.peek().is("{") {
		p.next()
		return []form.Member{{Key: "<static>", Value: p.block()}}
	}
	modifiers := p.modifiers("public", "private", "protected", "static", "readonly", "abstract", "override", "declare", "accessor", "async", "get", "set")
	var m form.Member
	if !p.indexSignature() {
		m = p.key()
	}
	if p.accept("?", "!"); !p.is("(", "<") {
		if m.Type = p.annotation(); p.accept("=") {
			m.Default = p.assignment()
		}
		p.semicolon()
		switch {
		case m.Default == nil:
			return nil
		case modifiers["static"]:
			m.Value, m.Default = m.Default, nil
		default:
			m.Kind = form.Instance
		}
		return []form.Member{m}
	}
	switch m.Value = p.method(start, "this", false); {
	case len(m.Value.Kids) == 0:
		return nil
	case modifiers["set"]:
		m.Key = form.Setter + m.Key
	case modifiers["get"]:
		m.Kind = form.Getter
	case m.Key == "constructor":
		m.Key = form.Constructor
		keepProperties(m.Value)
	}
	return []form.Member{m}
}

// keepProperties makes a constructor assign the parameters that are fields too.
func keepProperties(constructor *form.Node) {
	var steps []*form.Node
	for _, parameter := range constructor.Members {
		if name := parameter.Value; parameter.Alias == isProperty {
			field := form.Make(form.Field, name.Name, form.Make(form.Name, "this"))
			steps = append(steps, form.Make(form.Assign, "", field, form.Make(form.Name, name.Name)))
		}
	}
	constructor.Kids[0] = form.Make(form.Sequence, "", append(steps, constructor.Kids[0])...)
}
