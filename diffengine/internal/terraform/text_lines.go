package terraform

import (
	"slices"
	"strconv"
	"strings"

	"example.com/settle/internal/base/affix"
)

// lines is a place in a text. Copy it to look ahead.
type lines struct {
	*pool
	offset int // in lines
}

// pool holds each distinct line once. A plan repeats most of its lines, and they stay in memory for as
// long as the review does.
type pool struct {
	distinct []string
	order    []uint32
}

func linesOf(whole string) lines {
	t := &pool{order: make([]uint32, 0, strings.Count(whole, "\n")+1)}
	numbers := map[string]uint32{}
	for line := range strings.Lines(whole) {
		line = strings.TrimSuffix(line, "\n")
		number, seen := numbers[line]
		if !seen {
			number = uint32(len(t.distinct))
			numbers[line], t.distinct = number, append(t.distinct, strings.Clone(line))
		}
		t.order = append(t.order, number)
	}
	return lines{pool: t}
}

// with returns the start of a copy that has one more line at an offset.
func (l *lines) with(offset int, line string) lines {
	order := slices.Insert(slices.Clone(l.order), offset, uint32(len(l.distinct)))
	return lines{pool: &pool{append(slices.Clip(l.distinct), line), order}}
}

func (l *lines) more() bool { return l.offset < len(l.order) }

// next returns the next line, or "" at the end.
func (l *lines) next() string {
	if !l.more() {
		return ""
	}
	l.offset++
	return l.distinct[l.order[l.offset-1]]
}

// marker is the sign in front of a line of a plan.
type marker uint8

const (
	unmarked marker = iota
	added
	removed
	updated
	replaced
	reading
	forgetting
)

// cutMarker splits a line into its marker and its trimmed text. Indentation means nothing, since
// pastes lose it and Atlantis moves markers to the first column, writing ! for ~. Other tools copy
// them there, so a marker may be doubled.
func cutMarker(line string) (marker, string) {
	m, text := cutOneMarker(line)
	if m != unmarked && !isBlank(line[0]) {
		if again, rest := cutOneMarker(text); again == m {
			return m, rest
		}
	}
	return m, text
}

func cutOneMarker(line string) (marker, string) {
	line = trim(line)
	var m marker
	width := 1
	switch {
	case len(line) < 3:
		return unmarked, line
	case line[0] == '+' || line[0] == '-' || line[0] == '.':
		switch {
		case line[1] == '/':
			m, width = replaced, 3
		case line[0] == '+':
			m = added
		case line[0] == '-':
			m = removed
		default:
			m = forgetting
		}
	case line[0] == '~' || line[0] == '!':
		m = updated
	case line[0] == '<' && line[1] == '=':
		m, width = reading, 2
	}
	if m == unmarked || len(line) == width || !isBlank(line[width]) {
		return unmarked, line
	}
	return m, trim(line[width:])
}

func trim(text string) string {
	text = text[indentOf(text):]
	for text != "" && isBlank(text[len(text)-1]) {
		text = text[:len(text)-1]
	}
	return text
}

func indentOf(line string) int {
	n := 0
	for n < len(line) && isBlank(line[n]) {
		n++
	}
	return n
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// isElision reports whether a line stands for others that were left out by hand, as "[...]" does.
func isElision(text string) bool {
	return strings.Trim(text, ".…[]()<> ") == "" && (strings.Contains(text, "..") || strings.Contains(text, "…"))
}

// cutQuoted reads the quoted string at the start of text. The engines quote as Go does.
func cutQuoted(text string) (content, rest string, ok bool) {
	n := affix.QuotedLength(text)
	if n == 0 {
		return "", text, false
	}
	if strings.IndexByte(text[:n], '\\') < 0 {
		return text[1 : n-1], text[n:], true
	}
	content, err := strconv.Unquote(text[:n])
	return content, text[n:], err == nil
}
