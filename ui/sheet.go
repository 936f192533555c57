package ui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/export"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
	"example.com/settle/ui/internal/tree"
	"example.com/settle/ui/internal/values"
)

// sheet is the part of a finding's details that takes time to work out.
type sheet struct {
	key     sheetKey
	values  []text.Para
	options []option
}

// sheetKey is all that a sheet depends on.
type sheetKey struct {
	workspace       *export.Workspace
	item            *board.Item
	decision, stale *model.Decision
	disputed        int
}

// option is a choice with its edit.
type option struct {
	export.Choice
	preview export.Preview
	edit    []text.Para // the preview's lines
	earlier string      // "stale" or "disputed", for a decision that someone made before
}

// needsValue reports whether the option still waits for a value to be typed.
func (o option) needsValue() bool {
	return o.Decision.Method == model.SetValue && o.Decision.Value.Kind() == model.Absent
}

func (o option) warned() bool { return o.Warning != "" && !o.needsValue() }

// detail is the state of the detail pane.
type detail struct {
	sheet     *sheet
	preparing bool
	pane      *text.Pane // nil when it must be laid out again
	paneKey   paneKey
}

// paneKey is what the pane was laid out for.
type paneKey struct {
	sheetKey
	node       *tree.Node
	sheet      *sheet
	notes      int
	titled     bool // the title is not in a rule above the pane
	menuCursor int  // -1 outside the menu
}

func (s *screen) sheetKey() sheetKey {
	key := sheetKey{workspace: s.workspace, item: s.board.Current()}
	if key.item != nil && key.item.Finding != nil {
		f := key.item.Finding
		key.decision, key.stale, key.disputed = f.Decision, f.Stale, len(f.Disputed)
	}
	return key
}

// sheetIfReady returns the current finding's sheet, or nil if it is yet to be worked out.
func (s *screen) sheetIfReady() *sheet {
	if sheet := s.detail.sheet; sheet != nil && sheet.key == s.sheetKey() {
		return sheet
	}
	return nil
}

// sheet returns the current finding's sheet, for a key that cannot wait for prepare.
func (s *screen) sheet() *sheet {
	if s.sheetIfReady() == nil {
		s.detail.sheet = newSheet(s.sheetKey(), s.board.Current().Finding.Disputed, s.liveName())
	}
	return s.detail.sheet
}

const preparingLarge = "The values are large. Their differences and edits are being worked out."

// awaitsLargeSheet reports whether the current finding's sheet is yet to be worked out, and would
// hold up the screen if a key asked for it.
func (s *screen) awaitsLargeSheet() bool {
	item := s.board.Current()
	if item == nil || item.Finding == nil || s.sheetIfReady() != nil {
		return false
	}
	room := 64 << 10
	return slices.ContainsFunc(item.Finding.Properties, func(p model.Property) bool {
		return !fits(p.Live, &room) || !fits(p.Planned, &room)
	})
}

// fits takes about the size of v as code from room, and reports whether that was enough.
func fits(v model.Value, room *int) bool {
	const perMember = 32
	*room -= len(v.Text()) + perMember
	return *room >= 0 && !slices.ContainsFunc(v.Fields(), func(f model.Field) bool { return !fits(f.Value, room) })
}

// prepare works out the current finding's sheet in the background, one at a time, so that moving
// through the list never waits for a large value or program.
func (s *screen) prepare() tea.Cmd {
	key := s.sheetKey()
	if s.home != modeFindings || s.detail.preparing || key.item == nil || key.item.Finding == nil || s.sheetIfReady() != nil {
		return nil
	}
	s.detail.preparing = true
	disputed, liveName := key.item.Finding.Disputed, s.liveName()
	return s.command(func() done {
		prepared := newSheet(key, disputed, liveName)
		return func() tea.Cmd {
			if s.detail.preparing = false; s.sheetIfReady() == nil {
				s.detail.sheet = prepared
			}
			return nil
		}
	})
}

