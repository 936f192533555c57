// Package codepage recognises text that a Windows shell has garbled on its way into a file, by
// taking a program's UTF-8 for the console's code page.
package codepage

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// Advice names the cause of garbled text and the way round it.
const Advice = "letters outside ASCII are garbled, as PowerShell's > and | leave them; " +
	`save the output again with cmd /c "COMMAND > FILE"`

// wideConsoles are the code pages of East Asia, in which a letter has one byte or two.
var wideConsoles = []encoding.Encoding{japanese.ShiftJIS, simplifiedchinese.GBK, korean.EUCKR, traditionalchinese.Big5}

// Garbled reports whether text has lost letters, or is UTF-8 as a console's code page shows it.
// suspect says that its file has a byte order mark, as those of Windows PowerShell do, or garbled box
// drawing. Only then do Windows-1252, the wide pages and, for text with no box drawing in it, the rarer pages count:
// values that were stored garbled by the first are common, and a short word may fit the others by chance.
func Garbled(text string, suspect bool) bool {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return false
	}
	if strings.ContainsRune(text, utf8.RuneError) || suspect && strings.ContainsFunc(text, isStandIn) {
		return true
	}
	fits := func(p page) bool { return isMisread(text, p) }
	// A short Czech or Russian word may be valid UTF-8 in its code page by chance.
	wordlike := !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf && !unicode.In(r, unicode.Latin, unicode.Cyrillic) })
	if suspect && slices.ContainsFunc(wideConsoles, func(wide encoding.Encoding) bool { return isMisreadWide(text, wide) }) {
		return true
	}
	if fits(charmap.Windows1252) {
		return suspect
	}
	return (suspect || !wordlike) && slices.ContainsFunc(consoles, fits) ||
		(suspect || strings.ContainsFunc(text, isBoxDrawing)) && slices.ContainsFunc(rarerConsoles, fits)
}

// isMisread reports whether text's bytes in a code page are UTF-8.
func isMisread(text string, p page) bool {
	original := make([]byte, 0, len(text))
	for _, r := range text {
		b, ok := p.EncodeRune(r)
		if !ok && r > lastControl {
			return false
		} else if !ok {
			b = byte(r)
		}
		original = append(original, b)
	}
	return utf8.Valid(original)
}

// isMisreadWide is isMisread for a wide page. Where bytes make no letter in it, Windows shows a stand-in, and the UTF-8 is broken there.
func isMisreadWide(text string, wide encoding.Encoding) bool {
	whole := false
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '?' || r == '・' }) {
		original, err := wide.NewEncoder().String(part)
		if err != nil {
			return false
		}
		if part != text {
			original = strings.Trim(original, string(utf8.RuneError)) // which takes off the bytes of a broken letter
		}
		if !utf8.ValidString(original) {
			return false
		}
		whole = whole || strings.ContainsFunc(original, func(r rune) bool { return r >= utf8.RuneSelf })
	}
	return whole
}
