// Package export turns a review's decisions into edits of code and state, and a review into
// reports and a file that is safe to share.
package export

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"

	"example.com/settle/export/internal/code"
	"example.com/settle/export/internal/edit"
	"example.com/settle/export/internal/remedy"
	"example.com/settle/export/internal/state"
	"example.com/settle/internal/base/paths"
	"example.com/settle/model"
)

// Workspace is the program and the state that a review's edits go into. Either may be missing.
// It is safe for concurrent use.
type Workspace struct {
	tool    model.Tool
	options Options
	review  atomic.Pointer[model.Session]
	wanted  atomic.Pointer[remedy.Wanted]
	scope   atomic.Pointer[edit.Scope]
	halves  atomic.Pointer[map[string]string] // see halfSwaps
	created atomic.Pointer[string]            // a resource that the review is to create, or ""
	code    editor                            // nil without a program
	state   editor                            // nil without a state; it only tries edits
	// shared is set for a review with stand-ins, whose owner may have a state.
	shared bool

	programDir, stateFile string // absolute
	runtime               string // of a Pulumi program
	program               atomic.Pointer[edit.Editor]
	given                 *state.State
}

type editor interface {
	Apply(edits []edit.Edit) ([]edit.File, []edit.Outcome, error)
}

type editorFunc func([]edit.Edit) ([]edit.File, []edit.Outcome, error)

func (f editorFunc) Apply(edits []edit.Edit) ([]edit.File, []edit.Outcome, error) { return f(edits) }

// Options say where a review's edits go. Each may be empty.
type Options struct {
	Program string // the folder in which the engine runs
	// Root is a folder around Program in which files may be edited too.
	Root     string
	State    string   // the state's file
	Stack    string   // the Pulumi stack, where the diff does not name it
	Stacks   []string // those that the backend has, if it was asked
	VarFiles []string // as given to the engine, in order
	// Edited is read in place of the files on disk, by path from Program. It may name new files.
	Edited map[string][]byte
}

// Open reads the program and the state.
func Open(tool model.Tool, options Options) (*Workspace, error) {
	programDir, stateFile := options.Program, options.State
	w := &Workspace{tool: tool, options: options, runtime: code.Runtime(programDir)}
	if programDir != "" {
		if err := w.openProgram(programDir); err != nil {
			return nil, err
		}
	}
	if stateFile != "" {
		if err := w.openState(stateFile); err != nil {
			return nil, fmt.Errorf("cannot use the state in %s: %w", stateFile, paths.Cause(err))
		}
	}
	return w, nil
}

// OpenShared returns the workspace for a shared review. The program and the state are with the
// review's owner, so recording may be chosen, and is suggested where the review has a state entry.
func OpenShared(tool model.Tool) *Workspace {
	return &Workspace{tool: tool, runtime: code.Runtime(""), shared: true}
}

func (w *Workspace) openProgram(dir string) error {
	program, err := code.Open(w.tool, dir, w.codeOptions())
	if err != nil {
		return err
	}
	w.program.Store(&program)
	w.code = editorFunc(func(edits []edit.Edit) ([]edit.File, []edit.Outcome, error) {
		return applyKeepingSecrets(*w.program.Load(), edits, w.review.Load())
	})
	w.programDir, err = filepath.Abs(dir)
	return err
}

func (w *Workspace) codeOptions() code.Options {
	return code.Options{Root: w.options.Root, Stack: w.options.Stack, Stacks: w.options.Stacks, VarFiles: w.options.VarFiles, Edited: w.options.Edited}
}

// rereadProgram forgets the files as they were read. If the program cannot be opened any more, the
// old reading stays, and writing keeps refusing what has changed.
func (w *Workspace) rereadProgram() {
	if program, err := code.Open(w.tool, w.programDir, w.codeOptions()); err == nil {
		if session := w.review.Load(); session != nil {
			program.Use(session)
		}
		w.program.Store(&program)
	}
}

func (w *Workspace) openState(file string) error {
	if info, err := os.Stat(file); err == nil && info.Size() > LargestState {
		return errors.New("it is larger than 2 GiB")
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if w.given, err = state.Parse(w.tool, data); err != nil {
		return err
	}
	w.state = editorFunc(func(edits []edit.Edit) ([]edit.File, []edit.Outcome, error) {
		outcomes := w.given.Try(edits)
		for i, e := range edits {
			outcomes[i].Refusal = cmp.Or(outcomes[i].Refusal, w.outdated(e))
		}
		return nil, outcomes, nil
	})
	w.stateFile, err = filepath.Abs(file)
	return err
}

// Use names the review whose findings the workspace is asked about. Edits leave its accepted
// changes alone, so call it again when decisions have changed. The session must not be modified
// during the call.
func (w *Workspace) Use(session *model.Session) {
	w.wanted.Store(new(remedy.WantedIn(session)))
	w.scope.Store(new(edit.ScopeOf(session)))
	w.halves.Store(new(w.halfSwaps(session)))
	w.created.Store(new(firstNew(session)))
	if w.code != nil {
		w.review.Store(session)
		(*w.program.Load()).Use(session)
	}
}

// ProgramDir returns the program's folder as an absolute path, or "" without a program.
func (w *Workspace) ProgramDir() string { return w.programDir }

// CheckState returns an error if the state is not the one that the session's diff was made from: it
// is of another stack or lineage, or no longer holds what the diff saw. Bundle checks this too.
func (w *Workspace) CheckState(session *model.Session) error {
	if w.given == nil {
		return nil
	}
	return w.wrongState(w.given.CheckOwner(session))
}

func (w *Workspace) wrongState(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("the state in %s does not go with this diff: %w; make the state and the diff again, or leave out --state", w.stateFile, cause)
}

// Configured returns the properties that the program gives a resource, with expressions as unknown
// values. It reports false if there is no program or the declaration cannot be told for certain.
func (w *Workspace) Configured(resource *model.Resource) (model.Value, bool) {
	if w.code == nil {
		return model.Value{}, false
	}
	return (*w.program.Load()).Configured(resource)
}
