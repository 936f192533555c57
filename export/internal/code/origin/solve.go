package origin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// solver is one call of Apply.
type solver struct {
	program  Program
	folder   *source.Folder
	run      Run
	siblings map[string][]sibling
	wanted   plannedChanges
	pending  plannedChanges
	quiet    map[string]bool
	inputs   map[*model.Resource]*subject
	writable source.Memo[string, struct{}]

	aims []*aim
	// byProperty has the aims for each top-level property.
	byProperty map[property][]*aim
}

type property struct{ address, name string }

// subject is what the program gives a resource.
type subject struct {
	term  Term
	value model.Value
	err   error
}

// job is an edit on its way.
type job struct {
	*edit.Edit
	outcome  *edit.Outcome
	aims     []*aim
	reorders bool
	// spelledOut is set if the program has the wanted value already, and not by way of another resource.
	spelledOut bool
}

func (j *job) refused() bool { return j.outcome.Refusal != "" }

func (j *job) note(caveat string) {
	if !strings.Contains(j.outcome.Caveat, caveat) {
		j.outcome.Caveat = strings.TrimSpace(j.outcome.Caveat + " " + caveat)
	}
}

// aim is one goal of an edit, and the proposals that are left for it. The first is the one on trial.
type aim struct {
	job  *job
	goal reconcile.Goal
	*trace
	// checked is set while its proposal has passed a check.
	checked bool
	// excused is set once its proposal has fallen short beside one that did harm, which may have been the cause.
	excused bool
	// failure is why the proposal that is shown was given up, and failed that proposal. Unowned is the same
	// for those in files that are not settle's to write.
	failure, unowned  error
	failed, unownedAt *proposal
	// held is the farthest proposal that was given up for another use of its file, and holder that use.
	held   *proposal
	holder string
}

func (a *aim) steers() bool { return a.proposals[0].at != nil && a.proposals[0].at.aside }

func (a *aim) change() draft.Change {
	change := a.proposals[0].change
	if change.For = a.job.Edit; change.Arrives == nil {
		change.Arrives = a.goal.Path
	}
	return change
}

func (s *solver) solve(edits []edit.Edit) ([]draft.File, []edit.Outcome) {
	outcomes, jobs := make([]edit.Outcome, len(edits)), make([]*job, len(edits))
	s.byProperty = map[property][]*aim{}
	for i := range edits {
		jobs[i] = &job{Edit: &edits[i], outcome: &outcomes[i]}
		if err := s.begin(jobs[i]); err != nil {
			outcomes[i].Refuse(err)
		}
	}
	for _, aims := range s.byProperty {
		keepElements(s.subject(aims[0].job.Resource).term, aims)
		for _, a := range aims {
			s.settleOnOwned(a)
		}
	}
	s.keepExpressions()
	files, last := s.rounds()
	changes := map[string]int{}
	slots := map[draft.Slot]int{}
	for _, j := range jobs {
		if j.refused() {
			j.outcome.Caveat = ""
			continue
		}
		if j.Op == edit.Set && j.Old.Kind() == model.Unknown && len(files) == 0 && !j.spelledOut {
			j.outcome.Refusal = "The value is unknown only because another resource is to change. Settle that one."
		}
		var key []byte
		for _, a := range j.aims {
			j.note(a.proposals[0].caveat())
			j.note(a.bypass())
			slot := a.change().Slot()
			slots[slot] = cmp.Or(slots[slot], len(slots)+1)
			key = fmt.Append(key, slots[slot], ",")
		}
		if len(j.aims) > 0 {
			changes[string(key)] = cmp.Or(changes[string(key)], len(changes)+1)
			j.outcome.Change = changes[string(key)]
			j.show(j.aims[0].proposals[0])
		}
		if len(jobs) == 1 && last.others > 0 {
			j.note(fmt.Sprintf("It also gives %d more %s the live value.", last.others, plural(last.others, "property", "properties")))
		}
	}
	return files, outcomes
}

