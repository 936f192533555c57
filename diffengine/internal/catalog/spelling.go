package catalog

import (
	"strings"
	"unicode"

	"example.com/settle/internal/base/affix"
)

// squash drops what Terraform's and Pulumi's spellings of a name disagree on: case and underscores.
func squash(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// sameLetters reports whether two ASCII names squash alike, without allocating.
func sameLetters(a, b string) bool {
	for {
		a, b = strings.TrimLeft(a, "_"), strings.TrimLeft(b, "_")
		if a == "" || b == "" {
			return a == b
		}
		if unicode.ToLower(rune(a[0])) != unicode.ToLower(rune(b[0])) {
			return false
		}
		a, b = a[1:], b[1:]
	}
}

// isIdentifier reports whether name could be a Terraform type, and so is safe in a file's name.
func isIdentifier(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return r != '_' && r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// SnakeCase gives a name of Pulumi's in the style of Terraform. Facts.Resolve knows the exceptions.
func SnakeCase(name string) string {
	var out strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// CamelCase gives a name of Terraform's in the style of Pulumi. PulumiPath knows the exceptions.
func CamelCase(name string) string {
	var out strings.Builder
	begun, capital := false, false
	for _, r := range name {
		switch {
		case r == '_' && begun:
			capital = true
		case capital:
			out.WriteRune(unicode.ToUpper(r))
			capital = false
		default:
			out.WriteRune(r)
			begun = r != '_'
		}
	}
	return out.String()
}

// plural returns the name that Pulumi's bridge gives a list. A plural stays as it is.
func plural(name string) string {
	switch {
	case affix.Ends(name, "ingress", "egress", "information", "equipment", "media", "children"):
		return name
	case strings.HasSuffix(name, "index"):
		return strings.TrimSuffix(name, "ex") + "ices"
	case affix.Ends(name, "ss", "alias", "status", "bus", "x", "ch", "sh"):
		return name + "es"
	case strings.HasSuffix(name, "s"):
		return name
	case strings.HasSuffix(name, "y") && !affix.Ends(name, "ay", "ey", "oy", "uy"):
		return strings.TrimSuffix(name, "y") + "ies"
	default:
		return name + "s"
	}
}

// otherNumbers returns what name might be in the singular or in the plural.
func otherNumbers(name string) []string {
	var names []string
	for _, ending := range [][2]string{{"s", ""}, {"es", ""}, {"ies", "y"}, {"ices", "ex"}} {
		if stem, ok := strings.CutSuffix(name, ending[0]); ok {
			names = append(names, stem+ending[1])
		}
	}
	return append(names, plural(name))
}
