package eval

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
)

func init() {
	register(map[form.Builtin]native{
		form.Concat:     {1, concat},
		form.Printf:     {1, printf},
		form.Join:       {1, joinList},
		form.Split:      {2, split},
		form.Replace:    {3, replace(-1)},
		form.ReplaceOne: {3, replace(1)},
		form.Lower:      {1, mapText(strings.ToLower)},
		form.Upper:      {1, mapText(strings.ToUpper)},
		form.Trim:       {1, mapText(strings.TrimSpace)},
		form.HasPrefix:  {2, testText(strings.HasPrefix)},
		form.HasSuffix:  {2, testText(strings.HasSuffix)},
	})
}

// texts returns the contents of values that are all strings.
func texts(values []*Value) ([]string, bool) {
	contents := make([]string, len(values))
	for i, v := range values {
		var ok bool
		if contents[i], ok = v.Text(); !ok {
			return nil, false
		}
	}
	return contents, true
}

// mapText returns a builtin whose result may be changed by changing its argument to the same.
func mapText(change func(string) string) func(*evaluator, site, []*Value) *Value {
	return func(e *evaluator, at site, args []*Value) *Value {
		text, ok := args[0].Text()
		if !ok || len(args) > 1 {
			return nil
		}
		e.spend(len(text) / bytesPerStep)
		return at.value(nowhere.text(change(text)).Content, Converted, args[0])
	}
}

func testText(test func(text, part string) bool) func(*evaluator, site, []*Value) *Value {
	return func(e *evaluator, at site, args []*Value) *Value {
		if given, ok := texts(args); ok && len(given) == 2 {
			e.noteStack(args[0], args[1], true)
			return at.truth(test(given[0], given[1]))
		}
		return nil
	}
}

func replace(count int) func(*evaluator, site, []*Value) *Value {
	return func(e *evaluator, at site, args []*Value) *Value {
		if args[1].pattern != nil {
			return e.replacePattern(at, args[0], args[1].pattern, args[2])
		}
		given, ok := texts(args)
		if !ok || len(given) != 3 || (len(given[0])+1)*len(given[2]) > maxText && strings.Count(given[0], given[1])*len(given[2]) > maxText {
			return nil
		}
		text := strings.Replace(given[0], given[1], given[2], count)
		e.spend(len(text) / bytesPerStep)
		return at.value(nowhere.text(text).Content, Converted, args[0])
	}
}

func split(e *evaluator, at site, args []*Value) *Value {
	given, ok := texts(args)
	if !ok || len(given) != 2 {
		return nil
	}
	list := e.list(at)
	for part := range strings.SplitSeq(given[0], given[1]) {
		e.spend(1)
		list.add(&Entry{Value: nowhere.text(part)})
	}
	list.Way, list.From, list.Key = Split, args[:1], given[1]
	return list
}

func concat(e *evaluator, at site, args []*Value) *Value {
	if args[0].Kind != List {
		if args[0].opaque() && len(args) == 2 && args[1].Kind == List {
			return nil
		}
		return e.join(at, args)
	}
	return flatten(e, at, args)
}

func joinList(e *evaluator, at site, args []*Value) *Value {
	list, separator := args[0], nowhere.text(",")
	if len(args) > 1 {
		separator = args[1]
	}
	if separator.Kind == List {
		list, separator = separator, list
	}
	if list.Kind != List || !list.whole() {
		return nil
	}
	var parts []*Value
	for i, element := range elements(list) {
		if i > 0 {
			parts = append(parts, nowhere.value(separator.Content, Made))
		}
		parts = append(parts, element)
	}
	return madeOver(e.join(at, parts), list.Over...)
}

var (
	verbs = regexp.MustCompile(`%(0[1-9])?.?`)
	holes = regexp.MustCompile(`\{\{|\}\}|\{[^}]*\}`)
)

// fillIn joins a format's text with what fill gives for each match of the pattern, unless that is nil.
func (e *evaluator) fillIn(at site, format *Value, pattern *regexp.Regexp, fill func(match string) *Value) *Value {
	text, ok := format.Text()
	if !ok {
		return nil
	}
	var parts []*Value
	done := 0
	for _, match := range pattern.FindAllStringIndex(text, -1) {
		v := fill(text[match[0]:match[1]])
		if v == nil {
			return nil
		}
		parts, done = append(parts, nowhere.text(text[done:match[0]]), v), match[1]
	}
	v := e.join(at, append(parts, nowhere.text(text[done:])))
	v.Format = format
	return v
}

func printf(e *evaluator, at site, args []*Value) *Value {
	next := 0
	v := e.fillIn(at, args[0], verbs, func(verb string) *Value {
		if verb == "%%" {
			return nowhere.text("%")
		}
		if next++; next < len(args) && len(verb) == len("%02d") && verb[3] == 'd' {
			if n, err := strconv.Atoi(args[next].Scalar.Text()); err == nil {
				return nowhere.text(fmt.Sprintf(verb, n))
			}
		}
		if next >= len(args) || verb != "%s" && verb != "%d" && verb != "%v" && verb != "%t" || verb == "%d" && args[next].floats() {
			return nil
		}
		return args[next]
	})
	if v == nil || next != len(args)-1 { // a value without a verb is an error in Python, and is printed as one in Go
		return e.derived(at, "formatting", args...)
	}
	return v
}

func (e *evaluator) format(at site, a arguments) *Value {
	next := 0
	return e.fillIn(at, e.argument(a, 0), holes, func(hole string) *Value {
		name := hole[1 : len(hole)-1]
		position, err := strconv.Atoi(name)
		switch {
		case hole == "{{" || hole == "}}":
			return nowhere.text(hole[:1])
		case name == "":
			next++
			return e.argument(a, next)
		case err == nil && position >= 0:
			return e.argument(a, position+1)
		case a.keywords.Find(name) != nil:
			return nowhere.read(a.keywords, name, a.keywords.Find(name))
		default:
			return nil
		}
	})
}
