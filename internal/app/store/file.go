// Package store keeps reviews on disk: in the files that people save, and in a journal of what they
// have not saved yet. It is the Work guard of decisions and notes: only their author takes one back.
package store

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/go-faster/jx"

	"example.com/settle/internal/base/atomicfile"
	"example.com/settle/internal/base/charset"
	"example.com/settle/model"
)

// saveAttempts bounds how often a save starts again because someone else saved at the same moment.
const saveAttempts = 10

// File is the place where a review is saved. It is not safe for concurrent use.
type File struct {
	path string
	base []byte // the content that the session in memory has taken in, or nil
}

// New returns a File for a review that did not come from path. If a review of the same diff is
// there, Save merges with it.
func New(path string) *File { return &File{path: path} }

// Resume returns a File for a review that has taken in base, which is what path held when it was
// read. base is nil if there was no file.
func Resume(path string, base []byte) *File { return &File{path, base} }

// Path returns the file's name.
func (f *File) Path() string { return f.path }

// Save writes the session, with any secret in its notes and typed values withheld. A kill leaves
// the old file or the new one. Only a review is ever overwritten.
//
// If someone else has changed the file, their changes are first merged into session, and counted
// in the result. So nothing else may use session meanwhile; pass a Clone if anything does.
func (f *File) Save(session *model.Session) (model.Merged, error) {
	for attempt := 1; ; attempt++ {
		merged, err := f.save(session)
		if err == nil {
			return merged, nil
		}
		if attempt == saveAttempts || !errors.Is(err, atomicfile.ErrChanged) {
			return model.Merged{}, err
		}
	}
}

func (f *File) save(session *model.Session) (merged model.Merged, err error) {
	current, err := f.replaceable(session)
	if err != nil {
		return merged, err
	}
	result := session
	if current != nil && !bytes.Equal(current, f.base) {
		result = session.Clone()
		if merged, err = f.merge(result, current); err != nil {
			return merged, err
		}
	}
	data, err := encode(result)
	if err != nil {
		return merged, err
	}
	err = atomicfile.Commit(atomicfile.Change{Path: f.path, Data: data, Mode: 0o666, KeepMode: true, Expect: current, Fresh: current == nil})
	if err != nil {
		return merged, err
	}
	if f.base = data; result != session {
		copyWork(session, result)
	}
	return merged, nil
}

// Check fails if no review of session's kind, shared or not, can be saved there. It writes nothing.
func (f *File) Check(session *model.Session) error {
	if _, err := os.Stat(filepath.Dir(f.path)); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.path, errors.Unwrap(err))
	}
	_, err := f.replaceable(session)
	return err
}

// replaceable returns the review in the file, or nil, and fails unless it is of session's kind.
func (f *File) replaceable(session *model.Session) ([]byte, error) {
	current, err := read(f.path)
	// The file's owner may take it for safe to send on, or may have no other copy of the original.
	if err == nil && current != nil && isShared(current) != (session.Shared != nil) {
		return nil, fmt.Errorf("a shared review and an original never replace each other: save under another name than %s", f.path)
	}
	return current, err
}

func (f *File) merge(session *model.Session, current []byte) (model.Merged, error) {
	theirs, err := f.decode(current)
	if err != nil {
		return model.Merged{}, err
	}
	sameDiff := session.SameDiff(theirs)
	if !sameDiff && (f.base == nil || theirs.Tool != session.Tool || session.Shared != nil) {
		return model.Merged{}, fmt.Errorf("%s holds a review of another diff: save under another name", f.path)
	}
	if f.base == nil {
		return session.Merge(theirs), nil
	}
	base, err := f.decode(f.base)
	if err != nil {
		return model.Merged{}, err
	}
	return session.MergeSince(base, theirs), nil
}

// copyWork gives session the decisions and notes of its clone, and keeps its findings where they are.
func copyWork(session, clone *model.Session) {
	session.Retired, session.Mentions = clone.Retired, clone.Mentions
	for i, resource := range clone.Resources {
		session.Resources[i].Notes = resource.Notes
		for j, finding := range resource.Findings {
			*session.Resources[i].Findings[j] = *finding
		}
	}
}

// Replace writes the session over any review at path of its own kind, shared or not, without merging.
// It refuses if that would lose a note, or a decision that session has not taken back.
func Replace(path string, session *model.Session) error {
	current, err := read(path)
	if err != nil {
		return err
	}
	file := Resume(path, current)
	if current != nil && isShared(current) == (session.Shared != nil) {
		theirs, err := file.decode(current)
		if err != nil {
			return err
		}
		// What session has taken back, it has seen.
		if merged := session.Clone().Merge(theirs); merged != (model.Merged{Dropped: merged.Dropped}) {
			return fmt.Errorf("%s holds decisions or notes that would be lost: name another file, or remove that one", path)
		}
	}
	_, err = file.Save(session)
	return err
}

func (f *File) decode(data []byte) (*model.Session, error) {
	session, err := model.ReadSession(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", f.path, err)
	}
	return session, nil
}

// isShared looks for the one top-level field, which is much quicker than reading the review.
func isShared(review []byte) (found bool) {
	_ = jx.DecodeBytes(charset.Decode(review)).ObjBytes(func(d *jx.Decoder, key []byte) error { // reading it reports any damage
		found = found || string(key) == "shared"
		return d.Skip()
	})
	return found
}

// read returns the review at path, or nil if there is no file or an empty one.
func read(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file: give the review another name", path)
	case info.Size() == 0:
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader := bufio.NewReader(file)
	if head, err := reader.Peek(reader.Size()); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	} else if !model.IsSession(head) {
		return nil, fmt.Errorf("%s is not a review, and settle does not overwrite it: give the review another name", path)
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(reader)
	return data.Bytes(), err
}
