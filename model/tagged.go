package model

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The tags of kinds. A tag is the only key of its object, so it survives tools that sort keys.
const (
	tagAbsent  = "$absent"
	tagUnknown = "$unknown"
	tagSecret  = "$secret"
	tagCut     = "$cut"
)

var traitTags = [...]struct {
	trait Trait
	tag   string
}{{Partial, "$partial"}, {Map, "$map"}, {Block, "$block"}, {Attribute, "$attribute"}}

// AppendTagged appends v as one line of JSON, as review files and JSON reports spell it. What
// plain JSON cannot say is an object with one tag, such as {"$secret": true} or {"$map": {...}},
// and a key of the value's own that starts with "$" gets a second one.
func (v Value) AppendTagged(out []byte) []byte {
	switch v.kind {
	case Absent:
		return append(out, `{"`+tagAbsent+`": true}`...)
	case Null:
		return append(out, "null"...)
	case Unknown:
		return append(out, `{"`+tagUnknown+`": true}`...)
	case Secret:
		return append(out, `{"`+tagSecret+`": true}`...)
	case Bool, Number:
		return append(out, v.text...)
	case List, Object:
		return v.appendTraits(out)
	default:
		// JSON cannot carry stray bytes, and the altered string must not pass for the real one.
		if v.kind == Cut || !utf8.ValidString(v.text) {
			return append(appendString(append(out, `{"`+tagCut+`": `...), v.text), '}')
		}
		return appendString(out, v.text)
	}
}

func (v Value) appendTraits(out []byte) []byte {
	for _, t := range traitTags {
		if v.Has(t.trait) {
			v.traits &^= t.trait
			out = append(appendString(append(out, '{'), t.tag), ": "...)
			return append(v.appendTraits(out), '}')
		}
	}
	opening, closing := byte('['), byte(']')
	if v.kind == Object {
		opening, closing = '{', '}'
	}
	out = append(out, opening)
	for i, field := range v.Fields() {
		if i > 0 {
			out = append(out, ", "...)
		}
		if name := field.Name; v.kind == Object {
			if strings.HasPrefix(name, "$") {
				name = "$" + name
			}
			out = append(appendString(out, name), ": "...)
		}
		out = field.Value.AppendTagged(out)
	}
	return append(out, closing)
}

// appendString appends a JSON string. Unlike the usual encoders, it also escapes the characters
// outside ASCII that steer a terminal, since these files get printed.
func appendString(out []byte, s string) []byte {
	out = append(out, '"')
	for {
		plain := 0
		for plain < len(s) && plainInJSON[s[plain]] {
			plain++
		}
		out, s = append(out, s[:plain]...), s[plain:]
		if s == "" {
			return append(out, '"')
		}
		r, size := utf8.DecodeRuneInString(s)
		switch s = s[size:]; {
		case r == '"' || r == '\\':
			out = append(out, '\\', byte(r))
		case r == '\n':
			out = append(out, `\n`...)
		case unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = utf8.AppendRune(out, r)
		}
	}
}

var plainInJSON = func() (plain [256]bool) {
	for c := ' '; c <= '~'; c++ {
		plain[c] = c != '"' && c != '\\'
	}
	return plain
}()
