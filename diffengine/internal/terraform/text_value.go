package terraform

import (
	"strconv"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

// value reads "OLD -> NEW", or a single value that the marker puts on one side or both. missing
// stands for the side on which it does not exist.
func (b *bodyReader) value(m marker, text string, missing model.Value, in scope) pair {
	text = trim(text)
	if isWriteOnly(text) && !forcesReplacement(text) {
		b.writeOnly++
		return pair{} // it is in neither state nor plan, whatever its marker
	}
	in = in.inside(m)
	writeOnly := b.writeOnly
	p, rest := b.term(text, m, in)
	m = b.realMarker(m, p, writeOnly)
	// OpenTofu marks the old value too when the new one is unknown.
	if arrow, marked := strings.CutPrefix(trim(rest), "# forces replacement ->"); marked {
		p.replace, rest = []model.Path{nil}, "->"+arrow
	}
	after, hasArrow := strings.CutPrefix(trim(rest), "->")
	if hasArrow {
		var to pair
		to, rest = b.term(trim(after), m, in)
		p.planned, p.replace = to.planned, append(p.replace, to.replace...)
	}
	if rest = strings.Trim(rest, ", \t"); forcesReplacement(rest) {
		p.replace = []model.Path{nil}
	} else if rest != "" && rest[0] != '#' {
		b.unreadable()
		p.live, p.planned = model.CutValue(""), model.CutValue("")
	}
	switch {
	case m == added, m == unmarked && b.excerpt && !hasArrow && !p.changed && p.replace != nil: // any other change has an arrow
		p.live = missing
	case m == removed && p.planned.Kind() != model.Unknown:
		p.planned = missing
	case m == updated && !hasArrow && !p.changed:
		b.oneSided(&p, text)
	}
	p.changed = p.changed || hasArrow || m != unmarked || p.replace != nil
	return p
}

// oneSided settles a value that is marked as updated and shows no difference.
func (b *bodyReader) oneSided(p *pair, text string) {
	switch kind := p.live.Kind(); {
	case kind == model.Unknown:
		p.live = model.CutValue("")
	case kind == model.String && affix.Starts(text, "jsonencode", "<<"):
		// Only white space differs, and the printer shows neither side's.
		same := strings.TrimSuffix(p.live.Text(), "\n")
		p.live, p.planned = model.StringValue(same), model.StringValue(same+"\n")
	case kind == model.String || kind == model.Number || kind == model.Bool:
		b.unreadable()
		p.live, p.planned = model.CutValue(p.live.Text()), model.CutValue("")
	}
}

func isWriteOnly(text string) bool {
	return affix.Starts(text, "(write-only attribute)", "(sensitive, write-only attribute)")
}

func forcesReplacement(text string) bool {
	return strings.Contains(text, "# forces replacement") || strings.Contains(text, "changes force replacement")
}

// term reads one value, which may go on over the next lines, and returns what follows it.
func (b *bodyReader) term(text string, m marker, in scope) (pair, string) {
	var p pair
	var tail string
	switch {
	case text == "":
		return b.unreadTerm("")
	case text[0] == '{' && isOpening(text[1:]):
		c := b.object(in)
		p, tail = c.pair(model.Attribute), c.tail
	case text[0] == '[' && isOpening(text[1:]):
		p, tail = b.listTerm(in)
	case strings.HasPrefix(text, "jsonencode("):
		p, tail = b.document(text[len("jsonencode("):], m, in)
	case strings.HasPrefix(text, "<<"):
		p, tail = b.heredoc(text, m)
	default:
		value, rest, ok := b.scalar(text, m)
		if !ok {
			return b.unreadTerm(text)
		}
		return pair{live: value, planned: value}, rest
	}
	if forcesReplacement(text) {
		p.replace = []model.Path{nil}
	}
	return p, tail
}

// isOpening reports whether nothing but a comment follows a bracket.
func isOpening(rest string) bool {
	rest = trim(rest)
	return rest == "" || rest[0] == '#'
}

func (b *bodyReader) unreadTerm(text string) (pair, string) {
	b.unreadable()
	p := pair{live: model.CutValue(""), planned: model.CutValue("")}
	if forcesReplacement(text) {
		p.replace = []model.Path{nil}
	}
	return p, ""
}

func (b *bodyReader) listTerm(in scope) (pair, string) {
	items, end := b.list(']', in)
	var traits model.Trait
	if end.hidden {
		traits = model.Partial
	}
	p := items.pair(traits)
	if holdsObjects(p.live) || holdsObjects(p.planned) {
		p.live, p.planned = p.live.With(model.Attribute), p.planned.With(model.Attribute)
	}
	return p, end.tail
}

func (b *bodyReader) scalar(text string, m marker) (value model.Value, rest string, ok bool) {
	switch text[0] {
	case '"':
		content, rest, ok := cutQuoted(text)
		return model.StringValue(content), rest, ok
	case '{':
		rest, ok = strings.CutPrefix(text, "{}")
		return model.ObjectValue().With(model.Attribute), rest, ok
	case '[':
		rest, ok = strings.CutPrefix(text, "[]")
		return model.ListValue(), rest, ok
	case '(':
		if rest, ok = strings.CutPrefix(text, unknownWords); ok {
			return model.UnknownValue(), rest, true
		}
		_, rest, ok = strings.Cut(text, ")")
		return b.secret(m), rest, ok && affix.Starts(text, "(sensitive", "(write-only", "(ephemeral")
	}
	word := text
	if end := strings.IndexAny(text, " ,)\t"); end >= 0 {
		word, rest = text[:end], text[end:]
	}
	switch word {
	case "null":
		return model.NullValue(), rest, true
	case "true", "false":
		return model.BoolValue(word == "true"), rest, true
	}
	value = model.NumberValue(word)
	// The last digits of a text that breaks off may be missing.
	return value, rest, value.Kind() == model.Number && (rest != "" || b.more())
}

// secret returns a withheld value. One that is unmarked is the same on both sides, and equals no other.
func (b *bodyReader) secret(m marker) model.Value {
	if m != unmarked {
		return model.SecretValue("")
	}
	return model.SecretValue("unchanged at " + strconv.Itoa(b.offset))
}

// maxDocuments is how deeply JSON documents are read inside each other. Each level doubles the escapes.
const maxDocuments = 8

// document reads what follows "jsonencode(" into a string of JSON for each side.
func (b *bodyReader) document(text string, m marker, in scope) (p pair, tail string) {
	in.documents++
	if isOpening(text) {
		items, end := b.list(')', in)
		p, tail = items.pair(0), end.tail
		p.live, p.planned = itemOf(p.live, 0), itemOf(p.planned, 0)
		if in.documents > maxDocuments {
			b.skip(&end)
		}
		if end.hidden || len(items.live) > 1 || len(items.planned) > 1 {
			p.live, p.planned = model.CutValue(""), model.CutValue("")
		}
	} else {
		value, rest, ok := b.scalar(trim(text), m)
		if !ok || !strings.HasPrefix(rest, ")") {
			return b.unreadTerm(text)
		}
		p, tail = pair{live: value, planned: value}, rest[1:]
	}
	if p.replace != nil {
		p.replace = []model.Path{nil}
	}
	p.live, p.planned = encoded(p.live), encoded(p.planned)
	return p, tail
}

func encoded(document model.Value) model.Value {
	if text, whole := document.JSON(); whole {
		return model.StringValue(text)
	}
	if kind := document.Kind(); kind != model.List && kind != model.Object {
		return document
	}
	return model.CutValue(diff.ShownJSON(document, ""))
}
