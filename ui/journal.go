package ui

import (
	"sync"
	"sync/atomic"

	"example.com/settle/model"
)

// journal is the way to the store, for commands.
type journal struct {
	store  Store
	mirror atomic.Pointer[mirror]

	writing sync.Mutex     // guards the store and kept
	kept    *model.Session // the snapshot whose work the store has
}

// follow starts on another session. The first is as it was loaded, so the store lacks none of it.
func (j *journal) follow(m *mirror) {
	if j.mirror.Swap(m) == nil {
		j.kept = m.snapshot()
	}
}

// withStore runs use on the session as it is now, with nothing else using the store.
func (j *journal) withStore(use func(session *model.Session) error) error {
	j.writing.Lock()
	defer j.writing.Unlock()
	return use(j.mirror.Load().snapshot())
}

// keep is withStore for a write, after which the store needs nothing more of the session.
func (j *journal) keep(write func(session *model.Session) error) error {
	return j.withStore(func(session *model.Session) error {
		err := write(session)
		if err == nil {
			j.kept = session
		}
		return err
	})
}

// flush journals all changes so far. Those made during one write share the next.
func (j *journal) flush() error {
	return j.keep(func(session *model.Session) error {
		if session == j.kept {
			return nil
		}
		return j.store.Journal(session)
	})
}

// save writes the review file. It returns the session as saved, with anything merged into it.
func (j *journal) save(path string) (saved *model.Session, merged model.Merged, err error) {
	err = j.keep(func(session *model.Session) error {
		saved = session.Clone()
		merged, err = j.store.Save(path, saved)
		return err
	})
	return saved, merged, err
}

func (j *journal) discard() error {
	return j.keep(func(*model.Session) error { return j.store.Discard() })
}
