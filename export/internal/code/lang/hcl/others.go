package hcl

import (
	"bytes"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
)

// repository is what lies around the program, as far as a look at the text tells.
type repository struct {
	// uses has, for each folder of configuration, the folders and linked files that it names.
	uses map[string][]string
	// units has the folders of Terragrunt's units, and loose those that call file functions or hand on a path. Both may read any file.
	units, loose map[string]bool
	// called has the folders that others name as a module, and that have no backend of their own,
	// and those whose files serve only through links.
	called   map[string]bool
	varFiles []string
	// unread has the var files that are encrypted, left out of the checkout or cannot be read, without a cipher's ending.
	unread []string
	// varFileNames has, for each var file, the names by which it is reached.
	varFileNames map[string][]string
	// lent has, for each var file, the folders of configuration to which a script hands it.
	lent map[string][]string
	// outputs has a file of another folder for each output that one reads from a state or a dependency.
	outputs map[string]string
	// claims has the module sources that cannot be followed but may mean a folder here, with a file that has each.
	claims map[string]string
	// backends counts the files of backend settings in and below the program's folder.
	backends int
	// readsWorkspace has the folders that mention the workspace, or whose backend has several.
	readsWorkspace map[string]bool
	// managed counts the workspaces and stacks that a platform's resources run in the program's folder.
	managed int
	// platformSet has the variables that a platform's resources set.
	platformSet map[string]override
	scripts     func() scripts
}

var (
	localSource  = lazy.Regexp(`source"?\s*[=:]\s*"(\.\.?/[^"]*)"`)
	anySource    = lazy.Regexp(`(?m)^\s*(?:(?:terraform|module "[^"]*") *\{ *)?source\s*=\s*(".*")`)
	inRepository = lazy.Regexp(`git|bitbucket|hg::|[?&]ref=`)
	commented    = lazy.Regexp(`^\s*(?:#|//)`)
	fileCall     = lazy.Regexp(`file(?:md5|sha\d+|base64\w*)?\(`)
	// handsPath matches an argument that takes a path, a path that leaves its folder, and one of a data file. callSource matches a literal source, which uses has.
	handsPath   = lazy.Regexp(`\b` + pathName + `"?\s*[=:]|\.\./|\bpath\.(?:module|root|cwd)\b|\.(?:json|ya?ml|csv|tfvars|t\w*pl|txt)"`)
	callSource  = lazy.Regexp(`\bsource"?\s*[=:]\s*"[^"$]*"`)
	readOutput  = lazy.Regexp(`(?:\.outputs|\btfe_outputs\.\S+?\.(?:nonsensitive_)?values)(?:\.|\[")([\w-]+)`)
	callsModule = lazy.Regexp(`\bmodule "[^"]*" \{`)
	// runsElsewhere matches a provisioner's or a data source's command, and the folder that a platform's resource runs.
	runsElsewhere = lazy.Regexp(`\b(?:command|program|working_directory|project_root)\s*=`)
	// isSample matches the var files that are there to be copied, and isCommon those that are no environment's own.
	isSample = lazy.Regexp(`(?i)(?:^|[-_.])(?:example|sample|template)\.(?:auto\.)?tfvars|\.(?:example|sample|template|tm?pl|dist|bak|backup|orig)$`)
	isCommon = lazy.Regexp(`(?i)^(?:common|shared|globals?|base|defaults)\.|(?:^|[-_.])secrets?\.`)
	// picksWorkspaces matches a backend that takes all workspaces with some tags or a prefix.
	picksWorkspaces = lazy.Regexp(`\bworkspaces\s*\{[^}]*\b(?:tags|prefix)\s*=`)
	hasState        = lazy.Regexp(`backend "|(?m:^\s*cloud\s*\{)`)
)

// isIncludable reports whether a unit may include a file, which is then evaluated with it.
func isIncludable(name string) bool {
	return path.Ext(name) == ".hcl" && !affix.Ends(name, ".tfcomponent.hcl", ".tfstack.hcl", ".tm.hcl", "terragrunt.stack.hcl", ".pkr.hcl", ".nomad.hcl")
}

// follows implements source.Follows. The evaluator runs no command and no platform's stack, and reads no call that Terragrunt generates.
func (s *sources) follows(name, command string) bool {
	switch file, err := s.folder.Read(name); {
	case err != nil:
		return false
	case path.Ext(name) == ".hcl":
		return isIncludable(name) && (!anySource().MatchString(command) || !callsModule().Match(file.Bytes))
	case source.IsTerraform(name):
		return !runsElsewhere().MatchString(command)
	default: // a row of a table may name the next file to read
		return path.Base(name) == jsonUnitName || s.data.Has(file) && affix.Ends(name, ".json", ".yaml", ".yml", ".csv")
	}
}

// isHiddenCode reports whether the engines pass over a file for its name.
func isHiddenCode(name string) bool {
	return strings.HasPrefix(path.Base(name), ".") && !affix.Ends(name, ".tfvars", ".tfvars.json")
}

