package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/settle/internal/base/printable"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// outline is what the reports for people say, in order. Its text is free of control characters
// other than line feeds, and is not yet escaped for any markup.
type outline struct {
	Source   string // the tool and the inputs
	Effect   model.Effect
	Headline string
	Counts   []count
	Progress string
	Impacts  []impact
	Warnings []warning
	Entries  []entry
	Retired  []retired
}

type count struct {
	Effect model.Effect
	Number int
	Label  string
}

// impact lists the resources on which applying has one effect.
type impact struct {
	Effect  model.Effect
	Heading string
	Targets []target
	verb    string
}

type target struct {
	Resource, Because string
	Anchor            int // the Anchor of the resource's entry, or 0 if it has none
}

type warning struct {
	Effect                            model.Effect
	Label, Resource, Message, Command string
}

// entry is a resource with findings or remarks.
type entry struct {
	Anchor           int
	Resource, Action string
	Items            []item
	KnockOn          string
	Remarks          []string
}

type item struct {
	Effect                      model.Effect
	Label, Title, Class, Reason string
	Values                      []value
	Remarks                     []remark
}

// retired is a finding that the diff no longer has.
type retired struct {
	Resource, Title string
	Remarks         []remark
}

// remark is a line about deciding: a suggestion, a decision or a note.
type remark struct{ Kind, Text, By string }

var effectLabels = map[model.Effect]string{
	model.EffectReplace: "replace", model.EffectBlocks: "blocks", model.EffectUpdate: "update", model.EffectNone: "state only",
}

func (r Review) outline() outline {
	verdict := r.Verdict()
	o := outline{Source: r.source(), Effect: verdict.Effect()}
	for effect, number := range map[model.Effect]int{
		model.EffectReplace: verdict.Replace, model.EffectBlocks: verdict.Blocks,
		model.EffectUpdate: verdict.Update, model.EffectNone: verdict.None,
	} {
		o.Counts = append(o.Counts, count{effect, number, effectLabels[effect]})
	}
	slices.SortFunc(o.Counts, func(a, b count) int { return b.Effect.Gravity() - a.Effect.Gravity() })
	if verdict.Findings > 0 {
		o.Progress = fmt.Sprintf("%d of %d decided", verdict.Decided, verdict.Findings)
	}
	names := displayNames(r.Resources)
	anchors := map[string]int{}
	for _, resource := range r.gravestFirst() {
		anchors[resource.Address] = len(o.Entries) + 1
		o.Entries = append(o.Entries, r.entry(resource, names.of(resource.Address), len(o.Entries)+1))
	}
	for _, gone := range r.Retired {
		o.Retired = append(o.Retired, retired{names.of(gone.Address), printable.Line(gone.Title), noteRemarks(gone.Notes)})
	}
	o.Warnings = r.warnings(names)
	o.Impacts = r.impacts(names, anchors)
	o.Headline = r.headline(verdict, o.Impacts)
	return o
}

func (r Review) source() string {
	parts := []string{cmp.Or(r.Engine, string(r.Tool))}
	if r.Stack != "" {
		parts = append(parts, strings.TrimPrefix(r.Project+"/"+r.Stack, "/"))
	}
	parts = append(parts, r.Inputs...)
	if r.Shared != nil {
		parts = append(parts, "shared: names and values are stand-ins")
	}
	return printable.Line(strings.Join(parts, ", "))
}

// names maps addresses to what a report calls them.
type names map[string]string

// displayNames shortens each URN to its type and name, where that still tells it from the others.
func displayNames(resources []*model.Resource) names {
	short, uses := names{}, map[string]int{}
	for _, resource := range resources {
		if strings.HasPrefix(resource.Address, "urn:") {
			name := resource.Type + " " + resource.Name
			short[resource.Address] = name
			uses[name]++
		}
	}
	for address, name := range short {
		if uses[name] > 1 {
			delete(short, address)
		}
	}
	return short
}

func (n names) of(address string) string { return printable.Line(cmp.Or(n[address], address)) }

