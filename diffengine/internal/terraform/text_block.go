package terraform

import (
	"slices"
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

const unknownWords = "(known after apply)"

// opensBlock reports whether the text after a name makes it a nested block.
func opensBlock(rest string) bool {
	if _, after, labelled := cutQuoted(rest); labelled {
		rest = trim(after)
	}
	return affix.Starts(rest, "{", unknownWords)
}

// blockGroup is the nested blocks of one name.
type blockGroup struct {
	name                string
	items               sequence
	labelled            contents
	unknown, liveHidden bool
	masked              bool // a log has masked a value of a removed block, which an added one may only seem to repeat
}

// blockGroups holds an object's groups in the order of their first blocks.
type blockGroups struct {
	groups []*blockGroup
	byName map[string]*blockGroup
}

func (g *blockGroups) named(name string) *blockGroup {
	if g.byName == nil {
		g.byName = map[string]*blockGroup{}
	}
	if g.byName[name] == nil {
		g.byName[name] = &blockGroup{name: name}
		g.groups = append(g.groups, g.byName[name])
	}
	return g.byName[name]
}

// block reads one nested block into its group. rest is what follows its name.
func (b *bodyReader) block(group *blockGroup, m marker, rest string, in scope) {
	label, rest, labelled := cutQuoted(rest)
	rest = trim(rest)
	var p pair
	tail, empty := strings.CutPrefix(rest, "{}")
	switch {
	case empty:
		p = contents{}.pair(model.Block)
	case strings.HasPrefix(rest, "{"):
		writeOnly := b.writeOnly
		c := b.object(in.inside(m))
		if p, tail = c.pair(model.Block), c.tail; c.sensitive {
			p.live = b.secret(m)
			p.planned = p.live
		}
		m = b.realMarker(m, p, writeOnly)
	}
	if forcesReplacement(rest) || forcesReplacement(tail) {
		p.replace = []model.Path{nil}
	}
	p.changed = p.changed || m != unmarked
	if strings.HasPrefix(rest, unknownWords) || strings.Contains(tail, unknownWords) {
		// Terraform prints the blocks that exist apart, as removed. OpenTofu leaves them out, and
		// fills this one with the attributes of its parent, all added.
		group.liveHidden = group.liveHidden || strings.HasPrefix(rest, "{")
		group.unknown, p.changed, p.planned = true, true, model.Value{}
		if !slices.ContainsFunc(p.live.Fields(), func(f model.Field) bool { return !f.Value.Empty() }) {
			p.live = model.Value{}
		}
	}
	switch m {
	case added:
		p.live = model.Value{}
	case removed:
		p.planned = model.Value{}
		group.masked = group.masked || !in.whole && strings.Contains(p.live.String(), "***")
	}
	if labelled {
		group.labelled.entries = append(group.labelled.entries, entry{label, true, p})
	} else {
		group.items.add(p)
	}
}

// entry returns the group as one property. Where the parent hides blocks, some may be of this name.
func (g *blockGroup) entry(hidden bool) entry {
	traits := model.Block
	if hidden || g.liveHidden {
		traits |= model.Partial
	}
	p := g.items.pair(traits)
	if g.labelled.entries != nil {
		p = g.labelled.pair(traits)
	}
	if g.name == "timeouts" && g.labelled.entries == nil {
		p = g.single()
	}
	if g.unknown {
		if p.planned = model.UnknownValue(); p.replace != nil {
			p.replace = []model.Path{nil}
		}
	}
	return entry{name: g.name, pair: p}
}

// single returns the group as one object or null. Text prints such a block like a list of one, so
// it can be told only by a name that every provider uses alike.
func (g *blockGroup) single() pair {
	p := pair{live: model.NullValue(), planned: model.NullValue(), changed: g.items.changed}
	if len(g.items.live) > 0 {
		p.live = g.items.live[0]
	}
	if len(g.items.planned) > 0 {
		p.planned = g.items.planned[0]
	}
	for _, path := range g.items.replace {
		p.replace = append(p.replace, path[1:])
	}
	return p
}
