package secret

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"strings"

	"example.com/settle/internal/base/ascii"
)

const (
	deepest = 3
	// What unpacks to more than so many times its size is withheld unread.
	greatestRatio = 64
)

func isBase64(c byte) bool { return ascii.Alphanumeric(c) || c == '+' || c == '/' }

// findInLongWords finds tokens, and base64 that holds a secret. Neither can be where all words are short.
func findInLongWords(text string, depth int) (spans []Span) {
	const shortest = 16
	searched := 0
	for start := 0; start < len(text); {
		end := base64End(text, start)
		if end-start >= shortest && depth < deepest && encodesSecret(text[start:end], depth) {
			spans = append(spans, Span{start, len(text) - len(strings.TrimLeft(text[end:], "="))})
		}
		if end-start >= shortest && end > searched && strings.ContainsAny(text[start:end], "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ") {
			const edges = " \t\r\n\"'<>(),"
			from := searched + strings.LastIndexAny(text[searched:max(searched, start)], edges) + 1
			if searched = len(text); strings.ContainsAny(text[end:], edges) {
				searched = end + strings.IndexAny(text[end:], edges)
			}
			for _, span := range tokenShapes().find(text[from:searched]) {
				spans = append(spans, Span{from + span.Start, from + span.End})
			}
		}
		start = end + 1
	}
	return spans
}

// base64End returns the end of the base64 at start, which goes on over lines of a usual width.
func base64End(text string, start int) int {
	for end := start; ; {
		line := end
		for end < len(text) && isBase64(text[end]) {
			end++
		}
		if width := end - line; width == 64 || width == 76 {
			rest := strings.TrimLeft(text[end:], " \r")
			if next := strings.TrimLeft(rest, "\n \t"); strings.HasPrefix(rest, "\n") && next != "" && isBase64(next[0]) {
				end = len(text) - len(next)
				continue
			}
		}
		return end
	}
}

// encodesSecret reads as far as it can, since a printer may have cut the text short.
func encodesSecret(encoded string, depth int) bool {
	var head [12]byte
	if _, err := base64.RawStdEncoding.Decode(head[:], []byte(encoded[:16])); err != nil {
		return false
	}
	isPacked := head[0] == 0x1f && head[1] == 0x8b
	switch {
	case head[0] == 0x30 && head[1] == 0x82 && bytes.Equal(head[4:6], []byte{2, 1}):
		return true // DER that opens with a version: a private key or a PKCS #12 file, and no certificate
	case !isPacked && !isText(head[:]):
		return false
	}
	content := base64.NewDecoder(base64.RawStdEncoding, strings.NewReader(strings.Join(strings.Fields(encoded), "")))
	if isPacked {
		unpacker, err := gzip.NewReader(content)
		if err != nil {
			return false
		}
		content = unpacker
	}
	limit := int64(len(encoded)) * greatestRatio >> (2 * depth)
	plain, _ := io.ReadAll(io.LimitReader(content, limit))
	// PowerShell encodes its commands as UTF-16.
	return int64(len(plain)) == limit || len(find(strings.ReplaceAll(string(plain), "\x00", ""), depth+1)) > 0
}

func isText(head []byte) bool {
	for i, c := range bytes.TrimPrefix(head, []byte("\ufeff")) {
		if c > '~' && i < 6 || c < ' ' && c != '\n' && c != '\r' && c != '\t' && (c != 0 || i%2 == 0) {
			return false
		}
	}
	return true
}
