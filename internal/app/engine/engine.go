// Package engine runs the user's own pulumi, tofu, terraform or terragrunt to make a diff or to try
// edits. It never applies, and never changes the user's backend, lock file or selected stack. No
// text from a diff or a review becomes a command or a flag.
package engine

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/paths"
	"example.com/settle/model"
)

// The commands.
const (
	pulumi     = "pulumi"
	terraform  = "terraform"
	tofu       = "tofu"
	terragrunt = "terragrunt"
)

// choiceVariable names the environment variable that picks tofu or terraform, whatever the folder says.
const choiceVariable = "SETTLE_ENGINE"

// Progress is told what is going on, one printable line without secrets at a time. It may be nil.
// It is never called from two goroutines at once.
type Progress func(line string)

// Program is what the engine runs, as the user named it.
type Program struct {
	Dir      string
	Root     string // a folder around Dir whose files may be edited too, or ""
	Stack    string // of Pulumi; the selected one if empty
	Stacks   Stacks
	VarFiles []string // relative to Dir
	// IsGivenState compares the backend's state with the one that the user gave, before its edits.
	// It returns an error if that is no state. It may be nil.
	IsGivenState func(backend []byte) (bool, error)
}

// Output is something that an engine wrote, in a form that diffengine reads. It may hold secrets.
type Output struct {
	Name string
	Data []byte
}

// Run is the outcome of a preview.
type Run struct {
	Engine  string // "pulumi", "tofu" or "terraform"; empty if Terragrunt chose
	Outputs []Output
	// Failure is the engine's own account if it exited with an error. It is empty otherwise.
	Failure string
	// Summary is the engine's own count of what it plans.
	Summary string
	// Caveat says why the given state was not used, if it was not.
	Caveat string
	// Unconfirmed is set if it ran against a given state that the backend could not confirm to be current.
	Unconfirmed bool
	// Workspace is Terraform's, where it is known.
	Workspace string
	// Neighbour is set for a preview of another stack than the one under review.
	Neighbour bool

	copyIn   string // what a copy's path has in front of the original's
	listsAll bool   // the outputs name every resource, unchanged ones too
}

// HasDiff reports whether the run got far enough to say something about resources.
func (r *Run) HasDiff() bool { return len(r.Outputs) > 0 }

// Project reports whether dir holds a program, and for which tool.
func Project(dir string) (model.Tool, bool) {
	names := namesIn(dir)
	switch {
	case slices.ContainsFunc(names, func(name string) bool { return affix.Ends(name, paths.PulumiFiles...) }):
		return model.Pulumi, true
	case isUnit(dir), slices.ContainsFunc(names, func(name string) bool { return affix.Ends(name, ".tf", ".tofu", ".tf.json", ".tofu.json") }):
		return model.Terraform, true
	default:
		return "", false
	}
}

// Preview runs a plan or preview in a project's folder, and returns the richest forms of its diff.
// A run that fails over a resource is no error, as its diagnostics are what is to be reviewed.
func Preview(ctx context.Context, program Program, progress Progress) (*Run, error) {
	tool, ok := Project(program.Dir)
	if !ok {
		return nil, fmt.Errorf("%s holds no Pulumi.yaml, no .tf files and no terragrunt.hcl", program.Dir)
	}
	r, err := newRunner(tool, program, "", progress)
	if err != nil {
		return nil, err
	}
	defer r.close()
	if tool == model.Pulumi {
		return r.pulumiPreview(ctx, program.Stack)
	}
	return r.plan(ctx)
}

// ShowPlan returns a binary plan file as JSON. That takes the providers of the initialised program:
// the one in programDir, or if that is empty, the one beside the plan or in the current folder.
func ShowPlan(ctx context.Context, planFile, programDir string) (io.ReadCloser, error) {
	plan, err := filepath.Abs(planFile)
	if err != nil {
		return nil, err
	}
	if programDir == "" {
		if programDir = filepath.Dir(plan); !exists(paths.DataDir(programDir)) {
			programDir = "."
		}
	}
	data, err := showWithEither(ctx, plan, programDir)
	if err != nil {
		return nil, fmt.Errorf("%s is a binary plan, which only its engine can read: %w; "+
			"give --program the folder in which it was made, or give settle the output of `show -json`", planFile, err)
	}
	return io.NopCloser(bytes.NewReader(data)), nil
}

// showWithEither tries the other engine too, as each reads only its own plans.
func showWithEither(ctx context.Context, plan, dir string) ([]byte, error) {
	r, err := newRunner(model.Terraform, Program{Dir: dir}, "", nil)
	if err != nil {
		return nil, err
	}
	defer r.close()
	data, err := r.output(ctx, "show", "-json", plan)
	if other := otherThan(r.engine); err != nil && ctx.Err() == nil && r.engine != terragrunt && isInstalled(other) {
		r.engine = other
		if data, otherErr := r.output(ctx, "show", "-json", plan); otherErr == nil {
			return data, nil
		}
	}
	return data, err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// namesIn returns what can be read of a folder's entries.
func namesIn(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
