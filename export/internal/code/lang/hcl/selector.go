package hcl

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/model"
)

// folderPath is why a value that comes from the path of a folder is not written out. Unlike a reference, it orders nothing.
type folderPath struct{ error }

func (f folderPath) Unwrap() error { return f.error }

// testIn returns the reference and the literal that an expression compares, as var.env == "prod" does.
func testIn(expr hclsyntax.Expression) (_ syntax.Condition, ok bool) {
	test, ok := bare(expr).(*hclsyntax.BinaryOpExpr)
	if !ok || test.Op != hclsyntax.OpEqual && test.Op != hclsyntax.OpNotEqual {
		return syntax.Condition{}, false
	}
	_, isReference := bare(test.LHS).(*hclsyntax.ScopeTraversalExpr)
	key, isPlain := constant(test.RHS)
	return syntax.Condition{Subject: spellReference(test.LHS), Key: key}, isReference && isPlain
}

// namesTest reports whether the term is all of a local such as is_prod = var.env == "prod", whose name another value would belie.
func (t *term) namesTest() bool {
	if t.at.code == nil || t.at.id.kind != "locals" {
		return false
	}
	if test, ok := testIn(t.at.expr); !ok || test.Key.Kind() != model.String || test.Key.Text() == "" {
		return false
	}
	for _, local := range t.at.block.Body.Attributes {
		if bare(local.Expr) == t.at.expr {
			return true
		}
	}
	return false
}

// IsSelector implements origin.Selector. It sees through a local that names the test.
func (t *term) IsSelector() bool {
	expr := t.at.expr
	if not, ok := expr.(*hclsyntax.UnaryOpExpr); ok && not.Op == hclsyntax.OpLogicalNot {
		expr = not.Val
	}
	if name, ok := strings.CutPrefix(spellReference(expr), "local."); ok && t.module.locals[name].code != nil {
		expr = t.module.locals[name].expr
	}
	test, ok := testIn(expr)
	return ok && (test.Subject == "each.key" || test.Subject == "count.index" ||
		slices.ContainsFunc(t.Conditions(), func(c syntax.Condition) bool { return c.Subject == test.Subject }))
}
