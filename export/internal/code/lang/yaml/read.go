// Package yaml reads YAML as a syntax tree, and edits it with its comments and layout kept.
package yaml

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/model"
)

// reader turns parsed YAML into a syntax. The parser tells where each node starts; the reader finds
// where it ends.
type reader struct {
	file *source.File
	root *syntax.Node
	style
	merges bool // a merge key may be written
	// anchored has the nodes that aliases may repeat, and size how many nodes each stands for.
	anchored map[*yaml.Node]*syntax.Node
	size     map[*yaml.Node]int

	line, column, offset int // the position that was looked up last
}

// setting is where in the document a node is.
type setting struct {
	flow bool // between brackets
	data bool // outside a program, or inside its fn::toJSON, where null and empty members count
	// indent is the column of the key or dash that the node follows, and after is where that ends.
	indent, after int
	isItem        bool
}

// maxNodes bounds what aliases may blow a file up to.
const maxNodes = 5_000_000

// Parse reads a data file's one document. That of an empty file is null.
func Parse(file *source.File) (*syntax.Node, error) { return parse(file, plainData) }

// ParseMerging is Parse for a file whose decoder is known to read merge keys, so that an edit may write one.
func ParseMerging(file *source.File) (*syntax.Node, error) { return parse(file, mergingData) }

// ParseProgram reads a Pulumi YAML program. In it "$$" stands for "$", and a string with "${" is an
// expression whose Value is its text as written.
func ParseProgram(file *source.File) (*syntax.Node, error) { return parse(file, pulumiProgram) }

// dialect says what reads a file.
type dialect uint8

const (
	plainData dialect = iota
	mergingData
	pulumiProgram
)

func parse(file *source.File, d dialect) (*syntax.Node, error) {
	text := bytes.ReplaceAll(file.Bytes, []byte("\r\n"), nil)
	if !utf8.Valid(text) || bytes.ContainsAny(text, "\r\u0085\u2028\u2029") {
		return nil, fmt.Errorf("%s is not UTF-8 text with ordinary line ends", file.Path)
	}
	var document yaml.Node
	if err := yaml.Unmarshal(file.Bytes, &document); err != nil {
		return nil, fmt.Errorf("%s: %w", file.Path, err)
	}
	if len(document.Content) == 0 {
		return &syntax.Node{Kind: syntax.Literal, File: file, Value: model.NullValue(), Printer: blank{}}, nil
	}
	root := document.Content[0]
	r := &reader{file: file, style: findStyle(root), anchored: map[*yaml.Node]*syntax.Node{}, size: map[*yaml.Node]int{}}
	if r.program, r.merges = d == pulumiProgram, d == mergingData; r.measure(root) > maxNodes {
		return nil, fmt.Errorf("%s stands for more than %d values", file.Path, maxNodes)
	}
	r.root = r.node(root, setting{data: !r.program})
	return r.root, nil
}

func (r *reader) measure(node *yaml.Node) int {
	if node.Kind == yaml.AliasNode {
		return cmp.Or(r.size[node.Alias], maxNodes) // none yet if it lies inside its own anchor
	}
	size := 1
	for _, child := range node.Content {
		size = min(size+r.measure(child), maxNodes+1)
	}
	if node.Anchor != "" {
		r.size[node] = size
	}
	return size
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

func (r *reader) node(from *yaml.Node, in setting) *syntax.Node {
	start := r.start(from)
	labelsEnd, content := r.skipLabels(from)
	node := &syntax.Node{File: r.file, Start: content, Printer: printer{reader: r, setting: in, from: from}}
	if from.Anchor != "" {
		r.anchored[from] = node
	}
	switch from.Kind {
	case yaml.AliasNode:
		node.End, node.Bases = content+len("*")+len(from.Value), []*syntax.Node{r.anchored[from.Alias]}
	case yaml.ScalarNode:
		r.scalar(node, from)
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
		node.Kind, node.Value, node.Bases = syntax.Expression, model.Value{}, nil
	}
	return node
}

func (r *reader) collection(node *syntax.Node, from *yaml.Node, outer setting) {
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
		node.Kind = syntax.Expression // a lone pair in a list, as in [a: b]
	}
	node.End = end
}

func isFunction(key string) bool { return len(key) >= 4 && strings.EqualFold(key[:4], "fn::") }

func (r *reader) items(node *syntax.Node, from *yaml.Node, in setting, next int) {
	node.Kind = syntax.List
	for _, item := range from.Content {
		start := r.start(item)
		if !in.flow {
			start = r.skipTrivia(next)
			in.indent, in.after = start-r.file.LineStart(start), start+len("-")
		}
		value := r.node(item, in)
		node.Members, next = append(node.Members, syntax.Member{Start: start, End: value.End, Node: value}), value.End
	}
}

func (r *reader) entries(node *syntax.Node, from *yaml.Node, in setting) {
	node.Kind, node.Sparse = syntax.Object, !in.data
	for i := 0; i+1 < len(from.Content); i += 2 {
		start := r.start(from.Content[i])
		in.indent, in.after = start-r.file.LineStart(start), start
		key := r.node(from.Content[i], in)
		name, plain := r.unescape(from.Content[i].Value)
		colon := r.skipTrivia(key.End)
		if in.after = colon + 1; r.at(colon) != ':' {
			in.after, plain = key.End, false
		}
		merges := from.Content[i].ShortTag() == "!!merge"
		if !plain || key.Kind != syntax.Literal && !merges || !in.flow && r.at(r.file.SkipBlanks(r.file.LineStart(start))) == '?' {
			node.Kind = syntax.Expression // a computed key
		}
		inside := in
		inside.data = in.data || name == "fn::toJSON"
		value := r.node(from.Content[i+1], inside)
		node.Members = append(node.Members, syntax.Member{Name: name, Start: start, End: value.End, Node: value, Unnamed: merges})
		if merges && value.Kind != syntax.List {
			node.Bases = append(node.Bases, value)
		}
		for i := 0; merges && value.Kind == syntax.List && i < len(value.Members); i++ {
			node.Bases = append(node.Bases, value.Members[i].Node)
		}
	}
	if node.Kind == syntax.Expression {
		node.Bases = nil
	}
	if len(node.Members) > 0 && !in.flow {
		node.Start = node.Members[0].Start
	}
}
