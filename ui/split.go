package ui

import (
	"example.com/settle/ui/internal/text"
)

const (
	// sideBySideWidth is the width from which the details stand beside the list rather than under it.
	sideBySideWidth = 140
	// detailRows is the height that the details get under a long list, if the list can keep a third.
	detailRows  = 12
	cursorWidth = 2
)

// listing is a list whose current row has details.
type listing interface {
	length() (rows, cursor int)
	// rows draws a part of the list. Each row that the cursor can be on starts with room for it.
	rows(from, to, width int) []text.Line
	title() text.Line
	// pane returns the same pane for as long as its content holds.
	pane() *text.Pane
}

// split shows a list and the details of its current row.
type split struct {
	top     int  // the first visible row
	reading bool // the keys move in the details
	page    int  // how many rows are in sight of what the keys move in
}

func (sp *split) togglePane() { sp.reading = !sp.reading }

// movingKeys move in the list, or in the details while those are being read.
func (sp *split) movingKeys(l listing, move func(rows int)) keyGroup {
	if sp.reading {
		move = func(rows int) { l.pane().Scroll(rows) }
	}
	return movingKeys(move, sp.page)
}

func (sp *split) draw(l listing, width, height int) (rows []text.Line, hint text.Line) {
	if width >= sideBySideWidth {
		return sp.sideBySide(l, width, height)
	}
	if sp.reading {
		title := text.Wrap([]text.Para{para(l.title())}, width-2)
		title = title[:min(len(title), height/2)]
		rows, hint = sp.details(l, width-2, height-len(title))
		return indent(append(title, rows...)), hint
	}
	length, _ := l.length()
	listHeight := min(max(height-1-detailRows, height/3), height*3/5, length)
	rows = sp.list(l, width, listHeight)
	var below text.Line
	if count := length - sp.top - listHeight; count > 0 {
		below = text.Muted.Sprintf("↓ %d", count)
	}
	rows = append(rows, rule(l.title().ClipMiddle(width-below.Width()-7), below, width))
	details, hint := sp.details(l, width-2, height-len(rows))
	return append(rows, indent(details)...), hint
}

func (sp *split) sideBySide(l listing, width, height int) (rows []text.Line, hint text.Line) {
	listWidth := min(width*11/20, 110)
	detailWidth := min(width-listWidth-3, maxTextWidth)
	rows = pad(sp.list(l, listWidth, height), height)
	title := text.Wrap([]text.Para{para(l.title())}, detailWidth)
	title = title[:min(len(title), height/4)]
	details, hint := sp.details(l, detailWidth, height-len(title))
	details = pad(append(title, details...), height)
	divider := text.Border.Of("│ ")
	if sp.reading {
		divider = text.Accent.Of("┃ ")
	}
	for i := range rows {
		rows[i] = text.Join(rows[i].Fit(listWidth), divider, details[i])
	}
	return rows, hint
}

func (sp *split) list(l listing, width, height int) []text.Line {
	length, cursor := l.length()
	sp.top, sp.page = text.Follow(sp.top, cursor, length, height), height
	rows := l.rows(sp.top, min(sp.top+height, length), width)
	if i := cursor - sp.top; i >= 0 && i < len(rows) {
		rows[i] = text.Join(text.Accent.Of("> "), rows[i].Skip(cursorWidth)).Fit(width).Selected()
	}
	return rows
}

func (sp *split) details(l listing, width, height int) (rows []text.Line, hint text.Line) {
	if sp.reading {
		sp.page = height
	}
	return paneRows(l.pane(), sp.reading, width, height)
}

// paneRows shows a pane in full while it is being read, and otherwise at a glance.
func paneRows(pane *text.Pane, reading bool, width, height int) (rows []text.Line, hint text.Line) {
	if reading {
		rows, above, below := pane.Window(width, height)
		return rows, joined(text.Space(2), scrollHint(above, below), keyHint("tab", "back"))
	}
	rows, more := pane.Glance(width, height)
	if more {
		hint = keyHint("tab", "shows more")
	}
	return rows, hint
}

// The ranks of a pane's parts, from what is always shown to what goes first when room is short.
const (
	rankVital = iota
	rankNeeded
	rankChoices
	rankReason
	rankConsequence
	rankSpace
	rankDetail
	rankExtra
	rankOtherEdit
)

func section(rank int, paras ...text.Para) text.Section {
	return text.Section{Paras: paras, Rank: rank}
}

// tapered is a section of which only the first rows have the first rank.
func tapered(rank, keep, restRank int, paras ...text.Para) text.Section {
	return text.Section{Paras: paras, Rank: rank, Keep: keep, RestRank: restRank}
}

// aside is a section that only shows when the pane is read in full.
func aside(paras ...text.Para) text.Section { return text.Section{Paras: paras, Aside: true} }

// cachedPane keeps a pane, and with it the place that it is scrolled to, while its key stays the same.
type cachedPane[K comparable] struct {
	key  K
	pane *text.Pane
}

func (c *cachedPane[K]) get(key K, sections func() []text.Section) *text.Pane {
	if c.pane == nil || c.key != key {
		c.key, c.pane = key, text.NewPane(sections())
	}
	return c.pane
}
