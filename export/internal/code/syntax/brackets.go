package syntax

import (
	"bytes"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/source"
)

// Notation is how a language writes members between brackets.
type Notation struct {
	Comments []string // each starts one that ends with the line

	Chained       bool // members follow each other without commas, as calls on a builder do
	LinesSeparate bool // members on lines of their own need no commas
	Padded        bool // on one line, a space lies inside each bracket
	NoTrailing    bool // the last member gets a comma only where the code has one there
}

// Brackets is a list, an object or a call in a file, with the layout that its text shows.
type Brackets struct {
	Notation
	File       *source.File
	Start, End int    // of what lies between the brackets
	Level      string // one level of indentation
	IsList     bool
	Count      int
	Member     func(i int) (start, end int)
}

// Tall reports whether the members are on lines of their own.
func (b Brackets) Tall() bool {
	if b.Count == 0 {
		return b.File.Line(b.Start) != b.File.Line(b.End)
	}
	_, ok := b.MemberIndent()
	return ok
}

// MemberIndent returns the indentation of the last member that starts a line.
func (b Brackets) MemberIndent() (string, bool) {
	if b.File.Line(b.Start) == b.File.Line(b.End) {
		return "", false
	}
	for i := b.Count - 1; i >= 0; i-- {
		if start := b.start(i); b.File.StartsLine(start) {
			return b.File.IndentAt(start), true
		}
	}
	return "", false
}

// Indent returns the indentation of new members.
func (b Brackets) Indent() string {
	switch indent, ok := b.MemberIndent(); {
	case ok:
		return indent
	case b.Tall() && !b.Chained:
		return b.File.IndentAt(b.End) + b.Level
	case b.Count > 0 && b.IsList:
		return b.File.IndentAt(b.Start) // a builder's last line lies deeper than its first
	default:
		return b.File.IndentAt(b.End)
	}
}

// Trailing reports whether the last member is to have a comma.
func (b Brackets) Trailing() bool {
	if b.Count == 0 {
		return b.Tall() && !b.NoTrailing
	}
	return b.commaAfter(b.Count-1) != 0
}

func (b Brackets) start(i int) int { start, _ := b.Member(i); return start }

func (b Brackets) end(i int) int { _, end := b.Member(i); return end }

// through returns the end of a member and its comma.
func (b Brackets) through(i int) int { return max(b.end(i), b.commaAfter(i)+1) }

// commaAfter returns the offset of the comma that follows a member, past any comments, or 0.
func (b Brackets) commaAfter(i int) int {
	for at := b.end(i); at < len(b.File.Bytes); at++ {
		switch rest := b.File.Bytes[at:]; {
		case rest[0] == ',':
			return at
		case b.isComment(at):
			at = b.File.LineEnd(at)
		case bytes.HasPrefix(rest, []byte("/*")):
			at += bytes.Index(rest, []byte("*/")) + 1
		case !bytes.ContainsAny(rest[:1], " \t\r\n"):
			return 0
		}
	}
	return 0
}

func (b Brackets) isComment(offset int) bool {
	return slices.ContainsFunc(b.Comments, func(mark string) bool { return bytes.HasPrefix(b.File.Bytes[offset:], []byte(mark)) })
}

// restOfLine returns the end of offset's line, and whether only blanks and a comment lie between the two.
func (b Brackets) restOfLine(offset int) (int, bool) {
	next, end := b.File.SkipBlanks(offset), b.File.LineEnd(offset)
	return end, next >= end || b.isComment(next)
}

func (b Brackets) isBlank(start, end int) bool {
	return strings.TrimSpace(b.File.Text(start, end)) == ""
}

// Rearrange makes a change to a node whose first and last bytes are its brackets. spell writes a new
// member whose first line has the given indentation.
func (n Notation) Rearrange(node *Node, change Change, spell func(add Addition, indent string, oneLine bool) string) []source.Splice {
	file := node.File
	b := Brackets{
		Notation: n, File: file, Start: node.Start + 1, End: node.End - 1, Level: file.Indent(), IsList: node.Kind == List,
		Count: len(node.Members), Member: func(i int) (int, int) { return node.Members[i].Start, node.Members[i].End },
	}
	start, end := b.Start, b.End
	if b.Count > 0 {
		start, end = b.Member(b.Count - 1)
	}
	oneLine := file.Line(start) == file.Line(end) && (!b.Tall() || !file.StartsLine(b.End))
	indent, added := b.Indent(), map[int][]string{}
	for _, add := range change.Add {
		text := spell(add, indent, oneLine)
		if add.Moved != nil {
			text = file.Text(add.Moved.Start, add.Moved.End)
		}
		added[add.Before-1] = append(added[add.Before-1], text)
	}
	return b.Rearrange(change.Drop, added)
}
