// Package pulumi edits Pulumi programs in any language that lowers to the common form. It runs a
// program for each of its stacks, finds a diff's resources among those that it declares, and gives
// origin their trails and the means to change each place on them.
package pulumi

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

// editor adds to origin's what is particular to Pulumi.
type editor struct {
	inner   edit.Editor
	mutex   sync.Mutex // guards program
	program *program
}

// Open returns the editor of a program. It reads no code yet. The stack may be empty.
func Open(folder *source.Folder, settings Settings, language *form.Language, stack string) edit.Editor {
	e := &editor{program: newProgram(newProject(folder, settings, language), stack)}
	e.inner = origin.NewEditor(folder, e)
	return e
}

// Program implements origin.Language.
func (e *editor) Program(origin.Run) origin.Program { return e.program }

func (e *editor) Use(session *model.Session) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.inner.Use(session)
	e.program.use(session)
}

// Configured comes before the first screen, so it gives up on a program that takes long.
func (e *editor) Configured(resource *model.Resource) (model.Value, bool) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	p := e.program
	p.prepare([]edit.Edit{{Resource: resource}})
	p.hurried = true
	defer func() { p.hurried = false }()
	found, err := p.find(resource)
	if err != nil || found.inferred || slices.ContainsFunc(resource.Findings, func(f *model.Finding) bool {
		return slices.ContainsFunc(f.Properties, func(property model.Property) bool { return p.renames(resource, property.Path) })
	}) {
		return model.Value{}, false
	}
	declared := p.inputs(found.Declaration, resource, found.Inputs)
	inputs := declared.At(nil)
	if declared.marksSecrets = true; inputs.Contains(model.Unknown) {
		inputs = declared.value(found.Inputs, 0).At(declared.under)
	}
	return inputs, inputs.Kind() == model.Object && !inputs.Has(model.Partial)
}

func (e *editor) Overreach(ignore edit.Edit) string { return e.ask(e.inner.Overreach, ignore) }

func (e *editor) Elsewhere(ignore edit.Edit) string { return e.ask(e.inner.Elsewhere, ignore) }

// ScriptedConfig implements edit.Scripted.
func (e *editor) ScriptedConfig(stack string) string {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	p := e.program
	p.stack = cmp.Or(p.stack, model.StackName(stack))
	p.prepare(nil)
	_, replacing := p.configFiles()
	return replacing
}

// ask puts a question about an edit, once the code that it concerns has been read.
func (e *editor) ask(question func(edit.Edit) string, ignore edit.Edit) string {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.program.prepare([]edit.Edit{ignore})
	e.program.widen([]edit.Edit{ignore})
	return question(ignore)
}

func (e *editor) Apply(edits []edit.Edit) ([]edit.File, []edit.Outcome, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	p := e.program
	p.prepare(edits)
	p.widen(edits)
	files, outcomes, err := e.inner.Apply(edits)
	if err != nil {
		return nil, nil, err
	}
	// Left in ignoreChanges, a removed property would come back from the state.
	all := slices.Clip(edits)
	for i, change := range edits {
		if outcomes[i].Refusal == "" && change.Op == edit.Remove && len(p.ignoredBelow(&change)) > 0 {
			all = append(all, edit.Edit{Resource: change.Resource, Op: edit.Ignore, Path: change.Path, Value: noLonger})
		}
	}
	if len(all) > len(edits) {
		if files, outcomes, err = e.inner.Apply(all); err != nil {
			return nil, nil, err
		}
	}
	for i := range edits {
		p.annotate(&edits[i], &outcomes[i])
	}
	for i, file := range files {
		before := source.Decode(file.Path, file.Before)
		if tidy, err := p.finish(file.Path, source.Decode(file.Path, file.After).Bytes); err == nil {
			files[i].After = before.Encode(tidy)
		}
	}
	return files, outcomes[:len(edits)], nil
}

