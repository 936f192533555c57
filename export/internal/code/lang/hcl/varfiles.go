package hcl

import (
	"os"
	"path"
	"slices"

	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Which var files a plan was made with is told from the variables that it shows.

// agrees reports whether a value is the one that the plan shows for a variable, if it shows one.
func (w *world) agrees(d declaration, r result) bool {
	planned := w.run.Variables.Field(d[0].id.first)
	if !planned.Known() {
		return true
	}
	shown := result{Value: toCty(planned)}
	if planned.Kind() == model.Null && d.text("nullable") == "false" { // a plan shows what was given, not the default that replaces it
		shown, _ = w.root.given(d, nil)
	}
	return r.doubt == 0 && reconcile.Same(toModel(converted(d, r).Value), toModel(converted(d, shown).Value))
}

// disagreeing returns the variables for which the layers give another value than the plan.
func (w *world) disagreeing(layers []layer) (names []string) {
	for _, d := range w.root.module.each("variable") {
		if r, _ := w.root.given(d, layers); !w.agrees(d, r) {
			names = append(names, d[0].id.first)
		}
	}
	return names
}

// adopt adds the var files that nobody named, but without which the plan's variables are not explained.
// A file counts if it explains more than any other, and spoils nothing. Beside named files, only
// a common one may have been forgotten, and it does not override them.
func (w *world) adopt(candidates func() []string) {
	named := len(w.varFiles) + len(w.unitVarFiles)
	base := len(w.inputs) - len(w.varFiles)
	for left := w.disagreeing(w.inputs); len(left) > 0; {
		var best []layer
		bestName, fewest, tied := "", len(left), false
		for _, name := range candidates() {
			l, err := w.varFile(name)
			if err != nil || slices.Contains(w.varFiles, name) || named > 0 && !isCommon().MatchString(path.Base(name)) {
				continue
			}
			layers := slices.Insert(slices.Clone(w.inputs), base, layer(l))
			rest := w.disagreeing(layers)
			spoils := slices.ContainsFunc(l.names(), func(name string) bool { return slices.Contains(rest, name) })
			if tied = tied || !spoils && len(rest) == fewest && best != nil; !spoils && len(rest) < fewest {
				best, bestName, fewest, tied = layers, name, len(rest), false
			}
		}
		if best == nil || tied && !w.standsAlone(best, base, candidates()) || w.mayHaveBeenAnother(best, base, candidates()) {
			break
		}
		w.inputs, w.varFiles, left = best, slices.Insert(w.varFiles, 0, bestName), w.disagreeing(best)
	}
	for _, name := range w.disagreeing(w.inputs) {
		why := edit.Refuse("The plan's var.%s is not what the files give: it came from -var, TF_VAR_%s or a var file to name with --var-file, or a file has changed since.", name, name)
		if r, _ := w.root.given(w.root.module.blocks[blockID{kind: "variable", first: name}], w.inputs); r.doubt != 0 && w.unitFile != "" {
			why = r.why
		}
		put(&w.outside, name, result{Value: toCty(w.run.Variables.Field(name)), why: why})
	}
	for _, d := range w.root.module.each("variable") { // TF_VAR_ hides a default even where it says the same
		name := d[0].id.first
		if own, giver := w.root.given(d, w.inputs); giver == nil && own.doubt == 0 && w.outside[name].why == nil && os.Getenv("TF_VAR_"+name) != "" {
			own.why = edit.Refuse("The value comes from TF_VAR_%s.", name)
			put(&w.outside, name, own)
		}
	}
	if len(w.varFiles) == 0 && w.run.Workspace == "" && w.unitFile == "" { // otherwise it is known which files the plan had
		w.doubtEchoes(candidates())
	}
	clear(w.root.values)
}

// mayHaveBeenAnother reports whether another file or none, in place of the chosen one, differs from the
// plan only by live values. The plan's own files may then have been mended since, and the chosen one is a lookalike.
func (w *world) mayHaveBeenAnother(chosen []layer, base int, candidates []string) bool {
	live := w.liveLeaves()
	own, unexplained := chosen[base].(*arguments), w.disagreeing(chosen)
	rivals := [][]layer{w.inputs}
	for _, name := range candidates {
		if l, err := w.varFile(name); err == nil && l.declaration[0] != own.declaration[0] && !slices.Contains(w.varFiles, name) {
			rivals = append(rivals, slices.Insert(slices.Clone(w.inputs), base, layer(l)))
		}
	}
	return slices.ContainsFunc(rivals, func(layers []layer) bool {
		return !slices.ContainsFunc(w.unexplained(layers, live), func(variable string) bool { return !slices.Contains(unexplained, variable) })
	})
}

// unexplained returns the disagreeing variables, without those that may have been mended since: they differ by live values alone.
func (w *world) unexplained(layers []layer, live map[string]bool) []string {
	return slices.DeleteFunc(w.disagreeing(layers), func(variable string) bool {
		given, _ := w.root.given(w.root.module.blocks[blockID{kind: "variable", first: variable}], layers)
		leaves, planned := map[string]bool{}, map[string]bool{}
		noteLeaves(leaves, toModel(given.Value))
		noteLeaves(planned, w.run.Variables.Field(variable))
		for leaf := range leaves {
			if !live[leaf] && !planned[leaf] {
				return false
			}
		}
		return given.doubt == 0 && len(leaves) > 0
	})
}

// betterVarFile returns a var file in use and a rival that, in its place, explains more of the plan's variables, with one
// of those. If that one is a text, as what names objects is, explaining as many is enough.
func (w *world) betterVarFile(candidates []string) (variable, used, rival string) {
	live, base := w.liveLeaves(), len(w.inputs)-len(w.varFiles)
	left := w.unexplained(w.inputs, live)
	if len(left) == 0 {
		return "", "", ""
	}
	for at, used := range w.varFiles {
		own, err := w.varFile(used)
		if err != nil {
			continue
		}
		for _, rival := range candidates {
			l, err := w.varFile(rival)
			if err != nil || slices.Contains(w.varFiles, rival) || !slices.ContainsFunc(l.names(), func(name string) bool { return slices.Contains(own.names(), name) }) {
				continue
			}
			layers := slices.Clone(w.inputs)
			layers[base+at] = l
			rest := w.unexplained(layers, live)
			for _, variable := range left {
				isText := w.run.Variables.Field(variable).Kind() == model.String
				if !slices.Contains(rest, variable) && (len(rest) < len(left) || isText && len(rest) == len(left)) {
					return variable, used, rival
				}
			}
		}
	}
	return "", "", ""
}

func (w *world) liveLeaves() map[string]bool {
	live := map[string]bool{}
	for _, resource := range w.run.Resources {
		for _, finding := range resource.Findings {
			for _, property := range finding.Properties {
				noteLeaves(live, property.Live)
			}
		}
	}
	return live
}

func noteLeaves(leaves map[string]bool, v model.Value) {
	for _, text := range v.Texts(model.Bool, model.Number, model.String) {
		leaves[text] = true
	}
}

// doubtEchoes marks the variables that a var file repeats, if the plan may just as well have been made
// with that file. An edit elsewhere would then have no effect.
func (w *world) doubtEchoes(candidates []string) {
	for _, file := range candidates {
		l, err := w.varFile(file)
		if err != nil {
			continue
		}
		left := w.disagreeing(append(slices.Clip(w.inputs), l))
		if slices.ContainsFunc(l.names(), func(name string) bool { return slices.Contains(left, name) }) {
			continue
		}
		for _, name := range l.names() {
			d := w.root.module.blocks[blockID{kind: "variable", first: name}]
			if _, isOutside := w.outside[name]; isOutside || d == nil || d.isSecret() {
				continue
			}
			own, _ := w.root.given(d, w.inputs)
			if echo, _ := l.lookup(name); own.doubt == 0 && reconcile.Same(toModel(own.Value), toModel(echo.Value)) {
				own.why = edit.Refuse("%s gives var.%s the value that it has without that file. If the plan was made with it, name it with --var-file; if not, settle solve can tell.", file, name)
				put(&w.outside, name, own)
			}
		}
	}
}

// standsAlone reports whether no other file explains any of what the chosen one does, so that the
// tie is between files that are used together.
func (w *world) standsAlone(chosen []layer, base int, candidates []string) bool {
	own := chosen[base].(*arguments)
	return !slices.ContainsFunc(candidates, func(name string) bool {
		l, err := w.varFile(name)
		if err != nil || l.declaration[0] == own.declaration[0] {
			return false
		}
		rest := w.disagreeing(slices.Insert(slices.Clone(w.inputs), base, layer(l)))
		return !slices.ContainsFunc(l.names(), func(n string) bool { return slices.Contains(rest, n) }) &&
			slices.ContainsFunc(l.names(), func(n string) bool { return slices.Contains(own.names(), n) })
	})
}

// Doubt implements origin.Doubting. A diff that shows no variables may have been made with a var file that nobody named.
func (p *program) Doubt(e *edit.Edit) error {
	w, _ := p.current() // the resource has been found in it
	if w.listsAll || !isGiven(e.Old) {
		return nil
	}
	for _, other := range p.others["."] {
		unnamed := slices.DeleteFunc(slices.Clone(other.varFiles), func(name string) bool { return slices.Contains(w.varFiles, name) })
		if other.root == nil || len(unnamed) == 0 || len(other.varFiles)-len(unnamed) < len(w.varFiles) {
			continue
		}
		if twin, _, err := p.locate(other, e.Resource.Address); err == nil && reconcile.Same(twin.inputs().At(e.Path), e.Old) {
			return edit.Refuse("The program gives the planned value only with a var file such as %s. Name the plan's with --var-file.", unnamed[len(unnamed)-1])
		}
	}
	return nil
}
