package ui

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/internal/base/english"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
	"example.com/settle/ui/internal/tree"
)

// stateWalk is the mode in which the state's resources are read as a tree.
type stateWalk struct {
	screen *screen
	review *review
	split
	made    *tree.Tree // nil until it is first walked
	details cachedPane[nodeKey]
}

type nodeKey struct {
	node              *tree.Node
	revision, repaint int
}

func (m *stateWalk) tree() *tree.Tree {
	if m.made == nil {
		m.made = tree.New(m.review.session)
	}
	return m.made
}

func (m *stateWalk) needsEntries() string {
	return unless(!m.tree().Empty(), "There is no state to walk: pass --state FILE.")
}

func (m *stateWalk) keys() []keyGroup {
	t := m.tree()
	return []keyGroup{{"Walking the state", []binding{
		{"enter", "open", "Go to the resource's findings; without any, fold it or read it", plain(m.open), nil},
		{"t", "findings", "Go to the findings", plain(m.goToFindings), nil},
		{"left h", "", "Fold, or go to the parent", plain(func() { t.Fold(true) }), nil},
		{"right l", "", "Unfold", plain(func() { t.Fold(false) }), nil},
		{"n", "next flagged", "Next resource with findings, notes or an unfinished operation", with(m.seekFlagged, 1), nil},
		{"N", "", "Previous such resource", with(m.seekFlagged, -1), nil},
		{"c", "note", "Write a note on the resource", m.noteResource, nil},
	}}, reviewKeys(m.screen, m), m.movingKeys(m, t.Move), anywhereKeys(m.screen)}
}

// resource returns the current node's resource, or nil.
func (m *stateWalk) resource() *model.Resource {
	if node := m.tree().Current(); node != nil {
		return node.Resource
	}
	return nil
}

// goToFindings goes to the current resource's findings if it has any, and else to where the list was left.
func (m *stateWalk) goToFindings() {
	b, resource := m.review.board, m.resource()
	isOwn := func(item *board.Item) bool { return item.Finding != nil && item.Resource == resource }
	m.screen.goHome(m.screen.findings)
	if resource == nil || len(resource.Findings) == 0 {
		return
	}
	if !slices.ContainsFunc(b.Current().Items, isOwn) {
		b.Reveal(isOwn)
	}
	if m.screen.findings.resource() != resource { // a row that others share
		b.Unfold()
		b.Seek(1, isOwn)
	}
}

func (m *stateWalk) open() {
	switch node := m.tree().Current(); {
	case node == nil:
	case node.Resource != nil && len(node.Resource.Findings) > 0:
		m.goToFindings()
	case len(node.Children) > 0:
		m.tree().Fold(!node.Folded)
	default:
		m.togglePane()
	}
}

func (m *stateWalk) seekFlagged(direction int) tea.Cmd {
	if !m.tree().Seek(direction) {
		return m.screen.refuse("No listed resource is flagged.")
	}
	return nil
}

func (m *stateWalk) askFilter() tea.Cmd {
	m.reading = false
	return askFilter(m.screen, m.tree().Filter(), m.tree().SetFilter)
}

// escape leaves the details, then the search, then the state of a diff.
func (m *stateWalk) escape() {
	switch {
	case m.reading:
		m.reading = false
	case m.tree().Filter() != "":
		m.tree().SetFilter("")
	default:
		m.screen.goHome(m.screen.start())
	}
}

func (m *stateWalk) noteResource() tea.Cmd { return askResourceNote(m.screen, m.resource()) }

func (m *stateWalk) view(width, height int) (rows []text.Line, hint text.Line) {
	if length, _ := m.length(); length == 0 {
		return indent(text.Wrap(append([]text.Para{blank}, prose("Nothing matches "+m.tree().Filter()+". Esc clears the search.")...), width-2)), nil
	}
	return m.draw(m, width, height)
}

func (m *stateWalk) length() (rows, cursor int) {
	nodes, cursor := m.tree().Rows()
	return len(nodes), cursor
}

func (m *stateWalk) title() text.Line {
	node := m.tree().Current()
	if node.Resource == nil {
		return text.Strong.Of(addressName(node.Address))
	}
	return text.Strong.Of(board.ResourceName(node.Resource))
}

func (m *stateWalk) pane() *text.Pane {
	node := m.tree().Current()
	return m.details.get(nodeKey{node, m.review.revision, m.review.repaint}, func() []text.Section {
		if node == nil {
			return nil
		}
		return m.sections(node)
	})
}

func (m *stateWalk) rows(from, to, width int) []text.Line {
	nodes, _ := m.tree().Rows()
	return mapped(nodes[from:to], func(node *tree.Node) text.Line {
		return text.Join(text.Space(cursorWidth), nodeCells(node, width-cursorWidth))
	})
}

func nodeCells(node *tree.Node, width int) text.Line {
	sign := "  "
	switch {
	case node.Folded:
		sign = "▸ "
	case len(node.Children) > 0:
		sign = "▾ "
	}
	lead := text.Join(text.Space(min(2*node.Depth, width/3)), text.Muted.Of(sign))
	flags := text.Join(text.Space(1), nodeFlags(node), text.Space(1)).Clip(width / 2)
	room := width - lead.Width() - flags.Width()
	if node.Resource == nil {
		name := node.Address
		if node.Parent != nil {
			name = strings.TrimPrefix(name, node.Parent.Address+".")
		}
		return text.Spread(text.Join(lead, text.Accent.Of(name).ClipMiddle(room)), flags, width)
	}
	name := text.Plain.Of(node.Resource.Name)
	if len(node.Resource.Notes) > 0 {
		name = text.Join(name, text.Accent.Of("*"))
	}
	name = name.ClipMiddle(room)
	return text.Spread(text.Join(lead, name, text.Muted.Of("  "+node.Resource.Type).Clip(room-name.Width())), flags, width)
}

func nodeFlags(node *tree.Node) text.Line {
	if node.Folded && node.Findings > 0 {
		return text.Caution.Of(english.Count(node.Findings, "finding"))
	}
	resource := node.Resource
	if resource == nil {
		return nil
	}
	var imported, findings text.Line
	if resource.State.ImportID != "" {
		imported = text.Muted.Of("imported")
	}
	undecided, gravest := 0, model.EffectNone
	for _, f := range resource.Findings {
		if f.Decision == nil {
			undecided++
			if f.Effect.Gravity() > gravest.Gravity() {
				gravest = f.Effect
			}
		}
	}
	if undecided > 0 {
		findings = effectRole(gravest).Of("! " + english.Count(undecided, "finding"))
	} else if len(resource.Findings) > 0 {
		findings = text.Plain.Of("decided")
	}
	return joined(text.Space(2), imported, text.Danger.Of(strings.Join(tree.Troubles(resource.State), " ")), findings)
}
