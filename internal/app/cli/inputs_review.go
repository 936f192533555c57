package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"example.com/settle/internal/base/charset"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// review is a saved review among the inputs.
type review struct {
	name    string
	session *model.Session
	data    []byte // the file as it was read
	pasted  bool   // the file is a message around the review, and so no place to save to
}

func (r review) shared() bool   { return r.session.Shared != nil }
func (r review) original() bool { return !r.shared() }

var (
	// reviewMark matches a review's first key, whatever a mail has made of its quotes. In a string of a diff they are escaped.
	reviewMark = lazy.Regexp(`(?m)(?:^[^\w\n]*|\{\s*")(?:&quot;)?\$format[^\\\n]{1,20}settle-review`)
	// quoting matches what a reply puts before each line. No string of JSON goes over a line's end.
	quoting = lazy.Regexp(`(?m)^[> \x{a0}]+`)
)

// holdsReview looks for the word first, which is far quicker than the pattern.
func holdsReview(text []byte) bool {
	return bytes.Contains(text, []byte("settle-review")) && reviewMark().Match(text)
}

// readReview reads a review file, or a mail or chat message that holds one.
func readReview(name string, source io.Reader) (review, error) {
	var data bytes.Buffer
	session, err := model.ReadSession(io.TeeReader(source, &data))
	if err == nil {
		return review{name: name, session: session, data: data.Bytes()}, nil
	}
	const longestSignature = 4096 // more may be a diff, which must not be passed over
	text := quoting().ReplaceAll(charset.Decode(data.Bytes()), nil)
	marks := reviewMark().FindAllIndex(text, 2)
	if len(marks) == 0 {
		return review{}, err
	}
	key := marks[0][0] + bytes.IndexByte(text[marks[0][0]:], '$')
	start := max(0, bytes.LastIndexByte(text[:key], '{'))
	text = text[start:]
	var inner json.RawMessage
	switch broken := json.NewDecoder(bytes.NewReader(text)).Decode(&inner) != nil; {
	case broken && model.IsSession(data.Bytes()):
		return review{}, err
	case broken:
		return review{}, errors.New("it is a review that a mail or chat has cut or changed; ask for it again, as an attachment")
	case len(marks) > 1 || start > longestSignature || len(text)-len(inner) > longestSignature:
		return review{}, errors.New("it holds a review, and beside it another or a long text; save the review in a file of its own")
	}
	session, err = model.ReadSession(bytes.NewReader(inner))
	return review{name: name, session: session, pasted: true}, err
}
