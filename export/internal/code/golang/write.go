package golang

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/program"
	"example.com/settle/model"
)

func (u *unit) Name(property string) (string, error) {
	if property == "elementType" { // every input type has a method of this name
		return "ElementType_", nil
	}
	return program.Title(property), program.CheckName(property)
}

func (u *unit) Scalar(at program.Slot, value model.Value) (string, error) {
	text := value.Text()
	if value.Kind() == model.String {
		text = quote(text, at)
	}
	wrapper, err := wrapperOf(at, value)
	if err != nil || at.In.Style == plain || at.Like != nil && at.Like.Type == "" && at.Like.Value.Kind() == value.Kind() {
		return text, err
	}
	return u.inPulumi(at, wrapper) + "(" + text + ")", nil
}

// quote prefers backquotes for text, such as JSON, that holds double quotes.
func quote(text string, at program.Slot) string {
	quoted := strconv.Quote(text)
	if at.Role == program.Arguments && strings.Contains(text, `"`) && quoted == `"`+strings.ReplaceAll(text, `"`, `\"`)+`"` &&
		!strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	return quoted
}

// wrapperOf returns the input type for a scalar: the one that the code has, or its collection wants.
func wrapperOf(at program.Slot, value model.Value) (string, error) {
	written := at.LikeType(program.Literal)
	if at.In.Form != program.Fields {
		written = cmp.Or(elementWrapper(at.In.Type), written)
	}
	switch base := strings.TrimSuffix(written, "Ptr"); {
	case holds(base, value):
		return written, nil
	case base != "" && !holdsAnything(at.In.Type):
		return "", program.Refuse("%s has a type in the code that cannot hold the new value.", at.Path)
	case value.Kind() == model.String:
		return "String", nil
	case value.Kind() == model.Bool:
		return "Bool", nil
	case value.Kind() != model.Number:
		return "", at.Untyped()
	}
	fractional, err := at.Fractional(value)
	if fractional || !holds("Int", value) {
		return "Float64", err
	}
	return "Int", err
}

func holds(wrapper string, value model.Value) bool {
	switch value.Kind() {
	case model.Number:
		_, err := strconv.ParseInt(value.Text(), 10, 64)
		return wrapper == "Float64" || wrapper == "Int" && err == nil
	case model.Bool:
		return wrapper == "Bool"
	default:
		return wrapper == "String" && value.Kind() == model.String
	}
}

// elementWrapper returns the input type of the scalars in a collection of the given type, or "".
func elementWrapper(collection string) string {
	for _, wrapper := range []string{"String", "Int", "Float64", "Bool"} {
		name := collection[strings.LastIndexAny(collection, ".]")+1:]
		if name == wrapper+"Array" || name == wrapper+"Map" || name == strings.ToLower(wrapper) {
			return wrapper
		}
	}
	return ""
}

func holdsAnything(collection string) bool {
	return strings.HasSuffix(collection, ".Map") || strings.HasSuffix(collection, ".Array")
}

func (u *unit) Container(at program.Slot, form program.Form, value model.Value) (program.Container, error) {
	c := program.Container{Shape: program.Shape{Form: form, MustTrail: true}, Open: "{", Close: "}"}
	if form == program.Either && at.Guess {
		c.Form = program.Fields
	}
	var err error
	switch like := at.LikeType(form); {
	case at.Role == program.Options && form == program.Items:
		c.Type, c.Style = "[]string", plain
	case at.Role == program.Options:
		c.Type, c.Style = "[]"+u.inPulumi(at, optionList), asOptions
	case like != "" && at.Like.Style == plain && value.Empty() && elementWrapper(like) != "":
		c.Type = u.inPulumi(at, elementWrapper(like)+suffixOf(form))
	case at.In.Style == plain || c.Form == program.Either:
		err = at.Untyped()
	case like != "" && at.Like.Style != plain:
		c.Type = like
	case holdsAnything(at.In.Type):
		if c.Form == program.Fields {
			c.Form = program.Entries
		}
		c.Type = u.inPulumi(at, suffixOf(c.Form))
	case c.Form == program.Fields && strings.HasSuffix(at.In.Type, "Array"):
		c.Type = "&" + strings.TrimSuffix(at.In.Type, "Array") + "Args"
	case c.Form == program.Fields:
		c.Type, err = u.inSDK(at, c.Form)
		c.Type = "&" + c.Type + "Args"
	default:
		c.Type, err = u.collectionType(at, form, value)
	}
	c.Head = c.Type
	return c, err
}

func suffixOf(form program.Form) string {
	if form == program.Items {
		return "Array"
	}
	return "Map"
}

// collectionType names a list or map by its members, which must be of one kind.
func (u *unit) collectionType(at program.Slot, form program.Form, value model.Value) (string, error) {
	members := value.Fields()
	switch {
	case len(members) == 0 && (form == program.Entries || at.Guess):
		return u.inPulumi(at, "String"+suffixOf(form)), nil
	case len(members) == 0, slices.ContainsFunc(members, func(f model.Field) bool { return f.Value.Kind() != members[0].Value.Kind() }):
		return "", at.Untyped()
	case members[0].Value.Kind() == model.Object && form == program.Items && !members[0].Value.Has(model.Map):
		name, err := u.inSDK(at, form)
		return name + "Array", err
	}
	at.In, at.Like = program.Shape{}, nil
	sample := members[max(slices.IndexFunc(members, func(f model.Field) bool { return !program.IsWhole(f.Value) }), 0)]
	wrapper, err := wrapperOf(at, sample.Value)
	return u.inPulumi(at, wrapper+suffixOf(form)), err
}

// inSDK returns the name of a type in the resource's package, without its "Args" or "Array". The
// generator adds "Type" to a name that it needs for something else.
func (u *unit) inSDK(at program.Slot, form program.Form) (string, error) {
	if len(at.Path) == 0 {
		return at.Call.Class, nil
	}
	pkg, _, _ := strings.Cut(at.Call.Class, ".")
	name, err := at.TypeName(form)
	switch property := at.Property(); {
	case property == "input" || property == "output" || (property == "inputs" || property == "outputs") && !strings.HasSuffix(name, "s"):
		name += "Type"
	case !program.NamesResource(name):
	case !strings.Contains(u.imports[pkg], "/pulumi-aws/sdk/v6/") && !at.Guess:
		err = at.Untyped()
	case !strings.HasPrefix(name, "Bucket") && name != "WebAclRule": // those resources came with version 7
		name += "Type"
	}
	return pkg + "." + name, err
}

func (u *unit) Entry(at program.Slot, key, value string) (string, error) {
	switch {
	case at.In.Style == asOptions:
		return u.inPulumi(at, key) + "(" + value + ")", nil
	case at.In.Form == program.Fields:
		return key + ": " + value, nil
	default:
		return strconv.Quote(key) + ": " + value, nil
	}
}

// Merge puts the new options first, so that append cannot write into a slice that others share.
func (u *unit) Merge(_ program.Slot, options string) (before, after string) {
	return "append(" + options + ", ", "...)"
}
