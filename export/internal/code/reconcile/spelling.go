package reconcile

import (
	"cmp"
	"slices"

	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// inProgramsSpelling returns a planned and a wanted document without the defaults that the cloud fills in and the
// order that the provider imposes, so that only what means something is edited. If nothing else differs, both stay as they are.
func (w *walker) inProgramsSpelling(property model.Path, given, planned, wanted model.Value) (model.Value, model.Value) {
	for _, kind := range quirks.Documents.Rows {
		if kind.Property == "" || naming.Fold(kind.Property) != naming.Fold(property[len(property)-1].Name) {
			continue
		}
		s := respeller{twins: slices.ContainsFunc(w.inputs.Fields(), func(f model.Field) bool {
			return naming.Fold(f.Name) == naming.Fold(kind.TwinsIf.Property) && f.Value.Text() == kind.TwinsIf.Value
		})}
		if was, want := s.like(given, planned, kind.Part), s.like(given, wanted, kind.Part); !was.Equal(want) {
			return was, want
		}
	}
	return planned, wanted
}

// respeller spells a part of a document as the program does. Twins is set if the parts' twins hold.
type respeller struct{ twins bool }

func (s respeller) like(given, v model.Value, part quirks.Part) model.Value {
	switch {
	case given.Kind() == model.Unknown || !v.Known():
		return v
	case v.Kind() == model.List && part.Set:
		return s.list(given, v, part)
	case v.Kind() == model.Object && part.Members != nil:
		return s.object(given, v, part.Members)
	default:
		return v
	}
}

func (s respeller) list(given, v model.Value, part quirks.Part) model.Value {
	own, items := given.Items(), slices.Clone(v.Items())
	places := map[string]int{}
	for i, item := range own {
		places[item.Field(part.SortedBy).Text()] = i + 1
	}
	placeOf := func(item model.Value) int { return cmp.Or(places[item.Field(part.SortedBy).Text()], len(own)+1) - 1 }
	sorted := part.SortedBy != "" && places[""] == 0 // every element of the program's has a known key
	if sorted {
		slices.SortStableFunc(items, func(a, b model.Value) int { return cmp.Compare(placeOf(a), placeOf(b)) })
	}
	for i, item := range items {
		place := i
		if sorted {
			place = placeOf(item)
		}
		items[i] = s.like(given.At(model.Path{}.Index(place)), item, part)
	}
	return model.ListValue(items...)
}

func (s respeller) object(given, v model.Value, members map[string]quirks.Part) model.Value {
	var fields []model.Field
	for _, f := range v.Fields() {
		own := given.Field(f.Name)
		switch {
		case !s.isFiller(v, f.Name, members) || !s.isFiller(given, f.Name, members):
			fields = append(fields, model.Field{Name: f.Name, Value: s.like(own, f.Value, members[f.Name])})
		case own.Kind() != model.Absent && members[f.Name].Twin == "":
			fields = append(fields, model.Field{Name: f.Name, Value: own})
		case own.Kind() != model.Absent:
			fields = append(fields, f)
		}
	}
	for _, f := range given.Fields() {
		if v.Field(f.Name).Kind() == model.Absent && members[f.Name].Twin == "" && s.isFiller(given, f.Name, members) {
			fields = append(fields, f)
		}
	}
	return model.ObjectValue(fields...)
}

// isFiller reports whether an object means the same without a member.
func (s respeller) isFiller(object model.Value, name string, members map[string]quirks.Part) bool {
	v, part := object.Field(name), members[name]
	blanks := max(part.Omitted, members["*"].Omitted)
	return v.Kind() == model.Absent || blanks >= quirks.Nulls && v.Unset() || blanks >= quirks.Collections && v.Kind().Nested() && v.Empty() ||
		part.Default != "" && v.Text() == part.Default || s.twins && part.Twin != "" && v.Known() && v.Equal(object.Field(part.Twin))
}
