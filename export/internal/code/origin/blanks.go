package origin

import (
	"slices"

	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// withoutFilledIn takes out of a wanted document the empty lists that the cloud fills in and the provider
// overlooks, if the program has none such. Where nothing else differs, it evidently does not, and they stay.
func withoutFilledIn(e edit.Edit, inputs model.Value) edit.Edit {
	wanted := e.Value.Document()
	if wanted.Kind() != model.List || !slices.ContainsFunc(quirks.Documents.Rows, func(kind quirks.Document) bool {
		return kind.IsList && kind.Property == naming.Snake(e.Path[len(e.Path)-1].Name) && kind.Members["*"].Omitted >= quirks.Collections
	}) {
		return e
	}
	given := inputs.At(e.Path)
	if given.Kind() == model.String {
		given = given.Document()
	}
	lean := wanted.TransformValues(func(element model.Value) model.Value {
		return element.Transform(func(member model.Field) model.Field {
			isGiven := slices.ContainsFunc(given.Items(), func(own model.Value) bool { return own.Field(member.Name).Kind() != model.Absent })
			if member.Value.Kind() == model.List && member.Value.Empty() && !isGiven {
				return model.Field{}
			}
			return member
		})
	})
	if text, ok := lean.JSON(); ok && !lean.Equal(wanted) && !lean.Equal(e.Old.Document()) {
		e.Value = model.StringValue(text)
	}
	return e
}
