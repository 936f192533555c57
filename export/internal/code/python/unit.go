package python

import (
	"strings"
	"unicode"

	"example.com/settle/export/internal/code/program"
	"example.com/settle/export/internal/code/scan"
	"example.com/settle/export/internal/code/source"
)

// Language returns the front end.
func Language() program.Language {
	return program.Language{
		Suffixes:        []string{".py"},
		Skipped:         []string{"test_*.py", "*_test.py", "conftest.py"},
		Comment:         "#",
		Indent:          "    ",
		RespellsIgnored: true,
		Parse:           parse,
		Sample:          func(program.Type) string { return `Resource("")` },
	}
}

type unit struct {
	file      *source.File
	sites     []program.Site
	aliases   scan.Aliases
	wildcards []string // the modules of `from m import *`
	// header is the unconditional imports before the first declaration, which new code can rely on.
	header    scan.Aliases
	headerEnd int
	classes   bool // nested objects are written as ...Args classes, not as dicts
}

// block is an open def, class or loop.
type block struct {
	indent int
	scope  program.Scope
}

func parse(file *source.File) (program.Unit, error) {
	tokens, err := syntax.Scan(string(file.Bytes))
	if err != nil {
		return nil, err
	}
	u := &unit{file: file, aliases: scan.Aliases{}, header: scan.Aliases{}}
	blocks := []block{{indent: -1}}
	for _, line := range logicalLines(tokens) {
		indent := len(file.IndentAt(line[0].Start))
		for blocks[len(blocks)-1].indent >= indent {
			blocks = blocks[:len(blocks)-1]
		}
		blocks = append(blocks, block{indent, max(blocks[len(blocks)-1].scope, scopeOf(line))})
		for _, statement := range line.Statements() {
			u.readImport(statement, u.aliases)
		}
		if indent == 0 && len(u.sites) == 0 && line.Index(";") < 0 && u.readImport(line, u.header) {
			u.headerEnd = line.Last().End
		}
		u.walk(line, blocks[len(blocks)-1].scope)
	}
	return u, nil
}

// scopeOf returns how often the block that a line opens may run.
func scopeOf(line scan.Run) program.Scope {
	if line[0].Is("async") {
		line = line[1:]
	}
	switch {
	case line.At(0).Is("for", "while"):
		return program.Loop
	case line.At(0).Is("def") && (!line.At(2).Is("(") || len(line[2].Inner) > 0):
		return program.Function
	default:
		return program.Once
	}
}

// readImport notes the names that an import binds, and reports whether the statement is one.
func (u *unit) readImport(r scan.Run, aliases scan.Aliases) bool {
	keyword := r.Index("import")
	if keyword < 0 || !r[0].Is("import", "from") {
		return false
	}
	var module string
	for _, token := range r[min(1, keyword):keyword] {
		module += token.Text
	}
	names := r[keyword+1:]
	if names.At(0).Is("(") {
		names = names[0].Inner
	}
	for _, part := range names.Split() {
		name, next := part.Dotted(0)
		full := strings.TrimPrefix(module+"."+name, ".")
		switch first, _, _ := strings.Cut(name, "."); {
		case part.At(0).Is("*"):
			u.wildcards = append(u.wildcards, module)
		case part.At(next).Is("as"):
			aliases[part.At(next+1).Text] = full
		case module != "":
			aliases[name] = full
		default:
			aliases[first] = first
		}
	}
	return true
}

// walk notes the calls of classes. A comprehension is a loop from its first token on.
func (u *unit) walk(r scan.Run, scope program.Scope) {
	if r.Index("for") >= 0 {
		scope = program.Loop
	}
	current := scope
	for i, token := range r {
		switch {
		case token.Is("lambda"):
			current = max(scope, program.Function)
		case token.Is(",") && r.At(i+2).Is("="):
			current = scope
		case token.Kind == scan.Group:
			u.walk(token.Inner, current)
		case token.Kind == scan.Word && !r.At(i-1).Is(".", "class", "def"):
			if name, next := r.Dotted(i); r.At(next).Is("(") {
				u.noteCall(r[i:next+1], name, current)
			}
		}
	}
}

func (u *unit) noteCall(r scan.Run, written string, scope program.Scope) {
	qualifier, class := scan.CutLast(u.aliases.Expand(written))
	if class == "" || !unicode.IsUpper(rune(class[0])) {
		return
	}
	if strings.HasSuffix(class, "Args") {
		u.classes = u.classes || strings.HasPrefix(qualifier, "pulumi_")
		return
	}
	site := program.Site{Span: r.Span(), Open: r.Last().Start, Class: class, Packages: []string{qualifier}, Scope: scope}
	for _, module := range u.wildcards {
		site.Packages = append(site.Packages, module+"."+qualifier)
	}
	for i, part := range r.Last().Inner.Split() {
		if key, value := cutKeyword(part.Run); key == "resource_name" || key == "" && i == 0 {
			site.Name = value.Pattern(decode)
			u.sites = append(u.sites, site)
			return
		}
	}
}

// cutKeyword splits `key=value`. Without a key, all is the value.
func cutKeyword(r scan.Run) (key string, value scan.Run) {
	if len(r) > 2 && r[0].Kind == scan.Word && r[1].Is("=") {
		return r[0].Text, r[2:]
	}
	return "", r
}

func (u *unit) Sites() []program.Site { return u.sites }

const resourceOptions = "pulumi.ResourceOptions"

// optionsClass returns how the file can name ResourceOptions.
func (u *unit) optionsClass(at program.Slot) string {
	name, ok := u.header.Spell(resourceOptions)
	if !ok {
		at.Need("import pulumi")
		return resourceOptions
	}
	return name
}

func (u *unit) Merge(at program.Slot, options string) (before, after string) {
	return u.optionsClass(at) + ".merge(", ", " + options + ")"
}

func (u *unit) Import(needs []string) []source.Splice {
	return scan.AddLines(u.file, u.headerEnd, needs)
}

func (u *unit) Finish(edited []byte) ([]byte, error) { return syntax.Check(edited) }
