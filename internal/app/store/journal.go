package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"example.com/settle/internal/base/atomicfile"
	"example.com/settle/model"
)

// Journal keeps the unsaved work on one diff, so that it outlives the process. It holds only the
// findings whose decisions or notes differ from those last saved, and none of their values.
// Every session passed to it is the one it was opened with, or a Clone. It is not safe for
// concurrent use.
type Journal struct {
	path  string
	saved *model.Session
}

// Unsaved is work that an earlier run left in the journal.
type Unsaved struct {
	Findings int       // how many findings it changes
	Time     time.Time // when it was last written
	work     *model.Session
}

// OpenJournal returns the journal of a session that was just loaded. It creates no file.
func OpenJournal(session *model.Session) (*Journal, error) {
	dir, err := stateDir()
	if err != nil {
		return nil, fmt.Errorf("there is no folder for unsaved work, so set SETTLE_STATE_DIR: %w", err)
	}
	return &Journal{filepath.Join(dir, "unsaved", session.Digest()[:32]+".json"), session.Clone()}, nil
}

func stateDir() (string, error) {
	if dir := os.Getenv("SETTLE_STATE_DIR"); dir != "" {
		return dir, nil
	}
	if dir := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(dir) {
		return filepath.Join(dir, "settle"), nil
	}
	if runtime.GOOS == "windows" {
		dir, err := os.UserCacheDir()
		return filepath.Join(dir, "settle"), err
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, ".local", "state", "settle"), err
}

// Unsaved returns what an earlier run did not save, or nil if that would change nothing. Ask
// before the first Write, which replaces it.
func (j *Journal) Unsaved() (*Unsaved, error) {
	info, err := os.Stat(j.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	_, work, err := Open(j.path)
	if err != nil {
		return nil, err
	}
	unsaved := &Unsaved{Time: info.ModTime(), work: work}
	if unsaved.Findings = unsaved.Restore(j.saved.Clone()); unsaved.Findings == 0 {
		return nil, nil
	}
	return unsaved, nil
}

// Restore puts the work into session, and returns how many findings that changed.
func (u *Unsaved) Restore(session *model.Session) (changed int) {
	journalled := map[[2]string]*model.Finding{}
	for resource, finding := range u.work.Findings() {
		journalled[[2]string{resource.Address, finding.Title()}] = finding
	}
	for resource, finding := range session.Findings() {
		work := journalled[[2]string{resource.Address, finding.Title()}]
		if work != nil && len(work.Sides) == len(finding.Sides) && !sameWork(work, finding) {
			finding.Decision, finding.Stale = work.Decision, work.Stale
			finding.Disputed, finding.Notes = slices.Clone(work.Disputed), slices.Clone(work.Notes)
			changed++
		}
	}
	return changed
}

// Write records how session differs from what was last saved.
func (j *Journal) Write(session *model.Session) error {
	work := &model.Session{Tool: session.Tool}
	for i, resource := range session.Resources {
		var changed []*model.Finding
		for k, finding := range resource.Findings {
			if !sameWork(finding, j.saved.Resources[i].Findings[k]) {
				changed = append(changed, workOn(finding))
			}
		}
		if changed != nil {
			work.Resources = append(work.Resources, &model.Resource{Address: resource.Address, Action: resource.Action, Findings: changed})
		}
	}
	if work.Resources == nil {
		return j.Discard()
	}
	data, err := encode(work)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(j.path), 0o700); err != nil {
		return err
	}
	return atomicfile.Write(j.path, data, 0o600)
}

// Discard empties the journal. After a save, discard it and open another.
func (j *Journal) Discard() error {
	if err := os.Remove(j.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// workOn returns a finding's decisions and notes, with just enough of the rest to make a review file.
func workOn(f *model.Finding) *model.Finding {
	work := &model.Finding{
		Class: f.Class, Effect: f.Effect, Sides: make([]model.Side, len(f.Sides)),
		Decision: f.Decision, Stale: f.Stale, Disputed: f.Disputed, Notes: f.Notes,
	}
	for _, property := range f.Properties {
		work.Properties = append(work.Properties, model.Property{Path: property.Path})
	}
	return work
}

func sameWork(a, b *model.Finding) bool {
	same := func(x, y model.Decision) bool { return x.Same(y) && x.Note == y.Note }
	sameOrNil := func(x, y *model.Decision) bool { return x == y || x != nil && y != nil && same(*x, *y) }
	return sameOrNil(a.Decision, b.Decision) && sameOrNil(a.Stale, b.Stale) &&
		slices.EqualFunc(a.Disputed, b.Disputed, same) && slices.EqualFunc(a.Notes, b.Notes, model.Note.Same)
}
