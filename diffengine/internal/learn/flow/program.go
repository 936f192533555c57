package flow

import (
	"bytes"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// MaxFileSize is the size of the largest Go file that is read. A larger one counts as unreadable.
const MaxFileSize = 16 << 20

// Program is a module's source. Packages are parsed when they are first needed.
type Program struct {
	// Unreadable has the files that could not be read or parsed, and why.
	Unreadable map[string]error

	files    fs.FS
	module   string
	packages map[string]*Package // by folder
	names    map[string]string   // of packages, by folder
	guessed  map[string]string   // the names of other modules' packages, by path
	clock    int
}

// Package is one folder of the module.
type Package struct {
	Path  string
	Funcs []*Func // without methods, in order
	// Types and Vars name the package's types and variables, in order.
	Types, Vars []string

	size, needed int

	funcs   map[string]*Func
	methods map[[2]string]*Func // by type and name
	types   map[string]*typeDecl
	globals map[string]*global
	// assigned has the names that its functions assign, once that was asked.
	assigned map[string]bool
}

type typeDecl struct {
	spec     *ast.TypeSpec
	file     *file
	resolved *Type
	busy     bool
}

type global struct {
	file       *file
	typ, value ast.Expr
	iota       int
	variable   bool
	cell       *Cell
}

type file struct {
	pkg     *Package
	program *Program
	imports map[string]string // paths by name
	dotted  []string
}

// NewProgram returns the program of the module whose files are given.
func NewProgram(files fs.FS, module string) *Program {
	return &Program{
		Unreadable: map[string]error{}, files: files, module: module,
		packages: map[string]*Package{}, names: map[string]string{}, guessed: map[string]string{},
	}
}

// Trim forgets the packages that were last needed longest ago, until at most limit bytes of source are kept.
func (p *Program) Trim(limit int) {
	latest := slices.SortedFunc(maps.Keys(p.packages), func(a, b string) int { return p.packages[b].needed - p.packages[a].needed })
	for _, dir := range latest {
		if size := p.packages[dir].size; size > limit {
			delete(p.packages, dir)
		} else {
			limit -= size
		}
	}
}

// Package returns the package in a folder of the module.
func (p *Program) Package(dir string) *Package {
	p.clock++
	if pkg, ok := p.packages[dir]; ok {
		pkg.needed = p.clock
		return pkg
	}
	pkg := &Package{
		Path: path.Join(p.module, dir), needed: p.clock, funcs: map[string]*Func{}, methods: map[[2]string]*Func{},
		types: map[string]*typeDecl{}, globals: map[string]*global{},
	}
	p.packages[dir] = pkg
	var others []string
	for _, name := range p.goFiles(dir) {
		if syntax := p.parse(name, parser.SkipObjectResolution); syntax != nil {
			pkg.size += int(syntax.FileEnd - syntax.FileStart)
			pkg.declare(p.fileOf(pkg, syntax), syntax)
		} else {
			others = append(others, name)
		}
	}
	for _, name := range others {
		p.markTwins(pkg, name)
	}
	return pkg
}

// markTwins marks the functions to which another build's file gives another body. The release may be of that build.
func (p *Program) markTwins(pkg *Package, name string) {
	text, _ := ReadFile(p.files, name) // parse has noted what cannot be read
	syntax, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	if err != nil || syntax.Name.Name != p.packageName(path.Dir(name)) {
		return
	}
	twin := &Package{funcs: map[string]*Func{}, methods: map[[2]string]*Func{}, types: map[string]*typeDecl{}, globals: map[string]*global{}}
	twin.declare(nil, syntax)
	markShared(pkg.funcs, twin.funcs)
	markShared(pkg.methods, twin.methods)
}

func markShared[K comparable](own, others map[K]*Func) {
	for key := range others {
		if fn := own[key]; fn != nil {
			fn.hasTwin = true
		}
	}
}

// IsSource reports whether a file's name is that of Go source other than a test.
func IsSource(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go")
}

func (p *Program) goFiles(dir string) []string {
	entries, _ := fs.ReadDir(p.files, dir) // a package that is missing has no files
	var names []string
	for _, entry := range entries {
		if entry.Type().IsRegular() && IsSource(entry.Name()) {
			names = append(names, path.Join(dir, entry.Name()))
		}
	}
	return names
}

// isBuilt reports whether a file is part of a build for Linux without tags. Another build's file may
// declare the same function with another body.
func isBuilt(name string, text []byte) bool {
	plain := build.Context{
		GOOS: "linux", GOARCH: "amd64", Compiler: "gc", ReleaseTags: build.Default.ReleaseTags,
		OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(text)), nil },
	}
	built, err := plain.MatchFile(path.Split(name))
	return built || err != nil // the parser says what is wrong with it
}

