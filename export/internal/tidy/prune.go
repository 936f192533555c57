package tidy

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// member is a property that a declaration sets, or one instance of a block.
type member struct {
	path   model.Path
	key    string // empty if the facts do not list it
	value  model.Value
	attr   Attribute
	parent *member
	// members is nil for a value that has no properties of its own.
	members []*member
	removed bool
}

func (m *member) isGone() bool { return m != nil && (m.removed || m.parent.isGone()) }
func (m *member) isSet() bool  { return !m.isGone() && !m.value.Unset() }
func (m *member) name() string { return m.key[strings.LastIndexByte(m.key, '.')+1:] }

// pruner decides what to take out of one declaration.
type pruner struct {
	*resource
	// isPinned tells what must stay for a reason of the language's, such as a comment on it.
	isPinned func(model.Path) bool
	all      []*member
	byKey    map[string][]*member
	// secrets are the required secrets that have no value, and left says what pruning could not mend.
	secrets []string
	left    []string
	// literals has the texts of the secrets that the code holds, for the patch to withhold.
	literals []string
}

func prune(r *resource, isPinned func(model.Path) bool) *pruner {
	p := &pruner{resource: r, isPinned: isPinned, byKey: map[string][]*member{}}
	p.gather(nil, nil, r.inputs)
	for _, m := range p.all {
		m.removed = m.members == nil && !isPinned(m.path) && p.saysNothing(m)
	}
	if p.facts != nil {
		p.dropHollowBlocks()
		p.endConflicts()
		p.keepNeeded()
		p.fillEmptyBlocks()
		p.findLacks()
	}
	p.findSpelledSecrets()
	for _, path := range p.needless() {
		if isPinned(path) {
			p.left = append(p.left, path.String()+" stays for its comment, and the provider may refuse it; remove it by hand")
		}
	}
	return p
}

// removals returns the paths to take out.
func (p *pruner) removals() []model.Path { return slices.DeleteFunc(p.needless(), p.isPinned) }

// needless returns the outermost paths that should go. A list that loses every element goes whole, since an
// empty one would ask for the live elements to be deleted. Blocks have no list to leave behind.
func (p *pruner) needless() (paths []model.Path) {
	for _, m := range p.all {
		list, last := m.path[:len(m.path)-1], m.path[len(m.path)-1]
		switch {
		case !m.removed || m.parent.isGone():
		case last.Kind != model.IndexStep || !p.isPulumi() && p.inputs.At(list).Has(model.Block) ||
			slices.ContainsFunc(p.byKey[m.key], func(other *member) bool { return other.parent == m.parent && !other.removed }):
			paths = append(paths, m.path)
		case last.Index == 0:
			paths = append(paths, list)
		}
	}
	return paths
}

func (p *pruner) gather(parent *member, path model.Path, object model.Value) (members []*member) {
	add := func(path model.Path, key string, value model.Value) *member {
		m := &member{path: path, key: key, value: value, parent: parent}
		if key != "" {
			m.attr, p.byKey[key] = p.facts.Attributes[key], append(p.byKey[key], m)
		}
		p.all, members = append(p.all, m), append(members, m)
		return m
	}
	members = []*member{}
	for _, f := range object.Fields() {
		path, key := slices.Clip(path).Name(f.Name), ""
		if p.facts != nil {
			if resolved, ok := p.facts.Resolve(path); ok && (parent == nil || resolved != parent.key) {
				key = resolved
			}
		}
		items := f.Value.Fields()
		switch {
		case f.Value.Kind() == model.List && len(items) > 0 && (f.Value.Has(model.Block) || p.hasMembers(key) && items[0].Value.Kind() == model.Object):
			for i, item := range items {
				m := add(slices.Clip(path).Index(i), key, item.Value)
				m.members = p.gather(m, m.path, item.Value)
			}
		case f.Value.Kind() == model.Object && p.hasMembers(key):
			m := add(path, key, f.Value)
			m.members = p.gather(m, path, f.Value)
		default:
			add(path, key, f.Value)
		}
	}
	return members
}

func (p *pruner) hasMembers(key string) bool {
	if key == "" {
		return false
	}
	for other := range p.facts.Attributes {
		if len(other) > len(key) && other[len(key)] == '.' && strings.HasPrefix(other, key) {
			return true
		}
	}
	return false
}

func isZero(v model.Value) bool {
	return v.Kind() == model.Bool && v.Text() == "false" || v.Kind() == model.Number && v.Equal(model.NumberValue("0"))
}

func isBlank(v model.Value) bool { return v.Empty() || isZero(v) }

