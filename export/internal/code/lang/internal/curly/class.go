package curly

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/model"
)

// ReadOnly starts the type of a slot that an initializer cannot set.
const ReadOnly = "readonly "

func (p *Parser) startsType() bool {
	return p.Is("class", "interface", "enum") || p.Sharp && p.Is("struct", "delegate") || p.Is("@") ||
		p.Is("record") && p.Peek(1).Kind == lex.Word && !p.Peek(2).Is("=", ";")
}

// TypeDeclaration reads a class or one of its like, and returns its declaration.
func (p *Parser) TypeDeclaration() *form.Node {
	p.Descend()
	defer p.Ascend()
	start := p.Start()
	if p.modifiers(); !p.startsType() {
		p.Unexpected()
	}
	p.Accept("@")
	kind := p.Next().Text
	if kind == "delegate" {
		p.Type()
		return p.Node(form.Declare, start, "", p.Identifier(), p.function())
	}
	p.Accept("class", "struct")
	name, outer := p.Identifier(), p.class
	p.class = name.Name
	wasInterface := p.inInterface
	p.inInterface = kind == "interface"
	n, primary := &form.Node{Op: form.Class, Record: kind == "record"}, &form.Node{Op: form.Func, Name: "this"}
	if p.typeParameters(); p.Is("(") {
		p.parameters(primary)
	}
	base := p.bases(n)
	switch {
	case kind == "enum":
		p.enumeration(n)
	case !p.Accept(";"):
		p.Expect("{")
		p.classBody(n)
	}
	withPrimary(n, primary, base)
	p.class, p.inInterface, n.Span = outer, wasInterface, p.Span(start)
	declaration := p.Node(form.Declare, start, "", name, n)
	declaration.Hoisted = true
	return declaration
}

// bases reads what a class extends. It returns the call that a primary constructor makes of its base, or nil.
func (p *Parser) bases(n *form.Node) (call *form.Node) {
	for p.Accept(":", "extends", "implements", "permits", ",") {
		first := p.Peek(-1).Is(":", "extends")
		base := Bare(p.Type())
		_, name := lex.CutLast(base)
		if isInterface := p.Sharp && len(name) > 1 && name[0] == 'I' && unicode.IsUpper(rune(name[1])); first && !isInterface {
			n.Kids = []*form.Node{lex.Reference(base)}
		}
		if p.Is("(") {
			call = p.Call(p.Start(), form.Make(form.Super, ""))
		}
	}
	p.constraints()
	return call
}

func (p *Parser) constraints() {
	for p.Sharp && p.Accept("where") {
		p.Identifier()
		for p.Accept(":", ",") {
			if p.Accept("new") {
				p.Expect("(")
				p.Expect(")")
			} else if p.Accept("class", "struct") {
				p.Accept("?")
			} else {
				p.Type()
			}
		}
	}
}

// withPrimary gives a class the parameters that stand after its name.
func withPrimary(n, primary, base *form.Node) {
	if n.Record && base == nil {
		for i := range primary.Members {
			m := &primary.Members[i]
			m.Kind, m.Key, m.Value = form.Instance, m.Value.Name, nil
		}
		n.Members = append(primary.Members, n.Members...)
		return
	}
	if primary.Members == nil && base == nil {
		return
	}
	body := form.Make(form.Sequence, "")
	set := func(name string, value *form.Node) {
		body.Kids = append(body.Kids, form.Make(form.Assign, "", lex.Reference("this."+name), value))
	}
	for _, parameter := range primary.Members {
		set(parameter.Value.Name, parameter.Value)
	}
	if base != nil {
		body.Kids = append(body.Kids, base)
	}
	for i, m := range n.Members {
		if m.Default != nil {
			set(m.Key, m.Default)
			n.Members[i].Default = nil
		}
	}
	primary.Kids = []*form.Node{body}
	n.Members = append(n.Members, form.Member{Key: form.Constructor, Value: primary})
}

