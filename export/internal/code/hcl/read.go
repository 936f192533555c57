package hcl

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/tree"
	"example.com/settle/model"
)

// code is one top-level block, read as a tree.
type code struct {
	file   *source.File
	origin part // the block as it was before any edit
	module *module
	block  *hclsyntax.Block
	root   *tree.Node
	// expressions has the whole expression behind each member's value.
	expressions map[*tree.Node]hclsyntax.Expression
	nodes       map[hclsyntax.Expression]*tree.Node
}

func readBlock(file *source.File, block *hclsyntax.Block, origin part, in *module) *code {
	c := &code{file: file, origin: origin, module: in, block: block}
	c.expressions, c.nodes = map[*tree.Node]hclsyntax.Expression{}, map[hclsyntax.Expression]*tree.Node{}
	c.root = c.body(block)
	return c
}

func (c *code) body(block *hclsyntax.Block) *tree.Node {
	whole := block.Range()
	node := &tree.Node{Kind: tree.Object, Sparse: true, Start: whole.Start.Byte, End: whole.End.Byte, Syntax: body{c, block}}
	for name, attribute := range block.Body.Attributes {
		node.Members = append(node.Members, c.member(name, attribute.NameRange.Start.Byte, attribute.Expr))
	}
	groups := map[string]*tree.Node{}
	for _, nested := range block.Body.Blocks {
		name, member := blockName(nested), c.nestedBlock(nested)
		if groups[name] == nil {
			groups[name] = &tree.Node{Kind: tree.List, Blocks: true, Start: member.Start, Syntax: blocks{c, name}}
			node.Members = append(node.Members, tree.Member{Name: name, Start: member.Start, End: member.End, Node: groups[name]})
		}
		groups[name].Members, groups[name].End = append(groups[name].Members, member), member.End
	}
	slices.SortFunc(node.Members, func(a, b tree.Member) int { return cmp.Compare(a.Start, b.Start) })
	return node
}

func (c *code) nestedBlock(block *hclsyntax.Block) tree.Member {
	whole := block.Range()
	member := tree.Member{Start: whole.Start.Byte, End: whole.End.Byte, Repeats: block.Type == "dynamic"}
	switch content := firstBlock(block.Body, "content"); {
	case member.Repeats && content != nil:
		member.Node = c.body(content)
	case len(block.Labels) > 0:
		member.Node = &tree.Node{Start: member.Start, End: member.End}
	default:
		member.Node = c.body(block)
	}
	return member
}

func (c *code) member(name string, start int, expr hclsyntax.Expression) tree.Member {
	return tree.Member{Name: name, Start: start, End: c.span(expr).End, Node: c.nodeOf(expr)}
}

// nodeOf reads an expression once.
func (c *code) nodeOf(expr hclsyntax.Expression) *tree.Node {
	node, ok := c.nodes[expr]
	if !ok {
		node = c.expression(expr)
		c.nodes[expr], c.expressions[node] = node, expr
	}
	return node
}

// span returns the bytes of an expression. The parser counts the "\r" after a heredoc among them.
func (c *code) span(expr hclsyntax.Expression) tree.Span {
	span := tree.Span{Start: expr.Range().Start.Byte, End: expr.Range().End.Byte}
	if span.End > span.Start && c.file.Bytes[span.End-1] == '\r' {
		span.End--
	}
	return span
}

func (c *code) expression(expr hclsyntax.Expression) *tree.Node {
	span := c.span(expr)
	node := &tree.Node{Start: span.Start, End: span.End, Syntax: expression{c}}
	switch e := expr.(type) {
	case *hclsyntax.ParenthesesExpr:
		return c.expression(e.Expression)
	case *hclsyntax.TupleConsExpr:
		node.Kind = tree.List
		for _, item := range e.Exprs {
			node.Members = append(node.Members, c.member("", c.span(item).Start, item))
		}
	case *hclsyntax.ObjectConsExpr:
		c.object(node, e)
	case *hclsyntax.FunctionCallExpr:
		return c.call(node, e)
	default:
		if value, ok := constant(expr); ok {
			node.Kind, node.Value = tree.Literal, value
		}
		if template, ok := expr.(*hclsyntax.TemplateExpr); ok && c.isHeredoc(node) {
			return c.heredoc(node, template)
		}
	}
	return node
}

func (c *code) object(node *tree.Node, object *hclsyntax.ObjectConsExpr) {
	for _, item := range object.Items {
		key, diagnostics := item.KeyExpr.Value(nil)
		name, ok := scalar(key)
		if diagnostics.HasErrors() || !ok {
			node.Members = nil // a computed key may be any of the others
			return
		}
		node.Members = append(node.Members, c.member(name.Text(), item.KeyExpr.Range().Start.Byte, item.ValueExpr))
	}
	node.Kind = tree.Object
}

