package yaml

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/tree"
	"example.com/settle/model"
)

// reader turns parsed YAML into a tree. The parser tells where each node starts; the reader finds
// where it ends.
type reader struct {
	file  *source.File
	style style
	// aliased names the anchors that aliases in the file refer to.
	aliased map[string]bool
	// anchors are the offsets of those anchors.
	anchors []int

	line, column, offset int // the position that was looked up last
}

// setting is where in the document a node is.
type setting struct {
	flow   bool // between brackets
	data   bool // inside fn::toJSON, where null and empty members count
	shared bool // inside a node that an alias repeats
	// indent is the column of the key or dash that the node follows, and after is where that ends.
	indent, after int
	isItem        bool
}

func parse(file *source.File) (*yaml.Node, error) {
	text := bytes.ReplaceAll(file.Bytes, []byte("\r\n"), nil)
	if !utf8.Valid(text) || bytes.ContainsAny(text, "\r\u0085\u2028\u2029") {
		return nil, errors.New("it is not UTF-8 text with ordinary line ends")
	}
	var document yaml.Node
	if err := yaml.Unmarshal(file.Bytes, &document); err != nil {
		return nil, err
	}
	if len(document.Content) != 1 || document.Content[0].Kind != yaml.MappingNode {
		return nil, errors.New("it is not a YAML mapping")
	}
	return document.Content[0], nil
}

// start returns a node's offset. Columns count characters.
func (r *reader) start(node *yaml.Node) int {
	if node.Line != r.line || node.Column < r.column {
		offset, ok := r.file.Offset(node.Line)
		if !ok {
			return len(r.file.Bytes)
		}
		r.line, r.column, r.offset = node.Line, 1, offset
	}
	for ; r.column < node.Column; r.column++ {
		_, size := utf8.DecodeRune(r.file.Bytes[r.offset:])
		r.offset += size
	}
	return r.offset
}

