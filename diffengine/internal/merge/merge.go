// Package merge joins several inputs of one run into one diff.
package merge

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

// Part is one input.
type Part struct {
	Name string
	*diff.Diff
}

// All merges the parts, richest first. A poorer part adds what a richer one lacks, and must not contradict it.
// The parts must not be used afterwards.
func All(parts []Part) (*diff.Diff, error) {
	slices.SortStableFunc(parts, func(a, b Part) int { return cmp.Compare(richness(b.Diff), richness(a.Diff)) })
	whole := parts[0].Diff
	runs := make([]*diff.Diff, len(parts))
	for i, part := range parts {
		runs[i] = part.Diff
	}
	whole.Gaps = append(whole.Gaps, diff.Uncompared(runs)...)
	if err := tellApart(parts); err != nil {
		return nil, err
	}
	for i, part := range parts[1:] {
		if err := checkFit(parts[:i+1], part); err != nil {
			return nil, err
		}
		if err := add(whole, part.Diff); err != nil {
			return nil, fmt.Errorf("%s does not go with %s: %w", part.Name, parts[0].Name, err)
		}
	}
	return whole, nil
}

// richness ranks a refresh below any comparison with the program, and above a state and messages that show none.
func richness(d *diff.Diff) int {
	switch {
	case d.RefreshOnly:
		return 2
	case d.Form == diff.Diagnostics && !d.Compared:
		return 1
	}
	return 3 * int(d.Form)
}

func checkFit(earlier []Part, part Part) error {
	for _, other := range earlier {
		switch {
		case other.Tool != part.Tool:
			return fmt.Errorf("%s is %s's and %s is %s's; give the inputs of one run", other.Name, other.Tool, part.Name, part.Tool)
		case differ(other.Project, part.Project) || differ(other.Stack, part.Stack):
			return fmt.Errorf("%s is of the stack %s/%s and %s of another stack, %s/%s; give the inputs of one stack",
				other.Name, other.Project, other.Stack, part.Name, part.Project, part.Stack)
		case differ(other.Lineage, part.Lineage):
			return fmt.Errorf("%s and %s have different lineages; give the state that the plan was made from", other.Name, part.Name)
		case other.Form == diff.State && part.Form == diff.State:
			return fmt.Errorf("%s and %s are both states; give one at a time", other.Name, part.Name)
		}
	}
	return nil
}

func add(whole, part *diff.Diff) error {
	// What a finished plan in JSON does not list, a poorer form of it shows only as noise.
	complete := whole.Form >= diff.JSON && !whole.Failed && !whole.RefreshOnly
	whole.Engine, whole.Lineage = cmp.Or(whole.Engine, part.Engine), cmp.Or(whole.Lineage, part.Lineage)
	whole.Project, whole.Stack = cmp.Or(whole.Project, part.Project), cmp.Or(whole.Stack, part.Stack)
	whole.Failed, whole.Targeted = whole.Failed || part.Failed, whole.Targeted || part.Targeted
	whole.Untargeted, whole.Unplanned = whole.Untargeted || part.Untargeted, cmp.Or(whole.Unplanned, part.Unplanned)
	whole.Compared = whole.Compared || part.Compared
	if whole.Doubted = union(whole.Doubted, part.Doubted); part.Form == diff.JSON {
		whole.Blocks = nil // the program is that of one plan at most
	}
	for provider, plugin := range part.Plugins {
		if _, known := whole.Plugins[provider]; !known && whole.Plugins != nil {
			whole.Plugins[provider] = plugin
		}
	}
	if part.Form == diff.State && whole.Held > part.Held {
		whole.Gaps = append(whole.Gaps, model.Warning{Effect: model.EffectUpdate, Message: fmt.Sprintf("The preview counts %d resources as in the state, "+
			"which holds %d. It was made with --target or --exclude and may hide changes, or the state is older: make both again.", whole.Held, part.Held)})
	}
	if part.Form == diff.State && whole.Form != diff.State && !whole.Failed && 0 < whole.Managed && whole.Managed < part.Managed {
		whole.Gaps = append(whole.Gaps, model.Warning{Effect: model.EffectUpdate, Message: fmt.Sprintf("The preview counts only %d of the state's %d resources. "+
			"It failed, with its errors on standard error, or the state is newer: make both again.", whole.Managed, part.Managed)})
	}
	whole.Problems = union(whole.Problems, part.Problems)
	whole.Version, whole.VarFiles = cmp.Or(whole.Version, part.Version), union(whole.VarFiles, part.VarFiles)
	whole.Workspace = cmp.Or(whole.Workspace, part.Workspace)
	if whole.Variables.Unset() {
		whole.Variables = part.Variables
	}
	whole.Others = append(whole.Others, part.Others...)
	whole.Secrets = append(whole.Secrets, part.Secrets...)

	if whole.Form == diff.Events && part.Form == diff.JSON { // the events are richer, but do not tell a component with arguments from a resource
		whole.Resources = slices.DeleteFunc(whole.Resources, func(r *diff.Resource) bool { return part.Components[r.Address] })
	}

	known := newIndex(whole.Resources)
	if complete && part.Form == diff.State && whole.Tool == model.Terraform && isForeign(part, whole, known) {
		return errors.New("it holds none of the diff's resources; give the state that the diff was made from")
	}
	covered := complete
	for _, resource := range part.Resources {
		switch same := known.find(resource); {
		case same == nil && resource.State != nil && known.byAddress[resource.Address] != nil:
			// The entry is moved away from this address or dropped, and another resource takes its place.
		case same == nil:
			whole.Resources = append(whole.Resources, resource)
			covered = covered && resource.Action == model.ActionNone
		case complete && resource.State != nil && isAnother(same, resource):
			return fmt.Errorf("it holds another %s, with a different id; give the state that the diff was made from", resource.Address)
		default:
			if name := contradiction(whole.Tool, same, resource); name != "" {
				return fmt.Errorf("they give %s of %s different values, so they are of different runs; give the newer one alone", name, resource.Address)
			}
			addResource(same, resource, complete)
			if len(resource.UpdateHooks) > 0 && same.Action == model.ActionUpdate && whole.Form != diff.JSON { // only that form has the program's hooks
				whole.Gaps = union(whole.Gaps, []model.Warning{diff.RunsHooks(same.Address, resource.UpdateHooks)})
			}
		}
	}
	if !covered || part.Form >= diff.JSON || part.Form == diff.State {
		whole.Gaps = union(whole.Gaps, part.Gaps)
	}
	return nil
}

