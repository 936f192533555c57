package ui

import (
	"cmp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
	"example.com/settle/ui/internal/tree"
	"example.com/settle/ui/internal/values"
)

// walk returns the tree of the state's resources.
func (s *screen) walk() *tree.Tree {
	if s.tree == nil {
		s.tree = tree.New(s.session)
	}
	return s.tree
}

func (s *screen) goToState() tea.Cmd {
	s.goHome(modeState)
	switch item := s.board.Current(); {
	case item == nil || item.Resource == nil:
	case item.Resource.State == nil:
		return s.refuse(shortName(item.Resource) + " has no state entry yet.")
	default:
		s.walk().Reveal(item.Resource.Address)
	}
	return nil
}

// goToFindings goes to the current resource's findings if it has any, and else to where the list was left.
func (s *screen) goToFindings() tea.Cmd {
	node, item := s.walk().Current(), s.board.Current()
	s.goHome(modeFindings)
	if hasFindings(node) && (item == nil || item.Resource != node.Resource) {
		s.board.Reveal(func(item *board.Item) bool { return item.Finding != nil && item.Resource == node.Resource })
	}
	return nil
}

func hasFindings(node *tree.Node) bool {
	return node != nil && node.Resource != nil && len(node.Resource.Findings) > 0
}

func (s *screen) openNode() tea.Cmd {
	switch node := s.walk().Current(); {
	case node == nil:
		return nil
	case hasFindings(node):
		return s.goToFindings()
	case len(node.Children) > 0:
		return s.fold(!node.Folded)
	default:
		return s.togglePane()
	}
}

func (s *screen) fold(folded bool) tea.Cmd {
	s.walk().Fold(folded)
	return nil
}

func (s *screen) seekFlagged(direction int) tea.Cmd {
	if !s.walk().Seek(direction) {
		return s.refuse("No listed resource has findings.")
	}
	return nil
}

func (s *screen) treeRows(width, height int) []text.Line {
	nodes, cursor := s.walk().Rows()
	s.top = text.Follow(s.top, cursor, len(nodes), height)
	var rows []text.Line
	for i := s.top; i < min(s.top+height, len(nodes)); i++ {
		rows = append(rows, s.listRow(nodeCells(nodes[i], width-cursorWidth), i == cursor, width))
	}
	return rows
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
	flag := nodeFlag(node)
	room := width - lead.Width() - flag.Width()
	if node.Resource == nil {
		name := node.Address
		if node.Parent != nil {
			name = strings.TrimPrefix(name, node.Parent.Address+".")
		}
		return text.Spread(text.Join(lead, text.Accent.Of(name).ClipMiddle(room)), flag, width)
	}
	name := text.Plain.Of(node.Resource.Name).ClipMiddle(room)
	return text.Spread(text.Join(lead, name, text.Muted.Of("  "+node.Resource.Type).Clip(room-name.Width())), flag, width)
}

func nodeFlag(node *tree.Node) text.Line {
	if node.Folded && node.Findings > 0 {
		return text.Caution.Of(" " + text.Count(node.Findings, "finding") + " ")
	}
	if !hasFindings(node) {
		return nil
	}
	undecided, gravest := 0, model.EffectNone
	for _, f := range node.Resource.Findings {
		if f.Decision == nil {
			undecided++
			if f.Effect.Gravity() > gravest.Gravity() {
				gravest = f.Effect
			}
		}
	}
	if undecided == 0 {
		return text.Good.Of(" ✓ decided ")
	}
	return cmp.Or(effectRole(gravest), text.Accent).Of(" ! " + text.Count(undecided, "finding") + " ")
}

func (s *screen) nodeSections(node *tree.Node) []text.Section {
	if node.Resource == nil {
		holds := text.Muted.Sprintf("Holds %s, with %s in all.", text.Count(len(node.Children), "item"), text.Count(node.Findings, "finding"))
		return []text.Section{section(rankVital, para(holds))}
	}
	state := node.Resource.State
	sections := []text.Section{tapered(rankNeeded, 4, rankDetail, entryParas(node.Resource)...)}
	list := func(rank int, heading string, paras []text.Para) {
		if len(paras) > 0 {
			paras = slices.Insert(paras, 0, para(text.Accent.Of(heading)))
			sections = append(sections, section(rankSpace, blank), tapered(rank, 4, rankDetail, paras...))
		}
	}
	list(rankNeeded, "Findings (enter opens them)", s.flagParas(node.Resource))
	list(rankReason, "Dependents", addressParas(s.walk().Dependents(node)))
	list(rankChoices, "Depends on", addressParas(state.Dependencies))
	if state.Inputs.Kind() == model.Absent {
		list(rankConsequence, "Attributes", values.Show(state.Outputs))
		return sections
	}
	list(rankConsequence, "Inputs", values.Show(state.Inputs))
	list(rankConsequence, "Outputs", values.Show(state.Outputs))
	return sections
}

func entryParas(resource *model.Resource) []text.Para {
	state := resource.State
	var paras []text.Para
	add := func(name, value string) {
		if value != "" {
			paras = append(paras, text.Para{Lead: text.Muted.Of(name).Fit(len("protected ")), Body: text.Plain.Of(text.Shorten(value))})
		}
	}
	add("type", resource.Type)
	add("id", state.ID)
	add("provider", strings.TrimSpace(providerName(state.Provider)+" "+state.ProviderVersion))
	if state.Protected {
		add("protected", "yes")
	}
	return paras
}

// providerName shortens a reference to a Pulumi provider to its package and name.
func providerName(reference string) string {
	_, rest, ok := strings.Cut(reference, "pulumi:providers:")
	if parts := strings.Split(rest, "::"); ok && len(parts) > 1 {
		return parts[0] + " (" + parts[1] + ")"
	}
	return reference
}

func (s *screen) flagParas(resource *model.Resource) []text.Para {
	var paras []text.Para
	for _, warning := range s.board.WarningsAbout(resource) {
		paras = append(paras, text.Danger.Paras(text.Danger.Of("! "), text.Shorten(warning.Warning.Message))...)
	}
	for _, f := range resource.Findings {
		paras = append(paras, text.Para{Lead: effectTag(f).Fit(effectWidth), Body: text.Join(text.Plain.Of(f.Title()+"  "), decisionTag(f))})
	}
	return paras
}

func addressParas(addresses []string) []text.Para {
	paras := make([]text.Para, len(addresses))
	for i, address := range addresses {
		if parts := strings.SplitN(address, "::", 4); len(parts) == 4 && strings.HasPrefix(address, "urn:") {
			address = parts[3] + " (" + parts[2][strings.LastIndexByte(parts[2], '$')+1:] + ")"
		}
		paras[i] = para(text.Plain.Of(address))
	}
	return paras
}
