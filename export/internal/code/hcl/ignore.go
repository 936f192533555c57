package hcl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/code/tree"
	"example.com/settle/model"
)

// ignoreChanges returns the body's ignore_changes argument, or nil.
func ignoreChanges(body *hclsyntax.Body) *hclsyntax.Attribute {
	if lifecycle := firstBlock(body, "lifecycle"); lifecycle != nil {
		return lifecycle.Body.Attributes["ignore_changes"]
	}
	return nil
}

// ignore adds path to the block's ignore_changes.
func (c *code) ignore(path model.Path, ordered bool) (tree.Result, error) {
	var listed []model.Path
	argument := ignoreChanges(c.block.Body)
	if argument != nil {
		if hcl.ExprAsKeyword(argument.Expr) == "all" {
			return tree.Result{}, nil
		}
		list, ok := argument.Expr.(*hclsyntax.TupleConsExpr)
		if !ok {
			return tree.Result{}, tree.Refuse("The resource's ignore_changes is not a plain list.")
		}
		listed = ignoredPaths(list)
	}
	path, caveat := ignorable(path, ordered, listed)
	result := tree.Result{Caveat: caveat}
	if slices.ContainsFunc(listed, path.HasPrefix) {
		return result, nil
	}
	entry := spellPath(path)
	added := []pair{{"ignore_changes", "[" + entry + "]"}}
	group := c.root.Child("lifecycle")
	switch {
	case group == nil:
		root := body{c, c.block}
		indent := root.indent(c.root)
		block := enclose("lifecycle", aligned(added, indent+c.origin.file.Indent(), 0), indent)
		result.Splices = root.change(c.root, nil, nil, []string{block})
		return result, nil
	case !group.Blocks || len(group.Members) > 1 || group.Members[0].Repeats || group.Members[0].Node.Kind != tree.Object:
		return tree.Result{}, tree.Refuse("The resource's lifecycle is not one plain block.")
	case argument == nil:
		lifecycle := group.Members[0].Node
		result.Splices = lifecycle.Syntax.(body).change(lifecycle, nil, added, nil)
		return result, nil
	}
	list := group.Members[0].Node.Child("ignore_changes")
	if spread, ok := c.spread(list, entry); ok {
		result.Splices = list.Overwrite(spread)
		return result, nil
	}
	brackets := c.brackets(list, func(tree.Addition, string, bool) (string, error) { return entry, nil })
	var err error
	result.Splices, err = brackets.Rearrange(list.Append(model.Field{}))
	return result, err
}

// spread returns a list with one more entry and a line for each, if its one line would grow too long.
func (c *code) spread(list *tree.Node, entry string) (string, bool) {
	written := c.file.Text(list.Start, list.End)
	if len(written)+len(entry) <= maxInline || strings.Contains(written, "\n") || strings.Contains(written, "/*") {
		return "", false
	}
	indent := c.file.IndentAt(list.Start)
	inner := indent + c.origin.file.Indent()
	var lines strings.Builder
	for _, member := range list.Members {
		lines.WriteString(inner + c.file.Text(member.Start, member.End) + ",\n")
	}
	return "[\n" + lines.String() + inner + entry + ",\n" + indent + "]", true
}

// ignoredPaths reads the entries, which old code quotes. The empty path stands for "*".
func ignoredPaths(list *hclsyntax.TupleConsExpr) []model.Path {
	var paths []model.Path
	for _, entry := range list.Exprs {
		traversal, diagnostics := hcl.AbsTraversalForExpr(entry)
		if quoted, ok := constant(entry); ok && quoted.Text() == "*" {
			return []model.Path{nil}
		} else if ok && quoted.Kind() == model.String {
			traversal, diagnostics = hclsyntax.ParseTraversalAbs([]byte(quoted.Text()), "", hcl.InitialPos)
		}
		if path, ok := pathOf(traversal); ok && !diagnostics.HasErrors() {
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
