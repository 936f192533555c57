package rules

import (
	"slices"
	"strconv"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/team"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// kind is what is known of a resource type as a whole.
type kind struct {
	tool     model.Tool
	token    string
	provider string         // aws, azure-native
	facts    *catalog.Facts // nil for a type outside the catalog
	rules    team.Rules
	// native providers pass the cloud's API through, so they have no client-side flags and
	// fill in no zero values.
	native    bool
	redeploys bool
	unread    []*place        // see unreadPlaces
	parents   map[string]bool // see hasMembers
}

// place is what is known of one property of a type, whatever the indexes on the way to it.
// Places form a tree that grows on demand.
type place struct {
	*kind
	parent   *place
	children map[string]*place

	names    model.Path
	name     string // in snake_case; empty for the root and inside a map
	key      string // in the catalog; empty if it is not listed
	attr     catalog.Attribute
	taught   team.Rules
	role     role
	data     bool // it lies inside a map, where names and zero values mean nothing special
	secret   bool
	required bool // see demanded
}

func newRoot(tool model.Tool, token string, knowledge Knowledge) *place {
	k := &kind{tool: tool, token: token, facts: knowledge.Catalog.Lookup(tool, token)}
	separator := "_"
	if tool == model.Pulumi {
		separator = ":"
	}
	k.provider, _, _ = strings.Cut(token, separator)
	k.rules = knowledge.Team.ForType(token)
	if k.facts != nil {
		k.rules = knowledge.Team.ForType(token, k.facts.Type)
	}
	k.native = isNative(tool, k.provider)
	k.redeploys = redeploys().MatchString(token)
	return &place{kind: k}
}

// child returns the place of a member of the object at p, which holds map keys if inMap is set.
func (p *place) child(name string, inMap bool) *place {
	if c, ok := p.children[name]; ok && c.data == (p.data || inMap) {
		return c
	}
	c := &place{kind: p.kind, parent: p, names: p.names.Name(name), data: p.data || inMap}
	if !c.data {
		c.name = snakeCase(name)
		c.role = roleOf(c.name)
		if key, ok := p.facts.Resolve(p.tool, c.names); ok && key != p.key {
			c.key, c.attr = key, withCorrections(p.facts, key)
			c.required = c.demanded()
		}
	}
	c.taught = p.rules.ForPath(c.names.String(), c.key)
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
	return p.role == mapRole || slices.ContainsFunc(v.Fields(), func(f model.Field) bool { return !isIdentifier(f.Name) })
}

// writable returns v without the members that a program may not set.
func (p *place) writable(v model.Value) model.Value {
	if p.facts == nil || v.Has(model.Map) {
		return v
	}
	return v.Transform(func(f model.Field) model.Field {
		member := p
		if v.Kind() == model.Object {
			member = p.child(f.Name, false)
		}
		if member != p && member.attr.ReadOnly {
			return model.Field{}
		}
		return model.Field{Name: f.Name, Value: member.writable(f.Value)}
	})
}

// majorOffset is how far the major version of Pulumi's own package is ahead of the provider it wraps.
var majorOffset = map[string]int{"aws": 1, "azure": 2, "gcp": 2}

// citation names where the type's facts come from, and says if the input uses another major version.
func (k *kind) citation(version string) string {
	if k.facts == nil {
		return ""
	}
	used, okUsed := major(version)
	known, okKnown := major(k.facts.Version)
	link := ", "
	if offset := majorOffset[k.provider]; offset > 0 && k.tool == model.Pulumi && !k.facts.Native && !strings.HasPrefix(k.token, "aws:index/") {
		known, link = known+offset, " of Pulumi's package, which wraps "
	}
	if okUsed && okKnown && used != known {
		return " (Known from " + k.facts.Source + "; the input uses " + version + link + "another major version.)"
	}
	return " (Known from " + k.facts.Source + ".)"
}

func major(version string) (int, bool) {
	digits, _, _ := strings.Cut(version, ".")
	if digits == "" {
		return 0, false
	}
	n, err := strconv.Atoi(digits)
	return n, err == nil
}
