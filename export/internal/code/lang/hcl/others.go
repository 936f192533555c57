package hcl

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/model"
)

// repository is what lies around the program, as far as a look at the text tells.
type repository struct {
	// uses has, for each folder of configuration, the folders and linked files that it names.
	uses map[string][]string
	// loose has the folders that may read any file: Terragrunt's units, and those that call file functions.
	loose map[string]bool
	// called has the folders that others name as a module, and that have no backend of their own.
	called   map[string]bool
	varFiles []string
}

var localSource = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`source"?\s*[=:]\s*"(\.\.?/[^"]*)"`) })

func (s *sources) survey() *repository {
	r := &repository{uses: map[string][]string{}, loose: map[string]bool{}, called: map[string]bool{}}
	names, _ := s.folder.Walk(s.folder.Top(), append([]string{".tfvars", ".tfvars.json", unitName}, s.suffixes...)...) // the program's own folder has been read
	var roots []string
	for _, name := range names {
		dir := path.Dir(name)
		file, err := s.folder.Read(name)
		if err != nil {
			continue
		}
		if hasSuffix(name, ".tfvars", ".tfvars.json") && (!isAutomatic(name) || file.Path == name) {
			r.varFiles = append(r.varFiles, name)
			continue
		}
		r.uses[dir] = append(r.uses[dir], file.Path)
		r.loose[dir] = r.loose[dir] || path.Base(name) == unitName || bytes.Contains(file.Bytes, []byte("file("))
		for _, match := range localSource().FindAllSubmatch(file.Bytes, -1) {
			if used, err := s.folder.Resolve(path.Join(dir, string(match[1]))); err == nil {
				r.uses[dir], r.called[used] = append(r.uses[dir], used), true
			}
		}
		if bytes.Contains(file.Bytes, []byte(`backend "`)) && path.Base(name) != unitName {
			roots = append(roots, dir)
		}
	}
	for _, dir := range roots {
		delete(r.called, dir)
	}
	return r
}

// reaches reports whether the configuration in a folder may read one of the edited files.
func (r *repository) reaches(dir string, edited map[string]*parsedFile, seen map[string]bool) bool {
	if seen[dir] {
		return false
	}
	seen[dir] = true
	for name := range edited {
		if r.loose[dir] && (!hasSuffix(name, tofuSuffixes...) || slices.Contains(r.uses[dir], path.Join(dir, unitName))) {
			return true
		}
	}
	return slices.ContainsFunc(r.uses[dir], func(used string) bool {
		_, isEdited := edited[used]
		return isEdited || r.reaches(used, edited, seen)
	})
}

// varFilesFor returns the var files that may be meant for a root module: those in and below its
// folder, and those elsewhere that set only its variables. A folder of configuration keeps its own.
func (r *repository) varFilesFor(w *world) []string {
	return slices.DeleteFunc(slices.Clone(r.varFiles), func(name string) bool {
		owner := path.Dir(name)
		for r.uses[owner] == nil && owner != "." && path.Base(owner) != ".." {
			owner = path.Dir(owner)
		}
		l, err := w.varFile(name)
		if path.Dir(name) == w.dir && isAutomatic(name) || r.uses[owner] != nil && owner != w.dir {
			return true
		} else if err != nil {
			return owner != w.dir
		}
		declared := slices.DeleteFunc(l.names(), func(name string) bool { return w.root.module.blocks[blockID{kind: "variable", first: name}] == nil })
		return len(declared) == 0 || owner != w.dir && len(declared) < len(l.names())
	})
}

// variants returns the other environments of a root module: its var files and its workspaces.
func (r *repository) variants(w *world, prefix string) (others []*environment) {
	var shared []string // of several files in use, all but the strongest may serve the others too
	if len(w.varFiles) > 1 {
		shared = w.varFiles[:len(w.varFiles)-1]
	}
	for _, name := range r.varFilesFor(w) {
		if !slices.ContainsFunc(w.varFiles, func(used string) bool { return w.folder.Abs(used) == w.folder.Abs(name) }) {
			others = append(others, w.variant(prefix+"the environment of "+name, w.workspace, name))
			if shared != nil {
				others = append(others, w.variant(prefix+"the environment of "+name, w.workspace, append(slices.Clip(shared), name)...))
			}
		}
	}
	if plain, err := w.evaluate(w.variant(prefix+"the environment without a var file", w.workspace)); err == nil && len(w.varFiles) > 0 && plain.isOverriddenIn(w) {
		others = append(others, plain.environment)
	}
	for _, workspace := range w.otherWorkspaces() {
		others = append(others, w.variant(prefix+"the workspace "+workspace, workspace, w.varFiles...))
	}
	return others
}

