package secret

import (
	"regexp"
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/ascii"
	"example.com/settle/internal/base/lazy"
)

const (
	longestName = 100
	// reach is how far apart the parts of one setting may lie.
	reach = 400
)

func isNameByte(c byte) bool { return ascii.Alphanumeric(c) || c == '_' || c == '-' || c == '.' }

// findNamed finds the values that go under a secret's name, in the layouts of configuration files,
// connection strings and command lines.
func findNamed(text string) (spans []Span) {
	done := 0
	for at := range stemIndex().matches(text) {
		if at < done {
			continue
		}
		start, end := at, at
		for start > done && isNameByte(text[start-1]) {
			start--
		}
		for end < len(text) && isNameByte(text[end]) {
			end++
		}
		if done = end; end-start > longestName {
			continue
		}
		words := splitWords(text[start:end])
		if !namesSecret(words, true) && !isDoubtful(words) && !namesMaterial(words) {
			continue
		}
		n := named{text, text[start:end], start, end}
		span := n.value()
		if span.End == 0 {
			span = n.spoken()
		}
		if span.End > 0 && affix.Starts(text[span.End:], `" -> "`, `" => "`) { // a change, as a plan prints it
			if next := n.quoted(span.End + len(`" -> `)); Under(n.name, text[next.Start:next.End]) {
				spans = append(spans, next)
			}
		}
		span = trimmed(text, span)
		if span.End > span.Start && Under(n.name, text[span.Start:span.End]) {
			spans = append(spans, span)
		}
		done = max(done, span.End-reach) // a long value is not searched again for each name in it
	}
	return spans
}

func trimmed(text string, span Span) Span {
	value := strings.TrimRight(text[span.Start:span.End], " \t\r\n")
	end := span.Start + len(value)
	return Span{end - len(strings.TrimLeft(value, " \t\r\n")), end}
}

// named is a secret's name in a text.
type named struct {
	text, name string
	start, end int
}

func (n named) skip(i int, set string) int {
	return len(n.text) - len(strings.TrimLeft(n.text[i:], set))
}

func (n named) until(i int, set string) int {
	if length := strings.IndexAny(n.text[i:], set); length >= 0 {
		return i + length
	}
	return len(n.text)
}

// lead returns what comes before the name in its line.
func (n named) lead() string {
	before := n.text[max(0, n.start-reach):n.start]
	return before[strings.LastIndexByte(before, '\n')+1:]
}

func (n named) startsLine() bool { return strings.Trim(n.lead(), " \t-#\"'") == "" }

func (n named) isLastWord(i int) bool {
	line, _, _ := strings.Cut(n.text[i:min(len(n.text), i+reach)], "\n")
	return !strings.Contains(strings.TrimSpace(line), " ")
}

// value returns the value that the text gives the name, or an empty span.
func (n named) value() Span {
	const near = 48
	lead := n.lead()
	if len(lead) > near {
		lead = "." + strings.TrimLeft(lead[len(lead)-near:], " ")
	}
	at := n.skip(n.end, " \t")
	if opening := strings.TrimRight(lead, "\\"); strings.HasSuffix(opening, `"`) || strings.HasSuffix(opening, "'") {
		if strings.HasPrefix(n.text[at:], opening[len(opening)-1:]) {
			at = n.skip(at+1, "] \t")
		}
	}
	rest := n.text[at:]
	switch {
	case strings.ContainsAny(n.lead(), ">|") && written().MatchString(n.lead()) && endsCommand().MatchString(rest[:min(len(rest), near)]):
		return lastGroup(written().FindStringSubmatchIndex(n.lead()), n.start-len(n.lead()))
	case strings.HasPrefix(rest, "=="), n.marksConfig():
		return Span{}
	case strings.HasSuffix(lead, "${") && affix.Starts(rest, ":-", ":=", "="): // a shell's fallback
		return n.match(fallback(), at)
	case affix.Starts(rest, "=>", ":="):
		return n.assigned(at+2, true)
	case strings.HasPrefix(rest, "="):
		return n.assigned(at+1, at > n.end)
	case strings.HasPrefix(rest, "%3D"):
		return Span{at + len("%3D"), n.until(at, " \t\r\n&\"'")}
	case strings.HasPrefix(rest, ":"):
		return n.afterColon(at + 1)
	case strings.HasPrefix(rest, ">") && openTag().MatchString(lead):
		return n.match(element(), at)
	case n.name[0] == '-':
		return n.match(argument(), n.end)
	case strings.ContainsAny(lead, ":=>") && entryName().MatchString(lead):
		return n.entryValue()
	case strings.HasPrefix(rest, ",") && affix.Ends(strings.TrimRight(lead, " "), `("`, `('`):
		return n.quoted(n.skip(at+1, " \t"))
	case at > n.end && strings.Contains(strings.ToLower(n.name), "passw") && affix.Starts(rest, `"`, "'") && strings.TrimRight(lead, `"'`) == lead:
		return n.quoted(at)
	case at > n.end && n.isLastWord(at) && directive().MatchString(lead):
		return n.match(lastWord(), at)
	default:
		return Span{}
	}
}

