package flow

import (
	"slices"

	"example.com/settle/internal/base/lazy"
)

// This file finds the lists that hold only some elements of a live one. A loop filters if a test of what a live value
// holds decides whether a turn keeps anything. A check for nil, emptiness, a type or an error is no such test.

var (
	// tests matches the calls of libraries that judge a value by what it holds, and filters those that drop elements.
	tests   = lazy.Regexp(`^(HasPrefix|HasSuffix|EqualFold|Match(String)?|\w*Contains\w*)$`)
	filters = lazy.Regexp(`^(DeleteFunc|Filter|Reject|Without|Intersect(ion)?|Difference)$`)
)

// sieve is what one turn of a loop has kept so far.
type sieve struct {
	kept []*Cell
	// byState is set if this loop, or one around it, is over the state's values.
	byState bool
	// drops is set once the turn may have ended, or an earlier loop have dropped its element, with nothing kept.
	drops bool
	// pending has what one way kept before it ended the turn. It is filtered unless the rest of the turn keeps something.
	pending []*Cell
}

// sifting runs one turn of a loop over something of the given origin.
func (f *frame) sifting(over Taint, drops bool, turn func() jump) jump {
	outer := f.sieve
	if f.sieve = nil; over&(Live|Prior) != 0 {
		f.sieve = &sieve{drops: drops, byState: over&Live == 0 || outer != nil && outer.byState}
	}
	j := turn()
	if f.sieve != nil {
		sift(f.sieve.pending)
	}
	f.sieve = outer
	return j
}

// keep notes the cells that a turn adds to a list or a map. s may be nil.
func (s *sieve) keep(cells ...*Cell) {
	if s == nil {
		return
	}
	for _, c := range cells {
		c.byState = s.byState
	}
	if s.kept, s.pending = append(s.kept, cells...), nil; s.drops {
		sift(cells)
	}
}

func sift(cells []*Cell) {
	for _, c := range cells {
		c.sifted = true
	}
}

// part runs the two ways of a test, and notes if only one of them keeps the element.
func (s *sieve) part(then, otherwise func() jump) jump {
	start := len(s.kept)
	first := then()
	middle := len(s.kept)
	second := otherwise()
	for _, way := range [...]struct {
		kept, others []*Cell
		end, other   jump
	}{{s.kept[start:middle], s.kept[middle:], first, second}, {s.kept[middle:], s.kept[start:middle], second, first}} {
		switch {
		case len(way.kept) > 0 || way.end == returns:
		case way.end == goesOn && way.other != goesOn && len(way.others) > 0: // the rest of the turn may keep it
			s.pending = append(s.pending, way.others...)
		default:
			s.drops = s.drops || way.end != goesOn && start == 0
			sift(way.others)
		}
	}
	return min(first, second)
}

// judges reports whether a condition tells live values apart by what they hold.
func judges(condition Value) bool {
	switch v := condition.(type) {
	case *Choice:
		return slices.ContainsFunc(v.Values, func(option Value) bool {
			_, decided := option.(Bool)
			return decided && v.Taint&Live != 0 || judges(option)
		})
	case *Unknown:
		return v.verdict || v.Taint&Live != 0 && (v.Field != "" || v.From != nil && tests().MatchString(v.From.Name))
	}
	return false
}

// verdictOf returns the outcome of a test that has the given origin.
func verdictOf(t Taint, judged bool) *Unknown { return &Unknown{Taint: t & Origins, verdict: judged} }

// holdsUp reports whether one of two values is live, and the other a name or an attribute that it is held against.
// The id is neither: it finds the resource's own elements.
func holdsUp(x, y Value) bool {
	against := func(live, v Value) bool {
		text, _ := v.(Str)
		symbol, named := v.(Symbol)
		named = named && symbol.Path != "reflect" // its kinds are types
		return peek(live)&Live != 0 && (text != "" || named || peek(v)&(Prior|Live|ID) == Prior)
	}
	return against(x, y) || against(y, x)
}

// peek returns the origin of a value, or of a map's keys, without looking into it.
func peek(v Value) (t Taint) {
	for _, option := range Options(v) {
		switch option := option.(type) {
		case *Unknown:
			t |= option.Taint
		case *Map:
			t |= option.Taint
		}
	}
	return t
}

// IsSifted reports whether v may be a live list or map without some of its elements, or be converted from one.
func IsSifted(v Value) bool { return isSifted(v, 0) }

func isSifted(v Value, depth int) bool {
	const deepest = 4
	switch v := Deref(v).(type) {
	case *Choice:
		return depth < deepest && slices.ContainsFunc(v.Values, func(option Value) bool { return isSifted(option, depth+1) })
	case *List:
		// One that takes first what the state has, and then picks from the live elements again, is only put in order.
		first := slices.IndexFunc(v.Items, func(c *Cell) bool { return c.sifted || c.byState })
		rest := func(c *Cell) bool { return c.sifted && !c.byState }
		return slices.ContainsFunc(v.Items, func(c *Cell) bool { return c.sifted }) && (!v.Items[first].byState || !slices.ContainsFunc(v.Items[first:], rest))
	case *Map:
		return v.Rest != nil && v.Rest.sifted
	case *Unknown:
		if v.From == nil || v.Taint&Live == 0 {
			return v.cut
		}
		return filters().MatchString(v.From.Name) ||
			depth < deepest && v.From.Recv == nil && v.From.Path != "strings" && slices.ContainsFunc(v.From.Args, func(arg Value) bool { return isSifted(arg, depth+1) })
	}
	return false
}
