// Package json reads JSON as a syntax tree: data files, and documents inside strings.
package json

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tailscale/hujson"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/model"
)

// Span is the bytes from Start up to End.
type Span struct{ Start, End int }

// Text is JSON in a file, which may lie inside a string of another language.
type Text struct {
	File *source.File
	Span
	// Holes are the host language's interpolations in the text.
	Holes []Span
	// Escape and Unescape convert between plain text and how the host language writes it. They may be nil.
	Escape, Unescape func(string) string
}

// Parse reads a file of JSON, which may have comments and trailing commas.
func Parse(file *source.File) (*syntax.Node, error) {
	return Text{File: file, Span: Span{file.Start(), len(file.Bytes)}}.Parse()
}

// Parse reads the text. A value with a hole in it is an expression.
func (t Text) Parse() (*syntax.Node, error) {
	text := slices.Clone(t.File.Bytes[t.Start:t.End])
	for _, hole := range t.Holes {
		// This reads as JSON both inside a string and in place of a value.
		copy(text[hole.Start-t.Start:], bytes.Repeat([]byte("1"), hole.End-hole.Start))
	}
	if nesting(text) > maxNesting {
		return nil, fmt.Errorf("%s is nested more than %d deep", t.File.Path, maxNesting)
	}
	parsed, err := hujson.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s is not JSON", t.File.Path) // the parser's message may quote the text
	}
	return t.node(parsed), nil
}

const maxNesting = 10000

func nesting(text []byte) (deepest int) {
	depth := 0
	for _, c := range text {
		switch c {
		case '[', '{':
			depth++
			deepest = max(deepest, depth)
		case ']', '}':
			depth--
		}
	}
	return deepest
}

// Document returns the list or object that the text spells, or nil.
func (t Text) Document() *syntax.Node {
	if first := bytes.TrimSpace(t.File.Bytes[t.Start:t.End]); len(first) == 0 || first[0] != '{' && first[0] != '[' {
		return nil
	}
	node, _ := t.Parse() // any other text is no document
	return node
}

func (t Text) node(from hujson.Value) *syntax.Node {
	node := &syntax.Node{File: t.File, Start: t.Start + from.StartOffset, End: t.Start + from.EndOffset, Printer: t}
	switch value := from.Value.(type) {
	case *hujson.Array:
		node.Kind = syntax.List
		for _, element := range value.Elements {
			item := t.node(element)
			node.Members = append(node.Members, syntax.Member{Start: item.Start, End: item.End, Node: item})
		}
	case *hujson.Object:
		node.Kind = syntax.Object
		for _, member := range value.Members {
			key, item := t.node(member.Name), t.node(member.Value)
			node.Members = append(node.Members, syntax.Member{Name: key.Value.Text(), Start: key.Start, End: item.End, Node: item, Unnamed: key.Kind != syntax.Literal})
		}
	case hujson.Literal:
		written := t.File.Text(node.Start, node.End)
		if written != string(value) {
			break // it has a hole
		}
		if t.Unescape != nil {
			written = t.Unescape(written)
		}
		if read, err := model.ParseValue(written); err == nil {
			node.Kind, node.Value = syntax.Literal, read
		}
	}
	return node
}

// Replace writes value as JSON.
func (t Text) Replace(node *syntax.Node, value syntax.Written) ([]source.Splice, error) {
	return node.Overwrite(t.spell(value.Value, t.File.IndentAt(node.Start), value.Value.Kind() != model.Object || t.File.Line(t.Start) == t.File.Line(t.End-1))), nil
}

// Rearrange drops and adds members.
func (t Text) Rearrange(node *syntax.Node, change syntax.Change) ([]source.Splice, error) {
	return syntax.Notation{NoTrailing: true}.Rearrange(node, change, func(add syntax.Addition, indent string, oneLine bool) string {
		text := t.spell(add.Value, indent, oneLine)
		if node.Kind == syntax.Object {
			text = t.spell(model.StringValue(add.Name), "", true) + ": " + text
		}
		return text
	}), nil
}

func (t Text) spell(value model.Value, indent string, oneLine bool) string {
	text, _ := value.JSON() // the value of a change is known
	var indented bytes.Buffer
	if !oneLine && json.Indent(&indented, []byte(text), indent, t.File.Indent()) == nil {
		text = indented.String()
	}
	if t.Escape != nil {
		return t.Escape(text)
	}
	return text
}
