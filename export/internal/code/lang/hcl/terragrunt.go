package hcl

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

const (
	unitName     = "terragrunt.hcl"
	jsonUnitName = unitName + ".json"
)

// unit is what a file of Terragrunt's knows of where it is used.
type unit struct {
	top *code
	// dir is the folder of the file that Terragrunt started from, which for an included one is another.
	dir string
}

// config returns one of Terragrunt's files, as it is evaluated for the file in dir.
func (w *world) config(name, dir string) (*instance, error) {
	if path.Ext(name) == ".json" {
		return nil, edit.Refuse("settle does not read Terragrunt's JSON, as in %s.", name)
	}
	parsed, err := w.file(name)
	if err != nil {
		return nil, unreadable(err)
	}
	home, _ := w.folder.Resolve(path.Dir(name)) // it has been read; a link is evaluated where it lies
	key := parsed.file.Path + "\x00" + home + "\x00" + dir
	if w.configs[key] == nil {
		in := w.instantiate(w.load(home, []string{name}))
		in.unit = &unit{parsed.top, dir}
		put(&w.configs, key, in)
	}
	return w.configs[key], nil
}

func (in *instance) workingDir() string {
	if in.unit != nil {
		return in.module.dir
	}
	return in.root.module.dir
}

func (in *instance) readConfig(name cty.Value) (*instance, error) {
	if !isString(name) {
		return nil, edit.Refuse("settle cannot tell which file %s reads.", in.unit.top.file.Path)
	}
	located := in.scope.located(name.AsString())
	dir, _ := in.folder.Resolve(path.Dir(located)) // reading reports it
	return in.config(located, dir)
}

func (in *instance) included(block declaration) (*instance, error) {
	at := block.attribute("path")
	if at.code == nil || !isString(in.scope.eval(at).Value) {
		return nil, edit.Refuse("settle cannot tell which file %s includes.", in.unit.top.file.Path)
	}
	return in.config(in.scope.located(in.scope.eval(at).AsString()), in.unit.dir)
}

// merged returns the files that are merged into this one and then itself, and those of them that are merged deeply.
func (in *instance) merged() (configs []*instance, deeply map[*instance]bool, _ error) {
	for _, block := range in.module.each("include") {
		included, err := in.included(block)
		if err != nil {
			return nil, nil, err
		}
		if strategy := block.text("merge_strategy"); strategy != "no_merge" {
			configs = append(configs, included)
			put(&deeply, included, strategy == "deep")
		}
	}
	return append(configs, in), deeply, nil
}

// mergedInputs returns a file's inputs with those of the files that it includes.
func (in *instance) mergedInputs() result {
	configs, deeply, err := in.merged()
	if err != nil {
		return unknown(err)
	}
	var parts []result
	all, members := &unitInputs{}, map[string]cty.Value{}
	for _, config := range configs {
		if at := (declaration{config.unit.top}).attribute("inputs"); at.code != nil {
			t := config.scope.term(at)
			all.terms, parts = append(all.terms, t), append(parts, t.result())
			put(&all.deep, t, deeply[config])
		}
	}
	for _, part := range parts {
		if !isMapping(part.Value) {
			return computed(cty.DynamicVal, "inputs", parts...)
		}
		for name := range part.AsValueMap() {
			member, _ := all.lookup(name) // this part has it
			members[name] = member.Value
		}
	}
	return gathered(cty.ObjectVal(members), parts...)
}

