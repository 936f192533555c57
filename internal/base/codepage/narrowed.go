package codepage

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// Narrowing is written a file's text, and tells whether Windows PowerShell may have turned it into ASCII. That is what its |
// does by default: it ends lines with CR LF, as no engine does, and puts a question mark for each byte of any other letter.
type Narrowing struct{ returns, wide bool }

func (n *Narrowing) Write(text []byte) (int, error) {
	var bits byte
	for _, b := range text {
		bits |= b
	}
	n.returns, n.wide = n.returns || bytes.IndexByte(text, '\r') >= 0, n.wide || bits >= utf8.RuneSelf
	return len(text), nil
}

// Garbled reports whether a part of that text may have lost letters so.
func (n *Narrowing) Garbled(part string) bool {
	return n.returns && !n.wide && strings.Contains(part, "??")
}
