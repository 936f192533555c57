// Package solve plans, takes the suggestions, and plans again with the edits made, until no edit is
// left to try. It writes nothing: its result is one bundle against the user's files.
package solve

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"example.com/settle/export"
	"example.com/settle/internal/app/engine"
	"example.com/settle/internal/base/english"
	"example.com/settle/model"
)

// MostRounds ends a search that keeps bringing something new.
const MostRounds = 20

// Job is what the loop may ask of the world.
type Job struct {
	// Review is the diff to start from, with the user's decisions. If it is nil, the loop plans first.
	Review *model.Session
	// Saved are reviews whose decisions hold in every round.
	Saved []*model.Session
	// State is the given state, or nil.
	State []byte

	// Preview runs the engine on a copy with exactly these edits.
	Preview func(context.Context, engine.Edits) (*engine.Run, error)
	// Classify reads a run's diff, and Open the program as it is with the edited files.
	Classify func(context.Context, *engine.Run, engine.Edits) (*model.Session, error)
	Open     func(files map[string][]byte) (*export.Workspace, error)
	// CheckTarget is the copy's.
	CheckTarget func(before, after *model.Session, run *engine.Run) error
	// Progress is told how each round goes. It may be nil.
	Progress func(line string)
}

// Result is how far the loop came. Every edit in it has been previewed, and made nothing worse.
type Result struct {
	// Bundle has the edits of all rounds, and what is left of the last plan.
	Bundle *export.Bundle
	// Last is the diff with those edits made, and Run the run that gave it. Run is nil if the job's
	// review was the only diff.
	Last *model.Session
	Run  *engine.Run
	// Steps are the diffs whose edits were kept, with the decisions taken on them.
	Steps []*model.Session
	// Rounds counts the sets of edits that were previewed, and Plans all previews.
	Rounds, Plans int
	// Stopped is why the loop ended before it ran out of edits, if it did.
	Stopped error
}

// Settled reports whether applying now changes nothing in the cloud but what the user accepted.
func (r *Result) Settled() bool { return r.NothingLeft() && (r.Run == nil || !r.Run.Unconfirmed) }

// NothingLeft is Settled as far as the plans go, which may have been of a state that is out of date.
func (r *Result) NothingLeft() bool {
	if r.Stopped != nil || r.Run != nil && r.Run.Failure != "" || r.Bundle.Counts.ByHand > 0 {
		return false
	}
	for item := range r.Last.Items() {
		accepted := item.Finding != nil && item.Finding.Decision != nil && item.Finding.Decision.Method == model.Accept
		if item.Effect == model.EffectBlocks || item.Effect != model.EffectNone && !accepted {
			return false
		}
	}
	return r.Last.Verdict().Warnings == 0
}

type solver struct {
	Job
	Result
	workspace *export.Workspace // with the kept edits
	kept      *export.Bundle    // nil until a round is kept
	own       *model.Session    // the first diff, with only the user's decisions
	memory
}

// Run runs the loop. It returns an error only if there is nothing to show: once the first diff is
// there, an interrupt or a failure is the result's Stopped, and the finished rounds stand.
func Run(ctx context.Context, job Job) (*Result, error) {
	s := &solver{Job: job, memory: newMemory()}
	if err := s.start(ctx); err != nil {
		return nil, err
	}
	for more := true; more && s.Stopped == nil; {
		more, s.Stopped = s.round(ctx)
	}
	if err := s.finish(); err != nil {
		return nil, err
	}
	return &s.Result, nil
}

func (s *solver) sayf(format string, args ...any) {
	if s.Progress != nil {
		s.Progress(fmt.Sprintf(format, args...))
	}
}

func (s *solver) start(ctx context.Context) (err error) {
	if s.workspace, err = s.Open(nil); err != nil {
		return err
	}
	if s.own = s.Review; s.own == nil {
		if s.Run, s.own, err = s.plan(ctx, engine.Edits{State: s.State}); err != nil {
			return err
		}
		if s.own == nil {
			return errors.New(s.Run.Failure)
		}
		s.sayf("As it is: %s", describe(s.own))
	}
	s.own = s.own.Clone()
	for _, saved := range s.Saved {
		notice, err := export.Adopt(s.own, saved)
		if err != nil {
			return fmt.Errorf("the saved review: %w", err)
		}
		s.sayf("From the saved review: %s", notice)
	}
	s.Last = s.own.Clone()
	return s.decide(ctx)
}

// plan returns no session if the run failed before it had a diff.
func (s *solver) plan(ctx context.Context, edits engine.Edits) (*engine.Run, *model.Session, error) {
	run, err := s.Preview(ctx, edits)
	if err != nil {
		return nil, nil, err
	}
	if s.Plans++; !run.HasDiff() {
		return run, nil, nil
	}
	session, err := s.Classify(ctx, run, edits)
	return run, session, err
}

// decide gives the last diff the suggestions for all that the user has not decided.
func (s *solver) decide(ctx context.Context) error {
	for resource, finding := range s.Last.Findings() {
		acceptTypedValue(finding)
		if finding.Decision != nil {
			s.chosen[keyOf(resource, finding)] = true
		}
	}
	if err := s.workspace.TakeSuggestions(ctx, s.Last); err != nil {
		return err
	}
	for resource, f := range s.Last.Findings() {
		if !f.Open() {
			continue
		}
		if why := s.workspace.Withheld(resource, f); why != "" {
			f.Notes = append(f.Notes, model.Note{Author: export.SolveAuthor, Text: why})
		}
	}
	return nil
}

