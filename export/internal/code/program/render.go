package program

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/settle/model"
)

// shortList is the most bytes that a list of scalars takes on one line.
const shortList = 60

// pulumiSignature is the key that marks an object as an asset, an archive or a resource reference.
const pulumiSignature = "4dabf18193072939515e22adb298388d"

// enter returns the slot of a member of the container in s.
func (s Slot) enter(in Shape, step model.Step) Slot {
	s.Path = append(slices.Clip(s.Path), step)
	s.In, s.Like = in, nil
	s.InMap = s.InMap || in.Form == Entries
	return s
}

func indexStep(i int) model.Step { return model.Step{Kind: model.IndexStep, Index: i} }

func nameStep(name string) model.Step { return model.Step{Kind: model.NameStep, Name: name} }

// render spells a new value.
func render(unit Unit, at Slot, value model.Value) (string, error) {
	switch {
	case value.Kind() == model.List:
		return renderContainer(unit, at, Items, value)
	case value.Field(pulumiSignature).Kind() != model.Absent:
		return "", Refuse("%s is an asset or a reference to a resource, which settle does not write.", at.Path)
	case value.Kind() != model.Object && !utf8.ValidString(value.Text()):
		return "", Refuse("The value of %s is not valid UTF-8.", at.Path)
	case value.Kind() != model.Object:
		return unit.Scalar(at, value)
	case at.Like != nil && (at.Like.Form == Fields || at.Like.Form == Entries):
		return renderContainer(unit, at, at.Like.Form, value)
	default:
		return renderContainer(unit, at, at.formOf(value), value)
	}
}

// renderEntry spells a new member of an object.
func renderEntry(unit Unit, at Slot, value model.Value) (string, error) {
	key := at.Property()
	text, err := render(unit, at, value)
	if err == nil && at.In.Form == Fields {
		key, err = unit.Name(key)
	}
	if err != nil {
		return "", err
	}
	return unit.Entry(at, key, text)
}

func renderContainer(unit Unit, at Slot, form Form, value model.Value) (string, error) {
	if form != Items {
		value = withoutStandIns(value, form)
	}
	container, err := unit.Container(at, form, value)
	if err != nil {
		return "", err
	}
	members := make([]string, len(value.Fields()))
	for i, field := range value.Fields() {
		if form != Items {
			members[i], err = renderEntry(unit, at.enter(container.Shape, nameStep(field.Name)), field.Value)
		} else {
			element := at.enter(container.Shape, indexStep(i))
			if at.Like != nil && at.Like.Form == Items {
				element.Like = at.Like.example()
			}
			members[i], err = render(unit, element, field.Value)
		}
		if err != nil {
			return "", err
		}
	}
	if at.inline || fitsOnLine(form, value, members) {
		return container.onOneLine(members), nil
	}
	return container.onLines(members, at.trailing), nil
}

// isStandIn reports whether a member only stands for one that is not set. In a map, where keys are
// data, an empty value is data too.
func isStandIn(field model.Field, in Form) bool {
	return field.Value.Unset() || in != Entries && (field.Value.Empty() || field.Name == "__defaults")
}

func withoutStandIns(object model.Value, form Form) model.Value {
	return object.Transform(func(field model.Field) model.Field {
		if isStandIn(field, form) {
			return model.Field{}
		}
		return field
	})
}

func fitsOnLine(form Form, value model.Value, members []string) bool {
	nested := slices.ContainsFunc(value.Fields(), func(f model.Field) bool { return f.Value.Kind() >= model.List })
	return len(members) == 0 || form == Items && !nested && len(strings.Join(members, ", ")) <= shortList
}

func (s Shape) separator() string {
	if s.Chained {
		return ""
	}
	return ", "
}

func (c Container) onOneLine(members []string) string {
	inside := strings.Join(members, c.separator())
	if c.Padded && inside != "" {
		inside = " " + inside + " "
	}
	if c.OpenBelow && c.Head != "" {
		return c.Head + " " + c.Open + inside + c.Close
	}
	return c.Head + c.Open + inside + c.Close
}

func (c Container) onLines(members []string, trailing bool) string {
	comma := strings.TrimSpace(c.separator())
	inside := strings.ReplaceAll("\n"+strings.Join(members, comma+"\n"), "\n", "\n\t")
	switch {
	case c.Chained:
		inside += "\n\t"
	case c.NoTrailing:
	case trailing || c.MustTrail:
		inside += ",\n"
	default:
		inside += "\n"
	}
	if c.OpenBelow {
		return c.Head + "\n" + c.Open + inside + c.Close
	}
	return c.Head + c.Open + inside + c.Close
}

// nest returns the object or list that holds only value, at path. A list gets it as its first element.
func nest(path model.Path, value model.Value) model.Value {
	for _, step := range slices.Backward(path) {
		switch step.Kind {
		case model.IndexStep:
			value = model.ListValue(value)
		case model.KeyStep:
			value = model.ObjectValue(model.Field{Name: step.Name, Value: value}).With(model.Map)
		default:
			value = model.ObjectValue(model.Field{Name: step.Name, Value: value})
		}
	}
	return value
}

// LikeType returns the written type of the slot's example if that has the given form, or else "".
func (s Slot) LikeType(form Form) string {
	if like := cmp.Or(s.Like, &Node{}); like.Form == form {
		return like.Type
	}
	return ""
}
