package draft

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/internal/base/lazy"
)

// silences matches a comment that tells a compiler or a linter to pass over a line. Left behind, it would fail the build or silence another.
var silences = lazy.Regexp(`(?i)^(?:#|//|/\*)\s*(?:@ts-|noqa\b|no(?:lint|sec|semgrep|sonar)\b|gitleaks:allow|pragma: *allowlist|` +
	`(?:eslint|pylint|yamllint|prettier|biome|tflint|tfsec|trivy|type|pyright)[-: ]+(?:disable|ignore))`)

// takesOut reports whether a change does away with members or with a value, whose comments are then kept.
func (c Change) takesOut() bool {
	return c.Kind == Rearrange || c.Kind == Rewrite && c.Node.Kind != syntax.Literal && c.Goal.Op == reconcile.Remove && len(c.Goal.Path) == 0
}

// erasesComment reports whether the text that a rewrite replaces holds a comment that would have no place in the new value.
func (c Change) erasesComment() bool {
	return c.Node.Kind != syntax.Literal && !c.takesOut() && len(c.Node.CommentsIn(c.Node.File.Text(c.Node.Start, c.Node.End))) > 0
}

// keepComments gives each comment that a node's splices delete, and do not write again, a line of its own:
// in place of the lines that go, or else above the line that is cut.
func keepComments(node *syntax.Node, splices []source.Splice) []source.Splice {
	file, moved := node.File, map[string]int{}
	if !slices.ContainsFunc(splices, func(s source.Splice) bool { return s.End > s.Start }) {
		return splices
	}
	for _, s := range splices {
		for _, comment := range node.CommentsIn(s.Text) {
			moved[comment]++
		}
	}
	slices.SortStableFunc(splices, func(a, b source.Splice) int { return cmp.Compare(a.Start, b.Start) })
	var above []source.Splice
	line, end := 0, -1 // the last start of a line that no splice covers, and the end of the last splice
	for i, s := range splices {
		if start := file.LineStart(s.Start); start >= end {
			line = start
		}
		end = max(end, s.End)
		gone := file.Text(s.Start, s.End)
		code := s.End - len(strings.TrimLeft(gone, " \t\r\n"))
		// The first line gets its depth back, which tells where a block of text in YAML ends.
		lost := slices.DeleteFunc(node.CommentsIn(strings.Repeat(" ", code-file.LineStart(code))+file.Text(code, s.End)), func(comment string) bool {
			moved[comment]--
			return moved[comment] >= 0 || silences().MatchString(comment)
		})
		lines := func(indent string) string { return indent + strings.Join(lost, "\n"+indent) }
		switch {
		case len(lost) == 0:
		case s.Start == file.LineStart(s.Start) && (s.End == file.LineStart(s.End) || s.End == len(file.Bytes)):
			splices[i].Text = file.Text(s.Start, file.LineStart(code)) + lines(file.IndentAt(code)) + "\n" + s.Text
		case s.Start == file.LineEnd(s.Start) && s.End == file.LineEnd(s.End):
			splices[i].Text += "\n" + lines(file.IndentAt(code))
		default:
			above = append(above, source.Insert(line, lines(file.IndentAt(line))+"\n"))
		}
	}
	return append(splices, above...)
}