// acceptTypedValue lets the engine make the change that the user asked for by typing a value.
func acceptTypedValue(f *model.Finding) {
	if typed := f.Stale; typed != nil && f.Decision == nil && typed.Method == model.SetValue && typed.Value.Equal(f.Properties[0].Planned) {
		f.Decision, f.Stale = &model.Decision{Method: model.Accept, Author: typed.Author, Time: typed.Time, Note: typed.Note}, nil
	}
}

// round tries the edits that the last diff calls for. It reports false if there are none.
func (s *solver) round(ctx context.Context) (more bool, err error) {
	step := s.toTry(s.Last)
	bundle, err := s.workspace.BundleAfter(s.kept, step)
	if err != nil || !bundle.AddsEdits() {
		return err == nil && s.release(), err
	}
	if s.Rounds == MostRounds {
		return false, fmt.Errorf("%d rounds did not come to an end", MostRounds)
	}
	s.Rounds++
	made := bundle.Added()
	s.sayf("Round %d: trying %s", s.Rounds, english.Count(len(made), "edit"))
	edits := engine.Edits{Files: bundle.Files()}
	edits.State, _ = bundle.State()
	run, next, err := s.plan(ctx, edits)
	if err == nil && next != nil {
		err = s.CheckTarget(step, next, run)
	}
	if err != nil {
		return false, err
	}
	if dropped, held := s.blame(made, step, engine.Compare(step, next, run)); dropped+held > 0 {
		s.sayf("Round %d: not kept; %s dropped, %d put off to find the one at fault", s.Rounds, english.Count(dropped, "edit"), held)
		s.fallBack(made)
		return true, nil
	}
	s.sayf("Round %d: now %s", s.Rounds, describe(next))
	return true, s.keep(ctx, bundle, step, run, next)
}

// fallBack suppresses a difference of the provider's making that writing the live spelling did not end.
func (s *solver) fallBack(made []export.Entry) {
	failed, suppress := map[key]bool{}, model.Decision{Method: model.Suppress}
	for _, entry := range made {
		k := keyOf(entry.Resource, entry.Finding)
		failed[k] = s.dropped[k] == didNothing && entry.Finding.Class == model.ProviderDefault && entry.Finding.Decision.Method == model.KeepLive
	}
	for resource, finding := range s.Last.Findings() {
		if k := keyOf(resource, finding); failed[k] {
			if choice := s.workspace.Weigh(resource, finding, suppress); choice.Warning+choice.Unavailable == "" && s.workspace.Overreach(resource, finding) == "" {
				finding.Decision = &suppress
				delete(s.dropped, k)
			}
		}
	}
}

func (s *solver) keep(ctx context.Context, bundle *export.Bundle, step *model.Session, run *engine.Run, next *model.Session) error {
	workspace, err := s.Open(bundle.Files())
	if err != nil {
		return err
	}
	next.Merge(s.own)
	for _, saved := range s.Saved {
		if saved.Shared == nil { // a shared one fits only the first diff
			next.Merge(saved)
		}
	}
	next.Run.OwnImports = step.Run.OwnImports || onlyMendsImport(step)
	next.Retired = nil // what the edits ended is not news
	s.remember(bundle.Added())
	for _, f := range step.Findings() { // the next diff gets its own notes on what is still left
		f.Notes = slices.DeleteFunc(f.Notes, func(note model.Note) bool { return note.Author == export.SolveAuthor })
	}
	s.workspace, s.kept, s.Steps, s.Run, s.Last = workspace, bundle, append(s.Steps, step), run, next
	return s.decide(ctx)
}

// onlyMendsImport reports whether a diff has no imports, while its decisions may add some.
func onlyMendsImport(step *model.Session) (mends bool) {
	for _, finding := range step.Findings() {
		mends = mends || finding.Decision != nil && finding.Decision.Method == model.Mend
	}
	return mends && !slices.ContainsFunc(step.Resources, func(r *model.Resource) bool { return r.Importing })
}

// finish bundles the kept edits with what is left. An edit that no preview has seen is left out.
func (s *solver) finish() error {
	s.release()
	if s.Run != nil { // the user's own diff may be the script's
		s.workspace.WarnOfScripts(s.Last)
	}
	for {
		last := s.toTry(s.Last)
		bundle, err := s.workspace.BundleAfter(s.kept, last)
		if err != nil || len(bundle.Added()) == 0 {
			s.Last, s.Bundle = last, bundle
			return err
		}
		why := "The program is as its edit would make it, and the engine still plans this."
		if bundle.AddsEdits() {
			why = "The run ended before its edit was tried."
		}
		for _, entry := range bundle.Added() {
			s.dropped[keyOf(entry.Resource, entry.Finding)] = why
		}
	}
}

func describe(session *model.Session) string {
	text, v, actions := "", session.Verdict(), map[model.Action]int{}
	for item := range session.Items() {
		if item.Finding == nil {
			actions[item.Resource.Action]++
		}
	}
	created, deleted := actions[model.ActionCreate], actions[model.ActionDelete]
	for _, part := range []struct {
		count int
		what  string
	}{
		{v.Blocks, "that block"}, {deleted, "to delete"}, {v.Replace - deleted, "to replace"}, {created, "to create"}, {v.Update - created, "to update"},
		{v.None, "state only"}, {v.Warnings, "with a warning"},
	} {
		if part.count > 0 {
			text += fmt.Sprintf(", %d %s", part.count, part.what)
		}
	}
	if text == "" {
		return "no differences"
	}
	return text[len(", "):]
}
