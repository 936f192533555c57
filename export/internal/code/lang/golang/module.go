package golang

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"example.com/settle/export/internal/code/lang/form"
)

// module is the go.mod that governs a file.
type module struct {
	dir string
	// local gives the folders of the modules whose source is the program's own, and versions those of the rest.
	local, versions map[string]string
}

// nearest returns the folder and content of the first file of that name in dir or around it.
func nearest(project form.Project, dir, name string) (string, []byte) {
	for range 16 {
		if file, err := project.Read(path.Join(dir, name)); err == nil {
			return dir, file.Bytes[file.Start():]
		}
		dir = path.Join(dir, "..")
	}
	return "", nil
}

func moduleOf(project form.Project, file string) *module {
	m := &module{local: map[string]string{}, versions: map[string]string{}}
	if project == nil {
		return m
	}
	var text []byte
	m.dir, text = nearest(project, path.Dir(file), "go.mod")
	parsed, err := modfile.Parse("go.mod", text, nil)
	if err != nil || parsed.Module == nil {
		return m
	}
	m.local[parsed.Module.Mod.Path] = m.dir
	for _, required := range parsed.Require {
		m.versions[required.Mod.Path] = required.Mod.Version
	}
	for _, replaced := range parsed.Replace {
		if delete(m.versions, replaced.Old.Path); replaced.New.Version == "" && !filepath.IsAbs(replaced.New.Path) {
			m.local[replaced.Old.Path] = path.Join(m.dir, filepath.ToSlash(replaced.New.Path))
		}
	}
	dir, text := nearest(project, m.dir, "go.work")
	if work, err := modfile.ParseWork("go.work", text, nil); err == nil {
		for _, use := range work.Use {
			if used, err := project.Read(path.Join(dir, use.Path, "go.mod")); err == nil {
				m.local[modfile.ModulePath(used.Bytes)] = path.Join(dir, use.Path)
			}
		}
	}
	return m
}

// find returns the module that an import belongs to, and the rest of its path.
func (m *module) find(importPath string) (name, rest string) {
	for name = importPath; name != "." && name != "/"; name = path.Dir(name) {
		if m.local[name] != "" || m.versions[name] != "" {
			return name, strings.TrimPrefix(importPath, name)
		}
	}
	return "", ""
}

func sources(project form.Project, dir string) []string {
	names, _ := project.List(dir, ".go") // a folder that cannot be read has none
	return slices.DeleteFunc(names, func(name string) bool {
		return strings.HasSuffix(name, "_test.go") || strings.HasPrefix(path.Base(name), "_")
	})
}

func entry(project form.Project) ([]string, error) {
	dir := path.Clean(project.Main())
	if strings.HasSuffix(dir, ".go") {
		dir = path.Dir(dir)
	}
	names := sources(project, dir)
	if len(names) == 0 {
		return nil, fmt.Errorf("the program starts in the folder %s, which has no Go file", dir)
	}
	return names, nil
}

func resolve(project form.Project, from, importPath string) ([]string, bool) {
	if strings.HasPrefix(importPath, "pulumi/") || importPath == "pulumi" {
		return nil, false
	}
	m := moduleOf(project, from)
	name, rest := m.find(importPath)
	if m.local[name] == "" {
		return nil, false
	}
	dir := path.Join(m.local[name], rest)
	for _, around := range []string{".", "..", "../.."} {
		if form.IsGeneratedSDK(project, path.Join(dir, around)) {
			return nil, false
		}
	}
	names := sources(project, dir)
	return names, len(names) > 0
}
