package yaml

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/model"
)

// spellMerged is spellValue for a map in an alias's place: it merges the alias in, and writes only the members that
// differ. That cannot take a member away.
func (s printer) spellMerged(node *syntax.Node, value model.Value) (first, lines string, ok bool) {
	if !s.merges || s.from.Kind != yaml.AliasNode {
		return "", "", false
	}
	shared := node.Given()
	isGone := func(f model.Field) bool { return value.Field(f.Name).Kind() == model.Absent }
	if shared.Kind() != model.Object || value.Kind() != model.Object || slices.ContainsFunc(shared.Fields(), isGone) {
		return "", "", false
	}
	own := slices.DeleteFunc(slices.Clone(value.Fields()), func(f model.Field) bool { return f.Value.Equal(shared.Field(f.Name)) })
	if len(own) == len(value.Fields()) {
		return "", "", false
	}
	// The merge goes first, since a decoder may let it override the keys before it.
	members, indent := []string{"<<: *" + s.from.Value}, s.indent+s.unit
	if s.flow || s.isItem {
		for _, field := range own {
			members = append(members, s.spellString(field.Name, true, 0)+": "+s.inline(field.Value, true, 0))
		}
		return "{" + strings.Join(members, ", ") + "}", "", true
	}
	for _, field := range own {
		members = append(members, s.entry(field, indent))
	}
	newLine := "\n" + spaces(indent)
	return "", newLine + strings.Join(members, newLine), true
}
