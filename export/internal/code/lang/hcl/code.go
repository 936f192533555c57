package hcl

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/code/lang/json"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/model"
)

// code is one top-level block, the arguments at the top of a file, or a template file. Its syntax
// nodes are made as trails reach them.
type code struct {
	id    blockID
	file  *source.File
	block *hclsyntax.Block // without a type for the top of a file
	json  bool
	// module is set on a resource once it is traced, to tell how its members are written elsewhere.
	module *module

	bodies map[*hclsyntax.Block]*syntax.Node
	nodes  map[hclsyntax.Expression]*syntax.Node
	// values has where the value of each member starts, with any parentheses.
	values map[*syntax.Node]int
	reads  map[hclsyntax.Node][]reference
}

func newCode(file *source.File, block *hclsyntax.Block) *code {
	return &code{id: identify(block), file: file, block: block}
}

func identify(block *hclsyntax.Block) blockID {
	labels := append(slices.Clone(block.Labels), "", "")
	if alias := block.Body.Attributes["alias"]; alias != nil && block.Type == "provider" {
		value, _ := constant(alias.Expr)
		labels[1] = value.Text()
	}
	return blockID{block.Type, labels[0], labels[1]}
}

func (c *code) place() model.Position { return c.file.Position(c.block.TypeRange.Start.Byte) }

// root returns the node of the whole block.
func (c *code) root() *syntax.Node { return c.body(c.block) }

func (c *code) body(block *hclsyntax.Block) *syntax.Node {
	if node := c.bodies[block]; node != nil {
		return node
	}
	node := &syntax.Node{Kind: syntax.Object, Sparse: true, File: c.file, Start: block.Range().Start.Byte, End: block.Range().End.Byte, Printer: body{c, block}}
	if block.Type == "" {
		node.Start, node.End = c.file.Start(), len(c.file.Bytes)
	}
	for name, attribute := range block.Body.Attributes {
		node.Members = append(node.Members, c.member(name, attribute.NameRange.Start.Byte, attribute.Expr))
	}
	groups := map[string]*syntax.Node{}
	for _, nested := range block.Body.Blocks {
		name, member := blockName(nested), syntax.Member{Start: nested.Range().Start.Byte, End: nested.Range().End.Byte, Node: c.body(nested)}
		if groups[name] == nil {
			groups[name] = &syntax.Node{Kind: syntax.List, File: c.file, Start: member.Start, Printer: blocks{c, name}}
			node.Members = append(node.Members, syntax.Member{Name: name, Start: member.Start, End: member.End, Node: groups[name]})
		}
		groups[name].Members, groups[name].End = append(groups[name].Members, member), member.End
	}
	slices.SortFunc(node.Members, func(a, b syntax.Member) int { return cmp.Compare(a.Start, b.Start) })
	put(&c.bodies, block, node)
	return node
}

func put[K comparable, V any](m *map[K]V, key K, value V) {
	if *m == nil {
		*m = map[K]V{}
	}
	(*m)[key] = value
}

func isBlocks(node *syntax.Node) bool {
	_, ok := node.Printer.(blocks)
	return ok
}

func (c *code) member(name string, start int, expr hclsyntax.Expression) syntax.Member {
	node := c.node(expr)
	put(&c.values, node, c.span(expr).Start)
	return syntax.Member{Name: name, Start: start, End: c.span(expr).End, Node: node}
}

// span returns the bytes of an expression. The parser counts the "\r" after a heredoc among them.
func (c *code) span(expr hclsyntax.Expression) json.Span {
	span := json.Span{Start: expr.Range().Start.Byte, End: expr.Range().End.Byte}
	if span.End > span.Start && c.file.Bytes[span.End-1] == '\r' {
		span.End--
	}
	return span
}

// bare returns an expression without the parentheses around it.
func bare(expr hclsyntax.Expression) hclsyntax.Expression {
	if e, ok := expr.(*hclsyntax.ParenthesesExpr); ok {
		return bare(e.Expression)
	}
	return expr
}

// node returns the node of an expression. It is nil inside a string of JSON.
func (c *code) node(expr hclsyntax.Expression) *syntax.Node {
	expr = bare(expr)
	if node, ok := c.nodes[expr]; ok || c.json {
		return node
	}
	span := c.span(expr)
	node := &syntax.Node{File: c.file, Start: span.Start, End: span.End, Printer: expression{c, expr}}
	switch e := expr.(type) {
	case *hclsyntax.TupleConsExpr:
		node.Kind = syntax.List
		for _, item := range e.Exprs {
			node.Members = append(node.Members, c.member("", c.span(item).Start, item))
		}
	case *hclsyntax.ObjectConsExpr:
		node.Kind = syntax.Object
		for _, item := range e.Items {
			name, named := keyName(item.KeyExpr)
			member := c.member(name, item.KeyExpr.Range().Start.Byte, item.ValueExpr)
			member.Unnamed = !named
			node.Members = append(node.Members, member)
		}
	default:
		var plain bool
		if node.Value, plain = constant(expr); plain {
			node.Kind = syntax.Literal
		}
		if c.isHeredoc(node) {
			node.Document = c.document(expr, json.Span{Start: c.file.NextLine(node.Start), End: c.file.LineStart(node.End - 1)})
		}
	}
	put(&c.nodes, expr, node)
	return node
}

