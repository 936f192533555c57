// Package folder writes an export's folder, and is the Work guard of what is in it. NEXT.md ends in a
// stamp with the checksums of what was written, by which a later export tells its own files from
// the user's.
package folder

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/settle/internal/base/atomicfile"
)

// The names of an export's files.
const (
	PatchName = "code.patch"
	StateName = "state.json"
	NextName  = "NEXT.md"
	// RecordName takes the patch's place where an edit in place has none.
	RecordName = "changed.txt"
	// EarlierName is the folder for each replaced patch or record, which may be the only way to undo an edit, and
	// for each NEXT.md that the user has written in.
	EarlierName = "earlier"
)

const stampStart = "\n<!-- settle export"

// Contents is what the folder is to hold. An empty patch, record or state gives no file.
type Contents struct {
	Patch, Record, State []byte
	Next                 string
}

// Write makes dir hold the contents, and makes the other changes in the same transaction. It never
// touches the file at givenState.
func Write(dir string, contents Contents, givenState string, others []atomicfile.Change) error {
	changes, err := plan(dir, contents, givenState)
	if err != nil {
		return err
	}
	var made []string
	for _, change := range changes {
		missing, failure := makeFolders(filepath.Dir(change.Path))
		made, err = append(missing, made...), errors.Join(err, failure)
	}
	if err == nil {
		err = atomicfile.Commit(append(others, changes...)...)
	}
	if err == nil {
		return nil
	}
	for _, folder := range made {
		_ = os.Remove(folder) // it is empty, unless someone else uses it by now
	}
	if errors.Is(err, atomicfile.ErrChanged) {
		return err
	}
	return fmt.Errorf("%w; nothing was changed", err)
}

// Check returns the error that Write gives if dir has files in the way of a patch or, with
// givenState, of a state.
func Check(dir, givenState string) error {
	contents := Contents{Patch: []byte("any")}
	if givenState != "" {
		contents.State = contents.Patch
	}
	_, err := plan(dir, contents, givenState)
	return err
}

// OfAnotherState reports whether dir holds an export that was not made from the state with this fingerprint.
func OfAnotherState(dir, fingerprint string) bool {
	next, _ := os.ReadFile(filepath.Join(dir, NextName)) // without one, dir is no export
	return bytes.Contains(next, []byte(stampStart)) && !bytes.Contains(next, []byte(fingerprint))
}

// planner works out the changes of one export.
type planner struct {
	dir, givenState string
	earlier, stamp  string // the stamps of the last export and of this one
	kept            int    // numbers what goes to EarlierName
	changes         []atomicfile.Change
}

func plan(dir string, contents Contents, givenState string) ([]atomicfile.Change, error) {
	p := &planner{dir: dir, givenState: givenState, stamp: stampStart, kept: nextNumber(filepath.Join(dir, EarlierName))}
	if err := p.plan(contents); err != nil {
		return nil, fmt.Errorf("cannot export to %s: %w; name another folder with --out", dir, err)
	}
	return p.changes, nil
}

func (p *planner) plan(contents Contents) error {
	if info, err := os.Stat(p.dir); err == nil && !info.IsDir() {
		return errors.New("it is a file")
	}
	nextPath := filepath.Join(p.dir, NextName)
	old, exists, err := readExisting(nextPath)
	if err != nil {
		return err
	}
	if exists {
		at := bytes.LastIndex(old, []byte(stampStart))
		if at < 0 {
			return fmt.Errorf("its %s was not written by settle", NextName)
		}
		stamp, after, _ := strings.Cut(string(old[at:]), " -->")
		if p.earlier = stamp; strings.TrimSpace(after) != "" || !strings.Contains(stamp, entry(NextName, old[:at])) {
			p.keep(NextName, old)
		}
	}
	if len(contents.State) > 0 {
		if err := p.keepOutOfGit(); err != nil {
			return err
		}
	}
	if err := p.file(PatchName, contents.Patch, 0o644); err != nil {
		return err
	}
	if err := p.file(RecordName, contents.Record, 0o644); err != nil {
		return err
	}
	if err := p.file(StateName, contents.State, 0o600); err != nil {
		return err
	}
	next := contents.Next + p.stamp + entry(NextName, []byte(contents.Next)) + " -->\n"
	p.changes = append(p.changes, atomicfile.Change{Path: nextPath, Data: []byte(next), Mode: 0o644, Expect: old, Fresh: !exists})
	return nil
}

