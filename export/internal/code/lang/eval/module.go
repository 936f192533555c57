package eval

import (
	"maps"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
)

// importModule returns the module or external that an import names.
func (e *evaluator) importModule(at site, name string) *Value {
	files, found := e.files.Resolve(at.scope.unit.File.Path, name)
	if !found {
		e.risks++
		return at.value(&Content{Kind: external, names: []string{name}}, Made)
	}
	loaded := e.load(at.scope.unit.File.Path, name, files)
	switch loaded.Kind {
	case Unknown:
		e.risks++
	case module:
		if exports := loaded.top.variables[form.Exports]; exports != nil {
			return at.pass(exports.value)
		}
	}
	return at.pass(loaded)
}

// load runs the files of a module, once. The entry has no importer.
func (e *evaluator) load(importer, name string, files []string) *Value {
	key := importer + "\n" + name
	if len(files) > 0 {
		key = strings.Join(files, "\n")
	}
	if loaded, ok := e.modules[key]; ok {
		return loaded
	}
	shared := &scope{}
	e.modules[key] = nowhere.value(&Content{Kind: module, top: shared, names: []string{importer, name}}, Made)
	var scopes []*scope
	for _, file := range files {
		if e.hurried && len(e.result.Units) >= hurriedFiles {
			e.spend(MaxSteps)
		}
		unit, err := e.files.Unit(file)
		switch {
		case err != nil:
			e.result.Broken = append(e.result.Broken, Broken{file, err})
			if len(files) == 1 {
				e.modules[key] = e.unknown(nowhere, file+", which cannot be read")
			}
		case unit.IsData:
			e.modules[key] = e.document(unit)
		default:
			e.result.Units = append(e.result.Units, unit)
			e.homes[unit.File.Path] = e.modules[key]
			scopes = append(scopes, &scope{parent: shared, unit: unit})
			e.scopes[unit.File.Path] = scopes[len(scopes)-1]
		}
	}
	e.runFiles(scopes, shared, importer == "")
	return e.modules[key]
}

func (e *evaluator) runFiles(scopes []*scope, shared *scope, start bool) {
	doubt, muted, attempts := e.doubt, e.muted, e.attempts
	e.doubt.print, e.many, e.muted, e.attempts = 0, false, false, nil
	run := func(n *form.Node, s *scope) {
		e.eval(n, s)
		e.signal = running
	}
	for _, s := range scopes {
		if s.unit.Imports != nil {
			e.hoist(s.unit.Imports, s)
		}
		s.into = shared
		e.hoist(s.unit.Body, s)
	}
	for _, s := range scopes {
		s.into = nil
		run(s.unit.Imports, s)
		s.into = shared
	}
	for _, s := range scopes {
		run(s.unit.Body, s)
	}
	for _, s := range scopes {
		if start {
			run(s.unit.Start, s)
		}
	}
	e.doubt, e.muted, e.attempts = doubt, muted, attempts
}

// exported returns a module's field, or nil.
func (e *evaluator) exported(m *Value, name string, depth int) *Value {
	for _, key := range []string{form.Exported + name, name} {
		if v, ok := m.top.variables[key]; ok {
			value := nowhere.pass(e.force(v))
			value.Declared = v.declared
			return value
		}
	}
	return e.exposedBy(m.top, name, depth)
}

func (e *evaluator) moduleField(at site, m *Value, name string) *Value {
	if v := e.exported(m, name, 0); v != nil {
		return at.pass(v)
	}
	if importer, inner := m.names[0], m.names[1]; e.language.Submodules {
		if !strings.HasSuffix(inner, ".") {
			inner += "."
		}
		if files, found := e.files.Resolve(importer, inner+name); found {
			return at.pass(e.load(importer, inner+name, files))
		}
	}
	for _, exposed := range m.top.exposed {
		if exposed.opaque() {
			return e.field(at, exposed, name)
		}
	}
	return e.unknown(at, name+", which its module does not define")
}

// exportsOf returns a module's fields as an object.
func (e *evaluator) exportsOf(m *Value) *Value {
	object := e.container(nowhere, Object)
	for _, name := range slices.Sorted(maps.Keys(m.top.variables)) {
		object.add(&Entry{Key: strings.TrimPrefix(name, form.Exported), Value: e.force(m.top.variables[name])})
	}
	return object
}

// document returns the value of a JSON or YAML file.
func (e *evaluator) document(unit *form.Unit) *Value {
	e.result.Data[unit.File.Path] = true
	return e.eval(unit.Body, &scope{unit: unit})
}
