package ui

import (
	"cmp"
	"strings"

	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

// longName is a Terraform address, or a Pulumi resource's name with the last part of its type.
func longName(resource *model.Resource) string {
	if _, ok := model.ParseAddress(resource.Address); ok || resource.Type == "" {
		return resource.Address
	}
	return model.ClassOf(resource.Type) + " " + resource.Name
}

// shortName is a resource's name with the modules that it lies in, as in ci[eu]/this.
func shortName(resource *model.Resource, withType bool) string {
	address, ok := model.ParseAddress(resource.Address)
	switch {
	case !ok && withType:
		return longName(resource)
	case !ok:
		return cmp.Or(resource.Name, resource.Address)
	}
	var name strings.Builder
	if address.Label != "" {
		name.WriteString(address.Label + ": ")
	}
	for _, call := range address.Modules {
		name.WriteString(instanceName(call) + "/")
	}
	if _, kind, found := strings.Cut(address.Type, "_"); withType && found {
		name.WriteString(kind + ".")
	}
	return name.String() + instanceName(address.Instance)
}

func instanceName(i model.Instance) string {
	if i.Key.Kind() == model.Absent {
		return i.Name
	}
	return i.Name + "[" + i.Key.Text() + "]"
}

// shortNames gives each resource that has findings the shortest name that no other has.
func shortNames(session *model.Session) map[*model.Resource]string {
	names := map[*model.Resource]string{}
	var alike []*model.Resource
	for _, resource := range session.Resources {
		if len(resource.Findings) > 0 {
			alike = append(alike, resource)
		}
	}
	for _, name := range []func(*model.Resource) string{
		func(r *model.Resource) string { return shortName(r, false) },
		func(r *model.Resource) string { return shortName(r, true) },
		func(r *model.Resource) string {
			return strings.Join(append(mapped(board.ParentTypes(r), model.ClassOf), longName(r)), "/")
		},
		func(r *model.Resource) string { return r.Address },
	} {
		count := make(map[string]int, len(alike))
		for _, resource := range alike {
			names[resource] = name(resource)
			count[names[resource]]++
		}
		still := alike[:0]
		for _, resource := range alike {
			if count[names[resource]] > 1 {
				still = append(still, resource)
			}
		}
		alike = still
	}
	return names
}

func mapped[A, B any](list []A, change func(A) B) []B {
	changed := make([]B, len(list))
	for i, element := range list {
		changed[i] = change(element)
	}
	return changed
}

// shortTitle leaves out what a pair's second member repeats of the first, as in "zone | …_id".
func shortTitle(f *model.Finding) string {
	if aboutWhole(f) {
		return strings.ReplaceAll(f.Title(), "-", " ")
	}
	if len(f.Properties) == 2 {
		first := f.Properties[0].Path.String()
		if rest, ok := strings.CutPrefix(f.Properties[1].Path.String(), first); ok {
			return first + " | …" + rest
		}
	}
	return f.Title()
}

func findingName(resource string, f *model.Finding) text.Line {
	name := text.Join(text.Muted.Of(resource+"  "), text.Plain.Of(f.Title()))
	if f.Evidence == model.EvidenceGuess {
		return text.Join(name, text.Caution.Of(" (a guess)"))
	}
	return name
}

func classWord(f *model.Finding) string {
	switch {
	case f.Issue != nil:
		return "resource"
	case f.Class == model.ConflictingPair:
		return "pair"
	case f.Class == model.EphemeralSetting:
		return "ephemeral"
	case f.Class == model.ProviderDefault:
		return "default"
	default:
		return "real"
	}
}
