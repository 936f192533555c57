package hcl

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/english"
	"example.com/settle/model"
)

// ImportIDs returns, by address, the ids of the root module's import blocks that its files tell.
func ImportIDs(folder *source.Folder, varFiles []string) (map[string]string, error) {
	s := &sources{folder: folder, suffixes: tofuSuffixes, files: &source.Memo[*source.File, *parsedFile]{}}
	e := s.environment(".")
	e.varFiles = varFiles
	w, err := s.evaluate(e)
	if err != nil {
		return nil, err
	}
	for _, name := range w.mayBeOverridden(s.survey()) {
		put(&w.outside, name, unknown(edit.Refuse("The run may give var.%s another value.", name)))
	}
	return adoptionsOf(w.root).ids(), nil
}

func (a *adoptions) ids() map[string]string {
	ids := map[string]string{}
	for address, m := range a.imports {
		if at := m.declaration.attribute("id"); at.code != nil {
			if id := m.scope.eval(at); id.doubt == 0 && isString(id.Value) {
				ids[address] = id.AsString()
			}
		}
	}
	return ids
}

// SharedImports implements edit.Importer.
func (p *program) SharedImports() string {
	const mostNamed = 3
	w, err := p.current()
	if err != nil {
		return ""
	}
	here := p.adoptionsIn(w)
	ids := here.ids()
	if len(ids) == 0 {
		return ""
	}
	places, environments := map[model.Position]bool{}, map[string]bool{}
	for _, other := range p.others["."] {
		if other.root == nil {
			continue
		}
		other.steps = 0
		for address, id := range adoptionsOf(other.root).ids() {
			if own, ok := ids[address]; ok && own == id {
				places[here.imports[address].declaration[0].place()], environments[other.name] = true, true
			}
		}
	}
	if len(places) == 0 {
		return ""
	}
	var named []string
	for _, at := range slices.SortedFunc(maps.Keys(places), func(a, b model.Position) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) }) {
		named = append(named, at.String())
	}
	return fmt.Sprintf("Import blocks (%s) have the same ids elsewhere, where a plan may import this environment's objects too: %s. "+
		"Remove the blocks after the apply and before another environment is planned, or limit them with for_each. A resource that only this environment is to have needs a limit too, or the others will create it.",
		strings.Join(english.AtMost(mostNamed, named), ", "), strings.Join(english.AtMost(mostNamed, slices.Sorted(maps.Keys(environments))), ", "))
}

// mayBeOverridden returns the variables that the shell, a script or a var file that nobody named may set.
// Beside named files, only a common one may have been forgotten, and it does not override them.
func (w *world) mayBeOverridden(r *repository) (names []string) {
	named := w.inputs[len(w.inputs)-len(w.varFiles):]
	var unnamed []string
	for _, file := range r.varFilesFor(w) {
		if l, err := w.varFile(file); err == nil && (len(named) == 0 || isCommon().MatchString(path.Base(file))) {
			unnamed = append(unnamed, l.names()...)
		}
	}
	scripted, hidden := r.overrides(r.runs(w.folder)), len(named) == 0 && r.unreadRival(w) != ""
	for _, d := range w.root.module.each("variable") {
		name := d[0].id.first
		_, giver := w.root.given(d, w.inputs)
		_, namedGiver := w.root.given(d, named)
		outside, isSet := scripted[name]
		if outside.overFiles || giver == nil && (isSet || os.Getenv("TF_VAR_"+name) != "") || namedGiver == nil && (hidden || slices.Contains(unnamed, name)) {
			names = append(names, name)
		}
	}
	return names
}
