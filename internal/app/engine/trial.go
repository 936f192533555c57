package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"example.com/settle/internal/base/paths"
	"example.com/settle/model"
)

// Edits is how a copy differs from the user's program and backend.
type Edits struct {
	Files map[string][]byte // the edited files, by their path from the program's folder
	State []byte            // the given state with its edits, or nil to preview against the backend
}

// Copy is a temporary copy of a program, which can be previewed with one set of edits after another.
// Providers and modules are set up once. It is not safe for concurrent use.
type Copy struct {
	*runner
	program        Program
	reviewed       *model.Session
	original, root string // the user's folders, without links
	baseEnv        []string
	tool           copied

	stamps   map[string]stamp  // of the user's code, when it was copied
	unedited map[string][]byte // each file that has been edited, as it was; nil for a new one
	edits    Edits             // those that the copy has now
	noState  string            // why no state can be tried
	compared bool              // the backend has been asked for its state
	doubt    string            // says that the given state could not be compared with it
}

// copied is a tool's way to preview a copy of a program.
type copied interface {
	prepare(context.Context) error
	// whyNotLocal says why the program cannot be previewed against a local state, or returns "".
	whyNotLocal(state []byte) string
	// pullState has asker, which runs in the user's folder, fetch what the given state is a copy of.
	pullState(ctx context.Context, asker *runner, given []byte) ([]byte, error)
	// useState may be called again, with a later edit of the same state.
	useState(ctx context.Context, state []byte) error
	preview(context.Context) (*Run, error)
}

// NewCopy chooses the engine for a program, and checks that the workspace or stack in force is the
// review's. Without a diff yet, reviewed has only its Tool.
func NewCopy(ctx context.Context, reviewed *model.Session, program Program, progress Progress) (*Copy, error) {
	if tool, ok := Project(program.Dir); !ok || tool != reviewed.Tool {
		return nil, fmt.Errorf("%s holds no %s program; give --program the folder in which you run the engine", program.Dir, reviewed.Tool)
	}
	root, err := paths.Real(cmp.Or(program.Root, program.Dir))
	if err != nil {
		return nil, err
	}
	r, err := newRunner(reviewed.Tool, program, reviewed.Engine, progress)
	if err != nil {
		return nil, err
	}
	c := &Copy{runner: r, program: program, reviewed: reviewed, original: r.dir, root: root, baseEnv: r.env}
	if err := cmp.Or(c.checkSelection(), ctx.Err()); err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// Close removes the copy, and all that the engine wrote.
func (c *Copy) Close() { c.close() }

// Quiet leaves out of the progress the lines about single resources.
func (c *Copy) Quiet() { c.quiet = true }

// Preview previews the copy with these edits and no others. A preview that fails is no error: its
// Run has a Failure, and no outputs if the engine did not get as far as a resource.
func (c *Copy) Preview(ctx context.Context, edits Edits) (*Run, error) {
	var run *Run
	err := c.setUp(ctx, edits)
	if err == nil {
		run, err = c.tool.preview(ctx)
	}
	if err == nil {
		err = c.checkRanEdits(run, c.dir)
	}
	if failure, failed := errors.AsType[*exitFailure](err); failed {
		run, err = &Run{Engine: c.maker(), Failure: failure.Error()}, nil
	}
	if err == nil {
		run.copyIn = filepath.ToSlash(c.into())
	}
	if err == nil && c.noState != "" {
		run.Caveat = "The given state and its edits were not tried, as " + c.noState + ". The preview ran against the backend's state."
	} else if err == nil {
		run.Unconfirmed = c.doubt != ""
	}
	return run, err
}

func (c *Copy) setUp(ctx context.Context, edits Edits) error {
	if c.tool == nil {
		if err := c.make(ctx); err != nil {
			return err
		}
	}
	if edits.State != nil && c.noState == "" && !bytes.Equal(edits.State, c.edits.State) {
		var err error
		if c.noState = c.tool.whyNotLocal(edits.State); c.noState == "" {
			if err := c.checkState(ctx, edits.State); err != nil {
				return err
			}
			err = c.tool.useState(ctx, edits.State)
		}
		if failure, failed := errors.AsType[*exitFailure](err); failed {
			c.noState, err = failure.Error(), c.make(ctx)
		}
		if err != nil {
			return err
		}
		c.edits.State = edits.State
	}
	return c.edit(ctx, edits.Files)
}

func (c *Copy) into() string { return filepath.Join(c.scratch, "copy") }

// envOf returns the environment for a Pulumi project of the copy, which is named from the program's folder.
func (c *Copy) envOf(project string) []string {
	return slices.Concat(c.baseEnv, pythonPath(filepath.Join(c.original, project), c.root, c.into()))
}

// make makes a fresh copy, and points the runner at it.
func (c *Copy) make(ctx context.Context) error {
	c.say("Copying the program")
	c.dir, c.env, c.tool = below(c.into(), c.original), c.baseEnv, nil
	c.edits, c.unedited = Edits{}, map[string][]byte{}
	stamps, err := survey(ctx, c.root, c.scratch)
	if c.stamps = stamps; err == nil {
		err = os.RemoveAll(c.into())
	}
	if err == nil {
		err = copyProgram(ctx, c.root, c.into())
	}
	if err != nil {
		return fmt.Errorf("cannot copy the program in %s: %w", c.program.Dir, err)
	}
	var tool copied
	switch c.engine {
	case pulumi:
		c.env = c.envOf(".")
		tool = &pulumiTrial{runner: c.runner, original: c.original, reviewed: c.reviewed.Stack, named: c.program.Stack}
	case terragrunt:
		tool = terragruntTrial{c.runner, c.original}
	default:
		tool = &terraformTrial{runner: c.runner, original: c.original}
	}
	if err := tool.prepare(ctx); err != nil {
		return err
	}
	c.tool = tool
	return nil
}

// edit gives the copy these edited files, and takes back any earlier ones.
func (c *Copy) edit(ctx context.Context, files map[string][]byte) error {
	if maps.EqualFunc(files, c.edits.Files, bytes.Equal) {
		return nil
	}
	for name := range files {
		if _, known := c.unedited[name]; !known {
			data, err := os.ReadFile(filepath.Join(c.dir, filepath.FromSlash(name)))
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
			c.unedited[name] = data
		}
	}
	wanted := maps.Clone(c.unedited)
	maps.Copy(wanted, files)
	if err := writeEdits(below(c.into(), c.root), c.dir, wanted); err != nil {
		return fmt.Errorf("cannot edit the copy of %s: %w", c.program.Dir, err)
	}
	c.edits.Files = files
	return c.compile(ctx)
}
