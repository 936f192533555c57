package export

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"

	"example.com/settle/export/internal/code"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/patch"
	"example.com/settle/export/internal/tidy"
	"example.com/settle/internal/base/atomicfile"
	"example.com/settle/internal/base/paths"
	"example.com/settle/internal/base/shell"
	"example.com/settle/model"
)

type (
	// TidyFacts is what Tidy needs to know of a resource type.
	TidyFacts = tidy.Facts
	// TidyAttribute is what it needs to know of an attribute.
	TidyAttribute = tidy.Attribute
)

// TidyJob says what to tidy.
type TidyJob struct {
	// Options has the program's folder, and may have a root, a stack and var files.
	Options
	Files []string // as the user names them
	tidy.Catalog
	// Imported is a review of a Pulumi state, which tells the imported resources' ids. It may be nil.
	Imported *model.Session
}

// Tidied is generated code as a person would keep it. Nothing is written yet.
type Tidied struct {
	tidy.Result
	bundle Bundle
}

// Tidy works out the edits for the files that an import has generated.
func Tidy(job TidyJob) (*Tidied, error) {
	folder, err := source.Open(job.Program, job.Root)
	if err != nil {
		return nil, fmt.Errorf("cannot read the program: %w", err)
	}
	w, t := &Workspace{options: job.Options}, &Tidied{}
	if w.programDir, err = filepath.Abs(job.Program); err != nil {
		return nil, err
	}
	if t.bundle.territory, err = w.territory(); err != nil {
		return nil, err
	}
	var terraform, pulumi []string
	for _, file := range job.Files {
		name, err := t.bundle.territory.name(file)
		switch extension := path.Ext(name); {
		case err != nil:
			return nil, err
		case slices.Contains(terraform, name), slices.Contains(pulumi, name):
		case extension != ".tf" && extension != ".tofu":
			pulumi = append(pulumi, name)
		case path.Dir(name) != ".":
			return nil, fmt.Errorf("%s is not in the program's own folder, %s; give its folder with --program", file, job.Program)
		default:
			terraform = append(terraform, name)
		}
	}
	for _, name := range slices.Concat(terraform, pulumi) {
		// What tidy leaves means the same to the code that the engine runs with it.
		if user := folder.User(name, func(other, _ string) bool {
			return path.Ext(other) == path.Ext(name) || source.IsTerraform(other) && source.IsTerraform(name) || slices.Contains(paths.PulumiFiles, other)
		}); user != "" {
			return nil, fmt.Errorf("%s is left as it is, since %s names it or its folder and may use it too", name, user)
		}
	}
	if len(terraform) > 0 {
		err = tidy.Terraform(folder, terraform, job.VarFiles, job.Catalog, &t.Result)
		if program, err := code.Open(model.Terraform, job.Program, w.codeOptions()); err == nil { // tidying has said what cannot be read
			if note := sharedImports(program); note != "" {
				t.Notes = append(t.Notes, note)
			}
		}
	}
	for _, name := range pulumi {
		err = errors.Join(err, tidy.Pulumi(folder, name, job.Imported, job.Catalog, &t.Result))
	}
	for i := range t.Secrets {
		if job.Stack != "" && len(terraform) == 0 { // they are commands
			t.Secrets[i] += " --stack " + shell.Word(job.Stack)
		}
	}
	t.bundle.files = t.Files
	return t, err
}

// name returns the program's name for a file that the user has named, if it may be written.
func (t territory) name(file string) (string, error) {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s: there is no such file; name the one that the import generated", file)
	}
	absolute, err := paths.Real(file)
	if err != nil {
		return "", err
	}
	name, ok := paths.Inside(t.root, absolute)
	if !ok {
		return "", fmt.Errorf("%s lies outside %s; give its folder with --program, or one around both with --root", file, t.root)
	}
	if name, err = filepath.Rel(filepath.FromSlash(t.program), name); err != nil {
		return "", err
	}
	_, err = t.file(filepath.ToSlash(name))
	return filepath.ToSlash(name), err
}

// Patch returns the edits for `git apply` in the root, or else the program's folder. If that would show a secret, it
// returns them for reading only, and reports false.
func (t *Tidied) Patch() (text string, applies bool) {
	var secrets patch.Secrets
	for _, spelled := range t.Spelled {
		secrets.Add(spelled)
	}
	files := t.bundle.territory.fromRoot(t.Files)
	if text, applies = patchFor(files, &secrets); applies {
		return text, true
	}
	for _, file := range files {
		text += patch.Compare(asText(file), &secrets).Withheld()
	}
	return text, false
}

// Write edits the files, all or none, unless one has changed since it was read.
func (t *Tidied) Write() error {
	changes, err := t.bundle.programChanges(true)
	if err == nil {
		err = atomicfile.Commit(changes...)
	}
	if err != nil {
		return fmt.Errorf("%w; nothing was written", err)
	}
	return nil
}
