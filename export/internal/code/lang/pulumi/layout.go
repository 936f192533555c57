package pulumi

import (
	"bytes"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/source"
)

// page is a file with its habits.
type page struct {
	*source.File
	level   string // one level of indentation
	comment string
}

// place returns spelled text as it reads on a line with the given indentation.
func (p page) place(text, indent string) string {
	text = strings.ReplaceAll(text, " \n", "\n")
	return strings.NewReplacer("\t", p.level, "\n", "\n"+indent).Replace(text)
}

// tall reports whether n has its members on lines of their own.
func (p page) tall(n *form.Node) bool {
	if len(n.Members) == 0 || n.Kind == 0 && n.Op != form.Call {
		return p.Line(n.Inside.Start) != p.Line(n.Inside.End)
	}
	_, ok := p.memberIndent(n)
	return ok
}

// memberIndent returns the indentation of the last member that starts a line.
func (p page) memberIndent(n *form.Node) (string, bool) {
	for _, member := range slices.Backward(n.Members) {
		if p.StartsLine(member.Start) {
			return p.IndentAt(member.Start), true
		}
	}
	return "", false
}

// levelIn returns how much deeper than n's first line its members are, if that is one level.
func (p page) levelIn(n *form.Node) (string, bool) {
	indent, ok := p.memberIndent(n)
	level, deeper := strings.CutPrefix(indent, p.IndentAt(n.Inside.Start))
	return level, ok && deeper && slices.Contains([]string{"\t", "  ", "   ", "    "}, level)
}

// trailing reports whether n's last member is to have a comma.
func (p page) trailing(n *form.Node) bool {
	if len(n.Members) == 0 {
		return p.tall(n) && !n.NoTrailing
	}
	return p.commaAfter(n.Members[len(n.Members)-1]) != 0
}

// restOfLine returns the end of offset's line if only blanks and a comment lie between the two.
func (p page) restOfLine(offset int) (int, bool) {
	next, end := p.SkipBlanks(offset), p.LineEnd(offset)
	return end, next >= end || p.Text(next, min(next+len(p.comment), end)) == p.comment
}

// rearrangement is a change to the members of one list or object.
type rearrangement struct {
	removed map[int]bool
	added   map[int][]string // by the index of the member that they follow; -1 is before the first
}

// commaAfter returns the offset of the comma that follows a member, past any comments, or 0.
func (p page) commaAfter(m form.Member) int {
	for at := m.End; at < len(p.Bytes); at++ {
		switch rest := p.Bytes[at:]; {
		case rest[0] == ',':
			return at
		case bytes.HasPrefix(rest, []byte(p.comment)):
			at = p.LineEnd(at)
		case bytes.HasPrefix(rest, []byte("/*")):
			at += bytes.Index(rest, []byte("*/")) + 1
		case !bytes.ContainsAny(rest[:1], " \t\r\n"):
			return 0
		}
	}
	return 0
}

// through returns the end of a member and its comma.
func (p page) through(m form.Member) int { return max(m.End, p.commaAfter(m)+1) }

// arranger works out the splices of a rearrangement.
type arranger struct {
	page
	node     *form.Node
	tall     bool
	indent   string // of new members
	comma    string
	trailing bool
	splices  []source.Splice
}

// rearrange removes and adds members, and keeps the commas and the layout as the code has them.
func (p page) rearrange(n *form.Node, change rearrangement) []source.Splice {
	if len(change.removed)+len(change.added) == 0 {
		return nil
	}
	a := arranger{page: p, node: n, tall: p.tall(n), comma: strings.TrimSpace(n.Separator()), trailing: p.trailing(n)}
	indent, ok := p.memberIndent(n)
	if a.indent = indent; !ok {
		if a.indent = p.IndentAt(n.Inside.End); a.tall && !n.Chained {
			a.indent += p.level
		} else if !a.tall && len(n.Members) > 0 && n.Kind == form.Items {
			a.indent = p.IndentAt(n.Inside.Start) // a builder's last line lies deeper than its first
		}
	}

	kept, added := anchor(len(n.Members), change)
	if len(kept) == 0 && len(added[-1]) > 0 && len(n.Members) > 0 {
		kept = []int{0}
		first := n.Members[0]
		a.splice(first.Start, first.End, p.place(added[-1][0], a.indent))
		added = map[int][]string{0: added[-1][1:]}
	}
	if !n.NoTrailing && len(kept) > 0 && a.leavesBracketBelow(kept[len(kept)-1]) {
		a.trailing = true
	}
	a.prepend(added[-1], kept)
	for k, i := range kept {
		a.keep(n.Members[i], added[i], k == len(kept)-1)
	}
	a.dropAllBut(kept)
	return a.splices
}

// anchor returns the members that stay, and the new ones by the staying member that they follow.
func anchor(count int, change rearrangement) (kept []int, added map[int][]string) {
	added = map[int][]string{}
	last := -1
	for i := -1; i < count; i++ {
		if i >= 0 && !change.removed[i] {
			kept, last = append(kept, i), i
		}
		added[last] = append(added[last], change.added[i]...)
	}
	return kept, added
}