// enumeration stands for each member by its name. One with arguments is not followed.
func (p *Parser) enumeration(n *form.Node) {
	n.Kids, n.Style = nil, form.Enum
	start := p.Start()
	for p.Expect("{"); !p.Is("}", ";"); {
		p.annotations()
		name := p.Identifier()
		value := lex.Text(name.Name)
		if p.Is("(") {
			p.Call(p.Start(), name)
			value = form.Make(form.Opaque, "")
		}
		if p.Accept("=") {
			p.Expression()
			value = form.Make(form.Opaque, "")
		}
		p.AnonymousBody()
		if n.Members = append(n.Members, form.Member{Key: name.Name, Value: value}); !p.Is("}", ";") {
			p.Expect(",")
		}
	}
	p.classBody(&form.Node{})
	n.Unfollowed = []form.Span{p.Span(start)}
}

// AnonymousBody reads the body of a class without a name, if one follows.
func (p *Parser) AnonymousBody() *form.Node {
	if !p.Accept("{") {
		return nil
	}
	n, start := form.Make(form.Class, ""), p.Peek(-1).Start
	p.classBody(n)
	n.Unfollowed = []form.Span{p.Span(start)}
	return n
}

func (p *Parser) classBody(n *form.Node) {
	p.Descend()
	defer p.Ascend()
	for !p.Accept("}") {
		if p.Accept(";") {
			continue
		}
		first := p.Peek(0)
		members := p.member(n)
		if span := p.Span(first.Start); members == nil || first.Guarded || p.isUnreached(span, members[len(members)-1]) {
			n.Unfollowed = append(n.Unfollowed, span)
		}
		for _, m := range members {
			if m.Span = p.Span(first.Start); first.Guarded {
				m.Value, m.Default = form.Make(form.Opaque, ""), form.Make(form.Opaque, "")
			}
			n.Members = append(n.Members, m)
		}
	}
	type signature struct {
		name  string
		arity int
	}
	first := map[signature]form.Span{}
	for _, m := range n.Members { // only types tell these overloads apart
		if m.Value != nil && m.Value.Op == form.Func {
			key := signature{m.Key, len(m.Value.Members)}
			if other, ok := first[key]; ok {
				n.Unfollowed = append(n.Unfollowed, other, m.Span)
			}
			first[key] = m.Span
		}
	}
	p.overloads(n)
}

// isUnreached reports whether a member may run unseen: an extension method, code in an interface, or a setter, which a deserializer calls.
func (p *Parser) isUnreached(span form.Span, m form.Member) bool {
	text := p.Text[span.Start:span.End]
	return p.Sharp && strings.Contains(text, "(this ") || strings.HasPrefix(m.Key, form.Setter) ||
		p.inInterface && m.Value != nil && m.Value.Op == form.Func && (strings.HasSuffix(text, "}") || strings.Contains(text, "=>"))
}

func (p *Parser) member(class *form.Node) []form.Member {
	if p.Ahead(func() bool { p.modifiers(); return p.startsType() }) {
		declaration := p.TypeDeclaration()
		return []form.Member{{Key: declaration.Kids[0].Name, Value: declaration.Kids[1]}}
	}
	modifiers := p.modifiers()
	if p.Accept("new") {
		modifiers += p.modifiers()
	}
	static := lex.Listed("static", modifiers) || lex.Listed("const", modifiers)
	switch p.typeParameters(); {
	case p.Is(p.class) && p.Peek(1).Is("{") && p.Accept(p.class): // a record's compact constructor
		return []form.Member{{Key: form.Filled, Value: form.Make(form.Func, "this", p.block())}}
	case p.Is("{"):
		p.block()
		return nil
	case p.Accept("~"), p.Is(p.class) && p.Peek(1).Is("("):
		if constructor := p.constructor(class); !static {
			return []form.Member{{Key: form.Constructor, Value: constructor}}
		}
		return nil
	}
	declared := p.Type()
	if p.Sharp && p.Accept("operator", "this") {
		for !p.Is("(", "[") {
			p.Next()
		}
		p.function()
		return nil
	}
	m := form.Member{Key: p.Identifier().Name, Type: declared}
	for p.Sharp && p.Try(func() bool { return (!p.Is("<") || p.typeArguments()) && p.Accept(".") }) {
		m.Key = p.Identifier().Name
	}
	switch {
	case p.Is("(", "<"):
		m.Type, m.Value = "", p.function()
		if m.Value.Name = "this"; static && strings.EqualFold(m.Key, "main") {
			p.Main = form.Make(form.Call, "", lex.Reference(p.class+"."+m.Key))
		}
		return []form.Member{m}
	case p.Sharp && p.Is("{", "=>"):
		return p.property(m, static, lex.Listed("public", modifiers))
	}
	var fields []form.Member
	for settable := !p.Sharp || lex.Listed("public", modifiers) && !lex.Listed("readonly", modifiers); ; m.Key = p.Identifier().Name {
		if fields = append(fields, field(m, p.value(declared), static || p.inInterface, settable)); !p.Accept(",") {
			p.Expect(";")
			return fields
		}
	}
}

