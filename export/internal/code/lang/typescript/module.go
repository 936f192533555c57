package typescript

import (
	"path"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
)

// imported is an import statement: a module, and the names that it declares.
type imported struct {
	module *form.Node
	names  []*form.Node
}

func hoisted(name string, value *form.Node) *form.Node {
	n := form.Make(form.Declare, "", form.Make(form.Name, name), value)
	n.Hoisted = true
	return n
}

func (p *parser) importStatement() *form.Node {
	start := p.Next().Start
	onlyTypes := p.Is("type") && !p.Peek(1).Is("from", ",", "=") && p.Accept("type")
	in := imported{module: &form.Node{Op: form.Import}}
	if p.kind() == lex.Word && p.Peek(1).Is("=") {
		name := p.Identifier()
		p.Next()
		n := p.Node(form.Declare, start, "", name, p.assignment())
		p.noteRequire(start, n)
		p.semicolon()
		return n
	}
	if p.kind() != lex.String {
		for more := true; more; more = p.Accept(",") {
			switch {
			case p.Accept("*"):
				p.Expect("as")
				in.names = append(in.names, hoisted(p.Identifier().Name, in.module))
			case p.Is("{"):
				in.names = append(in.names, p.specifiers("", in.module)...)
			default:
				in.names = append(in.names, hoisted(p.Identifier().Name, form.Apply(form.Span{}, form.Default, in.module)))
			}
		}
		p.Expect("from")
	}
	if p.moduleName(in.module); !onlyTypes {
		p.imports = append(p.imports, in)
		for _, n := range in.names {
			p.speller.noteImport(n)
		}
	} else {
		for _, n := range in.names { // taken, although no value has them
			p.used[n.Kids[0].Name] = true
		}
	}
	p.speller.lastImport = p.Span(start)
	return nothing()
}

// moduleName reads the rest of an import or export into the node.
func (p *parser) moduleName(module *form.Node) {
	if p.kind() != lex.String {
		p.Unexpected()
	}
	name := p.text()
	p.unit.Modules = append(p.unit.Modules, name.Value.Text())
	if p.speller.quote, module.Name = name.Quote, name.Value.Text(); !p.newLine() && p.Accept("with", "assert") {
		p.object()
	}
	p.semicolon()
}

// specifiers reads { a, b as c } into declarations of the prefixed names, with the module's fields.
func (p *parser) specifiers(prefix string, module *form.Node) (declarations []*form.Node) {
	p.bracketed(form.List, p.Start(), "{", func() form.Member {
		isType := p.Is("type") && !p.Peek(1).Is(",", "}", "as") && p.Accept("type")
		from := p.key().Key
		to := from
		if p.Accept("as") {
			to = p.key().Key
		}
		if !isType {
			declarations = append(declarations, hoisted(prefix+to, form.Make(form.Field, from, module)))
		}
		return form.Member{}
	})
	return declarations
}

func (p *parser) exportStatement() *form.Node {
	start := p.Start()
	onlyTypes := p.Is("type") && p.Peek(1).Is("{", "*") && p.Accept("type")
	module := &form.Node{Op: form.Import}
	var n *form.Node
	switch {
	case p.Accept("="):
		n = form.Make(form.Assign, "", p.exports(start), p.assignment())
		p.semicolon()
	case p.Accept("default"):
		n = p.exportDefault()
	case p.Accept("*"):
		if n = form.Make(form.Expose, "", module); p.Accept("as") {
			n = form.Make(form.Declare, "", form.Make(form.Name, form.Exported+p.anyWord()), module)
		}
		p.Expect("from")
		p.moduleName(module)
	case p.Is("{"):
		if n = form.Make(form.Sequence, "", p.specifiers(form.Exported, module)...); p.Accept("from") {
			p.moduleName(module)
			n.Kids = append(n.Kids, module)
			break
		}
		p.semicolon()
		for _, declaration := range n.Kids {
			name := declaration.Kids[1].Name
			declaration.Kids[1], p.used[name] = form.Make(form.Name, name), true
		}
	case p.Is("import"):
		n = p.importStatement()
	default:
		if n = p.declaration(); n == nil {
			p.Unexpected()
		}
		p.noteExports(n)
	}
	if onlyTypes {
		return nothing()
	}
	return n
}

// noteExports notes the variables that an exported declaration makes.
func (p *parser) noteExports(declaration *form.Node) {
	declaration.Walk(func(n *form.Node) bool {
		if n.Op == form.Declare {
			n.Kid(0).Walk(func(target *form.Node) bool {
				if target.Op == form.Name {
					p.unit.Exports = append(p.unit.Exports, target.Name)
				}
				return true
			})
		}
		return n.Op == form.Sequence
	})
}

func (p *parser) exportDefault() *form.Node {
	target := form.Make(form.Name, form.Exported+"default")
	switch n := p.declaration(); {
	case n == nil:
		n = form.Make(form.Declare, "", target, p.assignment())
		p.semicolon()
		return n
	case n.Op != form.Declare:
		return n
	case n.Kids[0] == nil:
		return form.Make(form.Declare, "", target, n.Kids[1])
	default:
		return form.Make(form.Sequence, "", n, hoisted(target.Name, form.Make(form.Name, n.Kids[0].Name)))
	}
}

// exports returns CommonJS's module.exports.
func (p *parser) exports(start int) *form.Node {
	p.used[form.Exports] = true
	return p.Node(form.Name, start, form.Exports)
}

// noteRequire tells the speller of a declaration at the top that takes its value from require.
func (p *parser) noteRequire(start int, declaration *form.Node) {
	if declaration.Kids[1].Op == form.Import && p.Depth() == 1 {
		p.speller.noteImport(declaration)
		p.speller.lastImport, p.speller.quote = p.Span(start), p.Text[p.End()-2]
		if p.Is(";") {
			p.speller.lastImport.End = p.Peek(0).End
		}
	}
}

// finishModule adds what goes before and after the file's statements. The compiler drops an import
// whose names serve only as types.
func (p *parser) finishModule() {
	compiled := strings.HasSuffix(path.Ext(p.unit.File.Path), "ts")
	p.unit.Imports = nothing()
	var loaded []*form.Node
	for _, in := range p.imports {
		p.unit.Imports.Kids = append(p.unit.Imports.Kids, in.names...)
		if !compiled || len(in.names) == 0 || slices.ContainsFunc(in.names, func(n *form.Node) bool { return p.used[n.Kids[0].Name] }) {
			loaded = append(loaded, in.module)
		}
	}
	p.unit.Body.Kids = append(loaded, p.unit.Body.Kids...)
	p.speller.usesName = p.used["pulumi"]
	start := form.Make(form.Name, form.Exported+"default")
	if p.used[form.Exports] {
		start.Name = form.Exports
		p.unit.Body.Kids = slices.Insert(p.unit.Body.Kids, 0, form.Make(form.Declare, "", start, &form.Node{Op: form.Object}))
	}
	isFunction := operation(form.Span{}, "==", form.Apply(form.Span{}, form.TypeOf, start), lex.Text("function"))
	p.unit.Start = form.Make(form.If, "", isFunction, form.Apply(form.Span{}, form.Run, start))
}
