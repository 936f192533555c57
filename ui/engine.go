package ui

import (
	"cmp"
	"context"
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

// engine is the screen's way to the engine and its providers: verifying, solving and probing.
type engine struct {
	screen *screen
	probe  *Probe
}

func (e *engine) needs(trial Trial) func() string {
	return func() string {
		return cmp.Or(e.screen.review.needsRealNames(), unless(trial != nil, "Running the engine needs the program: pass --program DIR."))
	}
}

func (e *engine) verify() tea.Cmd { return e.run(e.screen.options.Verify, false) }

func (e *engine) askSolve() tea.Cmd {
	return e.screen.push(newConfirmation(e.screen, "Solve?", prose(
		"settle keeps your decisions, takes the suggestion for every other finding, and plans a temporary copy with the edits made. "+
			"It does so again until nothing is left that touches the cloud, or a round brings nothing new.",
		"Nothing is applied, and your files stay as they are until you export. The undo history starts afresh.",
	), func() tea.Cmd { return e.run(e.screen.options.Solve, true) }))
}

// run shows a trial's progress and then its result. One that decides gets a session of its own.
func (e *engine) run(trial Trial, decides bool) tea.Cmd {
	s, reopen, mirror := e.screen, reopener(e.screen), e.screen.review.mirror
	doing, verb, finished := "Verifying", "verify", verifiedTitle
	if decides {
		doing, verb, finished = "Solving", "solve", "Solved as far as it goes"
	}
	return watch(s, doing+" on a temporary copy", func(ctx context.Context, step func(string)) done {
		var v *Verification
		var session *model.Session
		workspace, err := reopen()
		if err == nil {
			if session = mirror.snapshotFor(workspace); decides {
				session = session.Clone()
			}
			v, err = trial(ctx, session, workspace, step)
		}
		return func() (cmd tea.Cmd) {
			if err != nil {
				return s.fail("Could not "+verb, err, "Nothing has changed.")
			}
			if s.review.use(workspace); decides || v.Session != session {
				cmd = s.replace(v.Session, !decides && !s.review.board.Unsaved())
			}
			s.review.board.Seek(1, (*board.Item).Waiting)
			s.show(resultPage(s, finished, v))
			return cmd
		}
	})
}

const verifiedTitle = "Verified"

// resultPage marks each finding with its outcome, and lists them by that.
func resultPage(s *screen, finished string, v *Verification) *page {
	r := s.review
	r.verified, r.revision = make(map[*model.Finding]verified, len(v.Outcomes)), r.revision+1
	lists := map[Outcome][]text.Para{}
	for _, item := range r.board.Findings() {
		_, tried := item.In(v.Session)
		outcome := v.Outcomes[tried]
		r.verified[item.Finding] = verified{outcome, item.Finding.Decision}
		r.touch(item)
		line := text.Para{Lead: text.Space(2), Body: findingName(longName(item.Resource), item.Finding), Tail: effectTag([]*board.Item{item})}
		if d := item.Finding.Decision; d != nil {
			line.Tail = text.Join(line.Tail, text.Muted.Of(", "+methodName(d.Method)))
		}
		lists[outcome] = append(lists[outcome], line)
	}
	paras := prose(append([]string{v.Verdict}, v.Notes...)...)
	for _, outcome := range []Outcome{New, StillThere, 0, Gone} {
		if list := lists[outcome]; len(list) > 0 {
			heading := [...]string{"Not checked", Gone: "Gone", StillThere: "Still there", New: "New"}[outcome]
			paras = append(append(paras, blank, para(text.Strong.Sprintf("%s (%d)", heading, len(list)))), list...)
		}
	}
	if v.Failed && finished == verifiedTitle {
		finished = "Verification failed"
	}
	p := newPage(s, fmt.Sprintf("%s: %d gone, %d still there, %d new", finished, len(lists[Gone]), len(lists[StillThere]), len(lists[New])), paras)
	p.failure = v.Failed
	return p
}

func (e *engine) findProbe() tea.Cmd {
	find := e.screen.options.FindProbe
	if find == nil {
		return nil
	}
	return e.screen.tasks.command(func() done {
		probe := find()
		return plain(func() { e.probe = probe })
	})
}

func (e *engine) needsProbe() string {
	return unless(e.probe != nil, "There is no provider to ask about unknown types.")
}

func (e *engine) askProbe() tea.Cmd {
	s := e.screen
	if e.probe.Run == nil {
		return s.push(newPage(s, "Unknown resource types", prose(e.probe.Offer, "Then open the diff again.")))
	}
	return s.push(newConfirmation(s, "Probe the provider now?",
		prose(e.probe.Offer, "With y, settle runs that and classifies the findings again."), e.runProbe))
}

func (e *engine) runProbe() tea.Cmd {
	s, run := e.screen, e.probe.Run
	return watch(s, "Probing", func(ctx context.Context, step func(string)) done {
		var probed *model.Session
		err := s.keeper.journal.withStore(func(session *model.Session) (err error) { // the probe may start another journal
			probed, err = run(ctx, session, step)
			return err
		})
		return func() tea.Cmd {
			if err != nil {
				return s.fail("Probing failed", err, "Nothing has changed.")
			}
			e.probe = nil
			s.say("The findings are classified again with what the provider said.")
			return s.replace(probed, !s.review.board.Unsaved())
		}
	})
}
