package hcl

import (
	"os"
	"path"
	"slices"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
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
	ids := map[string]string{}
	for address, m := range adoptionsOf(w.root).imports {
		if at := m.declaration.attribute("id"); at.code != nil {
			if id := m.scope.eval(at); id.doubt == 0 && isString(id.Value) {
				ids[address] = id.AsString()
			}
		}
	}
	return ids, nil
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
