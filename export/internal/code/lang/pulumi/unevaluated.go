package pulumi

import (
	"bytes"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/lazy"
)

// One rule stands in for all that the evaluator does not understand: a name that unevaluated code
// uses keeps its value. That code is in the files that were run, or in others that import them.

// readers reports a variable that changes, and that such code in the program's own files reads.
func (c *comparison) readers() {
	if c.before.readers == nil {
		c.before.readers = c.before.distinctReaders()
	}
	for _, reader := range c.before.readers {
		if c.after.Read(reader.Reader) == reader.print {
			continue
		}
		address := "what reflection makes of " + reader.Names[0]
		if at := reader.Position(); at.File != "" {
			address = "what the code at " + at.String() + " makes of " + reader.Names[0]
		}
		c.add(origin.Move{Address: address, Unsure: true})
		return
	}
}

func (r *run) distinctReaders() []heldReader {
	type key struct {
		file, names string
		idle        bool
	}
	held, seen := []heldReader{}, map[key]bool{}
	for _, reader := range r.Readers() {
		if k := (key{reader.Unit.File.Path, strings.Join(reader.Names, "."), reader.Idle}); !seen[k] {
			seen[k], held = true, append(held, heldReader{reader, r.Read(reader)})
		}
	}
	return held
}

// outsider is a source file of the repository that no stack loads, and that may use files that one does.
type outsider struct {
	name  string
	uses  []string
	words map[string]bool
}

// outsiders reports a variable that changes, and that such a file names.
func (c *comparison) outsiders() {
	if c.before.outsiders == nil {
		c.before.outsiders = c.findOutsiders()
	}
	for _, o := range c.before.outsiders {
		for _, used := range o.uses {
			was, now := c.before.Offered(used, o.words), c.after.Offered(used, o.words)
			for _, name := range slices.Sorted(maps.Keys(was)) {
				if was[name] != now[name] && !c.isRunNextDoor(o.name, used) {
					c.add(origin.Move{Address: "what " + o.name + " makes of " + strings.Trim(name, "<>"), Unsure: true})
					return
				}
			}
		}
	}
}

// namesChange reports whether a file that does not parse names a variable that changes, in any file.
func (c *comparison) namesChange(broken *source.File) bool {
	if form.IsDocument(broken.Path) {
		return false
	}
	words := map[string]bool{}
	addWords(words, broken)
	delete(words, "main") // in Go, every file of the program has that word
	return slices.ContainsFunc(c.before.Units, func(unit *form.Unit) bool {
		was, now := c.before.Offered(unit.File.Path, words), c.after.Offered(unit.File.Path, words)
		return slices.ContainsFunc(slices.Collect(maps.Keys(was)), func(name string) bool { return words[name] && was[name] != now[name] })
	})
}

// isRunNextDoor reports whether movesNextDoor sees to what a file makes of another.
func (p *program) isRunNextDoor(user, used string) bool {
	return !p.isEntry(used) && slices.ContainsFunc(p.neighbours(), func(other *program) bool {
		if other.language.Chroma != p.language.Chroma {
			return false
		}
		for _, stack := range other.stacksOrNone() {
			other.baseline(stack)
		}
		return other.hasRead(p.Abs(user)) != nil && other.hasRead(p.Abs(used)) != nil
	})
}

var wordsInCode = lazy.Regexp(`[\pL_$][\pL\d_$]*`)

func addWords(words map[string]bool, file *source.File) {
	for _, word := range wordsInCode().FindAll(file.Bytes, -1) {
		words[string(word)] = true
	}
}

func (p *program) findOutsiders() []outsider {
	loaded, stems := map[string]bool{}, map[string]bool{}
	for _, stack := range append(p.otherStacks(), p.stack) {
		r := p.baseline(stack)
		maps.Copy(loaded, r.Data)
		for _, unit := range r.Units {
			loaded[unit.File.Path], stems[stemOf(unit.File.Path)] = true, true
		}
	}
	var others []*source.File
	if len(p.language.Suffixes) > 0 {
		names, _ := p.Walk(p.Top(), slices.Concat(p.language.Suffixes, p.language.Hosts)...) // what cannot be listed cannot be run
		for _, name := range names {
			if stems[stemOf(name)] || p.isTest(name) { // the same file compiled, too
				continue
			}
			if file, err := p.Folder.Read(name); err == nil && !loaded[file.Path] {
				others = append(others, file)
			}
		}
	}
	if p.language.ImplicitThis {
		return p.usersOfClasses(others)
	}
	found, signs := []outsider{}, p.signsOf(loaded)
	for _, file := range others {
		if strings.HasPrefix(file.Path, "../") && !slices.ContainsFunc(signs, func(sign []byte) bool { return bytes.Contains(file.Bytes, sign) }) {
			continue
		}
		o := outsider{name: file.Path, words: map[string]bool{}}
		if imports, onlyPassesOn := p.importsOf(file, loaded); !onlyPassesOn {
			if p.followImports(&o, imports, loaded, map[string]bool{}); len(o.uses) > 0 {
				addWords(o.words, file)
				found = append(found, o)
			}
		}
	}
	return found
}

