package rules

import (
	"cmp"
	"slices"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// annotate gives each finding what those who decide it must know: whether it is a switch, the
// relations that an edit must keep, and where its reason comes from.
func (s *subject) annotate() {
	for _, f := range s.out.Findings {
		for i := range f.Properties {
			property := &f.Properties[i]
			p := s.root.at(property.Path)
			property.Steers = len(f.Properties) == 1 && steers(p, f)
			property.Erased = erased(p.top(), f)
			for _, relation := range s.relationsOf(p, property.Path) {
				if !slices.ContainsFunc(f.Relations(), func(r model.Relation) bool { return sameRelation(r, relation) }) {
					f.Tie(f.Sides(), append(f.Relations(), relation))
				}
			}
		}
		s.offerPartner(f)
		s.bringDependents(f)
		f.Reason = s.word(f)
		s.shareTies(f)
	}
}

// shareTies gives f the ties of the last finding at its place if they are the same, as they are for most resources of a type.
func (s *subject) shareTies(f *model.Finding) {
	if f.Ties == nil || len(f.Sides()) > 0 {
		return
	}
	p := s.root.at(f.Properties[0].Path)
	if p.ties == nil || !slices.EqualFunc(p.ties.Relations, f.Relations(), func(a, b model.Relation) bool {
		return sameRelation(a, b) && slices.EqualFunc(a.Given, b.Given, model.Path.Equal)
	}) {
		p.ties = &model.Ties{Relations: slices.Clip(f.Relations())}
	}
	f.Ties = p.ties
}

func sameRelation(a, b model.Relation) bool {
	return a.Kind == b.Kind && slices.EqualFunc(a.Members, b.Members, model.Path.Equal)
}

// offerPartner handles a property that the live resource lacks, where it has a refused partner instead
// that the provider would now compute. Keeping it as it is then means to write that partner.
func (s *subject) offerPartner(f *model.Finding) {
	own := f.Properties[0]
	if f.Class != model.RealChange || f.Cause != model.CauseDiffers || !own.Live.Empty() || own.Origin == model.OriginProvider {
		return
	}
	var partners []model.Property
	for _, relation := range f.Relations() {
		for _, member := range relation.Members {
			change, _ := s.change(member.Root())
			excluded := relation.Kind == model.AtMostOne || relation.Kind == model.ExactlyOne
			if excluded && len(member) == 1 && turnsUnknown(change.Planned) && !s.reported(member) && !relation.Gives(member) {
				if p := s.property(s.whole(change)); p.Live.Kind().Scalar() && !p.Live.Empty() && !p.Live.Zero() {
					partners = append(partners, p)
				}
			}
		}
	}
	if len(partners) == 1 {
		f.Tie([]model.Side{{Remove: []model.Path{own.Path}, Set: partners}}, f.Relations())
	}
}

// bringDependents handles a property that the program leaves out, together with others that go only with
// it and whose live values the provider keeps meanwhile. Once it is written, validation may demand those,
// as a table's stream needs its view type. Their live values change nothing, so they are written too.
func (s *subject) bringDependents(f *model.Finding) {
	own := f.Properties[0]
	if f.Class != model.RealChange || f.Cause != model.CauseDiffers || len(f.Sides()) > 0 || len(own.Path) != 1 || !own.Live.True() {
		return
	}
	set := []model.Property{own}
	for _, relation := range f.Relations() {
		dependent := relation.Members[0]
		if relation.Kind != model.Requires || len(relation.Members) != 2 || len(relation.Given) > 0 || len(dependent) != 1 || s.reported(dependent) {
			continue
		}
		live, _ := s.context()
		p := s.property(s.whole(diff.Change{Name: dependent.Root(), Live: live.At(dependent)}))
		if p.Live.Kind().Scalar() && !p.Live.Empty() && !p.Live.Zero() && s.root.at(dependent).attr.OptionalComputed {
			set = append(set, p)
		}
	}
	if len(set) > 1 {
		f.Tie([]model.Side{{Set: set}}, f.Relations())
	}
}

// steers reports whether a finding may be about a switch for the provider's own calls, which works
// only once its value is in the state.
func steers(p *place, f *model.Finding) bool {
	top, planned := p.top(), f.Properties[0].Planned
	switch {
	case f.Effect == model.EffectReplace, !f.NeverRead() && f.Cause != model.CauseDiffers,
		top.attr.ReadBack, p.quirks.Native, p.data, p.secret, top.role == quirks.Trigger, top.role == quirks.Wait,
		p.blank(f.Properties[0].Live) && p.blank(planned):
		return false
	case f.Class == model.RealChange:
		return f.Evidence != model.EvidenceRules && p.topLevel() && p.namedAsSwitch() && planned.True() && f.Properties[0].Origin != model.OriginProvider
	case top.role == quirks.Flag, top.role == quirks.Steer && planned.Kind() == model.Bool, top.attr.Uses.Only(catalog.AtDelete):
		return true
	case top.attr.Uses&catalog.UsesKnown != 0:
		return planned.Kind() == model.Bool && top.attr.Uses&(catalog.AtRead|catalog.AtDelete) != 0
	default:
		return top.attr.NeverRead == "" && planned.True() && f.Properties[0].Origin != model.OriginProvider && f.Effect != model.EffectBlocks
	}
}

// erased reports whether the program gives a value that was never read, and which an update sends as empty if the state has none.
func erased(top *place, f *model.Finding) bool {
	p := f.Properties[0]
	return f.NeverRead() && f.Effect != model.EffectNone && top.blank(p.Live) && !top.blank(p.Planned) &&
		top.facts != nil && slices.Contains(top.facts.Clears, top.key) && !top.quirks.KeepsUnset
}

// relationsOf returns the provider's relations in which the property at path takes part.
func (s *subject) relationsOf(p *place, path model.Path) (relations []model.Relation) {
	if p.key == "" || s.input.Form == diff.State {
		return nil
	}
	add := func(kind model.RelationKind, keys ...string) {
		if !slices.Contains(keys, p.key) {
			return
		}
		r := model.Relation{Kind: kind}
		for _, key := range keys {
			member := path
			if key != p.key {
				member = s.partner(key)
			}
			if r.Members = append(r.Members, member); s.programSets(member) {
				r.Given = append(r.Given, member)
			}
		}
		relations = append(relations, r)
	}
	if p.attr.Required {
		relations = append(relations, model.Relation{Kind: model.AtLeastOne, Members: []model.Path{path}, Given: []model.Path{path}})
	}
	for _, pair := range p.facts.Conflicts {
		add(model.AtMostOne, pair[:]...)
	}
	for _, group := range p.facts.ExactlyOneOf {
		add(model.ExactlyOne, group...)
	}
	for _, group := range p.facts.AtLeastOneOf {
		add(model.AtLeastOne, group...)
	}
	for _, group := range p.requirements() {
		add(model.Requires, group...)
	}
	return relations
}

// partner returns the path of a relation's member, once for each type.
func (s *subject) partner(key string) model.Path {
	path, known := s.root.partners[key]
	if !known {
		path = s.spell(withIndexes(s.root.facts, key))
		s.root.partners[key] = path
	}
	return path
}

// requirements lists each property that needs others, followed by those.
func (k *kind) requirements() [][]string {
	if k.needs == nil {
		k.needs = [][]string{}
		for key, needed := range k.facts.RequiredWith {
			k.needs = append(k.needs, append([]string{key}, needed...))
		}
		slices.SortFunc(k.needs, slices.Compare)
	}
	return k.needs
}

// programSets reports whether the program gives the property a value, as far as can be told.
func (s *subject) programSets(path model.Path) bool {
	change, changes := s.change(path.Root())
	planned := change.Planned.At(path[1:])
	if !changes && s.in.Unchanged != nil && s.in.Action != model.ActionCreate {
		planned = s.in.Unchanged(path.Root()).At(path[1:])
	} else if !changes {
		_, all := s.context()
		planned = all.At(path)
	}
	p := s.root.at(path)
	computed := p.computed() || p.top().computed()
	switch {
	case planned.Empty(), changes && (change.Origin == model.OriginProvider || slices.ContainsFunc(change.Marks().Defaulted, path.HasPrefix)):
		return false
	case changes && change.Origin == model.OriginProgram && p.topLevel():
		return true
	case !computed && !p.top().attr.Block && !turnsUnknown(planned) && !planned.Zero() && !planned.Equal(p.attr.Default):
		return true
	}
	configured, known := s.program()
	if !known {
		return !turnsUnknown(planned) && (p.top().attr.Block && !computed && !planned.Zero() || changes && !planned.Equal(p.attr.Default))
	}
	return !configured.At(path).Unset()
}

// wording is all that a finding's reason depends on. Like findings share one string.
type wording struct {
	place           *place
	evidence        model.Evidence
	reason, version string
	fit             catalog.Fit
	noise           bool
}

// word returns the finding's reason, with the release that ends it and where the reason comes from.
func (s *subject) word(f *model.Finding) string {
	property := f.Properties[0]
	p := s.root.at(property.Path)
	for p.data {
		p = p.parent
	}
	key := wording{p, f.Evidence, f.Reason, s.version, s.fit, f.Class != model.RealChange || property.Live.Empty()}
	reason, ok := s.reasons[key]
	if ok {
		return reason
	}
	reason = f.Reason
	if fix, ok := p.facts.FixAfter(p.key, s.version); ok && key.noise {
		reason += fixedIn(fix)
	}
	switch f.Evidence {
	case model.EvidenceProvider:
		reason += s.citation()
	case model.EvidenceGuess:
		reason += " (This is a guess.)"
	}
	s.reasons[key] = reason
	return reason
}

func fixedIn(fix catalog.Fix) string {
	what := "a lasting diff in it"
	if fix.Import {
		what = "its import"
	}
	return " Release " + fix.Version + " of the Terraform provider fixed " + what + ": if yours is older, upgrade and plan again."
}

// citation names where the type's facts come from, and says if the provider in use is another.
func (s *subject) citation() string {
	if s.root.facts == nil {
		return ""
	}
	source := " (Known from " + s.root.facts.Source
	switch s.fit {
	case catalog.FitOtherMajor:
		source = " (Known from " + cmp.Or(s.root.facts.ReadBackSource, s.root.facts.Source) // a probe may be of the user's own release
		return source + "; you use " + s.version + ", which is or wraps another major version.)"
	case catalog.FitOtherSource:
		if s.pulumi() {
			return source + "; you use " + s.version + ", so run `settle learn --release " + s.version + "` on the source that it was built from.)"
		}
		return source + "; you use " + s.version + ", so run `settle learn` on that release.)"
	case catalog.FitFork: // its address may be private, and a reason may be shared
		if !s.root.facts.BuiltIn() {
			return source + "; yours has another publisher, so run `settle learn --namespace` with its namespace on its own source.)"
		}
		if s.pulumi() {
			return source + "; yours has another publisher and may be a fork, so run `settle learn` on its source.)"
		}
		return source + "; you use a fork of it, so run `settle learn` on that.)"
	case catalog.FitOlder:
		return source + "; you use the later " + s.version + ".)"
	default:
		return source + ".)"
	}
}
