package form

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/ascii"
)

// IsIdentifier reports whether name is an identifier in all the languages, keywords aside.
func IsIdentifier(name string) bool {
	for i, c := range []byte(name) {
		if c != '_' && !ascii.Letter(c) && (i == 0 || !ascii.Digit(c)) {
			return false
		}
	}
	return name != ""
}

// CheckName refuses a property that cannot be spelled as an identifier.
func CheckName(property string) error {
	if !IsIdentifier(property) {
		return edit.Refuse("%q is not a name that a property can have in this language.", property)
	}
	return nil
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
