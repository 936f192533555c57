package patch

import (
	"iter"
	"slices"
	"strings"

	"example.com/settle/internal/base/ascii"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/secret"
)

const quotes = "\"'`"

var (
	// operator matches what follows the name in `name =`, `"name":`, `["name"] =` and a builder's `name(`.
	operator = lazy.Regexp(`^["'\]]*\s*(:=|=>|==?|:(?:\s|$)|:["']|\()`)
	// reference matches the strings that only say where a value comes from.
	reference = lazy.Regexp(`(?i)\b(?:(?:require|get|try|lookup)\w*|file\w*)\(\s*["'][^"']*["']|[\w)\]]\[["'][^"']*["']\]|["'` +
		"`" + `](?:\$\{[^}]*\})*["'` + "`]")
	// constructor matches a resource's declaration, whose first string is only its name.
	constructor = lazy.Regexp(`^(?:new [\w.]+\(|[\w.]+\.[A-Z]\w*\()`)
	wrapper     = lazy.Regexp(`^(?:[\w.]+\.)?(?:String\w*|Sprintf|Create|(?:To|Create)Secret)\(`)
)

// lineScanner finds the secrets within one line.
type lineScanner struct {
	secrets *Secrets
	// bare is set where text needs no quotes: in YAML, and inside a string of several lines.
	bare bool
	// owned is set where "value" and "default" name a secret.
	owned bool
	// isWithin reports whether the line is part of a resource of this type. It may be nil.
	isWithin func(resourceType string) bool
}

// value is what a line gives to a secret's name.
type value struct {
	name       string
	start, end int
	open       bool // it goes on in the next line
}

func (l lineScanner) values(line string) (values []value) {
	done := 0
	for end, name := range names(line) {
		if end <= done || !l.namesSecret(name) && (name != "sensitive" || !strings.HasPrefix(line[end:], "(")) {
			continue
		}
		match := operator().FindStringSubmatchIndex(line[end:])
		if match == nil {
			continue
		}
		sign := line[end+match[2] : end+match[3]]
		if sign == "(" && (l.bare || reference().MatchString(name+`("name"`) || name[0] < 'a' && !wrapper().MatchString(name+"(")) {
			continue
		}
		start := end + match[2] + len(strings.TrimRight(sign, quotes))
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

// names yields each name in a line, after the offset of its end.
func names(line string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start := 0
		for end := 0; end <= len(line); end++ {
			if end < len(line) && isNameByte(line[end]) {
				continue
			}
			if name := strings.TrimLeft(line[start:end], "-0123456789"); name != "" && !yield(end, name) {
				return
			}
			start = end + 1
		}
	}
}

func isNameByte(c byte) bool { return c == '_' || c == '-' || ascii.Alphanumeric(c) }

func (l lineScanner) namesSecret(name string) bool {
	return secret.Name(name) || l.secrets.hasName(name) ||
		l.owned && (strings.EqualFold(name, "value") || strings.EqualFold(name, "default")) ||
		l.isWithin != nil && slices.ContainsFunc(l.secrets.declarers(name), l.isWithin)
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
	return l.withholdContent(out.String() + line[done:])
}

// withholdContent takes out what is a secret by its own text or by the text around it. In code,
// only strings and comments spell anything out.
func (l lineScanner) withholdContent(line string) string {
	spans := secret.Find(line)
	texts := []secret.Span{{End: len(line)}}
	if !l.bare {
		texts = spelledOut(line)
		spans = slices.DeleteFunc(spans, func(span secret.Span) bool {
			i, _ := slices.BinarySearchFunc(texts, span.Start, func(text secret.Span, at int) int { return text.End - 1 - at })
			return i == len(texts) || texts[i].Start > span.Start
		})
	} else if _, value, found := strings.Cut(line, ": "); found {
		texts = append(texts, secret.Span{Start: len(line) - len(value), End: len(line)})
	}
	spans = slices.Concat(spans, numbers(line), inComment(line))
	for _, text := range slices.Backward(texts) {
		content := strings.TrimLeft(line[text.Start:text.End], " \t")
		if l.bare && !l.secrets.holds(content) {
			content = strings.Trim(content, quotes+"- ")
		}
		if l.secrets.holds(content) {
			start := text.Start + strings.Index(line[text.Start:], content)
			if spans = append(spans, secret.Span{Start: start, End: start + len(content)}); l.bare {
				break
			}
		}
	}
	return secret.Replace(line, spans)
}

var assignedNumber = lazy.Regexp(`^["'\]]*\s*[:=(]\s*(\d+)(?:[\s,;)}]|$)`)

// numbers returns the passwords and PINs that a line writes without quotes.
func numbers(line string) (spans []secret.Span) {
	for end, name := range names(line) {
		if !secret.Key(name) {
			continue
		}
		if at := assignedNumber().FindStringSubmatchIndex(line[end:]); at != nil && secret.Number(name, line[end+at[2]:end+at[3]]) {
			spans = append(spans, secret.Span{Start: end + at[2], End: end + at[3]})
		}
	}
	return spans
}

// inComment returns the secrets that a line's comment speaks of.
func inComment(line string) (spans []secret.Span) {
	for _, text := range spelledOut(line) {
		if strings.Contains(quotes, line[text.Start-1:text.Start]) {
			continue
		}
		for _, span := range secret.FindInNote(line[text.Start:text.End]) {
			spans = append(spans, secret.Span{Start: text.Start + span.Start, End: text.Start + span.End})
		}
	}
	return spans
}

// spelledOut returns the contents of a line's strings, and its comment.
func spelledOut(line string) (texts []secret.Span) {
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '#', strings.HasPrefix(line[i:], "//"), strings.HasPrefix(line[i:], "/*"):
			return append(texts, secret.Span{Start: i + 1, End: len(line)})
		case c == '"', c == '\'', c == '`':
			start := i + 1
			for i++; i < len(line) && line[i] != c; i++ {
				if line[i] == '\\' {
					i++
				}
			}
			texts = append(texts, secret.Span{Start: start, End: min(i, len(line))})
		}
	}
	return texts
}
