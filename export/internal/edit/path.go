package edit

import (
	"slices"
	"strconv"
	"strings"

	"example.com/settle/model"
)

// PulumiPath spells path for ignoreChanges, in which a quoted key knows no escape but \". It
// reports false if Pulumi would read that as another path.
func PulumiPath(path model.Path) (text string, exact bool) {
	var out strings.Builder
	exact = true
	for i, step := range path {
		switch {
		case step.Kind == model.IndexStep:
			out.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case strings.Contains(step.Name, "-") || (model.Path{}).Name(step.Name).String() != step.Name:
			exact = exact && step.Name != "*" && step.Name != "" && !strings.HasSuffix(step.Name, `\`)
			out.WriteString(`["` + strings.ReplaceAll(step.Name, `"`, `\"`) + `"]`)
		case i > 0:
			out.WriteString("." + step.Name)
		default:
			out.WriteString(step.Name)
		}
	}
	return out.String(), exact
}

// HoldsDocument reports whether the property's name says that providers compare it as JSON.
func HoldsDocument(path model.Path) bool {
	name := strings.ToLower(path[len(path)-1].Name)
	return slices.ContainsFunc([]string{"policy", "definition", "document", "pattern"}, func(word string) bool {
		return strings.Contains(name, word)
	})
}
