// Package affix tests text for any of several beginnings or endings.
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
