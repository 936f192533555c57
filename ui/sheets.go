package ui

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/ui/internal/board"
)

// sheets works out the current row's sheet in the background, one at a time, so that moving
// through the list never waits for a large value or program.
type sheets struct {
	tasks  *tasks
	review *review

	latest        *sheet
	pending       sheetKey
	cancel        context.CancelFunc   // nil unless one is being worked out
	waiting       func(*sheet) tea.Cmd // a key that needs the sheet
	waitingForAll bool
}

// sheetKey is all that a sheet depends on.
type sheetKey struct {
	rowKey
	revision int
}

type rowKey struct {
	first *board.Item
	count int
}

func (sh *sheets) key() sheetKey {
	row := sh.review.board.Current()
	return sheetKey{rowKey{row.Item(), len(row.Items)}, sh.review.revision}
}

func (sh *sheets) ready() bool {
	return sh.latest != nil && sh.latest.key == sh.key() && (sh.latest.whole || !sh.waitingForAll)
}

func (sh *sheets) preparing() bool { return sh.cancel != nil }

// shown returns a sheet of the current row, which may be about to be replaced, or nil.
func (sh *sheets) shown() *sheet {
	if sh.latest != nil && sh.latest.key.rowKey == sh.key().rowKey {
		return sh.latest
	}
	return nil
}

// then makes a key's action of one that needs the current row's sheet with every option's edit. Later keys wait with it.
func (sh *sheets) then(use func(*sheet) tea.Cmd) func() tea.Cmd {
	return func() tea.Cmd { return sh.await(true, use) }
}

// await is then for at once. Unless the sheet is to be whole, the edit of its lead is enough.
func (sh *sheets) await(whole bool, use func(*sheet) tea.Cmd) tea.Cmd {
	if sh.waitingForAll = whole; sh.ready() {
		sh.waitingForAll = false
		return use(sh.latest)
	}
	sh.waiting, sh.tasks.current = use, &task{label: "Working out the edit"}
	return nil
}

// largeReview is the number of resources from which an edit that is not in the lead is tried only
// when a key asks for it. One in a shared module is checked against every instance.
const largeReview = 500

// prepare starts on the current row's sheet, unless that is at hand or under way.
func (sh *sheets) prepare() tea.Cmd {
	key := sh.key()
	if sh.preparing() && key != sh.pending {
		sh.cancel()
	}
	if sh.preparing() || key.first == nil || key.first.Finding == nil || sh.ready() {
		return nil
	}
	row, next := sh.review.board.Current(), &sheet{key: key, whole: sh.waitingForAll || len(sh.review.session.Resources) < largeReview}
	ctx, cancel := context.WithCancel(sh.tasks.ctx)
	sh.pending, sh.cancel = key, cancel
	bench := sh.review.bench()
	return sh.tasks.background(func() done {
		bench().fill(ctx, next, row)
		return func() tea.Cmd {
			defer cancel()
			if sh.cancel = nil; ctx.Err() != nil {
				return nil
			}
			sh.latest = next
			use := sh.waiting
			if use == nil || !sh.ready() {
				return nil
			}
			sh.waiting, sh.waitingForAll, sh.tasks.current = nil, false, nil
			return use(next)
		}
	})
}
