package rules

import (
	"math/bits"
	"slices"

	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// tangle is a group of properties and the relations between them. Sets of members are bit masks.
type tangle struct {
	members []*difference
	ties    []tie
	set     uint64 // the members that the program sets
	spare   uint64 // those that say nothing, or whose value is refused anyway
	needed  uint64 // those that the provider requires
}

type tie struct {
	kind    relationKind
	first   uint64
	members uint64
}

func (v *validation) tangle(relations []relation) *tangle {
	names := namesIn(relations)
	names = names[:min(len(names), 64)]
	mask := func(members ...string) (m uint64) {
		for _, name := range members {
			if i, ok := slices.BinarySearch(names, name); ok {
				m |= 1 << i
			}
		}
		return m
	}
	t := &tangle{}
	for _, r := range relations {
		t.ties = append(t.ties, tie{r.kind, mask(r.members[0]), mask(r.members...)})
		if t.set |= mask(r.members[0]); r.kind != requires {
			t.set |= mask(r.members...)
		}
	}
	for i, name := range names {
		m := v.member(v.spell(name))
		if v.isSet(name) {
			t.set |= 1 << i
		}
		switch {
		case t.set&(1<<i) == 0:
			m.planned, m.origin = model.Value{}, model.OriginProvider
		case v.needs(m):
			t.needed |= 1 << i
		case m.blank(m.planned) || v.isRefused(m.path):
			t.spare |= 1 << i
		}
		t.members = append(t.members, m)
	}
	return t
}

// broken reports whether a relation is still broken once the given members are removed.
func (t *tangle) broken(removed uint64) bool {
	left := t.set &^ removed
	return slices.ContainsFunc(t.ties, func(tie tie) bool {
		count := bits.OnesCount64(left & tie.members)
		switch tie.kind {
		case requires:
			return left&tie.first != 0 && left&tie.members != tie.members
		case exactlyOne:
			return count != 1
		default:
			return count > 1
		}
	})
}

// sides returns the best way to end all conflicts, and then the best that keeps each member which that removes.
func (t *tangle) sides() []model.Side {
	const most = 4
	best, ok := t.cheapest(0)
	if !ok {
		return nil
	}
	removals := []uint64{best}
	for i := range t.members {
		if best&(1<<i) == 0 || len(removals) == most || t.spare&(1<<i) != 0 && len(t.members) > 2 {
			continue
		}
		if other, ok := t.cheapest(1 << i); ok && !slices.Contains(removals, other) {
			removals = append(removals, other)
		}
	}
	sides := make([]model.Side, len(removals))
	for i, removed := range removals {
		for j, m := range t.members {
			if removed&(1<<j) != 0 {
				sides[i].Remove = append(sides[i].Remove, m.path)
			}
		}
	}
	return sides
}

// cheapest returns the members to remove at the least cost while keeping the given ones. Spare
// members all go if they can: validation stops at a conflict, and may refuse their values next.
func (t *tangle) cheapest(keep uint64) (uint64, bool) {
	keep |= t.needed
	if removed, ok := t.search(t.spare&^keep, t.set&^t.spare&^keep); ok {
		return removed, true
	}
	return t.search(0, t.set&^keep)
}

// search tries each subset of the candidates on top of the members already removed.
func (t *tangle) search(removed, candidates uint64) (best uint64, found bool) {
	const most = 16 // beyond this the cheapest candidates go unasked
	for bits.OnesCount64(candidates) > most {
		cheapest := candidates & -candidates
		for rest := candidates; rest != 0; rest &= rest - 1 {
			if one := rest & -rest; t.cost(one) < t.cost(cheapest) {
				cheapest = one
			}
		}
		removed, candidates = removed|cheapest, candidates&^cheapest
	}
	for subset := candidates; ; subset = (subset - 1) & candidates {
		if try := removed | subset; !t.broken(try) && (!found || t.cost(try) < t.cost(best)) {
			best, found = try, true
		}
		if subset == 0 {
			return best, found
		}
	}
}

// cost counts the removed members first, and then how sorely each would be missed.
func (t *tangle) cost(removed uint64) (total int) {
	for ; removed != 0; removed &= removed - 1 {
		i := bits.TrailingZeros64(removed)
		m := t.members[i]
		total += 100
		if t.spare&(1<<i) != 0 {
			continue
		}
		total += 40
		if m.attr.Deprecated != "" {
			total -= 16
		}
		if t.isLesserSpelling(m) {
			total -= 8
		}
		if m.attr.OptionalComputed {
			total -= 4 // left out, its live value stays
		} else if !m.attr.Default.Unset() && m.planned.Known() && !m.planned.Equal(m.attr.Default) {
			total += 20 // left out, it goes back to the default
		}
	}
	return total
}

// isLesserSpelling reports whether people write another member rather than this one: the zone
// rather than the zone's id, the name rather than its prefix, subnets rather than their zones.
func (t *tangle) isLesserSpelling(m *difference) bool {
	if quirks.Lesser.In(m.name) {
		return true
	}
	return slices.ContainsFunc(t.members, func(other *difference) bool { return m.name == other.name+"_id" || m.saysNoMoreThan(other) })
}

// saysNoMoreThan reports whether d is a block that holds only the ids of a plain property, or the
// plain property where the block holds more.
func (d *difference) saysNoMoreThan(other *difference) bool {
	own, others := identifiers(d.planned), identifiers(other.planned)
	if len(own) == 0 || d.attr.Block == other.attr.Block {
		return false
	}
	if d.attr.Block {
		return slices.Equal(own, others) && !hasSetting(d.planned)
	}
	return len(others) > len(own) && !slices.ContainsFunc(own, func(id string) bool { return !slices.Contains(others, id) })
}

// hasSetting reports whether v holds anything but strings, empty values and zeros.
func hasSetting(v model.Value) bool {
	if v.Kind().Nested() {
		return slices.ContainsFunc(v.Fields(), func(f model.Field) bool { return hasSetting(f.Value) })
	}
	return v.Kind() != model.String && !v.Empty() && !v.Zero()
}
