package yaml

import (
	"slices"

	"example.com/settle/export/internal/code/tree"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Snippet returns one resource's edits as an entry to merge into its declaration by hand.
func Snippet(edits []edit.Edit) string {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e edit.Edit) bool {
		return tree.Check(e) != nil || callsFunction(e.Value) || namesFunction(e.Path)
	})
	if len(edits) == 0 {
		return ""
	}
	s, summary := defaultStyle, tree.Summarize(edits, 0)
	newLine := "\n" + spaces(s.unit)
	text := spellString(edits[0].Resource.Name, false, 0) + ":"
	for _, note := range summary.Notes() {
		text += newLine + "# " + note
	}
	if len(summary.Remove) > 0 {
		text += newLine + "# Take what you remove out of ignoreChanges too."
	}
	if !summary.Set.Empty() {
		text += newLine + s.entry(model.Field{Name: "properties", Value: tidy(summary.Set.With(model.Map))}, s.unit)
	}
	var entries []model.Value
	for _, path := range summary.Ignore {
		if entry, exact := edit.PulumiPath(path); exact {
			entries = append(entries, model.StringValue(entry))
		}
	}
	if len(entries) > 0 {
		options := model.ObjectValue(model.Field{Name: "ignoreChanges", Value: model.ListValue(entries...)})
		text += newLine + s.entry(model.Field{Name: "options", Value: options}, s.unit)
	}
	return text + "\n"
}
