package merge

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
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

// checkPreviews returns an error if one finished Pulumi preview changes what another leaves alone.
func checkPreviews(parts []Part) error {
	previews := slices.DeleteFunc(slices.Clone(parts), func(p Part) bool {
		return p.Tool != model.Pulumi || p.Form < diff.GRPCLog || p.Failed || p.RefreshOnly || len(p.Gaps) > 0
	})
	if len(previews) < 2 {
		return nil
	}
	for i, other := range previews {
		known := newIndex(other.Resources).byAddress
		for j, one := range previews {
			if i == j || differ(one.Project, other.Project) || differ(one.Stack, other.Stack) { // checkFit names those
				continue
			}
			for _, r := range one.Resources {
				// A gRPC log lacks what no provider is asked about, and may be an excerpt.
				if twin := known[r.Address]; (twin != nil || other.Form >= diff.JSON) && changesMore(r, twin) {
					return fmt.Errorf("%s does not go with %s: they change %s differently, so they are of different runs; give the newer one alone",
						one.Name, other.Name, r.Address)
				}
			}
		}
	}
	return nil
}

// changesMore reports whether r is changed and its twin, which may be nil, is not, or has another value for one of r's changes.
func changesMore(r, twin *diff.Resource) bool {
	switch {
	case r.ID == "" && !r.Importing, strings.Contains(r.Address, model.ProviderType("")): // not every form shows how a component or a provider changes
		return false
	case len(r.Changes) == 0 || r.Action != model.ActionUpdate && r.Action != model.ActionReplace:
		return false
	case twin == nil || twin.Action == model.ActionNone:
		return true
	case twin.Context == nil:
		return false
	}
	context := sync.OnceValues(twin.Context)
	return slices.ContainsFunc(r.Changes, func(change diff.Change) bool {
		if slices.ContainsFunc(twin.Changes, func(c diff.Change) bool { return c.Name == change.Name }) {
			return false // contradiction compares those
		}
		live, planned := context()
		return contradicts(live.Field(change.Name), change.Live, false) ||
			r.Action != model.ActionReplace && contradicts(planned.Field(change.Name), change.Planned, false)
	})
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
