package ui

import (
	"slices"

	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
)

// tally is the counts of a verdict that the screen shows.
type tally struct {
	replace, blocks, update, none, warnings int
	byHand, checking                        int // decisions whose edits settle cannot make, or is yet to try
	decided                                 int
}

func tallyOf(v model.Verdict) tally {
	return tally{replace: v.Replace, blocks: v.Blocks, update: v.Update, none: v.None, warnings: v.Warnings, byHand: v.ByHand}
}

func (t tally) plus(sign int, o tally) tally {
	return tally{
		t.replace + sign*o.replace, t.blocks + sign*o.blocks, t.update + sign*o.update, t.none + sign*o.none, t.warnings + sign*o.warnings,
		t.byHand + sign*o.byHand, t.checking + sign*o.checking, t.decided + sign*o.decided,
	}
}

// counter keeps the session's outlook up to date one resource at a time, so that a key pays only
// for what it changed.
type counter struct {
	total   tally
	shifts  map[*model.Resource]tally // what each resource's decisions have added to total
	touched map[*model.Resource]*board.Item
}

func newCounter(now model.Verdict) counter {
	return counter{total: tallyOf(now), shifts: map[*model.Resource]tally{}, touched: map[*model.Resource]*board.Item{}}
}

// outlook counts what applying would do with the decisions carried out.
func (r *review) outlook() tally {
	c := &r.counter
	for resource, item := range c.touched {
		shift := r.shift(resource, r.board.Siblings(item))
		c.total, c.shifts[resource] = c.total.plus(-1, c.shifts[resource]).plus(1, shift), shift
	}
	clear(c.touched)
	return c.total
}

func (r *review) shift(resource *model.Resource, items []*board.Item) tally {
	alone := model.Session{Tool: r.session.Tool, Resources: []*model.Resource{resource}}
	for _, item := range r.board.WarningsAbout(resource) {
		if !item.Implied {
			alone.Warnings = append(alone.Warnings, *item.Warning)
		}
	}
	unmade, checking := make([]*model.Finding, 0, len(items)), 0
	var ended []*model.Finding
	for _, item := range items {
		if item.Edit.Ended {
			ended = append(ended, item.Finding)
		}
		switch item.Progress() {
		case board.Checking:
			unmade, checking = append(unmade, item.Finding), checking+1
		case board.ByHand:
			unmade = append(unmade, item.Finding)
		}
	}
	after := alone.Outlook(func(f *model.Finding) bool { return slices.Contains(unmade, f) }, func(f *model.Finding) bool { return slices.Contains(ended, f) })
	return tallyOf(after).plus(-1, tallyOf(alone.Verdict())).plus(1, tally{byHand: -checking, checking: checking, decided: after.Decided})
}