func field(m form.Member, value *form.Node, static, settable bool) form.Member {
	switch {
	case !static && !settable:
		m.Kind, m.Default, m.Type = form.Instance, value, ReadOnly+m.Type
	case !static:
		m.Kind, m.Default = form.Instance, value
	case value == nil: // a static block may set it
		m.Value = form.Make(form.Opaque, "")
	default:
		m.Value = value
	}
	return m
}

// property reads the rest of one of C#'s. One that has no field of its own runs its accessors.
func (p *Parser) property(m form.Member, static, public bool) []form.Member {
	var getter, setter, value *form.Node
	open := false
	if p.Is("=>") {
		getter = p.code()
	} else {
		for p.Next(); !p.Accept("}"); {
			hidden, accessor := p.modifiers() != "", p.Identifier().Name
			if code := p.code(); accessor == "get" {
				getter = code
			} else {
				setter, open = code, public && !hidden
			}
		}
		if value = p.value(m.Type); value != nil {
			p.Expect(";")
		}
	}
	if getter == nil || value != nil || open && setter == nil { // the compiler makes its field
		return []form.Member{field(m, value, static, open)}
	}
	m.Kind, m.Value = form.Getter, form.Make(form.Func, "this", getter)
	if setter == nil {
		return []form.Member{m}
	}
	set := form.Make(form.Func, "this", setter)
	set.Members = []form.Member{{Value: form.Make(form.Name, "value")}}
	return []form.Member{m, {Key: form.Setter + m.Key, Value: set}}
}

// code reads the body of a method, which may be an expression or, giving nil, missing.
func (p *Parser) code() *form.Node {
	switch {
	case p.Accept(";"):
		return nil
	case p.Accept("=>", "default"):
		n := form.Make(form.Return, "", p.initializer(""))
		p.Expect(";")
		return n
	default:
		return p.body()
	}
}

// parameters reads those of a function, and returns the ones through which it may give a result.
func (p *Parser) parameters(n *form.Node) (results []*form.Node) {
	n.NoTrailing = true
	p.Members(n, func() (m form.Member) {
		modifiers := p.modifiers()
		if lex.Listed("params", modifiers) {
			m.Kind = form.Spread
		}
		if p.Accept("this"); !p.Peek(1).Is(",", ")") {
			m.Type = p.Type()
		}
		if p.Accept("...") {
			m.Kind = form.Spread
		}
		m.Value = p.Identifier()
		if m.Default = p.value(m.Type); p.Sharp {
			m.Key = m.Value.Name
		}
		if lex.Listed("out", modifiers) || lex.Listed("ref", modifiers) {
			results = append(results, form.Make(form.Name, m.Value.Name))
		}
		return m
	})
	return results
}

func (p *Parser) signature() (n *form.Node, results []*form.Node) {
	n = &form.Node{Op: form.Func, Span: form.Span{Start: p.Start()}}
	if p.typeParameters(); !p.Is("(", "[") {
		p.Unexpected()
	}
	results = p.parameters(n)
	for !p.Sharp && p.Accept("throws", ",") {
		p.Type()
	}
	p.constraints()
	return n, results
}

// handingBack returns a body after which what it leaves in the parameters goes where it is not followed.
func handingBack(body *form.Node, results []*form.Node) *form.Node {
	if results == nil {
		return body
	}
	after := form.Make(form.Block, "")
	for _, result := range results {
		after.Kids = append(after.Kids, form.Make(form.Assign, "", form.Make(form.Opaque, ""), result))
	}
	return form.Make(form.Try, "", body, nil, after)
}

