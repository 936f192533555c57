package report

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"example.com/settle/internal/base/printable"
	"example.com/settle/model"
)

const textWidth = 100

// Text writes the report as plain text, with no colour and no control characters.
func Text(out io.Writer, review Review) error {
	w := textWriter{newLineWriter(out), review.outline(), map[string]string{}}
	w.wrap("", w.headline)
	w.wrap("", w.summary())
	w.wrap("", "From "+w.source()+".")
	for _, group := range w.impacts {
		w.line("\n", group.heading)
		each(w.lineWriter, group.resources, func(own lineWriter) func(*model.Resource) {
			return func(resource *model.Resource) {
				own.line("  ", w.names.of(resource.Address), "  (", group.because(resource), ")")
			}
		})
	}
	for i, warning := range w.warnings() {
		if i == 0 {
			w.line("\nWarnings")
		}
		w.wrap(fmt.Sprintf("  %-10s", "["+warning.label+"]"), strings.TrimPrefix(warning.resource+": ", ": ")+warning.message)
		if warning.command != "" {
			w.line("            For a better input: ", warning.command)
		}
	}
	each(w.lineWriter, w.entries(), func(own lineWriter) func(*model.Resource) {
		return textWriter{own, w.forked(), map[string]string{}}.entry
	})
	for i, gone := range w.Gone() {
		if i == 0 {
			w.line("\nNo longer in the diff")
		}
		w.line("  ", w.names.of(gone.Address), "  ", printable.Line(gone.Title))
		w.putRemarks(noteRemarks(gone.Notes))
	}
	return w.Flush()
}

type textWriter struct {
	lineWriter
	*outline
	wrapped map[string]string // reasons, as many findings share one
}

func (w textWriter) wrap(lead, text string) { w.line(lead, wrapped(len(lead), text)) }

// wrapped breaks prose that starts in a column, and indents its further lines to match, so that none
// can pose as a heading.
func wrapped(column int, text string) string {
	if column+len(text) <= textWidth && !strings.Contains(text, "\n") {
		return text
	}
	var out strings.Builder
	lineBreak := "\n" + strings.Repeat(" ", column)
	for paragraph := range strings.SplitSeq(text, "\n") {
		width := textWidth
		for word := range strings.FieldsSeq(paragraph) {
			size := utf8.RuneCountInString(word)
			switch {
			case out.Len() == 0:
				width = column
			case width+1+size > textWidth:
				out.WriteString(lineBreak)
				width = column
			default:
				out.WriteByte(' ')
				width++
			}
			out.WriteString(word)
			width += size
		}
	}
	return out.String()
}

func (w textWriter) entry(resource *model.Resource) {
	w.put("\n", w.names.of(resource.Address))
	if steps := w.steps(resource); steps != "" {
		w.put("  (", steps, ")")
	}
	w.line()
	for _, remark := range resource.Remarks {
		w.wrap("  ! ", w.reason(remark))
	}
	w.putRemarks(noteRemarks(resource.Notes))
	gap := ""
	for it := range w.items(resource) {
		w.put(gap)
		w.putItem(it)
		gap = "\n"
	}
	if len(resource.KnockOn) > 0 {
		w.line()
		w.wrap("  Knock-on: ", printable.Line(strings.Join(resource.KnockOn, ", ")))
	}
}

const labelColumn = "               "

func (w textWriter) labelled(label string, parts ...string) {
	w.put(labelColumn[:4], label, labelColumn[4+len(label):])
	w.line(parts...)
}

func (w textWriter) putItem(it item) {
	w.line("  ", it.title, "  [", it.label, "]  ", it.class)
	for _, v := range it.values {
		w.labelled(v.label, v.withPath())
	}
	if _, known := w.wrapped[it.reason]; !known {
		w.wrapped[it.reason] = wrapped(len(labelColumn), it.reason)
	}
	w.labelled("why", w.wrapped[it.reason])
	if it.place != "" {
		w.labelled("at", it.place)
	}
	w.putRemarks(it.remarks)
}

func (w textWriter) putRemarks(remarks []remark) {
	for _, remark := range remarks {
		w.labelled(remark.kind, wrapped(len(labelColumn), remark.signed()))
	}
}