// enterUnit makes the unit's inputs the weakest layers, and returns the folder of its module.
func (w *world) enterUnit() (dir string, _ error) {
	own, err := w.config(w.unitFile, w.dir)
	if err != nil {
		return "", err
	}
	configs, deeply, err := own.merged()
	if err != nil {
		return "", err
	}
	address, given := result{Value: cty.StringVal(".")}, &unitInputs{}
	w.own = configs
	deep := false
	for _, config := range w.own {
		deep = deep || deeply[config]
		if at := (declaration{config.unit.top}).attribute("inputs"); at.code != nil && deep {
			given.terms = append(given.terms, config.scope.term(at))
			put(&given.deep, given.terms[len(given.terms)-1], deeply[config])
		} else if at.code != nil {
			w.inputs = append(w.inputs, &unitInputs{terms: []*term{config.scope.term(at)}})
		}
		for _, block := range config.module.each("terraform") {
			if at := block.attribute("source"); at.code != nil {
				address = config.scope.eval(at)
			}
		}
	}
	if deep || !sets(own.unit.top.block.Body, "inputs") {
		given.file = own.scope.declared(declaration{own.unit.top})
		w.inputs = append(w.inputs, given)
	}
	if w.sourceUnknown = !isString(address.Value); w.sourceUnknown {
		return "", edit.Refuse("settle cannot work out the source of the unit's module. %v", address.why)
	}
	return w.unitModule(address.AsString())
}

// extraVarFiles returns the var files that a unit's extra_arguments name, and that are there.
func (w *world) extraVarFiles() (names []string) {
	for _, config := range w.own {
		for _, d := range config.module.each("terraform") {
			for _, extra := range config.scope.declared(d).group("extra_arguments").members {
				for _, argument := range []string{"arguments", "required_var_files", "optional_var_files"} {
					for _, item := range extra.property(argument).value.Fields() {
						name, isFlag := strings.CutPrefix(item.Value.Text(), "-var-file=")
						if !path.IsAbs(name) && !filepath.IsAbs(name) {
							name = path.Join(w.dir, name)
						}
						if file, err := w.folder.Read(name); err == nil && (isFlag || argument != "arguments") {
							names = append(names, file.Path)
						}
					}
				}
			}
		}
	}
	return names
}

// generatedVarFile returns a var file that the unit generates, that the engine loads by itself and that sets a variable, or "".
func (w *world) generatedVarFile(variable string) string {
	for _, config := range w.own {
		for _, d := range config.module.each("generate") {
			block := config.scope.declared(d)
			name := block.property("path").value.Text()
			if isAutomatic(name) && slices.Contains(captures(assigned(), block.property("contents").value.Text()), variable) {
				return name
			}
		}
	}
	return ""
}

// assigned matches a name that is given a value, in a var file of either form.
var assigned = lazy.Regexp(`([\w-]+)"?\s*[=:]`)

// unitModule finds a unit's module: a local one where it lies, and another in Terragrunt's cache.
func (w *world) unitModule(address string) (string, error) {
	plain, _, _ := strings.Cut(address, "?")
	subfolder := ""
	if _, rest, _ := strings.Cut(strings.Replace(plain, "://", "", 1), "//"); rest != "" {
		subfolder = rest
	}
	copies, _ := filepath.Glob(w.folder.Abs(path.Join(w.dir, ".terragrunt-cache/*/*", subfolder))) // a folder's name is no pattern that matters
	if len(copies) == 1 {
		w.dataDir, _ = w.folder.Resolve(copies[0]) // reading reports it
	}
	switch {
	case path.IsAbs(address):
		return path.Clean(address), nil
	case address == "." || isLocal(address):
		return path.Join(w.dir, address), nil
	case len(copies) != 1:
		return "", edit.Refuse("The unit's module is not in .terragrunt-cache, or is there more than once. Delete that folder and run terragrunt init, and settle can follow values through it.")
	default:
		return w.dataDir, nil
	}
}

// unitInputs is the inputs of one file, or of several that are merged deeply.
type unitInputs struct {
	terms []*term // the strongest last
	// deep has those into which the stronger ones are merged. Each include has its own strategy.
	deep map[*term]bool
	// file is the unit's own file, in which inputs can be added.
	file *bodyTerm
}

func (u *unitInputs) lookup(name string) (found result, ok bool) {
	for _, t := range slices.Backward(u.terms) {
		all := t.result()
		if !all.IsKnown() {
			return all, true
		}
		if member, has := memberAt(all.Value, model.Step{Name: name}); has && ok && u.deep[t] {
			found = gathered(mergeDeeply(member, found.Value), found, all)
		} else if has && !ok {
			found, ok = gathered(member, all), true
		}
	}
	return found, ok
}

