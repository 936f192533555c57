package learn

import (
	"slices"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/learn/flow"
)

// This file finds the attributes that show no difference although the state does not hold the live value.
// A write that carries one is no repetition.

// digests matches the packages that hash, and namedDigest such functions of any other.
var (
	digests     = matcher(`^(crypto/(md5|sha\d+)|hash/.*)$`)
	namedDigest = matcher(`(?i)hash|digest|md5|sha\d`)
)

// isReduced reports whether a stored value may be one element of a live list, or a live text in another spelling.
func isReduced(v flow.Value) bool {
	return slices.ContainsFunc(flow.Options(v), func(option flow.Value) bool {
		u, ok := flow.Deref(option).(*flow.Unknown)
		if !ok || u.Taint&flow.Live == 0 {
			return false
		}
		from := madeBy(u)
		return u.Picked && u.Field != "" || rewords(from.Path+"."+from.Name)
	})
}

// isFiltered reports whether a list, set or map that a program may set is stored without some of the live elements.
func (x *run) isFiltered(key string, v flow.Value) bool {
	a := x.r.facts.Attributes[key]
	return !a.ReadOnly && !a.Single && (a.Shape == catalog.ShapeList || a.Shape == catalog.ShapeSet || a.Shape == catalog.ShapeMap) && flow.IsSifted(v)
}

// isMapped reports whether a stored value may be a text, number or list of the provider's own that the service's answer selects.
// It may stand for every answer that the provider does not know.
func (x *run) isMapped(key string, v flow.Value, cause flow.Taint) bool {
	if choice, ok := v.(*flow.Choice); ok {
		cause |= choice.Taint
	}
	return slices.ContainsFunc(flow.Options(v), func(option flow.Value) bool {
		list, ok := option.(*flow.List)
		if !ok {
			_, isNumber := unwrapped(option).(flow.Num) // its default stands for no answer alone
			return cause&flow.Live != 0 && isOwn(option) && (!isNumber || !x.isDefault(key, option))
		}
		// A list of constants alone that grows by the answer's switches only spells them otherwise.
		items := flow.Items(list)
		return (cause|list.Taint)&flow.Live != 0 && slices.ContainsFunc(items, isOwn) && (!list.Open || slices.ContainsFunc(items, isLive))
	})
}

// isOwn reports whether v is a constant text or number that is not zero.
func isOwn(v flow.Value) bool {
	text, _ := unwrapped(v).(flow.Str)
	number, _ := unwrapped(v).(flow.Num)
	return text != "" || number != 0
}

func isLive(v flow.Value) bool {
	u, ok := v.(*flow.Unknown)
	return ok && u.Taint&flow.Live != 0
}

// keptInPart reports whether the state holds less of an attribute that an update can change than the service does.
// Where that is a digest, the SDK gives Update the digest unless the attribute has changed.
func (s *study) keptInPart(key string) bool {
	if s.r.facts.Attributes[key].ForceNew {
		return false
	}
	convert := s.r.stateFuncs[key]
	return s.closeRead().reduced[key] || namedDigest(symbolName(convert)) || s.run(planning).follow(convert).hashes
}

// unseen returns the attributes that Update may send although a plan need not show that they differ: those that Read
// takes only if a switch is on that an import leaves off, and that Update sends while it is off.
func (s *study) unseen(read *run) (keys []string) {
	for _, name := range s.settable {
		if a := s.r.facts.Attributes[name]; a.Shape != catalog.ShapeBool || a.NeverRead == "" || !read.used[name] {
			continue
		}
		off := s.run(reading)
		off.unset = name
		without := off.follow(s.r.read)
		if without.lost != "" || without.refuses || without.sets[anything] != 0 {
			continue
		}
		skipped := slices.DeleteFunc(slices.Clone(s.settable), func(key string) bool {
			return !s.r.facts.Attributes[key].ReadBack || s.r.fromID[key] || without.sets[key]&(fromService|fromID) != 0
		})
		if len(skipped) == 0 {
			continue
		}
		off.phase, off.changed = updating, nothing
		sent := off.follow(s.r.update).carried
		keys = append(keys, slices.DeleteFunc(skipped, func(key string) bool { return !sent[key] })...)
	}
	return keys
}

// blindWrite names the run's write if it carries one of the unseen attributes, or returns "".
func (x *run) blindWrite(unseen []string) string {
	for _, key := range unseen {
		if x.write != "" && x.carried[key] {
			return x.write + " with an unread " + key
		}
	}
	return ""
}
