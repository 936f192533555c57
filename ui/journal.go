package ui

import (
	"sync"

	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
)

// journal is the way to the store. It keeps a copy of the session in step with the screen's, so
// that the copy can be written while keys go on changing the original.
type journal struct {
	store Store

	queueing sync.Mutex
	queue    []func() // what is still to be done to the copy

	writing  sync.Mutex // guards the store and the rest
	copy     *model.Session
	findings []*model.Finding // the copy's, by board.Item.Index
	behind   bool             // the store lacks some of the copy's work
}

func (j *journal) enqueue(change func()) {
	j.queueing.Lock()
	defer j.queueing.Unlock()
	j.queue = append(j.queue, change)
}

// follow starts on another session.
func (j *journal) follow(session *model.Session) {
	clone := session.Clone()
	j.enqueue(func() {
		j.behind = j.copy != nil // the first session is as it was loaded
		j.copy, j.findings = clone, nil
		for _, finding := range clone.Findings() {
			j.findings = append(j.findings, finding)
		}
	})
}

// note takes in the marks that a step's items have now.
func (j *journal) note(step *board.Step) {
	changes := make([]board.Change, len(step.Changes))
	for i, change := range step.Changes {
		changes[i] = board.Change{Item: change.Item, Marks: board.MarksOf(change.Item.Finding)}
	}
	j.enqueue(func() {
		for _, change := range changes {
			change.Marks.Put(j.findings[change.Item.Index])
		}
		j.behind = true
	})
}

// withStore brings the copy up to date and runs use, with nothing else using the store.
func (j *journal) withStore(use func() error) error {
	j.writing.Lock()
	defer j.writing.Unlock()
	j.queueing.Lock()
	queue := j.queue
	j.queue = nil
	j.queueing.Unlock()
	for _, change := range queue {
		change()
	}
	return use()
}

// flush journals all changes so far. Those made during one write share the next.
func (j *journal) flush() error {
	return j.withStore(func() error {
		if !j.behind {
			return nil
		}
		err := j.store.Journal(j.copy)
		j.behind = err != nil
		return err
	})
}

// save writes the review file. It returns the session as saved, with anything merged into it.
func (j *journal) save(path string) (saved *model.Session, merged model.Merged, err error) {
	err = j.withStore(func() error {
		saved = j.copy.Clone()
		if merged, err = j.store.Save(path, saved); err == nil {
			j.behind = false
		}
		return err
	})
	return saved, merged, err
}

func (j *journal) discard() error {
	return j.withStore(func() error {
		j.behind = false
		return j.store.Discard()
	})
}
