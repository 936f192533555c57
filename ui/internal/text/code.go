package text

import (
	"strings"
	"unicode/utf8"

	"example.com/settle/internal/base/english"
)

// Lexers backtrack, so only so much of an edit is highlighted.
const (
	maxHighlightedLines = 200
	maxHighlightedBytes = 1000 // of one line
)

// Edit shows lines of code that each start with '+', '-' or ' '. Added lines are highlighted,
// unless language is empty.
func Edit(lead Line, language string, lines []string) []Para {
	paras := make([]Para, 0, len(lines))
	for i, line := range lines {
		if line == "" {
			line = " "
		}
		code := Shorten(strings.ReplaceAll(strings.TrimRight(line[1:], "\r\n"), "\t", "    "))
		switch {
		case line[0] == '-':
			paras = append(paras, Para{Lead: Join(lead, Removed.Of("- ")), Body: Removed.Of(code)})
		case line[0] != '+':
			paras = append(paras, Para{Lead: Join(lead, Space(2)), Body: Muted.Of(code)})
		case language == "" || i >= maxHighlightedLines || len(code) > maxHighlightedBytes:
			paras = append(paras, Para{Lead: Join(lead, Added.Of("+ ")), Body: Added.Of(code)})
		default:
			paras = append(paras, Para{Lead: Join(lead, Added.Of("+ ")), Body: highlight(code)})
		}
	}
	return paras
}

// maxShownBytes is how much of one unbroken text is laid out: several screens full.
const maxShownBytes = 16 << 10

// Shorten takes the middle out of a text that is too long to read, and says so in its place.
func Shorten(s string) string {
	if len(s) <= maxShownBytes {
		return s
	}
	return Elide(s, maxShownBytes/2, maxShownBytes/2)
}

// Elide keeps about the first head and the last tail bytes of s, and counts the rest.
func Elide(s string, head, tail int) string {
	from, to := min(head, len(s)), max(len(s)-tail, 0)
	for from > 0 && from < len(s) && !utf8.RuneStart(s[from]) {
		from--
	}
	for to < len(s) && !utf8.RuneStart(s[to]) {
		to++
	}
	const worthwhile = 40
	if to-from < worthwhile {
		return s
	}
	return s[:from] + "…(" + english.Count(utf8.RuneCountInString(s[from:to]), "character") + ")…" + s[to:]
}
