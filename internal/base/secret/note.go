package secret

import (
	"strings"
	"unicode"

	"example.com/settle/internal/base/lazy"
)

var (
	// topic matches a word for a secret, and the few words after it in its sentence.
	topic = lazy.Regexp(`(?i)\b(?:passw(?:or)?d|passphrase|pwd?|token|secret|credential|(?:api|access|secret|private)[ _-]?key)s?:?((?:[ \t]+\S+){1,6})`)
	typed = lazy.Regexp(`\S+`)
)

// ScrubNote is Scrub for a person's sentences, in which a few words may lie between a secret and what it is called.
func ScrubNote(note string) string {
	const punctuation = "\"'`().,;:"
	spans := Find(note)
	for at := 0; at < len(note); {
		match := topic().FindStringSubmatchIndex(note[at:])
		if match == nil {
			break
		}
		end := at + match[3]
		at += match[2]
		for _, span := range typed().FindAllStringIndex(note[at:end], -1) {
			whole := note[at+span[0] : at+span[1]]
			if text := strings.Trim(whole, punctuation); looksMadeUp(text) {
				start := at + span[0] + strings.Index(whole, text)
				spans = append(spans, Span{start, start + len(text)})
			}
			if strings.HasSuffix(whole, ".") {
				break
			}
		}
	}
	return Replace(note, spans)
}

// looksMadeUp reports whether a word mixes letters and digits as a name, path, version or stand-in does not.
func looksMadeUp(text string) bool {
	has := func(is func(rune) bool) bool { return strings.ContainsFunc(text, is) }
	if len(text) < len("hunter22") || !has(unicode.IsDigit) || !has(unicode.IsLetter) || strings.ContainsAny(text, "/:.[") {
		return false
	}
	return has(unicode.IsUpper) && has(unicode.IsLower) || !strings.ContainsAny(text, "-_")
}
