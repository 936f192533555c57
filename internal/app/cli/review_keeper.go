package cli

import (
	"example.com/settle/internal/app/store"
	"example.com/settle/model"
	"example.com/settle/ui"
)

// keeper is the screen's way to the review file and the journal.
type keeper struct {
	file       *store.File
	journal    *store.Journal // nil if journalErr says why there is none
	journalErr error
}

// newKeeper saves to the file that the review came from, or else to fallback.
func newKeeper(l *loaded, fallback string) *keeper {
	k := &keeper{file: store.New(fallback)}
	if l.reviewPath != "" {
		k.file = store.Resume(l.reviewPath, l.reviewData)
	}
	k.journal, k.journalErr = store.OpenJournal(l.session, k.Path())
	return k
}

// recovery returns the work that earlier runs did not save, or nil.
func (k *keeper) recovery() (*ui.Recovery, error) {
	if k.journal == nil {
		return nil, nil
	}
	unsaved, err := k.journal.Unsaved()
	if unsaved == nil {
		return nil, err
	}
	return &ui.Recovery{Findings: unsaved.Findings, Time: unsaved.Time, Restore: k.journal.Restore}, err
}

func (k *keeper) Path() string { return k.file.Path() }

func (k *keeper) Save(path string, session *model.Session) (model.Merged, error) {
	file := k.file
	if path != file.Path() {
		file = store.New(path)
	}
	merged, err := file.Save(session)
	if err == nil {
		k.file = file
		k.follow(session, session)
	}
	return merged, err
}

// follow has the journal hold how session differs from what the next start will load.
func (k *keeper) follow(loaded, session *model.Session) {
	if k.journal != nil {
		k.journal.Follow(loaded, k.Path())
		_ = k.journal.Write(session) // the earlier journal then stays, and is offered once more
	}
}

// carryOver moves the journal and the work from a session to the same inputs, loaded again.
func (k *keeper) carryOver(session, again *model.Session) *model.Session {
	loaded := again.Clone()
	for _, finding := range again.Findings() { // the session already holds what the saved reviews gave
		finding.Decision, finding.Stale, finding.Disputed = nil, nil, nil
	}
	again.Merge(session)
	k.follow(loaded, again)
	return again
}

func (k *keeper) Journal(session *model.Session) error {
	if k.journal == nil {
		return k.journalErr
	}
	return k.journal.Write(session)
}

func (k *keeper) Discard() error {
	if k.journal == nil {
		return nil
	}
	return k.journal.Discard()
}

// close leaves whatever is unsaved to the next start.
func (k *keeper) close() {
	if k.journal != nil {
		k.journal.Close()
	}
}
