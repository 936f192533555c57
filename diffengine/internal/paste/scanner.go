// Package paste undoes what terminals, CI systems, shells and web pages do to an engine's output,
// so that every reader sees the lines as the engine printed them.
package paste

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// MaxLine is the length in bytes of the longest line that a Scanner reads.
const MaxLine = 64 << 20

// ErrLongLine is wrapped by the error of a Scanner that met a line longer than MaxLine.
var ErrLongLine = errors.New("longer than the limit of 64 MiB")

const (
	firstChunk = 16 << 10
	fullChunk  = 256 << 10
	// screenHeight is how many lines are held back because a terminal capture may still redraw them.
	screenHeight = 500
)

// Line is one cleaned line.
type Line struct {
	Text   string // without its line end; indentation and trailing spaces are kept
	Number int    // in the input, from 1
	// Unit is the Terragrunt unit or CI job that printed the line, if a prefix named it. Lines of
	// different units may be interleaved.
	Unit string
}

// Scanner yields the lines of a text, cleaned of colour, redraws, log prefixes, markdown fences and
// quote marks, non-breaking spaces and garbled box drawing. Prose around the output is left in.
type Scanner struct {
	source io.Reader
	buffer []byte // read, and not yet a whole line
	done   bool
	err    error

	screen   screen
	next     int // the first row of the screen that has not been yielded
	count    int // lines read
	repair   repairer
	prefixes prefixes
	line     Line
	garbled  bool
}

// NewScanner returns a Scanner of r, which must be UTF-8.
func NewScanner(r io.Reader) *Scanner {
	return &Scanner{source: r, buffer: make([]byte, 0, firstChunk)}
}

// Scan advances to the next line. It returns false at the end of the input or on an error.
func (s *Scanner) Scan() bool {
	for {
		for !s.done && len(s.screen.rows)-s.next <= screenHeight {
			s.fill()
		}
		if s.next == len(s.screen.rows) {
			return false
		}
		s.line = s.screen.rows[s.next]
		s.next++
		if s.repair.needed() {
			s.line.Text = s.repair.line(s.line.Text)
		}
		if !s.prefixes.strip(&s.line) {
			continue
		}
		if text, mended := redraw(s.line.Text); mended && !s.prefixes.inHeredoc {
			s.line.Text, s.garbled = text, true
		}
		return true
	}
}

// Line returns the current line. Its text stays valid after later calls of Scan.
func (s *Scanner) Line() Line { return s.line }

// Garbled reports whether box drawing has been mended, in which case other letters outside ASCII are garbled too.
func (s *Scanner) Garbled() bool { return s.garbled }

// Err returns the error that ended the scan early, if any.
func (s *Scanner) Err() error { return s.err }

// fill reads one chunk and puts its whole lines on the screen.
func (s *Scanner) fill() {
	s.screen.scroll(s.next)
	s.next = 0
	held := len(s.buffer)
	n, err := readFull(s.source, s.buffer[held:cap(s.buffer)])
	s.buffer = s.buffer[:held+n]
	end := bytes.LastIndexByte(s.buffer, '\n') + 1
	if end == 0 && s.count == 0 && bytes.IndexByte(s.buffer, escape) < 0 && bytes.Count(s.buffer, []byte{'\r'}) > 1 {
		s.source = carriageReturns{s.source}
		toLineFeeds(s.buffer)
		end = bytes.LastIndexByte(s.buffer, '\n') + 1
	}
	switch {
	case errors.Is(err, io.EOF):
		s.done, end = true, len(s.buffer)
	case err != nil:
		s.done, s.err = true, err
	case end == 0 && len(s.buffer) > MaxLine:
		s.done, s.err = true, fmt.Errorf("line %d is %w", s.count+1, ErrLongLine)
	}
	s.split(string(s.buffer[:end]))
	s.buffer = s.buffer[:copy(s.buffer, s.buffer[end:])]
	if size := cap(s.buffer); !s.done && (size < fullChunk || len(s.buffer) > size/2) {
		s.buffer = slices.Grow(s.buffer, min(2*size, MaxLine+1)-len(s.buffer))
	}
}

func (s *Scanner) split(chunk string) {
	s.repair.inspect(chunk)
	plain := strings.IndexByte(chunk, escape) < 0 && !strings.Contains(chunk, tagOpening)
	for chunk != "" {
		var text string
		text, chunk, _ = strings.Cut(chunk, "\n")
		for text != "" && text[len(text)-1] == '\r' {
			text = text[:len(text)-1]
		}
		s.count++
		if plain && !s.screen.live {
			s.screen.rows = append(s.screen.rows, Line{Text: text, Number: s.count})
		} else {
			s.screen.write(text, s.count)
		}
	}
}

// carriageReturns reads a text whose lines end in a carriage return alone.
type carriageReturns struct{ io.Reader }

func (c carriageReturns) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	toLineFeeds(p[:n])
	return n, err
}

func toLineFeeds(text []byte) {
	for i, b := range text {
		if b == '\r' {
			text[i] = '\n'
		}
	}
}

// readFull fills p or returns the error of r. Unlike io.ReadFull it keeps the plain end of the input
// apart from a source that was cut short.
func readFull(r io.Reader, p []byte) (filled int, err error) {
	for filled < len(p) && err == nil {
		var n int
		n, err = r.Read(p[filled:])
		filled += n
	}
	return filled, err
}
