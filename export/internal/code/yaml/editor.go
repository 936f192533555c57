// Package yaml edits Pulumi YAML programs in place, leaving every other byte alone.
package yaml

import (
	"cmp"
	"sync"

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

// excerptCode returns the declaration with a key in the present text of a draft, or nil.
type excerptCode func(key string) *code

func (e *editor) Apply(edits []edit.Edit) ([]edit.File, []edit.Outcome, error) {
	outcomes := make([]edit.Outcome, len(edits))
	report := func(i int, caveat string, err error) {
		if outcomes[i].Caveat = caveat; err != nil {
			outcomes[i].Refusal = err.Error()
		}
	}
	p, loadErr := e.program()
	var order []*declaration
	editsOf := map[*declaration][]int{}
	for i, wanted := range edits {
		if err := cmp.Or(loadErr, tree.Check(wanted)); err != nil {
			report(i, "", err)
			continue
		}
		d, err := p.find(wanted.Resource)
		if d != nil {
			outcomes[i].Place = model.Position{File: p.file.Path, Line: d.key.Line}
		}
		if report(i, "", err); err == nil {
			if editsOf[d] = append(editsOf[d], i); len(editsOf[d]) == 1 {
				order = append(order, d)
			}
		}
	}
	var drafts tree.Drafts[excerptCode]
	for _, d := range order {
		original := p.read(p.file, d.value)
		draft, err := drafts.Get(p.excerpt(d), p.parseExcerpt)
		var works []tree.Work[excerptCode]
		for _, i := range editsOf[d] {
			if path := pathInDeclaration(edits[i]); original.root.Child(path.Root()) != nil {
				outcomes[i].Place = p.file.Position(original.root.Offset(path))
			}
			report(i, "", err)
			works = append(works, func(text excerptCode) (tree.Result, error) { return text(d.key.Value).apply(edits[i]) })
		}
		if err == nil {
			draft.EditAll(works, func(n int, caveat string, err error) { report(editsOf[d][n], caveat, err) })
		}
	}
	files, err := drafts.Files()
	return files, outcomes, err
}

func pathInDeclaration(e edit.Edit) model.Path {
	if e.Op == edit.Ignore {
		return model.Path{}.Name("options").Name("ignoreChanges")
	}
	return append(model.Path{}.Name("properties"), e.Path...)
}

func (p *program) parseExcerpt(text *source.File) (excerptCode, error) {
	root, err := parse(text)
	read := map[string]*code{}
	return func(key string) *code {
		if value := child(child(root, "resources"), key); value != nil && read[key] == nil {
			read[key] = p.read(text, value)
		}
		return read[key]
	}, err
}

func (e *editor) Use(*model.Session) {}
