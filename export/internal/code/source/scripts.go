package source

import (
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
)

// Scripts returns the files of the repository that may be scripts or pipelines.
func (f *Folder) Scripts() []*File { return f.scripts() }

var scriptSuffixes = []string{".yml", ".yaml", ".sh", ".bash", ".ps1", ".bat", ".cmd", ".toml", ".mk", ".env", ".envrc", "Makefile", "makefile", "Jenkinsfile", "justfile", "Justfile"}

// isDotenv matches the name of a file with the shell variables of one environment.
var isDotenv = lazy.Regexp(`^\.env(?:rc)?[.-](?:(?:pre|non)?prod|prd|stag|stg|dev|qa|uat|sandbox)[a-z]*$`)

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
		if !affix.Ends(name, scriptSuffixes...) && !isDotenv().MatchString(path.Base(name)) && !f.isCommand(name) {
			continue
		}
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
	// fetches matches a tool that downloads, decrypts or renders, and the file that an option has it write.
	fetches = lazy.Regexp(`(?m)^[^#\n]*?\b(?:curl|wget|sops|gpg|age|openssl|ansible-vault|op inject|gomplate|j2|jinja2)\s(?:[^#\n;&|]*\s)?` +
		`(?:-[a-zA-Z]*[oO]|--?out(?:put|file|-file|put-document)?)[= ]\s*["']?([^\s"'>&;|:]+\.\w+)["']?(?:[\s;&]|$)`)
	// downloads matches a copy out of a bucket, with the object's last name and the destination.
	downloads = lazy.Regexp(`(?m)^[^#\n]*?\bcp\s+(?:-\S+\s+)*["']?(?:s3|gs)://[^\n"']*?([^\s"'/]+)["']?[ \t]+["']?([^\s"'>&;|:-][^\s"'>&;|:]*)["']?(?:[\s;&]|$)`)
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
		for _, match := range fetches().FindAllSubmatch(file.Bytes, -1) {
			found = append(found, rendering{file.Path, string(match[1])})
		}
		for _, match := range downloads().FindAllSubmatch(file.Bytes, -1) {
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
