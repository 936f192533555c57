// Package source reads a program's files without ever leaving its repository, says which of them
// may be written, and changes a file's bytes by splices.
package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/paths"
)

// maxFileSize is far above any program that people write or generate.
const maxFileSize = 64 << 20

// ErrOutside is the cause when a name leads out of all that may be read.
var ErrOutside = errors.New("it lies outside the program's folder and its repository")

// Folder is a program's folder. Names are relative to it, use slashes and may start with "../".
// They may come from anywhere: no name or symbolic link reads anything outside Top and the Neighbours.
// It is safe for concurrent use, and holds nothing open.
type Folder struct {
	// All three are absolute and without symbolic links. Reading stays in top, and writing in root.
	dir, root, top string
	files          *Memo[string, *File]
	names          *Memo[string, string]
	edited         map[string]*File
	beside         func() []string // the neighbours, absolute and without symbolic links
	scripts        func() []*File
	naming         func() []*File
	leftOut        func() []string
	absentPaths    func() map[string]string
	renderings     func() []rendering
	mentions       func() index
	uses           *Memo[string, []mention]
}

// Open checks that dir is a folder, and that root, if given, is one around it. It reads nothing yet.
func Open(dir, root string) (*Folder, error) {
	f := &Folder{files: &Memo[string, *File]{}, names: &Memo[string, string]{}, uses: &Memo[string, []mention]{}, beside: func() []string { return nil }}
	var err error
	if f.dir, err = realFolder(dir); err != nil {
		return nil, err
	}
	if f.root = f.dir; root != "" {
		if f.root, err = realFolder(root); err != nil {
			return nil, err
		}
	}
	if !holds(f.root, f.dir) {
		return nil, fmt.Errorf("%s is not inside --root %s", dir, root)
	}
	if f.top = paths.Repository(f.root); f.top == "" {
		f.top = cmp.Or(projectAround(f.root), backendsAround(f.root), f.root)
	}
	f.scripts, f.renderings, f.leftOut = sync.OnceValue(f.findScripts), sync.OnceValue(f.findRenderings), sync.OnceValue(f.findLeftOut)
	f.absentPaths, f.mentions, f.naming = sync.OnceValue(f.findAbsentPaths), sync.OnceValue(f.findMentions), sync.OnceValue(f.findNamingTerraform)
	return f, nil
}

func realFolder(dir string) (string, error) {
	resolved, err := paths.Real(dir)
	if err != nil {
		return "", fmt.Errorf("%s: %w", dir, paths.Cause(err))
	}
	if info, err := os.Stat(resolved); err != nil || !info.IsDir() {
		return "", fmt.Errorf("%s is a file, not a folder", dir)
	}
	return resolved, nil
}

func holds(dir, name string) bool {
	_, ok := paths.Inside(dir, name)
	return ok
}

// With returns the folder as it is once the files have the given content.
func (f *Folder) With(files ...*File) *Folder {
	after := *f
	after.edited = map[string]*File{}
	maps.Copy(after.edited, f.edited)
	for _, file := range files {
		after.edited[file.Path] = file
	}
	return &after
}

// Abs returns a name as the system spells it. An absolute name stays as it is.
func (f *Folder) Abs(name string) string {
	if name = filepath.FromSlash(name); filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(f.dir, name)
}

// Name returns the name of an absolute path.
func (f *Folder) Name(absolute string) string {
	name, _ := filepath.Rel(f.dir, absolute) // both are absolute
	return filepath.ToSlash(name)
}

// Top returns the name of the outermost folder that may be read: the repository, with or without git, or else the root.
func (f *Folder) Top() string { return f.Name(f.top) }

// Resolve returns the one name that a file or folder has once symbolic links are followed.
func (f *Folder) Resolve(name string) (string, error) {
	if len(f.edited) > 0 && f.edited[path.Clean(name)] != nil {
		return path.Clean(name), nil // it may be new
	}
	return f.names.Get(name, func() (string, error) {
		target, err := filepath.EvalSymlinks(f.Abs(name))
		switch {
		case err != nil && f.boundOf(f.Abs(name)) != "":
			return "", fmt.Errorf("%s: %w", name, paths.Cause(err))
		case err != nil || f.boundOf(target) == "":
			return "", fmt.Errorf("%s: %w", name, ErrOutside)
		}
		return f.Name(target), nil
	})
}

