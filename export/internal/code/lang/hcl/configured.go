package hcl

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/model"
)

func (l *language) Configured(resource *model.Resource) (model.Value, bool) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	w, err := l.declared()
	address, ok := model.ParseAddress(resource.Address)
	if err != nil || !ok || address.Label != "" {
		return model.Value{}, false
	}
	d, _, err := w.declarationAt(address)
	if err != nil {
		return model.Value{}, false
	}
	var fields []model.Field
	for _, c := range d {
		fields = append(fields, slices.DeleteFunc(literals(c.block.Body), func(f model.Field) bool { return slices.Contains(metaArguments, f.Name) })...)
	}
	return model.ObjectValue(fields...), true
}

// literals returns a body's members as far as its text alone gives them.
func literals(body *hclsyntax.Body) (fields []model.Field) {
	for name, attribute := range body.Attributes {
		fields = append(fields, model.Field{Name: name, Value: literal(attribute.Expr)})
	}
	groups, dynamic := map[string][]model.Value{}, map[string]bool{}
	for _, block := range body.Blocks {
		name := blockName(block)
		groups[name], dynamic[name] = append(groups[name], model.ObjectValue(literals(block.Body)...)), dynamic[name] || block.Type == "dynamic"
	}
	for name, items := range groups {
		if fields = append(fields, model.Field{Name: name, Value: model.ListValue(items...)}); dynamic[name] {
			fields[len(fields)-1].Value = model.UnknownValue()
		}
	}
	return fields
}

func literal(expr hclsyntax.Expression) model.Value {
	value, _ := expr.Value(nil) // what reads or calls anything is unknown
	return toModel(value)
}
