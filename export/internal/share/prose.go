package share

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/internal/base/ascii"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// engineQuote starts the part of a reason or a warning that is in the engine's or a provider's words.
const engineQuote = " says: "

var (
	choice = lazy.Regexp(`"[^"]*"`)
	// proseToken matches a provider's list of choices, a quoted string, or a word with whatever is joined to it.
	proseToken = lazy.Regexp(`one of \[(?:"[\w.-]*",? ?)+\]|"(?:[^"\\\n]|\\.)*"|\B'[^'\n]+'\B|[\pL\pM\pN_](?:[\pL\pM\pN_.:/\\@+=%$#&?~*-]*[\pL\pM\pN_])?`)
	tokenPart  = lazy.Regexp(`[^.=]+`)
	plainWord  = lazy.Regexp(`^[A-Za-z]+(?:-[a-z]+)*$`)
	calendar   = lazy.Regexp(`^(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|may|june|july|august|(?:septem|octo|novem|decem)ber|` +
		`\d{4}-\d\d-\d\d|\d\d?(?::\d\d)?(?:am|pm)?|\d+(?:st|nd|rd|th)|Q[1-4]|e\.g|i\.e|ve|ll)$`)
	lineSuffix = lazy.Regexp(`(?::\d{1,6}){1,2}$`)
)

// voice says who wrote a text, and so which of its words may stay.
type voice uint8

const (
	ofEngine voice = iota // those of the engines and the providers
	ofSettle              // all plain ones that are not known to be private
	ofPerson              // those of English that are no part of a name
)

// own masks prose that settle wrote. Its plain words stay unless they are known to be private.
func (m *masker) own(text string) string {
	if masked, seen := m.reasons[text]; seen {
		return masked
	}
	own, quoted, found := strings.Cut(text, engineQuote)
	if own = m.prose(own, ofSettle); found {
		own += engineQuote + m.foreign(quoted)
	}
	m.reasons[text] = own
	return own
}

func (m *masker) foreign(text string) string { return m.listed(m.prose(text, ofEngine)) }

// personal masks a note.
func (m *masker) personal(text string) string {
	m.learnCapitalised(text)
	text = secret.Scrub(text)
	var masked strings.Builder
	end := 0
	for _, at := range groupedNumbers(text) {
		if number := text[at[0]:at[1]]; !m.kept[number] {
			masked.WriteString(m.prose(text[end:at[0]], ofPerson) + m.standIn("id", number))
			end = at[1]
		}
	}
	return m.listed(masked.String() + m.prose(text[end:], ofPerson))
}

// groupedNumbers finds the long numbers that are written with spaces, as those of telephones and accounts are.
// Each group alone would pass for a quantity.
func groupedNumbers(text string) (found [][]int) {
	const fewestDigits = 8
	for _, at := range proseToken().FindAllStringIndex(text, -1) {
		switch last := len(found) - 1; {
		case !ascii.Digits(text[at[0]:at[1]]):
		case last >= 0 && text[found[last][1]:at[0]] == " ":
			found[last][1] = at[1]
		default:
			found = append(found, at)
		}
	}
	return slices.DeleteFunc(found, func(at []int) bool {
		spaces := strings.Count(text[at[0]:at[1]], " ")
		return spaces == 0 || at[1]-at[0]-spaces < fewestDigits
	})
}

func (m *masker) listed(text string) string {
	if text != "" {
		m.texts[text] = true
	}
	return text
}

// isOrdinary reports whether a word of a note is plain English, a date or a time.
func (m *masker) isOrdinary(token string) bool {
	words := strings.Split(strings.ToLower(token), "-")
	return calendar().MatchString(token) || !m.nameParts()[token] &&
		(len(words) == 1 || slices.ContainsFunc(words, func(word string) bool { return particles()[word] })) &&
		!slices.ContainsFunc(words, func(word string) bool {
			return m.parts[word] || !particles()[word] && !isListed(word, englishWords()) && !isListed(word, commonWords())
		})
}

