package team

import (
	"errors"

	"go.yaml.in/yaml/v3"

	"example.com/settle/model"
)

// valueOf reads a value as it was typed: 1.10, 007 and 2026-01-01 keep their spelling. budget counts
// down the nodes, since aliases can multiply them without end.
func valueOf(node *yaml.Node, budget *int, depth int) (model.Value, error) {
	const deepest = 100
	if *budget--; *budget < 0 || depth > deepest {
		return model.Value{}, errors.New("it is too large or too deep")
	}
	if node.Kind == yaml.AliasNode {
		return valueOf(node.Alias, budget, depth+1)
	}
	if node.Kind == yaml.ScalarNode {
		return scalarOf(node)
	}
	members := make([]model.Value, len(node.Content))
	for i, member := range node.Content {
		var err error
		if members[i], err = valueOf(member, budget, depth+1); err != nil {
			return model.Value{}, err
		}
	}
	if node.Kind == yaml.SequenceNode {
		return model.ListValue(members...), nil
	}
	fields := make([]model.Field, len(members)/2)
	for i := range fields {
		key := node.Content[2*i]
		if key.Kind != yaml.ScalarNode {
			return model.Value{}, errors.New("a key is not plain text")
		}
		fields[i] = model.Field{Name: key.Value, Value: members[2*i+1]}
	}
	object := model.ObjectValue(fields...)
	if len(object.Fields()) < len(fields) {
		return model.Value{}, errors.New("a key is given twice")
	}
	return object, nil
}

func scalarOf(node *yaml.Node) (model.Value, error) {
	switch tag := node.ShortTag(); tag {
	case "!!null":
		return model.NullValue(), nil
	case "!!bool":
		var on bool
		err := node.Decode(&on)
		return model.BoolValue(on), err
	case "!!int", "!!float":
		return model.NumberValue(node.Value), nil // a string, unless JSON spells a number so
	case "!!str", "!!timestamp":
		return model.StringValue(node.Value), nil
	default:
		return model.Value{}, errors.New("it has a " + tag + "; write the value out")
	}
}

// ValueLike returns a rule's value in the type of like, which YAML could not know: 1.10 becomes a
// string for a property that holds one. It reports false if the value is of another type.
func ValueLike(value, like model.Value) (model.Value, bool) {
	switch kind := like.Kind(); {
	case kind < model.Bool || value.Unset():
		return value, true
	case kind == model.String && (value.Kind() == model.Number || value.Kind() == model.Bool):
		return model.StringValue(value.Text()), true
	case kind == model.Number && value.Kind() == model.String:
		value = model.NumberValue(value.Text())
	}
	fits := value.Kind() == like.Kind()
	value = value.Transform(func(f model.Field) model.Field {
		member := like.Field(f.Name)
		if len(like.Fields()) > 0 && (like.Kind() == model.List || like.Has(model.Map) && member.Unset()) {
			member = like.Fields()[0].Value
		}
		conformed, ok := ValueLike(f.Value, member)
		fits = fits && ok
		return model.Field{Name: f.Name, Value: conformed}
	})
	for _, trait := range []model.Trait{model.Map, model.Block, model.Attribute} {
		if like.Has(trait) {
			value = value.With(trait)
		}
	}
	return value, fits
}
