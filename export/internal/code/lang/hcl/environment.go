package hcl

import (
	"cmp"
	"os"
	"path"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// environment is one way in which the engine is run: a folder, var files and a workspace.
type environment struct {
	name string // empty for the one under review
	// dir is where the engine or Terragrunt is started, and unitFile Terragrunt's file there, if it has one.
	dir, unitFile string
	// dataDir is where the engine runs, and dotTerraform its folder of modules and settings in that.
	dataDir, dotTerraform string
	workspace             string
	varFiles              []string // those that the engine does not load by itself
	modules               map[string]installedModule

	// The rest is known only of the environment under review.
	run origin.Run
	// listsAll says that the diff names every instance, and keys has their keys by block.
	listsAll bool
	keys     map[string][]model.Value
	aliases  map[string]spellings
	values   map[string]model.Value
	// misspelled has, by policy document, whether the plan shows it otherwise than settle spells it.
	misspelled map[string]bool
	// outside has the variables that the plan shows otherwise than the files.
	outside map[string]result
	// marks tell this environment from the others, and taken has those others' values for each selector.
	marks []syntax.Condition
	taken map[string][]string
	// exported has, for each output that another root module may read, a file that does.
	exported map[string]string
}

func (s *sources) environment(dir string) *environment {
	e := &environment{dir: dir, dataDir: dir, dotTerraform: ".terraform", workspace: "default"}
	if _, err := s.folder.Resolve(path.Join(dir, unitName)); err == nil {
		e.unitFile = path.Join(dir, unitName)
	}
	chosen := ""
	if dir == "." {
		e.dotTerraform, chosen = cmp.Or(os.Getenv("TF_DATA_DIR"), e.dotTerraform), os.Getenv("TF_WORKSPACE")
	}
	if file, err := s.folder.Read(path.Join(dir, e.dotTerraform, "environment")); err == nil {
		e.workspace = cmp.Or(strings.TrimSpace(file.Text(file.Start(), len(file.Bytes))), e.workspace)
	}
	e.workspace = cmp.Or(chosen, e.workspace)
	return e
}

// variant returns another environment in the same folder.
func (e *environment) variant(name, workspace string, varFiles ...string) *environment {
	return &environment{name: name, dir: e.dir, unitFile: e.unitFile, dataDir: e.dataDir, dotTerraform: e.dotTerraform, workspace: workspace, varFiles: varFiles}
}

// evaluate returns an environment on these sources. Nothing is evaluated before it is asked for.
func (s *sources) evaluate(e *environment) (*world, error) {
	w := &world{sources: s, environment: e}
	dir := e.dir
	if e.unitFile != "" {
		var err error
		if dir, err = w.enterUnit(); err != nil && (e.name == "" || w.own == nil) {
			return nil, err
		}
	}
	m, err := s.module(dir)
	if w.opaque = dir == "" || err != nil; w.opaque && e.name != "" && w.own != nil {
		m, dir = &module{dir: e.dir}, e.dir
	} else if err != nil {
		return nil, unreadable(err)
	}
	w.root = w.instantiate(m)
	w.unitVarFiles = w.extraVarFiles()
	for _, name := range slices.Concat(slices.Compact(append(s.automatic(dir), s.automatic(e.dir)...)), w.unitVarFiles, e.varFiles) {
		l, err := w.varFile(name)
		if err != nil {
			return nil, err
		}
		w.inputs = append(w.inputs, l)
	}
	return w, nil
}

func (w *world) varFile(name string) (*arguments, error) {
	parsed, err := w.file(name)
	if err != nil {
		return nil, unreadable(err)
	}
	return &arguments{w.root.scope, declaration{parsed.top}}, nil
}

func isAutomatic(name string) bool {
	name = strings.TrimSuffix(path.Base(name), ".json")
	return name == "terraform.tfvars" || strings.HasSuffix(name, ".auto.tfvars")
}

// automatic returns the var files that the engine loads by itself, in its order.
func (s *sources) automatic(dir string) []string {
	names, _ := s.folder.List(dir, "terraform.tfvars", "terraform.tfvars.json") // the folder has been read as a module
	more, _ := s.folder.List(dir, ".auto.tfvars", ".auto.tfvars.json")
	return slices.DeleteFunc(append(names, more...), func(name string) bool { return !isAutomatic(name) })
}

// planned returns a resource as the plan has it, with the live value for what is unknown there.
func (e *environment) planned(address string) model.Value {
	value, ok := e.values[address]
	if !ok && e.run.Values != nil {
		live, planned := e.run.Values(address)
		value = planned.Transform(func(f model.Field) model.Field {
			if was := live.Field(f.Name); f.Value.Contains(model.Unknown) && !was.Unset() {
				f.Value = was
			}
			return f
		})
		put(&e.values, address, value)
	}
	return value
}

// keysOf returns the keys of the block's instances that the diff or an edit names.
func (e *environment) keysOf(block model.Address) []model.Value {
	if e.keys == nil {
		e.keys = map[string][]model.Value{}
		for _, text := range e.run.Addresses {
			if a, ok := model.ParseAddress(text); ok {
				e.noteKeys(a)
			}
		}
	}
	return e.keys[block.String()]
}

func (e *environment) noteKeys(a model.Address) {
	note := func(block model.Address, key model.Value) {
		if keys := e.keys[block.String()]; !key.Unset() && (len(keys) == 0 || !keys[len(keys)-1].Equal(key)) {
			e.keys[block.String()] = append(keys, key)
		}
	}
	for i, call := range a.Modules {
		note(model.Address{Modules: a.Modules[:i], Type: "module", Instance: model.Instance{Name: call.Name}}, call.Key)
	}
	key := a.Key
	a.Key = model.Value{}
	note(a, key)
}

// agrees reports whether a value is the one that the plan shows for a variable, if it shows one.
func (w *world) agrees(d declaration, r result) bool {
	planned := w.run.Variables.Field(d[0].id.first)
	if !planned.Known() {
		return true
	}
	return r.doubt == 0 && reconcile.Same(toModel(converted(d, r).Value), toModel(converted(d, result{Value: toCty(planned)}).Value))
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
// A file counts if it explains more than any other, and spoils nothing.
func (w *world) adopt(candidates func() []string) {
	base := len(w.inputs)
	for left := w.disagreeing(w.inputs); len(left) > 0; {
		var best []layer
		bestName, fewest, tied := "", len(left), false
		for _, name := range candidates() {
			l, err := w.varFile(name)
			if err != nil || slices.Contains(w.varFiles, name) {
				continue
			}
			layers := slices.Insert(slices.Clone(w.inputs), base, layer(l))
			rest := w.disagreeing(layers)
			spoils := slices.ContainsFunc(l.names(), func(name string) bool { return slices.Contains(rest, name) })
			if tied = tied || !spoils && len(rest) == fewest && best != nil; !spoils && len(rest) < fewest {
				best, bestName, fewest, tied = layers, name, len(rest), false
			}
		}
		if best == nil || tied && !w.standsAlone(best, base, candidates()) {
			break
		}
		w.inputs, w.varFiles, left = best, slices.Insert(w.varFiles, len(w.varFiles)-(len(w.inputs)-base), bestName), w.disagreeing(best)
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
