package engine

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/settle/internal/base/paths"
)

// This file has the engine load a workspace's own packages from the copy, where the edits are.

const nodeModules = "node_modules"

// copyOf returns where the copy has what path leads to, if that is the user's own code under root.
func copyOf(path, root, into string) (string, bool) {
	destination, err := filepath.EvalSymlinks(path)
	inside, ok := paths.Inside(root, destination)
	if err != nil || !ok || slices.Contains(strings.Split(filepath.ToSlash(inside), "/"), nodeModules) {
		return "", false
	}
	return below(into, destination), true
}

// linkInstalled links target to path. In a node_modules, the links to a workspace's own packages
// are led to their copies, since the engine would otherwise run those without the edits.
func linkInstalled(path, target, root, into string) error {
	if filepath.Base(path) != nodeModules || !holdsOwnPackage(path, root, into) {
		return os.Symlink(path, target)
	}
	return linkPackages(path, target, root, into)
}

// holdsOwnPackage takes a node_modules, or a scope in one.
func holdsOwnPackage(dir, root, into string) bool {
	return slices.ContainsFunc(namesIn(dir), func(name string) bool {
		_, own := copyOf(filepath.Join(dir, name), root, into)
		return own || name[0] == '@' && holdsOwnPackage(filepath.Join(dir, name), root, into)
	})
}

func linkPackages(dir, target, root, into string) error {
	if err := os.Mkdir(target, 0o700); err != nil {
		return err
	}
	for _, name := range namesIn(dir) {
		from, to := filepath.Join(dir, name), filepath.Join(target, name)
		var err error
		if copied, own := copyOf(from, root, into); own {
			err = os.Symlink(copied, to)
		} else if name[0] == '@' {
			err = linkPackages(from, to, root, into)
		} else {
			err = os.Symlink(from, to)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// pythonPath returns the variable, if one is needed, with which the project in the user's folder dir
// imports the copies of the folders under root that PYTHONPATH or an editable install names.
func pythonPath(dir, root, into string) []string {
	folders, led := filepath.SplitList(os.Getenv("PYTHONPATH")), false
	for i, folder := range folders {
		if copied, own := copyOf(folder, root, into); own && filepath.IsAbs(folder) {
			folders[i], led = copied, true
		}
	}
	for _, folder := range editableInstalls(environmentOf(dir)) {
		if copied, own := copyOf(folder, root, into); own {
			folders, led = append(folders, copied), true
		}
	}
	if !led {
		return nil
	}
	return []string{"PYTHONPATH=" + strings.Join(folders, string(filepath.ListSeparator))}
}

// environmentOf returns a project's virtual environment: the one that it names, the active one, or uv's.
func environmentOf(dir string) string {
	if named := paths.ProjectIn(dir).Runtime.Options.Virtualenv; filepath.IsAbs(named) {
		return named
	} else if named != "" {
		return filepath.Join(dir, named)
	}
	if active := os.Getenv("VIRTUAL_ENV"); active != "" {
		return active
	}
	for !exists(filepath.Join(dir, ".venv")) && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
	}
	return filepath.Join(dir, ".venv")
}

// editableInstalls returns the folders from which a virtual environment imports packages in place.
// A .pth file lists them, and a finder of setuptools maps each package to its own folder.
func editableInstalls(environment string) (folders []string) {
	sites := []string{filepath.Join(environment, "Lib", "site-packages")}
	for _, version := range namesIn(filepath.Join(environment, "lib")) {
		sites = append(sites, filepath.Join(environment, "lib", version, "site-packages"))
	}
	mapping, entry := regexp.MustCompile(`(?m)^MAPPING\b.*`), regexp.MustCompile(`'(\w+)': '([^']+)'`)
	for _, site := range sites {
		for _, name := range namesIn(site) {
			if filepath.Ext(name) != ".pth" && !strings.HasPrefix(name, "__editable__") {
				continue
			}
			text, _ := os.ReadFile(filepath.Join(site, name)) // nor could Python
			for line := range strings.Lines(string(text)) {
				if line = strings.TrimSpace(line); filepath.IsAbs(line) {
					folders = append(folders, line)
				}
			}
			for _, match := range entry.FindAllStringSubmatch(string(mapping.Find(text)), -1) {
				if filepath.Base(match[2]) == match[1] {
					folders = append(folders, filepath.Dir(match[2]))
				}
			}
		}
	}
	return folders
}
