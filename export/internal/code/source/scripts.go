package source

import (
	"slices"
	"strings"

	"example.com/settle/internal/base/lazy"
)

// Scripts returns the files of the repository that may be scripts or pipelines.
func (f *Folder) Scripts() []*File { return f.scripts() }

func (f *Folder) findScripts() (files []*File) {
	names, _ := f.Search(f.Top(), ".yml", ".yaml", ".sh", ".ps1", ".mk", ".env", ".envrc", "Makefile", "Jenkinsfile", "justfile") // what cannot be listed is not run
	for _, name := range names {
		if file, err := f.Read(name); err == nil {
			files = append(files, file)
		}
	}
	return files
}

var (
	// redirects matches a command, and the file that it writes anew.
	redirects = lazy.Regexp(`(?m)^([^#\n]*?)(?:\s>\s*|\|\s*tee\s+)["']?([^\s"'>&;|]+\.\w+)`)
	// copies matches a command that only hands on one file, whose copy is edited along with it.
	copies = lazy.Regexp(`\bcat\s+[^\s<]+\s*$`)
)

// rendering is a script's word for a file that it writes anew.
type rendering struct{ script, target string }

func (f *Folder) findRenderings() (found []rendering) {
	for _, file := range f.Scripts() {
		for _, match := range redirects().FindAllSubmatch(file.Bytes, -1) {
			if !copies().Match(match[1]) {
				found = append(found, rendering{file.Path, string(match[2])})
			}
		}
	}
	return found
}

// renderer returns a script that writes the file anew, or "". Of its word, only the last parts without a variable are compared.
func (f *Folder) renderer(name string) string {
	for _, r := range f.renderings() {
		parts := strings.Split(r.target, "/")
		for slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(part, "$") || part == "." || part == ".." }) {
			parts = parts[1:]
		}
		if len(parts) > 0 && strings.HasSuffix(strings.ReplaceAll(f.Abs(name), `\`, "/"), "/"+strings.Join(parts, "/")) {
			return r.script
		}
	}
	return ""
}