func (r *reader) at(offset int) byte {
	if offset < len(r.file.Bytes) {
		return r.file.Bytes[offset]
	}
	return 0
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

// skipTrivia passes white space and comments.
func (r *reader) skipTrivia(offset int) int {
	for {
		switch c := r.at(offset); {
		case isSpace(c):
			offset++
		case c == '#':
			offset = r.file.NextLine(offset)
		default:
			return offset
		}
	}
}

// skipLabels passes a node's anchor and tag, and returns where they end and the content starts.
func (r *reader) skipLabels(node *yaml.Node) (end, content int) {
	content = r.start(node)
	end = content
	for _, has := range []bool{node.Anchor != "", node.Style&yaml.TaggedStyle != 0 || node.Kind == yaml.ScalarNode} {
		if c := r.at(content); has && (c == '&' || c == '!') {
			for end = content; end < len(r.file.Bytes) && !isSpace(r.at(end)) && !strings.ContainsRune(",]}", rune(r.at(end))); {
				end++
			}
			content = r.skipTrivia(end)
		}
	}
	return end, content
}

func (r *reader) node(from *yaml.Node, in setting) *tree.Node {
	start := r.start(from)
	if r.aliased[from.Anchor] {
		in.shared, r.anchors = true, append(r.anchors, start)
	}
	labelsEnd, content := r.skipLabels(from)
	node := &tree.Node{Start: content}
	here := syntax{reader: r, setting: in, from: from}
	node.Syntax = here
	switch from.Kind {
	case yaml.AliasNode:
		node.End = content + len("*") + len(from.Value)
	case yaml.ScalarNode:
		r.scalar(node, from, in)
		if node.End == node.Start { // nothing is written
			node.Start = in.after
			if labelsEnd > start {
				node.Start = labelsEnd
			}
			node.End = node.Start
		}
	default:
		r.collection(node, from, in)
	}
	if from.Style&yaml.TaggedStyle != 0 {
		node.Kind = tree.Expression
	}
	return node
}

func (r *reader) collection(node *tree.Node, from *yaml.Node, outer setting) {
	in := outer
	in.flow, in.isItem = from.Style&yaml.FlowStyle != 0, from.Kind == yaml.SequenceNode
	bracketed := in.flow && (r.at(node.Start) == '[') == in.isItem && (in.isItem || r.at(node.Start) == '{')
	end := node.Start
	if bracketed {
		end++
	}
	if in.isItem {
		r.items(node, from, in, end)
	} else {
		r.entries(node, from, in)
	}
	if len(node.Members) > 0 {
		end = node.Members[len(node.Members)-1].End
	}
	if bracketed {
		for end = r.skipTrivia(end); r.at(end) == ','; {
			end = r.skipTrivia(end + 1)
		}
		end = min(end+1, len(r.file.Bytes))
	} else if in.flow {
		node.Kind = tree.Expression // a lone pair in a list, as in [a: b]
	}
	node.End = end
	if node.Kind == tree.Object && len(node.Members) == 1 && node.Members[0].Name == "fn::toJSON" {
		node.Kind = tree.JSONCall
	} else if node.Kind == tree.Object && slices.ContainsFunc(node.Members, func(m tree.Member) bool { return isFunction(m.Name) }) {
		node.Kind = tree.Expression
	}
}

func isFunction(key string) bool { return len(key) >= 4 && strings.EqualFold(key[:4], "fn::") }

func (r *reader) items(node *tree.Node, from *yaml.Node, in setting, next int) {
	node.Kind = tree.List
	for _, item := range from.Content {
		start := r.start(item)
		if !in.flow {
			start = r.skipTrivia(next)
			in.indent, in.after = start-r.file.LineStart(start), start+len("-")
		}
		value := r.node(item, in)
		node.Members, next = append(node.Members, tree.Member{Start: start, End: value.End, Node: value}), value.End
	}
}

func (r *reader) entries(node *tree.Node, from *yaml.Node, in setting) {
	node.Kind, node.Sparse = tree.Object, !in.data
	for i := 0; i+1 < len(from.Content); i += 2 {
		start := r.start(from.Content[i])
		in.indent, in.after = start-r.file.LineStart(start), start
		key := r.node(from.Content[i], in)
		name, plain := unescape(from.Content[i].Value)
		colon := r.skipTrivia(key.End)
		if in.after = colon + 1; r.at(colon) != ':' {
			in.after, plain = key.End, false
		}
		if !plain || key.Kind != tree.Literal || !in.flow && r.at(r.file.SkipBlanks(r.file.LineStart(start))) == '?' {
			node.Kind = tree.Expression // a computed key, or a merge with <<
		}
		inside := in
		inside.data = in.data || name == "fn::toJSON"
		value := r.node(from.Content[i+1], inside)
		node.Members = append(node.Members, tree.Member{Name: name, Start: start, End: value.End, Node: value})
	}
	if len(node.Members) > 0 && !in.flow {
		node.Start = node.Members[0].Start
	}
}

func (r *reader) scalar(node *tree.Node, from *yaml.Node, in setting) {
	text := tree.Span{Start: node.Start}
	switch {
	case from.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) != 0:
		node.End = r.closingQuote(node.Start)
		text = tree.Span{Start: node.Start + 1, End: node.End - 1}
	case isBlockScalar(from) && strings.TrimSpace(from.Value) == "":
		node.End = r.headerEnd(node.Start)
	case isBlockScalar(from):
		text.Start = r.file.NextLine(node.Start)
		node.End = r.file.LineEnd(r.passText(text.Start, from.Value) - 1)
		text.End = node.End
	default:
		node.End = r.passText(node.Start, from.Value)
	}
	if value, ok := scalarValue(from); ok {
		node.Kind, node.Value = tree.Literal, value
	}
	quoted := from.Style&yaml.SingleQuotedStyle != 0 && !strings.Contains(from.Value, "'")
	if text.End > text.Start && (isBlockScalar(from) || quoted) && !in.shared {
		r.document(node, text, quoted)
	}
}

func (r *reader) document(node *tree.Node, text tree.Span, singleQuoted bool) {
	embedded := tree.Embedded{File: r.file, Text: text}
	embedded.Escape = func(json string) string {
		if singleQuoted {
			json = strings.ReplaceAll(json, "'", `\u0027`)
		}
		return escape(json)
	}
	embedded.Unescape = func(json string) string {
		plain, _ := unescape(json) // holes are not read
		return plain
	}
	for _, match := range dollars().FindAllIndex(r.file.Bytes[text.Start:text.End], -1) {
		if match[1]-match[0] > len("$$") {
			embedded.Holes = append(embedded.Holes, tree.Span{Start: text.Start + match[0], End: text.Start + match[1]})
		}
	}
	embedded.Document(node)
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

func scalarValue(node *yaml.Node) (model.Value, bool) {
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
		text, plain := unescape(node.Value)
		return model.StringValue(text), plain
	default:
		return model.Value{}, false
	}
}

// dollars matches what Pulumi YAML reads specially in a string: $$ and ${...}.
var dollars = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\$\$|\$\{[^}]*\}?`) })

// unescape returns the text that a string stands for, and false if it has interpolations.
func unescape(written string) (text string, plain bool) {
	return strings.ReplaceAll(written, "$$", "$"), !strings.Contains(strings.ReplaceAll(written, "$$", ""), "${")
}

// escape doubles each dollar sign that Pulumi would otherwise read specially.
func escape(text string) string {
	var out strings.Builder
	for i := range len(text) {
		out.WriteByte(text[i])
		if text[i] == '$' && i+1 < len(text) && (text[i+1] == '$' || text[i+1] == '{') {
			out.WriteByte('$')
		}
	}
	return out.String()
}
