// Package patch shows how a file changes, as a patch for `git apply` or as lines for the screen,
// without showing a secret that the file holds.
package patch

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// change replaces the lines [oldStart, oldEnd) by [newStart, newEnd), counted from 0.
type change struct {
	oldStart, oldEnd int
	newStart, newEnd int
}

// splitLines keeps each line's end with it.
func splitLines(text string) []string {
	lines := strings.SplitAfter(text, "\n")
	if lines[len(lines)-1] == "" {
		return lines[:len(lines)-1]
	}
	return lines
}

// changesBetween returns the changes in order, with at least one common line between any two.
func changesBetween(before, after []string) (changes []change) {
	oldRunes, newRunes, ok := asRunes(before, after)
	if !ok {
		return []change{{0, len(before), 0, len(after)}}
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0 // the same edits must give the same patch on any machine
	var next change
	flush := func() {
		if next.oldEnd > next.oldStart || next.newEnd > next.newStart {
			changes = append(changes, next)
		}
	}
	for _, part := range differ.DiffMainRunes(oldRunes, newRunes, false) {
		switch count := utf8.RuneCountInString(part.Text); {
		case part.Type == diffmatchpatch.DiffDelete:
			next.oldEnd += count
		case part.Type == diffmatchpatch.DiffInsert:
			next.newEnd += count
		case count > 0:
			flush()
			next = change{next.oldEnd + count, next.oldEnd + count, next.newEnd + count, next.newEnd + count}
		}
	}
	flush()
	return changes
}

// asRunes gives each distinct line a rune of its own. It reports false if they run out.
func asRunes(before, after []string) (oldRunes, newRunes []rune, ok bool) {
	const surrogates, afterSurrogates = 0xd800, 0xe000
	known := make(map[string]rune, len(before))
	var last rune
	encode := func(lines []string) []rune {
		runes := make([]rune, len(lines))
		for i, line := range lines {
			if runes[i] = known[line]; runes[i] == 0 {
				if last++; last == surrogates {
					last = afterSurrogates
				}
				runes[i], known[line] = last, last
			}
		}
		return runes
	}
	oldRunes, newRunes = encode(before), encode(after)
	return oldRunes, newRunes, last <= unicode.MaxRune
}
