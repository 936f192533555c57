package codepage

import (
	"bytes"
	"encoding/binary"
	"strings"

	"example.com/settle/internal/base/lazy"
)

// Narrowing is written a file's text, and tells whether Windows PowerShell may have turned it into ASCII. That is what its |
// does by default: it ends lines with CR LF, as no engine does, and puts a question mark for any other letter, or for each of its bytes.
type Narrowing struct{ returns, wide bool }

func (n *Narrowing) Write(text []byte) (int, error) {
	n.returns, n.wide = n.returns || bytes.IndexByte(text, '\r') >= 0, n.wide || !isASCII(text)
	return len(text), nil
}

// isASCII takes eight bytes at a time, as every input passes through it.
func isASCII(text []byte) bool {
	var bits uint64
	for ; len(text) >= 8; text = text[8:] {
		bits |= binary.LittleEndian.Uint64(text)
	}
	for _, b := range text {
		bits |= uint64(b)
	}
	return bits&0x8080808080808080 == 0
}

// Garbled reports whether a part of that text may have lost letters so.
func (n *Narrowing) Garbled(part string) bool {
	return n.returns && !n.wide && strings.Contains(part, "?") && strings.Contains(meant().ReplaceAllString(part, "$1"), "?")
}

// meant matches the question mark that starts a URL's query, capturing the URL before it, and that of a cron schedule.
var meant = lazy.Regexp(`(://[^\s"?]*)\?[\w.-]+=|cron\([\w *,/#-]* \? [\w *,/#-]*\)|\* \?|\? \*`)
