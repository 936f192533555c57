package ui

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/export"
	"example.com/settle/internal/base/charset"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
)

// draft is an edited value that was refused, kept so that the work is not lost.
type draft struct {
	item            *board.Item
	text, extension string
}

func (m *findings) editValue(sh *sheet) tea.Cmd {
	menu := newMenu(m, sh, sh.find(option.needsValue))
	if why := menu.needsTypable(); why != "" {
		return m.screen.refuse(why)
	}
	return menu.editValue()
}

func (m *menu) needsTypable() string {
	switch i := m.sheet.find(func(o option) bool { return o.is(model.SetValue) && o.needsValue() }); {
	case m.row.Folds():
		return needsOne
	case i < 0:
		return "No value can be typed for this finding."
	default:
		return m.sheet.options[i].Unavailable
	}
}

func (m *menu) askValue() tea.Cmd {
	const longest = 2000 // more is no work for one line
	initial := oneLineText(m.valueToEdit())
	if len(initial) > longest {
		return m.editValue()
	}
	toEdit := func(typed string) tea.Cmd { return m.editText(typed, ".txt") }
	return (&prompt{label: "Value:", submit: m.takeValue, toEdit: toEdit}).open(m.findings.screen, initial)
}

// valueToEdit is the value last typed for the finding, or else the best one to start from.
func (m *menu) valueToEdit() model.Value {
	if i := m.sheet.find(func(o option) bool { return o.Decision.Method == model.SetValue && !o.needsValue() }); i >= 0 {
		return m.sheet.options[i].Decision.Value
	}
	p := m.sheet.items[0].Finding.Properties[0]
	for _, v := range []model.Value{p.Live, p.Planned} {
		if v.Known() && !v.Unset() {
			return v
		}
	}
	return model.Value{}
}

// takeValue checks a typed value, and shows its edit in the menu to be confirmed.
func (m *menu) takeValue(typed string) (tea.Cmd, error) {
	if m.findings.review.scrub(typed) != typed {
		return nil, errors.New("that looks like a secret, which settle does not write into code or reviews")
	}
	s, item, bench := m.findings.screen, m.sheet.items[0], m.findings.review.bench()
	value, err := export.ParseValue(item.Finding, typed)
	if err != nil {
		return nil, err
	}
	return s.tasks.busy("Working out the edit", func(context.Context) done {
		b := bench()
		resource, finding := item.In(b.session)
		o := option{Choice: b.workspace.Weigh(resource, finding, model.Decision{Method: model.SetValue, Value: value})}
		o.Label = labelOf(finding, o.Choice)
		b.try(&o, item)
		return func() tea.Cmd {
			m.offer(o)
			return s.show(m)
		}
	}), nil
}

func (m *menu) editValue() tea.Cmd {
	if d := m.findings.draft; d.item == m.sheet.items[0] {
		return m.editText(d.text, d.extension)
	}
	return m.editText(editableText(m.valueToEdit()))
}

func (m *menu) editText(content, extension string) tea.Cmd {
	s := m.findings.screen
	var file string
	return s.attempt("Opening the editor", func() error {
		dir, err := os.MkdirTemp("", "settle-value-")
		if err != nil {
			return err
		}
		s.keeper.scratch, file = dir, filepath.Join(dir, "value"+extension)
		return os.WriteFile(file, []byte(content), 0o600)
	}, func() tea.Cmd {
		return inEditor(s, file, 0, func(editorErr error) tea.Cmd {
			saved, readErr := os.ReadFile(file)
			edited := string(charset.Decode(saved))
			err := errors.Join(editorErr, readErr, s.keeper.removeScratch())
			switch {
			case err == nil:
				return m.takeEdited(content, edited, extension)
			case readErr == nil && edited != content:
				m.findings.draft = draft{m.sheet.items[0], edited, extension}
				return s.refuse(sentence(err) + " Press e to go on with what you saved.")
			default:
				return s.refuse(sentence(err))
			}
		})
	})
}

func (m *menu) takeEdited(before, edited, extension string) tea.Cmd {
	if !strings.Contains(before, "\r") && strings.Count(edited, "\n") == strings.Count(edited, "\r\n") { // the editor's own line ends
		edited = strings.ReplaceAll(edited, "\r\n", "\n")
	}
	if !strings.HasSuffix(before, "\n") { // editors end the last line
		edited = strings.TrimSuffix(strings.TrimSuffix(edited, "\n"), "\r")
	}
	cmd, err := m.takeValue(edited)
	if m.findings.draft = (draft{}); err != nil {
		m.findings.draft = draft{m.sheet.items[0], edited, extension}
		return m.findings.screen.refuse(sentence(err) + " Press e to correct it.")
	}
	return cmd
}

// oneLineText spells a value so that export.ParseValue reads it back.
func oneLineText(v model.Value) string {
	if s := v.Text(); v.Kind() == model.String && !strings.HasPrefix(strings.TrimSpace(s), `"`) && !strings.ContainsFunc(s, unicode.IsControl) {
		return s
	}
	spelled, _ := v.JSON() // empty for an absent value
	return spelled
}

// editableText spells a value over several lines, so that export.ParseValue reads it back.
func editableText(v model.Value) (content, extension string) {
	if v.Kind() == model.String && !strings.HasPrefix(strings.TrimSpace(v.Text()), `"`) {
		return v.Text(), ".txt"
	}
	compact, _ := v.JSON() // empty for an absent value
	var indented bytes.Buffer
	if json.Indent(&indented, []byte(compact), "", "  ") != nil {
		return compact, ".txt"
	}
	return indented.String(), ".json"
}
