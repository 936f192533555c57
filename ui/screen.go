package ui

import (
	"context"
	"strings"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/export"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
	"example.com/settle/ui/internal/tree"
)

// mode says which keys work and what is drawn.
type mode uint8

const (
	modeFindings mode = iota
	modeState
	modeMenu   // the choices of one finding
	modePrompt // a line being typed
	modePage   // something to read
	modeConfirm
	modeBulk
	modeExport
	modeQuit
	modeRecover // unsaved work was found
	modeRunning // a long task with its progress
)

// screen is the root model.
type screen struct {
	Options
	ctx      context.Context
	send     func(tea.Msg)
	commands sync.RWMutex // read-held by each running command, so that Run can wait for them
	terminal *terminal

	session   *model.Session
	workspace *export.Workspace
	verdict   model.Verdict
	board     *board.Board
	columns   columns
	tree      *tree.Tree // made when first walked
	journal   journal
	probe     *Probe
	verified  map[*model.Finding]verified

	width, height int
	mode          mode
	home          mode // modeFindings or modeState: where the other modes lead back to
	top           int  // the first visible row of the list
	reading       bool // the keys move in the detail pane
	detail        detail
	menuCursor    int
	prompt        prompt
	draft         draft
	page          page
	bulk          bulk
	bundle        *export.Bundle
	task          *task
	status        text.Line

	result      Result
	unprotected bool // the journal cannot be written
	quitting    bool
	discarded   bool // the user gave up the unsaved work
}

// done is the message of a finished command: what to do with its result, back in Update.
type done func() tea.Cmd

func newScreen(ctx context.Context, options Options, terminal *terminal) *screen {
	s := &screen{Options: options, ctx: ctx, terminal: terminal, workspace: options.Workspace}
	s.journal.store = options.Store
	s.open(options.Session, true)
	if s.session.StateOnly && !s.walk().Empty() {
		s.home, s.mode = modeState, modeState
	}
	const briefNotice = 150
	switch notices := strings.Join(options.Notices, " "); {
	case options.Recovery != nil:
		s.offerRecovery()
	case len(notices) > briefNotice:
		s.show(modePage, "Before you start", prose(options.Notices...))
	default:
		s.status = text.Caution.Of(notices)
	}
	return s
}

// open starts on a session, with no history.
func (s *screen) open(session *model.Session, saved bool) {
	s.session, s.verdict, s.board = session, session.Verdict(), board.New(session)
	s.board.SetSaved(saved)
	s.columns, s.tree, s.verified, s.detail = measure(s.board), nil, nil, detail{}
	s.journal.follow(session)
	if len(s.board.Warnings()) == 0 && s.board.Current() != nil && !s.board.Current().Undecided() {
		s.board.Seek(1, (*board.Item).Undecided)
	}
}

func (s *screen) Init() tea.Cmd {
	return tea.Batch(s.terminal.askBackground(), s.prepare(), s.findProbe())
}

func (s *screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		s.width, s.height = msg.Width, msg.Height
	case tea.KeyMsg:
		if !s.terminal.intercept(msg) {
			cmd = s.press(msg)
		}
	case done:
		cmd = msg()
	}
	return s, tea.Batch(cmd, s.prepare())
}

// press handles a key. Letters typed faster than they are read arrive as one message.
func (s *screen) press(key tea.KeyMsg) tea.Cmd {
	if key.Type == tea.KeyRunes && len(key.Runes) > 1 && !key.Paste {
		cmds := make([]tea.Cmd, len(key.Runes))
		for i := range key.Runes {
			cmds[i] = s.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: key.Runes[i : i+1]})
		}
		return tea.Batch(cmds...)
	}
	switch {
	case s.quitting:
		return nil
	case key.Alt && key.Type == tea.KeyRunes && s.mode != modePrompt: // Esc and a letter, read together
		return tea.Batch(s.press(tea.KeyMsg{Type: tea.KeyEsc}), s.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: key.Runes}))
	case s.task != nil && s.mode != modeRunning:
		return s.pressWhileBusy(key)
	}
	s.status = nil
	if binding, ok := bindingFor(s.mode, key); ok {
		if why := binding.whyNot(s); why != "" {
			return s.refuse(why)
		}
		return binding.run(s)
	}
	if s.mode == modePrompt {
		return s.edit(key)
	}
	return nil
}

