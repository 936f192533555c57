package eval

import "slices"

// results returns what the function gives for each element, or the elements if there is none. It
// returns nil unless all can be visited. It stops after a result that is enough, if that is given.
func (e *evaluator) results(args []*Value, enough func(*Value) bool) []*Value {
	list := args[0]
	if !list.whole() || len(list.Entries) > MaxRounds {
		return nil
	}
	values := elements(list)
	for i, v := range values {
		if len(args) > 1 && list.Kind == Object {
			values[i] = e.apply(args[1], v, nowhere.text(v.Key))
		} else if len(args) > 1 && args[1].Kind == external { // such as Boolean, which takes no index
			values[i] = e.apply(args[1], v)
		} else if len(args) > 1 {
			values[i] = e.apply(args[1], v, nowhere.number(float64(i)), list)
		}
		if enough != nil && enough(values[i]) {
			return values[:i+1]
		}
	}
	return values
}

func mapList(e *evaluator, at site, args []*Value) *Value {
	if values := e.results(args, nil); values != nil {
		return madeOver(e.list(at, values...), args[0])
	}
	return nil
}

// madeOver notes the collections from which a loop has made a value.
func madeOver(v *Value, collections ...*Value) *Value {
	v.Over = append(slices.Clip(v.Over), collections...)
	return v
}

func flatMap(e *evaluator, at site, args []*Value) *Value {
	if values := e.results(args, nil); values != nil {
		return madeOver(flatten(e, at, values), args[0])
	}
	return nil
}

// passing returns the list of the elements for which the function gives the wanted truth, or of the first.
func (e *evaluator) passing(at site, args []*Value, wanted, first bool) *Value {
	values := e.results(args, func(v *Value) bool {
		holds, known := e.truthOf(v)
		return first && known && holds == wanted
	})
	if values == nil {
		return nil
	}
	var entries []*Entry
	for i, v := range values[:min(len(values), len(args[0].Entries))] {
		holds, known := e.truthOf(v)
		if !known {
			return e.derived(at, "a filter", e.list(nowhere, values...), args[0], v)
		}
		if holds == wanted {
			entries = append(entries, args[0].Entries[i])
		}
	}
	return madeOver(e.pick(at, args[0], entries), args[0])
}

func filter(e *evaluator, at site, args []*Value) *Value { return e.passing(at, args, true, false) }

func find(e *evaluator, at site, args []*Value) *Value {
	if found := e.passing(nowhere, args, true, true); found != nil {
		return e.index(at, found, nowhere.number(0))
	}
	return nil
}

func quantifier(some bool) func(*evaluator, site, []*Value) *Value {
	return func(e *evaluator, at site, args []*Value) *Value {
		found := e.passing(at, args, some, true)
		if found == nil || found.Kind != List {
			return found
		}
		return at.truth((len(found.Entries) > 0) == some)
	}
}

func reduce(e *evaluator, at site, args []*Value) *Value {
	if args[0].Kind != List || e.beyond(args[0]) != nil {
		return nil
	}
	sum := args[2]
	for i, element := range elements(args[0]) {
		sum = e.apply(args[1], sum, element, nowhere.number(float64(i)))
	}
	return at.pass(sum)
}
