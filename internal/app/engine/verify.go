package engine

import (
	"context"

	"example.com/settle/model"
)

// Trial is a review's edits, to be tried on a copy of its program.
type Trial struct {
	Session *model.Session // it is only read
	Program Program
	Edits
	// Classify reads a new diff, made with the given edits, by the same rules as the old one was.
	Classify func(context.Context, *Run, Edits) (*model.Session, error)
}

// Verify previews a temporary copy of the program with the edits made, and compares the new diff
// with the reviewed one. A preview that fails is a failed Verification, not an error. A preview of
// something else than was reviewed is an error.
func Verify(ctx context.Context, trial Trial, progress Progress) (*Verification, error) {
	c, err := NewCopy(ctx, trial.Session, trial.Program, progress)
	if err != nil {
		return nil, err
	}
	defer c.Close()

	run, err := c.Preview(ctx, trial.Edits)
	if err != nil {
		return nil, err
	}
	var after *model.Session
	if run.HasDiff() {
		c.say("Reading the new diff")
		if after, err = trial.Classify(ctx, run, trial.Edits); err != nil {
			return nil, err
		}
		if err := c.CheckTarget(trial.Session, after, run); err != nil {
			return nil, err
		}
	}
	v := Compare(trial.Session, after, run)
	if after != nil {
		after.Merge(trial.Session)
		if remark := c.PlaceRemark(after); remark != "" {
			v.Others = append(v.Others, remark)
		}
	}
	if run.Failure != "" {
		return v, nil
	}
	if err := c.verifyOthers(ctx, trial, v); err != nil {
		return nil, err
	}
	return v, c.CheckUnchanged(ctx)
}
