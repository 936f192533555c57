package paste

import "strings"

const (
	escape     = 0x1b
	tagOpening = "<{%"
	tagClosing = "%}>"
)

// Uncolour returns text without ANSI colour and without Pulumi's colour tags.
func Uncolour(text string) string {
	return stripColour(stripTags(text), "\x1b[")
}

// stripColour removes the colour sequences that start with opening.
func stripColour(text, opening string) string {
	return remove(text, opening, func(rest string) int {
		if n := span(rest, "0123456789;:"); n < len(rest) && rest[n] == 'm' && (n > 0 || opening != "[") {
			return n + 1
		}
		return 0
	})
}

func stripTags(text string) string {
	return remove(text, tagOpening, func(rest string) int {
		const longest = len("underline" + tagClosing)
		tag, _, closed := strings.Cut(rest[:min(len(rest), longest)], tagClosing)
		switch strings.TrimRight(tag, digits) {
		case "reset", "bold", "underline", "fg ", "bg ":
			if closed {
				return len(tag) + len(tagClosing)
			}
		}
		return 0
	})
}

// remove takes out each opening together with as many of the following bytes as length says.
// Where length says none, the opening stays.
func remove(text, opening string, length func(rest string) int) string {
	before, rest, found := strings.Cut(text, opening)
	if !found {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	for found {
		out.WriteString(before)
		n := length(rest)
		if n == 0 {
			out.WriteString(opening)
		}
		before, rest, found = strings.Cut(rest[n:], opening)
	}
	out.WriteString(before)
	return out.String()
}

const digits = "0123456789"

// span returns the length of the start of text that consists of the given ASCII characters.
func span(text, characters string) int {
	return len(text) - len(strings.TrimLeft(text, characters))
}
