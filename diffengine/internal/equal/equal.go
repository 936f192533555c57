// Package equal recognises one value spelled in two ways. It says nothing of what the provider
// does about the difference: an equal value is usually still sent.
package equal

import (
	"slices"

	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// Context is what is known of the property that holds the values.
type Context struct {
	Name string // in snake_case; empty for a map's value
	// Parent is the name of the block or map that holds the property.
	Parent string
	Cloud  quirks.Cloud
}

// spelling is one way in which two strings can mean the same.
type spelling struct {
	how  string // completes "Both sides are ..."
	same func(a, b string, c Context) bool
}

var spellings = slices.Concat([]spelling{
	{"the same text but for a final line break", sameButNewline},
	{"the same JSON document", sameJSON},
}, documentSpellings(), []spelling{
	{"the same region, with and without spaces", sameRegion},
	{"the same region or weekly window, in another case", sameLabel},
	{"the same id or word, which is compared without case", sameButCase},
	{"the same resource, named once in full and once in short", sameReference},
	{"the same duration", sameDuration},
	{"the same release, of which the program leaves the patch level open", sameRelease},
	{"the same moment", sameMoment},
	{"the same amount", sameAmount},
	{"the same IP address or range", sameAddress},
	{"the same IP protocol, once by name and once by number", sameProtocol},
	{"the same host name but for case, escapes or the final dot", sameHost},
	{"the same site or id but for the final slash", sameButSlash},
	{"the same YAML document", sameYAML},
})

// Scalars reports whether a live and a planned scalar mean the same, and how, in words that complete
// "Both sides are ...".
func Scalars(a, b model.Value, c Context) (how string, same bool) {
	if !a.Kind().Scalar() || !b.Kind().Scalar() {
		return "", false
	}
	if a.Kind() != model.String || b.Kind() != model.String {
		return "the same value, once as a string", a.Kind() != b.Kind() && a.Text() == b.Text()
	}
	for _, s := range spellings {
		if s.same(a.Text(), b.Text(), c) {
			return s.how, true
		}
	}
	return "", false
}
