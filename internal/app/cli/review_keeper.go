package cli

import (
	"errors"

	"example.com/settle/internal/app/store"
	"example.com/settle/model"
	"example.com/settle/ui"
)

// keeper is the screen's way to the review file and the journal.
type keeper struct {
	file       *store.File
	journal    *store.Journal // nil if journalErr says why there is none
	journalErr error
	// opened is the review as the next start will find it, which is all that the journal can hold.
	opened *model.Session
}

// newKeeper saves to the file that the review came from, or else to fallback.
func newKeeper(l *loaded, fallback string) (*keeper, error) {
	k := &keeper{file: store.New(fallback)}
	if l.reviewPath != "" {
		var err error
		if k.file, err = store.Resume(l.reviewPath); err != nil {
			return nil, err
		}
	}
	k.follow(l.session)
	return k, nil
}

// follow starts the journal of a review as it was loaded.
func (k *keeper) follow(session *model.Session) {
	k.opened = session.Clone()
	k.journal, k.journalErr = store.OpenJournal(session)
}

// recovery returns the work that an earlier run did not save, or nil.
func (k *keeper) recovery() (*ui.Recovery, error) {
	if k.journal == nil {
		return nil, nil
	}
	unsaved, err := k.journal.Unsaved()
	if unsaved == nil {
		return nil, err
	}
	return &ui.Recovery{
		Findings: unsaved.Findings, Time: unsaved.Time,
		Restore: func(session *model.Session) { unsaved.Restore(session) },
	}, nil
}

func (k *keeper) Path() string { return k.file.Path() }

func (k *keeper) Save(path string, session *model.Session) (model.Merged, error) {
	file := k.file
	if path != file.Path() {
		file = store.New(path)
	}
	merged, err := file.Save(session)
	if err != nil {
		return merged, err
	}
	k.file = file
	_ = k.Discard() // the review is saved; at worst, the same work is offered once more
	k.follow(session)
	return merged, nil
}

func (k *keeper) Journal(session *model.Session) error {
	if k.journal == nil {
		return k.journalErr
	}
	whole := k.takeWork(session)
	if err := k.journal.Write(k.opened); err != nil || whole {
		return err
	}
	return errors.New("the findings that verifying added are in no file yet")
}

// takeWork copies the session's decisions and notes into opened, and reports whether that was all of
// them. Verifying only ever appends resources and findings.
func (k *keeper) takeWork(session *model.Session) (whole bool) {
	whole = true
	for i, resource := range session.Resources {
		for j, finding := range resource.Findings {
			if i < len(k.opened.Resources) && j < len(k.opened.Resources[i].Findings) {
				*k.opened.Resources[i].Findings[j] = *finding
			} else if finding.Decision != nil || len(finding.Notes) > 0 {
				whole = false
			}
		}
	}
	return whole
}

func (k *keeper) Discard() error {
	if k.journal == nil {
		return nil
	}
	return k.journal.Discard()
}
