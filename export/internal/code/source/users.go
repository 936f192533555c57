package source

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
)

// One rule stands in for all the tools that settle does not know: a text that names a file uses it,
// unless the evaluator follows that text, or the mention is of a harmless kind.

// Follows reports whether an evaluator sees for itself what a command or line of a file does.
type Follows func(file, command string) bool

var (
	terraformCode = []string{".tf", ".tofu", ".hcl", ".tf.json", ".tofu.json"}
	programCode   = []string{".ts", ".mts", ".cts", ".tsx", ".js", ".mjs", ".cjs", ".py", ".go", ".cs", ".java"}
	// makesVarFileAbove captures the folder in which a command makes a var file, if the way there starts upwards.
	makesVarFileAbove = lazy.Regexp(`\b(?:cp|cat|ln|Copy-Item) .*[\s>"'](\.\./[\w./-]*/)[\w.-]+\.tfvars(?:\.json)?["']?$`)
	// projectMarks are the files at the top of a project whose code deploys.
	projectMarks = []string{"Pulumi.yaml", "Pulumi.yml", "cdk.json", "cdktf.json", "serverless.yml", "serverless.yaml", "serverless.ts"}
)

// IsTerraform reports whether a name is that of Terraform's or Terragrunt's code, or of a var file.
func IsTerraform(name string) bool {
	return affix.Ends(name, terraformCode...) || affix.Ends(name, ".tfvars", ".tfvars.json")
}

func isCode(name string) bool {
	return affix.Ends(name, terraformCode...) || affix.Ends(name, programCode...)
}

// isData reports whether a file is neither code, nor a var file, nor Pulumi's settings.
func isData(name string) bool {
	return !isCode(name) && !IsTerraform(name) && !strings.HasPrefix(path.Base(name), "Pulumi.")
}

// User returns a file that may use the named one in a way that the evaluator does not follow, or "".
func (f *Folder) User(name string, follows Follows) string {
	uses, _ := f.uses.Get(name, func() ([]mention, error) { return f.findUses(name), nil })
	for _, m := range uses {
		if !follows(m.name, m.command) {
			return m.name
		}
	}
	return ""
}

// findUses returns the mentions of a file, and of the folders that hold it. Those around the program's folder hold all kinds of things.
func (f *Folder) findUses(name string) (uses []mention) {
	index, targets := f.mentions(), []string{name}
	for dir := name; f.Abs(dir) != f.dir; {
		if dir = path.Join(dir, ".."); f.Abs(dir) != f.dir && holds(f.Abs(dir), f.dir) {
			break
		}
		targets = append(targets, dir)
	}
	for _, target := range targets {
		keys := append([]string{anyName, path.Base(f.fromTop(target))}, index.links[target]...)
		if target == name && affix.Ends(name, programCode...) {
			keys = append(keys, stem(path.Base(name)))
		}
		for _, key := range keys {
			for _, m := range index.byName[key] {
				if m.name != name && f.mayMean(m, target, target != name) && (!m.isHarmless(name, target) || target == name && f.copiesOut(m)) {
					uses = append(uses, m)
				}
			}
		}
	}
	return uses
}

// copiesOut reports whether a command makes a var file in a folder that the repository lacks, as for a root in another checkout.
func (f *Folder) copiesOut(m mention) bool {
	match := makesVarFileAbove().FindStringSubmatch(m.command)
	if match == nil {
		return false
	}
	for dir := path.Dir(m.name); ; dir = path.Join(dir, "..") {
		for _, entered := range append([]string{"."}, m.entered()...) {
			if _, err := f.Resolve(path.Join(dir, entered, match[1])); err == nil || strings.Contains(entered, "*") {
				return false
			}
		}
		if f.Abs(dir) == f.top {
			return true
		}
	}
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// fromTop returns the way to a name from the top of the repository.
func (f *Folder) fromTop(name string) string {
	return strings.TrimLeft(strings.ReplaceAll(strings.TrimPrefix(f.Abs(name), f.top), `\`, "/"), "/")
}

// mayMean goes by where a path leads from a folder that its file enters, from the file's own, and from each further up.
// If that is nowhere, its last parts decide.
func (f *Folder) mayMean(m mention, target string, isFolder bool) bool {
	whole, spelled := f.fromTop(target), m.path
	last := path.Base(spelled)
	if !isFolder && m.hasSlash && affix.Ends(target, programCode...) && last == stem(path.Base(target)) {
		spelled += path.Ext(target) // as a module is named
	} else if strings.Contains(last, "*") && !fits(last, path.Base(whole)) || !isFolder && strings.Trim(last, ".") == "" {
		return false
	}
	if isFolder && !m.hasSlash && !m.cutTakes && (m.isCut || !takes(m.command)) { // a word like any other
		return false
	}
	if slices.ContainsFunc(m.entered(), func(dir string) bool { return endsIn(whole, path.Join(dir, spelled), 1) }) {
		return true
	}
	// An import starts at its file, and so does a path that spells no name.
	staysHere := strings.HasPrefix(spelled, "*.") || strings.Trim(spelled, "./") == "" || strings.HasPrefix(spelled, ".") && imports().MatchString(m.command)
	leads := false
	for dir := path.Dir(m.name); ; dir = path.Join(dir, "..") {
		if joined := path.Join(dir, spelled); strings.Contains(spelled, "*") {
			if fits(f.fromTop(joined), whole) {
				return true
			}
			leads = leads || f.isProject(dir) && f.startsIn(dir, spelled)
		} else if found, err := f.Resolve(joined); err == nil {
			if leads = true; f.Abs(found) == f.Abs(target) {
				return true
			}
		}
		if staysHere || leads && f.isProject(dir) {
			return false
		}
		if f.Abs(dir) == f.top {
			break
		}
	}
	least := 2 // many folders and files of code have namesakes
	if !isFolder && (isData(target) || m.isModule) || isFolder && m.hasSlash && takesModule().MatchString(m.command) {
		least = 1
	}
	return !leads && (endsIn(whole, spelled, least) || (isFolder && least == 1 || strings.Contains(whole, "/")) && strings.HasSuffix(spelled, "/"+whole))
}

// startsIn reports whether a pattern is for all below a folder, or for what is in a folder that it has.
func (f *Folder) startsIn(dir, pattern string) bool {
	folder := path.Dir(pattern)
	if strings.Contains(folder, "*") || strings.Trim(folder, "./") == "" {
		return folder == "**"
	}
	_, err := f.Resolve(path.Join(dir, folder))
	return err == nil
}

func (f *Folder) isProject(dir string) bool {
	return f.has(dir, "package.json") || slices.ContainsFunc(projectMarks, func(mark string) bool { return f.has(dir, mark) })
}

// endsIn reports whether a name's last parts are those of a path that spells at least so many.
func endsIn(name, spelled string, least int) bool {
	parts := strings.Split(path.Clean(spelled), "/")
	for len(parts) > 0 && strings.Trim(parts[0], ".*") == "" {
		parts = parts[1:]
	}
	return len(parts) >= least && (len(parts) > 1 || !strings.HasPrefix(parts[0], "*.")) && fits("**/"+path.Join(parts...), name)
}

func fits(pattern, name string) bool { return doublestar.MatchUnvalidated(pattern, name) } // a word has no brackets
