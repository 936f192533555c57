package state

import (
	"slices"
	"strings"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// valueAt returns what a JSON object holds at path.
func valueAt(text string, path model.Path) model.Value {
	value, err := model.ParseValue(lookUp(text, path))
	if err != nil {
		return model.Value{}
	}
	return value
}

// holds reports whether a value in a state may be the one that a diff saw. Unset and empty are
// alike, as providers turn one into the other when they read. What the diff does not show, or
// leaves out as read-only, is no difference.
func holds(held, seen model.Value) bool {
	switch {
	case seen.Kind() == model.Unknown || seen.Kind() == model.Secret || isEnvelope(held):
		return true
	case seen.Kind() == model.Cut:
		return !held.Unset()
	case seen.Has(model.Partial) && len(seen.Fields()) == 0:
		return true
	case seen.Has(model.Partial) && seen.Kind() == model.List:
		return held.Kind() == model.List
	case isBlank(held) || isBlank(seen):
		return isBlank(held) && isBlank(seen)
	case seen.Kind() == model.Object:
		return held.Kind() == model.Object && !slices.ContainsFunc(seen.Fields(), func(f model.Field) bool {
			return !holds(held.Field(f.Name), f.Value)
		})
	case seen.Kind() == model.List:
		return held.Kind() == model.List && slices.EqualFunc(held.Fields(), seen.Fields(), func(a, b model.Field) bool {
			return holds(a.Value, b.Value)
		})
	default:
		return held.Equal(seen) || held.Text() == seen.Text() // text diffs may lose a scalar's type
	}
}

// isBlank reports whether v is empty, or an object with nothing but empty members.
func isBlank(v model.Value) bool {
	return v.Empty() || v.Kind() == model.Object && !v.Has(model.Partial) &&
		!slices.ContainsFunc(v.Fields(), func(f model.Field) bool { return !isBlank(f.Value) })
}

// isRecorded reports whether the values hold an edit's value already.
func isRecorded(values string, e edit.Edit) bool {
	held := valueAt(values, e.Path)
	return held.Equal(e.Value) || held.Unset() && e.Value.Unset()
}

// unrecordable says why an edit's value must not go among a resource's values, or returns "".
func unrecordable(values string, e edit.Edit) string {
	switch {
	case len(e.Path) == 0 || !e.Value.Known():
		return "The value is not known."
	case e.Old.Contains(model.Secret):
		return "The value in the state is a secret, which settle does not overwrite."
	case !fits(e.Value, valueAt(values, e.Path)):
		return "The value is not of the type that the state holds there, and would break the next run."
	case e.Old.Empty() && crossesLongList(values, e.Path):
		return "It lies in one of several list elements, and the state may hold those in another order."
	default:
		return ""
	}
}

// fits reports whether value has the type of like, as far as both show one.
func fits(value, like model.Value) bool {
	if value.Unset() || like.Unset() {
		return true
	}
	return value.Kind() == like.Kind() && !slices.ContainsFunc(value.Fields(), func(f model.Field) bool {
		if like.Kind() == model.List {
			return !fits(f.Value, like.At(model.Path{}.Index(0)))
		}
		return !fits(f.Value, like.Field(f.Name))
	})
}

func crossesLongList(text string, path model.Path) bool {
	for i, step := range path {
		if step.Kind == model.IndexStep && len(membersOf(lookUp(text, path[:i]))) > 1 {
			return true
		}
	}
	return false
}

// record writes an edit's value into the object that an entry holds under field.
func record(entry, field string, e edit.Edit) (edited, refusal string) {
	value, _ := e.Value.JSON() // unrecordable has checked that it is known
	edited, ok := set(entry, append(named(field), e.Path...), value)
	if !ok {
		return entry, "The state has no place for " + e.Path.String() + ": what should hold it is missing or of another type."
	}
	return edited, ""
}

// mentions reports whether any string or field name inside v contains one of the markers.
func mentions(v model.Value, markers ...string) bool {
	has := func(s string) bool {
		return slices.ContainsFunc(markers, func(marker string) bool { return strings.Contains(s, marker) })
	}
	return has(v.Text()) || slices.ContainsFunc(v.Fields(), func(f model.Field) bool {
		return has(f.Name) || mentions(f.Value, markers...)
	})
}