var (
	fallback = lazy.Regexp(`^:?[-=]["']?([^"'}\n]+)["']?\}`)
	openTag  = lazy.Regexp(`<(?:\w+:)?$`)
	element  = lazy.Regexp(`^>\s*(?:<[vV]alue>\s*)?(?:<!\[CDATA\[(.*?)\]\]>|([^<]+)\s*</)`)
	argument = lazy.Regexp(`^(?: ?["']?\s*,\s*|["']?[ \t\r]*\n\s*- +|[ \t]+(?:\\\r?\n\s*)?)(?:"([^"-][^"]*)"|'([^'-][^']*)'|([^\s"'|<>&\\-][^\s"']*))`)
	// directive matches what may come before a setting that only a space parts from its value.
	directive = lazy.Regexp(`(?i)(?:^\s*(?:(?:env|arg|setx?|setenv)\s+(?:[/-]\w+\s+)*)?|\b(?:login|user|username|set|config)\s+(?:\S+\s+)?)$`)
	lastWord  = lazy.Regexp(`^"?([^\s"]*[\d!@#$%^&*+=-][^\s";]*)"?;?[ \t\r]*(?:\n|$)`)
	// written matches a command that writes one word to a file, up to the file's own name.
	written     = lazy.Regexp(`\b(?:echo|printf)(?: +-\w+| +["']?%s(?:\\n)?["']?)* +` + word + ` *(?:>>?|\| *(?:sudo +)?tee(?: +-a)? ) *["']?(?:[^\s"']*[/\\])?$`)
	endsCommand = lazy.Regexp(`^(?:[\r\n;&>)"']|$)`)
	entryName   = lazy.Regexp(`(?i)(?:name|key) ?["']?\s*[:=>]\s*["']?[\w/:]*$`)
	entryText   = lazy.Regexp(`(?i)value ?["']?\s*(?:[:=]\s*(?:"((?:[^"\\]|\\.)*)"|'([^']*)'|([^\s,}]+))|>([^<]+))`)
	entryEdge   = lazy.Regexp(`[{}]|/>|<(?:add|entry|property|setting|param)\b|\n\s*- |\n\s*\n`)
)

// match returns the last group that matched in the text from at on.
func (n named) match(pattern *regexp.Regexp, at int) Span {
	const longest = 8 << 10
	return lastGroup(pattern.FindStringSubmatchIndex(n.text[at:min(len(n.text), at+longest)]), at)
}

func lastGroup(match []int, offset int) Span {
	for last := len(match) - 2; last >= 0; last -= 2 {
		if match[last] >= 0 {
			return Span{offset + match[last], offset + match[last+1]}
		}
	}
	return Span{}
}

// quoted returns the content of the string that starts at i, if one does. An unclosed one ends with its line.
func (n named) quoted(i int) Span {
	if i == len(n.text) || n.text[i] != '"' && n.text[i] != '\'' {
		return Span{}
	}
	if long := strings.Repeat(n.text[i:i+1], 3); strings.HasPrefix(n.text[i:], long) {
		content, _, _ := strings.Cut(n.text[i+3:], long)
		return Span{i + 3, i + 3 + len(content)}
	}
	end := i + 1
	for ; end < len(n.text) && n.text[end] != n.text[i] && n.text[end] != '\n'; end++ {
		if n.text[end] == '\\' && end+1 < len(n.text) {
			end++
		}
	}
	return Span{i + 1, end}
}

