package program

import (
	"fmt"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Snippet returns one resource's edits as code to paste by hand, each under a comment that says
// where it goes. Where the SDK's type is not known, it gives the likeliest.
func (l Language) Snippet(edits []edit.Edit) string {
	if len(edits) == 0 {
		return ""
	}
	t := parseType(edits[0].Resource.Type).identifiers()
	s, err := l.sampleStep(t)
	if err != nil {
		return l.note("The type %q has no name in this language.", edits[0].Resource.Type) + "\n"
	}
	var lines []string
	var ignored []model.Value
	for _, e := range edits {
		switch text, err := ignorePath(e.Path); {
		case check(e) != nil:
			lines = append(lines, l.note("%v", check(e)))
		case e.Op == edit.Remove:
			lines = append(lines, l.note("Remove %s from the arguments, and from ignoreChanges if it is there.", s.spelled(e.Path)))
		case e.Op == edit.Set:
			lines = append(lines, s.sample(Arguments, s.where(e.Path), e.Path, e.Value))
		case err != nil:
			lines = append(lines, l.note("%v", err))
		default:
			ignored = append(ignored, model.StringValue(text))
		}
	}
	if len(ignored) > 0 {
		where := "In the options, along with whatever is ignored already:"
		lines = append(lines, s.sample(Options, where, model.Path{nameStep(ignoreChanges)}, model.ListValue(ignored...)))
	}
	return s.place(strings.Join(lines, "\n"), "") + "\n"
}

func (l Language) sampleStep(t Type) (*step, error) {
	file := source.NewFile("", []byte(l.Sample(t)))
	unit, err := l.Parse(file)
	if err != nil || len(unit.Sites()) == 0 {
		return nil, errNoReadBack
	}
	at := &site{Site: unit.Sites()[0], file: file, unit: unit}
	s, err := newDraft(l, at, file.Bytes[at.Start:at.End]).begin(t)
	if err == nil {
		s.context.Guess = true
	}
	return s, err
}

// note returns a comment. Java reads \u as an escape even there, so none is left standing.
func (l Language) note(format string, args ...any) string {
	return l.Comment + " " + strings.ReplaceAll(fmt.Sprintf(format, args...), `\u`, `U+`)
}

func (s *step) where(path model.Path) string {
	if len(path) == 1 {
		return "In the arguments:"
	}
	return "In the arguments, changing only " + s.spelled(path).String() + ":"
}

// spelled returns path with its first name in the language's spelling.
func (s *step) spelled(path model.Path) model.Path {
	path = slices.Clone(path)
	if name, err := s.unit.Name(path.Root()); err == nil {
		path[0].Name = name
	}
	return path
}

// sample spells the member of the arguments or options that holds value at path.
func (s *step) sample(role Role, where string, path model.Path, value model.Value) string {
	at := s.slot(role)
	at.inline, at.trailing = role == Options, true
	outer, err := s.unit.Container(at, Fields, model.ObjectValue())
	var text string
	if err == nil {
		text, err = renderEntry(s.unit, at.enter(outer.Shape, path[0]), nest(path[1:], value))
	}
	if err != nil {
		return s.language.note("Set %s to %s.", s.spelled(path), Quote(value.String(), '`', false))
	}
	return s.language.note("%s", where) + "\n" + text + strings.TrimSpace(outer.separator())
}
