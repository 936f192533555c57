// Package lazy keeps the cost of patterns out of the start of commands that do not use them.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern when it is first asked for.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
