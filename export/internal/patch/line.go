package patch

import (
	"strings"

	"example.com/settle/internal/base/secret"
)

const quotes = "\"'`"

var (
	// assignment matches `name =`, `"name":`, `["name"] =` and a builder's `name(`.
	assignment = lazily(`([A-Za-z_][\w-]*)["'\]]*\s*(:=|=>|==?|:(?:\s|$)|:["']|\()`)
	literal    = lazily(`"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|` + "`([^`]*)`")
	// reference matches the strings that only say where a value comes from.
	reference = lazily(`(?i)\b(?:(?:require|get|try|lookup)\w*|file\w*)\(\s*["'][^"']*["']|[\w)\]]\[["'][^"']*["']\]|["'` +
		"`" + `](?:\$\{[^}]*\})*["'` + "`]")
	// constructor matches a resource's declaration, whose first string is only its name.
	constructor = lazily(`^(?:new [\w.]+\(|[\w.]+\.[A-Z]\w*\()`)
	wrapper     = lazily(`^(?:[\w.]+\.)?(?:String\w*|Sprintf|Create|(?:To|Create)Secret)\(`)
)

// lineScanner finds the secrets within one line.
type lineScanner struct {
	secrets *Secrets
	// bare is set where text needs no quotes: in YAML, and inside a string of several lines.
	bare bool
	// owned is set where "value" and "default" name a secret.
	owned bool
}

// value is what a line gives to a secret's name.
type value struct {
	name       string
	start, end int
	open       bool // it goes on in the next line
}

func (l lineScanner) values(line string) (values []value) {
	done := 0
	for _, match := range assignment().FindAllStringSubmatchIndex(line, -1) {
		name, operator := line[match[2]:match[3]], line[match[4]:match[5]]
		if match[0] < done || !l.namesSecret(name, operator == "(") {
			continue
		}
		start := match[4] + len(strings.TrimRight(operator, quotes))
		start = len(line) - len(strings.TrimLeft(line[start:], " \t"))
		if rest := line[start:]; !l.bare && constructor().MatchString(rest) && !wrapper().MatchString(rest) {
			continue
		}
		length, open := l.measure(line[start:])
		if text := wrapper().ReplaceAllString(line[start:start+length], ""); secret.Option(name, strings.Trim(text, quotes+") ")) {
			continue
		}
		values = append(values, value{name, start, start + length, open})
		done = start + length
	}
	return values
}

func (l lineScanner) namesSecret(name string, isCall bool) bool {
	if isCall && (l.bare || reference().MatchString(name+`("name"`) || name[0] < 'a' && !wrapper().MatchString(name+"(")) {
		return false
	}
	return secret.Name(name) || l.secrets.hasName(name) ||
		l.owned && (strings.EqualFold(name, "value") || strings.EqualFold(name, "default"))
}

// measure returns how much of rest belongs to the value that it starts with.
func (l lineScanner) measure(rest string) (length int, open bool) {
	if l.bare {
		return len(rest), true
	}
	depth := 0
	var quote byte
	for i := 0; i < len(rest); i++ {
		switch c := rest[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case strings.IndexByte(quotes, c) >= 0:
			quote = c
		case strings.IndexByte("([{", c) >= 0:
			depth++
		case depth == 0 && strings.IndexByte(")]},;", c) >= 0:
			return i, false
		case strings.IndexByte(")]}", c) >= 0:
			depth--
		}
	}
	return len(rest), true
}

// openSecret reports whether a secret's value goes on in the lines nested in this one.
func (l lineScanner) openSecret(line string) (name string, open bool) {
	values := l.values(line)
	if len(values) == 0 {
		return "", false
	}
	last := values[len(values)-1]
	return last.name, last.open
}

// isSpelledOut reports whether a value has content of its own, rather than referring to some.
func (l lineScanner) isSpelledOut(text string) bool {
	if !l.bare {
		return strings.ContainsAny(reference().ReplaceAllString(text, ""), quotes)
	}
	text = strings.Trim(text, quotes+" \t|>+-")
	isReference := strings.HasPrefix(text, "${") && strings.Index(text, "}") == len(text)-1
	return text != "" && text != "true" && text != "false" && text != "null" && !isReference
}

func (l lineScanner) withhold(line string) string {
	var out strings.Builder
	done := 0
	for _, v := range l.values(line) {
		if l.isSpelledOut(line[v.start:v.end]) {
			out.WriteString(line[done:v.start] + secret.Placeholder)
			done = v.end
		}
	}
	line = l.withholdKnown(out.String() + line[done:])
	if l.bare {
		return secret.Scrub(line)
	}
	// Code without a string or a comment spells out nothing.
	if strings.ContainsAny(reference().ReplaceAllString(line, ""), quotes+"#/*") && secret.In(spaceArguments(line)) {
		return secret.Scrub(line)
	}
	return line
}

// spaceArguments puts spaces around each equals sign before a comment and outside strings. A keyword
// argument such as password=given then no longer reads like a setting in a connection string.
func spaceArguments(line string) string {
	var out strings.Builder
	for line != "" {
		end := strings.IndexAny(line, quotes+"#/*")
		if end < 0 {
			end = len(line)
		}
		out.WriteString(strings.ReplaceAll(line[:end], "=", " = "))
		line = line[end:]
		end = len(line)
		if text := literal().FindStringIndex(line); text != nil && text[0] == 0 {
			end = text[1]
		}
		out.WriteString(line[:end])
		line = line[end:]
	}
	return out.String()
}

// withholdKnown takes out the values that the review saw as secrets, under whatever name.
func (l lineScanner) withholdKnown(line string) string {
	if len(l.secrets.values) == 0 {
		return line
	}
	line = literal().ReplaceAllStringFunc(line, func(quoted string) string {
		if l.secrets.hasValue(quoted[1 : len(quoted)-1]) {
			return secret.Placeholder
		}
		return quoted
	})
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ' ' || r == '=' }) {
		if l.bare && l.secrets.hasValue(word) {
			line = strings.ReplaceAll(line, word, secret.Placeholder)
		}
	}
	return line
}
