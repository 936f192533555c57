package scan

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"example.com/settle/export/internal/code/program"
	"example.com/settle/model"
)

// ErrCall says that the text of a site is not a call that a front end can read.
var ErrCall = errors.New("its arguments are not a name, properties and options")

// Opaque returns the node of an expression that is not understood.
func (r Run) Opaque() *program.Node { return &program.Node{Span: r.Span()} }

// Encoding returns the node of a call that writes its argument as JSON.
func (r Run) Encoding(read func(Run) *program.Node) *program.Node {
	node := r.Opaque()
	if parts := r.Last().Inner.Split(); len(parts) == 1 && len(parts[0].Run) > 0 {
		node.Encodes = read(parts[0].Run)
	}
	return node
}

// Literal returns the node of a run that spells value.
func (r Run) Literal(value model.Value) *program.Node {
	return &program.Node{Span: r.Span(), Shape: program.Shape{Form: program.Literal}, Value: value}
}

// Keywords is how a language spells null, true and false.
type Keywords struct{ Null, True, False string }

// Spell spells null, a bool or a number.
func (k Keywords) Spell(value model.Value) string {
	switch {
	case value.Kind() == model.Null:
		return k.Null
	case value.Kind() == model.Number:
		return value.Text()
	case value.Text() == "true":
		return k.True
	default:
		return k.False
	}
}

// Decoder returns what a string without interpolations stands for, if that is certain.
type Decoder func(Token) (string, bool)

// Scalar returns the node of a run that is no list or object: a literal, or else opaque.
func (r Run) Scalar(k Keywords, decode Decoder) *program.Node {
	sign, token := "", r.Last()
	if len(r) == 2 && r[0].Is("-") && token.Kind == Number {
		sign = "-"
	} else if len(r) != 1 {
		return r.Opaque()
	}
	switch {
	case token.Is(k.Null):
		return r.Literal(model.NullValue())
	case token.Is(k.True, k.False):
		return r.Literal(model.BoolValue(token.Is(k.True)))
	case token.Kind == Number:
		return r.number(sign, token.Text)
	case token.Kind == String && len(token.Pieces) == 1:
		if text, ok := decode(token); ok {
			node := r.Literal(model.StringValue(text))
			if quote := token.Text[len(token.Text)-1]; quote == '"' || quote == '\'' {
				node.Quote = quote
			}
			return node
		}
	}
	return r.Opaque()
}

// Fraction is the Type of a number that is written as a floating-point one.
const Fraction = "double"

func (r Run) number(sign, text string) *program.Node {
	text = strings.ReplaceAll(text, "_", "")
	if whole, err := strconv.ParseInt(text, 0, 64); err == nil && strings.ContainsAny(text, "xXoObB") {
		text = strconv.FormatInt(whole, 10)
	}
	value := model.NumberValue(sign + strings.TrimRight(text, "dD"))
	if value.Kind() != model.Number {
		return r.Opaque()
	}
	node := r.Literal(value)
	if strings.ContainsAny(text, ".eEdD") {
		node.Type = Fraction
	}
	return node
}

// Container returns the node of a run that ends in the brackets of a list or object. Each part
// between commas goes to member, which leaves the span and the comma to be filled in.
func (r Run) Container(shape program.Shape, member func(Run) program.Member) *program.Node {
	group := r.Last()
	node := &program.Node{Span: r.Span(), Shape: shape, Inside: program.Span{Start: group.Start + 1, End: group.End - 1}}
	for _, part := range group.Inner.Split() {
		if len(part.Run) == 0 {
			return r.Opaque()
		}
		m := member(part.Run)
		m.Span, m.Comma = part.Span(), part.Comma
		node.Members = append(node.Members, m)
	}
	return node
}

// Elements returns the member function of a list whose elements read reads, unless they start with
// one of the marks that spread.
func Elements(read func(Run) *program.Node, spreads ...string) func(Run) program.Member {
	return func(r Run) program.Member {
		if r[0].Is(spreads...) {
			return program.Member{Kind: program.Spread}
		}
		return program.Member{Value: read(r)}
	}
}

// Keyed returns the member with the given key, or a spread if the key is no literal string.
func Keyed(key, value *program.Node) program.Member {
	if key.Value.Kind() != model.String {
		return program.Member{Kind: program.Spread}
	}
	return program.Member{Key: key.Value.Text(), Value: value}
}

// Pattern returns what a run that gives a resource's name shows of it.
func (r Run) Pattern(decode Decoder) program.Pattern {
	if len(r) > maxLookahead {
		return program.AnyName()
	}
	pattern, start := program.Pattern{""}, 0
	for i := 0; i <= len(r); i++ {
		switch token := r.At(i); {
		case i == len(r) || token.Is("+"):
			pattern, start = pattern.Join(r[start:i].operandPattern(decode)), i+1
		case token.Kind == Mark && !token.Is("."), token.Is("if", "or", "and"):
			return program.AnyName()
		}
	}
	return pattern
}

func (r Run) operandPattern(decode Decoder) program.Pattern {
	if len(r) != 1 || r[0].Kind != String {
		return program.AnyName()
	}
	if len(r[0].Pieces) > 1 && !strings.ContainsAny(strings.Join(r[0].Pieces, ""), `\{}"`) {
		return r[0].Pieces
	}
	if text, ok := decode(r[0]); ok && len(r[0].Pieces) == 1 {
		return program.Pattern{text}
	}
	return program.AnyName()
}

// Unescape reads the backslash escapes that the languages agree on. It reports false for any other,
// so that such a string counts as an expression.
func Unescape(text string) (string, bool) {
	var out []byte
	for {
		plain, rest, found := strings.Cut(text, `\`)
		if out = append(out, plain...); !found {
			return string(out), true
		}
		r, after, ok := cutEscape(rest)
		if next, paired := strings.CutPrefix(after, `\`); ok && paired && utf16.IsSurrogate(r) {
			var low rune
			low, after, ok = cutEscape(next)
			r = utf16.DecodeRune(r, low)
		}
		if !ok {
			return "", false
		}
		out, text = utf8.AppendRune(out, r), after
	}
}

// cutEscape reads what follows a backslash.
func cutEscape(text string) (r rune, rest string, ok bool) {
	if text == "" {
		return 0, "", false
	}
	if i := strings.IndexByte(`nrtbf\"'`, text[0]); i >= 0 {
		return rune("\n\r\t\b\f\\\"'"[i]), text[1:], true
	}
	digits := 4
	if text[0] == 'U' {
		digits = 8
	}
	if text[0] != 'u' && text[0] != 'U' || len(text) <= digits {
		return 0, "", false
	}
	code, err := strconv.ParseUint(text[1:1+digits], 16, 21)
	return rune(code), text[1+digits:], err == nil
}

// Lines returns text with the line ends that a compiler sees in it.
func Lines(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
