package read

import (
	"errors"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/diffengine/internal/merge"
	"example.com/settle/diffengine/internal/paste"
	"example.com/settle/model"
)

// A ticket may hold both text and JSON. Whichever comes first, the other is read too.

// readAll reads the documents, and any plan or preview in the text between them.
func (f *jsonForm) readAll(s *jsonscan.Scanner) (*diff.Diff, error) {
	d, err := f.read(s)
	if err != nil || strings.TrimSpace(s.Prose()) == "" {
		return d, err
	}
	prose, err := cleanText(paste.NewScanner(strings.NewReader(s.Prose())), func(string) error { return nil })
	for line := range strings.Lines(prose) {
		for _, form := range textForms {
			if form.owns(strings.TrimSuffix(line, "\n")) {
				more, err := form.read(prose)
				return join(d, more, err), nil
			}
		}
	}
	return d, err
}

// readAll reads the text, and the JSON in it if that is a gRPC call or the text shows no change.
func (f *textForm) readAll(text string) (*diff.Diff, error) {
	form, start := firstDocument(text)
	if form == nil {
		return f.read(text)
	}
	d, err := f.read(text)
	if err == nil && plansSomething(d) && !strings.Contains(text, `"/pulumirpc.`) {
		return d, nil
	}
	more, moreErr := form.read(jsonscan.New(strings.NewReader(text[start:])))
	if err != nil {
		if moreErr == nil {
			return more, nil
		}
		return nil, err
	}
	return join(d, more, moreErr), nil
}

// firstDocument returns the first document in text that a form owns, and where it starts.
func firstDocument(text string) (form *jsonForm, start int) {
	search := documentSearch{text: text}
	offset := 0
	for line := range strings.Lines(text) {
		if form, start, _ = search.at(offset, line); form != nil {
			break
		}
		offset += len(line)
	}
	return form, start
}

func plansSomething(d *diff.Diff) bool {
	return slices.ContainsFunc(d.Resources, func(r *diff.Resource) bool { return r.Action != model.ActionNone || r.Importing })
}

// join adds to a diff what else its input holds. err is the error of reading that.
func join(d, more *diff.Diff, err error) *diff.Diff {
	if err == nil && !plansSomething(more) {
		return d
	}
	if err == nil {
		var joined *diff.Diff
		if joined, err = merge.All([]merge.Part{{Name: "first part", Diff: d}, {Name: "second part", Diff: more}}); err == nil {
			return joined
		}
	} else if _, broken := errors.AsType[*jsonscan.Error](err); !broken {
		return d
	}
	d.Gaps = append(d.Gaps, model.Warning{Effect: model.EffectUpdate, Message: "The input has a second part that was left out: " + err.Error() + "."})
	return d
}
