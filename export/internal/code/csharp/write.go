package csharp

import (
	"example.com/settle/export/internal/code/program"
	"example.com/settle/model"
)

func (u *unit) Name(property string) (string, error) {
	return program.Title(property), program.CheckName(property)
}

// Scalar needs no types, as C# converts an integer wherever a double is wanted.
func (u *unit) Scalar(at program.Slot, value model.Value) (string, error) {
	switch value.Kind() {
	case model.Null:
		return "", at.Untyped()
	case model.String:
		return program.Quote(value.Text(), '"', true), nil
	default:
		return keywords.Spell(value), nil
	}
}

func (u *unit) Container(at program.Slot, form program.Form, value model.Value) (program.Container, error) {
	c := program.Container{Shape: program.Shape{Form: form, Padded: true}, Open: "{", Close: "}", OpenBelow: true}
	var err error
	switch {
	case form == program.Fields || form == program.Either && at.Guess:
		c.Form = program.Fields
		c.Type, err = u.class(at)
		c.Head = "new " + c.Type
	case form == program.Either || at.In.Form != program.Fields:
		// Bare braces fill a property. Elsewhere a collection needs its full type.
		err = at.Untyped()
	case form == program.Items && at.Role == program.Arguments && !value.Empty():
		c.Head = "new[]"
	}
	return c, err
}

func (u *unit) class(at program.Slot) (string, error) {
	if at.Role == program.Options {
		return u.optionsClass(), nil
	}
	return at.ArgsClass(".Inputs", u.inSDK)
}

func (u *unit) Entry(at program.Slot, key, value string) (string, error) {
	switch quoted := program.Quote(key, '"', true); {
	case at.In.Form == program.Fields:
		return key + " = " + value, nil
	case at.In.Form == program.Either:
		return "", at.Untyped()
	case at.In.Style == byIndexer:
		return "[" + quoted + "] = " + value, nil
	default:
		return "{ " + quoted + ", " + value + " }", nil
	}
}
