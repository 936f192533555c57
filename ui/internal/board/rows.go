package board

import (
	"slices"

	"example.com/settle/model"
)

// Kind says what a row stands for.
type Kind uint8

// The kinds of row.
const (
	Heading   Kind = iota
	Single         // one finding or warning
	Member         // one finding of the unfolded row above it
	OneEdit        // findings that one edit settles
	StateOnly      // a group's findings that change only the state
)

// Row is a line of the list.
type Row struct {
	Kind     Kind
	Items    []*Item // none for a heading
	Unfolded bool    // each of its items has a row under it
	Title    string  // of a heading
	Count    int     // of the items under a heading
	heading  int     // the index of the heading's row
}

// Item returns the row's first item, or nil.
func (r Row) Item() *Item {
	if len(r.Items) == 0 {
		return nil
	}
	return r.Items[0]
}

// Folds reports whether the row stands for several findings.
func (r Row) Folds() bool { return r.Kind == OneEdit || r.Kind == StateOnly }

func (r Row) holds(matches func(*Item) bool) bool {
	return !r.Unfolded && slices.ContainsFunc(r.Items, matches)
}

// fold identifies a row of several findings, however the list is made anew.
type fold struct {
	grouping Grouping
	group    string
	change   int // 0 for those that change only the state
}

func (b *Board) foldAt(i int) fold {
	f := fold{grouping: b.grouping, group: b.rows[b.rows[i].heading].Title}
	if b.rows[i].Kind == OneEdit {
		f.change = b.rows[i].Items[0].change
	}
	return f
}

// Unfold lists each finding of the current row by itself.
func (b *Board) Unfold() {
	if row := b.Current(); row.Folds() && !row.Unfolded {
		b.unfolded[b.foldAt(b.cursor)] = true
		b.list()
	}
}

// Fold undoes Unfold, from the row itself or from one of its findings.
func (b *Board) Fold() {
	for b.Current().Kind == Member {
		b.cursor--
	}
	if b.Current().Unfolded {
		delete(b.unfolded, b.foldAt(b.cursor))
		b.list()
	}
}

// list makes the rows anew. The cursor stays with its finding, which is not folded away from under it.
func (b *Board) list() {
	was, terms := b.Current(), parseFilter(b.filter)
	b.rows, b.cursor = b.rows[:0], 1
	for _, g := range b.groups[b.grouping]() {
		b.listGroup(g, terms, was)
	}
	if was.Item() == nil {
		return
	}
	for i, row := range b.rows {
		if (was.Folds() || !row.Unfolded) && slices.Contains(row.Items, was.Item()) {
			b.cursor = i
			return
		}
	}
}

func (b *Board) listGroup(g group, terms terms, was Row) {
	heading, count := len(b.rows), 0
	b.rows = append(b.rows, Row{Title: g.title, heading: heading})
	add := func(kind Kind, items []*Item) {
		if len(items) == 1 {
			kind = Single
		}
		b.rows = append(b.rows, Row{Kind: kind, Items: items, heading: heading})
		if kind == Single {
			return
		}
		at := len(b.rows) - 1
		if kind == StateOnly && !was.Folds() && slices.Contains(items, was.Item()) {
			b.unfolded[b.foldAt(at)] = true
		}
		if b.rows[at].Unfolded = b.unfolded[b.foldAt(at)]; b.rows[at].Unfolded {
			for i := range items {
				b.rows = append(b.rows, Row{Kind: Member, Items: items[i : i+1], heading: heading})
			}
		}
	}
	var harmless []*Item
	shared := sharedEdits(g.items, terms)
	for i, item := range g.items {
		if !terms.match(item) {
			continue
		}
		count++
		switch {
		case item.sharesEdit():
			if items := shared[item.change]; items[0] == item {
				add(OneEdit, items)
			}
		case len(terms) == 0 && item.Finding != nil && item.Effect() == model.EffectNone && !item.Contested():
			harmless = append(harmless, item)
		default:
			add(Single, g.items[i:i+1])
		}
	}
	if len(harmless) > 0 {
		add(StateOnly, harmless)
	}
	if b.rows[heading].Count = count; count == 0 {
		b.rows = b.rows[:heading]
	}
}

func (i *Item) sharesEdit() bool {
	return i.change != 0 && i.Effect() != model.EffectNone && !i.Contested()
}

func sharedEdits(items []*Item, terms terms) (shared map[int][]*Item) {
	for _, item := range items {
		if item.sharesEdit() && terms.match(item) {
			if shared == nil {
				shared = map[int][]*Item{}
			}
			shared[item.change] = append(shared[item.change], item)
		}
	}
	return shared
}
