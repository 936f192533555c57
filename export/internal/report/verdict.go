package report

import (
	"fmt"
	"slices"
	"strings"

	"example.com/settle/internal/base/printable"
	"example.com/settle/model"
)

// outcome is what applying does to one resource. It is finer than an effect, which counts a
// deletion as a replacement and a creation as an update.
type outcome int

const (
	deleted outcome = iota
	replaced
	blocked
	updated
	created
)

var outcomes = [...]struct {
	effect        model.Effect
	heading, verb string
}{
	deleted:  {model.EffectReplace, "Would be deleted", "delete"},
	replaced: {model.EffectReplace, "Would be replaced", "replace"},
	blocked:  {model.EffectBlocks, "Would fail", "fail on"},
	updated:  {model.EffectUpdate, "Would be updated", "update"},
	created:  {model.EffectUpdate, "Would be created", "create"},
}

func outcomeOf(effect model.Effect, action model.Action) outcome {
	switch {
	case effect == model.EffectBlocks:
		return blocked
	case effect == model.EffectReplace && action == model.ActionDelete:
		return deleted
	case effect == model.EffectReplace:
		return replaced
	case action == model.ActionCreate:
		return created
	default:
		return updated
	}
}

// impacts lists each resource that applying would touch, under each of its outcomes.
func (r Review) impacts(names names, anchors map[string]int) []impact {
	type key struct {
		outcome outcome
		address string
	}
	var order []key
	causes, actions := map[key][]string{}, map[string]model.Action{}
	add := func(address string, effect model.Effect, cause string) {
		if effect == model.EffectNone {
			return
		}
		k := key{outcomeOf(effect, actions[address]), address}
		if causes[k] == nil {
			order = append(order, k)
		}
		causes[k] = append(causes[k], cause)
	}
	for _, resource := range r.Resources {
		actions[resource.Address] = resource.Action
		for _, finding := range resource.Findings {
			add(resource.Address, finding.Effect, finding.Title())
		}
	}
	for _, warning := range r.Warnings {
		if warning.Address != "" {
			add(warning.Address, warning.Effect, "see the warnings")
		}
	}
	for resource, effect := range r.Unexplained() {
		add(resource.Address, effect, unexplained(resource))
	}
	list := make([]impact, len(outcomes))
	for _, k := range order {
		if k.outcome == updated && causes[key{replaced, k.address}] != nil {
			continue // it is not updated as well
		}
		group := &list[k.outcome]
		group.Effect, group.Heading, group.verb = outcomes[k.outcome].effect, outcomes[k.outcome].heading, outcomes[k.outcome].verb
		because := printable.Line(strings.Join(slices.Compact(causes[k]), "; "))
		group.Targets = append(group.Targets, target{names.of(k.address), because, anchors[k.address]})
	}
	return slices.DeleteFunc(list, func(group impact) bool { return len(group.Targets) == 0 })
}

// headline gives the verdict in a sentence or two.
func (r Review) headline(verdict model.Verdict, impacts []impact) string {
	var deeds, sentences []string
	for _, group := range impacts {
		deeds = append(deeds, group.verb+" "+plural(len(group.Targets), "resource"))
	}
	subject := "Applying this as it is would "
	if r.StateOnly {
		subject = "With this state, the next run may "
	}
	if len(deeds) > 0 {
		sentences = append(sentences, subject+enumerate(deeds)+".")
	}
	general := func(effects ...model.Effect) bool {
		return slices.ContainsFunc(r.Warnings, func(w model.Warning) bool {
			return w.Address == "" && slices.Contains(effects, w.Effect)
		})
	}
	switch {
	case general(model.EffectBlocks):
		sentences = append(sentences, "The run fails, so the input may not show every change.")
	case general(model.EffectReplace, model.EffectUpdate):
		sentences = append(sentences, "The input may not show every change: read the warnings.")
	case len(deeds) > 0:
	case r.StateOnly:
		return "Nothing found in this state would touch the cloud. Only a diff can show what the next run does."
	case verdict.Findings > 0:
		return "Nothing here touches the cloud: only the state changes."
	default:
		return "Nothing differs in " + plural(len(r.Resources), "resource") + "."
	}
	return strings.Join(sentences, " ")
}

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func enumerate(parts []string) string {
	last := len(parts) - 1
	if last == 0 {
		return parts[0]
	}
	return strings.Join(parts[:last], ", ") + " and " + parts[last]
}
