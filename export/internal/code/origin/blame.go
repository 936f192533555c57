package origin

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// blame faults the aims whose changes lie on the trails of what has moved.
func (t *trial) blame(move Move, goals []reconcile.Goal) {
	const enough = 8 // trails; any other cause shows in the next round
	harm, found := move.harm(), false
	for _, goal := range goals[:min(len(goals), enough)] {
		if move.Term == nil || len(t.slots) == 0 {
			break
		}
		for _, p := range t.narrowed(t.culprits(traceWays(move.Term, goal).proposals), move) {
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

// narrowed keeps the culprits that do harm alone, so that a right edit is not given up for a wrong one
// beside it. If none does, they do it together; but the trail to an unknown value may miss the cause.
func (t *trial) narrowed(culprits []proposal, move Move) []proposal {
	if !move.Unsure && !slices.ContainsFunc(culprits, func(p proposal) bool { return p.change.Slot() != culprits[0].change.Slot() }) {
		return culprits
	}
	if guilty := slices.DeleteFunc(slices.Clone(culprits), t.isHarmlessAlone); len(guilty) > 0 || move.Unsure {
		return guilty
	}
	return culprits
}

// isHarmlessAlone tries the changes to a proposal's place without any others.
func (t *trial) isHarmlessAlone(p proposal) bool {
	const enough = 16 // places in one trial, as each costs an evaluation
	slot := p.change.Slot()
	if _, known := t.harmless[slot]; !known && t.slots[slot] != nil && len(t.harmless) < enough {
		files, clashes := compose(t.slots[slot])
		t.harmless[slot] = len(clashes) == 0 && t.judge(t.slots[slot], files, false).harm == nil
	}
	return t.harmless[slot]
}

// isHidden reports whether another aim's change, which is given up, overwrote the way to this one's.
func (t *trial) isHidden(a *aim) bool {
	return slices.ContainsFunc(traceGoal(t.subject(a.job.Resource).term, a.goal).proposals, func(p proposal) bool {
		aims, tried := t.slots[p.change.Slot()]
		return tried && aims == nil && p.rank == overwriting && p.change.Slot() != a.change().Slot()
	})
}

// Named returns an address as a reason gives it: of a URN, only the class and the name.
func Named(address string) string {
	urn, ok := model.ParseURN(address)
	if !ok {
		return address
	}
	return fmt.Sprintf("the %s %q", urn.Type[strings.LastIndexByte(urn.Type, ':')+1:], urn.Name)
}

// Subject names what moves.
func (m Move) Subject() string {
	what := Named(m.Address)
	if m.Property != "" {
		what = m.Property + " of " + what
	}
	if m.Environment != "" {
		what += " in " + m.Environment
	}
	return what
}

func (m Move) harm() error {
	what := m.Subject()
	if m.Invalid {
		return invalid{edit.Refuse("The value is not valid for %s.", what)}
	}
	reason := "The place is shared: an edit there would also change %s."
	if m.Resends {
		reason, what = "The place is shared: an edit there would make the import of %s plan an update.", Named(m.Address)
	} else if m.Unsure {
		reason = "The place is shared: an edit there may also change %s, which settle cannot evaluate."
	}
	return moved{edit.RefuseShared(reason, what), m.Address, m.Property, m.Holds}
}

// moved is the refusal of a shared place, with what an edit there would change.
type moved struct {
	error
	address, property string
	holds             bool
}

func (m moved) Unwrap() error { return m.error }
