package board

import (
	"slices"

	"example.com/settle/model"
)

// Marks is all that a reviewer can change in a finding. A resource has only notes.
type Marks struct {
	Decision, Stale *model.Decision
	Disputed        []model.Decision
	Dropped         []model.Dropped
	Notes           []model.Note
}

// Marks returns the marks of a finding, or of a whole resource.
func (i *Item) Marks() Marks {
	if f := i.Finding; f != nil {
		return Marks{f.Decision, f.Stale, f.Disputed(), f.Dropped(), f.Notes}
	}
	return Marks{Notes: i.Resource.Notes}
}

// Put gives a finding these marks, or its resource if f is nil.
func (m Marks) Put(resource *model.Resource, f *model.Finding) {
	if f == nil {
		resource.Notes = m.Notes
		return
	}
	f.Decision, f.Stale, f.Notes = m.Decision, m.Stale, m.Notes
	f.SetDisputed(m.Disputed)
	f.SetDropped(m.Dropped)
}

// Change gives an item new marks.
type Change struct {
	Item  *Item
	Marks Marks
}

// Decide returns the change that makes a decision, which ends any other, stale or disputed too. What
// was written on those stays as a note.
func Decide(item *Item, decision *model.Decision) Change {
	f := item.Finding
	ended, notes := []*model.Decision{f.Decision, f.Stale}, f.Notes
	for i := range f.Disputed() {
		ended = append(ended, &f.Disputed()[i])
	}
	for _, old := range ended {
		if old != nil && old.Note != "" && (decision == nil || decision.Note != old.Note) && !slices.ContainsFunc(notes, old.AsNote().Same) {
			notes = append(slices.Clip(notes), old.AsNote())
		}
	}
	return Change{item, Marks{Decision: decision, Dropped: f.DroppedFor(decision), Notes: notes}}
}

// Step is what one undo takes back.
type Step struct {
	Label   string
	Changes []Change // in the history, the marks that the items do not have now
}

type history struct {
	done, undone []*Step
	saved        *Step // the last step done at the last save
}

// Do makes a step's changes. The history then owns the step.
func (h *history) Do(step *Step) {
	h.swap(step)
	h.done, h.undone = append(h.done, step), nil
}

// Undo takes back the last step and returns it, or nil if there is none.
func (h *history) Undo() *Step { return h.move(&h.done, &h.undone) }

// Redo makes the last undone step again and returns it, or nil if there is none.
func (h *history) Redo() *Step { return h.move(&h.undone, &h.done) }

func (h *history) move(from, to *[]*Step) *Step {
	step := last(*from)
	if step != nil {
		h.swap(step)
		*from, *to = (*from)[:len(*from)-1], append(*to, step)
	}
	return step
}

func (h *history) swap(step *Step) {
	for i, change := range step.Changes {
		old := change.Item.Marks()
		change.Marks.Put(change.Item.Resource, change.Item.Finding)
		step.Changes[i].Marks = old
	}
}

// Unsaved reports whether the findings differ from how they were last saved or opened.
func (h *history) Unsaved() bool { return h.saved != last(h.done) }

// SetSaved says whether the findings, as they are now, have been saved.
func (h *history) SetSaved(saved bool) {
	h.saved = &Step{}
	if saved {
		h.saved = last(h.done)
	}
}

func last(steps []*Step) *Step {
	if len(steps) == 0 {
		return nil
	}
	return steps[len(steps)-1]
}