func (r Review) gravestFirst() []*model.Resource {
	var resources []*model.Resource
	gravity := map[*model.Resource]int{}
	for _, resource := range r.Resources {
		if len(resource.Findings) > 0 || len(resource.Remarks) > 0 {
			resources = append(resources, resource)
		}
		for _, finding := range resource.Findings {
			gravity[resource] = max(gravity[resource], finding.Effect.Gravity())
		}
	}
	slices.SortStableFunc(resources, func(a, b *model.Resource) int { return gravity[b] - gravity[a] })
	return resources
}

func (r Review) warnings(names names) []warning {
	var list []warning
	for _, w := range r.Warnings {
		label := effectLabels[w.Effect]
		if w.Effect == model.EffectNone {
			label = "note"
		}
		list = append(list, warning{w.Effect, label, names.of(w.Address), printable.Text(w.Message), printable.Line(w.Command)})
	}
	slices.SortStableFunc(list, func(a, b warning) int { return b.Effect.Gravity() - a.Effect.Gravity() })
	return list
}

func (r Review) entry(resource *model.Resource, name string, anchor int) entry {
	e := entry{Anchor: anchor, Resource: name, KnockOn: printable.Line(strings.Join(resource.KnockOn, ", "))}
	var steps []string
	if resource.Importing {
		steps = append(steps, "import")
	}
	if resource.Action != model.ActionNone {
		steps = append(steps, string(resource.Action))
	}
	e.Action = strings.Join(steps, ", then ")
	for _, text := range resource.Remarks {
		e.Remarks = append(e.Remarks, printable.Text(text))
	}
	for _, finding := range resource.Findings {
		e.Items = append(e.Items, r.item(resource, finding))
	}
	slices.SortStableFunc(e.Items, func(a, b item) int { return b.Effect.Gravity() - a.Effect.Gravity() })
	return e
}

func (r Review) item(resource *model.Resource, finding *model.Finding) item {
	it := item{
		Effect:  finding.Effect,
		Label:   effectLabels[finding.Effect],
		Title:   printable.Line(finding.Title()),
		Class:   strings.ReplaceAll(string(finding.Class), "-", " "),
		Reason:  printable.Text(finding.Reason),
		Remarks: r.remarks(resource, finding),
	}
	if finding.Evidence == model.EvidenceGuess {
		it.Class += ", a guess"
	}
	for _, property := range finding.Properties {
		it.Values = append(it.Values, values(property, len(finding.Properties) > 1)...)
	}
	return it
}

func (r Review) remarks(resource *model.Resource, finding *model.Finding) []remark {
	var list []remark
	describe := func(kind string, d model.Decision) {
		text := d.Method.Verb() + ": " + r.Label(resource, finding, d)
		if d.Method == model.SetValue {
			text = d.Method.Verb() + ": set it to " + typedValue(d)
		}
		list = append(list, remark{kind, printable.Line(text), signature(model.Note{Author: d.Author, Time: d.Time})})
		if d.Note != "" {
			list = append(list, remark{Kind: "because", Text: printable.Text(secret.Scrub(d.Note))})
		}
	}
	if finding.Decision != nil {
		describe("decided", *finding.Decision)
	} else if suggestion, ok := r.Suggest(resource, finding); ok {
		describe("suggested", suggestion)
	}
	for _, decision := range finding.Disputed {
		describe("disputed", decision)
	}
	if finding.Stale != nil && finding.Decision == nil {
		describe("stale", *finding.Stale)
	}
	return append(list, noteRemarks(finding.Notes)...)
}

func noteRemarks(notes []model.Note) (list []remark) {
	for _, note := range notes {
		list = append(list, remark{"note", printable.Text(secret.Scrub(note.Text)), signature(note)})
	}
	return list
}

func signature(note model.Note) string {
	var parts []string
	if note.Author != "" {
		parts = append(parts, printable.Line(note.Author))
	}
	if !note.Time.IsZero() {
		parts = append(parts, note.Time.UTC().Format("2006-01-02 15:04 UTC"))
	}
	return strings.Join(parts, ", ")
}
