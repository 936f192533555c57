package ui

import (
	"cmp"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/internal/base/english"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

// findings is the mode in which the list is read and decided.
type findings struct {
	screen *screen
	review *review
	board  *board.Board
	split
	table   table
	sheets  sheets
	details cachedPane[detailKey]
	draft   draft
}

func newFindings(s *screen, r *review) *findings {
	return &findings{screen: s, review: r, board: r.board, table: newTable(r), sheets: sheets{tasks: &s.tasks, review: r}}
}

// resume goes to where the list of an earlier session of this review was left.
func (m *findings) resume(old *board.Board) {
	m.board.Group(old.Grouping())
	m.board.SetFilter(old.Filter())
	if at := old.Current().Item(); at != nil && at.Finding != nil {
		m.board.Seek(1, func(item *board.Item) bool {
			return item.Finding != nil && item.Resource.Address == at.Resource.Address && item.Finding.Title() == at.Finding.Title()
		})
	}
}

func (m *findings) keys() []keyGroup {
	inBulk := func(verb string) func() tea.Cmd {
		return m.sheets.then(func(sh *sheet) tea.Cmd { return startLike(m, sh, verb) })
	}
	by := func(method model.Method) func() tea.Cmd {
		return func() tea.Cmd {
			return m.sheets.await(method != model.Accept, func(sh *sheet) tea.Cmd { return m.decideBy(sh, method) })
		}
	}
	unfold := ""
	if row := m.board.Current(); row.Folds() && !row.Unfolded {
		unfold = "unfold"
	}
	return []keyGroup{
		{"Deciding", []binding{
			{"enter", m.enterLabel(), "Take the suggestion and go to the next undecided finding", m.takeSuggestion, m.needsItem},
			{"a", "accept", "Accept: let the engine do what it plans", by(model.Accept), m.needsFinding},
			{"s", "suppress", "Suppress: add it to ignoreChanges or ignore_changes", by(model.Suppress), m.needsFinding},
			{"r", "rewrite", "Rewrite: keep the live value, type one, remove it, pick a side, or record it in the state", m.sheets.then(m.openRewrites), m.needsFinding},
			{"A", "", "Accept all like findings", inBulk("accept"), m.needsFinding},
			{"S", "", "Suppress all like findings", inBulk("suppress"), m.needsFinding},
			{"R", "", "Rewrite all like findings", inBulk("rewrite"), m.needsFinding},
			{"E", "", "Take the suggestion for every undecided finding listed", with(startSuggested, m), nil},
			{"d", "", "Drop the decision", m.dropDecision, m.needsMarks},
			{"c", "", "Comment: write a note, with or without a decision", m.askNote, m.needsItem},
			{"e", "", "Edit the value to write in $EDITOR", m.sheets.then(m.editValue), m.needsFinding},
			{"T", "", "Save the decision as a team rule", m.askSaveRule, m.needsRule},
		}},
		{"Looking at findings", []binding{
			{"l right", unfold, "Unfold a row that stands for several findings", plain(m.board.Unfold), nil},
			{"h left", "", "Fold it again", plain(m.board.Fold), nil},
			{"n", "", "Next undecided finding", with(m.seekUndecided, 1), nil},
			{"N", "", "Previous undecided finding", with(m.seekUndecided, -1), nil},
			{"b", "", "Group by resource, module, file or class", m.regroup, nil},
			{"t", "", "Go to this resource in the state", m.goToState, m.screen.state.needsEntries},
			{"o", "", "Open the edit's place in $EDITOR, and read the program again", m.sheets.then(m.openCode), m.needsFinding},
			{"y", "", "Copy the edit, the live value if there is none, or a warning's command", m.copyDetail, m.needsItem},
		}},
		reviewKeys(m.screen, m), m.movingKeys(m, m.board.Move), anywhereKeys(m.screen),
	}
}

func (m *findings) enterLabel() string {
	switch row := m.board.Current(); {
	case !slices.ContainsFunc(row.Items, (*board.Item).Waiting):
		return "next"
	case row.Item().Contested():
		return "choose"
	default:
		return "suggested"
	}
}

func (m *findings) needsItem() string {
	return unless(m.board.Current().Item() != nil, "Nothing is listed.")
}

func (m *findings) needsFinding() string {
	if why := m.needsItem(); why != "" {
		return why
	}
	return unless(m.board.Current().Item().Finding != nil, "A warning is not a finding: there is nothing to decide here.")
}

func isMarked(item *board.Item) bool { return !item.Undecided() || item.Contested() }

func (m *findings) needsMarks() string {
	return cmp.Or(m.needsFinding(), unless(slices.ContainsFunc(m.board.Current().Items, isMarked), "It has no decision."))
}

const needsOne = "That is for one finding at a time: l unfolds this row."

func (m *findings) needsRule() string {
	if why := cmp.Or(m.needsFinding(), m.review.needsRealNames()); why != "" {
		return why
	}
	return cmp.Or(
		unless(m.screen.options.SaveRule != nil, "There is no rules file to save it in."),
		unless(!m.board.Current().Folds(), needsOne),
		unless(m.board.Current().Item().Finding.Issue == nil, "A rule is about a property, and this is about a whole resource."),
		unless(!m.board.Current().Item().Undecided(), "Decide it first: the rule repeats the decision."),
	)
}

func (m *findings) view(width, height int) (rows []text.Line, hint text.Line) {
	if length, _ := m.length(); length == 0 {
		return indent(text.Wrap(append([]text.Para{blank}, m.whyEmpty()...), min(width-2, maxTextWidth))), nil
	}
	return m.draw(m, width, height)
}

func (m *findings) length() (rows, cursor int) {
	all, cursor := m.board.Rows()
	return len(all), cursor
}

func (m *findings) rows(from, to, width int) []text.Line { return m.table.draw(from, to, width) }

// whyEmpty says why nothing is listed. Whatever may hide a change is a warning, and is listed.
func (m *findings) whyEmpty() []text.Para {
	if filter := m.board.Filter(); filter != "" {
		return prose("Nothing matches " + filter + ". Esc clears the filter.")
	}
	if m.review.session.StateOnly {
		return prose("Nothing in this state is flagged. Only a preview can tell whether it agrees with the program and the cloud.")
	}
	importing := 0
	for _, resource := range m.review.session.Resources {
		if resource.Importing {
			importing++
		}
	}
	detail := "No property differs, and the input shows no change to the cloud."
	if importing > 0 {
		detail += " Applying imports " + english.Count(importing, "resource") + "."
	}
	return append([]text.Para{para(text.Good.Of("✓ Clean.")), blank}, prose(detail)...)
}

func (m *findings) askFilter() tea.Cmd {
	m.reading = false
	return askFilter(m.screen, m.board.Filter(), m.board.SetFilter)
}

// escape leaves the details, then the filter, then the findings of a state.
func (m *findings) escape() {
	switch {
	case m.reading:
		m.reading = false
	case m.board.Filter() != "":
		m.board.SetFilter("")
	default:
		m.screen.goHome(m.screen.start())
	}
}

func (m *findings) regroup() tea.Cmd {
	m.board.Group(m.board.Grouping().Next())
	return m.screen.say("Grouped by " + m.board.Grouping().String() + ".")
}

func (m *findings) seekUndecided(direction int) tea.Cmd {
	if !m.board.Seek(direction, (*board.Item).Waiting) {
		m.sayNothingLeft()
	}
	return nil
}

func (m *findings) sayNothingLeft() {
	hidden := 0
	for _, item := range m.board.Findings() {
		if item.Waiting() {
			hidden++
		}
	}
	switch t := m.review.outlook(); {
	case hidden > 0:
		m.screen.say("The filter hides " + english.Count(hidden, "undecided finding") + "; esc shows all.")
	case m.review.now.Findings == 0:
		m.screen.say("There is nothing to decide.")
	case t.decided < m.review.now.Findings:
		m.screen.say("The rest need no decision: x exports, v verifies, w saves.")
	case m.review.session.Shared != nil:
		m.screen.say("All are decided: w saves the answer.")
	case t.byHand > 0:
		m.screen.refuse("All are decided, with " + english.Count(t.byHand, "edit") + " to make by hand: x exports, w saves.")
	default:
		m.screen.say("All are decided: x exports, v verifies, w saves.")
	}
}

func (m *findings) seekWarning() tea.Cmd {
	isWarning := func(item *board.Item) bool { return item.Warning != nil }
	m.screen.goHome(m)
	if !m.board.Seek(1, isWarning) {
		m.board.Reveal(isWarning)
	}
	return nil
}

// resource returns the one resource that the current row is about, or nil.
func (m *findings) resource() *model.Resource {
	row := m.board.Current()
	if row.Item() == nil || slices.ContainsFunc(row.Items, func(item *board.Item) bool { return item.Resource != row.Item().Resource }) {
		return nil
	}
	return row.Item().Resource
}

func (m *findings) goToState() tea.Cmd {
	m.screen.goHome(m.screen.state)
	switch item := m.board.Current().Item(); {
	case item == nil || item.Resource == nil:
	case item.Resource.State == nil:
		return m.screen.refuse(shortName(item.Resource, false) + " has no state entry yet.")
	default:
		m.screen.state.tree().Reveal(item.Resource.Address)
	}
	return nil
}
