package syntax

import (
	"bytes"
	"strings"

	"example.com/settle/export/internal/code/source"
)

// Brackets rearranges the members of a list or object that is written between brackets.
type Brackets struct {
	Node *Node
	// LinesSeparate says that members on lines of their own need no commas.
	LinesSeparate bool
	// Pad goes between the brackets and the members of a node that was empty.
	Pad string
	// Spell writes a new member whose first line has the given indentation.
	Spell func(add Addition, indent string, oneLine bool) (string, error)

	commas bool // members on lines of their own have commas between them
}

// Rearrange makes the change in the layout that the node has.
func (b Brackets) Rearrange(change Change) ([]source.Splice, error) {
	members := b.Node.Members
	b.commas = !b.LinesSeparate || len(members) > 0 && b.afterComma(members[0]) > members[0].End
	b.Node, change = change.Narrow(b.Node)
	lined := b.Node.File.StartsLine(b.Node.End - 1)
	for _, member := range b.Node.Members {
		lined = lined && b.Node.File.StartsLine(member.Start) && endsLine(b.Node.File, b.afterComma(member))
	}
	if lined {
		return b.rearrangeLines(change)
	}
	return b.rearrangeInline(change)
}

// afterComma returns the end of a member with the comma that follows it, if one does.
func (b Brackets) afterComma(member Member) int {
	if next := b.Node.File.SkipBlanks(member.End); b.Node.File.Bytes[next] == ',' {
		return next + 1
	}
	return member.End
}

// endsLine reports whether at most a comment follows offset on its line.
func endsLine(file *source.File, offset int) bool {
	rest := bytes.TrimSpace(file.Bytes[offset:file.NextLine(offset)])
	return len(rest) == 0 || rest[0] == '#' || bytes.HasPrefix(rest, []byte("//"))
}

func (b Brackets) rearrangeLines(change Change) ([]source.Splice, error) {
	file, members := b.Node.File, b.Node.Members
	indent := file.IndentAt(b.Node.End-1) + file.Indent()
	at := file.LineStart(b.Node.End - 1)
	commas, trailing := b.commas, false
	if len(members) > 0 {
		first, last := members[0], members[len(members)-1]
		indent, at = file.IndentAt(first.Start), file.LineStart(first.Start)
		trailing = b.afterComma(last) > last.End
	}
	var splices []source.Splice
	for i, member := range members {
		if change.Drop[i] {
			splices = append(splices, file.Lines(member.Start, member.End))
		}
	}
	entries := change.Entries(members)
	for i, entry := range entries {
		comma := ""
		if commas && (trailing || i < len(entries)-1) {
			comma = ","
		}
		if entry.Kept >= 0 {
			member := members[entry.Kept]
			at = file.NextLine(member.End)
			if end := b.afterComma(member); commas && (end > member.End) != (comma != "") {
				splices = append(splices, source.Splice{Start: member.End, End: end, Text: comma})
			}
			continue
		}
		text, err := b.Spell(entry.Added, indent, false)
		if err != nil {
			return nil, err
		}
		splices = append(splices, source.Insert(at, indent+text+comma+"\n"))
	}
	return splices, nil
}

func (b Brackets) rearrangeInline(change Change) ([]source.Splice, error) {
	file, node, members := b.Node.File, b.Node, b.Node.Members
	oneLine := file.Line(node.Start) == file.Line(node.End-1)
	separator, indent := ", ", file.IndentAt(node.Start)
	if len(members) > 0 {
		last := members[len(members)-1]
		indent, oneLine = file.IndentAt(last.Start), file.Line(last.Start) == file.Line(last.End)
		if file.StartsLine(last.Start) {
			separator = ",\n" + indent
		}
	}
	var splices []source.Splice
	var pending []string // additions since the last member that stays
	lastKept := -1
	for _, entry := range change.Entries(members) {
		if entry.Kept < 0 {
			text, err := b.Spell(entry.Added, indent, oneLine)
			if err != nil {
				return nil, err
			}
			pending = append(pending, text)
			continue
		}
		first := lastKept + 1
		lastKept = entry.Kept
		if lastKept > first || len(pending) > 0 {
			text := strings.Join(append(pending, ""), separator)
			splices, pending = append(splices, source.Splice{Start: members[first].Start, End: members[lastKept].Start, Text: text}), nil
		}
	}
	return append(splices, b.inlineTail(lastKept, pending, separator)...), nil
}

// inlineTail replaces what comes after the last member that stays.
func (b Brackets) inlineTail(lastKept int, added []string, separator string) []source.Splice {
	members, text := b.Node.Members, strings.Join(added, separator)
	last := len(members) - 1
	switch {
	case lastKept == last && text == "":
		return nil
	case len(members) == 0:
		return []source.Splice{{Start: b.Node.Start + 1, End: b.Node.File.SkipBlanks(b.Node.Start + 1), Text: b.Pad + text + b.Pad}}
	case lastKept < 0 && text == "":
		return []source.Splice{{Start: b.Node.Start + 1, End: b.Node.End - 1}}
	case lastKept < 0:
		return []source.Splice{{Start: members[0].Start, End: members[last].End, Text: text}}
	case text != "":
		text = separator + text
	}
	return []source.Splice{{Start: members[lastKept].End, End: members[last].End, Text: text}}
}
