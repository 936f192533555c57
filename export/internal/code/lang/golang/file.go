package golang

import (
	"cmp"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// maxDepth bounds the syntax tree, in which a chain of operators nests too.
const maxDepth = 10 * form.MaxNesting

// lowering turns one file's syntax tree into the common form.
type lowering struct {
	*speller
	named   map[string]ast.Expr // the types that the file declares
	results *ast.FieldList      // of the function that is being lowered
	failed  string              // the error that an enclosing condition found not to be nil
	iota    int
}

func parseFile(code []byte) (*token.FileSet, *ast.File, error) {
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, "", code, parser.SkipObjectResolution|parser.ParseComments)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		// What the parser found may be a secret.
		message, _, _ := strings.Cut(list[0].Msg, ", found ")
		err = fmt.Errorf("on line %d, %s", list[0].Pos.Line, message)
	}
	return files, tree, err
}

func parse(project form.Project, file *source.File) (*form.Unit, error) {
	_, tree, err := parseFile(file.Bytes)
	if err != nil {
		return nil, err
	}
	l := &lowering{speller: &speller{project: project, file: file, tree: tree, imports: map[string]string{}}, named: map[string]ast.Expr{}}
	l.formatted, l.module = sync.OnceValue(l.isFormatted), sync.OnceValue(func() *module { return moduleOf(project, file.Path) })
	ast.PreorderStack(tree, nil, func(n ast.Node, stack []ast.Node) bool {
		if spec, ok := n.(*ast.TypeSpec); ok {
			l.named[spec.Name.Name] = spec.Type
		} else if len(stack) > maxDepth {
			err = fmt.Errorf("on line %d, the code nests more than %d deep", file.Line(offset(n.Pos())), maxDepth)
		}
		return err == nil
	})
	if err != nil {
		return nil, err
	}
	unit := &form.Unit{File: file, Speller: l.speller, Imports: l.importing(), Body: form.Make(form.Sequence, "")}
	if isIgnored(tree) {
		return unit, nil
	}
	var initializers []*form.Node
	for _, decl := range tree.Decls {
		function, ok := decl.(*ast.FuncDecl)
		switch {
		case !ok:
			unit.Body.Kids = append(unit.Body.Kids, l.declarations(decl.(*ast.GenDecl), true)...)
		case function.Recv == nil && function.Name.Name == "init":
			initializers = append(initializers, form.Make(form.Call, "", l.function(function, function.Type, function.Body)))
		default:
			unit.Body.Kids = append(unit.Body.Kids, l.functionDeclaration(function))
			if function.Recv == nil && function.Name.Name == "main" {
				unit.Start = form.Make(form.Call, "", form.Make(form.Name, "main"))
			}
		}
	}
	unit.Body.Kids = append(unit.Body.Kids, initializers...)
	return unit, nil
}

// isIgnored reports whether a build constraint keeps the file out of the program.
func isIgnored(tree *ast.File) bool {
	for _, group := range tree.Comments {
		for _, comment := range group.List {
			if tag, ok := strings.CutPrefix(comment.Text, "//go:build "); ok && comment.Pos() < tree.Package {
				return lex.Listed(strings.TrimSpace(tag), "ignore tools mage")
			}
		}
	}
	return false
}

// offset returns where pos lies in the one file of a fresh file set.
func offset(pos token.Pos) int { return int(pos) - 1 }

func spanOf(n ast.Node) form.Span { return form.Span{Start: offset(n.Pos()), End: offset(n.End())} }

func node(op form.Op, at ast.Node, name string, kids ...*form.Node) *form.Node {
	return &form.Node{Op: op, Span: spanOf(at), Name: name, Kids: kids}
}

const sdk = "github.com/pulumi/pulumi/sdk/v3/go/pulumi"

// pathOf returns the path of an import, which is "pulumi" for any version of Pulumi's own package.
func pathOf(spec *ast.ImportSpec) string {
	text, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	if module, rest, ok := strings.Cut(text, "/go/pulumi"); ok && strings.HasPrefix(module, "github.com/pulumi/pulumi/sdk") {
		return "pulumi" + rest
	}
	return text
}

// namesOf returns the names that an import may bind. A last element such as v2 is the module's
// version in some SDKs and the package's name in others.
func namesOf(spec *ast.ImportSpec) []string {
	if spec.Name != nil {
		return []string{spec.Name.Name}
	}
	dir, name := path.Split(pathOf(spec))
	if form.IsMajorVersion(name) {
		return []string{path.Base(dir), name}
	}
	name, _, _ = strings.Cut(strings.TrimPrefix(name, "go-"), ".")
	return []string{strings.ReplaceAll(name, "-", "")}
}

