// Package naming maps a name between the spellings of Terraform, of Pulumi and of Pulumi's languages.
package naming

import (
	"strings"
	"unicode"
)

// Snake gives a name of Pulumi's in the style of Terraform. A provider's facts know the exceptions.
func Snake(name string) string {
	var out strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToLower(r))
	}
	return out.String()
}

// Camel gives a name of Terraform's in the style of Pulumi.
func Camel(name string) string {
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

// SameLetters reports whether two ASCII names differ only in case and underscores.
func SameLetters(a, b string) bool {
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

// Title returns name with a capital first letter.
func Title(name string) string {
	if name == "" || !isLower(name[0]) {
		return name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

// Python spells a camelCase name as Pulumi's Python SDKs do. An acronym is one word, along with
// digits or an "s" after it: podIPs is pod_ips, and SHA256Hash is sha256_hash.
func Python(name string) string {
	var out strings.Builder
	for i, c := range []byte(name) {
		endsAcronym := i+1 < len(name) && isLower(name[i+1]) && name[i+1] != 's'
		if i > 0 && isUpper(c) && (!isUpper(name[i-1]) || endsAcronym) {
			out.WriteByte('_')
		}
		out.WriteByte(c)
	}
	return strings.ToLower(out.String())
}

// FromCode spells any language's name of a property as Pulumi does, as far as that can be told.
func FromCode(name string) string {
	parts := strings.Split(name, "_")
	for i, part := range parts {
		parts[i] = Title(part)
	}
	if name = strings.Join(parts, ""); name == "" || !isUpper(name[0]) {
		return name
	}
	return strings.ToLower(name[:1]) + name[1:]
}

// Fold returns what the spellings of a name in Terraform, Pulumi and all its languages have in common.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
