package yaml

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/tree"
	"example.com/settle/model"
)

// syntax spells changes to one node.
type syntax struct {
	*reader
	setting
	from *yaml.Node
}

func refuseAnchor() error {
	return tree.Refuse("The value has a YAML anchor, so the edit would reach its aliases too.")
}

func (s syntax) prepared(v model.Value) model.Value {
	if s.data {
		return v
	}
	return tidy(v)
}

func (s syntax) Replace(node *tree.Node, value model.Value) ([]source.Splice, error) {
	if s.shared {
		return nil, refuseAnchor()
	}
	value = s.prepared(value)
	var like yaml.Style
	if s.from.Kind == yaml.ScalarNode {
		like = s.from.Style
	}
	first, lines := s.spellValue(value, like)
	// The lines of a block go after any comment on the line where the value starts.
	splice := source.Splice{Start: node.Start, End: node.End, Text: first}
	switch {
	case isBlockScalar(s.from) && node.End > s.headerEnd(node.Start):
		splice.End = s.headerEnd(node.Start)
		return []source.Splice{splice, {Start: s.file.LineEnd(node.Start), End: node.End, Text: lines}}, nil
	case node.Start == node.End && first != "":
		splice.Text = " " + first
	case first == "" || s.from.Kind != yaml.ScalarNode && !s.flow && s.file.StartsLine(node.Start):
		if strings.TrimSpace(s.file.Text(s.after, node.Start)) == "" {
			splice.Start, splice.Text = s.after, strings.TrimRight(" "+first, " ")
		} else if first != "" && node.Start-s.file.LineStart(node.Start) == s.indent {
			splice.Text = spaces(s.style.unit) + first
		}
	}
	return []source.Splice{splice, tree.Insert(s.file.LineEnd(node.End), lines)}, nil
}

// spellValue returns what goes on the line of the key or dash, and the lines below it.
func (s syntax) spellValue(value model.Value, like yaml.Style) (first, lines string) {
	if s.flow {
		return inline(value, true, like), ""
	}
	if value.Kind() == model.String && (strings.Contains(value.Text(), "\n") || isBlockScalar(s.from)) {
		if header, lines, ok := literalBlock(value.Text(), s.indent+s.style.unit); ok {
			return header, lines
		}
	}
	if len(value.Fields()) == 0 || s.isItem || s.from.Style&yaml.FlowStyle != 0 || isBlockScalar(s.from) {
		return inline(value, false, like), ""
	}
	_, lines, _ = strings.Cut(s.style.entry(model.Field{Name: "key", Value: value}, s.indent), ":")
	return "", lines
}

func (s syntax) Rearrange(node *tree.Node, change tree.Change) ([]source.Splice, error) {
	if s.shared {
		return nil, refuseAnchor()
	}
	if s.from.Style&yaml.FlowStyle != 0 {
		return tree.Brackets{File: s.file, Node: node, Spell: func(add tree.Addition, _ string, _ bool) (string, error) {
			text := inline(s.prepared(add.Value), true, s.quoting())
			if node.Kind == tree.Object {
				text = spellString(add.Name, true, 0) + ": " + text
			}
			return text, nil
		}}.Rearrange(change)
	}
	if len(change.Drop) == len(node.Members) && len(change.Add) == 0 {
		if node.Kind == tree.List {
			return s.Replace(node, model.ListValue())
		}
		return s.Replace(node, model.ObjectValue())
	}
	return s.rearrangeBlock(change.Narrow(node)), nil
}

// quoting returns the style of a list's last element, for new ones to follow.
func (s syntax) quoting() yaml.Style {
	if s.from.Kind != yaml.SequenceNode || len(s.from.Content) == 0 {
		return 0
	}
	return s.from.Content[len(s.from.Content)-1].Style
}

func (s syntax) rearrangeBlock(node *tree.Node, change tree.Change) []source.Splice {
	members := node.Members
	column := members[0].Start - s.file.LineStart(members[0].Start)
	newLine := "\n" + spaces(column)
	var splices []source.Splice
	var leading []string // what goes before the first member that stays
	firstKept, lastKept := -1, -1
	for _, entry := range change.Entries(members) {
		switch {
		case entry.Kept >= 0 && lastKept < 0:
			firstKept, lastKept = entry.Kept, entry.Kept
		case entry.Kept >= 0:
			lastKept = entry.Kept
		case lastKept < 0:
			leading = append(leading, s.spellMember(node, entry.Added, column))
		default:
			splices = append(splices, tree.Insert(s.endOf(members[lastKept]), newLine+s.spellMember(node, entry.Added, column)))
		}
	}
	if firstKept < 0 {
		whole := source.Splice{Start: members[0].Start, End: s.endOf(members[len(members)-1]), Text: strings.Join(leading, newLine)}
		return []source.Splice{whole}
	}
	// The first member may share its line with a dash, so the next one moves up into its place.
	done := 0
	if len(leading) > 0 || !s.file.StartsLine(members[0].Start) {
		text := strings.Join(append(leading, ""), newLine)
		splices, done = append(splices, source.Splice{Start: members[0].Start, End: members[firstKept].Start, Text: text}), firstKept
	}
	for i := done; i < len(members); i++ {
		if change.Drop[i] { // with the line end before it, as the file's last line may have none
			start := s.file.LineEnd(s.file.LineStart(members[i].Start) - 1)
			splices = append(splices, source.Splice{Start: start, End: s.endOf(members[i])})
		}
	}
	return splices
}

// endOf returns the end of a member's last line. Comments that are indented below it are part of it,
// and so are the blank lines after a |+ scalar.
func (s syntax) endOf(member tree.Member) int {
	end, column := s.file.LineEnd(member.End), member.Start-s.file.LineStart(member.Start)
	keepsBlanks := strings.Contains(s.lastHeader(member.Node), "+")
	for line := s.file.NextLine(end); line < len(s.file.Bytes); line = s.file.NextLine(line) {
		text := s.file.SkipBlanks(line)
		blank := text == s.file.LineEnd(line)
		if !blank && (s.at(text) != '#' || text-line <= column) {
			break
		}
		if !blank || keepsBlanks {
			end = s.file.LineEnd(line)
		}
	}
	return end
}

// lastHeader returns the indicators, such as |-, of the block scalar that a node ends in, or "".
func (r *reader) lastHeader(node *tree.Node) string {
	for node.Kind != tree.JSONText && len(node.Members) > 0 {
		node = node.Members[len(node.Members)-1].Node
	}
	if last, ok := node.Syntax.(syntax); !ok || !isBlockScalar(last.from) {
		return ""
	}
	return r.file.Text(node.Start, r.headerEnd(node.Start))
}

func (s syntax) spellMember(node *tree.Node, add tree.Addition, column int) string {
	value := s.prepared(add.Value)
	switch {
	case node.Kind == tree.Object:
		return s.style.entry(model.Field{Name: add.Name, Value: value}, column)
	case value.Kind() == model.String:
		return "- " + spellString(value.Text(), false, s.quoting())
	default:
		return s.style.item(value, column)
	}
}
