package pulumi

import (
	"strings"

	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/internal/base/affix"
)

// The marks in front of a member.
const (
	unchanged = ' '
	added     = '+'
	removed   = '-'
	updated   = '~'
)

// shape is how a member's value is printed.
type shape uint8

const (
	scalar shape = iota
	object
	list
	lineDiff // a text of several lines, of which only those near a change are shown
	opaque   // an asset, an archive, or a value that is hidden or unreadable
)

// member is a printed property or list item. A line with "old => new" makes two.
type member struct {
	key   string
	mark  byte
	shape shape
	// text is a scalar as printed, what is shown of an opaque value, or for a container that
	// stands for a document, "json", "yaml" or "json => yaml".
	text    string
	end     int  // index of the member that follows this one's descendants
	damaged bool // a line inside it could not be read, or its end is missing
}

// body parses the lines under a resource's header. It goes by brackets, so that it needs no
// indentation, and keeps members in one flat list that is used again for the next resource.
type body struct {
	members []member
	open    []int // the containers that have not been closed
	closed  int   // the member that was finished last
	tooDeep bool

	// Lines that follow the start of a line diff or of an asset's text are not properties.
	rawIndent int // of the key that they belong to, or -1
	rawBraces int // left open by an asset
}

func (b *body) reset() {
	b.members, b.open, b.closed, b.rawIndent = b.members[:0], b.open[:0], -1, -1
}

// cutMark splits a line into its mark and the rest, and gives the column at which the rest starts.
// Tools that post a diff as a comment move marks to the margin and write ! for ~.
// Others copy them there, so a mark may be doubled.
func cutMark(line string) (mark byte, rest string, column int) {
	mark, rest, column = cutOneMark(line)
	if mark != unchanged && line[0] != ' ' && column > len("~ ") {
		if again, after, _ := cutOneMark(rest); again == mark && after != "" {
			return mark, after, len(line) - len(after)
		}
	}
	return mark, rest, column
}

func cutOneMark(line string) (mark byte, rest string, column int) {
	mark, rest = unchanged, trimIndent(line)
	if rest != "" && (len(rest) == 1 || rest[1] == ' ') {
		switch rest[0] {
		case added, removed, updated:
			mark, rest = rest[0], trimIndent(rest[1:])
		case '!':
			mark, rest = updated, trimIndent(rest[1:])
		}
	}
	return mark, rest, len(line) - len(rest)
}

func trimIndent(line string) string {
	for len(line) >= 4 && line[:4] == "    " {
		line = line[4:]
	}
	for line != "" && (line[0] == ' ' || line[0] == '\t') {
		line = line[1:]
	}
	return line
}

// read takes a line without trailing spaces and reports whether it is a part of the body.
func (b *body) read(line string) bool {
	mark, rest, column := cutMark(line)
	if b.rawIndent >= 0 && b.readRaw(mark, rest, column) {
		return true
	}
	switch {
	case rest == "":
		return mark == unchanged
	case rest == "}" || rest == "]":
		return b.close(rest[0])
	case strings.HasPrefix(rest, "=> ") && b.closed >= 0 && b.members[b.closed].mark == updated:
		// A document that becomes a secret or unknown is printed whole before the arrow.
		old := b.closed
		if !b.value(b.members[old].key, added, rest[len("=> "):], column) {
			return false
		}
		b.members[old].mark = removed
		return true
	}
	return b.property(mark, rest, column)
}

func (b *body) property(mark byte, text string, column int) bool {
	const mostColons = 8 // that a key is searched through
	for from, tries := 0, 0; tries < mostColons; tries++ {
		at := strings.IndexByte(text[from:], ':')
		if at < 0 {
			break
		}
		key, value := strings.TrimRight(text[:from+at], " "), text[from+at+1:]
		if len(b.open) == 0 && !isPropertyName(key) {
			return false
		}
		if value == "" && mark == updated {
			b.startRaw(member{key: key, mark: mark, shape: lineDiff}, column)
			return true
		}
		if value != "" && value[0] == ' ' && b.value(key, mark, value[1:], column) {
			return true
		}
		from += at + 1
	}
	if path, ok := strings.CutSuffix(text, " (hidden)"); ok && mark == updated {
		b.add(member{key: rootOf(path), mark: mark, shape: opaque})
		return true
	}
	return false
}

func isPropertyName(key string) bool {
	if key == "" || strings.IndexByte(key, ' ') >= 0 {
		return false
	}
	c := key[0]
	return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c == '$' || c == '@' || '0' <= c && c <= '9'
}