func (s *sources) survey() *repository {
	r := &repository{uses: map[string][]string{}, units: map[string]bool{}, loose: map[string]bool{}, called: map[string]bool{},
		varFileNames: map[string][]string{}, outputs: map[string]string{}, claims: map[string]string{}, readsWorkspace: map[string]bool{}}
	r.scripts = sync.OnceValue(s.scripted)
	var names, roots, linked, declaring []string
	suffixes := append([]string{".tfvars", ".tfvars.json", ".hcl", jsonUnitName, ".tm", ".tmgen", ".j2", ".jinja", ".jinja2"}, tofuSuffixes...)
	for _, dir := range s.folder.Neighbours() {
		found, _ := s.folder.List(dir, suffixes...) // it has been read
		names = append(names, found...)
	}
	for dir := "."; ; dir = path.Join(dir, "..") { // a search skips some hidden folders, and the program may lie in one
		atTop := s.folder.Abs(dir) == s.folder.Abs(s.folder.Top())
		if atTop || s.folder.IsHidden(dir) {
			found, _ := s.folder.Search(dir, suffixes...) // the program's own folder has been read
			names = append(names, slices.DeleteFunc(found, isHiddenCode)...)
		}
		if atTop {
			break
		}
	}
	slices.Sort(names)
	names, r.managed = slices.Compact(names), s.configuredStacks()
	for _, name := range names {
		dir := path.Dir(name)
		file, err := s.folder.Read(name)
		if err != nil {
			continue
		}
		if affix.Ends(name, ".tfvars", ".tfvars.json") && (!isAutomatic(name) || file.Path == name) {
			if !isSample().MatchString(path.Base(name)) {
				r.varFiles, r.varFileNames[file.Path] = append(r.varFiles, name), append(r.varFileNames[file.Path], name)
			}
			continue
		}
		isUnit := path.Base(name) == unitName || path.Base(name) == jsonUnitName
		isRead := isUnit || affix.Ends(name, s.suffixes...)
		for _, match := range anySource().FindAllSubmatch(file.Bytes[file.Start():], -1) {
			text := string(match[1])
			isRemote := inRepository().MatchString(text) && strings.Contains(text, "//") && !source.IsPinned(text) && !strings.HasPrefix(text, `".`)
			if isRemote || !isUnit && !isIncludable(name) && (!isRead && dir != "." || strings.Contains(text, "${")) {
				r.claims[text] = name
			}
		}
		for _, match := range readOutput().FindAllSubmatch(file.Bytes, -1) {
			if dir != "." {
				r.outputs[string(match[1])] = name
			}
		}
		if !isRead {
			continue
		}
		r.uses[dir] = append(r.uses[dir], file.Path)
		if path.Dir(file.Path) != dir {
			linked = append(linked, path.Dir(file.Path))
		}
		r.readsWorkspace[dir] = r.readsWorkspace[dir] || bytes.Contains(file.Bytes, []byte(workspaceSubject)) || picksWorkspaces().Match(file.Bytes)
		r.managed += s.managedBy(file)
		if bytes.Contains(file.Bytes, []byte(`_variable"`)) {
			declaring = append(declaring, name)
		}
		r.units[dir], r.loose[dir] = r.units[dir] || isUnit, r.loose[dir] || fileCall().Match(file.Bytes) || handsPath().Match(callSource().ReplaceAll(file.Bytes, nil))
		for _, match := range localSource().FindAllSubmatchIndex(file.Bytes, -1) {
			isComment := commented().Match(file.Bytes[file.LineStart(match[0]):match[0]])
			if used, err := s.folder.Resolve(path.Join(dir, file.Text(match[2], match[3]))); err == nil && !isComment {
				r.uses[dir], r.called[used] = append(r.uses[dir], used), true
			}
		}
		if hasState().Match(file.Bytes) && !isUnit {
			roots = append(roots, dir)
		}
	}
	r.backends, r.platformSet = r.countBackends(s.folder), s.platformVariables(r, declaring, names)
	for _, dir := range roots {
		delete(r.called, dir)
	}
	for _, dir := range slices.Compact(slices.Sorted(slices.Values(linked))) {
		if m, err := s.module(dir); err == nil && !r.units[dir] && m.isFragment() {
			r.called[dir] = true
		}
	}
	r.lent, r.unread = r.lentVarFiles(s.folder), s.unreadVarFiles()
	return r
}

// claimant returns a file with a source that cannot be followed and that ends in the folder's name, or "".
// The program's own folder is known by no name, and only a path claims it.
func (r *repository) claimant(folder *source.Folder, dir string) string {
	for _, text := range slices.Sorted(maps.Keys(r.claims)) {
		address, _, _ := strings.Cut(strings.Trim(text, `"`), "?")
		if dir != "." && strings.HasSuffix(strings.TrimSuffix(address, "/"), "/"+path.Base(dir)) ||
			folder.Abs(path.Join(path.Dir(r.claims[text]), address)) == folder.Abs(dir) {
			return r.claims[text]
		}
	}
	return ""
}

