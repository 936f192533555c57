package tree

import (
	"slices"

	"example.com/settle/model"
)

// listEdit lines up three lists: the code's elements, the planned ones and the wanted ones. The
// last two are in the engine's order, which for a set is not the code's.
type listEdit struct {
	at                    Cursor
	code, planned, wanted []model.Value
	precision             precision

	becomes []int  // for a planned element, the wanted one that it turns into, or none
	same    []bool // for a planned element, whether it is wanted as it is
	origin  []int  // for a code element, the planned one that it certainly gives, or none
	target  []int  // for a code element, the wanted one that it is to give, or none
}

func elements(list model.Value) []model.Value {
	values := make([]model.Value, len(list.Fields()))
	for i, field := range list.Fields() {
		values[i] = field.Value
	}
	return values
}

func (w *writer) reconcileList(at Cursor, old, value model.Value) error {
	if value.Kind() != model.List {
		return Refuse("The code writes %s as blocks, and the value is none.", at.Path)
	}
	if len(at.Node.Members) == 1 && !at.Node.repeats() && len(value.Fields()) == 1 && len(old.Fields()) <= 1 {
		first := model.Path{}.Index(0)
		return w.reconcile(Cursor{at.Node.Members[0].Node, at.Path.Index(0)}, old.At(first), value.At(first))
	}
	l := &listEdit{at: at, wanted: elements(value)}
	if w.exact {
		l.precision = keepAll
	}
	for _, member := range at.Node.Members {
		l.code = append(l.code, member.Node.Given())
	}
	if err := l.choosePlanned(old); err != nil {
		return err
	}
	l.pairPlanned()
	if err := l.matchCode(); err != nil {
		return err
	}
	return w.editList(l)
}

// choosePlanned takes the code for the plan where the plan is missing or adds nothing to it.
func (l *listEdit) choosePlanned(old model.Value) error {
	usable := old.Kind() == model.List && !old.Has(model.Partial)
	constant := l.at.Node.Given().Known()
	l.planned = elements(old)
	switch {
	case !usable && old.Kind() != model.Null && !constant:
		return refuseExpression(l.at.Path)
	case !constant:
	case !usable || l.precision == keepAll || l.hasStrayScalar():
		l.planned = l.code
	}
	return nil
}

// hasStrayScalar reports whether the code has a scalar that is neither planned nor wanted.
func (l *listEdit) hasStrayScalar() bool {
	pairs := pairEqual(l.code, slices.Concat(l.planned, l.wanted), l.precision)
	for c, pair := range pairs {
		if pair == none && l.code[c].Kind() != model.Object {
			return true
		}
	}
	return false
}

