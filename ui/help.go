package ui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/ui/internal/text"
)

// footer lists the keys that work now, as many as fit. The last one, which is the way to the help
// or the way out, always stays.
func footer(m mode, width int) text.Line {
	var hints []text.Line
	for _, b := range bindingsIn(m) {
		if b.label != "" && b.whyNot() == "" {
			hints = append(hints, text.Join(text.Space(1), text.Accent.Of(b.names()[0]), text.Plain.Of(" "+b.label+" ")))
		}
	}
	for len(hints) > 1 && text.Join(hints...).Width() > width {
		hints = slices.Delete(hints, len(hints)-2, len(hints)-1)
	}
	return text.Join(hints...)
}

var legend = [][2]string{
	{"replace", "Applying destroys the resource and creates it again"},
	{"blocks", "Validation, the import or the apply fails"},
	{"update", "Applying changes the live resource"},
	{"state only", "Applying changes nothing in the cloud"},
	{"resends", "Applying sends a write that repeats the live values"},
	{"?", "After an effect: it is a guess, or holds only as far as known"},
	{"✓", "Decided, and the cloud stays as it is"},
	{"!", "Decided, and it still touches the cloud or fails the run"},
	{"by hand", "Decided, but settle cannot make the edit: it is left to you"},
	{"not needed", "The decision on another finding of the resource ends this one"},
	{"*", "After a name: it has a note"},
	{"like findings", "Undecided, listed, and of the same class and effect"},
	{"filter words", "Parts of an address, property, class or effect; undecided, decided, accepted, suppressed, " +
		"rewritten, by-hand, stale, disputed, noted, guess; !word for the opposite"},
}

func showHelp(s *screen) tea.Cmd {
	const column = 15
	entry := func(term, meaning string) text.Para {
		lead := text.Accent.Of("  " + term + " ")
		return text.Para{Lead: lead.Fit(max(column+2, lead.Width())), Body: text.Plain.Of(meaning)}
	}
	var paras []text.Para
	for _, group := range s.top().keys() {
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
	return s.push(newPage(s, "Help", paras))
}
