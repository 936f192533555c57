package typescript

import (
	"slices"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
)

// arrow reads an arrow function, or returns nil if none is there.
func (p *parser) arrow() *form.Node {
	start := p.Start()
	var parameters []form.Member
	result, async := "", p.Is("async") && !p.Peek(1).Is("=>")
	head := func() bool {
		if async {
			p.Next()
		}
		if p.kind() == lex.Word {
			parameters = []form.Member{{Value: p.Identifier()}}
			return p.Accept("=>")
		}
		p.typeParameters()
		parameters = p.parameters()
		result = p.annotation()
		return p.Accept("=>")
	}
	likely := p.Is("(", "<", "async") || p.IsName(0) && p.Peek(1).Is("=>")
	if !likely || !p.attempt(head) {
		return nil
	}
	var body *form.Node
	if p.Is("{") {
		body = p.block()
	} else {
		body = form.Make(form.Return, "", p.assignment())
	}
	n := p.Node(form.Func, start, "", body)
	n.Members, n.Style, n.Promises = parameters, timing(body), async
	p.noteResults(body, result)
	return n
}

// function reads a function and its name, if it has one. A signature alone has no kids.
func (p *parser) function() (function, name *form.Node) {
	start := p.Start()
	async := p.Accept("async")
	p.Expect("function")
	if p.Accept("*"); p.kind() == lex.Word {
		name = p.Identifier()
	}
	if function = p.method(start, "this", name == nil); len(function.Kids) == 0 {
		p.unit.Signed[name.Name] = true
	}
	function.Promises = async
	return function, name
}

// method reads what follows the name of a function.
func (p *parser) method(start int, receiver string, needsBody bool) *form.Node {
	p.typeParameters()
	n := &form.Node{Op: form.Func, Name: receiver, Members: p.parameters()}
	if result := p.annotation(); p.Is("{") || needsBody {
		n.Kids = []*form.Node{p.block()}
		p.noteResults(n.Kids[0], result)
		if n.Style = timing(n.Kids[0]); holdsItself(n.Kids[0], func(n *form.Node) bool { return n.Op == form.Yield }) {
			n.Kids[0], n.Style = form.Make(form.Return, "", form.Make(form.Opaque, "", n.Kids[0])), form.Deferred
		}
	} else {
		p.semicolon()
	}
	n.Span = p.Span(start)
	return n
}

// timing returns the Style of a function with the body.
func timing(body *form.Node) string {
	if holdsItself(body, func(n *form.Node) bool { return n.Op == form.Wrap && n.Style == form.Async }) {
		return form.Async
	}
	return ""
}

// holdsItself reports whether a function's body holds such a node, outside the functions in it.
func holdsItself(body *form.Node, such func(*form.Node) bool) (found bool) {
	body.Walk(func(n *form.Node) bool {
		found = found || such(n)
		return !found && n.Op != form.Func
	})
	return found
}

// isProperty is the Alias of a constructor's parameter that is a field too, while the class is read.
const isProperty = "property"

func (p *parser) parameters() []form.Member {
	list := p.bracketed(form.List, p.Start(), "(", func() (m form.Member) {
		p.decorators()
		for p.Is("public", "private", "protected", "readonly", "override") && (p.Peek(1).Kind == lex.Word || p.Peek(1).Is("{", "[")) {
			p.Next()
			m.Alias = isProperty
		}
		if p.Accept("...") {
			m.Kind = form.Spread
		}
		if !p.Accept("this") {
			m.Value = p.target()
		}
		optional := p.Accept("?")
		if m.Type = p.annotation(); p.Accept("=") {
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
	p.Descend()
	defer p.Ascend()
	n := p.nameOrPattern()
	n.Strict = n.Op != form.Name
	return n
}

func (p *parser) nameOrPattern() *form.Node {
	switch {
	case p.Is("["):
		return p.bracketed(form.List, p.Start(), "[", func() (m form.Member) {
			if p.Is(",") {
				return m
			}
			return p.targetMember(m)
		})
	case p.Is("{"):
		return p.bracketed(form.Object, p.Start(), "{", func() (m form.Member) {
			if p.IsName(0) && !p.Peek(1).Is(":") {
				m.Key = p.Peek(0).Text
			} else if !p.Is("...") {
				m = p.key()
				p.Expect(":")
			}
			return p.targetMember(m)
		})
	default:
		return p.Identifier()
	}
}

func (p *parser) targetMember(m form.Member) form.Member {
	if p.Accept("...") {
		m.Kind = form.Spread
	}
	if m.Value = p.target(); p.Accept("=") {
		m.Default = p.assignment()
	}
	return m
}

func (p *parser) decorators() {
	for p.Accept("@") {
		for p.used[p.Variable().Name] = true; p.Accept("."); {
			p.anyWord()
		}
		if p.Is("(") {
			p.arguments(p.Start())
		}
	}
}

// class reads a class and its name, if it has one.
func (p *parser) class() (class, name *form.Node) {
	start := p.Start()
	p.decorators()
	p.Accept("abstract")
	if p.Expect("class"); p.IsName(0) && !p.Is("implements") {
		name = p.Identifier()
	}
	class = &form.Node{Op: form.Class}
	if p.typeParameters(); p.Accept("extends") {
		from := p.Start()
		class.Kids = []*form.Node{p.suffixes(from, p.primary(), true)}
		p.typeArguments()
	}
	for more := p.Accept("implements"); more; more = p.Accept(",") {
		p.typeName()
	}
	for p.Expect("{"); !p.Accept("}"); {
		if !p.Accept(";") {
			class.Members = append(class.Members, p.classMember()...)
		}
	}
	class.Span = p.Span(start)
	return class, name
}

func (p *parser) classMember() []form.Member {
	p.decorators()
	start := p.Start()
	if p.Is("static") && p.Peek(1).Is("{") {
		p.Next()
		return []form.Member{{Key: "<static>", Value: p.block()}}
	}
	modifiers := p.modifiers("public", "private", "protected", "static", "readonly", "abstract", "override", "declare", "accessor", "async", "get", "set")
	var m form.Member
	if !p.indexSignature() {
		m = p.key()
	}
	if p.Accept("?", "!"); !p.Is("(", "<") {
		if m.Type = p.annotation(); p.Accept("=") {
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
	m.Value = p.method(start, "this", false)
	switch m.Value.Promises = modifiers["async"]; {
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
