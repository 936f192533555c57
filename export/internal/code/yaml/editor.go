// Package yaml edits Pulumi YAML programs in place, leaving every other byte alone.
package yaml

import (
	"sync"

	"go.yaml.in/yaml/v3"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/tree"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

type editor struct {
	program func() (*program, error)
}

// Open returns the editor of the program that the project's main names. It is parsed when first
// needed.
func Open(folder *source.Folder, main string) (edit.Editor, error) {
	file, err := findFile(folder, main)
	if err != nil {
		return nil, err
	}
	return &editor{program: sync.OnceValues(func() (*program, error) { return load(file) })}, nil
}

func (e *editor) Configured(resource *model.Resource) (model.Value, bool) {
	p, err := e.program()
	if err != nil {
		return model.Value{}, false
	}
	d, err := p.find(resource)
	if err != nil {
		return model.Value{}, false
	}
	c := p.read(p.file, d.value)
	properties, err := c.section("properties")
	switch {
	case err != nil || c.root.Kind != tree.Object:
		return model.Value{}, false
	case properties == nil || properties.IsNull():
		return model.ObjectValue(), true
	default:
		return properties.Given(), true
	}
}

// parsed is the text of a draft.
type parsed struct {
	file *source.File
	root *yaml.Node
}

func (e *editor) Apply(edits []edit.Edit) ([]edit.File, []edit.Outcome, error) {
	var drafts tree.Drafts[parsed]
	outcomes := make([]edit.Outcome, len(edits))
	for i, wanted := range edits {
		if err := e.apply(&drafts, wanted, &outcomes[i]); err != nil {
			outcomes[i].Refusal = err.Error()
		}
	}
	files, err := drafts.Files()
	return files, outcomes, err
}

func (e *editor) apply(drafts *tree.Drafts[parsed], wanted edit.Edit, outcome *edit.Outcome) error {
	if err := tree.Check(wanted); err != nil {
		return err
	}
	p, err := e.program()
	if err != nil {
		return err
	}
	d, err := p.find(wanted.Resource)
	if d != nil {
		outcome.Place = p.place(d, wanted)
	}
	if err != nil {
		return err
	}
	draft, err := drafts.Get(p.excerpt(d), func(text *source.File) (parsed, error) {
		root, err := parse(text)
		return parsed{text, root}, err
	})
	if err != nil {
		return err
	}
	outcome.Caveat, err = draft.Edit(func(text parsed) (tree.Result, error) {
		value := child(child(text.root, "resources"), d.key.Value)
		if value == nil {
			return tree.Result{}, tree.Refuse("settle cannot follow how this part of %s is written.", p.file.Path)
		}
		c := p.read(text.file, value)
		if c.root.Kind != tree.Object {
			return tree.Result{}, tree.Refuse("The declaration is merged from a YAML anchor, which settle does not follow.")
		}
		return c.apply(wanted)
	})
	return err
}

// place returns the line that comes closest to what the edit changes.
func (p *program) place(d *declaration, wanted edit.Edit) model.Position {
	path := append(model.Path{}.Name("properties"), wanted.Path...)
	if wanted.Op == edit.Ignore {
		path = model.Path{}.Name("options").Name("ignoreChanges")
	}
	root := p.read(p.file, d.value).root
	if root.Child(path.Root()) == nil {
		return model.Position{File: p.file.Path, Line: d.key.Line}
	}
	return p.file.Position(root.Offset(path))
}
