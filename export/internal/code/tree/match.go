package tree

import (
	"slices"
	"strconv"
	"strings"

	"example.com/settle/model"
)

// none stands for a missing index.
const none = -1

// maxComparisons bounds the pairwise work on elements that no fingerprint matched.
const maxComparisons = 1 << 20

// precision says which differences a fingerprint keeps.
type precision int

const (
	ignoreZero  precision = iota // a member that is false, 0 or empty counts as left out
	ignoreEmpty                  // a member that is empty counts as left out
	keepAll
)

// fingerprint returns a text that equal values share, or "" for one that is not known.
func (p precision) fingerprint(v model.Value) string {
	var out strings.Builder
	if v.Known() {
		p.write(&out, v)
	}
	return out.String()
}

func (p precision) write(out *strings.Builder, v model.Value) {
	if v.Kind() != model.List && v.Kind() != model.Object {
		if p == keepAll { // elsewhere the engine converts between "80" and 80
			out.WriteByte(byte(v.Kind()))
		}
		out.WriteString(strconv.Quote(v.Text()))
		return
	}
	out.WriteByte(byte(v.Kind()))
	for _, field := range v.Fields() {
		if v.Kind() == model.List || v.Has(model.Map) || !p.skips(field.Value) {
			out.WriteString(strconv.Quote(field.Name))
			p.write(out, field.Value)
		}
	}
	out.WriteByte(')')
}

func (p precision) skips(v model.Value) bool {
	zero := v.Kind() == model.Bool && v.Text() == "false" || v.Kind() == model.Number && v.Text() == "0"
	return p != keepAll && v.Empty() || p == ignoreZero && zero
}

// pairEqual returns for each of from the index of one in to that is equal at the precision, using
// each at most once. Closer matches go first.
func pairEqual(from, to []model.Value, least precision) []int {
	pairs := slices.Repeat([]int{none}, len(from))
	for p := keepAll; p >= least; p-- {
		free := map[string][]int{}
		for _, i := range unused(pairs, len(to)) {
			key := p.fingerprint(to[i])
			free[key] = append(free[key], i)
		}
		for i, value := range from {
			if pairs[i] != none || !value.Known() {
				continue
			}
			if key := p.fingerprint(value); len(free[key]) > 0 {
				pairs[i], free[key] = free[key][0], free[key][1:]
			}
		}
	}
	return pairs
}

// unused returns the indexes below count that are not among pairs.
func unused(pairs []int, count int) []int {
	used := make([]bool, count)
	for _, i := range pairs {
		if i != none {
			used[i] = true
		}
	}
	var rest []int
	for i := range used {
		if !used[i] {
			rest = append(rest, i)
		}
	}
	return rest
}

// mayGive reports whether code could be what the plan shows as planned. What the code leaves out,
// the provider may have filled in; lists may be sets.
func mayGive(code, planned model.Value) bool {
	switch {
	case code.Kind() == model.Unknown || code.Unset() || !planned.Known() && len(planned.Fields()) == 0 && !planned.Unset():
		return true
	case code.Kind() == model.Object && planned.Kind() == model.Object:
		return !slices.ContainsFunc(code.Fields(), func(f model.Field) bool { return !mayGive(f.Value, planned.Field(f.Name)) })
	case code.Kind() == model.List && planned.Kind() != model.List && len(code.Fields()) == 1:
		return mayGive(code.Fields()[0].Value, planned)
	case code.Kind() == model.List && planned.Kind() == model.List:
		return listMayGive(code.Fields(), planned.Fields())
	case planned.Unset():
		return ignoreZero.skips(code)
	default:
		return len(code.Fields())+len(planned.Fields()) == 0 && (code.Text() == planned.Text() || code.Equal(planned))
	}
}

func listMayGive(code, planned []model.Field) bool {
	if len(code) < len(planned) {
		return false
	}
	return len(code)*len(planned) > maxComparisons || !slices.ContainsFunc(code, func(c model.Field) bool {
		return !slices.ContainsFunc(planned, func(p model.Field) bool { return mayGive(c.Value, p.Value) })
	})
}

// likeness counts the members with content on which two objects agree.
func likeness(a, b model.Value) int {
	count := 0
	for _, field := range a.Fields() {
		if !ignoreZero.skips(field.Value) && field.Value.Equal(b.Field(field.Name)) {
			count++
		}
	}
	return count
}

// longestRising marks a longest subsequence of rising numbers. It passes over none.
func longestRising(numbers []int) []bool {
	var tails []int // tails[n] is the index at which the best run of length n+1 ends
	previous := make([]int, len(numbers))
	for i, number := range numbers {
		if number == none {
			continue
		}
		length, _ := slices.BinarySearchFunc(tails, number, func(tail, number int) int { return numbers[tail] - number })
		previous[i] = none
		if length > 0 {
			previous[i] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, i)
		}
		tails[length] = i
	}
	marks := make([]bool, len(numbers))
	if len(tails) > 0 {
		for i := tails[len(tails)-1]; i != none; i = previous[i] {
			marks[i] = true
		}
	}
	return marks
}

// rises reports whether the numbers other than none are in rising order.
func rises(numbers []int) bool {
	return slices.IsSorted(slices.DeleteFunc(slices.Clone(numbers), func(n int) bool { return n == none }))
}
