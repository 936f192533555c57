package ui

import (
	"errors"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
)

func (m *findings) askNote() tea.Cmd {
	items := m.board.Current().Items
	if items[0].Finding == nil {
		return m.noteResource()
	}
	return askNote(m.screen, "Note:", nameOfItems(items), items)
}

func (m *findings) noteResource() tea.Cmd { return askResourceNote(m.screen, m.resource()) }

const needsResource = "This row is not about one resource."

func askResourceNote(s *screen, resource *model.Resource) tea.Cmd {
	if resource == nil {
		return s.refuse(needsResource)
	}
	name := shortName(resource, false)
	return askNote(s, "Note on "+name+":", name, []*board.Item{s.review.board.Whole(resource)})
}

// askNote edits the note of one's own decision on one finding, and otherwise adds a note to each item.
func askNote(s *screen, label, subject string, items []*board.Item) tea.Cmd {
	decision, initial := items[0].Marks().Decision, ""
	own := len(items) == 1 && decision != nil && decision.Author == s.options.Author
	if own {
		initial = decision.Note
	}
	scrubbed := func(typed string) string { return secret.ScrubNote(s.review.scrub(typed)) }
	write := func(typed string, onDecision bool) tea.Cmd {
		note := model.Note{Author: s.options.Author, Time: s.options.Now(), Text: scrubbed(strings.TrimSpace(typed))}
		if note.Text == initial || note.Text == "" && !onDecision {
			return nil
		}
		step := &board.Step{Label: "the note on " + subject}
		for _, item := range items {
			marks := item.Marks()
			if onDecision {
				marks.Decision = s.findings.signed(*decision)
				marks.Decision.Note, marks.Dropped = note.Text, item.Finding.DroppedFor(marks.Decision)
			} else {
				marks.Notes = append(slices.Clip(marks.Notes), note)
			}
			step.Changes = append(step.Changes, board.Change{Item: item, Marks: marks})
		}
		s.say("Noted.")
		return s.keeper.do(step)
	}
	warned := ""
	return (&prompt{
		label: label,
		submit: func(typed string) (tea.Cmd, error) {
			// What is taken for a secret may be the author's words, which only they can put otherwise.
			if kept := scrubbed(typed); kept != typed && warned != typed {
				warned = typed
				return nil, errors.New("this may hold a secret. Reword it, or enter saves it as: " + kept)
			}
			return write(typed, own), nil
		},
		// An unfinished text replaces no note. The journal is written as the screen closes.
		rescue: func(typed string) { write(typed, false) },
	}).open(s, initial)
}
