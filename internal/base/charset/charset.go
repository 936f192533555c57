// Package charset turns a file's bytes into text, and back. A file is UTF-8, or UTF-16 behind a byte
// order mark, as Windows PowerShell saves it.
package charset

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// BOM is the byte order mark in UTF-8.
const BOM = "\uFEFF"

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// Reader returns the content of r as UTF-8 without a byte order mark.
func Reader(r io.Reader) io.Reader { return transform.NewReader(r, decoder()) }

// Decode does the same for all of a file, or its start. Behind a mark, a bad sequence becomes U+FFFD.
func Decode(saved []byte) []byte {
	text, _, _ := transform.Bytes(decoder(), saved) // it replaces what it cannot read
	return text
}

// Marked reports whether a file starts with a byte order mark. Its first byte is enough.
func Marked(saved []byte) bool { return len(saved) > 0 && saved[0] >= BOM[0] }

// Encode returns text in the encoding of the saved file.
func Encode(text, saved []byte) []byte {
	for mark, order := range map[string]unicode.Endianness{"\xFF\xFE": unicode.LittleEndian, "\xFE\xFF": unicode.BigEndian} {
		if bytes.HasPrefix(saved, []byte(mark)) {
			text, _ = unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes(text) // every rune can be encoded
		}
	}
	if bytes.HasPrefix(saved, []byte(BOM)) {
		return append([]byte(BOM), text...)
	}
	return text
}
