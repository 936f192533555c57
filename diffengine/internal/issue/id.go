package issue

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/message"
	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

// refusedIDs turns an error about the form of an id into an issue that shows the right form.
func (f *finder) refusedIDs() {
	refusals := map[string]string{}
	for _, w := range f.session.Warnings {
		if w.Effect != model.EffectBlocks || w.Address == "" {
			continue
		}
		if refused, _ := message.RefusesID(w.Message); refused {
			refusals[w.Address] = w.Message
		}
	}
	for i := range f.all {
		s := &f.all[i]
		text, refused := refusals[s.Address]
		if !refused || s.Action != model.ActionNone && !s.Importing {
			continue
		}
		issue := model.Issue{Kind: model.IssueRefusedID}
		reason := "The provider refuses the id that it is imported by."
		if _, notFound := message.RefusesID(text); notFound {
			reason = "The provider finds nothing by the id that it is imported by." // the code may be as wrong as the id
		} else if id := f.idFromPlan(s, s.ImportID); id != s.ImportID {
			issue.ID = id
		}
		f.supersede(s, text)
		s.report(issue, model.EffectBlocks, model.EvidenceInput, reason+s.kind.wantedForm()+" "+text)
	}
}

// wrongIDs finds the resources that are bound to another object than their code describes, where
// the diff shows whose that is.
func (f *finder) wrongIDs() {
	var suspects, bound []*subject
	for i := range f.all {
		s := &f.all[i]
		if s.isHollow() {
			s.reportWrongID("", "The import read nothing at all by its id. The id seems to name no object,")
			continue
		}
		if bound = append(bound, s); telling(s) != nil {
			suspects = append(suspects, s)
		}
	}
	if suspects == nil {
		return
	}
	holders := map[clue][]*subject{}
	for _, s := range bound {
		if c := (clue{s.group(), "", s.in.ID}); s.in.ID != "" && s.Action != model.ActionDelete {
			holders[c] = append(holders[c], s)
		}
		for _, p := range telling(s) {
			c := clue{s.group(), p.Path.String(), p.Live.Text()}
			holders[c] = append(holders[c], s)
		}
	}
	holderOf, claims := map[*subject]*subject{}, map[*subject][]*subject{}
	for _, s := range suspects {
		if holder := holderFor(s, holders); holder != nil {
			holderOf[s], claims[holder] = holder, append(claims[holder], s)
		}
	}
	const shifted = " The ids seem to be swapped or shifted,"
	for _, s := range suspects {
		if holder := holderOf[s]; holder != nil && len(claims[holder]) == 1 {
			id := ""
			if s.Importing && holder.Importing && holder.ImportID == holder.in.ImportID { // or else a part is withheld
				id = holder.ImportID
			}
			s.reportWrongID(id, "Its code describes the object that "+holder.Address+" is bound to."+shifted, holder.Address)
		} else if len(claims[s]) == 1 { // the end of a row of shifted ids
			other := claims[s][0].Address
			s.reportWrongID(f.otherID(s), "It is bound to the object that the code of "+other+" describes."+shifted, other)
		} else if twin := twinOf(s, holders[clue{s.group(), "", s.in.ID}]); twin != nil {
			s.reportWrongID(f.otherID(s), "It is bound to the same object as "+twin.Address+". The id seems to be a copy,", twin.Address)
		} else if slices.ContainsFunc(telling(s), ofOtherEnvironment) { // no id is offered, as the variables may be what is wrong
			s.reportWrongID("", "Its code and its object are named after different environments. The id seems to be the other's,")
		}
	}
}

// isHollow reports whether a resource is in the state with an id and nothing else. Pulumi's dynamic
// bridge leaves that where there is no such object, and calls the import a success.
func (s *subject) isHollow() bool {
	if s.kind.tool != model.Pulumi || s.kind.facts == nil || s.in.ID == "" || s.in.ShowsLive || s.Action != model.ActionUpdate && s.Action != model.ActionReplace {
		return false
	}
	live, _ := s.values()
	return live.Kind() == model.Object && len(live.Fields()) == 0 && !live.Has(model.Partial)
}

// otherID returns the id by which the program would import s, if that is not the one that it has.
func (f *finder) otherID(s *subject) string {
	if id := f.idFromPlan(s, s.ImportID); s.Importing && id != s.ImportID {
		return id
	}
	return ""
}

