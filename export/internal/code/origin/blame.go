package origin

import (
	"cmp"
	"slices"

	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/edit"
)

// blame faults the aims whose changes lie on the trails of what has moved.
func (t *trial) blame(move Move, goals []reconcile.Goal) {
	const enough = 8 // trails; any other cause shows in the next round
	harm, found := move.harm(), false
	for _, goal := range goals[:min(len(goals), enough)] {
		if move.Term == nil || len(t.slots) == 0 {
			break
		}
		for _, p := range t.culprits(traceGoal(move.Term, goal).proposals) {
			for _, a := range t.slots[p.change.Slot()] {
				t.faults[a] = harm
			}
			t.slots[p.change.Slot()], found = nil, true
		}
	}
	if !found {
		t.harm = cmp.Or(t.harm, harm)
	}
}

// culprits returns the proposals on a trail that are on trial. One that overwrites an expression hides
// all that lie behind it.
func (t *trial) culprits(trail []proposal) []proposal {
	trail = slices.DeleteFunc(trail, func(p proposal) bool { _, tried := t.slots[p.change.Slot()]; return !tried })
	for _, p := range slices.Backward(trail) {
		if p.rank == overwriting {
			return []proposal{p}
		}
	}
	return trail
}

// isHidden reports whether another aim's change, which is given up, overwrote the way to this one's.
func (t *trial) isHidden(a *aim) bool {
	return slices.ContainsFunc(traceGoal(t.subject(a.job.Resource).term, a.goal).proposals, func(p proposal) bool {
		aims, tried := t.slots[p.change.Slot()]
		return tried && aims == nil && p.rank == overwriting && p.change.Slot() != a.change().Slot()
	})
}

func (m Move) subject() string {
	what := m.Address
	if m.Property != "" {
		what = m.Property + " of " + what
	}
	if m.Environment != "" {
		what += " in " + m.Environment
	}
	return what
}

func (m Move) harm() error {
	what := m.subject()
	if m.Invalid {
		return invalid{edit.Refuse("The value is not valid for %s.", what)}
	}
	if m.Unsure {
		return edit.RefuseShared("The place is shared: an edit there may also change %s, which settle cannot evaluate.", what)
	}
	return edit.RefuseShared("The place is shared: an edit there would also change %s.", what)
}
