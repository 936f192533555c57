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

var consoles = []*charmap.Charmap{charmap.CodePage437, charmap.CodePage850, charmap.CodePage852, charmap.CodePage866}

// wideConsoles are the code pages of East Asia, in which a letter has one byte or two.
var wideConsoles = []encoding.Encoding{japanese.ShiftJIS, simplifiedchinese.GBK, korean.EUCKR, traditionalchinese.Big5}

// Garbled reports whether text has lost letters, or is UTF-8 as a console's code page shows it.
// suspect says that its file has a byte order mark, as those of Windows PowerShell do, or garbled box
// drawing. Only then do Windows-1252 and the wide pages count: values that were stored garbled by
// the first are common, and a short word may fit the others by chance.
func Garbled(text string, suspect bool) bool {
	if !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		return false
	}
	if strings.ContainsRune(text, utf8.RuneError) {
		return true
	}
	fits := func(page *charmap.Charmap) bool { return isMisread(text, page) }
	// A short Czech or Russian word may be valid UTF-8 in its code page by chance.
	wordlike := !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf && !unicode.In(r, unicode.Latin, unicode.Cyrillic) })
	if suspect && slices.ContainsFunc(wideConsoles, func(page encoding.Encoding) bool { return isMisreadWide(text, page) }) {
		return true
	}
	if fits(charmap.Windows1252) {
		return suspect
	}
	return (suspect || !wordlike) && slices.ContainsFunc(consoles, fits)
}

// isMisread reports whether text's bytes in a code page are UTF-8.
func isMisread(text string, page *charmap.Charmap) bool {
	original := make([]byte, 0, len(text))
	for _, r := range text {
		b, ok := page.EncodeRune(r)
		if !ok && r > 0x9f {
			return false
		} else if !ok {
			b = byte(r) // Windows shows the bytes that its code page lacks as control characters
		}
		original = append(original, b)
	}
	return utf8.Valid(original)
}

// isMisreadWide is isMisread for a wide page. Where bytes make no letter in it, Windows shows a stand-in, and the UTF-8 is broken there.
func isMisreadWide(text string, page encoding.Encoding) bool {
	whole := false
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '?' || r == '・' }) {
		original, err := page.NewEncoder().String(part)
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

// Spellings returns text as each code page shows it.
func Spellings(text string) (shown []string) {
	for _, page := range append(slices.Clip(consoles), charmap.Windows1252) {
		spelling, _ := page.NewDecoder().String(text) // any byte can be decoded
		shown = append(shown, spelling)
	}
	return shown
}
