package hcl

import (
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// clash is a block with alternatives that have no type in common, which the engine refuses whichever
// it takes. That is no failure here, as the types of a diff's values are guessed. An edit must add none.
type clash struct {
	path  string
	block blockID
}

// unified gives the chosen value the type that it shares with all the alternatives.
func (s *scope) unified(at site, chosen result, alternatives ...result) result {
	const largestPerTurn = 1000 // beyond it, a loop's cost would grow with the square of its size
	var types []cty.Type
	for _, r := range alternatives {
		if s.bound != nil && (isMapping(r.Value) || isSequence(r.Value)) && r.LengthInt() > largestPerTurn {
			return chosen
		}
		if r.Type() != cty.DynamicPseudoType {
			types = withType(types, r.Type())
		}
	}
	if len(types) < 2 || chosen.failed {
		return chosen
	}
	to := commonType(types)
	if to == cty.NilType {
		put(&s.clashes, clash{at.file.Path, at.id}, true)
	} else if chosen.doubt == 0 {
		if value, err := conform(chosen.Value, to, nil); err == nil {
			chosen.Value = value
		}
	}
	return chosen
}

func withType(types []cty.Type, t cty.Type) []cty.Type {
	if slices.ContainsFunc(types, t.Equals) {
		return types
	}
	return append(types, t)
}

// commonType returns NilType if there is none. cty compares every member with every other where the
// result is a map or a list, so there it is given each type of member once.
func commonType(types []cty.Type) cty.Type {
	var members []cty.Type
	isKeyed := func(t cty.Type) bool { return t.IsObjectType() || t.IsMapType() }
	collection := cty.List
	if isKeyed(types[0]) {
		collection = cty.Map
	}
	sizes, alike, large := map[int]bool{}, true, false
	for _, t := range types {
		var own []cty.Type
		size := -1
		switch {
		case t.IsObjectType():
			own = slices.Collect(maps.Values(t.AttributeTypes()))
			size = len(own)
		case t.IsTupleType():
			own, size = t.TupleElementTypes(), t.Length()
		case t.IsCollectionType():
			own = []cty.Type{t.ElementType()}
		default:
			alike = false
		}
		sizes[size], alike, large = true, alike && isKeyed(t) == isKeyed(types[0]), large || size > 32
		for _, member := range own {
			members = withType(members, member)
		}
	}
	if !large || !alike || len(sizes) == 1 {
		to, _ := convert.UnifyUnsafe(types)
		return to
	}
	if to, _ := convert.UnifyUnsafe(members); to != cty.NilType {
		return collection(to)
	}
	return cty.NilType
}
