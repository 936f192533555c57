package store

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"example.com/settle/internal/base/atomicfile"
	"example.com/settle/model"
)

// Journal keeps one screen's unsaved work, so that it outlives the process. Each screen has a file
// of its own and holds its lock; a file whose lock is free was left behind. It is not safe for
// concurrent use.
//
// A file's name is DIFF-PLACE-RANDOM.json. It is offered to a review of the same diff, and to one
// that is saved in the same place, as new rules or a new plan make another diff of the same job.
type Journal struct {
	dir         string
	diff, place string
	saved       *model.Session
	own         *claim
	offered     []*leftover
	spent       []*leftover // restored, and so to be let go once this journal has their work
}

// page is the content of a journal: what has unsaved work on it, as it was saved and as it is now.
type page struct {
	Saved json.RawMessage `json:"saved"`
	Now   json.RawMessage `json:"now"`
}

// claim is a journal's file, locked.
type claim struct {
	path string
	lock *flock.Flock
}

// leftover is the journal of a screen that ended without saving.
type leftover struct {
	*claim
	time       time.Time
	saved, now *model.Session
	sameDiff   bool
}

// Unsaved is work that earlier runs left.
type Unsaved struct {
	Findings  int       // how many findings and resources it changes
	Time      time.Time // when it was last written
	OtherDiff bool      // some of it was done on another diff
}

// OpenJournal returns the journal of a session that was just loaded, and is saved at reviewPath. It
// creates no file.
func OpenJournal(session *model.Session, reviewPath string) (*Journal, error) {
	dir, err := atomicfile.StateDir()
	if err != nil {
		return nil, fmt.Errorf("there is no folder for unsaved work, so set SETTLE_STATE_DIR: %w", err)
	}
	j := &Journal{dir: filepath.Join(dir, "unsaved")}
	j.Follow(session, reviewPath)
	return j, nil
}

// Follow takes session for what the next start will find without the journal.
func (j *Journal) Follow(session *model.Session, reviewPath string) {
	reviewPath, _ = filepath.Abs(reviewPath) // at worst, the work is found by its diff alone
	if shared := session.Shared; shared != nil {
		// Every customer's ticket may have the same file name, and has the same stand-ins for other things.
		reviewPath += "\x00" + shared.DiffSeal + shared.ObjectSeal
	}
	place := sha256.Sum256([]byte(reviewPath))
	j.diff, j.place, j.saved = session.Digest()[:24], fmt.Sprintf("%x", place[:12]), session.Clone()
}

func lockFile(path string) (*claim, error) {
	lock := flock.New(path + ".lock")
	if locked, err := lock.TryLock(); !locked {
		return nil, err
	}
	return &claim{path, lock}, nil
}

func (c *claim) release() {
	// Whoever locks a lock file that is gone finds no journal beside it, or takes one that is left.
	_ = c.lock.Unlock()
	if _, err := os.Stat(c.path); errors.Is(err, fs.ErrNotExist) {
		_ = os.Remove(c.lock.Path())
	}
}

