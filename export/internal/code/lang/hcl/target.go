package hcl

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// This file is the Target guard of a program. Environments mostly differ in their names alone, so that a
// value is as planned says little: the diff may still be of another folder, workspace or var file.

const checkTarget = "Check the folder, the workspace and --var-file, or plan again."

// identities are the properties that say which object, or whose, a resource is.
var identities = []model.Path{
	model.Path{}.Name("name"), model.Path{}.Name("bucket"), model.Path{}.Name("identifier"), model.Path{}.Name("cluster_identifier"),
	model.Path{}.Name("function_name"), model.Path{}.Name("resource_group_name"), model.Path{}.Name("tags").Key("Environment"),
	model.Path{}.Name("tags").Key("environment"), model.Path{}.Name("tags").Key("Env"), model.Path{}.Name("tags").Key("env"),
	model.Path{}.Name("tags").Key("Name"), model.Path{}.Name("cidr_block"),
}

var isTags = lazy.Regexp(`tags|labels`)

// CheckTarget has nothing against a program that cannot be evaluated.
func (p *program) CheckTarget() (refusal error) {
	if _, err := p.current(); err == nil {
		refusal = p.target()
	}
	return refusal
}

// checkProgram refuses a program whose files name another environment than the plan does, or in which
// half the resources are not the diff's.
func (p *program) checkProgram() error {
	const enough = 100
	w, _ := p.current() // a resource has been found in it
	for _, name := range selectors {
		if d := w.root.module.blocks[blockID{kind: "variable", first: name}]; d != nil {
			if given, giver := w.root.given(d, w.inputs); giver != nil && given.doubt == 0 && !w.agrees(d, given) && !slices.ContainsFunc(p.repository().varFilesFor(w), func(file string) bool {
				l, err := w.varFile(file)
				return err == nil && slices.Contains(l.names(), name) && w.agrees(d, l.scope.eval(l.attribute(name)))
			}) {
				return edit.Refuse("The plan's var.%s is not what this folder's files give, so it seems to be of another environment. %s", name, checkTarget)
			}
		}
	}
	if used, own := p.strayVarFile(w); used != "" {
		return edit.Refuse("The workspace is %s, whose var file is %s, so %s seems to be another environment's. %s", w.workspace, own, used, checkTarget)
	}
	if logged := p.unusedVarFile(w); logged != "" {
		return edit.Refuse("The log shows that the plan was made with %s, which --var-file does not name. %s", logged, checkTarget)
	}
	if variable, used, rival := w.betterVarFile(p.repository().varFilesFor(w)); used != "" {
		return edit.Refuse("The plan's var.%s is that of %s, so %s is another environment's or has changed since. %s", variable, rival, used, checkTarget)
	}
	addresses := w.run.Addresses[:min(len(w.run.Addresses), enough)]
	for _, other := range slices.Concat(p.others["."], p.evaluateAll(p.suspects(w, addresses))) {
		if other.root == nil || !p.meets(w, other, addresses) {
			continue
		}
		if len(w.varFiles) == 0 && len(other.varFiles) > 0 && len(w.disagreeing(w.inputs)) > 0 {
			return edit.Refuse("No var file gives the plan's variables, and the live values are those of %s. If that file has changed since, plan again; if not, name the plan's with --var-file.", other.name)
		}
		return edit.Refuse("Where the two differ, the live values are those of %s, so this plan seems to meet that one's objects. %s", other.name, checkTarget)
	}
	if err := p.checkRivals(w, addresses); err != nil {
		return err
	}
	var first error
	balance := 0
	for _, address := range addresses {
		if m, _, err := p.locate(w, address); err == nil {
			if compared, err := p.checkResource(w, m); err != nil {
				first, balance = cmp.Or(first, err), balance+1
			} else if compared {
				balance--
			}
		}
	}
	if balance < 0 {
		return nil
	}
	return first
}

