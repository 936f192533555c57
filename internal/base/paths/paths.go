// Package paths answers where a file lies: past its links, inside a folder, in a repository, or
// among what an engine keeps beside a program.
package paths

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Real returns the absolute path of a file or folder, with its symbolic links followed.
func Real(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// Inside returns path as seen from dir, and whether it is dir or lies in it. It goes by the names alone.
func Inside(dir, path string) (string, bool) {
	inside, err := filepath.Rel(dir, path)
	return inside, err == nil && filepath.IsLocal(inside)
}

// Repository returns the top of the git repository that holds an absolute folder, or "".
func Repository(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return ""
}

// Cause drops the system call and the path from an error, for a message that names the file as the user did.
func Cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
