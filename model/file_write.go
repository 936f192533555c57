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
	fileVersion = 1
)

const flushAt = 64 << 10

// WriteSession writes a review file, as docs/review-file.md describes it. The same review always
// gives the same bytes. It writes nothing if ReadSession would refuse the result. Notes and typed
// values are written as they are, so the caller withholds any secret in them.
func WriteSession(out io.Writer, s *Session) error {
	if err := s.validate(); err != nil {
		return fmt.Errorf("the review cannot be saved: %w", err)
	}
	w := &fileWriter{out: out}
	w.open('{')
	w.text(formatKey, formatName)
	w.number("version", fileVersion)
	w.text("tool", string(s.Tool))
	w.text("engine", s.Engine)
	writeList(w, "inputs", s.Inputs, w.string)
	w.text("project", s.Project)
	w.text("stack", s.Stack)
	w.text("lineage", s.Lineage)
	w.flag("state_only", s.StateOnly)
	writeObject(w, "shared", s.Shared, w.sharing)
	writeObjects(w, "warnings", s.Warnings, w.warning)
	resources := s.Resources
	if s.Tool == Pulumi {
		resources = byAddress(resources) // Pulumi lists them as they happen to finish
	}
	writeObjects(w, "resources", resources, w.resource)
	writeObjects(w, "retired", s.Retired, w.retired)
	w.close('}')
	w.buffer = append(w.buffer, '\n')
	w.flush()
	return w.err
}

func byAddress(resources []*Resource) []*Resource {
	return slices.SortedFunc(slices.Values(resources), func(a, b *Resource) int { return strings.Compare(a.Address, b.Address) })
}

func (w *fileWriter) sharing(s Sharing) {
	w.text("diff_seal", s.DiffSeal)
	w.text("state_seal", s.StateSeal)
}

func (w *fileWriter) warning(warning Warning) {
	w.text("address", warning.Address)
	w.text("effect", string(warning.Effect))
	w.text("message", warning.Message)
	w.text("command", warning.Command)
}

func (w *fileWriter) resource(r *Resource) {
	w.text("address", r.Address)
	w.text("type", r.Type)
	w.text("name", r.Name)
	w.text("action", string(r.Action))
	w.flag("importing", r.Importing)
	w.text("provider_version", r.ProviderVersion)
	w.text("file", r.Source.File)
	w.number("line", r.Source.Line)
	writeList(w, "knock_on", r.KnockOn, w.string)
	writeList(w, "remarks", r.Remarks, w.string)
	writeObjects(w, "findings", r.Findings, w.finding)
	writeObject(w, "state", r.State, w.state)
}

func (w *fileWriter) state(entry StateEntry) {
	w.text("id", entry.ID)
	w.text("parent", entry.Parent)
	w.text("provider", entry.Provider)
	w.text("provider_version", entry.ProviderVersion)
	w.flag("protected", entry.Protected)
	w.value("inputs", entry.Inputs)
	w.value("outputs", entry.Outputs)
	writeList(w, "dependencies", entry.Dependencies, w.string)
}

// finding ends with a field that is always there, so that deciding only adds lines.
func (w *fileWriter) finding(f *Finding) {
	writeObjects(w, "properties", f.Properties, w.property)
	writeObject(w, "decision", f.Decision, w.decision)
	writeObject(w, "stale", f.Stale, w.decision)
	writeObjects(w, "disputed", f.Disputed, w.decision)
	writeObjects(w, "notes", f.Notes, w.note)
	writeObjects(w, "sides", f.Sides, w.side)
	w.text("reason", f.Reason)
	w.text("cause", string(f.Cause))
	w.text("evidence", string(f.Evidence))
	w.text("class", string(f.Class))
	w.text("effect", string(f.Effect))
}

func (w *fileWriter) property(p Property) {
	w.key("path")
	w.path(p.Path)
	w.value("live", p.Live)
	w.value("planned", p.Planned)
	w.text("origin", string(p.Origin))
	w.flag("ordered", p.Ordered)
	w.flag("required", p.Required)
}

func (w *fileWriter) side(side Side) {
	writeList(w, "remove", side.Remove, w.path)
	writeObjects(w, "set", side.Set, w.property)
}

func (w *fileWriter) decision(d Decision) {
	w.text("method", string(d.Method))
	w.value("value", d.Value)
	if d.Method == KeepSide {
		w.key("side")
		w.buffer = strconv.AppendInt(w.buffer, int64(d.Side), 10)
	}
	w.text("note", d.Note)
	w.signature(d.Author, d.Time)
}

func (w *fileWriter) note(n Note) {
	w.text("text", n.Text)
	w.signature(n.Author, n.Time)
}

func (w *fileWriter) signature(author string, at time.Time) {
	w.text("author", author)
	if !at.IsZero() {
		w.text("time", at.UTC().Format(time.RFC3339))
	}
}

func (w *fileWriter) retired(r Retired) {
	w.text("address", r.Address)
	w.text("title", r.Title)
	writeObjects(w, "notes", r.Notes, w.note)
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

// fileWriter writes indented JSON with each path and value on one line. It leaves out empty fields.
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

func (w *fileWriter) text(key, s string) {
	if s != "" {
		w.key(key)
		w.string(s)
	}
}

func (w *fileWriter) number(key string, n int) {
	if n > 0 {
		w.key(key)
		w.buffer = strconv.AppendInt(w.buffer, int64(n), 10)
	}
}

func (w *fileWriter) flag(key string, set bool) {
	if set {
		w.key(key)
		w.buffer = append(w.buffer, "true"...)
	}
}

func (w *fileWriter) value(key string, v Value) {
	if v.kind != Absent {
		w.key(key)
		w.buffer = v.AppendTagged(w.buffer)
	}
}

func writeList[T any](w *fileWriter, key string, items []T, write func(T)) {
	if len(items) == 0 {
		return
	}
	w.key(key)
	w.open('[')
	for _, item := range items {
		w.member()
		write(item)
	}
	w.close(']')
}

func writeObjects[T any](w *fileWriter, key string, items []T, fields func(T)) {
	writeList(w, key, items, func(item T) {
		w.open('{')
		fields(item)
		w.close('}')
	})
}

func writeObject[T any](w *fileWriter, key string, item *T, fields func(T)) {
	if item != nil {
		w.key(key)
		w.open('{')
		fields(*item)
		w.close('}')
	}
}
