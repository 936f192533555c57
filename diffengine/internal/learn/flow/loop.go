package flow

import (
	"go/ast"
	"go/token"
)

// maxTurns bounds a loop whose condition is constant.
const maxTurns = 256

// repeated runs the body of a loop that turns an unknown number of times. A second turn sees what the
// first did to variables that were constant.
func (f *frame) repeated(cause Taint, turn func() jump) {
	f.loops++
	widened := f.widened
	f.branch(cause, turn)
	if f.widened != widened && f.loops < 4 {
		f.branch(cause, turn)
	}
	f.loops--
}

func (f *frame) counting(s *ast.ForStmt) jump {
	if s.Init != nil {
		f.exec(s.Init)
	}
	turn := func() jump {
		j := f.run(s.Body.List)
		if j <= continues && s.Post != nil {
			f.exec(s.Post)
		}
		return j
	}
	cause := Taint(0)
	for turns := 0; s.Cond != nil && turns < maxTurns; turns++ {
		condition := f.operand(s.Cond)
		if condition == Bool(false) {
			return goesOn
		}
		if cause = f.Use(condition); condition != Bool(true) || f.sticky >= f.loop || turns > 0 && f.mayExit {
			break
		}
		if j := turn(); j > continues {
			return j
		}
	}
	if start, ok := s.Init.(*ast.AssignStmt); ok {
		f.assign(start.Lhs[0], Some(cause))
	}
	f.repeated(cause, func() jump { return f.sifting(cause, false, turn) })
	return goesOn
}

func (f *frame) ranging(s *ast.RangeStmt) jump {
	over := f.operand(s.X)
	sifted := IsSifted(over)
	turn := func(key, v Value) func() jump {
		return func() jump {
			return f.scoped(func() jump {
				for i, target := range [...]ast.Expr{s.Key, s.Value} {
					if value := [...]Value{key, v}[i]; s.Tok == token.DEFINE && target != nil {
						f.define(baseName(target), value, nil)
					} else if target != nil {
						f.assign(target, value)
					}
				}
				return f.sifting(peek(key), sifted, func() jump { return f.run(s.Body.List) })
			})
		}
	}
	choice, uncertain := over.(*Choice)
	if !uncertain {
		return f.over(Deref(over), turn)
	}
	for _, option := range choice.Values {
		f.branch(choice.Taint, func() jump { return f.over(Deref(option), turn) })
	}
	return goesOn
}

func (f *frame) over(v Value, turn func(key, v Value) func() jump) jump {
	switch v := v.(type) {
	case Nil:
	case *List:
		for i, item := range v.Items {
			if v.Open {
				f.branch(v.Taint, turn(Some(v.Taint), item.Value))
			} else if j := turn(Num(i), item.Value)(); j > continues {
				return j
			}
		}
		if v.Open && len(v.Items) == 0 {
			f.repeated(v.Taint, turn(Some(v.Taint), Some(v.Taint)))
		}
	case *Map:
		return f.overMap(v, turn)
	default:
		t := f.Use(v)
		element, _ := f.Index(v, Some(t))
		if _, isFunc := v.(*Func); isFunc { // an iterator
			if t = Opaque | Live; f.Wary {
				f.Apply(v, &Func{Sig: &ast.FuncType{Params: &ast.FieldList{}}, Body: &ast.BlockStmt{}, scope: f.scope})
			}
			element = Some(t)
		}
		f.repeated(t, turn(Some(t), element))
	}
	return goesOn
}

func (f *frame) overMap(v *Map, turn func(key, v Value) func() jump) jump {
	rest := v.Rest
	for _, key := range v.Keys {
		entry := v.Entries[key]
		if entry == nil {
			continue
		}
		outer := f.Surveying
		f.Surveying = outer || isSchema(entry.Value)
		j := goesOn
		if entry.Maybe {
			f.branch(f.Scan(entry.Value), turn(key, present(entry.Value)))
		} else {
			j = turn(key, entry.Value)()
		}
		if f.Surveying = outer; j > continues {
			return j
		}
	}
	if rest != nil {
		t := f.Scan(rest.Value) | v.Taint
		f.repeated(t, turn(Some(t), rest.Value))
	}
	return goesOn
}

// present returns the value of an entry on the paths where it is there.
func present(v Value) Value {
	if c, ok := v.(*Choice); ok && len(c.Values) == 2 && c.Values[0] == (Nil{}) && !IsConstant(c.Values[1]) {
		return c.Values[1]
	}
	return v
}

func isSchema(v Value) bool {
	s, ok := Deref(v).(*Struct)
	return ok && s.Type.External() && s.Type.Name == "Schema"
}