// leavesBracketBelow reports whether a comment among the members that go after the last one that
// stays keeps the closing bracket off that member's line.
func (a *arranger) leavesBracketBelow(last int) bool {
	for i := last + 1; i < len(a.node.Members); i++ {
		gap := a.Text(a.through(a.node.Members[i-1]), a.node.Members[i].Start)
		if strings.TrimSpace(gap) != "" && strings.Contains(gap, "\n") {
			return true
		}
	}
	return false
}

func (a *arranger) splice(start, end int, text string) {
	a.splices = append(a.splices, source.Splice{Start: start, End: end, Text: text})
}

// following returns new members as they follow something: each after a line end or a space.
func (a *arranger) following(texts []string, commaAtEnd bool) string {
	gap := " "
	if a.tall {
		gap = "\n"
	} else if a.node.Chained {
		gap = ""
	}
	text := gap + strings.Join(texts, a.comma+gap)
	if commaAtEnd {
		text += a.comma
	}
	return a.place(text, a.indent)
}

// insertAfter puts text after offset, past any comment that ends the line there.
func (a *arranger) insertAfter(offset int, text string) {
	if end, ok := a.restOfLine(offset); ok && a.tall {
		offset = end
	}
	a.splice(offset, offset, text)
}

func (a *arranger) prepend(texts []string, kept []int) {
	inside := a.node.Inside
	_, openEndsLine := a.restOfLine(inside.Start)
	switch {
	case len(texts) == 0:
	case a.tall && (openEndsLine || len(kept) == 0):
		a.insertAfter(inside.Start, a.following(texts, len(kept) > 0 || a.trailing))
	case len(kept) > 0:
		first := a.node.Members[0].Start
		a.splice(first, first, a.place(strings.Join(texts, a.node.Separator())+a.node.Separator(), a.indent))
	default:
		text := form.Container{Shape: a.node.Shape}.OnOneLine(texts)
		a.splice(inside.Start, min(a.SkipBlanks(inside.Start), inside.End), a.place(text, a.indent))
	}
}

// keep gives a staying member its comma and its new followers.
func (a *arranger) keep(member form.Member, followers []string, last bool) {
	commaAtEnd, comma := !last || a.trailing, a.commaAfter(member)
	switch needsComma := commaAtEnd || len(followers) > 0; {
	case needsComma && comma == 0 && a.comma != "":
		a.splice(member.End, member.End, a.comma)
	case !needsComma && comma != 0:
		a.splice(comma, comma+1, "")
	}
	if len(followers) > 0 {
		a.insertAfter(a.through(member), a.following(followers, commaAtEnd))
	}
}

// dropAllBut removes the other members, each run on one line as a whole.
func (a *arranger) dropAllBut(kept []int) {
	members := a.node.Members
	stays := func(i int) bool { _, ok := slices.BinarySearch(kept, i); return ok }
	adjoins := func(i int) bool {
		return i+1 < len(members) && a.SkipBlanks(a.through(members[i])) == members[i+1].Start
	}
	if len(kept) == 0 && len(members) > 0 && a.onlyMembers() {
		a.splice(a.node.Inside.Start, a.node.Inside.End, "")
		return
	}
	for i := 0; i < len(members); i++ {
		if stays(i) {
			continue
		}
		start := members[i].Start
		// A bracket after the run can move up to the member before it, unless a comment lies between.
		pullUp := stays(i-1) && strings.TrimSpace(a.Text(a.through(members[i-1]), start)) == ""
		for adjoins(i) && !stays(i+1) {
			i++
		}
		if adjoins(i) {
			a.cut(start, members[i+1].Start)
		} else {
			a.cutToEnd(start, a.through(members[i]), pullUp)
		}
	}
}

// onlyMembers reports whether no comment lies between the node's members.
func (a *arranger) onlyMembers() bool {
	from := a.node.Inside.Start
	for _, member := range a.node.Members {
		if strings.TrimSpace(a.Text(from, member.Start)) != "" {
			return false
		}
		from = a.through(member)
	}
	return strings.TrimSpace(a.Text(from, a.node.Inside.End)) == ""
}

// cutToEnd removes members that no other follows on their line, and the line if they have it alone.
func (a *arranger) cutToEnd(start, end int, pullUp bool) {
	lineEnd, alone := a.restOfLine(end)
	switch {
	case a.StartsLine(start) && alone:
		a.cut(a.LineEnd(a.LineStart(start)-1), lineEnd)
	case a.StartsLine(start) && !pullUp:
		a.cut(start, a.SkipBlanks(end))
	default:
		a.cut(len(bytes.TrimRight(a.Bytes[:start], " \t\r\n")), end)
	}
}

func (a *arranger) cut(start, end int) { a.splice(start, end, "") }

// blanksBefore returns where the run of spaces and tabs that ends at offset starts.
func (p page) blanksBefore(offset int) int {
	return len(bytes.TrimRight(p.Bytes[:offset], " \t"))
}
