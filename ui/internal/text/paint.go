package text

import (
	"slices"
	"strings"

	"github.com/muesli/termenv"

	"example.com/settle/themes"
)

const reset = termenv.CSI + termenv.ResetSeq + "m"

// Painter turns lines into terminal output. Bold, underline and reverse video remain where there
// is no colour.
type Painter struct {
	normal, selected [roleCount]string
}

// NewPainter prepares a theme for a terminal with the given colours.
func NewPainter(theme themes.Theme, profile termenv.Profile) *Painter {
	color := func(c themes.Color, background bool) string {
		if c == "" {
			return ""
		}
		return profile.Color(string(c)).Sequence(background)
	}
	p := &Painter{}
	for role, look := range looks(theme) {
		foreground := color(look.color, false)
		p.normal[role] = sequence(look.attributes, foreground)
		// Sixteen colours hold no background that text of every colour can be read on.
		if theme.Selection == "" || profile == termenv.ANSI || profile == termenv.Ascii {
			p.selected[role] = sequence(termenv.ReverseSeq)
			continue
		}
		if foreground == "" {
			foreground = color(theme.SelectionText, false)
		}
		p.selected[role] = sequence(look.attributes, foreground, color(theme.Selection, true))
	}
	return p
}

type look struct {
	color      themes.Color
	attributes string
}

func looks(t themes.Theme) [roleCount]look {
	const (
		bold   = termenv.BoldSeq
		marked = bold + ";" + termenv.UnderlineSeq
	)
	return [roleCount]look{
		Strong: {"", bold}, Muted: {t.Muted, ""}, Border: {t.Border, ""}, Accent: {t.Accent, bold},
		Danger: {t.Danger, bold}, Caution: {t.Caution, ""}, Good: {t.Good, ""},
		Alarm: {t.Danger, bold + ";" + termenv.ReverseSeq}, Caret: {"", termenv.ReverseSeq},
		Added: {t.Added, ""}, Removed: {t.Removed, ""}, AddedWord: {t.Added, marked}, RemovedWord: {t.Removed, marked},
		Keyword: {t.Keyword, ""}, String: {t.String, ""}, Number: {t.Number, ""}, Comment: {t.Comment, ""},
		Property: {t.Property, ""},
	}
}

func sequence(parameters ...string) string {
	parameters = slices.DeleteFunc(parameters, func(p string) bool { return p == "" })
	if len(parameters) == 0 {
		return ""
	}
	return termenv.CSI + strings.Join(parameters, ";") + "m"
}

// selectedFlag marks a role in the selected row.
const selectedFlag Role = 1 << 7

// Selected returns l as the selected row of a list.
func (l Line) Selected() Line {
	l = slices.Clone(l)
	for i := range l {
		l[i].role |= selectedFlag
	}
	return l
}

// Paint returns rows as text with escape sequences.
func (p *Painter) Paint(rows []Line) string {
	var out strings.Builder
	for i, row := range rows {
		if i > 0 {
			out.WriteByte('\n')
		}
		for _, s := range row {
			start := p.normal[s.role&^selectedFlag]
			if s.role&selectedFlag != 0 {
				start = p.selected[s.role&^selectedFlag]
			}
			out.WriteString(start)
			out.WriteString(s.text)
			if start != "" {
				out.WriteString(reset)
			}
		}
	}
	return out.String()
}
