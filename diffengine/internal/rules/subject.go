package rules

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/ascii"
	"example.com/settle/model"
)

// subject is one resource while it is being classified.
type subject struct {
	*worker
	in   *diff.Resource
	out  *model.Resource
	root *place

	version string // of the provider in use, if known
	fit     catalog.Fit

	live, planned model.Value // see context
	decoded       bool
	declared      *model.Value // see program
	marks         *model.Value // see programMarks
	unreadCount   int          // see importIsPatchy; negative until counted
	unsure        string       // a property that turns unknown, and that the program may set
	silent        *bool        // see allSilent
}

func (w *worker) subject(in *diff.Resource) *subject {
	root, ok := w.types[in.Type]
	if !ok {
		root = newRoot(w.input.Tool, in.Type, w.Knowledge)
		w.types[in.Type] = root
	}
	exact, major := in.ProviderVersion, ""
	if ascii.Digits(exact) { // a constraint gave it, which says no more than whether the facts are of another
		if exact = ""; root.facts.Fit(in.ProviderVersion) == catalog.FitOtherMajor {
			major = in.ProviderVersion
		}
	}
	locked, plugin := w.Locked[root.provider], w.input.Plugins[in.Plugin]
	version, address := cmp.Or(exact, locked.Version, plugin.Version, major), cmp.Or(in.Provider, locked.Address, plugin.Source)
	if address == "" && in.State != nil && w.input.Tool == model.Terraform {
		address = in.State.Provider
	}
	fit := root.fitOf(release{version, address, plugin.Unwrapped})
	return &subject{worker: w, in: in, root: root, version: version, fit: fit, unreadCount: -1, out: &model.Resource{
		Address: in.Address, Type: in.Type, Name: in.Name, Action: in.Action, Importing: in.Importing, ImportID: in.ImportID,
		ProviderVersion: exact, Source: in.Source,
	}}
}

// release is the provider that a resource uses.
type release struct {
	version, address string
	unwrapped        bool // as in diff.Plugin
}

// fitOf tells how well a type's facts fit a release. It remembers the last, as an input seldom has two.
func (k *kind) fitOf(r release) catalog.Fit {
	if k.last == nil || *k.last != r {
		k.last, k.lastFit = new(r), k.facts.Fit(r.version)
		if r.unwrapped {
			k.lastFit = k.facts.FitProvider(r.version)
		}
		if k.facts.IsFork(r.address) {
			k.lastFit = max(k.lastFit, catalog.FitFork)
		}
	}
	return k.lastFit
}

func (s *subject) pulumi() bool   { return s.input.Tool == model.Pulumi }
func (s *subject) replaced() bool { return s.in.Action == model.ActionReplace }

// context returns all the live and planned properties that the input shows, secrets not yet withheld.
func (s *subject) context() (live, planned model.Value) {
	if !s.decoded && s.in.Context != nil {
		s.live, s.planned = s.in.Context()
	}
	s.decoded = true
	return s.live, s.planned
}

// program returns the properties that the program gives the resource, if there is one and it can be told.
func (s *subject) program() (model.Value, bool) {
	if s.declared == nil {
		s.declared = new(model.Value)
		if s.Configured != nil {
			*s.declared, _ = s.Configured(s.out)
		}
	}
	return *s.declared, s.declared.Kind() == model.Object
}

func (s *subject) change(name string) (diff.Change, bool) {
	if i := slices.IndexFunc(s.in.Changes, func(c diff.Change) bool { return c.Name == name }); i >= 0 {
		return s.in.Changes[i], true
	}
	return diff.Change{}, false
}

func (s *subject) classify() {
	s.noteRuledSecrets()
	s.readProblems()
	s.pairSameFacts()

	differences := s.scratch[:0]
	for _, change := range s.in.Changes {
		differences = s.split(differences, change)
	}
	s.scratch = differences
	differences = slices.DeleteFunc(differences, func(d difference) bool { return s.reported(d.path) })
	explained, folded := s.fold(differences)
	first := len(s.out.Findings)
	s.out.Findings = slices.Grow(s.out.Findings, len(explained))
	for i := range explained {
		s.report(&explained[i], explain(s, &explained[i]))
	}
	s.blameReplacement(s.out.Findings[first:])
	s.listKnockOn(folded)

	s.readDrift()
	s.readState()
	s.guardHarmless()
	s.annotate()
	s.warn()
	s.decideByRules()
}

