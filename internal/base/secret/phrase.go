package secret

import (
	"slices"
	"strings"

	"example.com/settle/internal/base/lazy"
)

const (
	passwordWord = `(?:passw(?:or)?d|pass ?phrase|passcode|(?:seed|recovery|secret) phrase|\bpwd?)`
	plainWords   = `(\pL+(?:[ -]\pL+){1,23})`
)

var (
	// leading matches the words after "the password is", "changed the password to" or "pw:". Its first group is set for a sign.
	leading = lazy.Regexp(`(?i)(?:` + passwordWord + `(?:(?:` + verb + `|'s| will be| should be) +|(?: (?:for|of|on)(?: \S+){1,4}?)? ?(:|=|->) *)|` +
		`\b(?:(?:re)?set|changed?|rotated?)(?: \S+){0,3}? \w*` + passwordWord + `(?: (?:for|of|on)(?: \S+){1,4}?)? to +)` + plainWords)
	// trailing matches the words before "is the password".
	trailing = lazy.Regexp(`(?i)(?:^|[.,;:!?] +|\n)` + plainWords + ` (?:is|was) (?:the|my|our|its)(?: \pL+)? ` + passwordWord + `(?:[.,;!\n]|$| (?:for|now)\b)`)
	letters  = lazy.Regexp(`\pL+`)

	// connectives start the next clause.
	connectives = lazy.Set(`and but so until because since which if unless while although though then please for`)
	objects     = lazy.Set(`the a an my your our his her their me you us him them it`)
	// grammar holds the words with which a sentence goes on about a password.
	grammar = lazy.Set(`is are was were be been has have had do does did can cannot could will would should must may might don doesn isn
		not no never always only also just already now yet often too very quite rather almost much more less most even either neither both or nor
		in on at to of by from with without within into inside outside under over out off up per via as like about after before between through back
		i we they he she its these those one some any all each every other another such something nothing whatever how why when where who
		last first week month year day days time old new bad due part auto self hard soft non pre re
		ask see use keep leave need needs check ignore accept suppress rotate change changes comes lives stays differs shows looks seems write made held put left
		terraform tofu pulumi provider engine import plan apply state code config cloud live vault secret secrets manager store value text default variable var`)
)

// isOwnWord reports whether a word is none that a sentence about a password would go on with.
func isOwnWord(word string) bool {
	word = strings.ToLower(word)
	return !grammar()[word] && !objects()[word] && !connectives()[word] && !describing().MatchString(word)
}

// phrases returns the passwords of several plain words that a note gives.
func phrases(note string) (spans []Span) {
	for at := 0; ; {
		match := leading().FindStringSubmatchIndex(note[at:])
		if match == nil {
			break
		}
		span := lastGroup(match, at)
		fewest := 2
		if strings.HasSuffix(strings.TrimRight(note[:span.Start], " "), " to") { // two may give the purpose
			fewest = 3
		}
		if words, length := clause(note[span.Start:span.End]); isPhrase(words, fewest) || match[2] < 0 && isCommand(words) {
			spans = append(spans, Span{span.Start, span.Start + length})
		}
		at = span.Start // the words may lead to another
	}
	return append(spans, given(trailing(), note, func(text string) bool {
		words, length := clause(text)
		return length == len(text) && isPhrase(words, 3)
	})...)
}

// clause returns the words of text up to the next clause, in lower case, and where they end.
func clause(text string) (words []string, end int) {
	for _, at := range letters().FindAllStringIndex(text, -1) {
		word := strings.ToLower(text[at[0]:at[1]])
		if connectives()[word] && (at[0] == 0 || text[at[0]-1] == ' ') {
			break
		}
		words, end = append(words, word), at[1]
	}
	return words, end
}

// isPhrase reports whether several words make no remark: none of them holds a sentence together or describes a password.
// The first may describe one if three others follow, as in "correct horse battery staple".
func isPhrase(words []string, fewest int) bool {
	if len(words) > 3 && describing().MatchString(words[0]) {
		words = words[1:]
	}
	return len(words) >= fewest && !slices.ContainsFunc(words, func(word string) bool { return !isOwnWord(word) })
}

// isCommand reports whether words start as "let me in" does, which cannot follow "is".
func isCommand(words []string) bool {
	return len(words) > 2 && isOwnWord(words[0]) && objects()[words[1]]
}
