package hcl

import (
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/model"
)

// contents has the members of a collection, three levels deep and in their order, by their likeness.
type contents map[int][]contained

type contained struct {
	cty.Value
	path model.Path
}

// contents returns those of the term's value. The trail of each row of a table asks for them.
func (t *term) contents() contents {
	const deepest = 3
	home := t.home(t.at)
	if known, ok := home.indexes[t.at.expr]; ok {
		return known
	}
	all := contents{}
	var look func(v cty.Value, path model.Path)
	look = func(v cty.Value, path model.Path) {
		if len(path) == deepest || !isMapping(v) && !isSequence(v) {
			return
		}
		i := 0
		for key, inner := range v.Elements() {
			next := path.Index(i)
			if i++; isMapping(v) {
				next = path.Key(key.AsString())
			}
			like := likeness(inner)
			all[like] = append(all[like], contained{inner, next})
			look(inner, next)
		}
	}
	look(t.result().Value, nil)
	put(&home.indexes, t.at.expr, all)
	return all
}

// likeness is the same for equal values, and for a number or a boolean and its text.
func likeness(v cty.Value) int {
	if !isMapping(v) && !isSequence(v) {
		v = cty.StringVal(toModel(v).Text())
	}
	return v.Hash()
}

// size returns the number of a collection's members, and 0 for any other value.
func size(v cty.Value) int {
	if !isMapping(v) && !isSequence(v) {
		return 0
	}
	return v.LengthInt()
}
