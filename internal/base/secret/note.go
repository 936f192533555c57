package secret

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/settle/internal/base/lazy"
)

var (
	// topic matches a word for a secret, and the few words after it in its sentence.
	topic = lazy.Regexp(`(?i)\b(?:passw(?:or)?d|passphrase|pwd?|token|secret|credential|(?:api|access|secret|private)[ _-]?key)s?:?((?:[ \t]+\S+){1,6})`)
	typed = lazy.Regexp(`\S+`)
	// dictated matches a secret of any shape that a sentence sets apart from its own words: in quotes, as a number, or
	// as the words after "passphrase:".
	dictated = lazy.Regexp(`(?i)\b(?:(?:pass(?:w(?:or)?d|phrase|code)|pwd?|token|(?:api|access|secret)[ _-]?key)(?:` + verb + `|:) +` +
		`(?:"([^"\n]+)"|'([^'\n]+)'|` + "`([^`\n]+)`" + `|“([^”\n]+)”|‘([^’\n]+)’)` +
		`|(?:pass(?:w(?:or)?d|code)|pwd?|pin)` + verb + ` +(\d{4,})(?:[,;]|\.?(?:\s*$)|\.\s)` +
		`|passphrase: +([^\s,;.]+(?: [^\s,;.]+)+))`)
	// announced matches one word that ends a clause such as "the password is sunshine".
	announced = lazy.Regexp(`(?i)\b(?:pass(?:w(?:or)?d|phrase|code)|pwd?)` + verb + ` +(\pL{4,})(?:[,;)]|[.!?]*(?:\s*$|\s*\n)|[.!?]\s| (?:and|but|so|until|for now)\b)`)
	// describing matches the words that say something about a password in that place.
	describing = lazy.Regexp(`(?i)^(?:\pL{2,}(?:ed|ing|able|ible|ive|ous|less|ly|where|ever|ary|ory)|(?:un|in)?(?:known|set|safe|valid|correct|secure|sure|clear|read|seen)|` +
		`wrong|right|fine|okay|good|weak|strong|long|short|empty|blank|null|none|false|true|absent|present|current|different|identical|optional|` +
		`ephemeral|random|dynamic|static|constant|manual|automatic|internal|external|local|remote|public|private|confidential|plain|plaintext|cleartext|` +
		`hidden|shown|given|kept|lost|gone|sent|reset|taken|chosen|written|overwritten|forgotten|stolen|broken|stale|obsolete|older|newer|` +
		`here|there|above|below|this|that|what|ours|mine|yours|theirs|hers|again|today|yesterday|earlier|later|before|once|twice|next|` +
		`still|same|equal|irrelevant|important|unique|fake|real|enough|output|input|drift|noise)$`)
	// login matches the password of a pair, as in "creds are admin:Sw0rdfish".
	login = lazy.Regexp(`(?i)\b(?:creds|credentials|log[ -]?in):?(?: \w+){0,3}? [\w.@-]+(?::| / )([^\s,;]+?)[.,;]?(?:\s|$)`)
	// plainLogin matches the password of a pair that ends its clause, as in "the login is admin / sunshine".
	plainLogin = lazy.Regexp(`(?i)\b(?:creds|credentials|login)(?: is| are| was| were|:) [\w.@-]+ / ([^\s,;/]{4,}?)(?:[,;]|\.?\s*$|\.\s)`)
	// replaced matches the two passwords of "changed the password from sunshine to moonlight".
	replaced = lazy.Regexp(`(?i)\b(?:changed|rotated|reset)(?: \S+){0,3}? \w*` + passwordWord + ` from (\S{4,}) to ([^\s,;]{4,}?)(?:[,;]|\.?\s*$|\.\s| (?:and|but|so|on|last|yesterday|today)\b)`)
)