func (c *claim) remove() error {
	defer c.release()
	if err := os.Remove(c.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Unsaved returns what earlier runs did not save, or nil if that would change nothing. No other
// screen is offered it while this one runs. A journal that cannot be read is left, and named in the error.
func (j *Journal) Unsaved() (*Unsaved, error) {
	var failures []error
	entries, _ := os.ReadDir(j.dir) // there is none before the first journal
	for _, entry := range entries {
		parts := strings.Split(entry.Name(), "-")
		if len(parts) != 3 || !strings.HasSuffix(parts[2], ".json") || parts[0] != j.diff && parts[1] != j.place {
			continue
		}
		left, err := readLeftover(filepath.Join(j.dir, entry.Name()))
		failures = append(failures, err)
		if left == nil {
			continue
		}
		left.sameDiff = parts[0] == j.diff
		if left.now.Tool == j.saved.Tool && changesBy(j.saved, left) > 0 {
			j.offered = append(j.offered, left)
		} else {
			left.release()
		}
	}
	if j.offered == nil {
		return nil, errors.Join(failures...)
	}
	slices.SortFunc(j.offered, func(a, b *leftover) int { return a.time.Compare(b.time) })
	otherDiff := slices.ContainsFunc(j.offered, func(left *leftover) bool { return !left.sameDiff })
	return &Unsaved{changesBy(j.saved, j.offered...), j.offered[len(j.offered)-1].time, otherDiff}, errors.Join(failures...)
}

// readLeftover returns nil for the journal of a screen that is still open.
func readLeftover(path string) (*leftover, error) {
	claim, err := lockFile(path)
	if claim == nil {
		return nil, err
	}
	left := &leftover{claim: claim}
	if err := left.read(); err != nil {
		claim.release()
		if errors.Is(err, fs.ErrNotExist) {
			return nil, nil
		}
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return left, nil
}

func (l *leftover) read() error {
	info, err := os.Stat(l.path)
	if err != nil {
		return err
	}
	l.time = info.ModTime()
	data, err := os.ReadFile(l.path)
	if err != nil {
		return err
	}
	var p page
	if err := json.Unmarshal(data, &p); err != nil {
		return err
	}
	if l.saved, err = model.ReadSession(bytes.NewReader(p.Saved)); err != nil {
		return err
	}
	l.now, err = model.ReadSession(bytes.NewReader(p.Now))
	return err
}

// changesBy counts the findings and resources of session that restoring would change. Work on what
// the session lacks counts too if it is of the same diff, as verifying may have revealed it.
func changesBy(session *model.Session, leftovers ...*leftover) (count int) {
	restored := session.Clone()
	for _, left := range leftovers {
		retired := restored.MergeSince(left.saved, left.now).Retired
		if left.sameDiff && !sameRetired(session, restored) {
			count += retired
		}
	}
	_, changed := unsavedPart(session, restored)
	for _, resource := range changed.Resources {
		count += max(1, len(resource.Findings))
	}
	return count
}

func sameRetired(a, b *model.Session) bool {
	return slices.EqualFunc(a.Gone(), b.Gone(), func(x, y model.Retired) bool { return len(x.Notes) == len(y.Notes) })
}

// Restore merges the work that Unsaved found into session. What others have saved since stays, and
// where they decided otherwise the finding is disputed.
func (j *Journal) Restore(session *model.Session) {
	for _, left := range j.offered {
		session.MergeSince(left.saved, left.now)
	}
	j.spent, j.offered = append(j.spent, j.offered...), nil
}

// Write records how session differs from what was last saved.
func (j *Journal) Write(session *model.Session) error {
	saved, now := unsavedPart(j.saved, session)
	earlier := j.own
	if now.Resources == nil && now.Retired == nil {
		j.own = nil
	} else if err := j.write(saved, now); err != nil {
		return err
	}
	var failures []error
	if earlier != nil && earlier != j.own {
		failures = append(failures, earlier.remove())
	}
	for _, left := range j.spent {
		failures = append(failures, left.dismiss())
	}
	j.spent = nil
	return errors.Join(failures...)
}

func (j *Journal) write(saved, now *model.Session) (err error) {
	var p page
	if p.Saved, err = encode(saved); err != nil {
		return err
	}
	if p.Now, err = encode(now); err != nil {
		return err
	}
	data := slices.Concat([]byte(`{"saved": `), p.Saved, []byte(`, "now": `), p.Now, []byte("}\n"))
	own, prefix := j.own, filepath.Join(j.dir, j.diff+"-"+j.place+"-")
	if own == nil || !strings.HasPrefix(own.path, prefix) {
		if err := os.MkdirAll(j.dir, 0o700); err != nil {
			return err
		}
		if own, err = lockFile(prefix + rand.Text() + ".json"); own == nil {
			return fmt.Errorf("cannot lock a journal in %s: %w", j.dir, err)
		}
	}
	if err := atomicfile.Write(own.path, data, 0o600); err != nil {
		if own != j.own {
			own.release()
		}
		return err
	}
	j.own = own
	return nil
}

// dismiss ends the offer of a leftover here. One of another diff is kept for that diff.
func (l *leftover) dismiss() error {
	if l.sameDiff {
		return l.remove()
	}
	defer l.release()
	parts := strings.Split(filepath.Base(l.path), "-")
	return os.Rename(l.path, filepath.Join(filepath.Dir(l.path), parts[0]+"-nowhere-"+parts[2]))
}

// Discard gives up this screen's unsaved work, and what it was offered.
func (j *Journal) Discard() error {
	j.spent, j.offered = append(j.spent, j.offered...), nil
	return j.Write(j.saved)
}

// Close leaves whatever is unsaved to the next start, as the end of the process does.
func (j *Journal) Close() {
	if j.own != nil {
		j.own.release()
	}
	for _, left := range slices.Concat(j.offered, j.spent) {
		left.release()
	}
	j.own, j.offered, j.spent = nil, nil, nil
}
