// Package printable makes other people's text safe to put on a terminal.
package printable

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line returns s with every control character, line break, direction override and invalid byte
// spelled out as an escape, so that it can neither steer the terminal nor pose as other text.
func Line(s string) string { return escape(s, false) }

// Text is like Line, but keeps line feeds and turns tabs into four spaces.
func Text(s string) string { return escape(s, true) }

func escape(s string, keepLayout bool) string {
	plain := 0
	for plain < len(s) && ' ' <= s[plain] && s[plain] <= '~' {
		plain++
	}
	if !strings.ContainsFunc(s[plain:], isUnsafe) {
		return s
	}
	var out strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case keepLayout && r == '\t':
			out.WriteString("    ")
		case keepLayout && r == '\n', !isUnsafe(r), r == utf8.RuneError && size > 1:
			out.WriteString(s[:size])
		default:
			quoted := strconv.QuoteToASCII(s[:size])
			out.WriteString(quoted[1 : len(quoted)-1])
		}
		s = s[size:]
	}
	return out.String()
}

func isUnsafe(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}
