package scan

import (
	"bytes"
	"strings"

	"example.com/settle/export/internal/code/source"
)

// AddLines returns the splice that puts lines after the line that holds the given offset, or at
// the top of the file if that is 0.
func AddLines(file *source.File, after int, lines []string) []source.Splice {
	if len(lines) == 0 {
		return nil
	}
	text := strings.Join(lines, file.Newline())
	if after == 0 && !bytes.HasPrefix(file.Bytes, []byte("#!")) {
		return []source.Splice{{Start: file.Start(), End: file.Start(), Text: text + file.Newline()}}
	}
	// Anything but a line comment after the offset may open something that the new lines must not enter.
	at, rest := file.LineEnd(after), strings.TrimSpace(file.Text(after, file.LineEnd(after)))
	if rest != "" && !strings.HasPrefix(rest, "//") && !strings.HasPrefix(rest, "#") {
		at = after
	}
	return []source.Splice{{Start: at, End: at, Text: file.Newline() + text}}
}

// Statements returns the runs between semicolons.
func (r Run) Statements() []Run {
	var statements []Run
	for end := r.Index(";"); end >= 0; end = r.Index(";") {
		statements, r = append(statements, r[:end+1]), r[end+1:]
	}
	return append(statements, r)
}
