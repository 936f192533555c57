package catalog

import (
	"strconv"
	"strings"

	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// Resolve returns the key in Attributes for a path in the tool's spelling. Indexes are dropped, and a
// path into a map or a document resolves to the attribute that holds it. f may be nil.
func (f *Facts) Resolve(tool model.Tool, path model.Path) (string, bool) {
	if f == nil {
		return "", false
	}
	key, atMapKey := "", false
	for _, step := range path {
		if step.Kind == model.IndexStep {
			continue
		}
		if atMapKey {
			atMapKey = false
			continue
		}
		child, ok := f.child(tool, key, step.Name)
		if !ok {
			if key != "" && (step.Kind == model.KeyStep || f.holdsData(key)) {
				return key, true
			}
			return "", false
		}
		key, atMapKey = child, f.Attributes[child].Shape == ShapeMap
	}
	return key, key != ""
}

// holdsData reports whether names below an attribute are data rather than properties.
func (f *Facts) holdsData(key string) bool {
	shape := f.Attributes[key].Shape
	return shape == ShapeMap || shape == ShapeString
}

// child finds the attribute below parent that the tool calls name.
func (f *Facts) child(tool model.Tool, parent, name string) (string, bool) {
	if key := Join(parent, name); f.has(key) || tool != model.Pulumi || f.Native {
		return key, f.has(key)
	}
	if r, ok := f.renamed(func(r quirks.Rename) bool { return parent == "" && r.Pulumi == name }); ok {
		return r.Terraform, true
	}
	snake := naming.Snake(name)
	if key, ok := f.spelledLike(Join(parent, snake)); ok {
		return key, true
	}
	for _, other := range naming.OtherNumbers(snake) {
		if key, ok := f.spelledLike(Join(parent, other)); ok {
			return key, true
		}
	}
	return "", false
}

func (f *Facts) has(key string) bool {
	_, ok := f.Attributes[key]
	return ok
}

// spelledLike allows for camelCase losing the underscore before a digit, as in tls_1_2.
func (f *Facts) spelledLike(key string) (string, bool) {
	return pick(f.Attributes, typeName{key, strings.ContainsAny(key, "0123456789")})
}

// Join returns the key in Attributes of a child of parent, which is empty at the top level.
func Join(parent, name string) string {
	if parent == "" {
		return name
	}
	return parent + "." + name
}

// PulumiPath returns Pulumi's spelling of a Terraform path such as vpc_zone_identifier or
// container_expiration_policy.0.name_regex. Without facts it only turns names into camelCase.
func PulumiPath(facts *Facts, dotted string) model.Path {
	if facts == nil {
		facts = &Facts{}
	}
	var path model.Path
	key := ""
	for rest, more := dotted, dotted != ""; more; {
		parent := facts.Attributes[key]
		if parent.Shape == ShapeMap {
			return path.Key(rest)
		}
		var name string
		name, rest, more = strings.Cut(rest, ".")
		if index, err := strconv.Atoi(name); err != nil || index < 0 {
			path = path.Name(facts.pulumiName(key, name))
			key = Join(key, name)
		} else if !parent.Single {
			path = path.Index(index)
		}
	}
	return path
}

func (f *Facts) pulumiName(parent, name string) string {
	if f.Native {
		return name
	}
	if r, ok := f.renamed(func(r quirks.Rename) bool { return parent == "" && r.Terraform == name }); ok {
		return r.Pulumi
	}
	a := f.Attributes[Join(parent, name)]
	if (a.Shape == ShapeList || a.Shape == ShapeSet) && !a.Single && !f.has(Join(parent, naming.Plural(name))) {
		name = naming.Plural(name)
	}
	return naming.Camel(name)
}

// renamed returns the rename of f's type for which wanted reports true.
func (f *Facts) renamed(wanted func(quirks.Rename) bool) (quirks.Rename, bool) {
	for _, r := range quirks.Renames.Rows {
		if r.Type == f.Type && wanted(r) {
			return r, !f.dynamicBridge && f.has(r.Terraform)
		}
	}
	return quirks.Rename{}, false
}
