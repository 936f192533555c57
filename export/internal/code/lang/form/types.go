package form

import (
	"slices"
	"strings"
	"unicode"

	"example.com/settle/internal/base/ascii"
	"example.com/settle/model"
)

// Type is a resource's type token, taken apart.
type Type struct {
	Package string   // "aws", "azure-native"
	Modules []string // "sqs"; "core", "v1"; none for the index
	Class   string
	// Bridged is set for a provider that wraps a Terraform provider. Such an SDK names each nested
	// type after the path that leads to it.
	Bridged bool
}

// ParseType takes a type token apart.
func ParseType(token string) Type {
	if pkg, ok := model.ProviderPackage(token); ok {
		return Type{Package: pkg, Class: "Provider", Bridged: true}
	}
	parsed, ok := model.ParseToken(token)
	if !ok || !model.IsWholeToken(token) {
		return Type{Class: token}
	}
	t, modules := Type{Package: parsed.Package, Class: parsed.Class}, strings.Split(parsed.Module, "/")
	if last := len(modules) - 1; last > 0 && strings.EqualFold(modules[last], t.Class) {
		modules, t.Bridged = modules[:last], true
	}
	for _, module := range modules {
		// Kubernetes' SDKs shorten an API group such as networking.k8s.io to its first label.
		if label, _, _ := strings.Cut(module, "."); label != "index" {
			t.Modules = append(t.Modules, label)
		}
	}
	return t
}

// In reports whether the type's class lives in a package of that name, in any language's spelling.
func (t Type) In(packageName string) bool {
	want := strings.Join(words(t.Package+" "+strings.Join(t.Modules, " ")), "")
	have := slices.DeleteFunc(words(packageName), func(word string) bool { return word == "sdk" })
	if strings.HasSuffix(strings.Join(have, ""), want) {
		return true
	}
	// The name may go on to the class's own file, or to a Go module's major version.
	last := len(have) - 1
	return last > 0 && (strings.EqualFold(have[last], t.Class) || IsMajorVersion(have[last])) &&
		strings.HasSuffix(strings.Join(have[:last], ""), want)
}

// IsMajorVersion reports whether word is such as "v2".
func IsMajorVersion(word string) bool {
	return strings.HasPrefix(word, "v") && ascii.Digits(word[1:])
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// Identifiers returns t with nothing left in its names that could be more than a name in code.
func (t Type) Identifiers() Type {
	clean := func(name string) string {
		if !IsIdentifier(strings.ReplaceAll(name, "-", "_")) {
			return "Unknown"
		}
		return strings.ReplaceAll(name, "-", "")
	}
	t.Package, t.Class, t.Modules = clean(t.Package), clean(t.Class), slices.Clone(t.Modules)
	for i, module := range t.Modules {
		t.Modules[i] = clean(module)
	}
	return t
}
