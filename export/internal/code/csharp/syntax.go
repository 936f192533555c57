// Package csharp is the front end for Pulumi programs in C#.
package csharp

import (
	"strings"

	"example.com/settle/export/internal/code/scan"
)

var (
	syntax   = scan.Syntax{Directives: true, Quoting: quoting}
	keywords = scan.Keywords{Null: "null", True: "true", False: "false"}
)

// opening returns the $ and @ signs that text starts with, and the quotes after them.
func opening(text string) (signs, quotes string) {
	text = text[:min(len(text), 32)]
	rest := strings.TrimLeft(text, "$@")
	return text[:len(text)-len(rest)], rest[:len(rest)-len(strings.TrimLeft(rest, `"`))]
}

func isRaw(signs, quotes string) bool { return len(quotes) >= 3 && !strings.Contains(signs, "@") }

func quoting(rest string, _ scan.Run) (scan.Quoting, bool) {
	signs, quotes := opening(rest)
	switch {
	case quotes == "":
		return scan.Plain(rest)
	case isRaw(signs, quotes):
		return scan.Quoting{Open: len(signs) + len(quotes), Close: quotes, Multiline: true}, true
	}
	verbatim := strings.Contains(signs, "@")
	q := scan.Quoting{Open: len(signs) + 1, Close: `"`, Multiline: verbatim, Doubled: verbatim, Backslash: !verbatim}
	if strings.Contains(signs, "$") {
		q.Hole = "{"
	}
	return q, true
}

func decode(token scan.Token) (string, bool) {
	signs, quotes := opening(token.Text)
	switch text := token.Pieces[0]; {
	case quotes == "" || strings.Contains(signs, "$") && strings.ContainsAny(text, "{}"):
		return "", false
	case isRaw(signs, quotes):
		return dedent(text), true
	case strings.Contains(signs, "@"):
		return strings.ReplaceAll(text, `""`, `"`), true
	default:
		return scan.Unescape(text)
	}
}

// dedent returns a raw string's content: the lines between its quotes, less the closing quotes' indentation.
func dedent(text string) string {
	first, last := strings.IndexByte(text, '\n'), strings.LastIndexByte(text, '\n')
	if first < 0 {
		return text
	}
	body := strings.ReplaceAll(text[first:last], text[last:], "\n")
	return strings.TrimSuffix(strings.TrimPrefix(body, "\n"), "\r")
}
