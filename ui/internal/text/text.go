// Package text lays out styled text in terminal cells. A Line can only be made from escaped
// text, so nothing that reaches the screen through this package can steer the terminal.
package text

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"example.com/settle/internal/base/printable"
)

// Role says what a piece of text is. A Painter gives each role its look.
type Role uint8

// The roles.
const (
	Plain Role = iota
	Strong
	Muted
	Border
	Accent
	Danger
	Caution
	Good
	Alarm // a banner
	Caret // the cell at which typing goes in
	Added
	Removed
	AddedWord
	RemovedWord
	Keyword
	String
	Number
	Comment
	Property
	roleCount
)

type span struct {
	text string
	role Role
}

// Line is styled text without line breaks.
type Line []span

// Of returns s in this role, with its control characters escaped.
func (r Role) Of(s string) Line {
	if s == "" {
		return nil
	}
	return Line{{printable.Line(s), r}}
}

// Sprintf is Of for formatted text.
func (r Role) Sprintf(format string, args ...any) Line { return r.Of(fmt.Sprintf(format, args...)) }

// Join puts lines end to end.
func Join(parts ...Line) Line { return slices.Concat(parts...) }

// Space returns n blank cells.
func Space(n int) Line { return Plain.Of(strings.Repeat(" ", max(n, 0))) }

// String returns the text without its styles.
func (l Line) String() string {
	var out strings.Builder
	for _, s := range l {
		out.WriteString(s.text)
	}
	return out.String()
}

// Width returns the number of cells that l takes.
func (l Line) Width() int {
	width := 0
	for _, s := range l {
		if !isASCII(s.text) {
			return ansi.StringWidth(l.String())
		}
		width += len(s.text)
	}
	return width
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// slice returns the part of l between two byte offsets of its String.
func (l Line) slice(from, to int) Line {
	var part Line
	for _, s := range l {
		if to <= 0 {
			break
		}
		if from < len(s.text) {
			part = append(part, span{s.text[max(from, 0):min(to, len(s.text))], s.role})
		}
		from, to = from-len(s.text), to-len(s.text)
	}
	return part
}

// fitting returns the length in bytes of the longest start of s that takes at most width cells.
func fitting(s string, width int) int {
	if ahead := min(max(width+1, 0), len(s)); isASCII(s[:ahead]) { // the cell after may hold a combining mark
		return min(max(width, 0), len(s))
	}
	end := 0
	for end < len(s) {
		cluster, cells := ansi.FirstGraphemeCluster(s[end:], ansi.GraphemeWidth)
		if width -= cells; width < 0 {
			break
		}
		end += len(cluster)
	}
	return end
}

// Clip shortens l to width cells, ending it with an ellipsis if it was longer.
func (l Line) Clip(width int) Line {
	s := l.String()
	switch {
	case width <= 0:
		return nil
	case fitting(s, width) == len(s):
		return l
	default:
		return Join(l.slice(0, fitting(s, width-1)), Muted.Of("…"))
	}
}

// ClipStart is like Clip, but keeps the end.
func (l Line) ClipStart(width int) Line {
	s := l.String()
	excess := ansi.StringWidth(s) - width
	if excess <= 0 || width <= 0 {
		return l.Clip(width)
	}
	rest := l.slice(fitting(s, excess+1), len(s))
	if rest.Width() >= width { // a wide character lay across the cut
		rest = l.slice(fitting(s, excess+2), len(s))
	}
	return Join(Muted.Of("…"), rest)
}

// ClipMiddle is like Clip, but keeps both ends, as long names tend to differ in their last part.
func (l Line) ClipMiddle(width int) Line { return l.ClipBefore(0, width) }

// ClipBefore is like ClipMiddle, but keeps the last tail cells too if they fit beside a little of the start.
func (l Line) ClipBefore(tail, width int) Line {
	if width <= 0 || l.Width() <= width {
		return l.Clip(width)
	}
	const leastStart = 4
	start := l.slice(0, fitting(l.String(), min(width/2, max(width-tail-1, leastStart))))
	return Join(start, l.ClipStart(width-start.Width()))
}

// Fit clips or pads l to exactly width cells.
func (l Line) Fit(width int) Line {
	l = l.Clip(width)
	return Join(l, Space(width-l.Width()))
}

// Spread puts left and right at the two ends of width cells. Left gives way if they do not fit.
func Spread(left, right Line, width int) Line {
	right = right.Clip(width)
	return Join(left.Fit(width-right.Width()), right)
}

// Skip returns l without its first cells.
func (l Line) Skip(cells int) Line {
	s := l.String()
	return l.slice(fitting(s, cells), len(s))
}
