// Package draft turns changes to syntax nodes into edited files. All changes to one node are spelled
// together, so the cost grows in step with their number.
package draft

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Kind is how a change meets its goal.
type Kind uint8

// The kinds of change.
const (
	Rearrange Kind = iota // drop, insert or add the member at the goal's first step
	Rewrite               // write the node anew
	Override              // lay the member at the goal's first step over the map that the node gives
)

// Change meets a goal, whose path starts at Node.
type Change struct {
	Kind Kind
	Node *syntax.Node
	Goal reconcile.Goal
	// Base returns what the node gives at a path now. It may be nil if that is nothing.
	Base func(model.Path) model.Value
	// When limits the change to the instances for which it holds.
	When  syntax.Condition
	Like  *syntax.Node   // as in syntax.Written
	Moved *syntax.Member // as in syntax.Addition

	// For is the edit that asks for the change, and Arrives the path of the goal in its resource.
	For     *edit.Edit
	Arrives model.Path
}

// Slot is what a change alters. Changes with one slot are the same change, or cannot both be made.
type Slot struct {
	node       *syntax.Node
	kind       Kind
	when, path string
}

// Slot returns what the change alters.
func (c Change) Slot() Slot {
	slot := Slot{node: c.Node, kind: c.Kind}
	if c.When.Subject != "" {
		slot.when = c.When.Subject + c.When.Key.String()
	}
	for _, step := range c.Goal.Path {
		if step.Kind != model.IndexStep {
			step.Kind = model.KeyStep
		}
		slot.path += model.Path{step}.String()
	}
	if c.Goal.Op == reconcile.Insert {
		slot.path += c.Goal.Value.String()
	}
	return slot
}

// ErrShared is the fault of changes that want one place in different ways.
var ErrShared = errors.New("two changes want one place")

// File is a file with changes made.
type File struct {
	Before, After *source.File
	// Splices lead from one to the other, in the order of the text.
	Splices []source.Splice
}

// piece is a splice and the changes that it serves.
type piece struct {
	source.Splice
	changes []int
}

type composer struct {
	changes []Change
	pieces  map[*source.File][]piece
	faults  map[int]error
}

// Compose makes the changes. If some cannot be spelled, or cannot be made together, it returns their
// faults by index and no files.
func Compose(changes []Change) ([]File, map[int]error) {
	c := composer{slices.Clone(changes), map[*source.File][]piece{}, map[int]error{}}
	type group struct {
		node *syntax.Node
		kind Kind
	}
	groups, indexes := grouped(c.distinct(), func(i int) group { return group{changes[i].Node, changes[i].Kind} })
	// Where two nodes end at one byte, what is added to the inner one goes first.
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(a.node.End-a.node.Start, b.node.End-b.node.Start) })
	for _, g := range groups {
		c.spell(g.node, g.kind, indexes[g])
	}
	var files []File
	for file, pieces := range c.pieces {
		splices := c.order(pieces)
		for i, splice := range splices {
			splices[i].Text = strings.ReplaceAll(strings.ReplaceAll(splice.Text, "\r\n", "\n"), "\n", file.Newline())
		}
		if text, err := source.Apply(file.Bytes, splices); err != nil && len(c.faults) == 0 {
			c.fail(pieces[0].changes, err)
		} else if len(c.faults) == 0 {
			files = append(files, File{file, source.NewFile(file.Path, text), splices})
		}
	}
	if len(c.faults) > 0 {
		return nil, c.spread()
	}
	slices.SortFunc(files, func(a, b File) int { return cmp.Compare(a.Before.Path, b.Before.Path) })
	return files, nil
}

// grouped returns the keys of items in the order of their first use, and the items of each.
func grouped[K comparable](items []int, key func(int) K) (keys []K, groups map[K][]int) {
	groups = map[K][]int{}
	for _, i := range items {
		k := key(i)
		if groups[k] == nil {
			keys = append(keys, k)
		}
		groups[k] = append(groups[k], i)
	}
	return keys, groups
}

// distinct returns the first change of each slot on which all agree. It takes in the other parts that its resource needs there.
func (c *composer) distinct() (firsts []int) {
	seen := map[Slot]int{}
	for i, change := range c.changes {
		slot := change.Slot()
		first, ok := seen[slot]
		switch other := c.changes[first]; {
		case !ok, change.Goal.Op == reconcile.Insert && change.For == other.For && change.For.Op == edit.Set:
			seen[slot], firsts = i, append(firsts, i)
		case other.Like != nil && other.Like == change.Like:
		case other.Goal.Op != change.Goal.Op || !reconcile.Same(other.Goal.Value, change.Goal.Value):
			if joined, ok := other.Goal.Join(change.Goal); ok && other.For.Resource == change.For.Resource {
				c.changes[first].Goal = joined
			} else {
				c.faults[first] = ErrShared
			}
		}
	}
	return firsts
}

// spread gives each fault to all the changes of its slot.
func (c *composer) spread() map[int]error {
	bySlot := map[Slot]error{}
	for i, fault := range c.faults {
		bySlot[c.changes[i].Slot()] = fault
	}
	for i, change := range c.changes {
		if fault := bySlot[change.Slot()]; fault != nil {
			c.faults[i] = fault
		}
	}
	return c.faults
}

func (c *composer) fail(changes []int, fault error) {
	for _, i := range changes {
		c.faults[i] = cmp.Or(c.faults[i], fault)
	}
}

// order sorts a file's pieces, drops repeats, and fails the wider of two that overlap.
func (c *composer) order(pieces []piece) (splices []source.Splice) {
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End)) })
	var last piece
	by := map[source.Splice]int{}
	for _, p := range pieces {
		if first, repeated := by[p.Splice]; repeated && first != p.changes[0] && !c.touches(p) {
			continue
		}
		by[p.Splice] = p.changes[0]
		switch {
		case p.Start >= last.End:
			last, splices = p, append(splices, p.Splice)
		case p.End-p.Start > last.End-last.Start:
			c.fail(c.over(p, last), ErrShared)
		default:
			c.fail(c.over(last, p), ErrShared)
		}
	}
	return splices
}

// over returns those changes of a wide piece that reach another by themselves, or else all.
func (c *composer) over(wide, other piece) []int {
	reaching := slices.DeleteFunc(slices.Clone(wide.changes), func(i int) bool {
		splices, _ := c.print(c.changes[i].Node, c.changes[i].Kind, []int{i}) // it has been printed with the others
		return !slices.ContainsFunc(splices, func(s source.Splice) bool { return s.Start < other.End && other.Start < s.End })
	})
	if len(reaching) == 0 {
		return wide.changes
	}
	return reaching
}

// touches reports whether a piece is at its own node, and so not one that several nodes may need.
func (c *composer) touches(p piece) bool {
	change := c.changes[p.changes[0]]
	return change.Node.Start <= p.End && p.Start <= change.Node.End
}
