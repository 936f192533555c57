package patch

import (
	"maps"
	"strconv"
	"strings"
)

// Files are the texts of a program's files as patches are taken back one by one.
type Files struct {
	// Read returns a file by its name in a patch, or "" if there is none.
	Read     func(name string) string
	reversed map[string]string
}

// Reverse takes back a patch that Unified made, and reports whether the files had all its changes.
// If they had not, they stay as they are.
func (f *Files) Reverse(patch string) bool {
	changed := map[string]string{}
	for _, r := range replacements(patch) {
		text, known := changed[r.file]
		if !known {
			if text, known = f.reversed[r.file]; !known {
				text = f.Read(r.file)
			}
		}
		at := r.find(text)
		if at < 0 {
			return false
		}
		changed[r.file] = text[:at] + r.before + text[at+len(r.after):]
	}
	if f.reversed == nil {
		f.reversed = map[string]string{}
	}
	maps.Copy(f.reversed, changed)
	return len(changed) > 0
}

// replacement is the two sides of a hunk.
type replacement struct {
	file, before, after string
	line                int // where it starts, from 1, once the hunks above are taken back
}

// find returns where text has the new side, or -1. Away from its line, that may be a twin of lines that were never edited.
func (r replacement) find(text string) int {
	rest := text
	for line := 1; line < r.line && rest != ""; line++ {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	hasOld := strings.HasPrefix(rest, r.before)
	switch hasNew := strings.HasPrefix(rest, r.after); {
	case hasNew && (!hasOld || len(r.after) > len(r.before)):
		return len(text) - len(rest)
	case strings.Contains("\n"+text, "\n"+r.before):
		return -1
	default:
		return strings.Index("\n"+text, "\n"+r.after)
	}
}

func replacements(patch string) (found []replacement) {
	patch = strings.ReplaceAll(patch, "\n\\ No newline at end of file\n", "\x00\n")
	lines := strings.SplitAfter(patch, "\n")
	var file string
	for i := 0; i < len(lines); i++ {
		if name, isHeader := strings.CutPrefix(lines[i], "+++ "); isHeader {
			file = fileName(name)
		}
		spans := strings.Fields(lines[i])
		if len(spans) < 3 || spans[0] != "@@" {
			continue
		}
		var before, after strings.Builder
		start, old := readSpan(spans[1])
		for _, fresh := readSpan(spans[2]); (old > 0 || fresh > 0) && i+1 < len(lines) && lines[i+1] != ""; i++ {
			mark, line := lines[i+1][0], strings.TrimSuffix(lines[i+1][1:], "\x00\n")
			if mark != '+' {
				before.WriteString(line)
				old--
			}
			if mark != '-' {
				after.WriteString(line)
				fresh--
			}
		}
		found = append(found, replacement{file, before.String(), after.String(), start})
	}
	return found
}

// readSpan is the reverse of span, after a sign. What is no number counts as 0.
func readSpan(text string) (line, length int) {
	first, second, _ := strings.Cut(text[1:], ",")
	line, _ = strconv.Atoi(first)
	length, _ = strconv.Atoi(second)
	return line, length
}

// fileName is the reverse of headerName, without the side's prefix.
func fileName(header string) string {
	name := strings.TrimRight(header, "\t\n")
	if unquoted, err := strconv.Unquote(name); err == nil {
		name = unquoted
	}
	return strings.TrimPrefix(name, "b/")
}
