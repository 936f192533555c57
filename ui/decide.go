package ui

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/internal/base/english"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

func (m *findings) takeSuggestion() tea.Cmd {
	switch row := m.board.Current(); {
	case row.Item().Finding == nil:
		if !m.board.Seek(1, (*board.Item).Waiting) {
			m.board.Move(1)
		}
		return nil
	case !slices.ContainsFunc(row.Items, (*board.Item).Waiting):
		return m.seekUndecided(1)
	}
	return m.sheets.await(false, func(sh *sheet) tea.Cmd {
		lead := sh.lead()
		if lead < 0 || sh.items[0].Contested() || sh.options[lead].warned() || sh.options[lead].Unavailable != "" {
			return m.openMenu(0)
		}
		return m.decide(sh, sh.options[lead])
	})
}

func (m *findings) openMenu(at int) tea.Cmd {
	return m.sheets.await(true, func(sh *sheet) tea.Cmd { return m.screen.push(newMenu(m, sh, at)) })
}

// decideBy accepts or suppresses, by way of the menu if there is something to read first.
func (m *findings) decideBy(sh *sheet, method model.Method) tea.Cmd {
	i := sh.find(func(o option) bool { return o.is(method) })
	if i < 0 {
		return m.screen.refuse("That does not apply to this finding.")
	}
	switch o := sh.options[i]; {
	case o.Unavailable != "":
		return m.screen.refuse(o.Unavailable)
	case o.Warning != "" || i != sh.lead() && len(objections(o.preview)) > 0:
		return m.openMenu(i)
	default:
		return m.decide(sh, o)
	}
}

func (m *findings) openRewrites(sh *sheet) tea.Cmd {
	return m.screen.push(newMenu(m, sh, sh.find(func(o option) bool {
		return o.earlier == "" && o.each == nil && o.Decision.Method.Verb() == "rewrite"
	})))
}

// decide makes a choice for a sheet's findings and goes to the next undecided one.
func (m *findings) decide(sh *sheet, o option) tea.Cmd {
	for _, item := range sh.items {
		if o.Decision.Everywhere && !item.Edit.IsOf(o.Decision) { // it may have been refused for want of this choice
			item.Edit = board.Edit{File: item.Edit.File}
		}
	}
	name, why := nameOfItems(sh.items), byHand(m.review, sh, o)
	step := &board.Step{Label: name + ": " + o.Label}
	for i, item := range sh.items {
		decision := o.Decision
		if o.each != nil {
			decision = o.each[i]
		}
		if old := item.Finding.Decision; old != nil && old.Same(decision) {
			decision.Note = old.Note
		}
		if decision.Method != "" {
			step.Changes = append(step.Changes, board.Decide(item, m.signed(decision)))
		}
	}
	cmd := m.screen.keeper.do(step)
	if item := sh.items[0]; len(sh.items) == 1 && (why != "" || !foreseen(item)) { // its edit has just been tried
		item.Edit = board.Edit{Decision: o.Decision, Chosen: true, File: item.Edit.File, ByHand: why}
	}
	m.advance(sh.items, step.Label)
	return cmd
}

func nameOfItems(items []*board.Item) string {
	if len(items) == 1 {
		return shortTitle(items[0].Finding)
	}
	return english.Count(len(items), "finding")
}

func (m *findings) signed(decision model.Decision) *model.Decision {
	decision.Author, decision.Time = m.screen.options.Author, m.screen.options.Now()
	return &decision
}

// advance says what was decided, with a tick only if that is done, and goes to the next undecided finding.
func (m *findings) advance(decided []*board.Item, what string) {
	m.reading = false
	if !m.board.Seek(1, (*board.Item).Waiting) {
		m.sayNothingLeft()
		return
	}
	least := board.Done
	for _, item := range decided {
		least = min(least, item.Progress())
	}
	message := text.Plain.Of("Decided " + what)
	switch least {
	case board.Done:
		message = text.Good.Of("✓ " + what)
	case board.ByHand:
		message = text.Caution.Of("Left to do by hand: " + what)
	}
	undo := text.Join(text.Space(2), keyHint("u", "undoes"))
	m.screen.status = text.Join(message.Clip(m.screen.width-4-undo.Width()), undo)
}

func (m *findings) dropDecision() tea.Cmd {
	items := m.board.Current().Items
	step := &board.Step{Label: nameOfItems(items) + ": drop the decision"}
	for _, item := range items {
		if isMarked(item) {
			step.Changes = append(step.Changes, board.Decide(item, nil))
		}
	}
	m.screen.say("Dropped the decision.")
	return m.screen.keeper.do(step)
}

func (m *findings) undo() tea.Cmd {
	return m.travel(m.board.Undo(), "Undid ", "There is nothing to undo.")
}

func (m *findings) redo() tea.Cmd {
	return m.travel(m.board.Redo(), "Redid ", "There is nothing to redo.")
}

// travel shows the finding that an undo or redo has changed.
func (m *findings) travel(step *board.Step, verb, otherwise string) tea.Cmd {
	if step == nil {
		return m.screen.refuse(otherwise)
	}
	if changed := step.Changes[0].Item; changed.Finding != nil {
		m.board.Reveal(func(item *board.Item) bool { return item == changed })
	}
	m.screen.say(verb + step.Label + ".")
	return m.screen.keeper.record(step)
}

func (m *findings) askSaveRule() tea.Cmd {
	s, item := m.screen, m.board.Current().Item()
	f, file := item.Finding, s.options.RulesFile
	return s.push(newConfirmation(s, "Save as a team rule?", prose(
		"From now on, "+f.Title()+" of every "+item.Resource.Type+" is decided as here: "+methodName(f.Decision.Method)+".",
		"The rule is added to "+file+", to be checked in with the program.",
	), func() tea.Cmd {
		return s.attempt("Saving the rule", func() error { return s.options.SaveRule(item.Resource, f) }, with(s.say, "Added the rule to "+file+"."))
	}))
}