// reported reports whether path overlaps a property that already has a finding.
func (s *subject) reported(path model.Path) bool {
	return slices.ContainsFunc(s.out.Findings, func(f *model.Finding) bool {
		return slices.ContainsFunc(f.Properties, func(p model.Property) bool { return path.HasPrefix(p.Path) })
	})
}

// report adds a finding. What the input itself shows of the effect outranks the rule's view.
func (s *subject) report(d *difference, v verdict) {
	v = taught(d, v)
	switch {
	case s.in.ImportFails:
		v.reason += importFailure(d, v)
		v.effect = model.EffectBlocks
	case d.forces:
		v.reason += " It forces the replacement."
		v.effect = model.EffectReplace
	}
	s.add(v, s.property(d))
}

func importFailure(d *difference, v verdict) string {
	switch {
	case d.attr.ForceNew && v.cause == model.CauseNeverRead:
		return " That mismatch fails the import. Importing without it and adding it later replaces the resource."
	case v.effect == model.EffectNone && v.class == model.EphemeralSetting:
		return " Any mismatch fails this import. If you suppress it, drop the suppression afterwards, or the setting stays disarmed."
	default:
		return " Any mismatch fails this import."
	}
}

func (s *subject) add(v verdict, properties ...model.Property) *model.Finding {
	made := &struct { // nearly all findings have one property, which then needs no memory of its own
		model.Finding
		first [1]model.Property
	}{Finding: model.Finding{Class: v.class, Effect: v.effect, Cause: v.cause, Evidence: v.evidence, Reason: v.reason}}
	made.Properties = append(made.first[:0], properties...)
	s.out.Findings = append(s.out.Findings, &made.Finding)
	return &made.Finding
}

func (s *subject) property(d *difference) model.Property {
	live := d.writable(d.live)
	if !s.pulumi() && s.input.Form == diff.Text {
		live = markInexact(live, d.planned)
	}
	if d.isHashed() {
		live = model.CutValue(d.live.Text())
	}
	return model.Property{
		Path: d.path, Live: live, Planned: d.planned, Origin: d.origin,
		Ordered: s.root.indexesLists(d.path), Required: d.required,
		HasDefault: !d.attr.Default.Empty() && !d.attr.Default.Zero(), ReadOnly: d.top().attr.ReadOnly,
	}
}

// markInexact marks as cut the live strings that plan text does not give byte for byte: it trims a
// heredoc, and does not show a change of white space. Written into code, they could replace a server.
func markInexact(live, planned model.Value) model.Value {
	if text := live.Text(); live.Kind() == model.String && (strings.Contains(text, "\n") || text+"\n" == planned.Text()) {
		return model.CutValue(text)
	}
	return live.Transform(func(f model.Field) model.Field {
		return model.Field{Name: f.Name, Value: markInexact(f.Value, planned.Field(f.Name))}
	})
}

// blameReplacement handles a replacement whose cause the input does not mark: any finding that
// touches the cloud may be the cause, and if there is none, any finding at all.
func (s *subject) blameReplacement(findings []*model.Finding) {
	has := func(effect model.Effect) bool {
		return slices.ContainsFunc(s.out.Findings, func(f *model.Finding) bool { return f.Effect == effect })
	}
	if !s.replaced() || s.in.ReplaceReason != "" || has(model.EffectReplace) || !s.pulumi() {
		return
	}
	suspect := model.EffectNone
	if has(model.EffectUpdate) {
		suspect = model.EffectUpdate
	}
	for _, f := range findings {
		if f.Effect == suspect {
			f.Effect = model.EffectReplace
			f.Reason += " The resource is replaced, and nothing else in the input accounts for that."
		}
	}
}

func (s *subject) remark(parts ...string) {
	if text := strings.Join(parts, ""); !slices.Contains(s.out.Remarks, text) {
		s.out.Remarks = append(s.out.Remarks, text)
	}
}