func (l *lowering) importing() *form.Node {
	n, used := form.Make(form.Sequence, ""), usedNames(l.tree)
	for _, spec := range l.tree.Imports {
		from, names := form.Make(form.Import, packageOf(pathOf(spec))), namesOf(spec)
		for _, name := range names {
			switch {
			case name == ".":
				n.Kids = append(n.Kids, form.Make(form.Expose, "", from))
			case len(names) > 1 && (!used[name] || l.imports[name] != ""):
				continue
			default:
				n.Kids = append(n.Kids, hoist(form.Make(form.Declare, "", form.Make(form.Name, name), from), true))
			}
			l.imports[name] = pathOf(spec)
		}
	}
	return n
}

var sdkPath = lazy.Regexp(`^(.*/pulumi-([\w-]+))/sdk(?:/v\d+)?/go/(\w+)(.*)`)

// packageOf returns an import path as other languages name the package. Some SDKs keep theirs in a
// folder that has only a part of the provider's name: pulumi-aws-native/sdk/go/aws/s3.
func packageOf(path string) string {
	if parts := sdkPath().FindStringSubmatch(path); parts != nil && strings.Contains(parts[2], "-") && slices.Contains(strings.Split(parts[2], "-"), parts[3]) {
		return parts[1] + parts[4]
	}
	return path
}

func hoist(declaration *form.Node, hoisted bool) *form.Node {
	declaration.Hoisted = hoisted && declaration.Kids[0].Op == form.Name && declaration.Kids[0].Name != "_"
	return declaration
}

func (l *lowering) declarations(decl *ast.GenDecl, top bool) (list []*form.Node) {
	var previous *ast.ValueSpec
	for i, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			list = append(list, l.typeDeclaration(spec, top)...)
		case *ast.ValueSpec:
			if len(spec.Values) > 0 || previous == nil || decl.Tok != token.CONST {
				previous = spec
			}
			l.iota = i
			list = append(list, l.variables(spec, previous, top, embedded(spec.Doc, decl.Doc))...)
		}
	}
	return list
}

// variables declares the names of spec with the type and values of given, which in a group of constants may come before it.
func (l *lowering) variables(spec, given *ast.ValueSpec, top bool, embeds string) (list []*form.Node) {
	if len(given.Values) == 1 && len(spec.Names) > 1 {
		targets := make([]ast.Expr, len(spec.Names))
		for i, name := range spec.Names {
			targets[i] = name
		}
		return []*form.Node{node(form.Declare, spec, "", l.tuple(targets), l.several(given.Values[0]))}
	}
	for i, name := range spec.Names {
		var value *form.Node
		switch {
		case embeds != "":
			value = form.Apply(spanOf(name), form.ReadFile, lex.Text(path.Join(path.Dir(l.file.Path), embeds)))
		case i >= len(given.Values):
			value = l.zero(given.Type)
		default:
			if value = l.expression(given.Values[i]); given != spec {
				value.Walk(func(n *form.Node) bool { n.Span = form.Span{}; return true })
			}
		}
		n := hoist(node(form.Declare, spec, "", node(form.Name, name, name.Name), value), top)
		n.Type = cmp.Or(l.typeName(given.Type), lex.Inferred)
		list = append(list, n)
	}
	return list
}

// embedded returns the one file that a directive embeds, or "".
func embedded(groups ...*ast.CommentGroup) string {
	for _, group := range groups {
		if group != nil {
			if name, ok := strings.CutPrefix(group.List[len(group.List)-1].Text, "//go:embed "); ok {
				return strings.Trim(name, "\" \r")
			}
		}
	}
	return ""
}

// positional ends the name of what makes a type's value from elements without keys, as T{a, b}
// does. The name without it converts.
const positional = "{}"

func (l *lowering) typeDeclaration(spec *ast.TypeSpec, top bool) []*form.Node {
	value, literal := form.Make(form.Native, string(form.Same)), form.Make(form.Native, string(form.ListOf))
	if structure, ok := spec.Type.(*ast.StructType); ok {
		value, literal = l.class(structure), form.Make(form.Name, spec.Name.Name)
	}
	return []*form.Node{
		hoist(node(form.Declare, spec, "", node(form.Name, spec.Name, spec.Name.Name), value), top),
		hoist(form.Make(form.Declare, "", form.Make(form.Name, spec.Name.Name+positional), literal), top),
	}
}

func (l *lowering) class(structure *ast.StructType) *form.Node {
	n := node(form.Class, structure, "")
	n.Record = true
	for _, field := range structure.Fields.List {
		slot := form.Member{Span: spanOf(field), Kind: form.Instance, Type: l.typeName(field.Type), Alias: aliasOf(field.Tag)}
		if len(field.Names) == 0 && !strings.HasPrefix(slot.Type, "pulumi.") {
			_, slot.Key = lex.CutLast(strings.TrimPrefix(slot.Type, "*"))
			slot.Alias = form.Embedded
			n.Members = append(n.Members, slot)
		}
		for _, name := range field.Names {
			slot.Key = name.Name
			n.Members = append(n.Members, slot)
		}
	}
	return n
}

