package secret

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// Ruled is what a team's rules call secret in some resources, beside what those show openly. No
// engine marks the variables that such a secret is put together from, so this tells them.
type Ruled struct {
	texts  []string
	joined string
	open   func() string
}

// NewRuled takes the texts of the secret properties, and those of the others.
func NewRuled(texts, open []string) *Ruled {
	texts = slices.Compact(slices.Sorted(slices.Values(texts)))
	known := NewKnown(texts, nil)
	return &Ruled{texts: texts, joined: strings.Join(texts, "\x00"), open: sync.OnceValue(func() string {
		rest := map[string]bool{}
		for _, text := range open {
			rest[known.Scrub(text)] = true // a copy of a secret shows none of its parts
		}
		return strings.Join(slices.Collect(maps.Keys(rest)), "\x00")
	})}
}

// Texts returns the secrets.
func (r *Ruled) Texts() []string { return r.texts }

// HasPart reports whether text lies in a secret and in nothing that is shown, as a region or a name would.
func (r *Ruled) HasPart(text string) bool {
	const shortest = 8 // shorter ones turn up in a secret by chance
	return len(text) >= shortest && strings.Contains(r.joined, text) && !strings.Contains(r.open(), text)
}
