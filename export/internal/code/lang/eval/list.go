package eval

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// This file has the builtins that make or change a list.

func toList(e *evaluator, at site, args []*Value) *Value {
	list := e.list(at)
	if len(args) > 0 && args[0].Find("length") != nil && e.language.VisitsPairs { // Array.from({ length: n })
		if list = numbers(e, at, []*Value{args[0].Find("length").Value}); list == nil {
			return nil
		}
	} else if len(args) > 0 {
		e.spread(list, args[0], -1)
	}
	if len(args) > 1 {
		return mapList(e, at, []*Value{list, args[1]})
	}
	return list
}

// pick returns a list of the entries of another.
func (e *evaluator) pick(at site, from *Value, entries []*Entry) *Value {
	list := e.list(at)
	e.spend(len(entries))
	for _, entry := range entries {
		list.add(&Entry{Value: entry.Value, In: list, Member: -1, Via: from, Before: entry})
	}
	return list
}

func distinct(e *evaluator, at site, args []*Value) *Value {
	list, seen := e.list(at), map[uint64]bool{}
	list.isSet = true
	if len(args) > 0 {
		e.spread(list, args[0], -1)
	}
	list.Entries = slices.DeleteFunc(list.Entries, func(entry *Entry) bool {
		sum := e.print(entry.Value)
		defer func() { seen[sum] = true }()
		return seen[sum]
	})
	if len(list.Entries) > 1 && isBlurred(list.Content, 0) {
		e.forget(list)
	}
	return list
}

// isBlurred reports whether a member of a set may equal another that has a different fingerprint.
func isBlurred(c *Content, depth int) bool {
	return c.opaque() || c.Kind == List && (c.Print != 0 || depth > 2 ||
		slices.ContainsFunc(c.Entries, func(entry *Entry) bool { return isBlurred(entry.Value.Content, depth+1) }))
}

func push(e *evaluator, at site, args []*Value) *Value {
	if args[0].Kind != List {
		e.affect(at, "adding to a list", args...)
		return nil
	}
	for _, element := range args[1:] {
		e.push(args[0], element)
	}
	if e.language.NumbersFirst && !args[0].isSet && args[0].whole() { // JavaScript gives the new length
		return length(e, at, args)
	}
	return at.pass(args[0])
}

func extend(e *evaluator, at site, args []*Value) *Value {
	more := e.iterable(args[1])
	v := push(e, at, append(args[:1:1], elements(more)...))
	if v != nil && !more.whole() {
		e.open(args[0], more)
	}
	return v
}

func appendTo(e *evaluator, at site, args []*Value) *Value {
	list := e.list(at)
	e.spread(list, args[0], -1)
	for _, element := range args[1:] {
		e.push(list, element)
	}
	return list
}

// flatten returns the values as one list, with the elements of those that are lists.
func flatten(e *evaluator, at site, values []*Value) *Value {
	list := e.list(at)
	for _, v := range values {
		if list.whole() && (v.Kind == List || v.opaque()) {
			e.spread(list, v, -1)
		} else {
			e.push(list, v)
		}
	}
	return list
}

// wholes returns arguments that are whole numbers, with the defaults for those that are not given.
func wholes(args []*Value, defaults ...int) ([]int, bool) {
	for i, argument := range args {
		f, ok := Float(argument.Scalar)
		if i >= len(defaults) || !ok && !argument.Unset() || f > 1<<40 || f < -1<<40 {
			return nil, false
		}
		if ok {
			defaults[i] = int(f)
		}
	}
	return defaults, true
}

