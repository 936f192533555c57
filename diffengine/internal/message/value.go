package message

import (
	"regexp"
	"strings"
	"sync"

	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// Messages that refuse one attribute's value. The first group is its path.
var refusals = []func() *regexp.Regexp{
	lazy.Regexp(`\bexpected (?:length of |type of )?"?([a-z][\w.]*)"? to `),
	lazy.Regexp(`\binvalid value for "?([a-z][\w.]*\w)`),
	lazy.Regexp(`Can't configure a value for "([\w.]+)"`),
	lazy.Regexp(`\bAttribute ([a-z][\w.\[\]]*) (?:value|string|list|set|map|must|requires|can|UTF-8)\b`),
	lazy.Regexp(`(?:^|problem: )"([a-z][\w.]*)"(?: \([^)]*\))?:? (?:must|cannot|can't|is|isn't|should|contains|doesn't|this field cannot)\b`),
	lazy.Regexp(`(?:^|problem: )([a-z]\w*[_.][\w.]*\w) (?:must|cannot|should) `),
}

var (
	refusedValue = lazy.Regexp(`, got:? ?(.*?)(?:\. Examine values.*)?$|^"(.*?)" is not a valid`)
	refusedEmpty = lazy.Regexp(`(?:be an? empty string|(?:not|n't) be empty|shorter than 1 char)|" \((?:"")?\) |parsing "":|(?:length|count) must be .*, got: 0$`)
	refusedNone  = lazy.Regexp(`config has only 0 declared|at least \d+ elements.*, got: 0$`)
	unsettable   = lazy.Regexp(`(?i)unconfigurable attribute|invalid or unknown key|read-only attribute|computed attributes cannot be set`)
	examine      = lazy.Regexp(`Examine values at '[^'.]*\.([^']+)'|resource '[^']*': property '?([\w.\[\]]+)'? value .* has a problem`)
	wrapping     = lazy.Regexp(`^\S+ resource '.*?' has a problem: | Examine values at '[^']*'\.?$`)
	lacking      = lazy.Regexp(`The argument "([\w.]+)" is required|Must set a configuration value for the ([\w.\[\]]+) attribute|` +
		`"([\w.]+)": required field is not set|[Mm]issing required property '(\w+)'|At least \d+ "(\w+)" blocks are required|` +
		`property '?([\w.]+)'? value \S+ has a problem: [Mm]issing required`)
	otherTrouble = lazy.Regexp(`(?i)missing required|required (field|argument|attribute)|must be specified|insufficient \w+ blocks|` +
		`reference to undeclared|invalid (reference|index|expression)|unsupported attribute`)
)

// Refused returns the path of the attribute whose value a message refuses, or "".
func Refused(summary, detail string) string {
	for _, text := range []string{summary, detail} {
		for _, pattern := range refusals {
			if m := pattern().FindStringSubmatch(text); m != nil {
				return strings.Join(Paths(m[1]), "")
			}
		}
	}
	return ""
}

// RefusedValue returns the value that a message refuses, or absent if it does not say.
func RefusedValue(summary, detail string) model.Value {
	for _, text := range []string{strings.TrimRight(summary, "\n"), detail} {
		switch m := refusedValue().FindStringSubmatch(text); {
		case refusedNone().MatchString(text):
			return model.ListValue()
		case refusedEmpty().MatchString(text), m != nil && (m[1]+m[2] == "" || m[1] == `""`):
			return model.StringValue("")
		case m != nil:
			return model.NumberValue(strings.TrimSuffix(m[1]+m[2], "s"))
		}
	}
	return model.Value{}
}

// QuotesValue reports whether a message shows the value that it refuses.
func QuotesValue(text string) bool { return refusedValue().MatchString(text) }

// Unsettable reports whether a message says that a program may not set an attribute at all.
func Unsettable(text string) bool { return unsettable().MatchString(text) }

// RefusesNoValue reports whether a message is about something other than a value that could be removed.
func RefusesNoValue(text string) bool {
	return otherTrouble().MatchString(text) || lacking().MatchString(text)
}

// Lacking returns the path of the required attribute that a message misses, or "". If bare is set,
// the wording gives only the path's last step.
func Lacking(text string) (path string, bare bool) {
	m := lacking().FindStringSubmatch(text)
	if m == nil {
		return "", false
	}
	return strings.Join(Paths(strings.Join(m[1:], "")), ""), m[1]+m[5] != ""
}

// Examined returns the property that Pulumi's bridge points at, in Pulumi's spelling, or "".
func Examined(text string) string {
	if m := examine().FindStringSubmatch(text); m != nil {
		return m[1] + m[2]
	}
	return ""
}

// Unwrapped returns a message without the names that Pulumi puts around it.
func Unwrapped(text string) string { return wrapping().ReplaceAllString(text, "") }

var refusedID = sync.OnceValue(func() *regexp.Regexp {
	const id = `(?:import |resource )?(?:id|identifier)\b`
	return regexp.MustCompile(`(?i)(?:unexpected|invalid|wrong|incorrect|bad|malformed) (?:format (?:of|for) )?` + id +
		`|\b` + id + `.{0,300}(?:accepted formats|(?:must|should) (?:be|have) (?:in|of) the (?:following )?form|not in the (?:expected|correct) format|was missing the)` +
		`|parsing (?:the \w+ |segment "\w+": parsing the \w+ )?(?:id|azure id)\b|cannot parse azure id|invalid import (?:format|specifier)` +
		`|\b` + id + `.{0,40}\b(?:separator|with (?:the )?format)|\bas id\b|cannot import non-existent remote object|failed: resource '.*' does not exist`)
})

// RefusesID reports whether an error is about the id of an import, and whether it says that nothing has that id.
func RefusesID(text string) (refused, notFound bool) {
	return refusedID().MatchString(text), strings.Contains(text, "non-existent") || strings.Contains(text, "does not exist")
}
