package catalog

import "slices"

// Require notes that an attribute needs another. It is for facts that are still being built.
func (f *Facts) Require(attribute, needed string) {
	if f.RequiredWith == nil {
		f.RequiredWith = map[string][]string{}
	}
	f.RequiredWith[attribute] = append(f.RequiredWith[attribute], needed)
}

// SortRelations puts the relations of facts that are being built in order, and drops repeats.
func (f *Facts) SortRelations() {
	slices.SortFunc(f.Conflicts, func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
	f.Conflicts = slices.Compact(f.Conflicts)
	f.ExactlyOneOf = sortGroups(f.ExactlyOneOf)
	f.AtLeastOneOf = slices.DeleteFunc(sortGroups(f.AtLeastOneOf), func(group []string) bool {
		_, implied := slices.BinarySearchFunc(f.ExactlyOneOf, group, slices.Compare)
		return implied
	})
	for attribute, needed := range f.RequiredWith {
		slices.Sort(needed)
		f.RequiredWith[attribute] = slices.Compact(needed)
	}
}

func sortGroups(groups [][]string) [][]string {
	slices.SortFunc(groups, slices.Compare)
	return slices.CompactFunc(groups, slices.Equal)
}

// DropBrokenRelations sorts the relations, and drops those that name an attribute which f lacks.
func (f *Facts) DropBrokenRelations() {
	stated := *f
	f.Conflicts, f.ExactlyOneOf, f.AtLeastOneOf, f.RequiredWith = nil, nil, nil, nil
	f.addRelations(&stated)
}

// addRelations copies the relations of other whose members f has.
func (f *Facts) addRelations(other *Facts) {
	lacks := func(key string) bool { return !f.has(key) }
	usable := func(groups [][]string) [][]string {
		return slices.DeleteFunc(slices.Clone(groups), func(group []string) bool { return slices.ContainsFunc(group, lacks) })
	}
	for _, pair := range other.Conflicts {
		if f.has(pair[0]) && f.has(pair[1]) {
			f.Conflicts = append(f.Conflicts, pair)
		}
	}
	f.ExactlyOneOf = append(f.ExactlyOneOf, usable(other.ExactlyOneOf)...)
	f.AtLeastOneOf = append(f.AtLeastOneOf, usable(other.AtLeastOneOf)...)
	for attribute, needed := range other.RequiredWith {
		for _, key := range needed {
			if f.has(attribute) && f.has(key) {
				f.Require(attribute, key)
			}
		}
	}
	f.SortRelations()
}
