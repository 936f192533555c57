package atomicfile

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const (
	logName = "write.log"
	// swapping ends the log once every new file is ready, and the first may be moved into place.
	swapping = "\nswapping\n"
	// longestWait is far above what any write takes.
	longestWait = time.Minute
)

// StateDir returns the user's folder for what settle keeps between runs. It need not exist.
func StateDir() (string, error) {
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

// writeLog lets the user's processes write one at a time, and holds what the one at work is doing. A
// log that is there when the lock is free is therefore that of a write that was killed.
type writeLog struct {
	lock *flock.Flock // nil where the user has no folder to keep it in
	path string
}

// logged is one file of a write.
type logged struct {
	Target, Folder, Next, Previous string
	Sum                            string // of the new content; empty for a removal
	Existed                        bool
	Modified                       time.Time // of the file that existed
}

func sumOf(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

func openLog() (writeLog, error) {
	dir, err := StateDir()
	if err != nil || os.MkdirAll(dir, 0o700) != nil {
		return writeLog{}, nil // each file is still written whole
	}
	ctx, cancel := context.WithTimeout(context.Background(), longestWait)
	defer cancel()
	lock := flock.New(filepath.Join(dir, "write.lock"))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); ctx.Err() != nil {
		return writeLog{}, errors.New("another settle has been writing for a minute; let it go on, or end it")
	} else if err != nil {
		return writeLog{}, nil // the folder is read-only, or its file system has no locks
	}
	return writeLog{lock, filepath.Join(dir, logName)}, nil
}

func (l writeLog) close() {
	if l.lock != nil {
		_ = l.lock.Unlock() // the end of the process frees it too
	}
}

func (l writeLog) begin(files []*staged) error {
	entries := make([]logged, len(files))
	for i, file := range files {
		entries[i] = logged{Target: file.target, Folder: file.folder, Next: file.next, Previous: file.previous, Existed: file.existing != nil}
		if file.existing != nil {
			entries[i].Modified = file.existing.ModTime()
		}
		if !file.Remove && len(files) > 1 {
			entries[i].Sum = sumOf(file.Data)
		}
	}
	data, err := json.Marshal(entries)
	if err != nil {
		return err
	}
	return l.append(data, false)
}

func (l writeLog) append(data []byte, durably bool) error {
	if l.lock == nil {
		return nil
	}
	file, err := os.OpenFile(l.path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	if _, err = file.Write(data); err == nil && durably {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

func (l writeLog) end() {
	if l.lock != nil {
		_ = os.Remove(l.path) // one that stays names no file that is still there
	}
}

// Recover undoes a write that was killed midway and is untouched since, and removes its temporary files.
// It returns a sentence for the user if the write had changed any of their files.
func Recover() (notice string, err error) {
	dir, err := StateDir()
	if err != nil || !exists(filepath.Join(dir, logName)) {
		return "", nil
	}
	log, err := openLog()
	if err != nil {
		return "", err
	}
	defer log.close()
	return log.recover()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func (l writeLog) recover() (notice string, err error) {
	data, err := os.ReadFile(l.path)
	if l.lock == nil || errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	data, swapped := bytes.CutSuffix(data, []byte(swapping))
	var entries []logged
	_ = json.NewDecoder(bytes.NewReader(data)).Decode(&entries) // if it is cut off, nothing was begun
	if landed := slices.DeleteFunc(slices.Clone(entries), logged.isPending); swapped && len(landed) < len(entries) {
		if notice, err = takeBack(landed, slices.ContainsFunc(entries, logged.isTakenOver)); err != nil {
			return "", fmt.Errorf("cannot undo a write that was killed midway: %w; mend that, or remove %s to give up", err, l.path)
		}
	}
	for _, entry := range entries {
		discard(entry.Next, entry.Previous, entry.Folder)
	}
	l.end()
	return notice, nil
}

// takeBack undoes all that a half-done write has changed, or none of it if the user has taken over any of its files.
func takeBack(landed []logged, takenOver bool) (notice string, err error) {
	var names []string
	for _, entry := range slices.Backward(landed) {
		if !entry.canUndo() {
			continue
		}
		if !takenOver {
			if err := entry.undo(); err != nil {
				return "", err
			}
		}
		names = append(names, entry.Target)
	}
	switch list := strings.Join(names, ", "); {
	case names == nil:
		return "", nil
	case takenOver:
		return "An earlier write was killed midway. Its files have been changed or committed since, so its edits stay in: " + list + ".", nil
	default:
		return "An earlier write was killed midway. Put back as before it: " + list + ".", nil
	}
}

func (e logged) isPending() bool {
	if e.Next == "" {
		return e.Existed && exists(e.Target)
	}
	return exists(e.Next)
}

// canUndo is false for a removal of nothing, and for a file that an interrupted recovery has put back.
func (e logged) canUndo() bool {
	if e.Existed {
		return exists(e.Previous)
	}
	return e.Sum != "" && exists(e.Target)
}

// isTakenOver reports whether someone has changed a file since the write was killed, or given git what it
// wrote. They may have finished its work, or built on it.
func (e logged) isTakenOver() bool {
	if e.isPending() {
		info, err := os.Stat(e.Target)
		return (err == nil) != e.Existed || err == nil && !e.Modified.IsZero() && !info.ModTime().Equal(e.Modified)
	}
	if e.Sum == "" || !e.canUndo() {
		return false
	}
	current, err := os.ReadFile(e.Target)
	return err != nil || sumOf(current) != e.Sum || gitHolds(e.Target)
}

// gitHolds reports whether a file is staged or committed as it is now.
func gitHolds(path string) bool {
	git := func(args ...string) bool {
		args = slices.Concat([]string{"--no-optional-locks", "--literal-pathspecs", "-C", filepath.Dir(path)}, args, []string{"--", filepath.Base(path)})
		return exec.Command("git", args...).Run() == nil
	}
	return git("ls-files", "--error-unmatch") && git("diff", "--quiet", "--no-ext-diff")
}

func (e logged) undo() error {
	if e.Existed {
		return os.Rename(e.Previous, e.Target)
	}
	return os.Remove(e.Target)
}
