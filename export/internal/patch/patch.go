// Package patch shows how a file changes, as a patch for `git apply` or as lines for the screen,
// without showing a secret that the file holds.
package patch

import (
	"fmt"
	"strings"

	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/align"
)

const (
	patchContext  = 3
	screenContext = 2
)

// Diff is how one file changes.
type Diff struct {
	path          string
	before, after *source
	changes       []align.Change
}

// Compare finds the lines in which a file changes.
func Compare(file edit.File, secrets *Secrets) Diff {
	before, after := newSource(file.Path, string(file.Before), secrets), newSource(file.Path, string(file.After), secrets)
	return Diff{file.Path, before, after, align.Changes(before.lines, after.lines)}
}

// hunk is a run of changes with the lines [start, end) of the old file that show them.
type hunk struct {
	start, end int
	changes    []align.Change
}

// hunks gives each change up to context lines on either side, stopping at a line that is not usable.
func (d Diff) hunks(context int, usable func(line int) bool) (hunks []hunk) {
	for i, c := range d.changes {
		floor, ceiling := 0, len(d.before.lines)
		if i > 0 {
			floor = hunks[len(hunks)-1].end
		}
		if i+1 < len(d.changes) {
			ceiling = d.changes[i+1].OldStart
		}
		start, end := c.OldStart, c.OldEnd
		for start > max(floor, c.OldStart-context) && usable(start-1) {
			start--
		}
		for end < min(ceiling, c.OldEnd+context) && usable(end) {
			end++
		}
		if i == 0 || start > floor {
			hunks = append(hunks, hunk{start: start})
		}
		last := &hunks[len(hunks)-1]
		last.end, last.changes = end, append(last.changes, c)
	}
	return hunks
}

// walk visits a hunk's lines in order, each with its mark and the text that it is a line of.
func (d Diff) walk(h hunk, visit func(mark byte, text *source, line int)) {
	each := func(mark byte, text *source, start, end int) {
		for line := start; line < end; line++ {
			visit(mark, text, line)
		}
	}
	done := h.start
	for _, c := range h.changes {
		each(' ', d.before, done, c.OldStart)
		each('-', d.before, c.OldStart, c.OldEnd)
		each('+', d.after, c.NewStart, c.NewEnd)
		done = c.OldEnd
	}
	each(' ', d.before, done, h.end)
}

// Lines returns the changed lines with a little context, each after a '+', '-' or ' ', with
// secrets withheld.
func (d Diff) Lines() (lines []string) {
	for i, h := range d.hunks(screenContext, func(int) bool { return true }) {
		if i > 0 {
			lines = append(lines, " ...")
		}
		d.walk(h, func(mark byte, text *source, line int) {
			lines = append(lines, string(mark)+text.shown(line))
		})
	}
	return lines
}

// Unified returns the patch, with less context where a secret is near. It reports false if no patch
// can do without one: a changed line holds it, or the line after a change does, which git needs.
//
// The patch has no `diff --git` line. With one, git takes its paths from the top of the repository,
// and in a subfolder skips them without a word; without, it takes them from the current folder.
func (d Diff) Unified() (string, bool) {
	if len(d.changes) == 0 {
		return "", true
	}
	var out strings.Builder
	out.WriteString(d.header())
	for _, h := range d.hunks(patchContext, func(line int) bool { return !d.before.isSecret(line) }) {
		if h.end == h.changes[len(h.changes)-1].OldEnd && h.end < len(d.before.lines) || h.start == h.end && h.start > 0 || !d.write(&out, h) {
			return "", false
		}
	}
	return out.String(), true
}

// Exposed returns the first and last old line, from 1, of each change for which Unified would need a secret.
func (d Diff) Exposed() (lines [][2]int) {
	for _, c := range d.changes {
		exposes := c.OldEnd < len(d.before.lines) && d.before.isSecret(c.OldEnd)
		d.walk(hunk{c.OldStart, c.OldEnd, []align.Change{c}}, func(_ byte, text *source, line int) { exposes = exposes || text.isSecret(line) })
		if exposes {
			lines = append(lines, [2]int{min(c.OldStart+1, c.OldEnd), c.OldEnd})
		}
	}
	return lines
}

// RemovesSecret reports whether a line that goes or changes holds a secret.
func (d Diff) RemovesSecret() bool {
	for _, c := range d.changes {
		for line := c.OldStart; line < c.OldEnd; line++ {
			if d.before.isSecret(line) {
				return true
			}
		}
	}
	return false
}

// Record returns the changed lines under their numbers, with secrets withheld. It is for reading.
func (d Diff) Record() string {
	var out strings.Builder
	out.WriteString(d.header())
	for _, h := range d.hunks(0, nil) {
		fmt.Fprintf(&out, "line %d\n", h.start+1)
		d.walk(h, func(mark byte, text *source, line int) { out.WriteString(string(mark) + text.shown(line) + "\n") })
	}
	return out.String()
}

func (d Diff) header() string {
	return "--- " + headerName("a/"+d.path) + "\n+++ " + headerName("b/"+d.path) + "\n"
}

// write adds a hunk to a patch, and reports whether its changed lines hold no secret.
func (d Diff) write(out *strings.Builder, h hunk) (clean bool) {
	first, last := h.changes[0], h.changes[len(h.changes)-1]
	fmt.Fprintf(out, "@@ -%s +%s @@\n", span(h.start, h.end),
		span(first.NewStart-(first.OldStart-h.start), last.NewEnd+(h.end-last.OldEnd)))
	clean = true
	d.walk(h, func(mark byte, text *source, line int) {
		clean = clean && (mark == ' ' || !text.isSecret(line))
		out.WriteByte(mark)
		out.WriteString(text.lines[line])
		if !strings.HasSuffix(text.lines[line], "\n") {
			out.WriteString("\n\\ No newline at end of file\n")
		}
	})
	return clean
}

// Withheld returns the patch with its secrets withheld. It is for reading, and does not apply.
func (d Diff) Withheld() string {
	return d.header() + strings.Join(d.Lines(), "\n") + "\n"
}

func span(start, end int) string {
	if start == end {
		return fmt.Sprintf("%d,0", start)
	}
	return fmt.Sprintf("%d,%d", start+1, end-start)
}

// headerName spells a file name as git does: in C's quotes if it has odd bytes, and ended by a tab
// if it has a space.
func headerName(name string) string {
	var escaped strings.Builder
	for _, c := range []byte(name) {
		switch {
		case c == '"' || c == '\\':
			escaped.WriteString(`\` + string(c))
		case c < ' ' || c > '~':
			fmt.Fprintf(&escaped, `\%03o`, c)
		default:
			escaped.WriteByte(c)
		}
	}
	switch {
	case escaped.Len() > len(name):
		return `"` + escaped.String() + `"`
	case strings.Contains(name, " "):
		return name + "\t"
	default:
		return name
	}
}
