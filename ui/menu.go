package ui

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

// menu is the mode that lists all choices of a row, with the highlighted one in full. Whatever is
// chosen or typed in it goes to the findings of its sheet, wherever the list may be.
type menu struct {
	findings *findings
	row      board.Row
	sheet    sheet // a copy, to which a typed value is added
	cursor   int
	reading  bool
	height   int
	pane     *text.Pane // nil when it must be laid out again
}

func newMenu(f *findings, sh *sheet, at int) *menu {
	m := &menu{findings: f, row: f.board.Current(), sheet: *sh}
	m.sheet.options = slices.Clone(sh.options)
	m.pointAt(at)
	return m
}

func (m *menu) keys() []keyGroup {
	s, o := m.findings.screen, m.sheet.options[m.cursor]
	needs := func(warned bool, why string) func() string {
		return func() string { return cmp.Or(o.Unavailable, unless(o.warned() == warned, why)) }
	}
	move := func(rows int) { m.pointAt(m.cursor + rows) }
	if m.reading {
		move = func(rows int) { m.content().Scroll(rows) }
	}
	return []keyGroup{{"Choosing", []binding{
		{"enter", "choose", "Make the highlighted choice", m.choose, needs(false, "This choice has a warning: y makes it anyway, esc goes back.")},
		{"y", "choose anyway", "Make it although it has a warning", m.choose, needs(true, "This choice has no warning: enter makes it.")},
		{"r", "next", "Highlight the next choice", plain(func() { m.pointAt((m.cursor + 1) % len(m.sheet.options)) }), nil},
		{"e", "editor", "Edit the value in $EDITOR", m.editValue, m.needsTypable},
		{"tab", "details", "Read the choice in full", plain(func() { m.reading = !m.reading }), nil},
		cancelKey(s),
	}}, movingKeys(move, m.height), anywhereKeys(s)}
}

func (m *menu) pointAt(i int) { m.cursor, m.pane = max(min(i, len(m.sheet.options)-1), 0), nil }

func (m *menu) choose() tea.Cmd {
	o := m.sheet.options[m.cursor]
	if o.needsValue() {
		return m.askValue()
	}
	m.findings.screen.pop()
	return m.findings.decide(&m.sheet, o)
}

func (m *menu) view(width, height int) (rows []text.Line, hint text.Line) {
	m.height = height
	rows, hint = paneRows(m.content(), m.reading, min(width-2, maxTextWidth), height)
	return indent(rows), hint
}

func (m *menu) content() *text.Pane {
	if m.pane != nil {
		return m.pane
	}
	r, o := m.findings.review, m.sheet.options[m.cursor]
	sections := []text.Section{tapered(rankVital, 1, rankConsequence, para(titleOf(m.row)))}
	for _, about := range aboutSections(r, m.row, &m.sheet) {
		about.Rank, about.RestRank = max(about.Rank, rankConsequence), max(about.RestRank, rankExtra)
		sections = append(sections, about)
	}
	for i, o := range m.sheet.options {
		rank, line := rankChoices, text.Para{Lead: text.Space(keyWidth), Body: m.label(o)}
		if i == m.cursor {
			rank, line = rankVital, text.Para{Lead: text.Accent.Of(">").Fit(keyWidth), Body: text.Join(line.Body, text.Space(1)).Selected(), Tail: whereTo(r, &m.sheet, o)}
		}
		sections = append(sections, tapered(rank, 1, rankDetail, line))
	}
	m.pane = text.NewPane(append(append(sections, section(rankReason, blank)), optionSections(r, &m.sheet, o)...))
	return m.pane
}

func (m *menu) label(o option) text.Line {
	label := text.Plain.Of(o.Label)
	if o.earlier != "" {
		label = earlierLabel(o)
	}
	switch {
	case o.Unavailable != "":
		return text.Muted.Of(label.String() + " (unavailable)")
	case o.warned():
		return text.Join(label, text.Caution.Of(" (warning)"))
	default:
		return text.Join(label, suggestedTag(&m.sheet, o))
	}
}

// offer puts the option of a typed value in front of the one for typing, and highlights it.
func (m *menu) offer(typed option) {
	m.sheet.options = slices.DeleteFunc(m.sheet.options, func(o option) bool { return o.is(model.SetValue) && !o.needsValue() })
	at := max(m.sheet.find(option.needsValue), 0)
	m.sheet.options = slices.Insert(m.sheet.options, at, typed)
	m.pointAt(at)
}
