package engine

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"

	"example.com/settle/internal/base/paths"
	"example.com/settle/internal/base/printable"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// grace is how long an interrupted engine has to end by itself.
const grace = 2 * time.Second

// runner runs one engine in one folder.
type runner struct {
	engine    string
	dir       string
	varFiles  []string // relative to dir
	env       []string // on top of the user's
	scratch   string   // a folder that only the user can read, for plans, logs and states
	sweep     func()   // ends the watch over scratch
	workspace string   // Terraform's, or "" if it is not known
	remote    bool     // the backend runs the plans
	quiet     bool
	stderr    []byte // of the last command
	progress  Progress
	saying    sync.Mutex
}

func newRunner(tool model.Tool, program Program, reviewed string, progress Progress) (*runner, error) {
	engine, err := choose(tool, program.Dir, reviewed)
	if err != nil {
		return nil, err
	}
	dir, err := paths.Real(program.Dir)
	if err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "settle-")
	if err == nil {
		scratch, err = paths.Real(scratch)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder: %w", err)
	}
	env := []string{"TF_IN_AUTOMATION=1", "CHECKPOINT_DISABLE=1", "PULUMI_SKIP_UPDATE_CHECK=true"}
	r := &runner{engine: engine, dir: dir, varFiles: program.VarFiles, env: env, scratch: scratch, sweep: sweepAfterKill(scratch), progress: progress}
	switch engine {
	case terragrunt:
		r.env, r.workspace, r.remote = append(env, terragruntEnv()...), os.Getenv("TF_WORKSPACE"), unitIsRemote(dir)
	case pulumi:
		r.env = append(env, "PULUMI_DEBUG_COMMANDS=true") // --event-log is hidden without it
	default:
		r.workspace, r.remote = paths.SelectedWorkspace(dir), isRemote(paths.DataDir(dir))
	}
	r.env = slices.Clip(r.env)
	return r, nil
}

// maker returns the engine as a review names it. Which one Terragrunt runs is not known.
func (r *runner) maker() string {
	if r.engine == terragrunt {
		return ""
	}
	return r.engine
}

func (r *runner) close() {
	if err := os.RemoveAll(r.scratch); err != nil {
		r.say("Remove " + r.scratch + " yourself, as it may hold secrets: " + err.Error())
	}
	r.sweep()
}

func (r *runner) say(line string) {
	if line = strings.TrimSpace(ansi.Strip(line)); r.progress != nil && line != "" {
		r.saying.Lock()
		defer r.saying.Unlock()
		r.progress(printable.Line(secret.ScrubMessage(line)))
	}
}

// exitFailure is an engine's exit with an error.
type exitFailure struct {
	command string
	account string
}

func (f *exitFailure) Error() string { return "`" + f.command + "` failed: " + f.account }

// accountOf makes an engine's words fit for an error message: the end of them, without secrets.
func accountOf(text string) string {
	const longest = 1500
	text = strings.Trim(secret.ScrubMessage(ansi.Strip(text)), "╷╵ \r\n")
	if len(text) > longest {
		text = "..." + strings.ToValidUTF8(text[len(text)-longest:], "")
	}
	return printable.Text(strings.ReplaceAll(text, "\r", ""))
}

// output runs the engine and returns its standard output, also if it fails.
func (r *runner) output(ctx context.Context, args ...string) ([]byte, error) {
	var stdout bytes.Buffer
	err := r.run(ctx, &stdout, args...)
	return stdout.Bytes(), err
}

// run runs the engine with no input and no terminal. When it returns, nothing that the engine
// started is left running.
func (r *runner) run(ctx context.Context, stdout io.Writer, args ...string) error {
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, r.engine, args...)
	command.Dir = r.dir
	command.Env = append(slices.DeleteFunc(command.Environ(), distortsPreview), r.env...)
	command.Stdout, command.Stderr = stdout, &stderr
	command.WaitDelay = grace

	endTree, err := startTree(command)
	if err == nil {
		err = command.Wait()
		endTree()
	}
	r.stderr = stderr.Bytes()
	_, exited := errors.AsType[*exec.ExitError](err)
	switch name := r.engine + " " + args[0]; {
	case ctx.Err() != nil:
		return ctx.Err()
	case err == nil, errors.Is(err, exec.ErrWaitDelay): // a plugin outlived the engine and held its output open
		return nil
	case exited && stderr.Len() > 0:
		return &exitFailure{name, accountOf(stderr.String())}
	case exited:
		return &exitFailure{name, err.Error()}
	default:
		return fmt.Errorf("cannot run %s in %s: %w", r.engine, r.dir, err)
	}
}

// lineWriter keeps what is written to it, and passes on each whole line.
type lineWriter struct {
	data []byte
	done int
	each func(line []byte)
}

func (w *lineWriter) Write(chunk []byte) (int, error) {
	w.data = append(w.data, chunk...)
	if last := bytes.LastIndexByte(chunk, '\n'); last >= 0 {
		end := len(w.data) - len(chunk) + last + 1
		for line := range bytes.Lines(w.data[w.done:end]) {
			w.each(line)
		}
		w.done = end
	}
	return len(chunk), nil
}
