package golang

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/program"
	"example.com/settle/export/internal/code/source"
)

const sdk = "github.com/pulumi/pulumi/sdk/v3/go/pulumi"

func isSDK(importPath string) bool {
	return strings.HasPrefix(importPath, "github.com/pulumi/pulumi/sdk/") && strings.HasSuffix(importPath, "/go/pulumi")
}

func pathOf(spec *ast.ImportSpec) string {
	text, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
	return text
}

// namesOf returns the names that an import may bind. A last element such as v2 is the module's
// version in some SDKs and the package's name in others.
func namesOf(spec *ast.ImportSpec) []string {
	if spec.Name != nil {
		return []string{spec.Name.Name}
	}
	dir, name := path.Split(pathOf(spec))
	if program.IsMajorVersion(name) {
		return []string{name, path.Base(dir)}
	}
	return []string{name}
}

// inPulumi returns how the file can name something of Pulumi's own package.
func (u *unit) inPulumi(at program.Slot, name string) string {
	switch u.pulumi {
	case ".":
		return name
	case "":
		at.Need(sdk)
		return "pulumi." + name
	default:
		return u.pulumi + "." + name
	}
}

// Import adds a line after the last import. Finish then sorts it in.
func (u *unit) Import(needs []string) []source.Splice {
	if len(needs) == 0 {
		return nil
	}
	var last *ast.GenDecl // a file with a site has an import
	for _, decl := range u.tree.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.IMPORT {
			last = decl
		}
	}
	at, text := offset(last.End()), u.file.Newline()+"import "+strconv.Quote(sdk)
	if last.Rparen.IsValid() && u.file.StartsLine(offset(last.Rparen)) {
		at, text = u.file.LineStart(offset(last.Rparen)), "\t"+strconv.Quote(sdk)+u.file.Newline()
	}
	return []source.Splice{{Start: at, End: at, Text: text}}
}

// Finish drops the imports that the edits left unused, and formats a file that was formatted.
func (u *unit) Finish(edited []byte) ([]byte, error) {
	tree, err := parseFile(edited)
	if err != nil {
		return nil, err
	}
	if cuts := u.unusedImports(source.NewFile("", edited), tree); len(cuts) > 0 {
		if edited, err = source.Apply(edited, cuts); err == nil {
			_, err = parseFile(edited)
		}
	}
	if err != nil || !u.formatted() {
		return edited, err
	}
	return u.gofmt(edited)
}

func (u *unit) unusedImports(file *source.File, tree *ast.File) (cuts []source.Splice) {
	before, after := usedNames(u.tree), usedNames(tree)
	for _, decl := range tree.Decls {
		group, ok := decl.(*ast.GenDecl)
		if !ok || group.Tok != token.IMPORT {
			continue
		}
		for _, spec := range group.Specs {
			if !slices.ContainsFunc(namesOf(spec.(*ast.ImportSpec)), func(name string) bool { return before[name] && !after[name] }) {
				continue
			}
			span := spanOf(spec)
			if !group.Lparen.IsValid() {
				span = spanOf(group)
			}
			if file.StartsLine(span.Start) && !strings.ContainsAny(file.Text(span.End, file.LineEnd(span.End)), ";)*") {
				span = program.Span{Start: file.LineStart(span.Start), End: file.NextLine(span.End)}
			}
			cuts = append(cuts, source.Splice{Start: span.Start, End: span.End})
		}
	}
	return cuts
}

// usedNames returns the names that stand before a dot.
func usedNames(tree *ast.File) map[string]bool {
	used := map[string]bool{}
	for n := range ast.Preorder(tree) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			pkg, _ := qualified(selector)
			used[pkg] = true
		}
	}
	return used
}

func (u *unit) isFormatted() bool {
	formatted, err := u.gofmt(u.file.Bytes)
	return err == nil && bytes.Equal(formatted, u.file.Bytes)
}

// gofmt formats code, keeping the file's byte order mark and line ends.
func (u *unit) gofmt(code []byte) ([]byte, error) {
	start := u.file.Start()
	formatted, err := format.Source(code[start:])
	return slices.Concat(code[:start], bytes.ReplaceAll(formatted, []byte("\n"), []byte(u.file.Newline()))), err
}
