package read

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
)

// jsonForm is a form whose input is one JSON document or a series of them.
type jsonForm struct {
	// owns reports whether a top-level key shows that a document has this form; first is the first
	// byte of the key's value. Keys are offered in the order written until a form owns one, so a
	// form must own none that another form can have. A list is judged by its first item.
	owns func(key string, first byte) bool
	// read starts at the document that was recognised. Other text may follow it.
	read func(*jsonscan.Scanner) (*diff.Diff, error)
}

// textForm is a form whose input is lines of text.
type textForm struct {
	// hints reports whether a line is one that this form has but a log may have too, such as an
	// error message. The first hint decides only if no line or document is owned.
	hints func(line string) bool
	// owns reports whether a line is one that only this form has.
	owns func(line string) bool
	// read is given all of the cleaned text, whose lines end in "\n".
	read func(text string) (*diff.Diff, error)
}

var (
	jsonForms = slices.Concat(terraformJSONForms(), pulumiJSONForms)
	textForms = slices.Concat(terraformTextForms, pulumiTextForms)
)

// sharedKey is a key that both tools write. It decides only if no later key does.
const sharedKey = "diagnostics"

// jsonFormOf reads into the next document until a form owns it. It returns nil if none does.
func jsonFormOf(s *jsonscan.Scanner) (*jsonForm, error) {
	var found *jsonForm
	stop := errors.New("stop")
	object := func() error {
		return s.Object(func(key string) error {
			for i := range jsonForms {
				if !jsonForms[i].owns(key, s.Peek()) {
					continue
				}
				if found = &jsonForms[i]; key != sharedKey {
					return stop
				}
			}
			return nil
		})
	}
	var err error
	if s.Peek() == '[' {
		err = s.Array(object)
	} else {
		err = object()
	}
	if found != nil {
		return found, nil
	}
	return nil, err
}

// findForm returns the reading of text by the form that owns its earliest line or document.
func findForm(text string) (func() (*diff.Diff, error), error) {
	var hinted *textForm
	failure := errForeign
	search, offset := documentSearch{text: text}, 0
	for line := range strings.Lines(text) {
		lineStart := offset
		offset += len(line)
		line = strings.TrimSuffix(line, "\n")
		for i := range textForms {
			form := &textForms[i]
			if form.owns(line) {
				return func() (*diff.Diff, error) { return form.readAll(text) }, nil
			}
			if hinted == nil && form.hints(line) {
				hinted = form
			}
		}
		form, start, err := search.at(lineStart, line)
		if form != nil {
			return func() (*diff.Diff, error) { return readJSONAt(form, text, start) }, nil
		}
		if err != nil && strings.TrimSpace(text[:start]) == "" {
			failure = err
		}
	}
	if hinted == nil {
		return nil, failure
	}
	return func() (*diff.Diff, error) { return hinted.read(text) }, nil
}

// documentSearch looks for JSON line by line.
type documentSearch struct {
	text     string
	searched int // documents that start before it have been tried
}

// at tries the line at an offset. If a document starts in it, it returns its form or why it has none.
func (d *documentSearch) at(offset int, line string) (form *jsonForm, start int, err error) {
	start = offset + documentStart(strings.TrimSuffix(line, "\n"))
	if start < max(offset, d.searched) || !jsonscan.Starts(d.text[start:]) {
		return nil, 0, nil
	}
	s := jsonscan.New(strings.NewReader(d.text[start:]))
	if form, err = jsonFormOf(s); form != nil {
		return form, start, nil
	}
	d.searched = start + int(s.Offset())
	if fault, found := errors.AsType[*jsonscan.Error](err); found {
		d.searched = start + int(fault.Offset)
	}
	return nil, start, cmp.Or(err, errForeignJSON)
}

// documentStart returns where in a line JSON might start, or -1.
func documentStart(line string) int {
	if rest := strings.TrimLeft(line, " \t"); rest == "[" || strings.HasPrefix(rest, "[{") {
		return len(line) - len(rest)
	}
	return strings.IndexByte(line, '{')
}

// readJSONAt reads the JSON that starts within text, so that errors give places in all of text.
func readJSONAt(form *jsonForm, text string, start int) (*diff.Diff, error) {
	d, err := form.readAll(jsonscan.New(strings.NewReader(text[start:])))
	if fault, found := errors.AsType[*jsonscan.Error](err); found {
		fault.Line += strings.Count(text[:start], "\n")
		fault.Offset += int64(start)
	}
	return d, err
}