func (p *Program) parse(name string, mode parser.Mode) *ast.File {
	text, err := ReadFile(p.files, name)
	var syntax *ast.File
	if err == nil && isBuilt(name, text) {
		syntax, err = parser.ParseFile(token.NewFileSet(), name, text, mode)
	}
	if err != nil {
		p.Unreadable[name] = err
		return nil
	}
	return syntax
}

type tooLargeError string

func (e tooLargeError) Error() string {
	return string(e) + " is larger than " + strconv.Itoa(MaxFileSize>>20) + " MiB"
}

// ReadFile reads a regular file of at most MaxFileSize.
func ReadFile(files fs.FS, name string) ([]byte, error) {
	switch info, err := fs.Stat(files, name); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrInvalid}
	case info.Size() > MaxFileSize:
		return nil, tooLargeError(name)
	}
	return fs.ReadFile(files, name)
}

// folder returns where an import is, if it is part of the module.
func (p *Program) folder(importPath string) (string, bool) {
	if importPath == p.module {
		return ".", true
	}
	dir, inside := strings.CutPrefix(importPath, p.module)
	dir, ok := strings.CutPrefix(dir, "/")
	ok = ok && inside
	return dir, ok && p.packageName(dir) != ""
}

func (p *Program) packageName(dir string) string {
	name, ok := p.names[dir]
	if !ok {
		for _, file := range p.goFiles(dir) {
			if syntax := p.parse(file, parser.PackageClauseOnly); syntax != nil {
				name = syntax.Name.Name
				break
			}
		}
		p.names[dir] = name
	}
	return name
}

var aroundName = regexp.MustCompile(`([./]v\d+|[-.]go)+$`)

func (p *Program) guessedName(importPath string) string {
	if p.guessed[importPath] == "" {
		p.guessed[importPath] = strings.TrimPrefix(path.Base(aroundName.ReplaceAllString(importPath, "")), "go-")
	}
	return p.guessed[importPath]
}

func (p *Program) fileOf(pkg *Package, syntax *ast.File) *file {
	f := &file{pkg: pkg, program: p, imports: make(map[string]string, len(syntax.Imports))}
	for _, spec := range syntax.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		dir, own := p.folder(importPath)
		switch {
		case spec.Name != nil && spec.Name.Name == ".":
			f.dotted = append(f.dotted, importPath)
		case spec.Name != nil:
			f.imports[spec.Name.Name] = importPath
		case own:
			f.imports[p.packageName(dir)] = importPath
		default:
			f.imports[p.guessedName(importPath)] = importPath
		}
	}
	return f
}

func (pkg *Package) declare(f *file, syntax *ast.File) {
	for _, decl := range syntax.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Body == nil {
				continue
			}
			fn := &Func{Name: decl.Name.Name, Sig: decl.Type, Body: decl.Body, scope: scope{file: f}, memo: &memo{}}
			if decl.Recv == nil || len(decl.Recv.List) == 0 {
				pkg.funcs[fn.Name], pkg.Funcs = fn, append(pkg.Funcs, fn)
			} else {
				fn.receiver = decl.Recv.List[0]
				pkg.methods[[2]string{baseName(fn.receiver.Type), fn.Name}] = fn
			}
		case *ast.GenDecl:
			pkg.declareNames(f, decl)
		}
	}
}

func (pkg *Package) declareNames(f *file, decl *ast.GenDecl) {
	var values []ast.Expr
	for i, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			pkg.types[spec.Name.Name], pkg.Types = &typeDecl{spec: spec, file: f}, append(pkg.Types, spec.Name.Name)
		case *ast.ValueSpec:
			if decl.Tok == token.VAR || len(spec.Values) > 0 {
				values = spec.Values
			}
			for n, name := range spec.Names {
				g := &global{file: f, typ: spec.Type, iota: i, variable: decl.Tok == token.VAR}
				if len(values) == len(spec.Names) {
					g.value = values[n]
				}
				pkg.globals[name.Name] = g
				if _, isLiteral := g.value.(*ast.CompositeLit); isLiteral {
					pkg.Vars = append(pkg.Vars, name.Name)
				}
			}
		}
	}
}

// baseName returns the name of a type without its package, stars and type arguments.
func baseName(e ast.Expr) string {
	switch e := e.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.StarExpr:
		return baseName(e.X)
	case *ast.ParenExpr:
		return baseName(e.X)
	case *ast.IndexExpr:
		return baseName(e.X)
	case *ast.IndexListExpr:
		return baseName(e.X)
	}
	return ""
}
