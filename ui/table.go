package ui

import (
	"slices"
	"strconv"
	"strings"

	"example.com/settle/internal/base/english"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
	"example.com/settle/ui/internal/values"
)

// The fixed columns of a finding's row, each with the space that follows it.
const (
	statusWidth   = len("state only? ")
	verifiedWidth = len("still ")
)

// table draws the rows of the list: whose it is, the property, live against planned, and its status.
type table struct {
	review *review
	names  map[*model.Resource]string
	briefs map[*board.Item]values.Brief
	// folds holds the cells of state-only rows, which may stand for very many findings, as of foldsAt.
	folds   map[foldKey][2]text.Line
	foldsAt int
}

type foldKey struct {
	rowKey
	unfolded bool
}

func newTable(r *review) table {
	return table{review: r, names: shortNames(r.session), briefs: map[*board.Item]values.Brief{}, folds: map[foldKey][2]text.Line{}}
}

// columns holds the cells of the visible rows that have them, and the widths that they share.
type columns struct {
	rows          []int
	names, titles []text.Line
	name, title   int
}

func (t *table) draw(from, to, width int) []text.Line {
	all, cursor := t.review.board.Rows()
	rows := slices.Clone(all[from:to])
	if len(rows) > 1 && from != cursor && rows[1].Kind != board.Heading { // the group's heading stays while its rows scroll
		rows[0] = all[t.review.board.HeadingOf(from)]
	}
	room := width - cursorWidth - 1 - statusWidth
	if t.review.verified != nil {
		room -= verifiedWidth
	}
	c := t.measure(rows, room)
	lines := make([]text.Line, len(rows))
	for i, row := range rows {
		switch {
		case row.Kind == board.Heading:
			count := text.Muted.Sprintf(" (%d)", row.Count)
			lines[i] = text.Join(text.Space(1), text.Accent.Of(row.Title).ClipMiddle(width-count.Width()-2), count)
		case row.Item().Finding == nil:
			lines[i] = text.Join(text.Space(cursorWidth), warningCells(row.Item(), width-cursorWidth))
		default:
			var cells, state text.Line
			if at := slices.Index(c.rows, i); at >= 0 {
				cells, state = text.Join(c.names[at].Fit(c.name+2), c.titles[at].Fit(c.title+2), t.change(row.Item(), room-c.name-c.title-4)), t.statusCell(row)
			} else {
				cells, state = t.foldCells(row)
			}
			lines[i] = text.Join(text.Space(cursorWidth), cells.Fit(room), text.Space(1), state).Clip(width)
		}
	}
	return lines
}

func (t *table) statusCell(row board.Row) text.Line {
	return text.Join(status(row.Items).Fit(statusWidth), t.review.outcomeOf(row.Items).tag())
}

func (t *table) foldCells(row board.Row) (cells, state text.Line) {
	if t.foldsAt != t.review.repaintFolds {
		t.foldsAt = t.review.repaintFolds
		clear(t.folds)
	}
	key := foldKey{rowKey{row.Item(), len(row.Items)}, row.Unfolded}
	if _, ok := t.folds[key]; !ok {
		t.folds[key] = [2]text.Line{stateOnlyCells(row), t.statusCell(row)}
	}
	return t.folds[key][0], t.folds[key][1]
}

// measure shares room among the names, the titles and the values. Names are as long as there is room for.
func (t *table) measure(rows []board.Row, room int) columns {
	var c columns
	var names [3][]text.Line // from the longest
	value := 0
	for i, row := range rows {
		item := row.Item()
		if item == nil || item.Finding == nil || row.Kind == board.StateOnly {
			continue
		}
		short := t.names[item.Resource]
		forms := [...]string{longName(item.Resource), shortName(item.Resource, true), short}
		for j, name := range forms {
			if t.review.board.Grouping() == board.ByResource {
				name = classWord(item.Finding)
			} else if len(name) < len(short) { // which is the shortest that no other has
				name = short
			}
			names[j] = append(names[j], nameCell(row, name))
		}
		c.rows, c.titles, value = append(c.rows, i), append(c.titles, titleCell(row)), max(value, t.change(item, room).Width())
	}
	c.title = widest(c.titles)
	room -= min(value, max(room*3/10, room-widest(names[2])-c.title-4), room/2) + 4
	for _, c.names = range names {
		if c.name = widest(c.names); c.name+c.title <= room {
			return c
		}
	}
	c.name = max(min(c.name, max(room-c.title, room*2/5)), 0)
	c.title = max(room-c.name, 0)
	c.names, c.titles = text.Apart(c.names, c.name), text.Apart(c.titles, c.title)
	return c
}

func widest(lines []text.Line) (width int) {
	for _, line := range lines {
		width = max(width, line.Width())
	}
	return width
}

func foldSign(row board.Row) text.Line {
	if row.Unfolded {
		return text.Muted.Of("▾ ")
	}
	return text.Muted.Of("▸ ")
}

func nameCell(row board.Row, name string) text.Line {
	cell := text.Muted.Of(name)
	if len(row.Item().Resource.Notes) > 0 {
		cell = text.Join(cell, text.Accent.Of("*"))
	}
	switch row.Kind {
	case board.Member:
		return text.Join(text.Space(2), cell)
	case board.OneEdit:
		return text.Join(foldSign(row), cell, text.Accent.Of(" +"+strconv.Itoa(len(row.Items)-1)))
	default:
		return cell
	}
}

