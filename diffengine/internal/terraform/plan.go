package terraform

import (
	"fmt"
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

// notice records something worth knowing that does not touch the cloud.
func (p *plan) notice(address, message string) {
	p.Gaps = append(p.Gaps, model.Warning{Address: address, Effect: model.EffectNone, Message: message})
}

func (p *plan) forgotten(address string) {
	p.notice(address, "It is removed from the state and left as it is in the cloud.")
}

func (p *plan) vanished(address string) {
	p.notice(address, "It is in the state, but has been deleted from the cloud.")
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
