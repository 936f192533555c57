package secret

import (
	"slices"
	"strings"
	"sync"
)

// Span is where a secret lies in a text.
type Span struct{ Start, End int }

// In reports whether text holds a secret.
func In(text string) bool { return len(Find(text)) > 0 }

// Scrub returns text with each secret replaced by Placeholder.
func Scrub(text string) string { return Replace(text, Find(text)) }

// Find returns the secrets in text, in no order. They may overlap. Its time grows in step with the text.
func Find(text string) []Span { return find(text, 0) }

// Replace returns text with Placeholder in place of the spans.
func Replace(text string, spans []Span) string {
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b Span) int { return a.Start - b.Start })
	var out strings.Builder
	done := 0
	for i, span := range spans {
		if i == 0 || span.Start > done {
			out.WriteString(text[done:span.Start])
			out.WriteString(Placeholder)
		}
		done = max(done, span.End)
	}
	return out.String() + text[done:]
}

// unescaper undoes the escapes of a document inside a string, and keeps every offset.
var unescaper = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(`\\\"`, `   "`, `\"`, ` "`, `\\n`, "  \n", `\n`, " \n", `\r`, "  ", `\t`, "  ",
		`\u003c`, "     <", `\u003e`, ">     ", `\u0026`, "&     ")
})

// find looks at a text that lay under depth layers of encoding.
func find(text string, depth int) []Span {
	if len(text) < len("pw=abc") {
		return nil
	}
	spans := slices.Concat(findNamed(text), ownShapes().find(text), findInConfigSet(text), findInLongWords(text, depth))
	if strings.IndexByte(text, '\\') >= 0 {
		if plain := unescaper().Replace(text); plain != text {
			spans = slices.Concat(spans, findNamed(plain), ownShapes().find(plain), findInConfigSet(plain))
		}
	}
	return spans
}
