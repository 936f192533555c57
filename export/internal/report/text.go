package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
)

const textWidth = 100

// Text writes the report as plain text, with no colour and no control characters.
func Text(out io.Writer, review Review) error {
	o, w := review.outline(), textWriter{bufio.NewWriter(out)}
	w.wrap("", o.Headline)
	w.wrap("", o.tally())
	w.wrap("", "From "+o.Source+".")
	for _, group := range o.Impacts {
		w.line("\n" + group.Heading)
		for _, target := range group.Targets {
			w.line("  " + target.Resource + "  (" + target.Because + ")")
		}
	}
	if len(o.Warnings) > 0 {
		w.line("\nWarnings")
	}
	for _, warning := range o.Warnings {
		w.warning(warning)
	}
	for _, entry := range o.Entries {
		w.entry(entry)
	}
	if len(o.Retired) > 0 {
		w.line("\nNo longer in the diff")
	}
	for _, gone := range o.Retired {
		w.line("  " + gone.Resource + "  " + gone.Title)
		w.remarks(gone.Remarks)
	}
	return w.Flush()
}

// tally gives the counts on one line.
func (o outline) tally() string {
	var parts []string
	for _, c := range o.Counts {
		parts = append(parts, fmt.Sprintf("%d %s", c.Number, c.Label))
	}
	return strings.TrimSuffix(strings.Join(parts, ", ")+"; "+o.Progress, "; ") + "."
}

// textWriter leaves errors to Flush, which reports the first.
type textWriter struct{ *bufio.Writer }

func (w textWriter) line(text string) { _, _ = w.WriteString(text + "\n") }

// wrap writes prose after lead, and indents its further lines to match, so that none can pose as a heading.
func (w textWriter) wrap(lead, text string) {
	indent := strings.Repeat(" ", len(lead))
	for paragraph := range strings.SplitSeq(text, "\n") {
		line, width := lead, len(lead)
		for word := range strings.FieldsSeq(paragraph) {
			size := utf8.RuneCountInString(word)
			if width > len(lead) && width+size > textWidth {
				w.line(strings.TrimRight(line, " "))
				line, width = indent, len(lead)
			}
			line, width = line+word+" ", width+size+1
		}
		w.line(strings.TrimRight(line, " "))
		lead = indent
	}
}

func (w textWriter) warning(warning warning) {
	message := warning.Message
	if warning.Resource != "" {
		message = warning.Resource + ": " + message
	}
	w.wrap(fmt.Sprintf("  %-10s", "["+warning.Label+"]"), message)
	if warning.Command != "" {
		w.line("            For a better input: " + warning.Command)
	}
}

func (w textWriter) entry(e entry) {
	if e.Action == "" {
		w.line("\n" + e.Resource)
	} else {
		w.line("\n" + e.Resource + "  (" + e.Action + ")")
	}
	for _, remark := range e.Remarks {
		w.wrap("  ! ", remark)
	}
	for i, item := range e.Items {
		if i > 0 {
			w.line("")
		}
		w.item(item)
	}
	if e.KnockOn != "" {
		w.line("")
		w.wrap("  Knock-on: ", e.KnockOn)
	}
}

func (w textWriter) item(it item) {
	w.line("  " + it.Title + "  [" + it.Label + "]  " + it.Class)
	for _, v := range it.Values {
		path := ""
		if v.Path != "" {
			path = v.Path + " = "
		}
		w.line(lead(v.Label) + path + v.Text)
	}
	w.wrap(lead("why"), it.Reason)
	w.remarks(it.Remarks)
}

func (w textWriter) remarks(remarks []remark) {
	for _, remark := range remarks {
		w.wrap(lead(remark.Kind), remark.signed())
	}
}

func lead(label string) string { return fmt.Sprintf("    %-11s", label) }

func (r remark) signed() string {
	if r.By == "" {
		return r.Text
	}
	return r.Text + " (" + r.By + ")"
}
