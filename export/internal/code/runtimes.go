package code

import (
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/yaml"
	"example.com/settle/export/internal/edit"
)

const defaultRuntime = "yaml"

// language is how the programs of one Pulumi runtime are edited.
type language struct {
	chroma string
	// open gets the project's `main`: a file or folder inside the program's folder, "." if unset.
	open    func(folder *source.Folder, main string) (edit.Editor, error)
	snippet func(edits []edit.Edit) string
}

func languageOf(runtime string) (language, bool) {
	switch runtime {
	case "yaml":
		return language{"yaml", yaml.Open, yaml.Snippet}, true
	default:
		return language{}, false
	}
}
