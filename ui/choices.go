package ui

import (
	"cmp"
	"slices"

	"example.com/settle/export"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

// keyWidth is the room for the key in front of a choice.
const keyWidth = 3

// choiceSections shows the decided or suggested choice with its trail and edit, and a line for each
// other key. The rest are an aside. sh is nil while it is being worked out.
func choiceSections(r *review, sh *sheet) []text.Section {
	if sh == nil {
		return []text.Section{section(rankVital, text.Para{Lead: text.Space(keyWidth), Body: text.Muted.Of("…")})}
	}
	var sections []text.Section
	for _, o := range sh.options {
		if o.earlier != "" {
			sections = append(sections,
				tapered(rankNeeded, 1, rankReason, para(earlierLabel(o))),
				section(rankReason, text.Plain.Paras(text.Join(text.Space(keyWidth), text.Accent.Of("* ")), text.Shorten(o.Decision.Note))...))
		}
	}
	lead, hasLine := sh.lead(), map[string]bool{}
	switch item := sh.items[0]; {
	case lead >= 0:
		hasLine[sh.options[lead].Decision.Method.Verb()] = sh.options[lead].each == nil
		sections = append(sections, leadSections(r, sh, sh.options[lead])...)
	case item.Moot():
		sections = append(sections, section(rankNeeded, para(text.Good.Of("It needs no decision: another on this resource ends it."))))
	case item.Undecided() && !item.Contested():
		sections = append(sections, section(rankNeeded, para(text.Caution.Of(whyNoSuggestion(sh)))))
	}
	for i, o := range sh.options {
		if i == lead || o.earlier != "" || o.each != nil {
			continue
		}
		verb := o.Decision.Method.Verb()
		more, minor := otherSections(r, sh, o), hasLine[verb] || o.Unavailable != "" || verb == "rewrite" && o.warned()
		for j := range more {
			more[j].Aside = more[j].Aside || minor
		}
		sections, hasLine[verb] = append(sections, more...), hasLine[verb] || !minor
	}
	return sections
}

// whyNoSuggestion gives the reason against the edit that would be the first to come to mind.
func whyNoSuggestion(sh *sheet) string {
	f := sh.items[0].Finding
	if f.Cause == model.CauseFollows || f.Issue != nil && f.Issue.Kind == model.IssueGoesAlong {
		return "Settle the replacement or deletion that causes this first."
	}
	if sh.find(func(o option) bool { return o.Withheld }) >= 0 {
		return "No suggestion. The choice that leaves the cloud as it is reaches further than the import."
	}
	if i := sh.find(func(o option) bool { return o.is(model.Mend) || o.is(model.KeepLive) }); i >= 0 && sh.options[i].Unavailable != "" {
		return "No suggestion. " + sh.options[i].Unavailable
	}
	return "No choice is known to leave the cloud as it is."
}

func keyOf(o option) text.Line {
	if o.each != nil {
		return text.Accent.Of("↵").Fit(keyWidth)
	}
	return text.Accent.Of(o.Decision.Method.Verb()[:1]).Fit(keyWidth)
}

// byHand says why settle cannot make an option's edit, be it alone or together with all others.
func byHand(r *review, sh *sheet, o option) string {
	if o.Decision.Method == model.Accept {
		return ""
	}
	for _, item := range sh.items[:min(len(sh.items), mostListed)] {
		if item.Edit.ByHand != "" && o.Decision.Same(item.Edit.Decision) {
			return cmp.Or(o.preview.Refusal, item.Edit.ByHand)
		}
	}
	if o.preview.Snippet && r.session.Shared == nil {
		return cmp.Or(o.preview.Refusal, noProgram)
	}
	return o.preview.Refusal
}

// whereTo says where an option's edit goes.
func whereTo(r *review, sh *sheet, o option) text.Line {
	at := text.Muted.Of(o.preview.Place.String())
	switch why := byHand(r, sh, o); {
	case why == noProgram:
		return joined(text.Space(2), at, text.Caution.Of("by hand, or pass --program"))
	case why != "":
		return joined(text.Space(2), at, text.Caution.Of("by hand"))
	case o.Decision.Method == model.Record && o.each == nil:
		return text.Muted.Of("in a copy of the state")
	default:
		return at
	}
}

func leadSections(r *review, sh *sheet, o option) []text.Section {
	head := text.Para{Lead: keyOf(o), Body: text.Join(text.Strong.Of(o.Label), suggestedTag(sh, o)), Tail: whereTo(r, sh, o)}
	if d := sh.decision(); d != nil {
		sign := text.Good.Of("✓")
		if byHand(r, sh, o) != "" || slices.ContainsFunc(sh.items, func(item *board.Item) bool { return item.Progress() != board.Done }) {
			sign = text.Caution.Of("!")
		}
		head.Lead, head.Body = sign.Fit(keyWidth), text.Join(text.Strong.Of(o.Label), text.Muted.Of("  "+signature(d.Author, d.Time)))
	}
	sections := optionSections(r, sh, o)
	consequence := &sections[len(sections)-1]
	consequence.Aside = len(o.edit) > 0 && o.Decision.Method != model.Record
	return append([]text.Section{tapered(rankVital, 1, rankChoices, head)}, sections...)
}

func suggestedTag(sh *sheet, o option) text.Line {
	switch {
	case !o.Suggested:
		return nil
	case sh.guess:
		return text.Caution.Of(" (suggested, on a guess)")
	default:
		return text.Good.Of(" (suggested)")
	}
}

// optionSections holds all there is to know before an option is chosen. The last is its consequence.
func optionSections(r *review, sh *sheet, o option) []text.Section {
	indent := text.Space(keyWidth)
	if o.Unavailable != "" {
		return []text.Section{section(rankVital, text.Caution.Paras(indent, "Unavailable. "+o.Unavailable)...)}
	}
	preview := o.preview
	preview.Refusal = byHand(r, sh, o)
	sections := []text.Section{
		section(rankVital, text.Danger.Paras(text.Join(indent, text.Danger.Of("! ")), o.Warning)...),
		tapered(rankVital, 2, rankReason, objections(preview)...),
		trailSection(preview.Trail),
		editSection(o, rankNeeded),
	}
	if len(sh.items) > 1 && len(o.edit) > 0 && (sh.items[0].Effect() == model.EffectNone || !o.Suggested) {
		sections = append(sections, section(rankChoices, text.Para{Lead: indent, Body: text.Muted.Sprintf("That is the first of %d.", len(sh.items))}))
	}
	return append(sections, section(rankConsequence, text.Muted.Paras(indent, o.Consequence)...))
}

// objections says what stands in the way of an edit, or comes with it.
func objections(preview export.Preview) []text.Para {
	lead := text.Join(text.Space(keyWidth), text.Caution.Of("! "))
	paras := text.Caution.Paras(lead, text.Shorten(preview.Caveat))
	if preview.Refusal != "" && preview.Refusal != noProgram {
		paras = append(text.Caution.Paras(lead, "By hand: "+text.Shorten(preview.Refusal)), paras...)
	}
	return paras
}

// trailSection shows a line for each hop if there is room, and otherwise the way on one line.
func trailSection(trail []model.Hop) text.Section {
	const head, tail = 40, 10
	var way []text.Line
	s := text.Section{Rank: rankChoices, RestRank: rankDetail}
	for i, hop := range trail {
		name, lead := text.Property.Of(text.Elide(hop.Text, head, tail)), text.Join(text.Space(keyWidth), text.Muted.Of("← "))
		if i == 0 {
			lead = text.Space(keyWidth)
		}
		way = append(way, name)
		place := hop.Position
		s.Paras = append(s.Paras, text.Para{Lead: lead, Body: joined(text.Space(2), name, text.Muted.Of(hop.Note)), Tail: text.Muted.Of(place.String())})
	}
	if len(trail) > 1 {
		s.Brief = []text.Para{{Lead: text.Space(keyWidth), Body: joined(text.Muted.Of(" ← "), way...)}}
	}
	return s
}

// otherSections shows a choice in one paragraph that starts with what matters most.
func otherSections(r *review, sh *sheet, o option) []text.Section {
	if o.Unavailable != "" {
		return []text.Section{aside(text.Para{Lead: text.Muted.Of("-").Fit(keyWidth), Body: text.Muted.Of(o.Label + ": " + o.Unavailable)})}
	}
	line := text.Para{Lead: keyOf(o), Body: text.Join(text.Plain.Of(o.Label), suggestedTag(sh, o))}
	if warning := cmp.Or(o.Warning, o.preview.Caveat); warning != "" && !o.needsValue() {
		line.Body = text.Join(line.Body, text.Caution.Of("  ! "+text.Shorten(warning)))
	} else if r.workspace.ProgramDir() != "" {
		line.Tail = whereTo(r, sh, o)
	}
	rest := o.preview
	if o.Warning == "" {
		rest.Caveat = ""
	}
	edit := editSection(o, rankOtherEdit)
	edit.Aside = o.Warning != "" || o.preview.Snippet
	return []text.Section{
		tapered(rankChoices, 1, rankDetail, line),
		aside(append(text.Muted.Paras(text.Space(keyWidth), o.Consequence), objections(rest)...)...),
		edit,
	}
}

func earlierLabel(o option) text.Line {
	why := text.Danger.Of("Disputed: ")
	if o.earlier == "stale" {
		why = text.Caution.Of("Stale, decided on another diff: ")
	}
	return text.Join(why, text.Plain.Of(o.Label), text.Muted.Of("  "+signature(o.Decision.Author, o.Decision.Time)))
}
