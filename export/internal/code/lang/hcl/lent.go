package hcl

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/lazy"
)

// maxSpellings limits the paths for which one word of a script may stand.
const maxSpellings = 64

var (
	// varFileInput and folderInput match what a pipeline's action takes, from the top of the repository.
	varFileInput = lazy.Regexp(`^[\s-]*var[-_]files?: *` + scriptWord)
	folderInput  = lazy.Regexp(`^[\s-]*path: *` + scriptWord)
	// placesVarFile captures the sources and the target of a command that makes a var file.
	placesVarFile = lazy.Regexp(`\b(?:cp|cat|ln|Copy-Item) (.*)[\s>]["']?([^\s"'>]*\.tfvars(?:\.json)?)["']?\s*$`)
	anyWord       = lazy.Regexp(scriptWord)
	loopValues    = lazy.Regexp(`\bfor (\w+) in ([^;\n]+)`)
	shellHole     = lazy.Regexp(`\$+(?:\{\{\s*([\w.-]+).*?\}\}|\{(\w+)[^}]*\}|\((\w+)\)|(\w+))`)
)

// lentVarFiles finds, for each var file, the folders of configuration to which a script hands it, or a copy of it.
func (r *repository) lentVarFiles(folder *source.Folder) (lent map[string][]string) {
	dirs := newPathIndex(folder, slices.Collect(maps.Keys(r.uses)))
	files := newPathIndex(folder, slices.AppendSeq(slices.Clone(r.varFiles), maps.Keys(r.varFileNames)))
	for _, file := range folder.Scripts() {
		text := scriptComment().ReplaceAllString(file.Text(file.Start(), len(file.Bytes)), "")
		if !strings.Contains(text, "-var-file") && !strings.Contains(text, ".tfvars") {
			continue
		}
		s := newLender(folder, file.Path, text)
		for _, l := range s.loans() {
			borrowers := s.find(dirs, s.starts, l.dir)
			if owner := r.owner(file.Path); l.dir == "." {
				borrowers = slices.DeleteFunc([]string{owner}, func(dir string) bool { return dir == "" })
			}
			for _, dir := range borrowers {
				from := []string{dir}
				if l.isFromStart {
					from = append(from, s.starts...)
				}
				for _, name := range s.find(files, from, l.file) {
					if !slices.Contains(lent[name], dir) {
						put(&lent, name, append(lent[name], dir))
					}
				}
			}
		}
	}
	return lent
}

// lender is a script that may hand var files to root modules.
type lender struct {
	runs
	folder *source.Folder
	// starts has the folders from which it may be run.
	starts []string
}

// loan has a script's words for a root module's folder and for a var file that this gets.
type loan struct {
	dir, file string
	// isFromStart says that the file's path may start where the script does, as well as in that folder.
	isFromStart bool
}

func newLender(folder *source.Folder, name, text string) lender {
	s := lender{runs{text: text, values: map[string][]string{}}, folder, []string{folder.Top(), path.Dir(name)}}
	for _, match := range assigns().FindAllStringSubmatch(text, -1) {
		s.values[match[1]] = append(s.values[match[1]], strings.TrimSpace(match[2]))
	}
	for _, match := range loopValues().FindAllStringSubmatch(text, -1) {
		s.values[match[1]] = append(s.values[match[1]], captures(anyWord(), match[2])...)
	}
	return s
}

// loans pairs a relative path with each folder that the script enters, since a pipeline may name that after
// the command, and any other with the last one. A variable that picks both gives each folder its own file.
func (s lender) loans() (loans []loan) {
	entered, here := othersThan("", append(captures(entersFolder(), s.text), ".")), "."
	for _, line := range endsCommand().Split(continued().ReplaceAllString(s.text, " $1"), -1) {
		for _, dir := range append(captures(entersFolder(), line), captures(folderInput(), line)...) {
			here = dir
		}
		for _, word := range captures(picksVarFile(), line) {
			isAnchored := slices.ContainsFunc(s.spellings(word), func(p string) bool { return strings.HasPrefix(p, "*/") })
			for _, dir := range entered {
				loans = append(loans, loan{dir, word, dir == here && isAnchored})
			}
		}
		for _, word := range captures(varFileInput(), line) {
			loans = append(loans, loan{here, word, true})
		}
		if match := placesVarFile().FindStringSubmatch(line); match != nil && isAutomatic(match[2]) {
			for _, word := range captures(anyWord(), match[1]) {
				loans = append(loans, loan{path.Dir(match[2]), word, true}, loan{path.Join(here, path.Dir(match[2])), word, true})
			}
		}
	}
	seen := map[loan]bool{}
	return slices.DeleteFunc(loans, func(l loan) bool {
		if seen[l] {
			return true
		}
		seen[l] = true
		picksDir := s.variables([]string{l.dir})
		return slices.ContainsFunc(s.variables([]string{l.file}), func(name string) bool { return slices.Contains(picksDir, name) })
	})
}

// spellings returns the patterns for which a word may stand, with a * for each part that the script does not spell.
func (s lender) spellings(word string) (patterns []string) {
	for open, steps := []string{word}, 0; len(open) > 0; open, steps = open[1:], steps+1 {
		at := shellHole().FindStringSubmatchIndex(open[0])
		if at == nil || steps >= maxSpellings {
			patterns = append(patterns, shellHole().ReplaceAllString(open[0], "*"))
			continue
		}
		name := string(shellHole().ExpandString(nil, "$1$2$3$4", open[0], at))
		values := s.values[withoutContext(name)]
		if len(values) == 0 || len(values) > maxSpellings || isEnvironment().MatchString(name) ||
			slices.ContainsFunc(values, func(value string) bool {
				return value == "" || strings.ContainsAny(value, " [") || strings.HasSuffix(value, "$(")
			}) {
			values = []string{"*"}
		}
		for _, value := range values {
			open = append(open, open[0][:at[0]]+value+open[0][at[1]:])
		}
	}
	return patterns
}

// find returns the names that a word may mean from one of the folders. A variable at its start may stand for that folder.
func (s lender) find(among pathIndex, from []string, word string) (found []string) {
	for _, pattern := range s.spellings(word) {
		for _, dir := range from {
			for _, spelled := range slices.Compact([]string{pattern, strings.TrimPrefix(pattern, "*/")}) {
				whole := path.Join(dir, spelled)
				if resolved, err := s.folder.Resolve(whole); err == nil {
					whole = resolved
				}
				found = append(found, among.matching(s.folder.Abs(whole))...)
			}
		}
	}
	return slices.Compact(found)
}

// pathIndex has names by their absolute paths, and those in order.
type pathIndex struct {
	names  map[string]string
	sorted []string
}

func newPathIndex(folder *source.Folder, names []string) pathIndex {
	p := pathIndex{names: map[string]string{}}
	for _, name := range names {
		p.names[folder.Abs(name)] = name
	}
	p.sorted = slices.Sorted(maps.Keys(p.names))
	return p
}

// matching returns the names whose paths fit a pattern, which is literal up to its first *.
func (p pathIndex) matching(pattern string) (names []string) {
	start, _, _ := strings.Cut(pattern, "*")
	for i, _ := slices.BinarySearch(p.sorted, start); i < len(p.sorted) && strings.HasPrefix(p.sorted[i], start); i++ {
		if fits, _ := filepath.Match(pattern[len(start):], p.sorted[i][len(start):]); fits { // a bad pattern fits nothing
			names = append(names, p.names[p.sorted[i]])
		}
	}
	return names
}
