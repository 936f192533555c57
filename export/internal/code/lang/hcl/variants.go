package hcl

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// selectors are the variables that by custom say which environment a run is for.
var selectors = []string{"environment", "env", "stage", "environment_name", "env_name"}

// selectsByShell matches where Terragrunt takes the environment's name from the shell.
var selectsByShell = lazy.Regexp(`(?mi)^[^#\n]*get_env\(\s*"((?:\w+_)?(?:env|environment|stage)(?:_name)?)"`)

const (
	workspaceSubject = "terraform.workspace"
	// anyName stands for the environments whose names are not known.
	anyName = "of any other name"
)

// variants returns the other environments of a root module: its var files, its workspaces, and the
// values that the command line may give a selector.
func (r *repository) variants(w *world, prefix string) (others []*environment) {
	var scripts runs
	if w.dir == "." && w.unitFile == "" {
		scripts = r.runs(w.folder)
		w.overridden = r.overrides(scripts)
	}
	commands := scripts.commands()
	// Where the workspace has a var file of its name, so have the others.
	unpaired := slices.DeleteFunc(slices.Clone(w.varFiles), func(name string) bool { return namesake(name) == w.workspace })
	var covered []string
	for _, name := range r.varFilesFor(w) {
		if w.isAmong(w.varFiles, name) && !w.isAnothers(name) || isCommon().MatchString(path.Base(name)) && w.varFiles != nil {
			continue
		}
		workspace := w.workspace
		if len(unpaired) < len(w.varFiles) {
			workspace, covered = namesake(name), append(covered, namesake(name))
		}
		stacks := slices.Concat(w.stacksWith(name), w.layersUnder(name, commands))
		if w.isOverlay(name, stacks) {
			stacks = append(stacks, append(slices.Clone(w.varFiles), name))
		}
		for _, files := range stacks {
			others = append(others, w.variant(prefix+"the environment of "+name, workspace, files...))
		}
	}
	if plain, err := w.evaluate(w.variant(prefix+"the environment without a var file", w.workspace)); err == nil && len(w.varFiles) > 0 && plain.isOverriddenIn(w) {
		others = append(others, plain.environment)
	}
	alone := len(others) == 0
	if alone || len(w.outside) > 0 {
		w.varied = maps.Clone(r.scripts().varied)
	}
	if alone && w.dir == "." && !scripts.isOwn {
		for _, name := range w.variablesOfOneEnvironment(scripts) {
			put(&w.varied, name, true)
		}
	}
	for _, workspace := range w.otherWorkspaces(alone, r.expectsWorkspaces(w.root.module.dir, map[string]bool{}) || alone && !scripts.isOwn && len(scripts.workspaces()) > 0) {
		if !slices.Contains(covered, workspace) {
			others = append(others, w.variant(prefix+"the workspace "+workspace, workspace, unpaired...))
		}
	}
	if !scripts.isOwn {
		others = append(others, w.scriptedWorkspaces(scripts, alone)...)
	}
	for _, selector := range w.selectors() {
		for _, value := range othersThan("", append(w.otherChoices(selector, alone, r.scripts), w.scriptedChoices(selector, commands)...)) {
			others = append(others, w.choosing("var."+selector, value))
			others[len(others)-1].name = prefix + "the environment " + value
		}
	}
	if len(others) == 0 && w.dir == "." && r.backends > 1 {
		others = append(others, w.variant("the environment of another .tfbackend file or the like", w.workspace, w.varFiles...))
	}
	if name := r.spareBackend(w, scripts); name != "" && len(others) > 0 {
		others = append(others, w.variant("the environment of "+name+", which has no var file of its own", w.workspace, w.varFiles...))
	}
	if len(others) == 0 && w.dir == "." && r.managed > 1 {
		others = append(others, w.variant("another workspace or stack that the repository declares for this folder", w.workspace, w.varFiles...))
	}
	if len(others) == 0 && scripts.useOtherVarFile(w.varFiles) {
		others = append(others, w.variant("the environment of another var file that a script or pipeline names", w.workspace))
	}
	if name := r.unreadRival(w); len(others) == 0 && name != "" && w.dir == "." && w.unitFile == "" {
		others = append(others, w.variant("the environment of "+name+", which cannot be read", w.workspace))
	}
	if len(others) == 0 && w.dir == "." && w.goesByAccount() {
		others = append(others, w.variant("the environment of another account", w.workspace, w.varFiles...))
	}
	inSight := len(others) + 1
	if slices.ContainsFunc(scripts.states(), func(words []string) bool { return scripts.outnumber(words, inSight, w.takesFromFile) }) {
		others = append(others, w.variant("another state that a script or pipeline chooses", w.workspace, w.varFiles...))
	} else if names := scripts.workspaces(); len(scripts.variables(names)) > 1 && len(unpaired) == len(w.varFiles) && scripts.outnumber(names, inSight, w.takesFromFile) {
		others = append(others, w.variant("another workspace that a script or pipeline chooses", anyName, w.varFiles...))
	}
	if w.dir == "." && w.unitFile == "" && !scripts.isOwn {
		if name := r.joinedFile(w, others); name != "" {
			others = append(others, w.variant("the environment that "+name+" names", w.workspace))
		}
	}
	for _, config := range w.own {
		if match := selectsByShell().FindSubmatch(config.unit.top.file.Bytes); match != nil && len(others) == 0 && w.dir == "." {
			others = append(others, w.variant("the environment of another $"+string(match[1]), w.workspace, w.varFiles...))
		}
	}
	return others
}