func mergeDeeply(weaker, stronger cty.Value) cty.Value {
	switch {
	case isSequence(weaker) && isSequence(stronger):
		return cty.TupleVal(append(weaker.AsValueSlice(), stronger.AsValueSlice()...))
	case !isMapping(weaker) || !isMapping(stronger):
		return stronger
	}
	members := map[string]cty.Value{}
	maps.Copy(members, weaker.AsValueMap())
	for name, member := range stronger.AsValueMap() {
		if old, ok := members[name]; ok {
			member = mergeDeeply(old, member)
		}
		members[name] = member
	}
	return cty.ObjectVal(members)
}

func (u *unitInputs) term() origin.Term {
	if u.file == nil {
		return u.terms[0]
	}
	return u
}

func (u *unitInputs) At(model.Path) model.Value { return model.Value{} }
func (u *unitInputs) Node() *syntax.Node        { return nil }
func (u *unitInputs) Hop() model.Hop            { return u.file.Hop() }

func (u *unitInputs) Back(goal reconcile.Goal) (found leads, _ error) {
	for i, t := range slices.Backward(u.terms) {
		own, reaches := u.within(i, goal)
		if !reaches {
			continue
		}
		if lead := u.over(u.terms[:i], t.lead(own), own); t.At(own.Path).Unset() {
			found = append(found, lead)
		} else {
			found = append(leads{lead}, found...)
		}
	}
	return append(found, u.over(u.terms, origin.Lead{Term: u.file, Goal: goal.Under(model.Step{Name: "inputs"})}, goal)), nil
}

// over returns the lead for a place that is stronger than some terms. It keeps what those give of the input, unless it is merged into that.
func (u *unitInputs) over(weaker []*term, lead origin.Lead, goal reconcile.Goal) origin.Lead {
	replaced := &unitInputs{terms: slices.DeleteFunc(slices.Clone(weaker), func(t *term) bool { return u.deep[t] })}
	if present, ok := replaced.lookup(goal.Path.Root()); ok {
		return shadowing(lead, goal, present)
	}
	return lead
}

// within restates a goal for one of the terms, whose list follows those of the weaker ones that it is merged into.
func (u *unitInputs) within(term int, goal reconcile.Goal) (_ reconcile.Goal, reaches bool) {
	i := slices.IndexFunc(goal.Path, func(s model.Step) bool { return s.Kind == model.IndexStep })
	if i < 0 || goal.Path[i] == reconcile.End {
		return goal, true
	}
	path := slices.Clone(goal.Path)
	for _, weaker := range u.terms[:term] {
		if u.deep[weaker] {
			path[i].Index -= len(weaker.At(path[:i]).Fields())
		}
	}
	return goal.At(path), path[i].Index >= 0
}

// exposed returns a file as include and read_terragrunt_config show it.
func (in *instance) exposed() result {
	return in.remember(reference{"config"}, func() result {
		var names, values []result
		for _, name := range slices.Sorted(maps.Keys(in.module.locals)) {
			names, values = append(names, result{Value: cty.StringVal(name)}), append(values, in.local(name))
		}
		locals, inputs := site{}.object(names, values, false), in.mergedInputs()
		return gathered(cty.ObjectVal(map[string]cty.Value{"locals": locals.Value, "inputs": inputs.Value}), locals, inputs)
	})
}

func (in *instance) configBack(goal reconcile.Goal) (leads, error) {
	switch {
	case len(goal.Path) > 1 && goal.Path.Root() == "locals":
		return in.scope.term(in.module.locals[goal.Path[1].Name]).leadTo(goal.At(goal.Path[2:]))
	case goal.Path.Root() == "inputs":
		return in.scope.term(declaration{in.unit.top}.attribute("inputs")).leadTo(goal.At(goal.Path[1:]))
	default:
		return nil, nil
	}
}