// command runs work away from Update. Work must not touch the screen; what it returns may.
func (s *screen) command(work func() done) tea.Cmd {
	return func() tea.Msg {
		s.commands.RLock()
		defer s.commands.RUnlock()
		if s.ctx.Err() != nil {
			return nil
		}
		return work()
	}
}

// say puts a message on the status line until the next key.
func (s *screen) say(message string) tea.Cmd {
	s.status = text.Good.Of(message)
	return nil
}

// refuse is say for what could not be done.
func (s *screen) refuse(why string) tea.Cmd {
	s.status = text.Caution.Of(why)
	return nil
}

// back returns to the list or the tree.
func (s *screen) back() tea.Cmd {
	if s.mode == modeMenu {
		s.reading, s.detail.pane = false, nil
	}
	s.mode = s.home
	return nil
}

// escape leaves the detail pane, then the filter, then the state.
func (s *screen) escape() tea.Cmd {
	switch {
	case s.reading:
		s.reading = false
	case s.list().Filter() != "":
		s.list().SetFilter("")
	case s.session.StateOnly && !s.walk().Empty():
		s.goHome(modeState)
	default:
		s.goHome(modeFindings)
	}
	return nil
}

func (s *screen) goHome(home mode) { s.home, s.mode, s.reading = home, home, false }

// list is what the findings and the state's tree have in common.
type list interface {
	Move(rows int)
	Filter() string
	SetFilter(filter string)
}

func (s *screen) list() list {
	if s.home == modeState {
		return s.walk()
	}
	return s.board
}

// move goes up or down in whatever has the keys.
func (s *screen) move(rows int) tea.Cmd {
	switch {
	case s.onPage():
		s.page.pager.Scroll(rows)
	case s.reading:
		s.pane().Scroll(rows)
	case s.mode == modeMenu:
		s.pointAt(s.menuCursor + rows)
	default:
		s.list().Move(rows)
	}
	return nil
}

// pageRows is how far a page key moves.
func (s *screen) pageRows() int {
	layout := s.layout()
	switch {
	case s.onPage():
		return max(layout.body-2, 1)
	case s.reading:
		return max(layout.detailHeight-1, 1)
	default:
		return max(layout.listHeight-1, 1)
	}
}

func (s *screen) togglePane() tea.Cmd {
	s.reading = !s.reading
	s.detail.pane = nil
	return nil
}

func (s *screen) regroup() tea.Cmd {
	s.board.GroupByResource(!s.board.ByResource())
	if s.board.ByResource() {
		return s.say("Grouped by resource.")
	}
	return s.say("Grouped by class.")
}

func (s *screen) seekUndecided(direction int) tea.Cmd {
	if !s.board.Seek(direction, (*board.Item).Undecided) {
		return s.say(s.nothingLeft())
	}
	return nil
}

func (s *screen) nothingLeft() string {
	switch hidden := s.verdict.Findings - s.board.Decided(); {
	case hidden > 0:
		return "The filter hides " + text.Count(hidden, "undecided finding") + "; esc shows all."
	case s.verdict.Findings == 0:
		return "There is nothing to decide."
	default:
		return "All are decided: x exports, v verifies, w saves."
	}
}

func (s *screen) seekWarning() tea.Cmd {
	isWarning := func(item *board.Item) bool { return item.Warning != nil }
	s.goHome(modeFindings)
	if !s.board.Seek(1, isWarning) {
		s.board.Reveal(isWarning)
	}
	return nil
}
