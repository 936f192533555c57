package yaml

import (
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/model"
)

// This file keeps the expressions of a shared map when a copy of it is written out.

// copied is a member of a map, with the value that it has now.
type copied struct{ name, value string }

// expressionsIn adds the members that an expression gives, at any depth of a node whose value is known.
// A program's names mean the same everywhere in it.
func (r *reader) expressionsIn(node *syntax.Node, value model.Value, found map[copied]*syntax.Node) {
	if node = r.referent(node); node == nil || node.Kind != syntax.Object {
		return
	}
	for _, field := range value.Fields() {
		switch member := node.Child(field.Name); {
		case member == nil:
		case field.Value.Kind().Nested():
			r.expressionsIn(member, field.Value, found)
		case member.Kind == syntax.Expression && member.Value.Kind() == model.String:
			found[copied{field.Name, field.Value.String()}] = member
		}
	}
}

// referent returns the anchor or variable that a node repeats, which is nil if there is none, or else the node.
func (r *reader) referent(node *syntax.Node) *syntax.Node {
	if node.Kind != syntax.Expression {
		return node
	}
	if len(node.Bases) == 1 {
		return node.Bases[0]
	}
	if name, ok := strings.CutPrefix(node.Value.Text(), "${"); ok {
		return r.root.Child("variables").Child(strings.TrimSuffix(name, "}"))
	}
	return nil
}

// expression spells what gave a member its value in the map that is copied, if the value stays.
func (s style) expression(field model.Field, flow bool) (string, bool) {
	if len(s.expressions) == 0 || field.Value.Kind().Nested() {
		return "", false
	}
	node := s.expressions[copied{field.Name, field.Value.String()}]
	if node == nil {
		return "", false
	}
	if text := node.File.Text(node.Start, node.End); !flow && !strings.Contains(text, "\n") {
		return text, true
	}
	return strconv.Quote(node.Value.Text()), true
}
