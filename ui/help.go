package ui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/ui/internal/text"
)

// footer lists the keys that work now, as many as fit. The last one, which is the way to the help
// or the way out, always stays.
func (s *screen) footer() text.Line {
	var hints []text.Line
	for _, b := range bindingsIn(s.mode) {
		if b.label != "" && b.whyNot(s) == "" {
			hints = append(hints, text.Join(text.Space(1), text.Accent.Of(b.names()[0]), text.Plain.Of(" "+s.labelOf(b)+" ")))
		}
	}
	for len(hints) > 1 && text.Join(hints...).Width() > s.width {
		hints = slices.Delete(hints, len(hints)-2, len(hints)-1)
	}
	return text.Join(hints...)
}

// labelOf adapts the label of the one key whose work depends on the row.
func (s *screen) labelOf(b binding) string {
	if s.mode != modeFindings || b.keys != "enter" {
		return b.label
	}
	switch f := s.board.Current().Finding; {
	case f == nil || f.Decision != nil:
		return "next"
	case f.Stale != nil || len(f.Disputed) > 0:
		return "choose"
	default:
		return b.label
	}
}

var legend = [][2]string{
	{"replace", "Applying destroys the resource and makes it again"},
	{"blocks", "Validation or the import fails"},
	{"update", "Applying modifies the live resource"},
	{"state only", "Applying changes nothing in the cloud"},
	{"?", "After an effect: it is a guess"},
	{"*", "After a property: it has a note"},
	{"like findings", "Undecided, listed, and of the same class and effect"},
	{"filter words", "Parts of an address, property, class or effect; undecided, decided, accepted, suppressed, " +
		"rewritten, stale, disputed, noted, guess; !word for the opposite"},
}

func (s *screen) showHelp() tea.Cmd {
	const column = 15
	entry := func(term, meaning string) text.Para {
		lead := text.Accent.Of("  " + term + " ")
		return text.Para{Lead: lead.Fit(max(column+2, lead.Width())), Body: text.Plain.Of(meaning)}
	}
	var paras []text.Para
	for _, group := range keyTable() {
		if !slices.Contains(group.modes, s.home) {
			continue
		}
		paras = append(paras, para(text.Strong.Of(group.title)))
		for _, b := range group.bindings {
			names := b.names()
			paras = append(paras, entry(strings.Join(names[:min(len(names), 2)], " "), b.help))
		}
		paras = append(paras, blank)
	}
	paras = append(paras, para(text.Strong.Of("Words and signs")))
	for _, term := range legend {
		paras = append(paras, entry(term[0], term[1]))
	}
	return s.show(modePage, "Help", paras)
}
