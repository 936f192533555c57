package ui

import (
	"fmt"
	"strings"

	"example.com/settle/ui/internal/text"
)

const (
	minWidth, minHeight = 30, 10
	// maxTextWidth keeps prose readable on a very wide terminal.
	maxTextWidth = 140
)

func (s *screen) View() string {
	switch {
	case s.width == 0 || s.quitting:
		return ""
	case s.width < minWidth || s.height < minHeight:
		rows := text.Wrap(prose(fmt.Sprintf("settle needs %dx%d or more.", minWidth, minHeight)), s.width)
		return s.terminal.painter.Paint(rows[:min(len(rows), s.height)])
	}
	status := s.status
	if t := s.tasks.current; t != nil {
		status = text.Muted.Of(t.label + "…")
	}
	height := s.height - 3 - len(statusRows(status, nil, s.width))
	body, hint := s.top().view(s.width, height)
	rows := append([]text.Line{header(s.review, s.width), topRule(s)}, pad(body, height)...)
	return s.terminal.painter.Paint(append(append(rows, statusRows(status, hint, s.width)...), footer(s.top(), s.width)))
}

// statusRows is the bottom rule with the status in it, or under it if it is long.
func statusRows(status, hint text.Line, width int) []text.Line {
	const mostRows = 3
	if status.Width() <= width-4 {
		return []text.Line{rule(status, hint, width)}
	}
	wrapped := text.Wrap([]text.Para{para(status)}, width-2)
	return append([]text.Line{rule(nil, hint, width)}, indent(wrapped[:min(len(wrapped), mostRows)])...)
}

// rule draws a line across the screen with a label near each end. The right one gives way.
func rule(left, right text.Line, width int) text.Line {
	dash := text.Border.Of("─")
	if len(left) > 0 {
		left = text.Join(dash, text.Space(1), left.Clip(width-4), text.Space(1))
	}
	if len(right) > 0 {
		right = text.Join(text.Space(1), right, text.Space(1), dash)
	}
	if left.Width()+right.Width() > width {
		right = nil
	}
	return text.Join(left, text.Border.Of(strings.Repeat("─", width-left.Width()-right.Width())), right)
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

// keyHint names a key and what it does.
func keyHint(key, does string) text.Line {
	return text.Join(text.Accent.Of(key), text.Muted.Of(" "+does))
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

// joined puts separator between those of the parts that are not empty.
func joined(separator text.Line, parts ...text.Line) text.Line {
	var line text.Line
	for _, part := range parts {
		if len(line) > 0 && len(part) > 0 {
			line = append(line, separator...)
		}
		line = append(line, part...)
	}
	return line
}
