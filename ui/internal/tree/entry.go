package tree

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/settle/model"
)

// Fact is something that a state says of a resource, under the engine's own name for it.
type Fact struct {
	Name   string
	Values []string
}

// Facts returns the options that explain how a resource came into the state, and how it will leave it.
func Facts(entry *model.StateEntry) []Fact {
	var facts []Fact
	add := func(name string, set bool, values ...string) {
		if set {
			facts = append(facts, Fact{name, values})
		}
	}
	add("importID", entry.ImportID != "", entry.ImportID)
	add("ignoreChanges", len(entry.IgnoreChanges) > 0, entry.IgnoreChanges...)
	add("initErrors", len(entry.InitErrors) > 0, entry.InitErrors...)
	add("aliases", len(entry.Aliases) > 0, entry.Aliases...)
	add("protect", entry.Protected, "yes: a delete or a replacement fails")
	add("retainOnDelete", entry.RetainOnDelete, "yes: a delete leaves it in the cloud")
	add("pending", entry.Pending != "", entry.Pending+": the operation was interrupted")
	add("tainted", entry.Tainted, "yes: the next run replaces it")
	add("deposed", entry.Deposed, "a replacement left an old object, which the next run destroys")
	return facts
}

// Troubles names what an earlier run left unfinished in an entry.
func Troubles(entry *model.StateEntry) []string {
	var names []string
	add := func(name string, set bool) {
		if set {
			names = append(names, name)
		}
	}
	add("pending", entry.Pending != "")
	add("initErrors", len(entry.InitErrors) > 0)
	add("tainted", entry.Tainted)
	add("deposed", entry.Deposed)
	return names
}

// Versions names the versions of the CLI and of the providers, as far as the state has them.
func (t *Tree) Versions() string { return t.versions }

func versionsIn(entries []*Node) string {
	seen := map[string]bool{}
	for _, node := range entries {
		state := node.Resource.State
		if state.CLIVersion != "" {
			seen["CLI "+state.CLIVersion] = true
		}
		if version := cmp.Or(state.ProviderVersion, node.Resource.ProviderVersion); version != "" {
			seen[model.PackageOf(node.Resource.Type)+" "+version] = true
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(seen)), ", ")
}
