package hcl

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
)

// body prints what is between a block's braces.
type body struct {
	*code
	block *hclsyntax.Block
}

func (b body) Replace(*syntax.Node, syntax.Written) ([]source.Splice, error) {
	return nil, edit.Refuse("The code writes %s as a block, and the value is none.", b.block.Type)
}

func (b body) Rearrange(node *syntax.Node, change syntax.Change) ([]source.Splice, error) {
	for _, add := range change.Add {
		if b.block == b.code.block && b.id.kind == "resource" && slices.Contains(metaArguments, add.Name) && add.For.Op != edit.Ignore {
			return nil, edit.Refuse("%q is not a property of the resource.", add.Name)
		}
	}
	arguments, nested, err := b.speller().members(change.Add, b.indent(node))
	if err != nil {
		return nil, err
	}
	return b.change(node, change.Drop, arguments, nested), nil
}

func (b body) indent(node *syntax.Node) string {
	if len(node.Members) > 0 && b.file.StartsLine(node.Members[0].Start) {
		return b.file.IndentAt(node.Members[0].Start)
	}
	if b.block.Type == "" {
		return ""
	}
	return b.file.IndentAt(node.Start) + b.file.Indent()
}

// change drops members, and adds arguments after the other arguments and blocks after the other
// blocks.
func (b body) change(node *syntax.Node, drop map[int]bool, arguments []pair, nested []string) []source.Splice {
	opening, closing := b.block.OpenBraceRange.End.Byte, b.block.CloseBraceRange.Start.Byte
	if b.block.Type != "" && (!b.file.StartsLine(closing) || len(node.Members) > 0 && !b.file.StartsLine(node.Members[0].Start)) {
		return b.changeOneLine(node, len(drop) > 0, joinBody(arguments, nested, b.indent(node)))
	}
	var kept, dropped []syntax.Member
	for i, member := range node.Members {
		parts := []syntax.Member{member}
		if isBlocks(member.Node) {
			parts = member.Node.Members
		}
		if drop[i] {
			dropped = append(dropped, parts...)
		} else {
			kept = append(kept, member)
		}
	}
	indent := b.indent(node)
	var splices []source.Splice
	switch end := len(b.file.Bytes); {
	case b.block.Type == "" && (len(kept) == 0 || isBlocks(kept[len(kept)-1].Node)):
		splices = append(splices, source.Insert(end, strings.Repeat("\n", min(len(kept), len(arguments), 1))+joinBody(arguments, nested, indent)))
	case len(kept) == 0:
		splices = append(splices, source.Insert(b.file.NextLine(opening), joinBody(arguments, nested, indent)))
	default:
		splices = append(b.addArguments(kept, arguments, indent), b.addBlocks(kept, nested, indent)...)
	}
	for i, splice := range splices {
		if splice.Text != "" && splice.Start != b.file.LineStart(splice.Start) { // the file's last line has no end
			splices[i].Text = "\n" + splice.Text
		}
	}
	splices = slices.DeleteFunc(splices, func(s source.Splice) bool { return s.Start == s.End && s.Text == "" })
	return append(splices, b.dropMembers(dropped, len(splices) == 0)...)
}

// changeOneLine edits a block such as `name { a = 1 }`, which can hold one argument at most, and
// spreads it over lines if it is to hold more.
func (b body) changeOneLine(node *syntax.Node, drop bool, added string) []source.Splice {
	opening, closing := b.block.OpenBraceRange.End.Byte, b.block.CloseBraceRange.Start.Byte
	if added == "" && !drop {
		return nil
	}
	inside := b.file.Text(opening, closing)
	if drop {
		only := node.Members[0]
		inside = b.file.Text(opening, only.Start) + b.file.Text(only.End, closing)
	}
	inside = strings.TrimSpace(inside)
	if added != "" {
		if inside != "" {
			added = b.indent(node) + inside + "\n" + added
		}
		inside = "\n" + added + b.file.IndentAt(node.Start)
	}
	return []source.Splice{{Start: opening, End: closing, Text: inside}}
}

// addArguments lines new arguments up with those before them. Names too long for that start a
// paragraph, so that the formatter has no cause to touch the others.
func (b body) addArguments(members []syntax.Member, arguments []pair, indent string) []source.Splice {
	if len(arguments) == 0 {
		return nil
	}
	count := slices.IndexFunc(members, func(m syntax.Member) bool { return isBlocks(m.Node) })
	if count == 0 {
		at := b.file.NextLine(b.block.OpenBraceRange.End.Byte)
		return []source.Splice{source.Insert(at, aligned(arguments, indent, 0)+"\n")}
	}
	if count > 0 {
		members = members[:count]
	}
	at, width := b.file.NextLine(members[len(members)-1].End-1), b.alignment(members)
	if width == 0 || !slices.ContainsFunc(arguments, func(p pair) bool { return p.oneLine() && len(p.key) > width }) {
		return []source.Splice{source.Insert(at, aligned(arguments, indent, width))}
	}
	long := slices.IndexFunc(arguments, func(p pair) bool { return p.oneLine() && len(p.key) > width })
	return []source.Splice{source.Insert(at, aligned(arguments[:long], indent, width)+"\n"+aligned(arguments[long:], indent, 0))}
}

