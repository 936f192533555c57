package hcl

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/model"
)

// form is how a member of a block is written.
type form uint8

const (
	unknownForm form = iota
	asArgument
	asBlocks
)

// evidentForm tells the form from the value or a well-known name.
func evidentForm(name string, value, old model.Value) form {
	switch {
	case value.Has(model.Block):
		return asBlocks
	case value.Has(model.Attribute | model.Map):
		return asArgument
	case value.Kind() == model.List && value.Empty() && holdsObjects(old) && !old.Has(model.Attribute):
		return asBlocks
	case value.Kind() != model.Object && !holdsObjects(value):
		return asArgument
	case value.Kind() != model.Object:
		return unknownForm
	case name == "timeouts" || name == "lifecycle":
		return asBlocks
	case name == "tags" || name == "labels" || name == "annotations",
		slices.ContainsFunc(value.Fields(), func(f model.Field) bool { return !isName(f.Name) || f.Name != strings.ToLower(f.Name) }):
		return asArgument
	default:
		return unknownForm
	}
}

// memberID is a member, at any depth, of the resources of one type.
type memberID struct{ resourceType, name string }

// findForms notes how the module's resources write each member, where they agree.
func (m *module) findForms() map[memberID]form {
	forms := map[memberID]form{}
	note := func(id memberID, how form) {
		if seen, ok := forms[id]; ok && seen != how {
			how = unknownForm
		}
		forms[id] = how
	}
	var visit func(resourceType string, body *hclsyntax.Body)
	visit = func(resourceType string, body *hclsyntax.Body) {
		for name := range body.Attributes {
			note(memberID{resourceType, name}, asArgument)
		}
		for _, block := range body.Blocks {
			note(memberID{resourceType, blockName(block)}, asBlocks)
			visit(resourceType, block.Body)
		}
	}
	for _, d := range m.each("resource") {
		if !d[0].json {
			visit(d[0].id.first, d[0].block.Body)
		}
	}
	return forms
}
