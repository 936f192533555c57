package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/internal/base/secret"
	"example.com/settle/ui/internal/text"
)

// page is a text that fills the body: the help, a question, a result.
type page struct {
	title   string
	pager   *text.Pager
	failure bool
	yes     func() tea.Cmd // in modeConfirm
}

var blank text.Para

func para(parts ...text.Line) text.Para { return text.Para{Body: text.Join(parts...)} }

// prose makes a paragraph of each text, with a blank line between them.
func prose(texts ...string) []text.Para {
	var paras []text.Para
	for i, t := range texts {
		if i > 0 {
			paras = append(paras, blank)
		}
		paras = append(paras, text.Plain.Paras(nil, t)...)
	}
	return paras
}

func (s *screen) onPage() bool {
	shown := s.shownMode()
	return shown != modeFindings && shown != modeState && shown != modeMenu
}

// shownMode is the mode whose view fills the body. A prompt takes only the last lines.
func (s *screen) shownMode() mode {
	if s.mode == modePrompt {
		return s.prompt.over
	}
	return s.mode
}

func (s *screen) show(m mode, title string, paras []text.Para) tea.Cmd {
	s.mode, s.page = m, page{title: title, pager: text.NewPager(paras)}
	return nil
}

// ask shows a question whose yes is y.
func (s *screen) ask(title string, paras []text.Para, yes func() tea.Cmd) tea.Cmd {
	s.show(modeConfirm, title, paras)
	s.page.yes = yes
	return nil
}

func (s *screen) confirm() tea.Cmd {
	s.back()
	return s.page.yes()
}

// fail shows an error in full, with what follows from it.
func (s *screen) fail(title string, err error, then string) tea.Cmd {
	s.show(modePage, title, prose(text.Shorten(secret.Scrub(err.Error())), then))
	s.page.failure = true
	return nil
}
