package lex

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Escapes is how a language reads a backslash in a string, beyond \n \r \t \b \f \\ \" \' \u and \U.
type Escapes struct {
	Letters, Meanings string
	Octal             bool
	Hex               bool // \x takes two digits
	Joins             bool // before a line's end, it stands for nothing
	Stays             bool // before what is no escape, it stands for itself
	Drops             bool // before what is no escape, which \U then is, it stands for nothing
	Braces            bool // \u{1F600}
}

// Unescape returns what text stands for. It reports false if that is not certain.
func (e Escapes) Unescape(text string) (string, bool) {
	var out []byte
	for {
		plain, rest, found := strings.Cut(text, `\`)
		if out = append(out, plain...); !found {
			return string(out), true
		}
		if e.Joins && strings.HasPrefix(rest, "\n") {
			text = rest[1:]
			continue
		}
		r, after, ok := e.cut(rest)
		if next, paired := strings.CutPrefix(after, `\`); ok && paired && utf16.IsSurrogate(r) {
			var low rune
			low, after, ok = e.cut(next)
			r = utf16.DecodeRune(r, low)
		}
		if !ok || !utf8.ValidRune(r) {
			return "", false
		}
		out, text = utf8.AppendRune(out, r), after
	}
}

// cut reads what follows a backslash.
func (e Escapes) cut(text string) (r rune, rest string, ok bool) {
	if text == "" {
		return '\\', "", e.Stays
	}
	if i := strings.IndexByte(`nrtbf\"'`+e.Letters, text[0]); i >= 0 {
		return rune(("\n\r\t\b\f\\\"'" + e.Meanings)[i]), text[1:], true
	}
	from, to, base := 1, 0, 16
	switch c := text[0]; {
	case e.Braces && strings.HasPrefix(text, "u{"):
		digits, rest, closed := strings.Cut(text[2:], "}")
		code, err := strconv.ParseUint(digits, 16, 21)
		return rune(code), rest, closed && err == nil
	case c == 'u':
		to = 5
	case c == 'U' && !e.Drops:
		to = 9
	case c == 'x' && e.Hex:
		to = 3
	case '0' <= c && c <= '7' && e.Octal:
		from, to, base = 0, min(3, len(text)-len(strings.TrimLeft(text, "01234567"))), 8
	case e.Drops:
		r, size := utf8.DecodeRuneInString(text)
		return r, text[size:], !unicode.IsDigit(r) && (c == '\t' || c == ' ' || !unicode.IsSpace(r))
	default:
		return '\\', text, e.Stays && c != 'N'
	}
	if len(text) < to {
		return 0, "", false
	}
	code, err := strconv.ParseUint(text[from:to], base, 21)
	return rune(code), text[to:], err == nil && (base != 8 || code < 256)
}

// Lines returns text with the line ends that a compiler sees in it.
func Lines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