// scriptedWorkspaces returns the other workspaces that scripts run with this environment's values: by its var
// files, or by the default of a selector. Until a workspace is selected, the only one with these var files is taken for this.
func (w *world) scriptedWorkspaces(scripts runs, alone bool) (others []*environment) {
	add := func(varFiles []string, how string) {
		names := scripts.workspacesWith(varFiles)
		if w.workspace == "default" && len(names) == 1 && names[0] != anyName && len(varFiles) == len(w.varFiles) {
			return
		}
		for _, workspace := range othersThan(w.workspace, names) {
			others = append(others, w.variant("the workspace "+workspace+", which a script runs with "+how, workspace, varFiles...))
		}
	}
	if len(w.varFiles) > 0 {
		add(w.varFiles, "the same var file")
	}
	if !alone && w.original == "" && slices.ContainsFunc(selectors, w.hasDefault) {
		add(nil, "no var file")
	}
	return others
}

// hasDefault reports whether a variable has the text that it also has wherever it is not set.
func (w *world) hasDefault(name string) bool {
	d := w.root.module.blocks[blockID{kind: "variable", first: name}]
	if d == nil || d.attribute("default").code == nil {
		return false
	}
	fallback := w.root.scope.eval(d.attribute("default")).Value
	return isString(fallback) && fallback.RawEquals(w.root.variable(name).Value)
}

// takesFromFile reports whether this environment's var files give a variable that is named like a script's.
func (w *world) takesFromFile(name string) bool {
	name = "_" + strings.ToLower(name)
	return slices.ContainsFunc(w.root.module.each("variable"), func(d declaration) bool {
		own := "_" + strings.ToLower(d[0].id.first)
		_, giver := w.root.given(d, w.inputs)
		return giver != nil && (strings.HasSuffix(own, name) || strings.HasSuffix(name, own))
	})
}

// selectors returns the customary ones, those that a pipeline varies, and each variable from the
// command line that picks one of several rows or files.
func (w *world) selectors() []string {
	names := slices.Clone(selectors)
	for _, d := range w.root.module.each("variable") {
		if name := d[0].id.first; w.varied[name] && !d.isSecret() && !secret.Name(name) && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(w.outside)) {
		if own := w.outside[name].Value; isString(own) && !slices.Contains(names, name) {
			if keys, _ := w.namedValues("var." + name); slices.Contains(keys, own.AsString()) && len(othersThan(own.AsString(), keys)) > 0 {
				names = append(names, name)
			}
		}
	}
	return names
}

// isAnothers reports whether a var file names another environment than this one.
func (w *world) isAnothers(name string) bool {
	l, err := w.varFile(name)
	return err == nil && !isCommon().MatchString(path.Base(name)) && slices.ContainsFunc(selectors, func(selector string) bool {
		given, ok := l.lookup(selector)
		own := w.root.variable(selector).Value
		return ok && isString(own) && isString(given.Value) && !given.RawEquals(own)
	})
}

