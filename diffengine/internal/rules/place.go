package rules

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/team"
	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// kind is what is known of a resource type as a whole.
type kind struct {
	tool     model.Tool
	provider string         // aws, azure-native
	facts    *catalog.Facts // nil for a type outside the catalog
	rules    team.Rules
	quirks   quirks.Quirks

	unread   []*place              // see unreadPlaces
	riders   []*place              // see ridesAlong
	scanned  *bool                 // see knowsWhatIsRead
	needs    [][]string            // see requirements
	parents  map[string]bool       // see hasMembers
	partners map[string]model.Path // see partner

	last    *release // see fitOf
	lastFit catalog.Fit
}

// place is what is known of one property of a type, whatever the indexes on the way to it.
// Places form a tree that grows on demand.
type place struct {
	*kind
	parent   *place
	children map[string]*place

	names  model.Path
	keys   model.Path // as names, in the catalog's spelling
	name   string     // in snake_case; empty for the root and inside a map
	stems  []string   // of name
	key    string     // in the catalog; empty if it is not listed
	attr   catalog.Attribute
	taught team.Rules
	role   quirks.Role
	// document is set for a top-level object of Terraform's. The older SDK has none, so a provider that
	// has one tells null from false.
	document bool
	data     bool // it lies inside a map, where names and zero values mean nothing special
	secret   bool
	required bool // see demanded

	ties *model.Ties // see shareTies
}

func newRoot(tool model.Tool, token string, knowledge Knowledge) *place {
	k := &kind{tool: tool, facts: knowledge.Catalog.Lookup(tool, token), partners: map[string]model.Path{}}
	k.provider = model.PackageOf(token)
	names := []string{token}
	if k.facts != nil {
		names = append(names, k.facts.Type)
	}
	k.rules, k.quirks = knowledge.Team.ForType(names...), quirks.For(names...)
	return &place{kind: k}
}

// child returns the place of a member of the object at p, which holds map keys if inMap is set.
func (p *place) child(name string, inMap bool) *place {
	if c, ok := p.children[name]; ok && c.data == (p.data || inMap) {
		return c
	}
	c := &place{kind: p.kind, parent: p, data: p.data || inMap}
	if c.data {
		c.names, c.keys = p.names.Key(name), p.keys.Key(name)
	} else {
		c.names, c.keys = p.names.Name(name), p.keys.Name(name)
		c.name = naming.Snake(name)
		c.stems = stems(c.name)
		c.role = cmp.Or(p.quirks.Roles[c.name], quirks.RoleOf(c.name))
		if key, ok := p.facts.Resolve(p.tool, c.names); ok && key != p.key {
			c.key, c.attr = key, p.facts.Attributes[key]
			c.keys = p.keys.Name(key[strings.LastIndex(key, ".")+1:])
			c.attr.OptionalComputed = c.attr.OptionalComputed || slices.Contains(p.quirks.Kept, key)
			if c.feedsMirror() {
				c.attr.ReadBack, c.attr.NeverRead, c.attr.Call = true, "", catalog.CallSends
			}
			c.required = c.demanded()
		}
	}
	c.taught = p.rules.ForPath(c.names, c.keys)
	if rule, ok := c.taught.First(func(r team.Rule) bool { return !r.Default.Unset() }); ok {
		c.attr.Default = rule.Default
	}
	// As a header, authorization holds a credential; as a property, it names a scheme.
	c.secret = c.declaredSecret() || secret.Name(name) && c.name != "authorization"
	if p.children == nil {
		p.children = map[string]*place{}
	}
	p.children[name] = c
	return c
}

// at returns the place that a path leads to from p.
func (p *place) at(path model.Path) *place {
	for _, step := range path {
		if step.Kind != model.IndexStep {
			p = p.child(step.Name, step.Kind == model.KeyStep && p.parent != nil)
		}
	}
	return p
}

// indexesLists reports whether a path from p has indexes, and all of them go into lists.
func (p *place) indexesLists(path model.Path) (found bool) {
	for i, step := range path {
		if step.Kind == model.IndexStep {
			if found = p.at(path[:i]).attr.Shape == catalog.ShapeList; !found {
				break
			}
		}
	}
	return found
}

func (p *place) topLevel() bool { return len(p.names) == 1 }

// top returns the top-level property that p lies in.
func (p *place) top() *place {
	for len(p.names) > 1 {
		p = p.parent
	}
	return p
}

// computed reports whether the provider chooses the value when the program does not.
func (p *place) computed() bool { return p.attr.ReadOnly || p.attr.OptionalComputed }

func (p *place) unordered() bool {
	return p.attr.Shape == catalog.ShapeSet || slices.ContainsFunc(p.taught, func(r team.Rule) bool { return r.Unordered })
}

// holdsMap reports whether the keys of an object at p are data rather than property names.
func (p *place) holdsMap(v model.Value) bool {
	switch {
	case p.parent == nil:
		return false
	case p.data, p.attr.Shape == catalog.ShapeMap, v.Has(model.Map):
		return true
	case p.attr.Shape != catalog.ShapeUnknown:
		return false
	}
	return p.role == quirks.Map || slices.ContainsFunc(v.Fields(), func(f model.Field) bool { return !isIdentifier(f.Name) })
}

// writable returns v without the members that a program may not set, or not beside another.
func (p *place) writable(v model.Value) model.Value {
	if p.facts == nil || v.Has(model.Map) {
		return v
	}
	return v.Transform(func(f model.Field) model.Field {
		if v.Kind() != model.Object {
			return model.Field{Value: p.writable(f.Value)}
		}
		member := p.child(f.Name, false)
		switch {
		case member.attr.ReadOnly:
			return model.Field{}
		case !f.Value.Unset() && member.givesWay(v):
			return model.Field{Name: f.Name, Value: model.NullValue()}
		default:
			return model.Field{Name: f.Name, Value: member.writable(f.Value)}
		}
	})
}

// givesWay reports whether p must be left out of the live block that holds it, because the provider
// refuses it beside a member that says more.
func (p *place) givesWay(block model.Value) bool {
	// Of two, the one that says nothing goes, then one that the provider computes, then the later by name.
	weight := func(member *place) int {
		switch value := block.Field(member.names[len(member.names)-1].Name); {
		case value.Empty() || member.blank(value):
			return 0
		case member.attr.OptionalComputed:
			return 1
		default:
			return 2
		}
	}
	return p.key != "" && slices.ContainsFunc(block.Fields(), func(f model.Field) bool {
		other := p.parent.child(f.Name, false)
		if other == p || f.Value.Unset() || !p.refuses(other) || weight(p) == 2 {
			return false
		}
		return weight(p) == 0 || weight(p) < weight(other) || weight(p) == weight(other) && p.key > other.key
	})
}

func (p *place) refuses(other *place) bool {
	both := func(group []string) bool { return slices.Contains(group, p.key) && slices.Contains(group, other.key) }
	return slices.ContainsFunc(p.facts.ExactlyOneOf, both) || slices.ContainsFunc(p.facts.Conflicts, func(pair [2]string) bool { return both(pair[:]) })
}

// isIdentifier reports whether name could be a property's, which starts with a small letter.
func isIdentifier(name string) bool {
	return name != "" && name[0] >= 'a' && name[0] <= 'z' &&
		!strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