// caveat says what the code no longer does after a proposal's change, or returns "".
func (p proposal) caveat() string {
	at := p.at
	if at == nil {
		return ""
	}
	formula, mayBe := at.term.(Formula)
	switch path := p.change.Goal.Path; {
	case p.rank == excepting && len(path) > 0 && path[0] == reconcile.Inside:
		return "It gets its own copy of the whole document, which later changes to the original do not reach."
	case p.rank == excepting && !at.aside && at.from != nil && at.from.chooses:
		return "The condition's other branch had this value already, so here the condition may now decide nothing."
	case p.rank == excepting: // all that was written goes on serving the others
		return ""
	case !at.aside && at.from != nil && at.from.chooses:
		return "The condition's other branch had this value already, so the condition may now decide nothing."
	case p.replacesSelector():
		return "Every instance and environment is to have this value, so the condition is taken out."
	case at.chooses && p.rank == inPlace:
		return "Both branches of the condition would give this value, so the condition is taken out."
	case mayBe && (p.rank == overwriting || p.rank == copying) && formula.IsFormula():
		return "A literal replaces a template or a loop's expression, so the value no longer follows what that read."
	default:
		return ""
	}
}

// Settable is a Term that can tell where a config or data file sets what its value is made of.
type Settable interface {
	Setting() (model.Position, bool)
	// LoopedSetting returns the place of a list or map there, over which a loop runs to make the value or a part of it.
	LoopedSetting() (model.Position, bool)
}

// bypass names a setting that would seem to give the value after an aim's change, and does not. Or it returns "".
func (a *aim) bypass() string {
	p := a.proposals[0]
	var hidden *step
	switch {
	case p.rank >= overwriting && p.change.Kind == draft.Rewrite:
		hidden = p.at
	case p.at != nil && p.change.Kind != draft.Rewrite && a.goal.Op == reconcile.Set && !a.goal.Old.Unset() && !p.at.isInData() && a.end.givesValue():
		hidden = a.end // a key in the code is laid over it
	}
	if at, ok := hidden.setting(); ok && at.File != p.change.Node.File.Path {
		return fmt.Sprintf("The value no longer follows the setting at %s:%d.", at.File, at.Line)
	}
	return ""
}

// setting returns where a config or data file sets the value of a step, which may be nil.
func (s *step) setting() (model.Position, bool) {
	if s != nil {
		if term, ok := s.term.(Settable); ok {
			return term.Setting()
		}
	}
	return model.Position{}, false
}

// givesValue is false where a way ends at what lacks the key. The settings in that give other values.
func (s *step) givesValue() bool { return s != nil && (len(s.path) == 0 || !s.term.At(s.path).Unset()) }

// isInData reports whether a step's text is itself in a config or data file.
func (s *step) isInData() bool {
	at, ok := s.setting()
	return ok && at.File == s.place().File
}

func plural(n int, one, many string) string {
	if n == 1 {
		return one
	}
	return many
}

func (j *job) show(p proposal) {
	if p.at != nil {
		j.outcome.Place, j.outcome.Trail = p.place(), p.at.trail(j.Old)
	}
}

// begin finds an edit's goals and the proposals for each.
func (s *solver) begin(j *job) error {
	if err := j.Check(); err != nil {
		return err
	}
	if j.Op != edit.Set && j.Op != edit.Remove {
		return s.arrange(j)
	}
	in := s.subject(j.Resource)
	if in.term != nil {
		j.outcome.Place = (&step{term: in.term}).place()
	}
	if in.err != nil {
		return in.err
	}
	result := reconcile.Goals(in.value, withoutFilledIn(s.asBlock(*j.Edit, in.value), in.value))
	j.reorders, j.outcome.Caveat = result.Reorders, result.Caveat
	if result.Refusal != nil || len(result.Goals) == 0 {
		goal := reconcile.Goal{Path: j.Path}
		if result.Refusal != nil {
			goal = result.Goals[len(result.Goals)-1]
		}
		t := traceGoal(in.term, goal)
		derived, mayBe := t.end.term.(Derived)
		j.spelledOut = t.stop == nil && (!mayBe || !derived.IsDerived())
		if j.outcome.Place, j.outcome.Trail = t.end.place(), t.end.trail(j.Old); result.Blind && t.stop != nil {
			return t.stop
		}
		if doubting, ok := s.program.(Doubting); ok && result.Refusal == nil {
			result.Refusal = doubting.Doubt(j.Edit)
		}
		j.outcome.Already = result.Refusal == nil && (j.Old.Known() || j.Old.Unset())
		return result.Refusal
	}
	for _, goal := range result.Goals {
		a := &aim{job: j, goal: goal, trace: traceGoal(in.term, goal)}
		at := property{j.Resource.Address, a.goal.Path.Root()}
		s.byProperty[at] = append(s.byProperty[at], a)
		s.add(a)
	}
	return nil
}

