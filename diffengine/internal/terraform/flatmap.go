package terraform

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/internal/base/ascii"
	"example.com/settle/model"
)

// Before 0.12 a resource was a flat map of strings, and "" stood for no value:
//
//	ingress.#                  the length of a list or set
//	ingress.1877340291.port    a member of its item, by index or, in a set, by hash
//	tags.%                     the size of a map
//	tags.a.b                   its key "a.b"

// flatLeaf is one key's value on both sides.
type flatLeaf struct {
	old, new model.Value
	forces   bool
}

// flatNode is a value that is being put together from its keys.
type flatNode struct {
	leaf     *flatLeaf // the value, or the length of a list or map
	shape    flatShape
	names    []string
	children map[string]*flatNode
}

type flatShape uint8

const (
	flatScalar flatShape = iota
	flatObject
	flatList
	flatMap
)

func (n *flatNode) child(name string) *flatNode {
	if n.children == nil {
		n.children = map[string]*flatNode{}
	}
	if n.children[name] == nil {
		n.children[name], n.names = &flatNode{}, append(n.names, name)
	}
	return n.children[name]
}

// insert adds a key to an object.
func (n *flatNode) insert(key string, leaf flatLeaf) {
	n.shape = flatObject
	name, rest, nested := strings.Cut(key, ".")
	n = n.child(name)
	index, inner, deeper := strings.Cut(rest, ".")
	switch {
	case !nested:
		n.leaf = &leaf
	case rest == "#":
		n.shape, n.leaf = flatList, &leaf
	case rest == "%":
		n.shape, n.leaf = flatMap, &leaf
	case n.shape == flatMap || !ascii.Digits(strings.TrimPrefix(index, "~")):
		n.shape, n.child(rest).leaf = flatMap, &leaf
	case deeper:
		n.shape = flatList
		n.child(index).insert(inner, leaf)
	default:
		n.shape, n.child(index).leaf = flatList, &leaf
	}
}

// object returns the members of an object. An update shows only what changes, and so is sparse.
func (n *flatNode) object(sparse bool) (c contents) {
	c.hidden = sparse
	for _, name := range n.names {
		p := n.children[name].pair(sparse)
		if n.children[name].shape == flatScalar {
			p.live, p.planned = typed(name, p.live), typed(name, p.planned)
		}
		c.entries = append(c.entries, entry{name: name, pair: p})
	}
	return c
}

func (n *flatNode) pair(sparse bool) (p pair) {
	switch n.shape {
	case flatObject:
		return n.item(sparse)
	case flatList:
		var items sequence
		slices.SortStableFunc(n.names, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
		for _, name := range n.names {
			items.add(n.children[name].pair(sparse))
		}
		p = items.pair(0)
	case flatMap:
		var c contents
		for _, name := range n.names {
			c.entries = append(c.entries, entry{name, true, n.children[name].pair(sparse)})
		}
		p = c.pair(model.Map)
	default:
		p.live, p.planned = orAbsent(n.leaf.old), orAbsent(n.leaf.new)
	}
	if n.leaf != nil {
		p.changed = p.changed || !n.leaf.old.Equal(n.leaf.new) && (n.shape == flatScalar || !isZero(n.leaf.old) || !isZero(n.leaf.new))
		if n.leaf.forces && p.replace == nil {
			p.changed, p.replace = true, []model.Path{nil}
		}
	}
	if n.shape != flatScalar {
		n.applyLengths(&p)
	}
	return p
}

// item returns an object in a list. One that comes or goes is printed whole, with empty values on
// the side that lacks it. A single such line is taken for a change inside an object that stays.
func (n *flatNode) item(sparse bool) pair {
	c := n.object(sparse)
	whole := len(c.entries) > 1
	comes, goes, losesText := whole, whole, false
	for _, e := range c.entries {
		comes = comes && e.live.Empty()
		goes = goes && isZero(e.planned)
		losesText = losesText || e.changed && e.planned.Empty()
	}
	goes = goes && losesText
	c.hidden = c.hidden && !comes && !goes
	p := c.pair(0)
	if comes && p.changed {
		p.live = model.Value{}
	} else if goes {
		p.planned = model.Value{}
	}
	return p
}

// applyLengths marks a list or map as partial unless its length shows that all of it is there.
func (n *flatNode) applyLengths(p *pair) {
	fit := func(v, length model.Value) model.Value {
		switch count, _ := strconv.Atoi(length.Text()); {
		case length.Kind() == model.Unknown || length.Kind() == model.Secret:
			return length
		case length.Kind() == model.String && count == 0 && v.Kind() == model.List:
			return model.ListValue()
		case length.Kind() == model.String && count == len(v.Fields()):
			return v
		default:
			return v.With(model.Partial)
		}
	}
	lengths := cmp.Or(n.leaf, &flatLeaf{})
	p.live, p.planned = fit(p.live, lengths.old), fit(p.planned, lengths.new)
}

func orAbsent(v model.Value) model.Value {
	if v.Empty() {
		return model.Value{}
	}
	return v
}

func isZero(v model.Value) bool { return v.Empty() || v.Text() == "0" || v.Text() == "false" }

// typed gives a property the type that its spelling shows. Digits stay a string where the name or a
// leading zero suggests a label and not a quantity.
func typed(name string, v model.Value) model.Value {
	text := v.Text()
	switch word := name[strings.LastIndexByte(name, '_')+1:]; {
	case v.Kind() != model.String:
		return v
	case slices.Contains([]string{"id", "name", "version", "value", "description", "protocol", "account", "owner"}, word):
		return v
	case text == "true" || text == "false":
		return model.BoolValue(text == "true")
	case ascii.Digits(strings.TrimPrefix(text, "-")):
		return model.NumberValue(text)
	default:
		return v
	}
}

// unflattenState reads the attributes of an instance that no provider has upgraded since 0.11.
func unflattenState(flat jsonscan.Raw) model.Value {
	var root flatNode
	for _, m := range membersOf(flat, nil) {
		if value := m.raw.Value(); strings.Count(m.name, ".") < jsonscan.MaxDepth {
			root.insert(m.name, flatLeaf{old: value, new: value})
		}
	}
	return root.object(false).pair(0).live
}
