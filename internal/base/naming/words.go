package naming

import "unicode"

// Words cuts a name in any spelling into words and numbers: "enableIPv6_DNSName" has "6", "DNS" and "Name".
func Words(s string) (words []string) {
	runes, start := []rune(s), 0
	cut := func(end, next int) {
		if end > start {
			words = append(words, string(runes[start:end]))
		}
		start = next
	}
	for i, r := range runes {
		switch {
		case r <= unicode.MaxASCII && !unicode.IsLetter(r) && !unicode.IsDigit(r):
			cut(i, i+1)
		case i == start:
		case unicode.IsDigit(r) != unicode.IsDigit(runes[i-1]),
			unicode.IsUpper(r) && (unicode.IsLower(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1])):
			cut(i, i)
		}
	}
	cut(len(runes), 0)
	return words
}
