package eval

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/settle/export/internal/code/lang/form"
)

func init() {
	register(map[form.Builtin]native{
		form.Length:   {1, length},
		form.Contains: {2, contains},
		form.IsList:   {1, isList},
		form.IsMap:    {1, isMap},
		form.Get:      {2, get},
		form.Put:      {3, put},
		form.PutNew:   {3, putNew},
		form.Delete:   {1, deleteKey},
		form.Keys:     {1, func(e *evaluator, at site, args []*Value) *Value { return e.keys(at, args[0]) }},
		form.Values:   {1, func(e *evaluator, at site, args []*Value) *Value { return e.view(at, args[0], second) }},
		form.Pairs:    {1, func(e *evaluator, at site, args []*Value) *Value { return e.pairs(at, args[0]) }},
		form.ToList:   {0, toList},
		form.Distinct: {0, distinct},
		form.Push:     {1, push},
		form.Extend:   {2, extend},
		form.Append:   {1, appendTo},
		form.Slice:    {1, slice},
		form.Range:    {1, numbers},
		form.Zip:      {1, zip},
		form.Sorted:   {1, sorted},
		form.Sort:     {1, sortInPlace},
		form.Map:      {2, mapList},
		form.FlatMap:  {1, flatMap},
		form.Filter:   {2, filter},
		form.Find:     {2, find},
		form.Some:     {1, quantifier(true)},
		form.Every:    {1, quantifier(false)},
		form.Reduce:   {3, reduce},
	})
}

func length(e *evaluator, at site, args []*Value) *Value {
	switch text, isText := args[0].Text(); {
	case isText && utf8.RuneCountInString(text) == len(text):
		return at.number(float64(len(text)))
	case args[0].whole() || args[0].Unset() && e.language.ZeroValues:
		return at.number(float64(len(args[0].Entries)))
	case args[0].Unset():
		return at.scalar(args[0].Scalar)
	default:
		return nil
	}
}

func isList(_ *evaluator, at site, args []*Value) *Value {
	if args[0].opaque() {
		return nil
	}
	return at.truth(args[0].Kind == List)
}

// isMap answers only for plain values: an output, a record or an instance may be a map or not.
func isMap(_ *evaluator, at site, args []*Value) *Value {
	v := args[0]
	plain := v.Kind == Object && v.Shape != form.Fields && v.class == nil && v.declared == nil && !v.isOptions && !v.IsOutput()
	if !plain && v.Kind != Scalar && v.Kind != List {
		return nil
	}
	return at.truth(plain)
}

func contains(e *evaluator, at site, args []*Value) *Value {
	collection, sought := args[0], args[1]
	e.noteStack(sought, collection, false)
	e.noteStack(collection, sought, true)
	if given, ok := texts(args[:2]); ok {
		return at.truth(strings.Contains(given[0], given[1]))
	}
	certain := collection.whole() || collection.Unset()
	if e.mayBeNamesake(collection, sought) {
		certain = false
	} else if collection.Kind == Object {
		entry := collection.Find(sought.Scalar.Text())
		if certain = certain && sought.Kind == Scalar; entry != nil && sought.Kind == Scalar {
			return at.truth(true)
		}
	} else {
		for _, entry := range collection.Entries {
			same, known := e.equal(entry.Value, sought)
			if certain = certain && known; same && known {
				return at.truth(true)
			}
		}
	}
	if !certain {
		return e.derived(at, "a search", collection, sought)
	}
	return at.truth(false)
}

func get(e *evaluator, at site, args []*Value) *Value {
	if !args[0].Known() {
		return nil
	}
	v := e.index(at, args[0], args[1])
	v.Optional = true
	switch {
	case len(args) > 2 && v.Kind == Unknown && v.Way != Read:
		return nil
	case len(args) > 2 && v.mayBeMissing():
		return e.orPerhaps(v, args[2])
	case len(args) > 2 && v.Unset() && v.Entry == nil:
		return at.value(args[2].Content, Fallback, v, args[2])
	default:
		return v
	}
}

func put(e *evaluator, at site, args []*Value) *Value {
	if len(args) > 3 { // a library's function of that name
		return nil
	}
	e.put(args[0], args[1], args[2])
	return at.pass(args[0])
}

func putNew(e *evaluator, at site, args []*Value) *Value {
	v := get(e, nowhere, args)
	if v == nil {
		v = e.derived(nowhere, "a default", args...)
	}
	if v.Way != Read {
		e.put(args[0], args[1], v)
	}
	return at.pass(v)
}

