package text

import (
	"strings"

	"example.com/settle/internal/base/printable"
)

// Para is a line that wraps. Its later rows hang under the start of Body.
type Para struct {
	Lead, Body Line
	// Tail stands at the right edge of the first row if it fits there, and otherwise follows Body.
	Tail Line
}

// Paras returns a paragraph for each line of s. The first has the lead, and the others its indent.
func (r Role) Paras(lead Line, s string) []Para {
	var paras []Para
	for line := range strings.Lines(printable.Text(strings.ReplaceAll(s, "\r\n", "\n"))) {
		paras = append(paras, Para{Lead: lead, Body: r.Of(strings.TrimSuffix(line, "\n"))})
		lead = Space(lead.Width())
	}
	return paras
}

// Wrap breaks paragraphs into rows of at most width cells.
func Wrap(paras []Para, width int) []Line {
	var rows []Line
	for _, para := range paras {
		rows = para.appendRows(rows, max(width, 4))
	}
	return rows
}

func (p Para) appendRows(rows []Line, width int) []Line {
	lead, body, indent := p.Lead, p.Body, p.Lead.Width()
	if len(p.Tail) > 0 {
		if indent+body.Width()+2+p.Tail.Width() <= width {
			return append(rows, Spread(Join(lead, body), p.Tail, width))
		}
		body = Join(body, Space(2), p.Tail)
	}
	if indent > width/2 {
		lead, body, indent = nil, Join(lead, body), 0
	}
	s := body.String()
	for start := 0; ; lead = Space(indent) {
		end, next := breakRow(s[start:], width-indent)
		rows = append(rows, Join(lead, body.slice(start, start+end)))
		if start += next; start >= len(s) {
			return rows
		}
	}
}

// breakRow returns where the first row of s ends, and where the next begins.
func breakRow(s string, width int) (end, next int) {
	end = max(fitting(s, width), fitting(s, 2))
	if end == len(s) {
		return end, end
	}
	if space := strings.LastIndexByte(s[:end+1], ' '); space > 0 && strings.TrimSpace(s[:space]) != "" {
		// A word that no row could hold is broken here rather than a row later.
		if rest := s[space+1:]; fitting(rest, width) == len(rest) || strings.Contains(rest[:fitting(rest, width)+1], " ") {
			return space, space + 1
		}
	}
	return end, end
}
