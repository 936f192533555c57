// Package lazy keeps the cost of patterns and word lists out of the start of commands that do not use them.
package lazy

import (
	"regexp"
	"strings"
	"sync"
)

// Regexp compiles a pattern when it is first asked for.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// Set makes the set of some words, which white space parts, when it is first asked for.
func Set(words string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool {
		set := map[string]bool{}
		for word := range strings.FieldsSeq(words) {
			set[word] = true
		}
		return set
	})
}
