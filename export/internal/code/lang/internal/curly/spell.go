package curly

import (
	"math"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// TypeOf returns the plain type that the code gives a slot, in C#'s words, or "" if it shows none.
func TypeOf(at form.Slot) string {
	if at.Like != nil && at.Like.Loose && len(at.Like.Members) == 1 {
		at.Like = at.Like.Members[0].Value
	}
	declared := strings.TrimPrefix(at.Declared, ReadOnly)
	if at.Around != nil {
		declared = at.Around.Type
	}
	if outer, inner, ok := strings.Cut(declared, "<"); ok && lex.Listed(outer, "Input Pulumi.Input Nullable") {
		declared = inner
	}
	switch declared = strings.ToLower(strings.TrimRight(declared, "?>")); {
	case lex.Listed(declared, "string bool int long double float decimal"), narrow[declared] != 0:
		return declared
	case declared == "integer":
		return "int"
	case declared == "boolean":
		return "bool"
	case at.Like == nil || at.Like.Op != form.Literal:
		return ""
	case at.Like.Type != "":
		return at.Like.Type
	default:
		return map[model.Kind]string{model.String: "string", model.Bool: "bool", model.Number: "int"}[at.Like.Value.Kind()]
	}
}

// narrow gives the types that do not hold every int, and up to where they hold those from 0 in both languages.
var narrow = map[string]int64{
	"byte": math.MaxInt8, "sbyte": math.MaxInt8, "short": math.MaxInt16, "ushort": math.MaxUint16, "uint": math.MaxInt32, "ulong": math.MaxInt32,
}

// Scalar spells a value of a plain type. Characters beyond 16 bits take \U if wide.
func Scalar(at form.Slot, plain string, value model.Value, wide bool) (string, error) {
	text := value.Text()
	_, notInt := strconv.ParseInt(text, 10, 32)
	whole, notLong := strconv.ParseInt(text, 10, 64)
	switch number := value.Kind() == model.Number; {
	case plain == "" || value.Kind() == model.Null:
		return "", at.Untyped()
	case plain == "string" && value.Kind() == model.String:
		return form.Quote(text, '"', wide), nil
	case plain == "bool" && value.Kind() == model.Bool, number && plain == "int" && notInt == nil, number && plain == "double" && !form.IsWhole(value):
		return text, nil
	case number && notLong == nil && narrow[plain] != 0 && 0 <= whole && whole <= narrow[plain]:
		return text, nil
	case number && plain == "double":
		return text + ".0", nil
	case number && (plain == "long" && notLong == nil || plain == "float" || plain == "decimal"):
		return text + map[string]string{"long": "L", "float": "f", "decimal": "m"}[plain], nil
	default:
		return "", edit.Refuse("%s has a type in the code that cannot hold the new value.", at.Path)
	}
}

// Natural returns the plain type of a value.
func Natural(value model.Value) string {
	if _, notInt := strconv.ParseInt(value.Text(), 10, 32); value.Kind() == model.Number && notInt != nil {
		return "double"
	}
	return TypeOf(form.Slot{Like: form.Constant(value)})
}