// Read returns a file, which is read only the first time. All names of one file give the same
// *File, whose Path is the resolved name.
func (f *Folder) Read(name string) (*File, error) {
	resolved, err := f.Resolve(name)
	if err != nil {
		return nil, err
	}
	if file, ok := f.edited[resolved]; ok {
		return file, nil
	}
	return f.files.Get(resolved, func() (*File, error) {
		content, err := within(f, resolved, readRegular)
		if err != nil {
			return nil, err
		}
		return Decode(resolved, content), nil
	})
}

func readRegular(root fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(root, name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > maxFileSize:
		return nil, fmt.Errorf("it is larger than %d MiB", maxFileSize>>20)
	default:
		return fs.ReadFile(root, name)
	}
}

// List returns the sorted names of the files directly in dir that end in one of the suffixes.
// Hidden files are left out. The program's folder is ".".
func (f *Folder) List(dir string, suffixes ...string) ([]string, error) {
	return f.find(dir, suffixes, false, func(string) bool { return false })
}

// Walk is List at any depth. It skips the folders that IsHidden reports, installed dependencies and
// build output, and does not follow links to folders.
func (f *Folder) Walk(dir string, suffixes ...string) ([]string, error) {
	return f.find(dir, suffixes, false, func(dir string) bool {
		return !f.IsHidden(dir) && !f.isInstalled(dir) && !f.isBuilt(dir)
	})
}

// Search is Walk for signs of how the program is run, which any tool may keep under a hidden name.
// Of hidden folders it skips only those that hold caches or copies.
func (f *Folder) Search(dir string, suffixes ...string) ([]string, error) {
	return f.find(dir, suffixes, true, func(dir string) bool {
		return (!f.IsHidden(dir) || !holdsCopies().MatchString(path.Base(dir))) && !f.isInstalled(dir) && !f.isBuilt(dir) && !f.isHiddenCheckout(dir)
	})
}

var holdsCopies = lazy.Regexp(`(?i)cache|history|backup|trash|worktree|^\.(?:te?mp|bak|old|terraform.*|external_modules|tox|nox|yarn|npm|pnpm.*|direnv|devbox|gradle|m2|cargo|next|nuxt|hg|svn|jj)$`)

// isHiddenCheckout reports whether dir is another working tree, in or below a hidden folder.
func (f *Folder) isHiddenCheckout(dir string) bool {
	inTop, _ := paths.Inside(f.top, f.Abs(dir))
	return strings.Contains("/"+filepath.ToSlash(inTop), "/.") && f.Abs(dir) != f.dir && f.has(dir, ".git")
}

// holdsDeployment matches the hidden folders in which teams keep code for infrastructure.
var holdsDeployment = lazy.Regexp(`^\.(?:infra\w*|deploy\w*|(?:dev)?ops|iac|cloud|aws|azure|gcp|ci|cicd|tf|(?:tf)?vars|envs?|environments)$`)

// IsHidden reports whether a walk from further up skips the folder for its name.
func (f *Folder) IsHidden(dir string) bool {
	base := filepath.Base(f.Abs(dir))
	return strings.HasPrefix(base, ".") && !holdsDeployment().MatchString(base)
}

func (f *Folder) find(dir string, suffixes []string, hiddenFiles bool, enter func(dir string) bool) ([]string, error) {
	start, err := f.Resolve(dir)
	if err != nil {
		return nil, err
	}
	top := f.boundOf(f.Abs(start))
	return within(f, start, func(root fs.FS, start string) (names []string, err error) {
		err = fs.WalkDir(root, start, func(inTop string, entry fs.DirEntry, err error) error {
			if inTop == start {
				return err
			}
			wanted := affix.Ends(inTop, suffixes...)
			switch {
			case err != nil || entry.IsDir() && !enter(f.Name(filepath.Join(top, inTop))):
				return fs.SkipDir
			case !entry.IsDir() && wanted && (hiddenFiles || !strings.HasPrefix(entry.Name(), ".")):
				names = append(names, f.Name(filepath.Join(top, inTop)))
			}
			return nil
		})
		for name := range f.edited {
			if f.Abs(path.Dir(name)) == filepath.Join(top, start) && affix.Ends(name, suffixes...) {
				names = append(names, name) // it may be new
			}
		}
		slices.Sort(names)
		return slices.Compact(names), err
	})
}

// within runs use under os.Root, which holds even if a link is swapped after Resolve.
func within[T any](f *Folder, name string, use func(root fs.FS, name string) (T, error)) (result T, err error) {
	top := f.boundOf(f.Abs(name))
	root, err := os.OpenRoot(top)
	if err == nil {
		defer root.Close()
		inTop, _ := filepath.Rel(top, f.Abs(name)) // it has been resolved
		result, err = use(root.FS(), filepath.ToSlash(inTop))
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", name, paths.Cause(err))
	}
	return result, err
}
