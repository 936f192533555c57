package source

import (
	"path"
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
	isProse = lazy.Regexp(`\.(?:mdx?|markdown|rst|adoc|txt|svg|drawio|puml|mmd|mdc|lock|sum|log|out|err|patch|diff|map|sarif|tsbuildinfo)$|[.-]lock\.|\.tfstate|^(?:readme|licen[cs]e|changelog|notice|lcov)\b`)
	// isToolSetting matches the settings of git, editors, linters, formatters, dependency bots and compilers.
	isToolSetting = lazy.Regexp(`ignore$|lint|^\.?(?:git(?:attributes|modules|leaks)|codeowners|labeler|editorconfig|pre-commit|lefthook|terraform-docs|prettier|biome|ruff|mypy|flake8|pyright|` +
		`golangci|checkov|tfsec|trivy|infracost|sonar|codecov|cspell|secrets\.baseline|renovate|dependabot|release-please|[tj]sconfig|jest|vitest|` +
		`mocharc|nycrc|c8rc|nodemon\.json|knip|typedoc|dprint|coderabbit|codeclimate|mergify|sops\.ya?ml)|` +
		`^(?:tags|setup\.cfg|tox\.ini|go\.(?:mod|work)|pom\.xml|pnpm-workspace\.yaml|(?:nx|turbo|lerna)\.json)$|\.(?:csproj|sln|gradle|gradle\.kts|code-workspace)$`)
	// configuresTool matches the names of code that is a tool's settings, and deploys those of scripts that do more than check.
	configuresTool = lazy.Regexp(`^\.|\b(?:conf|config|setup|workspace|lint|knip|typedoc)\.`)
	deploys        = lazy.Regexp(`deploy|publish|apply|release[^-]`)
	isTest         = lazy.Regexp(`(?:^|/)(?:tests?|__tests__|spec|testdata|e2e)/|(?:^|/)(?:test_\w+|conftest)\.py$|[._](?:test|spec)\.(?:go|py|rb|[cm]?[jt]sx?)$`)
	isTestStage    = lazy.Regexp(`(?:^|/)(?:envs?|environments|stacks|live|overlays)/test/`)
	editorFolders  = []string{".vscode", ".idea", ".devcontainer", "ISSUE_TEMPLATE"}

	// isRecord matches the start of a plan, a state, a report or a review, under any name.
	isRecord = lazy.Regexp(`^\s*[{\[](?s:.*)(?:"(?:format_version|terraform_version|with_decisions|@module|settle[\w-]*)"|urn:pulumi:)|(?:Terraform|OpenTofu) (?:used the selected|will perform)|Previewing \w+ \(|: (?:Refreshing state|Preparing import)\.\.\.`)
	// isEngineImage matches a container in which the engine runs.
	isEngineImage  = lazy.Regexp(`(?m)^(?:FROM|RUN|ENTRYPOINT|CMD) .*\b(?:` + engines + `)\b`)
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
		`(?:\S*bin/)?(?:` + engines + `|` + checks + `|settle|git (?:add|commit|diff|status|log)|echo|printf|mkdir)(?:[\s"']|:\w|$)|^[\s-]*(?:name|description):`)
	// passesData matches the tools among those that may hand a data file to what they build or deploy.
	passesData = lazy.Regexp(`\b(?:mvn|gradlew?|docker run|pulumi config|packer)\b`)
	// varFileFlag matches a flag that names a var file.
	varFileFlag = lazy.Regexp(`-var-file[ =]+\S+`)
	// handsVarFile matches a command that gives a var file to the engine, or puts it where the engine finds it.
	handsVarFile = lazy.Regexp(`(?i)var[-_]?files?\b|\b(?:cp|cat|ln|Copy-Item) .*[\s/"'](?:terraform|\S*\.auto)\.tfvars`)
	// inspects matches a command that counts, compares, restores or finds lines, and writes no file. testsText matches one that only looks for a text.
	inspects  = lazy.Regexp(`^\W*(?:run: )?(?:(?:do|then|if|!) +)*(?:wc|diff|cmp|git (?:checkout|restore|ls-files)|(?:git grep|e?grep|rg)(?: +-\S+)* +-[a-zA-Z]*[nlL][a-zA-Z]*) [^>]*(?:> */dev/null.*)?$`)
	testsText = lazy.Regexp(`\b(?:e?grep|rg)(?: +-\S+)* +-[a-zA-Z]*q`)
	// preparesRun matches a command that only enters, lists or tests for a path, or keeps it in a variable or a setting.
	preparesRun = lazy.Regexp(`^\W*(?:[\w-]+"?:\s+\W*)?(?:(?:do|then|if|shell|!)\W+)*(?:cd|pushd|for|foreach|find|ls|wildcard|test|-[a-z]|dir)[\s(]|` +
		`^(?:- )?(?:(?:export|const|let|local) )?[\w"./*-]+\s*(?:[:?+]?=|:)\s*(?:\S+|[\[{].*|(?:\S*[./]\S*\s*)+)$|^(?:- )?\S+$`)
	copiesFiles = lazy.Regexp(`(?:^|[\s"'@(])(?:cp|ln|rsync|scp|Copy-Item)\s`)
	// hasOneOperand matches a command whose last word is no destination.
	hasOneOperand = lazy.Regexp(`\bln(?: +-\S+)* +\S+$|\bcp(?: +-\S+)* +-\w*t\b`)
	packsFiles    = lazy.Regexp(`(?:^|[\s"'@(])(?:COPY|ADD|tar|zip|sync)\s|\b(?:copytree|listdir|readdir\w*)\(`)
	joinsFiles    = lazy.Regexp(`\b(?:cat|sed|envsubst)\s|(?i:copy|symlink)`)
	takesModule   = lazy.Regexp(`-from-module|\bsource["']?\s*[=:]`)
	// namesRoot matches the setting by which a platform finds the code that it deploys.
	namesRoot = lazy.Regexp(`\bproject_(?:root|path)["']?\s*[=:]`)
	// citation matches a file with a line in it, as messages and reports give it.
	citation = lazy.Regexp(`[\w./-]+\.\w+(?::|#|\(|"?, line | line )\d`)
	// tellsUser matches a statement that prints or throws a fixed sentence.
	tellsUser = lazy.Regexp(`^(?:console\.\w+|print|throw new \w+|raise \w+)\((?:"[^"]* [^"]*"|'[^']* [^']*')\)$`)
	writesTo  = lazy.Regexp(`\s> *\S+$`)
	applies   = lazy.Regexp(`\bapply\b`)
	imports   = lazy.Regexp(`\b(?:from|import|require)[ (]*["']`)
	isPinned  = lazy.Regexp(`[?&]ref=(?:[\w/-]*v?\d+\.\d|[0-9a-f]{7,}|\$\{|\*)`)
)

