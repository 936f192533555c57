package model

import (
	"slices"
	"time"
)

// Dropped identifies a decision that a review has had and taken back, so that no copy of it brings it back.
// It holds no text, and so is the same in a shared review. A review that has both it and its decision has made that again.
type Dropped struct {
	Method Method
	Time   time.Time // when the decision was made
}

func (d Decision) dropped() Dropped { return Dropped{d.Method, d.Time} }

func (d Dropped) same(other Dropped) bool {
	return d.Method == other.Method && d.Time.Unix() == other.Time.Unix()
}

// equals reports whether d is known to have made the same choice as decision. It holds neither value nor side.
func (d Dropped) equals(decision Decision) bool {
	return d.same(decision.dropped()) || d.Method == decision.Method && d.Method != SetValue && d.Method != KeepSide
}

// withDropped never modifies list, which clones and undo share.
func withDropped(list []Dropped, more ...Dropped) []Dropped {
	for _, d := range more {
		if !slices.ContainsFunc(list, d.same) {
			list = append(slices.Clip(list), d)
		}
	}
	return list
}

// DroppedFor returns what f has dropped once next, which may be nil, takes the place of its decisions.
func (f *Finding) DroppedFor(next *Decision) []Dropped {
	list := f.Dropped()
	for _, d := range f.choices() {
		if next == nil || !d.Same(*next) || !d.dropped().same(next.dropped()) {
			list = withDropped(list, d.dropped())
		}
	}
	if f.Stale != nil {
		list = withDropped(list, f.Stale.dropped())
	}
	return list
}

// tookBack reports whether f has dropped a decision of other, which does not know of that.
func (f *Finding) tookBack(d Decision, other *Finding) bool {
	return slices.ContainsFunc(f.Dropped(), d.dropped().same) && !slices.ContainsFunc(other.Dropped(), d.dropped().same) &&
		!slices.ContainsFunc(f.choices(), d.Same)
}

// takeDropped gives f what a review that lacks it has dropped of it.
func (m *Merged) takeDropped(f *Finding, dropped []Dropped) {
	var theirs Finding
	theirs.SetDropped(dropped)
	if m.drop(f, func(d Decision) bool { return theirs.tookBack(d, f) }) {
		m.Undone++
	}
	f.SetDropped(withDropped(f.Dropped(), dropped...))
}

// drop removes the decisions of f that are taken back, and reports whether one of them stood.
func (m *Merged) drop(f *Finding, takenBack func(Decision) bool) bool {
	if f.Stale != nil && takenBack(*f.Stale) {
		f.Stale = nil
	}
	if !slices.ContainsFunc(f.choices(), takenBack) {
		return false
	}
	m.addNotes(&f.Notes, f.setChoices(slices.DeleteFunc(slices.Clone(f.choices()), takenBack)))
	return true
}