func deleteKey(e *evaluator, at site, args []*Value) *Value {
	if len(args) == 1 && args[0].Kind == List {
		return at.pass(e.forget(args[0]))
	} else if len(args) == 1 {
		return nil
	}
	from, v := args[0], get(e, at, args)
	switch {
	case e.mayBeNamesake(from, args[1]):
		e.open(from, args[1])
	case from.Kind == Object && args[1].Kind == Scalar && from.born >= e.region:
		e.skippable(func() { e.open(from, e.derived(nowhere, "a removal", args[1], cmp.Or(v, e.none))) })
		e.spend(len(from.Entries))
		from.remove(args[1].Scalar.Text())
	case from.Kind == Object:
		e.put(from, args[1], missing())
	case from.Kind == List:
		e.forget(from, args[1:]...)
	}
	return v
}

// rank is a key's place in the order of NumbersFirst.
func rank(key string) uint64 {
	if n, err := strconv.ParseUint(key, 10, 32); err == nil && (key[0] != '0' || key == "0") {
		return n
	}
	return math.MaxUint64
}

func second(_, v *Value) *Value { return v }

// view returns a list with what pick makes of each key or index and its value.
func (e *evaluator) view(at site, of *Value, pick func(key, v *Value) *Value) *Value {
	if of.Kind == module {
		of = e.exportsOf(of)
	}
	list := e.list(at)
	e.spend(len(of.Entries))
	members := elements(of)
	if of.Kind == Object && e.language.NumbersFirst && !of.keepsOrder {
		slices.SortStableFunc(members, func(a, b *Value) int { return cmp.Compare(rank(a.Key), rank(b.Key)) })
	}
	for i, v := range members {
		key := nowhere.number(float64(i))
		if of.Kind == Object {
			key = e.keyIn(of, v.Key)
		} else if e.language.NumbersFirst && takesAsObject(at.node) {
			key = nowhere.text(strconv.Itoa(i))
		}
		list.add(&Entry{Value: pick(key, v)})
	}
	if !of.whole() && !of.Unset() {
		e.open(list, of)
	}
	return madeOver(list, of)
}

// takesAsObject reports whether a call is JavaScript's for-in or one of Object's, to which an index is a string.
func takesAsObject(call *form.Node) bool {
	if call == nil || call.Op != form.Call {
		return false
	}
	callee := call.Kids[0].Bare()
	return callee.Op != form.Field || callee.Kids[0].Op == form.Name && callee.Kids[0].Name == "Object"
}

func (e *evaluator) keys(at site, of *Value) *Value {
	return e.view(at, of, func(key, _ *Value) *Value { return key })
}

func (e *evaluator) pairs(at site, of *Value) *Value {
	return e.view(at, of, func(key, v *Value) *Value { return e.list(nowhere, key, v) })
}

func (e *evaluator) toMap(at site, a arguments, keepsOrder bool) *Value {
	a.keywords.Shape = form.Either
	if len(a.positional.Entries) == 0 && a.positional.whole() {
		return a.keywords
	}
	result, from := e.container(at, Object), e.argument(a, 0)
	if result.keepsOrder = keepsOrder; from.Kind != List {
		e.spread(result, from, -1)
	} else {
		for _, pair := range elements(from) {
			key := e.index(nowhere, pair, nowhere.number(0))
			e.put(result, key, e.index(nowhere, pair, nowhere.number(1)))
		}
		if !from.whole() {
			e.open(result, from)
		}
	}
	e.spread(result, a.keywords, -1)
	return result
}

func (e *evaluator) update(at site, a arguments) *Value {
	into := e.argument(a, 0)
	if into.Kind != Object {
		return nil
	}
	for _, from := range append(e.all(a)[1:], a.keywords) {
		if into.born >= e.region && !slices.ContainsFunc(from.Entries, func(entry *Entry) bool { return e.setter(into, entry.Key) != nil }) {
			for _, entry := range from.Entries {
				e.maySkip(into, entry.Key)
			}
			e.spread(into, from, -1)
			continue
		}
		if !from.whole() && !from.Unset() {
			e.open(into, from)
		}
		for _, v := range elements(from) {
			e.put(into, e.keyIn(from, v.Key), v)
		}
	}
	return at.pass(into)
}
