package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/internal/base/english"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

// keeper sees to it that no work is lost: it journals, saves, and asks before quitting.
type keeper struct {
	screen      *screen
	journal     journal
	result      Result
	unprotected bool // the journal cannot be written
	discarded   bool // the user gave up the unsaved work
	// scratch is the temporary folder of the value that is open in the editor. The command that makes it sets it,
	// as its result may never reach the screen.
	scratch string
}

// do makes a step's changes. Every change of the review goes through here or through record.
func (k *keeper) do(step *board.Step) tea.Cmd {
	k.screen.review.board.Do(step)
	return k.record(step)
}

// record journals a step that was just done or undone.
func (k *keeper) record(step *board.Step) tea.Cmd {
	k.screen.review.changed(step)
	return k.flush()
}

func (k *keeper) flush() tea.Cmd {
	return k.screen.tasks.command(func() done {
		err := k.journal.flush()
		return plain(func() {
			if k.unprotected = err != nil; k.unprotected {
				k.screen.status = text.Danger.Of("Save with w: unsaved work cannot be kept for the next start. " + sentence(err))
			}
		})
	})
}

func (k *keeper) save() tea.Cmd { return k.saveTo(k.journal.store.Path(), false) }

func (k *keeper) askSaveAs() tea.Cmd {
	return askPath(k.screen, "Save as:", k.journal.store.Path(), func(path string) tea.Cmd { return k.saveTo(path, false) })
}

func (k *keeper) saveTo(path string, thenQuit bool) tea.Cmd {
	s := k.screen
	return s.tasks.busy("Saving", func(context.Context) done {
		saved, merged, err := k.journal.save(path)
		return func() tea.Cmd {
			if err != nil {
				return s.fail("Saving failed", err, "Your decisions are still here. Go back, and W saves them under another name.")
			}
			k.result.Saved, k.unprotected = true, false
			s.review.board.SetSaved(true)
			if merged != (model.Merged{}) {
				s.refuse("Saved, merged with what " + path + " held: " + merged.String() + ".")
				return s.replace(saved, true)
			}
			if thenQuit {
				return s.quit()
			}
			return s.say("Saved to " + path + ".")
		}
	})
}

const quitTitle = "Save before quitting?"

func (k *keeper) askQuit() tea.Cmd {
	s, path := k.screen, k.journal.store.Path()
	if !s.review.board.Unsaved() {
		return s.quit()
	}
	saveAndQuit := func() tea.Cmd { return k.saveTo(path, true) }
	discardAndQuit := func() tea.Cmd {
		k.discarded = true
		return s.quit()
	}
	return s.push(newQuestion(s, quitTitle, prose(
		fmt.Sprintf("%d of %d findings are decided, and the latest changes are not saved.", s.review.outlook().decided, s.review.now.Findings),
		"Saving writes "+path+", which settle can open again.",
	), keyGroup{"Quitting with unsaved work", []binding{
		{"w enter", "save and quit", "Save and quit", saveAndQuit, nil},
		{"d", "discard and quit", "Discard the unsaved work and quit", discardAndQuit, nil},
		{"esc", "stay", "Stay", s.pop, nil},
	}}))
}

// interrupt quits at once, unless that would lose work.
func (k *keeper) interrupt() tea.Cmd {
	k.rescueTyping()
	if p, ok := k.screen.top().(*page); k.unprotected && (!ok || p.title != quitTitle) {
		return k.askQuit()
	}
	return k.screen.quit()
}

// rescueTyping makes what is being typed part of the unsaved work.
func (k *keeper) rescueTyping() {
	if p, ok := k.screen.top().(*prompt); ok && p.rescue != nil {
		k.screen.pop()
		p.rescue(p.input.Value())
	}
}

func (k *keeper) removeScratch() error {
	dir := k.scratch
	k.scratch = ""
	return os.RemoveAll(dir)
}

// close waits for the running commands, whose context has ended, settles the journal and leaves no temporary file.
func (k *keeper) close() (Result, error) {
	k.screen.tasks.running.Lock()
	defer k.screen.tasks.running.Unlock()
	err := errors.Join(k.settleJournal(), k.removeScratch())
	return k.result, err
}

func (k *keeper) settleJournal() error {
	if k.discarded {
		return k.journal.discard()
	}
	k.rescueTyping()
	unsaved := k.screen.review.board.Unsaved()
	if err := k.journal.flush(); err != nil && unsaved {
		return fmt.Errorf("the unsaved work could not be kept: %w", err)
	}
	k.result.Journalled = unsaved
	return nil
}

func (k *keeper) offerRecovery() {
	s, recovery := k.screen, k.screen.options.Recovery
	count := english.Count(recovery.Findings, "finding")
	left := " ended with unsaved decisions or notes on " + count + ", last changed " + recovery.Time.Local().Format(time.DateTime) + "."
	offer := "A review of this diff" + left
	if recovery.OtherDiff {
		offer = "A review that was to be saved in the same file" + left +
			" Some or all of them were made on another diff, or under other rules. A decision on a finding that has changed comes back as stale."
	}
	restore := func() tea.Cmd {
		restored := s.review.session.Clone()
		recovery.Restore(restored)
		s.open(newReview(restored, s.review.workspace, false))
		s.goHome(s.start())
		return s.say("Restored the work on " + count + ". It is not saved yet.")
	}
	discard := func() tea.Cmd { return s.attempt("Discarding", k.journal.discard, s.pop) }
	s.push(newQuestion(s, "Restore unsaved work?", prose(append([]string{offer}, s.options.Notices...)...), keyGroup{
		"Finding unsaved work at the start", []binding{
			{"enter y", "restore", "Restore it", restore, nil},
			{"d", "discard", "Discard it", discard, nil},
			{"q", "quit", "Quit, and be asked again next time", s.quit, nil},
		},
	}))
}
