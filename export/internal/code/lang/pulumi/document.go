package pulumi

import (
	"path"
	"slices"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/json"
	"example.com/settle/export/internal/code/lang/yaml"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
)

// lowerDocument lowers a JSON or YAML file as data.
func lowerDocument(file *source.File) (*form.Unit, error) {
	parse := yaml.Parse
	if path.Ext(file.Path) == ".json" {
		parse = json.Parse
	}
	root, err := parse(file)
	if err != nil {
		return nil, err
	}
	return &form.Unit{File: file, IsData: true, Generated: path.Base(file.Path) == "package.json", Body: (&lowering{}).node(root)}, nil
}

// lowering turns the nodes of a document into the common form.
type lowering struct {
	done map[*syntax.Node]*form.Node
	// code, if set, lowers what is more than data, and returns nil for the rest.
	code func(*syntax.Node) *form.Node
}

func (l *lowering) node(n *syntax.Node) *form.Node {
	if n == nil {
		return &form.Node{Op: form.Literal}
	}
	if l.done[n] == nil {
		lowered := l.data(n)
		lowered.Span, lowered.Syntax = form.Span{Start: n.Start, End: n.End}, n
		if l.done == nil {
			l.done = map[*syntax.Node]*form.Node{}
		}
		l.done[n] = lowered
	}
	return l.done[n]
}

func (l *lowering) data(n *syntax.Node) *form.Node {
	if l.code != nil {
		if lowered := l.code(n); lowered != nil {
			return lowered
		}
	}
	lowered := &form.Node{Op: form.Object, Shape: form.Shape{Kind: form.Either, LastWins: true}}
	switch {
	case n.Kind == syntax.Literal:
		return form.Constant(n.Value)
	case n.Kind == syntax.Expression && len(n.Bases) == 1:
		return form.Make(form.Wrap, "", l.node(n.Bases[0]))
	case n.Kind == syntax.Expression:
		return form.Make(form.Opaque, n.File.Text(n.Start, n.End))
	case n.Kind == syntax.List:
		lowered.Op, lowered.Kind = form.List, form.Items
	}
	for _, base := range slices.Backward(n.Bases) {
		lowered.Members = append(lowered.Members, form.Member{Kind: form.Spread, Value: l.node(base)})
	}
	for _, m := range n.Members {
		if !m.Unnamed {
			lowered.Members = append(lowered.Members, form.Member{Span: form.Span{Start: m.Start, End: m.End}, Key: m.Name, Value: l.node(m.Node)})
		}
	}
	return lowered
}
