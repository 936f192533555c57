package pulumi

import (
	"fmt"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/yaml"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// sample spells snippets in a file that declares one resource.
type sample struct {
	*form.Language
	unit    *form.Unit
	context *form.Context
}

// Snippet returns one resource's edits as code to paste by hand, each under a comment that says
// where it goes. Where the SDK's type is not known, it gives the likeliest.
func Snippet(language *form.Language, edits []edit.Edit) string {
	if language.Sample == nil || len(edits) == 0 {
		return yamlSnippet(edits)
	}
	s := sample{Language: language, context: &form.Context{Type: form.ParseType(edits[0].Resource.Type).Identifiers(), Guess: true, Quotes: '"'}}
	file := source.NewFile("", []byte(language.Sample(s.context.Type)))
	var err error
	if s.unit, err = language.Parse(nil, file); err != nil {
		return s.note("The type %q has no name in this language.", edits[0].Resource.Type) + "\n"
	}
	s.unit.Body.Walk(func(n *form.Node) bool {
		if callee := n.Kid(0); n.Op == form.Call && callee.Written() && strings.HasSuffix(file.Text(callee.Start, callee.End), s.context.Type.Class) {
			s.context.Class = file.Text(callee.Start, callee.End)
		}
		return true
	})
	var lines []string
	for _, e := range edits {
		_, noOption := optionGoal(&e)
		switch {
		case e.Check() != nil:
			lines = append(lines, s.note("%v", e.Check()))
		case e.Op == edit.Remove:
			lines = append(lines, s.note("Remove %s from the arguments, and from ignoreChanges if it is there.", s.spelled(e.Path)))
		case e.Op == edit.Set && len(e.Path) == 1:
			lines = append(lines, s.member(form.InArguments, "In the arguments:", e.Path, e.Value))
		case e.Op == edit.Set:
			lines = append(lines, s.member(form.InArguments, "In the arguments, changing only "+s.spelled(e.Path).String()+":", e.Path, e.Value))
		case noOption != nil:
			lines = append(lines, s.note("%v", noOption))
		}
	}
	for _, option := range optionsFor(edits).Fields() {
		where := "In the options:"
		if option.Name == ignoreChanges {
			where = "In the options, along with whatever is ignored already:"
		}
		lines = append(lines, s.member(form.InOptions, where, model.Path{}.Name(option.Name), option.Value))
	}
	return page{level: language.Indent}.place(strings.Join(lines, "\n"), "") + "\n"
}

// note returns a comment. Java reads \u as an escape even there, so none is left standing.
func (s sample) note(format string, args ...any) string {
	return s.Comment + " " + strings.ReplaceAll(fmt.Sprintf(format, args...), `\u`, `U+`)
}

// spelled returns path with its first name in the language's spelling.
func (s sample) spelled(path model.Path) model.Path {
	path = slices.Clone(path)
	if name, err := s.unit.Name(form.InArguments, path.Root()); err == nil {
		path[0].Name = name
	}
	return path
}

// member spells the member of the arguments or options that holds value at path.
func (s sample) member(role form.Role, where string, path model.Path, value model.Value) string {
	at := form.Slot{Context: s.context, Role: role, Inline: role == form.InOptions, Trailing: true}
	outer, err := s.unit.Container(at, form.Fields, model.ObjectValue())
	var text string
	if err == nil {
		text, err = form.RenderEntry(s.unit, at.Enter(outer.Shape, path[0]), form.Nest(path[1:], value))
	}
	if err != nil {
		return s.note("Set %s to %s.", s.spelled(path), form.Quote(value.String(), '`', false))
	}
	return s.note("%s", where) + "\n" + text + strings.TrimSpace(outer.Separator())
}

// yamlSnippet returns one resource's edits as an entry to merge into its declaration by hand.
func yamlSnippet(edits []edit.Edit) string {
	edits = slices.DeleteFunc(slices.Clone(edits), func(e edit.Edit) bool {
		return e.Check() != nil || strings.Contains(strings.ToLower(e.Path.String()+e.Value.String()), `"fn::`)
	})
	if len(edits) == 0 {
		return ""
	}
	summary := syntax.Summarize(edits, 0)
	notes := summary.Notes()
	if len(summary.Remove) > 0 {
		notes = append(notes, "Take what you remove out of ignoreChanges too.")
	}
	var parts []model.Field
	if !summary.Set.Empty() {
		parts = append(parts, model.Field{Name: "properties", Value: summary.Set.With(model.Map)})
	}
	if options := optionsFor(edits); !options.Empty() {
		parts = append(parts, model.Field{Name: "options", Value: options})
	}
	head := strings.TrimSuffix(yaml.Block(model.ObjectValue(model.Field{Name: edits[0].Resource.Name, Value: model.NumberValue("0")})), "\n")
	lines := []string{strings.TrimSuffix(head, " 0")}
	for _, note := range notes {
		lines = append(lines, "# "+note)
	}
	for _, part := range parts {
		lines = append(lines, strings.Split(strings.TrimSuffix(yaml.Block(model.ObjectValue(part)), "\n"), "\n")...)
	}
	return strings.Join(lines, "\n  ") + "\n"
}
