// Package source is what the editors of all languages share: reading a program's folder without
// ever leaving it, and changing a file's bytes by splices.
package source

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// maxFileSize is far above any program that people write or generate.
const maxFileSize = 64 << 20

// ErrOutside is the cause when a name leads out of the program's folder.
var ErrOutside = errors.New("it lies outside the program's folder")

// Folder is a program's folder. Names are relative to it and use slashes. They may come from
// anywhere: no name, `..` or symbolic link reads anything outside it. It is safe for concurrent
// use, and holds nothing open.
type Folder struct {
	dir   string // absolute, without symbolic links
	files Memo[string, *File]
}

// Open checks that dir is a folder. It reads nothing yet.
func Open(dir string) (*Folder, error) {
	info, err := os.Stat(dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, cause(err))
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("%s is a file, not a folder", dir)
	}
	resolved, err := filepath.Abs(dir)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, cause(err))
	}
	return &Folder{dir: resolved}, nil
}

// Resolve returns the one name that a file or folder has once symbolic links are followed.
func (f *Folder) Resolve(name string) (string, error) {
	local := filepath.FromSlash(path.Clean(name))
	if !filepath.IsLocal(local) {
		return "", fmt.Errorf("%s: %w", name, ErrOutside)
	}
	target, err := filepath.EvalSymlinks(filepath.Join(f.dir, local))
	if err != nil {
		return "", fmt.Errorf("%s: %w", name, cause(err))
	}
	inside, err := filepath.Rel(f.dir, target)
	if err != nil || !filepath.IsLocal(inside) {
		return "", fmt.Errorf("%s: %w", name, ErrOutside)
	}
	return filepath.ToSlash(inside), nil
}

// Read returns a file, which is read only the first time. All names of one file give the same
// *File, whose Path is the resolved name.
func (f *Folder) Read(name string) (*File, error) {
	resolved, err := f.Resolve(name)
	if err != nil {
		return nil, err
	}
	return f.files.Get(resolved, func() (*File, error) {
		content, err := within(f, resolved, readRegular)
		if err != nil {
			return nil, err
		}
		return NewFile(resolved, content), nil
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
// Hidden files are left out. The top folder is ".".
func (f *Folder) List(dir string, suffixes ...string) ([]string, error) {
	return f.find(dir, suffixes, func(string) bool { return false })
}

// Walk is List at any depth. It skips hidden folders, installed dependencies and build output, and
// does not follow links to folders.
func (f *Folder) Walk(dir string, suffixes ...string) ([]string, error) {
	return f.find(dir, suffixes, f.holdsOwnCode)
}

func (f *Folder) find(dir string, suffixes []string, enter func(dir string) bool) ([]string, error) {
	top, err := f.Resolve(dir)
	if err != nil {
		return nil, err
	}
	return within(f, top, func(root fs.FS, top string) (names []string, err error) {
		err = fs.WalkDir(root, top, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || name == top:
				return err
			case entry.IsDir() && !enter(name):
				return fs.SkipDir
			case !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && hasAnySuffix(name, suffixes):
				names = append(names, name)
			}
			return nil
		})
		slices.Sort(names)
		return names, err
	})
}

func hasAnySuffix(name string, suffixes []string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

func (f *Folder) holdsOwnCode(dir string) bool {
	switch base := path.Base(dir); base {
	case "node_modules", "vendor", "venv", "site-packages", "__pycache__", "bin", "obj", "dist", "target":
		return false
	default:
		_, err := f.Resolve(path.Join(dir, "pyvenv.cfg")) // marks a virtual environment of any name
		return !strings.HasPrefix(base, ".") && err != nil
	}
}

// within runs use under os.Root, which holds even if a link is swapped after Resolve.
func within[T any](f *Folder, name string, use func(root fs.FS, name string) (T, error)) (result T, err error) {
	root, err := os.OpenRoot(f.dir)
	if err == nil {
		defer root.Close()
		result, err = use(root.FS(), name)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", name, cause(err))
	}
	return result, err
}

// cause drops the system call and the absolute path from an error.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// Memo computes each key's value once, however many goroutines ask. The zero Memo is ready.
type Memo[K comparable, V any] struct {
	mutex  sync.Mutex
	values map[K]func() (V, error)
}

// Get returns what compute returned when key was first asked for.
func (m *Memo[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	m.mutex.Lock()
	get, ok := m.values[key]
	if !ok {
		if m.values == nil {
			m.values = map[K]func() (V, error){}
		}
		get = sync.OnceValues(compute)
		m.values[key] = get
	}
	m.mutex.Unlock()
	return get()
}
