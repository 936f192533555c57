package origin

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

var errUnmet = edit.Refuse("No place on the value's trail can be edited so that the program gives it.")

type invalid struct{ error }

// verdict is what came of trying proposals together.
type verdict struct {
	faults map[*aim]error
	// harm is a move that must not happen and for which no aim is to blame yet.
	harm       error
	disordered []*job
	// others counts the properties that reach their live value with no aim of their own.
	others int
	// warnings has a caveat for each check that fails.
	warnings []string
}

// check evaluates the program with the aims' proposals made. If anything is amiss, it blames one aim at least.
func (s *solver) check(aims []*aim, files []draft.File, faults map[*aim]error) verdict {
	if len(faults) > 0 {
		return verdict{faults: faults}
	}
	v := s.judge(aims, files, true)
	if v.harm != nil && len(v.faults) == 0 {
		s.bisect(bySlot(aims), v.harm, v.faults)
	}
	s.cutOff(slices.DeleteFunc(slices.Clone(aims), func(a *aim) bool { return v.faults[a] != nil }), v.faults)
	return v
}

func bySlot(aims []*aim) (groups [][]*aim) {
	index := map[draft.Slot]int{}
	for _, a := range aims {
		slot := a.change().Slot()
		if _, ok := index[slot]; !ok {
			index[slot], groups = len(groups), append(groups, nil)
		}
		groups[index[slot]] = append(groups[index[slot]], a)
	}
	return groups
}

// bisect finds the changes that do harm, where no trail leads from the harm to its cause.
func (s *solver) bisect(groups [][]*aim, harm error, faults map[*aim]error) {
	before := len(faults)
	for _, half := range halves(groups) {
		aims := slices.Concat(half...)
		if files, clashes := compose(aims); len(clashes) > 0 {
			maps.Copy(faults, clashes)
		} else if v := s.judge(aims, files, false); v.harm != nil {
			s.bisect(half, v.harm, faults)
		}
	}
	if len(faults) == before { // one change alone, or several only together
		for _, a := range groups[len(groups)-1] {
			faults[a] = harm
		}
	}
}

// halves parts several groups near the middle, and between two edits if it can: a part of one may look like harm.
func halves(groups [][]*aim) [][][]*aim {
	if len(groups) < 2 {
		return nil
	}
	middle := (len(groups) + 1) / 2
	for step := range middle {
		for _, i := range []int{middle - step, middle + step} {
			if i < len(groups) && groups[i-1][0].job != groups[i][0].job {
				return [][][]*aim{groups[:i], groups[i:]}
			}
		}
	}
	return [][][]*aim{groups[:middle], groups[middle:]}
}

// trial is one evaluation under judgment.
type trial struct {
	*solver
	verdict
	slots map[draft.Slot][]*aim // empty if no blame is wanted
	tried map[*aim]bool
	// harmless has the slots that were tried alone.
	harmless map[draft.Slot]bool
}

func (s *solver) judge(aims []*aim, files []draft.File, blames bool) verdict {
	t := &trial{solver: s, verdict: verdict{faults: map[*aim]error{}}, slots: map[draft.Slot][]*aim{}, tried: map[*aim]bool{}, harmless: map[draft.Slot]bool{}}
	if t.harm = copiedSecret(aims, files); t.harm != nil {
		return t.verdict
	}
	moves, err := s.program.Moves(files)
	if err != nil {
		if t.harm = err; !edit.IsRefusal(err) {
			t.harm = edit.Refuse("The edited file would not parse (%v).", err)
		}
		return t.verdict
	}
	for _, a := range aims {
		if t.tried[a] = blames; blames {
			t.slots[a.change().Slot()] = append(t.slots[a.change().Slot()], a)
		}
	}
	moved := map[property]bool{}
	imports := slices.ContainsFunc(aims, func(a *aim) bool { return a.job.Op == edit.Import })
	for _, move := range moves {
		if move.Warns {
			t.warnings = append(t.warnings, move.warning())
			continue
		}
		if move.Resends {
			if move.Environment == "" && s.quiet[move.Address] {
				t.blame(move, reconcile.Diff(move.Before, move.After, false))
			}
			continue
		}
		if move.Property == ImportID && move.Environment == "" && imports {
			continue
		}
		if at := (property{move.Address, move.Property}); move.Environment == "" && move.Unsure && s.byProperty[at] != nil && slices.ContainsFunc(aims, (*aim).steers) {
			move.Term, moved[at] = nil, true // its own aims are on its trail, and a changed key or switch is not
		}
		if move.Environment != "" || move.Property == "" || move.Unsure {
			t.blame(move, reconcile.Diff(move.Before, move.After, false))
			continue
		}
		for _, alias := range move.Aliases {
			if s.byProperty[property{move.Address, move.Property}] == nil && s.byProperty[property{alias, move.Property}] != nil {
				move.Address = alias
			}
		}
		moved[property{move.Address, move.Property}] = true
		t.weigh(move)
	}
	for _, a := range aims {
		if blames && len(a.goal.Path) > 0 && !moved[property{a.job.Resource.Address, a.goal.Path.Root()}] {
			t.faults[a] = cmp.Or(t.faults[a], errUnmet)
		}
		if errors.Is(t.faults[a], errUnmet) && t.isHidden(a) {
			delete(t.faults, a)
		}
	}
	return t.verdict
}