// verb matches what leads from the word for a secret to its value: whose it is, and that it is or became so.
const verb = `(?: (?:for|of|on)(?: \S+){1,4}?)? (?:is|was|(?:is |was |has been )?(?:(?:re)?set|changed) to)(?: now| still)?:?`

// ScrubNote is Scrub for a person's sentences, in which a few words may lie between a secret and what it is called.
func ScrubNote(note string) string { return Replace(note, FindInNote(note)) }

// FindInNote is Find for such sentences.
func FindInNote(note string) []Span {
	const punctuation = "\"'`().,;:"
	spans := slices.Concat(Find(note), given(dictated(), note, isValue), given(login(), note, looksMadeUp), phrases(note),
		given(announced(), note, isOwnWord), given(plainLogin(), note, isOwnValue))
	for _, match := range replaced().FindAllStringSubmatchIndex(note, -1) {
		if isOwnValue(note[match[2]:match[3]]) && isOwnValue(note[match[4]:match[5]]) {
			spans = append(spans, Span{match[2], match[3]}, Span{match[4], match[5]})
		}
	}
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
	return spans
}

// given returns the last group of each match that passes for a secret.
func given(pattern *regexp.Regexp, note string, isSecret func(string) bool) (spans []Span) {
	for _, match := range pattern.FindAllStringSubmatchIndex(note, -1) {
		if span := lastGroup(match, 0); isSecret(note[span.Start:span.End]) {
			spans = append(spans, span)
		}
	}
	return spans
}

func isValue(text string) bool { return !isReference(text) }

func isOwnValue(text string) bool {
	return isValue(text) && isOwnWord(text) && !calls().MatchString(text)
}

var (
	// statement matches what follows "password" in a sentence that gives it: whose it is, a verb or sign, and one word.
	statement = lazy.Regexp(`^(?:` + verb + `|:|()) +["'(]?([^\s"']+?)["')]*[.,;]?(?:\s|$)`)
	// jargon matches the words with digits that say how a password is kept.
	jargon = lazy.Regexp(`(?i)^(?:(?:sha|md|aes|rsa|hs|rs|argon|pbkdf|base|utf|oauth|fido|x)-?\d|scram|\d+-?(?:char|bit|byte|digit|day))`)
	calls  = lazy.Regexp(`(?i)passw|pass(?:phrase|code)|^pwd?$`)
)

// spoken returns the password that a sentence gives, or an empty span. The word must be one that no sentence
// goes on with, and the more so if nothing but a space leads to it.
func (n named) spoken() Span {
	rest := n.text[n.end:min(len(n.text), n.end+reach)]
	if !calls().MatchString(n.name) || strings.HasSuffix(n.name, ".") {
		return Span{}
	}
	match := statement().FindStringSubmatchIndex(rest)
	if match == nil {
		return Span{}
	}
	span, isBare := lastGroup(match, n.end), match[2] >= 0
	word := n.text[span.Start:span.End]
	digit := strings.IndexFunc(word, unicode.IsDigit)
	switch {
	case len(word) < len("abc123") || digit < 0 || !strings.ContainsFunc(word, unicode.IsLetter) || jargon().MatchString(word),
		strings.ContainsAny(word, "/:.[=") && (isBare || word == strings.ToLower(word)), // a path, an address or a version
		isBare && !strings.ContainsAny(word, "!@#$%^&*?") && (!strings.ContainsFunc(word[digit:], unicode.IsLetter) || !looksMadeUp(word)):
		return Span{}
	}
	return span
}

// looksMadeUp reports whether a word mixes letters and digits as a name, path, version or stand-in does not.
func looksMadeUp(text string) bool {
	has := func(is func(rune) bool) bool { return strings.ContainsFunc(text, is) }
	if len(text) < len("hunter22") || !has(unicode.IsDigit) || !has(unicode.IsLetter) || strings.ContainsAny(text, "/:.[") {
		return false
	}
	return has(unicode.IsUpper) && has(unicode.IsLower) || !strings.ContainsAny(text, "-_")
}
