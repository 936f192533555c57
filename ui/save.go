package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

// record journals a step that was just done or undone.
func (s *screen) record(step *board.Step) tea.Cmd {
	s.journal.note(step)
	return s.flush()
}

func (s *screen) flush() tea.Cmd {
	return s.command(func() done {
		err := s.journal.flush()
		return func() tea.Cmd {
			if s.unprotected = err != nil; s.unprotected {
				s.status = text.Danger.Of("Save with w: unsaved work cannot be kept for the next start. " + sentence(err))
			}
			return nil
		}
	})
}

// replace goes on with another session of the same review, at the same place in it.
func (s *screen) replace(session *model.Session) tea.Cmd {
	old, at := s.board, s.board.Current()
	s.open(session, !old.Unsaved())
	s.board.GroupByResource(old.ByResource())
	s.board.SetFilter(old.Filter())
	if at != nil && at.Finding != nil {
		s.board.Seek(1, func(item *board.Item) bool {
			return item.Finding != nil && item.Resource.Address == at.Resource.Address && item.Finding.Title() == at.Finding.Title()
		})
	}
	return s.flush()
}

func (s *screen) save() tea.Cmd { return s.saveTo(s.Store.Path(), false) }

func (s *screen) saveAndQuit() tea.Cmd {
	s.back()
	return s.saveTo(s.Store.Path(), true)
}

func (s *screen) askSaveAs() tea.Cmd {
	return s.askPath("Save as:", s.Store.Path(), func(path string) tea.Cmd { return s.saveTo(path, false) })
}

func (s *screen) askPath(label, initial string, then func(path string) tea.Cmd) tea.Cmd {
	return s.askText(prompt{label: label, submit: func(typed string) (tea.Cmd, error) {
		path := strings.TrimSpace(typed)
		if path == "" {
			return nil, errors.New("type a name, or esc to cancel")
		}
		if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
			path = filepath.Join(home, path[2:])
		}
		return then(path), nil
	}}, initial)
}

func (s *screen) saveTo(path string, thenQuit bool) tea.Cmd {
	return s.busy("Saving", func(context.Context) done {
		saved, merged, err := s.journal.save(path)
		return func() tea.Cmd {
			if err != nil {
				return s.fail("Saving failed", err, "Your decisions are still here. Go back, and W saves them under another name.")
			}
			s.result.Saved = true
			s.board.SetSaved(true)
			if merged != (model.Merged{}) {
				s.refuse("Saved, merged with what " + path + " held: " + merged.String() + ".")
				return s.replace(saved)
			}
			if thenQuit {
				return s.quit()
			}
			return s.say("Saved to " + path + ".")
		}
	})
}

func (s *screen) askQuit() tea.Cmd {
	if !s.board.Unsaved() {
		return s.quit()
	}
	return s.show(modeQuit, "Save before quitting?", prose(
		fmt.Sprintf("%d of %d findings are decided, and the latest changes are not saved.", s.board.Decided(), s.verdict.Findings),
		"Saving writes "+s.Store.Path()+", which settle can open again.",
	))
}

// interrupt quits at once, unless that would lose work.
func (s *screen) interrupt() tea.Cmd {
	if s.unprotected && s.mode != modeQuit {
		return s.askQuit()
	}
	return s.quit()
}

func (s *screen) discardAndQuit() tea.Cmd {
	s.discarded = true
	return s.quit()
}

func (s *screen) quit() tea.Cmd {
	s.quitting = true
	return tea.Quit
}

// close waits for the running commands, whose context has ended, and settles the journal.
func (s *screen) close() (Result, error) {
	s.commands.Lock()
	defer s.commands.Unlock()
	if s.discarded {
		return s.result, s.journal.discard()
	}
	if err := s.journal.flush(); err != nil && s.board.Unsaved() {
		return s.result, fmt.Errorf("the unsaved work could not be kept: %w", err)
	}
	s.result.Journalled = s.board.Unsaved()
	return s.result, nil
}

func (s *screen) offerRecovery() {
	offer := fmt.Sprintf(
		"A review of this diff ended with unsaved decisions or notes on %s, last changed %s.",
		text.Count(s.Recovery.Findings, "finding"), s.Recovery.Time.Local().Format(time.DateTime),
	)
	s.show(modeRecover, "Restore unsaved work?", prose(append([]string{offer}, s.Notices...)...))
}

func (s *screen) restore() tea.Cmd {
	restored := s.session.Clone()
	s.Recovery.Restore(restored)
	s.open(restored, false)
	s.back()
	return s.say("Restored the work on " + text.Count(s.Recovery.Findings, "finding") + ". It is not saved yet.")
}

func (s *screen) discardRecovered() tea.Cmd {
	s.back()
	return s.attempt("Discarding", s.journal.discard, func() tea.Cmd { return nil })
}