// inUnit resolves a name in one of Terragrunt's files.
func (s *scope) inUnit(at site, root string, keys []key) referent {
	name, rest := cutName(keys)
	if root != "include" {
		return referent{result: at.unknown("The value comes from " + root + "." + name)}
	}
	for _, block := range s.module.each("include") {
		if label := block[0].id.first; label == name || len(block[0].block.Labels) == 0 {
			config, err := s.included(block)
			if err != nil {
				return referent{result: unknown(err)}
			}
			if label != name {
				rest = keys
			}
			return referent{config.exposed(), config.configBack, rest}
		}
	}
	return referent{result: at.fault("unknown include")}
}

// unitFunction evaluates those of Terragrunt's functions that tell where files are, or read them.
func (s *scope) unitFunction(at site, name string, args []result) (result, bool) {
	text := func(text string) (result, bool) { return result{Value: cty.StringVal(filepath.ToSlash(text))}, true }
	between := func(from, to string) (result, bool) {
		relative, _ := filepath.Rel(s.folder.Abs(from), s.folder.Abs(to)) // both are absolute
		return text(relative)
	}
	parent := s.module.dir
	if includes := s.module.each("include"); len(includes) > 0 && strings.Contains(name, "_include") || len(includes) > 0 && name == "get_parent_terragrunt_dir" {
		included, err := s.included(includes[0])
		if err != nil || len(includes) > 1 {
			return result{}, false
		}
		parent = included.module.dir
	}
	switch name {
	case "get_terragrunt_dir":
		return text(s.folder.Abs(s.unit.dir))
	case "get_original_terragrunt_dir":
		return text(s.folder.Abs(s.dir))
	case "get_parent_terragrunt_dir":
		return text(s.folder.Abs(parent))
	case "get_repo_root":
		return text(s.folder.Abs(s.folder.Top()))
	case "get_path_to_repo_root":
		return between(s.unit.dir, s.folder.Top())
	case "get_path_from_repo_root":
		return between(s.folder.Top(), s.unit.dir)
	case "path_relative_to_include":
		return between(parent, s.unit.dir)
	case "path_relative_from_include":
		return between(s.unit.dir, parent)
	case "find_in_parent_folders":
		return s.findInParents(append(args, result{Value: cty.StringVal(unitName)})[0], args[min(len(args), 1):]), true
	case "read_terragrunt_config":
		if len(args) == 0 {
			return at.fault("invalid function argument"), true
		}
		config, err := s.readConfig(args[0].Value)
		if !args[0].IsKnown() {
			return s.fromAnyFile(at, 0, unknown(err)), true
		} else if err != nil {
			return unknown(err), true
		}
		return config.exposed(), true
	default:
		return result{}, false
	}
}

func (s *scope) findInParents(name result, fallback []result) result {
	if !isString(name.Value) {
		return computed(cty.DynamicVal, "find_in_parent_folders", name)
	}
	top := s.folder.Abs(s.folder.Top())
	for dir := s.folder.Abs(s.unit.dir); dir != top && dir != filepath.Dir(dir); {
		dir = filepath.Dir(dir)
		if _, err := s.folder.Resolve(filepath.Join(dir, name.AsString())); err == nil {
			return result{Value: cty.StringVal(filepath.ToSlash(filepath.Join(dir, name.AsString())))}
		}
	}
	return append(fallback, unknown(edit.Refuse("No folder up to %s has %s. If one further up has, name it with --root.", s.folder.Top(), name.AsString())))[0]
}

// settings returns all that a unit's files say, but for the inputs of a module that can be read: its
// source, its backend, what it generates.
func (w *world) settings() (all shown) {
	var parts []model.Value
	for _, config := range w.own {
		top := config.scope.declared(declaration{config.unit.top})
		for _, name := range top.names() {
			if name != "locals" && (name != "inputs" || w.opaque) {
				parts = append(parts, all.add(top.property(name)))
			}
		}
	}
	for _, l := range w.inputs {
		if file, ok := l.(*arguments); ok && w.opaque {
			parts = append(parts, all.add(file.scope.declared(file.declaration).whole()))
		}
	}
	all.value = model.ListValue(parts...)
	return all
}
