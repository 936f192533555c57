package hcl

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/paths"
)

// A root module has several states if it has several files of backend settings, or one with a blank that is filled in for each.

var (
	// isBackendCopy matches the paths of files that may be copied into one with a backend's settings.
	isBackendCopy = lazy.Regexp(`(?i)` + source.BackendPath + `$`)
	placesState   = lazy.Regexp(`(?m)` + stateSetting + `[={]`)
	// leavesBlank matches such a setting with a placeholder for the environment, as sed, envsubst or a template has it.
	leavesBlank  = lazy.Regexp(`(?mi)` + stateSetting + `=.*(?:__|[#$%]\{|\{\{|[$<@%]) *[\w.]*(?:env|stage|workspace|account|branch)`)
	backendBlock = lazy.Regexp(`(?s)\bbackend "\w+" \{.*?\n\s*\}`)
	emptyBackend = lazy.Regexp(`(?m)^[^#/\n]*\bbackend "\w+" \{\s*\}`)
	declaresMore = lazy.Regexp(`(?m)^(?:resource|module) "`)
)

const stateSetting = `^\s*(?:key|bucket|prefix|path|address|storage_account_name|workspaces)\s*`

// countBackends counts the backends in and below the program's folder, and those that an empty backend block may take from
// elsewhere. One with a blank counts as two, unless the folder is one environment's own.
func (r *repository) countBackends(folder *source.Folder) (n int) {
	isOneEnvironment := namesEnvironment().MatchString(path.Base(folder.Abs(".")))
	names, _ := folder.Walk(".", "") // it has been read
	for _, name := range names {
		isCode, isSettings := path.Dir(name) == "." && path.Ext(name) == ".tf", source.IsBackend(name)
		if !isCode && !isSettings && !isBackendCopy().MatchString(name) {
			continue
		}
		file, err := folder.Read(name)
		if err != nil {
			continue
		}
		text, isOwn := file.Bytes[file.Start():], r.owner(name) == "."
		settings := text
		if isCode {
			settings = backendBlock().Find(text)
		}
		switch {
		case isOwn && !isExample().MatchString(name) && leavesBlank().Match(settings) && !isOneEnvironment:
			n += 2
		case isCode && emptyBackend().Match(text) && !isOneEnvironment:
			n += r.countLooseBackends(folder)
		case isCode || isSample().MatchString(path.Base(name)):
		case isSettings && isOwn && (path.Ext(name) == ".tfbackend" || placesState().Match(text)):
			n++
		case !isSettings && (isOwn || r.owner(path.Dir(name)) == ".") && namesEnvironment().MatchString(name) && hasState().Match(text) && !declaresMore().Match(text):
			n++
		}
	}
	return n
}

// countLooseBackends counts the environments' backend settings that lie in no root module's folder, unless the program's is below one environment's.
func (r *repository) countLooseBackends(folder *source.Folder) (n int) {
	if own, _ := paths.Inside(folder.Abs(folder.Top()), folder.Abs(".")); namesEnvironment().MatchString(filepath.ToSlash(own)) {
		return 0
	}
	names, _ := folder.Walk(folder.Top(), ".tfbackend", ".hcl", ".conf", ".config", ".tfvars") // what cannot be listed shows nothing
	for _, name := range names {
		if r.owner(name) != "" || !source.IsBackend(name) || !namesEnvironment().MatchString(name) || isSample().MatchString(path.Base(name)) {
			continue
		}
		if file, err := folder.Read(name); err == nil && placesState().Match(file.Bytes[file.Start():]) {
			n++
		}
	}
	return n
}

// spareBackend returns a file of backend settings whose state may be run with this environment's var files, or "".
// It lies like the one that is named after them, and no var file is named after it.
func (r *repository) spareBackend(w *world, scripts runs) string {
	if w.dir != "." || r.backends < 2 || scripts.pairBackends() {
		return ""
	}
	names, _ := w.folder.Walk(".", "") // it has been read
	names = slices.DeleteFunc(names, func(name string) bool { return !source.IsBackend(name) || isSample().MatchString(path.Base(name)) })
	varFiles := slices.DeleteFunc(slices.Concat(r.varFiles, r.unread), source.IsBackend)
	for _, used := range w.varFiles {
		for _, own := range names {
			before, after, isOwn := strings.Cut(own, namesake(used))
			for _, name := range names {
				rest, starts := strings.CutPrefix(name, before)
				other, ends := strings.CutSuffix(rest, after)
				if isOwn && name != own && starts && ends && !isCommon().MatchString(other+".") &&
					!slices.ContainsFunc(varFiles, func(file string) bool { return namesake(file) == other }) {
					return name
				}
			}
		}
	}
	return ""
}

// pairBackends reports whether the scripts pick each var file by a variable that also picks the backend's settings.
func (r runs) pairBackends() bool {
	read := func(text string) (names []string) {
		for _, match := range readsShell().FindAllStringSubmatch(text, -1) {
			names = append(names, match[1]+match[2])
		}
		return names
	}
	words, picking := captures(picksVarFile(), r.text), read(strings.Join(captures(picksAccount(), r.text), " "))
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool {
		return !isCommon().MatchString(path.Base(word)) && !slices.ContainsFunc(read(word), func(name string) bool { return slices.Contains(picking, name) })
	})
}

// isExample matches the files whose blanks a person fills in, once.
var isExample = lazy.Regexp(`(?i)example|sample|\.md$`)
