package rules

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/internal/base/secret"
	"example.com/settle/internal/base/spread"
	"example.com/settle/model"
)

// guard is the last step of every input on its way in. It takes the secrets found so far out of
// every other value, and all secrets out of what engines and people wrote.
type guard struct {
	*secret.Known
	worker *worker
	// hasCopies is unset if no secret's text is known, so that values need no second look.
	hasCopies bool
}

func newGuard(d *diff.Diff, knowledge Knowledge, secrets []string, masked ...string) guard {
	w := &worker{input: d, Knowledge: knowledge, types: map[string]*place{}, secrets: secrets}
	variables := w.subject(&diff.Resource{})
	variables.prepare(variables.root, d.Variables)
	declared, seen := map[string][]string{}, map[string]bool{}
	for _, property := range masked {
		typ, name, _ := strings.Cut(property, ".")
		declared[name] = append(declared[name], typ)
	}
	for _, resource := range d.Outlines()[:len(d.Resources)] {
		if seen[resource.Type] {
			continue
		}
		seen[resource.Type] = true
		for _, rule := range newRoot(d.Tool, resource.Type, knowledge).rules.Secret() {
			if name := rule.LastName(); name != "" {
				declared[name] = append(declared[name], resource.Type)
			}
		}
		if facts := knowledge.Catalog.Lookup(d.Tool, resource.Type); facts != nil {
			for key, attribute := range facts.Attributes {
				if name := key[strings.LastIndexByte(key, '.')+1:]; attribute.Sensitive {
					declared[name] = append(declared[name], resource.Type)
				}
			}
		}
	}
	return guard{secret.NewKnown(withParts(w.secrets), declared), w, len(w.secrets) > 0}
}

// Withhold takes out of a saved review whatever today's rules hold to be secret.
func Withhold(session *model.Session, knowledge Knowledge) {
	d := &diff.Diff{Tool: session.Tool}
	w := &worker{input: d, Knowledge: knowledge, types: map[string]*place{}}
	for _, resource := range session.Resources {
		s := w.subject(&diff.Resource{Type: resource.Type})
		d.Resources = append(d.Resources, s.in)
		if session.Shared == nil { // or else its values are stand-ins
			eachValue(resource, s.withholdSaved)
		}
	}
	g := newGuard(d, knowledge, w.secrets, session.Run.Masked...)
	g.session(session)
	session.Run.Secrets, session.Run.Ruled = g.Known, ruledByType(session.Tool, knowledge)
	session.Run.Variables = g.variables(session.Run.Variables)
}

// withholdSaved leaves a value exactly as it is unless it holds a secret.
func (s *subject) withholdSaved(path model.Path, v model.Value) model.Value {
	p, found := s.root.at(path), len(s.secrets)
	hide := p.secret || p.data && p.parent.secret
	if withheld := s.withhold(p, v, hide); len(s.secrets) > found {
		return withheld
	}
	return v
}

// eachValue passes the values of a resource's findings and state entry through change.
func eachValue(resource *model.Resource, change func(model.Path, model.Value) model.Value) {
	each := func(properties []model.Property) {
		for i, p := range properties {
			properties[i].Live, properties[i].Planned = change(p.Path, p.Live), change(p.Path, p.Planned)
		}
	}
	for _, finding := range resource.Findings {
		each(finding.Properties)
		for _, side := range finding.Sides() {
			each(side.Set)
		}
	}
	if state := resource.State; state != nil {
		state.Inputs, state.Outputs = change(nil, state.Inputs), change(nil, state.Outputs)
	}
}

// session returns the texts that it withheld for holding a copy.
func (g guard) session(session *model.Session) (holders []string) {
	for i, warning := range session.Warnings {
		session.Warnings[i].Message = g.message(warning.Message)
	}
	for _, retired := range session.Retired {
		g.notes(retired.Notes)
	}
	if g.hasCopies {
		holders = slices.Concat(spread.Shares(session.Resources, g.copies)...)
	}
	for _, resource := range session.Resources {
		g.resource(resource)
	}
	return holders
}