// addBlocks puts new blocks last, but before lifecycle, which by custom closes a resource.
func (b body) addBlocks(members []syntax.Member, nested []string, indent string) []source.Splice {
	end := 0
	for _, member := range members {
		if member.Name != "lifecycle" || len(members) == 1 {
			end = max(end, member.End, member.Node.End)
		}
	}
	var splices []source.Splice
	for _, block := range nested {
		splices = append(splices, source.Insert(b.file.NextLine(end-1), "\n"+indent+block+"\n"))
	}
	return splices
}

// dropMembers deletes the members' lines. With tidy it also takes the blank line that would be
// left doubled, or next to a brace.
func (c *code) dropMembers(members []syntax.Member, tidy bool) []source.Splice {
	slices.SortFunc(members, func(a, b syntax.Member) int { return a.Start - b.Start })
	var splices []source.Splice
	for _, member := range members {
		lines := c.file.Lines(member.Start, member.End)
		if !c.file.StartsLine(member.Start) || strings.Contains(c.file.Text(member.End, lines.End), "/*") {
			splices = append(splices, source.Splice{Start: member.Start, End: member.End}) // a comment shares the line
			continue
		}
		if last := len(splices) - 1; last >= 0 && splices[last].End <= lines.Start && strings.TrimSpace(c.file.Text(splices[last].End, lines.Start)) == "" {
			lines.Start, splices = splices[last].Start, splices[:last]
		}
		splices = append(splices, lines)
	}
	for i, lines := range splices {
		if lines.Start != c.file.LineStart(lines.Start) {
			continue
		}
		before, after := c.lineAt(lines.Start-1), c.lineAt(lines.End)
		switch {
		case lines.Start == c.file.Start():
		case before == "" && (after == "" || after == "}"):
			splices[i].Start = c.file.LineStart(lines.Start - 1)
		case tidy && strings.HasSuffix(before, "{") && after == "":
			splices[i].End = c.file.NextLine(lines.End)
		}
	}
	return splices
}

func (c *code) lineAt(offset int) string {
	return strings.TrimSpace(c.file.Text(c.file.LineStart(offset), c.file.LineEnd(offset)))
}

// blocks prints all the nested blocks of one type.
type blocks struct {
	*code
	name string
}

func (b blocks) Replace(*syntax.Node, syntax.Written) ([]source.Splice, error) {
	return nil, edit.Refuse("The code writes %s as blocks, and the value is none.", b.name)
}

func (b blocks) Rearrange(node *syntax.Node, change syntax.Change) ([]source.Splice, error) {
	indent := b.file.IndentAt(node.Start)
	var splices []source.Splice
	after := -1 // the end of the last block that stays
	leading := ""
	for _, entry := range change.Entries(node.Members) {
		if entry.Kept >= 0 {
			after = node.Members[entry.Kept].End
			continue
		}
		text, err := b.speller().block(b.name, entry.Added.Value, indent)
		if err != nil {
			return nil, err
		}
		if moved := entry.Added.Moved; moved != nil {
			text = b.file.Text(moved.Start, moved.End)
		}
		if text = "\n" + indent + text + "\n"; after < 0 {
			leading += text
		} else {
			splices = append(splices, source.Insert(b.file.NextLine(after-1), text))
		}
	}
	var dropped []syntax.Member
	for i, member := range node.Members {
		if change.Drop[i] {
			dropped = append(dropped, member)
		}
	}
	switch first := node.Members[0]; {
	case leading != "" && change.Drop[0]:
		replaced := b.file.Lines(first.Start, first.End)
		replaced.Text = leading[1:]
		splices, dropped = append(splices, replaced), dropped[1:]
	case leading != "":
		splices = append(splices, source.Insert(b.aboveComments(first.Start), leading[1:]+"\n"))
	}
	return append(splices, b.dropMembers(dropped, len(change.Add) == 0)...), nil
}

// aboveComments returns the start of the comment lines that lead up to the line at offset.
func (c *code) aboveComments(offset int) int {
	start := c.file.LineStart(offset)
	for start > 0 && (strings.HasPrefix(c.lineAt(start-1), "#") || strings.HasPrefix(c.lineAt(start-1), "//")) {
		start = c.file.LineStart(start - 1)
	}
	return start
}
