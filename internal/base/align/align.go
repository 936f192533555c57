// Package align finds where two sequences of lines or words differ.
package align

import (
	"slices"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// Change replaces the items [OldStart, OldEnd) by [NewStart, NewEnd), counted from 0.
type Change struct{ OldStart, OldEnd, NewStart, NewEnd int }

// longest is how many items go-diff is given at once, as its time grows with their square.
const longest = 4000

// Changes returns the changes in order, with at least one common item between any two. The same
// sequences give the same changes on any machine.
func Changes(before, after []string) []Change {
	a := aligner{before: before, after: after}
	var gap Change
	if len(before)+len(after) > longest {
		for _, anchor := range anchors(before, after) {
			gap.OldEnd, gap.NewEnd = anchor[0], anchor[1]
			a.fill(gap)
			gap.OldStart, gap.NewStart = anchor[0]+1, anchor[1]+1
		}
	}
	gap.OldEnd, gap.NewEnd = len(before), len(after)
	a.fill(gap)
	return a.changes
}

// anchors returns the places of the longest ordered run of items that each side has just once.
func anchors(before, after []string) [][2]int {
	type use struct{ old, new, at int }
	uses := make(map[string]use, len(before))
	for _, item := range before {
		uses[item] = use{old: uses[item].old + 1}
	}
	for i, item := range after {
		if u, found := uses[item]; found {
			uses[item] = use{u.old, u.new + 1, i}
		}
	}
	places := slices.Repeat([]int{-1}, len(before))
	for i, item := range before {
		if u := uses[item]; u.old == 1 && u.new == 1 {
			places[i] = u.at
		}
	}
	var run [][2]int
	for i, rises := range Rising(places) {
		if rises {
			run = append(run, [2]int{i, places[i]})
		}
	}
	return run
}

type aligner struct {
	before, after []string
	changes       []Change
}

func (a *aligner) add(c Change) {
	switch last := len(a.changes) - 1; {
	case c.OldStart == c.OldEnd && c.NewStart == c.NewEnd:
	case last >= 0 && a.changes[last].OldEnd == c.OldStart:
		a.changes[last].OldEnd, a.changes[last].NewEnd = c.OldEnd, c.NewEnd
	default:
		a.changes = append(a.changes, c)
	}
}

// fill aligns a stretch between anchors. One that is too long counts as replaced, but for its common ends.
func (a *aligner) fill(gap Change) {
	isOpen := func() bool { return gap.OldStart < gap.OldEnd && gap.NewStart < gap.NewEnd }
	for isOpen() && a.before[gap.OldStart] == a.after[gap.NewStart] {
		gap.OldStart, gap.NewStart = gap.OldStart+1, gap.NewStart+1
	}
	for isOpen() && a.before[gap.OldEnd-1] == a.after[gap.NewEnd-1] {
		gap.OldEnd, gap.NewEnd = gap.OldEnd-1, gap.NewEnd-1
	}
	before, after := a.before[gap.OldStart:gap.OldEnd], a.after[gap.NewStart:gap.NewEnd]
	if !isOpen() || len(before)+len(after) > longest {
		a.add(gap)
		return
	}
	codes := map[string]rune{}
	encode := func(items []string) []rune {
		runes := make([]rune, len(items))
		for i, item := range items {
			if codes[item] == 0 {
				codes[item] = rune(len(codes) + 1)
			}
			runes[i] = codes[item]
		}
		return runes
	}
	differ := diffmatchpatch.New()
	differ.DiffTimeout = 0
	at := Change{gap.OldStart, gap.OldStart, gap.NewStart, gap.NewStart}
	for _, part := range differ.DiffMainRunes(encode(before), encode(after), false) {
		count := utf8.RuneCountInString(part.Text)
		if part.Type != diffmatchpatch.DiffInsert {
			at.OldEnd += count
		}
		if part.Type != diffmatchpatch.DiffDelete {
			at.NewEnd += count
		}
		if part.Type != diffmatchpatch.DiffEqual {
			a.add(at)
		}
		at.OldStart, at.NewStart = at.OldEnd, at.NewEnd
	}
}
