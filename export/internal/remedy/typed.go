package remedy

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"example.com/settle/model"
)

var kindExamples = map[model.Kind]string{
	model.Bool:   "true or false",
	model.Number: "a number",
	model.String: "a string",
	model.List:   `a JSON list, such as ["a", "b"]`,
	model.Object: `a JSON object, such as {"key": "value"}`,
}

// ParseValue reads a typed value and checks it against the values that the finding has.
func ParseValue(finding *model.Finding, typed string) (model.Value, error) {
	if !utf8.ValidString(typed) {
		return model.Value{}, errors.New("the text is not valid UTF-8")
	}
	like := example(finding.Properties[0])
	value, err := model.ParseValue(typed)
	switch {
	case like.Kind() == model.String && (err != nil || value.Kind() != model.String):
		return model.StringValue(typed), nil
	case like.Kind() == model.Absent && err != nil && !strings.ContainsAny(typed, `[{"`):
		return model.StringValue(typed), nil
	case like.Kind() == model.Absent:
		return value, err
	case err != nil:
		return model.Value{}, fmt.Errorf("this property takes %s", kindExamples[like.Kind()])
	case value.Unset():
		return model.Value{}, errors.New("to unset the property, choose to remove it")
	default:
		return conform(value, like, "this property")
	}
}

// example returns whichever of a property's values says most about its type, or an absent value.
func example(p model.Property) model.Value {
	var best model.Value
	for _, v := range []model.Value{p.Planned, p.Live} {
		if _, typed := kindExamples[v.Kind()]; typed && (best.Kind() == model.Absent || len(v.Fields()) > 0) {
			best = v
		}
	}
	return best
}

// conform checks value against like at every depth, and gives it like's traits.
func conform(value, like model.Value, what string) (model.Value, error) {
	want, typed := kindExamples[like.Kind()]
	if !typed || value.Unset() {
		return value, nil
	}
	if value.Kind() != like.Kind() {
		return model.Value{}, fmt.Errorf("%s takes %s", what, want)
	}
	var failure error
	value = value.Transform(func(field model.Field) model.Field {
		member, name := like.Field(field.Name), field.Name
		if like.Kind() == model.List && len(like.Fields()) > 0 {
			member, name = like.Fields()[0].Value, "each element"
		}
		conformed, err := conform(field.Value, member, name)
		if failure == nil {
			failure = err
		}
		return model.Field{Name: field.Name, Value: conformed}
	})
	for _, trait := range []model.Trait{model.Map, model.Block, model.Attribute} {
		if like.Has(trait) {
			value = value.With(trait)
		}
	}
	return value, failure
}
