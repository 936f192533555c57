package text

import "slices"

// Section is a part of a Pane. Where the pane cannot show everything, rows of a lower rank go in first.
type Section struct {
	Paras []Para
	Rank  int
	// Keep, if set, gives Rank to only so many rows, and RestRank to the others.
	Keep, RestRank int
	// Brief, if set, has Rank and stands in for Paras, which replace it at RestRank if they fit whole.
	Brief []Para
	// Indivisible rows are shown all together or not at all.
	Indivisible bool
	// Aside keeps it out of a glance, however much room there is.
	Aside bool
}

// Pane is a text that can be read in full by scrolling, or at a glance with its lesser parts left out.
type Pane struct {
	*Pager
	sections []Section
}

// NewPane returns a pane of the sections, in their order.
func NewPane(sections []Section) *Pane {
	var paras []Para
	for _, section := range sections {
		paras = append(paras, section.Paras...)
	}
	return &Pane{NewPager(paras), sections}
}

// Glance returns the rows of the lowest ranks that fit, and whether any were left out.
func (p *Pane) Glance(width, height int) (rows []Line, more bool) {
	parts := make([]part, len(p.sections))
	var ranks []int
	for i, section := range p.sections {
		if section.Aside {
			more = more || len(section.Paras) > 0
			continue
		}
		parts[i] = newPart(section, width, height)
		ranks = append(ranks, section.Rank, section.RestRank)
	}
	slices.Sort(ranks)
	for _, rank := range slices.Compact(ranks) {
		for i := range parts {
			height -= parts[i].grow(rank, height)
		}
	}
	for _, part := range parts {
		hidden := part.rows[part.shown:]
		rows = append(rows, part.rows[:part.shown]...)
		more = more || part.whole != nil || slices.ContainsFunc(hidden, func(row Line) bool { return len(row) > 0 })
		if last := len(rows) - 1; part.shown > 0 && len(hidden) > 0 {
			rows[last] = Join(rows[last], Muted.Of(" …")).Clip(width)
		}
	}
	return rows, more
}

// part is a section while a glance is being filled.
type part struct {
	Section
	rows  []Line
	whole []Line // the rows of Paras, while rows are those of Brief
	shown int
}

func newPart(section Section, width, height int) part {
	p := part{Section: section}
	p.rows, _, _ = NewPager(section.Paras).Window(width, height+1)
	if section.Brief != nil {
		p.whole = p.rows
		p.rows, _, _ = NewPager(section.Brief).Window(width, height+1)
	}
	return p
}

// grow shows what is due at rank, and returns how much of room that took.
func (p *part) grow(rank, room int) int {
	if rank < p.Rank {
		return 0
	}
	if p.whole != nil && rank >= p.RestRank && len(p.whole)-p.shown <= room {
		p.rows, p.whole = p.whole, nil
	}
	due := len(p.rows)
	if p.Keep > 0 && rank < p.RestRank {
		due = min(p.Keep, due)
	}
	if p.Indivisible && due-p.shown > room {
		return 0
	}
	extra := min(due-p.shown, max(room, 0))
	p.shown += extra
	return extra
}
