package issue

import (
	"slices"
	"strings"

	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// leaver is a resource that the plan deletes.
type leaver struct {
	*subject
	live    model.Value
	matches []*subject
}

// clue is a top-level string that a resource has, or its id under the name "".
type clue struct {
	group
	name, text string
}

// mostCandidates bounds the comparisons for one resource. So many alike cannot be told apart.
const mostCandidates = 64

// moves pairs each deletion with the one creation or import of the same thing.
func (f *finder) moves() {
	arrives := func(s *subject) bool { return s.Action == model.ActionCreate || s.Importing }
	arriving := f.kindsWhere(arrives)
	var leavers []*leaver
	byClue := map[clue][]*leaver{}
	for i := range f.all {
		s := &f.all[i]
		if s.Action != model.ActionDelete || !slices.Contains(arriving, s.kind) {
			continue
		}
		if a, _ := model.ParseAddress(s.Address); a.IsDeposed() {
			continue
		}
		l := &leaver{subject: s}
		l.live, _ = s.values()
		leavers = append(leavers, l)
		for _, c := range append(cluesOf(s, l.live), clue{s.group(), "", s.in.ID}) {
			byClue[c] = append(byClue[c], l)
		}
	}
	matched, crowded := map[*subject]int{}, map[group]bool{}
	for i := range f.all {
		s := &f.all[i]
		if len(leavers) == 0 || !arrives(s) {
			continue
		}
		same, ok := sameAs(s, byClue)
		crowded[s.group()] = crowded[s.group()] || !ok
		for _, l := range same {
			l.matches = append(l.matches, s)
			matched[s]++
		}
	}
	for _, l := range leavers {
		if len(l.matches) == 1 && matched[l.matches[0]] == 1 && !crowded[l.group()] {
			f.reportMove(l.matches[0], l.subject)
		}
	}
}

func cluesOf(s *subject, values model.Value) (clues []clue) {
	for _, field := range values.Fields() {
		if field.Value.Kind() == model.String && field.Value.Text() != "" {
			clues = append(clues, clue{s.group(), field.Name, field.Value.Text()})
		}
	}
	return clues
}

// sameAs returns the leavers that s may be. It reports false if there are too many to compare.
func sameAs(s *subject, byClue map[clue][]*leaver) (same []*leaver, ok bool) {
	if s.Importing {
		if s.in.ID == "" {
			return nil, true
		}
		return byClue[clue{s.group(), "", s.in.ID}], true
	}
	_, planned := s.values()
	planned = planned.Transform(func(field model.Field) model.Field {
		if isAutoName(s, field.Value) {
			return model.Field{}
		}
		return field
	})
	var fewest []*leaver
	for _, c := range cluesOf(s, planned) {
		if candidates := byClue[c]; len(candidates) > 0 && (fewest == nil || len(candidates) < len(fewest)) {
			fewest = candidates
		}
	}
	if len(fewest) > mostCandidates {
		return nil, false
	}
	for _, l := range fewest {
		if isIdentified(s, l, planned) && !slices.ContainsFunc(planned.Fields(), func(field model.Field) bool {
			live := l.live.Field(field.Name)
			return !agrees(field.Value, live) && (!live.Unset() || s.kind.attribute(field.Name).NeverRead == "")
		}) {
			same = append(same, l)
		}
	}
	return same, true
}

var (
	// labels matches the properties that tell one object of a type from the next, and refers those that tie it to another.
	labels = lazy.Regexp(`(?i)(?:name|identifier|title|description|comment|path|prefix|cidr_?block)$`)
	refers = lazy.Regexp(`(?:_(?:id|arn)|[a-z](?:Id|Arn))s?$`)
)

// isIdentified reports whether more than settings speaks for s being l, as any two keys or addresses may agree in those:
// the resources' names, a label, a part of the id, or all that it is tied to.
func isIdentified(s *subject, l *leaver, planned model.Value) bool {
	words := func(name string) string { return "_" + strings.ReplaceAll(strings.ToLower(name), "-", "_") + "_" }
	if to, from := words(s.Name), words(l.Name); strings.Contains(to, from) || strings.Contains(from, to) {
		return true
	}
	isText := func(v model.Value) bool { return v.Kind() == model.String && v.Text() != "" && v.Text() != "/" }
	if isText(planned.Field("tags").Field("Name")) || slices.ContainsFunc(s.kind.idParts, func(part string) bool {
		return !refers().MatchString(part) && isText(s.kind.get(planned, part))
	}) {
		return true
	}
	tied, loose := false, false
	for _, field := range planned.Fields() {
		live, known := l.live.Field(field.Name), s.kind.attribute(field.Name)
		switch {
		case labels().MatchString(field.Name) && isText(field.Value) && isText(live):
			return true
		case refers().MatchString(field.Name) && !live.Empty():
			tied = tied || field.Value.Known() && !field.Value.Empty()
			loose = loose || field.Value.Kind() == model.Unknown && !known.ReadOnly && !known.OptionalComputed
		}
	}
	return tied && !loose
}

// isAutoName reports whether Pulumi made a value up from the resource's name and a random suffix.
func isAutoName(s *subject, v model.Value) bool {
	suffix, found := strings.CutPrefix(strings.ToLower(v.Text()), strings.ToLower(s.Name))
	suffix = strings.TrimPrefix(suffix, "-")
	return s.kind.tool == model.Pulumi && found && len(suffix) >= 7 && len(suffix) <= 8 && strings.Trim(suffix, "0123456789abcdef") == ""
}

// agrees reports whether live has all that is known of planned.
func agrees(planned, live model.Value) bool {
	switch {
	case planned.Unset() || planned.Kind() == model.Unknown || planned.Kind() == model.Cut || live.Kind() == model.Cut:
		return true
	case planned.Kind() == model.Secret || live.Kind() == model.Secret:
		return planned.Kind() != live.Kind() || !planned.Equal(planned) || !live.Equal(live) || planned.Equal(live) // a mask equals nothing
	case live.Empty():
		return planned.Empty() || planned.Text() == "false" || planned.Text() == "0"
	case planned.Kind() == model.Object:
		return !slices.ContainsFunc(planned.Fields(), func(f model.Field) bool { return !agrees(f.Value, live.Field(f.Name)) })
	case planned.Kind() == model.List:
		return planned.Empty() || slices.EqualFunc(planned.Fields(), live.Fields(), func(a, b model.Field) bool { return agrees(a.Value, b.Value) })
	default:
		return planned.Equal(live)
	}
}

func (f *finder) reportMove(to, from *subject) {
	evidence, reason := model.EvidenceGuess, "It will be created while "+from.Address+", which has the same values, is destroyed. "+
		"They seem to be one resource whose address has changed."
	if to.Importing {
		evidence, reason = model.EvidenceInput, "The object that it imports is in the state already, as "+from.Address+", and is destroyed there."
	}
	f.supersede(to, "It will be created")
	to.report(model.Issue{Kind: model.IssueMoved, From: from.Address, Related: []string{from.Address}}, model.EffectReplace, evidence, reason)
}
