package merge

import (
	"strconv"
	"strings"
	"unicode"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

// contradiction returns a property to which two views of a resource give different values, or "".
// They are then of different runs, and nothing tells which is the newer.
func contradiction(tool model.Tool, rich, poor *diff.Resource) string {
	changes := make(map[string]diff.Change, len(rich.Changes))
	for _, change := range rich.Changes {
		changes[change.Name] = change
	}
	// Pulumi's forms differ in whether they show defaults and outputs, and each preview draws new random names.
	exact := tool == model.Terraform
	for _, change := range poor.Changes {
		other, ok := changes[change.Name]
		redrawn := !exact && rich.Action == model.ActionReplace
		if ok && (contradicts(other.Live, change.Live, exact) || !redrawn && contradicts(other.Planned, change.Planned, exact)) {
			return change.Name
		}
	}
	return ""
}

// contradicts reports whether poor shows what rich does not have. Unless exact, rich may lack a member altogether.
func contradicts(rich, poor model.Value, exact bool) bool {
	if !rich.Known() {
		return false
	}
	if exact && poor.Empty() {
		return rich.Kind().Scalar() && !rich.Zero() && spelling(rich) != ""
	}
	places, held := map[string]bool{}, map[[2]string]bool{}
	eachLeaf(rich, "", func(place, text string) { places[place], held[[2]string{place, text}] = true, true })
	found := false
	eachLeaf(poor, "", func(place, text string) {
		garbled := strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
		found = found || text != "" && !garbled && (exact || places[place]) && !held[[2]string{place, text}]
	})
	return found
}

// eachLeaf visits the scalars of v, inside JSON documents too. A place has no indexes, as text hides and reorders elements.
func eachLeaf(v model.Value, place string, visit func(place, text string)) {
	if document := v.Document(); !document.Unset() {
		v = document
	}
	if v.Kind().Scalar() {
		visit(place, spelling(v))
	}
	for _, field := range v.Fields() {
		if v.Kind() == model.List {
			eachLeaf(field.Value, place, visit)
		} else {
			eachLeaf(field.Value, place+"."+field.Name, visit)
		}
	}
}

// spelling leaves out what printers change: white space, and the notation of a number.
func spelling(v model.Value) string {
	text := strings.Join(strings.Fields(v.Text()), "")
	if number, err := strconv.ParseFloat(text, 64); err == nil {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return text
}
