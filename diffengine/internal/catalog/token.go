package catalog

import (
	"bytes"
	"cmp"
	"embed"
	"slices"
	"strings"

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
		return PackagePrefix(t.pkg)
	}
	return model.PackageOf(typ)
}

// RoughType spells a Pulumi token in the style of a Terraform type, for when no facts tell that type.
func RoughType(token string) string {
	return model.PackageOf(token) + "_" + SnakeCase(model.ClassOf(token))
}

// PackagePrefix returns how the Terraform types of a provider or a Pulumi package begin.
func PackagePrefix(name string) string {
	switch name {
	case "gcp", "google-beta":
		return "google"
	case "azure":
		return "azurerm"
	case "proxmoxve":
		return "proxmox"
	default:
		return name
	}
}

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
		if sameLetters(typ, want.name) {
			matches = append(matches, typ)
		}
	}
	if len(matches) != 1 {
		return "", false
	}
	return matches[0], true
}

// token is a Pulumi type token, such as aws:rds/instance:Instance.
type token struct{ pkg, module, name string }

func parseToken(text string) (token, bool) {
	parts := strings.Split(model.ShortType(text), ":")
	if len(parts) != 3 || parts[0] == "" || parts[2] == "" {
		return token{}, false
	}
	return token{parts[0], cmp.Or(parts[1], "index"), parts[2]}, true
}

// terraformTypes returns the Terraform types that t may stand for, likeliest first. The name alone
// is never among them: aws:rds/instance:Instance is not aws_instance.
func (t token) terraformTypes() []typeName {
	if typ, ok := t.mapped(); ok {
		return []typeName{{name: typ}}
	}
	prefix, name := PackagePrefix(t.pkg)+"_", SnakeCase(t.name)
	switch {
	case t.module == "index" && strings.HasPrefix(name, prefix): // random:index:RandomPassword
		return []typeName{{prefix + name, true}, {name, true}}
	case t.module == "index":
		return []typeName{{prefix + name, true}}
	case t.pkg == "kubernetes" || strings.Contains(t.module, "/"): // a native provider
		return nil
	default:
		return []typeName{{prefix + SnakeCase(t.module) + "_" + name, true}}
	}
}

func (t token) mapped() (string, bool) {
	lines, err := tokenFiles.ReadFile("tokens/" + t.pkg + ".txt")
	if err != nil {
		return "", false
	}
	_, rest, found := bytes.Cut(lines, []byte("\n"+t.module+":"+t.name+" "))
	typ, _, _ := bytes.Cut(rest, []byte("\n"))
	return string(typ), found
}
