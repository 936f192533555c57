// Package jsonscan reads large JSON inputs. A Scanner streams through the outer levels and skips
// what its caller does not ask for; the values that are asked for come out as Raw, checked text
// that can be compared as it is and decoded later or never.
package jsonscan

import (
	"bytes"
	"errors"
	"io"
	"strings"

	"github.com/go-faster/jx"
)

// The limits. A value's weight is its length, plus memberWeight for each member, which is what
// decoding it costs.
const (
	MaxDepth     = 500       // how deeply a value may be nested
	maxValue     = 128 << 20 // the weight of one value
	maxKept      = 1 << 30   // of all the values that are read rather than skipped
	memberWeight = 32
)

// Window is how many bytes a Scanner asks for at a time, unless a value is longer.
const Window = 512 << 10

const (
	firstWindow = 2 << 10
	maxKeys     = 1024 // distinct keys that a Scanner remembers
)

// Scanner reads JSON from a stream. After an error it must not be used again.
type Scanner struct {
	source  io.Reader
	readErr error
	window  []byte // window[next:] is unread
	next    int
	dropped int64 // bytes that came before the window
	lines   int   // line ends among them
	depth   int
	kept    int64
	prose   strings.Builder
	checker jx.Decoder
	keys    map[string]string
}

// New returns a Scanner that reads from r.
func New(r io.Reader) *Scanner {
	return &Scanner{source: r, keys: map[string]string{}}
}

// Peek returns the first byte of the next value, or 0 at the end of the input.
func (s *Scanner) Peek() byte {
	for {
		for ; s.next < len(s.window); s.next++ {
			if c := s.window[s.next]; !isSpace(c) {
				return c
			}
		}
		if !s.fill() {
			return 0
		}
	}
}

// Object calls member for each member of the next value, which must be an object or null.
// A value that member leaves unread is skipped.
func (s *Scanner) Object(member func(key string) error) error {
	return s.container('{', '}', "an object", func() error {
		key, err := s.key()
		if err != nil {
			return err
		}
		start := s.mark()
		return s.finish(start, member(key))
	})
}

// Array calls item for each item of the next value, which must be an array or null.
// An item that is left unread is skipped.
func (s *Scanner) Array(item func() error) error {
	return s.container('[', ']', "a list", func() error {
		start := s.mark()
		return s.finish(start, item())
	})
}

// Each passes the items of the next value, which must be an array or null, to item.
func (s *Scanner) Each(item func(Raw)) error {
	return s.Array(func() error {
		raw, err := s.Raw()
		if err == nil {
			item(raw)
		}
		return err
	})
}

// Raw returns the next value.
func (s *Scanner) Raw() (Raw, error) {
	text, err := s.value()
	if err != nil {
		return "", err
	}
	weight := int64(len(text) + memberWeight*bytes.Count(text, []byte(",")))
	if s.kept += weight; weight > maxValue {
		return "", s.errorAt(s.next-len(text), ErrLargeValue)
	} else if s.kept > maxKept {
		return "", ErrTooMuch
	}
	raw := Raw(text)
	if raw.deeperThan(MaxDepth) {
		return "", s.errorAt(s.next-len(text), ErrTooDeep)
	}
	return raw, nil
}

// Into stores the next value in target.
func (s *Scanner) Into(target *Raw) (err error) {
	*target, err = s.Raw()
	return err
}

// Skip passes over the next value without holding all of it in memory.
func (s *Scanner) Skip() error {
	first := s.Peek()
	if first != '{' && first != '[' {
		_, err := s.value()
		return err
	}
	if n, err := s.measure(); err == nil {
		s.next += n
		return nil
	}
	if first == '{' {
		return s.Object(func(string) error { return nil })
	}
	return s.Array(func() error { return nil })
}

// Documents calls document for each top-level object, or list of objects, up to the end of the
// input. A document that is left unread is skipped. Lines of other text, such as log lines, are
// passed to text, which may be nil.
func (s *Scanner) Documents(document func() error, text func(line string)) error {
	for from := s.Offset(); s.Peek() != 0 || s.next < len(s.window); from = s.Offset() {
		blank := string(s.window[max(from-s.dropped, 0):s.next])
		for len(s.window)-s.next < startLength && s.fill() {
		}
		if !Starts(s.window[s.next:]) {
			line := string(s.line())
			if s.prose.WriteString(blank + line + "\n"); s.prose.Len() > maxValue {
				return ErrTooMuch
			}
			if text != nil {
				text(line)
			}
			continue
		}
		start := s.mark()
		if err := s.finish(start, document()); err != nil {
			return err
		}
	}
	if errors.Is(s.readErr, io.EOF) {
		return nil
	}
	return s.readErr
}

