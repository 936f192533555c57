package values

import (
	"time"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// hunk is a run of tokens that both sides share, followed by those that only one side has.
type hunk struct {
	same, removed, added int
}

// compareTimeout bounds a comparison. Past it, the hunks are still right but no longer the smallest.
const compareTimeout = 100 * time.Millisecond

// compare aligns two sequences of tokens.
func compare(a, b []string) []hunk {
	const firstCode = 0xe000 // above the surrogates, which would not survive go-diff's strings
	if len(a)+len(b) > utf8.MaxRune-firstCode {
		return []hunk{{removed: len(a), added: len(b)}}
	}
	codes := map[string]rune{}
	encode := func(tokens []string) []rune {
		encoded := make([]rune, len(tokens))
		for i, token := range tokens {
			if codes[token] == 0 {
				codes[token] = firstCode + rune(len(codes))
			}
			encoded[i] = codes[token]
		}
		return encoded
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = compareTimeout
	hunks := []hunk{{}}
	for _, diff := range differ.DiffMainRunes(encode(a), encode(b), false) {
		last, count := &hunks[len(hunks)-1], utf8.RuneCountInString(diff.Text)
		switch {
		case diff.Type == diffmatchpatch.DiffDelete:
			last.removed += count
		case diff.Type == diffmatchpatch.DiffInsert:
			last.added += count
		case last.removed+last.added == 0:
			last.same += count
		default:
			hunks = append(hunks, hunk{same: count})
		}
	}
	return hunks
}

// take cuts the first n elements off a slice and returns them.
func take[T any](from *[]T, n int) []T {
	taken := (*from)[:n]
	*from = (*from)[n:]
	return taken
}

// missing returns the indexes of the tokens of a that b lacks, counting repeats.
func missing(a, b []string) []int {
	left := make(map[string]int, len(b))
	for _, token := range b {
		left[token]++
	}
	var indexes []int
	for i, token := range a {
		if left[token]--; left[token] < 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
