package rules

import (
	"strings"

	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

// nested returns the paths that an error means which names a nested property by its last step
// alone: those that hold the refused value in the program, or else the only one that the catalog
// has. someBlock is set if that lies in a block of which there may be several.
func (v *validation) nested(path model.Path, value model.Value) (paths []model.Path, someBlock bool) {
	name := path.Root()
	if len(path) > 1 || v.pulumi() || v.root.child(name, false).isTopLevel(v.configured) {
		return []model.Path{path}, false
	}
	if paths = holding(v.configured, nil, func(other string) bool { return other == name }, value); len(paths) > 0 {
		return paths, false
	}
	if key := v.root.onlyNested(name); key != "" && v.configured.Kind() != model.Object {
		path = v.spell(withIndexes(v.root.facts, key))
		for p := v.root.at(path).parent; p.parent != nil; p = p.parent {
			someBlock = someBlock || p.attr.Block && !p.attr.Single
		}
	}
	return []model.Path{path}, someBlock
}

// mentioned returns the properties of the program, at any depth, that have the refused value and
// whose names end as the message does, as ipv6_cidr_block does for "not a valid CIDR block". Only
// placeholders for unset are refused all alike.
func (v *validation) mentioned(text string, value model.Value) []model.Path {
	paths := holding(v.configured, nil, func(name string) bool { return mentions(text, naming.Snake(name)) }, value)
	if value.Kind() == model.Absent || len(paths) > 1 && !isPlaceholder(value) {
		return nil
	}
	return paths
}

// holding returns the paths below at whose last step fits and whose value is the one wanted.
func holding(v model.Value, at model.Path, fits func(name string) bool, wanted model.Value) (paths []model.Path) {
	for i, f := range v.Fields() {
		switch {
		case v.Kind() == model.List:
			paths = append(paths, holding(f.Value, at.Index(i), fits, wanted)...)
		case fits(f.Name) && (f.Value.Equal(wanted) || wanted.Kind() == model.Absent && isPlaceholder(f.Value) && !f.Value.Unset()):
			paths = append(paths, at.Name(f.Name))
		case !v.Has(model.Map):
			paths = append(paths, holding(f.Value, at.Name(f.Name), fits, wanted)...)
		}
	}
	return paths
}

// onlyNested returns the catalog's key for the one nested property of that name, or "".
func (k *kind) onlyNested(name string) (found string) {
	if k.facts == nil {
		return ""
	}
	for key := range k.facts.Attributes {
		if strings.HasSuffix(key, "."+name) {
			if found != "" {
				return ""
			}
			found = key
		}
	}
	return found
}
