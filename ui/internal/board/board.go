// Package board holds the list of things to decide: its order, folds, filter and cursor, and the
// history of what was decided. It draws nothing.
package board

import (
	"slices"
	"strings"

	"example.com/settle/model"
)

// Board is the list of a session's warnings and findings.
type Board struct {
	session            *model.Session
	warnings, findings []*Item
	warningsAt         map[string][]*Item
	grouping           Grouping
	groups             [groupings]func() []group
	unfolded           map[fold]bool
	filter             string
	rows               []Row
	cursor             int
	history
}

// New lists a session by class, with the cursor on the gravest thing that is left to do.
func New(session *model.Session) *Board {
	b := &Board{session: session, warnings: warningsOf(session), warningsAt: map[string][]*Item{}, unfolded: map[fold]bool{}}
	for _, item := range b.warnings {
		b.warningsAt[item.Warning.Address] = append(b.warningsAt[item.Warning.Address], item)
	}
	for i, resource := range session.Resources {
		for j, finding := range resource.Findings {
			words := resource.Address + " " + resource.Type + " " + finding.Title() + " " +
				finding.Class.String() + " " + ClassName(finding.Class) + " " + EffectName(finding.Effect)
			if finding.Evidence == model.EvidenceGuess {
				words += " guess"
			}
			b.findings = append(b.findings, &Item{Resource: resource, Finding: finding, resource: i, finding: j, index: len(b.findings), words: strings.ToLower(words)})
		}
	}
	for grouping := range groupings {
		b.regroup(grouping)
	}
	go func() { // these rest only on what the diff says, so they can be ready before their key
		b.groups[ByResource]()
		b.groups[ByModule]()
	}()
	b.list()
	if row := b.Current(); row.Item() != nil && row.Item().Finding != nil && !slices.ContainsFunc(row.Items, (*Item).Waiting) {
		b.Seek(1, (*Item).Waiting)
	}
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

// Whole returns an item for one of the session's resources as a whole.
func (b *Board) Whole(resource *model.Resource) *Item {
	return &Item{Resource: resource, resource: slices.Index(b.session.Resources, resource)}
}

// Rows returns what is listed, and the index of the cursor's row.
func (b *Board) Rows() (rows []Row, cursor int) { return b.rows, b.cursor }

// HeadingOf returns the index of the heading that a row lies under, or is.
func (b *Board) HeadingOf(row int) int { return b.rows[row].heading }

// Current returns the row under the cursor. It has no items if nothing is listed.
func (b *Board) Current() Row {
	if len(b.rows) == 0 {
		return Row{}
	}
	return b.rows[b.cursor]
}

// Listed returns the findings that pass the filter and keep, folded or not.
func (b *Board) Listed(keep func(*Item) bool) []*Item {
	var items []*Item
	for _, row := range b.rows {
		for _, item := range row.Items {
			if !row.Unfolded && item.Finding != nil && keep(item) {
				items = append(items, item)
			}
		}
	}
	return items
}

// Move moves the cursor by a number of rows, past any heading.
func (b *Board) Move(rows int) {
	if len(b.rows) == 0 {
		return
	}
	b.cursor = min(max(b.cursor+rows, 1), len(b.rows)-1)
	switch onHeading := b.rows[b.cursor].Kind == Heading; {
	case onHeading && rows < 0:
		b.cursor--
	case onHeading:
		b.cursor++
	}
}

// Seek moves to the next row with an item that matches, in direction 1 or -1 and round the ends. It
// reports false if there is none.
func (b *Board) Seek(direction int, matches func(*Item) bool) bool {
	count := len(b.rows)
	for step := 1; step <= count; step++ {
		i := (b.cursor + direction*step + count) % count
		if b.rows[i].holds(matches) {
			b.cursor = i
			return true
		}
	}
	return false
}

// Reveal moves to the first row with an item that matches, dropping the filter if that hides it.
func (b *Board) Reveal(matches func(*Item) bool) {
	if !b.first(matches) && b.filter != "" {
		b.SetFilter("")
		b.first(matches)
	}
}

func (b *Board) first(matches func(*Item) bool) bool {
	i := slices.IndexFunc(b.rows, func(row Row) bool { return row.holds(matches) })
	if i >= 0 {
		b.cursor = i
	}
	return i >= 0
}

// Filter returns the filter's text.
func (b *Board) Filter() string { return b.filter }

// SetFilter lists only the items that match every word of filter. An item that stops matching
// because it was decided stays listed until the list is next made.
func (b *Board) SetFilter(filter string) {
	b.filter = filter
	b.list()
}

// Learn takes in what trying the edits has shown, and which of them are one change, both in the
// order of Findings. Findings that were once seen to share an edit stay one row, so that deciding
// them does not move the list. It calls changed for each finding that may now be shown otherwise.
func (b *Board) Learn(edits []Edit, changes []int, changed func(*Item)) {
	merged, placed := false, false
	first := map[int]int{}
	for i, item := range b.findings {
		if d := item.Finding.Decision; d == nil || edits[i].IsOf(*d) { // or else it was decided meanwhile
			old, progress := item.Edit, item.Progress()
			if item.Edit = edits[i]; old.File != "" {
				item.Edit.File = old.File
			} else if item.Edit.File != "" {
				placed = true
			}
			if item.Progress() != progress || item.Edit.ByHand != old.ByHand || item.Edit.Ended != old.Ended {
				changed(item)
			}
		}
		if changes[i] == 0 || item.change != 0 {
			continue
		}
		if j, ok := first[changes[i]]; ok {
			item.change, b.findings[j].change, merged = j+1, j+1, true
		} else {
			first[changes[i]] = i
		}
	}
	if placed {
		b.regroup(ByFile)
	}
	if merged || placed && b.grouping == ByFile {
		b.list()
	}
}

// FindingsOf returns the findings of one resource.
func (b *Board) FindingsOf(resource *model.Resource) []*Item {
	if i := slices.IndexFunc(b.findings, func(item *Item) bool { return item.Resource == resource }); i >= 0 {
		return b.Siblings(b.findings[i])
	}
	return nil
}

// Siblings returns a finding with all others of its resource.
func (b *Board) Siblings(item *Item) []*Item {
	return b.findings[item.index-item.finding:][:len(item.Resource.Findings)]
}
