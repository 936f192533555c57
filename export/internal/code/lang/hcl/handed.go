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

// A provider, or a module that cannot be read, may be handed a path and open it itself.
// No evaluation shows what comes of that, so the file stays as it is.

// pathName is the pattern of the arguments that by custom take a path.
const pathName = `(?:\w+_)?(?:file|filename|source|path|dir|directory|context|pattern|glob)s?`

var takesPath = lazy.Regexp(`^` + pathName + `$`)

// handedPath is an absolute path, a glob for what is meant below it if there is one, and the block that is given it.
type handedPath struct {
	path, pattern, reader string
	// mayBeFolder says that it is spelled and named as a path, and is no word that a folder happens to have for a name.
	mayBeFolder bool
}

func (h handedPath) covers(file string) bool {
	rest, inside := paths.Inside(h.path, file)
	if inside && h.pattern != "" {
		fits, err := doublestar.Match(h.pattern, filepath.ToSlash(rest))
		return fits || err != nil
	}
	return inside && (rest == "." || h.mayBeFolder)
}

// handedMoves returns a move for each block that is handed an edited data file, or a folder with one.
func (w *world) handedMoves(edited map[string]*parsedFile) (moves []origin.Move) {
	for _, name := range slices.Sorted(maps.Keys(edited)) {
		if affix.Ends(name, tofuSuffixes...) {
			continue
		}
		if w.handed == nil {
			w.handed = append([]handedPath{}, w.root.handedPaths(map[*module]bool{})...)
		}
		for _, h := range w.handed {
			if h.covers(w.folder.Abs(name)) {
				moves = append(moves, origin.Move{Environment: w.name, Address: "what " + h.reader + " reads of the file", Unsure: true})
			}
		}
	}
	return moves
}

// handedPaths returns the paths into the repository that a module instance and those below it hand over.
// Barren collects the modules that have no argument for one, so that their other instances are passed over.
func (in *instance) handedPaths(barren map[*module]bool) (found []handedPath) {
	barren[in.module] = true
	for _, id := range in.module.ids {
		d := in.module.blocks[id]
		arguments := pathArguments(d)
		if id.kind != "module" && (len(arguments) == 0 || !slices.Contains([]string{"resource", "data", "ephemeral"}, id.kind)) {
			continue
		}
		x, err := in.expand(id)
		if id.kind != "module" || err != nil || len(x.all()) == 0 {
			barren[in.module] = false
		}
		if err != nil {
			continue
		}
		for _, m := range x.all() {
			if id.kind == "module" {
				if child, err := m.module(); err == nil {
					if !barren[child.module] {
						found = append(found, child.handedPaths(barren)...)
					}
					if barren[child.module] {
						break
					}
					barren[in.module] = false
					continue
				}
				barren[in.module], arguments = false, callArguments(d)
			}
			for _, a := range arguments {
				found = append(found, m.handedBy(a)...)
			}
		}
	}
	return found
}

// argument is an attribute of a block, or of one nested in it.
type argument struct {
	name string
	at   site
}

// pathArguments returns the arguments of a declaration that take a path.
func pathArguments(d declaration) (found []argument) {
	for _, c := range d {
		for blocks := []*hclsyntax.Block{c.block}; len(blocks) > 0; blocks = blocks[1:] {
			body := blocks[0].Body
			for name, attribute := range body.Attributes {
				if takesPath().MatchString(name) {
					found = append(found, argument{name, site{c, attribute.Expr}})
				}
			}
			for _, nested := range body.Blocks {
				if !slices.Contains(metaArguments, nested.Type) {
					blocks = append(blocks, nested)
				}
			}
		}
	}
	return found
}

// callArguments returns what a call passes to its module.
func callArguments(d declaration) (found []argument) {
	for _, name := range d.names() {
		if at := d.attribute(name); at.code != nil && name != "source" && name != "providers" && !slices.Contains(metaArguments, name) {
			found = append(found, argument{name, at})
		}
	}
	return found
}

// handedBy returns the paths into the repository that an argument gives, alone or in a list.
func (m *member) handedBy(a argument) (found []handedPath) {
	values := []cty.Value{m.scope.eval(a.at).Value}
	if list := values[0]; isSet(list) && (list.Type().IsTupleType() || list.Type().IsListType() || list.Type().IsSetType()) {
		list, _ = list.Unmark()
		values = list.AsValueSlice()
	}
	folder := m.in.folder
	for _, value := range values {
		if value, _ = value.Unmark(); !isString(value) {
			continue
		}
		name, pattern := m.scope.located(value.AsString()), ""
		isPath := takesPath().MatchString(a.name) && strings.Contains(value.AsString(), "/")
		if isPath && strings.Contains(name, "*") {
			name, pattern = doublestar.SplitPattern(name)
		}
		if name, err := folder.Resolve(name); err == nil {
			found = append(found, handedPath{folder.Abs(name), pattern, m.name(), isPath})
		}
	}
	return found
}