// weigh holds a property's move against where it is to go.
func (t *trial) weigh(move Move) {
	aims := slices.DeleteFunc(slices.Clone(t.byProperty[property{move.Address, move.Property}]), func(a *aim) bool { return a.job.refused() })
	goals, held := t.siblingGoals(move, aims)
	anyOrder := true
	for _, a := range aims {
		goals, anyOrder = append(goals, a.goal.At(a.goal.Path[1:])), anyOrder && !a.job.reorders
	}
	known := map[string]bool{}
	for i, goal := range goals {
		if known[signature(goal)] = true; !slices.Contains(goal.Path, reconcile.Inside) {
			goals[i].Value = loosened(goal.Value)
		}
	}
	target := reconcile.Apply(move.Before, goals...)
	if len(target.Fields()) > 0 && move.After.Kind() == model.String { // encoded JSON is now written out as text
		if members, err := model.ParseValue(move.After.Text()); err == nil {
			move.After = members
		}
	}
	left := t.remaining(move.After, target, anyOrder, aims)
	if len(left) == 0 && len(goals) > 0 || len(aims) == 0 && !held && t.isLive(move) {
		if len(aims) == 0 {
			t.others++
		} else if anyOrder && move.After.Kind() == model.List && !move.After.Has(model.Block) && len(reconcile.Diff(move.After, target, false)) > 0 {
			t.disordered = append(t.disordered, aims[0].job)
		}
		return
	}
	before := t.remaining(move.Before, target, anyOrder, nil)
	for _, goal := range before {
		known[signature(goal)] = true
	}
	own := map[string][]*aim{}
	for _, a := range aims {
		own[signature(a.goal.At(a.goal.Path[1:]))] = append(own[signature(a.goal.At(a.goal.Path[1:]))], a)
	}
	astray, explained := len(left) >= len(before) && len(aims) == 0, true
	for _, goal := range left {
		unmet := own[signature(goal)]
		if unmet == nil {
			unmet = slices.DeleteFunc(slices.Clone(aims), func(a *aim) bool { return !related(a.goal.Path[1:], goal.Path) })
		}
		if !known[signature(goal)] {
			astray, explained = true, explained && slices.ContainsFunc(unmet, func(a *aim) bool { return t.tried[a] })
		}
		for _, a := range unmet {
			if t.tried[a] {
				t.faults[a] = cmp.Or(t.faults[a], errUnmet)
			}
		}
	}
	if astray && (!explained || len(aims) == 0) {
		strays := slices.DeleteFunc(reconcile.Diff(move.Before, move.After, false), func(g reconcile.Goal) bool { return known[signature(g)] })
		t.blame(move, strays)
	}
}

// remaining returns what a value lacks of its target. For a property that is not live, empty is as
// good as removed; a provider that refuses it does not think so.
func (t *trial) remaining(value, target model.Value, anyOrder bool, aims []*aim) []reconcile.Goal {
	strict := slices.ContainsFunc(aims, func(a *aim) bool {
		return a.job.Op == edit.Remove && (a.job.Old.Kind() == model.Absent || a.job.Old.Empty())
	})
	left := slices.DeleteFunc(reconcile.Diff(value, target, anyOrder), func(g reconcile.Goal) bool {
		return !strict && len(aims) > 0 && g.Op == reconcile.Remove && g.Old.Empty() &&
			!slices.ContainsFunc(g.Path, func(s model.Step) bool { return s.Kind == model.KeyStep }) &&
			(len(g.Path) == 0 || g.Path[len(g.Path)-1].Kind == model.NameStep && !value.At(g.Path[:len(g.Path)-1]).Has(model.Attribute))
	})
	if len(left) > 0 {
		return left
	}
	return t.nullKeys(value, target, anyOrder, aims)
}