// asBlock widens the Set of a block's only member to the block, where the program has none.
func (s *solver) asBlock(e edit.Edit, inputs model.Value) edit.Edit {
	list := len(e.Path) - 2
	if e.Op != edit.Set || list < 1 || e.Path[list].Kind != model.IndexStep || !inputs.At(e.Path[:list]).Empty() || s.run.Values == nil {
		return e
	}
	live, _ := s.run.Values(e.Resource.Address)
	if blocks := live.At(e.Path[:list]); len(blocks.Fields()) == 1 && len(blocks.Fields()[0].Value.Fields()) == 1 && !live.At(e.Path).Unset() {
		e.Path, e.Value, e.Old = e.Path[:list], reconcile.Apply(blocks, reconcile.Goal{Path: e.Path[list:], Value: e.Value}), model.Value{}
	}
	return e
}

func (s *solver) subject(resource *model.Resource) *subject {
	if s.inputs[resource] == nil {
		in := &subject{}
		if in.term, in.err = s.program.Inputs(resource); in.err == nil {
			in.value = in.term.At(nil)
		}
		s.inputs[resource] = in
	}
	return s.inputs[resource]
}

func (s *solver) arrange(j *job) error {
	arrangement, err := s.program.Arrange(j.Edit)
	j.outcome.Place, j.outcome.Caveat = arrangement.Place, arrangement.Caveat
	j.outcome.Already = err == nil && len(arrangement.Changes) == 0
	if err == nil && j.Op == edit.Ignore && len(arrangement.Changes) > 0 {
		err = cmp.Or(s.cancelsWanted(j.Edit), reachesUnseen(j.Edit, arrangement))
	}
	for _, change := range arrangement.Changes {
		if err == nil {
			s.add(&aim{job: j, trace: &trace{proposals: []proposal{{change: change}}}})
		}
	}
	return err
}

func (s *solver) add(a *aim) {
	s.aims, a.job.aims = append(s.aims, a), append(a.job.aims, a)
	s.settleOnOwned(a)
}

// settleOnOwned passes over the proposals in files that are not settle's to write, and declines the
// edit if none is left.
func (s *solver) settleOnOwned(a *aim) {
	for ; len(a.proposals) > 0; a.proposals = a.proposals[1:] {
		name := a.proposals[0].change.Node.File.Path
		_, err := s.writable.Get(name, func() (struct{}, error) { return struct{}{}, s.folder.Writable(name) })
		if err == nil {
			return
		}
		if a.proposals[0].isBroad() {
			continue
		}
		if a.unowned == nil || needsRoot(err) && !needsRoot(a.unowned) {
			a.unowned, a.unownedAt = err, &a.proposals[0]
		}
		if errors.As(err, new(source.Generated)) && a.proposals[0].rank == inPlace {
			a.proposals = a.proposals[:1] // a nearer edit would hold for whatever else it generates
		}
	}
	j := a.job
	switch {
	case j.refused():
	case a.failure != nil && (!errors.Is(a.failure, errUnmet) || a.unowned == nil && a.stop == nil):
		j.outcome.Refuse(a.failure)
		j.show(*a.failed)
		if a.held != nil && a.held.change.Node.File.Path != a.failed.change.Node.File.Path {
			at := a.held.place()
			j.outcome.Refusal += fmt.Sprintf(" An edit at %s:%d may change %s.", at.File, at.Line, a.holder)
		}
	case a.unowned != nil && (a.stop == nil || a.unownedAt.rank == inPlace):
		j.outcome.Refuse(a.unowned)
		j.show(*a.unownedAt)
	default:
		j.outcome.Refuse(cmp.Or(a.stop, errUnmet))
		j.outcome.Place, j.outcome.Trail = a.end.place(), a.end.trail(j.Old)
	}
}