func (p *planner) file(name string, data []byte, mode fs.FileMode) error {
	path, remove := filepath.Join(p.dir, name), len(data) == 0
	old, exists, err := readExisting(path)
	isOurs := exists && strings.Contains(p.earlier, entry(name, old))
	switch isGiven := sameFile(path, p.givenState); {
	case err != nil:
		return err
	case isGiven && !remove:
		return fmt.Errorf("its %s is the state that was given, which settle never overwrites", name)
	case isGiven && isOurs:
		p.stamp += entry(name, old)
		return nil
	case isGiven, remove && (!exists || !strings.Contains(p.earlier, " "+name+"=")):
		return nil // it is the user's file, or there is none, and nothing is to go there
	case exists && !isOurs && (remove || !bytes.Equal(old, data)):
		return fmt.Errorf("its %s was not written by settle, or has been changed since", name)
	case exists && name != StateName && !bytes.Equal(old, data):
		p.keep(name, old)
	}
	if !remove {
		p.stamp += entry(name, data)
	}
	p.changes = append(p.changes, atomicfile.Change{Path: path, Data: data, Mode: mode, Remove: remove, Expect: old, Fresh: !exists})
	return nil
}

func (p *planner) keep(name string, data []byte) {
	path := filepath.Join(p.dir, keptName(p.kept, name))
	p.changes = append(p.changes, atomicfile.Change{Path: path, Data: data, Mode: 0o644, Fresh: true})
}

func keptName(number int, name string) string {
	return filepath.Join(EarlierName, fmt.Sprintf("%03d-%s", number, name))
}

// Kept is a patch in EarlierName, by its path from the export's folder.
type Kept struct{ Name, Text string }

// EarlierPatches returns those that dir will keep once patch is written there, the latest first.
func EarlierPatches(dir string, patch []byte) (kept []Kept) {
	const most = 100 // exports to look back over
	next := nextNumber(filepath.Join(dir, EarlierName))
	if old, _, _ := readExisting(filepath.Join(dir, PatchName)); len(old) > 0 && !bytes.Equal(old, patch) {
		kept = append(kept, Kept{keptName(next, PatchName), string(old)})
	}
	for number := next - 1; number > max(0, next-most); number-- {
		name := keptName(number, PatchName)
		if old, _, _ := readExisting(filepath.Join(dir, name)); len(old) > 0 { // not every export leaves one
			kept = append(kept, Kept{name, string(old)})
		}
	}
	return kept
}

func nextNumber(dir string) (next int) {
	entries, _ := os.ReadDir(dir) // there is none at first
	for _, entry := range entries {
		digits, _, _ := strings.Cut(entry.Name(), "-")
		if number, err := strconv.Atoi(digits); err == nil {
			next = max(next, number)
		}
	}
	return next + 1
}

func entry(name string, data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf(" %s=%x", name, sum[:8])
}

// readExisting gives no content for anything but a regular file, so that a link is never taken for
// a file of settle's and written through.
func readExisting(path string) (data []byte, exists bool, err error) {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, false, nil
	case err != nil:
		return nil, false, err
	case !info.Mode().IsRegular():
		return nil, true, nil
	}
	data, err = os.ReadFile(path)
	return data, err == nil, err
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// makeFolders makes dir, and returns the folders that were missing, the innermost first.
func makeFolders(dir string) (missing []string, err error) {
	for folder := filepath.Clean(dir); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Lstat(folder); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, folder)
	}
	return missing, os.MkdirAll(dir, 0o755)
}
