// Package reconcile turns an old and a new value into the fewest changes between them. It looks at
// values alone, and so is the same for every language.
package reconcile

import (
	"slices"

	"example.com/settle/model"
)

// Op is what a goal does at its path.
type Op uint8

// The operations.
const (
	Set    Op = iota
	Remove    // a member or an element
	Insert    // an element, before the one that has the path's last index
)

// Inside is the step from a string into the JSON that it spells.
var Inside = model.Step{Kind: model.IndexStep, Index: -1}

// End is the step to which to Insert an element that goes last, in a list of any length.
var End = model.Step{Kind: model.IndexStep, Index: 1 << 30}

// Goal is one change to a value. Indexes in Path count the elements as they are before any goal.
type Goal struct {
	Op    Op
	Path  model.Path
	Value model.Value
	// Old is what is there now or, where the program gives nothing, what was planned. For an Insert
	// it is the element that is removed elsewhere in the list, if this one only changes places.
	Old model.Value
	// parts are the goals inside Old that Value meets, if the goal is one of Whole.
	parts []Goal
}

// Whole restates a goal inside a value as one for all of it, as a place needs that stands in for a default.
func (g Goal) Whole(now model.Value) Goal {
	return Goal{Value: Apply(now, g), Old: now, parts: []Goal{g}}
}

// Join returns one goal that meets two, if both restate different parts of one value.
func (g Goal) Join(other Goal) (Goal, bool) {
	if !g.isWhole() || !other.isWhole() || !Same(g.Old, other.Old) {
		return g, false
	}
	parts := slices.Clone(g.parts)
	for _, part := range other.parts {
		rival := slices.IndexFunc(parts, func(p Goal) bool { return p.Op != Insert && part.Op != Insert && p.Path.Equal(part.Path) })
		if rival < 0 {
			parts = append(parts, part)
		} else if parts[rival].Op != part.Op || !Same(parts[rival].Value, part.Value) {
			return g, false
		}
	}
	g.Value, g.parts = Apply(g.Old, parts...), parts
	return g, true
}

// isWhole reports whether the goal is still as Whole or Join made it: a trace may have given it another value since.
func (g Goal) isWhole() bool {
	return g.Op == Set && len(g.parts) > 0 && Same(g.Value, Apply(g.Old, g.parts...))
}

// At returns the goal with another path.
func (g Goal) At(path model.Path) Goal {
	g.Path = path
	return g
}

// Under returns the goal for a value that holds this one at the given steps.
func (g Goal) Under(steps ...model.Step) Goal { return g.At(slices.Concat(steps, g.Path)) }

// Enters reports whether the goal is one for the member at its first step, and so may be handed on
// with the rest of its path. Adding or removing an element is a goal for the list alone.
func (g Goal) Enters() bool {
	return len(g.Path) > 1 || len(g.Path) == 1 && (g.Op == Set || g.Path[0].Kind != model.IndexStep)
}

// Apply returns base with the goals met.
func Apply(base model.Value, goals ...Goal) model.Value {
	if len(goals) == 0 {
		return base
	}
	if i := slices.IndexFunc(goals, func(g Goal) bool { return len(g.Path) == 0 }); i >= 0 {
		return goals[i].Value
	}
	switch first := goals[0].Path[0]; {
	case first == Inside:
		inner := make([]Goal, len(goals))
		for i, g := range goals {
			inner[i] = g.At(g.Path[1:])
		}
		if base.Kind() != model.String {
			return Apply(base, inner...)
		}
		document, _ := model.ParseValue(base.Text())
		if text, ok := Apply(document, inner...).JSON(); ok {
			return model.StringValue(text)
		}
		return model.UnknownValue()
	case base.Kind() == model.Unknown:
		return base
	case first.Kind == model.IndexStep:
		return applyToList(base, goals)
	default:
		return applyToObject(base, goals)
	}
}

func applyToObject(base model.Value, goals []Goal) model.Value {
	var fields []model.Field
	if base.Kind() == model.Object {
		fields = slices.Clone(base.Fields())
	}
	byName, traits := map[string][]Goal{}, traitsOf(base)
	for _, g := range goals {
		byName[g.Path[0].Name] = append(byName[g.Path[0].Name], g.At(g.Path[1:]))
		if base.Unset() && g.Path[0].Kind == model.KeyStep {
			traits = model.Map
		}
	}
	for name, inner := range byName {
		fields = append(fields, model.Field{Name: name, Value: Apply(base.Field(name), inner...)})
	}
	return model.ObjectValue(fields...).With(traits)
}

func applyToList(base model.Value, goals []Goal) model.Value {
	old := base.Items()
	inner, inserted := map[int][]Goal{}, map[int][]model.Value{}
	for _, g := range goals {
		if i := min(g.Path[0].Index, len(old)); g.Op == Insert && len(g.Path) == 1 {
			inserted[i] = append(inserted[i], g.Value)
		} else {
			inner[i] = append(inner[i], g.At(g.Path[1:]))
		}
	}
	var items []model.Value
	for i, item := range append(old, model.Value{}) {
		items = append(items, inserted[i]...)
		if item = Apply(item, inner[i]...); item.Kind() != model.Absent {
			items = append(items, item)
		}
	}
	return model.ListValue(items...).With(traitsOf(base))
}

func traitsOf(v model.Value) (traits model.Trait) {
	for _, trait := range []model.Trait{model.Partial, model.Map, model.Block, model.Attribute} {
		if v.Has(trait) {
			traits |= trait
		}
	}
	return traits
}
