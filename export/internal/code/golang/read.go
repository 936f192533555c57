package golang

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/program"
	"example.com/settle/model"
)

// The styles.
const (
	plain      = "plain"   // a Go slice or map, whose members are not wrapped as inputs
	asOptions  = "options" // members are calls such as pulumi.Protect(true)
	optionList = "ResourceOption"
)

// reader builds the nodes of one call.
type reader struct {
	*unit
	text   string
	commas []int
}

func (u *unit) Read(text string) (*program.Call, error) {
	expr, err := parser.ParseExprFrom(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	call, ok := expr.(*ast.CallExpr)
	if !ok || len(call.Args) < 3 || call.Ellipsis.IsValid() && len(call.Args) != 4 {
		return nil, errors.New("its arguments are not a context, a name, properties and options")
	}
	r := reader{unit: u, text: text, commas: findCommas(text)}
	pkg, function := qualified(call.Fun)
	result := &program.Call{Class: pkg + "." + strings.TrimPrefix(function, "New"), Quote: '"', Arguments: r.value(call.Args[2])}
	result.List = r.options(call, call.Lparen, call.Rparen, call.Args, 3)
	if result.Options = result.List; call.Ellipsis.IsValid() {
		result.Options = r.optionSlice(call.Args[3])
	}
	return result, nil
}

// findCommas returns the offsets of the commas, which the syntax tree leaves out.
func findCommas(text string) (commas []int) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(text)), []byte(text), nil, 0)
	for pos, kind, _ := s.Scan(); kind != token.EOF; pos, kind, _ = s.Scan() {
		if kind == token.COMMA {
			commas = append(commas, offset(pos))
		}
	}
	return commas
}

// span returns an expression's bytes. The parser drops carriage returns from a raw string, and so
// puts its end too early.
func (r reader) span(expr ast.Expr) program.Span {
	span := spanOf(expr)
	if pair, ok := expr.(*ast.KeyValueExpr); ok {
		span.End = r.span(pair.Value).End
	} else if literal, ok := expr.(*ast.BasicLit); ok && literal.Value[0] == '`' {
		span.End = span.Start + strings.IndexByte(r.text[span.Start+1:], '`') + 2
	}
	return span
}

func (r reader) opaque(expr ast.Expr) *program.Node { return &program.Node{Span: r.span(expr)} }

// container returns the node of whole, whose members lie between two brackets.
func (r reader) container(whole ast.Expr, shape program.Shape, open, closing token.Pos, parts []ast.Expr, member func(int, ast.Expr) program.Member) *program.Node {
	node := &program.Node{Span: r.span(whole), Shape: shape, Inside: program.Span{Start: offset(open) + 1, End: offset(closing)}}
	for i, part := range parts {
		m := member(i, part)
		m.Span = r.span(part)
		if next, _ := slices.BinarySearch(r.commas, m.End); next < len(r.commas) && r.commas[next] < node.Inside.End {
			m.Comma = r.commas[next]
		}
		node.Members = append(node.Members, m)
	}
	return node
}

// options reads resource options, after so many other arguments.
func (r reader) options(whole ast.Expr, open, closing token.Pos, parts []ast.Expr, others int) *program.Node {
	shape := program.Shape{Form: program.Fields, Style: asOptions, Additive: true}
	return r.container(whole, shape, open, closing, parts, func(i int, part ast.Expr) program.Member {
		if i < others {
			return program.Member{Kind: program.Aside}
		}
		if call, ok := part.(*ast.CallExpr); ok && len(call.Args) == 1 {
			if name := r.pulumiName(call.Fun); name != "" && name != "Composite" {
				return program.Member{Key: name, Value: r.value(call.Args[0])}
			}
		}
		return program.Member{Kind: program.Spread}
	})
}

// optionSlice reads what is passed with three dots.
func (r reader) optionSlice(expr ast.Expr) *program.Node {
	switch expr := expr.(type) {
	case *ast.CompositeLit:
		return r.options(expr, expr.Lbrace, expr.Rbrace, expr.Elts, 0)
	case *ast.CallExpr:
		if types.ExprString(expr.Fun) != "append" {
			break
		}
		if expr.Ellipsis.IsValid() {
			return r.container(expr, program.Shape{Form: program.Items}, expr.Lparen, expr.Rparen, expr.Args,
				func(_ int, part ast.Expr) program.Member { return program.Member{Value: r.optionSlice(part)} })
		}
		return r.options(expr, expr.Lparen, expr.Rparen, expr.Args, 0)
	}
	return r.opaque(expr)
}

