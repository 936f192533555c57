// Package golang is the front end for Pulumi programs in Go.
package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/settle/export/internal/code/program"
	"example.com/settle/export/internal/code/source"
)

// Language returns the front end.
func Language() program.Language {
	return program.Language{
		Suffixes: []string{".go"},
		Skipped:  []string{"*_test.go", "_*"},
		Comment:  "//",
		Indent:   "\t",
		Tidies:   true,
		Parse:    parse,
		Sample:   sample,
	}
}

func sample(t program.Type) string {
	name := t.Package
	if len(t.Modules) > 0 {
		name = strings.ToLower(t.Modules[len(t.Modules)-1])
	}
	return "package main\nimport " + name + ` "sdk"` + "\nvar _ = " + name + ".New" + t.Class + `(ctx, "", nil)`
}

type unit struct {
	file      *source.File
	tree      *ast.File
	imports   map[string]string // paths by the name that the file uses
	pulumi    string            // the name of Pulumi's own package
	sites     []program.Site
	formatted func() bool
}

// offset returns where pos lies in the one file of a fresh file set.
func offset(pos token.Pos) int { return int(pos) - 1 }

func spanOf(n ast.Node) program.Span {
	return program.Span{Start: offset(n.Pos()), End: offset(n.End())}
}

func parseFile(code []byte) (*ast.File, error) {
	return parser.ParseFile(token.NewFileSet(), "", code, parser.SkipObjectResolution)
}

func parse(file *source.File) (program.Unit, error) {
	tree, err := parseFile(file.Bytes)
	if err != nil {
		return nil, err
	}
	u := &unit{file: file, tree: tree, imports: map[string]string{}}
	u.formatted = sync.OnceValue(u.isFormatted)
	for _, spec := range tree.Imports {
		for _, name := range namesOf(spec) {
			if u.imports[name] = pathOf(spec); isSDK(pathOf(spec)) {
				u.pulumi = name
			}
		}
	}
	ast.PreorderStack(tree, nil, func(n ast.Node, stack []ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok {
			u.noteCall(call, stack)
		}
		return true
	})
	return u, nil
}

func (u *unit) noteCall(call *ast.CallExpr, stack []ast.Node) {
	pkg, function := qualified(call.Fun)
	class, isNew := strings.CutPrefix(function, "New")
	if path, imported := u.imports[pkg]; imported && isNew && len(call.Args) >= 3 {
		u.sites = append(u.sites, program.Site{
			Span: spanOf(call), Open: offset(call.Lparen), Class: class, Packages: []string{packageOf(path)},
			Name: pattern(call.Args[1]), Scope: scopeOf(stack),
		})
	}
}

// packageOf returns an import path as other languages name the package. Go's native SDKs keep
// theirs in a folder that is named like another provider: pulumi-aws-native/sdk/go/aws/s3.
func packageOf(path string) string {
	provider, rest, native := strings.Cut(path, "-native/sdk/go/")
	if !native {
		return path
	}
	_, modules, _ := strings.Cut(rest, "/")
	return provider + "-native/" + modules
}

func (u *unit) Sites() []program.Site { return u.sites }

// qualified returns the two halves of pkg.Name, or nothing.
func qualified(expr ast.Expr) (pkg, name string) {
	if selector, ok := expr.(*ast.SelectorExpr); ok {
		if ident, ok := selector.X.(*ast.Ident); ok {
			return ident.Name, selector.Sel.Name
		}
	}
	return "", ""
}

func scopeOf(stack []ast.Node) program.Scope {
	scope := program.Once
	for _, n := range stack {
		switch n := n.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return program.Loop
		case *ast.FuncDecl:
			if n.Recv != nil || !isEntry(n.Type) {
				scope = program.Function
			}
		case *ast.FuncLit:
			if !isEntry(n.Type) {
				scope = program.Function
			}
		}
	}
	return scope
}

// isEntry reports whether a function takes nothing to vary by: at most Pulumi's context.
func isEntry(function *ast.FuncType) bool {
	return !slices.ContainsFunc(function.Params.List, func(parameter *ast.Field) bool {
		pointer, ok := parameter.Type.(*ast.StarExpr)
		if !ok {
			return true
		}
		_, name := qualified(pointer.X)
		return name != "Context"
	})
}

var verb = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[^a-zA-Z%]*[a-zA-Z%]`) })

// pattern returns what the expression for a resource's name shows of it.
func pattern(expr ast.Expr) program.Pattern {
	switch expr := expr.(type) {
	case *ast.BasicLit:
		if text, err := strconv.Unquote(expr.Value); err == nil {
			return program.Pattern{text}
		}
	case *ast.BinaryExpr:
		return pattern(expr.X).Join(pattern(expr.Y))
	case *ast.CallExpr:
		if pkg, name := qualified(expr.Fun); pkg == "fmt" && name == "Sprintf" && len(expr.Args) > 0 {
			if format := pattern(expr.Args[0]); len(format) == 1 {
				return verb().Split(format[0], -1)
			}
		}
	}
	return program.AnyName()
}
