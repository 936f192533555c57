package flow

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// jump is how a statement ends. Where branches end in different ways, the lowest stands for all.
type jump uint8

const (
	goesOn jump = iota
	continues
	breaks
	returns
)

func (f *frame) scoped(body func() jump) jump {
	vars, block := f.vars, f.block
	f.block = vars
	j := body()
	f.vars, f.block = vars, block
	return j
}

func (f *frame) run(list []ast.Stmt) jump {
	return f.scoped(func() jump { return f.runHere(list) })
}

func (f *frame) runHere(list []ast.Stmt) jump {
	for _, s := range list {
		if j := f.exec(s); j != goesOn {
			return j
		}
	}
	return goesOn
}

func (f *frame) exec(s ast.Stmt) jump {
	if f.spent() {
		return returns
	}
	switch s := s.(type) {
	case *ast.ExprStmt:
		f.doom(s.X, Blanked)
		f.eval(s.X)
	case *ast.AssignStmt:
		f.assignment(s)
	case *ast.IncDecStmt:
		op := map[token.Token]token.Token{token.INC: token.ADD, token.DEC: token.SUB}[s.Tok]
		f.assign(s.X, f.Operate(op, f.operand(s.X), Num(1)))
	case *ast.DeclStmt:
		if decl, ok := s.Decl.(*ast.GenDecl); ok {
			f.declaration(decl)
		}
	case *ast.BlockStmt:
		return f.run(s.List)
	case *ast.LabeledStmt:
		return f.exec(s.Stmt)
	case *ast.ReturnStmt:
		f.returning(s)
		return returns
	case *ast.BranchStmt:
		return f.branching(s)
	case *ast.GoStmt:
		f.doom(s.Call, Dropped)
		f.eval(s.Call)
	case *ast.DeferStmt:
		at := f.scope
		f.defers = append(f.defers, func() { f.scope = at; f.doom(s.Call, Dropped); f.eval(s.Call) })
	case *ast.SendStmt:
		f.Apply(method{f.operand(s.Chan), "Send"}, f.operand(s.Value))
	default:
		return f.scoped(func() jump { return f.compound(s) })
	}
	return goesOn
}

func (f *frame) compound(s ast.Stmt) jump {
	switch s := s.(type) {
	case *ast.IfStmt:
		return f.conditional(s)
	case *ast.ForStmt:
		return f.breakable(func() jump { return f.counting(s) })
	case *ast.RangeStmt:
		return f.breakable(func() jump { return f.ranging(s) })
	case *ast.SwitchStmt:
		return f.breakable(func() jump { return f.switching(s) })
	case *ast.TypeSwitchStmt:
		return f.breakable(func() jump { return f.typeSwitching(s) })
	case *ast.SelectStmt:
		for _, clause := range s.Body.List {
			if clause, ok := clause.(*ast.CommClause); ok {
				f.branch(Live, func() jump { return f.run(append([]ast.Stmt{clause.Comm}, clause.Body...)) })
			}
		}
	}
	return goesOn
}

func (f *frame) branching(s *ast.BranchStmt) jump {
	switch {
	case s.Tok == token.GOTO:
		f.Lose("it uses goto")
		return returns
	case s.Label != nil: // whatever follows may be passed over
		f.sticky, f.mayExit, f.passed = f.tick(), true, f.passed|f.guard
		f.floor = max(f.floor, f.sticky)
		f.leapt = f.sticky
		return goesOn
	case s.Tok == token.CONTINUE:
		return continues
	case s.Tok == token.BREAK:
		return breaks
	default:
		return goesOn
	}
}

// branch runs code that may not be reached.
func (f *frame) branch(cause Taint, body func() jump) (j jump) {
	var failed bool
	var passed Taint
	f.Perhaps(cause, func() {
		f.abandoned = false
		j = body()
		failed, passed = f.abandoned && j == returns, f.passed
		if j != goesOn {
			passed |= f.guard
		}
	})
	switch {
	case failed:
		return j
	case j == returns:
		f.sticky, f.mayExit = max(f.sticky, f.start), true
	case j != goesOn:
		f.sticky = max(f.sticky, f.loop)
	}
	f.floor, f.passed = max(f.floor, f.sticky), passed
	return j
}

