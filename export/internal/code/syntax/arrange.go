package syntax

import (
	"bytes"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/source"
)

// arranger works out the splices of a rearrangement. It looks only at the members from first up to
// limit: those that the change touches and a neighbour on each side.
type arranger struct {
	Brackets
	first, limit int
	kept         []int

	tall, trailing bool
	indent         string
	comma          string // between members on lines of their own
	separator      string // between members on one line
	splices        []source.Splice

	// remarks has the comment that ends the line of a dropped member, by its text, in case it is only moved.
	remarks map[string]string
}

// Rearrange drops and adds members, and keeps the commas, the comments and the layout as the code has
// them. added holds the new members by the index of the one that they follow; -1 is before the first.
func (b Brackets) Rearrange(dropped map[int]bool, added map[int][]string) []source.Splice {
	if len(dropped)+len(added) == 0 {
		return nil
	}
	a := arranger{Brackets: b, tall: b.Tall(), indent: b.Indent(), first: b.Count, remarks: map[string]string{}}
	if !b.Chained {
		a.comma, a.separator = ",", ", "
	}
	if b.LinesSeparate && a.tall && (b.Count == 0 || b.commaAfter(0) == 0) {
		a.comma = ""
	}
	added = a.anchor(dropped, added)
	if a.trailing = b.Trailing() || a.limit < b.Count; len(a.kept) == 0 && len(added[-1]) > 0 && b.Count > 0 {
		a.splice(b.start(0), b.end(0), added[-1][0])
		a.kept, added = []int{0}, map[int][]string{0: added[-1][1:]}
	}
	a.trailing = a.trailing || !b.NoTrailing && a.leavesBracketBelow()
	a.prepend(added[-1])
	for k, i := range a.kept {
		a.keep(i, added[i], k == len(a.kept)-1)
	}
	a.drop()
	return a.splices
}

// anchor finds the members that stay, and returns the new ones by the staying member that they follow.
func (a *arranger) anchor(dropped map[int]bool, added map[int][]string) map[int][]string {
	for i := range dropped {
		a.first, a.limit = min(a.first, i-1), max(a.limit, i+2)
		if end, ok := a.restOfLine(a.through(i)); ok {
			a.remarks[a.File.Text(a.Member(i))] = a.File.Text(a.through(i), end)
		}
	}
	for i := range added {
		a.first, a.limit = min(a.first, i), max(a.limit, i+2)
	}
	a.first, a.limit = max(a.first, 0), min(a.limit, a.Count)
	anchored, last := map[int][]string{-1: slices.Clone(added[-1])}, -1
	for i := a.first; i < a.limit; i++ {
		if !dropped[i] {
			a.kept, last = append(a.kept, i), i
		}
		anchored[last] = append(anchored[last], added[i]...)
	}
	return anchored
}

// leavesBracketBelow reports whether a comment among the members that go after the last one that
// stays keeps the closing bracket off that member's line.
func (a *arranger) leavesBracketBelow() bool {
	for i := a.limit - 1; len(a.kept) > 0 && i > a.kept[len(a.kept)-1]; i-- {
		gap := a.File.Text(a.through(i-1), a.start(i))
		if strings.TrimSpace(gap) != "" && strings.Contains(gap, "\n") {
			return true
		}
	}
	return false
}

func (a *arranger) splice(start, end int, text string) {
	a.splices = append(a.splices, source.Splice{Start: start, End: end, Text: text})
}

// follow puts new members after offset, each after a space or, past any comment, after a line end.
func (a *arranger) follow(offset int, texts []string, commaAtEnd bool) {
	gap := strings.TrimPrefix(a.separator, ",")
	end, endsLine := a.restOfLine(offset)
	if a.tall {
		if gap = "\n" + a.indent; endsLine {
			offset = end
		}
	}
	var all strings.Builder
	for i, text := range texts {
		if all.WriteString(gap + text); commaAtEnd || i < len(texts)-1 {
			all.WriteString(a.comma)
		}
		if a.tall && endsLine {
			all.WriteString(a.remarks[text])
		}
	}
	a.splice(offset, offset, all.String())
}

func (a *arranger) prepend(texts []string) {
	_, openEndsLine := a.restOfLine(a.Start)
	switch text := strings.Join(texts, a.separator); {
	case len(texts) == 0:
	case a.tall && (openEndsLine || len(a.kept) == 0):
		a.follow(a.Start, texts, len(a.kept) > 0 || a.trailing)
	case len(a.kept) > 0:
		a.splice(a.start(0), a.start(0), text+a.separator)
	default:
		if a.Padded {
			text = " " + text + " "
		}
		a.splice(a.Start, min(a.File.SkipBlanks(a.Start), a.End), text)
	}
}

// keep gives a staying member its comma and its new followers.
func (a *arranger) keep(i int, followers []string, last bool) {
	commaAtEnd, comma := !last || a.trailing, a.commaAfter(i)
	switch needsComma := commaAtEnd || len(followers) > 0; {
	case needsComma && comma == 0 && a.comma != "":
		a.splice(a.end(i), a.end(i), a.comma)
	case !needsComma && comma != 0:
		a.splice(comma, comma+1, "")
	}
	if len(followers) > 0 {
		a.follow(a.through(i), followers, commaAtEnd)
	}
}

// drop removes the members that do not stay, each run on one line as a whole.
func (a *arranger) drop() {
	stays := func(i int) bool { _, ok := slices.BinarySearch(a.kept, i); return ok }
	adjoins := func(i int) bool { return i+1 < a.limit && a.File.SkipBlanks(a.through(i)) == a.start(i+1) }
	if len(a.kept) == 0 && a.Count > 0 && a.onlyMembers() {
		a.splice(a.Start, a.End, "")
		return
	}
	for i := a.first; i < a.limit; i++ {
		if stays(i) {
			continue
		}
		start := a.start(i)
		// A bracket after the run can move up to the member before it, unless a comment lies between.
		pullUp := stays(i-1) && a.isBlank(a.through(i-1), start)
		for adjoins(i) && !stays(i+1) {
			i++
		}
		if adjoins(i) {
			a.splice(start, a.start(i+1), "")
		} else {
			a.cutToEnd(start, a.through(i), pullUp)
		}
	}
}

// onlyMembers reports whether no comment lies between the members.
func (a *arranger) onlyMembers() bool {
	from := a.Start
	for i := range a.Count {
		if !a.isBlank(from, a.start(i)) {
			return false
		}
		from = a.through(i)
	}
	return a.isBlank(from, a.End)
}

// cutToEnd removes members that no other follows on their line, and the line if they have it alone.
func (a *arranger) cutToEnd(start, end int, pullUp bool) {
	switch lineEnd, alone := a.restOfLine(end); {
	case a.File.StartsLine(start) && alone:
		a.splice(a.File.LineEnd(a.File.LineStart(start)-1), lineEnd, "")
	case a.File.StartsLine(start) && !pullUp:
		a.splice(start, a.File.SkipBlanks(end), "")
	default:
		a.splice(len(bytes.TrimRight(a.File.Bytes[:start], " \t\r\n")), end, "")
	}
}
