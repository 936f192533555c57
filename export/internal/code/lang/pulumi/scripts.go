package pulumi

import (
	"bytes"
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/shell"
)

var (
	// choosesStack matches a stack's name in a command, the environment, or a step of a pipeline.
	choosesStack = lazy.Regexp(`(?m)(?:pulumi .*(?:--stack[ =]|-s |stack (?:select|init) (?:-\S+ )*)|PULUMI_STACK[:=]|^\s*stack(?:-name)?:) *["']?([\w$][^\s"';]*)`)
	deploys      = lazy.Regexp(`\bpulumi\b.* (?:up|update)\b|pulumi/actions|apiVersion: *pulumi\.com/|\.[uU]p(?:Async)?\(`)
	commentLine  = lazy.Regexp(`(?m)^[ \t]*#.*`)
	continuation = lazy.Regexp(`[\\\x60]\r?\n`)
	command      = lazy.Regexp(`\bpulumi [^\n;&|]*`)
	// notAKey matches the flags of a command, with the values of those that take one.
	notAKey    = lazy.Regexp(` (?:(?:-s|--stack|-C|--cwd|--type|--color) +(?:\$\{\{.*?\}\}|\S+)|-\S+)`)
	setsKey    = lazy.Regexp(` config +(?:set|rm) +(\S+)`)
	takesKeys  = lazy.Regexp(` (?:up|update|preview|watch|set-all) `)
	passesKey  = lazy.Regexp(` (?:--config[ =]|-c |--plaintext[ =]|--secret[ =]) *([^\s=]+)`)
	setsAnyKey = lazy.Regexp(` config +(?:cp|rm-all|refresh|env +add)\b|--config-file| set-all .*--json`)
	// copyTarget matches all that comes before the stack to which config is copied.
	copyTarget = lazy.Regexp(` config +cp .*(?:--dest[ =]|-d )`)
	// configMap matches the input of Pulumi's GitHub action, or the variable that the engine passes on.
	configMap = lazy.Regexp(`(?m)^([ \t]*).*\b(?:config-map|PULUMI_CONFIG)[:=](.*)`)
	// operated matches a stack of the Kubernetes operator, and operatedKey a key of its config or secrets.
	operated    = lazy.Regexp(`apiVersion: *pulumi\.com/`)
	operatedKey = lazy.Regexp(`(?m)^[ \t]+["']?([\w-]+:[\w.-]+)["']?:\s`)
	// configFile matches the file that a command takes in place of the stack's own.
	configFile = lazy.Regexp(`--config-file[ =]+["']?((?:\$\{\{.*?\}\}|[^\s"'])+)`)
	variable   = lazy.Regexp(`\$(?:\{\{.*?\}\}|\{.*?\}|\(.*?\)|\w+)`)
	// automates matches an import of the Automation API, and setsInCode its calls that set config, with a key that is written out.
	automates  = lazy.Regexp(`["']@pulumi/pulumi/automation[\w/.]*["']|(?i:pulumi(?:\.experimental)?(?:\.| import )automation)\b|\bautomation\b.*["']@pulumi/pulumi["']|/sdk/v\d+/go/auto"`)
	setsInCode = lazy.Regexp(`(?i)\.set_?(?:all_?)?config\w*\(\s*(?:\w+,\s*["']|["'])?((?:[\w:.-]+["']\s*,)?)`)
	// opensStack matches the calls of the Automation API that take a stack, and namesStack a name that is written out.
	opensStack = lazy.Regexp(`(?i)(?:create|select|upsert|new)_?stack\w*\(`)
	namesStack = lazy.Regexp(`(?i)\bstack_?name\s*(?::=|[:=])\s*["']([\w./-]+)["']\s*[,;)}\r\n]`)
	// logsIn captures a backend's address, and varies the variable in one that takes one value after another, unless that is a loop's.
	logsIn = lazy.Regexp(`(?:\bpulumi +login +(?:-\S+ +)*|\b(?:PULUMI_BACKEND_URL|cloud-url)[:=] *)["']?((?:\$\{\{.*?\}\}|[^\s"';])+)`)
	varies = lazy.Regexp(`^(?:\d|(?:matrix|inputs)\..*)$`)
	// valueInCode and valueInMap capture a value that is written out after its key.
	valueInCode = lazy.Regexp(`^\s*[\w. ]*[{(]\s*(?:(?i:value)\s*[:=]\s*)?("[^"\n]*"|'[^'\n]*')\s*[,})]`)
	valueInMap  = lazy.Regexp(`^["']? *:\s*(?:\{?\s*["']?value["']? *: *)?("[^"\n]*"|'[^'\n]*'|[^\s,{}][^\n,}]*)`)
	mapKey      = lazy.Regexp(`([\w$][\w$.:-]*|\}\})["']? *:\s*[{\n"']`)
)

