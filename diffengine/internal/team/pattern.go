package team

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/model"
)

// A path is matched as text without its indexes, with one of these marks before each step. So a dot
// in a key never passes for the end of a step.
const (
	nameMark = "\x00"
	keyMark  = "\x01"
	anyMark  = `[\x00\x01]`
	inside   = `(?:` + anyMark + `.*)?`
)

func marked(path model.Path) string {
	var out strings.Builder
	for _, step := range path {
		switch step.Kind {
		case model.NameStep:
			out.WriteString(nameMark + step.Name)
		case model.KeyStep:
			out.WriteString(keyMark + step.Name)
		}
	}
	return out.String()
}

// glob returns the expression for a pattern in which * stands for any text.
func glob(pattern string) string { return strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*") }

var bracket = regexp.MustCompile(`^\[\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|(\d+|\*)|([^\]\["']*[^\]\["'\s]))\s*\]`)

// pathExpression returns the expression for a path pattern and for what lies inside that path. A key
// may be in double quotes, in single quotes, bare in its brackets, or after a dot.
func pathExpression(pattern string) (string, error) {
	expression, end := anyMark, inside
	for rest := pattern; rest != ""; {
		plain := strings.IndexAny(rest+"[", "[]")
		if plain > 0 {
			expression += dottedExpression(rest[:plain])
			rest, end = rest[plain:], inside
			continue
		}
		m := bracket.FindStringSubmatch(rest)
		if m == nil || rest == pattern {
			return "", errors.New(`its brackets do not pair; write a key as in tags["team"]`)
		}
		switch rest, end = rest[len(m[0]):], inside; {
		case m[3] == "*":
		case m[3] != "":
			// An index is ignored. In a map it can only be a key.
			end = `(?:\x00.*|\x01` + m[3] + inside + `)?`
		case m[1] != "":
			key, err := quotedGlob(m[1])
			if err != nil {
				return "", err
			}
			expression += anyMark + key
		default:
			expression += anyMark + glob(m[2]+m[4])
		}
	}
	return expression + end, nil
}

// looseExpression widens a path's expression to what its author may have meant, since it is safe to withhold too much:
// the end of a longer path, in any case. It is for a path that is joined.
func looseExpression(expression string) string { return "(?i).*" + joined(expression) }

// joined drops the underscores, by which Terraform's and Pulumi's spellings of a name differ.
func joined(text string) string { return strings.ReplaceAll(text, "_", "") }

var dottedIndex = regexp.MustCompile(`\.(?:\d+|\*)\.`)

// dottedExpression returns the expression for steps with dots between them. A number or a star between two dots may
// be an index, as in Terraform's older spelling rule.0.name, and is then ignored like one in brackets.
func dottedExpression(pattern string) string {
	steps := func(text string) string { return strings.ReplaceAll(glob(text), `\.`, `[.\x00\x01]`) }
	var out strings.Builder
	done := 0
	for _, at := range dottedIndex.FindAllStringIndex(pattern, -1) {
		out.WriteString(steps(pattern[done:at[0]]) + `(?:` + steps(pattern[at[0]:at[1]]) + `|\x00)`)
		done = at[1]
	}
	return out.String() + steps(pattern[done:])
}

var pathStep = regexp.MustCompile(`"([^"]*)"|'([^']*)'|([^.\[\]\s]+)`)

// LastName returns the name or key under which code spells what the rule's path matches, or "" if
// that may be one of many.
func (r Rule) LastName() string {
	for _, m := range slices.Backward(pathStep.FindAllStringSubmatch(r.Path, -1)) {
		switch name := m[1] + m[2] + m[3]; {
		case strings.Trim(name, "*0123456789") == "": // all that the step before holds
		case strings.Contains(name, "*"):
			return ""
		default:
			return name
		}
	}
	return ""
}

// PlainPath returns the names and keys of the rule's path, up to the first that may be one of many.
func (r Rule) PlainPath() (path model.Path) {
	for _, m := range pathStep.FindAllStringSubmatch(strings.ReplaceAll(r.Path, "[*]", ""), -1) {
		switch name := m[1] + m[2] + m[3]; {
		case strings.Contains(name, "*"):
			return path
		case strings.Trim(name, "0123456789") != "":
			path = path.Name(name)
		}
	}
	return path
}

// quotedGlob is glob for the inside of double quotes, where \x2a is a star and nothing else.
func quotedGlob(quoted string) (string, error) {
	parts := strings.Split(quoted, "*")
	for i, part := range parts {
		text, err := strconv.Unquote(`"` + part + `"`)
		if err != nil {
			return "", errors.New(`a key has an unknown escape; write a backslash as \\ and a star as \x2a`)
		}
		parts[i] = regexp.QuoteMeta(text)
	}
	return strings.Join(parts, ".*"), nil
}

// literal returns the pattern that matches just the path. A star can only be in a quoted key.
func literal(path model.Path) string { return strings.ReplaceAll(path.String(), "*", `\x2a`) }

func compile(expression string) (*regexp.Regexp, error) {
	return regexp.Compile("(?s)^" + expression + "$")
}