// nullKeys returns the keys that are to go and have only become null, where a null is passed on.
func (t *trial) nullKeys(value, target model.Value, anyOrder bool, aims []*aim) []reconcile.Goal {
	_, kept := t.program.(NullKeeping)
	removed := map[string]bool{}
	for _, a := range aims {
		path := a.goal.Path
		if last := path[len(path)-1]; a.goal.Op == reconcile.Remove && last.Kind == model.KeyStep && (kept || slices.Contains(path, reconcile.Inside)) {
			removed[last.Name] = true
		}
	}
	if len(removed) == 0 {
		return nil
	}
	return slices.DeleteFunc(reconcile.DiffExactly(value, target, anyOrder), func(g reconcile.Goal) bool {
		return g.Op != reconcile.Remove || g.Old.Kind() != model.Null || len(g.Path) == 0 || !removed[g.Path[len(g.Path)-1].Name]
	})
}

// siblingGoals returns the goals that would give the live value to those findings in a property
// that have no aim. It reports whether any is held where it is.
func (t *trial) siblingGoals(move Move, aims []*aim) (goals []reconcile.Goal, held bool) {
	aimed := map[string]bool{}
	for _, a := range aims {
		aimed[a.job.Path.String()] = true
	}
	inputs := model.ObjectValue(model.Field{Name: move.Property, Value: move.Before})
	for _, sibling := range t.siblings[move.Address] {
		for _, p := range sibling.finding.Properties {
			if p.Path.Root() != move.Property || aimed[p.Path.String()] {
				continue
			}
			if held = held || sibling.held; sibling.held || !p.Live.Known() && !p.Live.Unset() {
				continue
			}
			e := edit.Edit{Op: edit.Set, Path: p.Path, Value: p.Live, Old: p.Planned, Ordered: p.Ordered}
			if p.Live.Unset() {
				e.Op = edit.Remove
			}
			if result := reconcile.Goals(inputs, e); result.Refusal == nil {
				for _, goal := range result.Goals {
					goals = append(goals, goal.At(goal.Path[1:]))
				}
			}
		}
	}
	return goals, held
}

// isLive reports whether a property moves to the very value that the cloud has.
func (t *trial) isLive(move Move) bool {
	if t.run.Values == nil || !move.After.Known() || move.After.Unset() {
		return false
	}
	live, _ := t.run.Values(move.Address)
	return reconcile.Same(move.After, live.Field(move.Property))
}

// signature tells goals apart without their indexes, which shift as elements come and go.
func signature(g reconcile.Goal) string {
	text := []byte{byte(g.Op)}
	for _, step := range throughDocuments(g.Path) {
		text = append(append(text, step.Name...), 0)
	}
	if g.Op == reconcile.Remove {
		return string(text) + flat(g.Old)
	}
	return string(text) + flat(g.Value)
}

func flat(v model.Value) string {
	text := []byte(v.Text())
	for _, field := range v.Fields() {
		text = append(append(append(text, field.Name...), flat(field.Value)...), 0)
	}
	return string(text)
}

// related reports whether one path leads into the other, whatever their indexes.
func related(a, b model.Path) bool {
	a, b = throughDocuments(a), throughDocuments(b)
	shorter := min(len(a), len(b))
	return slices.EqualFunc(a[:shorter], b[:shorter], func(x, y model.Step) bool { return x.Name == y.Name })
}

// throughDocuments drops a path's steps into encoded JSON, which a program may show as text or by its members.
func throughDocuments(path model.Path) model.Path {
	return slices.DeleteFunc(slices.Clone(path), func(step model.Step) bool { return step == reconcile.Inside })
}

// loosened marks the objects in a new value, so that the program may leave out what is zero in them.
func loosened(v model.Value) model.Value {
	v = v.TransformValues(loosened)
	if v.Kind() == model.Object && !v.Has(model.Map) {
		return v.With(model.Partial)
	}
	return v
}