func (g guard) copies(resources []*model.Resource) (holders []string) {
	holds := func(text string) bool {
		found := g.Scrub(text) != text
		if found {
			holders = append(holders, text)
		}
		return found
	}
	for _, resource := range resources {
		eachValue(resource, func(_ model.Path, v model.Value) model.Value { return withheldWhere(v, holds) })
	}
	return holders
}

func (g guard) resource(resource *model.Resource) {
	resource.ImportID = g.id(resource.Type, resource.ImportID)
	g.notes(resource.Notes)
	for i, remark := range resource.Remarks {
		resource.Remarks[i] = g.message(remark)
	}
	for _, finding := range resource.Findings {
		g.finding(resource, finding)
	}
	if state := resource.State; state != nil {
		state.ID, state.ImportID = g.text(state.ID), g.id(resource.Type, state.ImportID)
		state.InitErrors = slices.Clone(state.InitErrors)
		for i, message := range state.InitErrors {
			state.InitErrors[i] = g.message(message)
		}
	}
}

func (g guard) finding(resource *model.Resource, finding *model.Finding) {
	if own, quoted, ok := strings.Cut(finding.Reason, providerSays); ok {
		root := g.worker.subject(&diff.Resource{Type: resource.Type}).root
		if slices.ContainsFunc(finding.Properties, func(p model.Property) bool { return root.at(p.Path).secret || p.Planned.Contains(model.Secret) }) {
			quoted = secret.ScrubQuoted(quoted)
		}
		finding.Reason = own + providerSays + g.message(quoted)
	}
	if issue := finding.Issue; issue != nil {
		finding.Reason = g.text(finding.Reason)
		if g.id(resource.Type, issue.ID) != issue.ID {
			issue.ID = "" // with a part missing, it must not be written
		}
	}
	g.notes(finding.Notes)
	finding.Decision, finding.Stale = g.decision(finding.Decision), g.decision(finding.Stale)
	for i := range finding.Disputed() {
		finding.Disputed()[i] = *g.decision(&finding.Disputed()[i])
	}
}

func (g guard) decision(decision *model.Decision) *model.Decision {
	if decision == nil || decision.Note == "" && decision.Method != model.SetValue {
		return decision
	}
	clean := *decision
	clean.Note = g.note(clean.Note)
	clean.Value = withheldWhere(clean.Value, func(text string) bool { return g.text(text) != text })
	return &clean
}

func (g guard) notes(notes []model.Note) {
	for i, note := range notes {
		notes[i].Text = g.note(note.Text)
	}
}

func (g guard) text(text string) string    { return secret.Scrub(g.Scrub(text)) }
func (g guard) note(text string) string    { return secret.ScrubNote(g.Scrub(text)) }
func (g guard) message(text string) string { return secret.ScrubMessage(g.Scrub(text)) }

// id withholds the id of a type that is imported by its secret, as random_password is.
func (g guard) id(resourceType, id string) string {
	if id != "" && quirks.For(resourceType).SecretID && secret.Name(resourceType) {
		return secret.Placeholder
	}
	return g.text(id)
}

// value withholds each string that holds a known secret.
func (g guard) value(v model.Value) model.Value {
	return withheldWhere(v, func(text string) bool { return g.Scrub(text) != text })
}

// variables also withholds a variable that is all of a secret too short to be looked for in other text.
// One without a digit, such as prod, is equal to it by chance.
func (g guard) variables(v model.Value) model.Value {
	return withheldWhere(g.value(v), func(text string) bool { return g.IsShort(text) && strings.ContainsAny(text, "0123456789") })
}

// withheldWhere makes whole strings secret, since one with a part missing could still be written into code.
func withheldWhere(v model.Value, isSecret func(string) bool) model.Value {
	var holds func(model.Value) bool
	holds = func(v model.Value) bool {
		kind := v.Kind()
		return (kind == model.String || kind == model.Cut) && isSecret(v.Text()) ||
			slices.ContainsFunc(v.Fields(), func(f model.Field) bool { return holds(f.Value) })
	}
	switch {
	case !holds(v):
		return v
	case v.Kind() == model.String:
		return model.SecretValue(v.Text())
	case v.Kind() == model.Cut:
		return model.SecretValue("")
	}
	return v.TransformValues(func(member model.Value) model.Value { return withheldWhere(member, isSecret) })
}
