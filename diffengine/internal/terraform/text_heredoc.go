package terraform

import (
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

// heredocIndent is how much further in than its closing word a heredoc's text is printed. The
// marker of a line stands in that margin.
const heredocIndent = 4

// heredoc reads the lines after "<<-EOT". The printer trims white space from both ends of the
// string, so a text of several lines is taken to end in one line end, as nearly all do.
func (b *bodyReader) heredoc(opening string, m marker) (p pair, tail string) {
	word := strings.TrimLeft(opening, "<-~")
	word = word[:model.NameLength(word)]
	if word == "" {
		return b.unreadTerm(opening)
	}
	body, margin, tail, closed := b.heredocLines(word)
	// A blank first line, which the printer would have trimmed, shows a double-spaced paste.
	exact := closed && margin > heredocIndent && len(body) > 0 && body[0] != ""
	var live, planned []string
	for _, line := range body {
		sign, text, fits := splitMargin(line, margin, m == updated)
		if !exact || !fits {
			exact = false
			if sign, text = unmarked, trim(line); m == updated {
				sign, text = cutOneMarker(line)
			}
		}
		if sign != added {
			live = append(live, text)
		}
		if sign != removed {
			planned = append(planned, text)
		}
		p.changed = p.changed || sign == added || sign == removed
	}
	p.live, p.planned = heredocValue(live, exact, p.changed), heredocValue(planned, exact, p.changed)
	return p, tail
}

func heredocValue(lines []string, exact, compared bool) model.Value {
	text := strings.Join(lines, "\n")
	switch {
	case !exact:
		return model.CutValue(text)
	case compared && len(lines) <= 1: // printed this way for the sake of the other side
		return model.StringValue(text)
	default:
		return model.StringValue(text + "\n")
	}
}

// heredocLines reads up to the closing word. The text may have that word on a line too, further in.
func (b *bodyReader) heredocLines(word string) (body []string, margin int, tail string, closed bool) {
	_, key := cutMarker(b.current)
	column := strings.Index(b.current, key)
	for b.more() {
		before := b.lines
		line := b.next()
		indent := indentOf(line)
		rest, found := strings.CutPrefix(line[indent:], word)
		if rest = trim(rest); found && indent < column+heredocIndent && (rest == "" || affix.Starts(rest, ",", "->", "#")) {
			return body, indent + heredocIndent, rest, true
		}
		if text := trim(line); text != "" && indent < column && text[0] == '#' && endsResource(text) {
			b.lines = before
			break
		}
		body = append(body, line)
	}
	b.cutOff = true
	return body, 0, "", false
}

// splitMargin splits a line into the marker in its margin and its text. It reports false if the
// line does not reach past the margin, as when indentation was lost.
func splitMargin(line string, margin int, marked bool) (sign marker, text string, fits bool) {
	cut := min(margin, len(line))
	switch head, text := trim(line[:cut]), line[cut:]; {
	case head == "":
		return unmarked, text, true
	case head != "+" && head != "-":
		return unmarked, "", false
	case !marked && line[0] == head[0] && indentOf(text) >= 2:
		// Atlantis took the dash of a YAML list for a marker and moved it to the first column.
		indent := indentOf(text)
		return unmarked, text[:indent-2] + head + text[indent-1:], true
	case head == "+":
		return added, text, true
	default:
		return removed, text, true
	}
}
