package atomicfile

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// staged is a change whose new content waits beside its target.
type staged struct {
	Change
	target   string      // Path, with links followed
	existing fs.FileInfo // nil if there is no such file yet
	folder   string      // holds next and previous, out of git's sight
	next     string      // holds the new content
	previous string      // holds the old content, if a way back was asked for
}

// locate finds the target, and names the temporary files.
func (s *staged) locate(wayBack bool) (err error) {
	if s.target, err = resolve(s.Path); err != nil {
		return err
	}
	s.existing, err = os.Stat(s.target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		s.existing = nil
	case err != nil:
		return err
	case s.existing.IsDir():
		return errors.New("it is a folder")
	case !s.existing.Mode().IsRegular():
		return errors.New("it is not a regular file")
	}
	folder := filepath.Join(filepath.Dir(s.target), ".settle-"+rand.Text()+".tmp")
	if !s.Remove {
		s.folder, s.next = folder, filepath.Join(folder, "next")
	}
	if wayBack && s.existing != nil {
		s.folder, s.previous = folder, filepath.Join(folder, "previous")
	}
	return nil
}

func (s *staged) prepare() error {
	if s.folder == "" {
		return nil
	}
	if err := os.Mkdir(s.folder, 0o700); err != nil {
		return err
	}
	// A kill leaves the copies behind, and their file may be one that is kept out of git for its secrets.
	if err := os.WriteFile(filepath.Join(s.folder, ".gitignore"), []byte("*\n"), 0o600); err != nil {
		return err
	}
	if s.next != "" {
		if err := s.writeBeside(s.next, s.Data, s.KeepMode); err != nil {
			return err
		}
	}
	if s.previous == "" || os.Link(s.target, s.previous) == nil {
		return nil
	}
	data, err := os.ReadFile(s.target)
	if err != nil {
		return err
	}
	return s.writeBeside(s.previous, data, true)
}

// resolve returns the absolute path that path leads to, also through a link to a missing file.
func resolve(path string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", err
		}
		path = filepath.Join(folder, name)
		link, err := os.Readlink(path)
		if err != nil {
			return filepath.Abs(path)
		}
		if path = link; !filepath.IsAbs(link) {
			path = folder + string(filepath.Separator) + link
		}
	}
	return "", errors.New("too many levels of symbolic links")
}

// writeBeside makes a new file that holds data durably.
func (s *staged) writeBeside(name string, data []byte, likeExisting bool) error {
	mode := s.Mode
	likeExisting = likeExisting && s.existing != nil
	if likeExisting {
		mode = s.existing.Mode().Perm()
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if likeExisting {
		// Some file systems have no owners or modes; the content matters more.
		copyOwner(file, s.existing)
		_ = file.Chmod(mode)
	}
	if _, err = file.Write(data); err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

func (s *staged) checkUnchanged() error {
	if info, err := os.Stat(s.target); s.Fresh && err == nil && info.Size() > 0 {
		return ErrChanged
	}
	if s.Expect == nil {
		return nil
	}
	data, err := os.ReadFile(s.target)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !bytes.Equal(data, s.Expect) {
		return ErrChanged
	}
	return err
}

func (s *staged) swap() error {
	switch {
	case !s.Remove:
		return os.Rename(s.next, s.target)
	case s.existing != nil:
		return os.Remove(s.target)
	default:
		return nil
	}
}

func (s *staged) restore() error {
	switch {
	case s.existing != nil:
		if err := os.Rename(s.previous, s.target); err != nil {
			kept := s.previous
			s.previous, s.folder = "", ""
			return fmt.Errorf("%s could not be put back, and its old content is in %s: %w", s.Path, kept, err)
		}
		return nil
	case s.Remove:
		return nil
	default:
		return os.Remove(s.target)
	}
}

func discard(names ...string) {
	for _, name := range names {
		if name != "" {
			_ = os.RemoveAll(name) // one that stays does no harm
		}
	}
}

// fault names the caller's path in place of a temporary one.
func (s *staged) fault(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	} else if inner, ok := errors.AsType[*os.LinkError](err); ok {
		err = inner.Err
	}
	return &fs.PathError{Op: "cannot write", Path: s.Path, Err: err}
}

// syncFolder makes a rename durable where the system can; Windows and some file systems cannot.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