// strayVarFile returns a var file that is used in place of the one named after the workspace, and that one.
func (p *program) strayVarFile(w *world) (used, own string) {
	dotted := strings.NewReplacer("-", ".", "_", ".").Replace
	isOwn := func(name string) bool {
		return alike(dotted(w.workspace), dotted(namesake(name))) || path.Base(path.Dir(name)) == w.workspace
	}
	if w.workspace == "default" || len(w.varFiles) == 0 || slices.ContainsFunc(w.varFiles, isOwn) {
		return "", ""
	}
	for _, own := range p.repository().varFilesFor(w) {
		ownLayer, err := w.varFile(own)
		if err != nil || !isOwn(own) {
			continue
		}
		for _, used := range w.varFiles {
			if l, err := w.varFile(used); err == nil && !isCommon().MatchString(path.Base(used)) &&
				slices.ContainsFunc(l.names(), func(name string) bool { return slices.Contains(ownLayer.names(), name) }) {
				return used, own
			}
		}
	}
	return "", ""
}

// unusedVarFile returns a var file of the log's command that is not in use: another file fits its path better, or
// it names another environment than those in use do. A plan that shows its variables needs no such sign.
func (p *program) unusedVarFile(w *world) string {
	if w.run.Variables.Kind() != model.Absent {
		return ""
	}
	used := slices.Concat(w.varFiles, w.unitVarFiles, p.automatic(w.dir), []string{w.original})
	ours := captures(namesEnvironment(), strings.Join(w.varFiles, "/"))
	for _, logged := range w.run.VarFiles {
		fit := func(names []string) (best int) {
			for _, name := range names {
				best = max(best, commonEnd(logged, filepath.ToSlash(p.folder.Abs(name))))
			}
			return best
		}
		theirs := captures(namesEnvironment(), path.Base(logged))
		isForeign := len(ours) > 0 && len(theirs) > 0 && !slices.ContainsFunc(ours, func(our string) bool { return isShortFor(our, theirs[0]) })
		if own := fit(used); !isCommon().MatchString(path.Base(logged)) && (own < fit(p.repository().varFilesFor(w)) || own == 0 && isForeign) {
			return logged
		}
	}
	return ""
}

// commonEnd counts the last elements in which two paths agree.
func commonEnd(a, b string) (count int) {
	as, bs := strings.Split(a, "/"), strings.Split(b, "/")
	for count < min(len(as), len(bs)) && as[len(as)-1-count] == bs[len(bs)-1-count] {
		count++
	}
	return count
}

// difference is a value that the program gives otherwise in another environment.
type difference struct {
	path             model.Path
	own, other, live model.Value
}

func (p *program) differences(w, other *world, addresses []string) (found []difference) {
	for _, address := range addresses {
		m, _, err := p.locate(w, address)
		twin, _, twinErr := p.locate(other, address)
		if err != nil || twinErr != nil || w.run.Values == nil {
			continue
		}
		live, _ := w.run.Values(address)
		for _, goal := range reconcile.Diff(m.inputs().At(nil), twin.inputs().At(nil), false) {
			if there := live.At(goal.Path); goal.Op == reconcile.Set && goal.Value.Known() && there.Known() && !there.Unset() {
				found = append(found, difference{goal.Path, goal.Old, goal.Value, there})
			}
		}
	}
	return found
}

// suspects returns the environments that need no file of their own to have made the live objects: each other
// value of a selector that the code expects, or that a live text has where the program puts the selector.
func (p *program) suspects(w *world, addresses []string) (found []*environment) {
	for _, selector := range selectors {
		own := w.root.variable(selector).Value
		if !isString(own) {
			continue
		}
		values := slices.Clone(w.taken[selector])
		if unnamed, err := p.evaluate(w.choosing("var."+selector, anyName)); err == nil {
			for _, d := range p.differences(w, unnamed, addresses) {
				before, after, spelled := strings.Cut(d.other.Text(), anyName)
				value := strings.TrimSuffix(strings.TrimPrefix(d.live.Text(), before), after)
				if spelled && before+value+after == d.live.Text() && namesEnvironment().MatchString(value) && !isShortFor(value, own.AsString()) {
					values = append(values, value)
				}
			}
		}
		for _, value := range othersThan(own.AsString(), values) {
			if value != anyName {
				found = append(found, w.choosing("var."+selector, value))
				found[len(found)-1].name = "the environment " + value
			}
		}
	}
	return found
}

// isShortFor reports whether two names are one, as prod and Production are.
func isShortFor(a, b string) bool {
	a, b = strings.ToLower(a), strings.ToLower(b)
	return strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
}

