package typescript

import (
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/model"
)

// Types are parsed and dropped. Only what limits an edit is kept: unions of literals, the names of
// optional members and of type parameters, the keys that a type allows with their types, and the variables from which types are made.

// annotation reads ": type" if it is there, and returns the type's text.
func (p *parser) annotation() string {
	if !p.Accept(":") {
		return ""
	}
	return p.textOf(p.typ)
}

// textOf returns the text that a step of the parser reads.
func (p *parser) textOf(read func()) string {
	start := p.Start()
	read()
	return p.Text[start:p.End()]
}

// interfaceType reads what follows the word "interface".
func (p *parser) interfaceType() {
	name := p.Identifier().Name
	p.typeParameters()
	keys := p.unit.Keys[name] // declarations of one name are merged
	for more := p.Accept("extends"); more; more = p.Accept(",") {
		keys.Bases = append(keys.Bases, p.textOf(p.typeName))
	}
	p.unit.Keys[name] = p.typeMembers(keys)
}

// alias reads what follows the word "type".
func (p *parser) alias() {
	name := p.Identifier().Name
	p.typeParameters()
	p.Expect("=")
	unions := len(p.unit.Unions)
	p.unit.Keys[name] = form.KeySet{Bases: []string{p.textOf(p.typ)}}
	if len(p.unit.Unions) == unions+1 {
		p.unit.Aliases[name] = p.unit.Unions[unions]
	}
	p.semicolon()
}

// noteConstants keeps the literals that are their variable's type: one alone, or those under "as const".
// It also keeps the variables that are compared with one, the keys of tables, and the functions that are given a type.
func (p *parser) noteConstants() {
	p.unit.Body.Walk(func(n *form.Node) bool {
		if n.Op == form.Operator && (n.Name == "==" || n.Name == "!=") && n.Kids[0].Op == form.Name && n.Kids[1].Op == form.Literal && !n.Kids[1].Value.Unset() {
			p.unit.Compared[n.Kids[0].Name] = true
		}
		if n.Op != form.Declare || n.Kid(0) == nil || n.Kid(1) == nil {
			return true
		}
		name, value := n.Kids[0].Name, n.Kids[1]
		if n.Type != "" {
			p.unit.Signed[name] = p.unit.Signed[name] || value.Op == form.Func
			return true
		}
		p.noteKeys(name, value.Bare())
		for value.Op == form.Wrap && value.Style != form.Const {
			value = value.Kids[0]
		}
		if value.Op == form.Literal || value.Op == form.Wrap {
			p.unit.Constants[name] = append(p.unit.Constants[name], literalTypes(value.Bare())...)
		}
		return true
	})
}

// noteKeys defines the types "typeof name" and "keyof typeof name", if the value is an object whose keys are all written out.
func (p *parser) noteKeys(name string, value *form.Node) {
	if value.Op != form.Object || len(value.Members) == 0 {
		return
	}
	keys, own := form.KeySet{Either: true}, form.KeySet{}
	for _, m := range value.Members {
		if m.Kind != form.Plain || m.Computed != nil {
			return
		}
		keys.Bases, own.Own = append(keys.Bases, `"`+m.Key+`"`), append(own.Own, m.Key)
	}
	p.unit.Keys["keyof typeof "+name], p.unit.Keys["typeof "+name] = keys, own
}

// noteResults keeps the objects from which a function's type is made, if it returns several and declares none.
func (p *parser) noteResults(body *form.Node, declared string) {
	var objects []*form.Node
	var collect func(n *form.Node)
	collect = func(n *form.Node) {
		if n = n.Bare(); n != nil && n.Op == form.Object {
			objects = append(objects, n)
		} else if n != nil && n.Op == form.If {
			collect(n.Kid(1))
			collect(n.Kid(2))
		}
	}
	body.Walk(func(n *form.Node) bool {
		if n.Op == form.Return {
			if n.Type = declared; declared == "" {
				collect(n.Kid(0))
			}
		}
		return n.Op != form.Func
	})
	for _, object := range objects {
		p.unit.Merged[object] = len(objects) > 1
	}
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
	p.Descend()
	defer p.Ascend()
	if p.Is("asserts") && p.Peek(1).Kind == lex.Word && !p.Peek(1).NewLine {
		p.Next()
	}
	if p.kind() == lex.Word && p.Peek(1).Is("is") && !p.Peek(1).NewLine {
		p.Next()
		p.Next()
	}
	p.union()
	if !p.newLine() && p.Accept("extends") {
		if p.union(); p.Accept("?") {
			p.typ()
			p.Expect(":")
			p.typ()
		}
	}
}

func (p *parser) union() {
	var literals []model.Value
	var operands []string
	start, open, either := p.Start(), false, false
	p.Accept("|", "&")
	for more := true; more; more = p.Accept("|", "&") {
		switch {
		case p.kind() == lex.String && !p.isTemplate():
			text, _ := escapes.Unescape(p.Peek(0).Pieces[0].Text)
			literals = append(literals, model.StringValue(text))
		case p.kind() == lex.Number:
			literals = append(literals, model.NumberValue(p.Peek(0).Text))
		case p.Is("string", "number"):
			open = true
		}
		operands = append(operands, p.textOf(p.typeOperand))
		either = either || p.Is("|")
	}
	if text := p.Text[start:p.End()]; text != operands[0] {
		p.unit.Keys[text] = form.KeySet{Bases: operands, Either: either}
	}
	if len(literals) > 1 && !open {
		p.unit.Unions = append(p.unit.Unions, literals)
	}
}