// pulumiName returns the name of something in Pulumi's own package, or "".
func (r reader) pulumiName(expr ast.Expr) string {
	if ident, ok := expr.(*ast.Ident); ok && r.pulumi == "." {
		return ident.Name
	}
	if pkg, name := qualified(expr); pkg == r.pulumi || pkg == "pulumi" && r.pulumi == "" {
		return name
	}
	return ""
}

func (r reader) value(expr ast.Expr) *program.Node {
	switch expr := expr.(type) {
	case *ast.CompositeLit:
		return r.composite(expr, expr, "")
	case *ast.UnaryExpr:
		if literal, ok := expr.X.(*ast.CompositeLit); ok && expr.Op == token.AND {
			return r.composite(expr, literal, "&")
		}
	case *ast.CallExpr:
		return r.conversion(expr)
	}
	if value := scalar(expr); value.Kind() != model.Absent {
		return &program.Node{Span: r.span(expr), Shape: program.Shape{Form: program.Literal}, Value: value}
	}
	return r.opaque(expr)
}

// conversion reads pulumi.String("a"), pulumi.ToStringArray([]string{"a"}) and their like.
func (r reader) conversion(call *ast.CallExpr) *program.Node {
	if len(call.Args) != 1 {
		return r.opaque(call)
	}
	name, node := r.pulumiName(call.Fun), r.value(call.Args[0])
	switch {
	case node.Form == program.Literal && slices.Contains([]string{"String", "Int", "Float64", "Bool"}, strings.TrimSuffix(name, "Ptr")):
		node.Type = name
	case node.Style != plain || !strings.HasPrefix(name, "To") || !strings.HasSuffix(name, "Array") && !strings.HasSuffix(name, "Map"):
		return r.opaque(call)
	}
	node.Span = r.span(call)
	return node
}

// scalar returns the value of a literal, or an absent one.
func scalar(expr ast.Expr) model.Value {
	switch expr := expr.(type) {
	case *ast.Ident:
		if expr.Name == "nil" {
			return model.NullValue()
		}
		if expr.Name == "true" || expr.Name == "false" {
			return model.BoolValue(expr.Name == "true")
		}
	case *ast.UnaryExpr:
		if operand := scalar(expr.X); expr.Op == token.SUB && operand.Kind() == model.Number {
			return number("-" + operand.Text())
		}
	case *ast.BasicLit:
		if text, err := strconv.Unquote(expr.Value); err == nil && expr.Kind == token.STRING {
			return model.StringValue(text)
		}
		return number(expr.Value)
	}
	return model.Value{}
}

func number(text string) model.Value {
	if whole, err := strconv.ParseInt(text, 0, 64); err == nil {
		text = strconv.FormatInt(whole, 10)
	}
	if value := model.NumberValue(text); value.Kind() == model.Number {
		return value
	}
	return model.Value{}
}

// composite reads a literal whose type's name tells what it is.
func (r reader) composite(whole ast.Expr, literal *ast.CompositeLit, pointer string) *program.Node {
	if literal.Type == nil {
		return r.opaque(whole)
	}
	shape := program.Shape{Type: pointer + types.ExprString(literal.Type)}
	switch name := shape.Type; {
	case strings.HasPrefix(name, "[]"):
		shape.Form, shape.Style = program.Items, plain
	case strings.HasPrefix(name, "map["):
		shape.Form, shape.Style = program.Entries, plain
	case strings.HasSuffix(name, "Array"):
		shape.Form = program.Items
	case strings.HasSuffix(name, "Map"):
		shape.Form = program.Entries
	case strings.HasSuffix(name, "Args"):
		shape.Form = program.Fields
	default:
		return r.opaque(whole)
	}
	return r.container(whole, shape, literal.Lbrace, literal.Rbrace, literal.Elts, func(_ int, part ast.Expr) program.Member {
		return r.element(shape.Form, part)
	})
}

func (r reader) element(in program.Form, part ast.Expr) program.Member {
	pair, keyed := part.(*ast.KeyValueExpr)
	switch {
	case keyed == (in == program.Items):
		return program.Member{Kind: program.Spread}
	case !keyed:
		return program.Member{Value: r.value(part)}
	case in == program.Fields:
		return program.Member{Key: types.ExprString(pair.Key), Value: r.value(pair.Value)}
	case scalar(pair.Key).Kind() == model.String:
		return program.Member{Key: scalar(pair.Key).Text(), Value: r.value(pair.Value)}
	default:
		return program.Member{Kind: program.Spread}
	}
}