// meets reports whether the cloud has another environment's values where the program tells that one from this:
// everywhere and in several ways, or in a text that spells its name while no value is this one's. One value may
// just have drifted there, two switches by chance, and a tag may be wrong.
func (p *program) meets(w, other *world, addresses []string) bool {
	const several = 2
	ways, everywhere, named := map[[2]string]bool{}, true, false
	ours, theirs := w.names(), other.names()
	for _, d := range p.differences(w, other, addresses) {
		switch {
		case reconcile.Same(d.live, d.own):
			return false
		case !reconcile.Same(d.live, d.other):
			everywhere = false
		case d.live.Kind() == model.Bool:
			ways[[2]string{}] = true
		default:
			ways[[2]string{d.own.String(), d.live.String()}] = true
			named = named || !isTags().MatchString(d.path.Root()) && renames(d.own.Text(), d.live.Text(), ours, theirs)
		}
	}
	return named || everywhere && len(ways) >= several
}

// names returns what an environment goes by: its workspace, its var files and the values of its selectors.
func (w *world) names() []string {
	names := []string{w.workspace}
	for _, file := range w.varFiles {
		names = append(names, namesake(file), path.Base(path.Dir(file)))
	}
	for _, selector := range selectors {
		names = append(names, toModel(w.root.variable(selector).Value).Text())
	}
	return names
}

// renames reports whether one text is the other with one of their names, or a customary one, in place of one of ours.
func renames(own, live string, ours, theirs []string) bool {
	theirs = slices.Concat(theirs, captures(namesEnvironment(), live))
	return slices.ContainsFunc(slices.Concat(ours, captures(namesEnvironment(), own)), func(our string) bool {
		return slices.ContainsFunc(theirs, func(their string) bool {
			return !isShortFor(our, their) && strings.ReplaceAll(own, our, their) == live
		})
	})
}

// checkResource refuses a resource that the program names otherwise than the plan does, or whose live
// name is the one that it has in another environment. It reports whether there was a name to compare.
func (p *program) checkResource(w *world, m *member) (compared bool, _ error) {
	if w.run.Values == nil || m.id.kind != "resource" || !slices.ContainsFunc(identities, func(at model.Path) bool { return m.declaration.attribute(at.Root()).code != nil }) {
		return false, nil
	}
	address := m.name()
	allLive, allPlanned := w.run.Values(address)
	for _, at := range identities {
		live, planned, written := allLive.At(at), allPlanned.At(at), m.inputs().At(at)
		if planned.Kind() != model.String || written.Kind() != model.String || live.Kind() != model.String || m.ignores(at) {
			continue
		}
		compared = true
		if live.Equal(planned) {
			if !alike(written.Text(), planned.Text()) {
				return true, edit.Refuse("The program gives %s another %s than the diff shows, so the diff is old or of another environment. %s", address, at, checkTarget)
			}
			continue
		}
		for _, other := range p.others["."] {
			if other.root == nil || len(at) > 1 || live.Equal(written) { // a tag may just be wrong
				continue
			}
			if twin, _, err := p.locate(other, address); err == nil && twin.inputs().At(at).Equal(live) {
				return true, edit.Refuse("The live %s of %s is the one that it has in %s, so this plan seems to meet that one's objects. %s", at, address, other.name, checkTarget)
			}
		}
	}
	return compared, nil
}

// alike allows for a provider that changes a name's case, or puts it in a domain or a path. A sign such as @ may stand for any.
func alike(written, planned string) bool {
	parted := strings.NewReplacer("/", ".", ":", ".")
	a, b := "."+parted.Replace(strings.ToLower(written))+".", "."+parted.Replace(strings.ToLower(planned))+"."
	return len(written) < 2 || strings.Contains(a, b) || strings.Contains(b, a)
}

// ignores reports whether ignore_changes may cover a property, whose planned value is then the live one.
func (m *member) ignores(at model.Path) bool {
	return slices.ContainsFunc(m.declaration, func(c *code) bool {
		_, list := c.lifecycle()
		return list != nil && (len(list.Members) == 0 || slices.ContainsFunc(ignoredPaths(list), func(listed model.Path) bool {
			return len(listed) == 0 || listed.Root() == at.Root()
		}))
	})
}
