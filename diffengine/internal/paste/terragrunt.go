package paste

import (
	"strconv"
	"strings"
)

// cutUnit removes Terragrunt's prefix in any of its three styles:
//
//	14:07:31.118 STDOUT [data/sql] tofu: text
//	time=2025-01-02T14:07:31Z level=stdout prefix=data/sql tf-path=tofu msg=text
//	[data/sql] text
func (p *prefixes) cutUnit(text string) (unit, rest string, ok bool) {
	const clock = "00:00:00.000 "
	switch {
	case hasShape(text, clock) && hasLevel(text[len(clock):]):
		return cutPretty(text[len(clock):])
	case strings.HasPrefix(text, "STDOUT ") || strings.HasPrefix(text, "STDERR "):
		return cutPretty(text)
	case strings.HasPrefix(text, "time="):
		return cutKeyValues(text)
	}
	unit, rest, ok = cutBracketed(text)
	// A bracketed word alone on a line may be a value, unless it has been a prefix before.
	if !ok || text[len(text)-1] == ']' && rest == "" && !p.units[unit] {
		return "", "", false
	}
	if p.units == nil {
		p.units = map[string]bool{}
	}
	p.units[unit] = true
	return unit, rest, true
}

func hasLevel(text string) bool {
	switch level, _, _ := strings.Cut(text, " "); level {
	case "STDOUT", "STDERR", "INFO", "WARN", "ERROR", "DEBUG", "TRACE":
		return true
	default:
		return false
	}
}

func cutPretty(text string) (unit, rest string, ok bool) {
	_, rest, _ = strings.Cut(text, " ")
	rest = strings.TrimLeft(rest, " ")
	if name, after, found := cutBracketed(rest); found {
		unit, rest = name, after
	}
	if program, after, found := strings.Cut(rest, ":"); found && isEngine(program) {
		rest = strings.TrimPrefix(after, " ")
	}
	return unit, rest, true
}

func isEngine(program string) bool {
	return !strings.Contains(program, " ") && (strings.Contains(program, "terraform") || strings.Contains(program, "tofu"))
}

func cutKeyValues(text string) (unit, rest string, ok bool) {
	fields, rest, ok := strings.Cut(text, " msg=")
	if !ok || !strings.Contains(fields, " level=") {
		return "", "", false
	}
	if _, after, found := strings.Cut(fields, " prefix="); found {
		unit, _, _ = strings.Cut(after, " ")
	}
	if message, err := strconv.Unquote(rest); err == nil && !strings.ContainsAny(message, "\n\x1b") {
		rest = message
	}
	return strings.Trim(unit, `"[]`), rest, true
}

// cutBracketed cuts "[name] ", but nothing that an engine prints in brackets itself.
func cutBracketed(text string) (name, rest string, ok bool) {
	if !strings.HasPrefix(text, "[") {
		return "", "", false
	}
	name, rest, ok = strings.Cut(text[1:], "]")
	if !ok || rest != "" && rest[0] != ' ' || span(name, digits) == len(name) ||
		strings.ContainsAny(name, ` ="{[,`) || name == "secret" || name == "unknown" {
		return "", "", false
	}
	return name, strings.TrimPrefix(rest, " "), true
}
