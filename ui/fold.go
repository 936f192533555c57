package ui

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
	"example.com/settle/ui/internal/values"
)

// foldSummary says what applying does to a row of several findings, as they are in a snapshot.
func foldSummary(session *model.Session, row board.Row) []text.Section {
	resource, first := row.Item().In(session)
	sentence, _ := applying(resource, first)
	cause, _ := cutSentence(first.Reason)
	if row.Kind == board.StateOnly {
		sentence = applyingStateOnly(callOf(row.Items))
	} else {
		cause = ""
	}
	var notes []model.Note
	var warning string
	warnings := make(map[string]string, len(session.Warnings))
	for _, w := range session.Warnings {
		warnings[w.Address] = w.Message
	}
	guesses, replaced := 0, 0
	for _, item := range row.Items {
		resource, f := item.In(session)
		notes, warning = notesOn(notes, resource, f), cmp.Or(warning, warnings[resource.Address])
		if isGuess(item) {
			guesses++
		}
		if f.Effect == model.EffectNone && isReplaced(resource) {
			replaced++
		}
		if !strings.HasPrefix(f.Reason, cause) {
			cause = ""
		}
	}
	lead := effectRole(first.Effect).Of(sentence)
	if _, stays := first.Left(); !stays {
		lead = text.Muted.Of("Without the edit: " + sentence)
	}
	if guesses > 0 {
		lead = text.Join(lead, text.Caution.Sprintf(" For %d of them that is a guess.", guesses))
	}
	if replaced > 0 {
		lead = text.Join(lead, text.Caution.Sprintf(" For %d of them, the resource is being replaced anyway.", replaced))
	}
	return []text.Section{
		section(rankVital, para(lead)),
		tapered(rankNeeded, 2, rankDetail, text.Danger.Paras(text.Danger.Of("! "), text.Shorten(warning))...),
		tapered(rankReason, 2, rankDetail, text.Muted.Paras(nil, text.Shorten(cause))...),
		tapered(rankNeeded, 2, rankConsequence, memberParas(row.Items)...),
		markSection(noteParas(notes)),
	}
}

// memberParas lists the differences of several findings, each once, with the resources that have it.
func memberParas(items []*board.Item) []text.Para {
	const mostListed, mostNamed, valueWidth, widest = 100, 3, 30, 36
	type difference struct {
		title, change text.Line
		names         []string
		count         int
	}
	type identity struct {
		title string
		guess bool
		values.Brief
	}
	var list []*difference
	seen, unlisted, titleWidth := map[identity]*difference{}, 0, 0
	for _, item := range items {
		p := item.Finding.Properties[0]
		key := identity{shortTitle(item.Finding), isGuess(item), values.NewBrief(p.Live, p.Planned)}
		if seen[key] == nil && len(list) < mostListed {
			title := text.Property.Of(key.title)
			if key.guess {
				title = text.Join(title, text.Caution.Of(" (a guess)"))
			}
			seen[key] = &difference{title: title, change: key.Line(valueWidth)}
			list, titleWidth = append(list, seen[key]), max(titleWidth, min(title.Width(), widest))
		}
		if d := seen[key]; d == nil {
			unlisted++
		} else if d.count++; d.count <= mostNamed {
			d.names = append(d.names, shortName(item.Resource, false))
		}
	}
	paras := mapped(list, func(d *difference) text.Para {
		names := strings.Join(d.names, ", ")
		if d.count > mostNamed {
			names += fmt.Sprintf(" +%d", d.count-mostNamed)
		}
		return text.Para{Lead: text.Space(2), Body: text.Join(d.title.Fit(max(titleWidth, d.title.Width())+2), d.change), Tail: text.Muted.Of(names)}
	})
	if unlisted > 0 {
		paras = append(paras, para(text.Muted.Sprintf("  … and %d more", unlisted)))
	}
	return paras
}
