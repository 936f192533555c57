package values

import "example.com/settle/internal/base/align"

// hunk is a run of tokens that both sides share, followed by those that only one side has.
type hunk struct {
	same, removed, added int
}

// compare aligns two sequences of tokens.
func compare(a, b []string) []hunk {
	var hunks []hunk
	done := 0
	for _, c := range align.Changes(a, b) {
		hunks, done = append(hunks, hunk{c.OldStart - done, c.OldEnd - c.OldStart, c.NewEnd - c.NewStart}), c.OldEnd
	}
	if done < len(a) {
		hunks = append(hunks, hunk{same: len(a) - done})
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
