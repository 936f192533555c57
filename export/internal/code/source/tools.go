package source

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
)

// This file finds the scripts and the other deployment tools of the repository that use a file or a module.

// Tool is the evaluator that follows what a file of deployment code loads.
type Tool uint8

// The tools. A file that no evaluator follows is of neither.
const (
	neither Tool = iota
	Terraform
	Pulumi
)

var (
	terraformCode = []string{".tf", ".tofu", ".hcl"}
	followedCode  = []string{".ts", ".js", ".mjs", ".py", ".go", "Pulumi.yaml", "Pulumi.yml"}
	otherCode     = []string{".cs", ".java", "cdktf.json", "serverless.yml", "serverless.yaml"}
	// applicationCode is what, like the rest outside a project, may ship a data file or read it when it runs.
	applicationCode = []string{".tsx", ".jsx", ".cjs", ".vue", ".rb", ".rs", ".kt", ".php", "Dockerfile"}
	// shipsNot matches the paths of tests and of tools for the repository.
	shipsNot = lazy.Regexp(`(?i)(?:^|[/_.])(?:tests?|spec|tools|lint)(?:_*/|[_.])`)
	// projectMarks are the files at the top of a project whose code deploys.
	projectMarks = []string{"Pulumi.yaml", "Pulumi.yml", "cdk.json", "cdktf.json", "serverless.yml", "serverless.yaml", "serverless.ts"}
	dataSuffixes = []string{".json", ".yaml", ".yml", ".csv", ".tpl", ".tftpl", ".tmpl"}

	hole     = lazy.Regexp(`\$?\{[\w.]*(?:\(\))?\}|%[sv]`)
	pathWord = lazy.Regexp(`[\w./*-]+`)
	isRemark = lazy.Regexp(`^\s*(?:#|//|\*[\s/*])`)

	// runsCommands tells a pipeline from other YAML, and shipsFiles the name of what deploys the files that it lists.
	shipsFiles   = lazy.Regexp(`^(?:kustomization|helmfile|skaffold|(?:docker-)?compose(?:[.-].*)?)\.ya?ml$`)
	runsCommands = lazy.Regexp(`(?m)^[ \t-]*(?:run|(?:\w+_)?script|commands?|cmds|steps|jobs):`)
	shellHole    = lazy.Regexp(`\$(?:\{\{.*?\}\}|\{\w+\}|\(\w+\)|\w+)`)
	// entersFolder captures the folder in which a script goes on, unless that is its own. Variables have become a *.
	entersFolder = lazy.Regexp(`(?:\b(?:cd|pushd|Set-Location|Push-Location) +|\b(?:working[-_]?[dD]ir(?:ectory)?|dir)(?:[:=] *|\())["']?(?:\$\(dirname [^)]*\)"?)?([\w./*-]+)`)
	// readsNothing matches where a script hands a var file to the engine, and the paths whose change starts a pipeline.
	readsNothing = lazy.Regexp(`-var-file[ =]+\S+|\b(?:cp|cat|ln) .*\.tfvars\S*|\S*\.tfvars\S*|\b(?:paths(?:-ignore)?|changes|when_modified):(?: *\[.*|(?:\s*\n\s*- *[^\s:]+)+)`)
)

// use is a path that deployment code spells, with a * for each part that varies.
type use struct {
	file, project, path string
	// entered has the folders into which a script changes, spelled alike.
	entered []string
}

// OtherToolUsing returns a file of deployment code that names a data file or a module's folder, and that
// the given tool's evaluator does not follow, or a script or an application that names a data file, or "".
// The followed files are known to be no application's.
func (f *Folder) OtherToolUsing(name string, own Tool, followed ...string) string {
	for _, u := range f.usesBeside(own) {
		// Code that names the program's own folder may only run it, or lie in it. A project's file takes it as a module.
		if (name != "." || path.Dir(u.file) != "." && slices.Contains(projectMarks, path.Base(u.file))) && u.file != name && f.mayMean(u, name) && !slices.Contains(followed, u.file) {
			return u.file
		}
	}
	return ""
}

// TerraformUsing returns a file of Terraform code that names a data file, or "".
func (f *Folder) TerraformUsing(name string) string {
	for _, u := range f.usesBeside(Pulumi) {
		if affix.Ends(u.file, terraformCode...) && f.mayMean(u, name) {
			return u.file
		}
	}
	return ""
}

func (f *Folder) usesBeside(own Tool) []use {
	uses, _ := f.uses.Get(own, func() ([]use, error) { return append(f.findUses(own), f.findScriptUses()...), nil })
	return uses
}

