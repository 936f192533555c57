package terraform

import (
	"cmp"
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
	// remarked has the resources of which only the sensitivity of values changes.
	remarked []*diff.Resource
	invoking bool
}

func newPlan(form diff.Form) *plan {
	return &plan{Diff: diff.Diff{Form: form}, byAddress: map[string]*diff.Resource{}}
}

// resource returns the entry for an address, which it adds if need be.
func (p *plan) resource(text string) *diff.Resource {
	resource := p.byAddress[text]
	if resource == nil {
		resource = &diff.Resource{Address: text, Name: text, Action: model.ActionNone}
		if a, rest, ok := model.CutAddress(text); ok {
			resource.Type, resource.Name = a.Type, a.Instance.String()+rest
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
	return address + " (" + model.DeposedLabel + " " + key + ")"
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
	if p.Failed { // an import that could not be read is listed like a deletion
		p.notice(address, "The plan failed with nothing read of it. It may well exist in the cloud.")
	} else {
		p.notice(address, "It is in the state, but has been deleted from the cloud.")
	}
}

// risk records something that may hide a change of any kind.
func (p *plan) risk(address, message string) {
	p.Gaps = append(p.Gaps, model.Warning{Address: address, Effect: model.EffectReplace, Message: message})
}

const (
	isDeferred    = "Its change is deferred to a later plan, so this one does not show all that will happen to it."
	invokesAction = "The plan invokes "
)

// noFormShows reports whether a gap is in the plan itself, so that no other form of it would help.
func noFormShows(gap model.Warning) bool {
	return gap.Message == isDeferred || strings.HasPrefix(gap.Message, invokesAction)
}

func (p *plan) deferred(address string, destroys bool) {
	if destroys {
		p.risk(address, isDeferred)
	} else {
		p.gap(address, isDeferred)
	}
}

// invokes records a provider action, and the resource whose change sets it off. Either may be unknown.
func (p *plan) invokes(action, trigger string) {
	if action == "" && p.invoking {
		return
	}
	p.invoking = true
	p.gap(trigger, invokesAction+cmp.Or(action, "a provider action")+", whose effects it does not show.")
}

// settleRemarked takes back the updates for which the engine does not call the provider.
func (p *plan) settleRemarked() {
	for _, resource := range p.remarked {
		resource.Action = model.ActionNone
		p.notice(resource.Address, "Only the sensitivity of a value changes. The engine notes that in the state and does not call the provider.")
	}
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
