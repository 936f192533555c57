package rules

import (
	"maps"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/model"
)

// brokenRelations returns what the catalog knows to be refused among the configured properties.
// The engine names one partner of a conflict per run, so this saves the later rounds.
func (v *validation) brokenRelations() []relation {
	facts := v.root.facts
	if facts == nil {
		return nil
	}
	set := func(keys ...string) (paths []string) {
		for _, key := range keys {
			if dotted := withIndexes(facts, key); v.isSet(dotted) {
				paths = append(paths, dotted)
			}
		}
		return paths
	}
	var found []relation
	for _, pair := range facts.Conflicts {
		if members := set(pair[:]...); len(members) == 2 {
			found = append(found, relation{kind: excludes, members: members})
		}
	}
	for _, group := range facts.ExactlyOneOf {
		// Kept even where it holds now, so that ending a conflict does not take its one member away.
		if members := set(group...); len(members) > 0 {
			found = append(found, relation{kind: exactlyOne, members: members})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(facts.RequiredWith)) {
		// Kept even where it holds now, as ending a conflict may take a needed partner away.
		if members := set(key); len(members) == 1 {
			for _, needed := range facts.RequiredWith[key] {
				members = append(members, withIndexes(facts, needed))
			}
			found = append(found, relation{kind: requires, members: members})
		}
	}
	return found
}

// withIndexes spells a catalog key as a message would, going into the first of each block.
func withIndexes(facts *catalog.Facts, key string) string {
	parts := strings.Split(key, ".")
	dotted := parts[0]
	for i := 1; i < len(parts); i++ {
		if facts.Attributes[strings.Join(parts[:i], ".")].Shape != catalog.ShapeObject {
			dotted += ".0"
		}
		dotted += "." + parts[i]
	}
	return dotted
}

// isSet reports whether the program sets a property. Only HCL's generated code spells out empty
// values; in a Pulumi state they were read, and the bridge leaves them out.
func (v *validation) isSet(dotted string) bool {
	path := v.spell(dotted)
	value := v.configured.At(path)
	return !value.Unset() && (len(path) == 1 || v.configured.At(path[:len(path)-1]).Kind() == model.Object)
}

// reportConflicts adds one finding for each group of properties that broken relations tie together.
func (v *validation) reportConflicts() {
	for _, relations := range connected(v.relations) {
		if t := v.tangle(relations); t.broken(0) {
			v.reportTangle(t)
		}
	}
}

// connected groups the relations that share members, in the order of their first members' names.
func connected(relations []relation) [][]relation {
	var groups [][]relation
	for _, r := range relations {
		joined := []relation{r}
		groups = slices.DeleteFunc(groups, func(group []relation) bool {
			shares := slices.ContainsFunc(group, func(other relation) bool {
				return slices.ContainsFunc(other.members, func(m string) bool { return slices.Contains(r.members, m) })
			})
			if shares {
				joined = append(joined, group...)
			}
			return shares
		})
		groups = append(groups, joined)
	}
	slices.SortFunc(groups, func(a, b []relation) int { return strings.Compare(namesIn(a)[0], namesIn(b)[0]) })
	return groups
}

func namesIn(relations []relation) []string {
	var names []string
	for _, r := range relations {
		names = slices.Concat(names, r.members, r.others)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (v *validation) reportTangle(t *tangle) {
	properties := make([]model.Property, len(t.members))
	for i, m := range t.members {
		properties[i] = v.property(m)
	}
	result := verdict{model.ConflictingPair, model.EffectBlocks, model.CauseRefusedTogether, model.EvidenceInput,
		"The provider refuses these together, although an import reads them all. " +
			"Removing the extra ones ends it; ignoring them, or setting them to an empty value, does not."}
	if !slices.ContainsFunc(t.ties, func(tie tie) bool { return tie.kind != requires }) {
		result.reason = "The provider takes these only together, and the program has just some of them. " +
			"An import writes out values that were never set; removing those ends it."
	}
	if len(v.in.Problems) == 0 {
		result.evidence = model.EvidenceProvider
		result.reason = "The state's inputs hold properties that the provider refuses together, so code made from them fails validation."
	}
	v.add(result, properties...).Tie(t.sides(), nil)
}