// saysNothing reports whether leaving a property out means the same as its value.
func (p *pruner) saysNothing(m *member) bool {
	switch a := m.attr; {
	case m.value.Kind() == model.Null:
		return true
	case p.facts == nil || a.Required || m.value.Contains(model.Unknown) || a.IsText && m.value.Kind() >= model.List:
		return false
	case a.KeptIfOmitted && p.isDerived(m), m.key == "" && m.parent == nil && p.isRenamedID(m.path.Root()):
		return true
	case a.KeptIfOmitted && !a.ReadOnly && m.value.Empty() && m.value.Kind() >= model.List:
		return false // it says that there must be none, where leaving it out lets there be any
	case p.facts.Misfit && !m.value.Empty():
		return false
	case a.ReadOnly, a.HasPlaceholder && m.value.Text() == a.Placeholder:
		return true
	case p.isPulumi() && strings.Contains(a.Default.Text(), "Terraform"): // Pulumi fills in its own name
		return false
	case !a.Default.Unset():
		return m.value.Equal(a.Default) || m.value.Kind() != model.List && m.value.Text() != "" && m.value.Text() == a.Default.Text()
	case a.KeptIfOmitted:
		// A switch that is off is a setting: left out, the cloud or the provider's own code may choose on.
		return isBlank(m.value) && m.value.Kind() != model.Bool && (m.parent == nil || m.value.Empty() || p.facts.zeroIsUnset())
	case !p.facts.zeroIsUnset() || m.key == "" && m.parent == nil:
		return false
	case m.value.Empty():
		// Many providers fill in a description of their own.
		return p.facts.HasAllDefaults && m.key != "" || !slices.Contains([]string{"description", "comment"}, m.name())
	default:
		// A switch inside a block is often on by default, and a probe does not reach every block.
		return isZero(m.value) && p.facts.HasAllDefaults && m.key != "" &&
			(m.parent == nil || m.value.Kind() == model.Number && isDescribed(m.parent))
	}
}

// isDescribed reports whether more than the names of a block's members is known. The schema of a list
// of objects does not even say which of them are required.
func isDescribed(block *member) bool {
	return slices.ContainsFunc(block.members, func(m *member) bool {
		return m.attr.Required || m.attr.KeptIfOmitted || m.attr.ReadOnly || !m.attr.Default.Unset()
	})
}

// isDerived reports whether a property is one that a program could set and nobody does.
func (p *pruner) isDerived(m *member) bool {
	if m.key != "" && m.key == p.links.Region.Property {
		return p.namesNoRegion() || p.scope == "" && m.value.Text() == p.homeRegion
	}
	_, isMirror := quirks.For(p.facts.Type).Mirrors[m.name()]
	return slices.Contains(p.links.Derived, m.key) || isMirror && slices.Contains(p.links.Derived, m.name())
}

// dropHollowBlocks removes each block that stands for nothing: it holds only blanks, and lacks a value that it
// requires or is kept when left out. A blank that a single block requires is a setting, as a ttl of "" is "never".
func (p *pruner) dropHollowBlocks() {
	for _, block := range slices.Backward(p.all) {
		if block.members == nil || block.attr.Required || p.isPinned(block.path) {
			continue
		}
		isHollow := !slices.ContainsFunc(block.members, func(m *member) bool {
			return !m.removed && (m.members != nil || !isBlank(m.value) || isZero(m.value) && !m.attr.Default.Unset())
		})
		lacks := slices.ContainsFunc(block.members, func(m *member) bool { return m.attr.Required && !m.attr.Secret && m.value.Unset() })
		isSetting := block.attr.IsSingle && slices.ContainsFunc(block.members, func(m *member) bool { return m.attr.Required && m.isSet() })
		block.removed = block.attr.ReadOnly || isHollow && (lacks || block.attr.KeptIfOmitted && !isSetting)
	}
}

// fillEmptyBlocks puts back what says most about a block that stays: its switch or, if it would be
// empty, its defaults.
func (p *pruner) fillEmptyBlocks() {
	for _, block := range p.all {
		isEmpty := !slices.ContainsFunc(block.members, (*member).isSet)
		for _, m := range block.members {
			if m.name() == "enabled" || isEmpty && !isBlank(m.value) && m.value.Equal(m.attr.Default) {
				p.restore(m)
			}
		}
	}
}

// restore puts a removed property back, unless that makes a conflict.
func (p *pruner) restore(m *member) bool {
	if !m.removed || m.parent.isGone() || m.value.Unset() || m.attr.ReadOnly {
		return false
	}
	before := len(p.conflicts())
	m.removed = false
	m.removed = len(p.conflicts()) > before
	return !m.removed
}

func (p *pruner) setMember(key string) *member {
	if i := slices.IndexFunc(p.byKey[key], (*member).isSet); i >= 0 {
		return p.byKey[key][i]
	}
	return nil
}

// conflicts returns the pairs of properties that are set and may not be together.
func (p *pruner) conflicts() (pairs [][2]*member) {
	keys := slices.Clone(p.facts.Conflicts)
	for _, group := range p.facts.Exclusive {
		for i, key := range group {
			for _, other := range group[:i] {
				keys = append(keys, [2]string{other, key})
			}
		}
	}
	for _, pair := range keys {
		if a, b := p.setMember(pair[0]), p.setMember(pair[1]); a != nil && b != nil {
			pairs = append(pairs, [2]*member{a, b})
		}
	}
	return pairs
}