// stacksWith returns the lists of var files with which another environment's file may be used: alone,
// and in place of the one in use that is most like it.
func (w *world) stacksWith(name string) [][]string {
	namesIn := func(file string) []string {
		if l, err := w.varFile(file); err == nil {
			return l.names()
		}
		return nil
	}
	own, closest, likeness := namesIn(name), -1, -1
	for i, used := range w.varFiles {
		score := 0
		for _, variable := range namesIn(used) {
			if slices.Contains(own, variable) && slices.Contains(selectors, variable) {
				score += len(own)
			} else if slices.Contains(own, variable) {
				score++
			}
		}
		if score >= likeness && !isCommon().MatchString(path.Base(used)) && !w.isAnothers(used) {
			closest, likeness = i, score
		}
	}
	stack := append(slices.Clone(w.varFiles), name)
	if closest >= 0 {
		stack = slices.Replace(slices.Clone(w.varFiles), closest, closest+1, name)
		for i, used := range stack { // an environment may have a folder of files
			twin := path.Join(path.Dir(name), path.Base(used))
			if _, err := w.folder.Resolve(twin); err == nil && path.Dir(used) == path.Dir(w.varFiles[closest]) {
				stack[i] = twin
			}
		}
	}
	if len(stack) == 1 {
		return [][]string{stack}
	}
	return [][]string{{name}, stack}
}

// isOverriddenIn reports whether the var files that the engine loads by itself give a variable
// another value than it has in chosen, and so describe an environment of their own.
func (w *world) isOverriddenIn(chosen *world) bool {
	return slices.ContainsFunc(w.root.module.each("variable"), func(d declaration) bool {
		_, giver := w.root.given(d, w.inputs)
		return giver != nil && !w.root.variable(d[0].id.first).RawEquals(chosen.root.variable(d[0].id.first).Value)
	})
}

// choosing returns this environment with another value for the workspace or a selector.
func (w *world) choosing(subject, value string) *environment {
	e := w.variant(value, w.workspace, w.varFiles...)
	if selector, isVariable := strings.CutPrefix(subject, "var."); isVariable {
		e.outside = map[string]result{selector: {Value: cty.StringVal(value)}}
	} else {
		e.workspace = value
	}
	return e
}

func othersThan(own string, names []string) []string {
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" || name == own })
}

// otherWorkspaces returns the workspaces that have a local state, or that the root module names. If
// nothing else shows other environments, or tells which this workspace is, the use of workspaces does.
func (w *world) otherWorkspaces(alone, expected bool) []string {
	keys, compared := w.namedValues(workspaceSubject)
	names := append(keys, compared...)
	states, _ := w.folder.Walk(path.Join(w.dataDir, "terraform.tfstate.d"), ".tfstate") // few have any
	for _, state := range states {
		names = append(names, path.Base(path.Dir(state)))
	}
	names = othersThan(w.workspace, names)
	if named := w.workspace != "default"; len(names) == 0 && (alone && (named || expected) || named && expected && w.cutsAcross()) {
		return []string{anyName}
	}
	return names
}

// cutsAcross reports whether the workspace is named after neither the environment nor a var file, as
// when each environment has one for each region.
func (w *world) cutsAcross() bool {
	var names []string
	for _, selector := range selectors {
		if own := w.root.variable(selector).Value; isString(own) {
			names = append(names, own.AsString())
		}
	}
	for _, file := range w.varFiles {
		names = append(names, namesake(file), path.Base(path.Dir(file)))
	}
	return !slices.ContainsFunc(names, func(name string) bool {
		return strings.Contains(w.workspace, name) || strings.Contains(name, w.workspace)
	})
}

// otherChoices returns the other values of a selector that no file gives. One from the command line has
// others for sure. One that is left at its default has those that the code expects, and any if a script sets it.
func (w *world) otherChoices(selector string, alone bool, scripted func() scripts) []string {
	d, own := w.root.module.blocks[blockID{kind: "variable", first: selector}], w.root.variable(selector).Value
	if d == nil || !isString(own) || w.unitFile != "" {
		return nil
	}
	keys, compared := w.namedValues("var." + selector)
	switch given, giver := w.root.given(d, w.inputs); {
	case !given.RawEquals(own), giver == nil && alone && scripted().set[selector]:
		return othersThan(own.AsString(), slices.Concat(keys, compared, w.filesBeside(own.AsString()), []string{anyName}))
	case giver == nil && alone:
		return othersThan(own.AsString(), slices.Concat(keys, compared))
	default:
		return nil
	}
}

func (w *world) mentions(subject string) bool {
	return slices.ContainsFunc(w.root.module.files, func(f *parsedFile) bool { return bytes.Contains(f.file.Bytes, []byte(subject)) })
}

