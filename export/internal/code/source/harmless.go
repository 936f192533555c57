package source

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
)

// This file lists the mentions that are known to be no use. What is missing here costs an edit, and damages nothing.

const (
	engines = `terraform|tofu|opentofu|terragrunt|pulumi|atlantis|digger`
	checks  = `fmt|validate|\w*lint|\w+fmt|terraform-docs|tfsec|trivy|checkov|terrascan|conftest|infracost|pre-commit|prettier|biome|tsc|black|ruff|isort|flake8|mypy|pyright|` +
		`ajv validate|check-jsonschema|cspell|dprint|madge|depcruise|knip|typedoc|pytest|jest|vitest|mocha|goimports|go (?:build|vet|test)|dotnet (?:build|format|test)|javac|mvn|gradlew?`
)

var (
	// isProse also matches lock files, and records of what a tool has done.
	isProse = lazy.Regexp(`\.(?:mdx?|markdown|rst|adoc|txt|svg|drawio|puml|mmd|mdc|lock|sum|log|out|err|patch|diff|map|sarif|tsbuildinfo)$|[.-]lock\.|\.tfstate|^(?:readme|licen[cs]e|changelog|notice|lcov\.info)$`)
	// isToolSetting matches the settings of git, editors, linters, formatters, dependency bots and compilers.
	isToolSetting = lazy.Regexp(`ignore$|^\..*lint|^\.?(?:(?:es|ts|tf|py|style|commit|yaml|markdown)lint|lint\.|lint-staged|git(?:attributes|modules|leaks)|codeowners|labeler|editorconfig|pre-commit|lefthook|terraform-docs|prettier|biome|ruff|mypy|flake8|pyright|` +
		`golangci|checkov|tfsec|trivy|infracost|sonar|codecov|cspell|secrets\.baseline|renovate|dependabot|release-please|[tj]sconfig|jest|vitest|` +
		`mocharc|nycrc|c8rc|nodemon\.json|knip|typedoc|dprint|coderabbit|codeclimate|mergify|sops\.ya?ml)|` +
		`^(?:tags|setup\.cfg|tox\.ini|go\.(?:mod|work)|pom\.xml|pnpm-workspace\.yaml|(?:nx|turbo|lerna)\.json)$|\.(?:csproj|sln|gradle|gradle\.kts|code-workspace)$`)
	// configuresTool matches the names of code that is a tool's settings, and isScript those of what runs commands, whatever it is called.
	configuresTool = lazy.Regexp(`^\.|\b(?:conf|config|setup|workspace|lint|knip|typedoc)\.`)
	isScript       = lazy.Regexp(`\.(?:sh|bash|ps1|bat|cmd|mk)$|(?:Make|make|Jenkins|[jJ]ust)file$|workflows/[^/]*\.ya?ml$`)
	isTest         = lazy.Regexp(`(?:^|/)(?:tests|__tests__|spec|testdata|e2e)/|(?:^|/)test/.*\.(?:go|py|rb|java|cs|[cm]?[jt]sx?)$|(?:^|/)(?:test_\w+|conftest)\.py$|[._](?:test|spec)\.(?:go|py|rb|[cm]?[jt]sx?)$`)
	isTestStage    = lazy.Regexp(`(?:^|/)(?:envs?|environments|stacks|live|overlays)/test/`)
	editorFolders  = []string{".vscode", ".idea", ".devcontainer", "ISSUE_TEMPLATE"}

	// isRecord matches the start of a plan, a state, a report or a review, under any name.
	isRecord = lazy.Regexp(`^\s*[{\[](?s:.*)(?:"(?:format_version|terraform_version|with_decisions|@module|settle[\w-]*)"|urn:pulumi:)|(?:Terraform|OpenTofu) (?:used the selected|will perform)|Previewing \w+ \(|: (?:Refreshing state|Preparing import)\.\.\.`)
	// isFileList matches a text with one word in each line that is no comment.
	isFileList = lazy.Regexp(`\A(?:[ \t]*(?:#.*|[\w./*-]*)[ \t\r]*(?:\n|\z))*\z`)
	// isEngineImage matches a container in which the engine runs.
	isEngineImage  = lazy.Regexp(`(?m)^(?:FROM|ENTRYPOINT|CMD) .*\b(?:` + engines + `)\b`)
	packageScripts = lazy.Regexp(`"scripts"\s*:\s*\{(?:[^"}]|"(?:[^"\\]|\\.)*")*`)
	docstring      = lazy.Regexp(`(?s)(\A|:[ \t\r]*\n)\s*""".*?"""`)
	// trigger matches the key of the paths whose change starts a pipeline.
	trigger = lazy.Regexp(`^(?:- )?(?:paths(?:-ignore)?|changes|filters|when_modified|(?:in|ex)clude_patterns|trigger_\w+):`)
	// watched matches the same for the tools that withoutHarmless names, where the key could mean anything to others.
	watched = lazy.Regexp(`^(?:files(?:_yaml|_ignore)?|sources):`)

	namesEngine = lazy.Regexp(`(?i)\b(?:` + engines + `)\b|var[-_]?files?`)
	namesCheck  = lazy.Regexp(`\b(?:` + checks + `)\b`)
	// runsTool matches a command that runs an engine, a check or git, or prints a message, behind whatever starts it.
	runsTool = lazy.Regexp(`^\W*(?:[\w:-]+(?:":|:\s)\W*|[\w.]+\(\W*)?(?:(?:\w+=\S*|RUN|sh|do|then|else|if|!|sudo|time|xargs|npx|npm|yarn|pnpm|bunx?|dlx|cross-env|nyc|c8|uvx?|poetry|exec|run|python3?|(?:--filter|--prefix|--workspace|workspace) \S+|-\S+)\s+\W*|docker run .*[\s/])*` +
		`(?:\S*bin/)?(?:` + engines + `|` + checks + `|settle|git (?:add|commit|diff|status|log)|echo|printf|mkdir)(?:[\s"']|:\w|$)|^[\s-]*(?:name|description): *\S+ +\S`)
	// passesData matches the tools among those that may hand a data file to what they build or deploy, and a variable that any of them is given.
	passesData = lazy.Regexp(`.*\b(?:mvn|gradlew?|docker run|pulumi config|packer)\b.*|(?:^|[\s"':=])\w+=\S+`)
	// varFileFlag matches a flag that names a var file.
	varFileFlag = lazy.Regexp(`-var-file[ =]+\S+`)
	// handsVarFile matches a command that gives a var file to the engine, or puts it where the engine finds it.
	handsVarFile = lazy.Regexp(`(?i)var[-_]?files?\b|\b(?:cp|cat|ln|Copy-Item) .*[\s/"'](?:terraform|\S*\.auto)\.tfvars`)
	// inspects matches a command that counts, compares, restores or finds lines, and writes no file. testsText matches one that only looks for a text.
	inspects  = lazy.Regexp(`^\W*(?:run: )?(?:(?:do|then|if|!) +)*(?:wc|diff|cmp|git (?:checkout|restore|ls-files)|(?:git grep|e?grep|rg)(?: +-\S+)* +-[a-zA-Z]*[nlL][a-zA-Z]*) [^>]*(?:> */dev/null.*)?$`)
	testsText = lazy.Regexp(`\b(?:e?grep|rg)(?: +-\S+)* +-[a-zA-Z]*q`)
	// visits matches a command or setting that only enters, lists or tests for a path, and keepsPath one that keeps it for a later use.
	visits      = lazy.Regexp(`^\W*(?:[\w-]+"?:\s+\W*)?(?:(?:do|then|if|shell|!)\W+)*(?:cd|pushd|for|foreach|find|ls|wildcard|test|-[a-z]|dir)[\s(]|^(?:- )?(?:working|find)[-_]?[dD]ir(?:ectory)?: \S+$`)
	keepsPath   = lazy.Regexp(`^(?:- )?(?:(?:export|const|let|local) )?[\w"./*-]+\s*(?:[:?+]?=|:)\s*(?:\S+|[\[{].*|(?:\S*[./]\S*\s*)+)$|^(?:- )?\S+$`)
	copiesFiles = lazy.Regexp(`(?:^|[\s"'@(])(?:cp|ln|rsync|scp|Copy-Item)\s`)
	// hasOneOperand matches a command whose last word is no destination.
	hasOneOperand = lazy.Regexp(`\b(?:cp|ln)(?: +-\S+)* +\S+$|\b(?:cp|ln)\b.* (?:-\w*t|--target-directory)\b|Path +\S+$`)
	packsFiles    = lazy.Regexp(`(?:^|[\s"'@(])(?:COPY|ADD|tar|zip|sync)\s|\b(?:copytree|listdir|readdir\w*)\(`)
	joinsFiles    = lazy.Regexp(`\b(?:cat|sed|envsubst)\s|(?i:copy|symlink)`)
	takesModule   = lazy.Regexp(`-from-module|\bsource["']?\s*[=:]`)
	// citation matches a file with a line in it, as messages and reports give it.
	citation = lazy.Regexp(`[\w./-]+\.\w+(?::|#|\(|"?, line | line )\d`)
	// tellsUser matches a statement that prints or throws a fixed sentence.
	tellsUser = lazy.Regexp(`^(?:console\.\w+|print|throw new \w+|raise \w+)\((?:"[^"]* [^"]*"|'[^']* [^']*')\)$`)
	writesTo  = lazy.Regexp(`\s> *\S+$`)
	applies   = lazy.Regexp(`\bapply\b`)
	deploys   = lazy.Regexp(`(?i)deploy|publish|apply|auto-?approve|pulumi.* up\b`)
	imports   = lazy.Regexp(`\b(?:from|import|require)[ (]*["']`)
	// pinned matches an address at a commit or a whole version. Such as 1.2 or release/1.2.0 may be a branch.
	pinned = lazy.Regexp(`[^\s"',]*[?&]ref=(?:v?\d+\.\d+\.\d+(?:-(?:alpha|beta|rc)[.\d]*)?|[0-9a-f]{7,})(?:[\s"'&,\\]|$)`)
)

