// Package folder writes an export's folder. NEXT.md ends in a stamp with the checksums of the files
// written beside it, by which a later export tells its own files from the user's.
package folder

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"example.com/settle/internal/base/atomicfile"
)

// The names of an export's files.
const (
	PatchName = "code.patch"
	StateName = "state.json"
	NextName  = "NEXT.md"
)

const stampStart = "\n<!-- settle export"

// Contents is what the folder is to hold. An empty patch or state gives no file.
type Contents struct {
	Patch, State []byte
	Next         string
}

// Write makes dir hold the contents, and makes the other changes in the same transaction. It never
// touches the file at givenState.
func Write(dir string, contents Contents, givenState string, others []atomicfile.Change) error {
	changes, err := plan(dir, contents, givenState)
	if err != nil {
		return fmt.Errorf("cannot export to %s: %w; name another folder with --out", dir, err)
	}
	made, err := makeFolders(dir)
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

// Check returns the error that Write gives if dir has files that are in the way.
func Check(dir string) error {
	if _, err := plan(dir, Contents{Patch: []byte("any")}, ""); err != nil {
		return fmt.Errorf("cannot export to %s: %w; name another folder with --out", dir, err)
	}
	return nil
}

func plan(dir string, contents Contents, givenState string) (changes []atomicfile.Change, err error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, errors.New("it is a file")
	}
	nextPath := filepath.Join(dir, NextName)
	earlier, err := readStamp(nextPath)
	if err != nil {
		return nil, err
	}
	stamp := stampStart
	for _, change := range []atomicfile.Change{
		{Path: filepath.Join(dir, PatchName), Data: contents.Patch, Mode: 0o644},
		{Path: filepath.Join(dir, StateName), Data: contents.State, Mode: 0o600},
	} {
		name := filepath.Base(change.Path)
		change.Remove = len(change.Data) == 0
		old, exists, err := readExisting(change.Path)
		isOurs := exists && strings.Contains(earlier, entry(name, old))
		switch isGiven := sameFile(change.Path, givenState); {
		case err != nil:
			return nil, err
		case isGiven && !change.Remove:
			return nil, fmt.Errorf("its %s is the state that was given, which settle never overwrites", name)
		case isGiven && isOurs:
			stamp += entry(name, old)
		case isGiven, change.Remove && (!exists || !strings.Contains(earlier, " "+name+"=")):
			// It is the user's file, or there is none, and nothing is to go there.
		case exists && !isOurs && (change.Remove || !bytes.Equal(old, change.Data)):
			return nil, fmt.Errorf("its %s was not written by settle, or has been changed since", name)
		case change.Remove:
			changes = append(changes, change)
		default:
			changes = append(changes, change)
			stamp += entry(name, change.Data)
		}
	}
	return append(changes, atomicfile.Change{Path: nextPath, Data: []byte(contents.Next + stamp + " -->\n"), Mode: 0o644}), nil
}

func entry(name string, data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf(" %s=%x", name, sum[:8])
}

// readStamp returns the stamp of an earlier export, or "" if there was none.
func readStamp(path string) (string, error) {
	text, exists, err := readExisting(path)
	if !exists {
		return "", err
	}
	at := bytes.LastIndex(text, []byte(stampStart))
	if at < 0 {
		return "", fmt.Errorf("its %s was not written by settle", NextName)
	}
	return string(text[at:]), nil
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
