package hcl

import (
	"os"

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
	for _, d := range w.root.module.each("variable") {
		name := d[0].id.first
		if _, giver := w.root.given(d, w.inputs); giver == nil && os.Getenv("TF_VAR_"+name) != "" {
			put(&w.outside, name, unknown(edit.Refuse("The value comes from TF_VAR_%s.", name)))
		}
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
