package cli

import (
	"cmp"
	"os"
	"path/filepath"

	"example.com/settle/diffengine"
	"example.com/settle/internal/base/paths"
)

const rulesName = ".settle.yaml"

// rulesNames has the other usual spelling too: passing over such a file would show what its rules call secret.
var rulesNames = []string{rulesName, ".settle.yml"}

// options returns where the rules, schemas and probe results are.
func (s sources) options() diffengine.Options {
	options := diffengine.Options{SchemaFiles: s.schemas, CacheDir: cacheDir()}
	var files []string
	if s.rules != "" {
		files = append(files, s.rules)
	}
	if file := s.nearestRulesFile(); isRegularFile(file) {
		files = append(append(files, file), rulesAbove(file)...)
	}
	if len(files) > 0 {
		options.RulesFile, options.OuterRules = files[0], files[1:]
	}
	return options
}

// rulesAbove returns the rules files in the folders above that of file, within its repository.
func rulesAbove(file string) (above []string) {
	dir := filepath.Dir(file)
	for top := cmp.Or(paths.Repository(dir), dir); dir != top; {
		if file, _ = nearestRules(filepath.Dir(dir)); file == "" {
			break
		}
		above, dir = append(above, file), filepath.Dir(file)
	}
	return above
}

// rulesFile returns the team's rules file: the one given, or else the nearest.
func (s sources) rulesFile() string { return cmp.Or(s.rules, s.nearestRulesFile()) }

// nearestRulesFile returns the nearest between the program's folder
// and the top of its repository, or else where a new one would go. Without a program, the search
// starts beside the first input, if that lies in the current folder or repository: elsewhere, a
// rules file may be anyone's.
func (s sources) nearestRulesFile() string {
	start := cmp.Or(s.program, ".")
	nearest, top := nearestRules(start)
	if s.program == "" && len(s.inputs) > 0 && isRegularFile(s.inputs[0]) {
		beside, _ := nearestRules(filepath.Dir(s.inputs[0]))
		if _, isInside := paths.Inside(top, beside); beside != "" && isInside {
			return beside
		}
	}
	return cmp.Or(nearest, filepath.Join(start, rulesName))
}

// nearestRules also returns the top of start's repository, which outside one is start itself.
func nearestRules(start string) (nearest, top string) {
	start, _ = filepath.Abs(start) // then nothing is found
	top = cmp.Or(paths.Repository(start), start)
	for dir := start; ; dir = filepath.Dir(dir) {
		for _, name := range rulesNames {
			if file := filepath.Join(dir, name); isRegularFile(file) {
				return file, top
			}
		}
		if dir == top {
			return "", top
		}
	}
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
