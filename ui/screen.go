package ui

import (
	"context"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/model"
	"example.com/settle/ui/internal/text"
)

// mode is what has the keys and fills the body of the screen. Each owns its state.
type mode interface {
	keys() []keyGroup
	// view draws at most height rows, and says how to see any more.
	view(width, height int) (rows []text.Line, hint text.Line)
}

// screen is the root model. It passes keys to the mode on top, and draws the frame around it.
type screen struct {
	options  Options
	terminal *terminal
	tasks    tasks
	keeper   keeper
	engine   engine

	review   *review
	findings *findings
	state    *stateWalk
	modes    []mode // the findings or the state, and then what is open over it

	width, height int
	status        text.Line
	quitting      bool
}

func newScreen(ctx context.Context, options Options, terminal *terminal) *screen {
	s := &screen{options: options, terminal: terminal, tasks: tasks{ctx: ctx}}
	s.keeper.screen, s.keeper.journal.store, s.engine.screen = s, options.Store, s
	s.open(newReview(options.Session, options.Workspace, true))
	s.goHome(s.start())
	const briefNotice = 150
	switch notices := strings.Join(options.Notices, " "); {
	case options.Recovery != nil:
		s.keeper.offerRecovery()
	case len(notices) > briefNotice:
		s.push(newPage(s, "Before you start", prose(options.Notices...)))
	default:
		s.refuse(notices)
	}
	return s
}

// open starts on a review, with no history.
func (s *screen) open(r *review) {
	s.review, s.findings, s.state = r, newFindings(s, r), &stateWalk{screen: s, review: r}
	s.keeper.journal.follow(r.mirror)
}

// replace goes on with another session of the same review, at the same place in it.
func (s *screen) replace(session *model.Session, saved bool) tea.Cmd {
	old, wasInState := s.review.board, s.modes[0] == mode(s.state)
	s.open(newReview(session, s.review.workspace, saved))
	s.findings.resume(old)
	if s.goHome(s.findings); wasInState {
		s.goHome(s.start())
	}
	return s.keeper.flush()
}

// start returns the mode that a review opens in.
func (s *screen) start() mode {
	if s.review.session.StateOnly && !s.state.tree().Empty() {
		return s.state
	}
	return s.findings
}

func (s *screen) Init() tea.Cmd {
	return tea.Batch(s.terminal.askBackground(), s.findings.sheets.prepare(), s.engine.findProbe())
}

func (s *screen) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmds []tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		s.width, s.height = msg.Width, msg.Height
	case tea.KeyMsg:
		if !s.terminal.intercept(msg) && !s.tasks.queue(msg) {
			cmds = append(cmds, s.keeper.interrupt())
		}
	case done:
		cmds = append(cmds, msg())
	}
	for key, ok := s.tasks.next(); ok && !s.quitting; key, ok = s.tasks.next() {
		cmds = append(cmds, s.press(key))
	}
	if len(s.modes) == 1 && s.tasks.current == nil { // or else rows would change under what was asked about them
		s.review.takeSurvey()
	}
	cmds = append(cmds, s.findings.sheets.prepare())
	if !s.findings.sheets.preparing() {
		cmds = append(cmds, s.review.survey(&s.tasks, s.options.Reopen))
	}
	return s, tea.Batch(cmds...)
}

func (s *screen) press(key tea.KeyMsg) tea.Cmd {
	s.status = nil
	p, typing := s.top().(*prompt)
	if key.Alt && key.Type == tea.KeyRunes && !typing { // Esc and a letter, read together
		s.tasks.putBack(tea.KeyMsg{Type: tea.KeyEsc}, tea.KeyMsg{Type: tea.KeyRunes, Runes: key.Runes})
		return nil
	}
	b, bound := bindingFor(s.top(), key)
	switch {
	case !bound && typing:
		p.edit(key)
	case !bound:
	case b.whyNot() != "":
		return s.refuse(b.whyNot())
	default:
		return b.run()
	}
	return nil
}

func (s *screen) top() mode { return s.modes[len(s.modes)-1] }

func (s *screen) push(m mode) tea.Cmd {
	s.modes = append(s.modes, m)
	return nil
}

// pop closes the mode on top.
func (s *screen) pop() tea.Cmd {
	s.modes = s.modes[:max(len(s.modes)-1, 1)]
	return nil
}

// show puts m in place of all that is open over the findings or the state.
func (s *screen) show(m mode) tea.Cmd {
	s.modes = append(s.modes[:1], m)
	return nil
}

func (s *screen) goHome(home mode) { s.modes = []mode{home} }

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

// fail shows an error in full, with what follows from it. Keys that were typed without having seen it are dropped.
func (s *screen) fail(title string, err error, then string) tea.Cmd {
	p := newPage(s, title, prose(text.Shorten(s.review.scrub(err.Error())), then))
	p.failure, s.tasks.typed = true, nil
	return s.show(p)
}

// attempt is tasks.busy for work that either succeeds or fails having changed nothing.
func (s *screen) attempt(label string, work func() error, then done) tea.Cmd {
	return s.tasks.busy(label, func(context.Context) done {
		if err := work(); err != nil {
			return func() tea.Cmd {
				return s.fail(label+" failed", err, "Nothing has changed, and your decisions are still here.")
			}
		}
		return then
	})
}

func (s *screen) quit() tea.Cmd {
	s.quitting = true
	return tea.Quit
}