// value adds the member or members that text prints, or none if it is no value.
func (b *body) value(key string, mark byte, text string, column int) bool {
	if n := scalarLength(text); n == len(text) && n > 0 {
		if mark == updated && text != masked {
			return false // the arrow and the new value are missing
		}
		b.add(member{key: key, mark: mark, text: text})
		return true
	} else if next, changed := strings.CutPrefix(text[n:], " => "); n > 0 {
		if !changed || mark == added {
			return false
		}
		b.add(member{key: key, mark: removed, text: text[:n]})
		if !b.value(key, added, next, column) {
			b.members = b.members[:len(b.members)-1]
			b.closed = -1
			return false
		}
		return true
	}
	m := member{key: key, mark: mark}
	if inner, ok := strings.CutPrefix(text, "("); ok {
		m.text, text, _ = strings.Cut(inner, ") ")
		if !strings.HasPrefix(m.text, "json") && !strings.HasPrefix(m.text, "yaml") {
			return false
		}
	}
	switch {
	case text == "{" || text == "{}":
		m.shape = object
	case text == "[" || text == "[]":
		m.shape = list
	case strings.HasPrefix(text, "asset(") || strings.HasPrefix(text, "archive("):
		m.shape = opaque
		m.text, _, _ = strings.Cut(text, " {")
		if b.rawBraces = braceBalance(text); b.rawBraces > 0 {
			b.startRaw(m, column)
			return true
		}
	default:
		return false
	}
	b.add(m)
	if len(text) == 1 {
		if len(b.open) == jsonscan.MaxDepth {
			b.tooDeep = true
			return false
		}
		b.open = append(b.open, len(b.members)-1)
	}
	return true
}

// scalarLength returns the length of the scalar that text starts with, or 0.
func scalarLength(text string) int {
	if text == "" || text[0] == '"' {
		return affix.QuotedLength(text)
	}
	word, _, _ := strings.Cut(text, " ")
	if isBytes(word) {
		return len(word)
	}
	switch word {
	case "true", "false", "<null>", masked, "[unknown]", "undefined":
		return len(word)
	}
	if (strings.HasPrefix(word, "output<") || strings.HasPrefix(word, "computed<")) && strings.HasSuffix(word, ">") || isNumber(word) {
		return len(word)
	}
	return 0
}

func isNumber(word string) bool {
	digits := strings.TrimPrefix(word, "-")
	return digits != "" && '0' <= digits[0] && digits[0] <= '9' && strings.Trim(digits, "0123456789.e+-") == ""
}

func (b *body) add(m member) {
	b.closed = len(b.members)
	m.end = b.closed + 1
	b.members = append(b.members, m)
}

func (b *body) close(bracket byte) bool {
	if len(b.open) == 0 {
		return false
	}
	at := b.open[len(b.open)-1]
	if (b.members[at].shape == list) != (bracket == ']') {
		return false
	}
	b.members[at].end, b.closed, b.open = len(b.members), at, b.open[:len(b.open)-1]
	return true
}

// skip notes a line that could not be read. If it starts like a change, its property is kept.
func (b *body) skip(line string) {
	for _, at := range b.open {
		b.members[at].damaged = true
	}
	mark, rest, _ := cutMark(line)
	key, _, found := strings.Cut(rest, ": ")
	if key = strings.TrimRight(key, " "); found && mark != unchanged && isPropertyName(key) && !strings.Contains(key, ":") {
		b.add(member{key: key, mark: mark, shape: opaque})
	}
}

// finish closes what is still open, and reports whether all was closed already.
func (b *body) finish() bool {
	for _, at := range b.open {
		b.members[at].end, b.members[at].damaged = len(b.members), true
	}
	return len(b.open) == 0
}

// maskedChanges counts the changes that read the same on both sides because a log has masked them.
func (b *body) maskedChanges() (count int) {
	for i := 1; i < len(b.members); i++ {
		old, next := &b.members[i-1], &b.members[i]
		if old.mark == removed && next.mark == added && old.key == next.key && old.text == next.text && strings.Contains(old.text, "***") {
			count++
		}
	}
	return count
}

func (b *body) startRaw(m member, column int) {
	b.add(m)
	b.rawIndent = column
}

// readRaw takes a line of a line diff or of an asset, and reports false for the first that is not.
func (b *body) readRaw(mark byte, text string, column int) bool {
	owner := &b.members[b.closed]
	indented := b.rawIndent > len("~ ")
	switch {
	case text == "":
		return true
	case owner.shape == opaque && indented && column <= b.rawIndent:
		b.rawIndent = -1
		return text == "}"
	case owner.shape == opaque && (indented || !startsSection(text)):
		if b.rawBraces += braceBalance(text); !indented && b.rawBraces <= 0 {
			b.rawIndent = -1
		}
		return true
	case indented && column > b.rawIndent && !isHeader(text) || !indented && !b.endsFlatText(mark, text):
		b.members = append(b.members, member{mark: mark, text: text, end: len(b.members) + 1})
		b.members[b.closed].end = len(b.members)
		return true
	}
	b.rawIndent = -1
	return false
}

// endsFlatText guesses where a line diff ends when indentation is lost. A line that may be a
// property counts as one, so that no change hides in the text of another.
func (b *body) endsFlatText(mark byte, text string) bool {
	if startsSection(text) || len(b.open) > 0 && (text == "}" || text == "]") {
		return true
	}
	trial := body{open: b.open[:len(b.open):len(b.open)]}
	return mark != unchanged && trial.property(mark, text, 0)
}

func braceBalance(text string) int { return strings.Count(text, "{") - strings.Count(text, "}") }
