package typescript

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"example.com/settle/export/internal/code/lang/form"
)

type tokenKind uint8

const (
	endOfFile tokenKind = iota
	word
	numeral
	quoted
	mark
)

// token is one token. Templates and regular expressions start with a mark, from which the parser,
// which knows where they may stand, has the rest read.
type token struct {
	kind tokenKind
	form.Span
	text    string // of a string, its content
	newLine bool   // a line ends before it
}

// syntaxError is what the parser panics with, and recovers.
type syntaxError struct {
	offset int
	cause  string
}

func fail(offset int, format string, args ...any) {
	panic(syntaxError{offset, fmt.Sprintf(format, args...)})
}

// marks lists the longer ones first. The parser joins what starts with ">", which also ends types.
var marks = strings.Fields("... === !== **= <<= &&= ||= ??= => == != <= ++ -- << && || ?? ?. ** += -= *= /= %= &= |= ^= " +
	"{ } ( ) [ ] ; , < > + - * / % & | ^ ! ~ ? : = . @ `")

// scan reads the token at or after offset.
func scan(text string, offset int) token {
	start, newLine := skipBlanks(text, offset)
	t := token{Span: form.Span{Start: start, End: start}, newLine: newLine}
	rest := text[start:]
	first, size := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
		return t
	case isDigit(rest[0]) || rest[0] == '.' && len(rest) > 1 && isDigit(rest[1]):
		t.kind, t.End = numeral, start+numberLength(rest)
	case inWord(first) || first == '#':
		t.kind, t.End = word, start+size+wordLength(rest[size:])
	case first == '"' || first == '\'':
		t.kind = quoted
		t.text, t.End = scanText(text, start+1, rest[0])
		t.End++
		return t
	default:
		for _, m := range marks {
			if m[0] == rest[0] && strings.HasPrefix(rest, m) && (m != "?." || len(rest) < 3 || !isDigit(rest[2])) {
				t.kind, t.End = mark, start+len(m)
				break
			}
		}
		if t.kind != mark {
			fail(start, "%q has no meaning here", first)
		}
	}
	t.text = text[start:t.End]
	return t
}

func skipBlanks(text string, at int) (end int, newLine bool) {
	for at < len(text) {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch rest := text[at:]; {
		case endsLine(r):
			newLine = true
		case unicode.IsSpace(r) || r == '\uFEFF':
		case strings.HasPrefix(rest, "//") || at <= 3 && strings.HasPrefix(rest, "#!"):
			if size = strings.IndexFunc(rest, endsLine); size < 0 {
				size = len(rest)
			}
		case strings.HasPrefix(rest, "/*"):
			if size = strings.Index(rest[2:], "*/") + 4; size < 4 {
				fail(at, "a comment is never closed")
			}
			newLine = newLine || strings.ContainsFunc(rest[:size], endsLine)
		default:
			return at, newLine
		}
		at += size
	}
	return at, newLine
}

func endsLine(r rune) bool { return r == '\n' || r == '\r' || r == '\u2028' || r == '\u2029' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func inWord(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r) || r > 0x7f && unicode.IsMark(r)
}

func wordLength(text string) int { return len(text) - len(strings.TrimLeftFunc(text, inWord)) }

func numberLength(text string) int {
	n := len(text) - len(strings.TrimLeft(text, "0123456789_"))
	if strings.HasPrefix(text[n:], ".") {
		n++
	}
	n += wordLength(text[n:])
	if hex := len(text) > 1 && text[1]|0x20 == 'x'; !hex && text[n-1]|0x20 == 'e' && n < len(text) && (text[n] == '+' || text[n] == '-') {
		n += 1 + wordLength(text[n+1:])
	}
	return n
}

// scanText reads a string's content up to its closing quote or, in a template, up to a hole.
func scanText(text string, start int, quote byte) (content string, end int) {
	var units []uint16
	for at := start; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		switch {
		case text[at] == quote || quote == '`' && strings.HasPrefix(text[at:], "${"):
			return string(utf16.Decode(units)), at
		case (r == '\n' || r == '\r') && quote != '`':
			fail(start, "a string is never closed")
		case r == '\\':
			r, size = unescape(text[at:])
		case strings.HasPrefix(text[at:], "\r\n"):
			r, size = '\n', 2
		}
		if at += size; utf16.IsSurrogate(r) {
			units = append(units, uint16(r))
		} else if r >= 0 {
			units = utf16.AppendRune(units, r)
		}
	}
	fail(start, "a string is never closed")
	return "", 0
}

// unescape reads the escape at the start of text. It gives -1 for a line that is continued.
func unescape(text string) (r rune, size int) {
	r, size = utf8.DecodeRuneInString(text[1:])
	digits, length := "", 0
	switch short := strings.IndexRune("bfnrtv0", r); {
	case short >= 0:
		return rune("\b\f\n\r\t\v\x00"[short]), 2
	case strings.HasPrefix(text[1:], "\r\n"):
		return -1, 3
	case endsLine(r):
		return -1, 1 + size
	case strings.HasPrefix(text[1:], "u{"):
		digits, _, _ = strings.Cut(text[3:min(len(text), 12)], "}")
		length = len(digits) + 4
	case r == 'u' && len(text) >= 6:
		digits, length = text[2:6], 6
	case r == 'x' && len(text) >= 4:
		digits, length = text[2:4], 4
	}
	if code, err := strconv.ParseUint(digits, 16, 21); err == nil {
		return rune(code), min(length, len(text))
	}
	return r, 1 + size
}

// scanPattern returns the end of the regular expression that starts at the offset.
func scanPattern(text string, start int) int {
	inClass := false
	for at := start + 1; at < len(text) && text[at] != '\n'; at++ {
		switch text[at] {
		case '\\':
			at++
		case '[', ']':
			inClass = text[at] == '['
		case '/':
			if !inClass {
				return at + 1 + wordLength(text[at+1:])
			}
		}
	}
	fail(start, "a regular expression is never closed")
	return 0
}
