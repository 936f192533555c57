// Package affix looks at how a text begins or ends.
package affix

import (
	"slices"
	"strings"
)

// Starts reports whether text begins with one of the prefixes.
func Starts(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// Ends reports whether text ends with one of the suffixes.
func Ends(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// QuotedLength returns the length of the string in double quotes that text starts with, or 0. Unlike
// strconv.QuotedPrefix it takes any escape, as a printer may have cut one short.
func QuotedLength(text string) int {
	if !strings.HasPrefix(text, `"`) {
		return 0
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return 0
}
