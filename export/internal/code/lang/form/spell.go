package form

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// IsIdentifier reports whether name is an identifier in all the languages, keywords aside.
func IsIdentifier(name string) bool {
	for i, c := range []byte(name) {
		if c != '_' && !isUpper(c) && !isLower(c) && (i == 0 || !isDigit(c)) {
			return false
		}
	}
	return name != ""
}

func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// CheckName refuses a property that cannot be spelled as an identifier.
func CheckName(property string) error {
	if !IsIdentifier(property) {
		return Refuse("%q is not a name that a property can have in this language.", property)
	}
	return nil
}

// Title returns name with a capital first letter.
func Title(name string) string {
	if name == "" || !isLower(name[0]) {
		return name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

// Snake spells a camelCase name as Pulumi's Python SDKs do. An acronym is one word, along with
// digits or an "s" after it: podIPs is pod_ips, and SHA256Hash is sha256_hash.
func Snake(name string) string {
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

// Camel spells any language's name of a property as Pulumi does, as far as that can be told.
func Camel(name string) string {
	parts := strings.Split(name, "_")
	for i, part := range parts {
		parts[i] = Title(part)
	}
	if name = strings.Join(parts, ""); name == "" || !isUpper(name[0]) {
		return name
	}
	return strings.ToLower(name[:1]) + name[1:]
}

// Quote returns text as a string literal on one line, in which all that is not printable is
// escaped. Beyond the 16-bit range that takes \U and eight digits if wide, else a surrogate pair.
func Quote(text string, quote byte, wide bool) string {
	out := append(make([]byte, 0, len(text)+2), quote)
	for _, r := range text {
		switch short := strings.IndexRune("\n\r\t", r); {
		case r == rune(quote) || r == '\\':
			out = append(out, '\\', byte(r))
		case short >= 0:
			out = append(out, '\\', "nrt"[short])
		case unicode.IsPrint(r):
			out = append(out, string(r)...)
		case r <= 0xFFFF:
			out = fmt.Appendf(out, `\u%04x`, r)
		case wide:
			out = fmt.Appendf(out, `\U%08x`, r)
		default:
			high, low := utf16.EncodeRune(r)
			out = fmt.Appendf(out, `\u%04x\u%04x`, high, low)
		}
	}
	return string(append(out, quote))
}

// Fold returns what the spellings of a name in all the languages have in common.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' {
			return -1
		}
		return unicode.ToLower(r)
	}, name)
}
