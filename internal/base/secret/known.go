package secret

import (
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/settle/internal/base/naming"
)

// Known is the secrets that an input gave away, so that their copies can be withheld under any
// name. It is safe for concurrent use.
type Known struct {
	texts    map[string]bool
	declared map[string][]string
	replacer func() *strings.Replacer
	pieces   func() map[string]bool
}

// NewKnown takes the secrets' texts and, by a property's name, the types that declare it secret.
func NewKnown(texts []string, declared map[string][]string) *Known {
	k := &Known{texts: make(map[string]bool, len(texts)), declared: map[string][]string{}}
	for _, text := range texts {
		k.texts[text] = true
	}
	for name, types := range declared {
		k.declared[naming.Fold(name)] = append(k.declared[naming.Fold(name)], types...)
	}
	k.replacer, k.pieces = sync.OnceValue(k.newReplacer), sync.OnceValue(k.findPieces)
	return k
}

// shortestScrubbed is the least length of a secret that Scrub takes out. Shorter ones turn up in other text by chance.
const shortestScrubbed = 6

func (k *Known) newReplacer() *strings.Replacer {
	var pairs []string
	for _, text := range slices.Backward(slices.Sorted(k.Texts())) { // a longer one before its prefix
		if len(text) >= shortestScrubbed {
			pairs = append(pairs, text, Placeholder)
		}
	}
	return strings.NewReplacer(pairs...)
}

// findPieces returns the parts in which code may spell a secret: its lines, and a document's strings.
func (k *Known) findPieces() map[string]bool {
	const shortest = 8
	pieces := map[string]bool{}
	for text := range k.texts {
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); len(line) >= shortest {
				pieces[line] = true
			}
		}
		if !strings.HasPrefix(text, "{") {
			continue
		}
		previous := ""
		for part := range strings.SplitSeq(text, `"`) {
			if strings.TrimSpace(previous) == ":" && len(part) >= shortest {
				pieces[part] = true
			}
			previous = part
		}
	}
	return pieces
}

// Scrub returns text without the known secrets.
func (k *Known) Scrub(text string) string {
	if len(k.texts) == 0 {
		return text
	}
	return k.replacer().Replace(text)
}

// Holds reports whether all of text is a secret, or one of the parts in which code may spell one.
func (k *Known) Holds(text string) bool {
	const shortest = 4
	return len(text) >= shortest && !isReference(text) && (k.texts[text] || k.pieces()[text])
}

// IsShort reports whether all of text is a secret that Scrub leaves.
func (k *Known) IsShort(text string) bool { return len(text) < shortestScrubbed && k.Holds(text) }

// Declarers returns the resource types in which a property of this name is declared secret.
func (k *Known) Declarers(name string) []string { return k.declared[naming.Fold(name)] }

// Texts yields the secrets.
func (k *Known) Texts() iter.Seq[string] { return maps.Keys(k.texts) }