// isOverriddenIn reports whether the var files that the engine loads by itself give a variable
// another value than it has in chosen, and so describe an environment of their own.
func (w *world) isOverriddenIn(chosen *world) bool {
	return slices.ContainsFunc(w.root.module.each("variable"), func(d declaration) bool {
		_, giver := w.root.given(d, w.inputs)
		return giver != nil && !w.root.variable(d[0].id.first).RawEquals(chosen.root.variable(d[0].id.first).Value)
	})
}

// otherWorkspaces returns the workspaces that have a local state, or that the root module names.
func (w *world) otherWorkspaces() []string {
	names := w.namedWorkspaces()
	states, _ := w.folder.Walk(path.Join(w.dataDir, "terraform.tfstate.d"), ".tfstate") // few have any
	for _, state := range states {
		names = append(names, path.Base(path.Dir(state)))
	}
	if len(names) == 0 && w.workspace != "default" && len(w.varFiles) == 0 {
		names = []string{anyWorkspace}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" || name == w.workspace })
}

// anyWorkspace stands for those whose names are not known.
const anyWorkspace = "of any other name"

// namedWorkspaces returns the texts that terraform.workspace is compared with or looked up among.
func (w *world) namedWorkspaces() (names []string) {
	root := w.root.module
	isWorkspace := func(expr hclsyntax.Expression) bool {
		text := spellReference(expr)
		if name, ok := strings.CutPrefix(text, "local."); ok {
			text = spellReference(root.locals[name].expr)
		}
		return text == "terraform.workspace"
	}
	if !slices.ContainsFunc(root.files, func(f *parsedFile) bool { return bytes.Contains(f.file.Bytes, []byte("terraform.workspace")) }) {
		return nil
	}
	for _, id := range root.ids {
		c := root.blocks[id][0]
		_ = hclsyntax.VisitAll(c.block, func(node hclsyntax.Node) hcl.Diagnostics { // it finds no faults
			var pair []hclsyntax.Expression
			switch e := node.(type) {
			case *hclsyntax.IndexExpr:
				pair = []hclsyntax.Expression{e.Collection, e.Key}
			case *hclsyntax.FunctionCallExpr:
				pair = e.Args
			case *hclsyntax.BinaryOpExpr:
				pair = operandsOf(e)
			}
			if i := slices.IndexFunc(pair, isWorkspace); len(pair) > 1 && (i == 0 || i == 1) {
				other := toModel(w.root.scope.eval(site{c, pair[1-i]}).Value)
				if _, compares := node.(*hclsyntax.BinaryOpExpr); compares {
					names = append(names, other.Text(), anyWorkspace)
				}
				for _, field := range other.Fields() {
					names = append(names, cmp.Or(field.Name, field.Value.Text()))
				}
			}
			return nil
		})
	}
	return names
}

// mark finds what tells the environment under review from the others in its folder.
func (w *world) mark(others []*world) {
	if slices.ContainsFunc(others, func(other *world) bool { return other.workspace != w.workspace }) {
		w.marks = append(w.marks, syntax.Condition{Subject: "terraform.workspace", Key: model.StringValue(w.workspace)})
	}
	for _, name := range []string{"environment", "env", "stage"} {
		own := toModel(w.root.variable(name).Value)
		if own.Kind() == model.String && slices.ContainsFunc(others, func(other *world) bool {
			return other.root != nil && !reconcile.Same(toModel(other.root.variable(name).Value), own)
		}) {
			w.marks = append(w.marks, syntax.Condition{Subject: "var." + name, Key: own})
		}
	}
}
