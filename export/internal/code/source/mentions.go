package source

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/settle/internal/base/lazy"
)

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
	// deploys says whether it may do more with a folder than check it.
	deploys func() bool
	// isSpelledOut says that each command was seen with all values of its variables.
	isSpelledOut bool
}

// mention is a word that may be a path. It and its command have a * for each part that varies.
type mention struct {
	*text
	command, path string
	// hasSlash says that it is spelled as only a path is, and isModule that it stands for a Python module's name.
	hasSlash, isModule bool
	// isValue says that it is the value of a variable that only this file reads.
	isValue bool
	// isCut says that the command is too long to judge, and only its start is kept. cutTakes is what takes says of the whole.
	isCut, cutTakes bool
}

// index has the repository's mentions by the last part of their path.
type index struct {
	byName map[string][]mention
	// links has, for a file, the last names of the symbolic links to it.
	links map[string][]string
	// files has the way to each file from the top of the repository.
	files []string
}

var (
	hole     = lazy.Regexp(`\$?\{\{(?:[^{}]|\{[^{}]*\})*\}\}|\$?\{[\w.,]*(?:\(\))?\}|\$(?:\(\w+\)|\w+)|%[sv]`)
	pathWord = lazy.Regexp(`[\w./*-]+`)
	// entersFolder captures the folder in which a script goes on.
	entersFolder = lazy.Regexp(`(?:\b(?:cd|pushd|Set-Location|Push-Location) +|\b(?:working[-_]?[dD]ir(?:ectory)?|dir|cwd)(?:[:=] *|\())["']?(?:\$\(dirname [^)]*\)"?)?([\w./*-]+)`)
	// namesModule captures a Python package, and the modules that are imported or run.
	namesModule = lazy.Regexp(`(?:\bfrom +([\w.]+) +import|\bimport|\s-m) +([\w.-]+(?:, *[\w.]+)*|\*)( +from\b)?`)
	// pipesWords matches words that are printed for another command to take, and that command.
	pipesWords  = lazy.Regexp(`\b(?:echo|printf) ([^|;&\n]*)\| *((?:xargs|parallel|while|sh|bash)\b[^|;&\n]*)`)
	nextCommand = strings.NewReplacer("&&", "\n", " & ", "\n", ":-", " ", ";", "\n", "|", "\n", "$(", "\n", "<", "\n", "`", "\n")
)

func (f *Folder) findMentions() index {
	x := index{byName: map[string][]mention{}, links: map[string][]string{}}
	names, _ := f.Search(f.Top(), "") // what cannot be listed shows nothing
	known := map[string]bool{anyName: true}
	for _, name := range names {
		known[stem(path.Base(name))], x.files = true, append(x.files, f.fromTop(name))
		for part := range strings.SplitSeq(f.fromTop(name), "/") {
			known[part] = true
		}
	}
	for _, name := range names {
		resolved, err := f.Resolve(name)
		if err == nil && resolved != name {
			x.links[resolved] = append(x.links[resolved], path.Base(name))
		}
		if err != nil || isHarmlessFile(name) && (isHarmlessFile(path.Base(name)) || !f.inStage(name)) {
			continue
		}
		f.searchFile(name, resolved, known, func(m mention) {
			if key := keyOf(m.path); known[key] {
				x.byName[key] = append(x.byName[key], m)
			}
		})
	}
	return x
}

func keyOf(spelled string) string {
	if key := path.Base(spelled); !strings.Contains(key, "*") && strings.Trim(key, ".") != "" {
		return key
	}
	return anyName
}

// inStage reports whether a file belongs to a project that deploys an environment called test.
func (f *Folder) inStage(name string) bool {
	for dir := path.Dir(name); dir != "." && path.Base(dir) != ".."; dir = path.Dir(dir) {
		if slices.ContainsFunc(projectMarks, func(mark string) bool { return f.has(dir, mark) }) {
			return slices.Contains(strings.Split(dir, "/"), "test")
		}
	}
	return false
}

