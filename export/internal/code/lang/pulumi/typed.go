package pulumi

import (
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// Types are not evaluated. This file holds what a compiler would still hold against an edit.

func (p *program) anyUnit(holds func(*form.Unit) bool) bool {
	return slices.ContainsFunc(p.own().Units, holds)
}

// isClosedTo reports whether the goal adds a member that the declared type of the value, or of a row in it, has not.
func (t term) isClosedTo(goal reconcile.Goal) bool {
	declared := t.value.Declared
	if code := t.value.Node; declared == "" && code != nil && code.Op == form.Wrap {
		declared = code.Type
	}
	depth := slices.IndexFunc(t.links, func(l link) bool { return l.entry == nil })
	if declared == "" || depth < 0 || depth >= len(goal.Path) || t.links[depth].read {
		return false
	}
	for range depth {
		declared = elementType(declared)
	}
	return declared != "" && t.anyUnit(func(u *form.Unit) bool { return u.Closed[declared] }) &&
		!t.anyUnit(func(u *form.Unit) bool { return u.Optional[goal.Path[depth].Name] })
}

var collectionType = lazy.Regexp(`(?s)^(?:(?:readonly )?(.*)\[\]|(?:Readonly)?Array<(.*)>|Record<[^,]*,(.*)>|\{\s*\[[^\]]*\]\??:(.*?);?\s*\})$`)

// elementType returns the type of what a list or map of the given type holds, or "".
func elementType(collection string) string {
	parts := collectionType().FindStringSubmatch(collection)
	if parts == nil {
		return ""
	}
	return strings.TrimSpace(strings.Join(parts[1:], ""))
}

// reshapesType reports whether the goal adds or removes a member of a variable from which a type is made.
func (t term) reshapesType(goal reconcile.Goal) bool {
	code := t.value.Node
	if code == nil || code.Op != form.Name && code.Op != form.Field || len(t.links) == 0 {
		return false
	}
	return (goal.Op == reconcile.Remove || t.links[len(t.links)-1].entry == nil) &&
		t.anyUnit(func(u *form.Unit) bool { return u.TypeOf[code.Name] })
}

// forbids reports whether a type allows the old value and not the new one.
func (p *program) forbids(old, value model.Value) bool {
	excludes := func(allowed []model.Value) bool {
		return slices.ContainsFunc(allowed, old.Equal) && !slices.ContainsFunc(allowed, value.Equal)
	}
	return p.anyUnit(func(u *form.Unit) bool {
		for name := range u.TypeOf {
			if p.anyUnit(func(home *form.Unit) bool { return slices.ContainsFunc(home.Constants[name], excludes) }) {
				return true
			}
		}
		return slices.ContainsFunc(u.Unions, excludes)
	})
}

// mayLackStack reports whether the stack's name was cast to a type that is not seen to allow this stack.
func (p *program) mayLackStack(name *eval.Value) bool {
	for v := name; v != nil; v = v.Before() {
		if v.Node == nil || v.Node.Op != form.Wrap || v.Node.Style != form.Cast {
			continue
		}
		text := v.Unit.File.Text(v.Node.Start, v.Node.End)
		return !p.anyUnit(func(u *form.Unit) bool {
			for alias, union := range u.Aliases {
				if strings.HasSuffix(text, " "+alias) && slices.ContainsFunc(union, name.Scalar.Equal) {
					return true
				}
			}
			return false
		}) && !strings.Contains(text, `"`+p.stack+`"`) && !strings.Contains(text, "'"+p.stack+"'")
	}
	return false
}
