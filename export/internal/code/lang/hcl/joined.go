package hcl

import (
	"path"
	"slices"
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
)

// Whatever tool runs another environment, some file joins that one's name with the root module's folder or variables.

var (
	// isSettings matches the names of data files and templates, perhaps encrypted. Prose and programs are neither.
	isSettings = lazy.Regexp(`\.(?:ya?ml|json|toml|hcl|tm|cue|jsonnet|ini|conf|cfg|properties|env|j2|jinja2?|(?:tf)?tm?pl|erb)(?:\.(?:enc|encrypted|gpg|asc|age|sops|vault))?$|^\.env(?:rc)?[.-]`)
	// setting matches a line that gives a key a value, and captures the indent, the key and the value.
	setting = lazy.Regexp(`(?m)^([ \t{-]*)(?:export )?"?(?:TF_VAR_)?([\w-]+)"?[ \t]*[=:][ \t]*(.*)`)
	// isNaming matches the keys whose value may be an environment's name.
	isNaming     = lazy.Regexp(`(?i)^(?:metadata|name|namespace|value|workspace|env|environment)$`)
	nextDocument = lazy.Regexp(`(?m)^---`)
	namesVarFile = lazy.Regexp(`\S*\.tfvars`)
	letters      = lazy.Regexp(`[\pL\d]+`)
)

// environmentsIn returns the customary names of environments in some texts, each in one spelling.
func environmentsIn(texts ...string) (names []string) {
	short := map[string]string{"production": "prod", "prd": "prod", "staging": "stage", "stg": "stage", "development": "dev"}
	for _, word := range letters().FindAllString(strings.ToLower(strings.Join(texts, " ")), -1) {
		if name, ok := short[word]; ok {
			names = append(names, name)
		} else if namesEnvironment().MatchString(word) {
			names = append(names, word)
		}
	}
	return names
}

// joinedFile returns a file that joins the root module with an environment that is not in sight, or "".
// If nothing names this environment, the first name that is found is taken for it, unless that file may give a variable another value.
// Two such files side by side need no name.
func (r *repository) joinedFile(w *world, inSight []*environment) string {
	if name := r.claimant(w.folder, "."); name != "" {
		return name
	}
	known := environmentsIn(w.names()...)
	for _, d := range w.root.module.each("variable") {
		if len(known) == 0 {
			known = environmentsIn(toModel(w.root.variable(d[0].id.first).Value).Text())
		}
	}
	for _, other := range inSight {
		if strings.HasSuffix(other.name, anyName) {
			return ""
		}
		known = append(known, environmentsIn(other.name)...)
	}
	// By folder, these count the files for an environment, and name one that has no customary name.
	rows, nameless := map[string]int{}, map[string]string{}
	files, _ := w.folder.Search(w.folder.Top(), "") // the program's own folder has been read
	for _, name := range files {
		base := path.Base(name)
		isKind := isSettings().MatchString(base) && !isSample().MatchString(base) || isVarFileSample(base) || base == ".gitignore"
		if !isKind || !r.mayServe(name, ".") || w.mentions(base) {
			continue
		}
		names, mayDiffer := r.joinedBy(w, name)
		if dir := path.Dir(name); (mayDiffer || names != nil) && isSettings().MatchString(base) && !isCommon().MatchString(base) {
			if names == nil {
				nameless[dir] = name
			}
			if rows[dir]++; rows[dir] > 1 && nameless[dir] != "" {
				return nameless[dir]
			}
		}
		for _, joined := range names {
			if len(known) == 0 && !mayDiffer {
				known = []string{joined}
			} else if !slices.Contains(known, joined) {
				return name
			}
		}
	}
	return ""
}

func isVarFileSample(base string) bool {
	return strings.Contains(base, ".tfvars") && isSample().MatchString(base)
}

// joinedBy returns the environments that a file names, if it is a template of a var file, keeps one out of git, gives mostly
// the root module's variables, or names its folder and no other in that way. It also reports whether
// the file may give a variable another value than this environment has.
func (r *repository) joinedBy(w *world, name string) (names []string, mayDiffer bool) {
	file, err := w.folder.Read(name)
	if err != nil {
		return nil, false
	}
	inPath := environmentsIn(name)
	if path.Ext(name) == ".json" && len(inPath) == 0 { // it may be a plan, or be large
		return nil, false
	}
	text := scriptComment().ReplaceAllString(file.Text(file.Start(), len(file.Bytes)), "")
	switch base, isOwn := path.Base(name), r.owner(name) == "."; {
	case base == ".gitignore" && isOwn:
		return environmentsIn(namesVarFile().FindAllString(text, -1)...), true
	case base == ".gitignore", isVarFileSample(base) && !isOwn:
		return nil, false
	case isVarFileSample(base) && !isSettings().MatchString(base): // its values are made up
		return environmentsIn(base), true
	case strings.Contains(base, ".tfvars") && isOwn:
		return append(inPath, environmentsIn(text)...), true
	}
	isScript := entersFolder().MatchString(text) // these are read for what they do
	for _, document := range nextDocument().Split(text, -1) {
		document, _, _ = strings.Cut(document, "\nsops:")
		settings := setting().FindAllStringSubmatch(document, -1)
		runs := !isScript && w.isOnlyFolderOf(name, settings)
		if !runs && !w.declaresMostOf(settings) {
			continue
		}
		names = append(names, inPath...)
		for _, s := range settings {
			if w.hasVariable(s[2]) || runs && isNaming().MatchString(s[2]) {
				names = append(names, environmentsIn(s[3])...)
			}
			mayDiffer = mayDiffer || w.hasVariable(s[2]) && !w.hasValue(s[2], settingValue(s[3]))
		}
	}
	return names, mayDiffer
}

// settingValue returns a setting's value without its quotes.
func settingValue(value string) string { return strings.Trim(value, "\"', \t\r") }

// hasValue reports whether a variable is known to have the value that a setting spells.
func (w *world) hasValue(variable, spelled string) bool {
	own := toModel(w.root.variable(variable).Value)
	return own.Known() && spelled != "" && (own.Text() == spelled || own.String() == spelled)
}

func (w *world) hasVariable(variable string) bool {
	return w.root.module.blocks[blockID{kind: "variable", first: variable}] != nil
}

// declaresMostOf reports whether the root module has a variable for more than half of the outermost keys.
func (w *world) declaresMostOf(settings [][]string) bool {
	balance := 0
	for _, s := range settings {
		switch {
		case len(s[1]) > len(settings[0][1]):
		case w.hasVariable(s[2]):
			balance++
		case s[2] != "sops":
			balance--
		}
	}
	return balance > 0
}

// isOnlyFolderOf reports whether some key of a file has the program's folder as its value, wherever it stands.
func (w *world) isOnlyFolderOf(file string, settings [][]string) bool {
	if w.isProgram(".") && !slices.ContainsFunc(settings, func(s []string) bool { return namesEngine().MatchString(s[0]) }) {
		return false // any tool may mean the top of the repository
	}
	always := map[string]bool{}
	for _, s := range settings {
		value := settingValue(s[3])
		isPath := strings.Contains(value, "/") || affix.Ends(strings.ToLower(s[2]), "path", "dir", "directory", "root", "source")
		isHere := isPath && value != "" && (w.isProgram(value) || w.folder.Abs(path.Join(path.Dir(file), value)) == w.folder.Abs("."))
		if was, seen := always[s[2]]; !seen || was {
			always[s[2]] = isHere
		}
	}
	return slices.ContainsFunc(settings, func(s []string) bool { return always[s[2]] })
}
