package reconcile

import (
	"slices"

	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/align"
	"example.com/settle/model"
)

// lists lines up the program's elements, the planned ones and the wanted ones. The last two are in
// the engine's order, which for a set is not the program's.
type lists struct {
	given, planned, wanted []model.Value
	precision              precision

	becomes []int  // for a planned element, the wanted one that it turns into, or none
	same    []bool // for a planned element, whether it is wanted as it is
	origin  []int  // for a given element, the planned one that it certainly is, or none
	target  []int  // for a given element, the wanted one that it is to be, or none
}

func ambiguous(path model.Path) error {
	return edit.Refuse("settle cannot tell for certain which element of %s in the program is the one to change.", Property(path))
}

func (w *walker) list(path model.Path, given, planned, wanted model.Value) {
	l := &lists{given: given.Items(), planned: planned.Items(), wanted: wanted.Items()}
	if len(l.given) == 1 && len(l.wanted) == 1 && len(l.planned) <= 1 {
		w.value(path.Index(0), l.given[0], planned.At(model.Path{}.Index(0)), l.wanted[0])
		return
	}
	if w.exact {
		l.precision = keepAll
	}
	usable := planned.Kind() == model.List && !planned.Has(model.Partial) || planned.Kind() == model.Null
	switch {
	case w.checking, given.Known() && (!usable || w.exact):
		l.planned = l.given
	case !usable:
		w.blind(path)
		return
	}
	l.pairPlanned()
	if !l.matchGiven(w.checking) {
		if given.Known() && slices.ContainsFunc(l.given, func(v model.Value) bool { return v.Kind() != model.Object }) {
			w.stale(path)
		} else {
			w.refuse(path, ambiguous(path))
		}
		return
	}
	w.rearrange(path, l)
}

// pairPlanned finds what each planned element becomes: an equal one, or else the one most like it.
func (l *lists) pairPlanned() {
	l.becomes = pairEqual(l.planned, l.wanted, l.precision)
	if l.precision == ignoreZero && len(l.planned) == len(l.wanted) && !slices.Contains(l.becomes, none) {
		l.precision = ignoreEmpty // the zeros are all that can differ
		l.becomes = pairEqual(l.planned, l.wanted, l.precision)
	}
	l.same = make([]bool, len(l.planned))
	var gone []int
	for p, target := range l.becomes {
		if l.same[p] = target != none; target == none {
			gone = append(gone, p)
		}
	}
	added := unused(l.becomes, len(l.wanted))
	if len(gone)*len(added) > maxComparisons {
		return
	}
	// Of two pairs that are as alike, one that crosses no element which stays is the better.
	gapOf := func(index int, others []int) int {
		before, _ := slices.BinarySearch(others, index)
		return index - before
	}
	var pairs [][3]int // likeness, planned, wanted
	for _, p := range gone {
		for _, a := range added {
			score := 4 * likeness(l.planned[p], l.wanted[a])
			if len(gone) == len(added) && (p == a || len(gone) == 1) {
				score++
			}
			if score > 0 && gapOf(p, gone) == gapOf(a, added) {
				score += 2
			}
			if score > 0 {
				pairs = append(pairs, [3]int{score, p, a})
			}
		}
	}
	slices.SortStableFunc(pairs, func(a, b [3]int) int { return b[0] - a[0] })
	taken := map[int]bool{}
	for _, pair := range pairs {
		if p, a := pair[1], pair[2]; l.becomes[p] == none && !taken[a] {
			l.becomes[p], taken[a] = a, true
		}
	}
}

// matchGiven finds which planned element each of the program's is, or else which new one it is
// already. It fails if one that must change or go could be an element that is not matched.
func (l *lists) matchGiven(identical bool) bool {
	l.origin, l.target = slices.Repeat([]int{none}, len(l.given)), slices.Repeat([]int{none}, len(l.given))
	if identical {
		for g := range l.given {
			l.origin[g], l.target[g] = g, l.becomes[g]
		}
		return true
	}
	kept := slices.Clone(l.becomes)
	for p := range kept {
		if !l.same[p] {
			kept[p] = none
		}
	}
	fresh, candidates := unused(kept, len(l.wanted)), slices.Clone(l.planned)
	for _, a := range fresh {
		candidates = append(candidates, l.wanted[a])
	}
	matches := pairEqual(l.given, candidates, l.precision)
	matchLoosely(l.given, candidates, len(l.planned), matches)
	for g, match := range matches {
		switch {
		case match >= len(l.planned):
			l.target[g] = fresh[match-len(l.planned)]
		case match != none:
			l.origin[g], l.target[g] = match, l.becomes[match]
		}
	}
	if !slices.Contains(matches, none) {
		return true
	}
	// With all the new elements and the wanted count, this cannot be the program that was planned.
	missing := slices.ContainsFunc(unused(matches, len(candidates)), func(c int) bool { return c >= len(l.planned) })
	edited := !missing && len(l.given) == len(l.wanted) && (len(fresh) > 0 || len(l.given) < len(l.planned))
	return edited && !slices.ContainsFunc(l.given, func(v model.Value) bool { return v.Kind() == model.Unknown && len(fresh) == 0 }) ||
		!slices.ContainsFunc(unused(l.origin, len(l.planned)), func(p int) bool { return !l.same[p] })
}

