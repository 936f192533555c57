package form

import (
	"path"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/source"
)

// Project is the files around a program. Names are relative to the folder of Pulumi.yaml, use
// slashes, and may start with ../ as far as the enclosing repository reaches.
type Project interface {
	// Main returns the project's `main`, a file or folder, which is "." if it is not set.
	Main() string
	// Top returns the outermost folder that may be read.
	Top() string
	// Read returns a file. Its Path is the name without symbolic links.
	Read(name string) (*source.File, error)
	// List returns the files directly in a folder that end in one of the suffixes, and Walk those at
	// any depth, without dependencies and build output.
	List(dir string, suffixes ...string) ([]string, error)
	Walk(dir string, suffixes ...string) ([]string, error)
}

// Around returns a folder and those around it, as far as they may be read.
func Around(project Project, dir string) (dirs []string) {
	for top := project.Top(); len(dirs) < 32; dir = path.Join(dir, "..") {
		if dirs = append(dirs, dir); dir == top || strings.HasPrefix(dir, top+"/..") {
			break
		}
	}
	return dirs
}

// IsGeneratedSDK reports whether Pulumi generated the package in a folder.
func IsGeneratedSDK(project Project, dir string) bool {
	_, err := project.Read(path.Join(dir, "pulumi-plugin.json"))
	return err == nil
}

// IsDocument reports whether a file's name is that of JSON or YAML.
func IsDocument(name string) bool {
	return slices.Contains([]string{".json", ".yaml", ".yml"}, path.Ext(name))
}