// breakable runs a loop or a switch, after which a break no longer casts doubt.
func (f *frame) breakable(body func() jump) jump {
	loop, sticky, floor, passed := f.loop, f.sticky, f.floor, f.passed
	f.loop = f.tick()
	j := body()
	f.loop, f.sticky = loop, max(sticky, f.leapt)
	if f.mayExit {
		f.sticky = max(f.sticky, f.start)
	} else {
		f.passed = passed
	}
	f.floor = max(floor, f.sticky)
	if j == breaks {
		return goesOn
	}
	return j
}

func (f *frame) conditional(s *ast.IfStmt) jump {
	if s.Init != nil {
		f.exec(s.Init)
	}
	otherwise := func() jump {
		if s.Else == nil {
			return goesOn
		}
		return f.exec(s.Else)
	}
	condition := f.operand(s.Cond)
	if checksError(s.Cond) && passesErrorOn(s.Body) && (!f.Wary || !triesAgain(s.Body)) {
		condition = Bool(false)
	}
	return f.either(condition, func() jump { return f.run(s.Body.List) }, otherwise)
}

func (f *frame) either(condition Value, then, otherwise func() jump) jump {
	if known, ok := condition.(Bool); ok {
		if known {
			return then()
		}
		return otherwise()
	}
	t := f.Use(condition)
	if f.sieve != nil && judges(condition) {
		return f.sieve.part(func() jump { return f.branch(t, then) }, func() jump { return f.branch(t, otherwise) })
	}
	return min(f.branch(t, then), f.branch(t, otherwise))
}

func isErrorName(e ast.Expr) bool {
	id, ok := e.(*ast.Ident)
	return ok && (id.Name == "e" || strings.HasPrefix(id.Name, "err") || strings.HasSuffix(id.Name, "Err"))
}

// checksError reports whether a condition is err != nil.
func checksError(e ast.Expr) bool {
	test, ok := e.(*ast.BinaryExpr)
	return ok && test.Op == token.NEQ && isErrorName(test.X) && baseName(test.Y) == "nil"
}

// passesErrorOn reports whether a block ends by returning nothing, or something made from an error.
// Only what happens when all goes well is of interest.
func passesErrorOn(block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	last, ok := block.List[len(block.List)-1].(*ast.ReturnStmt)
	if !ok {
		return false
	}
	passes := len(last.Results) == 0
	ast.Inspect(last, func(n ast.Node) bool {
		e, ok := n.(ast.Expr)
		passes = passes || ok && (isErrorName(e) || strings.HasPrefix(baseName(e), "diag"))
		return !passes
	})
	return passes
}

// triesAgain reports whether a block takes a new error from a call that is not given the old one. It may then
// succeed, as one does that creates what it did not find.
func triesAgain(block *ast.BlockStmt) (found bool) {
	var mentionsError func(e ast.Expr) bool
	mentionsError = func(e ast.Expr) bool {
		switch e := e.(type) {
		case *ast.CallExpr:
			return makesError(e) || mentionsError(e.Fun) || slices.ContainsFunc(e.Args, mentionsError)
		case *ast.SelectorExpr:
			return mentionsError(e.X)
		case *ast.CompositeLit:
			return true
		}
		return isErrorName(e)
	}
	isAttempt := func(e ast.Expr) bool {
		_, isCall := e.(*ast.CallExpr)
		return isCall && !mentionsError(e)
	}
	ast.Inspect(block, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.AssignStmt:
			found = found || slices.ContainsFunc(n.Lhs, isErrorName) && isAttempt(n.Rhs[0])
		case *ast.ReturnStmt:
			found = found || len(n.Results) > 0 && isAttempt(n.Results[len(n.Results)-1])
		}
		return !found
	})
	return found
}

