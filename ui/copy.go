package ui

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/internal/base/printable"
)

func (s *screen) copyDetail() tea.Cmd {
	item := s.board.Current()
	if w := item.Warning; w != nil && w.Command != "" {
		return s.copy(w.Command, "the command")
	} else if w != nil {
		return s.copy(w.Message, "the warning")
	}
	sh := s.sheet()
	if lead := sh.lead(); lead >= 0 {
		var added []string
		for _, line := range sh.options[lead].preview.Lines {
			if code, ok := strings.CutPrefix(line, "+"); ok {
				added = append(added, code)
			}
		}
		if len(added) > 0 {
			return s.copy(strings.Join(added, "\n"), "the edit")
		}
	}
	return s.copy(item.Finding.Properties[0].Live.String(), "the live value")
}

func (s *screen) copyAddress() tea.Cmd {
	switch item := s.board.Current(); {
	case s.home == modeState && s.walk().Current() != nil:
		return s.copy(s.walk().Current().Address, "the address")
	case s.home == modeFindings && item != nil && item.Resource != nil:
		return s.copy(item.Resource.Address, "the address")
	default:
		return s.refuse("There is no resource here.")
	}
}

// copy escapes control characters, as what is copied is bound to be pasted into a terminal.
func (s *screen) copy(content, what string) tea.Cmd {
	const most = 74_000 // terminals drop a sequence of more than 100,000 bytes
	if content = printable.Text(content); len(content) > most {
		return s.refuse("That is too long for the terminal's clipboard.")
	}
	s.say("Sent " + what + " to the terminal's clipboard.")
	return s.terminal.copy(content)
}
