package program

import (
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// reconcileDocument changes the members that differ in what a call such as JSON.stringify encodes.
// The encoder chooses spacing and order, so this serves only where the provider compares content.
func (s *step) reconcileDocument(at Slot, n *Node, old, value model.Value) error {
	was, wanted := document(old), document(value)
	if wanted.Kind() < model.List || !edit.HoldsDocument(at.Path) || was.Equal(wanted) {
		return isExpression(at)
	}
	return s.reconcile(at, n.Encodes, was, wanted)
}

// document returns the JSON that a string holds, with every key as data, or else an absent value.
func document(text model.Value) model.Value {
	parsed, err := model.ParseValue(text.Text())
	if err != nil || text.Kind() != model.String {
		return model.Value{}
	}
	return asData(parsed)
}

func asData(value model.Value) model.Value {
	value = value.Transform(func(field model.Field) model.Field {
		return model.Field{Name: field.Name, Value: asData(field.Value)}
	})
	if value.Kind() == model.Object {
		return value.With(model.Map)
	}
	return value
}
