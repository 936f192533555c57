package source

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/charset"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/paths"
)

// Scripts returns the files of the repository that may be scripts or pipelines.
func (f *Folder) Scripts() []*File { return f.scripts() }

var scriptSuffixes = []string{".yml", ".yaml", ".sh", ".bash", ".zsh", ".ps1", ".bat", ".cmd", ".toml", ".mk", ".env", ".envrc", "Makefile", "makefile", "Jenkinsfile", "justfile", "Justfile"}

// isDotenv matches the name of a file with the shell variables of one environment.
var isDotenv = lazy.Regexp(`^\.env(?:rc)?[.-](?:(?:pre|non)?prod|prd|stag|stg|dev|qa|uat|sandbox)[a-z]*$`)

// isScriptVariant matches the name of one of several makefiles or pipelines, such as Jenkinsfile.deploy.
var isScriptVariant = lazy.Regexp(`^(?:Makefile|Jenkinsfile)[._-]`)

// shellLine matches the first line of a shell's script.
var shellLine = lazy.Regexp(`^\x{feff}?#!.*\b(?:ba|z|k|da)?sh\b`)

// isCommand reports whether a file without an extension, such as bin/deploy, is a shell's script.
func (f *Folder) isCommand(name string) bool {
	if path.Ext(name) != "" {
		return false
	}
	resolved, err := f.Resolve(name)
	if err != nil {
		return false
	}
	head, _ := within(f, resolved, readHead) // what cannot be read is not run
	return shellLine().Match(head)
}

func readHead(root fs.FS, name string) ([]byte, error) {
	const enough = 80
	if info, err := fs.Stat(root, name); err != nil || !info.Mode().IsRegular() {
		return nil, err
	}
	file, err := root.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, enough))
}

func (f *Folder) findScripts() (files []*File) {
	names, _ := f.Search(f.Top(), "") // what cannot be listed is not run
	for _, name := range names {
		if !f.isScript(name) {
			continue
		}
		if file, err := f.Read(name); err == nil {
			files = append(files, file)
		}
	}
	return files
}

func (f *Folder) isScript(name string) bool {
	base := path.Base(name)
	return affix.Ends(name, scriptSuffixes...) || isDotenv().MatchString(base) || isScriptVariant().MatchString(base) && !IsProse(name) || f.isCommand(name)
}

// IsProse reports whether a file is by its name for people to read, or a record of what a tool has done.
func IsProse(name string) bool {
	return isProse().MatchString(strings.ToLower(path.Base(name))) && !affix.Ends(name, programCode...) || affix.Ends(name, ".html", ".htm")
}

// NamingTerraform returns the files, in any language, that name Terraform or OpenTofu and are neither their code nor scripts.
func (f *Folder) NamingTerraform() []*File { return f.naming() }

func (f *Folder) findNamingTerraform() (files []*File) {
	names, _ := f.Search(f.Top(), "") // what cannot be listed is not run
	for _, name := range names {
		resolved, err := f.Resolve(name)
		if err != nil || IsTerraform(name) {
			continue
		}
		if names, _ := within(f, resolved, namesTerraform); !names || f.isScript(name) { // nor is what cannot be read
			continue
		}
		if file, err := f.Read(name); err == nil && !isRecordOfRun(name, string(file.Bytes)) {
			files = append(files, file)
		}
	}
	return files
}

// namesTerraform looks only at a file that may have been written by hand.
func namesTerraform(root fs.FS, name string) (bool, error) {
	if info, err := fs.Stat(root, name); err != nil || !info.Mode().IsRegular() || info.Size() >= maxJudged {
		return false, err
	}
	content, err := fs.ReadFile(root, name)
	content = charset.Decode(content)
	return bytes.Contains(content, []byte("terraform")) || bytes.Contains(content, []byte("tofu")), err
}

var (
	// redirects matches a command, and the file that it writes anew.
	redirects = lazy.Regexp(`(?m)^([^#\n]*?)(?:\s>\s*|\|\s*tee\s+)["']?([^\s"'>&;|]+\.\w+)`)
	// copies matches a command that only hands on one file, whose copy is edited along with it.
	copies = lazy.Regexp(`\bcat\s+[^\s<]+\s*$`)
	// fetches matches a tool that downloads, decrypts or renders, and the file that an option has it write.
	fetches = lazy.Regexp(`(?m)^[^#\n]*?\b(?:curl|wget|sops|gpg|age|openssl|ansible-vault|op inject|gomplate|j2|jinja2)\s(?:[^#\n;&|]*\s)?` +
		`(?:-[a-zA-Z]*[oO]|--?out(?:put|file|-file|put-document)?)[= ]\s*["']?([^\s"'>&;|:]+\.\w+)["']?(?:[\s;&]|$)`)
	// makeRule captures a rule's target, its first prerequisite and its recipe.
	makeRule = lazy.Regexp(`(?m)^([^\s:=#]+) *:[ \t]*([^\s=]*)[^=\n]*\n((?:\t.*\n?)+)`)
	// downloads matches a copy out of a bucket, with the object's last name and the destination.
	downloads = lazy.Regexp(`(?m)^[^#\n]*?\bcp\s+(?:-\S+\s+)*["']?(?:s3|gs)://[^\n"']*?([^\s"'/]+)["']?[ \t]+["']?([^\s"'>&;|:-][^\s"'>&;|:]*)["']?(?:[\s;&]|$)`)
)

// rendering is a script's word for a file that it writes anew.
type rendering struct{ script, target string }

func (f *Folder) findRenderings() (found []rendering) {
	for _, file := range f.Scripts() {
		text := append(f.spelledRecipes(file), file.Bytes...)
		for _, match := range redirects().FindAllSubmatch(text, -1) {
			if !copies().Match(match[1]) {
				found = append(found, rendering{file.Path, string(match[2])})
			}
		}
		for _, match := range fetches().FindAllSubmatch(text, -1) {
			found = append(found, rendering{file.Path, string(match[1])})
		}
		for _, match := range downloads().FindAllSubmatch(text, -1) {
			target := string(match[2])
			if isFolder := len(path.Ext(target)) <= len("."); isFolder {
				target = path.Join(target, string(match[1]))
			}
			found = append(found, rendering{file.Path, target})
		}
	}
	// A command for general use may fill any folder, such as a temporary one.
	return slices.DeleteFunc(found, func(r rendering) bool {
		return !affix.Ends(r.script, scriptSuffixes...) && strings.Contains(r.target, "$")
	})
}

// spelledRecipes returns those of a makefile that use $@, with each target in its place.
func (f *Folder) spelledRecipes(file *File) (text []byte) {
	if !bytes.Contains(file.Bytes, []byte("$@")) {
		return nil
	}
	dir := path.Dir(file.Path)
	for _, rule := range makeRule().FindAllStringSubmatch(file.Text(file.Start(), len(file.Bytes)), -1) {
		if !strings.Contains(rule[3], "$@") {
			continue
		}
		targets := []string{rule[1]}
		if before, after, isPattern := strings.Cut(rule[2], "%"); isPattern {
			names, _ := f.Search(dir, after) // what cannot be listed makes nothing
			for _, name := range names {
				inDir, _ := paths.Inside(f.Abs(dir), f.Abs(name))
				if rest, fits := strings.CutPrefix(filepath.ToSlash(inDir), before); fits {
					targets = append(targets, strings.Replace(rule[1], "%", strings.TrimSuffix(rest, after), 1))
				}
			}
		}
		for _, target := range targets {
			text = append(text, strings.ReplaceAll(rule[3], "$@", target)+"\n"...)
		}
	}
	return text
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