// twinOf returns another resource that is bound to the object of s. Some types have ids that
// repeat, as in another region, so the live texts must agree too.
func twinOf(s *subject, sameID []*subject) *subject {
	live, _ := s.values()
	for _, other := range sameID[:min(len(sameID), mostCandidates)] {
		theirs, _ := other.values()
		if other != s && !slices.ContainsFunc(telling(s), func(p model.Property) bool { return !theirs.At(p.Path).Equal(p.Live) }) &&
			!slices.ContainsFunc(live.Fields(), func(field model.Field) bool {
				a, b := field.Value, theirs.Field(field.Name)
				return a.Kind() == model.String && b.Kind() == model.String && a.Text() != "" && b.Text() != "" && !a.Equal(b)
			}) {
			return other
		}
	}
	return nil
}

// environments maps the usual words for an environment to one spelling of each.
var environments = map[string]string{
	"prod": "prod", "production": "prod", "prd": "prod", "live": "prod", "staging": "staging", "stage": "staging", "stg": "staging",
	"dev": "dev", "development": "dev", "preprod": "preprod", "nonprod": "nonprod", "qa": "qa", "uat": "uat", "test": "test", "sandbox": "sandbox",
}

// ofOtherEnvironment reports whether two names differ in nothing but the environment, as dev-api and prod-api, or DevApi and ProdApi, do.
func ofOtherEnvironment(p model.Property) (differs bool) {
	return slices.EqualFunc(naming.Words(p.Live.Text()), naming.Words(p.Planned.Text()), func(a, b string) bool {
		a, b = strings.ToLower(a), strings.ToLower(b)
		differs = differs || environments[a] != environments[b]
		return a == b || environments[a] != "" && environments[b] != ""
	}) && differs
}

// telling returns the differing properties of s that say which object it is.
func telling(s *subject) (properties []model.Property) {
	for _, finding := range s.Findings {
		p := finding.Properties[0]
		if finding.Class == model.RealChange && p.Live.Kind() == model.String && p.Planned.Kind() == model.String &&
			p.Live.Text() != "" && p.Planned.Text() != "" && (finding.Effect == model.EffectReplace || s.kind.names(p.Path)) {
			properties = append(properties, p)
		}
	}
	return properties
}

// names reports whether a property is what people know a resource by.
func (k *kind) names(path model.Path) bool {
	if len(path) == 2 {
		return (path.Root() == "tags" || path.Root() == "labels") && strings.EqualFold(path[1].Name, "name")
	}
	switch name := naming.Snake(path.Root()); name {
	case "name", "display_name", "identifier", k.noun(), k.noun() + "_name", k.noun() + "_identifier":
		return len(path) == 1
	default:
		return false
	}
}

// holderFor returns the one other resource whose live values are those that s plans, or nil.
func holderFor(s *subject, holders map[clue][]*subject) *subject {
	marks := telling(s)
	var fewest []*subject
	for _, p := range marks {
		if found := holders[clue{s.group(), p.Path.String(), p.Planned.Text()}]; len(found) > 0 && (fewest == nil || len(found) < len(fewest)) {
			fewest = found
		}
	}
	if len(fewest) == 0 || len(fewest) > mostCandidates {
		return nil
	}
	_, planned := s.values()
	var best *subject
	most, tied := 0, false
	for _, other := range fewest {
		live, _ := other.values()
		votes := 0
		for _, p := range marks {
			if live.At(p.Path).Equal(p.Planned) {
				votes++
			}
		}
		switch {
		case other == s || 2*votes < len(marks) || s.kind.namedApart(planned, live):
		case votes > most:
			best, most, tied = other, votes, false
		case votes == most:
			tied = true
		}
	}
	if tied {
		return nil
	}
	return best
}

// namedApart reports whether code and object have names, and share none.
func (k *kind) namedApart(planned, live model.Value) (apart bool) {
	var paths []model.Path
	for _, field := range planned.Fields() {
		root := model.Path{}.Name(field.Name)
		paths = append(paths, root, root.Key("Name"), root.Key("name"))
	}
	for _, path := range slices.DeleteFunc(paths, func(path model.Path) bool { return !k.names(path) }) {
		if a, b := planned.At(path), live.At(path); a.Kind() == model.String && b.Kind() == model.String && a.Text() != "" {
			if a.Equal(b) {
				return false
			}
			apart = true
		}
	}
	return apart
}

func (s *subject) reportWrongID(id, reason string, related ...string) {
	effect := model.EffectUpdate
	for _, finding := range s.Findings {
		finding.Decision = nil // a team rule's, made for the right object
		if finding.Effect.Gravity() > effect.Gravity() {
			effect = finding.Effect
		}
	}
	reason += " so its other differences compare the code with the wrong object."
	s.report(model.Issue{Kind: model.IssueWrongID, ID: id, Related: related}, effect, model.EvidenceGuess, reason)
}
