// Package board holds the list of things to decide: its order, filter and cursor, and the history
// of what was decided. It draws nothing.
package board

import (
	"slices"
	"strings"

	"example.com/settle/model"
)

// Item is a finding with its resource, or a warning.
type Item struct {
	Resource *model.Resource // nil for a warning about none
	Finding  *model.Finding  // nil for a warning
	Warning  *model.Warning
	Index    int    // of the finding, in the session's order
	words    string // what the filter searches, in lower case
}

// Effect returns the effect of the finding or warning.
func (i *Item) Effect() model.Effect {
	if i.Finding == nil {
		return i.Warning.Effect
	}
	return i.Finding.Effect
}

// Undecided reports whether i is a finding that has no decision.
func (i *Item) Undecided() bool { return i.Finding != nil && i.Finding.Decision == nil }

// Row is an item, or the heading of a group.
type Row struct {
	Item    *Item // nil for a heading
	Heading string
	Count   int // of the items listed under the heading
	group   int // the index of the heading's row
}

// Board is the list of a session's warnings and findings.
type Board struct {
	warnings, findings []*Item
	warningsAt         map[string][]*Item
	classes, resources []group // the two ways to group
	byResource         bool
	filter             string
	rows               []Row
	cursor             int
	history
}

// New lists a session, grouped by class.
func New(session *model.Session) *Board {
	b := &Board{warnings: warningsOf(session), warningsAt: map[string][]*Item{}}
	for _, item := range b.warnings {
		b.warningsAt[item.Warning.Address] = append(b.warningsAt[item.Warning.Address], item)
	}
	for resource, finding := range session.Findings() {
		words := resource.Address + " " + resource.Type + " " + finding.Title() + " " +
			string(finding.Class) + " " + ClassName(finding.Class) + " " + EffectName(finding.Effect)
		if finding.Evidence == model.EvidenceGuess {
			words += " guess"
		}
		b.findings = append(b.findings, &Item{Resource: resource, Finding: finding, Index: len(b.findings), words: strings.ToLower(words)})
		if finding.Decision != nil {
			b.decided++
		}
	}
	b.classes, b.resources = b.ordered(b.classGroups()), b.ordered(b.resourceGroups())
	b.SetFilter("")
	return b
}

// Warnings returns all warnings, gravest first, whatever the filter.
func (b *Board) Warnings() []*Item { return b.warnings }

// WarningsAbout returns the warnings about one resource.
func (b *Board) WarningsAbout(resource *model.Resource) []*Item {
	return b.warningsAt[resource.Address]
}

// Findings returns all findings in the session's order, whatever the filter.
func (b *Board) Findings() []*Item { return b.findings }

// Rows returns what is listed, and the index of the cursor's row.
func (b *Board) Rows() (rows []Row, cursor int) { return b.rows, b.cursor }

// HeadingOf returns the index of the heading that a row lies under, or is.
func (b *Board) HeadingOf(row int) int { return b.rows[row].group }

// Current returns the item under the cursor, or nil if nothing is listed.
func (b *Board) Current() *Item {
	if len(b.rows) == 0 {
		return nil
	}
	return b.rows[b.cursor].Item
}

// Listed returns the findings that pass the filter and keep.
func (b *Board) Listed(keep func(*Item) bool) []*Item {
	var items []*Item
	for _, row := range b.rows {
		if row.Item != nil && row.Item.Finding != nil && keep(row.Item) {
			items = append(items, row.Item)
		}
	}
	return items
}

// Move moves the cursor by a number of rows, to an item.
func (b *Board) Move(rows int) {
	if len(b.rows) == 0 {
		return
	}
	b.cursor = min(max(b.cursor+rows, 1), len(b.rows)-1)
	switch onHeading := b.rows[b.cursor].Item == nil; {
	case onHeading && rows < 0:
		b.cursor--
	case onHeading:
		b.cursor++
	}
}

// Seek moves to the next listed item that matches, in direction 1 or -1 and round the ends. It
// reports false if none does.
func (b *Board) Seek(direction int, matches func(*Item) bool) bool {
	count := len(b.rows)
	for step := 1; step <= count; step++ {
		i := (b.cursor + direction*step + count) % count
		if item := b.rows[i].Item; item != nil && matches(item) {
			b.cursor = i
			return true
		}
	}
	return false
}

// Reveal moves to the first item that matches, dropping the filter if that hides it.
func (b *Board) Reveal(matches func(*Item) bool) {
	if !b.first(matches) && b.filter != "" {
		b.SetFilter("")
		b.first(matches)
	}
}

func (b *Board) first(matches func(*Item) bool) bool {
	i := slices.IndexFunc(b.rows, func(row Row) bool { return row.Item != nil && matches(row.Item) })
	if i >= 0 {
		b.cursor = i
	}
	return i >= 0
}

// Filter returns the filter's text.
func (b *Board) Filter() string { return b.filter }

// SetFilter lists only the items that match every word of filter. An item that stops matching
// because it was decided stays listed until the filter is next set.
func (b *Board) SetFilter(filter string) {
	current, terms := b.Current(), parseFilter(filter)
	b.filter, b.rows, b.cursor = filter, b.rows[:0], 1
	for _, group := range b.groups() {
		heading := len(b.rows)
		b.rows = append(b.rows, Row{Heading: group.heading, group: heading})
		for _, item := range group.items {
			if !terms.match(item) {
				continue
			}
			if item == current {
				b.cursor = len(b.rows)
			}
			b.rows = append(b.rows, Row{Item: item, group: heading})
		}
		if b.rows[heading].Count = len(b.rows) - heading - 1; b.rows[heading].Count == 0 {
			b.rows = b.rows[:heading]
		}
	}
}
