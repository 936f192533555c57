package java

import (
	"slices"
	"strings"

	"example.com/settle/export/internal/code/program"
	"example.com/settle/export/internal/code/scan"
	"example.com/settle/export/internal/code/source"
)

// Language returns the front end.
func Language() program.Language {
	return program.Language{
		Suffixes: []string{".java"},
		Skipped:  []string{"*Test.java", "*Tests.java"},
		Comment:  "//",
		Indent:   "    ",
		Parse:    parse,
		Sample:   sample,
	}
}

func sample(t program.Type) string {
	class := strings.Join(slices.Concat([]string{"com.pulumi", t.Package}, t.Modules, []string{t.Class}), ".")
	return "import " + class + "; new " + t.Class + `("");`
}

type unit struct {
	file      *source.File
	sites     []program.Site
	imports   scan.Aliases
	wildcards []string // the packages of `import p.*;`
	headerEnd int      // the end of the last import, or of the package clause
}

func parse(file *source.File) (program.Unit, error) {
	tokens, err := syntax.Scan(string(file.Bytes))
	if err != nil {
		return nil, err
	}
	u := &unit{file: file, imports: scan.Aliases{}}
	for _, statement := range tokens.Statements() {
		u.readImport(statement)
	}
	scan.Walker{Semicolons: true, Visit: u.noteCall}.Walk(tokens)
	return u, nil
}

func (u *unit) readImport(r scan.Run) {
	if !r.At(0).Is("import", "package") {
		return
	}
	u.headerEnd = r.Last().End
	switch name, next := r.Dotted(1); {
	case r[0].Is("package") || name == "static":
	case r.At(next + 1).Is("*"):
		u.wildcards = append(u.wildcards, name)
	default:
		_, class := scan.CutLast(name)
		u.imports[class] = name
	}
}

// packagesOf returns the packages that a class, as it is written, may belong to.
func (u *unit) packagesOf(class string) []string {
	if qualifier, _ := scan.CutLast(u.imports.Expand(class)); qualifier != "" {
		return []string{qualifier}
	}
	return u.wildcards
}

func (u *unit) noteCall(r scan.Run, i int, scope program.Scope) {
	if site, written, ok := r.Constructed(i, scope, decode); ok {
		_, site.Class = scan.CutLast(written)
		site.Packages = u.packagesOf(written)
		u.sites = append(u.sites, site)
	}
}

func (u *unit) Sites() []program.Site { return u.sites }

// use returns how the file can name a class, and imports it if that is needed and possible.
func (u *unit) use(at program.Slot, full string) string {
	pkg, class := scan.CutLast(full)
	switch imported, taken := u.imports[class]; {
	case taken && imported != full:
		return full
	case !taken && !slices.Contains(u.wildcards, pkg):
		at.Need("import " + full + ";")
	}
	return class
}

// inSDK returns how the file can name a class of the resource's package, or of one below it.
func (u *unit) inSDK(at program.Slot, below, class string) (string, error) {
	packages := u.packagesOf(at.Call.Class)
	i := slices.IndexFunc(packages, at.Type.In)
	switch {
	case i < 0:
		return "", at.Untyped()
	case strings.Contains(at.Call.Class, "."): // written in full, as another provider has the name too
		return packages[i] + below + "." + class, nil
	default:
		return u.use(at, packages[i]+below+"."+class), nil
	}
}

const optionsClass = "com.pulumi.resources.CustomResourceOptions"

func (u *unit) Merge(at program.Slot, options string) (before, after string) {
	return u.use(at, optionsClass) + ".merge(", ", " + options + ")"
}

func (u *unit) Import(needs []string) []source.Splice {
	return scan.AddLines(u.file, u.headerEnd, needs)
}

func (u *unit) Finish(edited []byte) ([]byte, error) { return syntax.Check(edited) }
