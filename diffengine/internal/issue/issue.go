// Package issue finds the faults of a whole resource: those of its import, its address or its id,
// which no edit of a property mends.
package issue

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// Knowledge is what is known beyond the diff.
type Knowledge struct {
	Catalog *catalog.Catalog
	// Configured returns what the program gives a resource. It may be nil.
	Configured func(*model.Resource) (model.Value, bool)
}

// Add gives the resources of a session their issues, ahead of their other findings. The session must
// have been made from d. Whatever an issue says is taken from the session, whose secrets are withheld.
func Add(session *model.Session, d *diff.Diff, knowledge Knowledge) {
	if session.StateOnly || d.RefreshOnly {
		return
	}
	f := &finder{Knowledge: knowledge, session: session, kinds: map[string]*kind{}, superseded: map[told]bool{}}
	f.all = make([]subject, len(session.Resources))
	for i, resource := range session.Resources {
		f.all[i] = subject{Resource: resource, in: &d.Outlines()[i], kind: f.kindOf(resource.Type)}
	}
	f.refusedIDs()
	f.wrongIDs()
	f.moves()
	f.missingImports()
	f.lostChildren()
	session.Warnings = slices.DeleteFunc(session.Warnings, func(w model.Warning) bool {
		return f.superseded[told{w.Address, w.Message}]
	})
}

type finder struct {
	Knowledge
	session *model.Session
	all     []subject
	kinds   map[string]*kind
	// superseded has the warnings whose place an issue takes.
	superseded map[told]bool
	warnings   map[string][]model.Warning // by address; see supersede
}

type told struct{ address, message string }

// subject is a resource as the session and as the diff have it.
type subject struct {
	*model.Resource
	in   *diff.Outline
	kind *kind
}

// kind is what is known of a resource type.
type kind struct {
	tool  model.Tool
	facts *catalog.Facts // may be nil
	catalog.Import
	// name is Terraform's name for the type, or one made up in that style.
	name    string
	idParts []string // the attributes in its fullest id
}

func (f *finder) kindOf(typ string) *kind {
	k := f.kinds[typ]
	if k != nil {
		return k
	}
	k = &kind{tool: f.session.Tool, facts: f.Catalog.Lookup(f.session.Tool, typ), name: typ}
	if k.tool == model.Pulumi {
		k.name = catalog.RoughType(typ)
	}
	if k.facts != nil {
		k.Import, k.name = k.facts.Import, cmp.Or(k.facts.Type, k.name)
	}
	if len(k.Forms) > 0 {
		k.idParts = catalog.FormAttributes(k.Forms[0])
	}
	f.kinds[typ] = k
	return k
}

// get returns the value of a top-level attribute, which is named as in Terraform.
func (k *kind) get(values model.Value, attribute string) model.Value {
	if k.tool == model.Pulumi {
		return values.At(catalog.PulumiPath(k.facts, attribute))
	}
	return values.Field(attribute)
}

// attribute returns what is known of a top-level property, which is named as the tool does.
func (k *kind) attribute(name string) catalog.Attribute {
	if k.facts == nil {
		return catalog.Attribute{}
	}
	key, _ := k.facts.Resolve(k.tool, model.Path{}.Name(name))
	return k.facts.Attributes[key]
}

// noun is the last word of the type's name.
func (k *kind) noun() string { return k.name[strings.LastIndexByte(k.name, '_')+1:] }

// values returns all that the diff shows of a resource, secrets included. It is for comparing only.
func (s *subject) values() (live, planned model.Value) {
	if s.in.Context == nil {
		return live, planned
	}
	return s.in.Context()
}

// group names the resources among which one can be mistaken for another.
type group struct{ plan, typ string }

func (s *subject) group() group { return group{s.in.Plan, s.Type} }

func (s *subject) has(kind model.IssueKind) bool { return s.Issue(kind) != nil }

// idFromPlan returns the id that follows from what the program gives a resource, or "". A setting of
// the provider's, such as a subscription, is taken from the id of a resource nearby.
func (f *finder) idFromPlan(s *subject, nearby string) string {
	if len(s.kind.Forms) == 0 {
		return ""
	}
	_, planned := f.session.Run.Values(s.Address)
	if len(planned.Fields()) == 0 && f.Configured != nil {
		planned, _ = f.Configured(s.Resource)
	}
	id, _, _ := s.kind.ID(func(attribute string) (string, bool) {
		v := s.kind.get(planned, attribute)
		before, isSetting := quirks.IDSettings.Rows[attribute]
		if rest, found := strings.CutPrefix(nearby, before); isSetting && found && v.Unset() {
			setting, _, _ := strings.Cut(rest, "/")
			return setting, true
		}
		return v.Text(), (v.Kind() == model.String || v.Kind() == model.Number) && !secret.Name(attribute)
	})
	if secret.In(id) || f.session.Run.Secrets.Scrub(id) != id {
		return ""
	}
	return id
}

// wantedForm says in a sentence how the type's ids look, if that is known.
func (k *kind) wantedForm() string {
	switch {
	case k.Unsupported:
		return " Its provider cannot import this type."
	case len(k.Forms) > 0:
		return " Its id has the form " + k.Shown() + "."
	case k.Example != "":
		return " Its id looks like " + k.Example + "."
	default:
		return " The provider's docs give the form of its id."
	}
}

func (s *subject) report(issue model.Issue, effect model.Effect, evidence model.Evidence, reason string) {
	s.Findings = slices.Insert(s.Findings, 0, &model.Finding{
		Properties: []model.Property{{Path: model.Path{}.Name(string(issue.Kind))}},
		Class:      model.RealChange, Effect: effect, Cause: model.CauseDiffers, Evidence: evidence, Reason: reason, Issue: &issue,
	})
}

// supersede takes away the warnings on a resource that start with some words, and returns their text.
func (f *finder) supersede(s *subject, start string) (text string) {
	if f.warnings == nil {
		f.warnings = map[string][]model.Warning{}
		for _, w := range f.session.Warnings {
			f.warnings[w.Address] = append(f.warnings[w.Address], w)
		}
	}
	for _, w := range f.warnings[s.Address] {
		if strings.HasPrefix(w.Message, start) {
			f.superseded[told{w.Address, w.Message}] = true
			text += w.Message + " "
		}
	}
	return text
}
