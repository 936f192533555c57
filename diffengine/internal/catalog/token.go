package catalog

import (
	"bytes"
	"cmp"
	"embed"
	"slices"
	"strings"

	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// tokenFiles has a file for each Pulumi package whose tokens cannot be told from the Terraform
// types. A line is "module:Name terraform_type".
//
//go:embed tokens/*.txt
var tokenFiles embed.FS

// typeName is a Terraform type to look for.
type typeName struct {
	name string
	// loose is set if the name was made from a Pulumi token, so that its underscores may be misplaced.
	loose bool
}

// TypePrefix returns the part of a Terraform type that all types of its provider share. For a Pulumi
// token, it is that of the Terraform provider that would be behind it.
func TypePrefix(typ string) string {
	if t, ok := parseToken(typ); ok {
		return PackagePrefix(t.Package)
	}
	return model.PackageOf(typ)
}

// RoughType spells a Pulumi token in the style of a Terraform type, for when no facts tell that type.
func RoughType(token string) string {
	return model.PackageOf(token) + "_" + naming.Snake(model.ClassOf(token))
}

// PackagePrefix returns how the Terraform types of a provider or a Pulumi package begin.
func PackagePrefix(name string) string { return cmp.Or(quirks.Packages.Rows[name].Prefix, name) }

// Match returns the one of a provider's types for which a Terraform type or a Pulumi token stands.
func Match(types []string, name string) (string, bool) {
	t, isToken := parseToken(name)
	if !isToken {
		return name, slices.Contains(types, name)
	}
	set := make(map[string]bool, len(types))
	for _, typ := range types {
		set[typ] = true
	}
	for _, want := range t.terraformTypes() {
		if typ, ok := pick(set, want); ok {
			return typ, true
		}
	}
	return "", false
}

// pick returns the one key of types that is the wanted type.
func pick[V any](types map[string]V, want typeName) (string, bool) {
	if _, ok := types[want.name]; ok || !want.loose {
		return want.name, ok
	}
	var matches []string
	for typ := range types {
		if naming.SameLetters(typ, want.name) {
			matches = append(matches, typ)
		}
	}
	if len(matches) != 1 {
		return "", false
	}
	return matches[0], true
}

// token is a Pulumi type with its module shortened, as in aws:rds:Instance.
type token struct{ model.Token }

func parseToken(text string) (token, bool) {
	t, ok := model.ParseToken(model.ShortType(text))
	return token{t}, ok && model.IsWholeToken(text)
}

// terraformTypes returns the Terraform types that t may stand for, likeliest first. The name alone
// is never among them: aws:rds/instance:Instance is not aws_instance.
func (t token) terraformTypes() []typeName {
	if typ, ok := t.mapped(); ok {
		return []typeName{{name: typ}}
	}
	prefix, name := PackagePrefix(t.Package)+"_", naming.Snake(t.Class)
	switch {
	case t.InIndex() && strings.HasPrefix(name, prefix): // random:index:RandomPassword
		return []typeName{{prefix + name, true}, {name, true}}
	case t.InIndex():
		return []typeName{{prefix + name, true}}
	case quirks.Packages.Rows[t.Package].Unbridged || strings.Contains(t.Module, "/"): // a native provider
		return nil
	default:
		return []typeName{{prefix + naming.Snake(t.Module) + "_" + name, true}}
	}
}

func (t token) mapped() (string, bool) {
	lines, err := tokenFiles.ReadFile("tokens/" + t.Package + ".txt")
	if err != nil {
		return "", false
	}
	_, rest, found := bytes.Cut(lines, []byte("\n"+t.Module+":"+t.Class+" "))
	typ, _, _ := bytes.Cut(rest, []byte("\n"))
	return string(typ), found
}
