package ui

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/internal/base/english"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
	"example.com/settle/ui/internal/tree"
	"example.com/settle/ui/internal/values"
)

func (m *stateWalk) sections(node *tree.Node) []text.Section {
	if node.Resource == nil {
		holds := text.Muted.Sprintf("Holds %s, with %s in all.", english.Count(len(node.Children), "item"), english.Count(node.Findings, "finding"))
		return []text.Section{section(rankVital, para(holds))}
	}
	resource, state := node.Resource, node.Resource.State
	sections := []text.Section{
		tapered(rankVital, 2, rankReason, noteParas(resource.Notes)...),
		tapered(rankVital, 6, rankChoices, entryParas(resource)...),
		tapered(rankChoices, 2, rankDetail, remarkParas(m.review.board, resource)...),
	}
	list := func(rank int, heading string, paras []text.Para) {
		if len(paras) > 0 {
			paras = slices.Insert(paras, 0, para(text.Accent.Of(heading)))
			sections = append(sections, section(max(rank, rankSpace), blank), tapered(rank, 4, max(rank, rankConsequence), paras...))
		}
	}
	var lacking, others []text.Para
	for _, item := range m.review.board.FindingsOf(resource) {
		f := item.Finding
		line := text.Para{Lead: status([]*board.Item{item}).Fit(statusWidth), Body: text.Plain.Of(shortTitle(f))}
		if p := f.Properties[0]; f.NeverRead() && p.Live.Unset() {
			line.Body = joined(text.Muted.Of("  planned "), line.Body, text.Added.Of(values.Short(p.Planned)))
			lacking = append(lacking, line)
		} else {
			others = append(others, line)
		}
	}
	list(rankNeeded, "Findings", others)
	list(rankNeeded, "Never read back and not in the state, so a preview shows them", lacking)
	list(rankReason, "Dependents", addressParas(m.tree().Dependents(node)))
	list(rankConsequence, "Depends on", addressParas(state.Dependencies))
	if state.Inputs.Kind() == model.Absent {
		list(rankDetail, "Attributes", values.Show(state.Outputs))
		return sections
	}
	list(rankDetail, "Inputs", values.Show(state.Inputs))
	list(rankExtra, "Outputs", values.Show(state.Outputs))
	return sections
}

func entryParas(resource *model.Resource) []text.Para {
	state := resource.State
	var paras []text.Para
	add := func(name string, role text.Role, value string) {
		paras = append(paras, role.Paras(text.Muted.Of(name).Fit(len("retainOnDelete ")), text.Shorten(value))...)
	}
	add("id", text.Plain, state.ID)
	for _, fact := range tree.Facts(state) {
		role, separator := text.Plain, ", "
		if slices.Contains(tree.Troubles(state), fact.Name) {
			role, separator = text.Danger, "\n"
		}
		add(fact.Name, role, strings.Join(mapped(fact.Values, addressName), separator))
	}
	add("provider", text.Plain, strings.TrimSpace(providerName(state.Provider)+" "+cmp.Or(state.ProviderVersion, resource.ProviderVersion)))
	return paras
}

// providerName shortens a reference to a Pulumi provider to its package and name.
func providerName(reference string) string {
	withoutID, _ := model.SplitProvider(reference)
	for _, address := range []string{withoutID, reference} {
		if urn, ok := model.ParseURN(address); ok {
			return model.ClassOf(urn.Type) + " (" + urn.Name + ")"
		}
	}
	return reference
}

// addressName shortens a URN to its name and type.
func addressName(address string) string {
	if urn, ok := model.ParseURN(address); ok {
		return urn.Name + " (" + urn.Type + ")"
	}
	return address
}

func addressParas(addresses []string) []text.Para {
	return mapped(addresses, func(address string) text.Para { return para(text.Plain.Of(addressName(address))) })
}
