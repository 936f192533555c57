package hcl

import (
	"path"
	"strings"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/lazy"
)

// scriptText is what a file of the repository runs, as a shell would spell it.
type scriptText struct{ path, text string }

var (
	isTestFile   = lazy.Regexp(`(?i)(?:^|[/_.])(?:tests?|spec)(?:_*/|[_.])`)
	isTestData   = lazy.Regexp(`(?:^|/)(?:testdata|_*fixtures_*)/`)
	startsEngine = lazy.Regexp("[\"'`](?:[^\"'`\\n]* )?(?:terraform|tofu)[\"'` ]|\\b(?:terraform|tofu) (?:-chdir=|workspace |init |apply\\b)")
	// These match the joints of a command that a program builds: between two arguments, before one that is a variable,
	// before a variable that is appended, and around one that is interpolated.
	nextArgument     = lazy.Regexp("[\"'`]\\s*,\\s*f?[\"'`]")
	variableArgument = lazy.Regexp(`["']\s*,\s*([A-Za-z_][\w.]*)(?:\[\d\])?(?:\s*[,\])}]|[ \t\r]*\n)`)
	appended         = lazy.Regexp(`["']\s*\+\s*([A-Za-z_][\w.]*)`)
	interpolated     = lazy.Regexp(`[$#]?\{([A-Za-z_][\w.]*)\}`)
	// These match how a batch file, just and Jenkins spell a parameter's value.
	batchValue  = lazy.Regexp(`%~?(\d)|%(\w+)%`)
	justValue   = lazy.Regexp(`\{\{\s*(\w+)\s*\}\}`)
	groovyValue = lazy.Regexp(`\$\{params\.(\w+)\}`)
	// These match how YAML spells a flag whose value is the next item of a list, and a variable as a name with a value or a source.
	listedFlag    = lazy.Regexp(`["']?(-var(?:-file)?)["']?(?:,\s*|[ \t]*\r?\n\s*- +)("[^"\n]*"|'[^'\n]*'|[^\s,\]]+)`)
	namedValue    = lazy.Regexp(`\bname: *["']?(TF_VAR_\w+)["']?\s+value:`)
	namedComputed = lazy.Regexp(`\bname: *["']?(TF_VAR_(\w+))["']?\s+(valueFrom|command):`)
	// picksEnvironment matches a line that chooses a workspace, a state, a var file or a value, or that deploys.
	picksEnvironment = lazy.Regexp(`(?m)^.*(?:workspace (?:select|new)|TF_WORKSPACE=|-backend-config|-var-file|-var[= ]|(?:terraform|tofu) (?:-chdir=\S+ )?apply\b).*$`)
	// selectsWorkspace matches such a command among prose. The var files that a manual names are mostly examples.
	selectsWorkspace = lazy.Regexp(`(?:terraform|tofu) workspace (?:select|new) [^\n\x60]*`)
)

// scriptTexts returns the scripts and pipelines, and of any other file that starts the engine the lines that pick an environment.
// Of prose it returns the commands that pick a workspace.
func scriptTexts(folder *source.Folder) (texts []scriptText) {
	for _, file := range folder.Scripts() {
		text := string(file.Bytes[file.Start():])
		switch base := strings.ToLower(path.Base(file.Path)); {
		case path.Ext(base) == ".bat", path.Ext(base) == ".cmd":
			text = batchValue().ReplaceAllString(text, "$${$1$2}")
		case path.Ext(base) == ".yml", path.Ext(base) == ".yaml":
			text = namedValue().ReplaceAllString(listedFlag().ReplaceAllString(text, " $1 $2 "), "$1:")
			text = namedComputed().ReplaceAllString(text, "$1: $$$2\n$3:")
		case strings.HasSuffix(base, "justfile"):
			text = justValue().ReplaceAllString(text, "$${{ $1 }}")
		case strings.Contains(base, "jenkinsfile"):
			text = groovyValue().ReplaceAllString(text, "$${{ $1 }}")
		}
		texts = append(texts, scriptText{file.Path, text})
	}
	for _, file := range folder.NamingTerraform() {
		if commands := commandsIn(file); commands != nil {
			texts = append(texts, scriptText{file.Path, strings.Join(commands, "\n")})
		}
	}
	return texts
}

// commandsIn returns the commands that pick an environment in a file that is no script.
func commandsIn(file *source.File) []string {
	if isTestData().MatchString(file.Path) {
		return nil
	}
	text := string(file.Bytes)
	if source.IsProse(file.Path) {
		return selectsWorkspace().FindAllString(text, -1)
	}
	if isTestFile().MatchString(file.Path) || !startsEngine().MatchString(text) {
		return nil
	}
	if text = strings.ReplaceAll(text, `\"`, `"`); !strings.HasSuffix(file.Path, ".json") {
		text = variableArgument().ReplaceAllString(nextArgument().ReplaceAllString(text, " "), " {$1} ")
		text = interpolated().ReplaceAllString(appended().ReplaceAllString(text, "{$1}"), "$${{ $1 }}")
	}
	return picksEnvironment().FindAllString(text, -1)
}
