package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestImportsRunOneWay holds the code to the table in docs/architecture.md.
func TestImportsRunOneWay(t *testing.T) {
	leaves, _ := filepath.Glob("internal/base/*")
	for i, leaf := range leaves {
		leaves[i] = filepath.ToSlash(leaf)
	}
	mayImport := map[string][]string{
		".":                   {"internal/app/cli"},
		"model":               leaves,
		"themes":              nil,
		"diffengine":          append([]string{"model"}, leaves...),
		"export":              append([]string{"model"}, leaves...),
		"ui":                  append([]string{"model", "export", "themes"}, leaves...),
		"internal/app/engine": append([]string{"model"}, leaves...),
		"internal/app/solve":  append([]string{"model", "export", "internal/app/engine"}, leaves...),
		"internal/app/store":  append([]string{"model"}, leaves...),
	}
	for _, leaf := range leaves {
		mayImport[leaf] = leaves
	}
	checked := 0
	err := filepath.WalkDir(".", func(file string, _ fs.DirEntry, err error) error {
		from := part(filepath.ToSlash(filepath.Dir(file)))
		allowed, limited := mayImport[from]
		if err != nil || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") || strings.Contains(file, "testdata") {
			return err
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range parsed.Imports {
			checked++
			path, _ := strconv.Unquote(spec.Path.Value)
			if ours, ok := strings.CutPrefix(path, "example.com/settle/"); ok && limited && part(ours) != from && !slices.Contains(allowed, part(ours)) {
				t.Errorf("%s imports %s", file, ours)
			}
			if strings.HasSuffix(path, "/bubbletea") && from != "ui" {
				t.Errorf("%s knows Bubble Tea", file)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d imports: %v", checked, err)
	}
}

// part returns the top-level package that a folder belongs to.
func part(dir string) string {
	names := strings.Split(dir, "/")
	if names[0] == "internal" && len(names) > 2 {
		return strings.Join(names[:3], "/")
	}
	return names[0]
}

// TestOnlyQuirksNamesProviders keeps the rules general: no other code spells one provider's types.
func TestOnlyQuirksNamesProviders(t *testing.T) {
	providerType := regexp.MustCompile(`^["` + "`" + `]\^?\(?(aws|awscc|azapi|azure|azurerm|gcp|google|kubernetes|helm|vault)[_:]|/pulumi-(aws|azure|gcp)/`)
	exempt := []string{
		"internal/base/quirks/", "diffengine/internal/catalog/generate/", "e2e/",
		"export/internal/code/lang/hcl/policy.go", // it evaluates one data source, as the provider does
	}
	checked := 0
	err := filepath.WalkDir(".", func(file string, _ fs.DirEntry, err error) error {
		file = filepath.ToSlash(file)
		if err != nil || !strings.HasSuffix(file, ".go") || strings.HasSuffix(file, "_test.go") || strings.Contains(file, "testdata") ||
			slices.ContainsFunc(exempt, func(start string) bool { return strings.HasPrefix(file, start) }) {
			return err
		}
		parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for node := range ast.Preorder(parsed) {
			if literal, ok := node.(*ast.BasicLit); ok {
				if checked++; providerType.MatchString(literal.Value) {
					t.Errorf("%s has %.60s, which belongs in quirks", file, literal.Value)
				}
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatalf("checked %d literals: %v", checked, err)
	}
}
