package ui

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/internal/base/printable"
)

func (m *findings) copyDetail() tea.Cmd {
	switch w := m.board.Current().Item().Warning; {
	case w == nil:
		return m.sheets.then(m.copyEdit)()
	case w.Command != "":
		return copyText(m.screen, w.Command, "the command")
	default:
		return copyText(m.screen, w.Message, "the warning")
	}
}

func (m *findings) copyEdit(sh *sheet) tea.Cmd {
	var added []string
	if lead := sh.lead(); lead >= 0 {
		for _, line := range sh.options[lead].preview.Lines {
			if code, ok := strings.CutPrefix(line, "+"); ok {
				added = append(added, code)
			}
		}
	}
	if len(added) > 0 {
		return copyText(m.screen, strings.Join(added, "\n"), "the edit")
	}
	return copyText(m.screen, sh.items[0].Finding.Properties[0].Live.String(), "the live value")
}

func (m *findings) copyAddress() tea.Cmd {
	if resource := m.resource(); resource != nil {
		return copyText(m.screen, resource.Address, "the address")
	}
	return m.screen.refuse(needsResource)
}

func (m *stateWalk) copyAddress() tea.Cmd {
	if node := m.tree().Current(); node != nil {
		return copyText(m.screen, node.Address, "the address")
	}
	return m.screen.refuse(needsResource)
}

// copyText escapes control characters, as what is copied is bound to be pasted into a terminal.
func copyText(s *screen, content, what string) tea.Cmd {
	const most = 74_000 // terminals drop a sequence of more than 100,000 bytes
	if content = printable.Text(content); len(content) > most {
		return s.refuse("That is too long for the terminal's clipboard.")
	}
	s.say("Sent " + what + " to the terminal's clipboard.")
	return s.terminal.copy(content)
}
