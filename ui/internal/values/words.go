package values

import (
	"strings"
	"unicode"

	"example.com/settle/ui/internal/text"
)

const (
	wordContext = 200 // bytes of an unchanged run that stay on each side of a change
	maxHunks    = 100 // changes shown in one text
)

// markWords returns two texts with the words marked in which they differ.
func markWords(a, b string) (live, planned text.Line) {
	wordsA, wordsB := splitWords(a), splitWords(b)
	hunks := compare(wordsA, wordsB)
	if len(hunks) == 1 && hunks[0].same == 0 {
		return text.Removed.Of(text.Shorten(a)), text.Added.Of(text.Shorten(b))
	}
	show := func(role text.Role, words []string, keep int) text.Line {
		return role.Of(text.Elide(strings.Join(words, ""), keep, keep))
	}
	for _, h := range hunks[:min(len(hunks), maxHunks)] {
		same := show(text.Plain, take(&wordsA, h.same), wordContext)
		take(&wordsB, h.same)
		live = append(append(live, same...), show(text.RemovedWord, take(&wordsA, h.removed), 2*wordContext)...)
		planned = append(append(planned, same...), show(text.AddedWord, take(&wordsB, h.added), 2*wordContext)...)
	}
	return append(live, show(text.Removed, wordsA, wordContext)...), append(planned, show(text.Added, wordsB, wordContext)...)
}

// splitWords cuts s into runs of letters and digits, and the single characters between them.
func splitWords(s string) []string {
	var words []string
	start, inWord := 0, false
	for i, r := range s {
		isWord := unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
		if i > start && (!isWord || !inWord) {
			words, start = append(words, s[start:i]), i
		}
		inWord = isWord
	}
	if start < len(s) {
		words = append(words, s[start:])
	}
	return words
}

// lineContext is how many unchanged lines stay on each side of a change.
const lineContext = 2

// texts compares two texts of several lines.
func (w *writer) texts(depth int, a, b string) {
	linesA, linesB := strings.Split(a, "\n"), strings.Split(b, "\n")
	for _, h := range compare(linesA, linesB) {
		same := take(&linesA, h.same)
		take(&linesB, h.same)
		w.unchanged(depth, len(same), lineContext, "line", func(i int) {
			w.line(kept, depth, text.Muted.Of(text.Shorten(same[i])))
		})
		gone, come := take(&linesA, h.removed), take(&linesB, h.added)
		if len(gone) == 1 && len(come) == 1 {
			live, planned := markWords(gone[0], come[0])
			w.line(removed, depth, live)
			w.line(added, depth, planned)
			continue
		}
		w.plainLines(removed, depth, gone)
		w.plainLines(added, depth, come)
	}
}

func (w *writer) plainLines(s sign, depth int, lines []string) {
	for _, line := range lines {
		w.line(s, depth, s.role.Of(text.Shorten(line)))
	}
}
