package ui

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

const (
	minWidth, minHeight = 30, 10
	// sideBySideWidth is the width from which the details stand beside the list rather than under it.
	sideBySideWidth = 120
	// maxTextWidth keeps prose readable on a very wide terminal.
	maxTextWidth = 140
)

// layout is the sizes of the panes.
type layout struct {
	body                      int // rows between the two rules
	sideBySide                bool
	listWidth, listHeight     int
	detailWidth, detailHeight int
}

func (s *screen) layout() layout {
	l := layout{body: s.height - 3 - len(s.statusRows(nil))}
	if s.width >= sideBySideWidth {
		l.sideBySide, l.listHeight, l.detailHeight = true, l.body, l.body
		l.listWidth = min(max(s.columns.wanted(), s.width/3), s.width*9/20)
		l.detailWidth = min(s.width-l.listWidth-3, maxTextWidth)
		return l
	}
	l.listWidth, l.detailWidth = s.width, s.width-2
	if !s.reading && s.shownMode() != modeMenu {
		l.listHeight = min(max(l.body*3/10, 3), max(s.listLength(), 1))
	}
	l.detailHeight = l.body - l.listHeight - min(l.listHeight, 1)
	return l
}

// divided reports whether a rule lies between the list and the details.
func (l layout) divided() bool { return !l.sideBySide && l.listHeight > 0 }

func (s *screen) listLength() int {
	if s.home == modeState {
		rows, _ := s.walk().Rows()
		return len(rows)
	}
	rows, _ := s.board.Rows()
	return len(rows)
}

func (s *screen) View() string { return s.terminal.painter.Paint(s.rows()) }

func (s *screen) rows() []text.Line {
	switch {
	case s.width == 0 || s.quitting:
		return nil
	case s.width < minWidth || s.height < minHeight:
		rows := text.Wrap(prose(fmt.Sprintf("settle needs %dx%d or more.", minWidth, minHeight)), s.width)
		return rows[:min(len(rows), s.height)]
	}
	l := s.layout()
	body, hint := s.body(l)
	rows := append([]text.Line{s.header(), s.topRule()}, pad(body, l.body)...)
	return append(append(rows, s.statusRows(hint)...), s.footer())
}

// body draws what lies between the rules, and says how to see any more of it.
func (s *screen) body(l layout) (rows []text.Line, hint text.Line) {
	if s.onPage() {
		rows, above, below := s.page.pager.Window(min(s.width-2, maxTextWidth), l.body-1)
		title := text.Accent.Of(s.page.title)
		if s.page.failure {
			title = text.Danger.Of(s.page.title)
		}
		return indent(append([]text.Line{title.Clip(s.width - 2)}, rows...)), scrollHint(above, below)
	}
	if s.listLength() == 0 {
		return indent(text.Wrap(append([]text.Para{blank}, s.emptyList()...), min(s.width-2, maxTextWidth))), nil
	}
	list := s.listRows(l.listWidth, l.listHeight)
	detail, hint := s.detailRows(l)
	if !l.sideBySide {
		if l.divided() {
			position := s.position()
			list = append(pad(list, l.listHeight), s.rule(s.title().ClipMiddle(s.width-position.Width()-7), position))
		}
		return append(list, indent(detail)...), hint
	}
	list, detail = pad(list, l.body), pad(detail, l.body)
	divider := text.Border.Of("│ ")
	if s.reading {
		divider = text.Accent.Of("┃ ")
	}
	for i := range list {
		list[i] = text.Join(list[i].Fit(l.listWidth), divider, detail[i])
	}
	return list, hint
}

func (s *screen) listRows(width, height int) []text.Line {
	switch {
	case height == 0:
		return nil
	case s.home == modeState:
		return s.treeRows(width, height)
	default:
		return s.findingRows(width, height)
	}
}

// position says how much of a list lies below the visible rows.
func (s *screen) position() text.Line {
	if below := s.listLength() - s.top - s.layout().listHeight; below > 0 {
		return text.Muted.Sprintf("↓ %d", below)
	}
	return nil
}

func (s *screen) detailRows(l layout) (rows []text.Line, hint text.Line) {
	if s.reading {
		rows, above, below := s.pane().Window(l.detailWidth, l.detailHeight)
		return rows, text.Join(scrollHint(above, below), text.Accent.Of(" tab"), text.Muted.Of(" back"))
	}
	rows, more := s.pane().Glance(l.detailWidth, l.detailHeight)
	if more {
		hint = text.Join(text.Accent.Of("tab"), text.Muted.Of(" shows more"))
	}
	return rows, hint
}

func scrollHint(above, below bool) text.Line {
	switch {
	case above && below:
		return text.Muted.Of("↑↓ more")
	case below:
		return text.Muted.Of("↓ more")
	case above:
		return text.Muted.Of("↑ more")
	default:
		return nil
	}
}

