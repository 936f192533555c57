package flow

import (
	"go/ast"
	"slices"
	"strings"
)

// Fate is what the code does with the results of a call.
type Fate uint8

// The fates. From Checked on, the call is the last of its chain: nothing goes on to build a request from it.
const (
	Kept    Fate = iota // they are part of an expression, or have no error among them
	Checked             // a result is kept, and so is an error
	Blanked             // there may be results besides an error, and all are thrown away
	Dropped             // only an error is taken, or it runs apart
)

// doom notes the fate of the expression that is evaluated next, if that is a call.
func (f *frame) doom(e ast.Expr, fate Fate) { f.doomed, f.doomedTo = ast.Unparen(e), fate }

// fateOf returns the fate of a call that is about to be evaluated.
func (f *frame) fateOf(e *ast.CallExpr) Fate {
	if f.doomed == e {
		return f.doomedTo
	}
	return Kept
}

// fateIn returns the fate of results that are assigned to targets.
func fateIn(targets []ast.Expr) Fate {
	isError := func(e ast.Expr) bool { return isErrorName(e) || strings.HasPrefix(baseName(e), "diag") }
	isKept := func(e ast.Expr) bool { return !isError(e) && baseName(e) != "_" }
	switch kept := slices.ContainsFunc(targets, isKept); {
	case kept && isKept(targets[len(targets)-1]):
		return Kept
	case kept:
		return Checked
	case len(targets) > 1:
		return Blanked
	default:
		return Dropped
	}
}

// fateOfReturned returns the fate of a call whose results the function returns as its own.
func (f *frame) fateOfReturned() Fate {
	if results := f.fn.Sig.Results; results.NumFields() == 1 && baseName(results.List[0].Type) == "error" {
		return Dropped
	}
	return f.fate
}
