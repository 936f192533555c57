package origin

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// A trace ends after this many terms, and at this depth.
const maxTerms, maxDepth = 4000, 200

// rank orders the ways to meet a goal, the least intrusive first.
type rank uint8

const (
	inPlace     rank = iota // change, add or drop what is written out
	overriding              // lay a key over a shared map, or a var file over a common one
	overwriting             // put the value in place of an expression
	copying                 // write out a shared list or map, with the change
	excepting               // give this instance its value by a condition
)

// step is a term that a trace has reached.
type step struct {
	term Term
	from *step
	// path leads from the term to the value.
	path model.Path
	// aside is set if the term steers the value and does not give it.
	aside bool
	// selects is set if it steers a condition whose other branch gives the wanted value already.
	selects bool
	// isSwitch is set if it does so as the boolean that a call passes to its module.
	isSwitch bool
	// chooses is set if it is a conditional whose other branch gives the wanted value already.
	chooses bool
	// broad is set behind a lead that is Broad.
	broad bool
}

// proposal is a change that may meet a goal.
type proposal struct {
	change draft.Change
	rank   rank
	at     *step
}

func (p proposal) isBroad() bool { return p.at != nil && p.at.broad }

// trace is all that was found for one goal.
type trace struct {
	proposals []proposal
	// end is where the likeliest way ends, and stop why, if that is not at something written out.
	end  *step
	stop error

	// outdated is the first Outdated on any way, and outdatedAt where that was met.
	outdated   error
	outdatedAt *step

	// looped says why an expression that loops over a setting was not offered to be written out.
	looped error

	kept  []*source.File
	terms int
	// switches counts the steps that are switches.
	switches int
}

// traceGoal finds the places at which a goal may be met.
func traceGoal(inputs Term, goal reconcile.Goal) *trace {
	t := traceWays(inputs, goal)
	if t.outdated != nil {
		t.proposals, t.end, t.stop = nil, t.outdatedAt, t.outdated
	}
	return t
}

// traceWays finds every place on the ways to a goal, whether or not one of them is outdated.
func traceWays(inputs Term, goal reconcile.Goal) *trace {
	t := &trace{}
	t.stop = t.walk(Lead{Term: inputs, Goal: goal}, nil, 0)
	if t.stop == nil && len(t.proposals) == 0 {
		t.stop = t.looped
	}
	slices.SortStableFunc(t.proposals, func(a, b proposal) int {
		switch {
		case a.isBroad() == b.isBroad():
			return cmp.Compare(a.rank, b.rank)
		case a.isBroad():
			return -1
		default:
			return 1
		}
	})
	return t
}

// walk proposes the places behind a lead, the farthest first.
func (t *trace) walk(lead Lead, from *step, depth int) (stop error) {
	if t.terms++; t.terms > maxTerms || depth > maxDepth {
		return edit.Refuse("The value's trail is longer than settle follows.")
	}
	here, node, goal := &step{term: lead.Term, from: from, path: lead.Goal.Path, aside: lead.Aside}, lead.Term.Node(), lead.Goal
	here.selects = lead.Selects || from != nil && from.selects
	here.broad = lead.Broad || from != nil && from.broad
	if here.isSwitch = here.selects && lead.Passed && len(goal.Path) == 0 && goal.Value.Kind() == model.Bool; here.isSwitch {
		t.switches++
	}
	leads, stop := lead.Term.Back(goal)
	if node != nil {
		stop = cmp.Or(keepManifest(node.File), stop)
	}
	if kept, ok := errors.AsType[Kept](stop); ok {
		t.kept = append(t.kept, kept.file)
	}
	if t.outdated == nil && errors.As(stop, new(Outdated)) {
		t.outdated, t.outdatedAt = stop, here
	}
	if namesUnit(lead.Term, goal) {
		leads = nil
	}
	if node != nil && node.Document != nil && len(goal.Path) > 0 && goal.Path[0] == reconcile.Inside {
		leads = append([]Lead{{Term: text{node: node.Document}, Goal: goal.At(goal.Path[1:])}}, leads...)
	}
	hasSwitch := false
	for _, next := range leads {
		aside, before, switches := next.Aside, len(t.proposals), t.switches
		next.Aside, next.Passed = aside || lead.Aside, next.Passed || lead.Passed && len(goal.Path) > 0
		if err := t.walk(next, here, depth+1); stop == nil && !aside && !next.Broad {
			stop = err
		}
		if next.Selects {
			here.chooses = true
			hasSwitch = t.switches > switches || slices.ContainsFunc(t.proposals[before:], func(p proposal) bool { return p.rank == inPlace && p.change.Goal.Value.Kind() == model.Bool })
		} else if hasSwitch { // with both branches alike, the switch would do nothing
			t.proposals = t.proposals[:before+len(slices.DeleteFunc(t.proposals[before:], func(p proposal) bool { return p.at.from == here }))]
		} else if next.Alike && !lead.Aside && node != nil && len(t.proposals) > before {
			t.proposals = slices.Insert(t.proposals, before, proposal{draft.Change{Kind: draft.Rewrite, Node: node, Goal: goal, Base: here.base}, inPlace, here})
		}
	}
	if t.end == nil && !lead.Aside && !here.broad {
		t.end = here
	}
	if node != nil && node.Printer != nil && !slices.Contains(t.kept, node.File) {
		before := len(t.proposals)
		t.propose(here, node, goal, stop == nil, lead.Aside)
		for i := before; lead.Shadows && i < len(t.proposals); i++ {
			t.proposals[i].rank = max(t.proposals[i].rank, overriding)
		}
	}
	return stop
}

