// Package cli holds settle's commands, and maps their errors to exit codes.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"example.com/settle/internal/base/printable"
)

// The exit codes.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
	exitGate   = 3 // --fail-on was reached, verification failed, or solve left something
)

// app is what the commands know of the world, so that tests can supply their own.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	now            func() time.Time
}

// exitError is an error with an exit code other than exitFailed.
type exitError struct {
	code int
	error
}

func usageErrorf(format string, args ...any) error {
	return exitError{exitUsage, fmt.Errorf(format, args...)}
}

func gateErrorf(format string, args ...any) error {
	return exitError{exitGate, fmt.Errorf(format, args...)}
}

// Main runs the command line and returns the exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A reader that leaves early, as head does, must not end the process before it has cleaned up.
	closed := make(chan os.Signal, 1)
	signal.Notify(closed, syscall.SIGPIPE)
	defer signal.Stop(closed)
	a := &app{stdin: stdin, stdout: stdout, stderr: stderr, now: time.Now}

	root := a.rootCommand()
	refuseRepeats(root)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageErrorf("%w", err) })

	command, err := root.ExecuteContextC(ctx)
	if err == nil {
		return exitDone
	}
	if errors.Is(err, context.Canceled) {
		err = errors.New("interrupted")
	}
	a.sayf("settle: %s", err)
	exit, ok := errors.AsType[exitError](err)
	if !ok {
		return exitFailed
	}
	if exit.code == exitUsage {
		a.sayf("Run '%s --help' for examples.", command.CommandPath())
	}
	return exit.code
}

// sayf tells the user something on standard error, with any control characters escaped.
func (a *app) sayf(format string, args ...any) {
	_, _ = fmt.Fprintln(a.stderr, printable.Text(fmt.Sprintf(format, args...))) // there is nowhere else to say it
}

func (a *app) sayEach(lines []string) {
	for _, line := range lines {
		a.sayf("%s", line)
	}
}

// print writes text to standard output, with any control characters escaped. It is no failure if
// the reader has left.
func (a *app) print(text string) error {
	if _, err := io.WriteString(a.stdout, printable.Text(text)); !errors.Is(err, syscall.EPIPE) {
		return err
	}
	return nil
}

// usageArgs makes a wrong number of arguments a usage error.
func usageArgs(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if err := check(command, args); err != nil {
			return usageErrorf("%s: %w", command.UseLine(), err)
		}
		return nil
	}
}
