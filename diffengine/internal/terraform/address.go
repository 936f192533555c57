package terraform

import (
	"strconv"
	"strings"
)

// address is a resource instance's address in its parts.
type address struct {
	module string // module.a["x"].module.b, or empty
	mode   string // "data.", "ephemeral." or empty
	kind   string // the resource type
	name   string // with any instance key
}

func (a address) String() string {
	if a.module == "" {
		return a.mode + a.kind + "." + a.name
	}
	return a.module + "." + a.mode + a.kind + "." + a.name
}

// cutAddress reads the address at the start of text.
func cutAddress(text string) (a address, rest string, ok bool) {
	rest = text
	for strings.HasPrefix(rest, "module.") {
		after := rest[len("module."):]
		n := instanceLength(after)
		if n == 0 || !strings.HasPrefix(after[n:], ".") {
			return a, "", false
		}
		rest = after[n+1:]
		a.module = text[:len(text)-len(rest)-1]
	}
	for _, mode := range [...]string{"data.", "ephemeral."} {
		if after, found := strings.CutPrefix(rest, mode); found && a.mode == "" {
			a.mode, rest = mode, after
		}
	}
	n := nameLength(rest)
	if n == 0 || !strings.HasPrefix(rest[n:], ".") {
		return a, "", false
	}
	a.kind, rest = rest[:n], rest[n+1:]
	n = instanceLength(rest)
	a.name = rest[:n]
	return a, rest[n:], n > 0
}

// isAddress reports whether text is all of a resource's address.
func isAddress(text string) bool {
	a, rest, ok := cutAddress(text)
	return ok && rest == "" && a.kind != "var" && a.kind != "local" && a.kind != "output" && a.kind != "provider"
}

// nameLength returns the length of the identifier at the start of text.
func nameLength(text string) int {
	for i := range len(text) {
		if c := text[i]; c != '_' && c != '-' && c < 0x80 && !isDigit(c) && (c|0x20 < 'a' || c|0x20 > 'z') {
			return i
		}
	}
	return len(text)
}

// instanceLength returns the length of the name and instance key at the start of text.
func instanceLength(text string) int {
	n := nameLength(text)
	key, found := strings.CutPrefix(text[n:], "[")
	if n == 0 || !found {
		return n
	}
	length := quotedLength(key)
	if length == 0 {
		length = max(strings.IndexByte(key, ']'), 0)
	}
	if length == 0 || !strings.HasPrefix(key[length:], "]") {
		return n
	}
	return n + length + len("[]")
}

// withoutKeys returns the address of the block that declares the instance at text.
func withoutKeys(text string) string {
	if strings.IndexByte(text, '[') < 0 {
		return text
	}
	var out strings.Builder
	for text != "" {
		out.WriteString(text[:max(nameLength(text), 1)])
		text = text[max(instanceLength(text), 1):]
	}
	return out.String()
}

// quotedLength returns the length of the quoted string at the start of text, or 0.
func quotedLength(text string) int {
	if !strings.HasPrefix(text, `"`) {
		return 0
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '"':
			return i + 1
		}
	}
	return 0
}

// cutQuoted reads the quoted string at the start of text. The engines quote as Go does.
func cutQuoted(text string) (content, rest string, ok bool) {
	n := quotedLength(text)
	if n == 0 {
		return "", text, false
	}
	if strings.IndexByte(text[:n], '\\') < 0 {
		return text[1 : n-1], text[n:], true
	}
	content, err := strconv.Unquote(text[:n])
	return content, text[n:], err == nil
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