// assigned returns the value after an equals sign.
func (n named) assigned(at int, spaced bool) Span {
	next := n.skip(at, " \t")
	switch rest := n.text[next:]; {
	case affix.Starts(rest, `"`, "'"):
		return n.quoted(next)
	case affix.Starts(rest, `\"`, "[", "{\n", "<<") || next > at && !spaced && !n.startsLine():
		return Span{}
	case spaced && n.startsLine():
		return n.restOfLine(next)
	default:
		return Span{next, n.until(next, " \t\r\n;&\"'")}
	}
}

func (n named) restOfLine(at int) Span {
	line, _, _ := strings.Cut(n.text[at:n.until(at, "\n")], " #")
	return Span{at, at + len(line)}
}

var (
	scheme     = lazy.Regexp(`^(?i:basic|bearer|token|digest|apikey|ssws|splunk) +`)
	loneWord   = lazy.Regexp(`^([^\s"',}]+)[ \t\r]*(?:[\n"',}#]|$)`)
	innerValue = lazy.Regexp(`^\{[^{}]*?"(?i:value|key|default) ?"\s*:\s*"([^"]*\d[^"]*)"`)
	typedValue = lazy.Regexp(`^(?i:str|string)\?? = +"([^"]+)"`)
	yamlKey    = lazy.Regexp(`^\s*(?:- )?["']?[\w./-]+["']?:(?:\s|$)`)
)

// afterColon returns the value in YAML, JSON or a header.
func (n named) afterColon(at int) Span {
	next := n.skip(at, " \t")
	rest := n.text[next:]
	switch {
	case affix.Starts(rest, `"`, "'"):
		return n.quoted(next)
	case affix.Starts(rest, `["`, `[ "`):
		return n.quoted(n.skip(next, "[ "))
	case strings.HasPrefix(rest, "{"):
		return n.match(innerValue(), next)
	case affix.Starts(rest, "[", `\"`):
		return Span{}
	case n.startsLine() && affix.Starts(rest, "|", ">"):
		return n.nested(next)
	case n.startsLine() && affix.Starts(rest, "\n", "\r\n"):
		if first := n.skip(next, " \t\r\n"); yamlKey().MatchString(n.text[first:min(len(n.text), first+reach)]) {
			return Span{} // a mapping, whose own keys tell
		}
		return n.nested(next)
	case next == at && n.startsLine() && strings.Contains(strings.ToLower(n.name), "passw") && n.lead() == "":
	case next == at && !strings.HasPrefix(strings.ToLower(n.name), "x-"):
		return Span{} // as in an ARN
	}
	if word := scheme().FindString(rest[:min(len(rest), reach)]); word != "" {
		return Span{next + len(word), n.until(next+len(word), " \t\r\n\"'")}
	}
	if n.startsLine() {
		return n.restOfLine(next)
	}
	if typed := n.match(typedValue(), next); typed.End > 0 {
		return typed
	}
	return n.match(loneWord(), next)
}

// nested returns the lines after the one at i that are indented further than the name.
func (n named) nested(i int) Span {
	indent := len(strings.TrimRight(n.lead(), `"'`))
	start := n.until(i, "\n")
	end := start
	for end < len(n.text) {
		first := n.skip(end+1, " \t\r")
		if first < len(n.text) && n.text[first] != '\n' && first-end-1 <= indent {
			break
		}
		end = n.until(first, "\n")
	}
	return Span{start, end}
}

// entryValue returns the value of an entry such as {name: DB_PASSWORD, value: ...}, in either order.
func (n named) entryValue() Span {
	end := min(len(n.text), n.end+reach)
	if edge := entryEdge().FindStringIndex(n.text[n.end:end]); edge != nil {
		end = n.end + edge[0]
	}
	if at := entryText().FindStringIndex(n.text[n.end:end]); at != nil {
		return n.match(entryText(), n.end+at[0])
	}
	start := max(0, n.start-reach)
	if edges := entryEdge().FindAllStringIndex(n.text[start:n.start], -1); edges != nil {
		start += edges[len(edges)-1][1]
	}
	return lastGroup(entryText().FindStringSubmatchIndex(n.text[start:n.start]), start)
}
