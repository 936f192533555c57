package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/model"
)

func (l *lowering) statements(list []ast.Stmt) (nodes []*form.Node) {
	for _, statement := range list {
		n := l.statement(statement)
		if len(nodes) > 0 {
			n = tried(nodes[len(nodes)-1], n)
		}
		nodes = append(nodes, n)
	}
	return nodes
}

// tried rewrites the If after `x, err := config.Try(key)` as lex.Fallback does, if it only supplies a default.
func tried(first, n *form.Node) *form.Node {
	if n.Op != form.If || n.Kid(2) != nil || first.Op != form.Declare && first.Op != form.Assign || len(first.Kids[0].Members) != 2 {
		return n
	}
	value, failure, call := first.Kids[0].Members[0].Value, first.Kids[0].Members[1].Value, first.Kids[1]
	test, assignment := n.Kids[0], lex.Only(n.Kids[1])
	switch {
	case call.Op != form.Call || !strings.HasPrefix(call.Kids[0].Name, "Try") || assignment == nil || value.Op != form.Name,
		test.Op != form.Operator || len(test.Kids) != 2 || test.Kids[0].Name != failure.Name || test.Kids[1].Value.Kind() != model.Null:
		return n
	case test.Name == "!=" && lex.Dotted(assignment.Kids[0]) == value.Name:
		return lex.Otherwise(assignment, "??", value, assignment.Kids[1])
	case test.Name == "==" && lex.Dotted(assignment.Kids[1]) == value.Name:
		return lex.Otherwise(assignment, "??", assignment.Kids[1], assignment.Kids[0])
	default:
		return n
	}
}

// scoped returns a block of a statement's first clause, if it has one, and its own node.
func (l *lowering) scoped(first ast.Stmt, n *form.Node) *form.Node {
	if first == nil {
		return n
	}
	return form.Make(form.Block, "", l.statement(first), n)
}

func (l *lowering) statement(statement ast.Stmt) *form.Node {
	switch s := statement.(type) {
	case nil:
		return nil
	case *ast.ExprStmt:
		return l.expression(s.X)
	case *ast.DeclStmt:
		return node(form.Sequence, s, "", l.declarations(s.Decl.(*ast.GenDecl), false)...)
	case *ast.AssignStmt:
		return l.assignment(s)
	case *ast.IncDecStmt:
		one := form.Constant(model.NumberValue("1"))
		return node(form.Assign, s, "", l.target(s.X), form.Make(form.Operator, s.Tok.String()[:1], l.expression(s.X), one))
	case *ast.BlockStmt:
		return node(form.Block, s, "", l.statements(s.List)...)
	case *ast.LabeledStmt:
		return l.statement(s.Stmt)
	case *ast.IfStmt:
		then := *l
		if test, ok := s.Cond.(*ast.BinaryExpr); ok && test.Op == token.NEQ && isIdent(test.Y, "nil") {
			then.failed = types.ExprString(test.X)
		}
		n := lex.Fallback(node(form.If, s, "", l.expression(s.Cond), then.statement(s.Body), l.statement(s.Else)))
		if s.Init == nil {
			return n
		}
		first := l.statement(s.Init)
		return form.Make(form.Block, "", first, tried(first, n))
	case *ast.ForStmt:
		return l.scoped(s.Init, node(form.While, s, "", l.expression(s.Cond), l.statement(s.Body), l.statement(s.Post)))
	case *ast.RangeStmt:
		pair := &form.Node{Op: form.List, Members: []form.Member{{Value: l.target(s.Key)}, {Value: l.target(s.Value)}}}
		return node(form.For, s, "", pair, form.Apply(form.Span{}, form.Visit, l.expression(s.X)), l.statement(s.Body))
	case *ast.SwitchStmt:
		return l.scoped(s.Init, l.cases(s))
	case *ast.ReturnStmt:
		return l.returning(s)
	case *ast.BranchStmt:
		switch {
		case s.Label != nil || s.Tok == token.FALLTHROUGH: // what follows may or may not run
			return node(form.Opaque, s, "", form.Make(form.Return, "", form.Make(form.Opaque, "")))
		case s.Tok == token.BREAK:
			return node(form.Break, s, "")
		default:
			return node(form.Continue, s, "")
		}
	case *ast.TypeSwitchStmt, *ast.SelectStmt:
		return node(form.Switch, s, "", form.Make(form.Block, "", l.opaque(s)))
	default:
		return l.opaque(s)
	}
}

// opaque lowers what has no meaning in the common form.
func (l *lowering) opaque(whole ast.Node) *form.Node {
	n := node(form.Opaque, whole, "")
	ast.Inspect(whole, func(part ast.Node) bool {
		if part == whole {
			return true
		}
		switch part := part.(type) {
		case *ast.BlockStmt:
			n.Kids = append(n.Kids, l.opaque(part))
		case ast.Stmt:
			n.Kids = append(n.Kids, l.statement(part))
		case ast.Expr:
			n.Kids = append(n.Kids, l.expression(part))
		}
		return false
	})
	return n
}

