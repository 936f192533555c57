package hcl

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

func providerID(expr hclsyntax.Expression) blockID {
	if key, ok := expr.(*hclsyntax.ObjectConsKeyExpr); ok {
		expr = key.Wrapped
	}
	if instance, ok := expr.(*hclsyntax.IndexExpr); ok {
		expr = instance.Collection
	}
	traversal, _ := hcl.AbsTraversalForExpr(expr) // what is no reference names no provider
	names := make([]string, max(len(traversal), 2))
	for i, step := range traversal {
		names[i] = toModel(keyOf(step)).Text()
	}
	return blockID{"provider", names[0], names[1]}
}

// provider returns the configuration of a resource's provider, or nil.
func (m *member) provider() *bodyTerm {
	name, _, _ := strings.Cut(m.id.first, "_")
	id := blockID{kind: "provider", first: name}
	if at := m.declaration.attribute("provider"); at.code != nil {
		id = providerID(at.expr)
	}
	for in := m.in; ; in = in.caller.instance {
		if d := in.module.blocks[id]; d != nil {
			return in.scope.declared(d)
		} else if in.call == nil {
			return nil
		}
		if passed, ok := in.call.attribute("providers").expr.(*hclsyntax.ObjectConsExpr); ok {
			for _, item := range passed.Items {
				if providerID(item.KeyExpr) == id {
					id = providerID(item.ValueExpr)
					break
				}
			}
		}
	}
}
