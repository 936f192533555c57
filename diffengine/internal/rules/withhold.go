package rules

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/team"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// prepare returns v as it may be shown and saved: with the traits that the catalog knows, and with
// every string withheld that is a secret by its place or by its shape.
func (s *subject) prepare(p *place, v model.Value) model.Value {
	return s.withhold(p, v, p.secret)
}

func (s *subject) withhold(p *place, v model.Value, hide bool) model.Value {
	switch v.Kind() {
	case model.String, model.Cut:
		if hide && !p.declaredSecret() && secret.Handle(v.Text()) {
			hide = false
		}
		if v.Text() == "" || !hide && !secret.In(v.Text()) {
			return v
		}
		s.secrets = append(s.secrets, v.Text())
		if v.Kind() == model.Cut {
			return model.SecretValue("")
		}
		return model.SecretValue(v.Text())
	case model.Number:
		if hide && p.declaredSecret() {
			return model.SecretValue(v.Text())
		}
		return v
	case model.List:
		return v.Transform(func(f model.Field) model.Field {
			return model.Field{Value: s.withhold(p, f.Value, hide)}
		}).With(p.syntax(v))
	case model.Object:
		return s.withholdMembers(p, v, hide)
	default:
		return v
	}
}

func (s *subject) withholdMembers(p *place, v model.Value, hide bool) model.Value {
	isMap := p.holdsMap(v)
	// A block called credentials holds more than secrets, unless it is declared secret as a whole.
	hideAll := hide && (isMap || p.declaredSecret())
	// {name = "DB_PASSWORD", value = "..."}
	hideValue := secret.Name(v.Field("name").Text()) || secret.Name(v.Field("key").Text())
	v = v.Transform(func(f model.Field) model.Field {
		member := p.child(f.Name, isMap)
		return model.Field{Name: f.Name, Value: s.withhold(member, f.Value, hideAll || member.secret || hideValue && f.Name == "value")}
	})
	switch {
	case isMap:
		return v.With(model.Map)
	case s.pulumi() && (p.attr.Block || p.attr.Shape == catalog.ShapeObject):
		return v.With(model.Block)
	default:
		return v
	}
}

func (p *place) declaredSecret() bool {
	return p.attr.Sensitive || slices.ContainsFunc(p.taught, func(r team.Rule) bool { return r.Secret }) ||
		p.key == "" && p.parent != nil && p.parent.declaredSecret()
}

// syntax returns how HCL writes the list at p, if the input has not said.
func (p *place) syntax(list model.Value) model.Trait {
	switch {
	case p.tool != model.Terraform, list.Has(model.Block|model.Attribute) && !p.attr.Block:
		return 0
	case p.attr.Block:
		return model.Block
	case p.attr.Shape != catalog.ShapeUnknown:
		return model.Attribute
	default:
		return 0
	}
}

// withholdCopies takes known secrets out of every other value and message of the session.
func withholdCopies(session *model.Session, secrets []string) copies {
	const shortest = 6 // shorter ones turn up in other text by chance
	secrets = slices.DeleteFunc(secrets, func(s string) bool { return len(s) < shortest })
	slices.SortFunc(secrets, func(a, b string) int { return strings.Compare(b, a) }) // longer before its prefix
	var pairs []string
	for _, s := range slices.Compact(secrets) {
		pairs = append(pairs, s, secret.Placeholder)
	}
	c := copies{strings.NewReplacer(pairs...)}
	for i, warning := range session.Warnings {
		session.Warnings[i].Message = c.scrub(warning.Message)
	}
	for _, resource := range session.Resources {
		for i, remark := range resource.Remarks {
			resource.Remarks[i] = c.scrub(remark)
		}
		for _, finding := range resource.Findings {
			if own, quoted, ok := strings.Cut(finding.Reason, providerSays); ok {
				finding.Reason = own + providerSays + c.scrub(quoted)
			}
		}
		if len(pairs) > 0 {
			resource.ImportID = c.Replace(resource.ImportID)
			c.resource(resource)
		}
	}
	return c
}

type copies struct{ *strings.Replacer }

func (c copies) scrub(text string) string { return secret.Scrub(c.Replace(text)) }

func (c copies) resource(resource *model.Resource) {
	for _, finding := range resource.Findings {
		c.properties(finding.Properties)
		for _, side := range finding.Sides {
			c.properties(side.Set)
		}
	}
	if state := resource.State; state != nil {
		state.ID = c.Replace(state.ID)
		state.Inputs, state.Outputs = c.value(state.Inputs), c.value(state.Outputs)
	}
}

func (c copies) properties(properties []model.Property) {
	for i, p := range properties {
		properties[i].Live, properties[i].Planned = c.value(p.Live), c.value(p.Planned)
	}
}

func (c copies) value(v model.Value) model.Value {
	if kind := v.Kind(); (kind == model.String || kind == model.Cut) && c.Replace(v.Text()) != v.Text() {
		return model.SecretValue(v.Text())
	}
	return v.Transform(func(f model.Field) model.Field { return model.Field{Name: f.Name, Value: c.value(f.Value)} })
}
