package hcl

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// defaultTags is the property in which a resource shows the default_tags of its provider.
const defaultTags = "tags_all"

func providerID(expr hclsyntax.Expression) blockID {
	if key, ok := expr.(*hclsyntax.ObjectConsKeyExpr); ok {
		expr = key.Wrapped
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

var defaultTagsPath = model.Path{}.Name("default_tags").Index(0).Name("tags")

// inheritedTags returns the provider's default tags, but for those that the resource sets itself.
func (m *member) inheritedTags() shown {
	provider := m.provider()
	if provider == nil || m.id.kind != "resource" || !sets(provider.parts.setting("default_tags").block.Body, "default_tags") {
		return shown{}
	}
	if planned := m.in.planned(m.name()); planned.Kind() == model.Object && !planned.Has(model.Partial) && planned.Field(defaultTags).Kind() == model.Absent {
		return shown{}
	}
	all, own := provider.property("default_tags"), m.inputs().property("tags").value
	all.value = all.value.At(defaultTagsPath[1:]).Transform(func(f model.Field) model.Field {
		if own.Field(f.Name).Unset() {
			return f
		}
		return model.Field{}
	}).With(model.Map)
	return all
}

func (m *member) inheritedTagsBack(goal reconcile.Goal) (leads, error) {
	stop := edit.Refuse("The tag comes from the provider's default_tags.")
	if provider := m.provider(); provider != nil {
		return leads{{Term: provider, Goal: goal.Under(defaultTagsPath...)}}, stop
	}
	return nil, stop
}
