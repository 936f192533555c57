package source

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/settle/export/internal/edit"
)

// NeedsRoot is the reason against writing a file that a wider --root would let settle write.
type NeedsRoot struct{ error }

// Writable says why a file that has been read is not settle's to write, or returns nil.
func (f *Folder) Writable(name string) error {
	for dir := path.Dir(name); dir != "." && path.Base(dir) != ".."; dir = path.Dir(dir) {
		switch {
		case f.isInstalled(dir):
			return edit.Refuse("The place is in %s, which is installed and not yours to edit.", name)
		case f.isBuilt(dir):
			return edit.Refuse("The place is in %s, which is build output.", name)
		}
	}
	if holds(f.root, f.Abs(name)) {
		return nil
	}
	return NeedsRoot{edit.Refuse("The place is in %s, outside the program's folder, where other programs may use it. With --root %s, settle can edit there.", name, f.RootFor(name))}
}

// RootFor returns the nearest folder around both the program and a name, as --root takes it.
func (f *Folder) RootFor(name string) string {
	around := f.root
	for !holds(around, f.Abs(name)) && around != filepath.Dir(around) {
		around = filepath.Dir(around)
	}
	if here, err := realFolder("."); err == nil {
		if near, err := filepath.Rel(here, around); err == nil {
			return filepath.ToSlash(near)
		}
	}
	return filepath.ToSlash(around)
}

func (f *Folder) isInstalled(dir string) bool {
	names := []string{".git", ".terraform", ".terragrunt-cache", ".terragrunt-stack", "node_modules", "site-packages"}
	if base := path.Base(dir); slices.Contains(names, base) || base == "vendor" && f.has(dir, "modules.txt") {
		return true
	}
	return f.has(dir, "pyvenv.cfg") // marks a virtual environment of any name
}

// isBuilt goes by a folder's name and by the project file beside it.
func (f *Folder) isBuilt(dir string) bool {
	if !slices.Contains([]string{"__pycache__", "bin", "obj", "dist", "target"}, path.Base(dir)) {
		return false
	}
	projects, _ := f.List(path.Dir(dir), "tsconfig.json", "proj", "pom.xml", ".gradle", ".gradle.kts", "pyproject.toml")
	return len(projects) > 0 || strings.HasSuffix(dir, "__")
}

func (f *Folder) has(dir, name string) bool {
	_, err := f.Resolve(path.Join(dir, name))
	return err == nil
}