func (f *Folder) findUses(own Tool) (uses []use) {
	names, _ := f.Walk(f.Top(), slices.Concat(terraformCode, followedCode, otherCode, applicationCode, projectMarks)...) // what cannot be listed shows nothing
	projects := map[string]Tool{}                                                                                        // by absolute folder
	for _, name := range names {
		base, dir := path.Base(name), f.Abs(path.Dir(name))
		if strings.HasPrefix(base, "Pulumi.") {
			projects[dir] = Pulumi
		} else if _, known := projects[dir]; !known && slices.Contains(projectMarks, base) {
			projects[dir] = neither
		}
	}
	for _, name := range names {
		project, tool, deploys := f.projectOf(name, projects)
		if deploys && tool == own || !deploys && shipsNot().MatchString(name) {
			continue
		}
		if file, err := f.Read(name); err == nil {
			for _, word := range pathsIn(string(file.Bytes[file.Start():])) {
				if deploys || affix.Ends(word, dataSuffixes...) {
					uses = append(uses, use{file: name, project: f.Name(project), path: word})
				}
			}
		}
	}
	return uses
}

// findScriptUses returns the data files that scripts and pipelines name. One that names a module's folder only runs it.
func (f *Folder) findScriptUses() (uses []use) {
	for _, file := range f.Scripts() {
		base := path.Base(file.Path)
		if affix.Ends(base, dataSuffixes...) && !shipsFiles().MatchString(base) && (strings.HasPrefix(base, "Pulumi.") || !runsCommands().Match(file.Bytes[file.Start():])) {
			continue
		}
		text := shellHole().ReplaceAllString(string(file.Bytes[file.Start():]), "{}")
		var entered []string
		for _, match := range entersFolder().FindAllStringSubmatch(hole().ReplaceAllString(text, "*"), -1) {
			entered = append(entered, match[1])
		}
		entered = slices.Compact(slices.Sorted(slices.Values(entered)))
		for _, word := range pathsIn(readsNothing().ReplaceAllString(text, "")) {
			if affix.Ends(word, dataSuffixes...) {
				uses = append(uses, use{file.Path, f.Top(), word, entered})
			}
		}
	}
	return uses
}

// projectOf returns the folder of the project that a file is code of, and the tool that follows the file.
func (f *Folder) projectOf(name string, projects map[string]Tool) (dir string, tool Tool, deploys bool) {
	dir = f.Abs(path.Dir(name))
	if affix.Ends(name, terraformCode...) {
		return dir, Terraform, true
	}
	for tool, deploys = projects[dir]; !deploys && dir != f.top && holds(f.top, dir); tool, deploys = projects[dir] {
		dir = filepath.Dir(dir)
	}
	if affix.Ends(name, otherCode...) {
		tool = neither
	}
	return dir, tool, deploys
}

// pathsIn returns the relative paths and the names of data files in code.
func pathsIn(code string) (found []string) {
	for line := range strings.Lines(code) {
		holdsText := func(text string) bool { return strings.Contains(line, text) }
		if !holdsText("./") && !slices.ContainsFunc(dataSuffixes, holdsText) || isRemark().MatchString(line) {
			continue
		}
		for _, word := range pathWord().FindAllString(hole().ReplaceAllString(line, "*"), -1) {
			if strings.Contains(word, "./") || affix.Ends(word, dataSuffixes...) {
				found = append(found, word)
			}
		}
	}
	return found
}

// mayMean goes by where a path leads from its file or its project. If that is nowhere, a data file's last parts decide.
// So they do from each folder that a script enters.
func (f *Folder) mayMean(u use, name string) bool {
	spelled, leads := strings.TrimLeft(strings.TrimPrefix(u.path, "*/"), "/"), false
	for _, dir := range []string{path.Dir(u.file), u.project} {
		if target, err := f.Resolve(path.Join(dir, spelled)); err == nil {
			if leads = true; target == name {
				return true
			}
		}
	}
	return !leads && f.endsIn(name, spelled) || slices.ContainsFunc(u.entered, func(dir string) bool { return f.endsIn(name, path.Join(".", dir, spelled)) })
}

// endsIn reports whether a data file's last parts are those of a path.
func (f *Folder) endsIn(name, spelled string) bool {
	parts := strings.Split(path.Clean(spelled), "/")
	for len(parts) > 1 && (parts[0] == ".." || parts[0] == "*") {
		parts = parts[1:]
	}
	own := strings.Split(filepath.ToSlash(f.Abs(name)), "/")
	if !affix.Ends(name, dataSuffixes...) || len(parts) > len(own) || len(parts) == 1 && strings.HasPrefix(parts[0], "*.") {
		return false
	}
	fits, _ := path.Match(path.Join(parts...), path.Join(own[len(own)-len(parts):]...)) // a word has no brackets
	return fits
}
