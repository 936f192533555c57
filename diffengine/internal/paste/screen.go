package paste

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxColumn bounds how far a control sequence can move the cursor to the right.
const maxColumn = 1000

// screen replays a terminal capture, so that only the last drawing of each row is left.
// It never wraps lines.
type screen struct {
	rows []Line
	// live is set by the first control sequence other than colour. Until then a carriage return
	// inside a line is taken for part of a value.
	live bool
	up   int // how many rows the cursor is above the first unused one

	cells  []rune // the cursor's row, once loaded
	loaded bool
	column int
	number int // of the input line being replayed
}

// scroll forgets the first n rows.
func (s *screen) scroll(n int) {
	s.rows = s.rows[:copy(s.rows, s.rows[n:])]
	s.up = min(s.up, len(s.rows))
}

// write replays one line of the input and its line feed.
func (s *screen) write(text string, number int) {
	text = Uncolour(text)
	controls := strings.IndexByte(text, escape) >= 0
	s.live = s.live || controls
	if !s.live || s.up == 0 && !controls && !strings.ContainsAny(text, "\r\b") {
		s.rows = append(s.rows, Line{Text: text, Number: number})
		return
	}
	s.column, s.number = 0, number
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		text = text[size:]
		switch r {
		case escape:
			text = s.control(text)
		case '\r':
			s.column = 0
		case '\b':
			s.column = max(s.column-1, 0)
		default:
			s.put(r)
		}
	}
	s.load()
	s.move(1)
}

func (s *screen) load() {
	if s.loaded {
		return
	}
	if s.up == 0 {
		s.rows, s.up = append(s.rows, Line{}), 1
	}
	s.cells, s.loaded = s.cells[:0], true
	// No terminal redraws a row this long, and loading it again and again would take quadratic time.
	if text := s.rows[len(s.rows)-s.up].Text; len(text) <= 16*maxColumn {
		s.cells = append(s.cells, []rune(text)...)
	}
}

func (s *screen) put(r rune) {
	s.load()
	for len(s.cells) <= s.column {
		s.cells = append(s.cells, ' ')
	}
	s.cells[s.column] = r
	s.column++
}

// move takes the cursor down by n rows, or up if n is negative.
func (s *screen) move(n int) {
	if s.loaded {
		s.rows[len(s.rows)-s.up] = Line{Text: string(s.cells), Number: s.number}
		s.loaded = false
	}
	s.up = min(max(s.up-n, 0), len(s.rows), screenHeight)
	s.column = min(s.column, maxColumn)
}

// control carries out the sequence that follows an escape character and returns the rest of text.
func (s *screen) control(text string) string {
	switch {
	case text == "":
		return ""
	case text[0] == '[':
		end := 1
		for end < len(text) && text[end] >= ' ' && text[end] < '@' {
			end++
		}
		if end == len(text) {
			return ""
		}
		n, _ := strconv.Atoi(text[1:end]) // a missing number means 0
		s.command(text[end], min(max(n, 0), maxColumn))
		return text[end+1:]
	case strings.IndexByte("]P_^", text[0]) >= 0: // a title, link or query, ended by a bell or by ESC \
		if end := strings.IndexAny(text, "\a\x1b"); end >= 0 {
			return strings.TrimPrefix(text[end:], "\a")
		}
		return ""
	case text[0] == '(' || text[0] == ')':
		return text[min(2, len(text)):]
	default:
		return text[1:]
	}
}

func (s *screen) command(letter byte, n int) {
	steps := max(n, 1)
	switch letter {
	case 'A':
		s.move(-steps)
	case 'B':
		s.move(steps)
	case 'C':
		s.column = max(s.column, min(s.column+steps, maxColumn))
	case 'D':
		s.column = max(s.column-steps, 0)
	case 'E':
		s.move(steps)
		s.column = 0
	case 'F':
		s.move(-steps)
		s.column = 0
	case 'G':
		s.column = steps - 1
	case 'K':
		s.erase(n)
	case 'J':
		if n == 0 {
			s.erase(0)
			s.rows, s.up = s.rows[:len(s.rows)-s.up+1], 1
		}
	}
}

// erase clears the row from the cursor on (0) or whole (2).
func (s *screen) erase(mode int) {
	s.load()
	switch mode {
	case 0:
		s.cells = s.cells[:min(s.column, len(s.cells))]
	case 2:
		s.cells, s.column = s.cells[:0], min(s.column, maxColumn)
	}
}
