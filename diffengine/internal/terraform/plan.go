package terraform

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

// The engines, as their commands are named.
const (
	terraform = "terraform"
	tofu      = "tofu"
)

// plan is one run of an engine, while it is read.
type plan struct {
	diff.Diff
	unit        string // the folder or project that it is for, if the input holds several
	byAddress   map[string]*diff.Resource
	diagnostics []diagnostic
}

func newPlan(form diff.Form) *plan {
	return &plan{Diff: diff.Diff{Form: form}, byAddress: map[string]*diff.Resource{}}
}

// resource returns the entry for an address, which it adds if need be.
func (p *plan) resource(text string) *diff.Resource {
	resource := p.byAddress[text]
	if resource == nil {
		resource = &diff.Resource{Address: text, Name: text, Action: model.ActionNone}
		if a, rest, ok := cutAddress(text); ok {
			resource.Type, resource.Name = a.kind, a.name+rest
		}
		p.byAddress[text] = resource
		p.Resources = append(p.Resources, resource)
	}
	return resource
}

// deposed returns the address of an object that a replacement left behind, as plan text spells it.
func deposed(address, key string) string {
	if key == "" {
		return address
	}
	return address + " (deposed object " + key + ")"
}

// gap records something that may hide a change. The address may be empty.
func (p *plan) gap(address, message string) {
	p.Gaps = append(p.Gaps, model.Warning{Address: address, Effect: model.EffectUpdate, Message: message})
}

func (p *plan) forgotten(address string) {
	const message = "It is removed from the state and left as it is in the cloud."
	p.Gaps = append(p.Gaps, model.Warning{Address: address, Effect: model.EffectNone, Message: message})
}

func (p *plan) deferred(address string) {
	p.gap(address, "Its change is deferred to a later plan, so this one does not show all that will happen to it.")
}

func (p *plan) invokesActions() {
	p.gap("", "The plan invokes provider actions, whose effects it does not show.")
}

// tally is what a plan's summary counts.
type tally struct{ imports, add, change, destroy int }

func tallyOf(resources []*diff.Resource) (t tally) {
	for _, resource := range resources {
		if resource.Importing {
			t.imports++
		}
		if resource.Action == model.ActionUpdate {
			t.change++
		}
		if resource.Action == model.ActionCreate || resource.Action == model.ActionReplace {
			t.add++
		}
		if resource.Action == model.ActionDelete || resource.Action == model.ActionReplace {
			t.destroy++
		}
	}
	return t
}

// checkSummary records a gap if the summary counts more than was shown.
func (p *plan) checkSummary(summary, shown tally) {
	var missing []string
	effect := model.EffectUpdate
	count := func(counted, seen int, verb string) {
		if counted > seen {
			missing = append(missing, fmt.Sprintf("%d to %s, of which the input shows %d", counted, verb, seen))
		}
	}
	count(summary.imports, shown.imports, "import")
	count(summary.add, shown.add, "add")
	count(summary.change, shown.change, "change")
	count(summary.destroy, shown.destroy, "destroy")
	if summary.destroy > shown.destroy {
		effect = model.EffectReplace
	}
	if missing != nil {
		message := "The summary counts " + strings.Join(missing, "; and ") + "."
		p.Gaps = append(p.Gaps, model.Warning{Effect: effect, Message: message})
	}
}

// combine joins the plans of one input. An address that several have with different content gets
// the name of its plan after it, in brackets.
func combine(plans []*plan) *diff.Diff {
	all := &diff.Diff{Tool: model.Terraform, Form: plans[0].Form, Lineage: plans[0].Lineage}
	for _, p := range plans {
		p.attachDiagnostics()
		all.Engine = cmp.Or(all.Engine, p.Engine)
	}
	plans = slices.DeleteFunc(plans, func(p *plan) bool {
		all.Form = max(all.Form, p.Form)
		all.Failed = all.Failed || p.Failed
		all.Problems = append(all.Problems, p.Problems...)
		all.Secrets = append(all.Secrets, p.Secrets...)
		return len(p.Resources)+len(p.Gaps) == 0 && !p.RefreshOnly
	})
	if len(plans) > 1 {
		tellApart(plans)
	}
	all.RefreshOnly = len(plans) > 0
	for _, p := range plans {
		all.RefreshOnly = all.RefreshOnly && p.RefreshOnly
		all.Resources = append(all.Resources, p.Resources...)
		all.Gaps = append(all.Gaps, p.Gaps...)
	}
	engine := cmp.Or(all.Engine, terraform)
	for i := range all.Gaps {
		if all.Gaps[i].Effect != model.EffectNone {
			all.Gaps[i].Command = engine + " plan -out=tfplan && " + engine + " show -json tfplan > plan.json"
		}
	}
	slices.Sort(all.Secrets)
	all.Secrets = slices.Compact(all.Secrets)
	return all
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
			if earlier := latest[at]; earlier != nil && describe(earlier) == describe(resource) {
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
		}
		for i := range p.Gaps {
			rename(&p.Gaps[i].Address)
		}
	}
}

// describe renders all that is shown of a resource, for comparing it with another.
func describe(r *diff.Resource) string {
	var live, planned model.Value
	if r.Context != nil {
		live, planned = r.Context()
	}
	return fmt.Sprint(r.ID, r.Action, r.Importing, r.Changes, r.Drift, r.Problems, live, planned)
}
