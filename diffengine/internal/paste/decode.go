// Package paste undoes what terminals, CI systems, shells and web pages do to an engine's output,
// so that every reader sees the lines as the engine printed them.
package paste

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\ufeff"

// Decode returns the content of r as UTF-8 without a byte order mark. It knows UTF-16 by its mark
// or by the zero bytes of its first characters. Anything else passes through untouched.
func Decode(r io.Reader) io.Reader {
	head := make([]byte, 8)
	n, err := readFull(r, head)
	if head = head[:n]; err != nil {
		r = failedReader{err} // not r again: a terminal reports its end only once
	}
	whole := io.MultiReader(bytes.NewReader(bytes.TrimPrefix(head, []byte(byteOrderMark))), r)
	if order, ok := utf16Order(head); ok {
		return transform.NewReader(whole, unicode.UTF16(order, unicode.UseBOM).NewDecoder())
	}
	return whole
}

func utf16Order(head []byte) (order unicode.Endianness, ok bool) {
	switch {
	case bytes.HasPrefix(head, []byte{0xff, 0xfe}) || zeroAtEvery(head, 1):
		return unicode.LittleEndian, true
	case bytes.HasPrefix(head, []byte{0xfe, 0xff}) || zeroAtEvery(head, 0):
		return unicode.BigEndian, true
	default:
		return order, false
	}
}

// zeroAtEvery reports whether exactly the even (0) or the odd (1) bytes of a full head are zero.
func zeroAtEvery(head []byte, parity int) bool {
	for i, b := range head {
		if (b == 0) != (i%2 == parity) {
			return false
		}
	}
	return len(head) == cap(head)
}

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

type failedReader struct{ err error }

func (f failedReader) Read([]byte) (int, error) { return 0, f.err }
