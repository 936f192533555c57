package hcl

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/paths"
)

// These are the signs of other environments that have no var file or workspace to themselves.

// isOverlay reports whether a var file cannot be used in any of the stacks, because only this
// environment's files say which environment it is. One that is named after an environment is none.
func (w *world) isOverlay(name string, stacks [][]string) bool {
	return slices.ContainsFunc(selectors, func(selector string) bool {
		d, own := w.root.module.blocks[blockID{kind: "variable", first: selector}], w.root.variable(selector).Value
		gives := func(file string) bool {
			l, err := w.varFile(file)
			return err == nil && slices.Contains(l.names(), selector)
		}
		return d != nil && d.attribute("default").code == nil && isString(own) &&
			!strings.Contains(name, own.AsString()) && !namesEnvironment().MatchString(name) &&
			slices.ContainsFunc(w.varFiles, gives) && !slices.ContainsFunc(slices.Concat(stacks...), gives)
	})
}

// variablesOfOneEnvironment returns those that the scripts give a value for each environment, and those from the command
// line whose value is an environment's name or one of several files.
func (w *world) variablesOfOneEnvironment(scripts runs) (names []string) {
	for _, d := range w.root.module.each("variable") {
		name := d[0].id.first
		own := w.outside[name].Value
		isTelling := isString(own) && (slices.Contains(captures(namesEnvironment(), own.AsString()), own.AsString()) ||
			namesEnvironment().MatchString(own.AsString()) && len(w.filesBeside(own.AsString())) > 0)
		if given := scripts.valuesOf(name); isTelling || len(given) > 1 && slices.ContainsFunc(given, namesEnvironment().MatchString) {
			names = append(names, name)
		}
	}
	return names
}

// filesBeside returns the paths that may stand in place of a variable's value, if that is a file's.
func (w *world) filesBeside(value string) (others []string) {
	name := w.root.scope.located(value)
	if _, err := w.folder.Resolve(name); err != nil || path.Ext(value) == "" {
		return nil
	}
	found, _ := w.folder.List(path.Dir(name), path.Ext(name)) // the file is there
	dir, own := path.Split(value)
	for _, file := range found {
		if base := path.Base(file); base != own && !isCommon().MatchString(base) {
			others = append(others, dir+base)
		}
	}
	return others
}

// varFileName matches the name of a var file, and captures it without the ending of a cipher.
var varFileName = lazy.Regexp(`^(.*\.tfvars(?:\.json)?)(?:\.(?:enc|encrypted|gpg|asc|age|sops|vault|secret|cast5))?$`)

func (s *sources) unreadVarFiles() (unread []string) {
	names, _ := s.folder.Search(s.folder.Top(), "") // the program's own folder has been read
	for _, name := range append(names, s.folder.LeftOut("")...) {
		if !strings.Contains(name, ".tfvars") || isSample().MatchString(path.Base(name)) {
			continue
		}
		if match := varFileName().FindStringSubmatch(name); match != nil {
			if _, err := s.folder.Read(match[1]); err != nil {
				unread = append(unread, match[1])
			}
		}
	}
	return unread
}

// unreadRival returns a var file that cannot be read and that may be another environment's of a root module, or "".
func (r *repository) unreadRival(w *world) string {
	for _, name := range r.unread {
		isOwn := slices.ContainsFunc(w.varFiles, func(used string) bool { return accompanies(name, used) })
		isShared := isCommon().MatchString(path.Base(name)) || isAutomatic(name) && path.Dir(name) == w.dir
		if !isOwn && !isShared && r.mayServe(name, w.dir) && (r.owner(name) == w.dir || len(w.varFiles) > 0) {
			return name
		}
	}
	return ""
}

var holdsSecrets = lazy.Regexp(`(?i)secret|private|sops|vault|crypt`)

// accompanies reports whether a var file is of the same environment as one in use. Its name shows that only beside
// that file or in a folder of secrets: elsewhere the folders may be what tells environments apart, as in prod/app.tfvars.
func accompanies(name, used string) bool {
	dir := path.Dir(name)
	return namesake(used) == namesake(name) &&
		(dir == path.Dir(used) || namesake(name) == path.Base(dir) || holdsSecrets().MatchString(path.Base(dir)))
}

