package yaml

import (
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/tree"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// code is one resource's declaration, read as a tree.
type code struct {
	*reader
	root *tree.Node
}

func (c *code) apply(e edit.Edit) (result tree.Result, err error) {
	if c == nil || c.root.Kind != tree.Object {
		return result, tree.Refuse("The declaration is not a plain mapping. It may be merged from a YAML anchor.")
	}
	switch e.Op {
	case edit.Set:
		result, err = c.set(e)
	case edit.Remove:
		result, err = c.remove(e.Path)
	default:
		result, err = c.ignore(e.Path)
	}
	for _, anchor := range c.anchors {
		if slices.ContainsFunc(result.Splices, func(s source.Splice) bool { return s.Start <= anchor && anchor < s.End }) {
			return tree.Result{}, refuseAnchor()
		}
	}
	if err != nil {
		return tree.Result{}, err
	}
	return c.mindLastLine(result)
}

// mindLastLine handles a file without a final line end. A block scalar on its last line reads
// differently with one, so the edit must neither give nor take it unnoticed.
func (c *code) mindLastLine(result tree.Result) (tree.Result, error) {
	end := len(c.file.Bytes)
	last := slices.IndexFunc(result.Splices, func(s source.Splice) bool { return s.End == end && (s.Start < end || s.Text != "") })
	if last < 0 || c.at(end-1) == '\n' {
		return result, nil
	}
	if header := c.lastHeader(c.root); header != "" && !strings.Contains(header, "-") && result.Splices[last].Start == c.root.End {
		return tree.Result{}, tree.Refuse("%s ends inside a block scalar, which one more line would change. End the file with a line break.", c.file.Path)
	}
	if text := result.Splices[last].Text; text == "" || strings.Contains(text, "\n") {
		result.Splices = append(result.Splices, tree.Insert(end, "\n"))
	}
	return result, nil
}

func (c *code) set(e edit.Edit) (tree.Result, error) {
	if callsFunction(e.Value) || namesFunction(e.Path) {
		return tree.Result{}, tree.Refuse("Pulumi YAML would run a key that starts with fn:: as a function.")
	}
	properties, err := c.section("properties")
	switch {
	case err != nil:
		return tree.Result{}, err
	case properties != nil:
		return tree.Cursor{Node: properties}.Set(e.Path, e.Old, e.Value)
	}
	whole, err := tree.Nest(nil, e.Path, e.Value)
	if err != nil {
		return tree.Result{}, err
	}
	change := c.root.Append(model.Field{Name: "properties", Value: whole.With(model.Map)})
	if options, ok := c.root.Find("options"); ok {
		change.Add[0].Before = options
	}
	splices, err := c.root.Syntax.Rearrange(c.root, change)
	return tree.Result{Splices: splices}, err
}

// section returns the resource's properties or options, or nil if it has none.
func (c *code) section(name string) (*tree.Node, error) {
	node := c.root.Child(name)
	if node != nil && node.Kind != tree.Object && !node.IsNull() {
		return nil, tree.Refuse("The resource's %s come from an expression or alias, which settle does not rewrite.", name)
	}
	return node, nil
}

// remove also takes the path out of ignoreChanges, which would bring its old value back.
func (c *code) remove(path model.Path) (tree.Result, error) {
	properties, err := c.section("properties")
	if err != nil {
		return tree.Result{}, err
	}
	var result tree.Result
	emptied := map[int]bool{}
	if properties != nil && len(path) == 1 && len(properties.Members) == 1 && properties.Child(path.Root()) != nil {
		index, _ := c.root.Find("properties")
		emptied[index], result.Caveat = true, tree.RemovalCaveat(properties)
	} else if properties != nil {
		if result, err = (tree.Cursor{Node: properties}).Remove(path); err != nil {
			return tree.Result{}, err
		}
	}
	splices, err := c.stopIgnoring(path, emptied)
	if result.Splices = append(result.Splices, splices...); err == nil && len(emptied) > 0 {
		splices, err = c.root.Syntax.Rearrange(c.root, tree.Change{Drop: emptied})
		result.Splices = append(result.Splices, splices...)
	}
	return result, err
}

// stopIgnoring drops the entries for path, and notes in emptied if the options have nothing left.
func (c *code) stopIgnoring(path model.Path, emptied map[int]bool) ([]source.Splice, error) {
	list, err := c.ignoreChanges()
	if err != nil || list == nil {
		return nil, err
	}
	drop := map[int]bool{}
	for i, entry := range list.Members {
		if listed, ok := parseEntry(entry.Node); ok && propertyPath(path).Contains(listed) {
			drop[i] = true
		}
	}
	options := c.root.Child("options")
	switch {
	case len(drop) == 0:
		return nil, nil
	case len(drop) < len(list.Members):
		return list.Syntax.Rearrange(list, tree.Change{Drop: drop})
	case len(options.Members) > 1:
		index, _ := options.Find("ignoreChanges")
		return options.Syntax.Rearrange(options, tree.Change{Drop: map[int]bool{index: true}})
	default:
		index, _ := c.root.Find("options")
		emptied[index] = true
		return nil, nil
	}
}

// ignoreChanges returns the resource's list, or nil if it has none.
func (c *code) ignoreChanges() (*tree.Node, error) {
	options, err := c.section("options")
	list := options.Child("ignoreChanges")
	switch {
	case list == nil || list.IsNull():
		return nil, err
	case list.Kind != tree.List:
		return nil, tree.Refuse("The resource's ignoreChanges comes from an expression or alias, which settle does not rewrite.")
	default:
		return list, nil
	}
}

func (c *code) ignore(path model.Path) (tree.Result, error) {
	list, err := c.ignoreChanges()
	if err != nil {
		return tree.Result{}, err
	}
	text, exact := edit.PulumiPath(path)
	entry, sought := model.StringValue(text), propertyPath(path)
	if read, _ := resource.ParsePropertyPath(text); !exact || !slices.Equal(read, sought) {
		return tree.Result{}, tree.Refuse("ignoreChanges has no way to name exactly %s.", path)
	}
	if list == nil {
		return tree.Cursor{Node: c.root}.Set(model.Path{}.Name("options").Name("ignoreChanges"), model.Value{}, model.ListValue(entry))
	}
	for _, member := range list.Members {
		listed, ok := parseEntry(member.Node)
		if ok && listed.Contains(sought) {
			return tree.Result{}, nil
		}
	}
	splices, err := list.Syntax.Rearrange(list, list.Append(model.Field{Value: entry}))
	return tree.Result{Splices: splices}, err
}

func parseEntry(node *tree.Node) (resource.PropertyPath, bool) {
	path, err := resource.ParsePropertyPath(node.Value.Text())
	return path, err == nil && len(path) > 0
}

func propertyPath(path model.Path) resource.PropertyPath {
	converted := make(resource.PropertyPath, len(path))
	for i, step := range path {
		if converted[i] = step.Name; step.Kind == model.IndexStep {
			converted[i] = step.Index
		}
	}
	return converted
}
