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

// expressionsIn adds the members of a copy, at any depth, that stay as an expression gives them in the node, which may be nil.
// Members of one name and value get none unless all have the same. A program's names mean the same everywhere in it.
func (r *reader) expressionsIn(node *syntax.Node, old, value model.Value, found map[copied]*syntax.Node) {
	if node != nil {
		node = r.referent(node)
	}
	for _, field := range value.Fields() {
		var member *syntax.Node
		if node != nil && node.Kind == syntax.Object {
			member = node.Child(field.Name)
		}
		if field.Value.Kind().Nested() {
			r.expressionsIn(member, old.Field(field.Name), field.Value, found)
			continue
		}
		key := copied{field.Name, field.Value.String()}
		stays := member != nil && member.Kind == syntax.Expression && member.Value.Kind() == model.String && old.Field(field.Name).String() == key.value
		if twin, seen := found[key]; !stays || seen && (twin == nil || !twin.Value.Equal(member.Value)) {
			member = nil
		}
		found[key] = member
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
