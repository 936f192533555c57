package form

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// shortList is the most bytes that a list of scalars takes on one line.
const shortList = 60

// pulumiSignature is the key that marks an object as an asset, an archive or a resource reference.
const pulumiSignature = "4dabf18193072939515e22adb298388d"

// Enter returns the slot of a member of the container in s.
func (s Slot) Enter(in Shape, step model.Step) Slot {
	s.Path = append(slices.Clip(s.Path), step)
	s.In, s.Like, s.Around, s.Declared = in, nil, nil, ""
	s.InMap = s.InMap || in.Kind == Entries
	return s
}

func indexStep(i int) model.Step { return model.Step{Kind: model.IndexStep, Index: i} }

func nameStep(name string) model.Step { return model.Step{Kind: model.NameStep, Name: name} }

// Render spells a new value.
func Render(unit Speller, at Slot, value model.Value) (string, error) {
	switch {
	case value.Kind() == model.List:
		return renderContainer(unit, at, Items, value)
	case value.Field(pulumiSignature).Kind() != model.Absent:
		return "", edit.Refuse("%s is an asset or a reference to a resource, which settle does not write.", at.Path)
	case value.Kind() != model.Object && !utf8.ValidString(value.Text()):
		return "", edit.Refuse("The value of %s is not valid UTF-8.", at.Path)
	case value.Kind() != model.Object:
		return unit.Scalar(at, value)
	case at.likeKind() == Fields || at.likeKind() == Entries:
		return renderContainer(unit, at, at.likeKind(), value)
	default:
		return renderContainer(unit, at, at.KindOf(value), value)
	}
}

// RenderEntry spells a new member of an object.
func RenderEntry(unit Speller, at Slot, value model.Value) (string, error) {
	key := at.Property()
	text, err := Render(unit, at, value)
	if err == nil && at.In.Kind == Fields {
		key, err = unit.Name(at.Role, key)
	}
	if err != nil {
		return "", err
	}
	return unit.Entry(at, key, text)
}

func renderContainer(unit Speller, at Slot, kind Kind, value model.Value) (string, error) {
	if kind != Items {
		value = withoutPlaceholders(value, kind)
	}
	container, err := unit.Container(at, kind, value)
	if err != nil {
		return "", err
	}
	members := make([]string, len(value.Fields()))
	for i, field := range value.Fields() {
		if kind != Items {
			members[i], err = RenderEntry(unit, at.Enter(container.Shape, nameStep(field.Name)), field.Value)
		} else {
			element := at.Enter(container.Shape, indexStep(i))
			if at.likeKind() == Items {
				element.Like = at.Like.Bare().Example()
			}
			members[i], err = Render(unit, element, field.Value)
		}
		if err != nil {
			return "", err
		}
	}
	if at.Inline || fitsOnLine(kind, value, members) {
		return container.OnOneLine(members), nil
	}
	return container.onLines(members, at.Trailing), nil
}

// withoutPlaceholders drops the members that only stand for one that is not set. In a map, where keys are
// data, an empty value is data too.
func withoutPlaceholders(object model.Value, kind Kind) model.Value {
	object = object.Transform(func(field model.Field) model.Field {
		if field.Value.Unset() || kind != Entries && field.Name == "__defaults" {
			return model.Field{}
		}
		return field
	})
	if kind == Entries {
		return object
	}
	return syntax.WithoutPlaceholders(object)
}

func fitsOnLine(kind Kind, value model.Value, members []string) bool {
	nested := slices.ContainsFunc(value.Fields(), func(f model.Field) bool { return f.Value.Kind().Nested() })
	return len(members) == 0 || kind == Items && !nested && len(strings.Join(members, ", ")) <= shortList
}

// Separator returns what stands between members on one line.
func (s Shape) Separator() string {
	if s.Chained {
		return ""
	}
	return ", "
}

// OnOneLine spells the container with its members.
func (c Container) OnOneLine(members []string) string {
	inside := strings.Join(members, c.Separator())
	if c.Padded && inside != "" {
		inside = " " + inside + " "
	}
	if c.OpenBelow && c.Head != "" {
		return c.Head + " " + c.Open + inside + c.Close
	}
	return c.Head + c.Open + inside + c.Close
}

func (c Container) onLines(members []string, trailing bool) string {
	comma := strings.TrimSpace(c.Separator())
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

// Nest returns the object or list that holds only value, at path. A list gets it as its first element.
func Nest(path model.Path, value model.Value) model.Value {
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

// likeKind returns the kind of the list or object that the slot's example spells out, if it does.
func (s Slot) likeKind() Kind {
	if like := s.Like.Bare(); like != nil && (like.Op == List || like.Op == Object) {
		return like.Kind
	}
	return 0
}

// LikeType returns the written type of the slot's example if that has the given kind, or else "".
func (s Slot) LikeType(kind Kind) string {
	if s.likeKind() == kind && s.Like != nil {
		return cmp.Or(s.Like.Bare().Type, s.Like.Type)
	}
	return ""
}

// Example returns a member's value that shows how the others are written, or nil.
func (n *Node) Example() *Node {
	for _, member := range n.Members {
		if bare := member.Value.Bare(); member.Kind == Plain && bare != nil && (bare.Kind != 0 || !bare.Value.Unset()) {
			return member.Value
		}
	}
	return nil
}
