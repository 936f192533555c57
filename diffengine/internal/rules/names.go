package rules

import (
	"strings"
	"unicode"
)

// isIdentifier reports whether name could be a property's, which starts with a small letter.
func isIdentifier(name string) bool {
	return name != "" && name[0] >= 'a' && name[0] <= 'z' &&
		!strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