// signsOf returns words of which code in another folder needs one to import any of the files.
func (p *program) signsOf(files map[string]bool) (signs [][]byte) {
	words := map[string]bool{}
	for name := range files {
		words[filepath.Base(p.Abs(path.Dir(name)))], words[stemOf(path.Base(name))] = true, true
		if dir := p.Abs(path.Dir(name)); filepath.Base(dir) == "src" { // a package is called after the folder around
			words[filepath.Base(filepath.Dir(dir))] = true
		}
	}
	for word := range words {
		if !slices.Contains([]string{"index", "main", "__main__", "__init__", "src"}, word) {
			signs = append(signs, []byte(word))
		}
	}
	return signs
}

// followImports notes the loaded files among the imports, also behind those that only pass names on.
func (p *program) followImports(o *outsider, imports []string, loaded, seen map[string]bool) {
	for _, name := range imports {
		if seen[name] {
			continue
		}
		if seen[name] = true; loaded[name] {
			o.uses = append(o.uses, name)
		} else if file, err := p.Folder.Read(name); err == nil && !form.IsDocument(name) {
			if further, onlyPassesOn := p.importsOf(file, loaded); onlyPassesOn {
				addWords(o.words, file)
				p.followImports(o, further, loaded, seen)
			}
		}
	}
}

// startedAt is the project as a file sees it that is run as a program of its own.
type startedAt struct {
	*source.Folder
	main string
}

func (s startedAt) Main() string { return s.main }

// fileImports is what importsOf has found in a file that parses.
type fileImports struct {
	files        []string
	onlyPassesOn bool
}

// spellsImport matches an import, and captures its module with quotes or without.
var spellsImport = lazy.Regexp(`(?m)\b(?:from|import|require)[ (]*["']([^"'\n]+)["']|^\s*(?:from|import) ([\w.]+)(?: import| as|\s*$)`)

// importsOf returns the files that one imports, and whether it does no more than to export what they do.
// One that does not parse is searched for imports, and one of the project's own may import any that it names.
func (p *program) importsOf(file *source.File, loaded map[string]bool) (imports []string, onlyPassesOn bool) {
	if known, ok := p.imported[file.Path]; ok {
		return known.files, known.onlyPassesOn
	}
	view := startedAt{p.Folder, path.Dir(file.Path)}
	unit, err := p.language.Parse(view, file)
	if err != nil {
		for _, match := range spellsImport().FindAllSubmatch(file.Bytes, -1) {
			files, _ := p.language.Resolve(view, file.Path, string(match[1])+string(match[2]))
			imports = append(imports, files...)
		}
		for _, name := range slices.Sorted(maps.Keys(loaded)) {
			if !strings.HasPrefix(file.Path, "../") && !p.isEntry(name) && bytes.Contains(file.Bytes, []byte(stemOf(path.Base(name)))) {
				imports = append(imports, name)
			}
		}
		return imports, false
	}
	if unit.Generated {
		return nil, false
	}
	modules, passing := map[string]bool{}, []form.Op{form.Sequence, form.Declare, form.Expose, form.Import, form.Name, form.Field, form.Literal, form.List}
	onlyPassesOn = true
	for _, code := range []*form.Node{unit.Imports, unit.Body} {
		code.Walk(func(n *form.Node) bool {
			if onlyPassesOn = onlyPassesOn && slices.Contains(passing, n.Op); n.Op == form.Import {
				modules[n.Name] = true
			} else if n.Op == form.Field && n.Kids[0].Op == form.Import && p.language.Submodules {
				modules[strings.TrimSuffix(n.Kids[0].Name, ".")+"."+n.Name] = true
			}
			return true
		})
	}
	for _, module := range slices.Sorted(maps.Keys(modules)) {
		files, _ := p.language.Resolve(view, file.Path, module)
		imports = append(imports, files...)
	}
	p.imported[file.Path] = fileImports{imports, onlyPassesOn}
	return imports, onlyPassesOn
}

var declaresClass = lazy.Regexp(`\b(?:class|record|struct|enum|interface)\s+(\w+)`)

// usersOfClasses returns the files that name a class which the program declares, and no other file does.
func (p *program) usersOfClasses(others []*source.File) []outsider {
	homes := map[string]string{}
	for _, unit := range p.own().Units {
		for _, match := range declaresClass().FindAllSubmatch(unit.File.Bytes, -1) {
			homes[string(match[1])] = unit.File.Path
		}
	}
	for _, file := range others {
		for _, match := range declaresClass().FindAllSubmatch(file.Bytes, -1) {
			delete(homes, string(match[1]))
		}
	}
	found := []outsider{}
	for _, file := range others {
		o, all := outsider{name: file.Path, words: map[string]bool{}}, map[string]bool{}
		addWords(all, file)
		for _, class := range slices.Sorted(maps.Keys(homes)) {
			if all[class] {
				o.uses, o.words = append(o.uses, homes[class]), all
			}
		}
		if len(o.uses) > 0 {
			found = append(found, o)
		}
	}
	return found
}