func aliasOf(tag *ast.BasicLit) string {
	if tag == nil {
		return ""
	}
	for _, format := range []string{`json:"`, `yaml:"`} {
		if _, rest, ok := strings.Cut(tag.Value, format); ok {
			return rest[:max(strings.IndexAny(rest, `,"`), 0)]
		}
	}
	return ""
}

func (l *lowering) functionDeclaration(decl *ast.FuncDecl) *form.Node {
	value := l.function(decl, decl.Type, decl.Body)
	if decl.Recv == nil || len(decl.Recv.List) == 0 {
		return hoist(node(form.Declare, decl, "", node(form.Name, decl.Name, decl.Name.Name), value), true)
	}
	receiver := decl.Recv.List[0]
	if value.Name = "_"; len(receiver.Names) > 0 {
		value.Name = receiver.Names[0].Name
	}
	class, _, _ := strings.Cut(strings.TrimPrefix(types.ExprString(receiver.Type), "*"), "[")
	return node(form.Assign, decl, "", form.Make(form.Field, decl.Name.Name, form.Make(form.Name, class)), value)
}

func (l *lowering) function(whole ast.Node, signature *ast.FuncType, body *ast.BlockStmt) *form.Node {
	n := node(form.Func, whole, "", form.Make(form.Sequence, ""))
	for _, field := range signature.Params.List {
		m := form.Member{Span: spanOf(field), Type: l.typeName(field.Type), Value: form.Make(form.Name, "_")}
		if _, variadic := field.Type.(*ast.Ellipsis); variadic {
			m.Kind = form.Spread
		}
		if len(field.Names) == 0 {
			n.Members = append(n.Members, m)
		}
		for _, name := range field.Names {
			m.Value = node(form.Name, name, name.Name)
			n.Members = append(n.Members, m)
		}
	}
	if body == nil {
		n.Kids[0] = form.Make(form.Return, "", form.Make(form.Opaque, ""))
		return n
	}
	inner := *l
	if inner.results, inner.failed = signature.Results, ""; inner.results != nil {
		for _, field := range inner.results.List {
			for _, name := range field.Names {
				n.Kids[0].Kids = append(n.Kids[0].Kids, form.Make(form.Declare, "", form.Make(form.Name, name.Name), l.zero(field.Type)))
			}
		}
	}
	n.Kids[0].Kids = append(n.Kids[0].Kids, inner.statements(body.List)...)
	return n
}

// zero returns the made-up zero value of a type.
func (l *lowering) zero(of ast.Expr) *form.Node {
	name := l.typeName(of)
	switch under := l.underlying(of).(type) {
	case *ast.ArrayType:
		if under.Len != nil {
			return form.Make(form.Opaque, "")
		}
	case *ast.StructType:
		return &form.Node{Op: form.Object, Kids: []*form.Node{l.typeValue(of)}, Shape: form.Shape{Kind: form.Fields}}
	case *ast.Ident, *ast.SelectorExpr:
		switch basic := l.typeName(under); {
		case basic == "string" || basic == "pulumi.String":
			return lex.Text("")
		case basic == "bool" || basic == "pulumi.Bool":
			return form.Constant(model.BoolValue(false))
		case isNumeric(basic) || basic == "pulumi.Int" || basic == "pulumi.Float64":
			return form.Constant(model.NumberValue("0"))
		case !lex.Listed(basic, "any error") && !strings.HasPrefix(basic, "pulumi.") && !affix.Ends(name, "Input", "Output", "Array"):
			return &form.Node{Op: form.Object, Kids: []*form.Node{l.typeValue(of)}, Shape: form.Shape{Kind: form.Fields}}
		}
	}
	return form.Constant(model.NullValue())
}

// underlying follows the names of types as far as the file declares them.
func (l *lowering) underlying(of ast.Expr) ast.Expr {
	for range 10 {
		name, ok := of.(*ast.Ident)
		if !ok || l.named[name.Name] == nil {
			break
		}
		of = l.named[name.Name]
	}
	return of
}

// typeValue returns the expression for the class of a struct type, or nil.
func (l *lowering) typeValue(of ast.Expr) *form.Node {
	switch of := of.(type) {
	case *ast.Ident, *ast.SelectorExpr:
		return l.expression(of)
	case *ast.StructType:
		return l.class(of)
	case *ast.IndexExpr:
		return l.typeValue(of.X)
	default:
		return nil
	}
}

// typeName returns a type as the speller wants it, with import paths for packages. See types.go.
func (l *lowering) typeName(of ast.Expr) string { return typeName(of, l.imports, "") }
