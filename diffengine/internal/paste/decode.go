// Package paste undoes what terminals, CI systems, shells and web pages do to an engine's output,
// so that every reader sees the lines as the engine printed them.
package paste

import (
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\ufeff"

// Decode returns the content of r as UTF-8 without a byte order mark.
func Decode(r io.Reader) io.Reader { return transform.NewReader(r, unicode.BOMOverride(transform.Nop)) }

// readFull fills p or returns the error of r. Unlike io.ReadFull it keeps the plain end of the input
// apart from a source that was cut short.
func readFull(r io.Reader, p []byte) (filled int, err error) {
	for filled < len(p) && err == nil {
		var n int
		n, err = r.Read(p[filled:])
		filled += n
	}
	return filled, err
}