// script is the text of a script or pipeline that runs Pulumi, without comments and with each command on one line.
type script struct{ path, text string }

func scriptsOf(files ...*source.File) (scripts []script) {
	for _, file := range files {
		if text := string(file.Bytes); strings.Contains(strings.ToLower(text), "pulumi") {
			scripts = append(scripts, script{file.Path, spelledOut(continuation().ReplaceAllString(commentLine().ReplaceAllString(text, ""), " "))})
		}
	}
	return scripts
}

// repositoryScripts returns the scripts of all projects, under absolute paths. It reads through the
// folder, since what a project reads counts as evaluated.
func repositoryScripts(folder *source.Folder) []script {
	scripts := scriptsOf(folder.Scripts()...)
	sources, _ := folder.Walk(folder.Top(), ".ts", ".js", ".mjs", ".py", ".go", ".cs", ".java") // what cannot be listed is not run
	for _, name := range sources {
		if file, err := folder.Read(name); err == nil && runsEngine(name, file.Bytes) {
			scripts = append(scripts, scriptsOf(file)...)
		}
	}
	for i := range scripts {
		scripts[i].path = folder.Abs(scripts[i].path)
	}
	return scripts
}

// runsEngine reports whether a program's source uses the Automation API, or is no test and starts the engine to deploy.
func runsEngine(name string, code []byte) bool {
	holds := func(text string) bool { return bytes.Contains(code, []byte(text)) }
	return bytes.Contains(code, []byte("uto")) && automates().Match(code) ||
		slices.ContainsFunc([]string{"pulumi up", `"up"`, `'up'`}, holds) && !namesTest().MatchString(name) && startsEngine().Match(code)
}

// scripts returns those that lie in the project's folder, or name it.
func (p *program) scripts() []script {
	if p.scanned != nil {
		return p.scanned
	}
	p.scanned = []script{}
	if manifest, err := p.Read("package.json"); err == nil {
		p.scanned = append(p.scanned, scriptsOf(manifest)...)
	}
	for _, s := range p.allScripts() {
		if name := p.Name(s.path); !strings.HasPrefix(name, "../") || strings.Contains(s.text, filepath.Base(p.Abs("."))) {
			p.scanned = append(p.scanned, script{name, s.text})
		}
	}
	return p.scanned
}

// chosen returns the stacks that a text names. One that comes from a variable has a $ in it.
func chosen(text string) (stacks []string) {
	for _, match := range choosesStack().FindAllStringSubmatch(text, -1) {
		stacks = append(stacks, path.Base(match[1]))
	}
	return stacks
}

// scriptsChooseAnother reports whether a script runs a stack other than the given one, or takes the name from a variable.
func (p *program) scriptsChooseAnother(stack string) bool {
	return slices.ContainsFunc(p.scripts(), func(s script) bool {
		stacks := chosen(s.text)
		if !p.isTest(s.path) {
			stacks = append(stacks, chosenInCode(s.text)...)
		}
		return slices.ContainsFunc(stacks, func(name string) bool { return name != stack })
	})
}

