package ui

import (
	"strconv"

	"example.com/settle/export"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

// keyWidth is the room for the key in front of a choice.
const keyWidth = 3

// choiceSections shows the decided or suggested choice in full, and the others as room allows.
func choiceSections(sh *sheet) []text.Section {
	var sections []text.Section
	for _, o := range sh.options {
		if o.earlier != "" {
			sections = append(sections, earlierSections(o)...)
		}
	}
	lead := sh.lead()
	switch decision := sh.key.decision; {
	case lead >= 0:
		sections = append(sections, leadSections(sh.options[lead], decision)...)
	case decision == nil:
		sections = append(sections, section(rankNeeded, para(text.Caution.Of("No choice is known to leave the cloud as it is."))))
	}
	sections = append(sections, section(rankExtra, blank))
	for i, o := range sh.options {
		if i != lead && o.earlier == "" {
			sections = append(sections, otherSections(o)...)
		}
	}
	return sections
}

func keyOf(o option) text.Line { return text.Accent.Of(o.Decision.Method.Verb()[:1]).Fit(keyWidth) }

func leadSections(o option, decision *model.Decision) []text.Section {
	head := text.Para{Lead: keyOf(o), Body: text.Join(text.Strong.Of(o.Label), text.Good.Of(" (suggested)"), place(o))}
	if decision != nil {
		by := text.Muted.Of("  " + signature(decision.Author, decision.Time))
		head = text.Para{Lead: text.Good.Of("✓").Fit(keyWidth), Body: text.Join(text.Strong.Of(o.Label), place(o), by)}
	}
	return append([]text.Section{tapered(rankVital, 1, rankConsequence, head)}, optionSections(o)...)
}

// optionSections holds all there is to know before an option is chosen.
func optionSections(o option) []text.Section {
	indent := text.Space(keyWidth)
	if o.Unavailable != "" {
		return []text.Section{section(rankVital, text.Caution.Paras(indent, "Unavailable. "+o.Unavailable)...)}
	}
	return []text.Section{
		section(rankVital, text.Danger.Paras(text.Join(indent, text.Danger.Of("! ")), o.Warning)...),
		section(rankConsequence, text.Muted.Paras(indent, o.Consequence)...),
		tapered(rankVital, 1, rankReason, objections(o.preview)...),
		editSection(o, rankNeeded),
	}
}

// objections says what stands in the way of an edit, or comes with it.
func objections(preview export.Preview) []text.Para {
	lead := text.Join(text.Space(keyWidth), text.Caution.Of("! "))
	paras := text.Caution.Paras(lead, preview.Caveat)
	if preview.Refusal != "" {
		paras = append(text.Caution.Paras(lead, "To be made by hand: "+preview.Refusal), paras...)
	}
	return paras
}

func place(o option) text.Line {
	switch at := o.preview.Place; {
	case at.File == "":
		return nil
	case at.Line == 0:
		return text.Muted.Of("  " + at.File)
	default:
		return text.Muted.Of("  " + at.File + ":" + strconv.Itoa(at.Line))
	}
}

// otherSections shows a choice in one paragraph that starts with what matters most.
func otherSections(o option) []text.Section {
	if o.Unavailable != "" {
		return []text.Section{section(rankUnavailable, text.Para{
			Lead: text.Muted.Of("-").Fit(keyWidth), Body: text.Muted.Of(o.Label + ": " + o.Unavailable),
		})}
	}
	body := text.Join(text.Plain.Of(o.Label), text.Muted.Of(" · "+o.Consequence))
	if o.Warning != "" {
		body = text.Join(text.Plain.Of(o.Label), text.Caution.Of("  ! "+o.Warning))
	}
	return []text.Section{
		tapered(rankChoices, 1, rankDetail, text.Para{Lead: keyOf(o), Body: body}),
		section(rankOtherEdit, objections(o.preview)...),
		editSection(o, rankOtherEdit),
	}
}

func earlierSections(o option) []text.Section {
	d := o.Decision
	return []text.Section{
		tapered(rankNeeded, 1, rankReason, para(earlierLabel(o))),
		section(rankReason, text.Plain.Paras(text.Join(text.Space(keyWidth), text.Accent.Of("* ")), text.Shorten(d.Note))...),
	}
}

func earlierLabel(o option) text.Line {
	label := o.Label
	if o.Decision.Method == model.SetValue {
		label = "write " + text.Elide(o.Decision.Value.String(), 30, 10)
	}
	why := text.Danger.Of("Disputed: ")
	if o.earlier == "stale" {
		why = text.Caution.Of("Stale, decided on another diff: ")
	}
	return text.Join(why, text.Plain.Of(label), text.Muted.Of("  "+signature(o.Decision.Author, o.Decision.Time)))
}

// menuSections lists every option on a line, and under them the highlighted one in full.
func (s *screen) menuSections(item *board.Item, sh *sheet) []text.Section {
	const glimpse = 2
	sections := []text.Section{
		classSection(item.Finding),
		tapered(rankConsequence, glimpse, rankExtra, sh.values...),
		section(rankLast, text.Plain.Paras(nil, item.Finding.Reason)...),
		section(rankSpace, blank),
	}
	for i, o := range sh.options {
		rank, lead, label := rankReason, text.Space(keyWidth), menuLabel(o)
		if i == s.menuCursor {
			rank, lead, label = rankVital, text.Accent.Of(">").Fit(keyWidth), text.Join(label, text.Space(1)).Selected()
		}
		sections = append(sections, tapered(rank, 1, rankDetail, text.Para{Lead: lead, Body: label}))
	}
	o := s.highlighted()
	sections = append(sections, section(rankSpace, blank))
	if at := place(o); len(at) > 0 {
		sections = append(sections, section(rankConsequence, text.Para{Lead: text.Space(keyWidth - 2), Body: at}))
	}
	return append(sections, optionSections(o)...)
}

func menuLabel(o option) text.Line {
	label := text.Plain.Of(o.Label)
	if o.earlier != "" {
		label = earlierLabel(o)
	}
	switch {
	case o.Unavailable != "":
		return text.Muted.Of(label.String() + " (unavailable)")
	case o.Warning != "":
		return text.Join(label, text.Caution.Of(" (warning)"))
	case o.Suggested:
		return text.Join(label, text.Good.Of(" (suggested)"))
	default:
		return label
	}
}
