package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/settle/model"
)

// Trial is a review's edits, to be tried on a copy of its program.
type Trial struct {
	Session *model.Session // it is only read
	Program Program
	Files   map[string][]byte // the edited files, by their path in the program
	State   []byte            // the given state with its edits, or nil to preview against the backend
	// Classify reads the new diff, by the same rules as the old one was.
	Classify func(context.Context, []Output) (*model.Session, error)
}

// copied is a tool's way to preview a copy of a program.
type copied interface {
	prepare(context.Context) error
	// whyNotLocal says why the program cannot be previewed against a local state, or returns "".
	whyNotLocal(state []byte) string
	useState(ctx context.Context, state []byte) error
	preview(context.Context) (*Run, error)
}

// Verify previews a temporary copy of the program with the edits made, and compares the new diff
// with the reviewed one. A preview that fails is a failed Verification, not an error.
func Verify(ctx context.Context, trial Trial, progress Progress) (*Verification, error) {
	r, err := newRunner(trial.Session.Tool, trial.Program, trial.Session.Engine, progress)
	if err != nil {
		return nil, err
	}
	defer r.close()

	v := &Verification{Engine: r.engine}
	run, whyNotLocal, err := trial.run(ctx, r)
	if whyNotLocal != "" {
		v.Caveat = "The given state and its edits were not tried, as " + whyNotLocal + ". The preview ran against the backend's state."
	}
	if failure, failed := errors.AsType[*exitFailure](err); failed {
		v.Failure = failure.Error()
		v.compare(trial.Session, &model.Session{})
		return v, nil
	}
	if err != nil {
		return nil, err
	}
	r.say("Reading the new diff")
	if v.Session, err = trial.Classify(ctx, run.Outputs); err != nil {
		return nil, err
	}
	v.Session.Engine, v.Failure = run.Engine, run.Failure
	v.compare(trial.Session, v.Session)
	v.Carried = v.Session.Merge(trial.Session)
	return v, nil
}

func (t Trial) run(ctx context.Context, r *runner) (run *Run, whyNotLocal string, err error) {
	env := r.env
	program, err := t.copy(ctx, r)
	if err == nil && t.State != nil {
		if whyNotLocal = program.whyNotLocal(t.State); whyNotLocal == "" {
			err = program.useState(ctx, t.State)
		}
		if failure, failed := errors.AsType[*exitFailure](err); failed {
			whyNotLocal, r.env = failure.Error(), env
			program, err = t.copy(ctx, r)
		}
	}
	if err != nil {
		return nil, whyNotLocal, err
	}
	run, err = program.preview(ctx)
	return run, whyNotLocal, err
}

// copy makes a fresh copy with the edits, and points the runner at it.
func (t Trial) copy(ctx context.Context, r *runner) (program copied, err error) {
	r.say("Copying the program")
	into := filepath.Join(r.scratch, "copy")
	original, err := realPath(t.Program.Dir)
	root, rootErr := realPath(cmp.Or(t.Program.Root, t.Program.Dir))
	if err = errors.Join(err, rootErr, os.RemoveAll(into)); err == nil {
		r.dir, err = below(into, original), copyProgram(ctx, root, into)
	}
	if err == nil {
		err = writeEdits(below(into, root), r.dir, t.Files)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot copy the program in %s: %w", t.Program.Dir, err)
	}
	switch r.engine {
	case pulumi:
		program = &pulumiTrial{runner: r, original: original, reviewed: t.Session.Stack, named: t.Program.Stack}
	case terragrunt:
		program = terragruntTrial{r, original}
	default:
		program = terraformTrial{r, original}
	}
	return program, program.prepare(ctx)
}