// IsPinned reports whether a module's source names a release or a commit, which no edit changes.
func IsPinned(source string) bool { return isPinned().MatchString(source) }

// isHarmlessFile goes by a file's name. Code that deploys is never harmless, since test may be an environment.
func isHarmlessFile(name string) bool {
	base := path.Base(name)
	if affix.Ends(name, ".tf", ".tofu", "terragrunt.hcl") || slices.Contains(projectMarks, base) {
		return false
	}
	base = strings.ToLower(base)
	mayDoMore := affix.Ends(base, programCode...) && !configuresTool().MatchString(base) || affix.Ends(base, scriptSuffixes...) && deploys().MatchString(base)
	return !mayDoMore && (isProse().MatchString(base) || isToolSetting().MatchString(base)) || affix.Ends(base, ".tftest.hcl", ".tofutest.hcl") ||
		isTest().MatchString(name) && !isTestStage().MatchString(name) && (isCode(base) || !deploys().MatchString(base)) || slices.Contains(editorFolders, path.Base(path.Dir(name)))
}

// withoutHarmless returns a file's text with each command on one line, and without comments and path triggers.
func withoutHarmless(name, content string) string {
	const head = 1000
	switch base := path.Base(name); {
	case base == "package.json":
		_, content, _ = strings.Cut(strings.ReplaceAll(packageScripts().FindString(content), `",`, "\n"), "{")
	case path.Ext(base) == ".py":
		content = docstring().ReplaceAllString(content, "$1")
	case isCode(base), affix.Ends(base, scriptSuffixes...):
	case isRecord().MatchString(content[:min(len(content), head)]), strings.Contains(base, "Dockerfile") && isEngineImage().MatchString(content) && strings.Count("\n"+content, "\nFROM ") < 2:
		return ""
	}
	var kept strings.Builder
	isYAML, inTrigger := affix.Ends(name, ".yml", ".yaml"), -1
	watches := strings.HasPrefix(path.Base(name), "Taskfile.") || strings.Contains(content, "/changed-files@")
	for line := range strings.Lines(content) {
		code := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		if code == "" || code[0] == '#' || slices.ContainsFunc([]string{"//", "/*", "* ", "<!--", "REM "}, func(mark string) bool { return strings.HasPrefix(code, mark) }) ||
			inTrigger >= 0 && (indent > inTrigger || indent == inTrigger && code[0] == '-') {
			continue
		}
		if inTrigger = -1; isYAML && (trigger().MatchString(code) || watches && watched().MatchString(code)) {
			inTrigger = indent + len(code) - len(strings.TrimPrefix(code, "- "))
			continue
		}
		for _, mark := range []string{" # ", " ## ", " // "} {
			if before, _, found := strings.Cut(code, mark); found && strings.Count(before, `"`)%2+strings.Count(before, "'")%2 == 0 {
				code = before
			}
		}
		code, goesOn := strings.CutSuffix(code, `\`)
		if kept.WriteString(code); !goesOn {
			kept.WriteByte('\n')
		}
	}
	return kept.String()
}

// takes reports whether the command copies, packs or deploys what it names.
func (m mention) takes() bool {
	return copiesFiles().MatchString(m.command) || packsFiles().MatchString(m.command) || takesModule().MatchString(m.command)
}

// isHarmless judges the mention of a target, which is the named file or a folder that holds it.
func (m mention) isHarmless(name, target string) bool {
	copies, isVarFile := copiesFiles().MatchString(m.command), !isCode(name) && !isData(name)
	// To run the engine in a module's folder is to deploy it a second time.
	isModule := affix.Ends(name, terraformCode...) && path.Dir(name) != "."
	sources := m.command[:strings.LastIndexAny(m.command, " \t")+1]
	switch isProject := slices.Contains(projectMarks, path.Base(m.name)) && path.Dir(m.name) != "."; {
	case IsPinned(m.command), tellsUser().MatchString(m.command), path.Base(m.name) == "pyproject.toml" && isCode(name) && !copies:
		return true
	case isData(name) && target != "." && (passesData().MatchString(m.command) ||
		varFileFlag().MatchString(m.command) && strings.Contains(varFileFlag().ReplaceAllString(m.command, ""), m.path) && target == name):
		return false
	case !isCode(name) && handsVarFile().MatchString(m.command) && (isVarFile || !IsTerraform(m.name)): // a unit may read Pulumi's data so
		return true
	case strings.Contains(m.command, m.path) && !strings.Contains(citation().ReplaceAllString(m.command, ""), m.path):
		return true
	case strings.Count(m.command, m.path) == 1 && strings.Contains(m.command, "^"+m.path) && !m.takesAny(): // a pattern for a list of changed files
		return true
	case isCode(name) && strings.HasPrefix(path.Base(m.path), "*.") && !m.takesAny(): // as for a search or a bundler
		return true
	case strings.Count(m.command, m.path) == 1 && strings.Contains(writesTo().FindString(m.command), m.path): // see renderer
		return true
	case target != name && copies && !strings.Contains(sources, m.path) && !hasOneOperand().MatchString(m.command): // it is copied into the folder
		return true
	case target == ".": // whatever runs the program names its folder, and may run it in a temporary one
		return copies && strings.Contains(m.command[len(sources):], "/tmp/") || !copies && (isVarFile || !isProject && !takesModule().MatchString(m.command))
	case copies, takesModule().MatchString(m.command), isModule && (isProject || applies().MatchString(m.command) || namesRoot().MatchString(m.command)):
		return false
	case runsTool().MatchString(m.command):
		return true
	case IsTerraform(name) && !m.takesAny() && (inspects().MatchString(m.command) || isCode(name) && testsText().MatchString(m.command)):
		return true
	}
	return !isData(name) && !isCode(m.name) && preparesRun().MatchString(m.command) && (m.runsCheck() || !isModule && m.runsEngine())
}
