package pulumi

import (
	"slices"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
)

// A new key goes before what a function's callers pass, so that one which passes that key later is heard.

// passed is what callers give to an object. The zero value stands for one to which they give nothing.
type passed struct {
	whole *eval.Value
	// spreads has the indexes of the members that spread an argument. It is nil if the whole is one.
	spreads []int
}

// passedSpreads returns what callers give to an object that is written out.
func passedSpreads(v *eval.Value) passed {
	var found passed
	for i, m := range v.Node.Members {
		if v.Node.Op == form.Object && v.Node.LastWins && m.Kind == form.Spread &&
			slices.ContainsFunc(slices.Concat(v.Spreads, v.Lacked), func(from *eval.Value) bool { return from.Node == m.Value && mayBePassedIn(from) }) {
			found.whole, found.spreads = v, append(found.spreads, i)
		}
	}
	return found
}

// yields returns the index of the first spread argument before which new keys would still have their values.
func (p passed) yields(keys ...string) (spread int, ok bool) {
	if p.whole == nil {
		return 0, false
	}
	last := -1
	for _, key := range keys {
		if entry := p.whole.Find(key); entry != nil && (p.spreads == nil || entry.Member < 0) {
			return 0, false
		} else if entry != nil {
			last = max(last, entry.Member)
		}
	}
	for _, i := range p.spreads {
		if i > last {
			return i, true
		}
	}
	return 0, p.spreads == nil
}

// mayBePassedIn is isPassedIn, also for what stands in for a missing argument.
func mayBePassedIn(v *eval.Value) bool {
	switch {
	case v.IsArguments:
		return v.Source().Node.Written()
	case v.Way == eval.Passed || v.Way == eval.Chosen || v.Way == eval.Read || v.Way == eval.Fallback:
		return mayBePassedIn(v.From[0])
	default:
		return false
	}
}

// spreadsCallers reports whether an object takes over what a function's callers pass, at any remove.
func spreadsCallers(v *eval.Value, depth int) bool {
	return depth < form.MaxNesting && slices.ContainsFunc(slices.Concat(v.Spreads, v.Lacked), func(from *eval.Value) bool {
		return mayBePassedIn(from) && !isDictCall(from) || spreadsCallers(from, depth+1)
	})
}

// isDictCall reports whether a value is Python's dict(...), whose keywords are its own and no caller's.
func isDictCall(v *eval.Value) bool {
	call := v.Source().Node
	return call != nil && call.Op == form.Call && call.Kids[0].Op == form.Name && call.Kids[0].Name == "dict"
}