func (m *masker) prose(text string, by voice) string {
	text = secret.Scrub(text)
	var masked strings.Builder
	end := 0
	for _, at := range proseToken().FindAllStringIndex(text, -1) {
		if at[0] < end {
			continue // a phrase took it
		}
		token := text[at[0]:at[1]]
		masked.WriteString(text[end:at[0]])
		if phrase, found := m.phraseAt(text[at[0]:], token); found && by == ofPerson {
			masked.WriteString(phrase.shared)
			end = at[0] + len(phrase.original)
		} else if shared, private := m.nameStandIn(token); private && by == ofPerson && isSetApart(text[:at[0]], text[at[1]:]) {
			masked.WriteString(shared)
			end = at[1]
		} else {
			masked.WriteString(m.token(token, by))
			end = at[1]
		}
	}
	return masked.String() + text[end:]
}

// isSetApart reports whether the word between two texts is marked as a name, in another way than by straight quotes.
func isSetApart(before, after string) bool {
	return slices.ContainsFunc([][2]string{{"`", "`"}, {"“", "”"}, {"‘", "’"}, {"«", "»"}, {"[", "]"}}, func(marks [2]string) bool {
		return strings.HasSuffix(before, marks[0]) && strings.HasPrefix(after, marks[1])
	})
}

// nameStandIn returns the stand-in of a private text that the shared review does not show anyway.
func (m *masker) nameStandIn(s string) (shared string, private bool) {
	shared, private = m.shared[s]
	return shared, private && !m.kept[s] && !m.properties[s]
}

func (m *masker) token(token string, by voice) string {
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
		return m.word(token, by)
	}
}

// quoted masks a value, name or path that prose gives in quotes.
func (m *masker) quoted(s string) string {
	if shared, private := m.nameStandIn(s); private {
		return shared
	}
	switch {
	case m.isTerm(s) || isUsualKey(s) || s == secret.Placeholder:
		return s
	case strings.Contains(s, "_") && isPropertyName(s) && !isNumbered(s):
		return s
	case m.isReference(s):
		return m.reference(s)
	default:
		return m.text(s, place{})
	}
}

// isTerm reports whether s is a type or property that the shared review shows anyway.
func (m *masker) isTerm(s string) bool { return m.types[s] || m.properties[s] }

func (m *masker) word(token string, by voice) string {
	isName := by == ofPerson && token != strings.ToLower(token) && m.nameParts()[token]
	lower := strings.ToLower(token)
	isCommon := !isName && isListed(lower, commonWords())
	isNeeded := isCommon && (by != ofPerson || functionWords()[lower] || isListed(lower, engineTerms()))
	if isNeeded || m.isTerm(token) || m.kept[token] || m.allows(token) {
		return token
	}
	for _, key := range []string{token, numberKey(token)} {
		if shared, private := m.shared[key]; private {
			return shared
		}
	}
	if by == ofPerson {
		if shared, private := m.respelled(token); private {
			return shared
		}
	}
	file := lineSuffix().ReplaceAllString(token, "")
	switch {
	case isCommon, by == ofSettle && plainWord().MatchString(token), by == ofPerson && m.isOrdinary(token),
		!isName && isPropertyName(token) && (by == ofSettle || !isNumbered(token)):
		return token
	case numeral().MatchString(token) && m.isQuantity(token, place{}), versionPattern().MatchString(token):
		return token
	case m.isReference(token):
		return m.reference(token)
	case fileExtensions()[path.Ext(file)]:
		return m.file(file) + token[len(file):]
	case plainWord().MatchString(token):
		return m.standIn("word", token)
	case model.IsWholeToken(token) && m.isPublic(token) && !strings.Contains(token, "::") && isKnown(token, 2):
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
		provider, _, isType := strings.Cut(previous, "_")
		named := m.types[previous] || previous == "module" || isType && providers()[provider] && !m.properties[previous]
		previous = part
		if _, private := m.shared[part]; named || private && !m.isTerm(part) {
			return m.standIn("name", part)
		}
		return m.prose(part, ofEngine)
	})
}
