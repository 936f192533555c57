package yaml

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// printer spells changes to one node.
type printer struct {
	*reader
	setting
	from *yaml.Node
}

var errFunction = edit.Refuse("Pulumi would take a key in the value for a function.")

// blank is the printer of a file that has at most comments.
type blank struct{}

func (blank) Rearrange(node *syntax.Node, _ syntax.Change) ([]source.Splice, error) {
	return nil, edit.Refuse("%s is empty.", node.File.Path)
}

func (b blank) Replace(node *syntax.Node, written syntax.Written) ([]source.Splice, error) {
	if written.Value.Kind() != model.Object {
		return b.Rearrange(node, syntax.Change{})
	}
	text, end := "", len(node.File.Bytes)
	if !node.File.StartsLine(end) {
		text = "\n"
	}
	for _, field := range written.Value.Fields() {
		text += defaultStyle.entry(field, 0) + "\n"
	}
	return []source.Splice{source.Insert(end, text)}, nil
}

func (s printer) prepared(v model.Value) model.Value {
	if s.data {
		return v
	}
	return tidy(v)
}

func (s printer) Replace(node *syntax.Node, written syntax.Written) ([]source.Splice, error) {
	value := s.prepared(written.Value)
	if s.program && callsFunction(value) {
		return nil, errFunction
	}
	if s.program {
		own := *s.reader
		s.reader, own.expressions = &own, map[copied]*syntax.Node{}
		s.expressionsIn(node, written.Old, value, own.expressions)
	}
	var like yaml.Style
	if s.from.Kind == yaml.ScalarNode {
		like = s.from.Style
	}
	first, lines, merged := s.spellMerged(node, value)
	if !merged {
		first, lines = s.spellValue(value, like)
	}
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
			splice.Text = spaces(s.unit) + first
		}
	}
	return []source.Splice{splice, source.Insert(s.file.LineEnd(node.End), lines)}, nil
}

// spellValue returns what goes on the line of the key or dash, and the lines below it.
func (s printer) spellValue(value model.Value, like yaml.Style) (first, lines string) {
	if s.flow {
		return s.inline(value, true, like), ""
	}
	if value.Kind() == model.String && (strings.Contains(value.Text(), "\n") || isBlockScalar(s.from)) {
		if header, lines, ok := s.literalBlock(value.Text(), s.indent+s.unit); ok {
			return header, lines
		}
	}
	if len(value.Fields()) == 0 || s.isItem || s.from.Style&yaml.FlowStyle != 0 || isBlockScalar(s.from) {
		return s.inline(value, false, like), ""
	}
	_, lines, _ = strings.Cut(s.entry(model.Field{Name: "key", Value: value}, s.indent), ":")
	return "", lines
}

func (s printer) Rearrange(node *syntax.Node, change syntax.Change) ([]source.Splice, error) {
	for _, add := range change.Add {
		if s.program && (isFunction(add.Name) || callsFunction(add.Value)) {
			return nil, errFunction
		}
	}
	if s.from.Style&yaml.FlowStyle != 0 {
		return syntax.Notation{Comments: []string{"#"}, NoTrailing: true}.Rearrange(node, change, func(add syntax.Addition, _ string, _ bool) string {
			text := s.inline(s.prepared(add.Value), true, s.quoting())
			if node.Kind == syntax.Object {
				text = s.spellString(add.Name, true, 0) + ": " + text
			}
			return text
		}), nil
	}
	if len(change.Drop) == len(node.Members) && len(change.Add) == 0 {
		if node.Kind == syntax.List {
			return s.Replace(node, syntax.Written{Value: model.ListValue()})
		}
		return s.Replace(node, syntax.Written{Value: model.ObjectValue()})
	}
	return s.rearrangeBlock(change.Narrow(node)), nil
}

// AppendsAfter implements syntax.Appender. A program's resource is told by its start, as in any language.
func (s printer) AppendsAfter(node *syntax.Node) int {
	if s.program || len(node.Members) == 0 {
		return node.Start
	}
	return s.file.SkipBlanks(s.file.LineStart(node.Members[len(node.Members)-1].End))
}

// quoting returns the style of a list's last element, for new ones to follow.
func (s printer) quoting() yaml.Style {
	if s.from.Kind != yaml.SequenceNode || len(s.from.Content) == 0 {
		return 0
	}
	return s.from.Content[len(s.from.Content)-1].Style
}

func (s printer) rearrangeBlock(node *syntax.Node, change syntax.Change) []source.Splice {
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
			splices = append(splices, source.Insert(s.endOf(members[lastKept]), newLine+s.spellMember(node, entry.Added, column)))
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
func (s printer) endOf(member syntax.Member) int {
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
func (r *reader) lastHeader(node *syntax.Node) string {
	for len(node.Members) > 0 {
		node = node.Members[len(node.Members)-1].Node
	}
	if last, ok := node.Printer.(printer); !ok || !isBlockScalar(last.from) {
		return ""
	}
	return r.file.Text(node.Start, r.headerEnd(node.Start))
}

func (s printer) spellMember(node *syntax.Node, add syntax.Addition, column int) string {
	value := s.prepared(add.Value)
	switch {
	case add.Moved != nil:
		return s.file.Text(add.Moved.Start, s.endOf(*add.Moved))
	case node.Kind == syntax.Object:
		return s.entry(model.Field{Name: add.Name, Value: value}, column)
	case value.Kind() == model.String:
		return "- " + s.spellString(value.Text(), false, s.quoting())
	default:
		return s.item(value, column)
	}
}
