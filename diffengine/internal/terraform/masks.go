package terraform

import (
	"slices"
	"strconv"
	"strings"

	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

// A mask has the shape of a value, with true where that is unknown or sensitive.

// marks reports whether a mask may mark anything.
func marks(mask jsonscan.Raw) bool { return strings.Contains(string(mask), "true") }

// marked returns the members of the mask of an object that mark something, reusing spare.
func marked(mask jsonscan.Raw, object, spare members) members {
	list := spare[:0]
	switch {
	case mask.True():
		for _, m := range object {
			list = append(list, member{m.name, mask})
		}
	case marks(mask):
		list = slices.DeleteFunc(membersOf(mask, list), func(m member) bool { return !marks(m.raw) })
	}
	return list
}

// onlyMarks returns a mask without the parts that mark nothing, which the engines spell in several ways.
func onlyMarks(mask model.Value) model.Value {
	if mask.True() {
		return mask
	}
	var fields []model.Field
	for i, field := range mask.Fields() {
		if mask.Kind() == model.List {
			field.Name = strconv.Itoa(i)
		}
		if field.Value = onlyMarks(field.Value); !field.Value.Empty() {
			fields = append(fields, field)
		}
	}
	return model.ObjectValue(fields...)
}

// withUnknowns puts back the unknown parts of a value, which JSON leaves out or gives as null.
func withUnknowns(value, mask model.Value) model.Value {
	if mask.True() {
		return model.UnknownValue()
	}
	if value.Kind() != mask.Kind() && !value.Unset() || len(mask.Fields()) == 0 {
		return value
	}
	var filled model.Value
	if mask.Kind() == model.Object {
		fields := slices.Clone(value.Fields())
		for _, field := range mask.Fields() {
			fields = append(fields, model.Field{Name: field.Name, Value: withUnknowns(value.Field(field.Name), field.Value)})
		}
		filled = model.ObjectValue(fields...)
	} else {
		items := make([]model.Value, 0, len(mask.Fields()))
		for i := range max(len(value.Fields()), len(mask.Fields())) {
			if item := withUnknowns(itemOf(value, i), itemOf(mask, i)); item.Kind() != model.Absent {
				items = append(items, item)
			}
		}
		filled = model.ListValue(items...)
	}
	if value.Unset() && !filled.Contains(model.Unknown) {
		return value
	}
	return filled
}

func itemOf(list model.Value, i int) model.Value {
	if list.Kind() != model.List || i >= len(list.Fields()) {
		return model.Value{}
	}
	return list.Fields()[i].Value
}

// conceal turns the marked parts of a value into secrets, and adds their text to found unless that
// is nil. What is empty or unknown has nothing to withhold.
func conceal(value, mask model.Value, found *[]string) model.Value {
	switch {
	case value.Empty() || value.Kind() == model.Unknown || value.Kind() == model.Secret:
		return value
	case mask.True():
		if found != nil {
			collect(value, found)
		}
		if value.Kind() == model.String {
			return model.SecretValue(value.Text())
		}
		plain, _ := value.JSON()
		return model.SecretValue(plain)
	case len(mask.Fields()) == 0:
		return value
	}
	i := -1
	return value.Transform(func(field model.Field) model.Field {
		if i++; value.Kind() == model.List {
			field.Value = conceal(field.Value, itemOf(mask, i), found)
		} else {
			field.Value = conceal(field.Value, mask.Field(field.Name), found)
		}
		return field
	})
}

// collect adds the strings in a value to found.
func collect(value model.Value, found *[]string) {
	if value.Kind() == model.String && value.Text() != "" {
		*found = append(*found, value.Text())
	}
	for _, field := range value.Fields() {
		collect(field.Value, found)
	}
}

// maskOf turns a state's sensitive paths into a mask for values.
func maskOf(values model.Value, paths jsonscan.Raw) model.Value {
	var all [][]model.Value
	for _, path := range paths.Items() {
		var steps []model.Value
		for _, step := range path.Items() {
			key := step.Get("value")
			if key.IsObject() {
				key = key.Get("value")
			}
			steps = append(steps, key.Value())
		}
		all = append(all, steps)
	}
	return maskAt(values, all)
}

// maskAt marks all of a value if a path cannot be followed into it, as into a set.
func maskAt(value model.Value, paths [][]model.Value) model.Value {
	if len(paths) == 0 {
		return model.BoolValue(false)
	}
	below := map[string][][]model.Value{}
	for _, path := range paths {
		if len(path) == 0 || !leadsInto(path[0], value) {
			return model.BoolValue(true)
		}
		below[path[0].Text()] = append(below[path[0].Text()], path[1:])
	}
	i := -1
	return value.Transform(func(field model.Field) model.Field {
		step := field.Name
		if i++; value.Kind() == model.List {
			step = strconv.Itoa(i)
		}
		return model.Field{Name: field.Name, Value: maskAt(field.Value, below[step])}
	})
}

func leadsInto(step, value model.Value) bool {
	return value.Kind() == model.Object && step.Kind() == model.String || value.Kind() == model.List && step.Kind() == model.Number
}
