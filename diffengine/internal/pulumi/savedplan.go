package pulumi

import (
	"cmp"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

// IsSavedPlanKey reports whether a top-level key, whose value starts with first, marks a saved plan.
func IsSavedPlanKey(key string, first byte) bool { return key == "resourcePlans" && first == '{' }

// ReadSavedPlan reads the file of `pulumi preview --save-plan`. It has the inputs that differ
// and the planned outputs, but neither old values nor import steps.
func ReadSavedPlan(s *jsonscan.Scanner) (*diff.Diff, error) {
	r := newRun(diff.SavedPlan)
	err := eachObject(s, r.stray, func() error {
		return s.Object(func(key string) error {
			if key != "resourcePlans" {
				return nil
			}
			return s.Object(func(address string) error {
				raw, err := s.Raw()
				r.addPlan(r.entry(address), raw)
				return err
			})
		})
	})
	if err != nil {
		return nil, err
	}
	return r.finish(), nil
}

func (r *run) addPlan(e *entry, plan jsonscan.Raw) {
	goal, outputs, steps := plan.Get("goal"), plan.Get("state"), plan.Get("steps").Texts()
	r.secrets.gather(goal, outputs)
	for _, name := range steps {
		e.take(op(name))
	}
	e.component = goal.IsObject() && !goal.Get("custom").True()
	// A resource whose only step is an import is left with none.
	e.Importing = e.Importing || len(steps) == 0 && goal.IsObject() && !e.component
	if id := outputs.Get("id").Text(); !isUnknownSentinel(id) {
		e.ID = cmp.Or(goal.Get("id").Text(), id)
	}
	e.ProviderVersion, e.Plugin = defaultVersion(goal.Get("provider").Text()), providerOf(goal.Get("provider").Text())
	e.Context = func() (live, planned model.Value) { return model.Value{}, decode(outputs) }
	if e.has(opUpdate) || e.has(opReplace) {
		e.Changes = inputChanges(goal.Get("inputDiff"), decode(outputs))
	}
}

func inputChanges(inputDiff jsonscan.Raw, outputs model.Value) (changes []diff.Change) {
	add := func(change diff.Change) {
		if !isBookkeeping(change.Name) {
			changes = append(changes, change)
		}
	}
	// The provider's defaults are among the inputs, so their origin is not known.
	for name, value := range inputDiff.Get("adds").Members() {
		add(diff.Change{Name: name, Planned: decode(value)})
	}
	for name, value := range inputDiff.Get("updates").Members() {
		add(diff.Change{Name: name, Live: model.CutValue(""), Planned: decode(value)})
	}
	for _, name := range inputDiff.Get("deletes").Texts() {
		add(diff.Change{Name: name, Live: model.CutValue(""), Planned: outputs.Field(name), Origin: model.OriginProvider})
	}
	return mergeChanges(nil, changes)
}
