package jsonscan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
)

// The causes of an Error that callers tell apart.
var (
	ErrCutOff     = errors.New("the JSON is cut off")
	ErrLargeValue = fmt.Errorf("one value in the JSON is larger than the limit of %d MiB", maxValue>>20)
	ErrTooMuch    = fmt.Errorf("its values take more memory than the limit of %d GiB", maxKept>>30)
	ErrTooDeep    = fmt.Errorf("the JSON is nested more than %d levels deep", MaxDepth)
)

// Error is a fault in the JSON. Errors of the underlying reader are returned as they are.
type Error struct {
	Line   int
	Offset int64
	Cause  error
}

func (e *Error) Error() string {
	if e.Line == 1 {
		return fmt.Sprintf("%v at byte %d", e.Cause, e.Offset)
	}
	return fmt.Sprintf("%v at line %d", e.Cause, e.Line)
}

func (e *Error) Unwrap() error { return e.Cause }

func (s *Scanner) errorAt(index int, cause error) error {
	if errors.Is(cause, ErrCutOff) && s.readErr != nil && !errors.Is(s.readErr, io.EOF) {
		return s.readErr
	}
	line := 1 + s.lines + bytes.Count(s.window[:index], []byte("\n"))
	return &Error{Line: line, Offset: s.dropped + int64(index), Cause: cause}
}

func (s *Scanner) expected(what string) error {
	if s.next == len(s.window) {
		return s.errorAt(s.next, ErrCutOff)
	}
	return s.errorAt(s.next, errors.New("the JSON should have "+what))
}

// malformed explains why the next value cannot be read, without quoting it: it may be a secret.
func (s *Scanner) malformed() error {
	err := fault(s.window[s.next:])
	syntax, found := errors.AsType[*json.SyntaxError](err)
	switch {
	case errors.Is(err, ErrCutOff):
		return s.errorAt(len(s.window), ErrCutOff)
	case !found:
		return s.errorAt(s.next, errMalformed)
	case strings.Contains(syntax.Error(), "max depth"):
		return s.errorAt(s.next, ErrTooDeep)
	default:
		return s.errorAt(min(s.next+max(int(syntax.Offset)-1, 0), len(s.window)), errMalformed)
	}
}

var errMalformed = errors.New("the JSON is malformed")

// fault asks the standard decoder, which is slow but tells the place, what is wrong with a value.
func fault(text []byte) error {
	err := json.NewDecoder(bytes.NewReader(bytes.TrimRight(text, "\r\n"))).Decode(new(json.RawMessage))
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCutOff
	}
	return err
}