func (c *code) call(node *tree.Node, call *hclsyntax.FunctionCallExpr) *tree.Node {
	switch {
	case call.ExpandFinal || len(call.Args) == 0:
	case call.Name == "merge":
		c.merge(node, call)
	case len(call.Args) > 1:
	case call.Name == "jsonencode":
		node.Kind, node.Members = tree.JSONCall, []tree.Member{{Node: c.expression(call.Args[0])}}
	case call.Name == "toset" || call.Name == "tolist" || call.Name == "tomap":
		return c.expression(call.Args[0])
	}
	return node
}

// merge reads merge(...) as one object, if it has a map written out. A member that a later argument
// could override counts as an expression.
func (c *code) merge(node *tree.Node, call *hclsyntax.FunctionCallExpr) {
	var last *tree.Node
	seen, overridable := map[string]bool{}, false
	for i, argument := range slices.Backward(call.Args) {
		object := c.nodeOf(argument)
		if object.Kind != tree.Object || object.Open {
			overridable = true
			continue
		}
		if i == len(call.Args)-1 {
			last = object
		}
		for _, member := range slices.Backward(object.Members) {
			if overridable {
				member.Node = &tree.Node{Start: member.Node.Start, End: member.Node.End}
			}
			if !seen[member.Name] {
				node.Members, seen[member.Name] = append(node.Members, member), true
			}
		}
		node.Kind, node.Open = tree.Object, true
	}
	node.Syntax = merged{expression{c}, last, c.span(call.Args[len(call.Args)-1]).End}
}

func (c *code) isHeredoc(node *tree.Node) bool {
	return bytes.HasPrefix(c.file.Bytes[node.Start:], []byte("<<"))
}

func (c *code) heredoc(node *tree.Node, template *hclsyntax.TemplateExpr) *tree.Node {
	text := tree.Span{Start: c.file.NextLine(node.Start), End: c.file.LineStart(node.End - 1)}
	embedded := tree.Embedded{File: c.file, Text: text, Escape: escapeTemplate, Unescape: unescapeTemplate}
	if node.Kind != tree.Literal {
		var ok bool
		if embedded.Holes, ok = interpolations(c.file.Bytes[node.Start:c.file.NextLine(node.End-1)], template.SrcRange.Start); !ok {
			return node
		}
	}
	return embedded.Document(node)
}

// interpolations finds the outermost ${...} of a heredoc. It reports false if there is a %{...}
// directive, with which the text says little about the result.
func interpolations(heredoc []byte, start hcl.Pos) (holes []tree.Span, ok bool) {
	tokens, _ := hclsyntax.LexExpression(heredoc, "", start) // it has been parsed before
	depth := 0
	for _, token := range tokens {
		switch token.Type {
		case hclsyntax.TokenTemplateControl:
			return nil, false
		case hclsyntax.TokenTemplateInterp:
			if depth++; depth == 1 {
				holes = append(holes, tree.Span{Start: token.Range.Start.Byte})
			}
		case hclsyntax.TokenTemplateSeqEnd:
			if depth--; depth == 0 {
				holes[len(holes)-1].End = token.Range.End.Byte
			}
		case hclsyntax.TokenCHeredoc:
			if depth == 0 {
				return holes, true
			}
		}
	}
	return nil, false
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
	if diagnostics.HasErrors() {
		return model.Value{}, false
	}
	return scalar(value)
}

func scalar(v cty.Value) (model.Value, bool) {
	switch {
	case !v.IsKnown():
		return model.Value{}, false
	case v.IsNull():
		return model.NullValue(), true
	case v.Type() == cty.String:
		return model.StringValue(v.AsString()), true
	case v.Type() == cty.Bool:
		return model.BoolValue(v.True()), true
	case v.Type() != cty.Number:
		return model.Value{}, false
	}
	const widest = 1100 // binary digits; beyond any float64, and short to print in full
	number := v.AsBigFloat()
	if exponent := number.MantExp(nil); number.IsInf() || exponent > widest || exponent < -widest {
		return model.Value{}, false
	}
	if whole, ok := wholeNumber(v); ok {
		return keyOf(model.Step{Kind: model.IndexStep, Index: whole}), true
	}
	return model.NumberValue(number.Text('f', -1)), true
}

func escapeTemplate(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "${", "$${"), "%{", "%%{")
}

func unescapeTemplate(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "$${", "${"), "%%{", "%{")
}
