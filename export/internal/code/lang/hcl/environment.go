package hcl

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/internal/base/paths"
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
	original              string   // the var file of which terraform.tfvars is a copy
	modules               map[string]installedModule

	// The rest is known only of the environment under review.
	run origin.Run
	// listsAll says that the diff names every instance, and keys has their keys by block.
	listsAll bool
	keys     map[string][]model.Value
	aliases  map[string]spellings
	values   map[string]model.Value
	// commonTags has the live tags that may belong in the default tags. See isCommonTag.
	commonTags map[tag]bool
	// misspelled has, by policy document, whether the plan shows it otherwise than settle spells it.
	misspelled map[string]bool
	// outside has the variables that the plan shows otherwise than the files.
	outside map[string]result
	// varied has the variables that the repository shows to have one value after another.
	varied map[string]bool
	// overridden has those that a script or a platform sets.
	overridden map[string]override
	// marks tell this environment from the others, and taken has those others' values for each selector.
	marks []syntax.Condition
	taken map[string][]string
	// isShared reports whether another environment may read a file.
	isShared func(name string) bool
	// exported has, for each output that another root module may read, a file that does.
	exported map[string]string
}

func (s *sources) environment(dir string) *environment {
	e := &environment{dir: dir, dataDir: dir, dotTerraform: ".terraform", workspace: "default"}
	for _, name := range []string{unitName, jsonUnitName} {
		if _, err := s.folder.Resolve(path.Join(dir, name)); err == nil {
			e.unitFile = path.Join(dir, name)
		}
	}
	if dir == "." { // the shell's settings are for this one, and may lead out of the repository
		e.dotTerraform, e.workspace = s.folder.Name(paths.DataDir(s.folder.Abs(dir))), paths.SelectedWorkspace(s.folder.Abs(dir))
	} else if file, err := s.folder.Read(path.Join(dir, e.dotTerraform, "environment")); err == nil {
		e.workspace = cmp.Or(strings.TrimSpace(file.Text(file.Start(), len(file.Bytes))), e.workspace)
	}
	return e
}

// variant returns another environment in the same folder.
func (e *environment) variant(name, workspace string, varFiles ...string) *environment {
	return &environment{name: name, dir: e.dir, unitFile: e.unitFile, dataDir: e.dataDir, dotTerraform: e.dotTerraform, workspace: workspace, varFiles: varFiles, original: e.original}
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
		if name == copyName && e.original != "" && e.name != "" && len(e.varFiles) > 0 {
			continue // another environment's file is copied over it
		}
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
