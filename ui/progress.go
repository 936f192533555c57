package ui

import (
	"context"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/ui/internal/text"
)

// progress is the mode of a long task, whose steps it shows.
type progress struct {
	page
	steps     []text.Para
	cancel    context.CancelFunc
	cancelled bool
}

// watch runs a long task. If the user cancels it, its result is dropped.
func watch(s *screen, title string, work func(ctx context.Context, step func(string)) done) tea.Cmd {
	ctx, cancel := context.WithCancel(s.tasks.ctx)
	p := &progress{page: *newPage(s, title, nil), cancel: cancel}
	update := func(change func()) {
		s.tasks.send(done(func() tea.Cmd {
			change()
			return nil
		}))
	}
	s.show(p)
	return s.tasks.command(func() done {
		defer cancel()
		go everySecond(ctx, func(elapsed time.Duration) {
			update(func() { p.title = title + "  " + elapsed.String() })
		})
		finish := work(ctx, func(step string) { update(func() { p.add(step) }) })
		return func() tea.Cmd {
			if s.pop(); p.cancelled {
				return s.refuse("Cancelled. Nothing has changed.")
			}
			return finish()
		}
	})
}

func (p *progress) keys() []keyGroup {
	return []keyGroup{{"Verifying, solving or probing", []binding{{"esc q ctrl+c", "cancel", "Cancel", p.stop, nil}}}}
}

func (p *progress) stop() tea.Cmd {
	p.cancelled = true
	p.cancel()
	p.add("Stopping…")
	return nil
}

func (p *progress) add(step string) {
	const kept = 100
	steps := append(p.steps, text.Plain.Paras(nil, step)...)
	p.steps = steps[max(len(steps)-kept, 0):]
	p.pager = text.NewPager(p.steps)
	p.pager.Scroll(far)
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
