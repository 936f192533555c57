package golang

import (
	"go/ast"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// elided is the style of a literal that leaves out its type.
const elided = "elided"

type speller struct {
	project   form.Project
	file      *source.File
	tree      *ast.File
	imports   map[string]string // paths by the name that the file uses
	formatted func() bool
	module    func() *module
	packages  source.Memo[string, *sdkPackage]
	structs   source.Memo[string, map[string]string]
}

func (*speller) Name(_ form.Role, property string) (string, error) {
	if property == "elementType" { // every input type has a method of this name
		return "ElementType_", nil
	}
	return naming.Title(property), form.CheckName(property)
}

// typeOf returns the type that the code or the SDK's source gives a slot, or "" if neither shows it.
func (s *speller) typeOf(at form.Slot) (string, error) {
	switch {
	case at.Around != nil && isNumeric(at.Around.Type), at.Around != nil && lex.Listed(at.Around.Type, "string bool"):
		return at.Around.Type, nil
	case at.Around != nil && at.Around.Type == "[]byte":
		return "string", nil
	case at.Around != nil && s.enumOf(at.Around.Type) != "":
		return s.enumOf(at.Around.Type), nil
	case at.Around != nil:
		return plainOf(at.Around.Type), nil
	case at.Declared == lex.Inferred:
		return "", nil
	case at.Declared != "":
		return at.Declared, nil
	case at.Role == form.InOptions && len(at.Path) == 1:
		return map[string]string{"ignoreChanges": "[]string", "import": "pulumi.ID", "aliases": "[]pulumi.Alias"}[at.Property()], nil
	case elementOf(at.In.Type) != "":
		return elementOf(at.In.Type), nil
	case len(at.Path) == 0 && !at.Remote:
		return "*" + s.home(at) + "." + at.Type.Class + "Args", nil
	case !inSDK(at):
		return "", nil
	}
	fields := s.fieldsOf(at.In.Type)
	name, _ := s.Name(at.Role, at.Property())
	if fields != nil && fields[name] == "" && at.Like == nil {
		return "", edit.Refuse("The SDK that go.mod requires has no field %s.", name)
	}
	return fields[name], nil
}

// home returns the import path of the resource's package.
func (s *speller) home(at form.Slot) string {
	if pkg, _ := lex.CutLast(at.Class); s.imports[pkg] != "" {
		return s.imports[pkg]
	}
	from, _ := lex.CutLast(at.External)
	return from
}

// inSDK reports whether the slot is a field of one of an SDK's structs, whose types follow conventions.
func inSDK(at form.Slot) bool {
	from, _ := lex.CutLast(at.In.Type)
	external, _ := lex.CutLast(at.External)
	return at.Around == nil && (!at.Remote || packageOf(from) == external && strings.HasSuffix(at.In.Type, "Args"))
}

func (s *speller) Scalar(at form.Slot, value model.Value) (string, error) {
	text := value.Text()
	if value.Kind() == model.String {
		text = quote(text, at)
	}
	want, err := s.typeOf(at)
	if want == "" && err == nil {
		want, err = guessScalar(at, value)
	}
	if err != nil {
		return "", err
	}
	wrapper, plain := concrete(want), want
	switch {
	case want == "pulumi.Alias":
		urn, err := s.written(at, "pulumi.URN")
		return "{URN: " + urn + "(" + text + ")}", err
	case at.Like != nil && at.Like.Op == form.Literal && !at.Like.Value.Unset() && !isNumeric(want) && want != "any":
		wrapper, plain = "", plainLike(at.Like) // whatever its type, it takes a plain literal
	case want == "any" && value.Kind() != model.Null:
		return text, nil
	case want == anyInput:
		wrapper = wrapperFor(value)
		plain = plainOf(wrapper)
	case plainOf(wrapper) != "":
		plain = plainOf(wrapper)
	case lex.Listed(want, "*string *int *float64 *bool"):
		wrapper, plain = "pulumi."+naming.Title(want[1:])+"Ref", want[1:]
	case strings.Contains(want, ".") && s.enumOf(wrapper) != "":
		plain = s.enumOf(wrapper)
	default:
		wrapper = ""
	}
	if !holds(plain, value) {
		return "", edit.Refuse("%s has a type in the code that cannot hold the new value.", at.Path)
	}
	if wrapper == "" {
		// A whole number would change the type that a variable gets from it.
		if plain == fraction && form.IsWhole(value) && at.Around == nil && at.Like != nil && at.Like.Type == fraction {
			text += ".0"
		}
		return text, nil
	}
	wrapper, err = s.written(at, wrapper)
	return wrapper + "(" + text + ")", err
}

// guessScalar returns the type of a scalar from the code that is there or, among an SDK's arguments, by convention.
func guessScalar(at form.Slot, value model.Value) (string, error) {
	switch like := at.Like; {
	case like != nil && like.Op == form.Literal && !like.Value.Unset():
		return plainLike(like), nil
	case like != nil && like.Op == form.Wrap && plainOf(like.Type) != "":
		return like.Type, nil
	case !inSDK(at) && !at.Guess, wrapperFor(value) == "":
		return "", at.Untyped()
	case value.Kind() != model.Number:
		return wrapperFor(value), nil
	}
	if fractional, err := at.Fractional(value); fractional || err != nil {
		return "pulumi.Float64", err
	}
	return wrapperFor(value), nil
}

func plainLike(literal *form.Node) string {
	if literal.Type == fraction {
		return fraction
	}
	return plainOf(wrapperFor(literal.Value))
}

// wrapperFor returns the plainest input type that holds a scalar, or "".
func wrapperFor(value model.Value) string {
	for _, wrapper := range []string{"pulumi.String", "pulumi.Bool", "pulumi.Int", "pulumi.Float64"} {
		if holds(plainOf(wrapper), value) {
			return wrapper
		}
	}
	return ""
}

func holds(plain string, value model.Value) bool {
	if value.Kind() != model.Number {
		return plain == "string" && value.Kind() == model.String || plain == "bool" && value.Kind() == model.Bool
	}
	bits, _ := strconv.Atoi(strings.TrimLeft(plain, "uintfloa")) // 0 stands for the size of an int
	var err error
	switch {
	case !isWhole(plain):
		_, err = strconv.ParseFloat(value.Text(), bits)
	case plain[0] == 'u':
		_, err = strconv.ParseUint(value.Text(), 10, bits)
	default:
		_, err = strconv.ParseInt(value.Text(), 10, bits)
	}
	return err == nil && isNumeric(plain)
}

// quote prefers backquotes for text, such as JSON, that holds double quotes.
func quote(text string, at form.Slot) string {
	quoted := strconv.Quote(text)
	if at.Role == form.InArguments && strings.Contains(text, `"`) && quoted == `"`+strings.ReplaceAll(text, `"`, `\"`)+`"` &&
		!strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	return quoted
}

func (s *speller) Container(at form.Slot, kind form.Kind, value model.Value) (form.Container, error) {
	c := form.Container{Shape: form.Shape{MustTrail: true}, Open: "{", Close: "}"}
	if at.Role == form.InOptions && len(at.Path) == 0 {
		head, err := s.written(at, "[]pulumi.ResourceOption")
		c.Head, c.Kind = head, form.Fields
		return c, err
	}
	want, err := s.typeOf(at)
	if err == nil {
		c.Type, c.Kind, err = s.containerType(at, want, kind, value)
	}
	if err != nil {
		return c, err
	}
	if (c.Kind == form.Items) != (kind == form.Items) {
		return c, edit.Refuse("%s has a type in the code that cannot hold the new value.", at.Path)
	}
	if like := at.Like.Bare(); like != nil && like.Style == elided {
		return c, nil
	}
	c.Head, err = s.written(at, c.Type)
	byValue := at.Like != nil && at.Like.Op == form.Object || want != "" && !strings.HasPrefix(want, "*") && concrete(want) == want
	if c.Kind == form.Fields && at.Around == nil && !byValue {
		c.Head = "&" + c.Head
	}
	return c, err
}

// containerType returns the type of a new list, map or struct, given that of its slot.
func (s *speller) containerType(at form.Slot, want string, kind form.Kind, value model.Value) (string, form.Kind, error) {
	name := concrete(strings.TrimPrefix(want, "*"))
	switch like := at.Like.Bare(); {
	case want == anyInput && kind == form.Items:
		name = "pulumi.Array"
	case want == anyInput:
		name = "pulumi.Map"
	case want == "any" && kind == form.Items:
		name = "[]any"
	case want == "any":
		name = "map[string]any"
	case want == "" && like != nil && like.Kind != 0 && like.Type != "" && (at.Around != nil || !inSDK(at) || !isPlainCollection(like.Type)):
		return like.Type, like.Kind, nil
	case want == "" && at.Like != nil && isPlainCollection(plainOf(at.Like.Type)) && inSDK(at):
		name = strings.Replace(at.Like.Type, ".To", ".", 1)
	case want == "":
		return s.guessContainer(at, kind, value)
	case name != strings.TrimPrefix(want, "*") && elementOf(name) == "":
		name += "Args"
	}
	switch {
	case strings.HasPrefix(name, "[]") || strings.HasSuffix(name, "Array"):
		return name, form.Items, nil
	case elementOf(name) != "":
		return name, form.Entries, nil
	case strings.HasSuffix(name, "Args") && strings.Contains(name, ".") && !strings.HasPrefix(name, "pulumi.") && (!at.Remote || strings.HasPrefix(name, s.home(at)+".")):
		return name, form.Fields, nil
	default:
		return "", 0, at.Untyped()
	}
}

// guessContainer names a type by the conventions of the bridged SDKs. A list or map must have members of one kind.
func (s *speller) guessContainer(at form.Slot, kind form.Kind, value model.Value) (string, form.Kind, error) {
	members, suffix := value.Fields(), "Map"
	if kind == form.Items {
		suffix = "Array"
	}
	switch {
	case !at.Guess && (!inSDK(at) || kind == form.Either):
		return "", 0, at.Untyped()
	case kind == form.Fields || kind == form.Either:
		name, err := s.nestedType(at, form.Fields)
		return name + "Args", form.Fields, err
	case len(members) == 0 && (kind == form.Entries || at.Guess):
		return "pulumi.String" + suffix, kind, nil
	case len(members) == 0, slices.ContainsFunc(members, func(f model.Field) bool { return f.Value.Kind() != members[0].Value.Kind() }):
		return "", 0, at.Untyped()
	case members[0].Value.Kind() == model.Object && kind == form.Items && !members[0].Value.Has(model.Map):
		name, err := s.nestedType(at, kind)
		return name + "Array", kind, err
	}
	at.Like = nil
	sample := members[max(slices.IndexFunc(members, func(f model.Field) bool { return !form.IsWhole(f.Value) }), 0)]
	wrapper, err := guessScalar(at, sample.Value)
	return wrapper + suffix, kind, err
}

// nestedType returns a type in the resource's package, without its "Args" or "Array". The
// generator adds "Type" to a name that it needs for something else.
func (s *speller) nestedType(at form.Slot, kind form.Kind) (string, error) {
	name, err := at.TypeName(kind)
	switch property := at.Property(); {
	case property == "input" || property == "output" || (property == "inputs" || property == "outputs") && !strings.HasSuffix(name, "s"):
		name += "Type"
	case !quirks.NamesResource(name):
	case !strings.Contains(s.home(at), quirks.KnownGoSDK) && !at.Guess:
		err = at.Untyped()
	case quirks.KnownGoSDKRenames(name):
		name += "Type"
	}
	return s.home(at) + "." + name, err
}

func (s *speller) Entry(at form.Slot, key, value string) (string, error) {
	switch {
	case at.Role == form.InOptions && len(at.Path) == 1:
		option, err := s.written(at, "pulumi."+naming.Title(key))
		return option + "(" + value + ")", err
	case at.In.Kind == form.Fields && !ast.IsExported(key) && strings.Contains(at.In.Type, ".") && !strings.Contains(at.In.Type, "{"):
		return "", edit.Refuse("The field %s is not exported, so only its own package can set it.", key)
	case at.In.Kind == form.Fields:
		return key + ": " + value, nil
	default:
		return strconv.Quote(key) + ": " + value, nil
	}
}

// Merge puts the new options first, so that append cannot write into a slice that others share.
func (*speller) Merge(_ form.Slot, options string) (before, after string) {
	return "append(" + options + ", ", "...)"
}
