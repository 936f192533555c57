package hcl

import (
	"bytes"
	"slices"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/lazy"
)

// copyName is the var file over which some teams copy an environment's own before each run.
const copyName = "terraform.tfvars"

var makesCopy = lazy.Regexp(`(?m)\b(?:cp|cat|Copy-Item)\b.*[\s/"']terraform\.tfvars["']?\s*(?:$|[;&,\]])`)

// original returns the one var file of the program that a script has copied to terraform.tfvars, or "".
func (r *repository) original(folder *source.Folder) string {
	copied, err := folder.Read(copyName)
	if err != nil || copied.Path != copyName {
		return ""
	}
	same := slices.DeleteFunc(slices.Clone(r.varFiles), func(name string) bool {
		file, err := folder.Read(name)
		return err != nil || name == copyName || r.owner(name) != "." || !bytes.Equal(file.Encode(file.Bytes), copied.Encode(copied.Bytes))
	})
	if len(same) != 1 || len(r.varFileNames[same[0]]) != 1 || folder.Writable(same[0]) != nil || !makesCopy().MatchString(r.runs(folder).text) {
		return ""
	}
	return same[0]
}

// Original implements origin.Copying.
func (p *program) Original(name string) string {
	if w, err := p.current(); err == nil && name == copyName {
		return w.original
	}
	return ""
}