// liveName says where the old values were read.
func (s *screen) liveName() string {
	if s.session.StateOnly {
		return "state"
	}
	return "live"
}

// newSheet reads none of the finding's marks, which may change while it runs.
func newSheet(key sheetKey, disputed []model.Decision, liveName string) *sheet {
	resource, finding := key.item.Resource, key.item.Finding
	sh := &sheet{key: key, values: valueParas(finding, liveName)}
	addEarlier := func(decision model.Decision, why string) {
		o := sh.newOption(key.workspace.Weigh(resource, finding, decision))
		o.earlier = why
		sh.options = append(sh.options, o)
	}
	for _, decision := range disputed {
		addEarlier(decision, "disputed")
	}
	if key.stale != nil {
		addEarlier(*key.stale, "stale")
	}
	choices := key.workspace.Choices(resource, finding)
	slices.SortStableFunc(choices, func(a, b export.Choice) int { return standing(a) - standing(b) })
	for _, choice := range choices {
		sh.options = append(sh.options, sh.newOption(choice))
	}
	if key.decision != nil && key.decision.Method == model.SetValue {
		sh.setTyped(key.decision.Value)
	}
	return sh
}

// standing puts the suggestion first and what cannot be done last.
func standing(c export.Choice) int {
	switch {
	case c.Suggested:
		return 0
	case c.Unavailable == "":
		return 1
	default:
		return 2
	}
}

func (sh *sheet) newOption(choice export.Choice) option {
	o := option{Choice: choice}
	if choice.Unavailable == "" && !o.needsValue() {
		o.preview = sh.key.workspace.Preview(sh.key.item.Resource, sh.key.item.Finding, choice.Decision)
		o.edit = text.Edit(text.Space(keyWidth), o.preview.Language, dedent(o.preview.Lines))
	}
	return o
}

// dedent takes the indentation that all lines share out from behind their signs.
func dedent(lines []string) []string {
	shared := far
	for _, line := range lines {
		if code := line[min(len(line), 1):]; strings.TrimSpace(code) != "" {
			shared = min(shared, len(code)-len(strings.TrimLeft(code, " \t")))
		}
	}
	dedented := make([]string, len(lines))
	for i, line := range lines {
		dedented[i] = line[:min(len(line), 1)] + line[min(len(line), 1+shared):]
	}
	return dedented
}

// setTyped offers a typed value as an option in front of the one for typing, and returns its index.
func (sh *sheet) setTyped(value model.Value) int {
	decision := model.Decision{Method: model.SetValue, Value: value}
	o := sh.newOption(sh.key.workspace.Weigh(sh.key.item.Resource, sh.key.item.Finding, decision))
	o.Label = "write " + text.Elide(value.String(), 30, 10)
	sh.options = slices.DeleteFunc(sh.options, func(o option) bool {
		return o.earlier == "" && o.Decision.Method == model.SetValue && !o.needsValue()
	})
	at := max(sh.find(option.needsValue), 0)
	sh.options = slices.Insert(sh.options, at, o)
	return at
}

func (sh *sheet) find(matches func(option) bool) int { return slices.IndexFunc(sh.options, matches) }

// lead returns the index of the option that is shown in full: the one decided, or else the one
// suggested. It is -1 if there is neither.
func (sh *sheet) lead() int {
	if decision := sh.key.decision; decision != nil {
		return sh.find(func(o option) bool { return o.earlier == "" && o.Decision.Same(*decision) })
	}
	return sh.find(func(o option) bool { return o.Suggested })
}

func valueParas(f *model.Finding, liveName string) []text.Para {
	switch f.Cause {
	case model.CausePendingOperation, model.CauseBrokenState:
		return nil // the reason says it all
	case model.CauseOldProvider, model.CauseNeverRead, model.CauseUnreadDefault:
		liveName = "state" // the cloud may well hold something else
	}
	if len(f.Properties) == 1 {
		return values.Diff(f.Properties[0], liveName)
	}
	return values.Members(f.Properties, liveName)
}
