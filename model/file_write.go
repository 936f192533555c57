package model

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The key that marks a review file sorts before all others, so that it stays first.
const (
	formatKey   = "$format"
	formatName  = "settle-review"
	fileVersion = 2
)

// reviewFile is a session with what marks its file.
type reviewFile struct {
	format  string
	version int
	Session
}

func (file *reviewFile) fields(f *fields) {
	text(f, formatKey, &file.format)
	number(f, "version", &file.version, true)
	file.Session.fields(f)
}

const flushAt = 64 << 10

// WriteSession writes a review file, as docs/review-file.md describes it. The same review always
// gives the same bytes. It writes nothing if ReadSession would refuse the result. Notes and typed
// values are written as they are, so the caller withholds any secret in them.
func WriteSession(out io.Writer, s *Session) error {
	if err := s.validate(); err != nil {
		return fmt.Errorf("the review cannot be saved: %w", err)
	}
	return writeFile(out, s)
}

func writeFile(out io.Writer, s *Session) error {
	file := reviewFile{formatName, fileVersion, *s}
	if s.Tool == Pulumi { // it lists them as they happen to finish
		file.Resources, file.Run.Addresses = byAddress(s.Resources), slices.Sorted(slices.Values(s.Run.Addresses))
	}
	if s.Shared != nil {
		file.Run = Run{} // it is of use only beside the program, and has no stand-ins
	}
	w := &fileWriter{out: out}
	writeObject(w, &file, (*reviewFile).fields)
	w.buffer = append(w.buffer, '\n')
	w.flush()
	return w.err
}

func byAddress(resources []*Resource) []*Resource {
	return slices.SortedFunc(slices.Values(resources), func(a, b *Resource) int { return strings.Compare(a.Address, b.Address) })
}

func appendPath(out []byte, path Path) []byte {
	out = append(out, '[')
	for i, step := range path {
		if i > 0 {
			out = append(out, ", "...)
		}
		switch step.Kind {
		case IndexStep:
			out = strconv.AppendInt(out, int64(step.Index), 10)
		case KeyStep:
			out = append(appendString(append(out, `{"key": `...), step.Name), '}')
		default:
			out = appendString(out, step.Name)
		}
	}
	return append(out, ']')
}

// fileWriter writes indented JSON with each path and value on one line.
type fileWriter struct {
	out    io.Writer
	buffer []byte
	depth  int
	empty  bool // the open object or list has no member yet
	err    error
}

func (w *fileWriter) flush() {
	if w.err == nil {
		_, w.err = w.out.Write(w.buffer)
	}
	w.buffer = w.buffer[:0]
}

func (w *fileWriter) open(bracket byte) {
	w.buffer = append(w.buffer, bracket)
	w.depth, w.empty = w.depth+1, true
}

func (w *fileWriter) close(bracket byte) {
	w.depth, w.empty = w.depth-1, false
	w.newLine()
	if w.buffer = append(w.buffer, bracket); len(w.buffer) >= flushAt {
		w.flush()
	}
}

func (w *fileWriter) newLine() {
	w.buffer = append(w.buffer, '\n')
	for range w.depth {
		w.buffer = append(w.buffer, "  "...)
	}
}

func (w *fileWriter) member() {
	if !w.empty {
		w.buffer = append(w.buffer, ',')
	}
	w.empty = false
	w.newLine()
}

func (w *fileWriter) key(key string) {
	w.member()
	w.buffer = append(appendString(w.buffer, key), ": "...)
}

func (w *fileWriter) string(s string) { w.buffer = appendString(w.buffer, s) }

func (w *fileWriter) path(path Path) { w.buffer = appendPath(w.buffer, path) }

func (w *fileWriter) number(n int) { w.buffer = strconv.AppendInt(w.buffer, int64(n), 10) }

func (w *fileWriter) flag(set bool) { w.buffer = strconv.AppendBool(w.buffer, set) }

func (w *fileWriter) value(v Value) { w.buffer = v.AppendTagged(w.buffer) }

func (w *fileWriter) time(at time.Time) { w.string(at.UTC().Format(time.RFC3339)) }
