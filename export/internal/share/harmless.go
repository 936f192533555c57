package share

import (
	"slices"
	"strings"

	"example.com/settle/internal/base/ascii"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/naming"
)

const compass = `(?:north|south|east|west|central)`

var (
	identifier = lazy.Regexp(`^[A-Za-z_][A-Za-z0-9_]*$`)
	enumShape  = lazy.Regexp(`^[A-Za-z][A-Za-z0-9_.-]{0,48}$`)
	numeral    = lazy.Regexp(`^-?\d+(\.\d+)?$`)

	regionPattern = lazy.Regexp(`^(?:(?:us|eu|ap|sa|ca|me|af|il|mx|cn)(?:-gov)?-` + compass + `{1,2}-\d[a-z]?|[a-z]{3,5}\d-az\d|` +
		`(?:us|europe|asia|australia|northamerica|southamerica|me|africa)-` + compass + `{1,2}\d{1,2}(?:-[a-f])?|` +
		`(?i:(?:` + compass + ` ?){1,2}(?:us|europe|asia|india)(?: ?\d)?|` +
		`(?:uk|uae|japan|korea|canada|france|germany|norway|sweden|switzerland|australia|brazil|poland|italy|spain|south ?africa) ?(?:` + compass + ` ?){1,2}))$`)

	// settingPattern matches forms that can hold nothing but a setting.
	settingPattern = lazy.Regexp(`^(?:` + strings.Join([]string{
		`(?:\d{1,6}(?:\.\d{1,3})?(?:ms|s|m|h|d))+`, `P(?:\d{1,4}[YMWD])*(?:T(?:\d{1,5}[HMS])+)?`, // durations
		`\d{1,5} ?(?:%|[KMGT]i?B?)`, `\d{1,5}-\d{1,5}`, // sizes and port ranges
		`(?i:(?:(?:mon|tue|wed|thu|fri|sat|sun):)?\d\d:\d\d(?:-(?:(?:mon|tue|wed|thu|fri|sat|sun):)?\d\d:\d\d)?)`,
		`(?:db\.|cache\.)?[a-z]{1,3}\d[a-z]{0,4}(?:-flex)?\.(?:nano|micro|small|medium|metal|\d{0,2}x?large)`,
		`[a-z]\d[a-z]?-(?:micro|small|medium|(?:standard|highmem|highcpu)-\d{1,3})`,
		`/dev/(?:sd|xvd)[a-z]{1,2}\d?`, `0\.0\.0\.0(?:/0)?`, `::/0`, `20(?:12|08)-10-17`,
	}, "|") + `)$`)

	// publicName matches names that a cloud defines. Its groups must be made of known words.
	publicName = lazy.Regexp(`^(?:([a-z0-9-]+)\.(?:amazonaws|googleapis)\.com(?:/kubernetes)?|roles/([a-zA-Z.]+))$`)
	iamAction  = lazy.Regexp(`^([a-z0-9-]+):([A-Z][A-Za-z0-9]*\*?|\*)$`)
	labelKey   = lazy.Regexp(`^(?:app\.kubernetes\.io|aws:(?:cloudformation|autoscaling))[/:]([a-zA-Z-]+)$`)
)

func isRegion(s string) bool { return regionPattern().MatchString(s) }

// isUniversal reports whether s is a word such as "enabled" in a place that does not name anything.
func isUniversal(s string, at place) bool {
	if s == "*" || s == "/" || s == "true" || s == "false" {
		return true
	}
	return len(s) < 32 && universalValues()[strings.ToLower(s)] && !at.holdsData() && !identifying()[lastWord(at.name)]
}

// isHarmless is the allow-list for strings.
func (m *masker) isHarmless(s string, at place) bool {
	const longest = 80
	word := lastWord(at.name)
	switch {
	case len(s) > longest:
		return false
	case isRegion(s), s == "Managed by Terraform", s == "Managed by Pulumi":
		return true
	case at.holdsData():
		return false
	case numeral().MatchString(s):
		return m.isQuantity(s, at)
	case isPublicName(s), (word == "action" || word == "actions") && isAction(s):
		return true
	case settingPattern().MatchString(s):
		return !identifying()[word] || strings.HasPrefix(s, "/dev/")
	case versionPattern().MatchString(s):
		return !identifying()[word]
	case enumHolders()[word]:
		return enumShape().MatchString(s) && !hostPattern().MatchString(s) && isKnown(s, 3)
	default:
		return m.lenient && !identifying()[word] && s == strings.ToUpper(s) && identifier().MatchString(s) && isKnown(s, 2)
	}
}

func isPublicName(s string) bool {
	match := publicName().FindStringSubmatch(s)
	return match != nil && isKnown(match[1]+match[2], 1)
}

// isAction reports whether s is an IAM action or condition key, such as s3:GetObject.
func isAction(s string) bool {
	match := iamAction().FindStringSubmatch(s)
	return match != nil && isKnown(match[1], 1) && (match[2] == "*" || isKnown(match[2], 1))
}

func isPropertyName(s string) bool {
	return identifier().MatchString(s) && isKnown(s, 2) || isAction(s)
}

var conditionOperator = lazy.Regexp(`^(?:For(?:AllValues|AnyValue):)?(?:(?:String|Numeric|Date|Arn|Binary)(?:Not)?` +
	`(?:Equals(?:IgnoreCase)?|Like|(?:Less|Greater)Than(?:Equals)?)|Bool|Null|(?:Not)?IpAddress)(?:IfExists)?$`)

func isDocumentKey(s string) bool {
	return documentKeys()[strings.ToLower(s)] || conditionOperator().MatchString(s) || isAction(s)
}

func isUsualKey(s string) bool {
	if match := labelKey().FindStringSubmatch(s); match != nil {
		return isKnown(match[1], 0)
	}
	return enumShape().MatchString(s) && usualKeys()[strings.ToLower(strings.Join(naming.Words(s), ""))]
}

// isKnown reports whether s is made of known words and of at most so many short numbers.
func isKnown(s string, numbers int) bool {
	words := naming.Words(s)
	return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool {
		if ascii.Digit(word[0]) {
			numbers--
			return numbers < 0 || len(word) > 3
		}
		word = strings.ToLower(word)
		return !isListed(word, commonWords()) && !isListed(word, schemaWords()) && !providers()[word]
	})
}

// isNumbered reports whether s has a number that is no part of a term. Hosts and users are named so, as db01 is.
func isNumbered(s string) bool {
	previous := ""
	return !isAction(s) && slices.ContainsFunc(naming.Words(s), func(word string) bool {
		term := strings.ToLower(previous + word)
		previous = word
		return ascii.Digit(word[0]) && !numberedTerms()[term] && !providers()[term]
	})
}
