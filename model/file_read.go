package model

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-faster/jx"

	"example.com/settle/internal/base/charset"
)

const maxFileSize = 2 << 30

// IsSession reports whether a file that starts with head is a review file. 256 bytes are enough.
func IsSession(head []byte) bool {
	head = head[:min(len(head), 4096)]
	rest := charset.Decode(head)
	for _, token := range []string{"{", `"` + formatKey + `"`, ":", `"` + formatName + `"`} {
		var found bool
		if rest, found = bytes.CutPrefix(bytes.TrimLeft(rest, " \t\r\n"), []byte(token)); !found {
			return false
		}
	}
	return true
}

// ReadSession reads a review file. The file may come from anyone, so all of it is checked: the
// session keeps every promise of this package's types. Its text may hold any character, though.
// Errors do not name the file.
func ReadSession(in io.Reader) (*Session, error) {
	data, err := io.ReadAll(io.LimitReader(charset.Reader(in), maxFileSize+1))
	switch {
	case err != nil:
		return nil, err
	case int64(len(data)) > maxFileSize:
		return nil, errors.New("the review is larger than 2 GiB")
	case !IsSession(data):
		return nil, errors.New("it is not a review saved by settle")
	}
	session, version, err := decodeSession(data)
	if err != nil {
		version = findVersion(data) // a newer file may fail before its version is reached
	}
	switch {
	case version > fileVersion:
		return nil, fmt.Errorf("a newer release of settle wrote this review (format version %d; this release reads up to %d): "+
			"upgrade settle to open it", version, fileVersion)
	case err == nil && version < 1:
		err = errors.New("it has no format version")
	case err == nil:
		err = session.validate()
	}
	if err != nil {
		return nil, fmt.Errorf("the review is damaged: %w; restore it or ask for it again", err)
	}
	if version == 1 {
		session.migrateFromOne()
	}
	return session, nil
}

func findVersion(data []byte) (version int) {
	_ = jx.DecodeBytes(data).ObjBytes(func(d *jx.Decoder, key []byte) (err error) { // the caller has the error
		if string(key) == "version" {
			version, err = d.Int()
			return err
		}
		return d.Skip()
	})
	return version
}

func decodeSession(data []byte) (s *Session, version int, err error) {
	r := &fileReader{Decoder: jx.DecodeBytes(data), words: map[string]string{}}
	file := readObject(r, (*reviewFile).fields)
	if r.problem == "" && !errors.Is(r.Skip(), io.EOF) {
		r.fail("text follows its end")
	}
	return &file.Session, file.version, r.err()
}

// migrateFromOne supplies what format 1 did not say. Nothing was known then of the write that a
// state-only change causes.
func (s *Session) migrateFromOne() {
	for _, finding := range s.Findings() {
		if finding.Effect == EffectNone {
			finding.Call = CallUnknown
		}
	}
	if s.Shared != nil {
		s.Shared.Scheme = 1
	}
}

func (r *fileReader) path() Path { return readList(r, r.step) }

func (r *fileReader) step() Step {
	switch r.Next() {
	case jx.Number:
		return Step{Kind: IndexStep, Index: r.number()}
	case jx.Object:
		step := Step{Kind: KeyStep}
		r.object(func(key []byte) {
			if string(key) != "key" {
				r.unknownField()
			}
			step.Name = r.word()
		})
		return step
	default:
		return Step{Kind: NameStep, Name: r.word()}
	}
}
