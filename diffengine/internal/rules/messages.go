package rules

import (
	"regexp"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

// relation is a demand that a provider's validation makes of several properties, by their
// Terraform paths.
type relation struct {
	kind    relationKind
	members []string
	// others are named by the message but not set, so they take no part in the remedy.
	others []string
}

type relationKind uint8

const (
	excludes   relationKind = iota // at most one of the members may be set
	exactlyOne                     // and one must stay
	requires                       // the first member needs all the others
)

const attributePath = `[a-z][\w.\[\]*"]*`

// The messages of the older SDK, then those of the Plugin Framework's validators.
var (
	conflictsWith = lazily(`"([\w.]+)": conflicts with ([\w.]*\w)`)
	onlyOneOf     = lazily("only one of `([^`]+)` can be specified, but `([^`]+)` were specified")
	allOf         = lazily("\"([\\w.]+)\": all of `([^`]+)` must be specified")

	cannotWhen  = lazily(`Attribute "(` + attributePath + `)" cannot be specified when "(` + attributePath + `)" is specified`)
	mustWhen    = lazily(`Attribute "(` + attributePath + `)" must be specified when "(` + attributePath + `)" is specified`)
	notTogether = lazily(`(?:cannot be configured together|Exactly one of these attributes must be configured): \[(\S+)\]`)
	severalOf   = lazily(`[2-9] attributes specified when one \(and only one\) of \[(\S+,\S+)\] is required`)

	// What providers write by hand while planning.
	eitherOr  = lazily("only one of [`\"']([\\w.]+)[`\"'] (?:or|and) [`\"']([\\w.]+)[`\"'] (?:can|may) be")
	notBeside = lazily("[`\"']([\\w.]+)[`\"'] (?:cannot|can not|must not) be (?:set|specified|used) " +
		"(?:(?:together )?with [`\"']([\\w.]+)[`\"']\\.?$|(?:when|if) [`\"']([\\w.]+)[`\"'] is (?:set|specified)\\.?$)")
)

// relationsIn returns the relations that a message says are broken.
func relationsIn(message string) []relation {
	var found []relation
	for _, m := range slices.Concat(matches(conflictsWith, message), matches(cannotWhen, message), matches(eitherOr, message)) {
		found = append(found, relation{kind: excludes, members: dottedPaths(m[1], m[2])})
	}
	for _, m := range matches(notBeside, message) {
		found = append(found, relation{kind: excludes, members: dottedPaths(m[1], m[2]+m[3])})
	}
	for _, m := range matches(onlyOneOf, message) {
		found = append(found, relation{exactlyOne, dottedPaths(strings.Split(m[2], ",")...), dottedPaths(strings.Split(m[1], ",")...)})
	}
	for _, m := range matches(allOf, message) {
		needed := slices.DeleteFunc(strings.Split(m[2], ","), func(name string) bool { return name == m[1] })
		found = append(found, relation{kind: requires, members: dottedPaths(append([]string{m[1]}, needed...)...)})
	}
	for _, m := range matches(mustWhen, message) {
		found = append(found, relation{kind: requires, members: dottedPaths(m[2], m[1])})
	}
	for _, m := range slices.Concat(matches(notTogether, message), matches(severalOf, message)) {
		if !strings.Contains(message, "Missing") {
			found = append(found, relation{kind: excludes, members: dottedPaths(strings.Split(m[1], ",")...)})
		}
	}
	return found
}

func matches(pattern func() *regexp.Regexp, message string) [][]string {
	return pattern().FindAllStringSubmatch(message, -1)
}

var indexBrackets = strings.NewReplacer("[", ".", "]", "", `"`, "", "*", "0")

func dottedPaths(paths ...string) []string {
	dotted := make([]string, len(paths))
	for i, path := range paths {
		dotted[i] = indexBrackets.Replace(strings.TrimSpace(path))
	}
	return dotted
}

// Messages that refuse one property's value. The first group is its Terraform path.
var refusals = []func() *regexp.Regexp{
	lazily(`\bexpected (?:length of |type of )?"?([a-z][\w.]*)"? to `),
	lazily(`\binvalid value for "?([a-z][\w.]*\w)`),
	lazily(`Can't configure a value for "([\w.]+)"`),
	lazily(`\bAttribute ([a-z][\w.\[\]]*) (?:value|string|list|set|map|must|requires|can|UTF-8)\b`),
	lazily(`(?:^|problem: )"([a-z][\w.]*)"(?: \([^)]*\))?:? (?:must|cannot|can't|is|isn't|should|contains|doesn't|this field cannot)\b`),
	lazily(`(?:^|problem: )([a-z]\w*[_.][\w.]*\w) (?:must|cannot|should) `),
}

var (
	examineValues = lazily(`Examine values at '[^'.]*\.([^']+)'`)
	assignment    = lazily(`^\s*([a-z]\w*)\s*=\s*(.*?)\s*$`)
	refusedValue  = lazily(`, got:? ?(.*?)(?:\. Examine values.*)?$|^"(.*?)" is not a valid`)
	refusedEmpty  = lazily(`(?:be an? empty string|(?:not|n't) be empty|shorter than 1 char)|" \((?:"")?\) |parsing "":|(?:length|count) must be .*, got: 0$`)
	refusedNone   = lazily(`config has only 0 declared|at least \d+ elements.*, got: 0$`)
	lacking       = lazily(`The argument "([\w.]+)" is required|Must set a configuration value for the ([\w.\[\]]+) attribute|` +
		`"([\w.]+)": required field is not set|[Mm]issing required property '(\w+)'`)
	// Errors in these words are about something other than a value that could be removed.
	otherTrouble = lazily(`(?i)missing required|required (field|argument|attribute)|must be specified|reference to undeclared|invalid (reference|index|expression)|unsupported attribute`)
)

func messageOf(p diff.Problem) string {
	return strings.Join(strings.Fields(strings.TrimSpace(p.Summary+" "+p.Detail)), " ")
}

// refusedPath returns the Terraform path of the property whose value a message refuses, or "".
func refusedPath(p diff.Problem) string {
	for _, text := range []string{p.Summary, p.Detail} {
		for _, pattern := range refusals {
			if m := pattern().FindStringSubmatch(text); m != nil {
				return dottedPaths(m[1])[0]
			}
		}
	}
	return ""
}

// valueRefused returns the value that a message refuses, or absent if it does not say.
func valueRefused(p diff.Problem) model.Value {
	for _, text := range []string{strings.TrimRight(p.Summary, "\n"), p.Detail} {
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

var pulumiWrapping = lazily(`^\S+ resource '.*?' has a problem: | Examine values at '[^']*'\.?$`)

// says quotes a message in a finding's reason, without the names that the finding gives already.
func says(message string) string {
	return " " + providerSays + pulumiWrapping().ReplaceAllString(message, "")
}