func needsRoot(err error) bool { return errors.As(err, new(source.NeedsRoot)) }

// reject gives up an aim's proposal for the next.
func (s *solver) reject(a *aim, reason error) {
	if a.proposals[0].isBroad() {
		a.proposals, a.checked, a.excused = a.proposals[1:], false, false
		s.settleOnOwned(a)
		return
	}
	if errors.Is(reason, draft.ErrShared) {
		at := a.proposals[0].place()
		reason = edit.RefuseShared("The value at %s:%d is shared with properties that need another value.", at.File, at.Line)
	}
	nearer := a.failedOnOthers() && edit.IsShared(reason) && a.proposals[0].isNearer(a.failed)
	// What even a condition would change is what stands in the way of an edit by hand too.
	harm, moves := errors.AsType[moved](reason)
	if moves && harm.holds && a.held == nil {
		a.held, a.holder = &a.proposals[0], harm.address
	}
	follows := moves && a.proposals[0].rank == excepting && harm.property != a.goal.Path.Root() && harm.address != a.job.Resource.Address
	if a.failure == nil || nearer || follows || errors.Is(a.failure, errUnmet) && !errors.Is(reason, errUnmet) {
		a.failure, a.failed = reason, &a.proposals[0]
	}
	if a.proposals, a.checked, a.excused = a.proposals[1:], false, false; errors.As(reason, new(invalid)) {
		a.proposals = nil
	}
	s.settleOnOwned(a)
}

// failedOnOthers reports whether the place that is shown stands for more than the aim's property, as an
// environment's name does. Nobody should edit it for this property's sake, so a nearer one is shown.
func (a *aim) failedOnOthers() bool {
	harm, ok := errors.AsType[moved](a.failure)
	return ok && (harm.property != a.goal.Path.Root() || blockOf(harm.address) != blockOf(a.job.Resource.Address))
}

func blockOf(address string) string {
	if parsed, ok := model.ParseAddress(address); ok {
		return parsed.Block().String()
	}
	return address
}

// isNearer reports whether a proposal lies on the way from the resource to another.
func (p proposal) isNearer(other *proposal) bool {
	for at := other.at; at != nil; at = at.from {
		if at.from != nil && at.from == p.at {
			return true
		}
	}
	return false
}

// rounds tries each aim's first proposal, and moves on where it fails, until all pass together. Those
// that have passed are left out of the rounds until the last.
func (s *solver) rounds() ([]draft.File, verdict) {
	for {
		s.aims = slices.DeleteFunc(s.aims, func(a *aim) bool { return a.job.refused() })
		if len(s.aims) == 0 {
			return nil, verdict{}
		}
		files, faults := compose(s.aims)
		if len(faults) == 0 {
			trial := slices.DeleteFunc(slices.Clone(s.aims), func(a *aim) bool { return a.checked })
			if len(trial) == 0 || len(trial) == len(s.aims) {
				trial = s.aims
			} else {
				files, faults = compose(trial)
			}
			v := s.check(trial, files, faults)
			if faults = v.faults; len(faults) == 0 && len(trial) == len(s.aims) {
				for _, j := range v.disordered {
					j.note(reconcile.OrderCaveat)
				}
				if len(v.warnings) > 0 {
					s.warn(bySlot(s.aims), v.warnings, mostProbes)
				}
				return files, v
			}
			harmed := slices.ContainsFunc(trial, func(a *aim) bool { return faults[a] != nil && !errors.Is(faults[a], errUnmet) })
			for _, a := range trial {
				if a.checked = faults[a] == nil; harmed && !a.excused && errors.Is(faults[a], errUnmet) {
					a.excused = true
					delete(faults, a)
				}
			}
		}
		for _, a := range s.aims {
			if faults[a] != nil && !a.job.refused() {
				s.reject(a, faults[a])
			}
		}
	}
}

func compose(aims []*aim) ([]draft.File, map[*aim]error) {
	changes := make([]draft.Change, len(aims))
	for i, a := range aims {
		changes[i] = a.change()
	}
	files, byIndex := draft.Compose(changes)
	faults := map[*aim]error{}
	for i, fault := range byIndex {
		faults[aims[i]] = fault
	}
	return files, faults
}
