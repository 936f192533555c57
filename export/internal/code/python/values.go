package python

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/program"
	"example.com/settle/export/internal/code/scan"
	"example.com/settle/model"
)

// byKeyword is the style of an object that is written as a call.
const byKeyword = "keywords"

func (u *unit) Read(text string) (*program.Call, error) {
	tokens, err := syntax.Scan(text)
	if err != nil {
		return nil, err
	}
	class, _ := tokens.Called()
	call := &program.Call{Class: class, OptionsLabel: "opts="}
	var positional []*program.Node
	call.List = tokens.Container(program.Shape{Form: program.Fields, Style: byKeyword}, func(part scan.Run) program.Member {
		key, value := cutKeyword(part)
		switch key {
		case "":
			if part[0].Is("*", "**") {
				call.HiddenOptions = true
				return program.Member{Kind: program.Spread}
			}
			positional = append(positional, u.read(value))
		case "opts":
			call.Options = u.read(value)
		case "args":
			// Some resources have a property of this name.
			if node := u.read(value); node.Form == program.Fields {
				call.Arguments = node
			} else {
				return program.Member{Key: key, Value: node}
			}
		case "resource_name":
			call.Quote = u.read(value).Quote
		default:
			return program.Member{Key: key, Value: u.read(value)}
		}
		return program.Member{Kind: program.Aside, Key: key}
	})
	if call.List.Form == program.Opaque || len(positional) > 3 {
		return nil, scan.ErrCall
	}
	u.placePositional(call, positional)
	return call, nil
}

// placePositional sorts out (name, opts, **properties) from (name, args, opts).
func (u *unit) placePositional(call *program.Call, nodes []*program.Node) {
	if len(nodes) > 0 {
		call.Quote = nodes[0].Quote
	}
	call.Quote = cmp.Or(call.Quote, '"')
	properties := slices.IndexFunc(call.List.Members, func(m program.Member) bool { return m.Kind == program.Plain })
	switch {
	case len(nodes) == 3:
		call.Arguments, call.Options = nodes[1], nodes[2]
	case len(nodes) == 2 && call.Options == nil && (properties >= 0 || isOptions(nodes[1])):
		call.Options = nodes[1]
	case len(nodes) == 2:
		call.Arguments = nodes[1]
		call.HiddenOptions = call.HiddenOptions || nodes[1].Form == program.Opaque && call.Options == nil
	case properties >= 0 && call.List.Members[properties].Key == "args" && call.List.Members[properties].Value.Form == program.Opaque &&
		!slices.ContainsFunc(call.List.Members[properties+1:], func(m program.Member) bool { return m.Kind == program.Plain }):
		call.Arguments = call.List.Members[properties].Value
	}
	call.Arguments = cmp.Or(call.Arguments, call.List)
}

func isOptions(n *program.Node) bool { return n.Type == resourceOptions }

func (u *unit) read(r scan.Run) *program.Node {
	name, _ := r.Called()
	full := u.aliases.Expand(name)
	switch {
	case r.Last().Inner.Index("for") >= 0:
		return r.Opaque()
	case full == resourceOptions+".merge":
		return r.Container(program.Shape{Form: program.Items, Type: resourceOptions}, u.mergedPart)
	case full == resourceOptions:
		return r.Container(program.Shape{Form: program.Fields, Type: resourceOptions, Style: byKeyword}, u.keyword)
	case strings.HasSuffix(name, "Args") && strings.HasPrefix(full, "pulumi_"):
		return r.Container(program.Shape{Form: program.Fields, Type: name, Style: byKeyword}, u.keyword)
	case full == "json.dumps" || full == "pulumi.Output.json_dumps":
		return r.Encoding(u.read)
	case name == "dict":
		return r.Container(program.Shape{Form: program.Either, Style: byKeyword}, u.keyword)
	case len(r) == 1 && r[0].Is("{"):
		return r.Container(program.Shape{Form: program.Either, LastWins: true}, u.dictEntry)
	case len(r) == 1 && r[0].Is("["):
		return r.Container(program.Shape{Form: program.Items}, scan.Elements(u.read, "*"))
	default:
		return r.Scalar(keywords, decode)
	}
}

func (u *unit) mergedPart(r scan.Run) program.Member {
	_, value := cutKeyword(r)
	return program.Member{Value: u.read(value)}
}

func (u *unit) keyword(r scan.Run) program.Member {
	key, value := cutKeyword(r)
	if key == "" {
		return program.Member{Kind: program.Spread}
	}
	return program.Member{Key: key, Value: u.read(value)}
}

func (u *unit) dictEntry(r scan.Run) program.Member {
	if len(r) < 3 || !r[1].Is(":") {
		return program.Member{Kind: program.Spread}
	}
	return scan.Keyed(u.read(r[:1]), u.read(r[2:]))
}

func isKeyword(name string) bool {
	return slices.Contains(strings.Fields(`False None True and as assert async await break class continue def del elif else
		except exec finally for from global if import in is lambda nonlocal not or pass print raise return try while with yield`), name)
}

func (u *unit) Name(property string) (string, error) {
	name := program.Snake(property)
	if property == "openXJsonSerDe" { // the one exception in Pulumi's generator
		name = "open_x_json_ser_de"
	}
	if isKeyword(name) {
		name += "_"
	}
	return name, program.CheckName(property)
}

func (u *unit) Scalar(at program.Slot, value model.Value) (string, error) {
	if value.Kind() == model.String {
		return program.Quote(value.Text(), at.Quote(), true), nil
	}
	return keywords.Spell(value), nil
}

// Container gives a dict wherever a class is not certain. If even the form is not, the keys keep
// Pulumi's spelling, which the SDK takes for maps and objects alike.
func (u *unit) Container(at program.Slot, form program.Form, _ model.Value) (program.Container, error) {
	if form == program.Items {
		return program.Container{Shape: program.Shape{Form: form}, Open: "[", Close: "]"}, nil
	}
	if class := u.class(at); class != "" && form == program.Fields {
		return program.Container{Shape: program.Shape{Form: form, Type: class, Style: byKeyword}, Head: class, Open: "(", Close: ")"}, nil
	}
	return program.Container{Shape: program.Shape{Form: form}, Open: "{", Close: "}"}, nil
}

// class returns the class that an object in the slot is written with, or "" for a dict.
func (u *unit) class(at program.Slot) string {
	module, _ := scan.CutLast(at.Call.Class)
	switch name, err := at.TypeName(program.Fields); {
	case at.Role == program.Options:
		return u.optionsClass(at)
	case len(at.Path) == 0:
		return at.Call.Class + "Args"
	case at.Like != nil && at.Like.Form >= program.Fields:
		return at.Like.Type
	case err != nil || program.NamesResource(name) || !u.classes || module == "" || at.In.Form != program.Items && at.In.Style != byKeyword:
		return ""
	default:
		return module + "." + name + "Args"
	}
}

func (u *unit) Entry(at program.Slot, key, value string) (string, error) {
	if at.In.Style != byKeyword {
		return program.Quote(key, at.Call.Quote, true) + ": " + value, nil
	}
	if !program.IsIdentifier(key) || isKeyword(key) {
		return "", program.Refuse("%q cannot be a keyword argument.", key)
	}
	if len(at.Path) == 1 && (key == "opts" || key == "resource_name") {
		return "", program.Refuse("The constructor uses the name %s for itself.", key)
	}
	return key + "=" + value, nil
}
