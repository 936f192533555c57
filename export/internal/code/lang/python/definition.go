package python

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
)

// These decorators change nothing that a resource could see.
const transparent = `abstractmethod cache cached_property classmethod dataclass define final frozen getter input_type lru_cache
	output_type override property setter staticmethod total_ordering unique wraps`

// definition reads a function or a class with its decorators, and returns its declaration. The
// declaration's Style lists the last part of each decorator's name.
func (p *parser) definition() *form.Node {
	var decorators []*form.Node
	var names string
	for p.Accept("@") {
		decorator := p.expression()
		callee := decorator
		if decorator.Op == form.Call {
			callee = decorator.Kids[0]
		}
		_, name := lex.CutLast(p.expand(lex.Dotted(callee)))
		if names += " " + name; !lex.Listed(name, transparent) {
			decorators = append(decorators, decorator)
		} else {
			p.Forgive(decorator)
		}
		p.Link(len(decorators))
		if p.endLine(); p.column() != p.indent {
			p.Unexpected()
		}
	}
	start := p.Start()
	isClass := p.Accept("class")
	async := !isClass && p.Accept("async")
	if !isClass {
		p.Expect("def")
	}
	name := p.Identifier()
	p.typeParameters()
	var value *form.Node
	if isClass {
		value = p.class(lex.Listed("dataclass", names) || lex.Listed("define", names) || lex.Listed("frozen", names) || lex.Listed("input_type", names))
	} else {
		value = p.function()
		value.Promises = async
		if lex.Listed("cache", names) || lex.Listed("lru_cache", names) || lex.Listed("cached_property", names) {
			value.Style = form.Cached
		}
	}
	value.Span = p.Span(start)
	for _, decorator := range slices.Backward(decorators) {
		value = &form.Node{Op: form.Call, Kids: []*form.Node{decorator}, Members: []form.Member{{Value: value}}}
	}
	n := p.assign(start, name, value)
	n.Style = names
	return n
}

func (p *parser) typeParameters() {
	if p.Is("[") {
		p.Members(&form.Node{}, func() form.Member { return p.parameter(true) })
	}
}

func (p *parser) function() *form.Node {
	if !p.Is("(") {
		p.Unexpected()
	}
	n := p.Members(&form.Node{Op: form.Func}, func() form.Member { return p.parameter(true) })
	if n.Members = withoutMarkers(n.Members); p.Accept("->") {
		p.annotation()
	}
	outer := p.scope
	p.scope = &scope{}
	body := p.block()
	if p.scope.yields {
		body, n.Style = form.Make(form.Return, "", form.Make(form.Opaque, "", body)), form.Deferred
	}
	n.Kids, p.scope = []*form.Node{body}, outer
	return n
}

// parameter reads a parameter or, without a Value, one of the markers / and *.
func (p *parser) parameter(annotated bool) (m form.Member) {
	switch {
	case p.Accept("/"):
		return form.Member{Key: "/"}
	case p.Accept("**"):
		m.Kind = form.SpreadKeys
	case p.Accept("*"):
		if m.Kind = form.Spread; !p.IsName(0) {
			return m
		}
	}
	if m.Value = p.Identifier(); m.Kind == form.Plain {
		m.Key = m.Value.Name
	}
	if annotated && p.Accept(":") {
		m.Type = p.annotation()
	}
	if p.Accept("=") {
		m.Default = p.expression()
	}
	return m
}

func withoutMarkers(parameters []form.Member) []form.Member {
	for i := range slices.IndexFunc(parameters, func(m form.Member) bool { return m.Key == "/" }) {
		parameters[i].Key = "" // it cannot be given by keyword
	}
	return slices.DeleteFunc(parameters, func(m form.Member) bool { return m.Value == nil })
}

