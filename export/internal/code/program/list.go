package program

import (
	"slices"
	"strconv"
	"strings"

	"example.com/settle/model"
)

func elements(list model.Value) []model.Value {
	if list.Kind() != model.List {
		return nil
	}
	values := make([]model.Value, len(list.Fields()))
	for i, field := range list.Fields() {
		values[i] = field.Value
	}
	return values
}

func (s *step) allFit(at Slot, list *Node, values []model.Value) bool {
	if len(list.Members) != len(values) {
		return false
	}
	for i, member := range list.Members {
		if !s.fits(at.enter(list.Shape, indexStep(i)), member.Value, values[i]) {
			return false
		}
	}
	return true
}

// reconcileList keeps the elements that stay, changes others in place, and adds or removes the rest.
func (s *step) reconcileList(at Slot, n *Node, old, value model.Value) error {
	if n.lastSpread() >= 0 {
		return mayBeSpread(at)
	}
	at = s.within(at, n)
	if last := len(n.Members) - 1; at.inline && at.Role == Arguments && last >= 0 && s.tall(n.Members[last].Value) {
		// The elements hug the brackets, as in [{ ... }, { ... }] over several lines.
		at.inline, at.trailing = false, s.trailing(n.Members[last].Value)
	}
	want := elements(value)
	have := s.currentElements(at, n, elements(old), want)
	example := n.example()
	var change rearrangement
	i, j := 0, 0
	for _, stay := range align(n, have, want) {
		for ; i < stay.have || j < stay.want; i, j = min(i+1, stay.have), min(j+1, stay.want) {
			slot := at.enter(n.Shape, indexStep(j))
			var err error
			switch {
			case i < stay.have && j < stay.want:
				err = s.reconcile(slot, n.Members[i].Value, have[i], want[j])
			case j < stay.want:
				var text string
				slot.Like = example
				text, err = render(s.unit, slot, want[j])
				change.add(i-1, text)
			case n.Members[i].Value.computed():
				err = isExpression(at.enter(n.Shape, indexStep(i)))
			default:
				change.remove(i)
			}
			if err != nil {
				return err
			}
		}
		i, j = i+1, j+1
	}
	s.arrange(n, change)
	return nil
}

// currentElements returns what each element of the list gives, or an absent value where that is
// not known. The list is as the diff saw it, or as an earlier export left it, or else only its
// literals can be told.
func (s *step) currentElements(at Slot, list *Node, old, want []model.Value) []model.Value {
	if s.allFit(at, list, old) && !s.onlyAdds(at, list, old, want) {
		return old
	}
	edited := s.allFit(at, list, want)
	planned := map[string]bool{}
	for _, element := range old {
		planned[fingerprint(element)] = true
	}
	have := make([]model.Value, len(list.Members))
	for i, member := range list.Members {
		switch element := member.Value; {
		case element.Form == Literal:
			have[i] = element.Value
		case edited && planned[fingerprint(want[i])]:
			have[i] = want[i]
		case edited && element.computed():
			have[i] = s.origin(at.enter(list.Shape, indexStep(i)), element, old, want[i])
		}
	}
	return have
}

// onlyAdds reports whether the list fits both the old and the new elements and has no expression,
// so that each element only lacks properties, wherever it was planned.
func (s *step) onlyAdds(at Slot, list *Node, old, want []model.Value) bool {
	return len(old) == len(want) && !list.computed() && s.allFit(at, list, want)
}

// origin returns the planned element by which n needs no further change to give value, if any.
func (s *step) origin(at Slot, n *Node, planned []model.Value, value model.Value) model.Value {
	for _, candidate := range planned {
		trial := *s
		trial.splices = nil
		if trial.reconcile(at, n, candidate, value) == nil && len(trial.splices) == 0 {
			return candidate
		}
	}
	return model.Value{}
}

// match is an element that two lists have in common, by its index in each.
type match struct{ have, want int }

// align returns the elements that stay as they are, and then the ends of both lists. Those with
// expressions are matched first, as only the others can be written anew elsewhere.
func align(list *Node, have, want []model.Value) (matches []match) {
	computed := make([]model.Value, len(have))
	for i, member := range list.Members {
		if member.Value.computed() {
			computed[i] = have[i]
		}
	}
	var from match
	for _, fixed := range append(commonElements(computed, want), match{len(have), len(want)}) {
		for _, m := range commonElements(have[from.have:fixed.have], want[from.want:fixed.want]) {
			matches = append(matches, match{from.have + m.have, from.want + m.want})
		}
		matches, from = append(matches, fixed), match{fixed.have + 1, fixed.want + 1}
	}
	return matches
}

// commonElements returns a long run of equal elements that both lists have in the same order. It
// pairs equal elements off in turn and takes the longest rising sequence of the pairs.
func commonElements(have, want []model.Value) []match {
	unpaired := map[string][]int{}
	for j, element := range want {
		key := fingerprint(element)
		unpaired[key] = append(unpaired[key], j)
	}
	type link struct {
		match
		previous *link
	}
	var ends []*link // ends[k] ends the best sequence of k+1 pairs
	for i, element := range have {
		key := fingerprint(element)
		if len(unpaired[key]) == 0 || !element.Known() {
			continue
		}
		pair := &link{match: match{i, unpaired[key][0]}}
		unpaired[key] = unpaired[key][1:]
		k, _ := slices.BinarySearchFunc(ends, pair.want, func(end *link, j int) int { return end.want - j })
		if k > 0 {
			pair.previous = ends[k-1]
		}
		if k == len(ends) {
			ends = append(ends, nil)
		}
		ends[k] = pair
	}
	matches := make([]match, len(ends))
	for k := len(ends) - 1; k >= 0; k-- {
		if matches[k] = ends[k].match; k > 0 {
			ends[k-1] = ends[k].previous
		}
	}
	return matches
}

// fingerprint returns the same text for values that differ at most in stand-ins.
func fingerprint(value model.Value) string {
	var out strings.Builder
	var write func(model.Value)
	write = func(v model.Value) {
		out.WriteString(strconv.Itoa(int(v.Kind())) + strconv.Quote(v.Text()) + "(")
		for _, field := range v.Fields() {
			if v.Kind() == model.List || v.Has(model.Map) || !isStandIn(field, Fields) {
				out.WriteString(strconv.Quote(field.Name))
				write(field.Value)
			}
		}
		out.WriteByte(')')
	}
	write(value)
	return out.String()
}
