package engine

import (
	"maps"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"

	"example.com/settle/internal/base/paths"
)

// checkRanEdits fails a preview of the copy's project in dir if its source positions show that it ran
// the user's own folder of an edited file. Such a preview tells nothing of the edit.
func (c *Copy) checkRanEdits(run *Run, dir string) error {
	if c.engine != pulumi || len(c.edits.Files) == 0 {
		return nil
	}
	ran := map[string]bool{}
	for _, match := range regexp.MustCompile(`"project:///(\.\./[^"#]+)#`).FindAllSubmatch(run.Outputs[0].Data, -1) {
		if file, err := url.PathUnescape(string(match[1])); err == nil {
			ran[filepath.Dir(filepath.Join(dir, file))] = true
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.edits.Files)) {
		for folder := range ran {
			_, own := paths.Inside(c.root, folder)
			if _, holds := paths.Inside(folder, filepath.Join(c.original, name)); own && holds {
				return &exitFailure{"pulumi preview", "the program loads " + name + " from your own folder and not from the copy, so its edit cannot be previewed"}
			}
		}
	}
	return nil
}
