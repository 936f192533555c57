package ui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
)

// binding is a key. The footer, the help and docs/keys.md are all made from these.
type binding struct {
	keys  string // Bubble Tea's names, with spaces between; the footer shows the first
	label string // in the footer; without one the key is only in the help
	help  string
	run   func() tea.Cmd
	// unavailable says why the key does nothing at present, or returns "". The footer then leaves it out.
	unavailable func() string
}

// keyGroup is keys that the help lists together.
type keyGroup struct {
	title    string
	bindings []binding
}

// far is more rows than anything has.
const far = 1 << 28

// with binds the argument of a key's action.
func with[T any](run func(T) tea.Cmd, argument T) func() tea.Cmd {
	return func() tea.Cmd { return run(argument) }
}

// plain makes a key's action of one that starts no command.
func plain(run func()) func() tea.Cmd {
	return func() tea.Cmd {
		run()
		return nil
	}
}

func unless(ok bool, why string) string {
	if ok {
		return ""
	}
	return why
}

// home is what the findings and the state's tree have in common.
type home interface {
	askFilter() tea.Cmd
	togglePane()
	escape()
	copyAddress() tea.Cmd
	noteResource() tea.Cmd
}

// reviewKeys work both in the findings and in the state.
func reviewKeys(s *screen, h home) keyGroup {
	r, k, e := s.review, &s.keeper, &s.engine
	return keyGroup{"The review", []binding{
		{"tab", "details", "Read the details in full, with the evidence, or go back to the list", plain(h.togglePane), nil},
		{"x", "export", "Preview the export", with(previewExport, s), r.needsRealNames},
		{"P", "patch", "Show the whole patch so far", with(showPatch, s), r.needsRealNames},
		{"w", "save", "Save the review", k.save, nil},
		{"W", "", "Save the review under another name", k.askSaveAs, nil},
		{"u", "undo", "Undo", s.findings.undo, nil},
		{"U ctrl+r", "", "Redo", s.findings.redo, nil},
		{"/", "filter", "Filter the findings, or search the state", h.askFilter, nil},
		{"v", "verify", "Verify the edits with the engine, on a temporary copy", e.verify, e.needs(s.options.Verify)},
		{"V", "solve", "Solve: take the suggestions and plan again until nothing is left", e.askSolve, e.needs(s.options.Solve)},
		{"!", "", "Next warning", s.findings.seekWarning, r.needsWarning},
		{"p", "", "Probe the provider for the types that settle does not know", e.askProbe, e.needsProbe},
		{"C", "", "Write a note on the resource", h.noteResource, nil},
		{"Y", "", "Copy the resource's address", h.copyAddress, nil},
		{"esc", "", "Go back; clear the filter", plain(h.escape), nil},
		{"q", "quit", "Quit, asking if anything is unsaved", k.askQuit, nil},
		{"?", "help", "Help", with(showHelp, s), nil},
	}}
}

// movingKeys move by a number of rows, of which page make a page.
func movingKeys(move func(rows int), page int) keyGroup {
	by := func(rows int) func() tea.Cmd { return plain(func() { move(rows) }) }
	page = max(page-1, 1)
	return keyGroup{"Moving", []binding{
		{"j down", "", "Down", by(1), nil},
		{"k up", "", "Up", by(-1), nil},
		{"pgdown space ctrl+d ctrl+f", "", "A page down", by(page), nil},
		{"pgup ctrl+u ctrl+b", "", "A page up", by(-page), nil},
		{"g home", "", "To the start", by(-far), nil},
		{"G end", "", "To the end", by(far), nil},
	}}
}

func anywhereKeys(s *screen) keyGroup {
	return keyGroup{"Anywhere", []binding{
		{"ctrl+c", "", "Quit at once; unsaved work is offered at the next start", s.keeper.interrupt, nil},
		{"ctrl+z", "", "Suspend", func() tea.Cmd { return tea.Suspend }, nil},
		{"ctrl+l", "", "Redraw", func() tea.Cmd { return tea.ClearScreen }, nil},
	}}
}

func cancelKey(s *screen) binding { return binding{"esc n q", "cancel", "Cancel", s.pop, nil} }

func bindingsIn(m mode) []binding {
	var bindings []binding
	for _, group := range m.keys() {
		bindings = append(bindings, group.bindings...)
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

func (b binding) whyNot() string {
	if b.unavailable == nil {
		return ""
	}
	return b.unavailable()
}