// inSeveralBackends returns a script that deploys this stack's name to more than one backend, or "".
// Such stacks share the code and the stack's file, and no condition tells them apart.
func (p *program) inSeveralBackends() string {
	for _, s := range p.scripts() {
		addresses, following := map[string]bool{}, logsIn().Split(s.text, -1)
		for i, match := range logsIn().FindAllStringSubmatch(s.text, -1) {
			stacks := chosen(following[i+1])
			if len(stacks) == 0 {
				stacks = chosen(s.text)
			}
			if !deploys().MatchString(s.text) || strings.HasPrefix(match[1], "file:") || len(stacks) > 0 && !slices.Contains(stacks, p.stack) {
				continue
			}
			words := variable().FindAllString(match[1], -1)
			if len(words) == 0 && (len(chosen(following[i+1])) > 0 || len(slices.Compact(stacks)) < 2) {
				addresses[match[1]] = true
			}
			if len(addresses) > 1 || slices.ContainsFunc(words, func(word string) bool {
				name := strings.Trim(word, "${}() ")
				return varies().MatchString(name) || strings.Contains(s.text, "for "+name+" in ")
			}) {
				return s.path
			}
		}
	}
	return ""
}

// chosenInCode is chosen for a program that uses the Automation API.
func chosenInCode(text string) (stacks []string) {
	if !automates().MatchString(text) || !opensStack().MatchString(text) {
		return nil
	}
	for _, match := range namesStack().FindAllStringSubmatch(text, -1) {
		stacks = append(stacks, path.Base(match[1]))
	}
	if stacks == nil {
		return []string{"$"}
	}
	return stacks
}

// setting is a script's word for a key of the config, and the value that it gives.
type setting struct {
	script, word string
	value        eval.Given
}

// scripted returns the script that sets each key of a stack's config, in the form of [eval.Stack].
func (p *program) scripted(stack string) map[string]string {
	keys := map[string]string{}
	for _, s := range p.scriptSettings(stack) {
		for _, key := range p.keysOf(s.word) {
			if key != eval.AnyKey || stack != p.stack {
				keys[key] = s.script
			}
		}
	}
	return keys
}

// scriptSettings returns what the scripts set of a stack's config.
// The diff shows the config of the stack under review, so there only a key counts that deploying would set again.
func (p *program) scriptSettings(stack string) (all []setting) {
	for _, s := range p.scripts() {
		if stack == p.stack && !deploys().MatchString(s.text) {
			continue
		}
		inScript := chosen(s.text)
		add := func(stacks []string, settings ...setting) {
			if len(stacks) == 0 {
				stacks = inScript
			}
			if len(stacks) > 0 && !slices.ContainsFunc(stacks, func(name string) bool { return name == stack || strings.Contains(name, "$") }) {
				return
			}
			for _, one := range settings {
				one.script = s.path
				all = append(all, one)
			}
		}
		for _, line := range command().FindAllString(s.text, -1) {
			add(chosen(copyTarget().ReplaceAllString(line, " -s ")), settingsInCommand(line)...)
		}
		for _, at := range setsInCode().FindAllStringSubmatchIndex(s.text, -1) {
			word := cmp.Or(strings.TrimRight(s.text[at[2]:at[3]], ", \t\r\n"), eval.AnyKey)
			add(nil, setting{word: word, value: capturedValue(valueInCode(), s.text[at[1]:])})
		}
		for _, at := range configMap().FindAllStringSubmatchIndex(s.text, -1) {
			add(nil, settingsInMap(s.text[at[4]:], at[3]-at[2])...)
		}
		for document := range strings.SplitSeq(s.text, "\n---") {
			if operated().MatchString(document) {
				for _, at := range operatedKey().FindAllStringSubmatchIndex(document, -1) {
					add(chosen(document), setting{word: document[at[2]:at[3]], value: given(shell.Rest(document[at[1]-1:]))})
				}
			}
		}
	}
	return all
}

func given(text string, known bool) eval.Given { return eval.Given{Text: text, Known: known} }

// capturedValue returns the value with which a text goes on, if the pattern finds one.
func capturedValue(pattern *regexp.Regexp, text string) eval.Given {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return given(shell.Rest(match[1]))
	}
	return eval.Given{}
}

