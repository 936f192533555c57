package hcl

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"example.com/settle/model"
)

func isSet(v cty.Value) bool { return v.IsKnown() && !v.IsNull() }

func isString(v cty.Value) bool { return isSet(v) && v.Type() == cty.String }

func isMapping(v cty.Value) bool {
	return isSet(v) && (v.Type().IsMapType() || v.Type().IsObjectType())
}

func isSequence(v cty.Value) bool { return isSet(v) && v.CanIterateElements() && !isMapping(v) }

func wholeNumber(v cty.Value) (int, bool) {
	v, err := convert.Convert(v, cty.Number)
	if err != nil || !isSet(v) {
		return 0, false
	}
	n, accuracy := v.AsBigFloat().Int64()
	return int(n), accuracy == big.Exact
}

// keyOf returns the name or index of a step in a reference.
func keyOf(step hcl.Traverser) cty.Value {
	switch t := step.(type) {
	case hcl.TraverseRoot:
		return cty.StringVal(t.Name)
	case hcl.TraverseAttr:
		return cty.StringVal(t.Name)
	case hcl.TraverseIndex:
		return t.Key
	default:
		return cty.DynamicVal
	}
}

// stepInto returns the step by which key goes into a collection, which may be missing.
func stepInto(collection, key cty.Value) (model.Step, bool) {
	if index, whole := wholeNumber(key); whole && index >= 0 && (isSequence(collection) || !isSet(collection) && key.Type() == cty.Number) {
		return model.Step{Kind: model.IndexStep, Index: index}, true
	}
	if name, err := convert.Convert(key, cty.String); err == nil && isString(name) {
		return model.Step{Kind: model.NameStep, Name: name.AsString()}, true
	}
	return model.Step{}, false
}

// memberAt returns the member that a step leads to. The elements of a set count in the order of iteration.
func memberAt(v cty.Value, step model.Step) (cty.Value, bool) {
	switch {
	case step.Kind != model.IndexStep && isMapping(v):
		member, diagnostics := hcl.Index(v, cty.StringVal(step.Name), nil)
		return member, !diagnostics.HasErrors()
	case step.Kind != model.IndexStep || !isSequence(v) || step.Index < 0 || step.Index >= v.LengthInt():
		return cty.NullVal(cty.DynamicPseudoType), false
	case v.Type().IsSetType():
		return v.AsValueSlice()[step.Index], true
	default:
		return v.Index(cty.NumberIntVal(int64(step.Index))), true
	}
}

// valueAt converts no more of a value than lies at path.
func valueAt(v cty.Value, path model.Path) model.Value {
	for _, step := range path {
		if !v.IsKnown() {
			break
		}
		var ok bool
		if v, ok = memberAt(v, step); !ok {
			return model.Value{}
		}
	}
	return toModel(v)
}

// Scalar converts a null, a string, a number or a boolean. Any other value is unknown.
func Scalar(v cty.Value) model.Value {
	if !v.IsNull() && !v.Type().IsPrimitiveType() {
		return model.UnknownValue()
	}
	return toModel(v)
}

func toModel(v cty.Value) model.Value {
	switch {
	case !v.IsKnown():
		return model.UnknownValue()
	case v.IsNull():
		return model.NullValue()
	case v.Type() == cty.String:
		return model.StringValue(v.AsString())
	case v.Type() == cty.Bool:
		return model.BoolValue(v.True())
	case v.Type() == cty.Number:
		return fromNumber(v.AsBigFloat())
	case isMapping(v):
		fields := make([]model.Field, 0, v.LengthInt())
		for key, member := range v.Elements() {
			fields = append(fields, model.Field{Name: key.AsString(), Value: toModel(member)})
		}
		return model.ObjectValue(fields...)
	}
	items := make([]model.Value, 0, v.LengthInt())
	for _, item := range v.Elements() {
		items = append(items, toModel(item))
	}
	return model.ListValue(items...)
}

func fromNumber(number *big.Float) model.Value {
	const widest = 1100 // binary digits; beyond any float64, and short to print in full
	if whole, accuracy := number.Int64(); accuracy == big.Exact {
		return model.NumberValue(strconv.FormatInt(whole, 10))
	}
	if exponent := number.MantExp(nil); number.IsInf() || exponent > widest || exponent < -widest {
		return model.UnknownValue()
	}
	return model.NumberValue(number.Text('f', -1))
}

