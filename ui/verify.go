package ui

import (
	"context"
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

// verified is an outcome, which holds for as long as the decision that was tried.
type verified struct {
	outcome  Outcome
	decision *model.Decision
}

func (s *screen) outcomeOf(f *model.Finding) Outcome {
	v := s.verified[f]
	if v.outcome == New || v.decision == f.Decision || v.decision != nil && f.Decision != nil && v.decision.Same(*f.Decision) {
		return v.outcome
	}
	return 0
}

func (o Outcome) tag() text.Line {
	switch o {
	case Gone:
		return text.Good.Of("gone")
	case StillThere:
		return text.Caution.Of("still")
	case New:
		return text.Danger.Of("new")
	default:
		return nil
	}
}

func (o Outcome) phrase() text.Line {
	switch o {
	case Gone:
		return text.Good.Of("Verified: gone once the edits are made.")
	case StillThere:
		return text.Caution.Of("Verified: still there once the edits are made.")
	default:
		return text.Danger.Of("New: it appears once the edits are made.")
	}
}

func (s *screen) verify() tea.Cmd {
	reopen, session := s.reopener(), s.session
	return s.watch("Verifying on a temporary copy", func(ctx context.Context, progress func(string)) done {
		var v *Verification
		workspace, err := reopen()
		if err == nil {
			v, err = s.Verify(ctx, session, workspace, progress)
		}
		return func() tea.Cmd {
			if err != nil {
				return s.fail("Could not verify", err, "Nothing has changed.")
			}
			s.workspace = workspace
			return s.showVerification(v)
		}
	})
}

func (s *screen) showVerification(v *Verification) tea.Cmd {
	var cmd tea.Cmd
	if v.Session != s.session {
		cmd = s.replace(v.Session)
	}
	s.verified, s.detail.pane = make(map[*model.Finding]verified, len(v.Outcomes)), nil
	lists := map[Outcome][]text.Para{}
	for resource, f := range v.Session.Findings() {
		outcome := v.Outcomes[f]
		s.verified[f] = verified{outcome, f.Decision}
		effect := effectRole(f.Effect).Of("  " + board.EffectName(f.Effect) + "  ")
		lists[outcome] = append(lists[outcome], text.Para{
			Lead: text.Space(2), Body: text.Join(findingName(resource, f), effect, decisionTag(f)),
		})
	}
	paras := prose(append([]string{v.Verdict}, v.Notes...)...)
	for _, group := range []struct {
		outcome Outcome
		heading string
	}{{New, "New"}, {StillThere, "Still there"}, {0, "Not checked"}, {Gone, "Gone"}} {
		if list := lists[group.outcome]; len(list) > 0 {
			paras = append(append(paras, blank, para(text.Strong.Sprintf("%s (%d)", group.heading, len(list)))), list...)
		}
	}
	title := fmt.Sprintf("%d gone, %d still there, %d new", len(lists[Gone]), len(lists[StillThere]), len(lists[New]))
	if s.show(modePage, "Verified: "+title, paras); v.Failed {
		s.page.title, s.page.failure = "Verification failed: "+title, true
	}
	s.board.Seek(1, (*board.Item).Undecided)
	return cmd
}

func (s *screen) findProbe() tea.Cmd {
	if s.FindProbe == nil {
		return nil
	}
	return s.command(func() done {
		probe := s.FindProbe()
		return func() tea.Cmd {
			s.probe = probe
			return nil
		}
	})
}

func (s *screen) askProbe() tea.Cmd {
	if s.probe.Run == nil {
		return s.show(modePage, "Unknown resource types", prose(s.probe.Offer, "Then open the diff again."))
	}
	return s.ask("Probe the provider now?", prose(s.probe.Offer, "With y, settle runs that and classifies the findings again."), func() tea.Cmd {
		run, session := s.probe.Run, s.session
		return s.watch("Probing", func(ctx context.Context, progress func(string)) done {
			var probed *model.Session
			err := s.journal.withStore(func() (err error) { // the probe may start another journal
				probed, err = run(ctx, session, progress)
				return err
			})
			return func() tea.Cmd {
				if err != nil {
					return s.fail("Probing failed", err, "Nothing has changed.")
				}
				s.probe = nil
				s.say("The findings are classified again with what the provider said.")
				return s.replace(probed)
			}
		})
	})
}
