// Package java is the front end for Pulumi programs in Java.
package java

import (
	"strings"

	"example.com/settle/export/internal/code/scan"
)

const textBlock = `"""`

var (
	syntax   = scan.Syntax{Quoting: quoting}
	keywords = scan.Keywords{Null: "null", True: "true", False: "false"}
)

func quoting(rest string, _ scan.Run) (scan.Quoting, bool) {
	if strings.HasPrefix(rest, textBlock) {
		return scan.Quoting{Open: len(textBlock), Close: textBlock, Multiline: true, Backslash: true}, true
	}
	return scan.Plain(rest)
}

func decode(token scan.Token) (string, bool) {
	switch {
	case token.Text[0] == '\'':
		return "", false
	case strings.HasPrefix(token.Text, textBlock):
		return scan.Unescape(dedent(token.Pieces[0]))
	default:
		return scan.Unescape(token.Pieces[0])
	}
}

// dedent returns a text block's lines without their common indentation and their trailing blanks.
func dedent(text string) string {
	lines := strings.Split(scan.Lines(text), "\n")[1:]
	margin := len(text)
	for i, line := range lines {
		if code := strings.TrimLeft(line, " \t"); code != "" || i == len(lines)-1 {
			margin = min(margin, len(line)-len(code))
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(line[min(margin, len(line)):], " \t")
	}
	return strings.Join(lines, "\n")
}
