package reconcile

import (
	"crypto/sha1"
	"encoding/hex"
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

// fingerprint returns a text that equal values share.
func (p precision) fingerprint(v model.Value) string {
	var out strings.Builder
	p.write(&out, v)
	return out.String()
}

func (p precision) write(out *strings.Builder, v model.Value) {
	if !v.Kind().Nested() {
		if p == keepAll || !v.Known() { // elsewhere the engine converts between "80" and 80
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
	return p != keepAll && v.Empty() || p == ignoreZero && isZero(v)
}

func isZero(v model.Value) bool { return v.Empty() || v.Zero() }

// Same reports whether the engine takes two values for one: it converts between "80" and 80, and
// reads a null member as one left out. Unknown parts count as the same.
func Same(a, b model.Value) bool {
	switch {
	case a.Unset() || b.Unset():
		return a.Unset() && b.Unset()
	case a.Kind() == model.Object && b.Kind() == model.Object:
		return !slices.ContainsFunc(a.Fields(), func(f model.Field) bool { return !Same(f.Value, b.Field(f.Name)) }) &&
			!slices.ContainsFunc(b.Fields(), func(f model.Field) bool { return !f.Value.Unset() && a.Field(f.Name).Unset() })
	case a.Kind() == model.List && b.Kind() == model.List:
		return slices.EqualFunc(a.Fields(), b.Fields(), func(x, y model.Field) bool { return Same(x.Value, y.Value) })
	case a.Kind() == model.Unknown:
		return b.Kind() == model.Unknown
	default:
		return a.Equal(b) || a.Kind().Scalar() && b.Kind().Scalar() && a.Text() == b.Text()
	}
}

// wasPlanned reports whether what the program gives can be what the diff showed as planned. An
// absent value stands for a diff that does not say.
func wasPlanned(given, planned model.Value) bool {
	return planned.Kind() == model.Absent || mayGive(given, planned)
}

// respells reports whether providers are known to plan one text for the other.
func respells(given, planned string) bool {
	bare := func(text string) string { return strings.TrimRight(strings.TrimSpace(text), "./") }
	if strings.EqualFold(bare(given), bare(planned)) {
		return true
	}
	digest := sha1.Sum([]byte(given)) // as user data is kept
	return planned == hex.EncodeToString(digest[:])
}

// matchLoosely matches, by elimination, the given elements that hold unknown parts or leave members
// to the provider. The first candidates are the planned ones, and are preferred.
func matchLoosely(given, candidates []model.Value, planned int, matches []int) {
	free, options := unused(matches, len(candidates)), map[int][]int{}
	var open []int
	for g, match := range matches {
		if match == none {
			open = append(open, g)
		}
	}
	if len(open)*len(free) > maxComparisons {
		return
	}
	for _, g := range open {
		options[g] = slices.DeleteFunc(slices.Clone(free), func(c int) bool { return !mayGive(given[g], candidates[c]) })
	}
	taken := map[int]bool{}
	for progress := true; progress; {
		progress = false
		for _, g := range open {
			left := slices.DeleteFunc(options[g], func(c int) bool { return taken[c] })
			if options[g] = left; matches[g] == none && (len(left) == 1 || len(left) > 1 && left[0] < planned && left[1] >= planned) {
				matches[g], taken[left[0]], progress = left[0], true, true
			}
		}
	}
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
			if pairs[i] != none {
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
		return planned.Has(model.Partial) || !slices.ContainsFunc(code.Fields(), func(f model.Field) bool { return !mayGive(f.Value, planned.Field(f.Name)) })
	case code.Kind() == model.List && planned.Kind() != model.List && len(code.Fields()) == 1:
		return mayGive(code.Fields()[0].Value, planned)
	case code.Kind() == model.List && planned.Kind() == model.List:
		return planned.Has(model.Partial) || listMayGive(code.Fields(), planned.Fields())
	case planned.Unset():
		return isZero(code)
	case code.Kind() != model.List && planned.Kind() == model.List && len(planned.Fields()) == 1:
		return mayGive(code, planned.Fields()[0].Value)
	case !contentOf(code).Unset() && planned.Kind() == model.String && !contentOf(planned).Unset():
		return mayGive(contentOf(code), contentOf(planned)) && mayGive(contentOf(planned), contentOf(code)) || code.Kind() != model.String
	default:
		return Same(code, planned) || code.Empty() && planned.Empty() || code.Kind().Scalar() && planned.Kind().Scalar() && respells(code.Text(), planned.Text())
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

// likeness counts the members with content on which two objects agree, or the characters that two
// strings share at their ends.
func likeness(a, b model.Value) int {
	count := 0
	if x, y := a.Text(), b.Text(); a.Kind() == model.String && b.Kind() == model.String {
		prefix, suffix := SharedEnds(x, y)
		if count = prefix + suffix; 2*count < min(len(x), len(y)) {
			return 0
		}
	}
	for _, field := range a.Fields() {
		if !isZero(field.Value) && Same(field.Value, b.Field(field.Name)) {
			count++
		}
	}
	return count
}

// rises reports whether the numbers other than none are in rising order.
func rises(numbers []int) bool {
	return slices.IsSorted(slices.DeleteFunc(slices.Clone(numbers), func(n int) bool { return n == none }))
}

// SharedEnds returns the lengths of the start and the end that two texts share. They do not overlap.
func SharedEnds(a, b string) (prefix, suffix int) {
	shorter := min(len(a), len(b))
	for prefix < shorter && a[prefix] == b[prefix] {
		prefix++
	}
	for prefix+suffix < shorter && a[len(a)-1-suffix] == b[len(b)-1-suffix] {
		suffix++
	}
	return prefix, suffix
}
