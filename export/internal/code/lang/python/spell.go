package python

import (
	"cmp"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

type speller struct {
	file *source.File
	// header gives the names that new code can rely on, by their full names: those that the file
	// imports without a condition before it makes anything. It ends at headerEnd.
	header    map[string]string
	headerEnd int
	classes   bool // nested objects are written as ...Args classes, not as dicts
}

func isKeyword(name string) bool { return syntax.Reserved[name] }

func (*speller) Name(_ form.Role, property string) (string, error) {
	name := naming.Python(property)
	if property == "openXJsonSerDe" { // the one exception in Pulumi's generator
		name = "open_x_json_ser_de"
	}
	if isKeyword(name) || name == "exec" || name == "print" {
		name += "_"
	}
	return name, form.CheckName(property)
}

func quote(text string, mark byte) string { return form.Quote(text, cmp.Or(mark, '"'), true) }

func (*speller) Scalar(at form.Slot, value model.Value) (string, error) {
	switch value.Kind() {
	case model.String:
		return quote(value.Text(), at.Quote()), nil
	case model.Null:
		return "None", nil
	case model.Bool:
		return naming.Title(value.Text()), nil
	default:
		return value.Text(), nil
	}
}

// Container gives a dict wherever a class is not certain. If even the kind is not, the keys keep
// Pulumi's spelling, which the SDK takes for maps and objects alike.
func (s *speller) Container(at form.Slot, kind form.Kind, value model.Value) (form.Container, error) {
	if like := at.Like.Bare(); kind == form.Items && like != nil && like.Style == asTuple {
		return tuple(len(value.Fields())), nil
	}
	if kind == form.Items {
		return form.Container{Shape: form.Shape{Kind: kind}, Open: "[", Close: "]"}, nil
	}
	if class := s.class(at); class != "" && kind == form.Fields {
		return form.Container{Shape: form.Shape{Kind: kind, Type: class, Style: byKeyword}, Head: class, Open: "(", Close: ")"}, nil
	}
	return form.Container{Shape: form.Shape{Kind: kind}, Open: "{", Close: "}"}, nil
}

func tuple(size int) form.Container {
	if size == 1 {
		return form.Container{Shape: form.Shape{Kind: form.Items, NoTrailing: true}, Open: "(", Close: ",)"}
	}
	return form.Container{Shape: form.Shape{Kind: form.Items}, Open: "(", Close: ")"}
}

// class returns the class that an object in the slot is written with, or "" for a dict.
func (s *speller) class(at form.Slot) string {
	module, _ := lex.CutLast(at.Class)
	like := at.Like.Bare()
	switch name, err := at.TypeName(form.Fields); {
	case at.Role == form.InOptions:
		return s.inPulumi(at, "ResourceOptions")
	case len(at.Path) == 0:
		return at.Class + "Args"
	case like != nil && like.Op == form.Call && strings.HasSuffix(like.Type, "Args"):
		return like.Type
	case like != nil && like.Op == form.Object, err != nil, quirks.NamesResource(name), !s.classes, module == "", at.Remote,
		!strings.HasSuffix(at.External, "."+at.Type.Class), at.In.Kind != form.Items && at.In.Style != byKeyword:
		return ""
	default:
		return module + "." + name + "Args"
	}
}

func (*speller) Entry(at form.Slot, key, value string) (string, error) {
	if at.In.Style != byKeyword {
		return quote(key, at.Quotes) + ": " + value, nil
	}
	if !form.IsIdentifier(key) || isKeyword(key) {
		return "", edit.Refuse("%q cannot be a keyword argument.", key)
	}
	if len(at.Path) == 1 && at.Role == form.InArguments && (key == "opts" || key == "resource_name") {
		return "", edit.Refuse("The constructor uses the name %s for itself.", key)
	}
	return key + "=" + value, nil
}

// inPulumi returns how the file can name something of Pulumi's own package.
func (s *speller) inPulumi(at form.Slot, name string) string {
	if bound := cmp.Or(s.header["pulumi."+name], s.header["pulumi.resource."+name]); bound != "" {
		return bound
	}
	if s.header["pulumi"] == "" {
		at.Need("import pulumi")
	}
	return cmp.Or(s.header["pulumi"], "pulumi") + "." + name
}

func (s *speller) Merge(at form.Slot, options string) (before, after string) {
	return s.inPulumi(at, "ResourceOptions") + ".merge(", ", " + options + ")"
}

func (s *speller) Choose(at form.Slot, subject string, keys []string, then, otherwise string) string {
	return then + " if " + strings.Join(s.tests(at, subject, " == ", keys), " or ") + " else " + otherwise
}

func (s *speller) Decide(at form.Slot, subject string, keys []string, then bool, otherwise string) string {
	if then {
		return strings.Join(append(s.tests(at, subject, " == ", keys), otherwise), " or ")
	}
	return strings.Join(append(s.tests(at, subject, " != ", keys), otherwise), " and ")
}

// tests compares the subject with each key.
func (s *speller) tests(at form.Slot, subject, operator string, keys []string) []string {
	if subject == "" {
		subject = s.inPulumi(at, "get_stack") + "()"
	}
	tests := make([]string, len(keys))
	for i, key := range keys {
		tests[i] = subject + operator + quote(key, at.Quotes)
	}
	return tests
}

func (s *speller) Import(needs []string) []source.Splice {
	return lex.AddLines(s.file, s.headerEnd, needs)
}

func (*speller) Finish(edited []byte) ([]byte, error) { return edited, nil }
