package tree

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

// Span is the bytes from Start up to End.
type Span struct{ Start, End int }

// Embedded is text inside a multi-line string that may spell out a JSON list or object.
type Embedded struct {
	File *source.File
	Text Span
	// Holes are the interpolations in the text, in order.
	Holes []Span
	// Escape and Unescape convert between plain text and how the host language writes it.
	Escape, Unescape func(string) string
}

// Document turns the node of a string into a JSONText if its text is JSON.
func (e Embedded) Document(node *Node) *Node {
	text := slices.Clone(e.File.Bytes[e.Text.Start:e.Text.End])
	for _, hole := range e.Holes {
		for i := hole.Start; i < hole.End; i++ {
			text[i-e.Text.Start] = '1' // reads as JSON both inside a string and in place of a value
		}
	}
	if trimmed := bytes.TrimSpace(text); !json.Valid(trimmed) || trimmed[0] != '{' && trimmed[0] != '[' {
		return node
	}
	scan := jsonScan{Embedded: e, text: text}
	node.Kind, node.Members = JSONText, []Member{{Node: scan.value()}}
	return node
}

// jsonScan finds the positions in text, which is valid JSON.
type jsonScan struct {
	Embedded
	text []byte
	at   int
}

func (s *jsonScan) next() byte {
	for strings.IndexByte(" \t\r\n,:", s.text[s.at]) >= 0 {
		s.at++
	}
	return s.text[s.at]
}

func (s *jsonScan) value() *Node {
	first := s.next()
	node := &Node{Start: s.Text.Start + s.at, Syntax: s.Embedded}
	if first == '{' || first == '[' {
		s.members(node, first)
	} else {
		s.scalar(node)
	}
	node.End = s.Text.Start + s.at
	return node
}

func (s *jsonScan) members(node *Node, opening byte) {
	if node.Kind = List; opening == '{' {
		node.Kind = Object
	}
	for s.at++; s.next() != '}' && s.next() != ']'; {
		member := Member{Start: s.Text.Start + s.at}
		named := true
		if node.Kind == Object {
			key := s.value()
			member.Name, named = key.Value.Text(), key.Kind == Literal
		}
		member.Node = s.value()
		member.End = member.Node.End
		if !named {
			node.Kind = Expression
			s.skipRest()
			return
		}
		node.Members = append(node.Members, member)
	}
	s.at++
}

func (s *jsonScan) skipRest() {
	for s.next() != '}' {
		s.value()
	}
	s.at++
}

func (s *jsonScan) scalar(node *Node) {
	start := s.at
	if s.text[start] == '"' {
		for s.at++; s.text[s.at] != '"'; s.at++ {
			if s.text[s.at] == '\\' {
				s.at++
			}
		}
		s.at++
	} else {
		s.at += bytes.IndexAny(s.text[start:], " \t\r\n,]}")
	}
	written := s.File.Text(node.Start, s.Text.Start+s.at)
	if written != string(s.text[start:s.at]) {
		return // it holds an interpolation
	}
	if value, err := model.ParseValue(s.Unescape(written)); err == nil {
		node.Kind, node.Value = Literal, value
	}
}

// Replace writes value as JSON.
func (e Embedded) Replace(node *Node, value model.Value) ([]source.Splice, error) {
	return node.Overwrite(e.spell(value, e.File.IndentAt(node.Start), value.Kind() != model.Object)), nil
}

// Rearrange drops and adds members of JSON.
func (e Embedded) Rearrange(node *Node, change Change) ([]source.Splice, error) {
	spell := func(add Addition, indent string, oneLine bool) (string, error) {
		text := e.spell(add.Value, indent, oneLine)
		if node.Kind == Object {
			text = e.spell(model.StringValue(add.Name), "", true) + ": " + text
		}
		return text, nil
	}
	return Brackets{File: e.File, Node: node, Spell: spell}.Rearrange(change)
}

func (e Embedded) spell(value model.Value, indent string, oneLine bool) string {
	text, _ := value.JSON() // the value of an edit is known
	var indented bytes.Buffer
	if !oneLine && json.Indent(&indented, []byte(text), indent, "  ") == nil {
		text = indented.String()
	}
	return e.Escape(text)
}
