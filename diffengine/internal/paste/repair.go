package paste

import (
	"html"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"example.com/settle/internal/base/codepage"
)

const (
	noBreakSpace = "\u00a0"
	reset        = "[0m"
)

// repairer mends damage to characters. Each mend is switched on only by a sign of it outside
// quotes, so that a value which merely looks damaged is left alone.
type repairer struct {
	entities bool             // HTML escapes stand for arrows and quotes
	typeset  bool             // an editor has curled quotes and joined arrows
	spaces   bool             // non-breaking spaces stand for spaces
	colour   string           // what colour sequences start with, where the escape character was lost
	codePage *charmap.Charmap // that UTF-8 was mistaken for
}

// garbled gives the start of box-drawing characters, and of Pulumi's lock, as code pages show them.
var garbled = [...]struct {
	page  *charmap.Charmap
	signs []string
}{
	{charmap.CodePage437, []string{"Γö", "Γò", "≡ƒöÆ"}},
	{charmap.CodePage850, []string{"Ôö", "Ôò", "\u00adƒöÆ"}},
	{charmap.CodePage866, []string{"тФВ", "тФА", "тХ╖"}},
	{charmap.Windows1252, []string{"â”", "â•", "ðŸ”’"}},
}

var straighten = strings.NewReplacer("“", `"`, "”", `"`, " → ", " -> ")

func (r *repairer) needed() bool {
	return r.entities || r.typeset || r.spaces || r.colour != "" || r.codePage != nil
}

// inspect looks for signs of damage in a chunk of whole lines.
func (r *repairer) inspect(chunk string) {
	if r.colour == "" {
		r.colour = lostEscape(chunk)
	}
	r.entities = r.entities || strings.Contains(chunk, "&") &&
		(indexUnquoted(chunk, " = &quot;") >= 0 || strings.Contains(chunk, `" -&gt; "`) || indexUnquoted(chunk, " -&gt; ") >= 0 || indexUnquoted(chunk, " =&gt; ") >= 0)
	if isASCII(chunk) {
		return
	}
	r.typeset = r.typeset || indexUnquoted(chunk, "resource “") >= 0 || indexUnquoted(chunk, "” => “") >= 0
	r.spaces = r.spaces || strings.Contains(chunk, noBreakSpace)
	for _, candidate := range garbled {
		for _, sign := range candidate.signs {
			if r.codePage == nil && indexUnquoted(chunk, sign) >= 0 {
				r.codePage = candidate.page
			}
		}
	}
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
	if r.codePage != nil && !isASCII(text) {
		text, _ = codepage.Undo(text, r.codePage)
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
		return i >= 0 && i < len(text) && ('a' <= text[i]|0x20 && text[i]|0x20 <= 'z' || '0' <= text[i] && text[i] <= '9')
	}
	return isWord(at-1) && isWord(at+len(noBreakSpace))
}

func isASCII(text string) bool {
	for ; len(text) >= 8; text = text[8:] {
		word := uint64(text[0]) | uint64(text[1])<<8 | uint64(text[2])<<16 | uint64(text[3])<<24 |
			uint64(text[4])<<32 | uint64(text[5])<<40 | uint64(text[6])<<48 | uint64(text[7])<<56
		if word&0x8080808080808080 != 0 {
			return false
		}
	}
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}