// dispensable returns what can be removed to be rid of m while its live value stays, or nil.
func (p *pruner) dispensable(m *member) *member {
	if slices.Contains(p.overridden, m.path.Root()) {
		return nil
	}
	if p.isPulumi() && m.parent == nil && !isBlank(m.value) && slices.Contains(p.links.Names, m.key) {
		return nil // Pulumi would make up a name
	}
	if !m.attr.Required && (m.attr.KeptIfOmitted || isBlank(m.value) && m.attr.Default.Unset() && p.facts.zeroIsUnset()) {
		return m
	}
	for m = m.parent; m != nil; m = m.parent {
		if m.attr.KeptIfOmitted {
			return m
		}
	}
	return nil
}

// endConflicts removes one property at a time: the one that is missed least.
func (p *pruner) endConflicts() {
	for {
		pairs, cost := p.conflicts(), map[*member]int{}
		for _, pair := range pairs {
			for i, m := range pair {
				if spare := p.dispensable(m); spare != nil {
					cost[spare] -= 1 + 10*p.lesserness(m, pair[1-i])
				}
			}
		}
		if len(cost) == 0 {
			for _, pair := range pairs {
				p.left = append(p.left, pair[0].path.String()+" conflicts with "+pair[1].path.String()+", and neither is known to keep its live value when left out")
			}
			return
		}
		cheapest := slices.MinFunc(slices.Collect(maps.Keys(cost)), func(a, b *member) int {
			return cmp.Or(cost[a]-cost[b], strings.Compare(b.key, a.key), strings.Compare(a.path.String(), b.path.String()))
		})
		for _, m := range p.byKey[cheapest.key] {
			m.removed = m.removed || m.parent == cheapest.parent
		}
	}
}

// lesserness says how surely people write the other of two spellings: the zone rather than its id,
// the name rather than its prefix, subnets rather than their zones.
func (p *pruner) lesserness(m, other *member) int {
	name := m.name()
	switch {
	case other.value.Contains(model.Unknown) && !m.value.Contains(model.Unknown): // somebody wrote that expression
		return 4
	case isBlank(m.value):
		return 3
	case m.attr.Deprecated:
		return 2
	case name == other.name()+"_id", affix.Ends(name, p.links.Lesser...):
		return 1
	default:
		return 0
	}
}

// keepNeeded puts back what validation asks for, blank as it may be, and drops what lacks its partner.
// A 0 whose partner is there is in use, as a ttl is beside records.
func (p *pruner) keepNeeded() {
	restore := func(key string) bool { return slices.ContainsFunc(p.byKey[key], p.restore) }
	for _, key := range slices.Sorted(maps.Keys(p.facts.RequiredWith)) {
		for _, partner := range p.facts.RequiredWith[key] {
			for _, m := range p.byKey[key] {
				if used := p.setMember(partner); used != nil && !isBlank(used.value) && m.value.Kind() == model.Number && m.attr.Default.Unset() && !m.attr.HasPlaceholder {
					p.restore(m)
				}
			}
			if m := p.setMember(key); m != nil && p.setMember(partner) == nil && (isBlank(m.value) || !restore(partner)) && p.dispensable(m) == m {
				m.removed = true
			}
		}
	}
	for _, group := range p.facts.OneOf {
		if p.isUnmet(group) && !slices.ContainsFunc(group, func(key string) bool { return p.facts.Attributes[key].Secret }) {
			_ = slices.ContainsFunc(group, restore)
		}
	}
}

// isUnmet reports whether no member of a group is set, although the block that holds them is there.
func (p *pruner) isUnmet(group []string) bool {
	dot := strings.LastIndexByte(group[0], '.')
	return (dot < 0 || p.setMember(group[0][:dot]) != nil) && !slices.ContainsFunc(group, func(key string) bool { return p.setMember(key) != nil })
}

// findLacks finds what is required and has no value. An import leaves every secret out.
func (p *pruner) findLacks() {
	groups := slices.Clone(p.facts.OneOf)
	for _, key := range slices.Sorted(maps.Keys(p.facts.Attributes)) {
		if p.facts.Attributes[key].Required {
			groups = append(groups, []string{key})
		}
	}
	for _, group := range groups {
		if !p.isUnmet(group) {
			continue
		}
		i := slices.IndexFunc(group, func(key string) bool { return p.facts.Attributes[key].Secret && !p.facts.Attributes[key].WriteOnly })
		switch {
		case i < 0:
			p.left = append(p.left, "the provider requires "+strings.Join(group, " or ")+", which the import does not read")
		case !slices.Contains(p.secrets, group[i]):
			p.secrets = append(p.secrets, group[i])
		}
	}
}
