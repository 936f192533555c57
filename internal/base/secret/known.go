package secret

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// Known is the secrets that an input gave away, so that their copies can be withheld under any
// name, and the names of properties that are declared secret. It is safe for concurrent use.
type Known struct {
	texts, names map[string]bool
	replacer     func() *strings.Replacer
}

// NewKnown takes the secrets' texts and the properties' names.
func NewKnown(texts, names []string) *Known {
	k := &Known{texts: map[string]bool{}, names: map[string]bool{}}
	for _, text := range texts {
		const shortest = 6 // shorter ones turn up in other text by chance
		if len(text) >= shortest {
			k.texts[text] = true
		}
	}
	for _, name := range names {
		k.names[PlainName(name)] = true
	}
	k.replacer = sync.OnceValue(func() *strings.Replacer {
		var pairs []string
		for _, text := range slices.Backward(slices.Sorted(maps.Keys(k.texts))) { // a longer one before its prefix
			pairs = append(pairs, text, Placeholder)
		}
		return strings.NewReplacer(append(pairs, Placeholder, Placeholder)...) // with two pairs or more, it builds a trie
	})
	return k
}

// PlainName is the same for each language's spelling of a property.
func PlainName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// Scrub returns text without the known secrets.
func (k *Known) Scrub(text string) string {
	if len(k.texts) == 0 {
		return text
	}
	return k.replacer().Replace(text)
}

// Declared reports whether some property of this name is declared secret.
func (k *Known) Declared(name string) bool { return len(k.names) > 0 && k.names[PlainName(name)] }
