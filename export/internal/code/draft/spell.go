package draft

import (
	"cmp"
	"slices"

	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// spell has a node's printer write all its changes of one kind. If it refuses, each is tried alone,
// so that one change does not spoil the others.
func (c *composer) spell(node *syntax.Node, kind Kind, changes []int) {
	splices, err := c.print(node, kind, changes)
	if err == nil {
		if slices.ContainsFunc(changes, func(i int) bool { return c.changes[i].takesOut() }) {
			splices = keepComments(node, splices)
		}
		for _, splice := range splices {
			c.pieces[node.File] = append(c.pieces[node.File], piece{splice, changes})
		}
		return
	}
	alone := false
	for _, i := range changes {
		if _, err := c.print(node, kind, []int{i}); err != nil {
			c.fail([]int{i}, err)
			alone = true
		}
	}
	if !alone {
		c.fail(changes, err)
	}
}

func (c *composer) print(node *syntax.Node, kind Kind, changes []int) ([]source.Splice, error) {
	if kind == Rearrange {
		change, err := c.rearrangement(node, changes)
		if err != nil {
			return nil, err
		}
		return node.Printer.Rearrange(node, change)
	}
	cases, err := c.cases(changes, 0, kind == Override)
	if err != nil {
		return nil, err
	}
	narrower, narrows := node.Printer.(syntax.Narrower)
	switch {
	case kind == Rewrite && cases[0].When.Subject == "" && c.changes[changes[0]].erasesComment():
		return nil, edit.Refuse("The value would have to be written out at %s, and that would erase a comment.", node.Position())
	case kind == Rewrite && len(cases) == 1 && cases[0].When.Subject == "":
		return node.Printer.Replace(node, cases[0].Written)
	case !narrows:
		return nil, edit.Refuse("settle cannot write a condition in %s.", node.File.Path)
	case kind == Override:
		return narrower.Override(node, cases)
	case cases[0].When.Subject != "":
		return narrower.Except(node, cases)
	}
	rest, err := node.Printer.Replace(node, cases[0].Written)
	if err != nil {
		return nil, err
	}
	excepted, err := narrower.Except(node, cases[1:])
	return append(excepted, rest...), err
}

// cases gathers the values that changes give what lies depth steps along their goals: first the
// one without a condition. With partly, the values hold only the members that change.
func (c *composer) cases(changes []int, depth int, partly bool) ([]syntax.Case, error) {
	conditions, groups := grouped(changes, func(i int) string { return c.changes[i].Slot().when })
	slices.SortStableFunc(conditions, func(a, b string) int { return cmp.Compare(min(len(a), 1), min(len(b), 1)) })
	var cases []syntax.Case
	for _, condition := range conditions {
		first := c.changes[groups[condition][0]]
		var goals []reconcile.Goal
		for _, i := range groups[condition] {
			goal := c.changes[i].Goal
			if goals = append(goals, goal.At(goal.Path[depth:])); len(goal.Path) == depth && len(groups[condition]) > 1 {
				return nil, ErrShared
			}
		}
		written, err := first.written(goals, c.entered(groups[condition], depth), depth, partly)
		if err != nil {
			return nil, err
		}
		var omits []string
		for _, goal := range goals {
			if partly && goal.Op == reconcile.Remove && len(goal.Path) == 1 {
				omits = append(omits, goal.Path[0].Name)
			}
		}
		cases = append(cases, syntax.Case{When: first.When, Written: written, Omits: omits})
	}
	return cases, nil
}

// entered returns the present value of each member, depth steps along, that the changes go into.
func (c *composer) entered(changes []int, depth int) (members []model.Field) {
	seen := map[string]bool{}
	for _, i := range changes {
		change := c.changes[i]
		if path := change.Goal.Path; change.Base != nil && len(path) > depth+1 && path[depth].Kind != model.IndexStep && !seen[path[depth].Name] {
			seen[path[depth].Name] = true
			members = append(members, model.Field{Name: path[depth].Name, Value: change.Base(path[:depth+1])})
		}
	}
	return members
}

func (c Change) written(goals []reconcile.Goal, entered []model.Field, depth int, partly bool) (syntax.Written, error) {
	var base model.Value
	switch {
	case c.Base == nil || len(goals[0].Path) == 0:
	case partly:
		base = model.ObjectValue(entered...).With(model.Map)
	default:
		base = c.Base(c.Goal.Path[:depth])
		if entered = slices.DeleteFunc(entered, func(f model.Field) bool { return f.Value.Unset() }); base.Unset() && len(entered) > 0 {
			base = model.ObjectValue(entered...) // it is new, and its members take over from others
		}
	}
	w := syntax.Written{Value: reconcile.Apply(base, goals...), Old: base, For: c.For}
	if rest := len(goals[0].Path); rest == 0 {
		w.Old, w.Path, w.Like = c.Goal.Old, c.Arrives, c.Like
	} else if rest < len(c.Arrives) {
		w.Path = c.Arrives[:len(c.Arrives)-rest]
	}
	if w.Value.Kind() == model.Absent {
		w.Value = model.NullValue()
	}
	if !w.Value.Known() {
		return w, edit.Refuse("The value would have to be written out in %s, and settle cannot work out all of it.", c.Node.File.Path)
	}
	return w, nil
}

func (c *composer) rearrangement(node *syntax.Node, changes []int) (syntax.Change, error) {
	change := syntax.Change{Drop: map[int]bool{}}
	var members []int
	for _, i := range changes {
		own := c.changes[i]
		switch step := own.Goal.Path[0]; {
		case own.Goal.Op == reconcile.Remove && len(own.Goal.Path) == 1:
			if index, ok := node.Find(step); ok {
				change.Drop[index] = true
			}
		case node.Kind == syntax.List:
			written := syntax.Written{Value: own.Goal.Value, For: own.For, Path: own.Arrives}
			change.Add = append(change.Add, syntax.Addition{Before: min(step.Index, len(node.Members)), Written: written, Moved: own.Moved})
		default:
			members = append(members, i)
		}
	}
	names, groups := grouped(members, func(i int) string { return c.changes[i].Goal.Path[0].Name })
	for _, name := range names {
		cases, err := c.cases(groups[name], 1, false)
		if err != nil {
			return change, err
		}
		isKey := c.changes[groups[name][0]].Goal.Path[0].Kind == model.KeyStep
		add := syntax.Addition{Before: len(node.Members), Name: name, IsKey: isKey, Written: cases[0].Written}
		if cases[len(cases)-1].When.Subject != "" {
			first := c.changes[groups[name][0]]
			if add.Cases, add.Value = cases, first.Base(first.Goal.Path[:1]); cases[0].When.Subject == "" || !add.Value.Unset() && !add.Value.Known() {
				return change, ErrShared
			}
		}
		change.Add = append(change.Add, add)
	}
	slices.SortStableFunc(change.Add, func(a, b syntax.Addition) int { return cmp.Compare(a.Before, b.Before) })
	return change, nil
}
