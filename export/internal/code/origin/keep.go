package origin

import (
	"slices"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/model"
)

// keepExpressions lets a new property take over the expression of one that is removed beside it and
// gives the same value, as when one side of a pair is traded for the other.
func (s *solver) keepExpressions() {
	removals := map[string][]*aim{}
	isMember := func(a *aim, op reconcile.Op) bool {
		return len(a.proposals) > 0 && a.goal.Op == op && len(a.goal.Path) == 1 && a.proposals[0].change.Kind == draft.Rearrange && a.proposals[0].change.Node.Sparse
	}
	for _, a := range s.aims {
		if isMember(a, reconcile.Remove) {
			removals[a.job.Resource.Address] = append(removals[a.job.Resource.Address], a)
		}
	}
	for _, a := range s.aims {
		if !isMember(a, reconcile.Set) {
			continue
		}
		moved := a.proposals[0]
		for _, removal := range removals[a.job.Resource.Address] {
			i, written := moved.change.Node.Find(removal.change().Goal.Path[0])
			if written && removal.change().Node == moved.change.Node && reconcile.Same(removal.goal.Old, a.goal.Value) {
				moved.change.Like = moved.change.Node.Members[i].Node
				a.proposals = slices.Insert(a.proposals, 0, moved)
				break
			}
		}
	}
}

// keepElements looks at what the aims for one property take out of its value and put back elsewhere in it.
// An element that stays in its list is moved as it is written. A part that comes from a reference
// comes back in no other way, since a literal would end the dependency.
func keepElements(inputs Term, aims []*aim) {
	removals, sources := map[string][]*aim{}, map[string][]model.Path{}
	removers := map[string][]*aim{}
	for _, a := range aims {
		if a.goal.Op == reconcile.Remove {
			removals[a.goal.Old.String()] = append(removals[a.goal.Old.String()], a)
			eachText(a.goal.Old, a.goal.Path, func(text string, at model.Path) {
				sources[text], removers[text] = append(sources[text], at), append(removers[text], a)
			})
		}
	}
	stops := map[string]error{}
	stopOf := func(text string) error {
		for _, at := range sources[text] {
			if stops[text] == nil {
				stops[text] = traceGoal(inputs, reconcile.Goal{Path: at, Value: model.StringValue(text + "-"), Old: model.StringValue(text)}).stop
			}
		}
		delete(sources, text)
		return stops[text]
	}
	for _, a := range aims {
		if a.goal.Op == reconcile.Remove || len(removals) == 0 {
			continue
		}
		if key := a.goal.Old.String(); a.goal.Op == reconcile.Insert && len(removals[key]) > 0 {
			a.takeFrom(removals[key][0])
			removals[key] = removals[key][1:]
		}
		eachText(a.goal.Value, nil, func(text string, _ model.Path) {
			if stop := stopOf(text); stop != nil {
				a.proposals, a.stop = slices.DeleteFunc(a.proposals, func(p proposal) bool { return p.change.Moved == nil }), stop
				if len(a.proposals) == 0 { // or the next run would find no reference to keep
					for _, remover := range removers[text] {
						remover.proposals, remover.stop = nil, stop
					}
					delete(removers, text)
				}
			}
		})
	}
}

// takeFrom has each insertion write the member that a removal drops from the same list.
func (a *aim) takeFrom(removal *aim) {
	for i := range a.proposals {
		in := &a.proposals[i].change
		for _, out := range removal.proposals {
			if in.Node == out.change.Node && in.Kind == draft.Rearrange && out.change.Kind == draft.Rearrange && in.Goal.Op == reconcile.Insert {
				if index, ok := in.Node.Find(out.change.Goal.Path[0]); ok {
					in.Moved = &in.Node.Members[index]
				}
			}
		}
	}
}

// eachText visits the strings in a value that are not empty.
func eachText(v model.Value, at model.Path, visit func(string, model.Path)) {
	if v.Kind() == model.String && v.Text() != "" {
		visit(v.Text(), at)
	}
	for i, field := range v.Fields() {
		step := model.Step{Kind: model.NameStep, Name: field.Name}
		if v.Kind() == model.List {
			step = model.Step{Kind: model.IndexStep, Index: i}
		}
		eachText(field.Value, append(slices.Clip(at), step), visit)
	}
}
