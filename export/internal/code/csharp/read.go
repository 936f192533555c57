package csharp

import (
	"slices"
	"strings"

	"example.com/settle/export/internal/code/program"
	"example.com/settle/export/internal/code/scan"
	"example.com/settle/model"
)

// byIndexer is the style of a map that is written ["key"] = value, and not { "key", value }.
const byIndexer = "indexer"

func (u *unit) Read(text string) (*program.Call, error) {
	tokens, err := syntax.Scan(text)
	if err != nil {
		return nil, err
	}
	named := map[string]*program.Node{}
	call, err := tokens.Positional(func(r scan.Run) *program.Node {
		if len(r) < 3 || !r[1].Is(":") {
			return read(r)
		}
		named[r[0].Text] = read(r[2:])
		return named[r[0].Text]
	})
	if err != nil {
		return nil, err
	}
	call.Quote, call.List.NoTrailing = '"', true
	if len(named) > 0 {
		call.ArgumentsLabel, call.OptionsLabel = "args: ", "options: "
		for _, node := range named {
			if call.Arguments == node {
				call.Arguments = nil
			}
		}
		call.Options = named["options"]
		if named["args"] != nil {
			call.Arguments = named["args"]
		}
	}
	return call, nil
}

func read(r scan.Run) *program.Node {
	name, _ := r.Called()
	switch {
	case strings.HasSuffix(name, customResourceOptions+".Merge"):
		return r.Container(program.Shape{Form: program.Items}, scan.Elements(read))
	case len(r) == 1 && r[0].Is("["):
		return r.Container(program.Shape{Form: program.Items}, scan.Elements(read, "."))
	case len(r) == 1 && r[0].Is("{") && len(r[0].Inner) == 0:
		return r.Literal(model.ListValue())
	case len(r) == 1 && r[0].Is("{"):
		return initializer(r, "")
	case r.At(0).Is("new"):
		return creation(r)
	default:
		return r.Scalar(keywords, decode)
	}
}

// creation reads `new T<U>[] () { ... }`, in which any part may be missing.
func creation(r scan.Run) *program.Node {
	class, next := r.Dotted(1)
	next = r.SkipTypeArguments(next)
	isArray := r.At(next).Is("[")
	if r.At(next).Is("[", "(") && len(r[next].Inner) == 0 {
		next++
	}
	_, last := scan.CutLast(class)
	isObject := class == "" || strings.HasSuffix(class, "Args") || last == customResourceOptions
	switch {
	case !isArray && !isObject && !slices.Contains([]string{"List", "InputList", "Dictionary", "InputMap"}, last):
		return r.Opaque()
	case next == len(r) && r.Last().Is("("):
		node := r.Literal(model.NullValue())
		if !isObject {
			node.Value = model.ListValue()
		}
		return node
	case next != len(r)-1 || !r[next].Is("{"):
		return r.Opaque()
	case isArray || strings.HasSuffix(last, "List"):
		return braces(r, program.Shape{Form: program.Items}, scan.Elements(read))
	case len(r[next].Inner) > 0:
		return initializer(r, class)
	case class == "":
		return braces(r, program.Shape{Form: program.Either}, property)
	case isObject:
		return braces(r, program.Shape{Form: program.Fields, Type: class}, property)
	default:
		return braces(r, program.Shape{Form: program.Entries}, entry)
	}
}

// initializer reads braces that are not empty, which show by their first member what they fill.
func initializer(r scan.Run, class string) *program.Node {
	switch inner := r.Last().Inner; {
	case inner[0].Is("{"):
		return braces(r, program.Shape{Form: program.Entries}, entry)
	case inner[0].Is("[") && inner.At(1).Is("="):
		return braces(r, program.Shape{Form: program.Entries, Style: byIndexer}, entry)
	case inner.At(1).Is("="):
		return braces(r, program.Shape{Form: program.Fields, Type: class}, property)
	case class != "" && !strings.HasSuffix(class, "List"):
		return r.Opaque()
	default:
		return braces(r, program.Shape{Form: program.Items}, scan.Elements(read))
	}
}

// braces reads the members, unless a preprocessor's condition decides which of them count.
func braces(r scan.Run, shape program.Shape, member func(scan.Run) program.Member) *program.Node {
	for _, token := range r.Last().Inner {
		if token.Kind == scan.Mark && token.Text[0] == '#' {
			return r.Opaque()
		}
	}
	shape.Padded = true
	return r.Container(shape, member)
}

func property(r scan.Run) program.Member {
	if len(r) < 3 || r[0].Kind != scan.Word || !r[1].Is("=") {
		return program.Member{Kind: program.Spread}
	}
	return program.Member{Key: r[0].Text, Value: read(r[2:])}
}

func entry(r scan.Run) program.Member {
	if len(r) > 2 && r[0].Is("[") && r[1].Is("=") {
		return scan.Keyed(read(r[0].Inner), read(r[2:]))
	}
	if pair := r[0].Inner.Split(); len(r) == 1 && r[0].Is("{") && len(pair) == 2 {
		return scan.Keyed(read(pair[0].Run), read(pair[1].Run))
	}
	return program.Member{Kind: program.Spread}
}
