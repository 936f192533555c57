package typescript

import (
	"bytes"
	"cmp"
	"fmt"

	"example.com/settle/export/internal/code/program"
	"example.com/settle/export/internal/code/scan"
	"example.com/settle/export/internal/code/source"
)

// Language returns the front end.
func Language() program.Language {
	return program.Language{
		Suffixes: []string{".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"},
		Skipped:  []string{"*.d.ts", "*.test.*", "*.spec.*", "*.min.js"},
		Comment:  "//",
		Indent:   "    ",
		Parse:    parse,
		Sample:   func(program.Type) string { return `new Resource("")` },
	}
}

type unit struct {
	file    *source.File
	sites   []program.Site
	aliases scan.Aliases
	// header is the imports before the first declaration, which new code can rely on.
	header     scan.Aliases
	lastImport scan.Run
	quote      byte
	usesName   bool // the word "pulumi" occurs, so a new import cannot take it
}

func parse(file *source.File) (program.Unit, error) {
	tokens, err := syntax.Scan(string(file.Bytes))
	if err != nil {
		return nil, err
	}
	u := &unit{file: file, aliases: scan.Aliases{}, header: scan.Aliases{}, quote: '"', usesName: mentions(tokens, "pulumi")}
	// Compiled output lies beside its source in some projects, and is made afresh from it.
	if isCompiled(file.Bytes) {
		return u, nil
	}
	scan.Walker{Visit: func(r scan.Run, i int, scope program.Scope) {
		if site, class, ok := r.Constructed(i, scope, decode); ok {
			site.Class = class
			u.sites = append(u.sites, site)
		}
	}}.Walk(tokens)
	u.readImports(tokens, true)
	for i := range u.sites {
		qualifier, class := scan.CutLast(u.aliases.Expand(u.sites[i].Class))
		u.sites[i].Class, u.sites[i].Packages = class, []string{qualifier}
	}
	return u, nil
}

func isCompiled(code []byte) bool {
	return bytes.Contains(code, []byte("\n//# sourceMappingURL=")) ||
		bytes.Contains(code, []byte("\nObject.defineProperty(exports, \"__esModule\""))
}

func mentions(r scan.Run, word string) bool {
	for _, token := range r {
		if token.Is(word) || mentions(token.Inner, word) {
			return true
		}
	}
	return false
}

func (u *unit) Sites() []program.Site { return u.sites }

// readImports notes what the file's imports, requires and renamings of them stand for.
func (u *unit) readImports(r scan.Run, top bool) {
	for i, token := range r {
		if token.Kind == scan.Group {
			u.readImports(token.Inner, false)
		}
		if !token.Is("import", "const", "let", "var") || r.At(i-1).Is(".") || r.At(i+1).Is("type") {
			continue
		}
		names, origin, end := u.readBinding(r, i)
		if origin == "" {
			continue
		}
		bind(u.aliases, names, origin)
		if r.At(end).Is(";") {
			end++
		}
		statement := r[i:end]
		if top && (token.Is("import") || statement.Index("require") >= 0) && u.precedesSites(token.Start) {
			bind(u.header, names, origin)
			u.lastImport = statement
		}
	}
}

func (u *unit) precedesSites(offset int) bool { return len(u.sites) == 0 || offset < u.sites[0].Start }

// readBinding reads `import NAMES from "m"` or `const NAMES = require("m").a`, or `const NAMES = a.b`
// where a is imported. It returns no origin for anything else.
func (u *unit) readBinding(r scan.Run, i int) (names scan.Run, origin string, end int) {
	clause := r[i+1 : min(i+8, len(r))]
	if from := clause.Index("from"); r[i].Is("import") && from > 0 && clause.At(from+1).Kind == scan.String {
		return clause[:from], u.module(clause[from+1]), i + from + 3
	}
	if !r.At(i + 2).Is("=") {
		return nil, "", 0
	}
	names = r[i+1 : i+2]
	if argument := r.At(i + 4).Inner; r.At(i+3).Is("require") && len(argument) == 1 && argument[0].Kind == scan.String {
		if origin, end = u.module(argument[0]), i+5; r.At(end).Is(".") {
			member, next := r.Dotted(end + 1)
			return names, origin + "." + member, next
		}
		return names, origin, end
	}
	name, end := r.Dotted(i + 3)
	if full := u.aliases.Expand(name); full != name && !r.At(end).Is("(") {
		return names, full, end
	}
	return nil, "", 0
}

func (u *unit) module(name scan.Token) string {
	if name.Text[0] == '\'' {
		u.quote = '\''
	}
	return name.Pieces[0]
}

// bind adds the names of `a`, `* as a`, `{ a, b as c }` or `{ a, b: c }`.
func bind(aliases scan.Aliases, names scan.Run, origin string) {
	for _, token := range names {
		if token.Kind == scan.Word && !token.Is("as") {
			aliases[token.Text] = origin
		}
		for _, part := range token.Inner.Split() {
			if part.Last().Kind == scan.Word && !part.At(0).Is("type") {
				aliases[part.Last().Text] = origin + "." + part.At(0).Text
			}
		}
	}
}

const (
	sdk          = "@pulumi/pulumi"
	mergeOptions = "mergeOptions"
)

func (u *unit) Merge(at program.Slot, options string) (before, after string) {
	name, ok := u.header.Spell(sdk + "." + mergeOptions)
	if !ok {
		if name = "pulumi." + mergeOptions; u.usesName {
			name = mergeOptions
		}
		at.Need(sdk)
	}
	return name + "(", ", " + options + ")"
}

func (u *unit) Import(needs []string) []source.Splice {
	if len(needs) == 0 {
		return nil
	}
	module, last := program.Quote(sdk, u.quote, false), u.lastImport
	whole, names := "pulumi", ""
	if u.usesName {
		names = "{ " + mergeOptions + " }"
	}
	line := fmt.Sprintf("import %s from %s", cmp.Or(names, "* as "+whole), module)
	if len(last) > 0 && !last[0].Is("import") {
		line = fmt.Sprintf("const %s = require(%s)", cmp.Or(names, whole), module)
	}
	if len(last) == 0 || last.Last().Is(";") {
		line += ";"
	}
	return scan.AddLines(u.file, last.Last().End, []string{line})
}

func (u *unit) Finish(edited []byte) ([]byte, error) { return syntax.Check(edited) }
