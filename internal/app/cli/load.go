package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/settle/diffengine"
	"example.com/settle/export"
	"example.com/settle/internal/base/english"
	"example.com/settle/internal/base/paths"
	"example.com/settle/internal/base/printable"
	"example.com/settle/model"
)

// loaded is a review that is ready to be shown, reported or exported.
type loaded struct {
	session   *model.Session
	workspace *export.Workspace
	// sources are those given, with the program and state that were found on the way.
	sources sources
	// reviewPath is the review file that holds the session so far, or is to; it may be empty.
	reviewPath string
	// given are the reviews among the inputs.
	given []review
	// notices tell what carrying over or merging did.
	notices []string
	// bare classifies the diff again without the program. It is nil unless a diff and a shared review were read.
	bare func() (*model.Session, error)
}

// load reads and classifies the inputs, and applies the saved reviews among them. progress may be nil.
func (a *app) load(ctx context.Context, src sources, progress func(read, total int64)) (*loaded, error) {
	if err := src.locate(); err != nil {
		return nil, err
	}
	l := &loaded{sources: src, reviewPath: src.session}
	in := &inputs{app: a, program: src.program, progress: progress}
	defer in.close()
	if err := in.open(ctx, src.inputs); err != nil {
		return nil, err
	}
	switch info, err := os.Stat(src.session); {
	case src.session == "" || slices.Contains(src.inputs, src.session):
	case src.startsSession && (errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0):
		l.notices = append(l.notices, "This is a new review, as there is no "+src.session+" yet")
	default:
		if err := in.openSession(ctx, src.session); err != nil {
			return nil, err
		}
	}
	if len(src.inputs) == 0 && len(in.reviews) == 0 || len(src.inputs) == 0 && a.stdinHasData() {
		if err := in.openDefault(ctx, &l.sources); err != nil {
			return nil, err
		}
	}

	// The originals go first, and then the answers by round, so that an answer's copies of either are known as such.
	originals, answers := slices.DeleteFunc(slices.Clone(in.reviews), review.shared), slices.DeleteFunc(in.reviews, review.original)
	if len(in.diffs)+len(originals) > 0 { // or else the first answer is the one to go on with
		slices.SortStableFunc(answers, func(a, b review) int { return export.CompareRounds(a.session, b.session) })
	}
	in.reviews = slices.Concat(originals, answers)
	l.given = in.reviews
	reviews := in.reviews
	for _, review := range reviews {
		if review.pasted {
			l.notices = append(l.notices, review.name+": the text around the review is left out")
		}
		if review.shared() && reviews[0].original() {
			l.preferOwn(reviews[0], review)
		}
		if err := diffengine.Withhold(review.session, l.sources.options()); err != nil {
			return nil, err
		}
	}
	var err error
	if len(in.diffs) > 0 {
		err = l.classify(ctx, in)
	} else {
		reviews, err = l.resume(ctx, in)
	}
	if err != nil {
		return nil, err
	}
	var earlier []*model.Session
	for _, review := range reviews {
		review.session.ScrubWritings(l.session.Run.Secrets)
		earlier = append(earlier, review.session)
	}
	l.workspace.Bind(l.session, earlier...)
	if err := l.workspace.CheckTarget(l.session); err != nil {
		return nil, err
	}
	for _, review := range reviews {
		notice, err := l.adopt(review.session)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", review.name, err)
		}
		if notice != "" {
			l.notices = append(l.notices, review.name+": "+notice)
		}
	}
	l.workspace.Use(l.session)
	return l, nil
}

// preferOwn lets the user's own review alone give the decisions that were shared, and says what follows from that.
func (l *loaded) preferOwn(own, answer review) {
	const mostNamed = 5
	if names := export.Unanswered(answer.session, own.session); len(names) > 0 {
		l.notices = append(l.notices, fmt.Sprintf("%s: it has dropped or never had the decision on %s, where that of %s stands: %s",
			answer.name, english.Count(len(names), "finding"), own.name, printable.Line(strings.Join(english.AtMost(mostNamed, names), "; "))))
	}
	if export.DropOwnDecisions(answer.session, own.session) > 0 {
		l.notices = append(l.notices, answer.name+": the decisions that were shared from "+own.name+" count as they are there now")
	}
}

