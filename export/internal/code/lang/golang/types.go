package golang

import (
	"go/ast"
	"go/token"
	"strings"

	"example.com/settle/export/internal/code/lang/internal/lex"
)

// A type is kept as text that means the same in every file: "[]string", "pulumi.IntPtrInput", or
// "example.com/sdk/sqs.QueueArgs", with an import path in place of a package's name.

// typeName returns the text of a type or a function's name, or "". Exported names without a package get home.
func typeName(of ast.Expr, imports map[string]string, home string) string {
	switch of := of.(type) {
	case *ast.Ident:
		if imports["."] == "pulumi" && plainOf("pulumi."+of.Name) != "" {
			home = "pulumi"
		}
		if home != "" && token.IsExported(of.Name) {
			return home + "." + of.Name
		}
		return of.Name
	case *ast.SelectorExpr:
		if pkg, ok := of.X.(*ast.Ident); ok && imports[pkg.Name] != "" {
			return imports[pkg.Name] + "." + of.Sel.Name
		}
	case *ast.StarExpr:
		return "*" + typeName(of.X, imports, home)
	case *ast.ArrayType:
		if of.Len != nil {
			return "[...]" + typeName(of.Elt, imports, home)
		}
		return "[]" + typeName(of.Elt, imports, home)
	case *ast.Ellipsis:
		return typeName(of.Elt, imports, home)
	case *ast.MapType:
		return "map[" + typeName(of.Key, imports, home) + "]" + typeName(of.Value, imports, home)
	case *ast.InterfaceType:
		return "any"
	}
	return ""
}

func isWhole(name string) bool {
	return lex.Listed(name, "int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64")
}

func isNumeric(name string) bool { return isWhole(name) || name == "float32" || name == "float64" }

func isPlainCollection(name string) bool {
	return strings.HasPrefix(name, "[") || strings.HasPrefix(name, "map[")
}

// plainOf returns the type that one of Pulumi's wrappers takes, or "": int for pulumi.IntPtr,
// []string for pulumi.ToStringArray.
func plainOf(wrapper string) string {
	name, ok := strings.CutPrefix(wrapper, "pulumi.")
	if !ok {
		return ""
	}
	name, collects := strings.CutPrefix(name, "To")
	switch scalar := strings.TrimSuffix(strings.TrimSuffix(name, "Ptr"), "Ref"); {
	case !collects && lex.Listed(scalar, "String Int Float64 Bool"):
		return strings.ToLower(scalar)
	case !collects && lex.Listed(scalar, "ID URN"):
		return "string"
	case !collects && strings.HasSuffix(name, "PtrFromPtr"):
		return "*" + plainOf("pulumi."+strings.TrimSuffix(name, "FromPtr"))
	case !collects:
		return ""
	}
	outer := ""
	for {
		if stem, ok := strings.CutSuffix(name, "Array"); ok {
			name, outer = stem, outer+"[]"
		} else if stem, ok := strings.CutSuffix(name, "Map"); ok {
			name, outer = stem, outer+"map[string]"
		} else if name == "" {
			return outer + "any"
		} else if inner := plainOf("pulumi." + name); inner != "" && outer != "" {
			return outer + inner
		} else {
			return ""
		}
	}
}

// concrete returns the type that fills an input's interface, but for the "Args" of a struct.
func concrete(input string) string {
	if stem, ok := strings.CutSuffix(input, "Input"); ok && input != anyInput && strings.Contains(input, ".") {
		return strings.TrimSuffix(stem, "Ptr")
	}
	return input
}

const anyInput = "pulumi.Input"

// elementOf returns the type of a collection's members, or "".
func elementOf(collection string) string {
	if isPlainCollection(collection) {
		_, element, _ := strings.Cut(collection, "]")
		return element
	}
	for _, suffix := range []string{"Array", "Map"} {
		if stem, ok := strings.CutSuffix(collection, suffix); ok && strings.Contains(stem, ".") {
			return stem + "Input"
		}
	}
	return ""
}
