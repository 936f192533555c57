package java

import (
	"slices"
	"strings"

	"example.com/settle/export/internal/code/program"
	"example.com/settle/export/internal/code/scan"
	"example.com/settle/model"
)

// The styles of a map.
const (
	byPairs   = "Map.of"
	byEntries = "Map.ofEntries"
)

var (
	listShape    = program.Shape{Form: program.Items, NoTrailing: true}
	builderShape = program.Shape{Form: program.Fields, Chained: true, NoTrailing: true}
)

func mapShape(style string) program.Shape {
	return program.Shape{Form: program.Entries, Style: style, NoTrailing: true}
}

func (u *unit) Read(text string) (*program.Call, error) {
	tokens, err := syntax.Scan(text)
	if err != nil {
		return nil, err
	}
	call, err := tokens.Positional(read)
	if err == nil {
		call.Quote, call.List.NoTrailing = '"', true
	}
	return call, err
}

func read(r scan.Run) *program.Node {
	name, next := r.Dotted(0)
	class, method := scan.CutLast(name)
	called, _ := r.Called()
	switch called = strings.TrimPrefix(called, "java.util."); {
	case method == "builder" && r.At(next).Is("(") && len(r[next].Inner) == 0:
		return builder(r, class, next)
	case method == "Empty" && next == len(r):
		return r.Literal(model.NullValue())
	case called == "List.of" || called == "Arrays.asList" || strings.HasSuffix(called, "CustomResourceOptions.merge"):
		return r.Container(listShape, scan.Elements(read))
	case called == byPairs:
		return pairs(r)
	case called == byEntries:
		return r.Container(mapShape(byEntries), entry)
	default:
		return r.Scalar(keywords, decode)
	}
}

// builder reads T.builder().a(1).b(2).build(), whose first parentheses are at open.
func builder(r scan.Run, class string, open int) *program.Node {
	calls := r[open+1:]
	if len(calls)%3 != 0 || !calls.At(len(calls)-2).Is("build") {
		return r.Opaque()
	}
	node := &program.Node{Span: r.Span(), Shape: builderShape, Inside: program.Span{Start: r[open].End, End: r[len(r)-3].Start}}
	node.Type = class
	for call := range slices.Chunk(calls[:len(calls)-3], 3) {
		if !call[0].Is(".") || call[1].Kind != scan.Word || !call[2].Is("(") {
			return r.Opaque()
		}
		node.Members = append(node.Members, program.Member{Span: call.Span(), Key: call[1].Text, Value: argument(call[2:])})
	}
	return node
}

// argument reads what a builder's method is given. It takes a list as separate arguments too.
func argument(parentheses scan.Run) *program.Node {
	node := parentheses.Container(listShape, scan.Elements(read))
	if len(node.Members) == 1 {
		if only := node.Members[0].Value; only.Form != program.Literal && only.Form != program.Fields {
			return only
		}
	}
	node.Span, node.Loose = node.Inside, true
	if len(node.Members) == 0 && node.Form == program.Opaque {
		return parentheses.Opaque()
	}
	return node
}

// pairs reads Map.of(key, value, key, value).
func pairs(r scan.Run) *program.Node {
	node := r.Container(mapShape(byPairs), scan.Elements(read))
	if len(node.Members)%2 != 0 {
		return r.Opaque()
	}
	var members []program.Member
	for pair := range slices.Chunk(node.Members, 2) {
		member := scan.Keyed(pair[0].Value, pair[1].Value)
		member.Span, member.Comma = program.Span{Start: pair[0].Start, End: pair[1].End}, pair[1].Comma
		members = append(members, member)
	}
	node.Members, node.Most = members, maxPairs
	return node
}

func entry(r scan.Run) program.Member {
	name, arguments := r.Called()
	if pair := arguments.Inner.Split(); len(pair) == 2 && (name == "entry" || strings.HasSuffix(name, "Map.entry")) {
		return scan.Keyed(read(pair[0].Run), read(pair[1].Run))
	}
	return program.Member{Kind: program.Spread}
}
