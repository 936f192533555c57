package equal

import (
	"slices"
	"strings"

	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// sameDocuments reports whether a and b are JSON documents that are equal once normalised.
// canonical reports false for a document that is not of its kind.
func sameDocuments(a, b string, canonical func(model.Value) (model.Value, bool)) bool {
	read := func(text string) (model.Value, bool) {
		document := model.StringValue(text).Document()
		if document.Unset() {
			return model.Value{}, false
		}
		return canonical(document)
	}
	x, ok := read(a)
	if !ok {
		return false
	}
	y, ok := read(b)
	return ok && x.Equal(y)
}

func sameJSON(a, b string, _ Context) bool {
	return sameDocuments(a, b, func(v model.Value) (model.Value, bool) { return v, true })
}

// documentSpellings has a spelling for each kind of document that clouds rewrite.
func documentSpellings() (all []spelling) {
	for _, kind := range quirks.Documents.Rows {
		all = append(all, spelling{"the same " + kind.Same, func(a, b string, c Context) bool {
			return sameDocuments(a, b, func(v model.Value) (model.Value, bool) { return normalise(v, kind.Part), isOfKind(v, kind, c) })
		}})
	}
	return all
}

func isOfKind(document model.Value, kind quirks.Document, c Context) bool {
	lacksMember := func(f model.Field) bool {
		return slices.ContainsFunc(kind.Has, func(name string) bool { return f.Value.Field(name).Unset() })
	}
	if kind.IsList {
		return document.Kind() == model.List && (c.Name == kind.Property || !slices.ContainsFunc(document.Fields(), lacksMember))
	}
	return !lacksMember(model.Field{Value: document})
}

// normalise returns the one spelling of all that mean the same as v. It is absent if v stands for no member.
func normalise(v model.Value, part quirks.Part) model.Value {
	switch {
	case v.Kind() == model.Absent, part.Default != "" && v.Text() == part.Default, isBlank(v, part.Omitted):
		return model.Value{}
	case part.Set:
		part.Set = false
		return asSet(v, part)
	case part.AnyCase && v.Kind() == model.String:
		return model.StringValue(strings.ToLower(v.Text()))
	case part.AsText && v.Kind().Scalar():
		return model.StringValue(v.Text())
	case part.Long != nil:
		if match := part.Long().FindStringSubmatch(v.Text()); match != nil {
			return model.StringValue(match[1])
		}
	case part.Members != nil:
		return v.Transform(func(f model.Field) model.Field {
			if f.Value = normalise(f.Value, part.Members["*"]); f.Name != "*" {
				f.Value = normalise(f.Value, part.Members[f.Name])
			}
			return f
		})
	}
	return v
}

func isBlank(v model.Value, blanks quirks.Blanks) bool {
	return blanks >= quirks.Nulls && v.Unset() || v.Empty() && (blanks == quirks.AllBlanks || blanks == quirks.Collections && v.Kind() != model.String)
}

// asSet returns v's elements, or v alone, normalised, sorted and without repeats.
func asSet(v model.Value, each quirks.Part) model.Value {
	elements := v.Fields()
	if v.Kind() != model.List {
		elements = []model.Field{{Value: v}}
	}
	keyed := make([]model.Field, len(elements))
	for i, element := range elements {
		value := normalise(element.Value, each)
		keyed[i] = model.Field{Name: value.String(), Value: value}
	}
	return model.ObjectValue(keyed...)
}
