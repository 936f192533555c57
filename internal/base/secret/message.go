package secret

import (
	"strings"

	"example.com/settle/internal/base/lazy"
)

var (
	identifier = lazy.Regexp(`[A-Za-z][\w.-]*`)
	quotation  = lazy.Regexp(`"((?:[^"\\\n]|\\.)+)"|\B'([^'\n]+)'\B|\b(?:got|given|received|value was):? +([^\s"'][^\n]*?)(?:\.? Examine values.*)?(?m:$)`)
	// What comes before and after a quotation tells the name of a property or a resource from a value.
	beforeName = lazy.Regexp(`(?i)\b(?:argument|attribute|property|field|block|resource|named|variable|with|when|values at)(?: "[\w-]+")? $`)
	afterName  = lazy.Regexp(`^(?::| \(| is (?:set|specified|required))`)
	plainName  = lazy.Regexp(`^(?:[a-z]+(?:[._]\d*[a-z]*)+|\d{1,3})$`)
	// inVarFile matches the value in a line that an engine quotes from a var file, where nothing shows what is sensitive.
	inVarFile = lazy.Regexp(`(?m)(\bon \S*\.tfvars\S* line \d+.*\n[│ ]*\d+: +[\w-]+ *= *)\S.*`)
	// inParentheses matches the value in `"name" (value) must be`.
	inParentheses = lazy.Regexp(`^ \("?([^"\n]+?)"?\):? `)
)

// ScrubMessage is Scrub for the words of an engine or a provider. In a message that names a
// secret, the values that it quotes are withheld too.
func ScrubMessage(message string) string {
	if strings.Contains(message, ".tfvars") {
		message = inVarFile().ReplaceAllString(message, "${1}"+Placeholder)
	}
	if mentionsSecret(message) {
		for _, name := range identifier().FindAllString(message, -1) {
			// Prose speaks of secrets and tokens too, but a property's name has several parts.
			if isSecretsName(name) && (len(splitWords(name)) > 1 || strings.HasPrefix(strings.ToLower(name), "passw")) {
				return ScrubQuoted(message)
			}
		}
	}
	return Scrub(message)
}

// isSecretsName is Key without the keys, which in a provider's message are mostly ids.
func isSecretsName(name string) bool {
	return Name(name) || !strings.Contains(strings.ToLower(name), "key") && mentionsSecret(name) && namesMaterial(splitWords(name))
}

// ScrubQuoted is Scrub for a message that is about a secret, and may quote it.
func ScrubQuoted(message string) string {
	spans := Find(message)
	for _, match := range quotation().FindAllStringSubmatchIndex(message, -1) {
		span := lastGroup(match, 0)
		text := message[span.Start:span.End]
		before, after := message[max(0, match[0]-longestName):match[0]], message[match[1]:min(len(message), match[1]+reach)]
		isName := Name(text) && !strings.ContainsAny(text, "0123456789!") || plainName().MatchString(text) ||
			beforeName().MatchString(before) || afterName().MatchString(after)
		if !isName && !isReference(text) {
			spans = append(spans, span)
		}
		if value := inParentheses().FindStringSubmatchIndex(after); value != nil {
			spans = append(spans, lastGroup(value, match[1]))
		}
	}
	return Replace(message, spans)
}
