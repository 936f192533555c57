package hcl

import (
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/code/lang/json"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

// labelCounts has the top-level blocks of JSON configuration.
var labelCounts = map[string]int{"resource": 2, "data": 2, "module": 1, "variable": 1, "output": 1, "provider": 1, "locals": 0, "import": 0, "moved": 0}

// parseJSON reads JSON configuration or variables as the native syntax that means the same. Its
// nodes stay those of JSON. Without a schema, nested blocks read as objects.
func parseJSON(file *source.File) (*parsedFile, error) {
	text := json.Text{File: file, Span: json.Span{Start: file.Start(), End: len(file.Bytes)}}
	variables := !affix.Ends(file.Path, ".tf.json", ".tofu.json", ".hcl.json") // --var-file takes any name
	if !variables {
		text.Escape = escapeTemplate
	}
	root, err := text.Parse()
	if err != nil {
		return nil, err
	}
	if root.Kind != syntax.Object {
		return nil, fmt.Errorf("%s is not a JSON object", file.Path)
	}
	if variables {
		return &parsedFile{file: file, top: jsonBlock(root, "", nil)}, nil
	}
	parsed := &parsedFile{file: file, top: jsonBlock(&syntax.Node{Kind: syntax.Object, File: file}, "", nil)}
	var collect func(node *syntax.Node, kind string, labels []string)
	collect = func(node *syntax.Node, kind string, labels []string) {
		if node.Kind == syntax.Object && len(labels) == labelCounts[kind] {
			parsed.blocks = append(parsed.blocks, jsonBlock(node, kind, labels))
			return
		}
		for _, member := range node.Members {
			if node.Kind == syntax.List {
				collect(member.Node, kind, labels)
			} else {
				collect(member.Node, kind, append(slices.Clip(labels), member.Name))
			}
		}
	}
	for _, member := range root.Members {
		if _, ok := labelCounts[member.Name]; ok {
			collect(member.Node, member.Name, nil)
		}
	}
	return parsed, nil
}

func jsonBlock(node *syntax.Node, kind string, labels []string) *code {
	block := &hclsyntax.Block{Type: kind, Labels: labels, Body: &hclsyntax.Body{Attributes: hclsyntax.Attributes{}}, TypeRange: rangeOf(node), CloseBraceRange: rangeOf(node)}
	c := newCode(node.File, block)
	c.json, c.bodies, c.nodes = true, map[*hclsyntax.Block]*syntax.Node{block: node}, map[hclsyntax.Expression]*syntax.Node{}
	for _, member := range node.Members {
		expr := c.fromJSON(member.Node, kind != "" && kind != "variable")
		if kind == "variable" && member.Name == "type" || member.Name == "provider" && (kind == "resource" || kind == "data") {
			if native, diagnostics := hclsyntax.ParseExpression([]byte(member.Node.Value.Text()), "", hcl.InitialPos); !diagnostics.HasErrors() {
				expr = native
			}
		}
		if member.Name != "//" {
			block.Body.Attributes[member.Name] = &hclsyntax.Attribute{Name: member.Name, Expr: expr}
		}
	}
	c.id = identify(block)
	return c
}

func rangeOf(node *syntax.Node) hcl.Range {
	return hcl.Range{Start: hcl.Pos{Byte: node.Start}, End: hcl.Pos{Byte: node.End}}
}

// fromJSON returns the expression that a JSON value stands for. With templates, strings may interpolate.
func (c *code) fromJSON(node *syntax.Node, templates bool) (expr hclsyntax.Expression) {
	switch node.Kind {
	case syntax.List:
		tuple := &hclsyntax.TupleConsExpr{SrcRange: rangeOf(node)}
		for _, member := range node.Members {
			tuple.Exprs = append(tuple.Exprs, c.fromJSON(member.Node, templates))
		}
		expr = tuple
	case syntax.Object:
		object := &hclsyntax.ObjectConsExpr{SrcRange: rangeOf(node)}
		for _, member := range node.Members {
			key := c.fromJSON(&syntax.Node{Kind: syntax.Literal, Value: model.StringValue(member.Name)}, templates)
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: key, ValueExpr: c.fromJSON(member.Node, templates)})
		}
		expr = object
	default:
		expr = &hclsyntax.LiteralValueExpr{Val: toCty(node.Value), SrcRange: rangeOf(node)}
		if text := node.Value.Text(); templates && escapeTemplate(text) != text {
			expr, _ = hclsyntax.ParseTemplate([]byte(text), "", hcl.InitialPos) // a fault leaves an expression that is unknown
			if _, plain := constant(expr); !plain {
				node.Kind = syntax.Expression
			}
		}
	}
	c.nodes[expr] = node
	return expr
}
