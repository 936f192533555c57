package ui

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/ui/internal/text"
)

// task is work that reads the session, which therefore cannot change until the task is done.
type task struct {
	label     string
	cancel    context.CancelFunc
	cancelled bool
	typed     []tea.KeyMsg // pressed meanwhile, and handled afterwards
	progress  []text.Para
}

// busy runs a short task behind the present view.
func (s *screen) busy(label string, work func(ctx context.Context) done) tea.Cmd {
	ctx, cancel := context.WithCancel(s.ctx)
	t := &task{label: label, cancel: cancel}
	s.task = t
	return s.command(func() done {
		defer cancel()
		finish := work(ctx)
		return func() tea.Cmd {
			s.task = nil
			cmds := []tea.Cmd{finish()}
			if s.mode == modePage && s.page.failure { // typed without having seen it
				return cmds[0]
			}
			for _, key := range t.typed {
				cmds = append(cmds, s.press(key))
			}
			return tea.Batch(cmds...)
		}
	})
}

func (s *screen) pressWhileBusy(key tea.KeyMsg) tea.Cmd {
	if key.Type == tea.KeyEsc || key.Type == tea.KeyCtrlC {
		s.task.cancel()
	}
	s.task.typed = append(s.task.typed, key)
	return nil
}

// watch runs a long task on a page that shows its progress. If the user cancels it, its result is dropped.
func (s *screen) watch(title string, work func(ctx context.Context, progress func(string)) done) tea.Cmd {
	s.show(modeRunning, title, nil)
	var t *task
	update := func(change func()) {
		s.send(done(func() tea.Cmd {
			if s.task == t {
				change()
			}
			return nil
		}))
	}
	cmd := s.busy(title, func(ctx context.Context) done {
		go everySecond(ctx, func(elapsed time.Duration) {
			update(func() { s.page.title = title + "  " + elapsed.String() })
		})
		finish := work(ctx, func(step string) { update(func() { s.addProgress(step) }) })
		return func() tea.Cmd {
			s.back()
			if t.cancelled {
				return s.refuse("Cancelled. Nothing has changed.")
			}
			return finish()
		}
	})
	t = s.task
	return cmd
}

func everySecond(ctx context.Context, tick func(elapsed time.Duration)) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for elapsed := time.Second; ; elapsed += time.Second {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			tick(elapsed)
		}
	}
}

func (s *screen) addProgress(step string) {
	const kept = 100
	steps := append(s.task.progress, text.Plain.Paras(nil, step)...)
	s.task.progress = steps[max(len(steps)-kept, 0):]
	s.page.pager = text.NewPager(s.task.progress)
	s.page.pager.Scroll(far)
}

func (s *screen) cancelTask() tea.Cmd {
	s.task.cancelled = true
	s.task.cancel()
	s.addProgress("Stopping…")
	return nil
}

// attempt is busy for work that either succeeds or fails having changed nothing.
func (s *screen) attempt(label string, work func() error, then done) tea.Cmd {
	return s.busy(label, func(context.Context) done {
		if err := work(); err != nil {
			return func() tea.Cmd {
				return s.fail(label+" failed", err, "Nothing has changed, and your decisions are still here.")
			}
		}
		return then
	})
}
