package text

import "slices"

// Section is a part of a Pane. Where the pane cannot show everything, rows of a lower rank go in first.
type Section struct {
	Paras []Para
	Rank  int
	// Keep, if set, gives Rank to only so many rows, and RestRank to the others.
	Keep, RestRank int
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
	wrapped := make([][]Line, len(p.sections))
	var ranks []int
	for i, section := range p.sections {
		wrapped[i], _, _ = NewPager(section.Paras).Window(width, height+1)
		ranks = append(ranks, section.Rank, section.RestRank)
	}
	slices.Sort(ranks)
	shown := make([]int, len(p.sections))
	for _, rank := range slices.Compact(ranks) {
		for i, section := range p.sections {
			extra := max(min(section.rowsUpTo(rank, len(wrapped[i]))-shown[i], height), 0)
			shown[i], height = shown[i]+extra, height-extra
		}
	}
	for i, all := range wrapped {
		rows = append(rows, all[:shown[i]]...)
		if shown[i] == len(all) {
			continue
		}
		more = more || slices.ContainsFunc(all[shown[i]:], func(row Line) bool { return len(row) > 0 })
		if last := len(rows) - 1; shown[i] > 0 {
			rows[last] = Join(rows[last], Muted.Of(" …")).Clip(width)
		}
	}
	return rows, more
}

func (s Section) rowsUpTo(rank, count int) int {
	switch {
	case rank < s.Rank:
		return 0
	case s.Keep > 0 && rank < s.RestRank:
		return min(s.Keep, count)
	default:
		return count
	}
}
