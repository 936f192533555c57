package typescript

import (
	"cmp"

	"example.com/settle/export/internal/code/program"
	"example.com/settle/export/internal/code/scan"
	"example.com/settle/model"
)

// quotedKeys is the style of an object that has all its keys in quotes, without need.
const quotedKeys = "quoted"

var objectShape = program.Shape{Form: program.Either, Padded: true, LastWins: true}

func (u *unit) Read(text string) (*program.Call, error) {
	tokens, err := syntax.Scan(text)
	if err != nil {
		return nil, err
	}
	call, err := tokens.Positional(u.read)
	if err == nil {
		call.Quote = cmp.Or(call.Quote, u.quote)
	}
	return call, err
}

func (u *unit) read(r scan.Run) *program.Node {
	value := r
	if r.At(1).Is("as", "satisfies") && r[2:].Index("|", "&", "?", "+") < 0 {
		value = r[:1]
	}
	var node *program.Node
	switch name, _ := r.Called(); {
	case name != "" && (name == mergeOptions || name == "pulumi."+mergeOptions || u.aliases.Expand(name) == sdk+"."+mergeOptions):
		return r.Container(program.Shape{Form: program.Items}, scan.Elements(u.read, "..."))
	case name == "JSON.stringify" || name == "pulumi.jsonStringify":
		return r.Encoding(u.read)
	case len(value) != 1:
		return r.Scalar(keywords, decode)
	case value[0].Is("{"):
		node = u.object(value)
	case value[0].Is("["):
		node = value.Container(program.Shape{Form: program.Items}, scan.Elements(u.read, "..."))
	case value[0].Is("undefined"):
		node = value.Literal(model.NullValue())
	default:
		node = value.Scalar(keywords, decode)
	}
	if node.Form == program.Opaque {
		return r.Opaque()
	}
	return node
}

func (u *unit) object(r scan.Run) *program.Node {
	quoted, bare := false, false
	node := r.Container(objectShape, func(part scan.Run) program.Member {
		key := part[:1]
		quoted = quoted || key[0].Kind == scan.String && program.IsIdentifier(key[0].Pieces[0])
		bare = bare || key[0].Kind == scan.Word
		switch {
		case len(part) == 1 && key[0].Kind == scan.Word:
			return program.Member{Key: key[0].Text, Value: part.Opaque()}
		case len(part) < 3 || !part[1].Is(":"):
			return program.Member{Kind: program.Spread}
		case key[0].Kind == scan.Word || key[0].Kind == scan.Number:
			return program.Member{Key: key[0].Text, Value: u.read(part[2:])}
		case key[0].Is("["):
			key = key[0].Inner
		}
		return scan.Keyed(key.Scalar(keywords, decode), u.read(part[2:]))
	})
	if quoted && !bare {
		node.Style = quotedKeys
	}
	return node
}

func (u *unit) Name(property string) (string, error) { return property, nil }

func (u *unit) Scalar(at program.Slot, value model.Value) (string, error) {
	if value.Kind() == model.String {
		return program.Quote(value.Text(), at.Quote(), false), nil
	}
	return keywords.Spell(value), nil
}

func (u *unit) Container(_ program.Slot, form program.Form, _ model.Value) (program.Container, error) {
	if form == program.Items {
		return program.Container{Shape: program.Shape{Form: form}, Open: "[", Close: "]"}, nil
	}
	return program.Container{Shape: program.Shape{Form: form, Padded: true}, Open: "{", Close: "}"}, nil
}

func (u *unit) Entry(at program.Slot, key, value string) (string, error) {
	switch quoted := program.Quote(key, at.Call.Quote, false); {
	case key == "__proto__": // in any other spelling it sets the prototype
		key = "[" + quoted + "]"
	case !program.IsIdentifier(key) || at.In.Style == quotedKeys:
		key = quoted
	}
	return key + ": " + value, nil
}