func (p *parser) typeOperand() {
	keysOnly, ofValue := p.Is("keyof"), false
	for p.Is("keyof", "readonly", "unique", "infer", "typeof", "abstract", "new") && !p.Peek(1).Is(",", ")", ">", ";", "]", "=", ".") {
		ofValue = p.Next().Is("typeof") && !keysOnly
	}
	start := p.Start()
	switch {
	case p.Is("(", "<") && p.attempt(func() bool { p.typeParameters(); p.parameters(); return p.Accept("=>") }):
		p.typ()
		return
	case p.Accept("("):
		p.typ()
		p.Expect(")")
	case p.Is("{"):
		keys := p.typeMembers(form.KeySet{})
		p.unit.Keys[p.Text[start:p.End()]] = keys
	case p.Accept("["):
		p.tupleType()
	case p.kind() == lex.String:
		for _, piece := range p.Next().Pieces {
			if piece.Hole != nil {
				p.Within(piece.Hole, p.typ)
			}
		}
	case p.kind() == lex.Number || p.Accept("-") && p.kind() == lex.Number:
		p.Next()
	default:
		if p.typeName(); ofValue {
			for name := range strings.SplitSeq(p.Text[start:p.End()], ".") {
				p.unit.TypeOf[name] = true
			}
		}
	}
	for !p.newLine() && p.Accept("[") {
		if !p.Is("]") {
			p.typ()
		}
		p.Expect("]")
	}
}

func (p *parser) typeName() {
	start, word := p.Start(), p.anyWord()
	if word == "import" {
		p.arguments(p.Start())
	}
	for p.Accept(".") {
		p.anyWord()
	}
	if p.newLine() {
		return
	}
	if keys, ok := derivedKeys(word, p.typeArguments()); ok {
		p.unit.Keys[p.Text[start:p.End()]] = keys
	}
}

// derivedKeys returns the keys of one of TypeScript's utility types, and false for any other type.
func derivedKeys(utility string, arguments []string) (form.KeySet, bool) {
	if len(arguments) == 1 {
		presence, ok := map[string]form.Presence{"Partial": form.AllOptional, "Required": form.AllRequired, "Readonly": form.AsDeclared}[utility]
		return form.KeySet{Bases: arguments, Presence: presence}, ok
	}
	if len(arguments) != 2 {
		return form.KeySet{}, false
	}
	var named []string
	allLiteral := true
	for _, key := range strings.Fields(strings.ReplaceAll(arguments[1], "|", " ")) {
		if name := strings.Trim(key, `"'`); name != key {
			named = append(named, name)
		} else {
			allLiteral = false
		}
	}
	if utility == "Pick" && allLiteral {
		return form.KeySet{Bases: arguments[:1], Picked: named}, true
	}
	if utility == "Omit" {
		return form.KeySet{Bases: arguments[:1], Omitted: named}, true
	}
	return form.KeySet{Bases: arguments[:1], Presence: form.AllOptional}, utility == "Pick"
}

func (p *parser) tupleType() {
	for !p.Accept("]") {
		if p.Accept("..."); p.kind() == lex.Word && p.Peek(1).Is(":", "?") {
			p.attempt(func() bool { p.Next(); p.Accept("?"); return p.Accept(":") })
		}
		p.typ()
		if p.Accept("?"); !p.Is("]") {
			p.Expect(",")
		}
	}
}

// typeArguments reads <A, B> if it is there, and returns the text of each.
func (p *parser) typeArguments() (texts []string) {
	if p.Accept("<") {
		for more := true; more; more = p.Accept(",") {
			texts = append(texts, p.textOf(p.typ))
		}
		p.Expect(">")
	}
	return texts
}

// typeParameters reads <T extends A = B> if it is there.
func (p *parser) typeParameters() {
	if !p.Accept("<") {
		return
	}
	for !p.Accept(">") {
		for p.Is("const", "in", "out") && p.Peek(1).Kind == lex.Word && !p.Peek(1).Is("extends") {
			p.Next()
		}
		if p.unit.Generic[p.Identifier().Name] = true; p.Accept("extends") {
			p.typ()
		}
		if p.Accept("=") {
			p.typ()
		}
		if !p.Is(">") {
			p.Expect(",")
		}
	}
}

// typeMembers reads the body of an interface, an object type or a mapped type, and adds its members to the keys.
func (p *parser) typeMembers(keys form.KeySet) form.KeySet {
	if keys.Types == nil {
		keys.Types = map[string]string{}
	}
	for p.Expect("{"); !p.Accept("}"); {
		p.Accept("+", "-")
		for p.Is("readonly", "get", "set", "new") && !p.Peek(1).Is(":", "?", ";", ",", "}") {
			p.Next()
		}
		name := ""
		if !p.Is("(", "<") && !p.indexSignature() {
			name = p.key().Key
		}
		keys.Own, keys.Any = append(keys.Own, name), keys.Any || name == ""
		if p.Accept("+", "-"); p.Accept("?") {
			p.unit.Optional[name], keys.Optional = true, append(keys.Optional, name)
		}
		if p.Is("(", "<") {
			p.typeParameters()
			p.parameters()
		}
		if keys.Types[name] = p.annotation(); !p.Accept(",") {
			p.semicolon()
		}
	}
	return keys
}

// indexSignature reads [key: T] or [K in T], and reports whether one was there.
func (p *parser) indexSignature() bool {
	if !p.Is("[") || p.Peek(1).Kind != lex.Word || !p.Peek(2).Is(":", "in") {
		return false
	}
	for range 3 {
		p.Next()
	}
	if p.typ(); p.Accept("as") {
		p.typ()
	}
	p.Expect("]")
	return true
}