// isForeign reports whether a state has resources, but none of a plan that updates one that is in its own.
func isForeign(state, plan *diff.Diff, known index) bool {
	return len(state.Resources) > 0 &&
		slices.ContainsFunc(plan.Resources, func(r *diff.Resource) bool { return r.Action == model.ActionUpdate && !r.Importing }) &&
		!slices.ContainsFunc(state.Resources, func(r *diff.Resource) bool { return known.find(r) != nil })
}

// isAnother reports whether a state's entry is not the resource that the diff would change. A plan
// names no lineage, so this is what tells one workspace's state from another's.
func isAnother(planned, held *diff.Resource) bool {
	return len(planned.Changes) > 0 && len(planned.Drift) == 0 && !planned.Importing &&
		planned.ID != "" && held.ID != "" && planned.ID != held.ID
}

func union[T comparable](a, b []T) []T {
	seen := make(map[T]bool, len(a))
	for _, item := range a {
		seen[item] = true
	}
	for _, item := range b {
		if !seen[item] {
			a = append(a, item)
		}
	}
	return a
}

// index finds a resource by its address or, where Pulumi's text gave no URN, by type and name.
type index struct {
	byAddress map[string]*diff.Resource
	byOrigin  map[string]*diff.Resource // those that the run moves, by their address in the state
	byName    map[string][]*diff.Resource
}

func newIndex(resources []*diff.Resource) index {
	x := index{map[string]*diff.Resource{}, map[string]*diff.Resource{}, map[string][]*diff.Resource{}}
	for _, r := range resources {
		if x.byAddress[r.Address] = r; r.MovedFrom != "" {
			x.byOrigin[r.MovedFrom] = r
		}
		x.byName[shortName(r)] = append(x.byName[shortName(r)], r)
	}
	return x
}

func (x index) find(r *diff.Resource) *diff.Resource {
	if moved := x.byOrigin[r.Address]; r.State != nil && moved != nil {
		return moved
	}
	if same := x.byAddress[r.Address]; r.State != nil && same != nil && same.MovedFrom != "" {
		return nil
	}
	if same, ok := x.byAddress[r.Address]; ok || !model.IsToken(r.Type) {
		return same
	}
	if like := x.byName[shortName(r)]; len(like) == 1 && (!model.IsURN(r.Address) || !model.IsURN(like[0].Address)) {
		return like[0]
	}
	return nil
}

func shortName(r *diff.Resource) string { return model.ShortAddress(model.TableType(r.Type), r.Name) }
