package codetest

import (
	"flag"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"example.com/settle/model"
)

// The property tests draw the same cases in every run. -rapid.seed=0 draws new ones.
func init() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}

// Text draws strings full of what HCL and YAML treat specially.
func Text() *rapid.Generator[string] {
	special := rapid.SampledFrom([]string{
		"$", "${", "%", "%{", "}", "{", `"`, "'", `\`, "\n", "\r\n", "\t", " ", "  ", "#", " #", ":", ": ", "- ", ",", "[", "]", "&", "*", "!", "|", ">",
		"EOT", "true", "null", "no", "for", "~", "010", "1e3", "0x1F", "1_0", "2024-01-02", "1:30", "a", "é", "世", "\u2028", "\u0085", "\uFEFF", "\x00", "---", "<<",
	})
	return rapid.Map(rapid.SliceOfN(rapid.OneOf(special, special, rapid.StringN(0, 3, -1)), 0, 6), func(parts []string) string {
		return norm.NFC.String(strings.Join(parts, ""))
	})
}

// Data draws values whose objects are maps. Few keys and scalars make two draws alike in parts.
func Data(text *rapid.Generator[string], depth int) *rapid.Generator[model.Value] {
	few := rapid.SampledFrom([]string{"a", "b", "c", "d"})
	scalars := rapid.OneOf(
		rapid.Map(rapid.OneOf(few, text), model.StringValue),
		rapid.Map(rapid.SampledFrom([]string{"0", "-1", "2.5", "12345678901234567"}), model.NumberValue),
		rapid.Map(rapid.Bool(), model.BoolValue),
	)
	if depth == 0 {
		return scalars
	}
	inner := Data(text, depth-1)
	list := rapid.Map(rapid.SliceOfN(inner, 0, 4), func(items []model.Value) model.Value { return model.ListValue(items...) })
	object := rapid.Map(rapid.MapOfN(rapid.OneOf(few, few, few, text), inner, 0, 4), func(members map[string]model.Value) model.Value {
		var fields []model.Field
		for name, value := range members {
			fields = append(fields, model.Field{Name: name, Value: value})
		}
		return model.ObjectValue(fields...).With(model.Map)
	})
	return rapid.OneOf(list, object, scalars)
}

// Variant draws a value that shares parts with v.
func Variant(t *rapid.T, v model.Value, fresh *rapid.Generator[model.Value]) model.Value {
	if len(v.Fields()) == 0 {
		return rapid.OneOf(rapid.Just(v), fresh).Draw(t, "leaf")
	}
	var fields []model.Field
	for _, field := range v.Fields() {
		switch rapid.IntRange(0, 5).Draw(t, "fate") {
		case 0:
			continue
		case 1:
			field.Value = Variant(t, field.Value, fresh)
		case 2:
			fields = append(fields, model.Field{Name: field.Name + "x", Value: fresh.Draw(t, "added")})
		}
		fields = append(fields, field)
	}
	if v.Kind() == model.Object {
		return model.ObjectValue(fields...).With(model.Map)
	}
	var items []model.Value
	for _, field := range fields {
		items = append(items, field.Value)
	}
	if rapid.IntRange(0, 3).Draw(t, "reverse") == 3 {
		slices.Reverse(items)
	}
	return model.ListValue(items...)
}