// propose adds the changes to one node. With free unset, no expression may be overwritten. Aside,
// none may either, but an argument that is a switch may be set, and that or a map's key passed for one instance.
func (t *trace) propose(at *step, node *syntax.Node, goal reconcile.Goal, free, aside bool) {
	passable := node.Sparse && (goal.Value.Kind() == model.Bool || len(goal.Path) == 2 && goal.Path[1].Kind == model.KeyStep)
	looped := sync.OnceValue(func() error { return keepLoop(at.term, node) })
	offer := func(r rank, kind draft.Kind, when syntax.Condition) {
		if r >= overwriting && kind == draft.Rewrite && looped() != nil {
			t.looped = cmp.Or(t.looped, looped())
		} else if r == inPlace || free && (!aside || at.isSwitch || passable) {
			change := draft.Change{Kind: kind, Node: node, Goal: goal, Base: at.base, When: when}
			t.proposals = append(t.proposals, proposal{change, r, at})
		}
	}
	except := func(kind draft.Kind) {
		if repeated, ok := at.term.(Repeated); ok && free {
			for _, when := range repeated.Conditions() {
				offer(excepting, kind, when)
			}
		}
	}
	var always syntax.Condition
	if len(goal.Path) == 0 {
		switch {
		case node.Sparse && goal.Op != reconcile.Set:
			return
		case goal.Op == reconcile.Set && (node.Kind == syntax.Literal || node.Kind != syntax.Expression && node.Given().Known()):
			offer(inPlace, draft.Rewrite, always)
		default:
			offer(overwriting, draft.Rewrite, always)
		}
		except(draft.Rewrite)
		return
	}
	first, last := goal.Path[0], len(goal.Path) == 1
	_, written := node.Find(first)
	intoMap := first.Kind != model.IndexStep && goal.Op == reconcile.Set && last
	switch {
	case node.Kind == syntax.Literal:
		offer(inPlace, draft.Rewrite, always)
		except(draft.Rewrite)
	case node.Kind == syntax.Expression:
		if _, narrows := node.Printer.(syntax.Narrower); narrows && intoMap && !at.term.At(nil).Unset() {
			offer(overriding, draft.Override, always)
			except(draft.Override)
		} else if last || first == reconcile.Inside {
			except(draft.Rewrite)
		}
		if last || first == reconcile.Inside {
			offer(copying, draft.Rewrite, always)
		}
	case (node.Kind == syntax.List) != (first.Kind == model.IndexStep) || first == reconcile.Inside:
	case last && goal.Op == reconcile.Remove && written, last && goal.Op == reconcile.Insert:
		offer(inPlace, draft.Rearrange, always)
		if node.Kind == syntax.List {
			except(draft.Rewrite)
		} else if first.Kind == model.KeyStep && !node.Sparse {
			except(draft.Override)
		}
	case node.Kind == syntax.Object && !written && (!last || goal.Op == reconcile.Set):
		offer(inPlace, draft.Rearrange, always)
		if node.Sparse {
			except(draft.Rearrange)
		} else if intoMap {
			except(draft.Override)
		}
	}
}

// keepLoop refuses to write out what a loop makes of a setting, whose elements would then count for nothing.
func keepLoop(term Term, node *syntax.Node) error {
	if settable, ok := term.(Settable); ok {
		if at, ok := settable.LoopedSetting(); ok && at.File != node.File.Path {
			return edit.Refuse("A loop makes the value from the setting at %s:%d, which a literal would cut off. Change that setting.", at.File, at.Line)
		}
	}
	return nil
}

// base returns what the step's term gives at a path, for a change that has to write that out.
func (s *step) base(path model.Path) model.Value {
	value := s.term.At(path)
	if derived, ok := s.term.(Derived); ok && !value.Empty() && derived.IsDerived() {
		return model.UnknownValue()
	}
	return value
}

// trail lists the hops from the resource to a step. A literal shows only if the diff shows it too.
func (s *step) trail(planned model.Value) (hops []model.Hop) {
	for ; s != nil; s = s.from {
		hop := s.term.Hop()
		if node := s.term.Node(); hop.Text == "" && node != nil && node.Kind == syntax.Literal {
			hop = model.Hop{Text: "the value", Position: node.Position()}
			if shown := node.Value.String(); len(shown) <= 60 && planned.Known() && (node.Value.Kind() != model.String || shows(planned, node.Value.Text())) {
				hop.Text = shown
			}
		}
		if hop.Text != "" && (len(hops) == 0 || hops[len(hops)-1] != hop) {
			hops = append(hops, hop)
		}
	}
	slices.Reverse(hops)
	return hops
}

func shows(planned model.Value, text string) bool {
	const enough = 64 // of the members, so that a large map costs no more than a small one
	fields := planned.Fields()
	return planned.Kind() == model.String && strings.Contains(planned.Text(), text) ||
		slices.ContainsFunc(fields[:min(len(fields), enough)], func(f model.Field) bool { return shows(f.Value, text) })
}

// place returns the position of the step, or of the nearest one before it that has one.
func (s *step) place() model.Position {
	for ; s != nil; s = s.from {
		if node := s.term.Node(); node != nil {
			return node.Position()
		} else if hop := s.term.Hop(); hop.File != "" {
			return hop.Position
		}
	}
	return model.Position{}
}

func (p proposal) place() model.Position {
	node := p.change.Node
	if p.change.Kind == draft.Rearrange && p.change.Goal.Op == reconcile.Remove {
		if i, ok := node.Find(p.change.Goal.Path[0]); ok {
			return node.File.Position(node.Members[i].Start)
		}
	} else if appender, ok := node.Printer.(syntax.Appender); ok && p.change.Kind == draft.Rearrange && node.Kind == syntax.Object {
		return node.File.Position(appender.AppendsAfter(node))
	}
	return node.Position()
}
