// Package tree arranges a state's resources by parent or module, with folding, search and a
// cursor. It draws nothing.
package tree

import (
	"slices"
	"strings"

	"example.com/settle/model"
)

// Node is a resource, or a module or missing parent that only holds others.
type Node struct {
	Address  string
	Resource *model.Resource // nil for a mere holder
	Parent   *Node
	Children []*Node
	Depth    int
	Folded   bool
	// Findings counts those of this node and all below it.
	Findings int
	words    string // what a search looks through, in lower case; made at the first search
}

// Tree is the resources that have a state entry.
type Tree struct {
	nodes      map[string]*Node
	roots      []*Node
	dependents map[string][]string
	versions   string
	search     string
	rows       []*Node
	cursor     int
}

// New arranges a session's state entries, all unfolded, with the cursor on the first that is flagged.
func New(session *model.Session) *Tree {
	t := &Tree{nodes: map[string]*Node{}, dependents: map[string][]string{}}
	var entries []*Node
	for _, resource := range session.Resources {
		if resource.State == nil {
			continue
		}
		node := &Node{Address: resource.Address, Resource: resource}
		t.nodes[node.Address], entries = node, append(entries, node)
		for _, dependency := range resource.State.Dependencies {
			t.dependents[dependency] = append(t.dependents[dependency], node.Address)
		}
	}
	for _, node := range entries {
		t.attach(node, node.Resource.State.Parent)
	}
	for _, root := range t.roots {
		root.measure(0)
	}
	for _, node := range entries {
		if node.Depth == 0 && node.Parent != nil { // a broken state whose parents form a ring
			t.uproot(node)
		}
	}
	t.list()
	if t.cursor = len(t.rows) - 1; !t.Seek(1) {
		t.cursor = 0
	}
	t.versions = versionsIn(entries)
	return t
}

func (t *Tree) attach(node *Node, parentAddress string) {
	if parentAddress == "" {
		t.roots = append(t.roots, node)
		return
	}
	if t.nodes[parentAddress] == nil {
		t.nodes[parentAddress] = &Node{Address: parentAddress}
		t.attach(t.nodes[parentAddress], outerModule(parentAddress))
	}
	node.Parent = t.nodes[parentAddress]
	node.Parent.Children = append(node.Parent.Children, node)
}

func outerModule(address string) string {
	a, ok := model.ParseModule(address)
	if !ok {
		return ""
	}
	return model.Address{Modules: a.Modules[:len(a.Modules)-1]}.Module()
}

func (t *Tree) uproot(node *Node) {
	node.Parent.Children = slices.DeleteFunc(node.Parent.Children, func(child *Node) bool { return child == node })
	node.Parent, t.roots = nil, append(t.roots, node)
	node.measure(0)
}

func (n *Node) measure(depth int) {
	n.Depth, n.Findings = depth, 0
	if n.Resource != nil {
		n.Findings = len(n.Resource.Findings)
	}
	for _, child := range n.Children {
		child.measure(depth + 1)
		n.Findings += child.Findings
	}
}

// Empty reports whether there is no state to walk.
func (t *Tree) Empty() bool { return len(t.nodes) == 0 }

// Dependents returns the addresses of the resources that depend on a node. A Terraform state
// names a dependency without its instance key.
func (t *Tree) Dependents(node *Node) []string {
	dependents := t.dependents[node.Address]
	if address, ok := model.ParseAddress(node.Address); ok && address.Key.Kind() != model.Absent {
		address.Key = model.Value{}
		dependents = slices.Concat(dependents, t.dependents[address.String()])
	}
	return dependents
}

// Rows returns the listed nodes, and the index of the cursor's.
func (t *Tree) Rows() (rows []*Node, cursor int) { return t.rows, t.cursor }

// Current returns the node under the cursor, or nil if nothing is listed.
func (t *Tree) Current() *Node {
	if len(t.rows) == 0 {
		return nil
	}
	return t.rows[t.cursor]
}

// Move moves the cursor by a number of rows.
func (t *Tree) Move(rows int) { t.cursor = max(min(t.cursor+rows, len(t.rows)-1), 0) }

// Seek moves to the next node that has findings, notes or troubles of its own, in direction 1 or -1 and round the ends.
func (t *Tree) Seek(direction int) bool {
	count := len(t.rows)
	for step := 1; step <= count; step++ {
		i := (t.cursor + direction*step + count) % count
		if resource := t.rows[i].Resource; resource != nil && len(resource.Findings)+len(resource.Notes)+len(Troubles(resource.State)) > 0 {
			t.cursor = i
			return true
		}
	}
	return false
}

// Reveal moves to the node at address, unfolding its parents and dropping the search.
func (t *Tree) Reveal(address string) {
	node := t.nodes[address]
	if node == nil {
		return
	}
	if !slices.Contains(t.rows, node) {
		for parent := node.Parent; parent != nil; parent = parent.Parent {
			parent.Folded = false
		}
		t.search = ""
		t.list()
	}
	t.cursor = slices.Index(t.rows, node)
}

// Fold folds or unfolds the current node. Folding one that shows no children moves to its parent.
func (t *Tree) Fold(folded bool) {
	switch node := t.Current(); {
	case node == nil:
	case len(node.Children) > 0 && node.Folded != folded && t.search == "":
		node.Folded = folded
		t.list()
	case folded && node.Parent != nil:
		t.cursor = slices.Index(t.rows, node.Parent)
	}
}

// Filter returns the text searched for.
func (t *Tree) Filter() string { return t.search }

// SetFilter lists only the resources whose address, id, options or values hold every word, under their parents.
func (t *Tree) SetFilter(search string) {
	t.search = search
	t.list()
}

func (t *Tree) list() {
	current, words := t.Current(), strings.Fields(strings.ToLower(t.search))
	t.rows = t.rows[:0]
	for _, root := range t.roots {
		t.listFrom(root, words)
	}
	if current == nil || !current.matches(words) {
		t.cursor = max(slices.IndexFunc(t.rows, func(n *Node) bool { return n.matches(words) }), 0)
		return
	}
	t.cursor = max(slices.Index(t.rows, current), 0)
}

func (t *Tree) listFrom(node *Node, words []string) {
	start := len(t.rows)
	t.rows = append(t.rows, node)
	if node.Folded && len(words) == 0 {
		return
	}
	for _, child := range node.Children {
		t.listFrom(child, words)
	}
	if len(t.rows) == start+1 && !node.matches(words) {
		t.rows = t.rows[:start]
	}
}

func (n *Node) matches(words []string) bool {
	if len(words) > 0 && n.words == "" {
		var out strings.Builder
		out.WriteString(n.Address)
		if n.Resource != nil {
			state := n.Resource.State
			out.WriteString(" " + state.ID + " " + state.ProviderVersion + " " + strings.Join(Troubles(state), " "))
			for _, fact := range Facts(state) {
				out.WriteString(" " + fact.Name + " " + strings.Join(fact.Values, " "))
			}
			writeTexts(&out, state.Inputs)
			writeTexts(&out, state.Outputs)
		}
		n.words = strings.ToLower(out.String())
	}
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(n.words, word) })
}

// writeTexts writes the names and contents of all that is set in v.
func writeTexts(out *strings.Builder, v model.Value) {
	out.WriteByte(' ')
	out.WriteString(v.Text())
	for _, field := range v.Fields() {
		if !field.Value.Empty() {
			out.WriteByte(' ')
			out.WriteString(field.Name)
			writeTexts(out, field.Value)
		}
	}
}