// configFiles returns a script that runs another stack with this stack's file, and one that deploys this stack with another file.
func (p *program) configFiles() (sharing, replacing string) {
	own := cmp.Or(p.stacks[p.stack], "Pulumi."+p.stack+".yaml")
	for _, s := range p.scripts() {
		for _, line := range command().FindAllString(s.text, -1) {
			match, stacks := configFile().FindStringSubmatch(line), chosen(line)
			if match == nil || !deploys().MatchString(line) {
				continue
			}
			if len(stacks) == 0 {
				stacks = chosen(s.text)
			}
			file := variable().ReplaceAllString(path.Base(match[1]), "*")
			fits, _ := path.Match(file, path.Base(own))
			isOwn := fits && (file == "*" || strings.HasPrefix(file, "Pulumi."))
			// A stack that comes from a variable may be this one, unless it gets a file of some other name.
			mayBeOwn := len(stacks) == 0 || slices.ContainsFunc(stacks, func(name string) bool { return strings.Contains(name, "$") })
			switch {
			case file == path.Base(own) && slices.ContainsFunc(stacks, func(name string) bool { return name != p.stack }):
				sharing = s.path
			case !isOwn && (slices.Contains(stacks, p.stack) || mayBeOwn && (strings.Contains(file, "*") || strings.Contains(file, p.stack))):
				replacing = s.path
			}
		}
	}
	return sharing, replacing
}

// keysOf returns the keys that a script's word may mean: itself, and the first step if it is a path.
func (p *program) keysOf(word string) []string {
	word = strings.Trim(word, `"'\`)
	if word == eval.AnyKey || strings.ContainsAny(word, "${}") {
		return []string{eval.AnyKey}
	}
	namespace, name, ok := strings.Cut(word, ":")
	if !ok {
		namespace, name = p.projectName, word
	}
	first, _, _ := strings.Cut(strings.ReplaceAll(name, "[", "."), ".")
	return []string{namespace + ":" + name, namespace + ":" + first}
}

func settingsInCommand(line string) (settings []setting) {
	if setsAnyKey().MatchString(line) {
		settings = append(settings, setting{word: eval.AnyKey})
	}
	bare := notAKey().ReplaceAllString(line, "")
	if at := setsKey().FindStringSubmatchIndex(bare); at != nil {
		rest := strings.TrimSpace(bare[at[1]:])
		value := given(shell.Literal(rest))
		value.Known = value.Known && rest != "" && rest[0] != '<' // or else it comes from standard input
		value.Removed = strings.Contains(bare[at[0]:at[2]], " rm ")
		return append(settings, setting{word: bare[at[2]:at[3]], value: value})
	}
	if !takesKeys().MatchString(line) { // elsewhere -c is short for --create or --cloud-url
		return settings
	}
	for _, at := range passesKey().FindAllStringSubmatchIndex(line, -1) {
		settings = append(settings, setting{word: line[at[2]:at[3]], value: given(shell.Assigned(line[at[2]:]))})
	}
	return settings
}

// settingsInMap reads a map that begins the text, and goes on over the lines that are indented further.
func settingsInMap(text string, indent int) (settings []setting) {
	lines := strings.Split(strings.NewReplacer("\r", "", `\"`, `"`).Replace(text), "\n")
	end := 1
	for end < len(lines) && (strings.TrimSpace(lines[end]) == "" || len(lines[end])-len(strings.TrimLeft(lines[end], " \t")) > indent) {
		end++
	}
	text = strings.Join(lines[:end], "\n")
	for _, at := range mapKey().FindAllStringSubmatchIndex(text, -1) {
		if word := text[at[2]:at[3]]; word != "value" && word != "secret" {
			settings = append(settings, setting{word: word, value: capturedValue(valueInMap(), text[at[3]:])})
		}
	}
	if len(settings) == 0 {
		return []setting{{word: eval.AnyKey}}
	}
	return settings
}
