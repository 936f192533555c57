package flow

import "go/ast"

// Needed returns the operands of a call without the arguments that its function only passes on to
// others that do the same. Generated code hands the resource's data to every helper.
func (c *Call) Needed() []Value {
	var needed []Value
	if c.Recv != nil {
		needed = append(needed, c.Recv)
	}
	for i, arg := range c.Args {
		if !c.Func.ignores(i) {
			needed = append(needed, arg)
		}
	}
	return needed
}

func (fn *Func) ignores(i int) bool {
	if fn.memo == nil {
		return false
	}
	if fn.memo.ignored == nil {
		fn.memo.ignored = map[int]bool{}
	}
	if ignored, ok := fn.memo.ignored[i]; ok {
		return ignored
	}
	fn.memo.ignored[i] = false // until it is known, for a function that calls itself
	names := fieldNames(fn.Sig.Params)
	if i >= len(names) || i == len(names)-1 && isVariadic(fn.Sig) {
		return false
	}
	passedOn, ignored := map[*ast.Ident]bool{}, true
	ast.Inspect(fn.Body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr:
			id, _ := n.Fun.(*ast.Ident)
			for at, arg := range n.Args {
				if arg, ok := arg.(*ast.Ident); ok && id != nil && arg.Name == names[i] {
					callee := fn.scope.file.pkg.funcs[id.Name]
					passedOn[arg] = callee != nil && callee.ignores(at)
				}
			}
		case *ast.Ident:
			ignored = ignored && (n.Name != names[i] || passedOn[n])
		}
		return ignored
	})
	fn.memo.ignored[i] = ignored
	return ignored
}

func isVariadic(sig *ast.FuncType) bool {
	_, ok := sig.Params.List[len(sig.Params.List)-1].Type.(*ast.Ellipsis)
	return ok
}
