package cli

import (
	"cmp"
	"os"
	"path/filepath"

	"example.com/settle/diffengine"
)

const rulesName = ".settle.yaml"

// options returns where the rules, schemas and probe results are.
func (s sources) options() diffengine.Options {
	options := diffengine.Options{SchemaFiles: s.schemas, CacheDir: cacheDir()}
	if file := s.rulesFile(); s.rules != "" || isRegularFile(file) {
		options.RulesFile = file
	}
	return options
}

// rulesFile returns the team's rules file: the one given, or the nearest between the program's
// folder and the top of its repository, or else where a new one would go.
func (s sources) rulesFile() string {
	if s.rules != "" {
		return s.rules
	}
	start := cmp.Or(s.program, ".")
	nearest := ""
	for dir, _ := filepath.Abs(start); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if file := filepath.Join(dir, rulesName); nearest == "" && isRegularFile(file) {
			nearest = file
		}
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return cmp.Or(nearest, filepath.Join(start, rulesName))
		}
	}
	return filepath.Join(start, rulesName) // outside a repository, a folder above may be anyone's
}

// cacheDir returns settle's cache folder, or "" if the user has none.
func cacheDir() string {
	if dir := os.Getenv("SETTLE_CACHE_DIR"); dir != "" {
		return dir
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(dir, "settle")
}