// IsPinned reports whether a module's source names a release or a commit, which no edit changes.
func IsPinned(source string) bool { return pinned().MatchString(source) }

// isHarmlessFile goes by a file's name. Code that deploys is never harmless, since test may be an environment.
func isHarmlessFile(name string) bool {
	base := path.Base(name)
	if affix.Ends(name, ".tf", ".tofu", "terragrunt.hcl") || slices.Contains(projectMarks, base) || isScript().MatchString(name) {
		return false
	}
	base = strings.ToLower(base)
	mayDoMore := affix.Ends(base, programCode...) && !configuresTool().MatchString(base) || path.Ext(base) == ".txt"
	return !mayDoMore && (isProse().MatchString(base) || isToolSetting().MatchString(base)) || affix.Ends(base, ".tftest.hcl", ".tofutest.hcl") ||
		isTest().MatchString(name) && !isTestStage().MatchString(name) || slices.Contains(editorFolders, path.Base(path.Dir(name)))
}

func isRecordOfRun(name, content string) bool {
	const head = 1000
	return !isCode(name) && !affix.Ends(name, scriptSuffixes...) && isRecord().MatchString(content[:min(len(content), head)])
}

// withoutHarmless returns a file's text with each command on one line, and without comments and path triggers.
func withoutHarmless(name, content string) string {
	switch base := path.Base(name); {
	case base == "package.json":
		_, content, _ = strings.Cut(strings.ReplaceAll(packageScripts().FindString(content), `",`, "\n"), "{")
	case path.Ext(base) == ".txt" && base != "CMakeLists.txt": // prose, unless it is a list of files for a tool
		if !isFileList().MatchString(content) {
			return ""
		}
	case path.Ext(base) == ".py":
		content = docstring().ReplaceAllString(content, "$1")
	case isRecordOfRun(name, content), strings.Contains(base, "Dockerfile") && !isCode(base) && !affix.Ends(base, scriptSuffixes...) && isEngineImage().MatchString(content) && strings.Count("\n"+strings.ToUpper(content), "\nFROM ") < 2:
		return ""
	}
	var kept strings.Builder
	isYAML, inTrigger := affix.Ends(name, ".yml", ".yaml"), -1
	watches := strings.HasPrefix(path.Base(name), "Taskfile.") || strings.Contains(content, "/changed-files@")
	comments := commentsOf(name)
	for line := range strings.Lines(content) {
		code := comments.strip(strings.TrimSpace(line))
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		if code == "" || inTrigger >= 0 && (indent > inTrigger || indent == inTrigger && code[0] == '-') {
			continue
		}
		if inTrigger = -1; isYAML && (trigger().MatchString(code) || watches && watched().MatchString(code)) {
			inTrigger = indent + len(code) - len(strings.TrimPrefix(code, "- "))
			continue
		}
		code, goesOn := strings.CutSuffix(code, `\`)
		if kept.WriteString(code); !goesOn {
			kept.WriteByte('\n')
		}
	}
	return kept.String()
}

// takes reports whether a command copies, packs or deploys what it names.
func takes(command string) bool {
	return copiesFiles().MatchString(command) || packsFiles().MatchString(command) || takesModule().MatchString(command)
}

// isOnlyIn reports whether the path stands nowhere in the command but in what a pattern matches.
func (m mention) isOnlyIn(pattern *regexp.Regexp) bool {
	return strings.Contains(m.command, m.path) && !strings.Contains(pattern.ReplaceAllString(m.command, ""), m.path)
}

// isHarmless judges the mention of a target, which is the named file or a folder that holds it.
func (m mention) isHarmless(name, target string) bool {
	copies, isVarFile := copiesFiles().MatchString(m.command), !isCode(name) && !isData(name)
	// To run the engine in a module's folder is to deploy it a second time.
	isModule := affix.Ends(name, terraformCode...) && path.Dir(name) != "."
	sources := m.command[:strings.LastIndexAny(m.command, " \t")+1]
	switch isProject := slices.Contains(projectMarks, path.Base(m.name)) && path.Dir(m.name) != "."; {
	case m.isCut:
		return target == "." && !m.cutTakes
	case m.isOnlyIn(pinned()), tellsUser().MatchString(m.command):
		return true
	case isData(name) && target != "." && (strings.Contains(strings.Join(passesData().FindAllString(m.command, -1), " "), m.path) ||
		varFileFlag().MatchString(m.command) && strings.Contains(varFileFlag().ReplaceAllString(m.command, ""), m.path) && target == name):
		return false
	case !isCode(name) && handsVarFile().MatchString(m.command) && (isVarFile || !IsTerraform(m.name)): // a unit may read Pulumi's data so
		return true
	case m.isOnlyIn(citation()):
		return true
	case strings.Count(m.command, m.path) == 1 && strings.Contains(m.command, "^"+m.path) && !m.takesAny(): // a pattern for a list of changed files
		return true
	case isCode(name) && strings.HasPrefix(path.Base(m.path), "*.") && !m.takesAny(): // as for a search or a bundler
		return true
	case strings.Count(m.command, m.path) == 1 && strings.Contains(writesTo().FindString(m.command), m.path): // see renderer
		return true
	case target != name && copies && !strings.Contains(strings.ReplaceAll(sources, `\`, "/"), m.path) && !hasOneOperand().MatchString(m.command): // it is copied into the folder
		return true
	case target == ".": // whatever runs the program names its folder, and may run it in a temporary one
		return copies && strings.Contains(m.command[len(sources):], "/tmp/") || !copies && (isVarFile || !isProject && !takesModule().MatchString(m.command))
	case copies, takesModule().MatchString(m.command), isModule && (isProject || applies().MatchString(m.command)):
		return false
	case runsTool().MatchString(m.command):
		return true
	case IsTerraform(name) && !m.takesAny() && (inspects().MatchString(m.command) || isCode(name) && testsText().MatchString(m.command)):
		return true
	}
	isVisit := visits().MatchString(m.command)
	if isData(name) || isCode(m.name) || !isVisit && !keepsPath().MatchString(m.command) {
		return false
	}
	if isModule { // a variable's value is judged where it is read
		return m.runsCheck() && (m.isValue && m.isSpelledOut || isVisit && !m.deploys())
	}
	return m.runsCheck() || m.runsEngine()
}
