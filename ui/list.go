package ui

import (
	"cmp"
	"strings"

	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

// The fixed columns of a finding's row, each with the space that follows it.
const (
	cursorWidth   = 2
	decisionWidth = len("x keep live ")
	effectWidth   = len("state only? ")
	verifiedWidth = len("still ")
)

// columns holds the widest of each thing in the list, so that rows line up wherever it is scrolled.
type columns struct {
	address, name, title int
}

func measure(b *board.Board) columns {
	const widest = 48
	var c columns
	var resource *model.Resource
	for _, item := range b.Findings() {
		if item.Resource != resource {
			resource = item.Resource
			c.address = max(c.address, min(len(longName(resource)), 2*widest))
			c.name = max(c.name, min(len(shortName(resource)), widest))
		}
		c.title = max(c.title, min(len(shortTitle(item.Finding))+1, widest))
	}
	return c
}

// wanted is the width at which nothing in a row is shortened.
func (c columns) wanted() int {
	return cursorWidth + c.address + 2 + c.title + 1 + decisionWidth + effectWidth
}

// longName is a Terraform address, or a Pulumi resource's name with the last part of its type.
func longName(resource *model.Resource) string {
	if strings.HasPrefix(resource.Address, "urn:") {
		return resource.Type[strings.LastIndexByte(resource.Type, ':')+1:] + " " + resource.Name
	}
	return resource.Address
}

// shortName leaves out the type but not the modules, in which many resources are named "this".
func shortName(resource *model.Resource) string {
	modules, ok := strings.CutSuffix(resource.Address, resource.Type+"."+resource.Name)
	if !ok {
		return cmp.Or(resource.Name, resource.Address)
	}
	return strings.ReplaceAll(modules, "module.", "") + resource.Name
}

// shortTitle leaves out what a pair's second member repeats of the first, as in "zone | …_id".
func shortTitle(f *model.Finding) string {
	if len(f.Properties) != 2 {
		return f.Title()
	}
	first := f.Properties[0].Path.String()
	if rest, ok := strings.CutPrefix(f.Properties[1].Path.String(), first); ok {
		return first + " | …" + rest
	}
	return f.Title()
}

func (s *screen) findingRows(width, height int) []text.Line {
	rows, cursor := s.board.Rows()
	s.top = text.Follow(s.top, cursor, len(rows), height)
	lines := make([]text.Line, 0, height)
	for i := s.top; i < min(s.top+height, len(rows)); i++ {
		row := rows[i]
		if i == s.top && i != cursor { // the group's heading stays while its rows scroll
			row = rows[s.board.HeadingOf(i)]
		}
		var line text.Line
		switch {
		case row.Item == nil:
			line = heading(row, width)
		case row.Item.Finding == nil:
			line = s.listRow(warningCells(row.Item, width-cursorWidth), i == cursor, width)
		default:
			line = s.listRow(s.findingCells(row.Item, width-cursorWidth), i == cursor, width)
		}
		lines = append(lines, line)
	}
	return lines
}

func heading(row board.Row, width int) text.Line {
	count := text.Muted.Sprintf(" (%d)", row.Count)
	return text.Join(text.Space(1), text.Accent.Of(row.Heading).ClipMiddle(width-count.Width()-2), count)
}

func (s *screen) listRow(cells text.Line, selected bool, width int) text.Line {
	if !selected {
		return text.Join(text.Space(cursorWidth), cells).Clip(width)
	}
	return text.Join(text.Accent.Of("> "), cells).Fit(width).Selected()
}

func warningCells(item *board.Item, width int) text.Line {
	line := text.Danger.Of("! ")
	if item.Resource != nil {
		line = text.Join(line, text.Plain.Of(shortName(item.Resource)).ClipMiddle(width/3), text.Space(2))
	}
	message, _, _ := strings.Cut(text.Shorten(item.Warning.Message), "\n")
	return text.Join(line, text.Plain.Of(message)).Clip(width - 1)
}

func (s *screen) findingCells(item *board.Item, width int) text.Line {
	f := item.Finding
	var outcome text.Line
	if s.verified != nil {
		outcome = s.outcomeOf(f).tag().Fit(verifiedWidth)
	}
	// On a narrow list the decision is a sign, so that the names keep their room.
	decision := decisionTag(f).Fit(decisionWidth)
	if width-outcome.Width()-effectWidth-decisionWidth < min(s.columns.name+s.columns.title+3, 44) {
		decision = decisionSign(f).Fit(4)
	}
	right := text.Join(text.Space(1), effectTag(f).Fit(effectWidth), decision, outcome)
	return text.Spread(s.nameCells(item, width-right.Width()), right, width)
}

// effectTag fades once a decision that is meant to end the effect has been made.
func effectTag(f *model.Finding) text.Line {
	name, role := board.EffectName(f.Effect), effectRole(f.Effect)
	if f.Evidence == model.EvidenceGuess {
		name += "?"
	}
	if f.Effect == model.EffectNone || f.Decision != nil && f.Decision.Method != model.Accept {
		role = text.Muted
	}
	return role.Of(name)
}

func (s *screen) nameCells(item *board.Item, width int) text.Line {
	title := text.Strong.Of(shortTitle(item.Finding))
	if item.Finding.Decision != nil {
		title = text.Plain.Of(shortTitle(item.Finding))
	}
	if board.Noted(item.Finding) {
		title = text.Join(title, text.Accent.Of("*"))
	}
	name, nameWidth := longName(item.Resource), s.columns.address
	switch {
	case s.board.ByResource():
		name, nameWidth = board.ClassName(item.Finding.Class), len("Ephemeral setting")
		if nameWidth+2+s.columns.title > width {
			name, nameWidth = classWord(item.Finding.Class), len("ephemeral")
		}
	case nameWidth+2+s.columns.title > width:
		name, nameWidth = shortName(item.Resource), min(s.columns.name, max(width-2-s.columns.title, width/3))
	}
	if len(item.Finding.Properties) == 1 { // a path's end tells it from its neighbours; a pair's first member does
		path, tail := item.Finding.Properties[0].Path, 0
		if len(path) > 1 {
			tail = len(path[len(path)-1:].String())
		}
		title = title.ClipBefore(tail, width-nameWidth-2)
	}
	return text.Join(text.Muted.Of(name).ClipMiddle(nameWidth).Fit(nameWidth+2), title)
}

func classWord(class model.Class) string {
	switch class {
	case model.ConflictingPair:
		return "pair"
	case model.EphemeralSetting:
		return "ephemeral"
	case model.ProviderDefault:
		return "default"
	default:
		return "real"
	}
}

func decisionTag(f *model.Finding) text.Line {
	switch {
	case f.Decision != nil:
		return decisionRole(f).Of("✓ " + methodName(f.Decision.Method))
	case len(f.Disputed) > 0:
		return text.Danger.Of("disputed")
	case f.Stale != nil:
		return text.Caution.Of("stale")
	default:
		return nil
	}
}

func decisionSign(f *model.Finding) text.Line {
	switch {
	case f.Decision != nil:
		return decisionRole(f).Of("✓ " + f.Decision.Method.Verb()[:1])
	case len(f.Disputed) > 0:
		return text.Danger.Of("≠")
	case f.Stale != nil:
		return text.Caution.Of("old")
	default:
		return nil
	}
}

// decisionRole keeps an accepted change to the cloud from looking settled.
func decisionRole(f *model.Finding) text.Role {
	if f.Decision.Method == model.Accept && f.Effect != model.EffectNone {
		return effectRole(f.Effect)
	}
	return text.Good
}

func methodName(method model.Method) string {
	if method == model.SetValue {
		return "new value"
	}
	return strings.ReplaceAll(string(method), "-", " ")
}

// emptyList says why nothing is listed. Whatever may hide a change is a warning, and is listed.
func (s *screen) emptyList() []text.Para {
	if filter := s.list().Filter(); filter != "" {
		return prose("Nothing matches " + filter + ". Esc clears the filter.")
	}
	if s.session.StateOnly {
		return prose("Nothing in this state is flagged. Only a preview can tell whether it agrees with the program and the cloud.")
	}
	importing := 0
	for _, resource := range s.session.Resources {
		if resource.Importing {
			importing++
		}
	}
	detail := "No property differs, and the input shows no change to the cloud."
	if importing > 0 {
		detail += " Applying imports " + text.Count(importing, "resource") + "."
	}
	return append([]text.Para{para(text.Good.Of("✓ Clean.")), blank}, prose(detail)...)
}
