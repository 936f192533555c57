package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/internal/base/english"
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

var outcomes = [...]impact{
	deleted:  {effect: model.EffectReplace, heading: "Would be deleted", verb: "delete"},
	replaced: {effect: model.EffectReplace, heading: "Would be replaced", verb: "replace"},
	blocked:  {effect: model.EffectBlocks, heading: "Would fail", verb: "fail on"},
	updated:  {effect: model.EffectUpdate, heading: "Would be updated", verb: "update"},
	created:  {effect: model.EffectUpdate, heading: "Would be created", verb: "create"},
}

// impact lists the resources on which applying has one outcome.
type impact struct {
	effect        model.Effect
	heading, verb string
	resources     []*model.Resource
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
func (r Review) impacts() []impact {
	list := outcomes
	for item := range r.Items() {
		if item.Effect != model.EffectNone {
			group := &list[outcomeOf(item.Effect, item.Resource.Action)]
			if n := len(group.resources); n == 0 || group.resources[n-1] != item.Resource {
				group.resources = append(group.resources, item.Resource)
			}
		}
	}
	isReplaced := make(map[*model.Resource]bool, len(list[replaced].resources))
	for _, resource := range list[replaced].resources {
		isReplaced[resource] = true
	}
	list[updated].resources = slices.DeleteFunc(list[updated].resources, func(r *model.Resource) bool { return isReplaced[r] })
	return slices.DeleteFunc(list[:], func(group impact) bool { return len(group.resources) == 0 })
}

// because names the findings that put a resource in the group.
func (group impact) because(resource *model.Resource) string {
	var titles []string
	for _, finding := range resource.Findings {
		if finding.Effect == group.effect {
			titles = append(titles, finding.Title())
		}
	}
	return printable.Line(cmp.Or(strings.Join(titles, "; "), "no property is the cause"))
}

// headline gives the verdict in a sentence or two.
func (r Review) headline(verdict model.Verdict, impacts []impact) string {
	var deeds, sentences []string
	for _, group := range impacts {
		deeds = append(deeds, group.verb+" "+english.Count(len(group.resources), "resource"))
	}
	subject := "Applying this as it is would "
	if r.StateOnly {
		subject = "With this state, the next run may "
	}
	if len(deeds) > 0 {
		sentences = append(sentences, subject+english.List(deeds)+".")
	}
	fails, hides := false, false
	for warning := range r.Doubts() {
		fails, hides = fails || warning.Effect == model.EffectBlocks, hides || warning.Message != model.UnknownUpdate
	}
	switch {
	case fails:
		sentences = append(sentences, "The run fails, so the input may not show every change.")
	case hides:
		sentences = append(sentences, "The input may not show every change: read the warnings.")
	case verdict.Warnings > 0:
		sentences = append(sentences, "For "+english.Count(verdict.Warnings, "resource")+", settle cannot tell what the provider's Update sends: read the warnings.")
	case len(deeds) > 0:
	case r.StateOnly:
		return "Nothing found in this state would touch the cloud. Only a diff can show what the next run does."
	case verdict.Findings > 0:
		return r.harmless()
	case slices.ContainsFunc(r.Warnings, func(w model.Warning) bool { return w.Message == model.OnlyCounted }):
		return "The preview shows no difference, but it may not have compared every resource."
	case len(r.Resources) == 0:
		return "Nothing differs."
	default:
		return "Nothing differs in " + english.Count(len(r.Resources), "resource") + "."
	}
	return strings.Join(sentences, " ")
}

func (r Review) harmless() string {
	calls := map[model.Call]int{}
	for _, resource := range r.Resources {
		if resource.UpdateRuns() {
			calls[resource.Call()]++
		}
	}
	text := "Nothing here changes the cloud: only the state changes"
	if calls[model.CallUnknown] > 0 {
		text += ", as far as known"
	}
	if n := calls[model.CallRestates]; n > 0 {
		text += ". The provider resends the live values of " + english.Count(n, "resource")
	}
	return text + "."
}

// count is one number of a verdict.
type count struct {
	effect model.Effect
	number int
	label  string
}

func counts(v model.Verdict) []count {
	list := []count{
		{model.EffectReplace, v.Replace, "replace"}, {model.EffectBlocks, v.Blocks, "blocks"},
		{model.EffectUpdate, v.Update, "update"}, {model.EffectNone, v.None, "state only"},
	}
	if v.ByHand > 0 {
		list = append(list, count{v.Risk, v.ByHand, "by hand"})
	}
	if v.Warnings > 0 {
		list = append(list, count{v.Risk, v.Warnings, strings.TrimLeft(english.Count(v.Warnings, "warning"), "0123456789 ")})
	}
	return list
}

func tally(v model.Verdict) string {
	var parts []string
	for _, c := range counts(v) {
		parts = append(parts, strconv.Itoa(c.number)+" "+c.label)
	}
	return strings.Join(parts, ", ")
}

// outlook sums up the diff with its decisions carried out.
func (r Review) outlook() model.Verdict {
	return r.Outlook(r.isByHand, func(f *model.Finding) bool { return r.Places[f].Ended })
}

func (r Review) isByHand(f *model.Finding) bool { return r.Places[f].ByHand != "" }

// progress says how far the deciding has come, and what that leaves. It is empty without findings.
func (r Review) progress(verdict model.Verdict) string {
	text := fmt.Sprintf("%d of %d decided", verdict.Decided, verdict.Findings)
	switch {
	case verdict.Findings == 0:
		return ""
	case verdict.Decided == 0:
		return text
	default:
		return text + ", which leaves " + tally(r.outlook())
	}
}
