package form

import (
	"slices"
	"strings"
	"unicode"

	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// TypeName returns what the SDK calls the type of the object in the slot, or of the elements of
// the list in it, without the "Args" that follows: GroupTag for the tags of a Group.
func (s Slot) TypeName(kind Kind) (string, error) {
	if (!s.Type.Bridged || s.InMap) && !s.Guess {
		return "", s.Untyped()
	}
	name := s.Type.Class
	for i, step := range s.Path {
		last := i == len(s.Path)-1
		switch {
		case step.Kind == model.IndexStep:
		case !IsIdentifier(step.Name), !s.Guess && i > 0 && quirks.SharesTypes(s.Path[i-1].Name), !s.Guess && quirks.HasOddTypeName(step.Name):
			return "", s.Untyped()
		case last && kind == Items || !last && s.Path[i+1].Kind == model.IndexStep:
			name += naming.Title(naming.Singular(step.Name))
		default:
			name += naming.Title(step.Name)
		}
	}
	return name, nil
}

// ArgsClass returns the class of the object in the slot: the one that the code shows, or else the
// SDK's as qualify writes it. The SDK keeps nested classes in the given place below the resource's.
func (s Slot) ArgsClass(nested string, qualify func(at Slot, below, class string) (string, error)) (string, error) {
	if class := s.LikeType(Fields); class != "" {
		return class, nil
	}
	if len(s.Path) == 0 {
		return qualify(s, "", s.Type.Class+"Args")
	}
	name, err := s.TypeName(Fields)
	if err != nil {
		return "", err
	}
	return qualify(s, nested, name+"Args")
}

// Fractional reports whether the SDK takes the number in the slot as a floating-point one. Where
// the code does not tell, a whole number counts as an integer unless the provider or the
// property's name is one that often means otherwise; then it is refused.
func (s Slot) Fractional(number model.Value) (bool, error) {
	if !IsWhole(number) {
		return true, nil
	}
	fixed := s.Type.Bridged || quirks.Packages.Rows[s.Type.Package].Unbridged
	if !s.Guess && (!fixed || quirks.MayBeFractional(s.Type.Class, s.Property())) {
		return false, edit.Refuse("The code does not show whether the SDK wants %s as an integer or as a floating-point number.", s.Path)
	}
	return false, nil
}

// IsWhole reports whether a number is spelled as an integer.
func IsWhole(number model.Value) bool { return !strings.ContainsAny(number.Text(), ".eE") }

// Property returns the last name in the slot's path.
func (s Slot) Property() string {
	for _, step := range slices.Backward(s.Path) {
		if step.Kind != model.IndexStep {
			return step.Name
		}
	}
	return ""
}

// KindOf tells a map from an object with properties, by the value and the slot's name alone.
func (s Slot) KindOf(object model.Value) Kind {
	if s.Remote && object.Has(model.Map) {
		return Entries
	}
	if len(s.Path) == 0 {
		return Fields
	}
	element := s.Path[len(s.Path)-1].Kind == model.IndexStep
	oddKey := func(f model.Field) bool { return !IsIdentifier(f.Name) || !unicode.IsLower(rune(f.Name[0])) }
	notText := func(f model.Field) bool { return f.Value.Kind() != model.String && !f.Value.Unset() }
	switch name := naming.Python(s.Property()); {
	case object.Has(model.Map):
		return Entries
	case object.Has(model.Block):
		return Fields
	case !element && quirks.IsMapName(name), slices.ContainsFunc(object.Fields(), oddKey):
		return Entries
	case s.InMap:
		return Either
	case element, slices.ContainsFunc(object.Fields(), notText), !quirks.CouldNameMap(name):
		return Fields
	default:
		return Either
	}
}
