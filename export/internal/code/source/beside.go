package source

import (
	"io/fs"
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

// With no repository to bound it, the look around goes this many folders up, and at this many entries.
const mostLevels, mostEntries = 3, 10_000

var relativePath = lazy.Regexp(`"(?:\$\{[\w.()]+\}/)?(\.\.?/[^"$]*)`)

// WithNeighbours returns a folder that, if it lies in no repository, also reads the folders around it whose
// code leads into it, by a symbolic link or a relative path. Code is what ends in one of the suffixes.
func (f *Folder) WithNeighbours(suffixes ...string) *Folder {
	wider := *f
	if paths.Repository(f.top) == "" {
		wider.names, wider.beside = &Memo[string, string]{}, sync.OnceValue(func() []string { return f.findNeighbours(suffixes) })
	}
	return &wider
}

// Neighbours returns the names of the folders that WithNeighbours has added.
func (f *Folder) Neighbours() (names []string) {
	for _, dir := range f.beside() {
		names = append(names, f.Name(dir))
	}
	return names
}

// boundOf returns the folder that may be read in which an absolute name lies, or "".
func (f *Folder) boundOf(name string) string {
	if holds(f.top, name) {
		return f.top
	}
	for _, dir := range f.beside() {
		if holds(dir, name) {
			return dir
		}
	}
	return ""
}

// isCommon reports whether a folder holds all kinds of things, as it is or holds the home or the temporary folder.
func isCommon(dir string) bool {
	home, _ := os.UserHomeDir() // without one, the bounds hold
	return holds(dir, home) || holds(dir, os.TempDir())
}

// marksTop has the names that stand at the top of a repository: those of other version control, and of pipelines.
var marksTop = []string{
	".hg", ".svn", ".jj", ".sl", ".github", ".circleci", ".buildkite", ".gitlab-ci.yml", "azure-pipelines.yml", "bitbucket-pipelines.yml", "atlantis.yaml",
}

// projectAround returns the nearest folder at or above root that is the top of a repository without git, or that has a script or
// a Pulumi project which names root, or "".
func projectAround(root string) string {
	for dir, level := root, 0; level <= mostLevels && dir != filepath.Dir(dir) && !isCommon(dir); dir, level = filepath.Dir(dir), level+1 {
		entries, _ := os.ReadDir(dir) // what cannot be read shows nothing
		way, _ := paths.Inside(dir, root)
		if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
			switch name := entry.Name(); {
			case slices.Contains(marksTop, name):
				return true
			case level == 0:
				return false
			case entry.IsDir():
				return !holds(filepath.Join(dir, name), root) && reachesOver(filepath.Join(dir, name), way)
			default:
				return affix.Ends(name, scriptSuffixes...) && namesFolder(dir, name, way)
			}
		}) {
			return dir
		}
	}
	return ""
}

// BackendPath matches the start of the path of a file that is named for a backend, or lies in a folder that is.
const BackendPath = `(?:^|[-_./])backends?(?:[-_]configs?)?(?:/[^/]*|[-_.][^/]*)?`

var (
	isBackend     = lazy.Regexp(`(?i)\.tfbackend$|` + BackendPath + `\.(?:hcl|conf|config|tfvars)$`)
	holdsSettings = lazy.Regexp(`(?i)^(?:backends?|envs?|environments?|configs?|vars|tfvars)(?:[-_][^/]*)?(?:/[^/]*)?$`)
)

// IsBackend reports whether a path is that of a file with a backend's settings.
func IsBackend(name string) bool { return isBackend().MatchString(name) }

// backendsAround returns the folder above root if it has a backend's settings, itself or in a folder of settings, or "".
func backendsAround(root string) string {
	dir := filepath.Dir(root)
	if dir == filepath.Dir(dir) || isCommon(dir) {
		return ""
	}
	found := ""
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error { // what cannot be read shows nothing
		switch {
		case err != nil || name == ".":
		case entry.IsDir() && (name == filepath.Base(root) || !holdsSettings().MatchString(name)):
			return fs.SkipDir
		case !entry.IsDir() && IsBackend(name):
			found = dir
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// reachesOver reports whether dir is a Pulumi project with a file that has a path into a folder, given by the way from dir's parent.
func reachesOver(dir, way string) bool {
	entries, _ := os.ReadDir(dir) // what cannot be read shows nothing
	isProject := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return slices.Contains(paths.PulumiFiles, entry.Name()) })
	return isProject && slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		text, _ := readRegular(os.DirFS(dir), entry.Name()) // as above
		return slices.ContainsFunc(pathWord().FindAllString(string(text), -1), func(word string) bool {
			return strings.HasPrefix(word+"/", "../"+filepath.ToSlash(way)+"/")
		})
	})
}

// namesFolder reports whether a script in dir has the way from there to a folder as a word.
func namesFolder(dir, script, way string) bool {
	text, _ := readRegular(os.DirFS(dir), script) // what cannot be read shows nothing
	return slices.ContainsFunc(pathWord().FindAllString(string(text), -1), func(word string) bool {
		return path.Clean("/"+word) == "/"+filepath.ToSlash(way)
	})
}

// findNeighbours looks at the nearest folders first, and not above the home or the temporary folder.
func (f *Folder) findNeighbours(suffixes []string) (found []string) {
	inner, seen := f.top, 0
	for level := range mostLevels {
		outer := filepath.Dir(inner)
		if outer == filepath.Dir(outer) || level > 0 && isCommon(outer) {
			break
		}
		for queue := []string{outer}; len(queue) > 0 && seen < mostEntries; queue = queue[1:] {
			entries, _ := os.ReadDir(queue[0]) // what cannot be read shows nothing
			if seen += len(entries); f.isUsedBy(queue[0], entries, suffixes) {
				found = append(found, queue[0])
			}
			for _, entry := range entries {
				if dir := filepath.Join(queue[0], entry.Name()); entry.IsDir() && dir != inner && entry.Name()[0] != '.' && entry.Name() != "node_modules" {
					queue = append(queue, dir)
				}
			}
		}
		inner = outer
	}
	return found
}

func (f *Folder) isUsedBy(dir string, entries []fs.DirEntry, suffixes []string) bool {
	leadsIn := func(name string) bool {
		target, err := filepath.EvalSymlinks(filepath.Join(dir, name))
		return err == nil && holds(f.top, target)
	}
	isCode := func(entry fs.DirEntry) bool { return affix.Ends(entry.Name(), suffixes...) }
	return slices.ContainsFunc(entries, isCode) && slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if entry.Type() == fs.ModeSymlink && leadsIn(entry.Name()) {
			return true
		}
		if !isCode(entry) {
			return false
		}
		code, _ := readRegular(os.DirFS(dir), entry.Name()) // what cannot be read shows nothing
		return slices.ContainsFunc(relativePath().FindAllSubmatch(code, -1), func(match [][]byte) bool { return leadsIn(string(match[1])) })
	})
}
