package ui

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/export"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

func (s *screen) takeSuggestion() tea.Cmd {
	item := s.board.Current()
	switch f := item.Finding; {
	case f == nil:
		s.board.Move(1)
		return nil
	case f.Decision != nil:
		return s.seekUndecided(1)
	case f.Stale != nil || len(f.Disputed) > 0 || s.sheet().lead() < 0:
		return s.openMenu(0)
	default:
		return s.decide(s.sheet().options[s.sheet().lead()])
	}
}

// decideBy accepts or suppresses, by way of the menu if there is something to read first.
func (s *screen) decideBy(method model.Method) tea.Cmd {
	sh := s.sheet()
	i := sh.find(func(o option) bool { return o.earlier == "" && o.Decision.Method == method })
	if i < 0 {
		return s.refuse("That does not apply to this finding.")
	}
	switch o := sh.options[i]; {
	case o.Unavailable != "":
		return s.refuse(o.Unavailable)
	case o.Warning != "" || i != sh.lead() && len(objections(o.preview)) > 0:
		return s.openMenu(i)
	default:
		return s.decide(o)
	}
}

func (s *screen) openRewrites() tea.Cmd {
	return s.openMenu(s.sheet().find(func(o option) bool { return o.earlier == "" && o.Decision.Method.Verb() == "rewrite" }))
}

func (s *screen) openMenu(at int) tea.Cmd {
	s.mode, s.reading, s.detail.pane = modeMenu, false, nil
	s.pointAt(at)
	return nil
}

func (s *screen) pointAt(i int) { s.menuCursor = max(min(i, len(s.sheet().options)-1), 0) }

func (s *screen) highlighted() option { return s.sheet().options[s.menuCursor] }

func (s *screen) nextChoice() tea.Cmd {
	s.pointAt((s.menuCursor + 1) % len(s.sheet().options))
	return nil
}

func (s *screen) choose() tea.Cmd {
	o := s.highlighted()
	if o.needsValue() {
		return s.askValue()
	}
	s.back()
	return s.decide(o)
}

// decide makes a decision on the current finding and goes to the next undecided one.
func (s *screen) decide(o option) tea.Cmd {
	item, decision := s.board.Current(), s.signed(o.Decision)
	change := board.Decide(item, &decision)
	if old := item.Finding.Decision; old != nil && old.Same(decision) {
		decision.Note = old.Note
	}
	label := item.Finding.Title() + ": " + o.Label
	cmd := s.do(&board.Step{Label: label, Changes: []board.Change{change}})
	s.advance("✓ " + o.Label + ": " + shortTitle(item.Finding))
	return cmd
}

func (s *screen) signed(decision model.Decision) model.Decision {
	decision.Author, decision.Time = s.Author, s.Now()
	return decision
}

func (s *screen) advance(message string) {
	s.reading = false
	if !s.board.Seek(1, (*board.Item).Undecided) {
		s.say(s.nothingLeft())
		return
	}
	undo := text.Join(text.Accent.Of("  u"), text.Muted.Of(" undoes"))
	s.status = text.Join(text.Good.Of(message).Clip(s.width-4-undo.Width()), undo)
}

func (s *screen) do(step *board.Step) tea.Cmd {
	s.board.Do(step)
	return s.record(step)
}

func (s *screen) dropDecision() tea.Cmd {
	item := s.board.Current()
	s.say("Dropped the decision.")
	return s.do(&board.Step{
		Label:   item.Finding.Title() + ": drop the decision",
		Changes: []board.Change{board.Decide(item, nil)},
	})
}

func (s *screen) undo() tea.Cmd {
	return s.travel(s.board.Undo(), "Undid ", "There is nothing to undo.")
}

func (s *screen) redo() tea.Cmd {
	return s.travel(s.board.Redo(), "Redid ", "There is nothing to redo.")
}

// travel shows the finding that an undo or redo has changed.
func (s *screen) travel(step *board.Step, verb, otherwise string) tea.Cmd {
	if step == nil {
		return s.refuse(otherwise)
	}
	s.board.Reveal(func(item *board.Item) bool { return item == step.Changes[0].Item })
	s.detail.pane = nil
	s.say(verb + step.Label + ".")
	return s.record(step)
}

// askNote edits the note of one's own decision, and otherwise adds a note to the finding.
func (s *screen) askNote() tea.Cmd {
	item := s.board.Current()
	marks, initial := board.MarksOf(item.Finding), ""
	own := marks.Decision != nil && marks.Decision.Author == s.Author
	if own {
		initial = marks.Decision.Note
	}
	return s.askText(prompt{label: "Note:", submit: func(typed string) (tea.Cmd, error) {
		note := secret.Scrub(strings.TrimSpace(typed))
		switch {
		case note == initial:
			return nil, nil
		case own:
			decision := s.signed(*marks.Decision)
			decision.Note, marks.Decision = note, &decision
		default:
			marks.Notes = append(slices.Clip(marks.Notes), model.Note{Author: s.Author, Time: s.Now(), Text: note})
		}
		s.say("Noted.")
		return s.do(&board.Step{Label: "the note on " + item.Finding.Title(), Changes: []board.Change{{Item: item, Marks: marks}}}), nil
	}}, initial)
}

func (s *screen) askValue() tea.Cmd {
	const longest = 2000 // more is no work for one line
	initial := oneLineText(s.valueToEdit())
	if len(initial) > longest {
		return s.editValue()
	}
	return s.askText(prompt{label: "Value:", forValue: true, submit: func(typed string) (tea.Cmd, error) {
		return nil, s.offerValue(typed)
	}}, initial)
}

// valueToEdit is the value last typed for the finding, or else the best one to start from.
func (s *screen) valueToEdit() model.Value {
	sh := s.sheet()
	if i := sh.find(func(o option) bool { return o.Decision.Method == model.SetValue && !o.needsValue() }); i >= 0 {
		return sh.options[i].Decision.Value
	}
	p := sh.key.item.Finding.Properties[0]
	for _, v := range []model.Value{p.Live, p.Planned} {
		if v.Known() && !v.Unset() {
			return v
		}
	}
	return model.Value{}
}

// oneLineText spells a value so that export.ParseValue reads it back.
func oneLineText(v model.Value) string {
	if s := v.Text(); v.Kind() == model.String && !strings.HasPrefix(strings.TrimSpace(s), `"`) && !strings.ContainsFunc(s, unicode.IsControl) {
		return s
	}
	spelled, _ := v.JSON() // empty for an absent value
	return spelled
}

// offerValue checks a typed value, and shows its edit in the menu to be confirmed.
func (s *screen) offerValue(typed string) error {
	if secret.In(typed) {
		return errors.New("that looks like a secret, which settle does not write into code or reviews")
	}
	value, err := export.ParseValue(s.board.Current().Finding, typed)
	if err != nil {
		return err
	}
	s.openMenu(s.sheet().setTyped(value))
	return nil
}

func (s *screen) askSaveRule() tea.Cmd {
	item := s.board.Current()
	f := item.Finding
	return s.ask("Save as a team rule?", prose(
		"From now on, "+f.Title()+" of every "+item.Resource.Type+" is decided as here: "+methodName(f.Decision.Method)+".",
		"The rule is added to "+s.RulesFile+", to be checked in with the program.",
	), func() tea.Cmd {
		return s.attempt("Saving the rule", func() error { return s.SaveRule(item.Resource, f) }, func() tea.Cmd {
			return s.say("Added the rule to " + s.RulesFile + ".")
		})
	})
}
