package cli

import (
	"slices"

	"example.com/settle/internal/app/store"
	"example.com/settle/internal/base/paths"
	"example.com/settle/model"
	"example.com/settle/ui"
)

// keeper is the screen's way to the review file and the journal.
type keeper struct {
	file       *store.File
	taken      []review       // the reviews of this diff that the session started with
	journal    *store.Journal // nil if journalErr says why there is none
	journalErr error
}

// newKeeper saves to the file that the review came from, or else to fallback.
func newKeeper(l *loaded, fallback string) *keeper {
	k := &keeper{}
	for _, r := range l.given {
		if !r.pasted && (r.session == l.session || r.shared() == (l.session.Shared != nil) && l.session.SameDiff(r.session)) {
			k.taken = append(k.taken, r)
		}
	}
	k.file = k.open(fallback)
	if l.reviewPath != "" {
		var held []byte
		// With no base, a save refuses the file as another diff's.
		if i := slices.IndexFunc(l.given, func(r review) bool { return r.name == l.reviewPath }); i >= 0 && !l.session.DecidedElsewhere(l.given[i].session) {
			held = l.given[i].data
		}
		k.file = store.Resume(l.reviewPath, held)
	}
	k.journal, k.journalErr = store.OpenJournal(l.session, k.Path())
	return k
}

// open returns the place to save to. A file that the session has taken in is merged only for what has changed in it
// since, or else a decision that was dropped meanwhile would come back.
func (k *keeper) open(path string) *store.File { return store.Resume(path, k.takenFrom(path)) }

// takenFrom returns what the file at path held when the session took it in, or nil.
func (k *keeper) takenFrom(path string) []byte {
	target, err := paths.Real(path)
	if err != nil {
		return nil
	}
	for _, r := range k.taken {
		if name, err := paths.Real(r.name); err == nil && name == target {
			return r.data
		}
	}
	return nil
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
	return &ui.Recovery{Findings: unsaved.Findings, Time: unsaved.Time, OtherDiff: unsaved.OtherDiff, Restore: k.journal.Restore}, err
}

func (k *keeper) Path() string { return k.file.Path() }

func (k *keeper) Save(path string, session *model.Session) (model.Merged, error) {
	file := k.file
	if path != file.Path() {
		file = k.open(path)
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
		finding.Undecide()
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