// part returns the node of the plain text between a template's interpolations.
func (c *code) part(text *hclsyntax.LiteralValueExpr, quoted bool) *syntax.Node {
	if c.nodes[text] == nil && !c.json {
		value, _ := constant(text)
		put[hclsyntax.Expression](&c.nodes, text, &syntax.Node{
			Kind: syntax.Literal, File: c.file, Start: text.SrcRange.Start.Byte, End: text.SrcRange.End.Byte, Value: value, Printer: templateText{quoted},
		})
	}
	return c.nodes[text]
}

// keyName returns the key of an object's member, if it is a constant.
func keyName(key hclsyntax.Expression) (string, bool) {
	if wrapper, ok := key.(*hclsyntax.ObjectConsKeyExpr); ok {
		if keyword := hcl.ExprAsKeyword(wrapper); keyword != "" && !wrapper.ForceNonLiteral {
			return keyword, true
		}
		key = bare(wrapper.Wrapped)
	}
	value, ok := constant(key)
	return value.Text(), ok && !value.Unset()
}

func (c *code) isHeredoc(node *syntax.Node) bool {
	return !c.json && bytes.HasPrefix(c.file.Bytes[node.Start:], []byte("<<"))
}

// document returns the JSON that the text of a template spells, or nil. With a %{ } directive in
// it, the text says little about the result.
func (c *code) document(expr hclsyntax.Expression, text json.Span) *syntax.Node {
	template, ok := expr.(*hclsyntax.TemplateExpr)
	if !ok || bytes.Contains(bytes.ReplaceAll(c.file.Bytes[text.Start:text.End], []byte("%%{"), nil), []byte("%{")) {
		return nil
	}
	embedded := json.Text{File: c.file, Span: text, Escape: escapeTemplate, Unescape: unescapeTemplate}
	for _, part := range template.Parts {
		if literal, ok := part.(*hclsyntax.LiteralValueExpr); !ok || !isString(literal.Val) {
			span := c.span(part)
			start, end := bytes.LastIndex(c.file.Bytes[:span.Start], []byte("${")), span.End+bytes.IndexByte(c.file.Bytes[span.End:], '}')+1
			embedded.Holes = append(embedded.Holes, json.Span{Start: max(start, text.Start), End: min(end, text.End)})
		}
	}
	return embedded.Document()
}

// constant returns the value of a plain string, number, bool or null.
func constant(expr hclsyntax.Expression) (model.Value, bool) {
	plain := false
	switch e := expr.(type) {
	case *hclsyntax.LiteralValueExpr:
		plain = true
	case *hclsyntax.UnaryOpExpr:
		_, plain = e.Val.(*hclsyntax.LiteralValueExpr)
	case *hclsyntax.TemplateExpr:
		plain = !slices.ContainsFunc(e.Parts, func(part hclsyntax.Expression) bool {
			_, literal := part.(*hclsyntax.LiteralValueExpr)
			return !literal
		})
	}
	if !plain {
		return model.Value{}, false
	}
	value, diagnostics := expr.Value(nil)
	if result := toModel(value); !diagnostics.HasErrors() && result.Known() {
		return result, true
	}
	return model.Value{}, false
}

func escapeTemplate(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "${", "$${"), "%{", "%%{")
}

func unescapeTemplate(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "$${", "${"), "%%{", "%{")
}

// reference is something that an expression reads: {"var", "x"}, {"aws_vpc", "main"}, {"data", "t", "n"},
// an iterator by its name alone, readsFile or sumsFile.
type reference [3]string

// A file that is read is one of data. A checksum may be of the code itself.
var readsFile, sumsFile = reference{"file()"}, reference{"filesha1()"}

// references returns what the expressions in a part of the block read, each once.
func (c *code) references(part hclsyntax.Node) []reference {
	if found, ok := c.reads[part]; ok {
		return found
	}
	var found []reference
	seen := map[reference]bool{}
	_ = hclsyntax.VisitAll(part, func(node hclsyntax.Node) hcl.Diagnostics { // it finds no faults
		var read reference
		switch e := node.(type) {
		case *hclsyntax.ScopeTraversalExpr:
			for i, step := range e.Traversal[:min(len(e.Traversal), 3)] {
				if key := keyOf(step); isString(key) && (i < 2 || read[0] == "data") {
					read[i] = key.AsString()
				}
			}
		case *hclsyntax.FunctionCallExpr:
			if slices.Contains(checksums, e.Name) || strings.HasPrefix(e.Name, "file") && !readsFiles(e.Name) {
				read = sumsFile
			} else if strings.Contains(e.Name, "file") || e.Name == "read_terragrunt_config" {
				read = readsFile
			}
		}
		if read != (reference{}) && !seen[read] {
			seen[read], found = true, append(found, read)
		}
		return nil
	})
	put(&c.reads, part, found)
	return found
}

// written returns the text of a top-level member, and the parts of the syntax that make it up.
func (c *code) written(name string) (text string, parts []hclsyntax.Node) {
	if attribute := c.block.Body.Attributes[name]; attribute != nil {
		if node := c.nodes[attribute.Expr]; c.json && node != nil {
			return c.file.Text(node.Start, node.End), []hclsyntax.Node{attribute.Expr}
		} else if c.json {
			return "", nil
		}
		return string(attribute.Expr.Range().SliceBytes(c.file.Bytes)), []hclsyntax.Node{attribute.Expr}
	}
	var texts strings.Builder
	for _, block := range c.block.Body.Blocks {
		if blockName(block) == name {
			texts.Write(block.Range().SliceBytes(c.file.Bytes))
			parts = append(parts, block)
		}
	}
	return texts.String(), parts
}
