package flow

import (
	"go/ast"
	"go/token"
)

// assigns reports whether a function of the package may change the variable of that name.
func (pkg *Package) assigns(name string) bool {
	if pkg.assigned == nil {
		pkg.assigned = map[string]bool{}
		for _, fn := range pkg.Funcs {
			fn.Assigned(pkg.assigned)
		}
		for _, fn := range pkg.methods {
			fn.Assigned(pkg.assigned)
		}
	}
	return pkg.assigned[name]
}

// Assigned adds to names the variables and fields in which fn stores something. It ignores scopes.
func (fn *Func) Assigned(names map[string]bool) {
	var add func(target ast.Expr)
	add = func(target ast.Expr) {
		names[baseName(target)] = true
		switch target := target.(type) {
		case *ast.SelectorExpr:
			add(target.X)
		case *ast.IndexExpr:
			add(target.X)
		}
	}
	ast.Inspect(fn.Body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			for _, target := range n.Lhs {
				if n.Tok != token.DEFINE {
					add(target)
				}
			}
		case *ast.IncDecStmt:
			add(n.X)
		case *ast.UnaryExpr:
			if name, ok := n.X.(*ast.Ident); ok && n.Op == token.AND {
				add(name)
			}
		}
		return true
	})
}
