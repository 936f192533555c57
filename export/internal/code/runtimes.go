package code

import (
	"errors"

	"example.com/settle/export/internal/code/lang/csharp"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/golang"
	"example.com/settle/export/internal/code/lang/java"
	"example.com/settle/export/internal/code/lang/pulumi"
	"example.com/settle/export/internal/code/lang/python"
	"example.com/settle/export/internal/code/lang/typescript"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
)

const defaultRuntime = "yaml"

// language is how the programs of one Pulumi runtime are edited.
type language struct {
	chroma  string
	open    func(folder *source.Folder, settings pulumi.Settings) (edit.Editor, error)
	snippet func(edits []edit.Edit) string
}

func languageOf(runtime string) (language, bool) {
	switch runtime {
	case "yaml":
		return evaluated(pulumi.YAML()), true
	case "nodejs", "bun":
		return evaluated(typescript.Language()), true
	case "python":
		return evaluated(python.Language()), true
	case "go":
		return evaluated(golang.Language()), true
	case "dotnet":
		return evaluated(csharp.Language()), true
	case "java":
		return evaluated(java.Language()), true
	default:
		return language{}, false
	}
}

func evaluated(front *form.Language) language {
	open := func(folder *source.Folder, settings pulumi.Settings) (edit.Editor, error) {
		if _, err := folder.Resolve(settings.Main); errors.Is(err, source.ErrOutside) {
			return nil, err
		}
		return pulumi.Open(folder, settings, front, ""), nil
	}
	return language{front.Chroma, open, func(edits []edit.Edit) string { return pulumi.Snippet(front, edits) }}
}

type project struct {
	runtime string
	main    pulumi.Settings
}

func readProject(folder *source.Folder) (project, error) {
	settings, err := pulumi.ReadSettings(folder)
	return project{string(settings.Runtime), settings}, err
}
