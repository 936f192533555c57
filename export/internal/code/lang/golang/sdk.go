package golang

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/build"
	"os"
	"path"
	"path/filepath"
	"strings"

	gomodule "golang.org/x/mod/module"

	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/export/internal/code/source"
)

// sdkPackage is what a provider's package declares, cut out of files that may be too large to parse in time.
type sdkPackage struct {
	path  string
	types map[string]declaration
}

type declaration struct {
	header, text string // the file up to its first declaration, and the type's own
}

// cached holds the packages of the module cache, which never change, by their folders.
var cached source.Memo[string, *sdkPackage]

// sdkOf reads a package from a local module, the vendor folder or the module cache. It has no types if it is in none.
func (s *speller) sdkOf(importPath string) *sdkPackage {
	p, _ := s.packages.Get(importPath, func() (*sdkPackage, error) {
		m := s.module()
		name, rest := m.find(importPath)
		if name == "" {
			return &sdkPackage{}, nil
		}
		dir := path.Join(m.dir, "vendor", importPath)
		if m.local[name] != "" {
			dir = path.Join(m.local[name], rest)
		}
		p := &sdkPackage{path: importPath, types: map[string]declaration{}}
		for _, name := range sources(s.project, dir) {
			if file, err := s.project.Read(name); err == nil {
				p.add(file.Bytes)
			}
		}
		if len(p.types) > 0 || m.local[name] != "" {
			return p, nil
		}
		return p.fromCache(name, m.versions[name], rest)
	})
	return p
}

func moduleCache() string {
	home, _, _ := strings.Cut(build.Default.GOPATH, string(filepath.ListSeparator))
	return cmp.Or(os.Getenv("GOMODCACHE"), filepath.Join(home, "pkg", "mod"))
}

func (p *sdkPackage) fromCache(name, version, rest string) (*sdkPackage, error) {
	folder, badPath := gomodule.EscapePath(name)
	version, badVersion := gomodule.EscapeVersion(version)
	if badPath != nil || badVersion != nil || gomodule.CheckImportPath(p.path) != nil {
		return p, nil
	}
	dir := filepath.Join(moduleCache(), folder+"@"+version, rest)
	return cached.Get(dir, func() (*sdkPackage, error) {
		entries, _ := os.ReadDir(dir) // a module that is not downloaded has no types
		for _, entry := range entries {
			if !entry.Type().IsRegular() || !strings.HasSuffix(entry.Name(), ".go") {
				continue
			}
			if code, err := os.ReadFile(filepath.Join(dir, entry.Name())); err == nil {
				p.add(code)
			}
		}
		return p, nil
	})
}

// add notes the structs of arguments and the enums in a generated file.
func (p *sdkPackage) add(code []byte) {
	var header []byte
	if start := bytes.Index(code, []byte("\nimport (")); start >= 0 {
		header = code[start : start+bytes.IndexByte(code[start:], ')')+1]
	}
	imports := "package p\n" + string(header) + "\n"
	for part := range bytes.SplitSeq(code, []byte("\ntype ")) {
		line, _, _ := bytes.Cut(part, []byte("\n"))
		name, kind, _ := strings.Cut(strings.TrimSpace(string(line)), " ")
		if body, _, ok := bytes.Cut(part, []byte("\n}")); ok && kind == "struct {" && strings.HasSuffix(name, "Args") {
			p.types[name] = declaration{imports, string(body) + "\n}"}
		} else if lex.Listed(kind, "string int float64 bool") {
			p.types[name] = declaration{text: kind}
		}
	}
}

// enumOf returns the plain type below one of an SDK's enums, or "".
func (s *speller) enumOf(of string) string {
	from, name := lex.CutLast(of)
	if declared := s.sdkOf(from).types[name]; declared.header == "" {
		return declared.text
	}
	return ""
}

// fieldsOf returns the types of the fields of one of an SDK's structs, or nil if its source is not at hand.
func (s *speller) fieldsOf(of string) map[string]string {
	fields, _ := s.structs.Get(of, func() (map[string]string, error) {
		from, name := lex.CutLast(of)
		declared := s.sdkOf(from).types[name]
		if declared.header == "" {
			return nil, nil
		}
		_, tree, err := parseFile([]byte(declared.header + "type " + declared.text))
		if err != nil {
			return nil, err
		}
		imports, fields := map[string]string{}, map[string]string{}
		for _, spec := range tree.Imports {
			for _, name := range namesOf(spec) {
				imports[name] = pathOf(spec)
			}
		}
		for n := range ast.Preorder(tree) {
			if field, ok := n.(*ast.Field); ok && len(field.Names) > 0 {
				fields[field.Names[0].Name] = typeName(field.Type, imports, from)
			}
		}
		return fields, nil
	})
	return fields
}
