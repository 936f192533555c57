package golang

import (
	"bytes"
	"go/ast"
	"go/format"
	"go/token"
	"go/types"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
)

// written returns how the file can name a type or function, and imports its package if need be.
func (s *speller) written(at form.Slot, name string) (string, error) {
	outer := name[:strings.LastIndexAny(name, "]*")+1]
	from, last := lex.CutLast(name[len(outer):])
	if last == "" || strings.Contains(outer, "/") || strings.Contains(outer, "[...]") {
		return "", at.Untyped()
	}
	if from == "" {
		return name, nil
	}
	for _, bound := range slices.Sorted(maps.Keys(s.imports)) {
		if s.imports[bound] == from && bound == "." {
			return outer + last, nil
		} else if s.imports[bound] == from && bound != "_" {
			return outer + bound + "." + last, nil
		}
	}
	bound, spec := path.Base(from), strconv.Quote(from)
	if from == "pulumi" {
		spec = strconv.Quote(sdk)
	} else if form.IsMajorVersion(bound) {
		bound = path.Base(path.Dir(from)) + bound
		spec = bound + " " + spec
	}
	if !token.IsIdentifier(bound) || !at.Guess && s.uses(bound) {
		return "", edit.Refuse("The new value needs the package %s, whose name the file has for something else.", from)
	}
	at.Need(spec)
	return outer + bound + "." + last, nil
}

func (s *speller) uses(name string) bool {
	for n := range ast.Preorder(s.tree) {
		if ident, ok := n.(*ast.Ident); ok && ident.Name == name {
			return true
		}
	}
	return false
}

// Import adds lines after the last import. Finish then sorts them in.
func (s *speller) Import(needs []string) (splices []source.Splice) {
	at, before, after := offset(s.tree.Name.End()), s.file.Newline()+"import ", ""
	for _, decl := range s.tree.Decls {
		if decl, ok := decl.(*ast.GenDecl); ok && decl.Tok == token.IMPORT {
			at, before, after = offset(decl.End()), s.file.Newline()+"import ", ""
			if decl.Rparen.IsValid() && s.file.StartsLine(offset(decl.Rparen)) {
				at, before, after = s.file.LineStart(offset(decl.Rparen)), "\t", s.file.Newline()
			}
		}
	}
	if len(needs) == 0 {
		return nil
	}
	lines := before + strings.Join(slices.Compact(slices.Sorted(slices.Values(needs))), after+before) + after
	return []source.Splice{{Start: at, End: at, Text: lines}}
}

// Finish drops the imports that the edits left unused, and formats a file that was formatted.
func (s *speller) Finish(edited []byte) ([]byte, error) {
	files, tree, err := parseFile(edited)
	if err != nil {
		return nil, err
	}
	if found := faults(files, tree); len(found) > 0 {
		files, original, _ := parseFile(s.file.Bytes) // as it did before
		for fault, count := range faults(files, original) {
			found[fault] -= count
		}
		for _, fault := range slices.Sorted(maps.Keys(found)) {
			if found[fault] > 0 {
				return nil, edit.Refuse("After the edit, %s, which Go does not allow.", fault)
			}
		}
	}
	if cuts := s.unusedImports(source.NewFile("", edited), tree); len(cuts) > 0 {
		edited, err = source.Apply(edited, cuts)
	}
	if err != nil || !s.formatted() {
		return edited, err
	}
	return s.gofmt(edited)
}

// faults counts the local variables that nothing reads, and the constants that repeat a key or a case. It
// checks the file alone, so no other error counts.
func faults(files *token.FileSet, tree *ast.File) map[string]int {
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{}}
	read, found := map[types.Object]bool{}, map[string]int{}
	pkg, _ := (&types.Config{Error: func(err error) {
		if strings.Contains(err.Error(), "duplicate key") {
			found["a map would have one key twice"]++
		}
	}}).Check("", files, []*ast.File{tree}, info)
	ast.PreorderStack(tree, nil, func(n ast.Node, stack []ast.Node) bool {
		if choice, ok := n.(*ast.SwitchStmt); ok && choice.Tag != nil {
			found["a switch would have one case twice"] += repeatedCases(choice, info)
		}
		if ident, ok := n.(*ast.Ident); ok {
			if assignment, ok := stack[len(stack)-1].(*ast.AssignStmt); !ok || !slices.Contains(assignment.Lhs, ast.Expr(ident)) {
				read[info.Uses[ident]] = true
			}
		}
		return true
	})
	for ident, object := range info.Defs {
		if variable, ok := object.(*types.Var); ok && variable.Kind() == types.LocalVar && variable.Pkg() == pkg && !read[object] && ident.Name != "_" {
			found["the variable "+ident.Name+" would be unused"]++
		}
	}
	return found
}

// repeatedCases counts the constants that repeat a case. The type checker passes over a switch on a value from another package.
func repeatedCases(choice *ast.SwitchStmt, info *types.Info) (count int) {
	seen := map[string]bool{}
	for _, clause := range choice.Body.List {
		for _, label := range clause.(*ast.CaseClause).List {
			if value := info.Types[label].Value; value != nil {
				if seen[value.ExactString()] {
					count++
				}
				seen[value.ExactString()] = true
			}
		}
	}
	return count
}

func (s *speller) unusedImports(file *source.File, tree *ast.File) (cuts []source.Splice) {
	before, after := usedNames(s.tree), usedNames(tree)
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
				span = form.Span{Start: file.LineStart(span.Start), End: file.NextLine(span.End)}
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
			if pkg, ok := selector.X.(*ast.Ident); ok {
				used[pkg.Name] = true
			}
		}
	}
	return used
}

func (s *speller) isFormatted() bool {
	formatted, err := s.gofmt(s.file.Bytes)
	return err == nil && bytes.Equal(formatted, s.file.Bytes)
}

// gofmt formats code, keeping the file's byte order mark and line ends.
func (s *speller) gofmt(code []byte) ([]byte, error) {
	start := s.file.Start()
	formatted, err := format.Source(code[start:])
	return slices.Concat(code[:start], bytes.ReplaceAll(formatted, []byte("\n"), []byte(s.file.Newline()))), err
}
