package export

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// task is a decision on its way to becoming edits.
type task struct {
	resource *model.Resource
	finding  *model.Finding
	decision model.Decision
	edits    []edit.Edit

	place   model.Position
	trail   []model.Hop
	change  int
	refusal string // why it is left to be made by hand
	// caveat is ownCaveat, which the decision has wherever it is made, and those of its edits.
	caveat, ownCaveat string
	// shared and already are as in edit.Outcome.
	shared, already bool
	// changesNothing is set if the files have all its values, and nothing shows what overrides them.
	changesNothing bool
	// needs is the task without which this one must not be made, if any.
	needs *task
	// inPlaceOnly is set if a patch with its edits would show a secret.
	inPlaceOnly bool
	// ended is set if it is undecided, and the edit of another task ends its difference.
	ended bool
}

func (w *Workspace) newTask(resource *model.Resource, finding *model.Finding, decision model.Decision) *task {
	plan := w.subject(resource, finding).Plan(decision)
	t := &task{
		resource: resource, finding: finding, decision: decision,
		edits: plan.Edits, refusal: plan.Unavailable, caveat: plan.Caveat, ownCaveat: plan.Caveat,
	}
	if w.code == nil && !t.editsState() {
		t.place = resource.Source
	}
	return t
}

func (t *task) editsState() bool { return t.decision.Method == model.Record }

func (t *task) isRefused() bool { return t.refusal != "" }

// movesOthers reports whether the task's snippet may change more than its resource.
func (t *task) movesOthers() bool {
	address, ok := model.ParseAddress(t.resource.Address)
	repeats := ok && (len(address.Modules) > 0 || !address.Key.Unset())
	// The edit that a patch leaves out may go to a var file or hold in one environment. A snippet does neither.
	return t.shared || (t.inPlaceOnly || repeats && t.isRefused() && t.refusal != noProgram) &&
		slices.ContainsFunc(t.edits, func(e edit.Edit) bool { return e.Op == edit.Set || e.Op == edit.Remove })
}

// note takes in what became of the task's edits. It reports whether any of them was made.
func (t *task) note(outcomes []edit.Outcome) (anyMade bool) {
	var caveats []string
	t.changesNothing = len(outcomes) > 0 && !slices.ContainsFunc(outcomes, func(o edit.Outcome) bool { return !o.Already || o.Refusal != "" })
	for _, outcome := range outcomes {
		if t.place.File == "" || outcome.Refusal != "" && !t.isRefused() {
			t.place, t.trail, t.change = cmp.Or(outcome.Place, t.place), outcome.Trail, outcome.Change
		}
		if outcome.Refusal != "" {
			t.shared, t.already = t.shared || outcome.Shared, outcome.Already && (t.already || !t.isRefused())
		}
		t.refusal = cmp.Or(t.refusal, outcome.Refusal)
		anyMade = anyMade || outcome.Refusal == ""
		if outcome.Caveat != "" && !slices.Contains(caveats, outcome.Caveat) {
			caveats = append(caveats, outcome.Caveat)
		}
	}
	t.caveat = strings.TrimSpace(strings.Join(append(caveats, t.ownCaveat), " "))
	return anyMade
}

// byResource yields each run of tasks that have the same resource.
func byResource(tasks []*task) iter.Seq[[]*task] {
	return func(yield func([]*task) bool) {
		for rest := tasks; len(rest) > 0; {
			count := 1
			for count < len(rest) && rest[count].resource == rest[0].resource {
				count++
			}
			if !yield(rest[:count]) {
				return
			}
			rest = rest[count:]
		}
	}
}

// endsWith reports whether the task is undecided, and ended by the edits among its resource's tasks.
func (t *task) endsWith(tasks []*task, inPlace bool) bool {
	return t.decision.Method == "" && !t.resource.Outlives(t.finding) &&
		!slices.ContainsFunc(tasks, func(t *task) bool { return t.isRefused() || t.changesNothing || t.inPlaceOnly && !inPlace })
}

