package origin

import (
	"slices"
	"sync"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// cutOff faults the aims that put a value in place of an expression which others need too. Nothing moves
// if it happens to give them that value today, but their settings would no longer have any effect.
func (s *solver) cutOff(aims []*aim, faults map[*aim]error) {
	s.probe(bySlot(slices.DeleteFunc(slices.Clone(aims), func(a *aim) bool { _, cuts := a.frozen(); return a.checked || !cuts })), faults)
}

// probe writes out what each expression gives now. Whatever moves then gets another value from it.
func (s *solver) probe(groups [][]*aim, faults map[*aim]error) {
	if len(groups) == 0 {
		return
	}
	changes := make([]draft.Change, len(groups))
	for i, group := range groups {
		changes[i], _ = group[0].frozen()
	}
	files, clashes := draft.Compose(changes)
	if len(clashes) == 0 {
		moves, _ := s.program.Moves(files) // one that does not parse shows no reader
		served := sync.OnceValue(func() map[property]bool { return s.servedBy(slices.Concat(groups...)) })
		i := slices.IndexFunc(moves, func(m Move) bool {
			return m.Property != "" && m.Property != ImportID && (m.Environment != "" || !s.isAimedAt(m) || !served()[property{m.Address, m.Property}])
		})
		if i < 0 {
			return
		}
		if len(groups) == 1 {
			for _, a := range groups[0] {
				faults[a] = edit.RefuseShared("The place is shared: an edit there would cut %s off from what sets it.", moves[i].Subject())
			}
		}
	}
	for _, half := range halves(groups) {
		s.probe(half, faults)
	}
}

// servedBy returns the properties that the aims' proposals move. Any other still needs its own setting, even if it has a finding.
func (s *solver) servedBy(aims []*aim) map[property]bool {
	files, _ := compose(aims)
	moves, _ := s.program.Moves(files) // what fails serves none
	served := map[property]bool{}
	for _, m := range moves {
		if m.Environment == "" {
			served[property{m.Address, m.Property}] = true
		}
	}
	return served
}

// isAimedAt reports whether the property that moves has an edit or a finding of its own.
func (s *solver) isAimedAt(move Move) bool {
	return slices.ContainsFunc(append([]string{move.Address}, move.Aliases...), func(address string) bool {
		return s.byProperty[property{address, move.Property}] != nil || slices.ContainsFunc(s.siblings[address], func(other sibling) bool {
			return !other.held && slices.ContainsFunc(other.finding.Properties, func(p model.Property) bool { return p.Path.Root() == move.Property })
		})
	})
}

// replacesSelector reports whether a proposal puts a value in place of a Selector, which cuts nobody off.
func (p proposal) replacesSelector() bool {
	selector, ok := p.at.term.(Selector)
	return ok && p.rank == overwriting && selector.IsSelector()
}

// frozen returns the change that writes the aim's present value over the expression that its proposal does away with.
func (a *aim) frozen() (_ draft.Change, cuts bool) {
	p, change := a.proposals[0], a.change()
	var path model.Path
	now := change.Goal.Old
	switch {
	case p.at == nil: // an arrangement changes no value
		return change, false
	case change.Kind == draft.Rearrange:
		i, written := change.Node.Find(change.Goal.Path[0])
		if !written || change.Goal.Op != reconcile.Remove || !change.Node.Sparse || change.Node.Members[i].Node.Kind != syntax.Expression {
			return change, false
		}
		change.Kind, change.Node = draft.Rewrite, change.Node.Members[i].Node
	case p.rank == inPlace || change.Node.Kind == syntax.Literal || p.replacesSelector():
		return change, false
	case change.Kind == draft.Override:
		path, now = change.Goal.Path, p.at.base(change.Goal.Path)
	default:
		now = p.at.base(nil)
	}
	if change.Node.Printer == nil || now.Kind() == model.Absent || !now.Known() {
		return change, false
	}
	change.Goal = reconcile.Goal{Path: path, Value: now, Old: now}
	return change, true
}
