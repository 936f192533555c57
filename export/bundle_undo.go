package export

import (
	"os"

	"example.com/settle/export/internal/folder"
	"example.com/settle/export/internal/patch"
)

// earlierEdits names the patches of earlier exports to outDir whose edits the program has, in the order
// in which they can be undone once this export is.
func (b *Bundle) earlierEdits(outDir string, inPlace bool) (names []string) {
	if b.territory.root == "" {
		return nil
	}
	files := patch.Files{Read: b.unedited}
	for _, kept := range folder.EarlierPatches(outDir, []byte(b.patchText(inPlace))) {
		if files.Reverse(kept.Text) {
			names = append(names, kept.Name)
		}
	}
	return names
}

// unedited returns a file, named from the root, without this export's edits.
func (b *Bundle) unedited(name string) string {
	for _, file := range b.territory.fromRoot(b.files) {
		if file.Path == name {
			return string(file.Before)
		}
	}
	path, err := territory{root: b.territory.root}.file(name)
	if info, missing := os.Stat(path); err != nil || missing != nil || !info.Mode().IsRegular() {
		return ""
	}
	data, _ := os.ReadFile(path) // what cannot be read has no edit to undo
	return string(data)
}
