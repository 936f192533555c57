package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"sync/atomic"

	"example.com/settle/diffengine"
	"example.com/settle/internal/app/engine"
	"example.com/settle/internal/base/charset"
	"example.com/settle/model"
)

const stdinName = "standard input"

// inputs opens what the command line names, and sorts it into diffs and saved reviews.
type inputs struct {
	*app
	program  string
	progress func(read, total int64)

	diffs       []diffengine.Input
	reviews     []review
	closers     []io.Closer
	run         *engine.Run // if settle made the diff itself
	usedStdin   bool
	read, total atomic.Int64
}

func (in *inputs) close() {
	for _, closer := range in.closers {
		_ = closer.Close() // nothing was written
	}
}

func (in *inputs) open(ctx context.Context, names []string) error {
	for _, name := range names {
		var err error
		switch {
		case name != "-":
			err = in.openFile(ctx, name)
		case in.usedStdin:
			err = usageErrorf("standard input can be read only once; give - a single time")
		default:
			in.usedStdin = true
			err = in.sort(ctx, stdinName, in.stdin)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// openSession reads the review that --session names. Going on without it would put suggestions in
// the place of its decisions.
func (in *inputs) openSession(ctx context.Context, name string) error {
	if _, err := os.Stat(name); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("--session %s: there is no such file; check the name, or leave the flag out to go on without its decisions", name)
	}
	before := len(in.reviews)
	if err := in.openFile(ctx, name); err != nil || len(in.reviews) > before {
		return err
	}
	return fmt.Errorf("--session %s: it is not a review saved by settle; a diff is named without a flag", name)
}

func (in *inputs) openFile(ctx context.Context, name string) error {
	file, err := os.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: there is no such file; check the path, or run 'settle --help' for the commands", name)
	}
	if err != nil {
		return fmt.Errorf("%s: %w; check the file's permissions", name, errors.Unwrap(err))
	}
	in.closers = append(in.closers, file)
	info, err := file.Stat()
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return fmt.Errorf("%s: it is a folder; name a diff, state or review file, or give a program's folder with --program", name)
	}
	if err := diffengine.CheckSize(info.Size()); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	in.total.Add(info.Size())
	return in.sort(ctx, name, file)
}

// sort looks at an input's first bytes. A saved review is read at once; a diff is left to stream.
func (in *inputs) sort(ctx context.Context, name string, source io.Reader) error {
	const longestHeaders = 64 << 10 // of a mail around a review
	reader := bufio.NewReaderSize(&meter{source, ctx, in}, longestHeaders)
	var head []byte
	if err := interruptibly(ctx, func() error {
		head, _ = reader.Peek(reader.Size()) // a read that fails here fails again, with the reader's words for it
		return nil
	}); err != nil {
		return err
	}
	switch {
	case model.IsSession(head) || holdsReview(charset.Decode(head)):
		return interruptibly(ctx, func() error {
			read, err := readReview(name, reader)
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
			in.reviews = append(in.reviews, read)
			return nil
		})
	case diffengine.IsPlanFile(head):
		return in.showPlan(ctx, name)
	default:
		in.diffs = append(in.diffs, diffengine.Input{Name: name, Reader: reader})
		return nil
	}
}

// interruptibly runs work that may block on a pipe or evaluate a large program, and stops waiting for it when ctx ends.
// The work must change no file.
func interruptibly(ctx context.Context, work func() error) error {
	done := make(chan error, 1)
	go func() { done <- work() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// meter reports how much of the inputs has been read, and stops reading when ctx ends.
type meter struct {
	source io.Reader
	ctx    context.Context
	in     *inputs
}

func (m *meter) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.source.Read(p)
	if m.in.progress != nil {
		m.in.progress(m.in.read.Add(int64(n)), m.in.total.Load())
	}
	return n, err
}

// stdinHasData reports whether standard input is a pipe or a file, rather than a terminal or nothing.
func (a *app) stdinHasData() bool {
	file, ok := a.stdin.(*os.File)
	if !ok {
		return a.stdin != nil
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice == 0
}

// openDefault finds the input when none is named: what is piped in, else a preview of the project,
// else the state alone.
func (in *inputs) openDefault(ctx context.Context, src *sources) error {
	dir := cmp.Or(src.program, ".")
	tool, isProject := engine.Project(dir)
	switch {
	case in.stdinHasData():
		return in.open(ctx, []string{"-"})
	case !isProject && src.state != "":
		return in.open(ctx, []string{src.state})
	case !isProject:
		return usageErrorf("there is no input, and no Pulumi or Terraform program in %s to preview; "+
			"name a diff, a state or a saved review, or try 'settle demo'", dir)
	}
	if err := src.suit(tool); err != nil {
		return err
	}
	run, err := engine.Preview(ctx, src.engineProgram(), src.activity)
	if err != nil {
		return err
	}
	src.program, src.stacks, in.run = dir, engine.ListStacks(ctx, dir), run
	in.diffs = append(in.diffs, inputsOf(run.Outputs)...)
	return nil
}

func inputsOf(outputs []engine.Output) []diffengine.Input {
	list := make([]diffengine.Input, len(outputs))
	for i, output := range outputs {
		list[i] = diffengine.Input{Name: output.Name, Reader: bytes.NewReader(output.Data)}
	}
	return list
}

// showPlan has the installed engine turn a binary plan into JSON.
func (in *inputs) showPlan(ctx context.Context, name string) error {
	if !isRegularFile(name) {
		return fmt.Errorf("%s: a binary plan cannot be piped in; name the file, or pipe in 'terraform show -json' of it", name)
	}
	plan, err := engine.ShowPlan(ctx, name, in.program)
	if err != nil {
		return err
	}
	in.closers = append(in.closers, plan)
	in.diffs = append(in.diffs, diffengine.Input{Name: name, Reader: plan})
	return nil
}
