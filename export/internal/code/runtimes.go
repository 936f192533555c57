package code

import (
	"errors"
	"maps"
	"slices"

	"example.com/settle/export/internal/code/lang/csharp"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/golang"
	"example.com/settle/export/internal/code/lang/java"
	"example.com/settle/export/internal/code/lang/pulumi"
	"example.com/settle/export/internal/code/lang/python"
	"example.com/settle/export/internal/code/lang/typescript"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/affix"
)

const defaultRuntime = "yaml"

// runtimes has the language of each of Pulumi's runtimes.
var runtimes = map[string]func() *form.Language{
	"yaml":   pulumi.YAML,
	"nodejs": typescript.Language,
	"bun":    typescript.Language,
	"python": python.Language,
	"go":     golang.Language,
	"dotnet": csharp.Language,
	"java":   java.Language,
}

func openPulumi(folder *source.Folder, options Options) (edit.Editor, error) {
	settings, err := pulumi.ReadSettings(folder)
	if err != nil {
		return nil, err
	}
	if _, err := folder.Resolve(settings.Main); errors.Is(err, source.ErrOutside) {
		return nil, err
	}
	language, ok := runtimes[string(settings.Runtime)]
	if !ok {
		return unsupported{string(settings.Runtime)}, nil
	}
	settings.Languages, settings.Stacks = runtimes, options.Stacks
	return pulumi.Open(folder, settings, language(), options.Stack), nil
}

// RuntimeOf returns a runtime whose language has files of that name, or "".
func RuntimeOf(file string) string {
	for _, runtime := range slices.Sorted(maps.Keys(runtimes)) {
		if affix.Ends(file, runtimes[runtime]().Suffixes...) {
			return runtime
		}
	}
	return ""
}
