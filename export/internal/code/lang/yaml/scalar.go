package yaml

import (
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/settle/export/internal/code/lang/json"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

func (r *reader) scalar(node *syntax.Node, from *yaml.Node) {
	text := json.Span{Start: node.Start}
	switch {
	case from.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		node.End = r.closingQuote(node.Start)
		text = json.Span{Start: node.Start + 1, End: node.End - 1}
	case isBlockScalar(from) && strings.TrimSpace(from.Value) == "":
		node.End = r.headerEnd(node.Start)
	case isBlockScalar(from):
		text.Start = r.file.NextLine(node.Start)
		node.End = r.file.LineEnd(r.passText(text.Start, from.Value) - 1)
		text.End = node.End
	default:
		node.End = r.passText(node.Start, from.Value)
	}
	var constant bool
	if node.Value, constant = r.scalarValue(from); constant {
		node.Kind = syntax.Literal
	}
	quoted := from.Style&yaml.SingleQuotedStyle != 0 && !strings.Contains(from.Value, "'")
	if text.End > text.Start && (isBlockScalar(from) || quoted) {
		r.document(node, text, quoted)
	}
}

func (r *reader) document(node *syntax.Node, text json.Span, singleQuoted bool) {
	embedded := json.Text{File: r.file, Span: text}
	embedded.Escape = func(text string) string {
		if singleQuoted {
			text = strings.ReplaceAll(text, "'", `\u0027`)
		}
		return r.escape(text)
	}
	embedded.Unescape = func(text string) string {
		plain, _ := r.unescape(text) // holes are not read
		return plain
	}
	for _, match := range dollars().FindAllIndex(r.file.Bytes[text.Start:text.End], -1) {
		if r.program && match[1]-match[0] > len("$$") {
			embedded.Holes = append(embedded.Holes, json.Span{Start: text.Start + match[0], End: text.Start + match[1]})
		}
	}
	node.Document = embedded.Document()
}

func isBlockScalar(node *yaml.Node) bool { return node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 }

// headerEnd returns the end of a block scalar's indicators, such as |2-.
func (r *reader) headerEnd(start int) int {
	end := start + 1
	for strings.IndexByte("+-123456789", r.at(end)) >= 0 {
		end++
	}
	return end
}

// passText returns where the text of a plain or block scalar ends. It is written as it reads, apart
// from white space.
func (r *reader) passText(offset int, text string) int {
	for _, c := range []byte(text) {
		if !isSpace(c) {
			for isSpace(r.at(offset)) {
				offset++
			}
			offset++
		}
	}
	return min(offset, len(r.file.Bytes))
}

func (r *reader) closingQuote(start int) int {
	mark := r.at(start)
	for i := start + 1; i < len(r.file.Bytes); i++ {
		switch c := r.at(i); {
		case mark == '"' && c == '\\', mark == '\'' && c == mark && r.at(i+1) == mark:
			i++
		case c == mark:
			return i + 1
		}
	}
	return len(r.file.Bytes)
}

func (s style) scalarValue(node *yaml.Node) (model.Value, bool) {
	switch node.ShortTag() {
	case "!!null":
		return model.NullValue(), true
	case "!!bool":
		return model.BoolValue(strings.EqualFold(node.Value, "true")), true
	case "!!int", "!!float":
		number := model.NumberValue(node.Value)
		var decoded float64
		if number.Kind() != model.Number && node.Decode(&decoded) == nil { // such as 0x1F
			number = model.NumberValue(strconv.FormatFloat(decoded, 'f', -1, 64))
		}
		return number, number.Kind() == model.Number
	case "!!str", "!!timestamp":
		if text, plain := s.unescape(node.Value); plain {
			return model.StringValue(text), true
		}
		return model.StringValue(node.Value), false
	default:
		return model.Value{}, false
	}
}

// dollars matches what Pulumi YAML reads specially in a string: $$ and ${...}.
var dollars = lazy.Regexp(`\$\$|\$\{[^}]*\}?`)

// unescape returns the text that a string stands for, and false if it has interpolations.
func (s style) unescape(written string) (text string, plain bool) {
	if !s.program {
		return written, true
	}
	return strings.ReplaceAll(written, "$$", "$"), !strings.Contains(strings.ReplaceAll(written, "$$", ""), "${")
}

// escape doubles each dollar sign that Pulumi would otherwise read specially.
func (s style) escape(text string) string {
	var out strings.Builder
	for i := range len(text) {
		out.WriteByte(text[i])
		if s.program && text[i] == '$' && i+1 < len(text) && (text[i+1] == '$' || text[i+1] == '{') {
			out.WriteByte('$')
		}
	}
	return out.String()
}
