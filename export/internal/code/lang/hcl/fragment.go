package hcl

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// isFragment reports whether an engine would refuse the folder by itself, as it uses a local or a
// variable that it does not declare.
func (m *module) isFragment() bool {
	return m.fault == nil && slices.ContainsFunc(m.files, func(file *parsedFile) bool {
		return slices.ContainsFunc(file.blocks, func(c *code) bool { return m.lacksIn(c.block.Body) })
	})
}

func (m *module) lacksIn(body *hclsyntax.Body) bool {
	for _, attribute := range body.Attributes {
		if slices.ContainsFunc(attribute.Expr.Variables(), m.lacks) {
			return true
		}
	}
	return slices.ContainsFunc(body.Blocks, func(b *hclsyntax.Block) bool {
		return b.Type != "dynamic" && m.lacksIn(b.Body) // an iterator may have any name
	})
}

func (m *module) lacks(reference hcl.Traversal) bool {
	if len(reference) < 2 {
		return false
	}
	step, named := reference[1].(hcl.TraverseAttr)
	switch root := reference.RootName(); {
	case named && root == "local":
		return m.locals[step.Name].expr == nil
	case named && root == "var":
		return m.blocks[blockID{kind: "variable", first: step.Name}] == nil
	default:
		return false
	}
}
