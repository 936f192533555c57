package reconcile

import "example.com/settle/model"

// givesBlocksAsValue reports whether the program has an argument for what the provider takes as blocks.
func givesBlocksAsValue(given, wanted model.Value) bool {
	return wanted.Kind() == model.List && wanted.Has(model.Block) &&
		(given.Kind() == model.Null || given.Kind() == model.List && !given.Has(model.Block))
}

// isBlank reports whether the value at a step is a "" that stands for an unset member of a block.
// Maps and lists of strings hold data, as does the value of a pair.
func isBlank(at model.Step, v model.Value) bool {
	return v.Kind() == model.String && v.Empty() && at.Kind == model.NameStep && at.Name != "value"
}

// holdsData reports whether the value at a step is a map. Where the input does not mark one, it is
// an object that is no list's element, since a nested block comes in a list.
func holdsData(at model.Step, v model.Value) bool {
	return v.Has(model.Map) || v.Kind() == model.Object && at.Kind != model.IndexStep && !v.Has(model.Block) && !v.Has(model.Attribute)
}

// blanksAsNull returns the value at a step with null for each blank. A block would leave such a
// member out. An object cannot, and validation takes "" for a value.
func blanksAsNull(at model.Step, v model.Value) model.Value {
	switch {
	case isBlank(at, v):
		return model.NullValue()
	case holdsData(at, v):
		return v
	}
	kind := model.IndexStep
	if v.Kind() == model.Object {
		kind = model.NameStep
	}
	return v.Transform(func(f model.Field) model.Field {
		return model.Field{Name: f.Name, Value: blanksAsNull(model.Step{Kind: kind, Name: f.Name}, f.Value)}
	})
}
