package eval

import (
	"regexp"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
)

// Regular expressions are followed as far as Go's agree with the languages': on plain ASCII text,
// with no reference to a group in the replacement. Programs use them to make names.

func init() {
	register(map[form.Builtin]native{form.Pattern: {2, pattern}, form.Substitute: {3, substitute}})
}

// expression is a regular expression.
type expression struct {
	*regexp.Regexp
	everywhere bool
}

func pattern(e *evaluator, at site, args []*Value) *Value {
	given, ok := texts(args)
	if !ok || strings.Trim(given[1], "gi") != "" {
		return nil
	}
	if e.spend(100 + len(given[0])); strings.Contains(given[1], "i") {
		given[0] = "(?i)" + given[0]
	}
	compiled, err := regexp.Compile(given[0])
	if err != nil || compiled.MatchString("") {
		return nil
	}
	v := e.unknown(at, "a regular expression", args...)
	v.pattern = &expression{compiled, strings.Contains(given[1], "g")}
	return v
}

func substitute(e *evaluator, at site, args []*Value) *Value {
	if sought := pattern(e, nowhere, []*Value{args[0], nowhere.text("g")}); sought != nil && len(args) == 3 {
		return e.replacePattern(at, args[2], sought.pattern, args[1])
	}
	return nil
}

func (e *evaluator) replacePattern(at site, in *Value, sought *expression, by *Value) *Value {
	given, ok := texts([]*Value{in, by})
	if !ok || strings.ContainsAny(given[1], `$\`) || len(given[0])*len(given[1]) > maxText ||
		strings.ContainsFunc(given[0], func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil
	}
	e.spend(len(given[0]))
	text := given[0]
	if sought.everywhere {
		text = sought.ReplaceAllLiteralString(text, given[1])
	} else if match := sought.FindStringIndex(text); match != nil {
		text = text[:match[0]] + given[1] + text[match[1]:]
	}
	return at.value(nowhere.text(text).Content, Converted, in)
}
