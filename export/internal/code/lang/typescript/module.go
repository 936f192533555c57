package typescript

import (
	"path"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/model"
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
	start := p.next().Start
	onlyTypes := p.is("type") && !p.peek().is("from", ",", "=") && p.accept("type")
	in := imported{module: &form.Node{Op: form.Import}}
	if p.kind == word && p.peek().is("=") {
		name := p.name()
		p.next()
		n := p.node(form.Declare, start, "", name, p.assignment())
		p.noteRequire(start, n)
		p.semicolon()
		return n
	}
	if p.kind != quoted {
		for more := true; more; more = p.accept(",") {
			switch {
			case p.accept("*"):
				p.expect("as")
				in.names = append(in.names, hoisted(p.name().Name, in.module))
			case p.is("{"):
				in.names = append(in.names, p.specifiers("", in.module)...)
			default:
				in.names = append(in.names, hoisted(p.name().Name, form.Apply(form.Span{}, form.Default, in.module)))
			}
		}
		p.expect("from")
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
	p.speller.lastImport = p.since(start)
	return nothing()
}

// moduleName reads the rest of an import or export into the node.
func (p *parser) moduleName(module *form.Node) {
	if p.kind != quoted {
		p.unexpected("a module's name")
	}
	p.speller.quote, module.Name = p.text[p.Start], p.token.text
	if p.next(); !p.newLine && p.accept("with", "assert") {
		p.object()
	}
	p.semicolon()
}

// specifiers reads { a, b as c } into declarations of the prefixed names, with the module's fields.
func (p *parser) specifiers(prefix string, module *form.Node) (declarations []*form.Node) {
	p.bracketed(form.List, p.Start, "{}", func() form.Member {
		isType := p.is("type") && !p.peek().is(",", "}", "as") && p.accept("type")
		from := p.key().Key
		to := from
		if p.accept("as") {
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
	start := p.Start
	onlyTypes := p.is("type") && p.peek().is("{", "*") && p.accept("type")
	module := &form.Node{Op: form.Import}
	var n *form.Node
	switch {
	case p.accept("="):
		n = form.Make(form.Assign, "", p.exports(start), p.assignment())
		p.semicolon()
	case p.accept("default"):
		n = p.exportDefault()
	case p.accept("*"):
		if n = form.Make(form.Expose, "", module); p.accept("as") {
			n = form.Make(form.Declare, "", form.Make(form.Name, form.Exported+p.anyWord()), module)
		}
		p.expect("from")
		p.moduleName(module)
	case p.is("{"):
		if n = form.Make(form.Sequence, "", p.specifiers(form.Exported, module)...); p.accept("from") {
			p.moduleName(module)
			n.Kids = append(n.Kids, module)
			break
		}
		p.semicolon()
		for _, declaration := range n.Kids {
			name := declaration.Kids[1].Name
			declaration.Kids[1], p.used[name] = form.Make(form.Name, name), true
		}
	case p.is("import"):
		n = p.importStatement()
	default:
		if n = p.declaration(); n == nil {
			p.unexpected("a declaration")
		}
	}
	if onlyTypes {
		return nothing()
	}
	return n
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
	return p.node(form.Name, start, form.Exports)
}

// noteRequire tells the speller of a declaration at the top that takes its value from require.
func (p *parser) noteRequire(start int, declaration *form.Node) {
	if declaration.Kids[1].Op == form.Import && p.depth == 1 {
		p.speller.noteImport(declaration)
		p.speller.lastImport, p.speller.quote = p.since(start), p.text[p.last-2]
		if p.is(";") {
			p.speller.lastImport.End = p.End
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
	isFunction := operation(form.Span{}, "==", form.Apply(form.Span{}, form.TypeOf, start), form.Constant(model.StringValue("function")))
	p.unit.Start = form.Make(form.If, "", isFunction, form.Make(form.Call, "", start))
}
