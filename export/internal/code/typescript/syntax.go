// Package typescript is the front end for Pulumi programs in TypeScript and JavaScript.
package typescript

import (
	"strings"

	"example.com/settle/export/internal/code/scan"
)

var (
	syntax   = scan.Syntax{Quoting: quoting}
	keywords = scan.Keywords{Null: "null", True: "true", False: "false"}
)

func quoting(rest string, before scan.Run) (scan.Quoting, bool) {
	switch rest[0] {
	case '`':
		return scan.Quoting{Open: 1, Close: "`", Multiline: true, Backslash: true, Hole: "${"}, true
	case '/':
		return scan.Quoting{Open: 1, Close: "/", Backslash: true, Classes: true}, !endsOperand(before)
	default:
		return scan.Plain(rest)
	}
}

// endsOperand reports whether a slash after the tokens divides, rather than starts a regular expression.
func endsOperand(before scan.Run) bool {
	for before.Last().Is("!") && !before.Last().StartsLine { // as in x! / 2
		before = before[:len(before)-1]
	}
	last, previous := before.Last(), before.At(len(before)-2)
	switch last.Kind {
	case scan.Word:
		return previous.Is(".") ||
			!last.Is("return", "typeof", "instanceof", "in", "of", "case", "do", "else", "void", "delete", "throw", "yield", "await", "default")
	case scan.Group:
		isHeader := last.Is("(") && previous.Is("if", "while", "for", "with") && !before.At(len(before)-3).Is(".")
		return !last.Is("{") && !isHeader
	case scan.Mark:
		return last.Is("++", "--")
	default:
		return last.Kind != scan.None
	}
}

func decode(token scan.Token) (string, bool) {
	if token.Text[0] == '/' {
		return "", false
	}
	// Only here do a backquote and a dollar sign have escapes.
	return scan.Unescape(strings.NewReplacer(`\\`, `\\`, "\\`", "`", `\$`, "$").Replace(scan.Lines(token.Pieces[0])))
}
