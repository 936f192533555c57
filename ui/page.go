package ui

import (
	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/ui/internal/text"
)

// page is a text that fills the body: the help, a question, a result.
type page struct {
	screen  *screen
	title   string
	failure bool
	pager   *text.Pager
	height  int
	answers keyGroup
}

// newPage returns a page that is only to be read.
func newPage(s *screen, title string, paras []text.Para) *page {
	return newQuestion(s, title, paras, keyGroup{"Reading a page", []binding{{"esc enter q ?", "back", "Go back", s.pop, nil}}})
}

func newQuestion(s *screen, title string, paras []text.Para, answers keyGroup) *page {
	return &page{screen: s, title: title, pager: text.NewPager(paras), answers: answers}
}

// newConfirmation returns a question whose yes is y.
func newConfirmation(s *screen, title string, paras []text.Para, yes func() tea.Cmd) *page {
	confirm := func() tea.Cmd {
		s.goHome(s.modes[0])
		return yes()
	}
	return newQuestion(s, title, paras, keyGroup{"Confirming", []binding{{"y", "yes", "Go ahead", confirm, nil}, cancelKey(s)}})
}

func (p *page) keys() []keyGroup {
	return []keyGroup{p.answers, movingKeys(p.pager.Scroll, p.height), anywhereKeys(p.screen)}
}

func (p *page) view(width, height int) (rows []text.Line, hint text.Line) {
	p.height = height - 1
	rows, above, below := p.pager.Window(min(width-2, maxTextWidth), p.height)
	title := text.Accent.Of(p.title)
	if p.failure {
		title = text.Danger.Of(p.title)
	}
	return indent(append([]text.Line{title.Clip(width - 2)}, rows...)), scrollHint(above, below)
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
