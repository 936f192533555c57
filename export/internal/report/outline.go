package report

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"example.com/settle/internal/base/printable"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// outline is what the reports for people say. Its text is free of control characters other than
// line feeds, and is not yet escaped for any markup. Findings are worded only as they are written.
type outline struct {
	Review
	verdict  model.Verdict
	impacts  []impact
	headline string
	names    names
	// reasons holds each reason in printable form, as many findings share one.
	reasons map[string]string
	// last lends its memory to the next item.
	last item
}

func (r Review) outline() *outline {
	o := &outline{Review: r, verdict: r.Verdict(), impacts: r.impacts(), names: displayNames(r.Resources), reasons: map[string]string{}}
	o.headline = r.headline(o.verdict, o.impacts)
	return o
}

// forked returns a copy that another goroutine may use.
func (o *outline) forked() *outline {
	fork := *o
	fork.reasons, fork.last = map[string]string{}, item{}
	return &fork
}

// summary gives the counts on one line.
func (o *outline) summary() string {
	return strings.TrimSuffix(tally(o.verdict)+"; "+o.progress(o.verdict), "; ") + "."
}

// source names the tool and the inputs.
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
		if resource.HasURN() {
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

var gravestEffects = [...]model.Effect{model.EffectReplace, model.EffectBlocks, model.EffectUpdate, model.EffectNone}

// entries returns the resources with something to say, gravest first.
func (r Review) entries() []*model.Resource {
	var byGravity [len(gravestEffects)][]*model.Resource
	for _, resource := range r.Resources {
		gravity := 0
		for _, finding := range resource.Findings {
			gravity = max(gravity, finding.Effect.Gravity())
		}
		if hasEntry(resource) {
			byGravity[gravity] = append(byGravity[gravity], resource)
		}
	}
	slices.Reverse(byGravity[:])
	return slices.Concat(byGravity[:]...)
}

func hasEntry(r *model.Resource) bool { return len(r.Findings)+len(r.Remarks)+len(r.Notes) > 0 }

// steps says what the engine does with a resource.
func (r Review) steps(resource *model.Resource) string {
	steps := ""
	if resource.Importing {
		steps = "import"
	}
	if resource.Action != model.ActionNone {
		steps = strings.TrimPrefix(steps+", then "+string(resource.Action), ", then ")
	}
	switch call := resource.Call(); {
	case !resource.UpdateRuns() || call == 0:
		return steps
	case !resource.UpdateStillRuns(r.isByHand):
		return steps + "; with the decisions, the provider's Update no longer runs"
	case call == model.CallSilent:
		return steps + "; the provider's Update runs, and sends no write"
	case call == model.CallRestates:
		return steps + "; the provider's Update runs, and resends live values"
	default:
		return steps + "; the provider's Update runs, and may send a write"
	}
}

type warning struct {
	effect                            model.Effect
	label, resource, message, command string
}

// warnings returns those of the input and the actions that nothing explains, gravest first.
func (o *outline) warnings() []warning {
	var list []warning
	for _, w := range o.allWarnings() {
		label := w.Effect.String()
		if w.Effect == model.EffectNone {
			label = "note"
		}
		list = append(list, warning{w.Effect, label, o.names.of(w.Address), o.reason(w.Message), printable.Line(w.Command)})
	}
	slices.SortStableFunc(list, func(a, b warning) int { return b.effect.Gravity() - a.effect.Gravity() })
	return list
}

func (o *outline) reason(text string) string {
	shown, known := o.reasons[text]
	if !known {
		shown = printable.Text(text)
		o.reasons[text] = shown
	}
	return shown
}

// item is a finding in words.
type item struct {
	kind
	title, place string
	values       []value
	remarks      []remark
}

// kind is what like findings have in common.
type kind struct {
	effect               model.Effect
	label, class, reason string
}

// remark is a line about deciding: a suggestion, a decision or a note.
type remark struct{ kind, text, by string }

func (r remark) signed() string {
	if r.by == "" {
		return r.text
	}
	return r.text + " (" + r.by + ")"
}

// items yields a resource's findings, gravest first. Each holds until the next is made.
func (o *outline) items(resource *model.Resource) iter.Seq[item] {
	return func(yield func(item) bool) {
		for _, effect := range gravestEffects {
			for _, finding := range resource.Findings {
				if finding.Effect.Gravity() == effect.Gravity() && !yield(o.item(resource, finding)) {
					return
				}
			}
		}
	}
}

var classLabels = map[model.Class]string{
	model.RealChange: "real change", model.ConflictingPair: "conflicting pair",
	model.EphemeralSetting: "ephemeral setting", model.ProviderDefault: "provider default",
}

func (o *outline) kind(finding *model.Finding) kind {
	k := kind{finding.Effect, finding.Effect.String(), classLabels[finding.Class], o.reason(finding.Reason)}
	switch {
	case finding.Effect != model.EffectNone:
	case finding.Call == model.CallSilent:
		k.label = "state only"
	case finding.Call == model.CallRestates:
		k.label = "resends live values"
	default:
		k.label = "state only, as far as known"
	}
	if finding.Issue != nil {
		k.class = "the resource as a whole"
	}
	if finding.Evidence == model.EvidenceGuess {
		k.class += ", a guess"
	}
	return k
}

func (o *outline) item(resource *model.Resource, finding *model.Finding) item {
	it := item{kind: o.kind(finding), title: printable.Line(finding.Title()), remarks: o.appendRemarks(o.last.remarks[:0], resource, finding)}
	it.place, it.values = printable.Line(o.place(resource, finding).String()), o.last.values[:0]
	if finding.Issue == nil {
		for _, property := range finding.Properties {
			it.values = appendValues(it.values, property, len(finding.Properties) > 1)
		}
	}
	o.last = it
	return it
}

// place returns where a finding's edit goes, or else where its resource is declared, if either is known.
func (r Review) place(resource *model.Resource, finding *model.Finding) model.Position {
	return r.fromTop(cmp.Or(r.Places[finding].Place, resource.Source))
}

func (r Review) fromTop(p model.Position) model.Position {
	if r.Folder != "" && p.File != "" && !path.IsAbs(p.File) {
		p.File = path.Join(r.Folder, p.File)
	}
	return p
}

func (r *Review) appendRemarks(list []remark, resource *model.Resource, finding *model.Finding) []remark {
	describe := func(kind string, d model.Decision) {
		text := "set it to "
		if d.Method == model.SetValue {
			text += typedValue(d)
		} else {
			text = r.Label(resource, finding, d)
		}
		if d.Method != model.Accept && finding.Evidence == model.EvidenceGuess {
			text += ", on a guess"
		}
		list = append(list, remark{kind, printable.Line(d.Method.Verb() + ": " + text), signature(model.Note{Author: d.Author, Time: d.Time})})
		if caveat := r.Caveat(resource, finding, d); caveat != "" {
			list = append(list, remark{kind: "but", text: printable.Text(caveat)})
		}
		if d.Note != "" {
			list = append(list, remark{kind: "because", text: printable.Text(secret.Scrub(d.Note))})
		}
	}
	if finding.Decision != nil {
		describe("decided", *finding.Decision)
	} else if suggestion, ok := r.Suggest(resource, finding); ok {
		describe("suggested", suggestion)
	}
	if placement := r.Places[finding]; placement.ByHand != "" || len(placement.Trail) > 1 {
		list = append(list, r.editRemarks(placement)...)
	}
	for _, decision := range finding.Disputed() {
		describe("disputed", decision)
	}
	if finding.Stale != nil && finding.Decision == nil {
		describe("stale", *finding.Stale)
	}
	return append(list, noteRemarks(finding.Notes)...)
}

func (r Review) editRemarks(p Placement) (list []remark) {
	if len(p.Trail) > 1 {
		var hops []string
		for _, hop := range p.Trail {
			text, _, _ := strings.Cut(hop.Text, "\n")
			if about := strings.Trim(printable.Line(r.fromTop(hop.Position).String())+", "+hop.Note, ", "); about != "" {
				text = clip([]rune(text), 0) + " (" + about + ")"
			}
			hops = append(hops, printable.Line(text))
		}
		list = append(list, remark{kind: "trail", text: strings.Join(hops, "\n<- ")})
	}
	if p.ByHand != "" {
		list = append(list, remark{kind: "by hand", text: printable.Text(p.ByHand)})
	}
	return list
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
