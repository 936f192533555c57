package golang

import (
	"go/ast"
	"go/token"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

func (l *lowering) expressions(list []ast.Expr) (nodes []*form.Node) {
	for _, expr := range list {
		nodes = append(nodes, l.expression(expr))
	}
	return nodes
}

func literal(at ast.Node, value model.Value) *form.Node {
	if value.Kind() == model.Absent {
		return node(form.Opaque, at, "")
	}
	n := &form.Node{Op: form.Literal, Span: spanOf(at), Value: value}
	if value.Text() == "" || value.Kind() == model.Number && value.Text() == "0" {
		n.Style = lex.Zero
	}
	return n
}

func wrap(at ast.Node, name string, inner *form.Node) *form.Node {
	n := node(form.Wrap, at, "", inner)
	n.Type = name
	return n
}

func (l *lowering) expression(expr ast.Expr) *form.Node {
	switch e := expr.(type) {
	case nil:
		return nil
	case *ast.BasicLit:
		return basic(e, "")
	case *ast.Ident:
		switch e.Name {
		case "nil":
			return literal(e, model.NullValue())
		case "true", "false":
			return literal(e, model.BoolValue(e.Name == "true"))
		case "iota":
			return form.Constant(model.NumberValue(strconv.Itoa(l.iota)))
		}
		return node(form.Name, e, e.Name)
	case *ast.ParenExpr:
		return wrap(e, "", l.expression(e.X))
	case *ast.StarExpr:
		return wrap(e, "*", l.expression(e.X))
	case *ast.TypeAssertExpr:
		if e.Type == nil {
			return node(form.Opaque, e, "", l.expression(e.X))
		}
		return form.Apply(spanOf(e), form.Same, l.expression(e.X))
	case *ast.SelectorExpr:
		return node(form.Field, e, e.Sel.Name, l.expression(e.X))
	case *ast.IndexExpr:
		return node(form.Index, e, "", l.expression(e.X), l.expression(e.Index))
	case *ast.SliceExpr:
		bounds := []*form.Node{l.expression(e.X), form.Constant(model.NullValue()), form.Constant(model.NullValue())}
		for i, bound := range []ast.Expr{e.Low, e.High} {
			if bound != nil {
				bounds[i+1] = l.expression(bound)
			}
		}
		return form.Apply(spanOf(e), form.Slice, bounds...)
	case *ast.UnaryExpr:
		return l.unary(e)
	case *ast.BinaryExpr:
		n := operator(e.Op.String(), l.expression(e.X), l.expression(e.Y))
		n.Span = spanOf(e)
		return n
	case *ast.CallExpr:
		return l.call(e)
	case *ast.CompositeLit:
		return l.composite(e, e.Type)
	case *ast.FuncLit:
		return l.function(e, e.Type, e.Body)
	case *ast.ArrayType, *ast.MapType, *ast.FuncType, *ast.InterfaceType, *ast.StructType, *ast.ChanType:
		return node(form.Opaque, e, "")
	default:
		return l.opaque(e)
	}
}

// fraction is the Type of a number that is written as a floating-point one.
const fraction = "float64"

func basic(e *ast.BasicLit, sign string) *form.Node {
	if e.Kind == token.STRING {
		text, _ := strconv.Unquote(e.Value) // the parser has checked it
		return literal(e, model.StringValue(text))
	}
	value := lex.Numeral(e.Value)
	if value.Kind() == model.Number {
		value = model.NumberValue(sign + value.Text())
	}
	n := literal(e, value)
	if e.Kind == token.FLOAT {
		n.Type = fraction
	}
	return n
}

func operator(name string, left, right *form.Node) *form.Node {
	if lex.Listed(name, "& | ^ << >> &^") {
		return form.Make(form.Opaque, "", left, right)
	}
	return form.Make(form.Operator, name, left, right)
}

func (l *lowering) unary(e *ast.UnaryExpr) *form.Node {
	switch number, ok := e.X.(*ast.BasicLit); {
	case e.Op == token.SUB && ok && number.Kind != token.STRING:
		n := basic(number, "-")
		n.Span = spanOf(e)
		return n
	case e.Op == token.AND:
		return wrap(e, "&", l.expression(e.X))
	case e.Op == token.SUB || e.Op == token.NOT:
		return node(form.Operator, e, e.Op.String(), l.expression(e.X))
	default:
		return l.opaque(e)
	}
}

func (l *lowering) call(e *ast.CallExpr) *form.Node {
	name := l.typeName(ast.Unparen(e.Fun))
	if len(e.Args) == 1 && l.converts(e.Fun, name) {
		n := wrap(e, name, l.expression(e.Args[0]))
		if isWhole(name) && n.Kids[0].Op != form.Literal {
			return form.Apply(n.Span, form.Whole, n.Kids[0])
		}
		n.Value = zeroInput(name)
		return n
	}
	if (name == "make" || name == "new") && len(e.Args) > 0 {
		return l.allocate(e, name)
	}
	n := node(form.Call, e, "", l.expression(e.Fun))
	n.Inside, n.MustTrail = form.Span{Start: offset(e.Lparen) + 1, End: offset(e.Rparen)}, true
	for i, argument := range e.Args {
		m := form.Member{Span: spanOf(argument), Value: l.expression(argument)}
		if e.Ellipsis.IsValid() && i == len(e.Args)-1 {
			m.Kind, m.End = form.Spread, offset(e.Ellipsis)+len("...")
		}
		n.Members = append(n.Members, m)
	}
	return l.idiom(n, name)
}

// converts reports whether a call with one argument only changes its type.
func (l *lowering) converts(callee ast.Expr, name string) bool {
	if _, ok := callee.(*ast.ArrayType); ok || isNumeric(name) || lex.Listed(name, "string bool any") {
		return true
	}
	if input, ok := strings.CutPrefix(name, "pulumi."); ok {
		return plainOf(name) != "" || lex.Listed(input, "Any ID URN") || affix.Ends(input, "Array", "Map")
	}
	from, last := lex.CutLast(name)
	return strings.Contains(from, "pulumi-") && function(packageOf(from)+"."+last) == "" && l.enumOf(name) != ""
}

// zeroInput returns what pulumi.Int and its like give for a field that is not set.
func zeroInput(wrapper string) model.Value {
	switch plainOf(wrapper) {
	case "string":
		return model.StringValue("")
	case "bool":
		return model.BoolValue(false)
	case "int", "float64":
		return model.NumberValue("0")
	default:
		return model.Value{}
	}
}

func (l *lowering) allocate(e *ast.CallExpr, name string) *form.Node {
	_, isMap := l.underlying(e.Args[0]).(*ast.MapType)
	switch {
	case name == "new":
		return form.Apply(spanOf(e), form.Same, &form.Node{Op: form.Wrap, Shape: form.Shape{Type: "&"}, Kids: []*form.Node{l.zero(e.Args[0])}})
	case isMap || strings.HasSuffix(l.typeName(e.Args[0]), "Map"):
		return form.Apply(spanOf(e), form.ToMap)
	case len(e.Args) == 1:
		return node(form.Opaque, e, "")
	}
	each := form.Apply(form.Span{}, form.Range, l.expression(e.Args[1]))
	return node(form.Collect, e, "", form.Make(form.For, "", form.Make(form.Name, "_"), each, form.Make(form.Yield, "", form.Constant(model.NullValue()))))
}

// idiom lowers the calls that no builtin does as they stand. The name is the callee's, with its import path.
func (l *lowering) idiom(call *form.Node, name string) *form.Node {
	callee, count := call.Kids[0], len(call.Members)
	from, last := lex.CutLast(name)
	if callee.Op == form.Field {
		last = callee.Name
	}
	switch {
	case lex.Listed(name, "panic os.Exit log.Fatal log.Fatalf log.Fatalln"):
		return &form.Node{Op: form.Throw, Span: call.Span}
	case callee.Op == form.Field && count == 0 && strings.HasPrefix(last, "To") && strings.HasSuffix(last, "Output"):
		return form.Apply(call.Span, form.Same, callee.Kids[0])
	case name == "strings.Replace" && count == 4 && call.Members[3].Value.Value.Text() == "-1":
		call.Kids[0], call.Members = form.Make(form.Native, string(form.Replace)), call.Members[:3]
	case name == "append" && count > 0:
		call.Members[0].Kind = form.Spread
		return &form.Node{Op: form.List, Span: call.Span, Members: call.Members, Shape: form.Shape{Style: form.Appended}, Fixed: true}
	case name == "fmt.Sprint" && count == 1:
		call.Kids[0] = form.Make(form.Native, string(form.Text))
	case name == "cmp.Or" && count == 2:
		return &form.Node{Op: form.Operator, Span: call.Span, Name: "||", Kids: []*form.Node{call.Members[0].Value, call.Members[1].Value}}
	case lex.Listed(name, "sort.Strings sort.Ints slices.Sort") && count == 1:
		return fill(call.Span, call.Members[0].Value, form.Apply(form.Span{}, form.Sorted, call.Members[0].Value))
	case count == 2 && strings.HasPrefix(last, "Unmarshal") && (strings.Contains(from, "json") || strings.Contains(from, "yaml")):
		target := call.Members[1].Value
		return fill(call.Span, target, form.Apply(form.Span{}, form.Decode, target.Bare(), form.Apply(form.Span{}, form.ParseData, call.Members[0].Value)))
	case count >= 2 && callee.Op == form.Field && lex.Listed(last, "GetObject RequireObject TryObject") && call.Members[count-1].Value.Type == "&":
		target := call.Members[count-1].Value
		call.Members = call.Members[:count-1]
		return fill(call.Span, target, form.Apply(form.Span{}, form.Decode, target.Bare(), call))
	}
	return call
}

// fill lowers a call that gives a value to the variable that it is passed, and returns no error.
func fill(span form.Span, target, value *form.Node) *form.Node {
	if target = target.Bare(); target.Op != form.Name && target.Op != form.Field {
		target = form.Make(form.Name, "_")
	}
	return &form.Node{Op: form.Sequence, Span: span, Kids: []*form.Node{form.Make(form.Assign, "", target, value), form.Constant(model.NullValue())}}
}

// composite lowers a literal of a type, which is nil if it is elided and not known.
func (l *lowering) composite(e *ast.CompositeLit, of ast.Expr) *form.Node {
	if pointer, ok := of.(*ast.StarExpr); ok {
		return wrap(e, "&", l.composite(e, pointer.X))
	}
	n := node(form.Object, e, "")
	n.Inside, n.Shape = form.Span{Start: offset(e.Lbrace) + 1, End: offset(e.Rbrace)}, form.Shape{Type: l.typeName(of), MustTrail: true}
	if e.Type == nil {
		n.Style = elided
	}
	var element ast.Expr
	switch under := l.underlying(of).(type) {
	case *ast.ArrayType:
		n.Kind, n.Type, element = form.Items, l.typeName(under), under.Elt
	case *ast.MapType:
		n.Kind, n.Type, element = form.Entries, l.typeName(under), under.Value
	case *ast.StructType:
		n.Kind = form.Fields
	default:
		n.Kind = kindOf(e, n.Type)
	}
	keyed := 0
	for _, part := range e.Elts {
		m := form.Member{}
		pair, isPair := part.(*ast.KeyValueExpr)
		switch {
		case !isPair:
			m.Value = l.element(part, element)
		case n.Kind == form.Fields:
			m.Key, m.Value = l.expression(pair.Key).Name, l.element(pair.Value, nil)
		default:
			m = lex.Keyed(l.expression(pair.Key), l.element(pair.Value, element))
		}
		m.Span = spanOf(part)
		if n.Members = append(n.Members, m); isPair {
			keyed++
		}
	}
	return l.finish(n, of, keyed)
}

func (l *lowering) finish(n *form.Node, of ast.Expr, keyed int) *form.Node {
	class := l.typeValue(of)
	switch {
	case n.Kind == form.Items && keyed == 0:
		n.Op = form.List
	case n.Kind == form.Fields && keyed == 0 && len(n.Members) > 0 && class != nil:
		if n.Op, n.Kind, n.Kids, n.Fixed = form.Call, 0, []*form.Node{class}, true; class.Op != form.Class {
			class.Name += positional
		}
	case n.Kind == form.Items || keyed < len(n.Members):
		return lex.Obscure(n)
	case n.Kind == form.Fields && class != nil:
		n.Kids = []*form.Node{class}
	}
	return n
}

// kindOf tells what a literal holds whose type another file declares.
func kindOf(e *ast.CompositeLit, name string) form.Kind {
	var key ast.Expr
	if len(e.Elts) > 0 {
		if pair, ok := e.Elts[0].(*ast.KeyValueExpr); ok {
			key = pair.Key
		}
	}
	_, named := key.(*ast.Ident)
	switch external := strings.Contains(name, "."); {
	case key == nil && (external && strings.HasSuffix(name, "Array") || name == "" && len(e.Elts) > 0):
		return form.Items
	case key != nil && !named, strings.HasSuffix(name, "Map") && (external || key == nil):
		return form.Entries
	default:
		return form.Fields
	}
}

func (l *lowering) element(expr, of ast.Expr) *form.Node {
	if inner, ok := expr.(*ast.CompositeLit); ok && inner.Type == nil {
		return l.composite(inner, of)
	}
	return l.expression(expr)
}
