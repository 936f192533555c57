package hcl

import (
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/lazy"
)

var (
	// appliesPlainly matches a command that deploys with nothing but the flags that it spells out.
	appliesPlainly = lazy.Regexp(`(?:terraform|tofu|[})])\s+(?:-chdir=\S+\s+)?apply(?:\s+-[^\s$]+)*["',\s]*$`)
	// writesAutomatic captures a var file that a command makes, and that the engine loads by itself.
	writesAutomatic = lazy.Regexp(`(?:>|\b(?:tee|cp|mv|ln|Copy-Item)\s.*?|\s-o )\s*["']?(?:[^\s"'>]*/)?((?:[\w.-]+\.auto|terraform)\.tfvars(?:\.json)?)["']?\s*(?:$|[<>|])`)
)

// lackedVarFiles returns the var files that the scripts deploy with and the plan did not have, if they may reach a resource.
// It returns none if some command deploys with the plan's own, as the others are then of other environments.
func (p *program) lackedVarFiles(w *world, r runs) (found []edit.Override) {
	if strings.Contains(os.Getenv("TF_CLI_ARGS")+os.Getenv("TF_CLI_ARGS_plan"), "-var-file") {
		return nil
	}
	type use struct{ script, word string }
	var written, named []use
	hasOwn := false
	for file, line := range w.deployingLines(r) {
		for _, name := range captures(writesAutomatic(), line) {
			if _, err := w.folder.Read(name); err != nil && !w.hasVarFile(name) {
				written = append(written, use{file.path, name})
			}
		}
		words := captures(picksVarFile(), line)
		lacked := slices.DeleteFunc(slices.Clone(words), w.hasVarFile)
		for _, word := range lacked {
			named = append(named, use{file.path, word})
		}
		isPlain := len(w.varFiles) == 0 && appliesPlainly().MatchString(line) && !strings.Contains(r.text, "TF_CLI_ARGS")
		hasOwn = hasOwn || len(lacked) == 0 && (len(words) > 0 || isPlain)
	}
	if hasOwn {
		named = nil
	}
	words, candidates := captures(picksVarFile(), r.text), p.repository().varFilesFor(w)
	// A file that no script names stands in for one that settle cannot read.
	hasStandIn := slices.ContainsFunc(w.varFiles, func(own string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return w.spells(word, own) })
	})
	for _, u := range slices.Concat(named, written) {
		o := edit.Override{Script: u.script, Name: "a variable in " + u.word, Step: "Give settle that file, or one with the deployed values, with --var-file."}
		if i := slices.IndexFunc(candidates, func(name string) bool { return w.spells(u.word, name) }); i >= 0 && !isAutomatic(u.word) {
			o.Known, o.Reached = true, p.reachedByFile(w, candidates[i])
			o.Step = fmt.Sprintf("Name %s with --var-file.", candidates[i])
		} else if !hasStandIn {
			o.Reached = p.reachedByAny(w, u.script, u.word)
		}
		if o.Reached != "" && !slices.Contains(found, o) {
			found = append(found, o)
		}
	}
	return found
}

// hasVarFile reports whether a script's word may mean a var file that the plan had.
func (w *world) hasVarFile(word string) bool {
	return slices.ContainsFunc(slices.Concat(w.varFiles, w.automatic(w.dir)), func(own string) bool { return w.spells(word, own) }) ||
		strings.Contains(word, "$") && len(w.varFiles) > 0
}

// reachedByFile is reachedBy for one more var file, before those that are named.
func (p *program) reachedByFile(w *world, name string) string {
	deployed := *w.environment
	deployed.varFiles, deployed.outside = append([]string{name}, w.varFiles...), maps.Clone(w.outside)
	if l, err := w.varFile(name); err == nil {
		for _, variable := range l.names() {
			delete(deployed.outside, variable)
		}
	}
	return p.reachedIn(w, &deployed)
}

// reachedByAny is reachedBy for a var file that cannot be read. It may set what the plan got from no file and not from the environment.
// A file of secrets is taken to set only those.
func (p *program) reachedByAny(w *world, script, word string) string {
	values := map[string]result{}
	for _, d := range w.root.module.each("variable") {
		name := d[0].id.first
		_, isExported := os.LookupEnv(shellsVariable + name)
		if _, giver := w.root.given(d, w.inputs); giver == nil && !isExported && (d.isSecret() || !strings.Contains(path.Base(word), "secret")) {
			values[name] = unknown(edit.Refuse("%s may set var.%s.", script, name))
		}
	}
	if len(values) == 0 {
		return ""
	}
	return p.reachedBy(w, values)
}
