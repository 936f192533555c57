package ui

import (
	"slices"
	"strings"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/model"
)

// binding is a key. The footer, the help and docs/keys.md are all made from these.
type binding struct {
	keys  string // Bubble Tea's names, with spaces between; the footer shows the first
	label string // in the footer; without one the key is only in the help
	help  string
	run   func(*screen) tea.Cmd
	// unavailable says why the key does nothing at present. The footer then leaves it out.
	unavailable func(*screen) string
}

// keyGroup is the keys that work in some modes.
type keyGroup struct {
	title    string
	modes    []mode
	bindings []binding
}

// far is more rows than anything has.
const far = 1 << 28

// keyTable is set in init because the help, which is one of its keys, reads it.
var keyTable func() []keyGroup

func init() {
	keyTable = sync.OnceValue(func() []keyGroup {
		return slices.Concat(findingKeys(), reviewKeys(), questionKeys(), commonKeys())
	})
}

func findingKeys() []keyGroup {
	decide := func(method model.Method) func(*screen) tea.Cmd {
		return func(s *screen) tea.Cmd { return s.decideBy(method) }
	}
	bulk := func(kind bulkKind) func(*screen) tea.Cmd {
		return func(s *screen) tea.Cmd { return s.startBulk(kind) }
	}
	seek := func(direction int) func(*screen) tea.Cmd {
		return func(s *screen) tea.Cmd { return s.seekUndecided(direction) }
	}
	return []keyGroup{
		{"Deciding", []mode{modeFindings}, []binding{
			{"enter", "suggested", "Take the suggestion and go to the next undecided finding", (*screen).takeSuggestion, needsItem},
			{"a", "accept", "Accept: let the engine do what it plans", decide(model.Accept), needsFinding},
			{"s", "suppress", "Suppress: add it to ignoreChanges or ignore_changes", decide(model.Suppress), needsFinding},
			{"r", "rewrite", "Rewrite: keep the live value, type one, remove it, pick a side, or record it in the state", (*screen).openRewrites, needsFinding},
			{"A", "", "Accept all like findings", bulk(bulkAccept), needsFinding},
			{"S", "", "Suppress all like findings", bulk(bulkSuppress), needsFinding},
			{"R", "", "Rewrite all like findings", bulk(bulkRewrite), needsFinding},
			{"E", "", "Take the suggestion for every undecided finding listed", bulk(bulkSuggested), nil},
			{"d", "", "Drop the decision", (*screen).dropDecision, needsMarks},
			{"c", "", "Comment: write a note, with or without a decision", (*screen).askNote, needsFinding},
			{"e", "", "Edit the value to write in $EDITOR", (*screen).editValue, needsFinding},
			{"T", "", "Save the decision as a team rule", (*screen).askSaveRule, needsRule},
		}},
		{"Looking at findings", []mode{modeFindings}, []binding{
			{"n", "", "Next undecided finding", seek(1), nil},
			{"N", "", "Previous undecided finding", seek(-1), nil},
			{"b", "", "Group by resource, or by class again", (*screen).regroup, nil},
			{"t", "", "Go to this resource in the state", (*screen).goToState, needsState},
			{"o", "", "Open the code at the line in $EDITOR", (*screen).openCode, needsFinding},
			{"y", "", "Copy the edit, the live value if there is none, or a warning's command", (*screen).copyDetail, needsItem},
		}},
		{"Walking the state", []mode{modeState}, []binding{
			{"enter", "open", "Go to the resource's findings; without any, fold it or read it", (*screen).openNode, nil},
			{"t", "findings", "Go to the findings", (*screen).goToFindings, nil},
			{"left h", "", "Fold, or go to the parent", func(s *screen) tea.Cmd { return s.fold(true) }, nil},
			{"right l", "", "Unfold", func(s *screen) tea.Cmd { return s.fold(false) }, nil},
			{"n", "next flagged", "Next resource with findings", func(s *screen) tea.Cmd { return s.seekFlagged(1) }, nil},
			{"N", "", "Previous resource with findings", func(s *screen) tea.Cmd { return s.seekFlagged(-1) }, nil},
		}},
	}
}

func reviewKeys() []keyGroup {
	return []keyGroup{{"The review", []mode{modeFindings, modeState}, []binding{
		{"x", "export", "Preview the export", (*screen).previewExport, needsRealNames},
		{"w", "save", "Save the review", (*screen).save, nil},
		{"W", "", "Save the review under another name", (*screen).askSaveAs, nil},
		{"u", "undo", "Undo", (*screen).undo, nil},
		{"U ctrl+r", "", "Redo", (*screen).redo, nil},
		{"/", "filter", "Filter the findings, or search the state", (*screen).askFilter, nil},
		{"v", "verify", "Verify the edits with the engine, on a temporary copy", (*screen).verify, needsVerifier},
		{"tab", "details", "Change pane: read the details in full, or go back to the list", (*screen).togglePane, nil},
		{"!", "", "Next warning", (*screen).seekWarning, needsWarning},
		{"p", "", "Probe the provider for the types that settle does not know", (*screen).askProbe, needsProbe},
		{"Y", "", "Copy the resource's address", (*screen).copyAddress, nil},
		{"esc", "", "Go back; clear the filter", (*screen).escape, nil},
		{"q", "quit", "Quit, asking if anything is unsaved", (*screen).askQuit, nil},
		{"?", "help", "Help", (*screen).showHelp, nil},
	}}}
}