// annotate adds the caveats that come from how a resource was found and from its options.
func (p *program) annotate(e *edit.Edit, outcome *edit.Outcome) {
	found, err := p.find(e.Resource)
	if outcome.Refusal != "" {
		reach := p.reachOfSnippet(found.Declaration, e)
		outcome.Refusal, outcome.Shared = outcome.Refusal+reach, outcome.Shared || reach != ""
		return
	}
	if err != nil {
		return
	}
	caveats := []string{outcome.Caveat, p.optionsCaveat(found.Declaration, e)}
	if len(p.loose) > 0 && len(p.runs[runKey{stack: p.stack}].atCall[found.Calls[0].Node]) == 0 && len(p.at([]*eval.Declaration{found.Declaration}, e.Resource.Source)) == 0 {
		caveats = append(caveats, "settle does not see how the program reaches this code.")
	}
	if found.inferred {
		caveats = append(caveats, "The name there is computed; no other declaration can give this one.")
	}
	outcome.Caveat = strings.Join(slices.DeleteFunc(caveats, func(c string) bool { return c == "" }), " ")
}

// reachOfSnippet names the resources and stacks that a refused edit would change if it were pasted into the declaration, which may be nil.
func (p *program) reachOfSnippet(d *eval.Declaration, e *edit.Edit) string {
	stacks := slices.DeleteFunc(p.otherStacks(), func(stack string) bool {
		return d != nil && p.baseline(stack).Err == nil && len(p.baseline(stack).atCall[d.Calls[0].Node]) == 0
	})
	var reach []string
	place, remedy := "as it is", "take the value from each stack's config"
	if siblings := p.siblings(d); siblings != "" {
		reach, place, remedy = append(reach, "for "+siblings), "at "+where(d), "pass the value for this resource alone"
	}
	if stacks = p.allShown(stacks); len(stacks) > 0 {
		reach = append(reach, "in the stack "+someOf(stacks, len(stacks), ", the stack "))
	}
	if len(reach) == 0 {
		return ""
	}
	warning := " Written " + place + ", the edit also holds " + strings.Join(reach, ", and ")
	if e.Op == edit.Set {
		warning += "; to avoid that, " + remedy
	}
	return warning + "."
}

// siblings names the other resources that a declaration's call makes in this stack, if any.
func (p *program) siblings(d *eval.Declaration) string {
	if d == nil {
		return ""
	}
	all := p.own().atCall[d.Calls[0].Node]
	var names []string
	for _, other := range all[:min(len(all), mostNamed+1)] {
		if name, ok := other.Name.Text(); ok && other != d && !other.Name.Secret {
			names = append(names, strconv.Quote(name))
		}
	}
	switch {
	case len(names) > 0:
		return someOf(names, len(all)-1, ", ") + " of this stack"
	case len(all) > 1 || d.Many:
		return "whatever else is declared there"
	}
	return ""
}

const mostNamed = 5

// someOf joins the first few of total names, and counts the rest.
func someOf(names []string, total int, separator string) string {
	names = names[:min(len(names), mostNamed)]
	if total > len(names) {
		return fmt.Sprintf("%s and %d more", strings.Join(names, separator), total-len(names))
	}
	return strings.Join(names, separator)
}

// finish lets a file's language tidy it, or refuse it.
func (p *program) finish(name string, content []byte) ([]byte, error) {
	unit, err := p.Unit(name)
	if err != nil || unit.Speller == nil {
		return content, err
	}
	return unit.Finish(content)
}

// renames reports whether the SDK has a name of its own for the property that a path starts with.
func (p *program) renames(resource *model.Resource, path model.Path) bool {
	return p.language.RenamesNamesake && len(path) > 0 && naming.Title(path.Root()) == form.ParseType(resource.Type).Class
}

func (p *program) use(session *model.Session) {
	if p.session == nil && p.stack == "" {
		p.stack = model.StackName(session.Stack)
	}
	p.session, p.byName = session, nil
	p.projectName = cmp.Or(p.projectName, session.Project)
}
