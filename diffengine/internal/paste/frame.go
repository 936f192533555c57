package paste

import (
	"strings"
	"sync"
	"unicode/utf8"

	"example.com/settle/internal/base/codepage"
)

// frames maps the spellings that Windows gives the engines' box drawing to the drawing itself.
var frames = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for _, stroke := range strings.Split("╷│╵├└─", "") {
		for _, shown := range codepage.Spellings(stroke) {
			pairs = append(pairs, shown, stroke)
		}
	}
	return strings.NewReplacer(pairs...)
})

// redraw mends the box drawing that a line starts with, and leaves its words and values as they are.
func redraw(text string) (_ string, mended bool) {
	end, drawn := 0, false
	for ; end < len(text) && (text[end] == ' ' || text[end] >= utf8.RuneSelf || strings.IndexByte("+-~=<>", text[end]) >= 0); end++ {
		drawn = drawn || text[end] >= utf8.RuneSelf
	}
	if !drawn {
		return text, false
	}
	frame := frames().Replace(text[:end])
	return frame + text[end:], frame != text[:end]
}