func isIdent(expr ast.Expr, name string) bool {
	ident, ok := expr.(*ast.Ident)
	return ok && ident.Name == name
}

func (l *lowering) target(expr ast.Expr) *form.Node {
	if expr == nil {
		return form.Make(form.Name, "_")
	}
	if _, through := expr.(*ast.StarExpr); through {
		return l.expression(expr)
	}
	if n := l.expression(expr).Bare(); n.Op == form.Name || n.Op == form.Field || n.Op == form.Index {
		return n
	}
	return form.Make(form.Name, "_")
}

func (l *lowering) tuple(targets []ast.Expr) *form.Node {
	if len(targets) == 1 {
		return l.target(targets[0])
	}
	n := form.Make(form.Tuple, "")
	for _, target := range targets {
		n.Members = append(n.Members, form.Member{Value: l.target(target), Type: lex.Inferred})
	}
	return n
}

func tupleOf(values ...*form.Node) *form.Node {
	if len(values) == 1 {
		return values[0]
	}
	n := form.Make(form.Tuple, "")
	for _, value := range values {
		n.Members = append(n.Members, form.Member{Value: value})
	}
	return n
}

// several lowers an expression that gives two or more values.
func (l *lowering) several(expr ast.Expr) *form.Node {
	switch n := l.expression(expr); ast.Unparen(expr).(type) {
	case *ast.IndexExpr:
		return tupleOf(n, form.Make(form.Operator, "in", n.Bare().Kids[1], n.Bare().Kids[0]))
	case *ast.CallExpr:
		return n
	default:
		return tupleOf(n, form.Make(form.Opaque, ""))
	}
}

func (l *lowering) assignment(s *ast.AssignStmt) *form.Node {
	var value *form.Node
	switch {
	case s.Tok != token.DEFINE && s.Tok != token.ASSIGN:
		value = operator(strings.TrimSuffix(s.Tok.String(), "="), l.target(s.Lhs[0]), l.expression(s.Rhs[0]))
	case len(s.Lhs) > len(s.Rhs):
		value = l.several(s.Rhs[0])
	default:
		value = tupleOf(l.expressions(s.Rhs)...)
	}
	if s.Tok == token.DEFINE {
		n := node(form.Declare, s, "", l.tuple(s.Lhs), value)
		n.Type = lex.Inferred
		return n
	}
	return node(form.Assign, s, "", l.tuple(s.Lhs), value)
}

func (l *lowering) cases(s *ast.SwitchStmt) *form.Node {
	subject := form.Make(form.Name, "<switch>")
	body := form.Make(form.Block, "")
	if s.Tag != nil {
		body.Kids = append(body.Kids, form.Make(form.Declare, "", subject, l.expression(s.Tag)))
	}
	last, otherwise := body, form.Make(form.Sequence, "")
	for _, clause := range s.Body.List {
		clause := clause.(*ast.CaseClause)
		then := node(form.Block, clause, "", l.statements(clause.Body)...)
		var condition *form.Node
		for _, test := range l.expressions(clause.List) {
			if s.Tag != nil {
				if keep := form.KeepLabel(test); keep != nil {
					body.Kids = slices.Insert(body.Kids, 0, keep)
				}
				test = form.Make(form.Operator, "==", subject, test)
			}
			if condition != nil {
				test = form.Make(form.Operator, "||", condition, test)
			}
			condition = test
		}
		if condition == nil {
			otherwise = then
			continue
		}
		last.Kids = append(last.Kids, form.Make(form.If, "", condition, then))
		last = last.Kids[len(last.Kids)-1]
	}
	last.Kids = append(last.Kids, otherwise)
	return node(form.Switch, s, "", body)
}

func (l *lowering) returning(s *ast.ReturnStmt) *form.Node {
	if l.results == nil || len(l.results.List) == 0 {
		return node(form.Return, s, "")
	}
	values := l.expressions(s.Results)
	if len(values) == 0 {
		for _, field := range l.results.List {
			for _, name := range field.Names {
				values = append(values, form.Make(form.Name, name.Name))
			}
		}
	}
	if len(values) > 0 && isIdent(l.results.List[len(l.results.List)-1].Type, "error") {
		last := values[len(values)-1]
		made := last.Op == form.Call && slices.Contains([]string{"fmt.Errorf", "errors.New", "errors.Errorf"}, lex.Dotted(last.Kids[0]))
		if made || l.failed != "" && (lex.Dotted(last) == l.failed || last.Op == form.Call && strings.HasPrefix(lex.Dotted(last.Kids[0]), "errors.")) {
			return node(form.Throw, s, "")
		}
	}
	return node(form.Return, s, "", tupleOf(values...))
}
