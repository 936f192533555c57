package ui

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

// The ranks of a pane's parts, from what is always shown to what goes first when room is short.
const (
	rankVital = iota
	rankNeeded
	rankReason
	rankConsequence
	rankChoices
	rankSpace
	rankDetail
	rankExtra
	rankUnavailable
	rankOtherEdit
	rankLast
)

func section(rank int, paras ...text.Para) text.Section {
	return text.Section{Paras: paras, Rank: rank}
}

// tapered is a section of which only the first rows have the first rank.
func tapered(rank, keep, restRank int, paras ...text.Para) text.Section {
	return text.Section{Paras: paras, Rank: rank, Keep: keep, RestRank: restRank}
}

// pane returns the detail pane, laid out anew if what it shows has changed.
func (s *screen) pane() *text.Pane {
	key := paneKey{menuCursor: -1, titled: !s.layout().divided()}
	if s.home == modeState {
		key.node = s.walk().Current()
	} else {
		key.sheetKey, key.sheet = s.sheetKey(), s.sheetIfReady()
	}
	if key.item != nil && key.item.Finding != nil {
		key.notes = len(key.item.Finding.Notes)
	}
	if s.shownMode() == modeMenu {
		key.menuCursor = s.menuCursor
	}
	if s.detail.pane == nil || key != s.detail.paneKey {
		var sections []text.Section
		if key.titled {
			sections = append(sections, tapered(rankVital, 1, rankConsequence, para(s.title())))
		}
		s.detail.pane, s.detail.paneKey = text.NewPane(append(sections, s.sections(key)...)), key
	}
	return s.detail.pane
}

// title names what the detail pane is about.
func (s *screen) title() text.Line {
	switch item := s.board.Current(); {
	case s.listLength() == 0:
		return nil
	case s.home == modeState:
		return text.Strong.Of(s.walk().Current().Address)
	case item.Finding != nil:
		return text.Join(text.Plain.Of(board.ResourceName(item.Resource)+"  "), text.Strong.Of(item.Finding.Title()))
	case item.Resource != nil:
		return text.Join(text.Danger.Of("Warning  "), text.Plain.Of(board.ResourceName(item.Resource)))
	default:
		return text.Danger.Of(strings.TrimSpace("Warning  " + item.Warning.Address))
	}
}

func (s *screen) sections(key paneKey) []text.Section {
	switch {
	case key.node != nil:
		return s.nodeSections(key.node)
	case key.item == nil:
		return nil
	case key.item.Finding == nil:
		return warningSections(key.item.Warning)
	case key.menuCursor >= 0:
		return s.menuSections(key.item, s.sheet())
	default:
		return s.findingSections(key.item, key.sheet)
	}
}

func (s *screen) findingSections(item *board.Item, sh *sheet) []text.Section {
	sections := []text.Section{classSection(item.Finding)}
	f := item.Finding
	if s.awaitsLargeSheet() {
		sections = append(sections, section(rankVital, text.Plain.Paras(nil, f.Reason)...), section(rankVital, para(text.Muted.Of(preparingLarge))))
	}
	if sh == nil {
		return sections
	}
	const glimpse = 2
	first := min(len(sh.values), glimpse)
	sections = append(sections,
		section(rankExtra, blank),
		tapered(rankVital, glimpse, rankDetail, sh.values[:first]...),
		tapered(rankConsequence, 2*glimpse, rankDetail, sh.values[first:]...),
		section(rankExtra, blank),
		tapered(rankVital, 1, rankReason, text.Plain.Paras(nil, f.Reason)...),
	)
	sections = append(sections, s.resourceSections(item)...)
	sections = append(sections, s.markSections(f)...)
	sections = append(sections, section(rankSpace, blank))
	return append(sections, choiceSections(sh)...)
}

func classSection(f *model.Finding) text.Section {
	class := text.Join(
		text.Muted.Of(board.ClassName(f.Class)+" · "),
		effectRole(f.Effect).Of(effectPhrase(f.Effect)),
	)
	switch f.Evidence {
	case model.EvidenceGuess:
		class = text.Join(class, text.Muted.Of(" · "), text.Caution.Of("a guess"))
	case model.EvidenceRules:
		class = text.Join(class, text.Muted.Of(" · by a team rule"))
	}
	return section(rankConsequence, para(class))
}

func effectPhrase(effect model.Effect) string {
	switch effect {
	case model.EffectNone:
		return "changes only the state"
	case model.EffectReplace:
		return "replaces the resource"
	case model.EffectBlocks:
		return "blocks the run"
	default:
		return "updates the live resource"
	}
}

// resourceSections holds what is true of the finding's resource as a whole.
func (s *screen) resourceSections(item *board.Item) []text.Section {
	var remarks []text.Para
	for _, warning := range s.board.WarningsAbout(item.Resource) {
		remarks = append(remarks, text.Danger.Paras(text.Danger.Of("! "), text.Shorten(warning.Warning.Message))...)
	}
	for _, remark := range item.Resource.Remarks {
		remarks = append(remarks, text.Caution.Paras(text.Caution.Of("! "), remark)...)
	}
	sections := []text.Section{tapered(rankReason, 3, rankDetail, remarks...)}
	if names := item.Resource.KnockOn; len(names) > 0 {
		cause := "its other changes"
		if item.Resource.Action == model.ActionReplace {
			cause = "the replacement"
		}
		folded := text.Muted.Sprintf("Knock-on (%d), only because of %s: %s", len(names), cause, strings.Join(names, ", "))
		sections = append(sections, tapered(rankChoices, 1, rankLast, para(folded)))
	}
	return sections
}

// markSections holds what reviewers and verification have said of a finding.
func (s *screen) markSections(f *model.Finding) []text.Section {
	var paras []text.Para
	if outcome := s.outcomeOf(f); outcome != 0 {
		paras = append(paras, para(outcome.phrase()))
	}
	for _, note := range f.Notes {
		paras = append(paras, noteParas(nil, note.Author, note.Time, note.Text)...)
	}
	if d := f.Decision; d != nil && d.Note != "" {
		paras = append(paras, noteParas(nil, d.Author, d.Time, d.Note)...)
	}
	return []text.Section{tapered(rankReason, 3, rankDetail, paras...)}
}

func noteParas(lead text.Line, author string, at time.Time, note string) []text.Para {
	paras := text.Plain.Paras(text.Join(lead, text.Accent.Of("* ")), text.Shorten(note))
	if last := len(paras) - 1; last >= 0 {
		paras[last].Body = text.Join(paras[last].Body, text.Muted.Of("  "+signature(author, at)))
	}
	return paras
}

func signature(author string, at time.Time) string {
	parts := []string{author}
	if !at.IsZero() {
		parts = append(parts, at.Local().Format("2006-01-02 15:04"))
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}

func warningSections(w *model.Warning) []text.Section {
	sections := []text.Section{
		section(rankSpace, blank),
		tapered(rankVital, 2, rankReason, text.Plain.Paras(nil, text.Shorten(w.Message))...),
	}
	if w.Effect != model.EffectNone {
		counted := fmt.Sprintf("The header counts this under %q, the worst that it may hide.", w.Effect)
		sections = append(sections, section(rankConsequence, para(text.Muted.Of(counted))))
	}
	if w.Command != "" {
		sections = append(sections,
			section(rankSpace, blank),
			section(rankNeeded, para(text.Muted.Of("For a better input, run this ("), text.Accent.Of("y"), text.Muted.Of(" copies it):"))),
			section(rankNeeded, text.Strong.Paras(text.Space(2), w.Command)...),
		)
	}
	return sections
}
