package hcl

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
)

// A module may also be deployed by what is no module block of the engine's: a tool's settings, a template, or a script that copies it.

var (
	// takesModule matches a setting that names the code to deploy, and runsModule one that does so in a platform's resource.
	takesModule = lazy.Regexp(`\b(?:source|project_path|project_root|module)["']?\s*[=:]\s*["']?((?:\$?\{\{.*?\}\}|[^\s"',])+)`)
	runsModule  = lazy.Regexp(`\b(?:working_directory|project_root)\s*=\s*"([^"]+)"`)
	// callsModule matches the source of a module block in text that Terragrunt generates.
	callsModule = lazy.Regexp(`\bmodule "[^"]*" \{[^{}]*?\bsource\s*=\s*"([^"]+)"`)
	// copiesModule matches a command that takes a folder's files.
	copiesModule = lazy.Regexp(`(?:-from-module[ =]|\b(?:cp|ln|rsync)(?: +-\S+)* +)["']?([^\s"']+)`)

	templateSuffixes = []string{".tmpl", ".tpl", ".tftpl", ".gotmpl", ".erb", ".jsonnet", ".libsonnet", ".cue", ".nix", "terragrunt.stack.hcl"}
)

// taking is a file's word for a folder whose code it deploys.
type taking struct{ file, address string }

func (s *sources) takings() (found []taking) {
	names, _ := s.folder.Search(s.folder.Top(), slices.Concat(templateSuffixes, []string{".tf", ".tofu", ".hcl"})...) // what cannot be listed is not run
	files := slices.Clone(s.folder.Scripts())
	for _, name := range names {
		if file, err := s.folder.Read(name); err == nil {
			files = append(files, file)
		}
	}
	for _, file := range files {
		var addresses []string
		switch text := scriptComment().ReplaceAllString(string(file.Bytes), ""); {
		case affix.Ends(file.Path, ".tf", ".tofu"):
			addresses = captures(runsModule(), text)
		case path.Ext(file.Path) == ".hcl" && !affix.Ends(file.Path, templateSuffixes...):
			addresses = captures(callsModule(), text)
		default:
			addresses = append(captures(takesModule(), text), captures(copiesModule(), text)...)
		}
		for _, address := range slices.DeleteFunc(addresses, isPinned().MatchString) {
			found = append(found, taking{file.Path, address})
		}
	}
	return found
}

// taker returns a file that may deploy the module in a folder other than the program's, or "".
// A path counts if it leads there, or ends as the folder's does in the repository.
func (r *repository) taker(folder *source.Folder, dir string) string {
	if dir == "." {
		return ""
	}
	inTop, _ := filepath.Rel(folder.Abs(folder.Top()), folder.Abs(dir)) // both are absolute
	parts := strings.Split(filepath.ToSlash(inTop), "/")
	end := "/" + path.Join(parts[max(0, len(parts)-2):]...)
	for _, t := range r.takings() {
		address, _, _ := strings.Cut(t.address, "?")
		if strings.Contains(path.Base(address), "*") || affix.Ends(address, tofuSuffixes...) {
			address = path.Dir(address)
		}
		if strings.HasSuffix(path.Clean("/"+address), end) || folder.Abs(path.Join(path.Dir(t.file), address)) == folder.Abs(dir) && path.Clean(address) != "." {
			return t.file
		}
	}
	return ""
}