// Prose returns the text that Documents has found between documents.
func (s *Scanner) Prose() string { return s.prose.String() }

// startLength is enough bytes for Starts to judge by.
const startLength = 256

// Starts reports whether text begins like an object with members, or a list of such objects.
func Starts[T string | []byte](text T) bool {
	want := `{"`
	for i := range len(text) {
		switch c := text[i]; {
		case isSpace(c):
		case i == 0 && c == '[':
		case c != want[0]:
			return false
		case len(want) == 1:
			return true
		default:
			want = want[1:]
		}
	}
	return false
}

func (s *Scanner) line() []byte {
	for {
		rest := s.window[s.next:]
		if end := bytes.IndexByte(rest, '\n'); end >= 0 {
			s.next += end + 1
			return bytes.TrimSuffix(rest[:end], []byte("\r"))
		}
		if !s.fill() {
			rest, s.next = s.window[s.next:], len(s.window)
			return rest
		}
	}
}

// mark returns the offset of the next value.
func (s *Scanner) mark() int64 {
	s.Peek()
	return s.Offset()
}

// finish skips the value at start if a callback, which returned err, has left it unread.
func (s *Scanner) finish(start int64, err error) error {
	if err == nil && s.Offset() == start {
		return s.Skip()
	}
	return err
}

func (s *Scanner) container(opening, closing byte, name string, element func() error) error {
	if s.Peek() == 'n' {
		return s.Skip()
	}
	if !s.take(opening) {
		return s.expected(name)
	}
	if s.depth++; s.depth > MaxDepth {
		return s.errorAt(s.next, ErrTooDeep)
	}
	for first := true; !s.take(closing); first = false {
		if !first && !s.take(',') {
			return s.expected("a comma or " + string(closing))
		}
		if err := element(); err != nil {
			return err
		}
	}
	s.depth--
	return nil
}

func (s *Scanner) take(c byte) bool {
	if s.Peek() != c {
		return false
	}
	s.next++
	return true
}

func (s *Scanner) key() (string, error) {
	if s.Peek() != '"' {
		return "", s.expected("a key in quotes")
	}
	// What reads like a remembered key has been checked before.
	unread := s.window[s.next:]
	length := bytes.IndexByte(unread[1:], '"') + 2
	key, seen := s.keys[string(unread[:length])]
	if seen {
		s.next += length
	} else {
		quoted, err := s.value()
		if err != nil {
			return "", err
		}
		key = Raw(quoted).Text()
		if len(s.keys) < maxKeys {
			s.keys[string(quoted)] = key
		}
	}
	if !s.take(':') {
		return "", s.expected("a colon")
	}
	return key, nil
}

// value reads the next value whole. The result is good until the window is next filled.
func (s *Scanner) value() ([]byte, error) {
	s.Peek()
	for {
		n, err := s.measure()
		// A number that ends with the window may go on, and a word that does may look misspelled.
		if err == nil && (s.next+n < len(s.window) || s.readErr != nil) {
			s.next += n
			return s.window[s.next-n : s.next], nil
		}
		if err != nil && (s.readErr != nil || !mayGoOn(err, s.window[s.next:])) {
			return nil, s.malformed()
		}
		s.fill()
	}
}

func mayGoOn(err error, text []byte) bool {
	return errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(fault(text), ErrCutOff)
}

// measure checks the value at the start of the unread window and returns its length.
func (s *Scanner) measure() (int, error) {
	s.checker.ResetBytes(s.window[s.next:])
	raw, err := s.checker.Raw()
	return len(raw), err
}

// fill reads more input and reports whether there was any. It at least doubles the unread part,
// so that measuring a long value again and again stays linear.
func (s *Scanner) fill() bool {
	if s.readErr != nil {
		return false
	}
	unread := s.window[s.next:]
	if len(unread) >= maxValue {
		s.readErr = s.errorAt(s.next, ErrLargeValue)
		return false
	}
	s.dropped += int64(s.next)
	s.lines += bytes.Count(s.window[:s.next], []byte("\n"))
	buffer := s.window[:cap(s.window)]
	if size := max(firstWindow, min(4*len(buffer), Window), 2*len(unread)); size > len(buffer) {
		buffer = make([]byte, size)
	}
	end := copy(buffer, unread)
	for end < len(buffer) && s.readErr == nil {
		var n int
		n, s.readErr = s.source.Read(buffer[end:])
		end += n
	}
	s.window, s.next = buffer[:end], 0
	return end > len(unread)
}

func isSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t') }

// Offset returns how many bytes of the input have been passed.
func (s *Scanner) Offset() int64 { return s.dropped + int64(s.next) }