func questionKeys() []keyGroup {
	cancel := binding{"esc n q", "cancel", "Cancel", (*screen).back, nil}
	return []keyGroup{
		{"Choosing", []mode{modeMenu}, []binding{
			{"enter", "choose", "Make the highlighted choice", (*screen).choose, needsNoWarning},
			{"y", "choose anyway", "Make it although it has a warning", (*screen).choose, needsWarnedChoice},
			{"r", "next", "Highlight the next choice", (*screen).nextChoice, nil},
			{"e", "editor", "Edit the value to write in $EDITOR", (*screen).editValue, needsTypable},
			{"tab", "details", "Read the choice in full", (*screen).togglePane, nil},
			cancel,
		}},
		{"Typing", []mode{modePrompt}, []binding{
			{"enter", "done", "Finish", (*screen).submit, nil},
			{"ctrl+o", "editor", "Go on with a value in $EDITOR", (*screen).editTyped, needsValuePrompt},
			{"esc", "cancel", "Cancel", (*screen).cancelPrompt, nil},
		}},
		{"Deciding in bulk", []mode{modeBulk}, []binding{
			{"enter", "decide all", "Decide them all, as one undo step", (*screen).applyBulk, needsHarmlessBulk},
			{"y", "decide all anyway", "Decide them although there is a warning", (*screen).applyBulk, needsWarnedBulk},
			{"tab", "narrow or widen", "Switch between all like findings and those of this property", (*screen).narrowBulk, needsLikeness},
			cancel,
		}},
		{"Exporting", []mode{modeExport}, []binding{
			{"enter", "write folder", "Write the export to the folder", (*screen).writeFolder, nil},
			{"f", "other folder", "Name another folder", (*screen).askFolder, nil},
			{"i", "in place", "Edit the program in place too, after confirming", (*screen).askInPlace, needsCodeEdits},
			cancel,
		}},
		{"Confirming", []mode{modeConfirm}, []binding{
			{"y", "yes", "Go ahead", (*screen).confirm, nil},
			cancel,
		}},
		{"Quitting with unsaved work", []mode{modeQuit}, []binding{
			{"w enter", "save and quit", "Save and quit", (*screen).saveAndQuit, nil},
			{"d", "discard and quit", "Discard the unsaved work and quit", (*screen).discardAndQuit, nil},
			{"esc", "stay", "Stay", (*screen).back, nil},
		}},
		{"Finding unsaved work at the start", []mode{modeRecover}, []binding{
			{"enter y", "restore", "Restore it", (*screen).restore, nil},
			{"d", "discard", "Discard it", (*screen).discardRecovered, nil},
			{"q", "quit", "Quit, and be asked again next time", (*screen).quit, nil},
		}},
		{"Verifying or probing", []mode{modeRunning}, []binding{
			{"esc q ctrl+c", "cancel", "Cancel", (*screen).cancelTask, nil},
		}},
		{"Reading a page", []mode{modePage}, []binding{
			{"esc enter q ?", "back", "Go back", (*screen).back, nil},
		}},
	}
}

func commonKeys() []keyGroup {
	rows := func(n int) func(*screen) tea.Cmd { return func(s *screen) tea.Cmd { return s.move(n) } }
	pages := func(n int) func(*screen) tea.Cmd { return func(s *screen) tea.Cmd { return s.move(n * s.pageRows()) } }
	moving := []mode{modeFindings, modeState, modeMenu, modePage, modeConfirm, modeBulk, modeExport, modeQuit, modeRecover}
	return []keyGroup{
		{"Moving", moving, []binding{
			{"j down", "", "Down", rows(1), nil},
			{"k up", "", "Up", rows(-1), nil},
			{"pgdown space ctrl+d ctrl+f", "", "A page down", pages(1), nil},
			{"pgup ctrl+u ctrl+b", "", "A page up", pages(-1), nil},
			{"g home", "", "To the start", rows(-far), nil},
			{"G end", "", "To the end", rows(far), nil},
		}},
		{"Anywhere", append(slices.Clip(moving), modePrompt), []binding{
			{"ctrl+c", "", "Quit at once; unsaved work is offered at the next start", (*screen).interrupt, nil},
			{"ctrl+z", "", "Suspend", func(*screen) tea.Cmd { return tea.Suspend }, nil},
			{"ctrl+l", "", "Redraw", func(*screen) tea.Cmd { return tea.ClearScreen }, nil},
		}},
	}
}

// bindingsIn returns the keys of a mode, in the table's order.
func bindingsIn(m mode) []binding {
	var bindings []binding
	for _, group := range keyTable() {
		if slices.Contains(group.modes, m) {
			bindings = append(bindings, group.bindings...)
		}
	}
	return bindings
}

func bindingFor(m mode, key tea.KeyMsg) (binding, bool) {
	name := key.String() // pasted text is in brackets, so it matches no key
	if name == " " {
		name = "space"
	}
	for _, b := range bindingsIn(m) {
		if slices.Contains(b.names(), name) {
			return b, true
		}
	}
	return binding{}, false
}

func (b binding) names() []string { return strings.Fields(b.keys) }

func (b binding) whyNot(s *screen) string {
	if b.unavailable == nil {
		return ""
	}
	return b.unavailable(s)
}
