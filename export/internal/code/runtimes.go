package code

import (
	"example.com/settle/export/internal/code/csharp"
	"example.com/settle/export/internal/code/golang"
	"example.com/settle/export/internal/code/java"
	"example.com/settle/export/internal/code/program"
	"example.com/settle/export/internal/code/python"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/typescript"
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
	case "nodejs", "bun":
		return general("typescript", typescript.Language()), true
	case "python":
		return general("python", python.Language()), true
	case "go":
		return general("go", golang.Language()), true
	case "dotnet":
		return general("csharp", csharp.Language()), true
	case "java":
		return general("java", java.Language()), true
	default:
		return language{}, false
	}
}

func general(chroma string, front program.Language) language {
	return language{chroma, front.Open, front.Snippet}
}
