package terraform

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

// combine joins the plans of one input. An address that several have with different content gets
// the name of its plan after it, in brackets.
func combine(plans []*plan) *diff.Diff {
	all := &diff.Diff{Tool: model.Terraform, Form: plans[0].Form, Lineage: plans[0].Lineage}
	var runs []*diff.Diff
	for _, p := range plans {
		runs = append(runs, &p.Diff)
		p.attachDiagnostics()
		p.settleRemarked()
		all.Targeted, all.Unplanned = all.Targeted || p.Targeted, cmp.Or(all.Unplanned, p.Unplanned)
		all.Doubted = append(all.Doubted, p.Doubted...)
		all.Engine, all.Compared = cmp.Or(all.Engine, p.Engine), all.Compared || p.Compared
	}
	all.Gaps = diff.Uncompared(runs)
	if len(plans) == 1 {
		all.Variables, all.Others, all.Untargeted = plans[0].Variables, plans[0].Others, plans[0].Untargeted
		all.Blocks = plans[0].Blocks
	}
	plans = slices.DeleteFunc(plans, func(p *plan) bool {
		all.Form = max(all.Form, p.Form)
		all.Failed = all.Failed || p.Failed
		all.Problems = append(all.Problems, p.Problems...)
		all.Secrets = append(all.Secrets, p.Secrets...)
		return len(p.Resources)+len(p.Gaps) == 0 && !p.RefreshOnly
	})
	if len(plans) > 1 {
		gatherProblems(plans)
		tellApart(plans)
	}
	all.RefreshOnly = len(plans) > 0
	for _, p := range plans {
		all.RefreshOnly = all.RefreshOnly && p.RefreshOnly
		all.Resources = append(all.Resources, p.Resources...)
		all.Gaps = append(all.Gaps, p.Gaps...)
	}
	if count := foldersWithChanges(plans); count > 1 {
		all.Gaps = append(all.Gaps, diff.SeveralPlans(count))
	}
	for i := range all.Gaps {
		if all.Gaps[i].Effect != model.EffectNone && !noFormShows(all.Gaps[i]) {
			all.Gaps[i].Command = all.PlanCommand()
		}
	}
	slices.Sort(all.Secrets)
	all.Secrets = slices.Compact(all.Secrets)
	return all
}

func foldersWithChanges(plans []*plan) int {
	folders := map[string]bool{}
	for _, p := range plans {
		if p.unit != "" && slices.ContainsFunc(p.Resources, func(r *diff.Resource) bool { return len(r.Changes) > 0 }) {
			folders[p.unit] = true
		}
	}
	return len(folders)
}

// gatherProblems moves errors that a log prints outside any folder's output, as Terragrunt does when
// it sums up, to the resource of that address in a plan.
func gatherProblems(plans []*plan) {
	isStray := func(p *plan, r *diff.Resource) bool {
		return (p.unit == "" || p.unit == ".") && p.Form == diff.Diagnostics && r.Action == model.ActionNone
	}
	type report struct {
		address string
		problem diff.Problem
	}
	hosts, reported := map[string]*diff.Resource{}, map[report]bool{}
	for _, p := range plans {
		for _, resource := range p.Resources {
			if isStray(p, resource) {
				continue
			}
			hosts[resource.Address] = resource
			for _, problem := range resource.Problems {
				reported[report{resource.Address, problem}] = true
			}
		}
	}
	for _, p := range plans {
		p.Resources = slices.DeleteFunc(p.Resources, func(resource *diff.Resource) bool {
			host := hosts[resource.Address]
			if host == nil || !isStray(p, resource) {
				return false
			}
			for _, problem := range resource.Problems {
				if !reported[report{resource.Address, problem}] {
					host.Problems = append(host.Problems, problem)
				}
			}
			return true
		})
	}
}

// tellApart drops what a log repeats, as when an apply prints its plan again, and makes the
// remaining addresses unique.
func tellApart(plans []*plan) {
	type place struct{ unit, address string }
	latest := map[place]*diff.Resource{}
	uses := map[string]int{}
	for _, p := range plans {
		p.Resources = slices.DeleteFunc(p.Resources, func(resource *diff.Resource) bool {
			at := place{p.unit, resource.Address}
			if earlier := latest[at]; earlier != nil && earlier.Repeats(resource) {
				return true
			}
			latest[at] = resource
			uses[resource.Address]++
			return false
		})
	}
	taken := map[string]bool{}
	for i, p := range plans {
		label := p.unit
		if label == "" || taken[label] {
			label = strings.TrimSpace(fmt.Sprintf("%s plan %d", label, i+1))
		}
		taken[label] = true
		rename := func(address *string) {
			if uses[*address] > 1 {
				*address += " (" + label + ")"
			}
		}
		for _, resource := range p.Resources {
			rename(&resource.Address)
			resource.Plan = label
		}
		for i := range p.Gaps {
			rename(&p.Gaps[i].Address)
		}
	}
}
