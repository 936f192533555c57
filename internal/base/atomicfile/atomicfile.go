// Package atomicfile writes files so that a crash or a failure leaves each of them whole: the old
// content or the new. A write of several files that is killed midway is undone by the next run.
//
// A symbolic link is followed, so the link stays and its target is written. Anything but a regular
// file is refused, as renaming over a device or a pipe would destroy it.
package atomicfile

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
)

// ErrChanged means that a file no longer holds what Change.Expect says.
var ErrChanged = errors.New("it changed after it was read")

// Change is what becomes of one file. Its folder must exist.
type Change struct {
	Path string
	Data []byte
	// Mode is the file's permissions, less the umask.
	Mode fs.FileMode
	// KeepMode leaves an existing file its permissions and, where allowed, its owner.
	KeepMode bool
	// Expect, unless nil, is what the file must hold for the change to go ahead.
	Expect []byte
	// Fresh lets the change go ahead only if there is no such file, or an empty one.
	Fresh bool
	// Remove deletes the file instead. It is no fault if there is none.
	Remove bool
}

// Write replaces the file at path, or creates it, and gives it mode.
func Write(path string, data []byte, mode fs.FileMode) error {
	return Commit(Change{Path: path, Data: data, Mode: mode})
}

// Update is like Write, but an existing file keeps its permissions.
func Update(path string, data []byte, mode fs.FileMode) error {
	return Commit(Change{Path: path, Data: data, Mode: mode, KeepMode: true})
}

// Commit makes all the changes or none. Everything that needs space or permission is done before
// the first file is replaced, and those replaced are put back if a later one fails. Of the user's
// processes, one writes at a time. An error about a file is an *fs.PathError with the change's path.
func Commit(changes ...Change) error { return commit(changes, (*staged).swap) }

func commit(changes []Change, swap func(*staged) error) error {
	log, err := openLog()
	if err != nil {
		return err
	}
	defer log.close()
	if _, err := log.recover(); err != nil {
		return err
	}
	files, targets := make([]*staged, len(changes)), make(map[string]bool, len(changes))
	for i, change := range changes {
		// Nothing can fail after the last change, so that one needs no way back.
		files[i] = &staged{Change: change}
		if err := files[i].locate(i+1 < len(changes)); err != nil {
			return files[i].fault(err)
		}
		if targets[files[i].target] {
			return files[i].fault(errors.New("it would be written twice"))
		}
		targets[files[i].target] = true
	}
	defer func() {
		for _, file := range files {
			discard(file.next, file.previous, file.folder)
		}
		log.end()
	}()
	if err := log.begin(files); err != nil {
		return err
	}
	for _, file := range files {
		if err := file.prepare(); err != nil {
			return file.fault(err)
		}
	}
	for _, file := range files {
		if err := file.checkUnchanged(); err != nil {
			return file.fault(err)
		}
	}
	if len(files) > 1 {
		if err := log.append([]byte(swapping), true); err != nil {
			return err
		}
	}
	for i, file := range files {
		if err := swap(file); err != nil {
			return errors.Join(file.fault(err), rollBack(files[:i]))
		}
	}
	syncFolders(files)
	return nil
}

func rollBack(files []*staged) error {
	var failures []error
	for _, file := range slices.Backward(files) {
		failures = append(failures, file.restore())
	}
	return errors.Join(failures...)
}

func syncFolders(files []*staged) {
	synced := map[string]bool{}
	for _, file := range files {
		if folder := filepath.Dir(file.target); !synced[folder] {
			synced[folder] = true
			syncFolder(folder)
		}
	}
}