var (
	platformRun = lazy.Regexp(`(?ms)^resource "(?:tfe_workspace|spacelift_stack|scalr_workspace)".*?^\}`)
	runsIn      = lazy.Regexp(`\b(?:working_directory|project_root)\s*=\s*"([^"$]*)"`)
	listsStacks = lazy.Regexp(`(?m)^stacks:`)
	isRepeated  = lazy.Regexp(`(?m)^\s*(?:for_each|count)\s*=`)
)

// managedBy counts the workspaces of a platform that a file declares for the program's folder. A loop counts as two.
func (s *sources) managedBy(file *source.File) (n int) {
	for _, block := range platformRun().FindAll(file.Bytes[file.Start():], -1) {
		if dir := runsIn().FindSubmatch(block); dir != nil && s.isProgram(string(dir[1])) {
			if n++; isRepeated().Match(block) {
				n++
			}
		}
	}
	return n
}

// isProgram reports whether a path from the top of the repository is the program's folder.
func (s *sources) isProgram(dir string) bool {
	return s.folder.Abs(path.Join(s.folder.Top(), dir)) == s.folder.Abs(".")
}

// configuredStacks counts the stacks that a platform's settings, such as Spacelift's, list for the program's folder. A stack
// that names no folder has it set on the platform: such stacks count once for each environment that their names tell.
func (s *sources) configuredStacks() (n int) {
	type stack struct {
		Root string `yaml:"project_root"`
	}
	own, _ := paths.Inside(s.folder.Abs(s.folder.Top()), s.folder.Abs("."))
	for _, file := range s.folder.Scripts() {
		var settings struct {
			Defaults stack `yaml:"stack_defaults"`
			Stacks   map[string]stack
		}
		if !listsStacks().Match(file.Bytes[file.Start():]) || yaml.Unmarshal(file.Bytes, &settings) != nil { // those of other tools have another shape
			continue
		}
		var placed int
		var named []string
		for name, listed := range settings.Stacks {
			if root := cmp.Or(listed.Root, settings.Defaults.Root); s.isProgram(root) {
				placed++
			} else if root == "" && !namesEnvironment().MatchString(filepath.ToSlash(own)) {
				named = append(named, captures(namesEnvironment(), name)...)
			}
		}
		n = max(n, placed+len(othersThan("", named)))
	}
	return max(n, s.atmosStacks(), s.fluxObjects())
}

// atmosStacks is two, as for a loop, if the program is a component of Atmos: that is there to be deployed to several stacks.
func (s *sources) atmosStacks() int {
	for _, file := range s.folder.Scripts() {
		var settings struct {
			Components struct {
				Terraform struct {
					Base string `yaml:"base_path"`
				}
			}
		}
		if path.Base(file.Path) != "atmos.yaml" || yaml.Unmarshal(file.Bytes, &settings) != nil {
			continue
		}
		components := path.Clean(cmp.Or(settings.Components.Terraform.Base, "components/terraform"))
		if strings.Contains(filepath.ToSlash(s.folder.Abs(".")), "/"+components+"/") {
			return 2
		}
	}
	return 0
}

var (
	isFluxObject = lazy.Regexp(`(?m)^kind: *Terraform\s*$`)
	fluxPath     = lazy.Regexp(`(?m)^\s+path: *["']?([^\s"']+)`)
)

// fluxObjects counts those of Flux's controller that run the program's folder.
func (s *sources) fluxObjects() (n int) {
	for _, file := range s.folder.Scripts() {
		if !isFluxObject().Match(file.Bytes[file.Start():]) {
			continue
		}
		for _, dir := range captures(fluxPath(), string(file.Bytes)) {
			if s.isProgram(dir) {
				n++
			}
		}
	}
	return n
}

// goesByAccount reports whether the root module picks a row by the account in which it runs.
func (w *world) goesByAccount() bool {
	return slices.ContainsFunc(w.root.module.each("data"), func(d declaration) bool {
		return len(d.names()) == 0 && slices.ContainsFunc([]string{"account_id", "subscription_id", "project"}, func(attribute string) bool {
			keys, _ := w.namedValues("data." + d[0].id.first + "." + d[0].id.second + "." + attribute)
			return len(othersThan("", keys)) > 1
		})
	})
}
