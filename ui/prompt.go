package ui

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/ui/internal/text"
)

// prompt is a line being typed, under the view of the mode that asked for it.
type prompt struct {
	screen  *screen
	over    mode
	label   string
	input   textinput.Model
	changed func(typed string)         // may be nil
	toEdit  func(typed string) tea.Cmd // goes on in the editor; may be nil
	rescue  func(typed string)         // keeps the text if the screen ends before it is finished; may be nil
	// submit may refuse the text, which then stays to be corrected.
	submit func(typed string) (tea.Cmd, error)
}

func (p *prompt) open(s *screen, initial string) tea.Cmd {
	p.screen, p.over, p.input = s, s.top(), textinput.New()
	p.input.KeyMap.Paste.SetEnabled(false) // the terminal pastes; this would run a clipboard program
	p.input.Cursor.SetMode(cursor.CursorStatic)
	p.input.SetValue(initial)
	p.input.Focus()
	return s.push(p)
}

func (p *prompt) keys() []keyGroup {
	needsValue := func() string { return unless(p.toEdit != nil, "Only a value can be edited in $EDITOR.") }
	return []keyGroup{{"Typing", []binding{
		{"enter", "done", "Finish", p.finish, nil},
		{"ctrl+o", "editor", "Go on with a value in $EDITOR", p.goToEditor, needsValue},
		{"esc", "cancel", "Cancel", p.cancel, nil},
	}}, anywhereKeys(p.screen)}
}

func (p *prompt) edit(key tea.KeyMsg) {
	before := p.input.Value()
	p.input, _ = p.input.Update(key) // its commands only blink and paste
	if typed := p.input.Value(); typed != before && p.changed != nil {
		p.changed(typed)
	}
}

func (p *prompt) finish() tea.Cmd {
	p.screen.pop()
	cmd, err := p.submit(p.input.Value())
	if err != nil {
		p.screen.push(p)
		return p.screen.refuse(sentence(err))
	}
	return cmd
}

func (p *prompt) goToEditor() tea.Cmd {
	p.screen.pop()
	return p.toEdit(p.input.Value())
}

func (p *prompt) cancel() tea.Cmd {
	if p.changed != nil {
		p.changed("")
	}
	return p.screen.pop()
}

// view draws the line scrolled so that the caret is in sight.
func (p *prompt) view(width, height int) (rows []text.Line, hint text.Line) {
	runes, at := []rune(p.input.Value()+" "), p.input.Position()
	label := text.Accent.Of(" " + p.label + " ").ClipMiddle(width / 2)
	room := width - label.Width() - 1
	before := text.Plain.Of(string(runes[max(at-2*width, 0):at]))
	after := text.Plain.Of(string(runes[at+1 : min(at+2*width, len(runes))]))
	line := text.Join(label, text.Join(before, text.Caret.Of(string(runes[at]))).ClipStart(room), after).Clip(width)
	rows, _ = p.over.view(width, height-2)
	return append(pad(rows, height-2), rule(nil, nil, width), line), nil
}

func askFilter(s *screen, initial string, set func(string)) tea.Cmd {
	return (&prompt{label: "/", changed: set, submit: func(string) (tea.Cmd, error) { return nil, nil }}).open(s, initial)
}

func askPath(s *screen, label, initial string, then func(path string) tea.Cmd) tea.Cmd {
	return (&prompt{label: label, submit: func(typed string) (tea.Cmd, error) {
		path := strings.TrimSpace(typed)
		if path == "" {
			return nil, errors.New("type a name, or esc to cancel")
		}
		if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
			path = filepath.Join(home, path[2:])
		}
		return then(path), nil
	}}).open(s, initial)
}
