package hcl

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// ignoreChanges is the argument whose entries the printers write as references and not as strings.
const ignoreChanges = "ignore_changes"

// lifecycle returns a resource's lifecycle block and the ignore_changes in it. Either may be nil.
func (c *code) lifecycle() (block, list *syntax.Node) {
	if block = c.root().Child("lifecycle"); block != nil && block.Kind == syntax.List && len(block.Members) > 0 {
		block = block.Members[0].Node
	}
	return block, block.Child(ignoreChanges)
}

// ignore adds an edit's path to the resource's ignore_changes.
func (p *program) ignore(m *member, e *edit.Edit) (origin.Arrangement, error) {
	c := m.declaration[0]
	for _, part := range m.declaration {
		if _, list := part.lifecycle(); list != nil {
			c = part
		}
	}
	block, list := c.lifecycle()
	result := origin.Arrangement{Place: cmp.Or(list, c.root()).Position()}
	var listed []model.Path
	switch {
	case m.id.kind != "resource":
		return result, edit.Refuse("A data source has no ignore_changes.")
	case !isName(e.Path.Root()) || slices.Contains(metaArguments, e.Path.Root()):
		return result, edit.Refuse("%q is not a property of the resource.", e.Path.Root())
	case block != nil && (block.Kind != syntax.Object || len(c.root().Child("lifecycle").Members) > 1 && !c.json):
		return result, edit.Refuse("The resource's lifecycle is not one plain block.")
	case list != nil && strings.Trim(c.file.Text(list.Start, list.End), `"`) == "all":
		return result, nil
	case list != nil && list.Kind != syntax.List:
		return result, edit.Refuse("The resource's ignore_changes is not a plain list.")
	case list != nil:
		listed = ignoredPaths(list)
	}
	path, caveat := ignorable(m.withKeys(e.Path), e.Ordered, listed)
	entry := spellPath(path)
	result.Elsewhere = p.elsewhere(m.declaration[0].file.Path)
	result.Caveat = strings.TrimSpace(caveat + " " + reach(m, result.Elsewhere))
	if slices.ContainsFunc(listed, func(known model.Path) bool {
		return len(known) == 0 || len(known) <= len(path) && spellPath(known) == spellPath(path[:len(known)])
	}) {
		return result, nil
	}
	goal := reconcile.Goal{Op: reconcile.Insert, Path: model.Path{reconcile.End}, Value: model.StringValue(entry)}
	if list == nil {
		goal = goal.Under(model.Step{Name: ignoreChanges})
	}
	if block == nil {
		goal = goal.Under(model.Step{Name: "lifecycle"})
	}
	result.Changes = []draft.Change{{Node: cmp.Or(list, block, c.root()), Goal: goal}}
	return result, nil
}

// AlsoIgnores implements origin.Program.
func (p *program) AlsoIgnores(e *edit.Edit, other *model.Resource) model.Path {
	_, place, err := p.find(e.Resource.Address)
	if err != nil {
		return nil
	}
	if _, there, _ := p.find(other.Address); there != place { // the place is known even if the instance is not
		return nil
	}
	path, _ := ignorable(e.Path, e.Ordered, nil)
	return path
}

// withKeys marks the steps that go into a map, since the engine skips a key that is written with a dot.
func (m *member) withKeys(path model.Path) model.Path {
	path = slices.Clone(path)
	for i := 1; i < len(path); i++ {
		holder := m.inputs().At(path[:i])
		if planned := m.in.planned(m.name()).At(path[:i]); planned.Kind() == model.Object && holder.Kind() != model.List {
			holder = planned
		}
		if path[i].Kind == model.NameStep && path[i-1].Kind != model.IndexStep && path[i-1].Name != "timeouts" && isMap(holder) {
			path[i].Kind = model.KeyStep
		}
	}
	return path
}

// reach says what else an entry in a resource's ignore_changes leaves unmanaged.
func reach(m *member, elsewhere string) string {
	var others []string
	if count := len(m.all()); !m.repetition.IsKnown() {
		others = append(others, "every instance of "+m.id.String())
	} else if count > 1 {
		others = append(others, fmt.Sprintf("all %d instances of %s", count, m.id))
	}
	if m.in.call != nil && m.in.root.uses(m.declaration[0].file.Path) > 1 {
		others = append(others, "every use of the module "+m.in.module.dir)
	}
	if elsewhere != "" {
		others = append(others, elsewhere)
	}
	if len(others) == 0 {
		return ""
	}
	return "It is ignored for " + strings.Join(others, ", and for ") + "."
}

// elsewhere names the other environments that load a file.
func (p *program) elsewhere(file string) string {
	var environments []string
	for _, other := range p.sharers(file) {
		if !slices.Contains(environments, other.name) {
			environments = append(environments, other.name)
		}
	}
	if len(environments) > 3 {
		environments = append(environments[:2], fmt.Sprintf("%d more environments", len(environments)-2))
	}
	return strings.Join(environments, ", ")
}

// uses counts the instances of modules, in and below this one, that load a file. Through links, modules of several folders may.
func (in *instance) uses(file string) int {
	count, _ := wholeNumber(in.remember(reference{"uses", file}, func() result {
		count := 0
		if slices.ContainsFunc(in.module.files, func(f *parsedFile) bool { return f.file.Path == file }) {
			count++
		}
		for _, child := range in.children() {
			count += child.uses(file)
		}
		return result{Value: cty.NumberIntVal(int64(count))}
	}).Value)
	return count
}

// ignoredPaths reads the entries, which old code and JSON quote. The empty path stands for "*".
func ignoredPaths(list *syntax.Node) (paths []model.Path) {
	for _, member := range list.Members {
		text := cmp.Or(member.Node.Value.Text(), list.File.Text(member.Start, member.End))
		if text == "*" {
			return []model.Path{nil}
		}
		traversal, diagnostics := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.InitialPos)
		var path model.Path
		for _, step := range traversal {
			next, _ := stepInto(cty.DynamicVal, keyOf(step)) // it is a constant
			if _, indexed := step.(hcl.TraverseIndex); indexed && next.Kind == model.NameStep {
				next.Kind = model.KeyStep
			}
			path = append(path, next)
		}
		if !diagnostics.HasErrors() {
			paths = append(paths, path)
		}
	}
	return paths
}

// ignorable cuts path before an index, as the engine refuses one into a set, unless the property is
// known to be a list or an entry that is there already shows it.
func ignorable(path model.Path, ordered bool, listed []model.Path) (_ model.Path, caveat string) {
	for i, step := range path {
		indexed := func(entry model.Path) bool { return entry.HasPrefix(path[:i+1]) }
		if step.Kind == model.IndexStep && !ordered && !slices.ContainsFunc(listed, indexed) {
			return path[:i], fmt.Sprintf("All of %s is ignored, as ignore_changes cannot name an element of what may be a set.", path[:i])
		}
	}
	return path, ""
}

// spellPath writes a path whose root is a name.
func spellPath(path model.Path) string {
	text := path.Root()
	for _, step := range path[1:] {
		switch {
		case step.Kind == model.IndexStep:
			text += "[" + strconv.Itoa(step.Index) + "]"
		case step.Kind == model.KeyStep || !isName(step.Name):
			text += "[" + quote(step.Name) + "]"
		default:
			text += "." + step.Name
		}
	}
	return text
}
