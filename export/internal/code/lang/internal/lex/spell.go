package lex

import (
	"slices"
	"strings"

	"example.com/settle/export/internal/code/source"
)

// AddLines returns the splice that puts lines after the line in which offset lies, or at the top if that is 0.
func AddLines(file *source.File, offset int, lines []string) []source.Splice {
	if len(lines) == 0 {
		return nil
	}
	text := strings.Join(slices.Compact(slices.Sorted(slices.Values(lines))), file.Newline())
	if offset == 0 {
		return []source.Splice{{Start: file.Start(), End: file.Start(), Text: text + file.Newline()}}
	}
	return []source.Splice{{Start: file.LineEnd(offset), End: file.LineEnd(offset), Text: file.Newline() + text}}
}