func (p *Parser) function() *form.Node {
	n, results := p.signature()
	if p.Text[n.Start] == '[' && p.Is("{") {
		p.property(form.Member{}, false, false)
	} else if code := p.code(); code != nil {
		n.Kids = []*form.Node{handingBack(code, results)}
	}
	if n.End = p.End(); n.Kids == nil {
		n.Kids = []*form.Node{form.Make(form.Return, "", form.Make(form.Opaque, ""))}
	}
	return n
}

func (p *Parser) constructor(class *form.Node) *form.Node {
	p.Identifier()
	n, results := p.signature()
	body := form.Make(form.Sequence, "")
	var first *form.Node
	if p.Sharp && p.Accept(":") {
		first = p.Call(p.Peek(-1).Start, p.primary())
		body.Kids = append(body.Kids, first)
	}
	if code := p.code(); code != nil {
		if body.Kids = append(body.Kids, code); first == nil && code.Kid(0) != nil && code.Kid(0).Op == form.Call {
			first = code.Kid(0)
		}
	}
	switch {
	case first != nil && first.Kids[0].Op == form.Name && first.Kids[0].Name == "this":
		first.Kids[0] = lex.Reference("this." + p.overload(form.Constructor, len(first.Members)))
	case class.Kid(0) != nil && (first == nil || first.Kids[0].Op != form.Super):
		body.Kids = slices.Insert(body.Kids, 0, form.Make(form.Call, "", form.Make(form.Super, "")))
	}
	n.Name, n.Kids, n.End = "this", []*form.Node{handingBack(body, results)}, p.End()
	return n
}

// overload returns the key of the one of a class's methods of a name that takes so many arguments.
func (p *Parser) overload(name string, count int) string {
	return p.class + "/" + name + "/" + strconv.Itoa(count)
}

// overloads puts, for methods that share a name, one in their place that picks by the number of
// arguments. A method that only shares its name with a field is left out, as calling a field gives its value.
func (p *Parser) overloads(n *form.Node) {
	methods, fields := map[string][]form.Member{}, map[string]bool{}
	var names []string
	n.Members = slices.DeleteFunc(n.Members, func(m form.Member) bool {
		if m.Kind != form.Plain || m.Value.Op != form.Func || m.Value.Name == "" {
			fields[m.Key] = true
			return false
		}
		if methods[m.Key] = append(methods[m.Key], m); len(methods[m.Key]) == 1 {
			names = append(names, m.Key)
		}
		return true
	})
	for _, name := range names {
		switch {
		case fields[name]:
		case len(methods[name]) == 1:
			n.Members = append(n.Members, methods[name][0])
		default:
			n.Members = append(n.Members, p.dispatch(name, methods[name])...)
		}
	}
}

func (p *Parser) dispatch(name string, methods []form.Member) (members []form.Member) {
	rest, named := form.Make(form.Name, "<arguments>"), form.Make(form.Name, "<named>")
	all := []form.Member{{Kind: form.Spread, Value: rest}, {Kind: form.SpreadKeys, Value: named}}
	count := form.Make(form.Operator, "+", form.Apply(form.Span{}, form.Length, rest), form.Apply(form.Span{}, form.Length, named))
	takers, most := map[int][]form.Member{}, 0
	for _, m := range methods {
		parameters := m.Value.Members
		required := len(slices.DeleteFunc(slices.Clone(parameters), func(m form.Member) bool { return m.Default != nil }))
		for i := max(required, len(parameters)-8); i <= len(parameters); i++ {
			takers[i], most = append(takers[i], m), max(most, i)
		}
	}
	picked := form.Make(form.Opaque, "", rest, named)
	for i := range most + 1 {
		if len(takers[i]) == 1 {
			members = append(members, form.Member{Span: takers[i][0].Span, Key: p.overload(name, i), Value: takers[i][0].Value})
			call := &form.Node{Op: form.Call, Kids: []*form.Node{lex.Reference("this." + p.overload(name, i))}, Members: all}
			picked = form.Make(form.If, "", form.Make(form.Operator, "==", count, form.Constant(model.NumberValue(strconv.Itoa(i)))), call, picked)
		}
	}
	picker := &form.Node{Op: form.Func, Name: "this", Members: all, Kids: []*form.Node{form.Make(form.Return, "", picked)}}
	return append(members, form.Member{Key: name, Value: picker})
}