// header shows the verdict and the progress, and the inputs' names if there is room.
func (s *screen) header() text.Line {
	var progress text.Line
	if s.verdict.Findings > 0 {
		progress = text.Plain.Sprintf("%d/%d decided ", s.board.Decided(), s.verdict.Findings)
	}
	name, counts := text.Accent.Of(" settle  "), s.counts(true)
	if s.board.Unsaved() && text.Join(name, counts, progress).Width()+10 <= s.width {
		progress = text.Join(text.Caution.Of("unsaved  "), progress)
	}
	room := s.width - text.Join(name, counts, progress).Width() - 3
	if room < -3 {
		counts = s.counts(false)
	}
	if text.Join(name, counts, progress).Width() > s.width {
		name = text.Space(1)
	}
	if inputs := text.Muted.Of(strings.Join(s.session.Inputs, ", ")); room >= min(inputs.Width(), 12) && len(inputs) > 0 {
		name = text.Join(name, inputs.ClipMiddle(room), text.Space(3))
	}
	return text.Spread(text.Join(name, counts), progress, s.width)
}

func (s *screen) counts(zeros bool) text.Line {
	var line text.Line
	add := func(count int, effect model.Effect) {
		role := effectRole(effect)
		if count == 0 {
			role = text.Muted
		}
		if count > 0 || zeros {
			line = text.Join(line, role.Sprintf("%d %s", count, board.EffectName(effect)), text.Space(2))
		}
	}
	add(s.verdict.Replace, model.EffectReplace)
	add(s.verdict.Blocks, model.EffectBlocks)
	add(s.verdict.Update, model.EffectUpdate)
	add(s.verdict.None, model.EffectNone)
	return line
}

// topRule carries the warnings, which stay in sight in every mode, and the filter.
func (s *screen) topRule() text.Line {
	var left, right text.Line
	if count := len(s.board.Warnings()); count > 0 {
		banner := text.Count(count, "warning")
		if s.verdict.Findings == 0 && s.verdict.Effect() != model.EffectNone {
			banner = "Not clean: " + banner
		}
		left = text.Alarm.Of(" ! " + banner + " ")
	}
	switch filter := s.list().Filter(); {
	case filter != "" && !s.onPage():
		right = text.Join(text.Accent.Of("/ "), text.Plain.Of(filter).Clip(s.width/4), text.Muted.Of("  esc clears"))
	case s.probe != nil && s.mode == s.home:
		right = text.Join(text.Accent.Of("p"), text.Caution.Of(" probes unknown types"))
	case s.session.Shared != nil:
		right = text.Muted.Of("shared: names are stand-ins")
	}
	return s.rule(left, right)
}

// statusRows is the bottom rule with the status in it, and under it any prompt.
func (s *screen) statusRows(hint text.Line) []text.Line {
	const mostRows = 3
	status := s.status
	if s.task != nil && s.mode != modeRunning {
		status = text.Muted.Of(s.task.label + "…")
	}
	rows := []text.Line{s.rule(status, hint)}
	if status.Width() > s.width-4 {
		wrapped := text.Wrap([]text.Para{para(status)}, s.width-2)
		rows = append([]text.Line{s.rule(nil, hint)}, indent(wrapped[:min(len(wrapped), mostRows)])...)
	}
	if s.mode == modePrompt {
		rows = append(rows, s.prompt.view(s.width))
	}
	return rows
}

// rule draws a line across the screen with a label near each end. The right one gives way.
func (s *screen) rule(left, right text.Line) text.Line {
	dash := text.Border.Of("─")
	if len(left) > 0 {
		left = text.Join(dash, text.Space(1), left.Clip(s.width-4), text.Space(1))
	}
	if len(right) > 0 {
		right = text.Join(text.Space(1), right, text.Space(1), dash)
	}
	if left.Width()+right.Width() > s.width {
		right = nil
	}
	return text.Join(left, text.Border.Of(strings.Repeat("─", s.width-left.Width()-right.Width())), right)
}

func effectRole(effect model.Effect) text.Role {
	switch effect {
	case model.EffectNone:
		return text.Plain
	case model.EffectReplace, model.EffectBlocks:
		return text.Danger
	default:
		return text.Caution
	}
}

// pad returns exactly height rows.
func pad(rows []text.Line, height int) []text.Line {
	padded := make([]text.Line, max(height, 0))
	copy(padded, rows)
	return padded
}

func indent(rows []text.Line) []text.Line {
	indented := make([]text.Line, len(rows))
	for i, row := range rows {
		indented[i] = text.Join(text.Space(1), row)
	}
	return indented
}

// sentence spells an error as the status line's other messages are.
func sentence(err error) string { return capital(strings.TrimSuffix(err.Error(), ".")) + "." }

func capital(s string) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	return string(unicode.ToUpper(first)) + s[size:]
}
