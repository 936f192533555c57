package hcl

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Snippet returns one resource's edits as a block to merge into its declaration by hand.
func Snippet(edits []edit.Edit) string {
	blocks := []string{bodySnippet(edits), fileEnd{}.blocks(edits, "  ")}
	return strings.Join(slices.DeleteFunc(blocks, func(text string) bool { return text == "" }), "\n")
}

func bodySnippet(edits []edit.Edit) string {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e edit.Edit) bool {
		return e.Check() != nil || e.Op > edit.Ignore || !isName(e.Path.Root()) || slices.Contains(metaArguments, e.Path.Root())
	})
	if len(edits) == 0 {
		return ""
	}
	const indent = "  "
	s := speller{unit: indent, formOf: likelyForm}
	summary := syntax.Summarize(edits, model.Block)
	header, notes := snippetHeader(edits[0].Resource, len(summary.Set.Fields())+len(summary.Remove) > 0)
	notes = append(notes, summary.Notes()...)
	var arguments []pair
	var nested []string
	for _, field := range summary.Set.Fields() {
		more, blocks, err := s.members([]syntax.Addition{{Name: field.Name, Written: syntax.Written{Value: field.Value}}}, indent)
		if err != nil {
			more = []pair{{field.Name, s.value(field.Value, indent)}}
		} else if len(more)+len(blocks) == 0 {
			notes = append(notes, "Remove every "+field.Name+" block.")
		}
		arguments, nested = append(arguments, more...), append(nested, blocks...)
	}
	if len(summary.Ignore) > 0 {
		nested = append(nested, lifecycleSnippet(edits, indent))
	}
	lines := ""
	for _, note := range notes {
		lines += indent + "# " + note + "\n"
	}
	return enclose(header, lines+joinBody(arguments, nested, indent), "") + "\n"
}

// likelyForm takes lists of objects for blocks, as most providers do.
func likelyForm(name string, value, old model.Value) (form, error) {
	if value.Kind() == model.List {
		return cmp.Or(evidentForm(name, value, old), asBlocks), nil
	}
	return cmp.Or(evidentForm(name, value, old), asArgument), nil
}

func snippetHeader(resource *model.Resource, changesValues bool) (header string, notes []string) {
	address, ok := model.ParseAddress(resource.Address)
	if !ok {
		return "resource " + quote(resource.Type) + " " + quote(resource.Name), nil
	}
	if changesValues && len(keysIn(model.Address{Modules: address.Modules})) > 0 {
		notes = []string{"The values are for one instance of the module alone."}
	} else if changesValues && !address.Key.Unset() {
		notes = []string{"The values are for the instance [" + inline(address.Key) + "] alone."}
	} else if changesValues && len(address.Modules) > 0 {
		notes = []string{"The values are for this call of the module alone."}
	}
	return resourceID(address).kind + " " + quote(address.Type) + " " + quote(address.Name), notes
}

func lifecycleSnippet(edits []edit.Edit, indent string) string {
	var entries []string
	seen := map[string]bool{}
	for _, e := range edits {
		path, _ := ignorable(e.Path, e.Ordered, nil)
		if entry := spellPath(path); e.Op == edit.Ignore && !seen[entry] {
			entries, seen[entry] = append(entries, entry), true
		}
	}
	list := pair{"ignore_changes", "[" + strings.Join(entries, ", ") + "]"}
	return enclose("lifecycle", aligned([]pair{list}, indent+indent, 0), indent)
}
