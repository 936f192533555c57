package terraform

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/jsonscan"
)

// members is a JSON object's members, sorted by name.
type members []member

type member struct {
	name string
	raw  jsonscan.Raw
}

// membersOf splits an object, reusing the memory of spare.
func membersOf(object jsonscan.Raw, spare members) members {
	list := spare[:0]
	for name, raw := range object.Members() {
		list = append(list, member{name, raw})
	}
	byName := func(a, b member) int { return strings.Compare(a.name, b.name) }
	if !slices.IsSortedFunc(list, byName) {
		slices.SortStableFunc(list, byName)
	}
	return list
}

func (m members) get(name string) jsonscan.Raw {
	i, found := slices.BinarySearchFunc(m, name, func(a member, name string) int { return strings.Compare(a.name, name) })
	if !found {
		return ""
	}
	return m[i].raw
}

// appendDiffering appends the names whose text differs. Null is the same as no member.
func appendDiffering(names []string, a, b members) []string {
	for len(a) > 0 || len(b) > 0 {
		var only member
		switch {
		case len(a) > 0 && len(b) > 0 && a[0].name == b[0].name:
			if a[0].raw != b[0].raw {
				names = append(names, a[0].name)
			}
			a, b = a[1:], b[1:]
		case len(b) == 0 || len(a) > 0 && a[0].name < b[0].name:
			only, a = a[0], a[1:]
		default:
			only, b = b[0], b[1:]
		}
		if !only.raw.Unset() {
			names = append(names, only.name)
		}
	}
	return names
}