func editsOf(tasks []*task) (edits []edit.Edit) {
	for _, t := range tasks {
		edits = append(edits, t.edits...)
	}
	return edits
}

// carryOut makes each task's edits, all or none: half a decision, such as one side of a pair taken
// out and the other not written, could be worse than none. It returns the tasks that were made.
func carryOut(target editor, tasks []*task) (files []edit.File, made []*task, err error) {
	for made = slices.Clone(tasks); len(made) > 0; {
		files, outcomes, err := target.Apply(editsOf(made))
		if err != nil {
			return nil, nil, err
		}
		halfMade := false
		for _, t := range made {
			anyMade := t.note(outcomes[:len(t.edits)])
			halfMade = halfMade || anyMade && t.isRefused()
			outcomes = outcomes[len(t.edits):]
		}
		for _, t := range made {
			if !t.isRefused() && t.lacksOtherHalf() {
				t.refusal, halfMade = otherHalf(t.needs.resource), true
			}
		}
		if made = slices.DeleteFunc(made, (*task).isRefused); !halfMade {
			return files, made, nil
		}
	}
	return nil, nil, nil
}

// markEnded finds the undecided tasks whose properties are ignored for another instance of their block, and so for them too.
func (w *Workspace) markEnded(tasks []*task) {
	ignored := map[string][]model.Path{}
	var ignores []edit.Edit
	for _, t := range tasks {
		for _, e := range t.edits {
			if e.Op == edit.Ignore && t.isMade() && !t.inPlaceOnly {
				ignored[t.block()], ignores = append(ignored[t.block()], e.Path), append(ignores, e)
			}
		}
	}
	if len(ignores) == 0 {
		return
	}
	open := slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool {
		return t.decision.Method != "" || t.finding.Issue != nil || t.finding.Effect == model.EffectBlocks
	})
	if w.tool == model.Pulumi {
		for _, e := range w.madeAlong(ignores, open) {
			ignored[e.Resource.Address] = append(ignored[e.Resource.Address], e.Path)
		}
	}
	for _, t := range open {
		paths := ignored[t.block()]
		t.ended = !slices.ContainsFunc(t.finding.Properties, func(p model.Property) bool { return !slices.ContainsFunc(paths, p.Path.HasPrefix) })
	}
}

// madeAlong returns the Ignores for the open tasks' resources that take the very same change of the text as one of
// the given ones. A URN does not show its declaration, so the editor is asked.
func (w *Workspace) madeAlong(ignores []edit.Edit, open []*task) (along []edit.Edit) {
	byType := map[string][]model.Path{}
	for _, e := range ignores {
		if paths := byType[e.Resource.Type]; !slices.ContainsFunc(paths, e.Path.Equal) {
			byType[e.Resource.Type] = append(paths, e.Path)
		}
	}
	edits := slices.Clone(ignores)
	for _, t := range open {
		for _, path := range byType[t.resource.Type] {
			if slices.ContainsFunc(t.finding.Properties, func(p model.Property) bool { return p.Path.HasPrefix(path) }) {
				edits = append(edits, edit.Edit{Resource: t.resource, Op: edit.Ignore, Path: path})
			}
		}
	}
	if len(edits) == len(ignores) {
		return nil
	}
	_, outcomes, err := w.code.Apply(edits)
	if err != nil {
		return nil // in doubt, they stay undecided
	}
	type site struct {
		place  model.Position
		change int
	}
	made := map[site]bool{}
	for i, outcome := range outcomes {
		switch at := (site{outcome.Place, outcome.Change}); {
		case outcome.Refusal != "":
		case i < len(ignores):
			made[at] = true
		case made[at]:
			along = append(along, edits[i])
		}
	}
	return along
}

// block names the declaration of the task's resource, as far as its address shows that.
func (t *task) block() string {
	if address, ok := model.ParseAddress(t.resource.Address); ok && !address.IsDeposed() {
		return address.Block().String()
	}
	return t.resource.Address
}
