package hcl

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// loop is the turns of a for expression, a dynamic block or a for_each.
type loop struct {
	collection result
	// turns has a scope for each element, or one whose iterator is unknown if the elements are.
	turns []*scope
	// kept has the turns that a for expression's condition lets through, and byKey those of an object.
	kept  []*scope
	byKey map[string]*scope
}

func (l *loop) isKnown() bool {
	return l.collection.IsKnown() && (l.collection.doubt == 0 || !l.collection.Type().IsSetType())
}

// loop binds the names in template to each element of its collection.
func (s *scope) loop(owner hclsyntax.Node, template binding) *loop {
	if l := s.loops[owner]; l != nil {
		return l
	}
	l := &loop{collection: s.eval(template.collection)}
	if l.collection.IsKnown() && !isMapping(l.collection.Value) && !isSequence(l.collection.Value) {
		l.collection = template.collection.fault("not a collection")
	}
	if !l.isKnown() {
		template.key = computed(cty.DynamicVal, "key", l.collection)
		template.value = computed(cty.DynamicVal, "value", l.collection)
		l.turns = []*scope{s.with(&template)}
	} else {
		for key, value := range l.collection.Elements() {
			b := template
			b.key, b.value, b.index = result{Value: key}, gathered(value, l.collection), len(l.turns)
			l.turns = append(l.turns, s.with(&b))
		}
	}
	put(&s.loops, owner, l)
	return l
}

func forBinding(at site, e *hclsyntax.ForExpr) binding {
	return binding{keyName: e.KeyVar, valueName: e.ValVar, collection: at.in(e.CollExpr)}
}

func (s *scope) comprehend(at site, e *hclsyntax.ForExpr) result {
	l := s.loop(e, forBinding(at, e))
	var keys, values, conditions []result
	known := l.isKnown()
	for _, turn := range l.turns {
		if e.CondExpr != nil {
			condition := turn.eval(at.in(e.CondExpr))
			holds, sure := truth(condition)
			if sure && !holds {
				continue
			} else if !sure {
				known, conditions = false, append(conditions, condition)
			}
		}
		l.kept, values = append(l.kept, turn), append(values, turn.eval(at.in(e.ValExpr)))
		if e.KeyExpr != nil {
			keys = append(keys, turn.eval(at.in(e.KeyExpr)))
			if step, ok := stepInto(cty.EmptyObjectVal, keys[len(keys)-1].Value); ok {
				put(&l.byKey, step.Name, turn)
			}
		}
	}
	switch {
	case !known:
		return computed(cty.DynamicVal, "for", slices.Concat([]result{l.collection}, conditions, keys, values)...)
	case e.KeyExpr == nil:
		return tuple(values)
	case !e.Group && len(l.byKey) < len(keys) && !slices.ContainsFunc(keys, func(r result) bool { return r.doubt != 0 }):
		return at.fault("duplicate object key")
	default:
		return at.object(keys, values, e.Group)
	}
}
