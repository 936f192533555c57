package paste

import (
	"html"
	"strings"

	"example.com/settle/internal/base/ascii"
)

const (
	noBreakSpace = "\u00a0"
	reset        = "[0m"
)

// repairer mends damage to characters. Each mend is switched on only by a sign of it outside
// quotes, so that a value which merely looks damaged is left alone.
type repairer struct {
	entities bool   // HTML escapes stand for arrows and quotes
	typeset  bool   // an editor has curled quotes and joined arrows
	spaces   bool   // non-breaking spaces stand for spaces
	colour   string // what colour sequences start with, where the escape character was lost
}

var straighten = strings.NewReplacer("“", `"`, "”", `"`, " → ", " -> ")

func (r *repairer) needed() bool {
	return r.entities || r.typeset || r.spaces || r.colour != ""
}

// inspect looks for signs of damage in a chunk of whole lines.
func (r *repairer) inspect(chunk string) {
	if r.colour == "" {
		r.colour = lostEscape(chunk)
	}
	r.entities = r.entities || strings.Contains(chunk, "&") &&
		(indexUnquoted(chunk, " = &quot;") >= 0 || strings.Contains(chunk, `" -&gt; "`) || indexUnquoted(chunk, " -&gt; ") >= 0 || indexUnquoted(chunk, " =&gt; ") >= 0)
	r.typeset = r.typeset || strings.Contains(chunk, "“") && (indexUnquoted(chunk, "resource “") >= 0 || indexUnquoted(chunk, "” => “") >= 0)
	r.spaces = r.spaces || strings.Contains(chunk, noBreakSpace)
}

func (r *repairer) line(text string) string {
	if r.colour != "" {
		text = stripColour(text, r.colour)
	}
	if r.entities {
		text = html.UnescapeString(text)
	}
	if r.typeset && !strings.Contains(text, `"`) {
		text = straighten.Replace(text)
	}
	if r.spaces && strings.Contains(text, noBreakSpace) {
		text = mendSpaces(text)
	}
	return text
}

// lostEscape returns what stands for ESC [ in a chunk whose colour was pasted as visible text.
// Engines print resets in pairs or before bold, which tells them from a script that prints colour.
func lostEscape(chunk string) string {
	if !strings.Contains(chunk, reset) || strings.IndexByte(chunk, escape) >= 0 {
		return ""
	}
	for _, standIn := range []string{"\ufffd", "←", "␛", "^[", ""} {
		for _, next := range []string{reset, "[1m"} {
			if indexUnquoted(chunk, standIn+reset+standIn+next) >= 0 {
				return standIn + "["
			}
		}
	}
	return ""
}

// indexUnquoted returns where sign first occurs with no quote before it on its line, or -1.
func indexUnquoted(chunk, sign string) int {
	for from := 0; ; {
		at := strings.Index(chunk[from:], sign)
		if at < 0 {
			return -1
		}
		at += from
		if !strings.ContainsAny(chunk[strings.LastIndexByte(chunk[:at], '\n')+1:at], `"'`) {
			return at
		}
		end := strings.IndexByte(chunk[at:], '\n')
		if end < 0 {
			return -1
		}
		from = at + end
	}
}

// mendSpaces replaces non-breaking spaces in the layout of a line: all of them if it has no plain
// space past its indentation, else those outside quotes, unless nothing but a lone one between words suggests damage.
func mendSpaces(text string) string {
	indented := !strings.Contains(strings.TrimLeft(text, " "), " ") && strings.Count(text, noBreakSpace) > 1
	if (indented || !strings.Contains(text, " ")) && indexUnquoted(text, noBreakSpace) >= 0 {
		return strings.ReplaceAll(text, noBreakSpace, " ")
	}
	var out strings.Builder
	quoted, escaped := false, false
	for i, r := range text {
		if r == '\u00a0' && !quoted && !betweenWords(text, i) {
			r = ' '
		}
		quoted = quoted != (r == '"' && !escaped)
		escaped = r == '\\' && !escaped
		out.WriteRune(r)
	}
	return out.String()
}

func betweenWords(text string, at int) bool {
	isWord := func(i int) bool {
		return i >= 0 && i < len(text) && ascii.Alphanumeric(text[i])
	}
	return isWord(at-1) && isWord(at+len(noBreakSpace))
}