// makesError reports whether e is a call that makes an error.
func makesError(e ast.Expr) bool {
	call, ok := e.(*ast.CallExpr)
	if !ok {
		return false
	}
	selector, ok := call.Fun.(*ast.SelectorExpr)
	return ok && (selector.Sel.Name == "Errorf" || baseName(selector.X) == "errors" && selector.Sel.Name == "New")
}

func (f *frame) returning(s *ast.ReturnStmt) {
	var values Tuple
	for _, e := range s.Results {
		if len(s.Results) == 1 {
			f.doom(e, f.fateOfReturned())
			values = Tuple{f.results(e)}
		} else {
			values = append(values, f.operand(e))
		}
	}
	if len(s.Results) == 0 {
		values = Items(&List{Items: f.named})
	} else if makesError(s.Results[len(s.Results)-1]) {
		f.abandoned, f.erred = true, true
		if f.floor <= f.start && !f.mayExit && !slices.Contains(f.Refusals, s) {
			f.Refusals = append(f.Refusals, s)
		}
	}
	var v Value = values
	if len(values) == 1 {
		v = values[0]
	}
	if f.abandoned && f.floor > f.start {
		f.failure = v
		return
	}
	f.chosen |= f.guard | f.passed
	f.result = f.Join(f.result, v, f.chosen)
}

// clauses runs the clause of a switch whose test is the first to hold.
func (f *frame) clauses(list []ast.Stmt, test func(ast.Expr) Value, body func(*ast.CaseClause) jump) jump {
	var fallback *ast.CaseClause
	var from func(i int) jump
	from = func(i int) jump {
		if i == len(list) {
			if fallback == nil {
				return goesOn
			}
			return body(fallback)
		}
		clause, _ := list[i].(*ast.CaseClause) // the parser puts nothing else here
		if clause.List == nil {
			fallback = clause
			return from(i + 1)
		}
		var holds Value = Bool(false)
		for _, e := range clause.List {
			if one := test(e); one == Bool(true) {
				holds = one
				break
			} else if one != Bool(false) {
				holds = verdictOf(f.Use(holds, one), judges(holds) || judges(one))
			}
		}
		return f.either(holds, func() jump { return body(clause) }, func() jump { return from(i + 1) })
	}
	return from(0)
}

func (f *frame) switching(s *ast.SwitchStmt) jump {
	if s.Init != nil {
		f.exec(s.Init)
	}
	var tag Value = Bool(true)
	if s.Tag != nil {
		tag = f.operand(s.Tag)
	}
	test := func(e ast.Expr) Value { return f.Equal(tag, f.operand(e)) }
	return f.clauses(s.Body.List, test, func(clause *ast.CaseClause) jump {
		j, falling := goesOn, false
		for _, next := range s.Body.List {
			if next, ok := next.(*ast.CaseClause); ok && (falling || next == clause) {
				j, falling = f.run(next.Body), fallsThrough(next)
			}
		}
		return j
	})
}

func fallsThrough(clause *ast.CaseClause) bool {
	if len(clause.Body) == 0 {
		return false
	}
	last, ok := clause.Body[len(clause.Body)-1].(*ast.BranchStmt)
	return ok && last.Tok == token.FALLTHROUGH
}

func (f *frame) typeSwitching(s *ast.TypeSwitchStmt) jump {
	if s.Init != nil {
		f.exec(s.Init)
	}
	name := "_"
	var subject ast.Expr
	switch head := s.Assign.(type) {
	case *ast.AssignStmt:
		name, subject = baseName(head.Lhs[0]), head.Rhs[0]
	case *ast.ExprStmt:
		subject = head.X
	}
	v := f.operand(subject)
	test := func(e ast.Expr) Value {
		if baseName(e) == "nil" {
			return f.Equal(v, Nil{})
		}
		return f.hasType(v, f.typeOf(e))
	}
	return f.clauses(s.Body.List, test, func(clause *ast.CaseClause) jump {
		return f.scoped(func() jump {
			var t *Type
			if len(clause.List) == 1 {
				t = f.typeOf(clause.List[0])
			}
			f.define(name, v, t)
			return f.run(clause.Body)
		})
	})
}