func slice(e *evaluator, at site, args []*Value) *Value {
	text, isText := args[0].Text()
	size := len(text) + len(args[0].Entries)
	bounds, ok := wholes(args[1:], 0, size)
	if !ok || isText && utf8.RuneCountInString(text) != size || !isText && (args[0].Kind != List || !args[0].whole()) {
		return nil
	}
	for i, bound := range bounds {
		if bounds[i] = min(bound, size); bound < 0 {
			bounds[i] = max(size+bound, 0)
		}
	}
	from, to := min(bounds[0], bounds[1]), bounds[1]
	if isText && bounds[0] > bounds[1] { // the languages differ
		return nil
	}
	if isText {
		return at.value(nowhere.text(text[from:to]).Content, Converted, args[0])
	}
	part := e.pick(at, args[0], args[0].Entries[from:to])
	if e.language.ZeroValues {
		part.overlaps, args[0].overlaps = []*Value{args[0]}, append(args[0].overlaps, part)
	}
	return part
}

// overwrite notes that a slice's array is written to, which those that share it may see.
func (e *evaluator) overwrite(slice *Value, with ...*Value) {
	if len(slice.overlaps) == 0 {
		return
	}
	cause := e.derived(nowhere, "a slice that shares its array", append(slices.Clip(with), slice)...)
	seen, next := map[*Content]bool{slice.Content: true}, slices.Clone(slice.overlaps)
	for ; len(next) > 0; next = next[1:] {
		if e.spend(1); !seen[next[0].Content] {
			seen[next[0].Content], next = true, append(next, next[0].overlaps...)
			e.forget(next[0], cause)
		}
	}
}

func numbers(e *evaluator, at site, args []*Value) *Value {
	if len(args) == 1 {
		args = []*Value{missing(), args[0]}
	}
	given, ok := wholes(args, 0, 0, 1)
	if !ok || given[2] == 0 {
		return nil
	}
	if (given[1]-given[0])/given[2] > MaxRounds {
		return e.unknown(at, tooManyRounds, args...)
	}
	list := e.list(at)
	for i := given[0]; (given[1]-i)*given[2] > 0; i += given[2] {
		e.spend(1)
		list.add(&Entry{Value: nowhere.number(float64(i))})
	}
	return list
}

func zip(e *evaluator, at site, args []*Value) *Value {
	size := len(args[0].Entries)
	for _, list := range args {
		if size = min(size, len(list.Entries)); list.Kind != List || !list.whole() {
			return nil
		}
	}
	rows := e.list(at)
	for i := range size {
		row := e.list(nowhere)
		e.spend(len(args))
		for _, list := range args {
			row.add(&Entry{Value: nowhere.read(list, "", list.Entries[i])})
		}
		rows.add(&Entry{Value: row})
	}
	return rows
}

func sortInPlace(e *evaluator, at site, args []*Value) *Value {
	list := args[0]
	switch {
	case list.Kind != List:
		return nil
	case len(args) > 1 || !list.whole() || list.born < e.region || slices.ContainsFunc(list.Entries, func(entry *Entry) bool { return entry.Value.Kind != Scalar }):
		e.forget(list, e.escape(at, "sort", args))
	default:
		e.spend(len(list.Entries))
		list.Entries = slices.SortedStableFunc(slices.Values(list.Entries), func(a, b *Entry) int {
			return strings.Compare(a.Value.Scalar.Text(), b.Value.Scalar.Text())
		})
	}
	return at.pass(list)
}

func sorted(e *evaluator, at site, args []*Value) *Value {
	list := e.iterable(args[0])
	key := func(entry *Entry) *Value {
		if v := entry.Value; v.Kind == List && len(v.Entries) > 0 {
			return v.Entries[0].Value
		}
		return entry.Value
	}
	if !list.whole() || slices.ContainsFunc(list.Entries, func(entry *Entry) bool { return key(entry).Kind != Scalar }) {
		return nil
	}
	return e.pick(at, list, slices.SortedStableFunc(slices.Values(list.Entries), func(a, b *Entry) int {
		x, _ := Float(key(a).Scalar)
		y, _ := Float(key(b).Scalar)
		return cmp.Or(cmp.Compare(x, y), strings.Compare(key(a).Scalar.Text(), key(b).Scalar.Text()))
	}))
}
