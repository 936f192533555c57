package catalog

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
)

// Cache keeps the results of probes as providers/PREFIX/SHA256.zip below Dir, and what was last learned
// from source as providers/PREFIX/source.zip. A review thus opens only the archives of the providers in
// its input. With no Dir, it keeps nothing.
type Cache struct{ Dir string }

func (c Cache) root() string { return filepath.Join(c.Dir, "providers") }

// Prepare makes the cache's folder, so that a probe fails before its work rather than after.
func (c Cache) Prepare() error {
	if c.Dir == "" {
		return nil
	}
	if err := os.MkdirAll(c.root(), 0o755); err != nil {
		return fmt.Errorf("the cache cannot be written (%w); set SETTLE_CACHE_DIR to a folder that can", err)
	}
	return nil
}

// Load returns what was learned of the binary with the given hash. A damaged archive counts as none,
// so that the next probe replaces it.
func (c Cache) Load(sha256 string) map[string]*Facts {
	types := map[string]*Facts{}
	for _, path := range c.glob("*/" + sha256 + ".zip") {
		if data, err := readArchiveFile(path); err == nil {
			if p, err := ReadArchive(data); err == nil {
				maps.Copy(types, p.Types)
			}
		}
	}
	return types
}

// Save adds p's types to what the cache holds of its binary, and makes that binary the one that
// reviews prefer. Facts from source take the place of those from any other source.
func (c Cache) Save(p *Provider) error {
	if c.Dir == "" || len(p.Types) == 0 {
		return nil
	}
	name, types := "source", map[string]*Facts{}
	if !p.Learned {
		name, types = p.SHA256, c.Load(p.SHA256)
	}
	maps.Copy(types, p.Types)
	byPrefix := map[string]*Provider{}
	for typ, facts := range types {
		prefix := TypePrefix(typ)
		if !isIdentifier(typ) || prefix == "" {
			return fmt.Errorf("%q is not the name of a resource type", typ)
		}
		if byPrefix[prefix] == nil {
			byPrefix[prefix] = &Provider{Stamp: p.Stamp, Types: map[string]*Facts{}}
		}
		byPrefix[prefix].Types[typ] = facts
	}
	var failures []error
	for prefix, part := range byPrefix {
		failures = append(failures, part.Write(filepath.Join(c.root(), prefix, name+".zip")))
	}
	return errors.Join(failures...)
}

// newestFirst returns the archives of the types with a prefix, the last one saved first.
func (c Cache) newestFirst(prefix string) []string {
	if !isIdentifier(prefix) {
		return nil
	}
	paths := c.glob(prefix + "/*.zip")
	saved := map[string]time.Time{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			saved[path] = info.ModTime()
		}
	}
	slices.SortStableFunc(paths, func(a, b string) int { return saved[b].Compare(saved[a]) })
	return paths
}

func (c Cache) glob(pattern string) []string {
	if c.Dir == "" {
		return nil
	}
	paths, _ := fs.Glob(os.DirFS(c.root()), pattern) // the patterns are well formed
	for i, path := range paths {
		paths[i] = filepath.Join(c.root(), filepath.FromSlash(path))
	}
	return paths
}

func readArchiveFile(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file")
	case info.Size() > maxArchiveSize:
		return nil, errArchiveSize
	}
	return os.ReadFile(path)
}

func openArchiveFile(path string) (*archive, error) {
	data, err := readArchiveFile(path)
	if err != nil {
		return nil, err
	}
	return openArchive(bytes.NewReader(data), int64(len(data)))
}

// isIdentifier reports whether name could be a Terraform type, and so is safe in a file's name.
func isIdentifier(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '_' && r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}