// toCty makes unknown what the value does not show.
func toCty(v model.Value) cty.Value {
	switch {
	case v.Unset():
		return cty.NullVal(cty.DynamicPseudoType)
	case v.Kind() == model.String:
		return cty.StringVal(v.Text())
	case v.Kind() == model.Bool:
		return cty.BoolVal(v.Text() == "true")
	case v.Kind() == model.Number:
		if number, err := cty.ParseNumberVal(v.Text()); err == nil {
			return number
		}
	case v.Has(model.Partial):
	case v.Kind() == model.Object:
		members := make(map[string]cty.Value, len(v.Fields()))
		for _, field := range v.Fields() {
			members[field.Name] = toCty(field.Value)
		}
		return cty.ObjectVal(members)
	case v.Kind() == model.List:
		items := make([]cty.Value, len(v.Fields()))
		for i, field := range v.Fields() {
			items[i] = toCty(field.Value)
		}
		return cty.TupleVal(items)
	}
	return cty.DynamicVal
}

// isMap guesses whether an object that an argument gives is a map, as no schema says. The members
// of a map are all of one kind and none is null, while a provider's object shows every member it has.
func isMap(v model.Value) bool {
	fields := v.Fields()
	return v.Has(model.Map) || v.Kind() == model.Object && !v.Has(model.Block) && !slices.ContainsFunc(fields, func(f model.Field) bool {
		kind := f.Value.Kind()
		return kind == model.Null || (kind == model.List) != (fields[0].Value.Kind() == model.List) || (kind == model.Object) != (fields[0].Value.Kind() == model.Object)
	})
}

// asArgumentValue marks the objects in an argument's value that have to keep all their members.
func asArgumentValue(v model.Value) model.Value {
	switch {
	case v.Kind() == model.List && holdsObjects(v):
		return v.Transform(func(f model.Field) model.Field { return model.Field{Value: f.Value.With(model.Attribute)} })
	case v.Kind() == model.Object && !isMap(v):
		return v.With(model.Attribute)
	default:
		return v
	}
}

// conform converts a value to a type, with the defaults of its optional attributes. It goes member
// by member, since cty compares the types of all elements with each other.
func conform(v cty.Value, to cty.Type, defaults *typeexpr.Defaults) (cty.Value, error) {
	if defaults == nil {
		defaults = &typeexpr.Defaults{}
	}
	members := map[string]cty.Value{}
	var items []cty.Value
	switch {
	case isMapping(v) && to.IsObjectType():
		for name, attributeType := range to.AttributeTypes() {
			member, given := memberAt(v, model.Step{Name: name})
			if !given && !to.AttributeOptional(name) {
				return convert.Convert(v, to)
			}
			if fallback, ok := defaults.DefaultValues[name]; ok && (!given || member.IsNull()) {
				member = fallback
			} else if !given {
				member = cty.NullVal(cty.DynamicPseudoType)
			}
			var err error
			if members[name], err = conform(member, attributeType, defaults.Children[name]); err != nil {
				return v, err
			}
		}
		return cty.ObjectVal(members), nil
	case isMapping(v) && to.IsMapType(), isSequence(v) && (to.IsListType() || to.IsSetType()):
		for key, member := range v.Elements() {
			member, err := conform(member, to.ElementType(), defaults.Children[""])
			if err != nil {
				return v, err
			}
			if items = append(items, member); to.IsMapType() {
				members[key.AsString()] = member
			}
		}
	default:
		return convert.Convert(v, to)
	}
	alike := len(items) > 0 && !slices.ContainsFunc(items, func(item cty.Value) bool { return !item.Type().Equals(items[0].Type()) })
	switch {
	case !alike && to.IsMapType():
		return convert.Convert(cty.ObjectVal(members), to)
	case !alike:
		return convert.Convert(cty.TupleVal(items), to)
	case to.IsMapType():
		return cty.MapVal(members), nil
	case to.IsSetType():
		return cty.SetVal(items), nil
	default:
		return cty.ListVal(items), nil
	}
}
