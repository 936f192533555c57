// Package codepage recognises text that a Windows shell has garbled on its way into a file, by
// taking a program's UTF-8 for the console's code page.
package codepage

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Advice names the cause of garbled text and the way round it.
const Advice = "letters outside ASCII are garbled, as PowerShell's > and | leave them; " +
	`save the output again with cmd /c "COMMAND > FILE"`

var consoles = []*charmap.Charmap{charmap.CodePage437, charmap.CodePage850, charmap.CodePage852, charmap.CodePage866}

// Garbled reports whether text has lost letters, or is UTF-8 as a console's code page shows it.
// suspect says that its file has a byte order mark, as those of Windows PowerShell do, or garbled box
// drawing. Only then does Windows-1252 count, since values that were stored garbled by it are common.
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

// Spellings returns text as each code page shows it.
func Spellings(text string) (shown []string) {
	for _, page := range append(slices.Clip(consoles), charmap.Windows1252) {
		spelling, _ := page.NewDecoder().String(text) // any byte can be decoded
		shown = append(shown, spelling)
	}
	return shown
}
