package ui

import (
	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/ui/internal/text"
)

// prompt is a line being typed in place of the status line.
type prompt struct {
	label    string
	input    textinput.Model
	over     mode // stays in view, and is gone back to
	forValue bool
	changed  func(typed string) // may be nil
	// submit may refuse the text, which then stays to be corrected.
	submit func(typed string) (tea.Cmd, error)
}

func (s *screen) askText(p prompt, initial string) tea.Cmd {
	p.over, p.input = s.mode, textinput.New()
	p.input.KeyMap.Paste.SetEnabled(false) // the terminal pastes; this would run a clipboard program
	p.input.Cursor.SetMode(cursor.CursorStatic)
	p.input.SetValue(initial)
	p.input.Focus()
	s.mode, s.prompt = modePrompt, p
	return nil
}

func (s *screen) edit(key tea.KeyMsg) tea.Cmd {
	before := s.prompt.input.Value()
	s.prompt.input, _ = s.prompt.input.Update(key) // its commands only blink and paste
	if typed := s.prompt.input.Value(); typed != before && s.prompt.changed != nil {
		s.prompt.changed(typed)
	}
	return nil
}

func (s *screen) submit() tea.Cmd {
	s.mode = s.prompt.over
	cmd, err := s.prompt.submit(s.prompt.input.Value())
	if err != nil {
		s.mode = modePrompt
		return s.refuse(sentence(err))
	}
	return cmd
}

func (s *screen) cancelPrompt() tea.Cmd {
	if s.mode = s.prompt.over; s.prompt.changed != nil {
		s.prompt.changed("")
	}
	return nil
}

// view draws the line, scrolled so that the caret is in sight.
func (p prompt) view(width int) text.Line {
	runes, at := []rune(p.input.Value()+" "), p.input.Position()
	label := text.Accent.Of(" " + p.label + " ").ClipMiddle(width / 2)
	room := width - label.Width() - 1
	before := text.Plain.Of(string(runes[max(at-2*width, 0):at]))
	after := text.Plain.Of(string(runes[at+1 : min(at+2*width, len(runes))]))
	return text.Join(label, text.Join(before, text.Caret.Of(string(runes[at]))).ClipStart(room), after).Clip(width)
}

func (s *screen) askFilter() tea.Cmd {
	s.reading = false
	return s.askText(prompt{
		label:   "/",
		changed: s.list().SetFilter,
		submit:  func(string) (tea.Cmd, error) { return nil, nil },
	}, s.list().Filter())
}
