package ui

import (
	"fmt"
	"slices"
	"strings"

	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

// detailKey is what the details were laid out for.
type detailKey struct {
	sheetKey
	sheet   *sheet
	repaint int
}

func (m *findings) pane() *text.Pane {
	sh := m.sheets.shown()
	return m.details.get(detailKey{m.sheets.key(), sh, m.review.repaint}, func() []text.Section {
		switch row := m.board.Current(); {
		case row.Item() == nil:
			return nil
		case row.Item().Finding == nil:
			return warningSections(row.Item())
		default:
			return slices.Concat(aboutSections(m.review, row, sh), choiceSections(m.review, sh), evidenceSections(row))
		}
	})
}

func (m *findings) title() text.Line { return titleOf(m.board.Current()) }

func titleOf(row board.Row) text.Line {
	switch item := row.Item(); {
	case item == nil:
		return nil
	case row.Kind == board.StateOnly:
		return text.Strong.Sprintf("%d findings that change only the state", len(row.Items))
	case row.Kind == board.OneEdit:
		return text.Strong.Sprintf("%d findings that one edit settles", len(row.Items))
	case item.Finding != nil:
		return text.Join(text.Plain.Of(longName(item.Resource)+"  "), text.Strong.Of(item.Finding.Title()))
	case item.Resource != nil:
		return text.Join(text.Danger.Of("Warning  "), text.Plain.Of(board.ResourceName(item.Resource)))
	default:
		return text.Danger.Of(strings.TrimSpace("Warning  " + item.Warning.Address))
	}
}

// aboutSections says what applying does to a row, with its values and what people have said of it. sh may be nil.
func aboutSections(r *review, row board.Row, sh *sheet) []text.Section {
	var values []text.Para
	switch {
	case row.Folds() && sh == nil:
		return nil
	case row.Folds():
		return append(slices.Clip(sh.summary), section(rankSpace, blank))
	case sh != nil:
		values = sh.values
	}
	item := row.Item()
	marks := noteParas(notesOn(nil, item.Resource, item.Finding))
	if outcome := r.outcomeOf(row.Items); outcome != 0 {
		marks = slices.Insert(marks, 0, para(outcome.phrase()))
	}
	return append(slices.Concat(findingSections(item, values), resourceSections(r.board, item)), markSection(marks), section(rankSpace, blank))
}

func findingSections(item *board.Item, values []text.Para) []text.Section {
	f := item.Finding
	cause, rest := cutSentence(text.Shorten(strings.Replace(f.Reason, " (This is a guess.)", "", 1)))
	if aboutWhole(f) {
		return []text.Section{
			section(rankVital, effectRole(f.Effect).Paras(nil, cause)...),
			tapered(rankNeeded, 2, rankDetail, text.Plain.Paras(nil, rest)...),
		}
	}
	sentence, hasValues := applying(item.Resource, f)
	lead := effectRole(f.Effect).Of(sentence)
	if item.Progress() == board.Done && f.Decision.Method != model.Accept {
		lead = text.Muted.Of("Without the edit: " + sentence)
	}
	if isGuess(item) {
		lead = text.Join(lead, text.Caution.Of(" This is a guess."))
	}
	if hasValues {
		if f.Properties[0].Origin == model.OriginProvider {
			lead = text.Join(lead, text.Muted.Of(" The program leaves it out."))
		}
		return []text.Section{section(rankVital, para(lead)), aside(values...), aside(text.Muted.Paras(nil, cause+" "+rest)...)}
	}
	sections := []text.Section{section(rankVital, para(lead))}
	more := aside(text.Muted.Paras(nil, rest)...)
	if (f.Effect != model.EffectNone || isGuess(item)) && !strings.HasPrefix(rest, "(") { // which only names the source
		more = text.Section{Paras: more.Paras, Rank: rankExtra, Indivisible: true}
	}
	return append(sections,
		tapered(rankReason, 2, rankDetail, text.Muted.Paras(nil, cause)...), more,
		tapered(rankNeeded, 3, rankConsequence, values...),
	)
}

// resourceSections holds what is true of a finding's resource as a whole.
func resourceSections(b *board.Board, item *board.Item) []text.Section {
	remarks := tapered(rankReason, 2, rankDetail, remarkParas(b, item.Resource)...)
	beside := item.Effect() == model.EffectNone || item.Resource.Action == model.ActionReplace && item.Effect() != model.EffectReplace
	remarks.Aside = beside && len(b.WarningsAbout(item.Resource)) == 0
	sections := []text.Section{remarks}
	if names := item.Resource.KnockOn; len(names) > 0 {
		cause := "its other changes"
		if item.Resource.Action == model.ActionReplace {
			cause = "the replacement"
		}
		sections = append(sections, aside(para(text.Muted.Sprintf("These differ only because of %s: %s", cause, strings.Join(names, ", ")))))
	}
	return sections
}

func remarkParas(b *board.Board, resource *model.Resource) []text.Para {
	var paras []text.Para
	for _, warning := range b.WarningsAbout(resource) {
		paras = append(paras, text.Danger.Paras(text.Danger.Of("! "), text.Shorten(warning.Warning.Message))...)
	}
	for _, remark := range resource.Remarks {
		paras = append(paras, text.Caution.Paras(text.Caution.Of("! "), text.Shorten(remark))...)
	}
	return paras
}

// markSection holds what people and a verification have said.
func markSection(marks []text.Para) text.Section { return tapered(rankNeeded, 2, rankReason, marks...) }

// notesOn appends to notes those of a finding and its resource that it lacks.
func notesOn(notes []model.Note, resource *model.Resource, f *model.Finding) []model.Note {
	const most = 100
	more := slices.Concat(resource.Notes, f.Notes)
	if d := f.Decision; d != nil && d.Note != "" {
		more = append(more, model.Note{Author: d.Author, Time: d.Time, Text: d.Note})
	}
	for _, note := range more {
		if len(notes) < most && !slices.ContainsFunc(notes, note.Same) {
			notes = append(notes, note)
		}
	}
	return notes
}

func noteParas(notes []model.Note) []text.Para {
	var paras []text.Para
	for _, note := range notes {
		lines := text.Plain.Paras(text.Accent.Of("* "), text.Shorten(note.Text))
		if len(lines) > 0 {
			lines[len(lines)-1].Tail = text.Muted.Of(signature(note.Author, note.Time))
		}
		paras = append(paras, lines...)
	}
	return paras
}

func evidenceSections(row board.Row) []text.Section {
	f := row.Item().Finding
	if row.Folds() {
		return []text.Section{aside(blank, para(keyHint("l", "unfolds the row: each finding has its own evidence and choices")))}
	}
	paras := []text.Para{blank}
	if resource := row.Item().Resource; resource.Address != longName(resource) {
		paras = append(paras, para(text.Muted.Of(text.Shorten(resource.Address))))
	}
	if f.Issue == nil {
		paras = append(paras, para(text.Muted.Of(board.ClassName(f.Class)+", "+evidencePhrase(f.Evidence)+".")))
	} else if len(f.Issue.Related) > 0 {
		paras = slices.Concat(paras, []text.Para{para(text.Accent.Of("Also concerns"))}, addressParas(f.Issue.Related))
	}
	return []text.Section{aside(paras...)}
}

func warningSections(item *board.Item) []text.Section {
	w := item.Warning
	sections := []text.Section{tapered(rankVital, 2, rankReason, text.Plain.Paras(nil, text.Shorten(w.Message))...)}
	if w.Effect != model.EffectNone {
		worst := fmt.Sprintf("At worst this stands for: %s. No decision here ends it.", w.Effect)
		sections = append(sections, section(rankConsequence, para(text.Muted.Of(worst))))
	}
	if item.Resource != nil {
		sections = append(sections, section(rankReason, noteParas(item.Resource.Notes)...))
	}
	if w.Command != "" {
		sections = append(sections,
			section(rankSpace, blank),
			section(rankNeeded, para(text.Muted.Of("For a better input, run this ("), keyHint("y", "copies it):"))),
			section(rankNeeded, text.Strong.Paras(text.Space(2), w.Command)...),
		)
	}
	return sections
}