func newText(name, content string, v variables) *text {
	t := &text{
		name:         name,
		isSpelledOut: true,
		runsEngine:   sync.OnceValue(func() bool { return namesEngine().MatchString(content) }),
		runsCheck:    sync.OnceValue(func() bool { return namesCheck().MatchString(content) }),
		takesAny:     sync.OnceValue(func() bool { return takes(content) || joinsFiles().MatchString(content) }),
		deploys:      sync.OnceValue(func() bool { return takes(content) || deploys().MatchString(name+" "+content) }),
	}
	t.entered = sync.OnceValue(func() (dirs []string) {
		for line := range strings.Lines(content) {
			if !slices.ContainsFunc([]string{"cd ", "pushd", "-Location", "dir", "Dir", "cwd"}, func(sign string) bool { return strings.Contains(line, sign) }) {
				continue
			}
			spellings, _ := v.spell(hole().ReplaceAllString(v.prepare(line), "*")) // findPaths notes if there are too many
			for _, match := range entersFolder().FindAllStringSubmatch(strings.Join(spellings, ""), -1) {
				if strings.Trim(match[1], "./") != "" { // the folders further up count anyway
					dirs = append(dirs, match[1])
				}
			}
		}
		return slices.Compact(slices.Sorted(slices.Values(dirs)))
	})
	return t
}

// findPaths reports the words of a text, and returns what they have in common.
func findPaths(name, content string, found func(mention)) *text {
	content = strings.ReplaceAll(content, mark, " ")
	v := findVariables(content)
	t := newText(name, content, v)
	for line := range strings.Lines(content) {
		m, isLocal, follows := mention{text: t}, v.local[line], false
		if line = v.prepare(line); len(line) > maxCommand {
			line = strings.ReplaceAll(line, ",", "\n")
		}
		if strings.Contains(line, "|") {
			line = pipesWords().ReplaceAllString(line, "$2 $1")
		}
		for command := range strings.Lines(nextCommand.Replace(line)) {
			if isLocal {
				defines, next := v.defines(command)
				m.isValue, follows = defines || follows, next
			}
			if !strings.Contains(command, mark) {
				m.findIn(command, found)
				continue
			}
			spellings, all := v.spell(command)
			t.isSpelledOut = t.isSpelledOut && all
			seen := map[string]bool{} // a word is judged where it first appears
			for _, spelling := range spellings {
				m.findIn(spelling, func(m mention) {
					if key := m.path + strconv.FormatBool(m.hasSlash); !seen[key] {
						seen[key] = true
						found(m)
					}
				})
			}
		}
	}
	return t
}

// findIn reports a copy of the mention for each word of a command.
func (m mention) findIn(command string, found func(mention)) {
	m.command = strings.TrimSpace(command)
	if label, rest, _ := strings.Cut(m.command, ")"); rest != "" && !strings.ContainsAny(strings.TrimSpace(label), " \t(") && !isCode(m.name) {
		m.command = strings.TrimSpace(rest) // an arm of a shell's case
	}
	var seen map[string]bool
	if m.isCut = len(m.command) > maxCommand; m.isCut {
		m.command, m.cutTakes, seen = m.command[:maxCommand], takes(m.command), map[string]bool{}
	}
	for word := range strings.FieldsFuncSeq(command, endsWord) {
		if m.path, m.hasSlash = pathIn(word), strings.Contains(word[1:], "/"); m.path != "" && !seen[word] {
			found(m)
		}
		if m.isCut {
			seen[word] = true
		}
	}
	if path.Ext(m.name) != ".py" && (strings.Contains(command, "import ") || strings.Contains(command, " -m ")) {
		for _, module := range modulesIn(command) {
			for _, ending := range []string{".py", "/__init__.py", "/__main__.py"} {
				m.path, m.hasSlash, m.isModule = strings.ReplaceAll(module, ".", "/")+ending, false, true
				found(m)
			}
		}
	}
}

func endsWord(c rune) bool {
	return c < 0x80 && (c < 'a' || c > 'z') && (c < 'A' || c > 'Z') && (c < '-' || c > '9') && c != '_' && c != '*' && c != '\\'
}

// pathIn returns a word as a relative path. A pattern for all that is in a folder stands for the folder.
func pathIn(word string) string {
	if len(word) > maxCommand {
		return ""
	}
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
