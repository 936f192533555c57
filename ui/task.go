package ui

import (
	"context"
	"slices"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"
)

// done is the message of a finished command: what to do with its result, back in Update.
type done func() tea.Cmd

// tasks runs work away from Update, and keeps the keys that must wait for it.
type tasks struct {
	ctx     context.Context
	send    func(tea.Msg)
	running sync.RWMutex // read-held by each command, so that Run can wait for them
	current *task
	typed   []tea.KeyMsg
}

// task is something that the next key must wait for.
type task struct {
	label  string
	cancel context.CancelFunc // may be nil
	deaf   bool               // keys typed meanwhile are not meant for the screen
	missed bool               // such a key has come
}

// queue takes in a key. It reports false for a second Ctrl-C, which waits for nothing.
func (t *tasks) queue(key tea.KeyMsg) bool {
	isInterrupt := func(key tea.KeyMsg) bool { return key.Type == tea.KeyCtrlC }
	switch {
	case t.current == nil:
	case t.current.deaf:
		t.current.missed = true
		return true
	case isInterrupt(key) && slices.ContainsFunc(t.typed, isInterrupt):
		return false
	case t.current.cancel != nil && (isInterrupt(key) || key.Type == tea.KeyEsc):
		t.current.cancel()
		t.typed = nil
	}
	if key.Type != tea.KeyRunes || key.Paste || key.Alt {
		t.typed = append(t.typed, key)
		return true
	}
	for i := range key.Runes { // letters typed faster than they are read arrive as one message
		t.typed = append(t.typed, tea.KeyMsg{Type: tea.KeyRunes, Runes: key.Runes[i : i+1]})
	}
	return true
}

func (t *tasks) putBack(keys ...tea.KeyMsg) { t.typed = append(keys, t.typed...) }

// next returns the first key that waits, unless a task holds it up.
func (t *tasks) next() (key tea.KeyMsg, ok bool) {
	if t.current != nil || len(t.typed) == 0 {
		return key, false
	}
	key, t.typed = t.typed[0], t.typed[1:]
	return key, true
}

// command runs work that Run waits for. Work must not touch the screen; what it returns may.
func (t *tasks) command(work func() done) tea.Cmd {
	return func() tea.Msg {
		t.running.RLock()
		defer t.running.RUnlock()
		return t.background(work)()
	}
}

// background is command for work that writes nothing, and so may be left running at the end.
func (t *tasks) background(work func() done) tea.Cmd {
	return func() tea.Msg {
		if t.ctx.Err() != nil {
			return nil
		}
		return work()
	}
}

// busy runs a short command behind the present view, while the keys wait.
func (t *tasks) busy(label string, work func(ctx context.Context) done) tea.Cmd {
	t.current = &task{label: label}
	return t.command(func() done { return t.release(work(t.ctx)) })
}

// cancellable is busy for work that writes nothing, and that Esc ends.
func (t *tasks) cancellable(label string, work func(ctx context.Context) done) tea.Cmd {
	ctx, cancel := context.WithCancel(t.ctx)
	t.current = &task{label: label, cancel: cancel}
	return t.background(func() done {
		finish := work(ctx)
		return t.release(func() tea.Cmd {
			defer cancel()
			if ctx.Err() != nil {
				return nil
			}
			return finish()
		})
	})
}

// release lets the keys go on after then.
func (t *tasks) release(then done) done {
	return func() tea.Cmd {
		t.current = nil
		return then()
	}
}

// releaseWhenQuiet is release for a deaf task. Keys that were read together with the one that began it are handed
// in only after another program has had the terminal, and nothing marks the last. So it waits until none comes.
func (t *tasks) releaseWhenQuiet(then done) done {
	const quiet = 50 * time.Millisecond
	return func() tea.Cmd {
		t.current.missed = false
		return tea.Tick(quiet, func(time.Time) tea.Msg {
			return done(func() tea.Cmd {
				if t.current.missed {
					return t.releaseWhenQuiet(then)()
				}
				return t.release(then)()
			})
		})
	}
}