// pairPlanned finds what each planned element becomes: an equal one, or else the object most like it.
func (l *listEdit) pairPlanned() {
	l.becomes = pairEqual(l.planned, l.wanted, l.precision)
	if l.precision == ignoreZero && len(l.planned) == len(l.wanted) && !slices.Contains(l.becomes, none) {
		l.precision = ignoreEmpty // the zeros are all that can differ
		l.becomes = pairEqual(l.planned, l.wanted, l.precision)
	}
	l.same = make([]bool, len(l.planned))
	for p, target := range l.becomes {
		l.same[p] = target != none
	}
	added := unused(l.becomes, len(l.wanted))
	gone := len(l.planned) - (len(l.wanted) - len(added))
	if gone*len(added) > maxComparisons {
		return
	}
	var pairs [][3]int // likeness, planned, wanted
	for p, planned := range l.planned {
		for _, a := range added {
			if l.same[p] || planned.Kind() != model.Object {
				break
			}
			if score := likeness(planned, l.wanted[a]); score > 0 {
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

// matchCode finds which planned element each of the code's gives, or else which new one it gives
// already. It fails if an element that must change or go could come from code that is not matched.
func (l *listEdit) matchCode() error {
	var fresh []int // the wanted elements that are not planned
	candidates := slices.Clone(l.planned)
	kept := make([]int, len(l.planned))
	for p := range kept {
		if kept[p] = none; l.same[p] {
			kept[p] = l.becomes[p]
		}
	}
	for _, a := range unused(kept, len(l.wanted)) {
		fresh, candidates = append(fresh, a), append(candidates, l.wanted[a])
	}

	single := slices.Clone(l.code)
	for c, member := range l.at.Node.Members {
		if member.Repeats {
			single[c] = model.UnknownValue()
		}
	}
	matches := pairEqual(single, candidates, l.precision)
	if err := l.matchLoosely(matches, candidates); err != nil {
		return err
	}
	l.origin, l.target = slices.Repeat([]int{none}, len(l.code)), slices.Repeat([]int{none}, len(l.code))
	for c, match := range matches {
		switch {
		case match >= len(l.planned):
			l.target[c] = fresh[match-len(l.planned)]
		case match != none:
			l.origin[c], l.target[c] = match, l.becomes[match]
		}
	}
	return nil
}

// matchLoosely matches, by elimination, the code's elements that hold expressions or leave members
// to the provider. Planned candidates come first, and are preferred.
func (l *listEdit) matchLoosely(matches []int, candidates []model.Value) error {
	free := unused(matches, len(candidates))
	var open []int
	for c, match := range matches {
		if match == none {
			open = append(open, c)
		}
	}
	if len(open)*len(free) > maxComparisons {
		return l.ambiguous()
	}
	options := make([][]int, len(l.code))
	for _, c := range open {
		for _, candidate := range free {
			if mayGive(l.code[c], candidates[candidate]) {
				options[c] = append(options[c], candidate)
			}
		}
	}
	taken := map[int]bool{}
	for progress := true; progress; {
		progress = false
		for _, c := range open {
			if match := l.soleOption(options[c], taken); matches[c] == none && match != none && !l.at.Node.Members[c].Repeats {
				matches[c], taken[match], progress = match, true, true
			}
		}
	}
	if l.editedBefore(matches, len(candidates)) {
		return nil
	}
	for _, c := range open {
		if matches[c] == none && l.mayHide(c, options[c], free, taken) {
			return l.ambiguous()
		}
	}
	return nil
}

// editedBefore reports whether the code has the wanted count of elements and all the new ones, and
// so cannot be the code that was planned.
func (l *listEdit) editedBefore(matches []int, candidates int) bool {
	newOneMissing := slices.ContainsFunc(unused(matches, candidates), func(i int) bool { return i >= len(l.planned) })
	differs := candidates > len(l.planned) || len(l.code) < len(l.planned)
	return differs && !newOneMissing && len(l.code) == len(l.wanted) && !l.at.Node.repeats()
}

func (l *listEdit) soleOption(options []int, taken map[int]bool) int {
	first := none
	for _, option := range options {
		switch {
		case taken[option]:
		case first == none:
			first = option
		case option < len(l.planned) || first >= len(l.planned):
			return none
		default:
			return first
		}
	}
	return first
}

// mayHide reports whether an unmatched code element could give a planned one that must not stay.
// One that fits nothing has been respelled by the provider, and could give any.
func (l *listEdit) mayHide(c int, options, free []int, taken map[int]bool) bool {
	if l.at.Node.Members[c].Repeats {
		taken = nil // a set merges what a dynamic block repeats of a static one
	}
	if !slices.ContainsFunc(options, func(option int) bool { return !taken[option] }) {
		options = free
	}
	return slices.ContainsFunc(options, func(p int) bool { return p < len(l.planned) && !l.same[p] && !taken[p] })
}

func (l *listEdit) ambiguous() error {
	if l.at.Node.repeats() {
		return Refuse("An element of %s that has to change may come from a dynamic block, which settle does not rewrite.", l.at.Path)
	}
	return Refuse("settle cannot tell for certain which element of %s in the code is the one to change.", l.at.Path)
}

func (w *writer) editList(l *listEdit) error {
	change := Change{Drop: map[int]bool{}}
	inOrder, err := w.dropMisplaced(l, change.Drop)
	if err != nil {
		return err
	}
	present := make([]bool, len(l.wanted))
	if l.hasUnplaced() { // what stays and has no match comes from those
		for p, target := range l.becomes {
			if l.same[p] {
				present[target] = true
			}
		}
	}
	for c, member := range l.at.Node.Members {
		origin, target := l.origin[c], l.target[c]
		switch {
		case change.Drop[c]:
			present[target] = false
		case origin != none && target == none && l.code[c].Kind() == model.Unknown:
			return refuseExpression(l.at.Path.Index(c))
		case origin != none && target == none:
			change.Drop[c] = true
		case origin != none && l.same[origin]:
			present[target] = true
		case target != none:
			present[target] = true
			if err := w.reconcile(Cursor{member.Node, l.at.Path.Index(c)}, l.plannedFor(c), l.wanted[target]); err != nil {
				return err
			}
		}
	}
	w.addMissing(l, present, inOrder, &change)
	return w.rearrange(l.at.Node, change)
}

// plannedFor returns what the plan showed for a code element, which may have been edited since.
func (l *listEdit) plannedFor(c int) model.Value {
	if l.origin[c] != none {
		return l.planned[l.origin[c]]
	}
	if l.code[c].Known() {
		return l.wanted[l.target[c]]
	}
	if p := slices.Index(l.becomes, l.target[c]); p != none {
		return l.planned[p]
	}
	return model.Value{}
}

const orderCaveat = "The elements are not put in the order of the value. Check them if their order matters."

// dropMisplaced marks the fewest elements that must be written anew for the order to be right. It
// reports whether order is kept at all: code in another order than the plan is a set.
func (w *writer) dropMisplaced(l *listEdit, drop map[int]bool) (inOrder bool, err error) {
	if !rises(l.origin) {
		return false, nil
	}
	movable, targets := true, slices.Clone(l.target)
	for c, origin := range l.origin {
		if origin == none {
			targets[c] = none // an earlier export has put it there
		}
	}
	for c, stays := range longestRising(targets) {
		if !stays && targets[c] != none {
			drop[c], movable = true, movable && l.code[c].Known()
		}
	}
	if movable && (rises(l.becomes) || !l.hasUnplaced()) {
		return true, nil
	}
	clear(drop)
	if len(l.planned) == len(l.wanted) && !slices.Contains(l.same, false) {
		return false, Refuse("The order of %s has to change, and some of its elements are expressions.", l.at.Path)
	}
	w.Caveat = orderCaveat
	return false, nil
}

func (l *listEdit) hasUnplaced() bool {
	for c := range l.code {
		if l.origin[c] == none && l.target[c] == none {
			return true
		}
	}
	return false
}

// addMissing puts each missing element before the first one that follows it in the value.
func (w *writer) addMissing(l *listEdit, present []bool, inOrder bool, change *Change) {
	before, unplaced := 0, l.hasUnplaced()
	for target, value := range l.wanted {
		if present[target] {
			if inOrder && unplaced && len(change.Add) > 0 {
				w.Caveat = orderCaveat
			}
			continue
		}
		for before < len(l.code) && (!inOrder || change.Drop[before] || l.target[before] < target) {
			before++
		}
		change.Add = append(change.Add, Addition{Before: before, Field: model.Field{Value: value}})
	}
}
