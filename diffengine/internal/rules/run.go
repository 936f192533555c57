package rules

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

// runOf returns what the diff tells of its run. Values are decoded only when they are asked for,
// and are withheld as those of findings are.
func runOf(d *diff.Diff, all []diff.Outline, knowledge Knowledge, known guard) model.Run {
	w := &worker{input: d, Knowledge: knowledge, types: map[string]*place{}}
	withhold := func(typ string, v model.Value) model.Value {
		s := w.subject(&diff.Resource{Type: typ})
		return known.value(s.prepare(s.root, v))
	}
	run := model.Run{Version: d.Version, Addresses: make([]string, len(all)), Masked: maskedIn(all, d.Tool, knowledge), Secrets: known.Known}
	run.Ruled, run.VarFiles, run.Selected = ruledByType(d.Tool, knowledge), d.VarFiles, d.Workspace
	for i, resource := range all {
		run.Addresses[i] = resource.Address
	}
	if !d.Variables.Unset() {
		run.Variables = known.variables(withhold("", d.Variables))
	}
	var lock sync.Mutex
	var byAddress map[string]*diff.Outline
	run.Values = func(address string) (live, planned model.Value) {
		lock.Lock()
		defer lock.Unlock()
		if byAddress == nil {
			byAddress = make(map[string]*diff.Outline, len(all))
			for i, resource := range slices.Backward(all) {
				byAddress[resource.Address] = &all[i]
			}
		}
		resource := byAddress[address]
		switch {
		case resource == nil:
			return live, planned
		case resource.Context != nil:
			live, planned = resource.Context()
		case resource.State != nil:
			live = resource.State.Outputs
		}
		return withhold(resource.Type, live), withhold(resource.Type, planned)
	}
	return run
}

// maskedIn returns the properties that the input masks in the first resources of each type without facts.
func maskedIn(resources []diff.Outline, tool model.Tool, knowledge Knowledge) []string {
	const enough = 50
	masked, seen := map[string]bool{}, map[string]int{}
	var note func(typ, name string, v model.Value)
	note = func(typ, name string, v model.Value) {
		if v.Kind() == model.Secret {
			masked[typ+"."+name] = true
		}
		for _, field := range v.Fields() {
			note(typ, cmp.Or(field.Name, name), field.Value)
		}
	}
	for _, r := range resources {
		if seen[r.Type]++; seen[r.Type] <= enough && r.Context != nil && knowledge.Catalog.Lookup(tool, r.Type) == nil {
			_, planned := r.Context()
			note(r.Type, "", planned)
		}
	}
	return slices.Sorted(maps.Keys(masked))
}