// adopt takes in a review. One that was shared without the program has the stand-ins of the diff alone.
func (l *loaded) adopt(saved *model.Session) (string, error) {
	notice, err := export.Adopt(l.session, saved)
	if err == nil || saved.Shared == nil || l.bare == nil || l.sources.program == "" {
		return notice, err
	}
	bare, again := l.bare()
	if again == nil {
		_, again = export.Adopt(bare, saved)
	}
	if again != nil {
		return "", err
	}
	return export.Adopt(l.session, bare)
}

// classify makes a new review of the diffs and the state.
func (l *loaded) classify(ctx context.Context, in *inputs) error {
	state := l.sources.state
	if state != "" && !slices.ContainsFunc(in.diffs, func(d diffengine.Input) bool { return d.Name == state }) {
		if err := in.open(ctx, []string{state}); err != nil {
			return err
		}
	}
	diff, err := diffengine.Read(ctx, in.diffs)
	if err != nil {
		return err
	}
	if state == "" && isRegularFile(diff.StateInput()) {
		// A state that can be walked but not edited is no fault, unless it was given as the one to edit.
		if _, err := export.Open(diff.Tool(), export.Options{State: diff.StateInput()}); err == nil {
			l.sources.state = diff.StateInput()
		}
	}
	if l.workspace, err = l.sources.openWorkspace(diff.Tool()); err != nil {
		return err
	}
	options := l.sources.options()
	if options.Last = !slices.ContainsFunc(in.reviews, review.shared); !options.Last {
		l.bare = func() (*model.Session, error) { return diff.Classify(l.sources.options()) }
	}
	options.Program, options.Configured, options.Covered = l.workspace.ProgramDir(), l.workspace.Configured, l.workspace.Covered
	if l.session, err = diff.Classify(options); err != nil {
		return err
	}
	if in.run == nil {
		l.session.Run.Folder, _ = paths.Real(filepath.Dir(in.diffs[0].Name)) // if it is not known, the values must tell
	} else {
		noteRun(l.session, in.run)
		if stacks := l.sources.stacks; stacks != nil && stacks.Failure != "" {
			l.session.Warnings = append(l.session.Warnings, model.Warning{Effect: model.EffectNone, Message: stacks.Failure})
		}
	}
	return nil
}

// resume continues the first review, and returns the others.
func (l *loaded) resume(ctx context.Context, in *inputs) ([]review, error) {
	base := in.reviews[0]
	l.session = base.session
	l.session.Run.Folder, _ = paths.Real(filepath.Dir(base.name)) // if it is not known, the values must tell
	if isRegularFile(base.name) && !base.pasted {
		l.reviewPath = cmp.Or(l.reviewPath, base.name)
	}
	var err error
	if l.session.Shared != nil {
		l.workspace = export.OpenShared(l.session.Tool)
	} else if l.workspace, err = l.sources.openWorkspace(l.session.Tool); err != nil {
		return nil, err
	}
	if l.sources.state != "" && l.session.Shared == nil {
		err = l.attachState(ctx, in)
	}
	return in.reviews[1:], err
}

// attachState gives a saved review's resources their entries in the state.
func (l *loaded) attachState(ctx context.Context, in *inputs) error {
	if err := in.open(ctx, []string{l.sources.state}); err != nil {
		return err
	}
	state, err := diffengine.Review(ctx, in.diffs, l.sources.options())
	if err != nil {
		return err
	}
	entries := make(map[string]*model.StateEntry, len(state.Resources))
	for _, resource := range state.Resources {
		entries[resource.Address] = resource.State
	}
	for _, resource := range l.session.Resources {
		resource.State = cmp.Or(entries[resource.Address], resource.State)
	}
	return nil
}

func isRegularFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}
