package syntax

import (
	"slices"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Summary is one resource's edits, gathered for a snippet.
type Summary struct {
	// Set is an object with all the values to write, and nothing else.
	Set            model.Value
	Remove, Ignore []model.Path

	partial []string // the properties of which Set has only some members
}

// Notes says, a line each, what the values to write do not.
func (s Summary) Notes() []string {
	var notes []string
	for _, path := range s.Remove {
		notes = append(notes, "Remove "+path.String()+".")
	}
	for _, name := range s.partial {
		notes = append(notes, "Keep the rest of "+model.Path{}.Name(name).String()+".")
	}
	return notes
}

// Summarize gathers edits that have passed Check. A list that a path leads through gets one
// element, and the given trait.
func Summarize(edits []edit.Edit, lists model.Trait) Summary {
	var summary Summary
	var sets []edit.Edit
	for _, e := range edits {
		switch e.Op {
		case edit.Set:
			sets = append(sets, e)
			if len(e.Path) > 1 && !slices.Contains(summary.partial, e.Path.Root()) {
				summary.partial = append(summary.partial, e.Path.Root())
			}
		case edit.Remove:
			summary.Remove = append(summary.Remove, e.Path)
		case edit.Ignore:
			summary.Ignore = append(summary.Ignore, e.Path)
		}
	}
	summary.Set = gather(sets, 0, lists)
	return summary
}

// gather builds the value that the edits, whose paths agree up to depth, describe from there on.
func gather(sets []edit.Edit, depth int, lists model.Trait) model.Value {
	for _, e := range slices.Backward(sets) {
		if len(e.Path) == depth {
			return e.Value
		}
	}
	groups := map[string][]edit.Edit{}
	var trait model.Trait
	for _, e := range sets {
		switch step := e.Path[depth]; step.Kind {
		case model.IndexStep:
			return model.ListValue(gather(sets, depth+1, lists)).With(lists)
		case model.KeyStep:
			trait = model.Map
		}
		groups[e.Path[depth].Name] = append(groups[e.Path[depth].Name], e)
	}
	var fields []model.Field
	for name, group := range groups {
		fields = append(fields, model.Field{Name: name, Value: gather(group, depth+1, lists)})
	}
	return model.ObjectValue(fields...).With(trait)
}
