// Package code chooses the editor for a program. Each language has a package below it.
package code

import (
	"fmt"
	"slices"

	"example.com/settle/export/internal/code/lang/hcl"
	"example.com/settle/export/internal/code/lang/pulumi"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Options say how the engine is run on a program. Each may be empty.
type Options struct {
	Root     string // a folder around the program's in which files may be edited too
	Stack    string
	Stacks   []string          // those that the backend has
	VarFiles []string          // relative to the program's folder
	Edited   map[string][]byte // read in place of the files on disk
}

// Open returns the editor for the program in dir. It parses no code yet.
func Open(tool model.Tool, dir string, options Options) (edit.Editor, error) {
	folder, err := source.Open(dir, options.Root)
	if err != nil {
		return nil, fmt.Errorf("cannot read the program: %w; give --program the folder in which you run %s", err, tool)
	}
	edited := make([]*source.File, 0, len(options.Edited))
	for name, content := range options.Edited {
		edited = append(edited, source.Decode(name, content))
	}
	folder = folder.With(edited...)
	editor, err := open(tool, folder, options)
	if err != nil {
		return nil, fmt.Errorf("cannot read the program in %s: %w", dir, err)
	}
	return editor, nil
}

func open(tool model.Tool, folder *source.Folder, options Options) (edit.Editor, error) {
	if tool == model.Terraform {
		return hcl.Open(folder, options.VarFiles)
	}
	return openPulumi(folder, options)
}

// Runtime returns the runtime that the Pulumi project in dir names, such as "nodejs". It returns
// "yaml" if dir is empty or does not say.
func Runtime(dir string) string {
	if folder, err := source.Open(dir, ""); err == nil {
		if settings, err := pulumi.ReadSettings(folder); err == nil {
			return string(settings.Runtime)
		}
	}
	return defaultRuntime
}

// Snippet returns one resource's edits as text to paste by hand, and chroma's name for its
// language. The runtime matters only for Pulumi, where an unknown one counts as YAML.
func Snippet(tool model.Tool, runtime string, edits []edit.Edit) (text, chromaLanguage string) {
	if tool == model.Terraform {
		return hcl.Snippet(edits), "terraform"
	}
	language, ok := runtimes[runtime]
	if !ok {
		language = runtimes[defaultRuntime]
	}
	return pulumi.Snippet(language(), edits), language().Chroma
}

// Misaligned reports whether edits leave work for the engine's formatter in a file that had none.
func Misaligned(tool model.Tool, files []edit.File) bool {
	return tool == model.Terraform && slices.ContainsFunc(files, func(file edit.File) bool {
		const largest = 1 << 20 // beyond that, the advice is not worth the time
		return len(file.After) < largest && hcl.IsFormatted(file.Before) && !hcl.IsFormatted(file.After)
	})
}

// unsupported stands for a program in a language without an editor, whose edits become snippets.
type unsupported struct{ runtime string }

func (unsupported) Configured(*model.Resource) (model.Value, bool) { return model.Value{}, false }

func (unsupported) Use(*model.Session) {}

func (unsupported) Overreach(edit.Edit) string { return "" }

func (unsupported) Elsewhere(edit.Edit) string { return "" }

func (u unsupported) Apply(edits []edit.Edit) ([]edit.File, []edit.Outcome, error) {
	outcomes := make([]edit.Outcome, len(edits))
	for i := range outcomes {
		outcomes[i].Refusal = fmt.Sprintf("settle does not edit programs of the runtime %q.", u.runtime)
	}
	return nil, outcomes, nil
}
