package share

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/internal/base/secret"
)

// engineQuote starts the part of a reason that is in the engine's words.
const engineQuote = "The provider says: "

var (
	choice = lazily(`"[^"]*"`)
	// proseToken matches a provider's list of choices, a quoted string, or a word with whatever is joined to it.
	proseToken = lazily(`one of \[(?:"[\w.-]*",? ?)+\]|"(?:[^"\\\n]|\\.)*"|\B'[^'\n]+'\B|[\pL\pM\pN_](?:[\pL\pM\pN_.:/\\@+=%$#&?~*-]*[\pL\pM\pN_])?`)
	tokenPart  = lazily(`[^.=]+`)
	plainWord  = lazily(`^[A-Za-z]+(?:-[a-z]+)*$`)
	lineSuffix = lazily(`(?::\d{1,6}){1,2}$`)
)

// own masks prose that settle wrote. Its plain words stay unless they are known to be private.
func (m *masker) own(text string) string {
	if masked, seen := m.reasons[text]; seen {
		return masked
	}
	own, quoted, found := strings.Cut(text, engineQuote)
	if own = m.prose(own, true); found {
		own += engineQuote + m.foreign(quoted)
	}
	m.reasons[text] = own
	return own
}

// foreign masks the prose of an engine or a person. A word stays only if it is in the word lists.
func (m *masker) foreign(text string) string {
	if text = m.prose(text, false); text != "" {
		m.texts[text] = true
	}
	return text
}

func (m *masker) prose(text string, own bool) string {
	return proseToken().ReplaceAllStringFunc(secret.Scrub(text), func(token string) string {
		switch {
		case strings.HasSuffix(token, "]"):
			return choice().ReplaceAllStringFunc(token, func(quoted string) string {
				return `"` + m.text(strings.Trim(quoted, `"`), place{name: "option"}) + `"`
			})
		case token[0] == '"':
			content, err := strconv.Unquote(token)
			if err != nil {
				content = token[1 : len(token)-1]
			}
			return strconv.Quote(m.quoted(content))
		case token[0] == '\'':
			return "'" + m.quoted(token[1:len(token)-1]) + "'"
		default:
			return m.word(token, own)
		}
	})
}

// quoted masks a value, name or path that prose gives in quotes.
func (m *masker) quoted(s string) string {
	if shared, private := m.shared[s]; private && !m.kept[s] && !m.properties[s] {
		return shared
	}
	switch {
	case m.isTerm(s) || isUsualKey(s) || s == secret.Placeholder:
		return s
	case strings.Contains(s, "_") && isPropertyName(s):
		return s
	case m.isReference(s):
		return m.reference(s)
	default:
		return m.text(s, place{})
	}
}

// isTerm reports whether s is a type or property that the shared review shows anyway.
func (m *masker) isTerm(s string) bool { return m.types[s] || m.properties[s] }

func (m *masker) word(token string, own bool) string {
	if isListed(strings.ToLower(token), commonWords()) || m.isTerm(token) || m.kept[token] {
		return token
	}
	for _, key := range []string{token, numberKey(token)} {
		if shared, private := m.shared[key]; private {
			return shared
		}
	}
	file := lineSuffix().ReplaceAllString(token, "")
	switch {
	case own && plainWord().MatchString(token), isPropertyName(token):
		return token
	case numeral().MatchString(token) && isQuantity(token, place{}), versionPattern().MatchString(token):
		return token
	case m.isReference(token):
		return m.reference(token)
	case fileExtensions()[path.Ext(file)]:
		return m.file(file) + token[len(file):]
	case plainWord().MatchString(token):
		return m.standIn("word", token)
	case strings.Count(token, ":") == 2 && m.isPublic(token) && !strings.Contains(token, "::") && isKnown(token, 2):
		return token
	default:
		return m.text(token, place{})
	}
}

// isReference reports whether s is an address, a property path or an option, and not a host name.
func (m *masker) isReference(s string) bool {
	end := strings.IndexAny(s, ".=")
	if end <= 0 || strings.ContainsAny(s, " @/:") {
		return false
	}
	first := s[:end]
	return m.isTerm(first) || slices.Contains([]string{"module", "data", "var", "local"}, first) ||
		isPropertyName(first) && (s[end] == '=' || strings.Contains(first, "_")) || m.properties[s[strings.LastIndexByte(s, '.')+1:]]
}

// reference masks each part of an address or path. Here a common word may be a name too.
func (m *masker) reference(s string) string {
	previous := ""
	return tokenPart().ReplaceAllStringFunc(s, func(part string) string {
		named := m.types[previous] || previous == "module"
		previous = part
		if _, private := m.shared[part]; named || private && !m.isTerm(part) {
			return m.standIn("name", part)
		}
		return m.prose(part, false)
	})
}
