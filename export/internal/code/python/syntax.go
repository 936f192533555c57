// Package python is the front end for Pulumi programs in Python.
package python

import (
	"strings"

	"example.com/settle/export/internal/code/scan"
)

var (
	syntax   = scan.Syntax{Hash: true, Quoting: quoting}
	keywords = scan.Keywords{Null: "None", True: "True", False: "False"}
)

// prefix returns the letters before a string's quotes, in lower case.
func prefix(text string) string {
	start := text[:min(len(text), 2)]
	return strings.ToLower(start[:len(start)-len(strings.TrimLeft(start, "rRbBuUfFtT"))])
}

func quoting(rest string, _ scan.Run) (scan.Quoting, bool) {
	letters := prefix(rest)
	if rest = rest[len(letters):]; rest == "" {
		return scan.Quoting{}, false
	}
	q, ok := scan.Plain(rest)
	if !ok {
		return q, false
	}
	if triple := strings.Repeat(q.Close, 3); strings.HasPrefix(rest, triple) {
		q.Close, q.Multiline = triple, true
	}
	if q.Open = len(letters) + len(q.Close); strings.ContainsAny(letters, "ft") {
		q.Hole = "{"
	}
	return q, true
}

func decode(token scan.Token) (string, bool) {
	letters, text := prefix(token.Text), scan.Lines(token.Pieces[0])
	if strings.Contains(letters, "f") {
		text = strings.NewReplacer("{{", "{", "}}", "}").Replace(text)
	}
	switch {
	case strings.ContainsAny(letters, "bt"):
		return "", false
	case strings.Contains(letters, "r"):
		return text, true
	default:
		return scan.Unescape(text)
	}
}

// logicalLines cuts a file's tokens into its lines, as continued by brackets and backslashes.
func logicalLines(r scan.Run) []scan.Run {
	var lines []scan.Run
	start := 0
	for i := 1; i <= len(r); i++ {
		if i == len(r) || r[i].StartsLine {
			lines, start = append(lines, r[start:i]), i
		}
	}
	return lines
}