func (w *walker) rearrange(path model.Path, l *lists) {
	inOrder := !w.anyOrder && !w.policy && rises(l.origin) // a program in another order than the plan gives a set
	misplaced := make([]bool, len(l.given))
	if inOrder {
		targets := slices.Clone(l.target)
		for g, origin := range l.origin {
			if origin == none {
				targets[g] = none // an earlier export has put it there
			}
		}
		for g, stays := range align.Rising(targets) {
			misplaced[g] = !stays && targets[g] != none
		}
	}
	present, moved, unplaced := make([]bool, len(l.wanted)), make([]model.Value, len(l.wanted)), false
	for g := range l.given {
		unplaced = unplaced || l.origin[g] == none && l.target[g] == none
	}
	if unplaced && !rises(l.becomes) && len(l.planned) == len(l.wanted) && !slices.Contains(l.same, false) {
		w.refuse(path, edit.Refuse("The order of %s has to change, and settle cannot work out all of its elements.", Property(path)))
	}
	for p, target := range l.becomes {
		if unplaced && l.same[p] { // it comes from an element that is not matched
			present[target] = true
		}
	}
	for g, item := range l.given {
		origin, target := l.origin[g], l.target[g]
		switch {
		case !w.checking && (misplaced[g] && !item.Known() || origin != none && target == none && l.mayStay(item)):
			w.blind(path.Index(g))
		case misplaced[g]:
			if present[target] = false; l.same[origin] {
				moved[target], w.Reorders = item, true
			}
			w.add(Goal{Op: Remove, Path: path.Index(g), Old: item})
		case origin != none && target == none:
			w.add(Goal{Op: Remove, Path: path.Index(g), Old: item})
		case target == none:
		case origin == none || l.same[origin] && !w.checking:
			present[target] = true
		default:
			present[target] = true
			w.value(path.Index(g), item, l.planned[origin], l.wanted[target])
		}
	}
	before, filled := 0, l.filledIn()
	for target, value := range l.wanted {
		if present[target] {
			continue
		}
		for before < len(l.given) && (!inOrder || misplaced[before] || l.target[before] < target) {
			before++
		}
		if inOrder && unplaced && !w.checking {
			w.Caveat = OrderCaveat
		}
		w.add(Goal{Op: Insert, Path: path.Index(before), Old: moved[target], Value: value.Transform(func(f model.Field) model.Field {
			if known, ok := filled[f.Name]; ok && !w.exact && (known.Equal(f.Value) || known.Kind() == model.Unknown) {
				return model.Field{}
			}
			return f
		})})
	}
}

// mayStay reports whether an element that is to go has unknown parts with which it could be a wanted one.
func (l *lists) mayStay(item model.Value) bool {
	return item.Kind() == model.Unknown || !item.Known() && slices.ContainsFunc(l.wanted, func(wanted model.Value) bool { return mayGive(item, wanted) })
}

// OrderCaveat says that a list has the wanted elements, but maybe not in the wanted order.
const OrderCaveat = "The elements may not be in the order of the value. Check them if their order matters."

// filledIn returns what the provider planned for members that an element of the program leaves out.
// A new element need not write those.
func (l *lists) filledIn() map[string]model.Value {
	filled := map[string]model.Value{}
	for g, origin := range l.origin {
		if origin == none || !l.given[g].Has(model.Block) {
			continue
		}
		for _, field := range l.planned[origin].Fields() {
			if l.given[g].Field(field.Name).Unset() && (field.Name != "value" || !field.Value.Empty()) {
				filled[field.Name] = field.Value
			}
		}
	}
	return filled
}