func (p *parser) class(record bool) *form.Node {
	n := &form.Node{Op: form.Class}
	var enum, dict bool
	if p.Is("(") {
		for _, base := range p.call(p.Start(), n).Members {
			switch _, name := lex.CutLast(p.expand(lex.Dotted(base.Value))); {
			case base.Key != "" || lex.Listed(name, "ABC Protocol object str int") || base.Value.Op == form.Index || base.Value.Op == form.Opaque:
			case lex.Listed(name, "Enum IntEnum StrEnum"):
				enum = true
			case name == "TypedDict":
				dict = true
			case lex.Listed(name, "BaseModel NamedTuple"): // its constructor fills the slots of any subclass
				n.Kids = []*form.Node{{Op: form.Class, Record: true}}
			default:
				n.Kids = append(n.Kids, base.Value)
			}
		}
	}
	body := p.block().Kids
	constructs := slices.ContainsFunc(body, func(s *form.Node) bool { return s.Op == form.Declare && s.Kids[0].Name == "__init__" })
	n.Record = record && !constructs
	earlier := map[string]bool{}
	for _, statement := range body {
		for _, m := range p.classMembers(statement, record || n.Kids != nil) {
			readFromClass(cmp.Or(m.Value, m.Default), earlier)
			n.Members, earlier[m.Key] = append(n.Members, m), m.Value != nil || m.Default != nil
		}
	}
	if checks := p.checks(body); checks != nil && (record || n.Kids != nil) {
		n.Members = append(n.Members, form.Member{Key: form.Checks, Value: form.Make(form.Func, "this", form.Make(form.Sequence, "", checks...))})
	}
	switch {
	case dict:
		return form.Make(form.Native, string(form.ToMap))
	case enum:
		return enumeration(n)
	}
	return n
}

// readFromClass makes the names in a class's body that mean its earlier members into fields. Its functions do not see those.
func readFromClass(value *form.Node, members map[string]bool) {
	value.Walk(func(n *form.Node) bool {
		if n.Op == form.Name && members[n.Name] {
			n.Op, n.Kids = form.Field, []*form.Node{form.Make(form.Name, "this")}
			return false
		}
		return n.Op != form.Func && n.Op != form.Class
	})
}

// enumeration stands for each member of an enum by its value.
func enumeration(class *form.Node) *form.Node {
	class.Kids, class.Style = nil, form.Enum
	for _, member := range class.Members {
		if member.Value != nil {
			member.Value.Fixed = true
		}
	}
	return class
}

func (p *parser) classMembers(statement *form.Node, hasSlots bool) []form.Member {
	m := form.Member{Span: statement.Span, Key: statement.Name, Type: statement.Type}
	if statement.Op == form.Declare && statement.Kids[0].Op == form.Name {
		m.Key, m.Value = statement.Kids[0].Name, statement.Kids[1]
		p.Forgive(statement.Kids[0])
	} else if statement.Op != form.Sequence || m.Key == "" || !hasSlots {
		return nil
	}
	switch decorated := func(name string) bool { return lex.Listed(name, statement.Style) }; {
	case hasSlots && m.Type != "" && !strings.Contains(m.Type, "ClassVar"):
		m.NoPosition = m.Value != nil && m.Value.Op == form.Call && slices.ContainsFunc(m.Value.Members, func(a form.Member) bool {
			return a.Key == "init" && a.Value.Value.False() || a.Key == "kw_only" && a.Value.Value.True()
		})
		m.Kind, m.Value, m.Default = form.Instance, nil, p.defaultOf(m.Value)
		return []form.Member{m}
	case m.Value == nil:
		return nil
	case m.Value.Op != form.Func || decorated("staticmethod") || len(m.Value.Members) == 0 || m.Value.Members[0].Kind != form.Plain:
		return []form.Member{m}
	case decorated("property") || decorated("cached_property"):
		m.Kind = form.Getter
	case decorated("setter"):
		m.Key = form.Setter + m.Key
	case m.Key == "__init__":
		m.Key = form.Constructor
	case m.Key == "__post_init__" || m.Key == "model_post_init":
		m.Key = form.Filled
	}
	m.Value.Name, m.Value.Members = m.Value.Members[0].Key, m.Value.Members[1:]
	return []form.Member{m}
}

// defaultOf returns a slot's default, which a call of field may hold.
func (p *parser) defaultOf(value *form.Node) *form.Node {
	if value == nil || value.Op != form.Call {
		return value
	}
	if _, name := lex.CutLast(p.expand(value.Type)); name != "field" && name != "Field" {
		return value
	}
	for _, argument := range value.Members {
		switch {
		case argument.Key == "default_factory" || argument.Key == "factory":
			return form.Make(form.Call, "", argument.Value)
		case argument.Key == "default" || argument.Key == "" && argument.Value.Op != form.Opaque:
			return argument.Value
		}
	}
	return nil
}