// expectsWorkspaces reports whether the configuration in a folder, or a local module of it, mentions the workspace.
func (r *repository) expectsWorkspaces(dir string, seen map[string]bool) bool {
	if seen[dir] {
		return false
	}
	seen[dir] = true
	return r.readsWorkspace[dir] || slices.ContainsFunc(r.uses[dir], func(used string) bool { return r.expectsWorkspaces(used, seen) })
}

// reaches reports whether the configuration in a folder may read one of the edited files.
func (r *repository) reaches(dir string, edited map[string]*parsedFile, seen map[string]bool) bool {
	if seen[dir] {
		return false
	}
	seen[dir] = true
	for name := range edited {
		if r.units[dir] || r.loose[dir] && !affix.Ends(name, tofuSuffixes...) {
			return true
		}
		if slices.ContainsFunc(r.varFileNames[name], func(link string) bool { return r.mayServe(link, dir) }) {
			return true
		}
	}
	return slices.ContainsFunc(r.uses[dir], func(used string) bool {
		_, isEdited := edited[used]
		return isEdited || r.reaches(used, edited, seen)
	})
}

// names reports whether the configuration in a folder links to a file, or calls the module that holds it.
func (r *repository) names(dir, file string) bool {
	return slices.Contains(r.uses[dir], file) || slices.Contains(r.uses[dir], path.Dir(file))
}

// owner returns the folder of configuration in or below which a file lies, or "".
func (r *repository) owner(name string) string {
	dir := path.Dir(name)
	for r.uses[dir] == nil && dir != "." && path.Base(dir) != ".." {
		dir = path.Dir(dir)
	}
	if r.uses[dir] == nil {
		return ""
	}
	return dir
}

// mayServe reports whether a var file may be meant for the root module in dir. A folder of configuration
// keeps its own, and envs/dev takes no vars/prod.tfvars if there is a vars/dev.tfvars.
func (r *repository) mayServe(name, dir string) bool {
	if owner := r.owner(name); owner != "" {
		return owner == dir || slices.Contains(r.lent[name], dir)
	}
	return namesake(name) == path.Base(dir) || !slices.ContainsFunc(r.varFiles, func(other string) bool {
		return r.owner(other) == "" && namesake(other) == path.Base(dir)
	})
}

// namesake returns the environment after which a var file is named.
func namesake(name string) string {
	stem := strings.TrimSuffix(strings.TrimSuffix(path.Base(name), ".json"), ".tfvars")
	if stem == "terraform" {
		return path.Base(path.Dir(name))
	}
	return stem
}

// varFilesFor returns the var files that may be meant for a root module: those in and below its
// folder, those elsewhere that a script hands to it or of which it declares most variables, and those that lie like one in use.
func (r *repository) varFilesFor(w *world) []string {
	peers := w.peers()
	return slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.varFiles, peers)))), func(name string) bool {
		isOwn, isPeer := r.owner(name) == w.dir, slices.Contains(peers, name)
		if name == w.original || path.Dir(name) == w.dir && isAutomatic(name) || !isPeer && !r.mayServe(name, w.dir) || w.unitVarFiles != nil && (!isOwn || w.isAmong(w.unitVarFiles, name)) {
			return true
		}
		l, err := w.varFile(name)
		if err != nil {
			return !isOwn || !slices.Contains(r.varFiles, name)
		}
		declared := slices.DeleteFunc(l.names(), func(name string) bool { return w.root.module.blocks[blockID{kind: "variable", first: name}] == nil })
		return len(declared) == 0 || !isOwn && !isPeer && !slices.Contains(r.lent[name], w.dir) && 2*len(declared) < len(l.names())
	})
}

// peers returns the files that lie like a var file in use: beside it with its extension or with
// another ending, or under its name in a folder beside its own.
// A file in the root module's own folder has none in other folders.
func (w *world) peers() (names []string) {
	for _, used := range w.varFiles {
		used, err := w.folder.Resolve(used)
		if err != nil {
			continue
		}
		dir := path.Dir(used)
		found, _ := w.folder.List(dir, "") // it has been read
		found = slices.DeleteFunc(found, func(name string) bool {
			return path.Ext(name) != path.Ext(used) && strings.TrimSuffix(name, path.Ext(name)) != strings.TrimSuffix(used, path.Ext(used))
		})
		if dir != w.dir {
			around, _ := w.folder.Walk(path.Join(dir, ".."), "/"+path.Base(used)) // that may lie outside
			found = append(found, slices.DeleteFunc(around, func(name string) bool {
				return w.folder.Abs(path.Join(name, "../..")) != w.folder.Abs(path.Join(dir, ".."))
			})...)
		}
		names = append(names, slices.DeleteFunc(found, func(name string) bool {
			return isSample().MatchString(path.Base(name)) || namesake(used) == filepath.Base(w.folder.Abs(w.dir)) // each root module has its own
		})...)
	}
	return names
}

func (w *world) isAmong(files []string, name string) bool {
	return slices.ContainsFunc(files, func(file string) bool { return w.folder.Abs(file) == w.folder.Abs(name) })
}
