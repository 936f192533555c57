package hcl

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/origin"
	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/paths"
)

// A provider, or a module that cannot be read, may be handed a path and open it itself. No evaluation shows
// what comes of that, so a file stays as it is if any string in any argument leads to it. A word may happen
// to be a folder's name, so folders and globs count only under a name that takes a path.

// pathName is the pattern of the arguments that by custom take a path.
const pathName = `(?:\w+_)?(?:file|filename|source|path|dir|directory|context|pattern|glob|chart)s?`

// longestPath is the most bytes that a system takes for a path.
const longestPath = 4096

var (
	takesPath = lazy.Regexp(`^` + pathName + `$`)
	// takesFolder matches those in which even a word without a slash is a folder.
	takesFolder = lazy.Regexp(`^(?:source_dir|source_path|chart)$`)
)

// handedPaths has the readers of what is handed over, by the absolute path of a file or folder and then by a glob
// for what is meant below it. The glob "." means the file itself.
type handedPaths map[string]map[string]string

// readerOf returns a block that is handed a file, or "".
func (h handedPaths) readerOf(file string) string {
	for at := file; at != filepath.Dir(at); at = filepath.Dir(at) {
		rest, _ := paths.Inside(at, file) // it is
		for _, pattern := range slices.Sorted(maps.Keys(h[at])) {
			if fits, err := doublestar.Match(pattern, filepath.ToSlash(rest)); fits || err != nil {
				return h[at][pattern]
			}
		}
	}
	return ""
}

// handedMoves returns a move for each edited data file that a block is handed, alone or in a folder.
func (w *world) handedMoves(edited map[string]*parsedFile) (moves []origin.Move) {
	for _, name := range slices.Sorted(maps.Keys(edited)) {
		if affix.Ends(name, tofuSuffixes...) {
			continue
		}
		if w.handed == nil {
			w.handed = handedPaths{}
			w.root.noteHanded(nil)
		}
		if reader := w.handed.readerOf(w.folder.Abs(name)); reader != "" {
			moves = append(moves, origin.Move{Environment: w.name, Address: "what " + reader + " reads of the file", Unsure: true})
		}
	}
	return moves
}

// noteHanded notes the paths that a module instance and those below it hand over. Callers are the modules around it.
func (in *instance) noteHanded(callers []*module) {
	if slices.Contains(callers, in.module) {
		return // the engine refuses a module that calls itself
	}
	for _, id := range in.module.ids {
		if !slices.Contains([]string{"resource", "data", "ephemeral", "provider", "module"}, id.kind) {
			continue
		}
		for _, m := range in.membersOf(id) {
			if id.kind == "module" {
				if child, err := m.module(); err == nil {
					child.noteHanded(append(callers, in.module))
					continue
				}
			}
			for _, c := range m.declaration {
				m.noteBody(m.scope, c, c.block)
			}
		}
	}
}

// noteBody notes the paths in a block's arguments, and in those of the blocks in it.
func (m *member) noteBody(s *scope, c *code, block *hclsyntax.Block) {
	for name, attribute := range block.Body.Attributes {
		isCalls := m.id.kind == "module" && (name == "source" || name == "providers")
		if block != c.block || !isCalls && !slices.Contains(metaArguments, name) {
			m.noteValue(s.eval(site{c, attribute.Expr}).Value, []string{name})
		}
	}
	for _, nested := range block.Body.Blocks {
		if template, content := dynamic(c, nested); content != nil {
			for _, turn := range s.loop(nested, template).turns {
				m.noteBody(turn, c, content)
			}
		} else if nested.Type != "lifecycle" {
			m.noteBody(s, c, nested)
		}
	}
}

// noteValue notes the paths in a value, keys included. Names has the argument's, and the keys that lead to the value.
func (m *member) noteValue(value cty.Value, names []string) {
	switch value, _ = value.Unmark(); {
	case isString(value):
		m.notePath(value.AsString(), names)
	case isMapping(value):
		for key, element := range value.Elements() {
			m.notePath(key.AsString(), names)
			m.noteValue(element, append(names, key.AsString()))
		}
	case isSequence(value):
		for _, element := range value.Elements() {
			m.noteValue(element, names)
		}
	}
}

func (m *member) notePath(text string, names []string) {
	if text == "" || len(text) > longestPath || strings.Contains(text, "\n") {
		return
	}
	name, pattern := m.scope.located(text), "."
	isPath := strings.Contains(text, "/") && slices.ContainsFunc(names, takesPath().MatchString)
	if isPath && strings.Contains(name, "*") {
		name, pattern = doublestar.SplitPattern(name)
	} else if isPath || takesFolder().MatchString(names[len(names)-1]) {
		pattern = "**"
	}
	name, err := m.in.folder.Resolve(name)
	if err != nil {
		return
	}
	readers := m.in.handed[m.in.folder.Abs(name)]
	if readers[pattern] != "" {
		return
	}
	reader := m.name()
	if m.id.kind == "provider" {
		reader = "the provider " + m.id.first
	}
	put(&readers, pattern, reader)
	m.in.handed[m.in.folder.Abs(name)] = readers
}
