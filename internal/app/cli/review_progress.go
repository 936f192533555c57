package cli

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// loadShowingProgress loads, and if that takes a while says how far it is on one line of the terminal.
// The screen opens only afterwards, so that a program piping into settle can still prompt and complain.
func (a *app) loadShowingProgress(ctx context.Context, src sources) (*loaded, error) {
	terminal := terminalOf(a.stderr)
	if terminal == nil {
		return a.load(ctx, src, nil)
	}
	var read, total atomic.Int64
	var drawing sync.WaitGroup
	finished := make(chan struct{})
	drawing.Go(func() {
		ticker := time.NewTicker(150 * time.Millisecond)
		defer ticker.Stop()
		draw, drawn := func(line string) { _, _ = fmt.Fprint(terminal, "\r"+ansi.EraseLineRight+line) }, false
		for {
			select {
			case <-ticker.C:
				if drawn = read.Load() > 0; drawn {
					draw(progressLine(read.Load(), total.Load()))
				}
			case <-finished:
				if drawn {
					draw("")
				}
				return
			}
		}
	})
	defer drawing.Wait()
	defer close(finished)
	return a.load(ctx, src, func(soFar, of int64) {
		read.Store(soFar)
		total.Store(of)
	})
}

// progressLine takes a total below what was read to mean a pipe, whose size is not known.
func progressLine(read, total int64) string {
	const megabyte, cancel = 1e6, "  (Ctrl-C cancels)"
	switch {
	case total < read:
		return fmt.Sprintf("Reading: %.1f MB%s", float64(read)/megabyte, cancel)
	case total == read:
		return "Classifying" + cancel
	default:
		return fmt.Sprintf("Reading: %d%% of %.1f MB%s", 100*read/total, float64(total)/megabyte, cancel)
	}
}