// namedValues returns the values that the root module expects of a reference: the keys and the files
// among which it picks one, and the texts that it is compared with.
func (w *world) namedValues(subject string) (keys, compared []string) {
	root := w.root.module
	isSubject := func(expr hclsyntax.Expression) bool {
		text := spellReference(expr)
		if name, ok := strings.CutPrefix(text, "local."); ok {
			text = spellReference(root.locals[name].expr)
		}
		return text == subject
	}
	if !w.mentions(subject) {
		return nil, nil
	}
	for _, id := range root.ids {
		c := root.blocks[id][0]
		_ = hclsyntax.VisitAll(c.block, func(node hclsyntax.Node) hcl.Diagnostics { // it finds no faults
			var pair []hclsyntax.Expression
			switch e := node.(type) {
			case *hclsyntax.IndexExpr:
				pair = []hclsyntax.Expression{e.Collection, e.Key}
			case *hclsyntax.FunctionCallExpr:
				if pair = e.Args; readsFiles(e.Name) && len(e.Args) > 0 {
					keys, pair = append(keys, w.namedFiles(subject, site{c, e.Args[0]})...), nil
				} else if e.Name == "lookup" && len(pair) == 3 && isSubject(pair[1]) { // the default is for the others
					compared = append(compared, anyName)
				}
			case *hclsyntax.BinaryOpExpr:
				pair = operandsOf(e)
			}
			if i := slices.IndexFunc(pair, isSubject); len(pair) > 1 && (i == 0 || i == 1) {
				other := toModel(w.root.scope.eval(site{c, pair[1-i]}).Value)
				if _, compares := node.(*hclsyntax.BinaryOpExpr); compares {
					compared = append(compared, other.Text(), anyName)
				}
				for _, field := range other.Fields() {
					if other.Kind() == model.Object {
						keys = append(keys, field.Name)
					} else {
						compared = append(compared, field.Value.Text())
					}
				}
			}
			return nil
		})
	}
	return keys, compared
}

// namedFiles returns the values of a reference with which a path leads to a file.
func (w *world) namedFiles(subject string, at site) (values []string) {
	if _, plain := constant(at.expr); plain {
		return nil
	}
	other, err := w.evaluate(w.choosing(subject, anyName))
	if err != nil {
		return nil
	}
	before, after, found := strings.Cut(other.root.scope.located(toModel(other.root.scope.eval(at).Value).Text()), anyName)
	if !found {
		return nil
	}
	names, _ := w.folder.Walk(path.Dir(before+anyName), after) // the folder need not be there
	for _, name := range names {
		if value, ok := strings.CutPrefix(strings.TrimSuffix(name, after), before); ok && !strings.Contains(value, "/") {
			values = append(values, value)
		}
	}
	return values
}

// mark finds what tells the environment under review from the others in its folder.
func (w *world) mark(others []*world, r *repository) {
	hasWorkspaces := slices.ContainsFunc(others, func(other *world) bool { return other.workspace != w.workspace })
	for _, name := range w.selectors() {
		own := toModel(w.root.variable(name).Value)
		if own.Kind() != model.String {
			continue
		}
		var values []string
		differs := false
		for _, other := range others {
			if other.root != nil {
				value := toModel(other.root.variable(name).Value)
				values, differs = append(values, value.Text()), differs || !reconcile.Same(value, own)
			}
		}
		// Any workspace that is run without the variable has its default too.
		if differs && (!w.hasDefault(name) || !hasWorkspaces && w.workspace == "default") {
			w.marks = append(w.marks, syntax.Condition{Subject: "var." + name, Key: own})
		}
		keys, compared := w.namedValues("var." + name)
		put(&w.taken, name, othersThan(own.Text(), slices.Concat(values, keys, compared)))
	}
	if hasWorkspaces {
		workspace, place := model.StringValue(w.workspace), 0
		// A variable that only repeats the workspace's name says as much, in the code's own terms.
		if len(w.marks) > 0 && w.marks[0].Key.Equal(workspace) && !w.mentions(workspaceSubject) && w.pairsWorkspaces(others, r.runs(w.folder)) {
			place = 1
		}
		w.marks = slices.Insert(w.marks, place, syntax.Condition{Subject: workspaceSubject, Key: workspace})
	}
}

// pairsWorkspaces reports whether each workspace that a script picks is in sight or gets a var file of its name.
// Any other may be run with this environment's variables.
func (w *world) pairsWorkspaces(others []*world, scripts runs) bool {
	bare := strings.NewReplacer("{", "", "}", "", `"`, "", "'", "").Replace
	paired := []string{w.workspace}
	for _, other := range others {
		paired = append(paired, other.workspace)
	}
	for _, name := range captures(picksVarFile(), scripts.text) {
		paired = append(paired, namesake(bare(name)))
	}
	return !slices.ContainsFunc(scripts.workspaces(), func(word string) bool { return !slices.Contains(paired, bare(word)) })
}