func titleCell(row board.Row) text.Line {
	role := text.Plain
	if slices.ContainsFunc(row.Items, (*board.Item).Waiting) {
		role = text.Strong
	}
	f := row.Item().Finding
	if len(f.Properties) > 1 { // the others stand where the values would
		return text.Join(role.Of(f.Properties[0].Path.String()), noteSign(row))
	}
	return text.Join(role.Of(shortTitle(f)), noteSign(row))
}

func noteSign(row board.Row) text.Line {
	if slices.ContainsFunc(row.Items, (*board.Item).Noted) {
		return text.Accent.Of("*")
	}
	return nil
}

// change draws a finding's live value against its planned one.
func (t *table) change(item *board.Item, width int) text.Line {
	f := item.Finding
	switch p := f.Properties[0]; {
	case f.Issue != nil:
		return text.Plain.Of(issueGist(f.Issue)).ClipMiddle(width)
	case len(f.Properties) > 1:
		others := mapped(f.Properties[1:], func(p model.Property) string { return p.Path.String() })
		return text.Join(text.Muted.Of("with "), text.Plain.Of(strings.Join(others, ", "))).Clip(width)
	case aboutWhole(f):
		return text.Plain.Of(p.Live.Text()).Clip(width)
	case p.Live.Kind() == model.Absent && p.Planned.Kind() == model.Absent:
		return text.Muted.Of("no value shown").Clip(width)
	}
	brief, ok := t.briefs[item]
	if !ok {
		brief = values.NewBrief(f.Properties[0].Live, f.Properties[0].Planned)
		t.briefs[item] = brief
	}
	return brief.Line(width)
}

func issueGist(issue *model.Issue) string {
	switch {
	case issue.From != "":
		return "from " + issue.From
	case issue.ID != "":
		return "id " + issue.ID
	case issue.Kind == model.IssueGoesAlong:
		return english.Count(len(issue.Related), "other resource")
	default:
		return ""
	}
}

func stateOnlyCells(row board.Row) text.Line {
	const named = 12
	var titles []string
	for _, item := range row.Items[:min(len(row.Items), named)] {
		if title := shortTitle(item.Finding); !row.Unfolded && !slices.Contains(titles, title) {
			titles = append(titles, title)
		}
	}
	count := text.Plain.Sprintf("%d that change only the state", len(row.Items))
	return text.Join(foldSign(row), count, noteSign(row), text.Muted.Of("  "+strings.Join(titles, ", ")))
}

func warningCells(item *board.Item, width int) text.Line {
	line := text.Danger.Of("! ")
	if item.Resource != nil {
		line = text.Join(line, text.Plain.Of(shortName(item.Resource, false)).ClipMiddle(width/3), text.Space(2))
	}
	return text.Join(line, text.Plain.Of(firstLine(item.Warning.Message))).Clip(width - 1)
}

// status says what applying would do to findings or, once they are decided, how far they are from done.
func status(items []*board.Item) text.Line {
	first, least, decided, alike := items[0].Finding, items[0], 0, true
	progress := least.Progress()
	for _, item := range items {
		if p := item.Progress(); p < progress {
			least, progress = item, p
		}
		if d := item.Finding.Decision; d != nil {
			decided++
			alike = alike && first.Decision != nil && d.Method == first.Decision.Method
		}
	}
	switch {
	case progress == board.Open && !slices.ContainsFunc(items, (*board.Item).Waiting):
		return text.Muted.Of("not needed")
	case progress == board.Open && decided > 0:
		return text.Plain.Sprintf("%d of %d", decided, len(items))
	case progress == board.Open && len(first.Disputed()) > 0:
		return text.Danger.Of("disputed")
	case progress == board.Open && first.Stale != nil:
		return text.Caution.Of("stale")
	case progress == board.Open:
		return effectTag(items)
	case progress == board.Checking:
		return text.Muted.Of("checking…")
	case progress == board.ByHand:
		return text.Caution.Of("by hand")
	case progress == board.Remains:
		effect, _ := least.Finding.Left()
		return effectRole(effect).Of("! " + decisionWord(least.Finding.Decision.Method))
	case alike:
		return text.Good.Of("✓ " + decisionWord(first.Decision.Method))
	default:
		return text.Good.Of("✓ decided")
	}
}

func decisionWord(method model.Method) string {
	switch method {
	case model.Accept:
		return "accepted"
	case model.Record:
		return "recorded"
	case model.Suppress:
		return "ignored"
	default:
		return "rewritten"
	}
}

// effectTag names the effect of findings, of which the first is the gravest.
func effectTag(items []*board.Item) text.Line {
	effect := items[0].Effect()
	name, role, unsure := board.EffectName(effect), effectRole(effect), slices.ContainsFunc(items, isGuess)
	if effect == model.EffectNone {
		call := callOf(items)
		if role, unsure = text.Muted, unsure || call == model.CallUnknown; call == model.CallRestates {
			name = "resends"
		}
	}
	if unsure {
		name += "?"
	}
	return role.Of(name)
}
