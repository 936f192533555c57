package program

import (
	"cmp"
	"errors"
	"slices"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// maxSteps bounds the steps of one edit: adding the arguments, the change itself, and taking a
// path out of each list of ignoreChanges.
const maxSteps = 8

// draft is the text of a call with the edits made so far. Each edit starts from the text that the
// last one left, which is how edits compose.
type draft struct {
	language Language
	site     *site
	text     []byte // begins with the indentation of the call's first line
	margin   int    // the length of that indentation
	needs    []string
	read     *step // of text, if it has been read
}

func newDraft(language Language, at *site, call []byte) *draft {
	indent := at.file.IndentAt(at.Start)
	return &draft{language: language, site: at, text: slices.Concat([]byte(indent), call), margin: len(indent)}
}

// begin reads the draft and returns a step that has no splices yet.
func (d *draft) begin(t Type) (*step, error) {
	if d.read == nil {
		call, err := d.site.unit.Read(string(d.text))
		if err != nil {
			return nil, err
		}
		p := page{File: source.NewFile("", d.text), newline: d.site.file.Newline(), level: d.language.Indent, comment: d.language.Comment}
		if level, ok := p.levelIn(cmp.Or(call.Arguments, call.List)); ok {
			p.level = level
		}
		d.read = &step{page: p, language: d.language, unit: d.site.unit, context: &Context{Call: call}}
	}
	fresh := *d.read
	fresh.context = &Context{Type: t, Call: d.read.context.Call}
	return &fresh, nil
}

// with returns the draft after one more edit, and any caveat. It takes steps until the call, read
// again, needs no more; so the edit is known to read back, and to change nothing a second time.
func (d *draft) with(e edit.Edit) (*draft, string, error) {
	if err := check(e); err != nil {
		return nil, "", err
	}
	for count := range maxSteps {
		s, err := d.begin(parseType(e.Resource.Type))
		if err == nil {
			err = s.take(e)
		}
		switch {
		case err != nil && count == 0:
			return nil, "", err
		case err != nil:
			return nil, "", cmp.Or[error](asRefusal(err), errNoReadBack)
		case len(s.splices) == 0:
			return d, s.caveat(e), nil
		}
		next := *d
		next.read, next.needs = nil, slices.Concat(d.needs, s.context.needs)
		if next.text, err = source.Apply(d.text, s.splices); err != nil {
			break
		}
		d = &next
	}
	return nil, "", errNoReadBack
}

// agreesWith reports whether the call may be the one whose value the diff saw.
func (d *draft) agreesWith(e edit.Edit) bool {
	s, err := d.begin(parseType(e.Resource.Type))
	if err != nil || s.context.Call.Arguments == nil || e.Op == edit.Remove && e.Old.Unset() {
		return err == nil
	}
	return s.holdsAt(s.slot(Arguments), s.context.Call.Arguments, e.Path, target{old: e.Old, value: e.Value})
}

const errNoReadBack = refusal("The edited code would not read back as intended.")

func asRefusal(err error) error {
	if r, ok := errors.AsType[refusal](err); ok {
		return r
	}
	return nil
}

// check refuses an edit that makes no sense for code.
func check(e edit.Edit) error {
	switch {
	case e.Op > edit.Ignore:
		return Refuse("This is an edit of the state, not of code.")
	case len(e.Path) == 0 || e.Path[0].Kind == model.IndexStep:
		return Refuse("The edit names no property.")
	case e.Op == edit.Set && !e.Value.Known():
		return Refuse("The value of %s is not fully known.", e.Path)
	default:
		return nil
	}
}

func (s *step) take(e edit.Edit) error {
	switch e.Op {
	case edit.Ignore:
		return s.ignore(e.Path)
	case edit.Set:
		return s.property(e.Path, target{old: e.Old, value: e.Value})
	default:
		err := s.property(e.Path, target{old: e.Old})
		if len(s.splices) == 0 {
			s.unignore(e.Path)
		}
		return err
	}
}

// caveat says how ignoreChanges may undo an edit that has been made.
func (s *step) caveat(e edit.Edit) string {
	_, complete := s.ignoreLists()
	switch {
	case e.Op != edit.Ignore && s.ignores(e.Path):
		return "ignoreChanges covers " + e.Path.String() + ", so Pulumi keeps the value in the state."
	case e.Op == edit.Remove && !complete:
		return "Some options come from an expression. If they ignore " + e.Path.String() + ", take it out there too."
	default:
		return ""
	}
}
