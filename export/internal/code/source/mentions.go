package source

import (
	"bytes"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"example.com/settle/internal/base/lazy"
)

// maxSearched is the size of the largest file that is searched for paths. One that is larger was not written by hand.
const maxSearched = 1 << 20

// maxCommand is the length from which a line is taken for minified data, whose members are judged one by one.
const maxCommand = 2000

// anyName stands for the last part of a path that is a pattern, or only dots.
const anyName = "*"

// text is a file that may name others.
type text struct {
	name string
	// entered has the folders into which it changes.
	entered func() []string
	// runsEngine and runsCheck say whether it names an engine, and a formatter, linter or compiler.
	runsEngine, runsCheck func() bool
	// takesAny says whether any of its commands copies, packs or rewrites files.
	takesAny func() bool
}

// mention is a word that may be a path. It and its command have a * for each part that varies.
type mention struct {
	*text
	command, path string
	// hasSlash says that it is spelled as only a path is, and isModule that it stands for a Python module's name.
	hasSlash, isModule bool
}

// index has the repository's mentions by the last part of their path.
type index struct {
	byName map[string][]mention
	// links has, for a file, the last names of the symbolic links to it.
	links map[string][]string
}

var (
	hole     = lazy.Regexp(`\$?\{\{.*?\}\}|\$?\{[\w.,]*(?:\(\))?\}|\$(?:\(\w+\)|\w+)|%[sv]`)
	pathWord = lazy.Regexp(`[\w./*-]+`)
	// entersFolder captures the folder in which a script goes on.
	entersFolder = lazy.Regexp(`(?:\b(?:cd|pushd|Set-Location|Push-Location) +|\b(?:working[-_]?[dD]ir(?:ectory)?|dir|cwd)(?:[:=] *|\())["']?(?:\$\(dirname [^)]*\)"?)?([\w./*-]+)`)
	// namesModule captures a Python package, and the modules that are imported or run.
	namesModule = lazy.Regexp(`(?:\bfrom +([\w.]+) +import|\bimport|\s-m) +([\w.-]+(?:, *[\w.]+)*|\*)( +from\b)?`)
	nextCommand = strings.NewReplacer("&&", "\n", " & ", "\n", ":-", " ", ";", "\n", "|", "\n", "$(", "\n", "<", "\n", "`", "\n")
)

func (f *Folder) findMentions() index {
	x := index{map[string][]mention{}, map[string][]string{}}
	names, _ := f.Search(f.Top(), "") // what cannot be listed shows nothing
	known := map[string]bool{anyName: true}
	for _, name := range names {
		known[stem(path.Base(name))] = true
		for part := range strings.SplitSeq(f.fromTop(name), "/") {
			known[part] = true
		}
	}
	for _, name := range names {
		resolved, err := f.Resolve(name)
		if err == nil && resolved != name {
			x.links[resolved] = append(x.links[resolved], path.Base(name))
		}
		if err != nil || isHarmlessFile(name) && (isHarmlessFile(path.Base(name)) || !f.isStage(path.Dir(name))) {
			continue
		}
		content, _ := within(f, resolved, readText) // as above
		file := Decode(name, content)
		findPaths(name, withoutHarmless(name, file.Text(file.Start(), len(file.Bytes))), func(m mention) {
			key := path.Base(m.path)
			if strings.Contains(key, "*") || strings.Trim(key, ".") == "" {
				key = anyName
			}
			if known[key] {
				x.byName[key] = append(x.byName[key], m)
			}
		})
	}
	return x
}

// isStage reports whether a folder is a project that deploys an environment called test.
func (f *Folder) isStage(dir string) bool {
	return path.Base(dir) == "test" && slices.ContainsFunc(projectMarks, func(mark string) bool { return f.has(dir, mark) })
}

// readText returns nothing of a file that is large or binary.
func readText(root fs.FS, name string) ([]byte, error) {
	if info, err := fs.Stat(root, name); err != nil || info.Size() > maxSearched {
		return nil, err
	}
	head, err := readHead(root, name)
	if err != nil || bytes.IndexByte(Decode(name, head).Bytes, 0) >= 0 {
		return nil, err
	}
	return readRegular(root, name)
}

func findPaths(name, content string, found func(mention)) {
	t := &text{
		name:       name,
		runsEngine: sync.OnceValue(func() bool { return namesEngine().MatchString(content) }),
		runsCheck:  sync.OnceValue(func() bool { return namesCheck().MatchString(content) }),
		takesAny:   sync.OnceValue(func() bool { return mention{command: content}.takes() || joinsFiles().MatchString(content) }),
		entered: sync.OnceValue(func() (dirs []string) {
			for line := range strings.Lines(content) {
				if slices.ContainsFunc([]string{"cd ", "pushd", "-Location", "dir", "Dir", "cwd"}, func(sign string) bool { return strings.Contains(line, sign) }) {
					for _, match := range entersFolder().FindAllStringSubmatch(hole().ReplaceAllString(line, "*"), -1) {
						if strings.Trim(match[1], "./") != "" { // the folders further up count anyway
							dirs = append(dirs, match[1])
						}
					}
				}
			}
			return slices.Compact(slices.Sorted(slices.Values(dirs)))
		}),
	}
	for line := range strings.Lines(content) {
		if strings.ContainsAny(line, "${%") && strings.ContainsAny(line, "./") {
			line = hole().ReplaceAllString(line, "*")
		}
		if len(line) > maxCommand {
			line = strings.ReplaceAll(line, ",", "\n")
		}
		for command := range strings.Lines(nextCommand.Replace(line)) {
			command = strings.TrimSpace(command)
			for word := range strings.FieldsFuncSeq(command, endsWord) {
				if spelled := pathIn(word); spelled != "" {
					found(mention{text: t, command: command, path: spelled, hasSlash: strings.Contains(word[1:], "/")})
				}
			}
			if path.Ext(name) != ".py" && (strings.Contains(command, "import ") || strings.Contains(command, " -m ")) {
				for _, module := range modulesIn(command) {
					for _, ending := range []string{".py", "/__init__.py", "/__main__.py"} {
						found(mention{text: t, command: command, path: strings.ReplaceAll(module, ".", "/") + ending, isModule: true})
					}
				}
			}
		}
	}
}

func endsWord(c rune) bool {
	return c < 0x80 && (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '-' || c > '9') && c != '_' && c != '*' && c != '\\'
}

// pathIn returns a word as a relative path. A pattern for all that is in a folder stands for the folder.
func pathIn(word string) string {
	if strings.Contains(word, `\`) { // a separator, or the start of an escape
		word = strings.Trim(strings.ReplaceAll(strings.TrimSuffix(word, `\n`), `\`, "/"), "/")
	}
	word = strings.Trim(strings.TrimPrefix(word, "*/"), "/")
	for strings.Contains(word, "*") {
		dir, last := path.Split(word)
		if !strings.Contains(last, "*") || strings.Trim(last, ".*") != "" {
			break
		}
		word = strings.TrimRight(dir, "/")
	}
	return word
}

func modulesIn(command string) (modules []string) {
	for _, match := range namesModule().FindAllStringSubmatch(command, -1) {
		if match[3] != "" { // JavaScript's import
			continue
		}
		for module := range strings.SplitSeq(match[2], ",") {
			modules = append(modules, strings.Trim(match[1]+"."+strings.TrimSpace(module), ".*"))
		}
		modules = append(modules, strings.Trim(match[1], "."))
	}
	return slices.DeleteFunc(modules, func(module string) bool { return module == "" })
}
